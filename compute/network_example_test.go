package compute_test

import (
	"fmt"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
)

func ExampleNewSubnetwork() {
	nodes, err := compute.NewSubnetwork("nodes", "europe-west4", "core", "10.0.0.0/22",
		compute.WithProject("demo-project"),
		compute.WithSecondaryRange("pods", "10.64.0.0/14"),
		compute.WithSecondaryRange("services", "10.68.0.0/20"),
	)
	if err != nil {
		panic(err)
	}
	for _, cidr := range []string{"10.0.0.0/20", "10.0.0.0/24"} {
		resized := nodes.Clone()
		resized.IPCIDRRange = cidr
		plan, err := gcpspec.Diff(nodes, resized)
		if err != nil {
			panic(err)
		}
		fmt.Println(cidr, plan.Action)
	}
	// Output:
	// 10.0.0.0/20 update
	// 10.0.0.0/24 replace
}

func ExampleNewFirewall() {
	_, err := compute.NewFirewall("probes", "core",
		compute.WithHealthCheckSources(),
		compute.WithAllow("tcp", "8080"),
		compute.WithAllow("icmp", "8"),
	)
	fmt.Println(err)
	// Output: allows[1].ports: can be set only if protocol is tcp, udp or sctp, got "icmp" [firewall-ports-protocol]
}

func ExampleNewGlobalForwardingRule() {
	rule, err := compute.NewGlobalForwardingRule("web", "global/targetHttpsProxies/web",
		compute.WithProject("demo-project"),
		compute.WithForwardingScheme(compute.LoadBalancingSchemeExternalManaged),
		compute.WithIPAddress("web-ip"),
		compute.WithPortRange("443"),
		compute.WithLabels(map[string]string{"team": "shop"}),
	)
	if err != nil {
		panic(err)
	}
	plan, err := gcpspec.Diff(nil, rule)
	if err != nil {
		panic(err)
	}
	for _, call := range plan.Calls {
		fmt.Println(call.Method, call.URL)
	}
	// Output:
	// POST https://compute.googleapis.com/compute/v1/projects/demo-project/global/forwardingRules
	// POST https://compute.googleapis.com/compute/v1/projects/demo-project/global/forwardingRules/web/setLabels
}
