package compute

import (
	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/ref"
)

var httpProxyKind = define("target_http_proxy", "TargetHttpProxy", func() row[TargetHTTPProxy] {
	type proxies = *api.TargetHttpProxiesClient
	return row[TargetHTTPProxy]{
		collection: global("targetHttpProxies", api.NewTargetHttpProxiesRESTClient),
		updates: []update{
			setter(unary(proxies.SetUrlMap), "urlMap", "url_map").unscoped(),
			patch(unary(proxies.Patch), "http_keep_alive_timeout_sec"),
		},
	}
})

var regionHTTPProxyKind = define("region_target_http_proxy", "RegionTargetHttpProxy", func() row[RegionTargetHTTPProxy] {
	return row[RegionTargetHTTPProxy]{
		collection: regional("targetHttpProxies", api.NewRegionTargetHttpProxiesRESTClient, api.NewTargetHttpProxiesRESTClient),
		updates:    []update{setter(unary((*api.RegionTargetHttpProxiesClient).SetUrlMap), "urlMap", "url_map")},
		rules:      regionHTTPProxyRules(),
	}
})

func regionHTTPProxyRules() []check.Rule {
	return []check.Rule{
		check.On("region-http-proxy-same-region", "Terraform provider: region_target_http_proxy references", "A regional HTTP proxy's URL map is in its own region.", func(r check.Report, p *RegionTargetHTTPProxy) {
			if location := ref.Parse(p.URLMap).Location; p.Region != "" && location != "" && location != p.Region {
				r.Conflict("url_map", "must be in the proxy's region %s, got %s", p.Region, check.Quote(location)).Reads("region")
			}
		}),
	}
}
