package stack_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/stack"
)

// crowd returns a valid stack of about n members that share all they can, which is the worst case for
// a rule that compares in pairs: one network, address, proxy, URL map, instance group and cluster.
func crowd(n int) *stack.Stack {
	routes := &compute.RegionURLMap{Name: "routes", Region: region, DefaultService: "m0"}
	nodes := &compute.Subnetwork{Name: "nodes", Region: region, Network: "core", IPCIDRRange: "172.16.0.0/20"}
	members := []gcpspec.Resource{
		routes, nodes,
		&compute.Network{Name: "core", AutoCreateSubnetworks: new(false)},
		&compute.Subnetwork{Name: "proxies", Region: region, Network: "core", IPCIDRRange: "172.17.0.0/23", Purpose: compute.SubnetworkPurposeRegionalManagedProxy, Role: compute.SubnetworkRoleActive},
		&compute.Address{Name: "front", Region: region, AddressType: compute.AddressTypeInternal, Subnetwork: "nodes", Address: "172.16.0.9", Purpose: compute.AddressPurposeSharedLoadBalancerVIP},
		&compute.RegionHealthCheck{Name: "check", Region: region, TCPHealthCheck: &compute.TCPProbe{}},
		&compute.RegionTargetHTTPProxy{Name: "proxy", Region: region, URLMap: "routes"},
		&container.Cluster{Name: "apps", Location: region, InitialNodeCount: new(int32(1)), Network: "core", Subnetwork: "nodes"},
	}
	for i := range n / 4 {
		name := "m" + strconv.Itoa(i)
		routes.HostRules = append(routes.HostRules, compute.HostRule{Hosts: []string{name + ".example.com"}, PathMatcher: name})
		routes.PathMatchers = append(routes.PathMatchers, compute.PathMatcher{Name: name, DefaultService: name})
		nodes.SecondaryIPRanges = append(nodes.SecondaryIPRanges, compute.SubnetworkSecondaryRange{RangeName: name, IPCIDRRange: fmt.Sprintf("10.%d.%d.0/24", 100+i/256, i%256)})
		members = append(members,
			&compute.Subnetwork{Name: name, Region: region, Network: "core", IPCIDRRange: fmt.Sprintf("10.%d.%d.0/24", i/256, i%256)},
			&compute.RegionBackendService{
				Name: name, Region: region, LoadBalancingScheme: compute.LoadBalancingSchemeInternalManaged, HealthChecks: []string{"check"},
				Backends: []compute.Backend{{Group: "zones/us-central1-a/instanceGroups/web"}},
			},
			&compute.ForwardingRule{
				Name: name, Region: region, LoadBalancingScheme: compute.LoadBalancingSchemeInternalManaged, Target: "regions/" + region + "/targetHttpProxies/proxy",
				Subnetwork: "nodes", IPAddress: "172.16.0.9", PortRange: strconv.Itoa(1 + i),
			},
			&container.NodePool{Name: name, Location: region, Cluster: "apps", NodeCount: new(int32(1)), NetworkConfig: &container.NodeNetworkConfig{PodRange: name}},
		)
	}
	return stack.New(members...)
}

func TestAllocationsGrowInStepWithTheStack(t *testing.T) {
	allocations := func(n int) float64 {
		s := crowd(n)
		return testing.AllocsPerRun(1, func() { require.NoError(t, s.Validate()) })
	}
	assert.Less(t, allocations(2000), 12*allocations(200))
}

func BenchmarkValidate(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			s := crowd(n)
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, s.Validate())
			}
		})
	}
}
