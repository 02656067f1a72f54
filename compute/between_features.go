package compute

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
)

// A URL map or a proxy has no scheme, and yet some of its settings need one. Its backend services show which it is.

func featureRules() []graph.Rule {
	return []graph.Rule{
		graph.Among("url-map-scheme-features", "API: HttpRouteAction; HttpRouteRuleMatch.regexMatch; UrlMap.defaultCustomErrorResponsePolicy",
			"A classic map has no route action but a plain rewrite, and no templates or regular expressions. Cache policies and error pages are for EXTERNAL_MANAGED, and stream durations for a mesh.", checkMapFeatures(refusedMapFeatures)),
		graph.Among("url-map-idle-features", "API: UrlMap.headerAction; HttpHeaderMatch.rangeMatch; HttpRouteRuleMatch.metadataFilters",
			"A classic map has no header actions or range matches, and only a mesh has metadata filters.", checkMapFeatures(idleMapFeatures)).Warns(),
		graph.Among("proxy-scheme-certificates", "API: TargetHttpsProxy.sslCertificates, certificateMap",
			"A global proxy has a certificate, unless it is in a mesh. Certificate Manager's come in a map if it is external, and in a list if it is internal.", checkProxyFeatures(refusedProxyFeatures)),
		graph.Among("proxy-idle-features", "API: TargetHttpsProxy.httpKeepAliveTimeoutSec, proxyBind",
			"A classic proxy has no keep-alive timeout, only a mesh binds, and a cross-region internal proxy has no managed Compute certificate.", checkProxyFeatures(idleProxyFeatures)).Warns(),
	}
}

// limit says under which schemes a setting cannot be used, and what to say then.
type limit struct {
	reason  string
	against []LoadBalancingScheme
}

var (
	notClassic          = limit{"is not for the classic load balancer", []LoadBalancingScheme{LoadBalancingSchemeExternal}}
	onlyExternalManaged = limit{"is only for the scheme EXTERNAL_MANAGED", []LoadBalancingScheme{LoadBalancingSchemeExternal, LoadBalancingSchemeInternalManaged, LoadBalancingSchemeInternalSelfManaged}}
	onlyMesh            = limit{"is only for a service mesh", []LoadBalancingScheme{LoadBalancingSchemeExternal, LoadBalancingSchemeExternalManaged, LoadBalancingSchemeInternalManaged}}
)

// feature is a setting in use that not every scheme has.
type feature struct {
	field string
	limit
}

type features []feature

func (fs *features) add(used bool, l limit, block, field string) {
	if used {
		*fs = append(*fs, feature{fieldpath.Child(block, field), l})
	}
}

// report holds each feature against the first of the services whose scheme lacks it.
func (fs features) report(r graph.Report, m, urlMap *graph.Member, backends []served) {
	for _, f := range fs {
		at := slices.IndexFunc(backends, func(s served) bool {
			return isBackendService(s.backend) && slices.Contains(f.against, schemeOf(s.backend))
		})
		if at >= 0 {
			backend := backends[at].backend
			r.Conflict(m, f.field, backend, "%s, but %s is %s", f.reason, backend.Label, schemeText(backend)).Reads(urlMap)
		}
	}
}

func checkMapFeatures(used func(*graph.Member) features) func(graph.Report, *graph.Graph) {
	return eachOf[URLMap, RegionURLMap](func(r graph.Report, m *graph.Member) {
		used(m).report(r, m, m, oneOfEachScheme(servedBy(m)))
	})
}

func refusedMapFeatures(m *graph.Member) (fs features) {
	table := routeTableOf(m.Model)
	for d := range table.destinations() {
		if d.errorPages != nil {
			fs.add(true, onlyExternalManaged, "", d.field("custom_error_response_policy"))
		}
		if d.action == nil {
			continue
		}
		a, at := d.action, d.field("route_action")
		fs.add(len(a.WeightedBackendServices) > 0, notClassic, at, "weighted_backend_services")
		fs.add(model.Value(a.URLRewrite).PathTemplateRewrite != "", notClassic, at, "url_rewrite.path_template_rewrite")
		fs.add(a.Timeout != nil, notClassic, at, "timeout")
		fs.add(a.RetryPolicy != nil, notClassic, at, "retry_policy")
		fs.add(a.RequestMirrorPolicy != nil, notClassic, at, "request_mirror_policy")
		fs.add(a.CORSPolicy != nil, notClassic, at, "cors_policy")
		fs.add(a.FaultInjectionPolicy != nil, notClassic, at, "fault_injection_policy")
		fs.add(a.CachePolicy != nil, onlyExternalManaged, at, "cache_policy")
		fs.add(a.MaxStreamDuration != nil, onlyMesh, at, "max_stream_duration")
	}
	eachRouteMatch(table, func(at string, match *RouteMatch) {
		fs.add(match.PathTemplateMatch != "", notClassic, at, "path_template_match")
		fs.add(match.RegexMatch != "", notClassic, at, "regex_match")
		for i, header := range match.HeaderMatches {
			fs.add(header.RegexMatch != "", notClassic, fieldpath.Index(at+".header_matches", i), "regex_match")
		}
		for i, parameter := range match.QueryParameterMatches {
			fs.add(parameter.RegexMatch != "", notClassic, fieldpath.Index(at+".query_parameter_matches", i), "regex_match")
		}
	})
	return fs
}

func idleMapFeatures(m *graph.Member) (fs features) {
	table := routeTableOf(m.Model)
	fs.add(*model.At[*HeaderAction](m.Model, "header_action") != nil, notClassic, "", "header_action")
	for i := range table.matchers {
		matcher := &table.matchers[i]
		fs.add(matcher.HeaderAction != nil, notClassic, table.defaultOf(i).path(), "header_action")
		for j := range matcher.RouteRules {
			fs.add(matcher.RouteRules[j].HeaderAction != nil, notClassic, table.routeRule(i, j).path(), "header_action")
		}
	}
	eachRouteMatch(table, func(at string, match *RouteMatch) {
		fs.add(len(match.MetadataFilters) > 0, onlyMesh, at, "metadata_filters")
		for i, header := range match.HeaderMatches {
			fs.add(header.RangeMatch != nil, notClassic, fieldpath.Index(at+".header_matches", i), "range_match")
		}
	})
	return fs
}

func eachRouteMatch(table *routeTable, visit func(path string, match *RouteMatch)) {
	for i := range table.matchers {
		for j := range table.matchers[i].RouteRules {
			matches := table.matchers[i].RouteRules[j].MatchRules
			for k := range matches {
				visit(fieldpath.Index(table.routeRule(i, j).path()+".match_rules", k), &matches[k])
			}
		}
	}
}

func checkProxyFeatures(used func(*graph.Member) features) func(graph.Report, *graph.Graph) {
	return func(r graph.Report, g *graph.Graph) {
		maps := mapSchemes{}
		for _, m := range g.Members {
			if isEither[TargetHTTPProxy, TargetHTTPSProxy](m) {
				used(m).report(r, m, m.Target("url_map"), maps.behind(m))
			}
		}
	}
}

func refusedProxyFeatures(m *graph.Member) (fs features) {
	proxy := modelAs[TargetHTTPSProxy](m)
	if proxy == nil {
		return nil
	}
	needsMap := limit{"cannot list Certificate Manager certificates for an external load balancer, which takes them in certificate_map", []LoadBalancingScheme{LoadBalancingSchemeExternal, LoadBalancingSchemeExternalManaged}}
	needsList := limit{"is only for external load balancers", []LoadBalancingScheme{LoadBalancingSchemeInternalManaged}}
	fs.add(len(proxy.CertificateManagerCertificates) > 0, needsMap, "", "certificate_manager_certificates")
	fs.add(slices.ContainsFunc(proxy.SSLCertificates, func(name string) bool { return strings.Contains(name, "/certificates/") }), needsMap, "", "ssl_certificates")
	fs.add(proxy.CertificateMap != "", needsList, "", "certificate_map")
	hasNone := m.LeavesOut("ssl_certificates") && m.LeavesOut("certificate_manager_certificates") && m.LeavesOut("certificate_map") && m.LeavesOut("server_tls_policy")
	fs.add(hasNone, limit{"can be unset only beside other certificates, or in a service mesh", onlyMesh.against}, "", "ssl_certificates")
	return fs
}

func idleProxyFeatures(m *graph.Member) (fs features) {
	fs.add(*model.At[*int32](m.Model, "http_keep_alive_timeout_sec") != nil, notClassic, "", "http_keep_alive_timeout_sec")
	fs.add(model.Value(*model.At[*bool](m.Model, "proxy_bind")), onlyMesh, "", "proxy_bind")
	for field, to := range m.Targets() {
		if modelAs[ManagedSSLCertificate](to) != nil {
			fs.add(true, limit{"is " + to.Label + ", which only an external load balancer can have", []LoadBalancingScheme{LoadBalancingSchemeInternalManaged}}, "", field)
		}
	}
	return fs
}
