package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// BackendService spreads the traffic of a global load balancer, or of a service mesh, over groups of backends.
// A reference to a Compute resource may be its name, its path or its URL.
type BackendService struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048"`

	// LoadBalancingScheme defaults to EXTERNAL, the classic load balancer. The newer one is EXTERNAL_MANAGED.
	LoadBalancingScheme LoadBalancingScheme `json:"load_balancing_scheme,omitzero" validate:"oneof=EXTERNAL EXTERNAL_MANAGED INTERNAL_MANAGED INTERNAL_SELF_MANAGED EXTERNAL_PASSTHROUGH" spec:"implied=EXTERNAL"`
	// ExternalManagedMigrationState has to reach TEST_ALL_TRAFFIC before a live service can leave EXTERNAL for EXTERNAL_MANAGED.
	ExternalManagedMigrationState             MigrationState `json:"external_managed_migration_state,omitzero" validate:"oneof=PREPARE TEST_BY_PERCENTAGE TEST_ALL_TRAFFIC"`
	ExternalManagedMigrationTestingPercentage *float64       `json:"external_managed_migration_testing_percentage,omitzero" validate:"min=0,max=100" spec:"float32"`

	// Backends are all that the service is to have. Each is matched to a live one by its group.
	Backends []Backend `json:"backends,omitzero" spec:"key=group,itemized,whole"`
	// HealthChecks has at most one. Instance groups and zonal endpoint groups need it; serverless and internet groups take none.
	HealthChecks []string `json:"health_checks,omitzero" validate:"max=1" ref:"compute:global/healthChecks compute:global/httpHealthChecks compute:global/httpsHealthChecks" spec:"unordered"`

	// Protocol is what the load balancer speaks to the backends. The default is HTTP.
	Protocol BackendProtocol `json:"protocol,omitzero" validate:"oneof=HTTP HTTPS HTTP2 H2C GRPC TCP SSL UDP UNSPECIFIED" spec:"filled,literal"`
	// PortName is a named port of the instance groups. The default is "http".
	PortName string `json:"port_name,omitzero" spec:"filled"`
	// TimeoutSec limits the wait for a response or, behind a TCP or SSL proxy, a connection's idle time. The default is 30.
	TimeoutSec *int32 `json:"timeout_sec,omitzero" validate:"min=1" spec:"implied=30"`
	// ConnectionDrainingTimeoutSec is how long requests to a removed backend may go on. Google's
	// default is 0, where Terraform's is 300.
	ConnectionDrainingTimeoutSec *int32             `json:"connection_draining_timeout_sec,omitzero" validate:"min=0,max=3600" wire:"connectionDraining.drainingTimeoutSec"`
	IPAddressSelectionPolicy     IPAddressSelection `json:"ip_address_selection_policy,omitzero" validate:"oneof=IPV4_ONLY PREFER_IPV6 IPV6_ONLY IP_ADDRESS_SELECTION_POLICY_UNSPECIFIED" spec:"implied=IPV4_ONLY"`

	SessionAffinity SessionAffinity `json:"session_affinity,omitzero" validate:"oneof=NONE CLIENT_IP CLIENT_IP_PROTO CLIENT_IP_PORT_PROTO CLIENT_IP_NO_DESTINATION GENERATED_COOKIE HEADER_FIELD HTTP_COOKIE STRONG_COOKIE_AFFINITY" spec:"implied=NONE"`
	// AffinityCookieTTLSec is at most two weeks. With 0 the cookie lasts for the browser's session.
	AffinityCookieTTLSec        *int32          `json:"affinity_cookie_ttl_sec,omitzero" validate:"min=0,max=1209600"`
	StrongSessionAffinityCookie *AffinityCookie `json:"strong_session_affinity_cookie,omitzero"`
	// LocalityLBPolicy picks an endpoint within a zone. The default is ROUND_ROBIN, or MAGLEV with session affinity.
	LocalityLBPolicy LocalityPolicy `json:"locality_lb_policy,omitzero" validate:"oneof=ROUND_ROBIN LEAST_REQUEST RING_HASH RANDOM ORIGINAL_DESTINATION MAGLEV WEIGHTED_MAGLEV WEIGHTED_ROUND_ROBIN WEIGHTED_GCP_RENDEZVOUS"`
	// LocalityLBPolicies are for gRPC clients of a mesh, in order of preference. They override LocalityLBPolicy.
	LocalityLBPolicies []LocalityPolicyChoice `json:"locality_lb_policies,omitzero" spec:"whole"`
	ConsistentHash     *ConsistentHash        `json:"consistent_hash,omitzero"`
	// CustomMetrics give the weights for WEIGHTED_ROUND_ROBIN.
	CustomMetrics []BackendServiceMetric `json:"custom_metrics,omitzero" spec:"key=name,whole"`
	// ServiceLBPolicy is the full name of a policy for spreading traffic over regions and zones.
	ServiceLBPolicy string           `json:"service_lb_policy,omitzero" ref:"networkservices:locations/*/serviceLbPolicies"`
	CircuitBreakers *CircuitBreakers `json:"circuit_breakers,omitzero"`
	// OutlierDetection is on if it is given, even empty.
	OutlierDetection                  *OutlierDetection         `json:"outlier_detection,omitzero" spec:"presence"`
	DynamicForwarding                 *DynamicForwarding        `json:"dynamic_forwarding,omitzero"`
	NetworkPassThroughLBTrafficPolicy *PassthroughTrafficPolicy `json:"network_pass_through_lb_traffic_policy,omitzero"`
	// MaxStreamDuration is for a mesh. Without it a stream may last for ever.
	MaxStreamDuration *Duration `json:"max_stream_duration,omitzero" spec:"whole"`

	EnableCDN       *bool           `json:"enable_cdn,omitzero" wire:"enableCDN"`
	CDNPolicy       *CDNPolicy      `json:"cdn_policy,omitzero"`
	CompressionMode CompressionMode `json:"compression_mode,omitzero" validate:"oneof=AUTOMATIC DISABLED" spec:"implied=DISABLED"`
	// A custom header is "Name:value", and the value may have variables such as {client_region}.
	CustomRequestHeaders  []string `json:"custom_request_headers,omitzero" spec:"unordered"`
	CustomResponseHeaders []string `json:"custom_response_headers,omitzero" spec:"unordered"`

	// SecurityPolicy is a Cloud Armor policy for what reaches the backends, and EdgeSecurityPolicy
	// one that applies before the cache. A create sets each in a call of its own, after the insert.
	SecurityPolicy     string                   `json:"security_policy,omitzero" ref:"compute:global/securityPolicies"`
	EdgeSecurityPolicy string                   `json:"edge_security_policy,omitzero" ref:"compute:global/securityPolicies"`
	IAP                *IAP                     `json:"iap,omitzero"`
	SecuritySettings   *BackendSecuritySettings `json:"security_settings,omitzero"`
	TLSSettings        *BackendTLSSettings      `json:"tls_settings,omitzero"`
	LogConfig          *BackendLogConfig        `json:"log_config,omitzero"`
	Params             *Params                  `json:"params,omitzero" spec:"writeonly"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	GeneratedID       *uint64 `json:"generated_id,omitzero" spec:"out" wire:"id"`
	Fingerprint       string  `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// RegionBackendService is a [BackendService] for a regional load balancer, proxy or passthrough.
// The fields that both have mean the same.
type RegionBackendService struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048"`

	// LoadBalancingScheme defaults to INTERNAL, the internal passthrough load balancer, whose protocol
	// defaults to TCP. EXTERNAL is the external passthrough one, and the managed schemes are proxies.
	LoadBalancingScheme LoadBalancingScheme `json:"load_balancing_scheme,omitzero" validate:"oneof=INTERNAL EXTERNAL INTERNAL_MANAGED EXTERNAL_MANAGED INTERNAL_SELF_MANAGED" spec:"default=INTERNAL,immutable"`
	// Network is for the scheme INTERNAL, and for an HAPolicy with a fast IP move.
	Network string `json:"network,omitzero" ref:"compute:global/networks" spec:"immutable,filled"`

	Backends []Backend `json:"backends,omitzero" spec:"key=group,itemized,whole"`
	// HealthChecks has at most one. A bare name stands for a check in the service's region.
	HealthChecks []string `json:"health_checks,omitzero" validate:"max=1" ref:"compute:regions/*/healthChecks compute:global/healthChecks compute:global/httpHealthChecks compute:global/httpsHealthChecks" spec:"unordered"`

	Protocol                     BackendProtocol    `json:"protocol,omitzero" validate:"oneof=HTTP HTTPS HTTP2 H2C GRPC TCP SSL UDP UNSPECIFIED" spec:"filled,literal"`
	PortName                     string             `json:"port_name,omitzero" spec:"filled"`
	TimeoutSec                   *int32             `json:"timeout_sec,omitzero" validate:"min=1" spec:"implied=30"`
	ConnectionDrainingTimeoutSec *int32             `json:"connection_draining_timeout_sec,omitzero" validate:"min=0,max=3600" wire:"connectionDraining.drainingTimeoutSec"`
	IPAddressSelectionPolicy     IPAddressSelection `json:"ip_address_selection_policy,omitzero" validate:"oneof=IPV4_ONLY PREFER_IPV6 IPV6_ONLY IP_ADDRESS_SELECTION_POLICY_UNSPECIFIED" spec:"implied=IPV4_ONLY"`

	SessionAffinity                   SessionAffinity           `json:"session_affinity,omitzero" validate:"oneof=NONE CLIENT_IP CLIENT_IP_PROTO CLIENT_IP_PORT_PROTO CLIENT_IP_NO_DESTINATION GENERATED_COOKIE HEADER_FIELD HTTP_COOKIE STRONG_COOKIE_AFFINITY" spec:"implied=NONE"`
	AffinityCookieTTLSec              *int32                    `json:"affinity_cookie_ttl_sec,omitzero" validate:"min=0,max=1209600"`
	StrongSessionAffinityCookie       *AffinityCookie           `json:"strong_session_affinity_cookie,omitzero"`
	LocalityLBPolicy                  LocalityPolicy            `json:"locality_lb_policy,omitzero" validate:"oneof=ROUND_ROBIN LEAST_REQUEST RING_HASH RANDOM ORIGINAL_DESTINATION MAGLEV WEIGHTED_MAGLEV WEIGHTED_ROUND_ROBIN WEIGHTED_GCP_RENDEZVOUS"`
	ConsistentHash                    *ConsistentHash           `json:"consistent_hash,omitzero"`
	CustomMetrics                     []BackendServiceMetric    `json:"custom_metrics,omitzero" spec:"key=name,whole"`
	ServiceLBPolicy                   string                    `json:"service_lb_policy,omitzero" ref:"networkservices:locations/*/serviceLbPolicies"`
	CircuitBreakers                   *CircuitBreakers          `json:"circuit_breakers,omitzero"`
	OutlierDetection                  *OutlierDetection         `json:"outlier_detection,omitzero" spec:"presence"`
	DynamicForwarding                 *DynamicForwarding        `json:"dynamic_forwarding,omitzero"`
	NetworkPassThroughLBTrafficPolicy *PassthroughTrafficPolicy `json:"network_pass_through_lb_traffic_policy,omitzero"`

	ConnectionTrackingPolicy *ConnectionTrackingPolicy `json:"connection_tracking_policy,omitzero"`
	FailoverPolicy           *FailoverPolicy           `json:"failover_policy,omitzero"`
	// HAPolicy can be neither added to a live service nor removed from one.
	HAPolicy   *HAPolicy   `json:"ha_policy,omitzero" spec:"presence,oneway"`
	Subsetting *Subsetting `json:"subsetting,omitzero"`

	EnableCDN *bool      `json:"enable_cdn,omitzero" wire:"enableCDN"`
	CDNPolicy *CDNPolicy `json:"cdn_policy,omitzero"`

	SecurityPolicy string              `json:"security_policy,omitzero" ref:"compute:regions/*/securityPolicies"`
	IAP            *IAP                `json:"iap,omitzero"`
	TLSSettings    *BackendTLSSettings `json:"tls_settings,omitzero"`
	LogConfig      *BackendLogConfig   `json:"log_config,omitzero"`
	Params         *Params             `json:"params,omitzero" spec:"writeonly"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	GeneratedID       *uint64 `json:"generated_id,omitzero" spec:"out" wire:"id"`
	Fingerprint       string  `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// BackendProtocol is what a load balancer speaks to its backends.
type BackendProtocol string

// The protocols of a backend service.
const (
	BackendProtocolHTTP        BackendProtocol = "HTTP"
	BackendProtocolHTTPS       BackendProtocol = "HTTPS"
	BackendProtocolHTTP2       BackendProtocol = "HTTP2"
	BackendProtocolH2C         BackendProtocol = "H2C" // HTTP/2 without TLS
	BackendProtocolGRPC        BackendProtocol = "GRPC"
	BackendProtocolTCP         BackendProtocol = "TCP"
	BackendProtocolSSL         BackendProtocol = "SSL"
	BackendProtocolUDP         BackendProtocol = "UDP"
	BackendProtocolUnspecified BackendProtocol = "UNSPECIFIED" // a passthrough load balancer forwards any protocol
)

// IPAddressSelection says which address of a backend a proxy connects to.
type IPAddressSelection string

// The address selection policies.
const (
	IPAddressSelectionIPv4Only   IPAddressSelection = "IPV4_ONLY"
	IPAddressSelectionPreferIPv6 IPAddressSelection = "PREFER_IPV6"
	IPAddressSelectionIPv6Only   IPAddressSelection = "IPV6_ONLY"
)

// NewBackendService builds and validates a global backend service.
func NewBackendService(name string, opts ...BackendServiceOption) (*BackendService, error) {
	return resource.Build(&BackendService{Name: name}, opts, BackendServiceOption.applyBackendService)
}

// NewRegionBackendService builds and validates a regional backend service. An empty region is left to the config.
func NewRegionBackendService(name, region string, opts ...RegionBackendServiceOption) (*RegionBackendService, error) {
	return resource.Build(&RegionBackendService{Name: name, Region: region}, opts, RegionBackendServiceOption.applyRegionBackendService)
}

// BackendServiceFromProto returns the model for Google's message, outputs included.
func BackendServiceFromProto(pb *computepb.BackendService, opts ...gcpspec.Option) (*BackendService, error) {
	return resource.FromProto[*BackendService](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (s *BackendService) Validate() error { return gcpspec.Validate(s) }

// Clone returns a deep copy.
func (s *BackendService) Clone() *BackendService { return model.Clone(s) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (s *BackendService) DeepCopy() *BackendService { return model.Clone(s) }

// DeepCopyInto makes out a deep copy.
func (s *BackendService) DeepCopyInto(out *BackendService) { *out = *model.Clone(s) }

// With returns a copy with the options applied, and validates it as [NewBackendService] does.
func (s *BackendService) With(opts ...BackendServiceOption) (*BackendService, error) {
	return resource.With(s, opts, BackendServiceOption.applyBackendService)
}

// ResourceKind implements [gcpspec.Resource].
func (*BackendService) ResourceKind() *gcpspec.Kind { return backendServiceKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (s *BackendService) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertBackendServiceRequest, error) {
	return resource.CreateRequest[*computepb.InsertBackendServiceRequest](s, opts)
}

// RegionBackendServiceFromProto returns the model for Google's message, outputs included.
func RegionBackendServiceFromProto(pb *computepb.BackendService, opts ...gcpspec.Option) (*RegionBackendService, error) {
	return resource.FromProto[*RegionBackendService](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (s *RegionBackendService) Validate() error { return gcpspec.Validate(s) }

// Clone returns a deep copy.
func (s *RegionBackendService) Clone() *RegionBackendService { return model.Clone(s) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (s *RegionBackendService) DeepCopy() *RegionBackendService { return model.Clone(s) }

// DeepCopyInto makes out a deep copy.
func (s *RegionBackendService) DeepCopyInto(out *RegionBackendService) { *out = *model.Clone(s) }

// With returns a copy with the options applied, and validates it as [NewRegionBackendService] does.
func (s *RegionBackendService) With(opts ...RegionBackendServiceOption) (*RegionBackendService, error) {
	return resource.With(s, opts, RegionBackendServiceOption.applyRegionBackendService)
}

// ResourceKind implements [gcpspec.Resource].
func (*RegionBackendService) ResourceKind() *gcpspec.Kind { return regionBackendServiceKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (s *RegionBackendService) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertRegionBackendServiceRequest, error) {
	return resource.CreateRequest[*computepb.InsertRegionBackendServiceRequest](s, opts)
}
