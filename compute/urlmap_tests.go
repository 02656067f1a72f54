package compute

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// mostURLMapTests is Google's limit, and that of the tag on Tests.
const mostURLMapTests = 100

// URLMapTest is a request and where the map has to send it. Validate runs it.
type URLMapTest struct {
	// Path may have a query.
	Path        string             `json:"path,omitzero" validate:"required"`
	Host        string             `json:"host,omitzero" validate:"required"`
	Headers     []URLMapTestHeader `json:"headers,omitzero"`
	Description string             `json:"description,omitzero"`

	// Service has to get the request. For a redirect, set ExpectedRedirectResponseCode instead.
	Service                      string `json:"service,omitzero" ref:"compute:global/backendServices compute:global/backendBuckets compute:regions/*/backendServices compute:regions/*/backendBuckets,scoped"`
	ExpectedRedirectResponseCode *int32 `json:"expected_redirect_response_code,omitzero" validate:"omitzero"`
	// ExpectedOutputURL is where the redirect points, or what the backend is asked for after any rewrite.
	ExpectedOutputURL string `json:"expected_output_url,omitzero"`
}

// URLMapTestHeader is a header of a test's request.
type URLMapTestHeader struct {
	Name  string `json:"name,omitzero" validate:"required"`
	Value string `json:"value,omitzero"`
}

func urlMapTestRules() []check.Rule {
	return []check.Rule{
		check.On("url-map-test-expects", "API: UrlMapTest.service", "A test expects something, and not both a service and a redirect.", func(r check.Report, t *URLMapTest) {
			const codeField = "expected_redirect_response_code"
			redirects := valueOrZero(t.ExpectedRedirectResponseCode) != 0
			r.Exclusive(check.If("service", t.Service != ""), check.If(codeField, redirects))
			if t.Service == "" && t.ExpectedOutputURL == "" && !redirects {
				r.Missing("service", "is required, unless expected_output_url is set").Reads("expected_output_url", codeField)
			}
		}),
		check.On("url-map-test-host", "API: UrlMapTest.headers", "A test's Host header agrees with its host.", func(r check.Report, t *URLMapTest) {
			for i, header := range t.Headers {
				if strings.EqualFold(header.Name, "host") && !strings.EqualFold(header.Value, t.Host) {
					r.Conflict(fieldpath.Index("headers", i)+".value", "must be the test's host %s, got %s", check.Quote(t.Host), check.Quote(header.Value)).Reads("host")
				}
			}
		}),
	}
}

// The rules that run the tests go last among a map's, since they pass over whatever an earlier rule found wrong.

func testsPassRule() check.Rule {
	return check.On("url-map-tests-pass", "API: UrlMap.tests", "Each of a global map's tests passes, as far as that can be decided offline.", func(r check.Report, m *URLMap) {
		runURLMapTests(r, routeTableOf(m))
	})
}

// regionTestsPassRule only warns: by gcloud's url-maps validate, Google runs tests only for global external load balancers.
func regionTestsPassRule() check.Rule {
	return check.On("region-url-map-tests-pass", "API: UrlMap.tests", "Each of a regional map's tests passes, as far as that can be decided offline.", func(r check.Report, m *RegionURLMap) {
		runURLMapTests(r, routeTableOf(m))
	}).Warns()
}

func runURLMapTests(r check.Report, t *routeTable) {
	if len(t.tests) == 0 || len(t.tests) > mostURLMapTests {
		return
	}
	router := newRouter(t)
	for i := range t.tests {
		in := t.tests[i].request()
		chosen, err := router.route(in)
		if err != nil {
			continue
		}
		field, fault := t.testFault(&t.tests[i], in, chosen)
		if fault == "" {
			continue
		}
		// On an update, the live map supplies what the model leaves unset, and may pass the test with it.
		code := check.Conflict
		mayGainRewrite := field == "expected_output_url" && chosen.redirect == nil && chosen.action == nil
		if chosen.level == mapDefault && (t.hostRules == nil || mayGainRewrite) {
			code = check.Required
		}
		at := fieldpath.Index("tests", i)
		finding := r.Add(code, at+"."+field, "fails: %s %s, by %s", check.Quote(in.String()), fault, chosen.describe())
		finding.ReadsAllOf(at, "host_rules", "extra")
		if chosen.level == mapDefault {
			finding.ReadsAllOf("default_service", "default_url_redirect", "default_route_action")
		} else {
			finding.ReadsAllOf(fieldpath.Index("path_matchers", chosen.matcher))
			finding.Reads("path_matchers[*].name")
		}
	}
}

func (t *URLMapTest) request() *routeRequest {
	in := &routeRequest{routeURL: routeURL{host: t.Host}, header: http.Header{}}
	target, _, _ := strings.Cut(t.Path, "#")
	in.path, in.query, _ = strings.Cut(target, "?")
	for _, header := range t.Headers {
		in.header.Add(header.Name, header.Value)
	}
	return in
}

// testFault returns the expectation that a route does not meet, and what the route does instead.
func (t *routeTable) testFault(test *URLMapTest, in *routeRequest, chosen route) (field, fault string) {
	services, status := chosen.services(), 0
	if chosen.redirect != nil {
		status = redirectStatuses[chosen.redirect.RedirectResponseCode]
	}
	expectedStatus := int(valueOrZero(test.ExpectedRedirectResponseCode))
	switch {
	case test.Service != "" && !slices.ContainsFunc(services, func(service string) bool { return t.maybeSameService(service, test.Service) }):
		field = "service"
	case expectedStatus != 0 && expectedStatus != status:
		field = "expected_redirect_response_code"
	default:
		out, known := chosen.output(in.routeURL)
		if known && contradicts(test.ExpectedOutputURL, out) {
			return "expected_output_url", "becomes " + check.Quote(out.String())
		}
		return "", ""
	}
	if status != 0 {
		return field, fmt.Sprintf("is redirected with status %d", status)
	}
	for i, service := range services {
		services[i] = check.Quote(service)
	}
	return field, "goes to " + strings.Join(services, " or ")
}

// services includes those with no weight, since the API does not say how a test counts them.
func (d destination) services() []string {
	if d.service != "" {
		return []string{d.service}
	}
	var services []string
	for _, share := range d.action.split() {
		services = append(services, share.BackendService)
	}
	return services
}

func (d destination) describe() string {
	if d.isDefault() {
		return "the default of " + cmp.Or(d.path(), "the map")
	}
	return d.path()
}

// maybeSameService allows for a project or a region that the config has yet to supply.
func (t *routeTable) maybeSameService(a, b string) bool {
	x, y := ref.Parse(a).Or(t.id), ref.Parse(b).Or(t.id)
	return ref.Base(a) == ref.Base(b) && isBucketPath(a) == isBucketPath(b) &&
		(x.Project == "" || y.Project == "" || ref.SameProject(x.Project, y.Project))
}

// contradicts reports whether a URL is surely not the expected one. Out has a scheme only after a redirect to HTTPS.
func contradicts(expected string, out routeURL) bool {
	scheme, rest, isURL := strings.Cut(expected, "://")
	if !isURL {
		return false
	}
	rest, _, _ = strings.Cut(rest, "#")
	rest, query, _ := strings.Cut(rest, "?")
	host, path, _ := strings.Cut(rest, "/")
	name, port := splitHostPort(host)
	outName, outPort := splitHostPort(out.host)
	return (out.scheme != "" && !strings.EqualFold(scheme, out.scheme)) || !strings.EqualFold(name, outName) ||
		(port != "" && outPort != "" && port != outPort) || "/"+path != out.path || query != out.query
}
