package compute

import (
	"cmp"
	"reflect"

	"github.com/gcpspec/gcpspec/internal/check"
)

// RouteCachePolicy sets up Cloud CDN for one route of a global external load balancer.
type RouteCachePolicy struct {
	CacheMode CacheMode `json:"cache_mode,omitzero" validate:"oneof=CACHE_ALL_STATIC USE_ORIGIN_HEADERS FORCE_CACHE_ALL BYPASS_CACHE" spec:"implied=CACHE_ALL_STATIC"`
	// DefaultTTL is for responses that state no lifetime. It is an hour if unset; 0 means "always revalidate".
	DefaultTTL *Duration `json:"default_ttl,omitzero" spec:"presence"`
	// MaxTTL caps what a response may ask for. It is a day if unset.
	MaxTTL *Duration `json:"max_ttl,omitzero" spec:"presence"`
	// ClientTTL caps the lifetime that browsers are told. It is an hour if unset.
	ClientTTL *Duration `json:"client_ttl,omitzero" spec:"presence"`
	// ServeWhileStale is how long an expired response may still be served. It is a day if unset; 0 turns that off.
	ServeWhileStale *Duration `json:"serve_while_stale,omitzero" spec:"presence"`
	// NegativeCaching caches errors and redirects too. It is on if unset.
	NegativeCaching *bool `json:"negative_caching,omitzero" spec:"implied=true"`
	// NegativeCachingPolicies replace all of Google's lifetimes for errors and redirects.
	NegativeCachingPolicies []RouteNegativeCachingPolicy `json:"negative_caching_policies,omitzero" spec:"key=code" wire:"negativeCachingPolicy"`
	// RequestCoalescing lets misses at the same time share a request to the backend. It is on if unset.
	RequestCoalescing             *bool                `json:"request_coalescing,omitzero" spec:"implied=true"`
	CacheBypassRequestHeaderNames []string             `json:"cache_bypass_request_header_names,omitzero" validate:"max=5" spec:"unordered,form=fold"`
	CacheKeyPolicy                *RouteCacheKeyPolicy `json:"cache_key_policy,omitzero" spec:"presence"`
}

// CacheModeBypass caches nothing. Only a route can have this mode.
const CacheModeBypass CacheMode = "BYPASS_CACHE"

// RouteNegativeCachingPolicy is the lifetime of the responses with one status, up to half an hour.
type RouteNegativeCachingPolicy struct {
	Code *int32    `json:"code,omitzero" validate:"required,oneof=300 301 302 307 308 404 405 410 421 451 501"`
	TTL  *Duration `json:"ttl,omitzero"`
}

// RouteCacheKeyPolicy says what tells cached responses apart. A route to a bucket takes only
// IncludedQueryParameters and IncludedHeaderNames.
type RouteCacheKeyPolicy struct {
	IncludeProtocol    *bool `json:"include_protocol,omitzero"`
	IncludeHost        *bool `json:"include_host,omitzero"`
	IncludeQueryString *bool `json:"include_query_string,omitzero"`
	// Set at most one of the two lists of query parameters.
	IncludedQueryParameters []string `json:"included_query_parameters,omitzero" spec:"unordered"`
	ExcludedQueryParameters []string `json:"excluded_query_parameters,omitzero" spec:"unordered"`
	IncludedHeaderNames     []string `json:"included_header_names,omitzero" spec:"unordered"`
	IncludedCookieNames     []string `json:"included_cookie_names,omitzero" validate:"max=5" spec:"unordered"`
}

func routeCacheRules() []check.Rule {
	const halfHour, week, leapYear = 1800, 7 * 86400, 366 * 86400
	return []check.Rule{
		check.On("url-map-cache-not-empty", "API: HttpRouteAction.cachePolicy", "A cache policy sets something.", func(r check.Report, a *RouteAction) {
			if a.CachePolicy != nil && reflect.ValueOf(*a.CachePolicy).IsZero() {
				r.Missing("cache_policy", "needs at least one setting, such as cache_mode").ReadsAllOf("cache_policy")
			}
		}),
		check.On("url-map-cache-mode-ttls", "API: CachePolicy.maxTtl", "`max_ttl` is only for CACHE_ALL_STATIC, and USE_ORIGIN_HEADERS takes no TTL.", func(r check.Report, p *RouteCachePolicy) {
			mode := cmp.Or(p.CacheMode, CacheModeAllStatic)
			if mode == CacheModeAllStatic {
				return
			}
			fromOrigin := mode == CacheModeUseOriginHeaders
			r.Forbid("cache_mode", "cannot be set when cache_mode is "+check.Quote(mode), check.If("max_ttl", p.MaxTTL != nil),
				check.If("default_ttl", fromOrigin && p.DefaultTTL != nil), check.If("client_ttl", fromOrigin && p.ClientTTL != nil))
		}),
		check.On("url-map-cache-ttl-limits", "API: CachePolicy.defaultTtl", "A TTL is at most 366 days and at most `max_ttl`, and `serve_while_stale` at most a week.", func(r check.Report, p *RouteCachePolicy) {
			limitSeconds(r, "max_ttl", p.MaxTTL, leapYear)
			limitSeconds(r, "serve_while_stale", p.ServeWhileStale, week)
			belowMax := func(field string, ttl *Duration) {
				limitSeconds(r, field, ttl, leapYear)
				if ttl != nil && p.MaxTTL != nil && ttl.inSeconds() > p.MaxTTL.inSeconds() {
					r.OutOfRange(field+".seconds", "must be at most max_ttl, %.10g; got %.10g", p.MaxTTL.inSeconds(), ttl.inSeconds()).ReadsAllOf("max_ttl", field)
				}
			}
			belowMax("default_ttl", p.DefaultTTL)
			belowMax("client_ttl", p.ClientTTL)
		}),
		check.On("url-map-negative-ttl-limit", "API: CachePolicyNegativeCachingPolicy.ttl", "An error is cached for at most half an hour.", func(r check.Report, p *RouteNegativeCachingPolicy) {
			limitSeconds(r, "ttl", p.TTL, halfHour)
		}),
		check.On("url-map-negative-caching-on", "API: CachePolicy.negativeCachingPolicy", "Lifetimes for errors need `negative_caching`.", func(r check.Report, p *RouteCachePolicy) {
			if len(p.NegativeCachingPolicies) > 0 && p.NegativeCaching != nil && !*p.NegativeCaching {
				r.Conflict("negative_caching_policies", "cannot be set while negative_caching is false").Reads("negative_caching")
			}
		}),
		check.On("url-map-cache-one-query-list", "API: CachePolicyCacheKeyPolicy.includedQueryParameters", "A cache key includes or excludes query parameters, not both.", func(r check.Report, k *RouteCacheKeyPolicy) {
			r.Exclusive(check.If("included_query_parameters", len(k.IncludedQueryParameters) > 0), check.If("excluded_query_parameters", len(k.ExcludedQueryParameters) > 0))
		}),
	}
}

func limitSeconds(r check.Report, field string, d *Duration, most int) {
	if d != nil && d.inSeconds() > float64(most) {
		r.OutOfRange(field+".seconds", "must be at most %d, got %.10g", most, d.inSeconds()).Reads(field + ".nanos")
	}
}

// checkBucketCacheKey takes false for unset, since Terraform's state has it wherever a config is silent.
func checkBucketCacheKey(r check.Report, d destination) {
	if d.action == nil || d.action.CachePolicy == nil || d.action.CachePolicy.CacheKeyPolicy == nil || !isBucketPath(d.service) {
		return
	}
	key, at := d.action.CachePolicy.CacheKeyPolicy, d.field("route_action.cache_policy.cache_key_policy.")
	r.Forbid(d.field("service"), "cannot be set on a route to a backend bucket",
		check.If(at+"include_protocol", valueOrZero(key.IncludeProtocol)), check.If(at+"include_host", valueOrZero(key.IncludeHost)),
		check.If(at+"include_query_string", valueOrZero(key.IncludeQueryString)),
		check.If(at+"excluded_query_parameters", len(key.ExcludedQueryParameters) > 0), check.If(at+"included_cookie_names", len(key.IncludedCookieNames) > 0))
}
