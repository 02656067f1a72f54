package spectest

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cloud.google.com/go/container/apiv1/containerpb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpspec/gcpspec/config"
)

func TestCreateCluster(t *testing.T) {
	for name, tc := range map[string]struct{ given, want string }{
		"defaults": {`{"initialNodeCount": 2, "legacyAbac": {"enabled": false}}`, `{
			"status": "RUNNING", "legacyAbac": {}, "currentNodeCount": 6, "network": "default",
			"networkConfig.subnetwork": "projects/p/regions/us-central1/subnetworks/default",
			"nodeConfig.bootDisk": {"diskType": "pd-balanced", "sizeGb": "100"}, "nodeConfig.diskSizeGb": 100,
			"nodeConfig.metadata": {"disable-legacy-endpoints": "true"}, "ipAllocationPolicy.useIpAliases": true}`},
		"references": {
			`{"initialClusterVersion": "1.34", "network": "https://example.com/v1/projects/host/global/networks/n",
			  "ipAllocationPolicy": {"clusterIpv4CidrBlock": "/20"}, "defaultMaxPodsConstraint": {"maxPodsPerNode": 32}}`,
			`{"initialClusterVersion": "1.34.8-gke.1278000", "network": "n", "clusterIpv4Cidr": "10.128.0.0/20",
			  "networkConfig.network": "projects/host/global/networks/n", "defaultMaxPodsConstraint.maxPodsPerNode": "32"}`,
		},
		"settings that need an update": {
			`{"addonsConfig": {"gcePersistentDiskCsiDriverConfig": {}},
			  "ipAllocationPolicy": {"additionalPodRangesConfig": {"podRangeNames": ["a"]}, "additionalIpRangesConfigs": [{}]},
			  "nodePoolAutoConfig": {"linuxNodeConfig": {"cgroupMode": 2}}}`,
			`{"addonsConfig.gcePersistentDiskCsiDriverConfig.enabled": true, "ipAllocationPolicy.additionalPodRangesConfig": null,
			  "ipAllocationPolicy.additionalIpRangesConfigs": null, "nodePoolAutoConfig.linuxNodeConfig.cgroupMode": null}`,
		},
		"deprecated endpoint fields": {
			`{"privateClusterConfig": {"enablePrivateNodes": true, "enablePrivateEndpoint": true}}`,
			`{"networkConfig.defaultEnablePrivateNodes": true, "endpoint": "10.0.0.2",
			  "controlPlaneEndpointsConfig.ipEndpointsConfig.enablePublicEndpoint": false}`,
		},
		"autopilot": {`{"autopilot": {"enabled": true}}`, `{
			"workloadIdentityConfig.workloadPool": "p.svc.id.goog", "autoscaling.enableNodeAutoprovisioning": true}`},
		"what the proto lacks": {
			`{"nextYear": {"on": false}, "nodeConfig": {"windowsNodeConfig": {"osVersion": "OS_VERSION_LTSC2025"}}}`,
			`{"nextYear": {"on": false}, "nodeConfig.windowsNodeConfig.osVersion": "OS_VERSION_LTSC2025"}`,
		},
	} {
		t.Run(name, func(t *testing.T) { assertFields(t, withCluster(t, tc.given).get(clusterC), tc.want) })
	}
}

func TestUpdateCluster(t *testing.T) {
	const start = `{
		"addonsConfig": {"configConnectorConfig": {"enabled": true}},
		"enableK8sBetaApis": {"enabledApis": ["a"]},
		"networkConfig": {"enableIntraNodeVisibility": true, "dnsConfig": {"clusterDns": "CLOUD_DNS", "clusterDnsDomain": "x"}}
	}`
	for _, tc := range []struct{ updates, want string }{
		{`{"desiredAddonsConfig": {"gcePersistentDiskCsiDriverConfig": {}}}`,
			`{"addonsConfig.gcePersistentDiskCsiDriverConfig": {}, "addonsConfig.configConnectorConfig.enabled": true}`},
		{`{"desiredDnsConfig": {"clusterDns": 1}}`, `{"networkConfig.dnsConfig": {"clusterDns": "PLATFORM_DEFAULT"}}`},
		{`{"desiredShieldedNodes": {}}`, `{"shieldedNodes": {}}`},
		{`{"desiredIntraNodeVisibilityConfig": {}}`, `{"networkConfig.enableIntraNodeVisibility": null}`},
		{`{"desiredK8sBetaApis": {"enabledApis": ["b"]}}`, `{"enableK8sBetaApis.enabledApis": ["a", "b"]}`},
		{`{"desiredMasterVersion": "1.36"}`, `{"currentMasterVersion": "1.36.8-gke.1278000", "currentNodeVersion": "` + defaultVersion + `"}`},
		{`{"desiredLocations": ["us-central1-a"]}`, `{"locations": ["us-central1-a"]}`},
		{`{"desiredImageType": "UBUNTU_CONTAINERD", "desiredNodePoolId": "default-pool"}`, `{"nodeConfig.imageType": "UBUNTU_CONTAINERD"}`},
		{`{"desiredNetworkSuite": "NETWORK_SUITE_STANDARD"}`, `{"networkConfig.networkSuite": "NETWORK_SUITE_STANDARD"}`},
		{`{"desiredResourceUsageExportConfig": {}}`, `{"resourceUsageExportConfig": null}`},
		{`{"desiredStackType": "IPV4_IPV6"}`, `{"networkConfig.enableL4ilbSubsetting": true}`},
		{`{"desiredControlPlaneEndpointsConfig": {"ipEndpointsConfig": {"globalAccess": true}}};
		  {"desiredControlPlaneEndpointsConfig": {"ipEndpointsConfig": {"authorizedNetworksConfig": {"enabled": true}}}}`,
			`{"privateClusterConfig.masterGlobalAccessConfig.enabled": true, "masterAuthorizedNetworksConfig": {"enabled": true}}`},
		{`{"additionalPodRangesConfig": {"podRangeNames": ["a", "b"]}};
		  {"additionalPodRangesConfig": {"podRangeNames": ["c"]}, "removedAdditionalPodRangesConfig": {"podRangeNames": ["a"]}}`,
			`{"` + podRanges + `": ["b", "c"]}`},
		{`{"desiredAdditionalIpRangesConfig": {"additionalIpRangesConfigs": [{"subnetwork": "s"}]}}`,
			`{"ipAllocationPolicy.additionalIpRangesConfigs": [{"subnetwork": "projects/p/regions/us-central1/subnetworks/s"}]}`},
		{`{"desiredLoggingService": "none", "desiredMonitoringService": "none"}`, `{"loggingConfig.componentConfig": {}}`},
		{`{"desiredMonitoringConfig": {"componentConfig": {}}}`,
			`{"monitoringService": "none", "monitoringConfig.managedPrometheusConfig.enabled": true}`},
	} {
		t.Run(tc.updates[2:20], func(t *testing.T) {
			a := withCluster(t, start)
			for update := range strings.SplitSeq(tc.updates, ";") {
				a.finish("PUT", clusterC, `{"update": `+update+`}`)
			}
			assertFields(t, a.get(clusterC), tc.want)
		})
	}
}

// A proto upgrade that adds an update field with an irregular home fails here.
func TestEveryUpdateFieldHasAHome(t *testing.T) {
	check := func(request, resource schema, home func(string) string, special func(string) bool) {
		for i := range request.Fields().Len() {
			from := request.Fields().Get(i)
			if special(from.JSONName()) {
				continue
			}
			var to protoreflect.FieldDescriptor
			message := resource
			for name := range strings.SplitSeq(home(from.JSONName()), ".") {
				to = fieldOf(message, name)
				require.NotNil(t, to, "%s has no home", from.FullName())
				message = to.Message()
			}
			assert.True(t, from.Message() == to.Message() && from.Enum() == to.Enum() && from.IsList() == to.IsList(),
				"%s does not fit %s", from.FullName(), to.FullName())
		}
	}
	check(schemaOf(&containerpb.ClusterUpdate{}), gkeCluster.schema, clusterHome, func(f string) bool {
		return clusterEdits[f] != nil || poolFields[f] != "" || f == "desiredNodePoolId"
	})
	check(schemaOf(&containerpb.UpdateNodePoolRequest{}), poolSchema, poolHome, func(f string) bool {
		return poolEdits[f] != nil || slices.Contains(poolAddressing, f) || f == "nodeVersion"
	})
}

func TestGKERefusals(t *testing.T) {
	a := withCluster(t, `{}`)
	for _, tc := range []struct {
		status                   int
		method, path, body, want string
	}{
		{400, "PUT", clusterC, `{"update": {"desiredStackType": 0}}`, "changes nothing"},
		{400, "PUT", clusterC, `{"update": {"desiredFleet": {}, "desiredShieldedNodes": {}}}`, "one change"},
		{400, "PUT", clusterC, `{"update": {"desiredShieldedNode": {}}}`, "desiredShieldedNode"},
		{400, "PUT", clusterC, `{"update": {"desiredShieldedNodes": {"enable": true}}}`, "desiredShieldedNodes.enable"},
		{400, "POST", clusterC + ":setLegacyAbac", `{"enable": true}`, "unknown field"},
		{400, "POST", firstPool + ":setSize", `{"nodeCounts": 2}`, "nodeCounts"},
		{400, "PUT", firstPool, `{"maxRunDurations": "60s"}`, "maxRunDurations"},
		{400, "PUT", clusterC, `{"update": {"desiredControlPlaneEndpointsConfig": {"ipEndpointsConfig": {"enablePublicEndpoint": false}}}}`, "gcpPublicCidrsAccessEnabled"},
		{400, "PUT", clusterC, `{"update": {"desiredLocations": ["us-central1-f"]}}`, "added and removed"},
		{409, "PUT", clusterC, `{"update": {"desiredFleet": {}, "etag": "old"}}`, "etag"},
		{400, "POST", clusterC + ":setResourceLabels", `{}`, "fingerprint mismatch"},
		{400, "POST", clusterC + ":setMaintenancePolicy", `{"maintenancePolicy": {"window": {}}}`, "resourceVersion"},
		{400, "POST", clusterC + ":setNetworkPolicy", `{"networkPolicy": {"enabled": true}}`, "add-on"},
		{400, "POST", clusters, `{"cluster": {"name": "d", "initialNodeCount": 1, "nodePools": [{"name": "a"}]}}`, "excludes"},
		{400, "POST", clusters, `{"cluster": {"name": "d", "initialClusterVersion": "new"}}`, "version"},
		{404, "POST", clusters + "/d/nodePools", `{"nodePool": {"name": "n"}}`, "clusters/d was not found"},
		{409, "POST", clusterC + "/nodePools", `{"nodePool": {"name": "default-pool"}}`, "already exists"},
		{400, "PUT", firstPool, `{"name": "x"}`, "changes nothing"},
		{400, "PUT", firstPool, `{"nodeVersion": "1.40"}`, "newer than the master"},
		{400, "PUT", firstPool, `{"diskSizeGb": 20, "bootDisk": {"sizeGb": 30}}`, "disagree"},
		{404, "DELETE", clusterC + "/nodePools/n", ``, "nodePools/n was not found"},
	} {
		assert.Contains(t, text(a.expect(tc.status, tc.method, tc.path, tc.body), "error.message"), tc.want)
	}
	withCluster(t, `{"autopilot": {"enabled": true}}`).expect(400, "DELETE", firstPool, "")
}

func TestClusterSetters(t *testing.T) {
	a := withCluster(t, `{"resourceLabels": {"old": "1"}, "addonsConfig": {"networkPolicyConfig": {}}}`)
	before := a.get(clusterC)
	labels := fmt.Sprintf(`{"labelFingerprint": %q, "resourceLabels": {"new": "1"}}`, before["labelFingerprint"])
	policy := fmt.Sprintf(`{"maintenancePolicy": {"resourceVersion": %q, "window": {"dailyMaintenanceWindow": {"startTime": "03:00"}}}}`,
		get(before, "maintenancePolicy.resourceVersion"))

	a.finish("POST", clusterC+":setResourceLabels", labels)
	a.finish("POST", clusterC+":setMaintenancePolicy", policy)
	a.finish("POST", clusterC+":setLegacyAbac", `{"enabled": true}`)
	a.finish("POST", clusterC+":setNetworkPolicy", `{"networkPolicy": {"enabled": true}}`)
	assertFields(t, a.get(clusterC), `{"resourceLabels": {"new": "1"}, "legacyAbac.enabled": true, "networkPolicy.enabled": true,
		"maintenancePolicy.window.dailyMaintenanceWindow": {"startTime": "03:00", "duration": "PT4H0M0S"}}`)

	a.expect(400, "POST", clusterC+":setResourceLabels", labels)
	a.expect(400, "POST", clusterC+":setMaintenancePolicy", policy)
	const addonOff = `{"update": {"desiredAddonsConfig": {"networkPolicyConfig": {"disabled": true}}}}`
	a.expect(400, "PUT", clusterC, addonOff)
	a.finish("POST", clusterC+":setNetworkPolicy", `{"networkPolicy": {}}`)
	a.finish("PUT", clusterC, addonOff)
}

func TestUpdatePool(t *testing.T) {
	a := withCluster(t, `{"nodeConfig": {"labels": {"a": "1"}, "tags": ["t"], "diskType": "pd-ssd"}}`)
	for _, step := range []struct{ verb, body, want string }{
		{"", `{"labels": {"labels": {"b": "2"}}}`, `{"config.labels": {"b": "2"}, "config.tags": ["t"]}`},
		{"", `{"tags": {}}`, `{"config.tags": null}`},
		{"", `{"diskSizeGb": "50"}`, `{"config.diskSizeGb": 50, "config.bootDisk": {"sizeGb": "50", "diskType": "pd-ssd"}}`},
		{"", `{"bootDisk": {"diskType": "pd-standard"}}`, `{"config.diskSizeGb": 50, "config.diskType": "pd-standard"}`},
		{"", `{"nodeNetworkConfig": {"enablePrivateNodes": true}}`, `{"networkConfig.enablePrivateNodes": true, "networkConfig.podRange": "gke-c-pods-da364f40"}`},
		{"", `{"upgradeSettings": {"maxUnavailable": 1}}`, `{"upgradeSettings": {"maxUnavailable": 1, "strategy": "SURGE"}}`},
		{":setManagement", `{"management": {"autoRepair": true}}`, `{"management": {"autoRepair": true}}`},
		{":setAutoscaling", `{"autoscaling": {"enabled": true}}`, `{"autoscaling": {"enabled": true, "locationPolicy": "BALANCED"}}`},
		{":setSize", `{"nodeCount": 4}`, `{"initialNodeCount": 4, "status": "RUNNING"}`},
	} {
		method := "POST"
		if step.verb == "" {
			method = "PUT"
		}
		a.finish(method, firstPool+step.verb, step.body)
		assertFields(t, a.get(firstPool), step.want)
	}

	compute := api{Server: a.Server, t: t, service: config.Compute}
	group := items[string](a.get(firstPool), "instanceGroupUrls")[0]
	assertFields(t, compute.get(strings.TrimPrefix(group, computeURL)), `{"targetSize": 4}`)
}

func TestPoolLifecycle(t *testing.T) {
	a := withCluster(t, `{}`)
	const pool = clusterC + "/nodePools/n"
	op := a.expect(200, "POST", clusterC+"/nodePools", `{"nodePool": {"name": "n", "config": {"machineType": "n2-standard-4"}}}`)
	assert.Equal(t, "PENDING", op["status"])
	assert.Equal(t, "PROVISIONING", a.get(pool)["status"])
	refused := a.expect(400, "DELETE", firstPool, "")
	assert.Equal(t, "FAILED_PRECONDITION", get(refused, "error.status"))
	assert.Equal(t, "CLUSTER_ALREADY_HAS_OPERATION", items[object](refused, "error.details")[0]["reason"])

	a.finish("DELETE", firstPool, "") // the third request ends the create, though nobody polled it
	assertFields(t, a.get(clusterC), `{"nodeConfig.machineType": "n2-standard-4", "status": "RUNNING"}`)
	assert.Len(t, a.get(clusterC + "/nodePools")["nodePools"], 1)
	a.finish("DELETE", pool, "")
	assertFields(t, a.get(clusterC), `{"nodeConfig": null, "nodePools": null}`)
	assert.Len(t, a.get(region + "/operations")["operations"], 4)
}

func TestMasterAuthParses(t *testing.T) {
	cluster := withCluster(t, `{"masterAuth": {"clientCertificateConfig": {"issueClientCertificate": true}}}`).get(clusterC)
	decoded := func(field string) []byte {
		data, err := base64.StdEncoding.DecodeString(text(cluster, "masterAuth."+field))
		require.NoError(t, err)
		return data
	}
	assert.True(t, x509.NewCertPool().AppendCertsFromPEM(decoded("clusterCaCertificate")))
	_, err := tls.X509KeyPair(decoded("clientCertificate"), decoded("clientKey"))
	require.NoError(t, err)
}

func TestGKEKnowsEveryUpdateField(t *testing.T) {
	d := discover(t, "container", "v1beta1")
	for message, restOnly := range map[proto.Message][]string{
		&containerpb.ClusterUpdate{}: restOnlyClusterUpdate, &containerpb.UpdateNodePoolRequest{}: restOnlyPoolUpdate,
	} {
		var lacking []string
		for _, key := range unknownKeys(protoKeys(schemaOf(message), nil), d.fieldsOf(string(schemaOf(message).Name())), nil, "") {
			lacking = append(lacking, key.path)
		}
		assert.Equal(t, strings.Join(lacking, " "), strings.Join(restOnly, " "))
	}
}

// An empty patch recomputes every derived field from the whole cluster, which a write to a pool avoids.
func TestAWriteToOnePoolLeavesTheClusterConsistent(t *testing.T) {
	a := withCluster(t, `{"nodePools": [{"name": "a", "initialNodeCount": 1}, {"name": "b"}]}`)
	const cluster = clusters + "/c"
	etags := map[any]bool{a.get(cluster)["etag"]: true}
	for _, write := range []struct{ method, path, body string }{
		{"POST", "/nodePools/b:setSize", `{"nodeCount": 3}`},
		{"PUT", "/nodePools/b", `{"labels": {"labels": {"x": "y"}}}`},
		{"PUT", "/nodePools/a", `{"locations": ["us-central1-f"]}`},
		{"POST", "/nodePools", `{"nodePool": {"name": "c", "config": {"spot": true}}}`},
		{"DELETE", "/nodePools/a", ""},
		{"DELETE", "/nodePools/b", ""},
		{"DELETE", "/nodePools/c", ""},
	} {
		a.finish(write.method, cluster+write.path, write.body)
		written := a.get(cluster)
		require.NoError(t, a.Patch(config.Container, cluster, `{}`))
		assert.Equal(t, a.get(cluster), written, write)
		assert.NotContains(t, etags, written["etag"], write)
		etags[written["etag"]] = true
	}
}
