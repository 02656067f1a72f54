package compute

import (
	"net/http"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var certificateFields = []string{"ssl_certificates", "certificate_manager_certificates"}

var proxyKind = define("target_https_proxy", "TargetHttpsProxy", func() row[TargetHTTPSProxy] {
	type proxies = *api.TargetHttpsProxiesClient
	hasMap := func(d *kind.Delta) bool { return d.Next.Body["certificateMap"] != nil }
	certificateMap := setter(unary(proxies.SetCertificateMap), "certificateMap", "certificate_map")
	return proxyRow[TargetHTTPSProxy](global("targetHttpsProxies", api.NewTargetHttpsProxiesRESTClient),
		setter(unary(proxies.SetUrlMap), "urlMap", "url_map").unscoped(),
		// A proxy has to keep a certificate or a map throughout, so a map is set before the certificates
		// change, and removed after.
		certificateMap.when(hasMap),
		setter(unary(proxies.SetSslCertificates), "sslCertificates", certificateFields...).unscoped().when(hasCertificates),
		emptyCertificates(unary(proxies.Patch)).unless(hasCertificates),
		certificateMap.unless(hasMap),
		setter(unary(proxies.SetSslPolicy), "sslPolicy", "ssl_policy"),
		setter(unary(proxies.SetQuicOverride), "quicOverride", "quic_override"),
		patch(unary(proxies.Patch), "server_tls_policy", "authorization_policy", "tls_early_data", "http_keep_alive_timeout_sec"),
	)
})

var regionProxyKind = define("region_target_https_proxy", "RegionTargetHttpsProxy", func() row[RegionTargetHTTPSProxy] {
	type proxies = *api.RegionTargetHttpsProxiesClient
	r := proxyRow[RegionTargetHTTPSProxy](regional("targetHttpsProxies", api.NewRegionTargetHttpsProxiesRESTClient, api.NewTargetHttpsProxiesRESTClient),
		setter(unary(proxies.SetUrlMap), "urlMap", "url_map"),
		setter(unary(proxies.SetSslCertificates), "sslCertificates", certificateFields...).when(hasCertificates),
		emptyCertificates(unary(proxies.Patch)).unless(hasCertificates),
		patch(unary(proxies.Patch), "ssl_policy", "server_tls_policy", "http_keep_alive_timeout_sec"),
	)
	r.rules = append(r.rules, regionProxyRules()...)
	return r
})

func proxyRow[T any](c collection, updates ...update) row[T] {
	return row[T]{
		collection: c,
		updates:    updates,
		rules:      certificateRules[T](),
		mapping:    []model.Hook{model.HookOn(encodeCertificates[T], func(proxy *T, _ wire.Object) { sortCertificates(proxy) })},
		hooks:      kind.Hooks[T]{Prepare: func(_, want *T) { sortCertificates(want) }},
	}
}

func hasCertificates(d *kind.Delta) bool {
	return len(wire.As[[]any](d.Next.Body, "sslCertificates")) > 0
}

// emptyCertificates goes by PATCH, as gcloud does, since the setter needs at least one.
func emptyCertificates(m method) update {
	return update{method: m, fields: certificateFields, calls: func(w writer) []kind.Call {
		if w.Next.Body["certificateMap"] == nil {
			w.Refuse("ssl_certificates", "cannot be emptied on a live proxy, unless a certificate_map takes its place")
		}
		return w.guarded(w.call(http.MethodPatch, "", wire.Object{"sslCertificates": []any{}}), "fingerprint")
	}}
}
