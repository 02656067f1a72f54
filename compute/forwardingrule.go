package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// ForwardingRule is the front of a regional load balancer: it takes the traffic for an address and
// some ports, and hands it on. With a service attachment as its target, it is a Private Service
// Connect (PSC) endpoint.
type ForwardingRule struct {
	Name        string            `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string            `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string            `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string            `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	Labels      map[string]string `json:"labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-"`

	// LoadBalancingScheme is EXTERNAL by default. A PSC endpoint has none.
	LoadBalancingScheme LoadBalancingScheme `json:"load_balancing_scheme,omitzero" validate:"oneof=EXTERNAL EXTERNAL_MANAGED INTERNAL INTERNAL_MANAGED" spec:"immutable,implied=EXTERNAL"`
	// Target is a path or URL, since a name would not say what type it is of. Only a classic load
	// balancer in the Standard tier has a global proxy here.
	Target string `json:"target,omitzero" ref:"compute:regions/*/targetHttpProxies compute:regions/*/targetHttpsProxies compute:regions/*/targetTcpProxies compute:regions/*/targetPools compute:regions/*/targetVpnGateways compute:regions/*/serviceAttachments compute:zones/*/targetInstances compute:global/targetHttpProxies compute:global/targetHttpsProxies compute:global/targetSslProxies compute:global/targetTcpProxies,noname" spec:"oneof=destination"`
	// BackendService takes the place of Target in a passthrough load balancer.
	BackendService string `json:"backend_service,omitzero" ref:"compute:regions/*/backendServices" spec:"immutable,oneof=destination"`

	// IPAddress is a number, or the name, path or URL of an [Address]. If it is unset, Google picks
	// one that lasts as long as the rule. A read always has the number.
	IPAddress string    `json:"ip_address,omitzero" ref:"compute:regions/*/addresses,ip,verbatim" spec:"immutable,filled" wire:"IPAddress"`
	IPVersion IPVersion `json:"ip_version,omitzero" validate:"oneof=IPV4 IPV6" spec:"immutable,implied=IPV4"`
	// IPCollection is a delegated prefix of your own from which an IPv6 address is taken.
	IPCollection string             `json:"ip_collection,omitzero" ref:"compute:regions/*/publicDelegatedPrefixes" spec:"immutable"`
	IPProtocol   ForwardingProtocol `json:"ip_protocol,omitzero" validate:"oneof=TCP UDP ESP AH SCTP ICMP L3_DEFAULT" spec:"immutable,implied=TCP" wire:"IPProtocol"`
	// NetworkTier has to be that of the address.
	NetworkTier NetworkTier `json:"network_tier,omitzero" validate:"oneof=PREMIUM STANDARD" spec:"implied=PREMIUM"`

	// PortRange is one port ("443") or a span ("8000-8099"). A passthrough load balancer can have
	// Ports or AllPorts instead.
	PortRange string   `json:"port_range,omitzero" validate:"portspan" spec:"immutable,filled,form=portspan,oneof=ports"`
	Ports     []string `json:"ports,omitzero" validate:"max=5,dive,portspan" spec:"immutable,unordered,form=portspan,oneof=ports"`
	AllPorts  *bool    `json:"all_ports,omitzero" spec:"immutable,oneof=ports"`
	// SourceIPRanges make it a steering rule, which takes these clients from the rule that has the same address and ports.
	SourceIPRanges []string `json:"source_ip_ranges,omitzero" validate:"max=64,dive,iporrange" spec:"immutable,unordered,form=cidr"`

	Network    string `json:"network,omitzero" ref:"compute:global/networks" spec:"immutable,filled"`
	Subnetwork string `json:"subnetwork,omitzero" ref:"compute:regions/*/subnetworks" spec:"immutable,filled"`
	// AllowGlobalAccess lets clients in other regions reach an internal rule.
	AllowGlobalAccess *bool `json:"allow_global_access,omitzero"`
	// IsMirroringCollector lets an INTERNAL rule receive mirrored packets.
	IsMirroringCollector *bool `json:"is_mirroring_collector,omitzero" spec:"immutable"`
	// ServiceLabel gives an internal rule a DNS name that starts with it; see ServiceName.
	ServiceLabel                  string                       `json:"service_label,omitzero" validate:"name,max=63" spec:"immutable"`
	ServiceDirectoryRegistrations []ForwardingRuleRegistration `json:"service_directory_registrations,omitzero" validate:"max=1" spec:"immutable"`

	// AllowPSCGlobalAccess lets clients in other regions reach a PSC endpoint.
	AllowPSCGlobalAccess *bool `json:"allow_psc_global_access,omitzero"`
	// NoAutomateDNSZone keeps Google from making a DNS zone for a PSC endpoint.
	NoAutomateDNSZone *bool `json:"no_automate_dns_zone,omitzero" spec:"immutable"`
	// RecreateClosedPSC plans a replacement once the producer has closed the endpoint's connection.
	RecreateClosedPSC *bool `json:"recreate_closed_psc,omitzero" spec:"local"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	ServiceName      string  `json:"service_name,omitzero" spec:"out"`
	ForwardingRuleID *uint64 `json:"forwarding_rule_id,omitzero" spec:"out" wire:"id"`
	// BaseForwardingRule is the rule that takes the traffic from outside SourceIPRanges.
	BaseForwardingRule string  `json:"base_forwarding_rule,omitzero" spec:"out"`
	PSCConnectionID    *uint64 `json:"psc_connection_id,omitzero" spec:"out"`
	// PSCConnectionStatus says whether the producer of a service has accepted this endpoint.
	PSCConnectionStatus string `json:"psc_connection_status,omitzero" spec:"out"`
	Fingerprint         string `json:"fingerprint,omitzero" spec:"out"`
	// EffectiveLabels are all the labels that the resource had when it was read.
	EffectiveLabels   map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"labels"`
	LabelFingerprint  string            `json:"label_fingerprint,omitzero" spec:"out"`
	SelfLink          string            `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string            `json:"creation_timestamp,omitzero" spec:"out"`
}

// GlobalForwardingRule is a [ForwardingRule] for a global load balancer, or a PSC endpoint for Google's own APIs.
type GlobalForwardingRule struct {
	Name        string            `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string            `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string            `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	Labels      map[string]string `json:"labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-"`

	// LoadBalancingScheme is EXTERNAL, the classic load balancer, by default. It changes in place
	// between that and EXTERNAL_MANAGED. A PSC endpoint has none.
	LoadBalancingScheme LoadBalancingScheme `json:"load_balancing_scheme,omitzero" validate:"oneof=EXTERNAL EXTERNAL_MANAGED INTERNAL_MANAGED INTERNAL_SELF_MANAGED" spec:"implied=EXTERNAL"`
	// Target is the path or URL of a proxy, or a bundle of Google's APIs: all-apis or vpc-sc.
	Target string `json:"target,omitzero" validate:"required" ref:"compute:global/targetHttpProxies compute:global/targetHttpsProxies compute:global/targetSslProxies compute:global/targetTcpProxies compute:global/targetGrpcProxies,noname,or=all-apis vpc-sc"`

	// IPAddress is a number, or the name, path or URL of a [GlobalAddress]. An INTERNAL_MANAGED
	// rule takes the path or URL of a regional [Address] instead.
	IPAddress string `json:"ip_address,omitzero" ref:"compute:global/addresses compute:regions/*/addresses,ip,verbatim" spec:"immutable,filled" wire:"IPAddress"`
	// IPVersion is that of the address that Google picks if IPAddress is unset.
	IPVersion      IPVersion          `json:"ip_version,omitzero" validate:"oneof=IPV4 IPV6" spec:"immutable,implied=IPV4"`
	IPProtocol     ForwardingProtocol `json:"ip_protocol,omitzero" validate:"oneof=TCP UDP ESP AH SCTP ICMP" spec:"immutable,implied=TCP" wire:"IPProtocol"`
	NetworkTier    NetworkTier        `json:"network_tier,omitzero" validate:"oneof=PREMIUM STANDARD" spec:"implied=PREMIUM"`
	PortRange      string             `json:"port_range,omitzero" validate:"portspan" spec:"immutable,filled,form=portspan"`
	SourceIPRanges []string           `json:"source_ip_ranges,omitzero" validate:"max=64,dive,iporrange" spec:"immutable,unordered,form=cidr"`

	Network string `json:"network,omitzero" ref:"compute:global/networks" spec:"immutable,filled"`
	// Subnetwork is a path or URL, since the rule has no region to look for a name in.
	Subnetwork string `json:"subnetwork,omitzero" ref:"compute:regions/*/subnetworks,noname" spec:"immutable,filled"`
	// MetadataFilters choose the clients of a service mesh that are told of the rule.
	MetadataFilters []MetadataFilter `json:"metadata_filters,omitzero" spec:"immutable,unordered,whole"`

	// ExternalManagedBackendBucketMigrationState moves a classic load balancer's buckets to
	// EXTERNAL_MANAGED. Google takes the states one at a time, and the new scheme after the last.
	ExternalManagedBackendBucketMigrationState MigrationState `json:"external_managed_backend_bucket_migration_state,omitzero" validate:"oneof=PREPARE TEST_BY_PERCENTAGE TEST_ALL_TRAFFIC"`
	// ExternalManagedBackendBucketMigrationTestingPercentage is the share of requests moved under TEST_BY_PERCENTAGE.
	ExternalManagedBackendBucketMigrationTestingPercentage *float64 `json:"external_managed_backend_bucket_migration_testing_percentage,omitzero" validate:"min=0,max=100" spec:"float32"`

	AllowPSCGlobalAccess          *bool                        `json:"allow_psc_global_access,omitzero" spec:"immutable"`
	NoAutomateDNSZone             *bool                        `json:"no_automate_dns_zone,omitzero" spec:"immutable"`
	ServiceDirectoryRegistrations []ForwardingRuleRegistration `json:"service_directory_registrations,omitzero" validate:"max=1" spec:"immutable"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	ForwardingRuleID *uint64 `json:"forwarding_rule_id,omitzero" spec:"out" wire:"id"`
	// BaseForwardingRule is the rule that takes the traffic from outside SourceIPRanges.
	BaseForwardingRule string  `json:"base_forwarding_rule,omitzero" spec:"out"`
	PSCConnectionID    *uint64 `json:"psc_connection_id,omitzero" spec:"out"`
	// PSCConnectionStatus says whether the producer of a service has accepted this endpoint.
	PSCConnectionStatus string `json:"psc_connection_status,omitzero" spec:"out"`
	Fingerprint         string `json:"fingerprint,omitzero" spec:"out"`
	// EffectiveLabels are all the labels that the resource had when it was read.
	EffectiveLabels   map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"labels"`
	LabelFingerprint  string            `json:"label_fingerprint,omitzero" spec:"out"`
	SelfLink          string            `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string            `json:"creation_timestamp,omitzero" spec:"out"`
}

// ForwardingRuleRegistration lists a rule in Service Directory.
type ForwardingRuleRegistration struct {
	Namespace string `json:"namespace,omitzero" spec:"filled"`
	// Service is for a regional rule.
	Service string `json:"service,omitzero"`
	// ServiceDirectoryRegion is for an endpoint for Google's APIs. The default is us-central1.
	ServiceDirectoryRegion string `json:"service_directory_region,omitzero" validate:"region" spec:"implied=us-central1"`
}

// ForwardingProtocol is the IP protocol that a forwarding rule takes.
type ForwardingProtocol string

// The protocols.
const (
	ForwardingProtocolTCP       ForwardingProtocol = "TCP"
	ForwardingProtocolUDP       ForwardingProtocol = "UDP"
	ForwardingProtocolESP       ForwardingProtocol = "ESP"
	ForwardingProtocolAH        ForwardingProtocol = "AH"
	ForwardingProtocolSCTP      ForwardingProtocol = "SCTP"
	ForwardingProtocolICMP      ForwardingProtocol = "ICMP"
	ForwardingProtocolL3Default ForwardingProtocol = "L3_DEFAULT" // every protocol that the load balancer supports
)

// NewForwardingRule builds and validates a regional rule. It needs [WithForwardingTarget] or
// [WithPassthrough]. An empty region is left to the config.
func NewForwardingRule(name, region string, opts ...ForwardingRuleOption) (*ForwardingRule, error) {
	return resource.Build(&ForwardingRule{Name: name, Region: region}, opts, ForwardingRuleOption.applyForwardingRule)
}

// NewGlobalForwardingRule builds and validates a global rule. Target is a path such as
// global/targetHttpsProxies/web, or a bundle of Google's APIs.
func NewGlobalForwardingRule(name, target string, opts ...GlobalForwardingRuleOption) (*GlobalForwardingRule, error) {
	return resource.Build(&GlobalForwardingRule{Name: name, Target: target}, opts, GlobalForwardingRuleOption.applyGlobalForwardingRule)
}

// ForwardingRuleFromProto returns the model for Google's message, outputs included.
func ForwardingRuleFromProto(pb *computepb.ForwardingRule, opts ...gcpspec.Option) (*ForwardingRule, error) {
	return resource.FromProto[*ForwardingRule](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (f *ForwardingRule) Validate() error { return gcpspec.Validate(f) }

// Clone returns a deep copy.
func (f *ForwardingRule) Clone() *ForwardingRule { return model.Clone(f) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (f *ForwardingRule) DeepCopy() *ForwardingRule { return model.Clone(f) }

// DeepCopyInto makes out a deep copy.
func (f *ForwardingRule) DeepCopyInto(out *ForwardingRule) { *out = *model.Clone(f) }

// With returns a copy with the options applied, and validates it as [NewForwardingRule] does.
func (f *ForwardingRule) With(opts ...ForwardingRuleOption) (*ForwardingRule, error) {
	return resource.With(f, opts, ForwardingRuleOption.applyForwardingRule)
}

// ResourceKind implements [gcpspec.Resource].
func (*ForwardingRule) ResourceKind() *gcpspec.Kind { return forwardingRuleKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (f *ForwardingRule) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertForwardingRuleRequest, error) {
	return resource.CreateRequest[*computepb.InsertForwardingRuleRequest](f, opts)
}

// GlobalForwardingRuleFromProto returns the model for Google's message, outputs included.
func GlobalForwardingRuleFromProto(pb *computepb.ForwardingRule, opts ...gcpspec.Option) (*GlobalForwardingRule, error) {
	return resource.FromProto[*GlobalForwardingRule](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (f *GlobalForwardingRule) Validate() error { return gcpspec.Validate(f) }

// Clone returns a deep copy.
func (f *GlobalForwardingRule) Clone() *GlobalForwardingRule { return model.Clone(f) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (f *GlobalForwardingRule) DeepCopy() *GlobalForwardingRule { return model.Clone(f) }

// DeepCopyInto makes out a deep copy.
func (f *GlobalForwardingRule) DeepCopyInto(out *GlobalForwardingRule) { *out = *model.Clone(f) }

// With returns a copy with the options applied, and validates it as [NewGlobalForwardingRule] does.
func (f *GlobalForwardingRule) With(opts ...GlobalForwardingRuleOption) (*GlobalForwardingRule, error) {
	return resource.With(f, opts, GlobalForwardingRuleOption.applyGlobalForwardingRule)
}

// ResourceKind implements [gcpspec.Resource].
func (*GlobalForwardingRule) ResourceKind() *gcpspec.Kind { return globalForwardingRuleKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (f *GlobalForwardingRule) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertGlobalForwardingRuleRequest, error) {
	return resource.CreateRequest[*computepb.InsertGlobalForwardingRuleRequest](f, opts)
}
