package edgecontainer_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

const (
	clusterName = "projects/demo-project/locations/us-central1/clusters/store"
	kmsKey      = "projects/demo-project/locations/us-central1/keyRings/ring/cryptoKeys/key"
)

// newCluster adds opts to the three that a cluster needs.
func newCluster(opts ...edgecontainer.ClusterOption) (*edgecontainer.Cluster, error) {
	return edgecontainer.NewCluster("store", "us-central1", append([]edgecontainer.ClusterOption{
		edgecontainer.WithFleet("projects/123456789012"),
		edgecontainer.WithAdmin("ops@example.com"),
		edgecontainer.WithNetworking("10.0.0.0/16", "10.1.0.0/16"),
	}, opts...)...)
}

func day(n int) time.Time { return time.Date(2030, time.January, n, 0, 0, 0, 0, time.UTC) }

func TestClusterOptions(t *testing.T) {
	type opts = []edgecontainer.ClusterOption
	base := servicetest.With(t, &edgecontainer.Cluster{Name: "store", Location: "us-central1"}, `{
		"fleet": {"project": "projects/123456789012"},
		"authorization": {"admin_users": {"username": "ops@example.com"}},
		"networking": {"cluster_ipv4_cidr_blocks": ["10.0.0.0/16"], "services_ipv4_cidr_blocks": ["10.1.0.0/16"]}}`)
	local, remote := edgecontainer.WithLocalControlPlane("edge-a", 3), edgecontainer.WithRemoteControlPlane("edge-b")
	for name, tc := range map[string]struct {
		opts opts
		want string
	}{
		"required alone": {nil, `{}`},
		"last fleet":     {opts{edgecontainer.WithFleet("projects/42")}, `{"fleet": {"project": "projects/42"}}`},
		"last admin":     {opts{edgecontainer.WithAdmin("sre@example.com")}, `{"authorization": {"admin_users": {"username": "sre@example.com"}}}`},
		"both families": {
			opts{edgecontainer.WithDualStack("fd00:1::/56", "fd00:2::/116"), edgecontainer.WithNetworking("10.8.0.0/16", "10.9.0.0/16")},
			`{"networking": {"cluster_ipv4_cidr_blocks": ["10.8.0.0/16"], "services_ipv4_cidr_blocks": ["10.9.0.0/16"],
				"cluster_ipv6_cidr_blocks": ["fd00:1::/56"], "services_ipv6_cidr_blocks": ["fd00:2::/116"]}}`,
		},
		"local after remote": {opts{remote, local}, `{"control_plane": {"local": {"node_location": "edge-a", "node_count": 3}}}`},
		"remote after local": {opts{local, remote}, `{"control_plane": {"remote": {"node_location": "edge-b"}}}`},
		"filter, then local": {
			opts{edgecontainer.WithMachineFilter("name=rack-1"), local},
			`{"control_plane": {"local": {"node_location": "edge-a", "node_count": 3, "machine_filter": "name=rack-1"}}}`,
		},
		"key":     {opts{edgecontainer.WithKMSKey(kmsKey)}, `{"control_plane_encryption": {"kms_key": "` + kmsKey + `"}}`},
		"pools":   {opts{edgecontainer.WithLoadBalancerPools("10.2.0.0/28", "10.3.0.1")}, `{"external_load_balancer_ipv4_address_pools": ["10.2.0.0/28", "10.3.0.1"]}`},
		"channel": {opts{edgecontainer.WithReleaseChannel(edgecontainer.ReleaseChannelNone)}, `{"release_channel": "NONE"}`},
		"version": {opts{edgecontainer.WithVersion("1.11.0")}, `{"target_version": "1.11.0"}`},
		"maintenance": {
			opts{
				edgecontainer.WithMaintenanceExclusion("sale", day(1), day(2)), edgecontainer.WithMaintenanceExclusion("audit", day(3), day(4)),
				edgecontainer.WithMaintenanceWindow(day(5), day(6), "FREQ=WEEKLY;BYDAY=SA"), edgecontainer.WithMaintenanceExclusion("sale", day(7), day(8)),
			},
			`{"maintenance_policy": {
				"window": {"recurring_window": {"recurrence": "FREQ=WEEKLY;BYDAY=SA", "window": {"start_time": "2030-01-05T00:00:00Z", "end_time": "2030-01-06T00:00:00Z"}}},
				"maintenance_exclusions": [
					{"id": "audit", "window": {"start_time": "2030-01-03T00:00:00Z", "end_time": "2030-01-04T00:00:00Z"}},
					{"id": "sale", "window": {"start_time": "2030-01-07T00:00:00Z", "end_time": "2030-01-08T00:00:00Z"}}]}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			cluster, err := newCluster(tc.opts...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, base, tc.want), cluster)
		})
	}
}

func TestNodePoolOptions(t *testing.T) {
	pool, err := edgecontainer.NewNodePool("tills", "us-central1", "store",
		edgecontainer.WithNodes("edge-a", 3), edgecontainer.WithNodes("edge-b", 0),
		edgecontainer.WithMachineFilter("name=rack-1"), edgecontainer.WithKMSKey(kmsKey),
		edgecontainer.WithNodeLabels(map[string]string{"role": "till", "floor": "1"}), edgecontainer.WithNodeLabels(map[string]string{"floor": "2"}),
	)
	require.NoError(t, err)
	assert.Equal(t, &edgecontainer.NodePool{
		Name: "tills", Location: "us-central1", Cluster: "store", NodeLocation: "edge-b", NodeCount: new(int32(0)), MachineFilter: "name=rack-1",
		LocalDiskEncryption: &edgecontainer.Encryption{KMSKey: kmsKey},
		NodeConfig:          &edgecontainer.NodeConfig{Labels: map[string]string{"role": "till", "floor": "2"}},
	}, pool)
}

func TestVPNConnectionOptions(t *testing.T) {
	vpn, err := edgecontainer.NewVPNConnection("link", "us-central1", clusterName,
		edgecontainer.WithVPC("default"), edgecontainer.WithVPC("shop"), edgecontainer.WithVPCProject("host-project"),
		edgecontainer.WithNATGatewayIP("203.0.113.7"), edgecontainer.WithHighAvailability(true),
	)
	require.NoError(t, err)
	assert.Equal(t, &edgecontainer.VPNConnection{
		Name: "link", Location: "us-central1", Cluster: clusterName, VPC: "shop", VPCProject: &edgecontainer.VPCProject{ProjectID: "host-project"},
		NATGatewayIP: "203.0.113.7", EnableHighAvailability: new(true),
	}, vpn)
}

func TestOptionsThatSuitEveryKind(t *testing.T) {
	for want, opt := range map[string]edgecontainer.Option{
		`{"project": "demo-project"}`:    edgecontainer.WithProject("demo-project"),
		`{"labels": {"team": "retail"}}`: edgecontainer.WithLabels(map[string]string{"team": "retail"}),
		`{"deletion_policy": "PREVENT"}`: edgecontainer.WithDeletionPolicy(gcpspec.DeletionPolicyPrevent),
		`{"timeouts": {"create": "9h"}}`: edgecontainer.WithTimeouts(gcpspec.Timeouts{Create: "9h"}),
	} {
		plain, err := newCluster()
		require.NoError(t, err)
		cluster, err := newCluster(opt)
		require.NoError(t, err)
		assert.Equal(t, servicetest.With(t, plain, want), cluster)

		pool, err := edgecontainer.NewNodePool("tills", "us-central1", "store", edgecontainer.WithNodes("edge-a", 3), opt)
		require.NoError(t, err)
		assert.Equal(t, servicetest.With(t, &edgecontainer.NodePool{Name: "tills", Location: "us-central1", Cluster: "store", NodeLocation: "edge-a", NodeCount: new(int32(3))}, want), pool)

		vpn, err := edgecontainer.NewVPNConnection("link", "us-central1", clusterName, opt)
		require.NoError(t, err)
		assert.Equal(t, servicetest.With(t, &edgecontainer.VPNConnection{Name: "link", Location: "us-central1", Cluster: clusterName}, want), vpn)
	}
}

func TestOptionsShareNothing(t *testing.T) {
	labels, pools := map[string]string{"team": "retail", "env": "dev"}, []string{"10.2.0.0/28"}
	opts := []edgecontainer.ClusterOption{
		edgecontainer.WithLabels(labels), edgecontainer.WithLabels(map[string]string{"env": "prod"}), edgecontainer.WithLoadBalancerPools(pools...),
		edgecontainer.WithLocalControlPlane("edge-a", 3), edgecontainer.WithTimeouts(gcpspec.Timeouts{Create: "9h"}),
	}
	first, err := newCluster(opts...)
	require.NoError(t, err)
	second, err := newCluster(opts...)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"team": "retail", "env": "prod"}, second.Labels)
	assert.Equal(t, "dev", labels["env"])

	want := second.Clone()
	clear(labels)
	clear(pools)
	clear(first.Labels)
	*first.ControlPlane.Local.NodeCount, first.Timeouts.Create = 1, "1h"
	assert.Equal(t, want, second)
}

func TestConstructorsValidate(t *testing.T) {
	cluster, err := edgecontainer.NewCluster("store", "us-central1", edgecontainer.WithLocalControlPlane("edge-a", 2))
	assert.Nil(t, cluster)
	assert.ElementsMatch(t, []string{"fleet required", "authorization required", "networking required", "control_plane.local.node_count out_of_range"}, servicetest.Problems(t, err))

	_, err = edgecontainer.NewNodePool("tills", "us-central1", "store")
	assert.ElementsMatch(t, []string{"node_location required", "node_count required"}, servicetest.Problems(t, err))

	_, err = edgecontainer.NewVPNConnection("link", "us-central1", "store")
	assert.Equal(t, []string{"cluster invalid"}, servicetest.Problems(t, err))
}

func TestNilIsAnError(t *testing.T) {
	_, err := newCluster(nil)
	assert.Error(t, err)
	_, err = edgecontainer.NewNodePool("tills", "us-central1", "store", edgecontainer.WithNodes("edge-a", 3), nil)
	assert.Error(t, err)
	_, err = edgecontainer.NewVPNConnection("link", "us-central1", clusterName, nil)
	assert.Error(t, err)

	servicetest.AssertNilSafe(t, edgecontainer.ClusterFromProto)
	servicetest.AssertNilSafe(t, edgecontainer.NodePoolFromProto)
	servicetest.AssertNilSafe(t, edgecontainer.VPNConnectionFromProto)
}
