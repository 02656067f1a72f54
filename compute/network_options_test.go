package compute_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestNetworkKindsOptions(t *testing.T) {
	built := func(r gcpspec.Resource, err error) string {
		require.NoError(t, err)
		data, err := json.Marshal(r)
		require.NoError(t, err)
		return string(data)
	}
	const subnet = `{"name": "a", "network": "core", "ip_cidr_range": "10.0.0.0/22", `
	for _, tc := range [][2]string{{
		built(compute.NewNetwork("a", compute.WithCustomSubnetworks(), compute.WithRoutingMode(compute.NetworkRoutingModeGlobal), compute.WithMTU(8896),
			compute.WithInternalIPv6(), compute.WithoutDefaultRoute(), compute.WithDescription("Shop"))),
		`{"name": "a", "description": "Shop", "auto_create_subnetworks": false, "routing_mode": "GLOBAL", "mtu": 8896, "enable_ula_internal_ipv6": true, "delete_default_routes_on_create": true}`,
	}, {
		built(compute.NewSubnetwork("a", "", "core", "10.0.0.0/22", compute.WithSecondaryRange("pods", "10.1.0.0/16"),
			compute.WithSecondaryRange("services", "10.2.0.0/20"), compute.WithSecondaryRange("pods", "10.4.0.0/14"))),
		subnet + `"secondary_ip_ranges": [{"range_name": "services", "ip_cidr_range": "10.2.0.0/20"}, {"range_name": "pods", "ip_cidr_range": "10.4.0.0/14"}]}`,
	}, {
		built(compute.NewSubnetwork("a", "", "core", "10.0.0.0/22", compute.WithPrivateGoogleAccess(true),
			compute.WithFlowLogs(compute.FlowLogInterval1Min, 0.1), compute.WithDualStack(compute.SubnetworkIPv6AccessInternal))),
		subnet + `"private_ip_google_access": true, "log_config": {"aggregation_interval": "INTERVAL_1_MIN", "flow_sampling": 0.1}, "stack_type": "IPV4_IPV6", "ipv6_access_type": "INTERNAL"}`,
	}, {
		built(compute.NewSubnetwork("a", "", "core", "10.0.0.0/22", compute.WithProxyOnly())),
		subnet + `"purpose": "REGIONAL_MANAGED_PROXY", "role": "ACTIVE"}`,
	}, {
		built(compute.NewSubnetwork("a", "", "core", "10.0.0.0/22", compute.WithCrossRegionProxyOnly())),
		subnet + `"purpose": "GLOBAL_MANAGED_PROXY", "role": "ACTIVE"}`,
	}, {
		built(compute.NewFirewall("a", "core", compute.WithAllow("tcp", "80", "443"), compute.WithAllow("icmp"), compute.WithHealthCheckSources(),
			compute.WithSourceRanges("10.0.0.0/8"), compute.WithSourceTags("lb"), compute.WithTargetTags("web"), compute.WithFirewallLogging(compute.NetworkLogMetadataExclude))),
		`{"name": "a", "network": "core", "allows": [{"protocol": "tcp", "ports": ["80", "443"]}, {"protocol": "icmp"}], "source_tags": ["lb"], "target_tags": ["web"],
		  "source_ranges": ["35.191.0.0/16", "130.211.0.0/22", "10.0.0.0/8"], "log_config": {"metadata": "EXCLUDE_ALL_METADATA"}}`,
	}, {
		built(compute.NewFirewall("a", "", compute.WithDeny("all"), compute.WithEgress("0.0.0.0/0"), compute.WithFirewallPriority(0), compute.WithTargetServiceAccounts("db@example.com"))),
		`{"name": "a", "denies": [{"protocol": "all"}], "direction": "EGRESS", "destination_ranges": ["0.0.0.0/0"], "priority": 0, "target_service_accounts": ["db@example.com"]}`,
	}, {
		built(compute.NewFirewall("a", "", compute.WithAllow("udp"), compute.WithSourceServiceAccounts("api@example.com"))),
		`{"name": "a", "allows": [{"protocol": "udp"}], "source_service_accounts": ["api@example.com"]}`,
	}, {
		built(compute.NewAddress("a", "us-east1", compute.WithNetworkTier(compute.NetworkTierStandard), compute.WithLabels(map[string]string{"a": "1"}), compute.WithLabels(map[string]string{"b": "2"}))),
		`{"name": "a", "region": "us-east1", "network_tier": "STANDARD", "labels": {"a": "1", "b": "2"}}`,
	}, {
		built(compute.NewAddress("a", "", compute.WithInternalAddress("apps"), compute.WithIPAddress("10.0.0.9"))),
		`{"name": "a", "address_type": "INTERNAL", "subnetwork": "apps", "address": "10.0.0.9"}`,
	}, {
		built(compute.NewAddress("a", "", compute.WithSharedInternalAddress("apps"), compute.WithIPVersion(compute.IPVersionIPv6))),
		`{"name": "a", "address_type": "INTERNAL", "subnetwork": "apps", "purpose": "SHARED_LOADBALANCER_VIP", "ip_version": "IPV6"}`,
	}, {
		built(compute.NewGlobalAddress("a", compute.WithPeeringRange("core", 16), compute.WithIPAddress("10.96.0.0"))),
		`{"name": "a", "address_type": "INTERNAL", "purpose": "VPC_PEERING", "network": "core", "prefix_length": 16, "address": "10.96.0.0"}`,
	}, {
		built(compute.NewForwardingRule("a", "", compute.WithForwardingTarget("regions/us-east1/targetPools/old"), compute.WithPassthrough("dns", compute.ForwardingProtocolUDP),
			compute.WithAllPorts(), compute.WithPorts("53"), compute.WithForwardingScheme(compute.LoadBalancingSchemeInternal), compute.WithForwardingNetwork("core", "apps"), compute.WithGlobalAccess(true))),
		`{"name": "a", "backend_service": "dns", "ip_protocol": "UDP", "ports": ["53"], "load_balancing_scheme": "INTERNAL", "network": "core", "subnetwork": "apps", "allow_global_access": true}`,
	}, {
		built(compute.NewForwardingRule("a", "", compute.WithPassthrough("old", ""), compute.WithForwardingTarget("regions/us-east1/targetPools/web"), compute.WithPorts("1"), compute.WithPortRange("80"))),
		`{"name": "a", "target": "regions/us-east1/targetPools/web", "port_range": "80"}`,
	}, {
		built(compute.NewForwardingRule("a", "", compute.WithPassthrough("all", compute.ForwardingProtocolL3Default), compute.WithPortRange("80"), compute.WithAllPorts())),
		`{"name": "a", "backend_service": "all", "ip_protocol": "L3_DEFAULT", "all_ports": true}`,
	}, {
		built(compute.NewGlobalForwardingRule("a", "all-apis", compute.WithIPAddress("apis"), compute.WithForwardingNetwork("core", ""))),
		`{"name": "a", "target": "all-apis", "ip_address": "apis", "network": "core"}`,
	}} {
		assert.JSONEq(t, tc[1], tc[0])
	}
}

func TestNetworkKindsAreNilSafe(t *testing.T) {
	servicetest.AssertNilSafe(t, compute.NetworkFromProto)
	servicetest.AssertNilSafe(t, compute.SubnetworkFromProto)
	servicetest.AssertNilSafe(t, compute.FirewallFromProto)
	servicetest.AssertNilSafe(t, compute.AddressFromProto)
	servicetest.AssertNilSafe(t, compute.GlobalAddressFromProto)
	servicetest.AssertNilSafe(t, compute.ForwardingRuleFromProto)
	servicetest.AssertNilSafe(t, compute.GlobalForwardingRuleFromProto)
}
