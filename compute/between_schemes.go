package compute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
)

// A load balancer is a chain: forwarding rule, proxy, URL map, backend services. Only its two ends
// say which type it is.

const schemeField = "load_balancing_scheme"

func schemeRules() []graph.Rule {
	return []graph.Rule{
		graph.On("forwarding-proxy-scope", "API: ForwardingRule.target", "A regional rule has a regional proxy and a managed scheme, or a global proxy, the scheme EXTERNAL and the Standard tier.", checkProxyScope),
		graph.Among("forwarding-service-scheme", "API: BackendService.loadBalancingScheme; BackendBucket.loadBalancingScheme", "A rule leads only to backends of its own scheme. A classic one may also lead to EXTERNAL_MANAGED ones.", checkChainSchemes),
		graph.On("forwarding-service-protocol", "https://github.com/PaloAltoNetworks/terraform-google-swfw-modules/issues/72", "A passthrough service has the protocol of its rule, or UNSPECIFIED.", checkPassthroughProtocol),
		graph.Among("url-map-service-scheme", "API: UrlMap; BackendService.loadBalancingScheme", "A map's services are for one type of proxy load balancer, but classic and EXTERNAL_MANAGED ones may mix.", eachOf[URLMap, RegionURLMap](checkMapSchemes)),
		graph.Among("url-map-service-protocol", "API: BackendService.protocol", "Outside a mesh, a map's services do not speak TCP, SSL or UDP.", eachOf[URLMap, RegionURLMap](checkMapProtocols)).Warns(),
	}
}

func isURLMap(m *graph.Member) bool { return isEither[URLMap, RegionURLMap](m) }

func isBackendService(m *graph.Member) bool { return isEither[BackendService, RegionBackendService](m) }

func isProxy(m *graph.Member) bool {
	return isEither[TargetHTTPProxy, TargetHTTPSProxy](m) || isEither[RegionTargetHTTPProxy, RegionTargetHTTPSProxy](m)
}

// schemeOf returns the scheme of a rule, a service or a bucket. Only a bucket can have none.
func schemeOf(m *graph.Member) LoadBalancingScheme {
	return cmp.Or(*model.At[LoadBalancingScheme](m.Model, schemeField), defaultScheme(m))
}

func defaultScheme(m *graph.Member) LoadBalancingScheme {
	switch m.Model.(type) {
	case *BackendBucket:
		return ""
	case *RegionBackendService:
		return LoadBalancingSchemeInternal
	default:
		return LoadBalancingSchemeExternal
	}
}

// schemeText words a member's scheme for a message.
func schemeText(m *graph.Member) string {
	if schemeOf(m) == "" {
		return "for external load balancers, having no scheme"
	}
	return withDefault(*model.At[LoadBalancingScheme](m.Model, schemeField), defaultScheme(m))
}

func isExternalScheme(scheme LoadBalancingScheme) bool {
	return scheme == LoadBalancingSchemeExternal || scheme == LoadBalancingSchemeExternalManaged
}

// served is a backend service or bucket, and the field of a URL map that leads to it.
type served struct {
	field   string
	backend *graph.Member
}

// servedBy returns the members that a map sends requests to, where their scheme is known.
func servedBy(urlMap *graph.Member) []served {
	var all []served
	for field, to := range urlMap.Targets() {
		isBackend := isBackendService(to) || modelAs[BackendBucket](to) != nil
		if isBackend && isRegional(to) == isRegional(urlMap) && !strings.HasPrefix(field, "tests[") && !to.Doubts(schemeField) {
			all = append(all, served{field, to})
		}
	}
	return all
}

// mapSchemes holds, for each URL map that was asked for, its first service and its first bucket of
// each scheme. Many rules may share a map of many services, and only these few need be compared.
type mapSchemes map[*graph.Member][]served

// behind returns those of a proxy's map.
func (known mapSchemes) behind(proxy *graph.Member) []served {
	urlMap := proxy.Target("url_map")
	if !isURLMap(urlMap) || isRegional(urlMap) != isRegional(proxy) {
		return nil
	}
	if _, done := known[urlMap]; !done {
		known[urlMap] = oneOfEachScheme(servedBy(urlMap))
	}
	return known[urlMap]
}

func oneOfEachScheme(all []served) []served {
	var few []served
	for _, s := range all {
		alike := func(other served) bool {
			return other.backend.Def == s.backend.Def && schemeOf(other.backend) == schemeOf(s.backend)
		}
		if !slices.ContainsFunc(few, alike) {
			few = append(few, s)
		}
	}
	return few
}

func checkProxyScope(r graph.Report, m *graph.Member, rule *ForwardingRule) {
	proxy, scheme := m.Target("target"), schemeOf(m)
	switch {
	case !isProxy(proxy):
	case isRegional(proxy):
		if scheme == LoadBalancingSchemeExternal || scheme == LoadBalancingSchemeInternal {
			r.Conflict(m, schemeField, proxy, "must be EXTERNAL_MANAGED or INTERNAL_MANAGED in front of %s, but is %s", proxy.Label, schemeText(m))
		}
	case scheme != LoadBalancingSchemeExternal:
		r.Conflict(m, "target", proxy, "must be a regional proxy under the scheme %s, but %s is global", scheme, proxy.Label).Reads(m, schemeField)
	case rule.NetworkTier == NetworkTierPremium:
		r.Conflict(m, "target", proxy, "is the global %s, which a regional rule takes only in the Standard tier; in the Premium tier use a global rule", proxy.Label).Reads(m, schemeField, "network_tier")
	}
}

func checkChainSchemes(r graph.Report, g *graph.Graph) {
	maps := mapSchemes{}
	for _, f := range frontendsOf(g) {
		m, scheme := f.member, schemeOf(f.member)
		if backend := m.Target("backend_service"); modelAs[RegionBackendService](backend) != nil && schemeOf(backend) != scheme {
			r.Conflict(m, schemeField, backend, "is %s, but %s is %s", schemeText(m), backend.Label, schemeText(backend)).Reads(backend, schemeField)
		}
		proxy := m.Target("target")
		// A regional rule that is at odds with its proxy has been reported for that.
		if !isProxy(proxy) || (isRegional(m) && scheme != LoadBalancingSchemeExternal) != isRegional(proxy) {
			continue
		}
		for _, s := range maps.behind(proxy) {
			if !leadsTo(scheme, s.backend) {
				urlMap := proxy.Target("url_map")
				r.Conflict(m, schemeField, s.backend, "is %s, but %s leads to %s, which is %s", schemeText(m), urlMap.Label, s.backend.Label, schemeText(s.backend)).
					Reads(proxy, "url_map").Reads(urlMap, s.field)
			}
		}
	}
}

// leadsTo reports whether a rule of the scheme may send requests, through a map, to a service or a bucket.
func leadsTo(scheme LoadBalancingScheme, backend *graph.Member) bool {
	switch schemeOf(backend) {
	case "":
		return scheme != LoadBalancingSchemeInternalManaged
	case LoadBalancingSchemeExternalManaged:
		return isExternalScheme(scheme) // A migration moves the services before the rule.
	default:
		return scheme == schemeOf(backend)
	}
}

func checkPassthroughProtocol(r graph.Report, m *graph.Member, rule *ForwardingRule) {
	to := m.Target("backend_service")
	backend := modelAs[RegionBackendService](to)
	if backend == nil || (backend.Protocol == "" && schemeOf(to) != LoadBalancingSchemeInternal) {
		return
	}
	front, back := cmp.Or(rule.IPProtocol, ForwardingProtocolTCP), cmp.Or(backend.Protocol, BackendProtocolTCP)
	if (back == BackendProtocolTCP || back == BackendProtocolUDP) && string(front) != string(back) {
		r.Conflict(m, "ip_protocol", to, "is %s, but the protocol of %s is %s; make them the same, or the service's UNSPECIFIED",
			withDefault(rule.IPProtocol, ForwardingProtocolTCP), to.Label, withDefault(backend.Protocol, BackendProtocolTCP)).Reads(to, "protocol", schemeField)
	}
}

func checkMapSchemes(r graph.Report, m *graph.Member) {
	var first *graph.Member
	for _, s := range oneOfEachScheme(servedBy(m)) {
		switch backend := s.backend; {
		case !isBackendService(backend):
		case viewOf(backend.Model).isPassthrough():
			r.Conflict(m, s.field, backend, "cannot be %s, which is %s and so for a passthrough load balancer; give it a managed scheme", backend.Label, schemeText(backend))
		case first == nil:
			first = backend
		case !isExternalScheme(schemeOf(first)) || !isExternalScheme(schemeOf(backend)):
			r.Conflict(m, s.field, backend, "is %s, which is %s, but the map also leads to %s, which is %s", backend.Label, schemeText(backend), first.Label, schemeText(first)).Reads(first, schemeField)
		}
	}
}

func checkMapProtocols(r graph.Report, m *graph.Member) {
	for _, s := range servedBy(m) {
		if !isBackendService(s.backend) || schemeOf(s.backend) == LoadBalancingSchemeInternalSelfManaged {
			continue
		}
		if protocol := viewOf(s.backend.Model).protocol; protocol == BackendProtocolTCP || protocol == BackendProtocolSSL || protocol == BackendProtocolUDP {
			r.Conflict(m, s.field, s.backend, "must speak a version of HTTP, but the protocol of %s is %s", s.backend.Label, protocol).Reads(s.backend, "protocol")
		}
	}
}
