package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// Address reserves an IP address, or a block of them, in one region. Only its labels change in
// place, and a replacement gives an external address up for good.
type Address struct {
	Name        string            `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string            `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string            `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string            `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	Labels      map[string]string `json:"labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-"`

	// Address is the number, or the first of a block. Google picks one if it is unset.
	Address string `json:"address,omitzero" validate:"ipaddress" spec:"immutable,filled,form=cidr"`
	// PrefixLength is the size of a block.
	PrefixLength *int32         `json:"prefix_length,omitzero" validate:"omitzero,min=1,max=128" spec:"immutable,filled"`
	AddressType  AddressType    `json:"address_type,omitzero" validate:"oneof=EXTERNAL INTERNAL" spec:"immutable,implied=EXTERNAL"`
	Purpose      AddressPurpose `json:"purpose,omitzero" validate:"oneof=GCE_ENDPOINT SHARED_LOADBALANCER_VIP DNS_RESOLVER IPSEC_INTERCONNECT NAT_AUTO SERVERLESS VPC_PEERING PRIVATE_SERVICE_CONNECT" spec:"immutable,filled"`
	IPVersion    IPVersion      `json:"ip_version,omitzero" validate:"oneof=IPV4 IPV6" spec:"immutable,implied=IPV4"`
	// IPv6EndpointType says what will use an external IPv6 address.
	IPv6EndpointType AddressEndpointType `json:"ipv6_endpoint_type,omitzero" validate:"oneof=VM NETLB" spec:"immutable"`
	NetworkTier      NetworkTier         `json:"network_tier,omitzero" validate:"oneof=PREMIUM STANDARD" spec:"immutable,implied=PREMIUM"`

	// Subnetwork supplies an internal address, or an external IPv6 one.
	Subnetwork string `json:"subnetwork,omitzero" ref:"compute:regions/*/subnetworks" spec:"immutable,filled"`
	// Network is for an internal block that lies in no subnetwork, as with IPSEC_INTERCONNECT.
	Network string `json:"network,omitzero" ref:"compute:global/networks" spec:"immutable"`
	// IPCollection is a delegated prefix of your own from which the address is taken.
	IPCollection string `json:"ip_collection,omitzero" ref:"compute:regions/*/publicDelegatedPrefixes" spec:"immutable"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	AddressID *uint64 `json:"address_id,omitzero" spec:"out" wire:"id"`
	// Status is RESERVING, RESERVED or IN_USE, and Users are the URLs of what uses the address.
	Status string   `json:"status,omitzero" spec:"out"`
	Users  []string `json:"users,omitzero" spec:"out"`
	// EffectiveLabels are all the labels that the resource had when it was read.
	EffectiveLabels   map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"labels"`
	LabelFingerprint  string            `json:"label_fingerprint,omitzero" spec:"out"`
	SelfLink          string            `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string            `json:"creation_timestamp,omitzero" spec:"out"`
}

// GlobalAddress is an [Address] that belongs to no region: the anycast address of a global load
// balancer, a block for private services access, or the endpoint for Google's APIs in a network.
type GlobalAddress struct {
	Name        string            `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string            `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string            `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	Labels      map[string]string `json:"labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-"`

	Address      string         `json:"address,omitzero" validate:"ipaddress" spec:"immutable,filled,form=cidr"`
	PrefixLength *int32         `json:"prefix_length,omitzero" validate:"omitzero,min=1,max=128" spec:"immutable,filled"`
	AddressType  AddressType    `json:"address_type,omitzero" validate:"oneof=EXTERNAL INTERNAL" spec:"immutable,implied=EXTERNAL"`
	Purpose      AddressPurpose `json:"purpose,omitzero" validate:"oneof=VPC_PEERING PRIVATE_SERVICE_CONNECT PASSTHROUGH_LOAD_BALANCER_AVAILABILITY_GROUP0 PASSTHROUGH_LOAD_BALANCER_AVAILABILITY_GROUP1" spec:"immutable,filled"`
	IPVersion    IPVersion      `json:"ip_version,omitzero" validate:"oneof=IPV4 IPV6" spec:"immutable,implied=IPV4"`
	// Network is where an internal address is reserved.
	Network string `json:"network,omitzero" ref:"compute:global/networks" spec:"immutable"`
	// IPCollection is the delegated prefix or the internal range from which the address is taken.
	IPCollection string `json:"ip_collection,omitzero" ref:"compute:global/publicDelegatedPrefixes compute:regions/*/publicDelegatedPrefixes networkconnectivity:locations/*/internalRanges,verbatim,noname" spec:"immutable"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	AddressID *uint64 `json:"address_id,omitzero" spec:"out" wire:"id"`
	// Status is RESERVING, RESERVED or IN_USE, and Users are the URLs of what uses the address.
	Status string   `json:"status,omitzero" spec:"out"`
	Users  []string `json:"users,omitzero" spec:"out"`
	// EffectiveLabels are all the labels that the resource had when it was read.
	EffectiveLabels   map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"labels"`
	LabelFingerprint  string            `json:"label_fingerprint,omitzero" spec:"out"`
	SelfLink          string            `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string            `json:"creation_timestamp,omitzero" spec:"out"`
}

// AddressType says whether the internet can reach an address.
type AddressType string

// The address types.
const (
	AddressTypeExternal AddressType = "EXTERNAL"
	AddressTypeInternal AddressType = "INTERNAL"
)

// AddressPurpose says what an address is reserved for.
type AddressPurpose string

// The purposes.
const (
	AddressPurposeGCEEndpoint           AddressPurpose = "GCE_ENDPOINT"            // one machine or forwarding rule
	AddressPurposeSharedLoadBalancerVIP AddressPurpose = "SHARED_LOADBALANCER_VIP" // several internal forwarding rules
	AddressPurposeDNSResolver           AddressPurpose = "DNS_RESOLVER"
	AddressPurposeIPsecInterconnect     AddressPurpose = "IPSEC_INTERCONNECT"
	AddressPurposeNATAuto               AddressPurpose = "NAT_AUTO"
	AddressPurposeServerless            AddressPurpose = "SERVERLESS"
	AddressPurposeVPCPeering            AddressPurpose = "VPC_PEERING" // private services access, as for Cloud SQL
	AddressPurposePrivateServiceConnect AddressPurpose = "PRIVATE_SERVICE_CONNECT"
	AddressPurposePassthroughGroup0     AddressPurpose = "PASSTHROUGH_LOAD_BALANCER_AVAILABILITY_GROUP0"
	AddressPurposePassthroughGroup1     AddressPurpose = "PASSTHROUGH_LOAD_BALANCER_AVAILABILITY_GROUP1"
)

// AddressEndpointType is the sort of resource that an external IPv6 address is for.
type AddressEndpointType string

// The endpoint types.
const (
	AddressEndpointTypeVM    AddressEndpointType = "VM"
	AddressEndpointTypeNetLB AddressEndpointType = "NETLB" // a passthrough load balancer
)

// IPVersion is a version of the Internet Protocol.
type IPVersion string

// The versions.
const (
	IPVersionIPv4 IPVersion = "IPV4"
	IPVersionIPv6 IPVersion = "IPV6"
)

// NetworkTier says how far traffic from the internet travels on Google's own network.
type NetworkTier string

// The tiers.
const (
	NetworkTierPremium  NetworkTier = "PREMIUM"  // from the edge nearest the client
	NetworkTierStandard NetworkTier = "STANDARD" // only within the region
)

// NewAddress builds and validates a regional address, external by default. An empty region is left to the config.
func NewAddress(name, region string, opts ...AddressOption) (*Address, error) {
	return resource.Build(&Address{Name: name, Region: region}, opts, AddressOption.applyAddress)
}

// NewGlobalAddress builds and validates a global address, external by default.
func NewGlobalAddress(name string, opts ...GlobalAddressOption) (*GlobalAddress, error) {
	return resource.Build(&GlobalAddress{Name: name}, opts, GlobalAddressOption.applyGlobalAddress)
}

// AddressFromProto returns the model for Google's message, outputs included.
func AddressFromProto(pb *computepb.Address, opts ...gcpspec.Option) (*Address, error) {
	return resource.FromProto[*Address](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (a *Address) Validate() error { return gcpspec.Validate(a) }

// Clone returns a deep copy.
func (a *Address) Clone() *Address { return model.Clone(a) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (a *Address) DeepCopy() *Address { return model.Clone(a) }

// DeepCopyInto makes out a deep copy.
func (a *Address) DeepCopyInto(out *Address) { *out = *model.Clone(a) }

// With returns a copy with the options applied, and validates it as [NewAddress] does.
func (a *Address) With(opts ...AddressOption) (*Address, error) {
	return resource.With(a, opts, AddressOption.applyAddress)
}

// ResourceKind implements [gcpspec.Resource].
func (*Address) ResourceKind() *gcpspec.Kind { return addressKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (a *Address) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertAddressRequest, error) {
	return resource.CreateRequest[*computepb.InsertAddressRequest](a, opts)
}

// GlobalAddressFromProto returns the model for Google's message, outputs included.
func GlobalAddressFromProto(pb *computepb.Address, opts ...gcpspec.Option) (*GlobalAddress, error) {
	return resource.FromProto[*GlobalAddress](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (a *GlobalAddress) Validate() error { return gcpspec.Validate(a) }

// Clone returns a deep copy.
func (a *GlobalAddress) Clone() *GlobalAddress { return model.Clone(a) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (a *GlobalAddress) DeepCopy() *GlobalAddress { return model.Clone(a) }

// DeepCopyInto makes out a deep copy.
func (a *GlobalAddress) DeepCopyInto(out *GlobalAddress) { *out = *model.Clone(a) }

// With returns a copy with the options applied, and validates it as [NewGlobalAddress] does.
func (a *GlobalAddress) With(opts ...GlobalAddressOption) (*GlobalAddress, error) {
	return resource.With(a, opts, GlobalAddressOption.applyGlobalAddress)
}

// ResourceKind implements [gcpspec.Resource].
func (*GlobalAddress) ResourceKind() *gcpspec.Kind { return globalAddressKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (a *GlobalAddress) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertGlobalAddressRequest, error) {
	return resource.CreateRequest[*computepb.InsertGlobalAddressRequest](a, opts)
}
