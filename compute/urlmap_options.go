package compute

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/model"
)

// URLMapOption configures [NewURLMap].
type URLMapOption interface{ applyURLMap(*URLMap) }

// RegionURLMapOption configures [NewRegionURLMap].
type RegionURLMapOption interface{ applyRegionURLMap(*RegionURLMap) }

// RouteOption suits both kinds of URL map.
type RouteOption interface {
	URLMapOption
	RegionURLMapOption
}

func (o option) applyURLMap(m *URLMap)             { o(m) }
func (o option) applyRegionURLMap(m *RegionURLMap) { o(m) }

// WithDefaultService sends to a service all that no route takes. Like each default, it replaces an earlier one.
func WithDefaultService(service string) RouteOption {
	return option(func(r any) {
		set(r, "default_service", service)
		set[*URLRedirect](r, "default_url_redirect", nil)
		if action := *model.At[*RouteAction](r, "default_route_action"); action != nil {
			action.WeightedBackendServices = nil
		}
	})
}

// WithDefaultBucket is [WithDefaultService] for a backend bucket, which may be given by name.
func WithDefaultBucket(bucket string) URLMapOption {
	return WithDefaultService(backendBucketPath(bucket))
}

// WithHTTPSRedirect answers all that no route takes with a 301 to the same URL over HTTPS. Such a map
// belongs behind an HTTP proxy.
func WithHTTPSRedirect() RouteOption {
	return option(func(r any) {
		set(r, "default_service", "")
		set[*RouteAction](r, "default_route_action", nil)
		set(r, "default_url_redirect", &URLRedirect{HTTPSRedirect: new(true), StripQuery: new(false)})
	})
}

// WithPathRoute sends one path of a host to a service. The host may be a wildcard, such as "*". The path is
// exact or ends in /*, and "/api/*" does not cover "/api". A host that is new to the map gets a copy
// of the map's default for its other paths, unless [WithHostRoute] gives it one.
func WithPathRoute(host, path, service string) RouteOption {
	return option(func(r any) {
		matcher := ownMatcher(r, host)
		for i := len(matcher.PathRules) - 1; i >= 0; i-- {
			rule := &matcher.PathRules[i]
			if !slices.Contains(rule.Paths, path) {
				continue
			}
			rule.Paths = slices.DeleteFunc(rule.Paths, func(other string) bool { return other == path })
			if len(rule.Paths) == 0 {
				matcher.PathRules = slices.Delete(matcher.PathRules, i, i+1)
			}
		}
		matcher.PathRules = append(matcher.PathRules, PathRule{Paths: []string{path}, Service: service})
	})
}

// WithBucketRoute is [WithPathRoute] for a backend bucket, which may be given by name.
func WithBucketRoute(host, path, bucket string) URLMapOption {
	return WithPathRoute(host, path, backendBucketPath(bucket))
}

// WithHostRoute sends to a service those requests for a host that none of its path routes takes.
func WithHostRoute(host, service string) RouteOption {
	return option(func(r any) {
		matcher := ownMatcher(r, host)
		matcher.DefaultService, matcher.DefaultURLRedirect = service, nil
		if matcher.DefaultRouteAction != nil {
			matcher.DefaultRouteAction.WeightedBackendServices = nil
		}
	})
}

// WithRouteTest adds a test that a request reaches a service. The constructor runs it, and so does Google.
func WithRouteTest(host, path, service string) RouteOption {
	return option(func(r any) {
		tests := model.At[[]URLMapTest](r, "tests")
		*tests = append(*tests, URLMapTest{Host: host, Path: path, Service: service})
	})
}

func backendBucketPath(bucket string) string {
	if bucket == "" || strings.Contains(bucket, "/") {
		return bucket
	}
	return "global/backendBuckets/" + bucket
}

// ownMatcher returns a matcher that serves the host and no other. A host that shared one gets a copy of it.
func ownMatcher(urlMap any, host string) *PathMatcher {
	rules, matchers := model.At[[]HostRule](urlMap, "host_rules"), model.At[[]PathMatcher](urlMap, "path_matchers")
	own := &PathMatcher{}
	if at := slices.IndexFunc(*rules, func(rule HostRule) bool { return slices.Contains(rule.Hosts, host) }); at >= 0 {
		rule := &(*rules)[at]
		if i := slices.IndexFunc(*matchers, func(m PathMatcher) bool { return m.Name == rule.PathMatcher }); i >= 0 {
			if !servesOtherHosts(*rules, rule.PathMatcher, host) {
				return &(*matchers)[i]
			}
			own = model.Clone(&(*matchers)[i])
		}
		rule.Hosts = slices.DeleteFunc(rule.Hosts, func(other string) bool { return other == host })
		if len(rule.Hosts) == 0 {
			*rules = slices.Delete(*rules, at, at+1)
		}
	}
	own.Name = matcherName(host, *matchers)
	*rules, *matchers = append(*rules, HostRule{Hosts: []string{host}, PathMatcher: own.Name}), append(*matchers, *own)
	return &(*matchers)[len(*matchers)-1]
}

func servesOtherHosts(rules []HostRule, matcher, host string) bool {
	return slices.ContainsFunc(rules, func(rule HostRule) bool {
		return rule.PathMatcher == matcher && slices.ContainsFunc(rule.Hosts, func(other string) bool { return other != host })
	})
}

// matcherName derives a resource name from the host, so that adding one host renames no other's matcher.
func matcherName(host string, taken []PathMatcher) string {
	const longest = 56 // leaves room for a number
	words := strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(host), "*", "any"), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	stem := cmp.Or(strings.Join(words, "-"), "host")
	if stem[0] <= '9' {
		stem = "host-" + stem
	}
	stem = strings.TrimSuffix(stem[:min(len(stem), longest)], "-")
	name := stem
	for n := 2; slices.ContainsFunc(taken, func(m PathMatcher) bool { return m.Name == name }); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return name
}

// thenInheritDefaults gives the map's default to each matcher that the options add without one. It does
// so last, so that the order of the options does not matter.
func thenInheritDefaults[O any](opts []O) []O {
	var existing int
	count := option(func(r any) { existing = len(routeTableOf(r).matchers) })
	inherit := option(func(r any) {
		table := routeTableOf(r)
		for i := existing; i < len(table.matchers); i++ {
			if matcher, from := &table.matchers[i], table.fallback; table.defaultOf(i).isEmpty() {
				matcher.DefaultService, matcher.DefaultURLRedirect, matcher.DefaultRouteAction = from.service, model.Clone(from.redirect), model.Clone(from.action)
			}
		}
	})
	return slices.Concat([]O{any(count).(O)}, opts, []O{any(inherit).(O)})
}
