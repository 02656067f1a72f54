package container_test

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/internal/wire"
	"github.com/gcpspec/gcpspec/spectest"
)

const (
	clusterName = "projects/demo-project/locations/us-central1/clusters/web"
	poolName    = clusterName + "/nodePools/work"
)

// change is one edit of a live resource. The models are JSON, laid over the smallest of their kind.
type change struct {
	from     string
	reported string // a merge patch: what Google reports beyond that
	to       string
	clear    []string

	calls    []string // the start of each, as describe has it
	shows    string   // a line of the plan
	replaces bool
	refuses  string
}

func describe(t *testing.T, call gcpspec.Call) string {
	text := call.Method + " " + path.Base(call.URL)
	if call.Body == nil {
		return text
	}
	body, err := wire.Parse(call.Body)
	require.NoError(t, err)
	if update, wrapped := body["update"].(wire.Object); wrapped {
		body = update
	}
	data, err := json.Marshal(wire.Without(body, "etag"))
	require.NoError(t, err)
	return text + " " + strings.ReplaceAll(string(data), `"`, "")
}

func testChange[T interface {
	gcpspec.Resource
	Clone() T
}](t *testing.T, srv *spectest.Server, client *gcpspec.Client, name string, base T, tc change) {
	servicetest.Create(t, client, servicetest.With(t, base, "{"+tc.from+"}"))
	require.NoError(t, srv.Patch(config.Container, name, "{"+tc.reported+"}"))
	want, clear := servicetest.With(t, base, "{"+tc.to+"}"), gcpspec.Clear(tc.clear...)

	plan, err := gcpspec.PlanFor(t.Context(), client, want, clear)
	if tc.refuses != "" {
		assert.Equal(t, []string{tc.refuses}, servicetest.Problems(t, err))
		return
	}
	require.NoError(t, err)
	assert.Contains(t, plan.String(), tc.shows)
	require.Equal(t, tc.replaces, plan.Action == gcpspec.ActionReplace, "%s", plan)
	if !tc.replaces {
		require.Len(t, plan.Calls, len(tc.calls), "%s", plan)
		for i, call := range plan.Calls {
			text := describe(t, call)
			assert.Equal(t, tc.calls[i], text[:min(len(text), len(tc.calls[i]))], text)
		}
	}
	_, err = gcpspec.Apply(t.Context(), client, want, clear, gcpspec.AllowReplace())
	require.NoError(t, err)
	plan, err = gcpspec.PlanFor(t.Context(), client, want, clear)
	require.NoError(t, err)
	assert.Empty(t, plan.Changes)
}

func testClusterChanges(t *testing.T, cases map[string]change) {
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			srv, client := servicetest.Connect(t, spectest.WithPolls(1))
			testChange(t, srv, client, clusterName, mustCluster(t, container.WithDeletionProtection(false)), tc)
		})
	}
}

func testPoolChanges(t *testing.T, cases map[string]change) {
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			srv, client := servicetest.Connect(t, spectest.WithPolls(1))
			servicetest.Create(t, client, mustCluster(t))
			testChange(t, srv, client, poolName, mustPool(t), tc)
		})
	}
}

func pools(list string) string { return `"initial_node_count": null, "node_pools": [` + list + `]` }

func nodes(fields string) string { return `"node_config": {` + fields + `}` }

func TestClusterUpdates(t *testing.T) {
	const dataplane, autopilot = `"datapath_provider": "ADVANCED_DATAPATH"`, `"enable_autopilot": true, "initial_node_count": null`
	provisioningKey := func(key string) string {
		return `"cluster_autoscaling": {"auto_provisioning_defaults": {"boot_disk_kms_key": "` + key + `"}}`
	}
	encryption := func(key string) string {
		return `"database_encryption": {"state": "ENCRYPTED", "key_name": "` + key + `"}`
	}
	testClusterChanges(t, map[string]change{
		"provisioning key": {from: provisioningKey(kmsKey), to: provisioningKey(kmsKey + "2"), calls: []string{"PUT web {desiredClusterAutoscaling:"}},
		"FQDN policy off": {
			from: dataplane + `, "enable_fqdn_network_policy": true`, to: `"enable_fqdn_network_policy": false`,
			calls: []string{"PUT web {desiredEnableFqdnNetworkPolicy:false}"},
		},
		"a migration begins": {
			to: `"datapath_provider": "MIGRATE_TO_ADVANCED_DATAPATH"`, calls: []string{"PUT web {desiredDatapathProvider:MIGRATE_TO_ADVANCED_DATAPATH}"},
		},
		"a migration is under way":    {reported: `"networkConfig": {"datapathProvider": "MIGRATE_TO_ADVANCED_DATAPATH"}`, to: dataplane},
		"a migration has ended":       {from: dataplane, to: `"datapath_provider": "MIGRATE_TO_ADVANCED_DATAPATH"`},
		"another datapath":            {to: dataplane, replaces: true},
		"subsetting under dual stack": {from: dataplane + `, "ip_allocation_policy": {"stack_type": "IPV4_IPV6"}`, to: `"enable_l4_ilb_subsetting": false`},
		"subsetting off":              {from: `"enable_l4_ilb_subsetting": true`, to: `"enable_l4_ilb_subsetting": false`, replaces: true},
		"empty lists for Google's choice": {
			from: `"node_locations": [], ` + nodes(`"oauth_scopes": []`),
			to:   `"node_locations": [], "cluster_autoscaling": {"auto_provisioning_defaults": {"oauth_scopes": []}}, ` + nodes(`"oauth_scopes": []`),
		},
		"an additive domain on Autopilot": {from: autopilot, to: autopilot + `, "dns_config": {"additive_vpc_scope_dns_domain": "a.example"}`, replaces: true},
		"no allowlist": {
			from: autopilot, to: autopilot + `, "autopilot_privileged_admission": []`, shows: `["gke://*"] -> [""]`,
			calls: []string{"PUT web {desiredPrivilegedAdmissionConfig:{allowlistPaths:[]}}"},
		},
		"no allowlist from the start": {from: autopilot + `, "autopilot_privileged_admission": []`, to: autopilot + `, "autopilot_privileged_admission": [""]`},
		"the default allowlist": {
			from: autopilot + `, "autopilot_privileged_admission": ["gs://lists/*"]`, to: autopilot, clear: []string{"autopilot_privileged_admission"},
			calls: []string{"PUT web {desiredPrivilegedAdmissionConfig:{allowlistPaths:[gke://*]}}"},
		},
		"outputs are not sent back": {
			from: encryption(kmsKey), to: encryption(kmsKey + "2"),
			calls: []string{"PUT web {desiredDatabaseEncryption:{keyName:" + kmsKey + "2,state:ENCRYPTED}}"},
		},
		"a cleared setting leaves its unknown sibling": {
			from: autopilot + `, "allow_net_admin": true`, reported: `"autopilot": {"workloadPolicyConfig": {"nextYear": true}}`, to: autopilot, clear: []string{"allow_net_admin"},
			calls: []string{"PUT web {desiredAutopilotWorkloadPolicyConfig:{allowNetAdmin:false,nextYear:true}}"},
		},
	})
}

func TestAuthorizedNetworksNeverAdmitGoogleCloudUnseen(t *testing.T) {
	const (
		list    = `"master_authorized_networks_config": {"cidr_blocks": [{"cidr_block": "10.0.0.0/8"}]}`
		open    = `"master_authorized_networks_config": {"gcp_public_cidrs_access_enabled": true}`
		private = `"private_cluster_config": {"enable_private_endpoint": true}`
		shut    = "master_authorized_networks_config.gcp_public_cidrs_access_enabled: true -> false"
	)
	sends := func(networks string) []string {
		return []string{"PUT web {desiredControlPlaneEndpointsConfig:{dnsEndpointConfig:{allowExternalTraffic:false,enableK8sCertsViaDns:false}," +
			"ipEndpointsConfig:{authorizedNetworksConfig:{" + networks + "}"}
	}
	testClusterChanges(t, map[string]change{
		"the list goes on":         {to: list, calls: sends("cidrBlocks:[{cidrBlock:10.0.0.0/8}],enabled:true")},
		"they are asked for":       {to: open, calls: sends("enabled:true,gcpPublicCidrsAccessEnabled:true")},
		"private, with a new list": {to: list + "," + private, calls: sends("cidrBlocks:[{cidrBlock:10.0.0.0/8}],enabled:true,gcpPublicCidrsAccessEnabled:false")},
		"private, with a list":     {from: open, to: private, shows: shut, calls: sends("enabled:true,gcpPublicCidrsAccessEnabled:false")},
		"private, with no list":    {to: private, shows: shut, calls: sends("gcpPublicCidrsAccessEnabled:false")},
		"private, and asked for":   {from: open, to: open + "," + private, refuses: "master_authorized_networks_config.gcp_public_cidrs_access_enabled unsupported"},
	})
}

func TestClusterCallsComeInOrder(t *testing.T) {
	const (
		noChannel = `"release_channel": {"channel": "UNSPECIFIED"}, `
		exclusion = `"maintenance_policy": {"maintenance_exclusions": [{"exclusion_name": "x", "start_time": "2030-01-01T00:00:00Z",
			"end_time": "2030-01-05T00:00:00Z", "exclusion_options": {"scope": "NO_MINOR_UPGRADES"}}]}`
		subnetworks = "PUT web {desiredAdditionalIpRangesConfig:{additionalIpRangesConfigs:["
		prefix      = "projects/demo-project/regions/us-central1/subnetworks/"
	)
	podRange := func(name string) string {
		return `"ip_allocation_policy": {"additional_pod_ranges_config": {"pod_range_names": ["` + name + `"]}}, `
	}
	subnetwork := func(name string) string {
		return `"ip_allocation_policy": {"additional_ip_ranges_configs": [{"subnetwork": "` + name + `"}]}, `
	}
	testClusterChanges(t, map[string]change{
		"auto-upgrade, then a channel": {
			from:  noChannel + pools(`{"name": "a", "management": {"auto_upgrade": false}}`),
			to:    `"release_channel": {"channel": "STABLE"}, ` + pools(`{"name": "a", "management": {"auto_upgrade": true}}`),
			calls: []string{"POST a:setManagement", "PUT web {desiredReleaseChannel:"},
		},
		"scoped exclusions, then the channel, then auto-upgrade": {
			from:  exclusion + "," + pools(`{"name": "a"}`),
			to:    noChannel + `"maintenance_policy": {"maintenance_exclusions": []}, ` + pools(`{"name": "a", "management": {"auto_upgrade": false}}`),
			calls: []string{"POST web:setMaintenancePolicy", "PUT web {desiredReleaseChannel:", "POST a:setManagement"},
		},
		"the version, then features": {
			to:    `"min_master_version": "1.36", "addons_config": {"pod_snapshot_config": {"enabled": true}}`,
			calls: []string{"PUT web {desiredMasterVersion:1.36}", "PUT web {desiredAddonsConfig:"},
		},
		"pod ranges around their pools": {
			from:  podRange("old") + pools(`{"name": "a", "network_config": {"pod_range": "old"}}`),
			to:    podRange("new") + pools(`{"name": "b", "network_config": {"pod_range": "new"}}`),
			calls: []string{"PUT web {additionalPodRangesConfig:{podRangeNames:[new]}}", "POST nodePools", "DELETE a", "PUT web {removedAdditionalPodRangesConfig:{podRangeNames:[old]}}"},
		},
		"idle pod ranges in one call": {
			from: podRange("old") + pools(`{"name": "a"}`), to: podRange("new") + pools(`{"name": "a"}`),
			calls: []string{"PUT web {additionalPodRangesConfig:{podRangeNames:[new]},removedAdditionalPodRangesConfig:{podRangeNames:[old]}}"},
		},
		"subnetworks around their pools": {
			from:  subnetwork("old") + pools(`{"name": "a", "network_config": {"subnetwork": "old"}}`),
			to:    subnetwork("new") + pools(`{"name": "b", "network_config": {"subnetwork": "new"}}`),
			calls: []string{subnetworks + "{subnetwork:" + prefix + "new},{subnetwork:" + prefix + "old}]", "POST nodePools", "DELETE a", subnetworks + "{subnetwork:" + prefix + "new}]"},
		},
		"a pool that goes is still itself in other zones": {
			from: pools(`{"name": "a"}, {"name": "old"}`), to: `"node_locations": ["us-central1-a"], ` + pools(`{"name": "a"}`),
			calls: []string{"PUT web {desiredLocations:", "DELETE old"},
		},
	})
}

func TestTheDefaultPoolNeverReplacesItsCluster(t *testing.T) {
	const spot = "POST nodePools {nodePool:{config:{spot:true},initialNodeCount:1,name:default-pool}}"
	testClusterChanges(t, map[string]change{
		"another size":        {to: `"initial_node_count": 3`, shows: "initial_node_count: 1 -> 3", calls: []string{"POST default-pool:setSize {nodeCount:3}"}},
		"a fixed setting":     {from: nodes(`"tags": ["db"]`), to: nodes(`"spot": true`), shows: `- node_config.tags: ["db"]`, calls: []string{"DELETE default-pool", spot}},
		"a cleared one":       {from: nodes(`"spot": true`), clear: []string{"node_config.spot"}, calls: []string{"DELETE default-pool", "POST nodePools"}},
		"it is gone":          {from: `"remove_default_node_pool": true`, to: nodes(`"spot": true`), calls: []string{spot}},
		"nothing asks for it": {from: pools(`{"name": "a"}`), to: `"initial_node_count": 3`},
		"it would be invalid": {to: nodes(`"spot": true, "labels": {"sandbox.gke.io/runtime": "gvisor"}`), refuses: `node_config.labels["sandbox.gke.io/runtime"] invalid`},
	})
}

func TestTheDefaultPoolIsReplacedOnlyWithConsent(t *testing.T) {
	srv, client := servicetest.Connect(t)
	created := servicetest.Create(t, client, mustCluster(t))
	srv.ResetRequests()
	spot := mustCluster(t, container.WithSpot(true))
	_, err := gcpspec.Apply(t.Context(), client, spot, gcpspec.AllowReplaceFor(`node_pools["other"]`))
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	assert.Len(t, srv.Requests(), 1)

	live, err := gcpspec.Apply(t.Context(), client, spot, gcpspec.AllowReplaceFor(`node_pools["default-pool"]`))
	require.NoError(t, err)
	assert.Equal(t, created.CreateTime, live.CreateTime)
	assert.Equal(t, new(true), live.NodePools[0].NodeConfig.Spot)
}

func TestTheFirstCountDoesNotUndoAResize(t *testing.T) {
	srv, client := servicetest.Connect(t)
	servicetest.Create(t, client, mustCluster(t))
	require.NoError(t, srv.Patch(config.Container, clusterName+"/nodePools/default-pool", `{"initialNodeCount": 5}`))
	assert.Equal(t, new(int32(5)), applyAndSettle(t, client, mustCluster(t, container.WithNetworkTags("db"))).NodePools[0].NodeCount)
}

func TestPoolUpdates(t *testing.T) {
	const (
		latest  = `, "gpu_driver_installation_config": {"gpu_driver_version": "LATEST"}`
		sharing = `, "gpu_sharing_config": {"gpu_sharing_strategy": "MPS", "max_shared_clients_per_gpu": 2}`
		t4      = `{"type": "nvidia-tesla-t4", "count": 1`
		queue   = `"autoscaling": {"total_max_node_count": 2, "location_policy": "ANY"}, "node_config": {"reservation_affinity": {"consume_reservation_type": "NO_RESERVATION"}`
		tpu     = `"node_count": 2, "node_locations": ["us-central1-a"], "node_config": {"machine_type": "tpu7x-standard-4t"}, "placement_policy": {"policy_name": "slice", "tpu_topology": "2x2x2"`
	)
	gpus := func(list string) string {
		return nodes(`"machine_type": "n1-standard-4", "guest_accelerators": [` + list + `]`)
	}
	fast := func(on string) string {
		return nodes(`"gvnic": {"enabled": `+on+`}, "fast_socket": {"enabled": `+on+`}`) + `, "network_config": {"network_performance_config": {"total_egress_bandwidth_tier": "` +
			map[string]string{"true": "TIER_1", "false": "TIER_UNSPECIFIED"}[on] + `"}}`
	}
	confidential, plain := nodes(`"machine_type": "n2d-standard-4", "confidential_nodes": {"enabled": true}`), nodes(`"machine_type": "e2-standard-4", "confidential_nodes": {"enabled": false}`)
	testPoolChanges(t, map[string]change{
		"GPU sharing keeps the driver": {
			from: gpus(t4 + latest + "}"), to: gpus(`{"type": "zones/us-central1-a/acceleratorTypes/nvidia-tesla-t4", "count": 1` + sharing + "}"),
			calls: []string{"PUT work {accelerators:[{acceleratorCount:1,acceleratorType:nvidia-tesla-t4,gpuDriverInstallationConfig:{gpuDriverVersion:LATEST},gpuSharingConfig:"},
		},
		"more GPUs":            {from: gpus(t4 + "}"), to: gpus(`{"type": "nvidia-tesla-t4", "count": 2}`), replaces: true},
		"a second accelerator": {from: gpus(t4 + "}"), to: gpus(t4 + "}," + t4 + "}"), replaces: true},
		"no GPUs":              {from: gpus(t4 + "}"), to: gpus(""), replaces: true},
		"a run duration":       {to: nodes(`"max_run_duration": "7200s"`), calls: []string{"PUT work {maxRunDuration:7200s}"}},
		"no run duration":      {from: nodes(`"max_run_duration": "7200s"`), clear: []string{"node_config.max_run_duration"}, replaces: true},
		"flex-start and the queue": {
			from: queue + "}", to: queue + `, "flex_start": true}, "queued_provisioning": {"enabled": true}`,
			calls: []string{"PUT work {flexStart:true}", "PUT work {queuedProvisioning:{enabled:true}}"},
		},
		"no placement type reported": {from: tpu + "}", to: tpu + `, "type": "COMPACT"}`},
		"no affinity reported":       {to: nodes(`"reservation_affinity": {"consume_reservation_type": "ANY_RESERVATION"}`)},
		"empty lists":                {from: `"node_locations": [], ` + nodes(`"oauth_scopes": []`), to: `"node_locations": [], ` + nodes(`"oauth_scopes": []`)},
		"off Hyperdisk": {
			from: nodes(`"machine_type": "c3-standard-4", "boot_disk": {"disk_type": "hyperdisk-balanced", "provisioned_iops": 4000}`), to: nodes(`"disk_type": "pd-balanced"`),
			shows: "provisioned_iops", calls: []string{"PUT work {bootDisk:{diskType:pd-balanced,sizeGb:100},diskType:pd-balanced}"},
		},
		"gVNIC on first":         {to: fast("true"), calls: []string{"PUT work {gvnic:", "PUT work {fastSocket:", "PUT work {nodeNetworkConfig:"}},
		"gVNIC off last":         {from: fast("true"), to: fast("false"), calls: []string{"PUT work {fastSocket:", "PUT work {nodeNetworkConfig:", "PUT work {gvnic:"}},
		"confidential on last":   {to: confidential, calls: []string{"PUT work {machineType:", "PUT work {confidentialNodes:"}},
		"confidential off first": {from: confidential, to: plain, calls: []string{"PUT work {confidentialNodes:", "PUT work {machineType:"}},
	})
}

func TestAPoolIsJudgedByItsLiveCluster(t *testing.T) {
	_, client := servicetest.Connect(t)
	servicetest.Create(t, client, mustCluster(t))
	_, err := gcpspec.PlanFor(t.Context(), client, servicetest.With(t, mustPool(t), "{"+nodes(`"workload_metadata_config": {"mode": "GKE_METADATA"}`)+"}"))
	assert.Len(t, servicetest.Problems(t, err), 1)

	servicetest.Create(t, client, servicetest.With(t, mustCluster(t), `{"name": "auto", "enable_autopilot": true, "initial_node_count": null}`))
	_, err = gcpspec.PlanFor(t.Context(), client, servicetest.With(t, mustPool(t), `{"cluster": "auto"}`))
	assert.Equal(t, []string{"cluster conflict"}, servicetest.Problems(t, err))
}

func TestAFailedClusterStaysFailedWhenAPoolGoes(t *testing.T) {
	srv, client := servicetest.Connect(t)
	servicetest.Create(t, client, mustCluster(t))
	pool := servicetest.Create(t, client, mustPool(t))
	require.NoError(t, srv.Patch(config.Container, clusterName, `{"status": "ERROR"}`))
	require.NoError(t, gcpspec.Delete(t.Context(), client, pool))
	live, err := gcpspec.Get(t.Context(), client, mustCluster(t))
	require.NoError(t, err)
	assert.Equal(t, container.StatusError, live.Status)
}
