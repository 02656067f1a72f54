package compute

import (
	"maps"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/suggest"
)

const urlMapConcepts = "https://cloud.google.com/load-balancing/docs/url-map-concepts"

// splitField is the path of a destination's weighted services.
const splitField = "route_action.weighted_backend_services"

// routeTableRules are the rules that need the whole map.
func routeTableRules[T any]() []check.Rule {
	onTable := func(name, source, summary string, run func(check.Report, *routeTable)) check.Rule {
		return check.On(name, source, summary, func(r check.Report, m *T) { run(r, routeTableOf(m)) })
	}
	onEach := func(name, source, summary string, run func(check.Report, destination)) check.Rule {
		return onTable(name, source, summary, func(r check.Report, t *routeTable) {
			for d := range t.destinations() {
				run(r, d)
			}
		})
	}
	return []check.Rule{
		onEach("url-map-one-destination", "API: UrlMap.defaultService", "The map, each matcher and each rule have exactly one of a service, a redirect and a split.", checkOneDestination),
		onEach("url-map-redirect-with-action", "API: UrlMap.defaultRouteAction", "A redirect has no route action, which only acts on what is forwarded.", checkRedirectAlone).Warns(),
		onEach("url-map-bucket-cache-key", "API: CachePolicyCacheKeyPolicy.includeHost", "The cache key of a route to a bucket sets only headers and included query parameters.", checkBucketCacheKey),
		onTable("url-map-host-once", urlMapConcepts, "A host is in only one host rule.", func(r check.Report, t *routeTable) {
			reportRepeats(r, "host_rules", "hosts", t.hostRules, func(rule *HostRule) []string { return rule.Hosts })
		}),
		onTable("url-map-matcher-exists", "API: HostRule.pathMatcher", "A host rule names one of the map's path matchers.", checkMatchersExist),
		onTable("url-map-matcher-used", "API: HostRule.pathMatcher", "Each path matcher is named by a host rule.", checkMatchersUsed).Warns(),
		onTable("url-map-same-scope", "Terraform provider: url_map and region_url_map references", "A global map's services are global, and a regional map's are in its region.", checkServiceScopes),
		onTable("url-map-template-rewrite", "API: UrlRewrite.pathTemplateRewrite", "A template rewrite uses only the variables of its rule's path templates.", checkTemplateRewrites),
	}
}

func checkOneDestination(r check.Report, d destination) {
	const conflict = "cannot be set together with %s; keep one of them"
	hasSplit := len(d.action.split()) > 0
	switch {
	case d.isEmpty():
		r.Missing(d.field("service"), "is required, unless %s or %s is set", d.name("url_redirect"), d.name(splitField)).
			Reads(d.field("url_redirect"), d.field(splitField))
	case d.service != "" && d.redirect != nil:
		r.Conflict(d.field("url_redirect"), conflict, d.name("service")).Reads(d.field("service"))
	case d.service != "" && hasSplit:
		r.Conflict(d.field(splitField), conflict, d.name("service")).Reads(d.field("service"))
	case d.redirect != nil && hasSplit:
		r.Conflict(d.field(splitField), conflict, d.name("url_redirect")).Reads(d.field("url_redirect"))
	}
}

func checkRedirectAlone(r check.Report, d destination) {
	if d.redirect != nil && d.action != nil && d.service == "" && len(d.action.split()) == 0 {
		r.Conflict(d.field("route_action"), "does nothing beside %s, since no request is forwarded", d.name("url_redirect")).Reads(d.field("url_redirect"))
	}
}

func checkMatchersExist(r check.Report, t *routeTable) {
	// Each hint compares every name, so that a map with many faults gets only a few.
	places, hintsLeft := t.matcherPlaces(), 5
	code := check.Invalid
	if t.matchers == nil {
		code = check.Required // The live map may have them.
	}
	for i, rule := range t.hostRules {
		if _, exists := places[rule.PathMatcher]; exists || rule.PathMatcher == "" {
			continue
		}
		hint := ""
		if hintsLeft > 0 {
			hint = suggest.Hint(rule.PathMatcher, slices.Sorted(maps.Keys(places)))
			hintsLeft--
		}
		r.Add(code, fieldpath.Index("host_rules", i)+".path_matcher", "must be the name of one of path_matchers, got %s%s", check.Quote(rule.PathMatcher), hint).
			Reads("path_matchers[*].name")
	}
}

func checkMatchersUsed(r check.Report, t *routeTable) {
	used := make(map[string]bool, len(t.hostRules))
	for _, rule := range t.hostRules {
		used[rule.PathMatcher] = true
	}
	for i := range t.matchers {
		if name := t.matchers[i].Name; !used[name] {
			r.Conflict(fieldpath.Index("path_matchers", i)+".name", "is in no host rule, so no request reaches %s", check.Quote(name)).Reads("host_rules[*].path_matcher")
		}
	}
}

func checkServiceScopes(r check.Report, t *routeTable) {
	report := func(field, service string) {
		switch {
		case !t.regional:
			r.Conflict(field, "must be global, as the map is; got %s", check.Quote(service))
		case ref.Parse(service).Location == "":
			r.Conflict(field, "must be regional, as the map is; got %s", check.Quote(service))
		default:
			r.Conflict(field, "must be in the map's region %s, got %s", t.id.Location, check.Quote(service)).Reads("region")
		}
	}
	for d := range t.destinations() {
		if t.outOfScope(d.service) {
			report(d.field("service"), d.service)
		}
		for i, share := range d.action.split() {
			if t.outOfScope(share.BackendService) {
				report(fieldpath.Index(d.field(splitField), i)+".backend_service", share.BackendService)
			}
		}
		if d.action != nil && d.action.RequestMirrorPolicy != nil && t.outOfScope(d.action.RequestMirrorPolicy.BackendService) {
			report(d.field("route_action.request_mirror_policy.backend_service"), d.action.RequestMirrorPolicy.BackendService)
		}
	}
	for i, test := range t.tests {
		if t.outOfScope(test.Service) {
			report(fieldpath.Index("tests", i)+".service", test.Service)
		}
	}
}

func (t *routeTable) outOfScope(service string) bool {
	if !strings.Contains(service, "/") {
		return false
	}
	region := ref.Parse(service).Location
	return t.regional != (region != "") || (t.id.Location != "" && region != t.id.Location)
}

func regionURLMapRule() check.Rule {
	return check.On("region-url-map-features", "API: HttpRouteAction.cachePolicy, CustomErrorResponsePolicy.errorService", "A regional map has no cache policies or error pages.", func(r check.Report, m *RegionURLMap) {
		const message = "is only for global load balancers"
		for d := range routeTableOf(m).destinations() {
			if d.errorPages != nil {
				r.Conflict(d.field("custom_error_response_policy"), message)
			}
			if d.action != nil && d.action.CachePolicy != nil {
				r.Conflict(d.field("route_action.cache_policy"), message)
			}
		}
	})
}
