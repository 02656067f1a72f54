package compute

import (
	"encoding/json"
	"iter"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// routeTable is a view of what both kinds of URL map have, so that routing and rules are written once.
type routeTable struct {
	regional  bool
	id        ref.ID
	fallback  destination
	hostRules []HostRule
	matchers  []PathMatcher
	tests     []URLMapTest
	extra     *json.RawMessage
}

func routeTableOf(urlMap any) *routeTable {
	if m, isGlobal := urlMap.(*URLMap); isGlobal {
		return &routeTable{
			id: ref.ID{Project: m.Project}, hostRules: m.HostRules, matchers: m.PathMatchers, tests: m.Tests, extra: m.Extra,
			fallback: destination{service: m.DefaultService, redirect: m.DefaultURLRedirect, action: m.DefaultRouteAction, errorPages: m.DefaultCustomErrorResponsePolicy},
		}
	}
	m := urlMap.(*RegionURLMap)
	return &routeTable{
		regional: true, id: ref.ID{Project: m.Project, Location: m.Region}, hostRules: m.HostRules, matchers: m.PathMatchers, tests: m.Tests, extra: m.Extra,
		fallback: destination{service: m.DefaultService, redirect: m.DefaultURLRedirect, action: m.DefaultRouteAction},
	}
}

// destination is what a rule, or a default, does with the requests that it gets.
type destination struct {
	service    string
	redirect   *URLRedirect
	action     *RouteAction
	errorPages *CustomErrorResponsePolicy

	// The rest says where in the map it stands. Its path is only built for a message.
	level         routeLevel
	matcher, rule int
}

type routeLevel int

const (
	mapDefault routeLevel = iota
	matcherDefault
	inPathRule
	inRouteRule
)

func (t *routeTable) defaultOf(matcher int) destination {
	m := &t.matchers[matcher]
	return destination{m.DefaultService, m.DefaultURLRedirect, m.DefaultRouteAction, m.DefaultCustomErrorResponsePolicy, matcherDefault, matcher, 0}
}

func (t *routeTable) pathRule(matcher, rule int) destination {
	r := &t.matchers[matcher].PathRules[rule]
	return destination{r.Service, r.URLRedirect, r.RouteAction, r.CustomErrorResponsePolicy, inPathRule, matcher, rule}
}

func (t *routeTable) routeRule(matcher, rule int) destination {
	r := &t.matchers[matcher].RouteRules[rule]
	return destination{r.Service, r.URLRedirect, r.RouteAction, r.CustomErrorResponsePolicy, inRouteRule, matcher, rule}
}

func (t *routeTable) destinations() iter.Seq[destination] {
	return func(yield func(destination) bool) {
		more := yield(t.fallback)
		for i := range t.matchers {
			more = more && yield(t.defaultOf(i))
			for j := range t.matchers[i].PathRules {
				more = more && yield(t.pathRule(i, j))
			}
			for j := range t.matchers[i].RouteRules {
				more = more && yield(t.routeRule(i, j))
			}
		}
	}
}

// matcherPlaces maps the name of each matcher to its index.
func (t *routeTable) matcherPlaces() map[string]int {
	places := make(map[string]int, len(t.matchers))
	for i := range t.matchers {
		places[t.matchers[i].Name] = i
	}
	return places
}

func (d destination) isDefault() bool { return d.level == mapDefault || d.level == matcherDefault }

func (d destination) isEmpty() bool {
	return d.service == "" && d.redirect == nil && len(d.action.split()) == 0
}

// path is that of the rule or the matcher. It is "" for the map's default.
func (d destination) path() string {
	matcher := fieldpath.Index("path_matchers", d.matcher)
	switch d.level {
	case matcherDefault:
		return matcher
	case inPathRule:
		return fieldpath.Index(matcher+".path_rules", d.rule)
	case inRouteRule:
		return fieldpath.Index(matcher+".route_rules", d.rule)
	default:
		return ""
	}
}

// name takes a field as a rule calls it, and returns it as the destination does.
func (d destination) name(field string) string {
	if d.isDefault() {
		return "default_" + field
	}
	return field
}

// field is name as a path from the map.
func (d destination) field(field string) string { return fieldpath.Child(d.path(), d.name(field)) }

func isBucketPath(service string) bool { return strings.Contains(service, "/backendBuckets/") }
