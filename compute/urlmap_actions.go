package compute

import (
	"net/http"
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
)

// URLRedirect answers with a redirect. Each part of the URL that it does not replace is kept.
type URLRedirect struct {
	// HTTPSRedirect is only for a map behind an HTTP proxy.
	HTTPSRedirect *bool  `json:"https_redirect,omitzero"`
	HostRedirect  string `json:"host_redirect,omitzero" validate:"max=255"`
	// PathRedirect replaces the whole path, and PrefixRedirect the part that was matched. Set at most one.
	PathRedirect         string               `json:"path_redirect,omitzero" validate:"max=1024" spec:"oneof=path"`
	PrefixRedirect       string               `json:"prefix_redirect,omitzero" validate:"max=1024" spec:"oneof=path"`
	StripQuery           *bool                `json:"strip_query,omitzero"`
	RedirectResponseCode RedirectResponseCode `json:"redirect_response_code,omitzero" validate:"oneof=MOVED_PERMANENTLY_DEFAULT FOUND SEE_OTHER TEMPORARY_REDIRECT PERMANENT_REDIRECT" spec:"implied=MOVED_PERMANENTLY_DEFAULT"`
}

// RedirectResponseCode is the HTTP status of a redirect.
type RedirectResponseCode string

// The statuses of a redirect.
const (
	RedirectResponseCodeMovedPermanently RedirectResponseCode = "MOVED_PERMANENTLY_DEFAULT" // 301
	RedirectResponseCodeFound            RedirectResponseCode = "FOUND"                     // 302
	RedirectResponseCodeSeeOther         RedirectResponseCode = "SEE_OTHER"                 // 303
	RedirectResponseCodeTemporary        RedirectResponseCode = "TEMPORARY_REDIRECT"        // 307, which keeps the method
	RedirectResponseCodePermanent        RedirectResponseCode = "PERMANENT_REDIRECT"        // 308, which keeps the method
)

var redirectStatuses = map[RedirectResponseCode]int{
	"": http.StatusMovedPermanently, RedirectResponseCodeMovedPermanently: http.StatusMovedPermanently, RedirectResponseCodeFound: http.StatusFound,
	RedirectResponseCodeSeeOther: http.StatusSeeOther, RedirectResponseCodeTemporary: http.StatusTemporaryRedirect, RedirectResponseCodePermanent: http.StatusPermanentRedirect,
}

// RouteAction says how a request is forwarded. A classic load balancer takes only URLRewrite.
type RouteAction struct {
	// WeightedBackendServices split the traffic, and take the place of the rule's service.
	WeightedBackendServices []WeightedBackendService `json:"weighted_backend_services,omitzero"`
	URLRewrite              *URLRewrite              `json:"url_rewrite,omitzero"`
	// Timeout runs from the end of the request, over all retries. The default is the backend service's.
	Timeout *Duration `json:"timeout,omitzero" spec:"presence"`
	// MaxStreamDuration runs from the start of the request. It is only for Cloud Service Mesh.
	MaxStreamDuration    *Duration             `json:"max_stream_duration,omitzero" spec:"presence"`
	RetryPolicy          *RetryPolicy          `json:"retry_policy,omitzero"`
	RequestMirrorPolicy  *RequestMirrorPolicy  `json:"request_mirror_policy,omitzero"`
	CORSPolicy           *CORSPolicy           `json:"cors_policy,omitzero"`
	FaultInjectionPolicy *FaultInjectionPolicy `json:"fault_injection_policy,omitzero"`
	CachePolicy          *RouteCachePolicy     `json:"cache_policy,omitzero" spec:"presence"`
}

// WeightedBackendService is one share of a split.
type WeightedBackendService struct {
	BackendService string `json:"backend_service,omitzero" validate:"required" ref:"compute:global/backendServices compute:global/backendBuckets compute:regions/*/backendServices compute:regions/*/backendBuckets,scoped"`
	// Weight counts against the sum of the split's weights. With 0 the service gets nothing.
	Weight *uint32 `json:"weight,omitzero" validate:"max=1000"`
	// HeaderAction runs first, before that of the rule.
	HeaderAction *HeaderAction `json:"header_action,omitzero"`
}

// URLRewrite changes the URL that the backend sees. Set at most one rewrite of the path.
type URLRewrite struct {
	HostRewrite string `json:"host_rewrite,omitzero" validate:"max=255"`
	// PathPrefixRewrite replaces the part of the path that was matched.
	PathPrefixRewrite string `json:"path_prefix_rewrite,omitzero" validate:"max=1024" spec:"oneof=path"`
	// PathTemplateRewrite builds a path from the variables of the rule's template: "/{user}/{file}".
	PathTemplateRewrite string `json:"path_template_rewrite,omitzero" spec:"oneof=path"`
}

// RetryPolicy says when a request is sent again.
type RetryPolicy struct {
	RetryConditions []RetryCondition `json:"retry_conditions,omitzero" validate:"dive,oneof=5xx gateway-error connect-failure retriable-4xx refused-stream cancelled deadline-exceeded internal resource-exhausted unavailable" spec:"unordered"`
	// NumRetries is 1 if it is unset or 0.
	NumRetries    *uint32   `json:"num_retries,omitzero" validate:"omitzero" spec:"implied=1"`
	PerTryTimeout *Duration `json:"per_try_timeout,omitzero"`
}

// RetryCondition is a failure after which a request is sent again.
type RetryCondition string

// The retry conditions. The last five are gRPC statuses.
const (
	RetryCondition5xx               RetryCondition = "5xx"           // or no answer at all
	RetryConditionGatewayError      RetryCondition = "gateway-error" // 502, 503 and 504
	RetryConditionConnectFailure    RetryCondition = "connect-failure"
	RetryConditionRetriable4xx      RetryCondition = "retriable-4xx" // 409
	RetryConditionRefusedStream     RetryCondition = "refused-stream"
	RetryConditionCancelled         RetryCondition = "cancelled"
	RetryConditionDeadlineExceeded  RetryCondition = "deadline-exceeded"
	RetryConditionInternal          RetryCondition = "internal"
	RetryConditionResourceExhausted RetryCondition = "resource-exhausted"
	RetryConditionUnavailable       RetryCondition = "unavailable"
)

// RequestMirrorPolicy copies requests to another service, whose answers are thrown away.
type RequestMirrorPolicy struct {
	BackendService string   `json:"backend_service,omitzero" validate:"required" ref:"compute:global/backendServices compute:regions/*/backendServices,scoped"`
	MirrorPercent  *float64 `json:"mirror_percent,omitzero" validate:"min=0,max=100" spec:"implied=100"`
}

// CORSPolicy has the load balancer answer for cross-origin requests.
type CORSPolicy struct {
	// An origin is allowed if it is in AllowOrigins or fits one of AllowOriginRegexes.
	AllowOrigins       []string `json:"allow_origins,omitzero"`
	AllowOriginRegexes []string `json:"allow_origin_regexes,omitzero" validate:"dive,re2"`
	AllowMethods       []string `json:"allow_methods,omitzero"`
	AllowHeaders       []string `json:"allow_headers,omitzero"`
	ExposeHeaders      []string `json:"expose_headers,omitzero"`
	AllowCredentials   *bool    `json:"allow_credentials,omitzero"`
	// MaxAge is the seconds for which a browser may keep the answer to a preflight request.
	MaxAge   *int32 `json:"max_age,omitzero"`
	Disabled *bool  `json:"disabled,omitzero"`
}

// FaultInjectionPolicy spoils some requests on purpose, to test their clients.
type FaultInjectionPolicy struct {
	Abort *FaultAbort `json:"abort,omitzero"`
	Delay *FaultDelay `json:"delay,omitzero"`
}

// FaultAbort answers a share of the requests with a fixed status.
type FaultAbort struct {
	HTTPStatus *uint32  `json:"http_status,omitzero" validate:"omitzero,min=200,max=599"`
	Percentage *float64 `json:"percentage,omitzero" validate:"min=0,max=100"`
}

// FaultDelay holds back a share of the requests.
type FaultDelay struct {
	FixedDelay *Duration `json:"fixed_delay,omitzero"`
	Percentage *float64  `json:"percentage,omitzero" validate:"min=0,max=100"`
}

// HeaderAction edits headers on the way to the backend and back. A classic load balancer has none.
type HeaderAction struct {
	RequestHeadersToAdd     []AddedHeader `json:"request_headers_to_add,omitzero"`
	RequestHeadersToRemove  []string      `json:"request_headers_to_remove,omitzero" spec:"unordered"`
	ResponseHeadersToAdd    []AddedHeader `json:"response_headers_to_add,omitzero"`
	ResponseHeadersToRemove []string      `json:"response_headers_to_remove,omitzero" spec:"unordered"`
}

// AddedHeader is a header that the load balancer sets.
type AddedHeader struct {
	HeaderName  string `json:"header_name,omitzero" validate:"required"`
	HeaderValue string `json:"header_value,omitzero"`
	// Replace drops the values that the header has; false adds to them. Set it: the default depends on the value.
	Replace *bool `json:"replace,omitzero"`
}

func (a *RouteAction) split() []WeightedBackendService {
	if a == nil {
		return nil
	}
	return a.WeightedBackendServices
}

func (a *RouteAction) rewrite() URLRewrite {
	if a == nil {
		return URLRewrite{}
	}
	return valueOrZero(a.URLRewrite)
}

func (w WeightedBackendService) takesTraffic() bool { return valueOrZero(w.Weight) > 0 }

func (d *Duration) inSeconds() float64 {
	return float64(valueOrZero(d.Seconds)) + float64(valueOrZero(d.Nanos))/1e9
}

func routeActionRules() []check.Rule {
	return []check.Rule{
		check.On("url-map-one-path-redirect", "API: HttpRedirectAction.pathRedirect", "A redirect replaces the path or its prefix, not both.", func(r check.Report, u *URLRedirect) {
			r.Exclusive(check.If("path_redirect", u.PathRedirect != ""), check.If("prefix_redirect", u.PrefixRedirect != ""))
		}),
		check.On("url-map-one-path-rewrite", "API: UrlRewrite.pathTemplateRewrite", "A path is rewritten by prefix or by template, not both.", func(r check.Report, u *URLRewrite) {
			r.Exclusive(check.If("path_prefix_rewrite", u.PathPrefixRewrite != ""), check.If("path_template_rewrite", u.PathTemplateRewrite != ""))
		}),
		check.On("url-map-some-weight", "API: HttpRouteAction.weightedBackendServices", "A split has a service whose weight is above 0.", func(r check.Report, a *RouteAction) {
			if len(a.split()) > 0 && !slices.ContainsFunc(a.split(), WeightedBackendService.takesTraffic) {
				r.OutOfRange("weighted_backend_services[0].weight", "must be above 0 for at least one of the services").Reads("weighted_backend_services[*].weight")
			}
		}),
		check.On("url-map-try-timeout", "API: HttpRetryPolicy.perTryTimeout", "The timeout of one try is above 0.", func(r check.Report, p *RetryPolicy) {
			if p.PerTryTimeout != nil && p.PerTryTimeout.inSeconds() == 0 {
				r.OutOfRange("per_try_timeout", "must be above 0; leave it out to use the route's timeout").Reads("per_try_timeout.seconds", "per_try_timeout.nanos")
			}
		}),
	}
}
