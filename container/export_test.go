package container_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

// readBack creates a cluster, lets Google report more of it, and reads it.
func readBack(t *testing.T, fields, reported string) (*gcpspec.Client, *container.Cluster) {
	t.Helper()
	srv, client := servicetest.Connect(t)
	created := servicetest.Create(t, client, servicetest.With(t, mustCluster(t), "{"+fields+"}"))
	require.NoError(t, srv.Patch(config.Container, clusterName, "{"+reported+"}"))
	live, err := gcpspec.Get(t.Context(), client, created)
	require.NoError(t, err)
	return client, live
}

func TestExportKeepsTheBlocksOfRangesThatGKEMade(t *testing.T) {
	client, live := readBack(t, `"ip_allocation_policy": {"cluster_ipv4_cidr_block": "10.4.0.0/14"}, `+
		pools(`{"name": "a"}, {"name": "b", "network_config": {"create_pod_range": true, "pod_ipv4_cidr_block": "10.64.0.0/16"}}`), "")
	exported := gcpspec.Export(live)
	applyAndSettle(t, client, exported)

	exported.Name = "copy"
	rebuilt := servicetest.Create(t, client, exported)
	assert.Contains(t, rebuilt.IPAllocationPolicy.ClusterSecondaryRangeName, "gke-copy-pods-")
	assert.Equal(t, "10.4.0.0/14", rebuilt.NodePools[0].NetworkConfig.PodIPv4CIDRBlock)
	assert.Equal(t, "10.64.0.0/16", rebuilt.NodePools[1].NetworkConfig.PodIPv4CIDRBlock)
}

func TestExportNamesNoChannelOnlyWhereThatMatters(t *testing.T) {
	const noChannel = `"release_channel": {"channel": "UNSPECIFIED"}, `
	_, live := readBack(t, noChannel+pools(`{"name": "a"}`), "")
	assert.Nil(t, gcpspec.Export(live).ReleaseChannel)

	_, live = readBack(t, noChannel+pools(`{"name": "a", "management": {"auto_upgrade": false}}`), "")
	assert.Equal(t, container.ChannelUnspecified, gcpspec.Export(live).ReleaseChannel.Channel)
}

func TestAnExportAppliesWithValuesOfNextYear(t *testing.T) {
	client, live := readBack(t, "", `"releaseChannel": {"channel": "GLACIAL"}, "networkConfig": {"datapathProvider": "MIGRATE_TO_ADVANCED_DATAPATH"}`)
	exported := gcpspec.Export(live)
	assert.Equal(t, container.DatapathProviderAdvanced, exported.DatapathProvider)
	exported.ResourceLabels = map[string]string{"team": "shop"}
	assert.Equal(t, container.Channel("GLACIAL"), applyAndSettle(t, client, exported).ReleaseChannel.Channel)
}

func TestAProblemNamesThePoolAsItWasRead(t *testing.T) {
	client, live := readBack(t, pools(`{"name": "nap", "autoscaling": {"max_node_count": 2}}, {"name": "a"}`), "")
	live.NodePools[0].Autoscaling.Autoprovisioned = new(true)
	live.NodePools[1].NodeConfig.DiskSizeGB = new(int32(1))
	want := []string{"node_pools[1].node_config.disk_size_gb out_of_range"}
	assert.Equal(t, want, servicetest.Problems(t, live.Validate()))

	for _, edit := range []string{`{}`, `{"name": "copy"}`, `{"description": "new"}`} {
		_, err := gcpspec.PlanFor(t.Context(), client, servicetest.With(t, live, edit))
		assert.Equal(t, want, servicetest.Problems(t, err), edit)
	}
}
