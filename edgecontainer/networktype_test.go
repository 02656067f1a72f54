package edgecontainer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestNetworkTypeComesBack(t *testing.T) {
	for want, opts := range map[edgecontainer.NetworkType][]edgecontainer.ClusterOption{
		edgecontainer.NetworkTypeSingleStack: nil,
		edgecontainer.NetworkTypeDualStack:   {edgecontainer.WithDualStack("fd00:1::/56", "fd00:2::/116")},
	} {
		_, client := servicetest.Connect(t)
		cluster, err := newCluster(opts...)
		require.NoError(t, err)
		assert.Equal(t, want, servicetest.Create(t, client, cluster).Networking.NetworkType)
	}
}
