package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// Subnetwork holds a network's addresses in one region.
type Subnetwork struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	Network     string `json:"network,omitzero" validate:"required" ref:"compute:global/networks" spec:"immutable"`

	// IPCIDRRange is the primary IPv4 range. It grows in place to a range that contains it; any
	// other change replaces the subnetwork.
	IPCIDRRange string `json:"ip_cidr_range,omitzero" validate:"range=4-29" spec:"filled"`
	// ReservedInternalRange is the full name of an internal range that supplies the primary range.
	ReservedInternalRange string `json:"reserved_internal_range,omitzero" ref:"networkconnectivity:locations/*/internalRanges,qualified" spec:"immutable"`
	// SecondaryIPRanges supply alias addresses, such as those of GKE's pods and services. A list
	// removes the live ranges that it lacks, but for those that GKE added itself.
	SecondaryIPRanges []SubnetworkSecondaryRange `json:"secondary_ip_ranges,omitzero" spec:"key=range_name"`
	// SendSecondaryIPRangeIfEmpty makes an unset SecondaryIPRanges count as an empty list.
	SendSecondaryIPRangeIfEmpty *bool `json:"send_secondary_ip_range_if_empty,omitzero" spec:"local"`
	// AllowSubnetCIDRRoutesOverlap lets the ranges overlap the network's custom routes, so that
	// traffic to an address in them may leave the network.
	AllowSubnetCIDRRoutesOverlap *bool                    `json:"allow_subnet_cidr_routes_overlap,omitzero"`
	ResolveSubnetMask            SubnetworkMaskResolution `json:"resolve_subnet_mask,omitzero" validate:"oneof=ARP_ALL_RANGES ARP_PRIMARY_RANGE ARP_BROADCAST_PRIMARY_RANGE ARP_BROADCAST_PRIMARY_RANGE_WITH_LEARNING" spec:"immutable"`

	Purpose SubnetworkPurpose `json:"purpose,omitzero" validate:"oneof=PRIVATE REGIONAL_MANAGED_PROXY GLOBAL_MANAGED_PROXY PRIVATE_SERVICE_CONNECT PRIVATE_NAT PEER_MIGRATION PRIVATE_RFC_1918 INTERNAL_HTTPS_LOAD_BALANCER" spec:"implied=PRIVATE,form=purpose"`
	// Role is for a proxy-only subnetwork. Making a backup active drains the one that was.
	Role SubnetworkRole `json:"role,omitzero" validate:"oneof=ACTIVE BACKUP" spec:"filled"`

	// PrivateIPGoogleAccess lets machines with no external address reach Google's APIs.
	PrivateIPGoogleAccess   *bool                      `json:"private_ip_google_access,omitzero"`
	PrivateIPv6GoogleAccess SubnetworkIPv6GoogleAccess `json:"private_ipv6_google_access,omitzero" validate:"oneof=DISABLE_GOOGLE_ACCESS ENABLE_OUTBOUND_VM_ACCESS_TO_GOOGLE ENABLE_BIDIRECTIONAL_ACCESS_TO_GOOGLE" spec:"implied=DISABLE_GOOGLE_ACCESS"`

	StackType SubnetworkStackType `json:"stack_type,omitzero" validate:"oneof=IPV4_ONLY IPV4_IPV6 IPV6_ONLY" spec:"implied=IPV4_ONLY"`
	// IPv6AccessType and the two prefixes can be set once: at creation, or when IPv6 is turned on.
	IPv6AccessType     SubnetworkIPv6Access `json:"ipv6_access_type,omitzero" validate:"oneof=INTERNAL EXTERNAL" spec:"oneway"`
	ExternalIPv6Prefix string               `json:"external_ipv6_prefix,omitzero" validate:"range=ipv6" spec:"filled,oneway,form=cidr"`
	InternalIPv6Prefix string               `json:"internal_ipv6_prefix,omitzero" validate:"range=ipv6" spec:"filled,oneway,form=cidr"`
	// IPCollection is a delegated prefix of your own from which the IPv6 range is taken.
	IPCollection string `json:"ip_collection,omitzero" ref:"compute:regions/*/publicDelegatedPrefixes"`

	// LogConfig turns flow logs on, even if it is empty. [gcpspec.Clear] turns them off.
	LogConfig *SubnetworkLogConfig `json:"log_config,omitzero" spec:"presence"`
	Params    *Params              `json:"params,omitzero" spec:"writeonly"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	SubnetworkID   *uint64 `json:"subnetwork_id,omitzero" spec:"out" wire:"id"`
	GatewayAddress string  `json:"gateway_address,omitzero" spec:"out"`
	IPv6CIDRRange  string  `json:"ipv6_cidr_range,omitzero" spec:"out"`
	// IPv6GCEEndpoint is VM_AND_FR if forwarding rules can take external IPv6 addresses here, or else VM_ONLY.
	IPv6GCEEndpoint string `json:"ipv6_gce_endpoint,omitzero" spec:"out"`
	// State is READY or DRAINING, for a proxy-only subnetwork.
	State             string `json:"state,omitzero" spec:"out"`
	Fingerprint       string `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string `json:"creation_timestamp,omitzero" spec:"out"`
}

// SubnetworkSecondaryRange is a further, named range of a subnetwork. Changing one removes it and
// adds it again, which Google refuses while it is in use.
type SubnetworkSecondaryRange struct {
	RangeName   string `json:"range_name,omitzero" validate:"required,name,max=63"`
	IPCIDRRange string `json:"ip_cidr_range,omitzero" validate:"secondaryrange" spec:"filled,form=cidr"`
	// ReservedInternalRange is the full name of an internal range that supplies an IPv4 range.
	ReservedInternalRange string `json:"reserved_internal_range,omitzero" ref:"networkconnectivity:locations/*/internalRanges,qualified"`
	// IPVersion is IPV6 for a /64, which Google picks itself or takes from IPCollection.
	IPVersion    IPVersion `json:"ip_version,omitzero" validate:"oneof=IPV4 IPV6" spec:"implied=IPV4"`
	IPCollection string    `json:"ip_collection,omitzero" ref:"compute:regions/*/publicDelegatedPrefixes"`
}

// SubnetworkLogConfig says which flows are logged, and in how much detail.
type SubnetworkLogConfig struct {
	AggregationInterval FlowLogInterval `json:"aggregation_interval,omitzero" validate:"oneof=INTERVAL_5_SEC INTERVAL_30_SEC INTERVAL_1_MIN INTERVAL_5_MIN INTERVAL_10_MIN INTERVAL_15_MIN" spec:"implied=INTERVAL_5_SEC"`
	// FlowSampling is the share of entries that is kept. The default is 0.5.
	FlowSampling *float64 `json:"flow_sampling,omitzero" validate:"min=0,max=1" spec:"float32,implied=0.5"`
	// FilterExpr is a CEL expression that an entry has to satisfy.
	FilterExpr string `json:"filter_expr,omitzero" spec:"implied=true"`
	// Metadata is left out by default, where Terraform includes all of it.
	Metadata NetworkLogMetadata `json:"metadata,omitzero" validate:"oneof=EXCLUDE_ALL_METADATA INCLUDE_ALL_METADATA CUSTOM_METADATA" spec:"implied=EXCLUDE_ALL_METADATA"`
	// MetadataFields are those that CUSTOM_METADATA includes, such as src_instance.
	MetadataFields []string `json:"metadata_fields,omitzero" spec:"unordered"`
}

// SubnetworkPurpose says what takes its addresses from a subnetwork.
type SubnetworkPurpose string

// The purposes. A proxy-only subnetwork holds the Envoy proxies of managed load balancers.
const (
	SubnetworkPurposePrivate                   SubnetworkPurpose = "PRIVATE"
	SubnetworkPurposeRegionalManagedProxy      SubnetworkPurpose = "REGIONAL_MANAGED_PROXY" // proxy-only
	SubnetworkPurposeGlobalManagedProxy        SubnetworkPurpose = "GLOBAL_MANAGED_PROXY"   // proxy-only, across regions
	SubnetworkPurposePrivateServiceConnect     SubnetworkPurpose = "PRIVATE_SERVICE_CONNECT"
	SubnetworkPurposePrivateNAT                SubnetworkPurpose = "PRIVATE_NAT"
	SubnetworkPurposePeerMigration             SubnetworkPurpose = "PEER_MIGRATION"
	SubnetworkPurposePrivateRFC1918            SubnetworkPurpose = "PRIVATE_RFC_1918"             // an older name for PRIVATE
	SubnetworkPurposeInternalHTTPSLoadBalancer SubnetworkPurpose = "INTERNAL_HTTPS_LOAD_BALANCER" // the first proxy-only purpose
)

// SubnetworkRole says whether a proxy-only subnetwork is the one in use.
type SubnetworkRole string

// The roles.
const (
	SubnetworkRoleActive SubnetworkRole = "ACTIVE"
	SubnetworkRoleBackup SubnetworkRole = "BACKUP"
)

// SubnetworkStackType says which versions of IP a subnetwork has.
type SubnetworkStackType string

// The stack types.
const (
	SubnetworkStackTypeIPv4Only SubnetworkStackType = "IPV4_ONLY"
	SubnetworkStackTypeDual     SubnetworkStackType = "IPV4_IPV6"
	SubnetworkStackTypeIPv6Only SubnetworkStackType = "IPV6_ONLY"
)

// SubnetworkIPv6Access says whether the internet can reach a subnetwork's IPv6 range.
type SubnetworkIPv6Access string

// The access types.
const (
	SubnetworkIPv6AccessInternal SubnetworkIPv6Access = "INTERNAL"
	SubnetworkIPv6AccessExternal SubnetworkIPv6Access = "EXTERNAL"
)

// SubnetworkIPv6GoogleAccess says which way private IPv6 traffic may flow between machines and Google's services.
type SubnetworkIPv6GoogleAccess string

// The directions.
const (
	SubnetworkIPv6GoogleAccessDisabled      SubnetworkIPv6GoogleAccess = "DISABLE_GOOGLE_ACCESS"
	SubnetworkIPv6GoogleAccessOutbound      SubnetworkIPv6GoogleAccess = "ENABLE_OUTBOUND_VM_ACCESS_TO_GOOGLE"
	SubnetworkIPv6GoogleAccessBidirectional SubnetworkIPv6GoogleAccess = "ENABLE_BIDIRECTIONAL_ACCESS_TO_GOOGLE"
)

// SubnetworkMaskResolution says which of a subnetwork's addresses answer ARP, and how.
type SubnetworkMaskResolution string

// The ARP modes.
const (
	SubnetworkMaskResolutionARPAllRanges             SubnetworkMaskResolution = "ARP_ALL_RANGES"
	SubnetworkMaskResolutionARPPrimaryRange          SubnetworkMaskResolution = "ARP_PRIMARY_RANGE"
	SubnetworkMaskResolutionARPBroadcast             SubnetworkMaskResolution = "ARP_BROADCAST_PRIMARY_RANGE"
	SubnetworkMaskResolutionARPBroadcastWithLearning SubnetworkMaskResolution = "ARP_BROADCAST_PRIMARY_RANGE_WITH_LEARNING"
)

// FlowLogInterval is how much of a connection one entry of a flow log covers.
type FlowLogInterval string

// The intervals.
const (
	FlowLogInterval5Sec  FlowLogInterval = "INTERVAL_5_SEC"
	FlowLogInterval30Sec FlowLogInterval = "INTERVAL_30_SEC"
	FlowLogInterval1Min  FlowLogInterval = "INTERVAL_1_MIN"
	FlowLogInterval5Min  FlowLogInterval = "INTERVAL_5_MIN"
	FlowLogInterval10Min FlowLogInterval = "INTERVAL_10_MIN"
	FlowLogInterval15Min FlowLogInterval = "INTERVAL_15_MIN"
)

// NetworkLogMetadata says how much a flow log or a firewall's log tells about the two ends of a connection.
type NetworkLogMetadata string

// The amounts of metadata.
const (
	NetworkLogMetadataExclude NetworkLogMetadata = "EXCLUDE_ALL_METADATA"
	NetworkLogMetadataInclude NetworkLogMetadata = "INCLUDE_ALL_METADATA"
	NetworkLogMetadataCustom  NetworkLogMetadata = "CUSTOM_METADATA" // for flow logs only
)

// NewSubnetwork builds and validates a subnetwork with the primary range cidr. An empty region is left to the config.
func NewSubnetwork(name, region, network, cidr string, opts ...SubnetworkOption) (*Subnetwork, error) {
	return resource.Build(&Subnetwork{Name: name, Region: region, Network: network, IPCIDRRange: cidr}, opts, SubnetworkOption.applySubnetwork)
}

// SubnetworkFromProto returns the model for Google's message, outputs included.
func SubnetworkFromProto(pb *computepb.Subnetwork, opts ...gcpspec.Option) (*Subnetwork, error) {
	return resource.FromProto[*Subnetwork](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (s *Subnetwork) Validate() error { return gcpspec.Validate(s) }

// Clone returns a deep copy.
func (s *Subnetwork) Clone() *Subnetwork { return model.Clone(s) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (s *Subnetwork) DeepCopy() *Subnetwork { return model.Clone(s) }

// DeepCopyInto makes out a deep copy.
func (s *Subnetwork) DeepCopyInto(out *Subnetwork) { *out = *model.Clone(s) }

// With returns a copy with the options applied, and validates it as [NewSubnetwork] does.
func (s *Subnetwork) With(opts ...SubnetworkOption) (*Subnetwork, error) {
	return resource.With(s, opts, SubnetworkOption.applySubnetwork)
}

// ResourceKind implements [gcpspec.Resource].
func (*Subnetwork) ResourceKind() *gcpspec.Kind { return subnetworkKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (s *Subnetwork) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertSubnetworkRequest, error) {
	return resource.CreateRequest[*computepb.InsertSubnetworkRequest](s, opts)
}
