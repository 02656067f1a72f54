package stack_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/stack"
)

func managedSite() *site {
	s := newSite()
	s.rule.LoadBalancingScheme, s.web.LoadBalancingScheme = compute.LoadBalancingSchemeExternalManaged, compute.LoadBalancingSchemeExternalManaged
	s.routes = must(compute.NewURLMap("routes", compute.WithDefaultService("web")))
	return s
}

func TestAChangeInTheMiddleOfAChainIsChecked(t *testing.T) {
	s := managedSite()
	c := deployed(t, s.stack())
	s.routes.DefaultService = "api" // a classic service; neither it nor the rule changes
	problem := onlyProblem(t, errOf(c.apply(s.stack())))
	assert.Equal(t, "forwarding-service-scheme", problem.Rule)
	assert.Same(t, s.rule, problem.Member)
	assert.Same(t, s.api, problem.Other)
	assert.Empty(t, c.writes())
}

func TestALiveValueOverrulesADefault(t *testing.T) {
	s := managedSite()
	c := deployed(t, s.stack())
	s.web.LoadBalancingScheme, s.web.Description = "", "changed"
	require.Error(t, s.stack().Validate(), "offline the service counts as classic")
	c.mustApply(s.stack())
	assert.Equal(t, []string{"PUT web"}, c.writes())
}

func TestANewRuleIsCheckedAgainstOneWhoseAddressReadsAsANumber(t *testing.T) {
	s := newSite()
	c := deployed(t, s.stack())
	second := s.rule.Clone()
	second.Name = "second"
	problem := onlyProblem(t, errOf(c.apply(stack.New(append(s.stack().Members(), second)...))))
	assert.Equal(t, "forwarding-ports-disjoint", problem.Rule)
	assert.Empty(t, c.writes())
}

func TestAProxyOnlySubnetworkIsThereForAsLongAsItsRule(t *testing.T) {
	rule := &compute.ForwardingRule{
		Name: "front", Region: region, LoadBalancingScheme: compute.LoadBalancingSchemeExternalManaged, Network: "core",
		Target: "regions/" + region + "/targetHttpProxies/web", PortRange: "80",
	}
	s := stack.New(
		&compute.Network{Name: "core", AutoCreateSubnetworks: new(false)},
		&compute.RegionURLMap{Name: "web", Region: region, DefaultURLRedirect: &compute.URLRedirect{HTTPSRedirect: new(true)}},
		&compute.RegionTargetHTTPProxy{Name: "web", Region: region, URLMap: "web"},
		rule,
		&compute.Subnetwork{Name: "proxies", Region: region, Network: "core", IPCIDRRange: "10.1.0.0/23", Purpose: compute.SubnetworkPurposeRegionalManagedProxy, Role: compute.SubnetworkRoleActive},
	).Using(stack.Parallel(1))
	c := newCloud(t)
	c.mustApply(s)
	require.NoError(t, s.Delete(t.Context(), c.client))
	writes := c.writes()
	assert.Less(t, slices.Index(writes, "POST subnetworks"), slices.Index(writes, "POST forwardingRules"))
	assert.Less(t, slices.Index(writes, "DELETE front"), slices.Index(writes, "DELETE proxies"))
	assert.Subset(t, writes, []string{"POST subnetworks", "DELETE front"})
}
