package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// Network is a VPC network. It spans all regions, and its addresses belong to its [Subnetwork]s.
type Network struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`

	// AutoCreateSubnetworks gives the network a subnetwork in every region, out of 10.128.0.0/9.
	// A create sends true if it is unset. It can be turned off later, but never on again.
	AutoCreateSubnetworks *bool `json:"auto_create_subnetworks,omitzero" spec:"default=true"`
	// MTU is the largest packet in bytes. The default is 1460.
	MTU *int32 `json:"mtu,omitzero" validate:"omitzero,min=1300,max=8896" spec:"implied=1460"`
	// NetworkProfile makes it a special network, such as one for RDMA between GPUs.
	NetworkProfile                        string              `json:"network_profile,omitzero" ref:"compute:global/networkProfiles" spec:"immutable"`
	NetworkFirewallPolicyEnforcementOrder FirewallPolicyOrder `json:"network_firewall_policy_enforcement_order,omitzero" validate:"oneof=AFTER_CLASSIC_FIREWALL BEFORE_CLASSIC_FIREWALL" spec:"implied=AFTER_CLASSIC_FIREWALL"`

	// EnableULAInternalIPv6 gives the network a private /48, from which subnetworks take internal IPv6 ranges.
	EnableULAInternalIPv6 *bool `json:"enable_ula_internal_ipv6,omitzero"`
	// InternalIPv6Range is that /48, within fd20::/20. Google picks one if it is unset.
	InternalIPv6Range string `json:"internal_ipv6_range,omitzero" validate:"ularange" spec:"filled,oneway,form=cidr"`

	RoutingMode              NetworkRoutingMode `json:"routing_mode,omitzero" validate:"oneof=REGIONAL GLOBAL" spec:"implied=REGIONAL" wire:"routingConfig.routingMode"`
	BGPBestPathSelectionMode BGPPathSelection   `json:"bgp_best_path_selection_mode,omitzero" validate:"oneof=LEGACY STANDARD" spec:"implied=LEGACY" wire:"routingConfig.bgpBestPathSelectionMode"`
	// BGPAlwaysCompareMED compares the MED of routes from different neighbouring ASNs too. It and
	// BGPInterRegionCost are for the STANDARD selection mode.
	BGPAlwaysCompareMED *bool              `json:"bgp_always_compare_med,omitzero" wire:"routingConfig.bgpAlwaysCompareMed"`
	BGPInterRegionCost  BGPInterRegionCost `json:"bgp_inter_region_cost,omitzero" validate:"oneof=DEFAULT ADD_COST_TO_MED" spec:"implied=DEFAULT" wire:"routingConfig.bgpInterRegionCost"`
	// DeleteBGPAlwaysCompareMED removes that setting from a live network, where false would leave it stated.
	DeleteBGPAlwaysCompareMED *bool `json:"delete_bgp_always_compare_med,omitzero" spec:"local"`

	// DeleteDefaultRoutesOnCreate removes the route to the internet that Google gives a new network.
	// If a network that may be in use still has that route, removing it needs [gcpspec.AllowReplace].
	DeleteDefaultRoutesOnCreate *bool   `json:"delete_default_routes_on_create,omitzero" spec:"local"`
	Params                      *Params `json:"params,omitzero" spec:"writeonly"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	NetworkID *uint64 `json:"network_id,omitzero" spec:"out" wire:"id"`
	// GatewayIPv4 is reported only by legacy networks, which have no subnetworks.
	GatewayIPv4 string `json:"gateway_ipv4,omitzero" spec:"out" wire:"gatewayIPv4"`
	// Subnetworks are the URLs of the network's subnetworks.
	Subnetworks       []string `json:"subnetworks,omitzero" spec:"out"`
	SelfLink          string   `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string   `json:"creation_timestamp,omitzero" spec:"out"`
}

// NetworkRoutingMode says how far a network's Cloud Routers reach.
type NetworkRoutingMode string

// The routing modes.
const (
	NetworkRoutingModeRegional NetworkRoutingMode = "REGIONAL" // each serves its own region
	NetworkRoutingModeGlobal   NetworkRoutingMode = "GLOBAL"
)

// BGPPathSelection is how a network chooses among the routes that its Cloud Routers learn.
type BGPPathSelection string

// The selection modes.
const (
	BGPPathSelectionLegacy   BGPPathSelection = "LEGACY"
	BGPPathSelectionStandard BGPPathSelection = "STANDARD"
)

// BGPInterRegionCost says how the distance between regions counts in that choice.
type BGPInterRegionCost string

// The ways to count it.
const (
	BGPInterRegionCostDefault  BGPInterRegionCost = "DEFAULT"
	BGPInterRegionCostAddToMED BGPInterRegionCost = "ADD_COST_TO_MED"
)

// FirewallPolicyOrder says whether a network's firewall policies are consulted before its [Firewall] rules.
type FirewallPolicyOrder string

// The orders.
const (
	FirewallPolicyOrderAfterClassic  FirewallPolicyOrder = "AFTER_CLASSIC_FIREWALL"
	FirewallPolicyOrderBeforeClassic FirewallPolicyOrder = "BEFORE_CLASSIC_FIREWALL"
)

// NewNetwork builds and validates a network. It is in auto mode, unless given [WithCustomSubnetworks].
func NewNetwork(name string, opts ...NetworkOption) (*Network, error) {
	return resource.Build(&Network{Name: name}, opts, NetworkOption.applyNetwork)
}

// NetworkFromProto returns the model for Google's message, outputs included.
func NetworkFromProto(pb *computepb.Network, opts ...gcpspec.Option) (*Network, error) {
	return resource.FromProto[*Network](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (n *Network) Validate() error { return gcpspec.Validate(n) }

// Clone returns a deep copy.
func (n *Network) Clone() *Network { return model.Clone(n) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (n *Network) DeepCopy() *Network { return model.Clone(n) }

// DeepCopyInto makes out a deep copy.
func (n *Network) DeepCopyInto(out *Network) { *out = *model.Clone(n) }

// With returns a copy with the options applied, and validates it as [NewNetwork] does.
func (n *Network) With(opts ...NetworkOption) (*Network, error) {
	return resource.With(n, opts, NetworkOption.applyNetwork)
}

// ResourceKind implements [gcpspec.Resource].
func (*Network) ResourceKind() *gcpspec.Kind { return networkKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (n *Network) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertNetworkRequest, error) {
	return resource.CreateRequest[*computepb.InsertNetworkRequest](n, opts)
}
