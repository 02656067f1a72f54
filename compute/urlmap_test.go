package compute_test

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
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func assertURLMapJSON(t *testing.T, want string, m gcpspec.Resource) {
	t.Helper()
	got, err := json.Marshal(m)
	require.NoError(t, err)
	assert.JSONEq(t, want, string(got))
}

func TestURLMapOptions(t *testing.T) {
	m, err := compute.NewURLMap("site",
		compute.WithPathRoute("shop.example.com", "/api/*", "old"),
		compute.WithPathRoute("shop.example.com", "/api/*", "api"),
		compute.WithBucketRoute("*.example.com", "/img/*", "images"),
		compute.WithHostRoute("*.example.com", "web"),
		compute.WithRouteTest("shop.example.com", "/api/cart", "api"),
		compute.WithHTTPSRedirect(),
		compute.WithDefaultBucket("assets"),
	)
	require.NoError(t, err)
	assertURLMapJSON(t, `{"name": "site", "default_service": "global/backendBuckets/assets",
		"host_rules": [{"hosts": ["shop.example.com"], "path_matcher": "shop-example-com"}, {"hosts": ["*.example.com"], "path_matcher": "any-example-com"}],
		"path_matchers": [
			{"name": "shop-example-com", "default_service": "global/backendBuckets/assets", "path_rules": [{"paths": ["/api/*"], "service": "api"}]},
			{"name": "any-example-com", "default_service": "web", "path_rules": [{"paths": ["/img/*"], "service": "global/backendBuckets/images"}]}],
		"tests": [{"host": "shop.example.com", "path": "/api/cart", "service": "api"}]}`, m)

	redirect, err := compute.NewRegionURLMap("to-https", "us-central1", compute.WithDefaultService("web"), compute.WithHTTPSRedirect(), compute.WithProject("p"))
	require.NoError(t, err)
	assertURLMapJSON(t, `{"name": "to-https", "project": "p", "region": "us-central1", "default_url_redirect": {"https_redirect": true, "strip_query": false}}`, redirect)

	_, err = compute.NewURLMap("site")
	assert.Equal(t, []string{"default_service required"}, servicetest.Problems(t, err))
}

func TestURLMapOptionsLeaveOtherHostsAlone(t *testing.T) {
	shared := urlMapWith(t, `{"host_rules": [{"hosts": ["a", "b"], "path_matcher": "a"}],
		"path_matchers": [{"name": "a", "default_service": "rest", "path_rules": [{"paths": ["/x", "/y"], "service": "old"}]}]}`)
	m, err := shared.With(compute.WithPathRoute("a", "/x", "fresh"))
	require.NoError(t, err)
	for target, want := range map[string]string{"http://a/x": "fresh", "http://a/y": "old", "http://a/": "rest", "http://b/x": "old"} {
		assert.Equal(t, want, serviceFor(t, m, target), target)
	}
	assert.Equal(t, "old", serviceFor(t, shared, "http://a/x"))
}

func TestURLMapMatcherNamesAreResourceNames(t *testing.T) {
	long := strings.Repeat("abcdefg.", 9)
	opts := []compute.URLMapOption{compute.WithDefaultService("web")}
	for _, host := range []string{"*", "10.0.0.1:80", "a.b", "A-b", long + "com", long + "org"} {
		opts = append(opts, compute.WithHostRoute(host, "web"))
	}
	m, err := compute.NewURLMap("site", opts...)
	require.NoError(t, err)
	require.Len(t, m.PathMatchers, 6)
	for _, matcher := range m.PathMatchers {
		assert.Regexp(t, `^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`, matcher.Name)
	}
}

func TestURLMapNamesExpandInTheMapsScope(t *testing.T) {
	route := compute.WithPathRoute("*", "/a", "api")
	global, err := compute.NewURLMap("site", compute.WithProject("p"), compute.WithDefaultService("web"), route)
	require.NoError(t, err)
	request, err := global.CreateRequest()
	require.NoError(t, err)
	assert.Equal(t, "projects/p/global/backendServices/api", request.GetUrlMapResource().GetPathMatchers()[0].GetPathRules()[0].GetService())

	regional, err := compute.NewRegionURLMap("site", "us-east1", compute.WithProject("p"), compute.WithDefaultService("web"), route)
	require.NoError(t, err)
	regionRequest, err := regional.CreateRequest()
	require.NoError(t, err)
	assert.Equal(t, "projects/p/regions/us-east1/backendServices/api", regionRequest.GetUrlMapResource().GetPathMatchers()[0].GetPathRules()[0].GetService())
}

func TestURLMapSendsZerosButNoFalseRival(t *testing.T) {
	plan, err := gcpspec.Diff(nil, matcherWith(t, `"route_rules": [{"priority": 0, "url_redirect": {"strip_query": false}, "match_rules": [{
		"regex_match": "/a", "ignore_case": false, "query_parameter_matches": [{"name": "q", "exact_match": "1", "present_match": false}],
		"header_matches": [{"header_name": "a", "range_match": {"range_start": 0, "range_end": 1}, "present_match": false}, {"header_name": "b", "present_match": false}]}]}]`))
	require.NoError(t, err)
	var body struct {
		PathMatchers []struct{ RouteRules []json.RawMessage }
	}
	require.NoError(t, json.Unmarshal(plan.Calls[0].Body, &body))
	assert.JSONEq(t, `{"priority": 0, "urlRedirect": {"stripQuery": false}, "matchRules": [{
		"regexMatch": "/a", "queryParameterMatches": [{"name": "q", "exactMatch": "1"}],
		"headerMatches": [{"headerName": "a", "rangeMatch": {"rangeStart": "0", "rangeEnd": "1"}}, {"headerName": "b", "presentMatch": false}]}]}`,
		string(body.PathMatchers[0].RouteRules[0]))
}

func TestURLMapTests(t *testing.T) {
	base := matcherWith(t, `"route_rules": [
		{"priority": 1, "match_rules": [{"prefix_match": "/old/"}], "url_redirect": {"https_redirect": true, "prefix_redirect": "/new/"}},
		{"priority": 2, "match_rules": [{"prefix_match": "/api/", "header_matches": [{"header_name": "tier", "exact_match": "gold"}]}],
			"service": "gold", "route_action": {"url_rewrite": {"path_prefix_rewrite": "/"}}},
		{"priority": 3, "match_rules": [{"prefix_match": "/post", "header_matches": [{"header_name": ":method", "exact_match": "POST"}]}], "service": "writer"},
		{"priority": 4, "match_rules": [{"prefix_match": "/split"}], "route_action": {"weighted_backend_services": [{"backend_service": "a", "weight": 1}, {"backend_service": "b", "weight": 1}]}}]`)
	const gold = `"path": "/api/a?q=1", "headers": [{"name": "Tier", "value": "gold"}], `
	for test, fault := range map[string]string{
		`"path": "/", "service": "rest"`: "",
		`"path": "/", "service": "https://www.googleapis.com/compute/v1/projects/123/global/backendServices/rest"`: "",
		`"path": "/", "service": "projects/other/global/backendServices/rest"`:                                     `service: fails: "h/" goes to "rest", by the default of path_matchers[0]`,
		`"path": "/", "service": "global/backendBuckets/rest"`:                                                     `service: fails: "h/" goes to "rest"`,
		`"path": "/", "expected_redirect_response_code": 301`:                                                      `expected_redirect_response_code: fails: "h/" goes to "rest"`,
		`"path": "/old/a", "service": "rest"`:                                                                      `service: fails: "h/old/a" is redirected with status 301, by path_matchers[0].route_rules[0]`,
		`"path": "/old/a", "expected_redirect_response_code": 302`:                                                 `is redirected with status 301`,
		`"path": "/old/a", "expected_output_url": "http://h/new/a"`:                                                `expected_output_url: fails: "h/old/a" becomes "https://h/new/a"`,
		`"path": "/old/a", "expected_output_url": "https://H/new/a", "expected_redirect_response_code": 301`:       "",
		gold + `"service": "gold", "expected_output_url": "https://h/a?q=1"`:                                       "",
		gold + `"service": "gold", "expected_output_url": "http://h/a"`:                                            `becomes "h/a?q=1"`,
		gold + `"expected_output_url": "http://other/a?q=1"`:                                                       `becomes "h/a?q=1"`,
		`"path": "/split", "service": "b"`:                                                                         "",
		`"path": "/split", "service": "c"`:                                                                         `goes to "a" or "b"`,
		`"path": "/post", "service": "undecided"`:                                                                  "",
	} {
		err := servicetest.With(t, base, `{"tests": [{"host": "h", `+test+`}]}`).Validate()
		if fault == "" {
			assert.NoError(t, err, test)
		} else {
			assert.ErrorContains(t, err, fault, test)
		}
	}
}

func TestURLMapTestsPassOverWhatIsUnknown(t *testing.T) {
	m := matcherWith(t, `"path_rules": [{"paths": ["/a"], "service": "a"}]`)
	m.Tests = []compute.URLMapTest{{Host: "h", Path: "/b", Service: "a"}}
	require.Error(t, gcpspec.Validate(m, gcpspec.Unknown("description", "default_service")))
	for _, path := range []string{"host_rules[0].hosts[0]", "path_matchers", "path_matchers[0].path_rules[0].paths", "tests[0].headers"} {
		assert.NoError(t, gcpspec.Validate(m, gcpspec.Unknown(path)), path)
	}
}

func TestURLMapTestsRunOnWhatTheMapWillBe(t *testing.T) {
	live := matcherWith(t, `"path_rules": [{"paths": ["/a"], "service": "a"}]`)
	live.Tests = []compute.URLMapTest{{Host: "h", Path: "/a", Service: "a"}}

	_, err := gcpspec.Diff(live, urlMapWith(t, `{"tests": [{"host": "h", "path": "/b", "service": "rest"}]}`))
	require.NoError(t, err, "the live rules pass the new test")
	_, err = gcpspec.Diff(live, matcherWith(t, `"path_rules": []`))
	assert.Equal(t, []string{"tests[0].service conflict"}, servicetest.Problems(t, err), "the new rules fail the live test")
}

func TestURLMapDefaultReplacesOneOfAnotherSort(t *testing.T) {
	defaults := map[string]string{
		"defaultService": `{"default_service": "web"}`, "defaultUrlRedirect": `{"default_url_redirect": {"https_redirect": true}}`,
		"weightedBackendServices": `{"default_route_action": {"weighted_backend_services": [{"backend_service": "web", "weight": 1}]}}`,
	}
	bare := &compute.URLMap{Name: "site", Project: "p"}
	for old, from := range defaults {
		for fresh, to := range defaults {
			if old == fresh {
				continue
			}
			plan, err := gcpspec.Diff(servicetest.With(t, bare, from), servicetest.With(t, bare, to))
			require.NoError(t, err, "%s to %s", old, fresh)
			assert.Contains(t, string(plan.Calls[0].Body), fresh)
			assert.NotContains(t, string(plan.Calls[0].Body), old)
		}
	}
}

func TestURLMapOrderIsNoChangeButARemovalIs(t *testing.T) {
	live := urlMapWith(t, `{"host_rules": [{"hosts": ["a", "b"], "path_matcher": "m"}, {"hosts": ["c"], "path_matcher": "n"}], "path_matchers": [
		{"name": "m", "default_service": "s", "path_rules": [{"paths": ["/a", "/b"], "service": "s"}, {"paths": ["/c"], "service": "s"}]},
		{"name": "n", "default_service": "s", "route_rules": [
			{"priority": 1, "service": "s", "match_rules": [{"prefix_match": "/a", "ignore_case": true}]}, {"priority": 2, "service": "s"}]}]}`)
	want := live.Clone()
	slices.Reverse(want.HostRules[0].Hosts)
	slices.Reverse(want.HostRules)
	slices.Reverse(want.PathMatchers[0].PathRules[0].Paths)
	slices.Reverse(want.PathMatchers[0].PathRules)
	slices.Reverse(want.PathMatchers[1].RouteRules)
	slices.Reverse(want.PathMatchers)
	plan, err := gcpspec.Diff(live, want)
	require.NoError(t, err)
	assert.Empty(t, plan.Changes)

	want.PathMatchers[0].RouteRules[1].MatchRules[0].IgnoreCase = nil
	plan, err = gcpspec.Diff(live, want)
	require.NoError(t, err)
	require.Len(t, plan.Changes, 1)
	assert.Equal(t, "path_matchers[0].route_rules[1].match_rules", plan.Changes[0].Field)
}

func TestURLMapPutKeepsWhatTheModelLacks(t *testing.T) {
	srv, client := servicetest.Connect(t)
	const name = "projects/demo-project/global/urlMaps/site"
	want := matcherWith(t, `"route_rules": [{"priority": 1, "service": "old", "match_rules": [{"prefix_match": "/a"}]}]`)
	servicetest.Create(t, client, want)
	require.NoError(t, srv.Patch(config.Compute, name, `{"description": "theirs", "pathMatchers": [{
		"name": "m", "defaultService": "projects/demo-project/global/backendServices/rest", "routeRules": [{
			"priority": 1, "description": "not modelled", "service": "projects/demo-project/global/backendServices/old", "matchRules": [{"prefixMatch": "/a"}],
			"routeAction": {"dynamicCompressionPolicy": {"compressionMode": "AUTOMATIC"}}}]}]}`))
	before, err := gcpspec.Get(t.Context(), client, want)
	require.NoError(t, err)

	rules := &want.PathMatchers[0].RouteRules
	(*rules)[0].Service = "fresh"
	*rules = slices.Insert(*rules, 0, compute.RouteRule{Priority: new(int32(0)), Service: "first", MatchRules: []compute.RouteMatch{{PrefixMatch: "/b"}}})
	srv.ResetRequests()
	_, err = gcpspec.Apply(t.Context(), client, want)
	require.NoError(t, err)

	var methods []string
	for _, request := range srv.Requests() {
		methods = append(methods, request.Method)
	}
	assert.Equal(t, []string{http.MethodPut}, slices.DeleteFunc(methods, func(method string) bool { return method == http.MethodGet }))
	require.NotEmpty(t, before.Fingerprint)
	assert.JSONEq(t, `"`+before.Fingerprint+`"`, servicetest.Sent(srv, "fingerprint"))
	assert.JSONEq(t, `"theirs"`, servicetest.Sent(srv, "description"))
	var sent []struct{ RouteRules []json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(servicetest.Sent(srv, "pathMatchers")), &sent))
	assert.NotContains(t, string(sent[0].RouteRules[0]), "not modelled")
	assert.JSONEq(t, `{"priority": 1, "description": "not modelled", "service": "projects/demo-project/global/backendServices/fresh", "matchRules": [{"prefixMatch": "/a"}],
		"routeAction": {"dynamicCompressionPolicy": {"compressionMode": "AUTOMATIC"}}}`, string(sent[0].RouteRules[1]))
}
