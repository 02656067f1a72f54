package spectest

import (
	"cmp"
	"errors"
	"slices"

	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/gcpspec/gcpspec/config"
)

var gkeCluster = &kind{
	service:    config.Container,
	collection: "clusters",
	schema:     schemaOf(&containerpb.Cluster{}),
	states:     states{"status", "PROVISIONING", "RUNNING", "RECONCILING", "STOPPING"},
	outputs: []string{
		"id", "statusMessage", "conditions",
		// These can be set, but only by an update.
		"addonsConfig.gcePersistentDiskCsiDriverConfig",
		"ipAllocationPolicy.additionalPodRangesConfig",
		"ipAllocationPolicy.additionalIpRangesConfigs",
		"nodePoolAutoConfig.linuxNodeConfig.cgroupMode",
	},
	fill: fillCluster,
	seal: sealCluster,
}

func (s *Server) createCluster(c *call) (*operation, error) {
	request, err := canonical(schemaOf(&containerpb.CreateClusterRequest{}), c.body)
	if err != nil {
		return nil, err
	}
	if err := needs(request, "cluster"); err != nil {
		return nil, err
	}
	cluster := child(request, "cluster")
	id := text(cluster, "name")
	if err := startCluster(c.name+"/"+id, cluster); err != nil {
		return nil, err
	}
	op, err := s.create(c, gkeCluster, "CREATE_CLUSTER", id, cluster, object{"createTime": now()})
	if err != nil {
		return nil, err
	}
	r := op.record
	mark := func(status string) {
		r.setState(status)
		for _, pool := range pools(r.doc) {
			pool["status"] = status
		}
	}
	mark("PROVISIONING")
	op.commit = func() error { mark("RUNNING"); return nil }
	op.revert = func() { mark("ERROR"); r.doc["statusMessage"] = op.failure }
	return op, nil
}

// startCluster makes the choices that GKE makes once, at creation.
func startCluster(name string, cluster object) error {
	version, err := resolveVersion(text(cluster, "initialClusterVersion"), defaultVersion)
	if err != nil {
		return err
	}
	cluster["initialClusterVersion"], cluster["currentMasterVersion"] = version, version

	location := locationOf(name)
	if isZone(location) {
		include(cluster, "locations", location)
	}
	fillIn(cluster, object{"locations": []any{location + "-c", location + "-a", location + "-b"}})
	if isTrue(cluster, "autopilot.enabled") {
		fillIn(cluster, autopilotDefaults)
		fillIn(cluster, object{"workloadIdentityConfig.workloadPool": projectOf(name) + ".svc.id.goog"})
	}
	if isTrue(cluster, "networkPolicy.enabled") {
		fillIn(cluster, object{"addonsConfig.networkPolicyConfig": object{}})
	}
	startNetwork(name, cluster)
	for _, t := range telemetries {
		t.start(cluster)
	}

	inline := pools(cluster)
	if len(inline) > 0 && (has(cluster, "nodeConfig") || has(cluster, "initialNodeCount")) {
		return errors.New("nodePools excludes nodeConfig and initialNodeCount")
	}
	// With no count either, recent versions start with no pool.
	if len(inline) == 0 && (has(cluster, "initialNodeCount") || isTrue(cluster, "autopilot.enabled")) {
		inline = []object{{"name": "default-pool", "config": cluster["nodeConfig"], "initialNodeCount": cluster["initialNodeCount"]}}
	}
	delete(cluster, "nodePools")
	for _, pool := range inline {
		if findPool(cluster, text(pool, "name")) != nil {
			return errors.New("two node pools are named " + text(pool, "name"))
		}
		if err := addPool(cluster, pool); err != nil {
			return err
		}
	}
	return nil
}

// A default on a whole block applies only when the block is absent, because an
// empty one means "off".
var clusterDefaults = literal(`{
	"addonsConfig.dnsCacheConfig": {"enabled": true},
	"addonsConfig.gcePersistentDiskCsiDriverConfig": {"enabled": true},
	"addonsConfig.kubernetesDashboard": {"disabled": true},
	"addonsConfig.networkPolicyConfig": {"disabled": true},
	"anonymousAuthenticationConfig.mode": "LIMITED",
	"autopilot": {},
	"autoscaling.autoscalingProfile": "BALANCED",
	"controlPlaneEgress": {"mode": "VIA_CONTROL_PLANE"},
	"databaseEncryption.state": "DECRYPTED",
	"defaultMaxPodsConstraint.maxPodsPerNode": "110",
	"ipAllocationPolicy.networkTierConfig": {"networkTier": "NETWORK_TIER_DEFAULT"},
	"ipAllocationPolicy.podCidrOverprovisionConfig": {},
	"ipAllocationPolicy.stackType": "IPV4",
	"legacyAbac": {},
	"maintenancePolicy": {},
	"masterAuth.clientCertificateConfig": {},
	"monitoringConfig.advancedDatapathObservabilityConfig": {},
	"monitoringConfig.managedPrometheusConfig": {"enabled": true},
	"networkConfig.defaultSnatStatus": {},
	"networkConfig.serviceExternalIpsConfig": {},
	"nodePoolAutoConfig.nodeKubeletConfig": {"insecureKubeletReadonlyPortEnabled": false},
	"nodePoolDefaults.nodeConfigDefaults.loggingConfig.variantConfig.variant": "DEFAULT",
	"nodePoolDefaults.nodeConfigDefaults.nodeKubeletConfig": {"insecureKubeletReadonlyPortEnabled": false},
	"notificationConfig.pubsub": {},
	"podAutoscaling": {"hpaProfile": "PERFORMANCE"},
	"rbacBindingConfig": {"enableInsecureBindingSystemAuthenticated": true, "enableInsecureBindingSystemUnauthenticated": true},
	"releaseChannel": {"channel": "REGULAR"},
	"securityPostureConfig.mode": "BASIC",
	"securityPostureConfig.vulnerabilityMode": "VULNERABILITY_MODE_UNSPECIFIED",
	"shieldedNodes": {"enabled": true},
	"userManagedKeysConfig": {}
}`)

var autopilotDefaults = literal(`{
	"addonsConfig.gcpFilestoreCsiDriverConfig": {"enabled": true},
	"addonsConfig.gcsFuseCsiDriverConfig": {"enabled": true},
	"autoscaling.autoscalingProfile": "OPTIMIZE_UTILIZATION",
	"autoscaling.enableNodeAutoprovisioning": true,
	"autoscaling.resourceLimits": [
		{"resourceType": "cpu", "maximum": "1000000000"},
		{"resourceType": "memory", "maximum": "1000000000"}
	],
	"networkConfig.datapathProvider": "ADVANCED_DATAPATH",
	"networkConfig.dnsConfig.clusterDns": "CLOUD_DNS",
	"networkConfig.dnsConfig.clusterDnsDomain": "cluster.local",
	"networkConfig.dnsConfig.clusterDnsScope": "CLUSTER_SCOPE",
	"networkConfig.enableIntraNodeVisibility": true,
	"networkConfig.gatewayApiConfig": {"channel": "CHANNEL_STANDARD"},
	"verticalPodAutoscaling": {"enabled": true}
}`)

var autoprovisioningDefaults = literal(`{
	"imageType": "COS_CONTAINERD",
	"management": {"autoRepair": true, "autoUpgrade": true},
	"serviceAccount": "default"
}`)

func fillCluster(name string, cluster object) error {
	fillIn(cluster, clusterDefaults)
	fillIn(cluster, object{"id": digest(object{"name": name, "at": cluster["createTime"]})})
	cluster["selfLink"], cluster["location"], cluster["zone"] = gkeLink(name), locationOf(name), locationOf(name)
	if err := fillNetwork(name, cluster); err != nil {
		return err
	}
	if err := fillMasterAuth(child(cluster, "masterAuth")); err != nil {
		return err
	}
	fillAutoprovisioning(cluster)

	dropEmpty(cluster, "networkPolicy", "maintenancePolicy.window", "ipAllocationPolicy.additionalPodRangesConfig", "resourceUsageExportConfig")
	if isTrue(cluster, "confidentialNodes.enabled") {
		fillIn(cluster, object{"confidentialNodes.confidentialInstanceType": "SEV"})
	}
	if text(cluster, "databaseEncryption.state") == "ENCRYPTED" {
		set(cluster, "databaseEncryption.state", "ALL_OBJECTS_ENCRYPTION_ENABLED")
	}
	fillIn(child(cluster, "maintenancePolicy.window.dailyMaintenanceWindow"), object{"duration": "PT4H0M0S"})
	fillIn(child(cluster, "addonsConfig.cloudRunConfig"), object{"loadBalancerType": "LOAD_BALANCER_TYPE_EXTERNAL"})
	set(cluster, "databaseEncryption.currentState", "CURRENT_STATE_"+text(cluster, "databaseEncryption.state"))
	set(cluster, "enterpriseConfig.clusterTier", cmp.Or(text(cluster, "enterpriseConfig.desiredTier"), "STANDARD"))
	if project := text(cluster, "fleet.project"); project != "" {
		set(cluster, "fleet.membership", "//gkehub.googleapis.com/projects/"+lastSegment(project)+
			"/locations/"+regionOf(locationOf(name))+"/memberships/"+lastSegment(name))
	}
	for _, pool := range pools(cluster) {
		if err := fillPool(name, pool); err != nil {
			return err
		}
	}
	return nil
}

func fillAutoprovisioning(cluster object) {
	const (
		path     = "autoscaling.autoprovisioningNodePoolDefaults"
		anyScope = scopeURL + "cloud-platform"
	)
	scopes := defaultScopes
	if isTrue(cluster, "autoscaling.enableNodeAutoprovisioning") {
		scopes = []any{scopeURL + "userinfo.email", anyScope}
	}
	fillIn(cluster, object{path + ".oauthScopes": scopes})
	nodes := child(cluster, path)
	fillIn(nodes, autoprovisioningDefaults)
	fillIn(child(nodes, "upgradeSettings"), object{"strategy": "SURGE"})
	dropEmpty(nodes, "upgradeSettings.blueGreenSettings")
	if !slices.Contains(items[string](nodes, "oauthScopes"), anyScope) {
		include(nodes, "oauthScopes", scopeURL+"monitoring")
	}
	if text(nodes, "minCpuPlatform") == "automatic" {
		delete(nodes, "minCpuPlatform")
	}
}

func sealCluster(name string, cluster object) {
	for _, pool := range pools(cluster) {
		sealPool(name, pool)
	}
	sealAroundPools(cluster, pools(cluster))
}

// sealAroundPools recomputes a cluster's own derived fields, given its sealed pools.
func sealAroundPools(cluster object, sealed []object) {
	mirrorEndpoints(cluster)
	delete(cluster, "nodeConfig")
	var groups, poolStates []any
	nodes := 0
	for i, pool := range sealed {
		if i == 0 {
			cluster["nodeConfig"], cluster["currentNodeVersion"] = clone(pool["config"]), pool["version"]
		}
		urls, _ := pool["instanceGroupUrls"].([]any)
		groups, poolStates = append(groups, urls...), append(poolStates, pool["etag"], pool["status"])
		nodes += len(urls) * integer(pool, "initialNodeCount")
	}
	cluster["instanceGroupUrls"], cluster["currentNodeCount"] = groups, number(nodes)
	cluster["labelFingerprint"] = digest(child(cluster, "resourceLabels"))[:8]
	set(cluster, "maintenancePolicy.resourceVersion", digest(child(cluster, "maintenancePolicy"), "resourceVersion")[:8])
	// A pool's etag stands for all that is in it.
	own := digest(cluster, "etag", "status", "nodePools", "instanceGroupUrls")
	cluster["etag"] = digest(object{"own": own, "pools": poolStates})
}
