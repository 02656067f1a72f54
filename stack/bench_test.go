package stack_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/benchtest"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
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
	benchtest.Scaling(b, 10_000, func(n int) func() {
		s := crowd(n)
		return func() { require.NoError(b, s.Validate()) }
	})
}

// loadBalancers returns n sites of eight members that share nothing. The longest chain in one has five.
func loadBalancers(n int) *stack.Stack {
	var members []gcpspec.Resource
	for i := range n {
		name := "site-" + strconv.Itoa(i)
		members = append(members,
			must(compute.NewGlobalAddress(name)),
			must(compute.NewHealthCheck(name, compute.WithHTTP(80, "/"))),
			must(compute.NewBackendService(name, compute.WithHealthCheck(name))),
			must(compute.NewBackendService(name+"-api", compute.WithHealthCheck(name))),
			must(compute.NewURLMap(name, compute.WithDefaultService(name), compute.WithHostRoute("api.example.com", name+"-api"))),
			must(compute.NewManagedSSLCertificate(name, []string{"example.com"})),
			must(compute.NewTargetHTTPSProxy(name, name, compute.WithSSLCertificates(name))),
			must(compute.NewGlobalForwardingRule(name, "global/targetHttpsProxies/"+name, compute.WithPortRange("443"), compute.WithIPAddress(name))),
		)
	}
	return stack.New(members...)
}

// BenchmarkPlanFor reads and compares a stack that is in place. The fake's work counts too.
func BenchmarkPlanFor(b *testing.B) {
	const size, perSite = 10_000, 8
	_, client := servicetest.Connect(b, spectest.WithPolls(1), spectest.WithoutRequestLog())
	_, err := loadBalancers(size/perSite).Apply(b.Context(), client)
	require.NoError(b, err)
	benchtest.Scaling(b, size, func(n int) func() {
		s := loadBalancers(n / perSite)
		return func() {
			plan, err := s.PlanFor(b.Context(), client)
			require.NoError(b, err)
			require.False(b, plan.HasChanges())
		}
	})
}

// BenchmarkPlanForNewCrowd plans the creation of members that share all they can.
func BenchmarkPlanForNewCrowd(b *testing.B) {
	_, client := servicetest.Connect(b, spectest.WithoutRequestLog())
	benchtest.Scaling(b, 10_000, func(n int) func() {
		s := crowd(n)
		return func() { require.NoError(b, errOf(s.PlanFor(b.Context(), client))) }
	})
}

// BenchmarkCriticalPath runs on the clock, with the default poll interval of a real client.
func BenchmarkCriticalPath(b *testing.B) {
	const longestChain = 5
	for _, tc := range []struct {
		sites int
		each  time.Duration
	}{{1, 2 * time.Second}, {1, 10 * time.Second}, {10, 2 * time.Second}, {10, 10 * time.Second}} {
		b.Run(fmt.Sprintf("sites=%d/operation=%s", tc.sites, tc.each), func(b *testing.B) {
			var polls int
			for b.Loop() {
				srv := spectest.NewServer(b, spectest.WithOperationTime(tc.each), spectest.WithReferenceChecks())
				client := servicetest.NewClient(b, srv.Config(config.WithPollInterval(new(config.Config).PollInterval())))
				require.NoError(b, errOf(loadBalancers(tc.sites).Apply(b.Context(), client)))
				for _, request := range srv.Requests() {
					if strings.Contains(request.URL.Path, "/operations/") {
						polls++
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(longestChain*tc.each), "times-critical-path")
			b.ReportMetric(float64(polls)/b.Elapsed().Seconds(), "polls/s")
		})
	}
}
