package compute

import (
	"cmp"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// CDNPolicy says what Cloud CDN caches for a backend service, and for how long. Times are in seconds.
type CDNPolicy struct {
	// CacheMode defaults to CACHE_ALL_STATIC. USE_ORIGIN_HEADERS takes none of the three TTLs,
	// and FORCE_CACHE_ALL no MaxTTL.
	CacheMode CacheMode `json:"cache_mode,omitzero" validate:"oneof=CACHE_ALL_STATIC USE_ORIGIN_HEADERS FORCE_CACHE_ALL" spec:"filled"`
	// DefaultTTL is for responses that state no lifetime, and MaxTTL caps those that do. With 0, every request goes to the origin.
	DefaultTTL *int32 `json:"default_ttl,omitzero" validate:"min=0,max=31622400" spec:"filled"`
	MaxTTL     *int32 `json:"max_ttl,omitzero" validate:"min=0,max=31622400" spec:"filled"`
	// ClientTTL caps the lifetime that clients are told. The default is an hour.
	ClientTTL *int32 `json:"client_ttl,omitzero" validate:"min=0,max=31622400" spec:"filled"`
	// ServeWhileStale is how long an expired response may still be served. The default is a day.
	ServeWhileStale *int32 `json:"serve_while_stale,omitzero" validate:"min=0,max=604800" spec:"filled"`
	// SignedURLCacheMaxAgeSec is the lifetime of responses to signed URLs. The default is an hour.
	SignedURLCacheMaxAgeSec *int64 `json:"signed_url_cache_max_age_sec,omitzero" validate:"min=0" spec:"filled"`

	// NegativeCaching caches errors and redirects too. With NegativeCachingPolicy, only the statuses listed there.
	NegativeCaching       *bool                `json:"negative_caching,omitzero"`
	NegativeCachingPolicy []NegativeCachingTTL `json:"negative_caching_policy,omitzero" spec:"key=code,whole"`
	// RequestCoalescing lets requests that miss the cache together share one request to the origin.
	RequestCoalescing           *bool               `json:"request_coalescing,omitzero" spec:"filled"`
	BypassCacheOnRequestHeaders []CacheBypassHeader `json:"bypass_cache_on_request_headers,omitzero" validate:"max=5" spec:"unordered"`
	CacheKeyPolicy              *CacheKeyPolicy     `json:"cache_key_policy,omitzero" spec:"presence"`
}

// BucketCDNPolicy is a [CDNPolicy] for a backend bucket, which has less choice of cache key.
type BucketCDNPolicy struct {
	CacheMode               CacheMode `json:"cache_mode,omitzero" validate:"oneof=CACHE_ALL_STATIC USE_ORIGIN_HEADERS FORCE_CACHE_ALL" spec:"filled"`
	DefaultTTL              *int32    `json:"default_ttl,omitzero" validate:"min=0,max=31622400" spec:"filled"`
	MaxTTL                  *int32    `json:"max_ttl,omitzero" validate:"min=0,max=31622400" spec:"filled"`
	ClientTTL               *int32    `json:"client_ttl,omitzero" validate:"min=0,max=31622400" spec:"filled"`
	ServeWhileStale         *int32    `json:"serve_while_stale,omitzero" validate:"min=0,max=604800" spec:"filled"`
	SignedURLCacheMaxAgeSec *int64    `json:"signed_url_cache_max_age_sec,omitzero" validate:"min=0" spec:"filled"`

	NegativeCaching             *bool                 `json:"negative_caching,omitzero"`
	NegativeCachingPolicy       []NegativeCachingTTL  `json:"negative_caching_policy,omitzero" spec:"key=code,whole"`
	RequestCoalescing           *bool                 `json:"request_coalescing,omitzero" spec:"filled"`
	BypassCacheOnRequestHeaders []CacheBypassHeader   `json:"bypass_cache_on_request_headers,omitzero" validate:"max=5" spec:"unordered"`
	CacheKeyPolicy              *BucketCacheKeyPolicy `json:"cache_key_policy,omitzero"`
}

// CacheMode says which responses are cached.
type CacheMode string

// The cache modes.
const (
	CacheModeAllStatic        CacheMode = "CACHE_ALL_STATIC"   // images, media, scripts and styles, and whatever asks for it
	CacheModeUseOriginHeaders CacheMode = "USE_ORIGIN_HEADERS" // only what asks for it
	CacheModeForceAll         CacheMode = "FORCE_CACHE_ALL"    // even what is marked private
)

// NegativeCachingTTL is the lifetime, in seconds, of responses with one status.
type NegativeCachingTTL struct {
	Code *int32 `json:"code,omitzero" validate:"required,oneof=300 301 302 307 308 404 405 410 421 451 501"`
	TTL  *int32 `json:"ttl,omitzero" validate:"min=0,max=1800"`
}

// CacheBypassHeader names a header whose presence sends a request past the cache.
type CacheBypassHeader struct {
	HeaderName string `json:"header_name,omitzero" validate:"required" spec:"form=fold"`
}

// CacheKeyPolicy says which parts of a request tell one cached response from another. Set all three
// bools: Terraform sends false for one that is unset, and Google documents no default.
type CacheKeyPolicy struct {
	IncludeHost        *bool `json:"include_host,omitzero"`
	IncludeProtocol    *bool `json:"include_protocol,omitzero"`
	IncludeQueryString *bool `json:"include_query_string,omitzero"`
	// The lists name query parameters: the only ones that count, or the ones that do not.
	QueryStringWhitelists []string `json:"query_string_whitelists,omitzero" spec:"unordered,oneof=query" wire:"queryStringWhitelist"`
	QueryStringBlacklists []string `json:"query_string_blacklists,omitzero" spec:"unordered,oneof=query" wire:"queryStringBlacklist"`
	IncludeHTTPHeaders    []string `json:"include_http_headers,omitzero" spec:"unordered,form=fold"`
	IncludeNamedCookies   []string `json:"include_named_cookies,omitzero" spec:"unordered"`
}

// BucketCacheKeyPolicy adds query parameters and headers to a bucket's cache key.
type BucketCacheKeyPolicy struct {
	QueryStringWhitelists []string `json:"query_string_whitelists,omitzero" spec:"unordered" wire:"queryStringWhitelist"`
	IncludeHTTPHeaders    []string `json:"include_http_headers,omitzero" spec:"unordered,form=fold"`
}

// CompressionMode says whether Cloud CDN compresses text for clients that accept it.
type CompressionMode string

// The compression modes.
const (
	CompressionModeAutomatic CompressionMode = "AUTOMATIC"
	CompressionModeDisabled  CompressionMode = "DISABLED"
)

// cdnPolicy is either policy. They name their common fields alike, so those are reached by name.
type cdnPolicy interface{ CDNPolicy | BucketCDNPolicy }

func cacheModeOf(policy any) CacheMode { return *model.At[CacheMode](policy, "cache_mode") }

func cacheTTL(policy any, field string) **int32 { return model.At[*int32](policy, field) }

// refusedTTLs are the fields that Google refuses under a mode, even if they are 0.
func (m CacheMode) refusedTTLs() []string {
	switch m {
	case CacheModeUseOriginHeaders:
		return []string{"default_ttl", "max_ttl", "client_ttl"}
	case CacheModeForceAll:
		return []string{"max_ttl"}
	default:
		return nil
	}
}

// dropRefusedTTLs makes a policy that was read fit to be sent.
func dropRefusedTTLs[P cdnPolicy](policy *P) {
	if policy == nil {
		return
	}
	for _, field := range cacheModeOf(policy).refusedTTLs() {
		*cacheTTL(policy, field) = nil
	}
}

// prepareCDN keeps the TTLs that Google reports to no purpose out of the comparison, also where a wanted
// model has them from a read.
func prepareCDN[P cdnPolicy](live, want *P) {
	if live != nil && want != nil && cacheModeOf(live) == cacheModeOf(want) {
		for _, field := range cacheModeOf(live).refusedTTLs() {
			if model.Value(*cacheTTL(live, field)) == model.Value(*cacheTTL(want, field)) {
				*cacheTTL(want, field) = nil
			}
		}
	}
	dropRefusedTTLs(live)
}

// settleCDN returns the policy that a resource is to have. What the live one had for a mode or a switch that
// it is leaving goes with it.
func settleCDN[P cdnPolicy](want, next *P) *P {
	if want == nil {
		return next
	}
	next = cmp.Or(next, new(P))
	// A wanted 0 or false is no change from unset, but left out of the call it would become Google's default.
	fields, given := schema.Open(want)
	_, settled := schema.Open(next)
	for _, f := range fields.Fields {
		if f.Is(schema.Filled) && !f.IsSet(f.In(settled)) {
			f.In(settled).Set(f.In(given))
		}
	}
	for _, field := range cacheModeOf(next).refusedTTLs() {
		if !isNonZero(*cacheTTL(want, field)) {
			*cacheTTL(next, field) = nil
		}
	}
	caching := *model.At[*bool](want, "negative_caching")
	if caching != nil && !*caching {
		set(next, "negative_caching_policy", *model.At[[]NegativeCachingTTL](want, "negative_caching_policy"))
	}
	return next
}

func cdnRules[P cdnPolicy]() []check.Rule {
	return []check.Rule{
		check.On("cdn-ttls-fit-mode", providerIssue+"18860", "USE_ORIGIN_HEADERS takes no TTL, and FORCE_CACHE_ALL no max_ttl. Where Terraform leaves them out itself, only a plan or an apply objects.", checkTTLsFitMode[P]),
		check.On("cdn-default-ttl", "API: BackendServiceCdnPolicy.defaultTtl", "The default TTL is not above the maximum.", func(r check.Report, policy *P) {
			ttl, most := model.Value(*cacheTTL(policy, "default_ttl")), *cacheTTL(policy, "max_ttl")
			if most != nil && ttl > *most && cacheModeOf(policy).refusedTTLs() == nil {
				r.OutOfRange("default_ttl", "must be at most max_ttl, %d; got %d", *most, ttl).Reads("max_ttl", "cache_mode")
			}
		}),
		check.On("cdn-negative-caching", "API: BackendServiceCdnPolicy.negativeCachingPolicy", "Lifetimes for errors need negative caching.", func(r check.Report, policy *P) {
			caching := *model.At[*bool](policy, "negative_caching")
			if !model.Value(caching) && len(*model.At[[]NegativeCachingTTL](policy, "negative_caching_policy")) > 0 {
				clash(r, caching == nil)("negative_caching_policy", "needs negative_caching to be true").Reads("negative_caching")
			}
		}),
	}
}

func checkTTLsFitMode[P cdnPolicy](r check.Report, policy *P) {
	mode := cacheModeOf(policy)
	providerDrops := check.Parent[BackendBucket](r) != nil || (check.Parent[BackendService](r) != nil && mode == CacheModeUseOriginHeaders)
	for _, field := range mode.refusedTTLs() {
		ttl := *cacheTTL(policy, field)
		if (r.Applied() && ttl != nil) || (!providerDrops && isNonZero(ttl)) {
			r.Conflict(field, "cannot be set with the cache_mode %s", mode).Reads("cache_mode")
		}
	}
}

func serviceCDNRules[T any]() []check.Rule {
	return append(cdnRules[CDNPolicy](),
		check.On("cdn-one-query-list", "API: CacheKeyPolicy.queryStringWhitelist", "A cache key lists the query parameters to keep or those to drop, not both.", func(r check.Report, p *CacheKeyPolicy) {
			r.Exclusive(check.If("query_string_whitelists", len(p.QueryStringWhitelists) > 0), check.If("query_string_blacklists", len(p.QueryStringBlacklists) > 0))
		}),
		check.On("cdn-query-list-in-use", "API: CacheKeyPolicy.includeQueryString", "A list of query parameters needs include_query_string.", func(r check.Report, p *CacheKeyPolicy) {
			if !model.Value(p.IncludeQueryString) {
				r.Forbid("include_query_string", "has no effect unless include_query_string is true",
					check.If("query_string_whitelists", len(p.QueryStringWhitelists) > 0), check.If("query_string_blacklists", len(p.QueryStringBlacklists) > 0))
			}
		}).Warns(),
		onService[T]("cdn-scheme", "API: BackendService.enableCDN", cdnSchemeSummary, func(r check.Report, s *serviceView) {
			if model.Value(s.enableCDN) && (s.regional || (s.scheme != LoadBalancingSchemeExternal && s.scheme != LoadBalancingSchemeExternalManaged)) {
				r.Conflict("enable_cdn", "is only for a global service with the scheme EXTERNAL or EXTERNAL_MANAGED").Reads("load_balancing_scheme")
			}
		}).Warns(),
	)
}

const cdnSchemeSummary = "Cloud CDN is for global external load balancers."

// customHeaderRule checks the named lists of a T.
func customHeaderRule[T any](fields ...string) check.Rule {
	return check.On("backend-custom-header", "API: BackendService.customRequestHeaders", "A custom header is a name, a colon and a value.", func(r check.Report, resource *T) {
		for _, field := range fields {
			for i, header := range *model.At[[]string](resource, field) {
				// The value may be a credential for the origin, so the message does not quote it.
				if name, _, found := strings.Cut(header, ":"); !found || !check.Only(strings.TrimSpace(name), check.Alphanumeric, "!#$%&'*+-.^_`|~") {
					r.Add(check.Invalid, fieldpath.Index(field, i), "must have the form Name:value")
				}
			}
		}
	}).Warns()
}
