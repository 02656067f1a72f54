package stack_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

func (c *cloud) saved(s *stack.Stack, opts ...stack.Option) stack.Option {
	c.t.Helper()
	var plan stack.Plan
	require.NoError(c.t, json.Unmarshal(must(json.Marshal(c.plan(s, opts...))), &plan))
	return stack.Expect(&plan)
}

func rotated() *site {
	s := newSite()
	s.certificate.Name, s.proxy.SSLCertificates = "cert-2", []string{"cert-2"}
	return s
}

func TestACertificateIsRotatedWithNoDowntime(t *testing.T) {
	old, s := newSite().stack(), rotated().stack()
	c := deployed(t, old)
	require.ErrorIs(t, errOf(c.apply(s, stack.Previous(old))), gcpspec.ErrReplaceRequired)
	require.ErrorIs(t, errOf(c.apply(s, c.saved(s, stack.Previous(old)))), gcpspec.ErrPlanStale)
	require.Empty(t, c.writes())

	c.mustApply(s, stack.Previous(old), c.saved(s, stack.Previous(old)))
	assert.Equal(t, []string{"POST sslCertificates", "POST setSslCertificates", "DELETE cert-1"}, c.writes())
}

func TestAMapLetsGoOfABackendBeforeThatIsDeleted(t *testing.T) {
	old, s := newSite(), newSite()
	c := deployed(t, old.stack())
	previous := stack.Previous(old.stack())
	_, err := c.apply(s.stack(s.api), previous, allowReplace)
	require.ErrorIs(t, err, gcpspec.ErrConflict)
	assert.ErrorContains(t, err, `compute.URLMap "routes" still refers to it`)

	s.routes.HostRules, s.routes.PathMatchers = nil, nil
	c.mustApply(s.stack(s.api), previous, allowReplace)
	assert.Equal(t, []string{"PUT routes", "DELETE api"}, c.writes())
}

func TestARemovedMemberKeepsItsProtection(t *testing.T) {
	old, s := newSite(), newSite()
	c := deployed(t, old.stack())
	old.rule.DeletionPolicy = gcpspec.DeletionPolicyPrevent
	require.ErrorIs(t, errOf(c.apply(s.stack(s.rule), stack.Previous(old.stack()), allowReplace)), gcpspec.ErrDeletionProtected)
	old.rule.DeletionPolicy = gcpspec.DeletionPolicyAbandon
	c.mustApply(s.stack(s.rule), stack.Previous(old.stack()))
	assert.Empty(t, c.writes())
}

func TestARenamedMemberOutlivesItsFailedSuccessor(t *testing.T) {
	old := stack.New(must(compute.NewGlobalAddress("a")))
	c := deployed(t, old)
	c.FailNextOperation("no quota")
	require.Error(t, errOf(c.apply(stack.New(must(compute.NewGlobalAddress("b"))), stack.Previous(old), allowReplace)))
	assert.Equal(t, []string{"POST addresses"}, c.writes())
}

func TestAReplacementSpreadsAndNeedsConsent(t *testing.T) {
	s := newSite()
	c := deployed(t, s.stack())
	s.certificate.Managed.Domains = []string{"example.org"}
	plan := c.plan(s.stack())
	assert.Equal(t, map[string]gcpspec.Action{"cert-1": "replace", "proxy": "replace", "rule": "replace"}, actionsOf(plan))
	assert.Contains(t, plan.String(), `~ target: "projects/demo-project/global/targetHttpsProxies/proxy" is made anew (forces replacement)`)

	require.ErrorIs(t, errOf(c.apply(s.stack(), stack.For(s.certificate, gcpspec.AllowReplace()))), gcpspec.ErrReplaceRequired)
	s.rule.DeletionPolicy = gcpspec.DeletionPolicyPrevent
	require.ErrorIs(t, errOf(c.apply(s.stack(), allowReplace)), gcpspec.ErrDeletionProtected)
	require.Empty(t, c.writes())

	s.rule.DeletionPolicy = ""
	c.mustApply(s.stack(), allowReplace)
	assert.Equal(t, []string{"DELETE rule", "DELETE proxy", "DELETE cert-1", "POST sslCertificates", "POST targetHttpsProxies", "POST forwardingRules"}, c.writes())
}

func TestAnAddressThatIsReadBackAsANumberStillHoldsItsRule(t *testing.T) {
	s := newSite()
	c := deployed(t, s.stack())
	s.address.Description = "new"
	c.mustApply(s.stack(), allowReplace)
	assert.Equal(t, []string{"DELETE rule", "DELETE front", "POST addresses", "POST forwardingRules"}, c.writes())
}

func TestAClustersReplacementTakesItsPoolsInOrder(t *testing.T) {
	cluster, pool := clusterWithPool()
	s := stack.New(pool, cluster)
	c := deployed(t, s)
	cluster.Description = "new"
	c.mustApply(s, c.saved(s))
	assert.Equal(t, []string{"DELETE general", "DELETE apps", "POST clusters", "DELETE default-pool", "POST nodePools"}, c.writes())
}

func TestNothingIsDeletedUntilItsReplacementCanFollow(t *testing.T) {
	c := deployed(t, newSite().stack())
	s := rotated()
	s.proxy.Description = "new"
	c.FailNextOperation("no quota")
	require.ErrorContains(t, errOf(c.apply(s.stack(), allowReplace)), "no quota")
	assert.Equal(t, []string{"POST sslCertificates"}, c.writes())
}

func TestAFailedReplacementSaysWhatIsGone(t *testing.T) {
	s := newSite()
	c := deployed(t, s.stack())
	s.proxy.Description = "new"
	c.FailNext(http.StatusForbidden, spectest.OnMethod(http.MethodPost))
	_, err := c.apply(s.stack(), allowReplace)
	assert.ErrorContains(t, err, `the old compute.TargetHTTPSProxy "proxy" is deleted`)
	assert.ErrorContains(t, err, `the old compute.GlobalForwardingRule "rule" is deleted`)
	c.mustApply(s.stack())
}

func TestADeleteThatWasNotPlannedIsNotMade(t *testing.T) {
	s := newSite()
	c := deployed(t, s.stack(s.rule))
	s.proxy.Description, s.proxy.QUICOverride = "", "ENABLE"
	s.routes.Description = "new"
	// The proxy is planned as an update. Before its turn, another writer makes it one that only a replacement could mend.
	meddled := false
	_, err := c.apply(s.stack(s.rule), allowReplace, stack.For(s.proxy, gcpspec.Clear("description")), stack.OnOutcome(func(stack.Outcome) {
		if !meddled {
			meddled = true
			assert.NoError(t, c.Patch("compute", "projects/demo-project/global/targetHttpsProxies/proxy", `{"description": "theirs"}`))
		}
	}))
	require.ErrorContains(t, err, "changed since the stack was planned")
	assert.Equal(t, []string{"PUT routes"}, c.writes())
}

func TestAStalePlanWritesNothing(t *testing.T) {
	s := newSite()
	c := deployed(t, s.stack())
	s.check.HealthyThreshold = new(int32(5))
	expect := c.saved(s.stack())

	further := stack.New(append(s.stack().Members(), must(compute.NewGlobalAddress("more")))...)
	require.ErrorIs(t, errOf(c.apply(further, expect)), gcpspec.ErrPlanStale)
	require.ErrorIs(t, errOf(c.apply(s.stack(s.rule), expect, stack.Previous(s.stack()), allowReplace)), gcpspec.ErrPlanStale)
	require.ErrorIs(t, s.stack().Delete(t.Context(), c.client, expect), gcpspec.ErrPlanStale)
	require.Empty(t, c.writes())
	c.mustApply(s.stack(), expect)
}

func TestAnOrderThatCannotWorkIsAnError(t *testing.T) {
	s := newSite()
	c := deployed(t, s.stack())
	// The rule has to leave the proxy before the map can go, and the proxy that it moves to needs the new map.
	other := must(compute.NewTargetHTTPSProxy("other", "routes", compute.WithSSLCertificates("cert-1")))
	s.rule.Target, s.certificate.Managed.Domains = "global/targetHttpsProxies/other", []string{"example.org"}
	_, err := c.apply(stack.New(slices.Concat(s.stack().Members(), []gcpspec.Resource{other})...), allowReplace)
	require.ErrorIs(t, err, gcpspec.ErrConflict)
	assert.ErrorContains(t, err, "two applies")
	assert.Empty(t, c.writes())
}

func TestAnInternalRuleMovesToAnAddressThatTheStackMakes(t *testing.T) {
	service := must(compute.NewRegionBackendService("db", region, compute.WithBackendScheme(compute.LoadBalancingSchemeInternal), compute.WithBackendProtocol("TCP")))
	at := func(address string) *stack.Stack {
		return stack.New(service, must(compute.NewAddress(address, region, compute.WithInternalAddress("default"))),
			must(compute.NewForwardingRule("rule", region, compute.WithPassthrough("db", "TCP"), compute.WithPorts("5432"),
				compute.WithForwardingScheme(compute.LoadBalancingSchemeInternal), compute.WithIPAddress(address))))
	}
	old := at("a")
	c := deployed(t, old)
	c.mustApply(at("b"), stack.Previous(old), allowReplace)
	assert.Equal(t, []string{"POST addresses", "DELETE rule"}, c.writes()[:2])
	assert.ElementsMatch(t, []string{"POST forwardingRules", "DELETE a"}, c.writes()[2:])
}

func TestEachFailedDeleteOfAReplacementIsReported(t *testing.T) {
	s := newSite()
	second := must(compute.NewGlobalForwardingRule("second", "global/targetHttpsProxies/proxy", compute.WithPortRange("443")))
	both := stack.New(append(s.stack().Members(), second)...)
	c := deployed(t, both)
	s.proxy.Description = "new"
	c.FailNext(http.StatusForbidden, spectest.OnMethod(http.MethodDelete), spectest.Times(2))
	result, err := c.apply(both, allowReplace)
	for _, rule := range []gcpspec.Resource{s.rule, second} {
		assert.Equal(t, stack.StatusFailed, result.Of(rule).Status)
		assert.ErrorIs(t, err, result.Of(rule).Err)
	}
}

func TestAPoolThatMovesIntoItsClustersListStays(t *testing.T) {
	cluster, pool := clusterWithPool()
	old := stack.New(cluster, pool)
	c := deployed(t, old)
	listing := &container.Cluster{Name: cluster.Name, Location: region, NodePools: []container.NodePool{{Name: pool.Name}}}
	c.mustApply(stack.New(listing), stack.Previous(old), allowReplace)
	assert.Empty(t, c.writes())

	c.mustApply(stack.New(cluster), stack.Previous(old), allowReplace)
	assert.Equal(t, []string{"DELETE general"}, c.writes())
}

// byNumber lets a number stand for the project, as Google does.
type byNumber string

func (number byNumber) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Path = strings.Replace(request.URL.Path, string(number), "demo-project", 1)
	return http.DefaultTransport.RoundTrip(request)
}

func TestAMemberWhoseProjectIsRespeltIsNotDeleted(t *testing.T) {
	in := func(project string) *stack.Stack {
		return stack.New(&compute.GlobalAddress{Name: "a", Project: project})
	}
	old := in("demo-project")
	c := deployed(t, old)
	c.client = servicetest.NewClient(t, c.Config(), gcpspec.WithTransport(byNumber("111111111111")))
	require.ErrorIs(t, errOf(c.apply(in("111111111111"), stack.Previous(old), allowReplace)), gcpspec.ErrConflict)
	require.Empty(t, c.writes())

	c.mustApply(in("222222222222"), stack.Previous(old), allowReplace)
	assert.Equal(t, []string{"POST addresses", "DELETE a"}, c.writes())
}

func TestAPoolMatchesItsModelAfterItsClusterHasMovedIt(t *testing.T) {
	for name, edit := range map[string]func(*container.NodePool){
		"with zones of its own": func(p *container.NodePool) { p.NodeLocations = []string{region + "-a", region + "-b", region + "-c"} },
		"replaced":              func(p *container.NodePool) { p.NodeConfig = &container.NodeConfig{Spot: new(true)} },
	} {
		t.Run(name, func(t *testing.T) {
			cluster, pool := clusterWithPool()
			s := stack.New(cluster, pool)
			c := deployed(t, s)
			cluster.NodeLocations = []string{region + "-a"}
			edit(pool)
			c.mustApply(s, c.saved(s))
		})
	}
}
