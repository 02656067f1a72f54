package compute

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
)

// SessionAffinity is what keeps a client on one endpoint.
type SessionAffinity string

// The sorts of session affinity.
const (
	SessionAffinityNone                  SessionAffinity = "NONE"
	SessionAffinityClientIP              SessionAffinity = "CLIENT_IP"
	SessionAffinityClientIPProto         SessionAffinity = "CLIENT_IP_PROTO"
	SessionAffinityClientIPPortProto     SessionAffinity = "CLIENT_IP_PORT_PROTO"
	SessionAffinityClientIPNoDestination SessionAffinity = "CLIENT_IP_NO_DESTINATION"
	SessionAffinityGeneratedCookie       SessionAffinity = "GENERATED_COOKIE"
	SessionAffinityHeaderField           SessionAffinity = "HEADER_FIELD"           // named in ConsistentHash
	SessionAffinityHTTPCookie            SessionAffinity = "HTTP_COOKIE"            // named in ConsistentHash
	SessionAffinityStrongCookie          SessionAffinity = "STRONG_COOKIE_AFFINITY" // holds when endpoints come and go
)

// AffinityCookie is a cookie that the load balancer sets if a request lacks it.
type AffinityCookie struct {
	Name string    `json:"name,omitzero"`
	Path string    `json:"path,omitzero"`
	TTL  *Duration `json:"ttl,omitzero" spec:"whole"`
}

// LocalityPolicy is a way to pick an endpoint within a zone.
type LocalityPolicy string

// The locality policies.
const (
	LocalityPolicyRoundRobin            LocalityPolicy = "ROUND_ROBIN"
	LocalityPolicyLeastRequest          LocalityPolicy = "LEAST_REQUEST"
	LocalityPolicyRingHash              LocalityPolicy = "RING_HASH"
	LocalityPolicyRandom                LocalityPolicy = "RANDOM"
	LocalityPolicyOriginalDestination   LocalityPolicy = "ORIGINAL_DESTINATION"
	LocalityPolicyMaglev                LocalityPolicy = "MAGLEV"
	LocalityPolicyWeightedMaglev        LocalityPolicy = "WEIGHTED_MAGLEV"      // weights come from health checks
	LocalityPolicyWeightedRoundRobin    LocalityPolicy = "WEIGHTED_ROUND_ROBIN" // weights come from custom metrics
	LocalityPolicyWeightedGCPRendezvous LocalityPolicy = "WEIGHTED_GCP_RENDEZVOUS"
)

// LocalityPolicyChoice is either a built-in policy or a custom one.
type LocalityPolicyChoice struct {
	Policy       *BuiltInLocalityPolicy `json:"policy,omitzero" spec:"oneof=policy"`
	CustomPolicy *CustomLocalityPolicy  `json:"custom_policy,omitzero" spec:"oneof=policy"`
}

// BuiltInLocalityPolicy names a policy that gRPC has.
type BuiltInLocalityPolicy struct {
	Name LocalityPolicy `json:"name,omitzero" validate:"required,oneof=ROUND_ROBIN LEAST_REQUEST RING_HASH RANDOM ORIGINAL_DESTINATION MAGLEV WEIGHTED_MAGLEV WEIGHTED_ROUND_ROBIN WEIGHTED_GCP_RENDEZVOUS"`
}

// CustomLocalityPolicy names a policy that the gRPC clients have registered.
type CustomLocalityPolicy struct {
	Name string `json:"name,omitzero" validate:"required,max=256"`
	// Data is a JSON object, which the policy is given as its config.
	Data string `json:"data,omitzero"`
}

// ConsistentHash says what RING_HASH and MAGLEV hash.
type ConsistentHash struct {
	HTTPCookie     *AffinityCookie `json:"http_cookie,omitzero"`
	HTTPHeaderName string          `json:"http_header_name,omitzero"`
	// MinimumRingSize defaults to 1024. A larger ring spreads the load more evenly.
	MinimumRingSize *int64 `json:"minimum_ring_size,omitzero" validate:"min=0" spec:"implied=1024"`
}

// BackendServiceMetric is a measure of load that the endpoints report in their responses.
type BackendServiceMetric struct {
	Name string `json:"name,omitzero" validate:"required,metricname,max=64"`
	// DryRun only records the metric.
	DryRun *bool `json:"dry_run,omitzero"`
}

// CircuitBreakers limit what each proxy has open to a service at one time. Google sets no limit
// but for one retry; Terraform sends 1024 connections and requests, and 3 retries.
type CircuitBreakers struct {
	MaxConnections     *int32 `json:"max_connections,omitzero" validate:"min=0"`
	MaxPendingRequests *int32 `json:"max_pending_requests,omitzero" validate:"min=0"`
	MaxRequests        *int32 `json:"max_requests,omitzero" validate:"min=0"`
	// MaxRequestsPerConnection turns keep-alive off if it is 1.
	MaxRequestsPerConnection *int32 `json:"max_requests_per_connection,omitzero" validate:"min=0"`
	MaxRetries               *int32 `json:"max_retries,omitzero" validate:"min=0" spec:"implied=1"`
}

// OutlierDetection has each proxy stop using, for a while, the endpoints that keep failing.
type OutlierDetection struct {
	// Interval is the time between two looks at the endpoints. The default is a second.
	Interval *Duration `json:"interval,omitzero" spec:"whole"`
	// BaseEjectionTime, by default 30 seconds, is multiplied by the number of an endpoint's ejections.
	BaseEjectionTime   *Duration `json:"base_ejection_time,omitzero" spec:"whole"`
	MaxEjectionPercent *int32    `json:"max_ejection_percent,omitzero" validate:"min=0,max=100" spec:"implied=50"`

	// ConsecutiveErrors counts any 5xx, and ConsecutiveGatewayFailure only 502 to 504. The defaults are 5 and 3.
	ConsecutiveErrors         *int32 `json:"consecutive_errors,omitzero" validate:"min=0" spec:"implied=5"`
	ConsecutiveGatewayFailure *int32 `json:"consecutive_gateway_failure,omitzero" validate:"min=0" spec:"implied=3"`

	// Each of these is the chance, in percent, that a finding ejects. For ConsecutiveErrors it is 0
	// unless set, and for the others 100.
	EnforcingConsecutiveErrors         *int32 `json:"enforcing_consecutive_errors,omitzero" validate:"min=0,max=100"`
	EnforcingConsecutiveGatewayFailure *int32 `json:"enforcing_consecutive_gateway_failure,omitzero" validate:"min=0,max=100" spec:"implied=100"`
	EnforcingSuccessRate               *int32 `json:"enforcing_success_rate,omitzero" validate:"min=0,max=100" spec:"implied=100"`

	// Success rates are compared once 5 endpoints have had 100 requests each in an interval, unless these say otherwise.
	SuccessRateMinimumHosts  *int32 `json:"success_rate_minimum_hosts,omitzero" validate:"min=0" spec:"implied=5"`
	SuccessRateRequestVolume *int32 `json:"success_rate_request_volume,omitzero" validate:"min=0" spec:"implied=100"`
	// SuccessRateStdevFactor is in thousandths of a standard deviation below the mean. The default is 1900.
	SuccessRateStdevFactor *int32 `json:"success_rate_stdev_factor,omitzero" validate:"min=0" spec:"implied=1900"`
}

// DynamicForwarding lets a service extension choose the destination of each request.
type DynamicForwarding struct {
	IPPortSelection *IPPortSelection `json:"ip_port_selection,omitzero"`
	ForwardProxy    *ForwardProxy    `json:"forward_proxy,omitzero"`
}

// IPPortSelection forwards to an address and port that the extension names.
type IPPortSelection struct {
	Enabled *bool `json:"enabled,omitzero"`
}

// ForwardProxy makes the load balancer a forward proxy.
type ForwardProxy struct {
	Enabled   *bool            `json:"enabled,omitzero"`
	ProxyMode ForwardProxyMode `json:"proxy_mode,omitzero" validate:"oneof=DIRECT_FORWARDING CLOUD_RUN"`
}

// ForwardProxyMode is where a forward proxy sends requests.
type ForwardProxyMode string

// The modes of a forward proxy.
const (
	ForwardProxyModeDirect   ForwardProxyMode = "DIRECT_FORWARDING"
	ForwardProxyModeCloudRun ForwardProxyMode = "CLOUD_RUN"
)

func serviceTrafficRules[T any]() []check.Rule {
	return []check.Rule{
		onService[T]("backend-strong-cookie", "API: BackendService.strongSessionAffinityCookie", "STRONG_COOKIE_AFFINITY has its cookie.", func(r check.Report, s *serviceView) {
			if s.affinity == SessionAffinityStrongCookie && s.strongCookie == nil {
				r.Missing("strong_session_affinity_cookie", "is required with the session_affinity STRONG_COOKIE_AFFINITY").Reads("session_affinity")
			}
		}),
		onService[T]("backend-lb-policy-scheme", "API: BackendService.serviceLbPolicy", "A service load balancing policy is for the managed schemes and for meshes.", func(r check.Report, s *serviceView) {
			s.needManaged(r, check.If("service_lb_policy", s.serviceLBPolicy != ""))
		}),
		onService[T]("backend-traffic-scheme", "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/1783", "Outlier detection, circuit breakers and consistent hashing are for the managed schemes and for meshes.", func(r check.Report, s *serviceView) {
			s.needManaged(r, check.If("outlier_detection", s.outlierDetection != nil), check.If("circuit_breakers", s.circuitBreakers != nil), check.If("consistent_hash", s.consistentHash != nil))
		}).Warns(),
		onService[T]("backend-affinity-settings", "API: BackendService.consistentHash", "Cookies and hashing go with the affinity and the locality policy that use them.", checkAffinitySettings).Warns(),
	}
}

// hashes reports whether the locality policy, or the default for the service's affinity, is a consistent hash.
func (s *serviceView) hashes() bool {
	if s.localityPolicy == "" {
		return s.affinity != "" && s.affinity != SessionAffinityNone
	}
	return s.localityPolicy == LocalityPolicyRingHash || s.localityPolicy == LocalityPolicyMaglev
}

func checkAffinitySettings(r check.Report, s *serviceView) {
	needs := func(given check.Given, affinities ...SessionAffinity) {
		if given.Is && !slices.Contains(affinities, s.affinity) {
			r.Conflict(given.Field, "has no effect without a session_affinity such as %s", affinities[0]).Reads("session_affinity")
		}
	}
	if s.consistentHash != nil && !s.hashes() {
		r.Conflict("consistent_hash", "has no effect unless locality_lb_policy is RING_HASH or MAGLEV").Reads("locality_lb_policy", "session_affinity")
	}
	hash := model.Value(s.consistentHash)
	needs(check.If("affinity_cookie_ttl_sec", isNonZero(s.cookieTTL)), SessionAffinityGeneratedCookie, SessionAffinityHTTPCookie)
	needs(check.If("strong_session_affinity_cookie", s.strongCookie != nil), SessionAffinityStrongCookie)
	needs(check.If("consistent_hash.http_cookie", hash.HTTPCookie != nil), SessionAffinityHTTPCookie)
	needs(check.If("consistent_hash.http_header_name", hash.HTTPHeaderName != ""), SessionAffinityHeaderField)
}

// settleAffinity drops what the live service had for an affinity or a locality policy that it is leaving.
func settleAffinity(service any, live, want, next *serviceView) {
	if want.strongCookie == nil && live.affinity == SessionAffinityStrongCookie && next.affinity != live.affinity {
		set[*AffinityCookie](service, "strong_session_affinity_cookie", nil)
	}
	if want.consistentHash == nil && live.hashes() && !next.hashes() {
		set[*ConsistentHash](service, "consistent_hash", nil)
	}
}

func meshRules() []check.Rule {
	return []check.Rule{
		check.On("backend-stream-duration-scheme", "API: BackendService.maxStreamDuration", "Only a mesh limits the duration of streams.", func(r check.Report, s *BackendService) {
			if s.LoadBalancingScheme != LoadBalancingSchemeInternalSelfManaged {
				s.view().forbid(r, "needs INTERNAL_SELF_MANAGED", check.If("max_stream_duration", s.MaxStreamDuration != nil))
			}
		}),
		check.On("backend-locality-policies", "API: BackendService.localityLbPolicies", "Each of the locality policies is built-in or custom, and none is listed twice.", checkLocalityPolicies),
		check.On("backend-locality-policy-data", "API: BackendServiceLocalityLoadBalancingPolicyConfigCustomPolicy.data", "A custom policy's data is a JSON object.", func(r check.Report, p *CustomLocalityPolicy) {
			if p.Data != "" && (!json.Valid([]byte(p.Data)) || !strings.HasPrefix(strings.TrimSpace(p.Data), "{")) {
				r.Add(check.Invalid, "data", "must be a JSON object, got %s", check.Quote(p.Data))
			}
		}),
	}
}

func checkLocalityPolicies(r check.Report, s *BackendService) {
	seen := map[[2]string]bool{}
	for i, choice := range s.LocalityLBPolicies {
		at := fieldpath.Index("locality_lb_policies", i)
		field, name := "policy", string(model.Value(choice.Policy).Name)
		if choice.CustomPolicy != nil {
			field, name = "custom_policy", choice.CustomPolicy.Name
		}
		switch {
		case choice.Policy == nil && choice.CustomPolicy == nil:
			r.Missing(at+".policy", "is required, unless custom_policy is set").Reads(at + ".custom_policy")
		case choice.Policy != nil && choice.CustomPolicy != nil:
			r.Exclusive(check.If(at+".policy", true), check.If(at+".custom_policy", true))
		case seen[[2]string{field, name}]:
			r.Add(check.Duplicate, at+"."+field+".name", "must be unique, but an earlier policy is %s too", check.Quote(name))
		}
		seen[[2]string{field, name}] = true
	}
}
