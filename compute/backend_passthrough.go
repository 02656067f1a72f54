package compute

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// ConnectionTrackingPolicy says how a passthrough load balancer keeps a connection on its backend.
type ConnectionTrackingPolicy struct {
	TrackingMode                             TrackingMode          `json:"tracking_mode,omitzero" validate:"oneof=PER_CONNECTION PER_SESSION" spec:"implied=PER_CONNECTION"`
	ConnectionPersistenceOnUnhealthyBackends ConnectionPersistence `json:"connection_persistence_on_unhealthy_backends,omitzero" validate:"oneof=DEFAULT_FOR_PROTOCOL NEVER_PERSIST ALWAYS_PERSIST" spec:"implied=DEFAULT_FOR_PROTOCOL"`
	// IdleTimeoutSec is from 600, the default, to 57600 on an internal load balancer. An external one has 60.
	IdleTimeoutSec *int32 `json:"idle_timeout_sec,omitzero" validate:"omitzero,min=1,max=57600" spec:"filled"`
	// EnableStrongAffinity is for external load balancers, in projects that Google has allowed it.
	EnableStrongAffinity *bool `json:"enable_strong_affinity,omitzero"`
}

// TrackingMode is what tells one tracked flow from another.
type TrackingMode string

// The tracking modes.
const (
	TrackingModePerConnection TrackingMode = "PER_CONNECTION"
	TrackingModePerSession    TrackingMode = "PER_SESSION" // by what the session affinity hashes
)

// ConnectionPersistence says whether connections stay on a backend that turns unhealthy.
type ConnectionPersistence string

// The persistence settings.
const (
	ConnectionPersistenceDefaultForProtocol ConnectionPersistence = "DEFAULT_FOR_PROTOCOL"
	ConnectionPersistenceNever              ConnectionPersistence = "NEVER_PERSIST"
	ConnectionPersistenceAlways             ConnectionPersistence = "ALWAYS_PERSIST"
)

// FailoverPolicy says when traffic moves to the backends that have Failover set.
type FailoverPolicy struct {
	// FailoverRatio is the share of healthy primary VMs below which it moves. With 0 it moves when none is left.
	FailoverRatio *float64 `json:"failover_ratio,omitzero" validate:"min=0,max=1" spec:"float32"`
	// DropTrafficIfUnhealthy applies when no VM at all is healthy. Without it, the primary VMs get the traffic.
	DropTrafficIfUnhealthy           *bool `json:"drop_traffic_if_unhealthy,omitzero"`
	DisableConnectionDrainOnFailover *bool `json:"disable_connection_drain_on_failover,omitzero"`
}

// HAPolicy sends all traffic to one endpoint that you elect. Nothing is balanced or health-checked.
type HAPolicy struct {
	FastIPMove FastIPMove `json:"fast_ip_move,omitzero" validate:"oneof=DISABLED GARP_RA" spec:"implied=DISABLED,immutable" wire:"fastIPMove"`
	// Leader is best left unset if something else runs the election, since an apply would undo its choice.
	Leader *HALeader `json:"leader,omitzero"`
}

// FastIPMove says whether a VM can take the lead by announcing the address.
type FastIPMove string

// The fast IP move settings.
const (
	FastIPMoveDisabled FastIPMove = "DISABLED"
	FastIPMoveGARPRA   FastIPMove = "GARP_RA" // by gratuitous ARP, or a router advertisement
)

// HALeader is the endpoint that gets the traffic.
type HALeader struct {
	// BackendGroup is the path or URL of one of the service's backends.
	BackendGroup    string            `json:"backend_group,omitzero" ref:"compute:zones/*/networkEndpointGroups,noname,url"`
	NetworkEndpoint *HALeaderEndpoint `json:"network_endpoint,omitzero"`
}

// HALeaderEndpoint names a VM of the leader's group.
type HALeaderEndpoint struct {
	Instance string `json:"instance,omitzero" ref:"compute:zones/*/instances,verbatim"`
}

// Subsetting gives each client or proxy only some of the backends, so that a service can have more.
type Subsetting struct {
	Policy SubsettingPolicy `json:"policy,omitzero" validate:"oneof=CONSISTENT_HASH_SUBSETTING NONE" spec:"implied=NONE"`
}

// SubsettingPolicy is how the subsets are chosen.
type SubsettingPolicy string

// The subsetting policies.
const (
	SubsettingPolicyConsistentHash SubsettingPolicy = "CONSISTENT_HASH_SUBSETTING"
	SubsettingPolicyNone           SubsettingPolicy = "NONE"
)

// PassthroughTrafficPolicy steers the traffic of an internal passthrough load balancer.
type PassthroughTrafficPolicy struct {
	ZonalAffinity *ZonalAffinity `json:"zonal_affinity,omitzero"`
}

// ZonalAffinity keeps new connections in the client's zone.
type ZonalAffinity struct {
	Spillover Spillover `json:"spillover,omitzero" validate:"oneof=ZONAL_AFFINITY_DISABLED ZONAL_AFFINITY_SPILL_CROSS_ZONE ZONAL_AFFINITY_STAY_WITHIN_ZONE" spec:"implied=ZONAL_AFFINITY_DISABLED"`
	// SpilloverRatio is the share of healthy endpoints in the zone below which other zones are used too.
	SpilloverRatio *float64 `json:"spillover_ratio,omitzero" validate:"min=0,max=1" spec:"float32"`
}

// Spillover says whether connections may leave the client's zone.
type Spillover string

// The spillover settings.
const (
	SpilloverDisabled       Spillover = "ZONAL_AFFINITY_DISABLED" // all zones are alike
	SpilloverCrossZone      Spillover = "ZONAL_AFFINITY_SPILL_CROSS_ZONE"
	SpilloverStayWithinZone Spillover = "ZONAL_AFFINITY_STAY_WITHIN_ZONE"
)

func passthroughRules() []check.Rule {
	type service = RegionBackendService
	return []check.Rule{
		check.On("backend-internal-protocol", providerIssue+"8925", "The scheme INTERNAL takes TCP, UDP or UNSPECIFIED.", func(r check.Report, s *service) {
			forwarded := []BackendProtocol{"", BackendProtocolTCP, BackendProtocolUDP, BackendProtocolUnspecified}
			if view := s.view(); view.scheme == LoadBalancingSchemeInternal && !slices.Contains(forwarded, s.Protocol) {
				view.forbid(r, "is "+string(s.Protocol)+", which needs a proxy such as INTERNAL_MANAGED", check.If("protocol", true))
			}
		}),
		onService[service]("backend-internal-mode", "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/1767", "The scheme INTERNAL balances by CONNECTION.", eachBackend(func(r check.Report, s *serviceView, b *Backend, at func(string) string) {
			if s.scheme == LoadBalancingSchemeInternal && b.hasMachines() && b.BalancingMode != BalancingModeConnection {
				clash(r, s.schemeUnset || b.BalancingMode == "")(at("balancing_mode"), "must be CONNECTION under the scheme INTERNAL").Reads("load_balancing_scheme", at("group"))
			}
		})),
		onService[service]("backend-passthrough-capacity", "https://github.com/GoogleCloudPlatform/gke-autoneg-controller/issues/141", "The backends of a passthrough service have no scaler and no limits.", eachBackend(checkPassthroughCapacity)),
		check.On("backend-passthrough-only", "API: BackendService.connectionTrackingPolicy", "Connection tracking, failover, zonal affinity and ha_policy are for passthrough services.", func(r check.Report, s *service) {
			if view := s.view(); view.isProxy() {
				view.forbid(r, "needs a passthrough scheme", append(s.passthroughSettings(), check.If("ha_policy", s.HAPolicy != nil))...)
			}
		}),
		check.On("backend-network", "API: BackendService.network", "A network is for the scheme INTERNAL or a fast IP move, and ha_policy needs one there.", checkServiceNetwork),
		check.On("backend-idle-timeout", "API: BackendServiceConnectionTrackingPolicy.idleTimeoutSec", "An internal idle timeout is at least 600, and longer only for sessions tracked by client address.", checkIdleTimeout),
		check.On("backend-ha-alone", "API: BackendService.haPolicy", "With ha_policy there is nothing that balances, drains or checks health.", checkHAAlone),
		check.On("backend-ha-groups", "API: BackendService.haPolicy", "With ha_policy the backends are zonal endpoint groups, and the leader's is among them.", checkHAGroups),
		check.On("backend-failover-target", "API: BackendService.failoverPolicy", "A failover policy has a backend to fail over to.", func(r check.Report, s *service) {
			if s.FailoverPolicy.isInUse() && !slices.ContainsFunc(s.Backends, func(b Backend) bool { return model.Value(b.Failover) }) {
				r.Missing("failover_policy", "has no effect until a backend has failover set").Reads("backends", "backends[*].failover")
			}
		}).Warns(),
		check.On("backend-regional-check", balancingDocs+"health-check-concepts", "A regional external service has a regional health check.", func(r check.Report, s *service) {
			if isExternalScheme(s.LoadBalancingScheme) && len(s.HealthChecks) > 0 && strings.Contains(s.HealthChecks[0], "global/healthChecks/") {
				r.Conflict("health_checks[0]", "should be a regional health check under the scheme %s", s.LoadBalancingScheme).Reads("load_balancing_scheme")
			}
		}).Warns(),
		check.On("backend-passthrough-port-name", "API: BackendService.portName", "A passthrough service has no port name.", func(r check.Report, s *service) {
			// Google reports "http" for an external one that was given none.
			if view := s.view(); view.isPassthrough() {
				view.forbid(r, "is for proxies", check.If("port_name", s.PortName != "" && s.PortName != "http"))
			}
		}).Warns(),
	}
}

// Google may report these blocks with nothing but defaults in them, on any service.

func (p *FailoverPolicy) isInUse() bool {
	return p != nil && (isNonZero(p.FailoverRatio) || model.Value(p.DropTrafficIfUnhealthy) || model.Value(p.DisableConnectionDrainOnFailover))
}

func (s *RegionBackendService) passthroughSettings() []check.Given {
	spillover := model.Value(model.Value(s.NetworkPassThroughLBTrafficPolicy).ZonalAffinity).Spillover
	return []check.Given{
		check.If("connection_tracking_policy", s.ConnectionTrackingPolicy != nil),
		check.If("failover_policy", s.FailoverPolicy.isInUse()),
		check.If("network_pass_through_lb_traffic_policy", spillover != "" && spillover != SpilloverDisabled),
	}
}

func checkPassthroughCapacity(r check.Report, s *serviceView, b *Backend, at func(string) string) {
	if !s.isPassthrough() {
		return
	}
	shares := []check.Given{check.If("capacity_scaler", isNonZero(b.CapacityScaler)), check.If("max_utilization", isNonZero(b.MaxUtilization))}
	for _, given := range slices.Concat(shares, b.rateLimits(), b.connectionLimits()) {
		if given.Is {
			s.forbid(r, "is for proxies", check.If(at(given.Field), true))
		}
	}
}

func checkServiceNetwork(r check.Report, s *RegionBackendService) {
	view := s.view()
	movesFast := model.Value(s.HAPolicy).FastIPMove == FastIPMoveGARPRA
	switch {
	case s.Network == "" && s.HAPolicy != nil && (view.scheme == LoadBalancingSchemeInternal || movesFast):
		r.Missing("network", "is required with ha_policy, under the scheme INTERNAL or with a fast IP move").Reads("load_balancing_scheme", "ha_policy", "ha_policy.fast_ip_move")
	case s.Network != "" && view.isProxy():
		view.forbid(r, "needs INTERNAL", check.If("network", true))
	case s.Network != "" && view.scheme == LoadBalancingSchemeExternal && !movesFast:
		r.Missing("network", "needs the scheme INTERNAL, or ha_policy with a fast IP move").Reads("load_balancing_scheme", "ha_policy.fast_ip_move")
	}
}

func checkIdleTimeout(r check.Report, s *RegionBackendService) {
	const field, least = "connection_tracking_policy.idle_timeout_sec", 600
	tracking := model.Value(s.ConnectionTrackingPolicy)
	byAddress := slices.Contains([]SessionAffinity{SessionAffinityClientIP, SessionAffinityClientIPProto, SessionAffinityClientIPNoDestination}, s.SessionAffinity)
	switch timeout := model.Value(tracking.IdleTimeoutSec); {
	case timeout == 0 || s.view().scheme != LoadBalancingSchemeInternal:
	case timeout < least:
		s.view().forbid(r, "is below the 600 that an internal load balancer needs", check.If(field, true))
	case timeout > least && (!byAddress || tracking.TrackingMode != TrackingModePerSession):
		clash(r, s.SessionAffinity == "" || tracking.TrackingMode == "")(field, "needs the tracking_mode PER_SESSION, and the session_affinity CLIENT_IP, CLIENT_IP_PROTO or CLIENT_IP_NO_DESTINATION").
			Reads("load_balancing_scheme", "session_affinity", "connection_tracking_policy.tracking_mode")
	}
}

func checkHAAlone(r check.Report, s *RegionBackendService) {
	if s.HAPolicy == nil {
		return
	}
	r.Forbid("ha_policy", "cannot be set together with ha_policy", append(s.passthroughSettings(),
		check.If("health_checks", len(s.HealthChecks) > 0),
		check.If("session_affinity", s.SessionAffinity != "" && s.SessionAffinity != SessionAffinityNone),
		check.If("locality_lb_policy", s.LocalityLBPolicy != ""),
		check.If("connection_draining_timeout_sec", isNonZero(s.ConnectionDrainingTimeoutSec)),
		check.If("subsetting", model.Value(s.Subsetting).Policy == SubsettingPolicyConsistentHash),
	)...)
}

func checkHAGroups(r check.Report, s *RegionBackendService) {
	if s.HAPolicy == nil {
		return
	}
	for i, b := range s.Backends {
		if !b.isZonalEndpoints() {
			r.Conflict(fieldpath.Index("backends", i)+".group", "must be a zonal endpoint group, since ha_policy is set").Reads("ha_policy")
		}
	}
	// A path may lack the project, so only the zone and the name are compared.
	leader := model.Value(s.HAPolicy.Leader).BackendGroup
	isLeader := func(b Backend) bool {
		return ref.Base(b.Group) == ref.Base(leader) && ref.Parse(b.Group).Location == ref.Parse(leader).Location
	}
	if leader != "" && !slices.ContainsFunc(s.Backends, isLeader) {
		clash(r, s.Backends == nil)("ha_policy.leader.backend_group", "must be the group of one of the backends").Reads("backends", "backends[*].group")
	}
}
