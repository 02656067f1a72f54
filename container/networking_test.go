package container_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/container"
)

func TestAPodRangeAloneMeansRoutes(t *testing.T) {
	for mode, routes := range map[container.NetworkingMode]bool{"": true, container.NetworkingModeVPCNative: false} {
		cluster := &container.Cluster{
			Name: "web", Project: "demo-project", Location: "us-central1", InitialNodeCount: new(int32(1)),
			ClusterIPv4CIDR: "10.4.0.0/14", NetworkingMode: mode,
		}
		request, err := cluster.CreateRequest()
		require.NoError(t, err)
		assert.Equal(t, routes, request.GetCluster().GetIpAllocationPolicy().GetUseRoutes(), mode)
	}
}
