package compute

import (
	"cmp"

	"github.com/gcpspec/gcpspec/internal/check"
)

// serviceView is what the global and the regional backend service have in common, so that each rule
// and each step of an update is written once. Its slices and blocks are the model's own.
type serviceView struct {
	regional bool
	project  string
	// scheme has the kind's default in it, and schemeUnset says that it is that.
	scheme      LoadBalancingScheme
	schemeUnset bool

	backends     []Backend
	healthChecks []string
	protocol     BackendProtocol
	hasHAPolicy  bool

	affinity         SessionAffinity
	cookieTTL        *int32
	strongCookie     *AffinityCookie
	localityPolicy   LocalityPolicy
	consistentHash   *ConsistentHash
	customMetrics    []BackendServiceMetric
	serviceLBPolicy  string
	circuitBreakers  *CircuitBreakers
	outlierDetection *OutlierDetection

	enableCDN *bool
	cdn       *CDNPolicy
	iap       *IAP
	signing   *AWSV4Authentication
	tls       *BackendTLSSettings
	logging   *BackendLogConfig
}

func (s *BackendService) view() *serviceView {
	view := &serviceView{
		project: s.Project, scheme: cmp.Or(s.LoadBalancingScheme, LoadBalancingSchemeExternal), schemeUnset: s.LoadBalancingScheme == "",
		backends: s.Backends, healthChecks: s.HealthChecks, protocol: s.Protocol,
		affinity: s.SessionAffinity, cookieTTL: s.AffinityCookieTTLSec, strongCookie: s.StrongSessionAffinityCookie,
		localityPolicy: s.LocalityLBPolicy, consistentHash: s.ConsistentHash, customMetrics: s.CustomMetrics,
		serviceLBPolicy: s.ServiceLBPolicy, circuitBreakers: s.CircuitBreakers, outlierDetection: s.OutlierDetection,
		enableCDN: s.EnableCDN, cdn: s.CDNPolicy, iap: s.IAP, tls: s.TLSSettings, logging: s.LogConfig,
	}
	if s.SecuritySettings != nil {
		view.signing = s.SecuritySettings.AWSV4Authentication
	}
	return view
}

func (s *RegionBackendService) view() *serviceView {
	return &serviceView{
		regional: true, hasHAPolicy: s.HAPolicy != nil,
		project: s.Project, scheme: cmp.Or(s.LoadBalancingScheme, LoadBalancingSchemeInternal), schemeUnset: s.LoadBalancingScheme == "",
		backends: s.Backends, healthChecks: s.HealthChecks, protocol: s.Protocol,
		affinity: s.SessionAffinity, cookieTTL: s.AffinityCookieTTLSec, strongCookie: s.StrongSessionAffinityCookie,
		localityPolicy: s.LocalityLBPolicy, consistentHash: s.ConsistentHash, customMetrics: s.CustomMetrics,
		serviceLBPolicy: s.ServiceLBPolicy, circuitBreakers: s.CircuitBreakers, outlierDetection: s.OutlierDetection,
		enableCDN: s.EnableCDN, cdn: s.CDNPolicy, iap: s.IAP, tls: s.TLSSettings, logging: s.LogConfig,
	}
}

// viewOf takes a pointer to either kind of backend service.
func viewOf(service any) *serviceView { return service.(interface{ view() *serviceView }).view() }

func (s *serviceView) isPassthrough() bool {
	return s.scheme == LoadBalancingSchemeExternalPassthrough || (s.regional && (s.scheme == LoadBalancingSchemeInternal || s.scheme == LoadBalancingSchemeExternal))
}

func (s *serviceView) isClassic() bool { return !s.regional && s.scheme == LoadBalancingSchemeExternal }

func (s *serviceView) isManaged() bool {
	return s.scheme == LoadBalancingSchemeExternalManaged || s.scheme == LoadBalancingSchemeInternalManaged || s.scheme == LoadBalancingSchemeInternalSelfManaged
}

// isProxy is not the opposite of isPassthrough: a scheme that Google adds later is neither.
func (s *serviceView) isProxy() bool { return s.isClassic() || s.isManaged() }

func onService[T any](name, source, summary string, run func(check.Report, *serviceView)) check.Rule {
	return check.On(name, source, summary, func(r check.Report, service *T) { run(r, viewOf(service)) })
}

// clash returns the way to report a conflict. One with a default counts as a missing setting,
// since on an update the live resource may have another value.
func clash(r check.Report, withDefault bool) func(field, format string, args ...any) *check.Finding {
	if withDefault {
		return r.Missing
	}
	return r.Conflict
}

// forbid reports each field in use as not going with the service's scheme.
func (s *serviceView) forbid(r check.Report, reason string, fields ...check.Given) {
	scheme := string(s.scheme)
	if s.schemeUnset {
		scheme += ", the default"
	}
	for _, given := range fields {
		if given.Is {
			clash(r, s.schemeUnset)(given.Field, "%s, but load_balancing_scheme is %s", reason, scheme).Reads("load_balancing_scheme")
		}
	}
}

func (s *serviceView) needManaged(r check.Report, fields ...check.Given) {
	if s.isClassic() || s.isPassthrough() {
		s.forbid(r, "needs EXTERNAL_MANAGED, INTERNAL_MANAGED or INTERNAL_SELF_MANAGED", fields...)
	}
}
