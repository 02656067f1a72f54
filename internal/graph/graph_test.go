package graph_test

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/resource"
)

const region = "us-central1"

func member(r gcpspec.Resource, doubtful ...string) *graph.Member {
	return &graph.Member{Model: r, Def: resource.Def(r.ResourceKind()), Doubtful: doubtful}
}

func link(members ...*graph.Member) *graph.Graph { return graph.New(members) }

func network(name string) *graph.Member {
	return member(&compute.Network{Name: name, Project: "shop", AutoCreateSubnetworks: new(false)})
}

func subnetwork(name, network string, doubtful ...string) *graph.Member {
	return member(&compute.Subnetwork{Name: name, Project: "shop", Region: region, Network: network, IPCIDRRange: "10.0.0.0/24"}, doubtful...)
}

func TestAReferenceFindsItsMember(t *testing.T) {
	for value, want := range map[string]struct{ orders, certain bool }{
		"core":                               {true, true},
		"global/networks/core":               {true, true},
		"projects/shop/global/networks/core": {true, true},
		"https://www.googleapis.com/compute/v1/projects/shop/global/networks/core": {true, true},
		"projects/123456/global/networks/core":                                     {true, false},
		"projects/other/global/networks/core":                                      {false, false},
		"edge":                                                                     {false, false},
	} {
		apps, core := subnetwork("apps", value), network("core")
		g := link(apps, core)
		assert.Equal(t, want.certain, apps.Target("network") == core, value)
		assert.Equal(t, want.orders, g.Order[0] == core, value)
		assert.Equal(t, want.orders, len(core.Referrers) == 1, value)
	}
}

func TestABareNameOfALaterKindIsSpelledOut(t *testing.T) {
	bucket := func() *graph.Member { return member(&compute.BackendBucket{Name: "web", Project: "shop"}) }
	urlMap := &compute.URLMap{Name: "site", Project: "shop", DefaultService: "web"}
	m, service := member(urlMap), member(&compute.BackendService{Name: "web", Project: "shop"})
	link(m, bucket(), service)
	assert.Same(t, service, m.Target("default_service"))
	assert.Equal(t, "web", urlMap.DefaultService)

	m = member(urlMap)
	link(m, bucket())
	assert.Equal(t, "global/backendBuckets/web", m.Model.(*compute.URLMap).DefaultService)
	assert.Equal(t, "web", urlMap.DefaultService, "the model that was given stays as it is")
}

func TestAMemberGivenTwiceIsOneProblem(t *testing.T) {
	first, second := subnetwork("apps", "core"), subnetwork("apps", "core")
	g := link(first, second)
	require.Len(t, g.Problems, 1)
	assert.Equal(t, check.Duplicate, g.Problems[0].Code)
	assert.Same(t, second, g.Problems[0].Member)
	assert.Empty(t, g.Check(func(*graph.Member) check.Options { return check.Options{} }), "it does not also overlap itself")

	assert.Empty(t, link(subnetwork("apps", "core"), subnetwork("apps", "core", "region")).Problems, "it may be in another region")
}

func TestACycleIsAProblem(t *testing.T) {
	apps, core := subnetwork("apps", "core"), network("core")
	core.After = []*graph.Member{apps}
	g := link(apps, core)
	assert.Nil(t, g.Order)
	require.Len(t, g.Problems, 1)
	assert.ElementsMatch(t, []*graph.Member{apps, core}, []*graph.Member{g.Problems[0].Member, g.Problems[0].Other})
}

func TestWhatIsKnownOfAReference(t *testing.T) {
	for name, c := range map[string]struct {
		value            string
		doubtful         []string
		given            []int
		found, leavesOut bool
	}{
		"unset":                          {leavesOut: true},
		"unknown":                        {doubtful: []string{"network"}},
		"an expression":                  {doubtful: []string{"network"}, given: []int{0}, found: true},
		"an expression, twice":           {doubtful: []string{"network"}, given: []int{0, 0}, found: true},
		"an expression of two members":   {doubtful: []string{"network"}, given: []int{1, 0}},
		"an expression of another kind":  {doubtful: []string{"network"}, given: []int{2}},
		"an expression with a bad value": {value: "Core", doubtful: []string{"network"}, given: []int{0}},
		"a name in an unknown project":   {value: "core", doubtful: []string{"project"}},
		"a path in an unknown project":   {value: "projects/shop/global/networks/core", doubtful: []string{"project"}, found: true},
		"in a model that is all unknown": {value: "core", doubtful: []string{""}},
	} {
		members := []*graph.Member{network("core"), network("edge"), subnetwork("other", "edge")}
		apps := subnetwork("apps", c.value, c.doubtful...)
		for _, i := range c.given {
			apps.Links = append(apps.Links, graph.Link{Field: "network", To: members[i]})
		}
		link(append(members, apps)...)
		assert.Equal(t, c.found, apps.Referent("network").Known(), name)
		assert.Equal(t, c.found, apps.Target("network") == members[0], name)
		assert.Equal(t, c.leavesOut, apps.LeavesOut("network"), name)
	}
}

func TestDoubtsMayGrow(t *testing.T) {
	apps := subnetwork("apps", "core", "secondary_ip_ranges[1].range_name")
	link(apps, network("core"))
	assert.True(t, apps.Doubts("secondary_ip_ranges"))
	assert.False(t, apps.Doubts("secondary_ip_ranges[0].range_name"))
	require.NotNil(t, apps.Target("network"))
	apps.Doubtful = append(apps.Doubtful, "network")
	assert.Nil(t, apps.Target("network"))
}

func TestParent(t *testing.T) {
	cluster := member(&container.Cluster{Name: "prod", Project: "shop", Location: region})
	pool := member(&container.NodePool{Name: "web", Cluster: "projects/shop/locations/us-central1/clusters/prod"})
	stray := member(&container.NodePool{Name: "web", Project: "shop", Location: "us-east1", Cluster: "prod"})
	link(cluster, pool, stray)
	assert.Same(t, cluster, pool.Parent())
	assert.Nil(t, stray.Parent())
	assert.Nil(t, cluster.Parent())
}

func TestReferentsDiffer(t *testing.T) {
	apps := graph.Referent{Name: "projects/shop/regions/us-central1/subnetworks/apps"}
	for name, want := range map[string]bool{
		apps.Name:                             false,
		"":                                    false,
		"projects//regions//subnetworks/apps": false,
		"projects/123456/regions/us-central1/subnetworks/apps": false,
		"projects/other/regions/us-central1/subnetworks/apps":  true,
		"projects/shop/regions/us-east1/subnetworks/apps":      true,
		"projects//regions//subnetworks/data":                  true,
	} {
		assert.Equal(t, want, apps.Differs(graph.Referent{Name: name}), name)
	}
}

func TestBlocksOverlapOnlyBetweenMembersOfOneNetwork(t *testing.T) {
	a, b := subnetwork("a", "core"), subnetwork("b", "core")
	block := func(m *graph.Member, cidr string) graph.Block {
		return graph.Block{Member: m, Prefix: netip.MustParsePrefix(cidr)}
	}
	var blocks graph.Blocks
	blocks.Add(graph.Referent{Name: "core"}, block(a, "10.0.0.0/16"), block(a, "10.0.1.0/24"), block(b, "10.1.0.0/16"), block(b, "10.0.255.0/24"))
	blocks.Add(graph.Referent{Name: "edge"}, block(b, "10.0.0.0/16"))
	blocks.Add(graph.Referent{}, block(a, "10.0.0.0/16"), block(b, "10.0.0.0/16"))
	var pairs []string
	for later, earlier := range blocks.Overlaps() {
		pairs = append(pairs, later.Prefix.String()+" "+earlier.Prefix.String())
	}
	assert.Equal(t, []string{"10.0.255.0/24 10.0.0.0/16"}, pairs)
}

func TestAProblemNamesTheMembersThatItRestsOn(t *testing.T) {
	rule := member(&compute.GlobalForwardingRule{Name: "web", LoadBalancingScheme: compute.LoadBalancingSchemeExternalManaged, Target: "global/targetHttpProxies/web"})
	proxy := member(&compute.TargetHTTPProxy{Name: "web", URLMap: "web"})
	urlMap, service := member(&compute.URLMap{Name: "web", DefaultService: "web"}), member(&compute.BackendService{Name: "web"})
	problems := link(rule, proxy, urlMap, service).Check(func(*graph.Member) check.Options { return check.Options{} })
	require.Len(t, problems, 1)
	assert.Same(t, rule, problems[0].Member)
	assert.Same(t, service, problems[0].Other)
	assert.Equal(t, []*graph.Member{proxy, urlMap}, problems[0].Via)
}
