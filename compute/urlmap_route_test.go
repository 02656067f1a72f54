package compute_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

const undecidedRoute = "?"

func urlMapWith(t *testing.T, settings string) *compute.URLMap {
	t.Helper()
	return servicetest.With(t, &compute.URLMap{Name: "site", Project: "demo-project", DefaultService: "fallback"}, settings)
}

// matcherWith returns a map that gives every host to one matcher.
func matcherWith(t *testing.T, settings string) *compute.URLMap {
	t.Helper()
	return urlMapWith(t, `{"host_rules": [{"hosts": ["*"], "path_matcher": "m"}], "path_matchers": [{"name": "m", "default_service": "rest", `+settings+`}]}`)
}

// serviceFor takes headers as "name: value".
func serviceFor(t *testing.T, m *compute.URLMap, target string, headers ...string) string {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, target, nil)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header[name] = append(request.Header[name], value)
	}
	result, err := m.Route(request)
	if err != nil {
		require.ErrorIs(t, err, compute.ErrRouteUndecided)
		return undecidedRoute
	}
	return result.Service
}

func TestRouteByHost(t *testing.T) {
	hosts := [][2]string{
		{"*.example.com", "wide"}, {"*.eu.example.com", "narrow"}, {"shop.eu.example.com", "exact"}, {"*-dev.example.org", "dev"},
		{"cart", "cart"}, {"cart:8080", "cart-port"}, {"ledger:9000", "ledger"},
	}
	var forward, backward []compute.URLMapOption
	for i := range hosts {
		last := hosts[len(hosts)-1-i]
		forward, backward = append(forward, compute.WithHostRoute(hosts[i][0], hosts[i][1])), append(backward, compute.WithHostRoute(last[0], last[1]))
	}
	for _, opts := range [][]compute.URLMapOption{forward, backward} {
		m, err := compute.NewURLMap("site", append(opts, compute.WithDefaultService("fallback"))...)
		require.NoError(t, err)
		for host, want := range map[string]string{
			"a.example.com": "wide", "a.b.example.com": "wide", "a.eu.example.com": "narrow", "shop.eu.example.com": "exact",
			"SHOP.eu.Example.com": "exact", "example.com": "fallback", "a-dev.example.org": "dev", "other:8080": "fallback",
			"cart": "cart", "cart:8080": "cart-port", "ledger:9000": "ledger",
			"cart:81": undecidedRoute, "ledger": undecidedRoute, "a.example.com:8443": undecidedRoute, "a_b.example.com": undecidedRoute,
		} {
			assert.Equal(t, want, serviceFor(t, m, "http://"+host+"/"), host)
		}
		m, err = m.With(compute.WithHostRoute("*", "any"))
		require.NoError(t, err)
		assert.Equal(t, "any", serviceFor(t, m, "http://[::1]:8080/"))
		assert.Equal(t, "wide", serviceFor(t, m, "http://a.example.com/"))
	}
}

func TestRouteByPath(t *testing.T) {
	m := matcherWith(t, `"path_rules": [
		{"paths": ["/video/*"], "service": "video"}, {"paths": ["/video/hd/movie1", "/video/hd/"], "service": "exact"},
		{"paths": ["/video/hd/*"], "service": "hd"}, {"paths": ["/twice"], "service": "a"}, {"paths": ["/twice"], "service": "b"}]`)
	for path, want := range map[string]string{
		"/video/hd/movie1": "exact", "/video/hd/movie1?t=3": "exact", "/video/hd/movie2": "hd", "/video/hd/": "exact", "/video/hd": "video",
		"/video/hd-abcd": "video", "/video/": "video", "/video": "rest", "/Video/a": "rest", "/video%2Fa": "rest", "/": "rest",
		"/twice": undecidedRoute, "/" + strings.Repeat("a/", 9000): undecidedRoute, "/video/../a": undecidedRoute,
	} {
		assert.Equal(t, want, serviceFor(t, m, path), path)
	}
}

func TestRouteByPriority(t *testing.T) {
	m := matcherWith(t, `"route_rules": [
		{"priority": 30, "service": "long", "match_rules": [{"prefix_match": "/api/v2/"}, {"prefix_match": "/late"}]},
		{"priority": 20, "service": "mesh", "match_rules": [{"prefix_match": "/", "metadata_filters": [{}], "header_matches": [{"header_name": "mesh", "present_match": true}]}]},
		{"service": "first", "match_rules": [{"full_path_match": "/api/ping"}]},
		{"priority": 10, "service": "short", "match_rules": [{"prefix_match": "/api/"}]}]`)
	assert.Equal(t, "short", serviceFor(t, m, "/api/v2/a"))
	assert.Equal(t, "first", serviceFor(t, m, "/api/ping"))
	assert.Equal(t, "long", serviceFor(t, m, "/later"))
	assert.Equal(t, "rest", serviceFor(t, m, "/"))
	assert.Equal(t, "short", serviceFor(t, m, "/api/a", "mesh: 1"), "a doubt after the match does not matter")
	assert.Equal(t, undecidedRoute, serviceFor(t, m, "/late", "mesh: 1"))
}

func TestRouteConditions(t *testing.T) {
	header := func(condition string) string {
		return `"header_matches": [{"header_name": "X-Tier", ` + condition + `}]`
	}
	query := func(condition string) string { return `"query_parameter_matches": [{"name": "q", ` + condition + `}]` }
	// A request is a path, and then any headers after a "|".
	for _, c := range []struct {
		match          string
		yes, no, maybe []string
	}{
		{match: `"prefix_match": "/a*"`, yes: []string{"/a*b"}, no: []string{"/ab", "/A*", "/"}},
		{match: `"prefix_match": "/api", "ignore_case": true`, yes: []string{"/APIs"}, no: []string{"/ap"}},
		{match: `"full_path_match": "/a"`, yes: []string{"/a", "/a?b"}, no: []string{"/a/", "/A"}},
		{match: `"regex_match": "/a|/b[0-9]+"`, yes: []string{"/a", "/b12?c"}, no: []string{"/ab", "/x/b1"}},
		{match: `"regex_match": "/\\C"`, maybe: []string{"/a"}},
		{match: `"path_template_match": "/u/{id}/*/{rest=**}"`, yes: []string{"/u/1/x/", "/u/a%2Fb/x/y/z"}, no: []string{"/u/1/x", "/u//x/y"}},
		{match: `"path_template_match": "/{a=news/*}/**.m3u8"`, yes: []string{"/news/1/a/b.m3u8"}, no: []string{"/news/1/axm3u8", "/old/1/a.m3u8"}},
		{match: `"path_template_match": "/u/*", "ignore_case": true`, yes: []string{"/u/1"}, no: []string{"/v/1"}, maybe: []string{"/U/1"}},
		{match: header(`"exact_match": "gold", "present_match": false`), yes: []string{"/|x-tier: gold"}, no: []string{"/", "/|x-tier: Gold"}, maybe: []string{"/|x-tier: gold|x-tier: tin"}},
		{match: header(`"exact_match": "gold", "invert_match": true`), yes: []string{"/|x-tier: tin"}, no: []string{"/|x-tier: gold"}, maybe: []string{"/"}},
		{match: header(`"present_match": true, "invert_match": true`), yes: []string{"/"}, no: []string{"/|x-tier: "}},
		{match: header(`"present_match": false`), maybe: []string{"/"}},
		{match: header(`"prefix_match": "go"`), yes: []string{"/|x-tier: gold"}, no: []string{"/|x-tier: ago"}},
		{match: header(`"suffix_match": "go"`), yes: []string{"/|x-tier: ago"}, no: []string{"/|x-tier: gold"}},
		{match: header(`"regex_match": "v[23]"`), yes: []string{"/|x-tier: v2"}, no: []string{"/|x-tier: v22"}},
		{match: header(`"range_match": {"range_start": -5, "range_end": 0}`), yes: []string{"/|x-tier: -5"}, no: []string{"/|x-tier: 0", "/|x-tier: -0.25", "/|x-tier: -3a", "/|x-tier: "}},
		{match: `"header_matches": [{"header_name": ":method", "exact_match": "GET"}, {"header_name": ":authority", "exact_match": "a"}]`, yes: []string{"http://a/"}, no: []string{"http://b/"}},
		{match: `"header_matches": [{"header_name": "PORT", "exact_match": "80"}]`, maybe: []string{"/"}},
		{match: query(`"exact_match": "a b"`), no: []string{"/", "/?q=a", "/?r=a+b"}, maybe: []string{"/?q=a%20b", "/?q=%zz"}},
		{match: query(`"regex_match": "[0-9]+"`), yes: []string{"/?r=a&q=12", "/?q=1&q=2"}, no: []string{"/?q=1a"}, maybe: []string{"/?q=1&q=a"}},
		{match: `"prefix_match": "/a", ` + query(`"present_match": true`), yes: []string{"/a?q", "/a?q="}, no: []string{"/a?qq", "/b?q"}},
	} {
		m := matcherWith(t, `"route_rules": [{"service": "hit", "match_rules": [{`+c.match+`}]}]`)
		for want, requests := range map[string][]string{"hit": c.yes, "rest": c.no, undecidedRoute: c.maybe} {
			for _, request := range requests {
				parts := strings.Split(request, "|")
				assert.Equal(t, want, serviceFor(t, m, parts[0], parts[1:]...), "%s for %s", c.match, request)
			}
		}
	}
}

func TestRouteOutput(t *testing.T) {
	byPath := func(rule string) string { return `"path_rules": [{"paths": ["/a/*", "/b"], ` + rule + `}]` }
	byRule := func(match, rule string) string {
		return `"route_rules": [{"match_rules": [{` + match + `}], ` + rule + `}]`
	}
	rewrite := func(how string) string { return `"service": "s", "route_action": {"url_rewrite": {` + how + `}}` }
	for _, c := range []struct {
		rules, request, url string
		status              int
	}{
		{byPath(`"service": "s"`), "https://h/a/x%2Fy?q=%20", "https://h/a/x%2Fy?q=%20", 0},
		{byPath(rewrite(`"host_rewrite": "origin", "path_prefix_rewrite": "/v2/"`)), "http://h/a/x?q", "http://origin/v2/x?q", 0},
		{byPath(rewrite(`"path_prefix_rewrite": "/v2"`)), "http://h/b", "http://h/v2", 0},
		{byPath(rewrite(`"path_prefix_rewrite": "/v2"`)), "http://h/a/x", "", 0},
		{byRule(`"prefix_match": "/old"`, rewrite(`"path_prefix_rewrite": "/new"`)), "http://h/older", "http://h/newer", 0},
		{byRule(`"regex_match": "/o.*"`, rewrite(`"path_prefix_rewrite": "/new"`)), "http://h/old", "", 0},
		{byRule(`"path_template_match": "/u/{user}/{file=**}"`, rewrite(`"path_template_rewrite": "/{file}-{user}"`)), "http://h/u/me/a/b?q", "http://h/a/b-me?q", 0},
		{byRule(`"path_template_match": "/u/{user}"`, rewrite(`"path_template_rewrite": "/{other}"`)), "http://h/u/me", "", 0},
		{byPath(`"url_redirect": {"https_redirect": true}`), "http://h/b?q", "https://h/b?q", 301},
		{byPath(`"url_redirect": {"https_redirect": true}`), "http://h:8080/b", "", 301},
		{byPath(`"url_redirect": {"host_redirect": "w", "path_redirect": "/c", "strip_query": true, "redirect_response_code": "SEE_OTHER"}`), "http://h/a/x?q", "http://w/c", 303},
		{byPath(`"url_redirect": {"prefix_redirect": "/c/", "redirect_response_code": "PERMANENT_REDIRECT"}`), "https://h/a/x", "https://h/c/x", 308},
	} {
		result, err := matcherWith(t, c.rules).Route(httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.request, nil))
		require.NoError(t, err, c.rules)
		assert.Equal(t, c.url, result.URL, c.rules)
		assert.Equal(t, c.status, result.RedirectCode, c.rules)
		assert.Regexp(t, `^path_matchers\[0\]\.(path|route)_rules\[0\]$`, result.Rule)
	}
}

func TestRouteSplit(t *testing.T) {
	m := servicetest.With(t, &compute.RegionURLMap{}, `{"default_route_action": {"weighted_backend_services": [
		{"backend_service": "blue", "weight": 9}, {"backend_service": "off", "weight": 0}, {"backend_service": "green", "weight": 1}]}}`)
	request, shares := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil), m.DefaultRouteAction.WeightedBackendServices
	result, err := m.Route(request)
	require.NoError(t, err)
	assert.Equal(t, &compute.RouteResult{Split: []compute.WeightedBackendService{shares[0], shares[2]}, URL: "http://example.com/"}, result)

	shares[0].Weight = nil
	result, err = m.Route(request)
	require.NoError(t, err)
	assert.Equal(t, &compute.RouteResult{Service: "green", URL: "http://example.com/"}, result)
}

func TestRouteDoesNotGuessAtABrokenMap(t *testing.T) {
	for _, m := range []*compute.URLMap{
		{},
		urlMapWith(t, `{"default_url_redirect": {}}`),
		urlMapWith(t, `{"host_rules": [{"hosts": ["*"], "path_matcher": "gone"}]}`),
		urlMapWith(t, `{"host_rules": [{"hosts": ["*"], "path_matcher": "a"}, {"hosts": ["*"], "path_matcher": "b"}],
			"path_matchers": [{"name": "a", "default_service": "a"}, {"name": "b", "default_service": "b"}]}`),
		urlMapWith(t, `{"extra": {"hostRules": []}}`),
		matcherWith(t, `"path_rules": [{"paths": ["/a"]}], "route_rules": [{"match_rules": [{"prefix_match": "/a"}]}]`),
		matcherWith(t, `"route_rules": [{"service": "a", "match_rules": [{"prefix_match": "/"}]}, {"service": "b", "match_rules": [{"prefix_match": "/"}]}]`),
	} {
		assert.Equal(t, undecidedRoute, serviceFor(t, m, "/"))
	}
	for _, request := range []*http.Request{nil, {}} {
		_, err := urlMapWith(t, `{}`).Route(request)
		require.Error(t, err)
	}
	_, err := (*compute.URLMap)(nil).Route(httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
	require.Error(t, err)
}
