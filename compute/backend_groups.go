package compute

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// Backend is one group of a backend service, and how much traffic it takes. It is given whole: an update
// removes what it leaves out, but keeps the live mode, scaler, utilization and traffic duration.
type Backend struct {
	// Group is the path or URL of an instance group or a network endpoint group. A name is not enough.
	Group       string `json:"group,omitzero" validate:"required" ref:"compute:regions/*/networkEndpointGroups compute:zones/*/networkEndpointGroups compute:global/networkEndpointGroups compute:zones/*/instanceGroups compute:regions/*/instanceGroups,noname,url"`
	Description string `json:"description,omitzero"`

	// BalancingMode says which limits tell that the group is full. The default is UTILIZATION.
	// Serverless, internet and Private Service Connect groups need neither a mode nor limits.
	BalancingMode BalancingMode `json:"balancing_mode,omitzero" validate:"oneof=UTILIZATION RATE CONNECTION CUSTOM_METRICS IN_FLIGHT" spec:"implied=UTILIZATION,filled"`
	// CapacityScaler multiplies the limits: from 0.1 to the default of 1, or 0 to drain the group.
	CapacityScaler *float64 `json:"capacity_scaler,omitzero" validate:"min=0,max=1" spec:"implied=1,filled,float32"`
	// MaxUtilization is a share of an instance group's CPU.
	MaxUtilization *float64 `json:"max_utilization,omitzero" validate:"min=0,max=1" spec:"filled,float32"`
	// The rates are requests a second.
	MaxRate            *int32   `json:"max_rate,omitzero" validate:"min=0"`
	MaxRatePerInstance *float64 `json:"max_rate_per_instance,omitzero" validate:"min=0" spec:"float32"`
	MaxRatePerEndpoint *float64 `json:"max_rate_per_endpoint,omitzero" validate:"min=0" spec:"float32"`

	MaxConnections            *int32 `json:"max_connections,omitzero" validate:"min=0"`
	MaxConnectionsPerInstance *int32 `json:"max_connections_per_instance,omitzero" validate:"min=0"`
	MaxConnectionsPerEndpoint *int32 `json:"max_connections_per_endpoint,omitzero" validate:"min=0"`

	MaxInFlightRequests            *int32          `json:"max_in_flight_requests,omitzero" validate:"min=0"`
	MaxInFlightRequestsPerInstance *int32          `json:"max_in_flight_requests_per_instance,omitzero" validate:"min=0"`
	MaxInFlightRequestsPerEndpoint *int32          `json:"max_in_flight_requests_per_endpoint,omitzero" validate:"min=0"`
	TrafficDuration                TrafficDuration `json:"traffic_duration,omitzero" validate:"oneof=SHORT LONG TRAFFIC_DURATION_UNSPECIFIED" spec:"filled"`

	CustomMetrics []BackendMetric   `json:"custom_metrics,omitzero" spec:"key=name"`
	Preference    BackendPreference `json:"preference,omitzero" validate:"oneof=PREFERRED DEFAULT PREFERENCE_UNSPECIFIED" spec:"implied=DEFAULT"`
	// Failover keeps the group of a regional passthrough load balancer in reserve; see [FailoverPolicy].
	Failover *bool `json:"failover,omitzero"`
}

// BalancingMode is the measure of a backend's load.
type BalancingMode string

// The balancing modes.
const (
	BalancingModeUtilization   BalancingMode = "UTILIZATION"
	BalancingModeRate          BalancingMode = "RATE"
	BalancingModeConnection    BalancingMode = "CONNECTION"
	BalancingModeCustomMetrics BalancingMode = "CUSTOM_METRICS"
	BalancingModeInFlight      BalancingMode = "IN_FLIGHT"
)

// TrafficDuration says how long a backend's requests tend to take.
type TrafficDuration string

// The traffic durations.
const (
	TrafficDurationShort TrafficDuration = "SHORT"
	TrafficDurationLong  TrafficDuration = "LONG"
)

// BackendPreference says whether a backend is filled before the others.
type BackendPreference string

// The preferences.
const (
	BackendPreferencePreferred BackendPreference = "PREFERRED"
	BackendPreferenceDefault   BackendPreference = "DEFAULT"
)

// BackendMetric is a measure of load that a backend reports, for the mode CUSTOM_METRICS.
type BackendMetric struct {
	Name string `json:"name,omitzero" validate:"required,metricname,max=64"`
	// MaxUtilization is the reported value at which the backend is full.
	MaxUtilization *float64 `json:"max_utilization,omitzero" validate:"min=0,max=1" spec:"filled,float32"`
	// DryRun only records the metric.
	DryRun *bool `json:"dry_run,omitzero"`
}

func metricName(value, _ string) string {
	return check.Must(check.Word(value, check.Lower, check.Lower|check.Digits, "-_."),
		"must have only lowercase letters, digits, -, _ and ., start with a letter and end in a letter or digit")
}

// What a group is shows in its path, but for the type of a regional or global endpoint group.

func (b *Backend) groupIs(pattern string) bool {
	path := ref.Relative(b.Group)
	return ref.Matches(path, pattern) || ref.Matches(path, "projects/*/"+pattern)
}

func (b *Backend) isInstanceGroup() bool  { return b.groupIs("*/*/instanceGroups/*") }
func (b *Backend) isZonalEndpoints() bool { return b.groupIs("zones/*/networkEndpointGroups/*") }
func (b *Backend) hasMachines() bool      { return b.isInstanceGroup() || b.isZonalEndpoints() }

func isNonZero[N int32 | float64](n *N) bool { return model.Value(n) != 0 }

// Terraform's plans have 0 for a limit that is unset, so these count 0 as not in use.

func (b *Backend) rateLimits() []check.Given {
	return []check.Given{
		check.If("max_rate", isNonZero(b.MaxRate)),
		check.If("max_rate_per_instance", isNonZero(b.MaxRatePerInstance)),
		check.If("max_rate_per_endpoint", isNonZero(b.MaxRatePerEndpoint)),
	}
}

func (b *Backend) connectionLimits() []check.Given {
	return []check.Given{
		check.If("max_connections", isNonZero(b.MaxConnections)),
		check.If("max_connections_per_instance", isNonZero(b.MaxConnectionsPerInstance)),
		check.If("max_connections_per_endpoint", isNonZero(b.MaxConnectionsPerEndpoint)),
	}
}

func (b *Backend) inFlightLimits() []check.Given {
	return []check.Given{
		check.If("max_in_flight_requests", isNonZero(b.MaxInFlightRequests)),
		check.If("max_in_flight_requests_per_instance", isNonZero(b.MaxInFlightRequestsPerInstance)),
		check.If("max_in_flight_requests_per_endpoint", isNonZero(b.MaxInFlightRequestsPerEndpoint)),
	}
}

// settleBackends drops the utilization that a live backend had for a mode that it is leaving.
func settleBackends(live, want, next []Backend) {
	modes := make(map[string]BalancingMode, len(live))
	for _, b := range live {
		modes[b.Group] = b.BalancingMode
	}
	// Next has the wanted backends in their order, and each group in its live spelling.
	for i, b := range want {
		if b.MaxUtilization == nil && next[i].BalancingMode != modes[next[i].Group] {
			next[i].MaxUtilization = nil
		}
	}
}

// backendRules are those that need only the backend itself.
func backendRules() []check.Rule {
	return []check.Rule{
		check.On("backend-capacity-scaler", "API: Backend.capacityScaler", "A capacity scaler is 0, or at least 0.1.", func(r check.Report, b *Backend) {
			if scaler := model.Value(b.CapacityScaler); scaler > 0 && scaler < 0.1 {
				r.OutOfRange("capacity_scaler", "must be 0, or from 0.1 to 1; got %v", scaler)
			}
		}),
		check.On("backend-zonal-group-mode", providerIssue+"9400", "A zonal endpoint group is not balanced by UTILIZATION, the default.", func(r check.Report, b *Backend) {
			if b.isZonalEndpoints() && (b.BalancingMode == "" || b.BalancingMode == BalancingModeUtilization) {
				clash(r, b.BalancingMode == "")("balancing_mode", "must be a mode such as RATE or CONNECTION for a zonal endpoint group; UTILIZATION, the default, is for instance groups").Reads("group")
			}
		}),
		check.On("backend-rate-target", providerIssue+"12537", "The mode RATE has a rate.", func(r check.Report, b *Backend) {
			if b.BalancingMode == BalancingModeRate && b.hasMachines() && b.MaxRate == nil && b.MaxRatePerInstance == nil && b.MaxRatePerEndpoint == nil {
				r.Missing("balancing_mode", "is RATE, which needs max_rate, max_rate_per_instance or max_rate_per_endpoint").Reads("group", "max_rate", "max_rate_per_instance", "max_rate_per_endpoint")
			}
		}),
		check.On("backend-utilization-group", providerIssue+"6876", "Only instance groups have a max_utilization. Terraform leaves it out for others, so only a plan or an apply objects.", func(r check.Report, b *Backend) {
			if r.Applied() && isNonZero(b.MaxUtilization) && b.Group != "" && !b.hasMachines() {
				r.Conflict("max_utilization", "cannot be set for a serverless, internet or Private Service Connect group; remove it").Reads("group")
			}
		}),
		check.On("backend-limits-fit-mode", "API: Backend.balancingMode", "A backend has no limit that its mode ignores.", checkLimitsFitMode).Warns(),
		check.On("backend-one-rate", providerIssue+"1051", "A rate is for the group or for an instance, not both.", func(r check.Report, b *Backend) {
			r.Exclusive(check.If("max_rate", isNonZero(b.MaxRate)), check.If("max_rate_per_instance", isNonZero(b.MaxRatePerInstance)))
		}),
		check.On("backend-one-limit", "API: Backend.maxRate", "A limit is given once: for the group, an instance or an endpoint.", func(r check.Report, b *Backend) {
			r.Exclusive(b.rateLimits()...)
			r.Exclusive(b.connectionLimits()...)
			r.Exclusive(b.inFlightLimits()...)
		}).Warns(),
	}
}

func checkLimitsFitMode(r check.Report, b *Backend) {
	var idle []check.Given
	switch b.BalancingMode {
	case BalancingModeRate:
		idle = append(b.connectionLimits(), check.If("max_utilization", isNonZero(b.MaxUtilization)))
	case BalancingModeConnection:
		idle = b.rateLimits()
	default:
		return
	}
	r.Forbid("balancing_mode", "has no effect under the mode "+string(b.BalancingMode), slices.Concat(idle, b.inFlightLimits())...)
}

// eachBackend makes a check of a service from a check of one of its backends. At gives the path of a field of that backend.
func eachBackend(run func(r check.Report, s *serviceView, b *Backend, at func(string) string)) func(check.Report, *serviceView) {
	return func(r check.Report, s *serviceView) {
		for i := range s.backends {
			run(r, s, &s.backends[i], func(field string) string { return fieldpath.Child(fieldpath.Index("backends", i), field) })
		}
	}
}

// serviceBackendRules are those that hold between a service and its backends.
func serviceBackendRules[T any]() []check.Rule {
	return []check.Rule{
		onService[T]("backend-group-once", "API: BackendService.backends", "No group is a backend twice, however it is spelled.", checkGroupsDiffer),
		onService[T]("backend-health-check", "API: BackendService.healthChecks", "Instance groups and zonal endpoint groups need a health check, and global internet groups take none.", checkHealthChecks),
		onService[T]("backend-not-all-drained", "API: Backend.capacityScaler", "A service's only backend is not drained.", func(r check.Report, s *serviceView) {
			if len(s.backends) == 1 && s.backends[0].hasMachines() && s.isProxy() && s.backends[0].CapacityScaler != nil && *s.backends[0].CapacityScaler == 0 {
				r.Conflict("backends[0].capacity_scaler", "cannot be 0 on the only backend").Reads("load_balancing_scheme", "backends[0].group")
			}
		}),
		onService[T]("backend-connection-target", "https://github.com/hashicorp/terraform/issues/11630", "Behind a proxy, the mode CONNECTION has a limit.", eachBackend(checkConnectionTarget)),
		onService[T]("backend-connection-protocol", "https://github.com/GoogleCloudPlatform/gke-autoneg-controller/issues/86", "Behind a proxy, HTTP and HTTPS are not balanced by CONNECTION.", eachBackend(checkConnectionProtocol)),
		onService[T]("backend-failover-scheme", "API: Backend.failover", "Only a regional passthrough service has failover backends.", eachBackend(func(r check.Report, s *serviceView, b *Backend, at func(string) string) {
			if model.Value(b.Failover) && (!s.regional || s.isProxy()) {
				r.Conflict(at("failover"), "is only for a regional service with the scheme INTERNAL or EXTERNAL").Reads("load_balancing_scheme")
			}
		})),
		onService[T]("backend-metrics-scheme", "API: BackendCustomMetric.name", "Custom metrics are for the managed schemes and for meshes.", checkMetricsScheme),
	}
}

func checkGroupsDiffer(r check.Report, s *serviceView) {
	first := make(map[string]int, len(s.backends))
	for i, b := range s.backends {
		path := strings.TrimPrefix(ref.Relative(b.Group), "projects/"+s.project+"/")
		earlier, seen := first[path]
		if !seen {
			first[path] = i
		} else if path != "" {
			other := fieldpath.Index("backends", earlier)
			r.Add(check.Duplicate, fieldpath.Index("backends", i)+".group", "must be unique, but %s has that group too", other).Reads(other + ".group")
		}
	}
}

func checkHealthChecks(r check.Report, s *serviceView) {
	for i, b := range s.backends {
		group := fieldpath.Index("backends", i) + ".group"
		switch {
		case len(s.healthChecks) == 0 && b.hasMachines() && !s.hasHAPolicy:
			r.Missing("health_checks", "needs a health check, since %s is an instance group or a zonal endpoint group", group).Reads(group, "ha_policy")
		case len(s.healthChecks) > 0 && b.groupIs("global/networkEndpointGroups/*"):
			r.Conflict("health_checks", "cannot be set, since %s is an internet endpoint group", group).Reads(group)
		}
	}
}

func checkConnectionTarget(r check.Report, s *serviceView, b *Backend, at func(string) string) {
	hasLimit := b.MaxConnections != nil || b.MaxConnectionsPerInstance != nil || b.MaxConnectionsPerEndpoint != nil
	if b.BalancingMode == BalancingModeConnection && !hasLimit && b.hasMachines() && s.isProxy() {
		r.Missing(at("balancing_mode"), "is CONNECTION, which behind a proxy needs max_connections, max_connections_per_instance or max_connections_per_endpoint").
			Reads("load_balancing_scheme", at("group"), at("max_connections"), at("max_connections_per_instance"), at("max_connections_per_endpoint"))
	}
}

func checkConnectionProtocol(r check.Report, s *serviceView, b *Backend, at func(string) string) {
	speaksHTTP := s.protocol == BackendProtocolHTTP || s.protocol == BackendProtocolHTTPS
	if b.BalancingMode == BalancingModeConnection && speaksHTTP && s.isProxy() && s.scheme != LoadBalancingSchemeInternalSelfManaged {
		r.Conflict(at("balancing_mode"), "cannot be CONNECTION with the protocol %s; use RATE or UTILIZATION", s.protocol).Reads("protocol", "load_balancing_scheme")
	}
}

func checkMetricsScheme(r check.Report, s *serviceView) {
	s.needManaged(r, check.If("custom_metrics", len(s.customMetrics) > 0))
	for i, b := range s.backends {
		if len(b.CustomMetrics) > 0 {
			s.needManaged(r, check.If(fieldpath.Index("backends", i)+".custom_metrics", true))
		}
	}
}
