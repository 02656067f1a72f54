package compute

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
)

// ErrRouteUndecided means that a URL map alone does not say where a request goes: it depends on the
// type of load balancer, on the client, or on something that Google does not document.
var ErrRouteUndecided = errors.New("the route cannot be decided offline")

// RouteResult says where a URL map sends a request. It has one of Service, Split and RedirectCode.
type RouteResult struct {
	// Rule is the path of what decided: a rule, such as "path_matchers[0].path_rules[2]"; a matcher, for
	// its default; or "" for the map's default.
	Rule string
	// Service is the backend service or bucket, as the map spells it.
	Service string
	// Split has the services that share the traffic, if several have a weight above 0.
	Split []WeightedBackendService
	// RedirectCode is the HTTP status of a redirect.
	RedirectCode int
	// URL is where a redirect points, or what the backend is asked for after any rewrite. It is "" if
	// Google does not document the outcome, as for a prefix that replaces what a regular expression matched.
	URL string
}

// Route says where the map sends a request, such as one from [net/http/httptest.NewRequest]. It makes
// no call, and does not validate the map. Where it would have to guess, it returns [ErrRouteUndecided].
//
// An exact host wins over a wildcard, and a longer wildcard over a shorter one. Among path rules an
// exact path wins, and then the longest prefix. Route rules are tried by priority.
func (m *URLMap) Route(request *http.Request, opts ...gcpspec.Option) (*RouteResult, error) {
	return routeHTTP(m, request, opts)
}

// Route says where the map sends a request; see [URLMap.Route].
func (m *RegionURLMap) Route(request *http.Request, opts ...gcpspec.Option) (*RouteResult, error) {
	return routeHTTP(m, request, opts)
}

func routeHTTP[T any](urlMap *T, request *http.Request, opts []gcpspec.Option) (*RouteResult, error) {
	if _, err := options.Collect(options.Values{}, opts); err != nil {
		return nil, err
	}
	if urlMap == nil || request == nil || request.URL == nil {
		return nil, errors.New("gcpspec: the URL map, the request or its URL is nil")
	}
	in := &routeRequest{
		method: cmp.Or(request.Method, http.MethodGet), header: request.Header,
		routeURL: routeURL{cmp.Or(request.URL.Scheme, "http"), cmp.Or(request.Host, request.URL.Host), cmp.Or(request.URL.EscapedPath(), "/"), request.URL.RawQuery},
	}
	if request.TLS != nil {
		in.scheme = "https"
	}
	chosen, err := newRouter(routeTableOf(urlMap)).route(in)
	if err != nil {
		return nil, fmt.Errorf("gcpspec: %w", err)
	}
	result := &RouteResult{Rule: chosen.path(), Service: chosen.service}
	if out, known := chosen.output(in.routeURL); known {
		result.URL = out.String()
	}
	if chosen.redirect != nil {
		result.RedirectCode = redirectStatuses[chosen.redirect.RedirectResponseCode]
	}
	for _, share := range chosen.action.split() {
		if share.takesTraffic() {
			result.Split = append(result.Split, *model.Clone(&share))
		}
	}
	if len(result.Split) == 1 {
		result.Service, result.Split = result.Split[0].BackendService, nil
	}
	return result, nil
}

// routeRequest has no method or scheme if it is one of a map's tests.
type routeRequest struct {
	routeURL
	method string
	header http.Header
}

// route is the destination of one request, and how its path came to match.
type route struct {
	destination
	pathMatch
}

// router holds what the requests to one map share.
type router struct {
	*routeTable
	places map[string]int
	// hosts is keyed by name in lower case, without its port.
	hosts map[routePattern][]hostEntry
	// paths is filled for a matcher when a request first reaches it.
	paths    map[int]map[routePattern]int
	compiled map[regexpSource]*regexp.Regexp
}

// routePattern is a host or a path, less the * of a wildcard.
type routePattern struct {
	text     string
	wildcard bool
}

type hostEntry struct{ port, matcher string }

func newRouter(t *routeTable) *router {
	r := &router{
		routeTable: t, places: t.matcherPlaces(), hosts: make(map[routePattern][]hostEntry, len(t.hostRules)),
		paths: map[int]map[routePattern]int{}, compiled: map[regexpSource]*regexp.Regexp{},
	}
	for _, rule := range t.hostRules {
		for _, host := range rule.Hosts {
			name, port := splitHostPort(strings.ToLower(host))
			var key routePattern
			key.text, key.wildcard = strings.CutPrefix(name, "*")
			r.hosts[key] = append(r.hosts[key], hostEntry{port, rule.PathMatcher})
		}
	}
	return r
}

func undecided(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrRouteUndecided, fmt.Sprintf(format, args...))
}

func (r *router) route(in *routeRequest) (route, error) {
	const longestURL = 16 << 10
	if len(in.host)+len(in.path) > longestURL {
		return route{}, undecided("the host and path are over %d bytes long", longestURL)
	}
	if !strings.HasPrefix(in.path, "/") || strings.Contains(in.path+"/", "/../") || strings.Contains(in.path+"/", "/./") {
		return route{}, undecided("the load balancer may first change or refuse the path %s", check.Quote(in.path))
	}
	if r.extraRoutes() {
		return route{}, undecided("extra changes the map's routes")
	}
	chosen, err := r.choose(in)
	if err == nil && !chosen.isClear() {
		err = undecided("%s needs exactly one destination", cmp.Or(chosen.path(), "the map"))
	}
	return chosen, err
}

func (r *router) extraRoutes() bool {
	var patch map[string]json.RawMessage
	if r.extra == nil {
		return false
	}
	return json.Unmarshal(*r.extra, &patch) != nil || slices.ContainsFunc(
		[]string{"hostRules", "pathMatchers", "defaultService", "defaultUrlRedirect", "defaultRouteAction"},
		func(key string) bool { return patch[key] != nil })
}

func (d destination) isClear() bool {
	switch split := d.action.split(); {
	case d.redirect != nil:
		return d.service == "" && len(split) == 0 && redirectStatuses[d.redirect.RedirectResponseCode] != 0
	case d.service != "":
		return len(split) == 0
	default:
		return slices.ContainsFunc(split, WeightedBackendService.takesTraffic)
	}
}

func (r *router) choose(in *routeRequest) (route, error) {
	host, err := r.matchHost(in.host)
	if host == nil {
		return route{destination: r.fallback}, err
	}
	matcher, exists := r.places[host.matcher]
	switch {
	case !exists:
		return route{}, undecided("the map has no path matcher %s", check.Quote(host.matcher))
	case len(r.matchers[matcher].RouteRules) == 0:
		return r.byPath(matcher, in.path)
	case len(r.matchers[matcher].PathRules) == 0:
		return r.byPriority(matcher, in)
	default:
		return route{}, undecided("%s has both path rules and route rules", fieldpath.Index("path_matchers", matcher))
	}
}

// matchHost returns nil if no host rule applies. A classic load balancer ignores ports and the others
// do not, so the answer has to hold either way.
func (r *router) matchHost(host string) (*hostEntry, error) {
	name, port := splitHostPort(strings.ToLower(host))
	key := routePattern{text: name}
	for start := 0; r.hosts[key] == nil && start <= len(name); start++ {
		key = routePattern{name[start:], true}
	}
	if r.hosts[key] == nil {
		return nil, nil
	}
	if key.wildcard && key.text != "" && !check.Only(name, check.Alphanumeric, "-.") {
		return nil, undecided("a wildcard may not stand for the characters in %s", check.Quote(host))
	}
	var found *hostEntry
	for i, entry := range r.hosts[key] {
		takesAnyPort := key.text == "" && entry.port == ""
		switch {
		case entry.port != port && !takesAnyPort:
		case found != nil && found.matcher != entry.matcher:
			return nil, undecided("several host rules have %s", check.Quote(host))
		default:
			found = &r.hosts[key][i]
		}
	}
	if found == nil {
		return nil, undecided("the host rule for %s depends on whether the load balancer looks at ports", check.Quote(host))
	}
	return found, nil
}

// severalRules stands in place of the index of a rule, for a path that more than one has.
const severalRules = -1

func (r *router) pathsOf(matcher int) map[routePattern]int {
	if r.paths[matcher] != nil {
		return r.paths[matcher]
	}
	rules := r.matchers[matcher].PathRules
	paths := make(map[routePattern]int, len(rules))
	for i := range rules {
		for _, path := range rules[i].Paths {
			var key routePattern
			key.text, key.wildcard = strings.CutSuffix(path, "*")
			if earlier, taken := paths[key]; taken && earlier != i {
				paths[key] = severalRules
			} else {
				paths[key] = i
			}
		}
	}
	r.paths[matcher] = paths
	return paths
}

func (r *router) byPath(matcher int, path string) (route, error) {
	paths, key := r.pathsOf(matcher), routePattern{text: path}
	rule, found := paths[key]
	for end := strings.LastIndexByte(path, '/'); !found && end >= 0; end = strings.LastIndexByte(path[:end], '/') {
		key = routePattern{path[:end+1], true}
		rule, found = paths[key]
	}
	switch {
	case !found:
		return route{destination: r.defaultOf(matcher)}, nil
	case rule == severalRules:
		return route{}, undecided("several rules of %s have the same path", fieldpath.Index("path_matchers", matcher))
	}
	return route{r.pathRule(matcher, rule), pathMatch{length: len(key.text), bySlashStar: key.wildcard}}, nil
}

// byPriority finds the first rule that the request may match, and fails unless it surely does.
func (r *router) byPriority(matcher int, in *routeRequest) (route, error) {
	rules := r.matchers[matcher].RouteRules
	chosen, certainty := route{destination: r.defaultOf(matcher)}, surely
	var first *RouteRule
	for i := range rules {
		rule := &rules[i]
		if first != nil && valueOrZero(rule.Priority) > valueOrZero(first.Priority) {
			continue
		}
		matches, how := r.matchRule(rule, in)
		if matches == never {
			continue
		}
		if first != nil && valueOrZero(rule.Priority) == valueOrZero(first.Priority) {
			matches = perhaps
		}
		first, chosen, certainty = rule, route{r.routeRule(matcher, i), how}, matches
	}
	if certainty != surely {
		return route{}, undecided("%s may or may not match", chosen.path())
	}
	return chosen, nil
}
