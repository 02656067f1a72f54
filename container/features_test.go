package container_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

// Each test here follows one cluster setting from its option to the wire and back, and then breaks its rules.

// roundTrip creates a cluster, checks the JSON sent for it at a path, and returns the cluster as read back.
func roundTrip(t *testing.T, path, wire string, opts ...container.ClusterOption) *container.Cluster {
	t.Helper()
	srv, client := servicetest.Connect(t)
	live := servicetest.Create(t, client, mustCluster(t, opts...))
	assert.JSONEq(t, wire, servicetest.Sent(srv, path))
	return live
}

func assertRefused(t *testing.T, problem, patch string) {
	t.Helper()
	assert.Equal(t, []string{problem}, servicetest.Problems(t, servicetest.With(t, mustCluster(t), patch).Validate()))
}

func TestParallelstoreCSIDriver(t *testing.T) {
	live := roundTrip(t, "cluster.addonsConfig", `{"parallelstoreCsiDriverConfig": {"enabled": true}}`, container.WithParallelstoreCSIDriver(true))
	assert.True(t, live.AddonsConfig.ParallelstoreCSIDriverConfig.Enabled)
}

func TestLustreCSIDriver(t *testing.T) {
	const path = "cluster.addonsConfig.lustreCsiDriverConfig"
	live := roundTrip(t, path, `{"enabled": true}`, container.WithLustreCSIDriver(true))
	assert.True(t, live.AddonsConfig.LustreCSIDriverConfig.Enabled)

	live = roundTrip(t, path, `{"enabled": true, "enableLegacyLustrePort": true}`, container.WithLegacyLustrePort(true))
	assert.Equal(t, new(true), live.AddonsConfig.LustreCSIDriverConfig.EnableLegacyLustrePort)

	idle := servicetest.With(t, mustCluster(t), `{"addons_config": {"lustre_csi_driver_config": {"enabled": false, "enable_legacy_lustre_port": true}}}`)
	assert.Equal(t, []string{"addons_config.lustre_csi_driver_config.enable_legacy_lustre_port conflict"}, servicetest.Problems(t, gcpspec.Warnings(idle)))
}

func TestControlPlaneEndpoints(t *testing.T) {
	live := roundTrip(t, "cluster.controlPlaneEndpointsConfig",
		`{"dnsEndpointConfig": {"allowExternalTraffic": true}, "ipEndpointsConfig": {"enabled": false}}`,
		container.WithDNSEndpoint(true), container.WithIPEndpoints(false)).ControlPlaneEndpointsConfig
	assert.Equal(t, new(true), live.DNSEndpointConfig.AllowExternalTraffic)
	assert.NotEmpty(t, live.DNSEndpointConfig.Endpoint)
	assert.Equal(t, new(false), live.IPEndpointsConfig.Enabled)
}

func TestIPEndpointsAreOnUnlessSetToFalse(t *testing.T) {
	for block, want := range map[string]bool{`{}`: true, `{"enabled": false}`: false} {
		cluster := servicetest.With(t, mustCluster(t, container.WithProject("demo-project")), `{"control_plane_endpoints_config": {"ip_endpoints_config": `+block+`}}`)
		req, err := cluster.CreateRequest()
		require.NoError(t, err)
		assert.Equal(t, new(want), req.GetCluster().GetControlPlaneEndpointsConfig().GetIpEndpointsConfig().Enabled)
	}
}

func TestPrivateEndpointEnforcement(t *testing.T) {
	for _, on := range []bool{true, false} {
		live := roundTrip(t, "cluster.controlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig",
			fmt.Sprintf(`{"enabled": true, "cidrBlocks": [{"cidrBlock": "10.0.0.0/8"}], "privateEndpointEnforcementEnabled": %t}`, on),
			container.WithAuthorizedNetworks("10.0.0.0/8"), container.WithPrivateEndpointEnforcement(on))
		assert.Equal(t, new(on), live.MasterAuthorizedNetworksConfig.PrivateEndpointEnforcementEnabled)
	}
	assertRefused(t, "master_authorized_networks_config.cidr_blocks[0].cidr_block invalid",
		`{"master_authorized_networks_config": {"cidr_blocks": [{"cidr_block": "10.0.0.0/33"}]}}`)
}

func TestUserManagedKeys(t *testing.T) {
	const (
		pool    = "projects/demo-project/locations/us-central1/caPools/"
		version = kmsKey + "/cryptoKeyVersions/"
	)
	keys := container.UserManagedKeysConfig{
		ClusterCA: pool + "cluster", EtcdAPICA: pool + "api", EtcdPeerCA: pool + "peer", AggregationCA: pool + "aggregation",
		ControlPlaneDiskEncryptionKey: kmsKey + "-disk", GKEOpsEtcdBackupEncryptionKey: kmsKey + "-backup",
		ServiceAccountSigningKeys: []string{version + "1"}, ServiceAccountVerificationKeys: []string{version + "1", version + "2"},
	}
	live := roundTrip(t, "cluster.userManagedKeysConfig", fmt.Sprintf(`{
		"clusterCa": "%[1]scluster", "etcdApiCa": "%[1]sapi", "etcdPeerCa": "%[1]speer", "aggregationCa": "%[1]saggregation",
		"controlPlaneDiskEncryptionKey": "%[2]s-disk", "gkeopsEtcdBackupEncryptionKey": "%[2]s-backup",
		"serviceAccountSigningKeys": ["%[3]s1"], "serviceAccountVerificationKeys": ["%[3]s1", "%[3]s2"]}`, pool, kmsKey, version),
		container.WithUserManagedKeys(keys)).UserManagedKeysConfig
	live.ControlPlaneDiskEncryptionKeyVersions = nil
	assert.Equal(t, &keys, live)

	// Each field gets a well-formed path of another sort.
	_, err := newCluster(container.WithUserManagedKeys(container.UserManagedKeysConfig{
		ClusterCA: kmsKey, EtcdAPICA: kmsKey, EtcdPeerCA: kmsKey, AggregationCA: pool + "a/certificateAuthorities/root",
		ControlPlaneDiskEncryptionKey: version + "1", GKEOpsEtcdBackupEncryptionKey: pool + "a",
		ServiceAccountSigningKeys: []string{kmsKey}, ServiceAccountVerificationKeys: []string{version + "1", kmsKey},
	}))
	var want []string
	for _, field := range []string{
		"cluster_ca", "etcd_api_ca", "etcd_peer_ca", "aggregation_ca", "control_plane_disk_encryption_key",
		"gkeops_etcd_backup_encryption_key", "service_account_signing_keys[0]", "service_account_verification_keys[1]",
	} {
		want = append(want, "user_managed_keys_config."+field+" invalid")
	}
	assert.ElementsMatch(t, want, servicetest.Problems(t, err))
}

func TestAdditionalIPRanges(t *testing.T) {
	const path = "projects/demo-project/regions/us-central1/subnetworks/extra"
	for _, subnetwork := range []string{"extra", path} {
		srv, client := servicetest.Connect(t)
		live := servicetest.Create(t, client, mustCluster(t, container.WithAdditionalIPRanges(subnetwork, "pods-a")))
		assert.Empty(t, servicetest.Sent(srv, "cluster.ipAllocationPolicy.additionalIpRangesConfigs"))
		assert.Contains(t, servicetest.Sent(srv, "update.desiredAdditionalIpRangesConfig.additionalIpRangesConfigs"), path+`"`)

		ranges := live.IPAllocationPolicy.AdditionalIPRangesConfigs
		require.Len(t, ranges, 1)
		assert.Contains(t, ranges[0].Subnetwork, subnetwork)
		assert.Equal(t, []string{"pods-a"}, ranges[0].PodIPv4RangeNames)
	}
	assertRefused(t, "ip_allocation_policy.additional_ip_ranges_configs[0].subnetwork invalid",
		`{"ip_allocation_policy": {"additional_ip_ranges_configs": [{"subnetwork": "projects/demo-project/global/networks/extra"}]}}`)
}

func TestRBACBindings(t *testing.T) {
	live := roundTrip(t, "cluster.rbacBindingConfig",
		`{"enableInsecureBindingSystemAuthenticated": true, "enableInsecureBindingSystemUnauthenticated": false}`, container.WithInsecureRBACBindings(true, false))
	assert.Equal(t, &container.RBACBindingConfig{
		EnableInsecureBindingSystemAuthenticated: new(true), EnableInsecureBindingSystemUnauthenticated: new(false),
	}, live.RBACBindingConfig)
}

func TestHPAProfile(t *testing.T) {
	for _, profile := range []container.HPAProfile{"NONE", "PERFORMANCE"} {
		live := roundTrip(t, "cluster.podAutoscaling.hpaProfile", `"`+string(profile)+`"`, container.WithHPAProfile(profile))
		assert.Equal(t, profile, live.PodAutoscaling.HPAProfile)
	}
	assertRefused(t, "pod_autoscaling.hpa_profile unknown_enum", `{"pod_autoscaling": {"hpa_profile": "FAST"}}`)
}

func TestCloudDNS(t *testing.T) {
	const path = "cluster.networkConfig.dnsConfig"
	live := roundTrip(t, path, `{"clusterDns": "CLOUD_DNS", "clusterDnsScope": "VPC_SCOPE", "clusterDnsDomain": "shop.example"}`,
		container.WithCloudDNS(container.DNSScopeCluster, "other.example"), container.WithCloudDNS(container.DNSScopeVPC, "shop.example"))
	assert.Equal(t, "shop.example", live.DNSConfig.ClusterDNSDomain)

	live = roundTrip(t, path, `{"clusterDns": "CLOUD_DNS", "clusterDnsScope": "CLUSTER_SCOPE", "additiveVpcScopeDnsDomain": "shop.example"}`,
		container.WithCloudDNS(container.DNSScopeCluster, "shop.example"))
	assert.Equal(t, "shop.example", live.DNSConfig.AdditiveVPCScopeDNSDomain)

	assertRefused(t, "dns_config.additive_vpc_scope_dns_domain conflict",
		`{"dns_config": {"cluster_dns": "CLOUD_DNS", "cluster_dns_scope": "VPC_SCOPE", "cluster_dns_domain": "a.example", "additive_vpc_scope_dns_domain": "b.example"}}`)
	assertRefused(t, "dns_config.cluster_dns_scope conflict",
		`{"dns_config": {"cluster_dns": "KUBE_DNS", "cluster_dns_scope": "VPC_SCOPE", "cluster_dns_domain": "a.example"}}`)
}
