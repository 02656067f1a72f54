package edgecontainer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestDualStack(t *testing.T) {
	srv, client := servicetest.Connect(t)
	cluster, err := newCluster(edgecontainer.WithDualStack("fd00:1::/56", "fd00:2::/116"))
	require.NoError(t, err)

	live := servicetest.Create(t, client, cluster).Networking
	assert.JSONEq(t, `["fd00:1::/56"]`, servicetest.Sent(srv, "networking.clusterIpv6CidrBlocks"))
	assert.JSONEq(t, `["fd00:2::/116"]`, servicetest.Sent(srv, "networking.servicesIpv6CidrBlocks"))
	assert.Equal(t, cluster.Networking.ClusterIPv6CIDRBlocks, live.ClusterIPv6CIDRBlocks)
	assert.Equal(t, cluster.Networking.ServicesIPv6CIDRBlocks, live.ServicesIPv6CIDRBlocks)

	_, err = newCluster(edgecontainer.WithDualStack("10.5.0.0/16", "fd00:2::/116"))
	assert.Equal(t, []string{"networking.cluster_ipv6_cidr_blocks[0] invalid"}, servicetest.Problems(t, err))
}

func TestRemoteControlPlane(t *testing.T) {
	for location, wire := range map[string]string{"edge-b": `{"nodeLocation": "edge-b"}`, "": `{}`} {
		srv, client := servicetest.Connect(t)
		cluster, err := newCluster(edgecontainer.WithRemoteControlPlane(location))
		require.NoError(t, err)

		live := servicetest.Create(t, client, cluster).ControlPlane
		assert.JSONEq(t, wire, servicetest.Sent(srv, "controlPlane.remote"))
		require.NotNil(t, live.Remote)
		assert.Contains(t, live.Remote.NodeLocation, location)
	}
}

func TestCreateRequestNamesWhatTheProtosLack(t *testing.T) {
	cluster, err := newCluster(edgecontainer.WithProject("demo-project"),
		edgecontainer.WithDualStack("fd00:1::/56", "fd00:2::/116"), edgecontainer.WithRemoteControlPlane("edge-b"))
	require.NoError(t, err)

	_, err = cluster.CreateRequest()
	require.ErrorIs(t, err, gcpspec.ErrPartialRequest)
	assert.ElementsMatch(t, []string{
		"control_plane.remote.node_location unsupported",
		"networking.cluster_ipv6_cidr_blocks unsupported", "networking.services_ipv6_cidr_blocks unsupported",
	}, servicetest.Problems(t, err))

	req, err := cluster.CreateRequest(gcpspec.AllowPartial())
	require.NoError(t, err)
	assert.Equal(t, []string{"10.0.0.0/16"}, req.GetCluster().GetNetworking().GetClusterIpv4CidrBlocks())
	assert.NotNil(t, req.GetCluster().GetControlPlane().GetRemote())
}

func TestCreateRequestNeedsAProject(t *testing.T) {
	cluster, err := newCluster()
	require.NoError(t, err)
	_, err = cluster.CreateRequest()
	assert.Equal(t, []string{"project required"}, servicetest.Problems(t, err))
}
