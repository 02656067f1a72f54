package container_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestWindowsVersion(t *testing.T) {
	for _, version := range []container.OSVersion{"OS_VERSION_LTSC2019", "OS_VERSION_LTSC2022", "OS_VERSION_LTSC2025"} {
		t.Run(string(version), func(t *testing.T) {
			windows, wire := container.WithWindows(version), `{"osVersion":"`+string(version)+`"}`
			srv, client := servicetest.Connect(t)

			live := servicetest.Create(t, client, mustCluster(t, windows))
			assert.JSONEq(t, wire, servicetest.Sent(srv, "cluster.nodeConfig.windowsNodeConfig"))
			assert.Equal(t, version, live.NodePools[0].NodeConfig.WindowsNodeConfig.OSVersion)

			pool := servicetest.Create(t, client, mustPool(t, windows))
			assert.JSONEq(t, wire, servicetest.Sent(srv, "nodePool.config.windowsNodeConfig"))
			assert.Equal(t, version, pool.NodeConfig.WindowsNodeConfig.OSVersion)
			assert.Equal(t, "WINDOWS_LTSC_CONTAINERD", pool.NodeConfig.ImageType)

			inline, err := container.NewCluster("shop", "", container.WithNodePool("linux", container.WithNodeCount(1)), container.WithNodePool("windows", windows))
			require.NoError(t, err)
			live = servicetest.Create(t, client, inline)
			assert.Contains(t, servicetest.Sent(srv, "cluster.nodePools"), wire)
			assert.Equal(t, version, live.NodePools[1].NodeConfig.WindowsNodeConfig.OSVersion)
		})
	}
}

func TestWindowsVersionUnspecified(t *testing.T) {
	req, err := mustPool(t, container.WithProject("demo-project"), container.WithWindows(container.OSVersionUnspecified)).CreateRequest()
	require.NoError(t, err)
	assert.Equal(t, "WINDOWS_LTSC_CONTAINERD", req.GetNodePool().GetConfig().GetImageType())
	assert.Zero(t, req.GetNodePool().GetConfig().GetWindowsNodeConfig().GetOsVersion())
}

func TestUnknownWindowsVersion(t *testing.T) {
	const problem = "node_config.windows_node_config.osversion unknown_enum"
	windows := container.WithWindows("LTSC2022")
	_, err := newCluster(windows)
	assert.Equal(t, []string{problem}, servicetest.Problems(t, err))
	_, err = container.NewNodePool("work", "", "web", windows)
	assert.Equal(t, []string{problem}, servicetest.Problems(t, err))
	_, err = container.NewCluster("web", "", container.WithNodePool("linux"), container.WithNodePool("windows", windows))
	assert.Equal(t, []string{"node_pools[1]." + problem}, servicetest.Problems(t, err))
}

func TestPoolSubnetwork(t *testing.T) {
	const path = "projects/demo-project/regions/us-central1/subnetworks/extra"
	for _, subnetwork := range []string{"extra", path} {
		srv, client := servicetest.Connect(t)
		servicetest.Create(t, client, mustCluster(t, container.WithAdditionalIPRanges(subnetwork, "pods-a")))
		live := servicetest.Create(t, client, mustPool(t, container.WithSubnetwork(subnetwork)))
		assert.Equal(t, `"`+subnetwork+`"`, servicetest.Sent(srv, "nodePool.networkConfig.subnetwork"))
		assert.Contains(t, live.NetworkConfig.Subnetwork, subnetwork)
	}

	_, err := container.NewNodePool("work", "", "web", container.WithSubnetwork("10.0.0.0/24"))
	assert.Equal(t, []string{"network_config.subnetwork invalid"}, servicetest.Problems(t, err))
}

func TestNamePrefixValidatesButIsNeverWritten(t *testing.T) {
	pool := &container.NodePool{NamePrefix: "work-", Project: "demo-project", Location: "us-central1", Cluster: "web"}
	cluster := &container.Cluster{Name: "web", Project: "demo-project", Location: "us-central1", NodePools: []container.NodePool{{NamePrefix: "work-"}}}
	srv, client := servicetest.Connect(t)
	for field, r := range map[string]gcpspec.Resource{"name_prefix": pool, "node_pools[0].name_prefix": cluster} {
		require.NoError(t, r.Validate())
		_, err := gcpspec.Create(t.Context(), client, r)
		assert.Contains(t, servicetest.Problems(t, err), field+" unsupported")
		_, err = gcpspec.Apply(t.Context(), client, r)
		assert.Contains(t, servicetest.Problems(t, err), field+" unsupported")
	}
	_, err := pool.CreateRequest(gcpspec.AllowPartial())
	assert.Contains(t, servicetest.Problems(t, err), "name_prefix unsupported")
	assert.Empty(t, srv.Requests())
}

func TestOnlyACheckLetsAPoolGoWithoutAName(t *testing.T) {
	pool := &container.NodePool{Project: "demo-project", Location: "us-central1", Cluster: "shop"}
	require.NoError(t, pool.Validate())

	_, err := pool.CreateRequest()
	assert.Equal(t, []string{"name required"}, servicetest.Problems(t, err))
	_, err = container.NewNodePool("", "us-central1", "shop")
	assert.Equal(t, []string{"name required"}, servicetest.Problems(t, err))
}
