package container_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

const kmsKey = "projects/demo-project/locations/us-central1/keyRings/ring/cryptoKeys/key"

// newCluster adds opts to a cluster with a default pool of one node.
func newCluster(opts ...container.ClusterOption) (*container.Cluster, error) {
	return container.NewCluster("web", "us-central1", append([]container.ClusterOption{container.WithNodeCount(1)}, opts...)...)
}

func mustCluster(t *testing.T, opts ...container.ClusterOption) *container.Cluster {
	t.Helper()
	cluster, err := newCluster(opts...)
	require.NoError(t, err)
	return cluster
}

func mustPool(t *testing.T, opts ...container.NodePoolOption) *container.NodePool {
	t.Helper()
	pool, err := container.NewNodePool("work", "us-central1", "web", opts...)
	require.NoError(t, err)
	return pool
}

func day(n int) time.Time { return time.Date(2030, time.January, n, 0, 0, 0, 0, time.UTC) }

// The options that features_test.go follows to the wire are not repeated here.
func TestClusterOptions(t *testing.T) {
	type opts = []container.ClusterOption
	for name, tc := range map[string]struct {
		opts opts
		want string
	}{
		"autopilot":  {opts{container.WithAutopilot()}, `{"enable_autopilot": true}`},
		"protection": {opts{container.WithDeletionProtection(true), container.WithDeletionProtection(false)}, `{"deletion_protection": false}`},
		"channel":    {opts{container.WithReleaseChannel(container.ChannelRapid), container.WithReleaseChannel(container.ChannelStable)}, `{"release_channel": {"channel": "STABLE"}}`},
		"network":    {opts{container.WithNetwork("shop"), container.WithDataplaneV2()}, `{"network": "shop", "datapath_provider": "ADVANCED_DATAPATH"}`},
		"identity":   {opts{container.WithWorkloadIdentity("demo-project")}, `{"workload_identity_config": {"workload_pool": "demo-project.svc.id.goog"}}`},
		"encryption": {opts{container.WithDatabaseEncryption(kmsKey)}, `{"database_encryption": {"state": "ENCRYPTED", "key_name": "` + kmsKey + `"}}`},
		"fleet":      {opts{container.WithFleet("host-project")}, `{"fleet": {"project": "host-project"}}`},
		"auto-provisioning": {
			opts{container.WithAutoProvisioning(8, 8), container.WithAutoProvisioning(64, 256)},
			`{"cluster_autoscaling": {"enabled": true, "resource_limits": [{"resource_type": "cpu", "maximum": 64}, {"resource_type": "memory", "maximum": 256}]}}`,
		},
		"ranges": {
			opts{
				container.WithAdditionalIPRanges("a", "old"), container.WithAdditionalIPRanges("b", "pods-b"),
				container.WithSecondaryRanges("pods", "services"), container.WithAdditionalIPRanges("a", "pods-a"),
			},
			`{"ip_allocation_policy": {"cluster_secondary_range_name": "pods", "services_secondary_range_name": "services", "additional_ip_ranges_configs": [
				{"subnetwork": "b", "pod_ipv4_range_names": ["pods-b"]}, {"subnetwork": "a", "pod_ipv4_range_names": ["pods-a"]}]}}`,
		},
		"authorized networks": {
			opts{container.WithAuthorizedNetworks("10.9.0.0/16"), container.WithPrivateEndpointEnforcement(false), container.WithAuthorizedNetworks("10.0.0.0/8", "192.0.2.0/24")},
			`{"master_authorized_networks_config": {"private_endpoint_enforcement_enabled": false, "cidr_blocks": [{"cidr_block": "10.0.0.0/8"}, {"cidr_block": "192.0.2.0/24"}]}}`,
		},
		"no authorized network": {opts{container.WithAuthorizedNetworks()}, `{"master_authorized_networks_config": {"cidr_blocks": []}}`},
		"add-ons": {
			opts{container.WithLegacyLustrePort(true), container.WithParallelstoreCSIDriver(true), container.WithLustreCSIDriver(true)},
			`{"addons_config": {"parallelstore_csi_driver_config": {"enabled": true}, "lustre_csi_driver_config": {"enabled": true, "enable_legacy_lustre_port": true}}}`,
		},
		"maintenance": {
			opts{
				container.WithMaintenanceExclusion("sale", day(1), day(2), ""), container.WithMaintenanceExclusion("audit", day(3), day(4), ""),
				container.WithMaintenanceWindow(day(5), day(6), "FREQ=WEEKLY;BYDAY=SA,SU"),
				container.WithMaintenanceExclusion("sale", day(7), day(8), container.ExclusionScopeNoMinorUpgrades),
			},
			`{"maintenance_policy": {
				"recurring_window": {"start_time": "2030-01-05T00:00:00Z", "end_time": "2030-01-06T00:00:00Z", "recurrence": "FREQ=WEEKLY;BYDAY=SA,SU"},
				"maintenance_exclusions": [
					{"exclusion_name": "audit", "start_time": "2030-01-03T00:00:00Z", "end_time": "2030-01-04T00:00:00Z"},
					{"exclusion_name": "sale", "start_time": "2030-01-07T00:00:00Z", "end_time": "2030-01-08T00:00:00Z", "exclusion_options": {"scope": "NO_MINOR_UPGRADES"}}]}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, servicetest.With(t, mustCluster(t), tc.want), mustCluster(t, tc.opts...))
		})
	}
}

func TestWaysToGetNodes(t *testing.T) {
	type opts = []container.ClusterOption
	without, pool := container.WithoutDefaultNodePool(), container.WithNodePool("a", container.WithNodeCount(2))
	for name, tc := range map[string]struct {
		opts opts
		want string
	}{
		"default pool":       {opts{container.WithNodeCount(2)}, `{"initial_node_count": 2}`},
		"no pool":            {opts{without}, `{"initial_node_count": 1, "remove_default_node_pool": true}`},
		"no default, a pool": {opts{without, pool}, `{"node_pools": [{"name": "a", "node_count": 2}]}`},
		"a pool, no default": {opts{pool, without}, `{"node_pools": [{"name": "a", "node_count": 2}]}`},
		"pools merge by name": {
			opts{pool, container.WithNodePool("b"), container.WithNodePool("a", container.WithSpot(true))},
			`{"node_pools": [{"name": "a", "node_count": 2, "node_config": {"spot": true}}, {"name": "b"}]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			cluster, err := container.NewCluster("web", "", tc.opts...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &container.Cluster{Name: "web"}, tc.want), cluster)
		})
	}

	cluster, err := container.NewCluster("web", "")
	assert.Nil(t, cluster)
	assert.Equal(t, []string{"initial_node_count required"}, servicetest.Problems(t, err))
}

func TestAutopilotTakesNodeOptionsInAnyOrder(t *testing.T) {
	const account = "nodes@demo-project.iam.gserviceaccount.com"
	want := servicetest.With(t, &container.Cluster{Name: "web"}, `{"enable_autopilot": true, "node_pool_auto_config": {"network_tags": {"tags": ["web"]}},
		"cluster_autoscaling": {"auto_provisioning_defaults": {"service_account": "`+account+`", "oauth_scopes": ["https://www.googleapis.com/auth/cloud-platform"]}}}`)
	autopilot, identity, tags := container.WithAutopilot(), container.WithServiceAccount(account), container.WithNetworkTags("web")
	for _, opts := range [][]container.ClusterOption{{autopilot, identity, tags}, {identity, tags, autopilot}} {
		cluster, err := container.NewCluster("web", "", opts...)
		require.NoError(t, err)
		assert.Equal(t, want, cluster)
	}

	_, client := servicetest.Connect(t)
	assert.Equal(t, account, servicetest.Create(t, client, want).ClusterAutoscaling.AutoProvisioningDefaults.ServiceAccount)
}

func TestNodePoolOptions(t *testing.T) {
	zonal, total := container.WithAutoscaling(0, 3), container.WithTotalAutoscaling(1, 9)
	for want, opts := range map[string][]container.NodePoolOption{
		`{"node_count": 0}`: {container.WithNodeCount(3), container.WithNodeCount(0)},
		`{"autoscaling": {"min_node_count": 0, "max_node_count": 3}}`:                       {total, zonal},
		`{"autoscaling": {"total_min_node_count": 1, "total_max_node_count": 9}}`:           {zonal, total},
		`{"upgrade_settings": {"strategy": "SURGE", "max_surge": 2, "max_unavailable": 0}}`: {container.WithSurgeUpgrades(2, 0)},
		`{"network_config": {"subnetwork": "nodes", "enable_private_nodes": true}}`:         {container.WithSubnetwork("nodes"), container.WithPrivateNodes(true)},
	} {
		assert.Equal(t, servicetest.With(t, &container.NodePool{Name: "work", Location: "us-central1", Cluster: "web"}, want), mustPool(t, opts...))
	}
}

func TestOptionsThatSuitBothKinds(t *testing.T) {
	for _, tc := range []struct {
		opt           container.Option
		cluster, pool string
	}{
		{container.WithProject("demo-project"), `{"project": "demo-project"}`, `{"project": "demo-project"}`},
		{container.WithDeletionPolicy(gcpspec.DeletionPolicyPrevent), `{"deletion_policy": "PREVENT"}`, `{"deletion_policy": "PREVENT"}`},
		{container.WithTimeouts(gcpspec.Timeouts{Update: "3h"}), `{"timeouts": {"update": "3h"}}`, `{"timeouts": {"update": "3h"}}`},
		{container.WithZones("us-central1-a"), `{"node_locations": ["us-central1-a"]}`, `{"node_locations": ["us-central1-a"]}`},
		{container.WithLabels(map[string]string{"a": "1"}), `{"resource_labels": {"a": "1"}}`, `{"node_config": {"resource_labels": {"a": "1"}}}`},
		{container.WithVersion("1.35"), `{"min_master_version": "1.35"}`, `{"version": "1.35"}`},
		{container.WithSubnetwork("nodes"), `{"subnetwork": "nodes"}`, `{"network_config": {"subnetwork": "nodes"}}`},
		{container.WithPrivateNodes(true), `{"private_cluster_config": {"enable_private_nodes": true}}`, `{"network_config": {"enable_private_nodes": true}}`},
		{container.WithMaxPodsPerNode(32), `{"default_max_pods_per_node": 32}`, `{"max_pods_per_node": 32}`},
	} {
		assert.Equal(t, servicetest.With(t, mustCluster(t), tc.cluster), mustCluster(t, tc.opt))
		assert.Equal(t, servicetest.With(t, mustPool(t), tc.pool), mustPool(t, tc.opt))
	}
}

func TestNodeOptionsMergeWhereverNodesAre(t *testing.T) {
	const account = "nodes@demo-project.iam.gserviceaccount.com"
	var onCluster []container.ClusterOption
	var onPool []container.NodePoolOption
	for _, opt := range []container.Option{
		container.WithMachineType("e2-medium"), container.WithMachineType("g2-standard-8"), container.WithBootDisk("pd-balanced", 200),
		container.WithSpot(true), container.WithGPUs("nvidia-l4", 1), container.WithServiceAccount(account),
		container.WithNodeLabels(map[string]string{"a": "1", "b": "1"}), container.WithNodeLabels(map[string]string{"b": "2"}),
		container.WithTaint("gpu", "old", container.TaintEffectNoSchedule), container.WithTaint("gpu", "l4", container.TaintEffectNoExecute),
		container.WithTaint("gpu", "l4", container.TaintEffectNoSchedule), container.WithNetworkTags("old"), container.WithNetworkTags("web", "ssh"),
	} {
		onCluster, onPool = append(onCluster, opt), append(onPool, opt)
	}
	want := servicetest.With(t, &container.NodePool{}, `{"node_config": {
		"machine_type": "g2-standard-8", "disk_type": "pd-balanced", "disk_size_gb": 200, "spot": true,
		"guest_accelerators": [{"type": "nvidia-l4", "count": 1, "gpu_driver_installation_config": {"gpu_driver_version": "DEFAULT"}}],
		"service_account": "`+account+`", "oauth_scopes": ["https://www.googleapis.com/auth/cloud-platform"],
		"labels": {"a": "1", "b": "2"}, "tags": ["web", "ssh"],
		"taints": [{"key": "gpu", "value": "l4", "effect": "NO_EXECUTE"}, {"key": "gpu", "value": "l4", "effect": "NO_SCHEDULE"}]}}`).NodeConfig

	assert.Equal(t, want, mustCluster(t, onCluster...).NodeConfig)
	assert.Equal(t, want, mustPool(t, onPool...).NodeConfig)
	cluster, err := container.NewCluster("web", "", container.WithNodePool("gpu", onPool...))
	require.NoError(t, err)
	assert.Equal(t, want, cluster.NodePools[0].NodeConfig)
}

func TestOptionsShareNothing(t *testing.T) {
	labels := map[string]string{"team": "web"}
	zones, names, versions := []string{"us-central1-a"}, []string{"pods"}, []string{kmsKey + "/cryptoKeyVersions/1"}
	opts := []container.ClusterOption{
		container.WithLabels(labels), container.WithZones(zones...), container.WithAdditionalIPRanges("extra", names...),
		container.WithUserManagedKeys(container.UserManagedKeysConfig{ServiceAccountSigningKeys: versions}), container.WithTimeouts(gcpspec.Timeouts{Create: "2h"}),
		container.WithNodePool("a", container.WithNodeCount(2),
			container.WithLabels(labels), container.WithNodeLabels(labels), container.WithZones(zones...), container.WithNetworkTags(names...)),
	}
	first, err := container.NewCluster("web", "us-central1", opts...)
	require.NoError(t, err)
	second, err := container.NewCluster("shop", "us-central1", opts...)
	require.NoError(t, err)

	want := second.Clone()
	clear(labels)
	for _, list := range [][]string{zones, names, versions, first.NodeLocations, first.UserManagedKeysConfig.ServiceAccountSigningKeys} {
		clear(list)
	}
	*first.NodePools[0].NodeCount, first.Timeouts.Create = 1, "1h"
	assert.Equal(t, want, second)
}

func TestNilIsAnError(t *testing.T) {
	_, err := newCluster(nil)
	assert.Error(t, err)
	_, err = container.NewCluster("web", "", container.WithNodePool("a"), container.WithNodePool("b", nil))
	assert.Error(t, err)
	_, err = container.NewNodePool("work", "", "web", nil)
	assert.Error(t, err)

	servicetest.AssertNilSafe(t, container.ClusterFromProto)
	servicetest.AssertNilSafe(t, container.NodePoolFromProto)
}

func TestOptionsCanSwitchSettingsOff(t *testing.T) {
	_, client := servicetest.Connect(t)
	servicetest.Create(t, client, mustCluster(t))
	servicetest.Create(t, client, mustPool(t, container.WithAutoscaling(1, 5), container.WithSpot(true), container.WithNetworkTags("web"), container.WithPrivateNodes(true)))
	plan, err := gcpspec.PlanFor(t.Context(), client, mustPool(t, container.WithoutAutoscaling(), container.WithSpot(false), container.WithNetworkTags(), container.WithPrivateNodes(false)))
	require.NoError(t, err)
	for _, field := range []string{"- autoscaling", "node_config.spot: true -> false", `node_config.tags: ["web"] -> []`, "enable_private_nodes: true -> false"} {
		assert.Contains(t, plan.String(), field)
	}
}

func TestAutoscalingBetweenZerosIsAMistake(t *testing.T) {
	for _, opt := range []container.NodePoolOption{container.WithAutoscaling(0, 0), container.WithTotalAutoscaling(0, 0)} {
		_, err := container.NewNodePool("work", "us-central1", "web", opt)
		assert.ErrorContains(t, err, "[autoscaling-needs-maximum]")
	}
}
