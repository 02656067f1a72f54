package compute_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/benchtest"
)

// urlMapShapes add rule i to a map, and return a request that it takes.
var urlMapShapes = map[string]func(m *compute.URLMap, i int, service string) (host, path string){
	"paths": func(m *compute.URLMap, i int, service string) (host, path string) {
		path = fmt.Sprintf("/app%d/", i)
		m.PathMatchers[0].PathRules = append(m.PathMatchers[0].PathRules, compute.PathRule{Paths: []string{path + "*"}, Service: service})
		return "example.com", path
	},
	"routes": func(m *compute.URLMap, i int, service string) (host, path string) {
		path = fmt.Sprintf("/app%d/", i)
		m.PathMatchers[0].RouteRules = append(m.PathMatchers[0].RouteRules, compute.RouteRule{
			Priority: new(int32(i)), MatchRules: []compute.RouteMatch{{PrefixMatch: path}}, Service: service,
			RouteAction: &compute.RouteAction{URLRewrite: &compute.URLRewrite{PathPrefixRewrite: "/"}},
		})
		return "example.com", path
	},
	"hosts": func(m *compute.URLMap, i int, service string) (host, path string) {
		name := fmt.Sprint("app", i)
		m.HostRules = append(m.HostRules, compute.HostRule{Hosts: []string{name + ".example.com"}, PathMatcher: name})
		m.PathMatchers = append(m.PathMatchers, compute.PathMatcher{Name: name, DefaultService: service})
		return name + ".example.com", "/"
	},
}

// bigURLMap has a test for every tenth rule. Another version changes the service of those rules.
func bigURLMap(shape string, rules, version int) *compute.URLMap {
	m := &compute.URLMap{
		Name: "big", Project: "demo-project", DefaultService: "web",
		HostRules:    []compute.HostRule{{Hosts: []string{"*"}, PathMatcher: "all"}},
		PathMatchers: []compute.PathMatcher{{Name: "all", DefaultService: "web"}},
	}
	for i := range rules {
		if i%10 != 0 {
			urlMapShapes[shape](m, i, fmt.Sprint("app", i))
			continue
		}
		service := fmt.Sprintf("app%d-v%d", i, version)
		host, path := urlMapShapes[shape](m, i, service)
		m.Tests = append(m.Tests, compute.URLMapTest{Host: host, Path: path, Service: service})
	}
	return m
}

// checkAndDiff returns the work that is measured. The live map lists everything in the opposite order.
func checkAndDiff(tb testing.TB, shape string, rules int) func() {
	live, want := bigURLMap(shape, rules, 1), bigURLMap(shape, rules, 2)
	slices.Reverse(live.PathMatchers[0].PathRules)
	slices.Reverse(live.PathMatchers[0].RouteRules)
	slices.Reverse(live.PathMatchers)
	slices.Reverse(live.HostRules)
	slices.Reverse(live.Tests)
	return func() {
		require.NoError(tb, want.Validate())
		plan, err := gcpspec.Diff(live, want)
		require.NoError(tb, err)
		require.Equal(tb, gcpspec.ActionUpdate, plan.Action)
	}
}

func BenchmarkURLMapScaling(b *testing.B) {
	for _, shape := range []string{"paths", "routes", "hosts"} {
		b.Run(shape, func(b *testing.B) {
			benchtest.Scaling(b, 1000, func(rules int) func() { return checkAndDiff(b, shape, rules) })
		})
	}
}

func TestURLMapAllocationsGrowWithItsSize(t *testing.T) {
	for shape := range urlMapShapes {
		small, large := testing.AllocsPerRun(1, checkAndDiff(t, shape, 100)), testing.AllocsPerRun(1, checkAndDiff(t, shape, 1000))
		require.LessOrEqual(t, large, 12*small, shape)
	}
}
