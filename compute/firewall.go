package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// Firewall is one rule that allows or denies connections to or from a network's machines.
type Firewall struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048"`
	// Network is the one named "default" if it is unset.
	Network string `json:"network,omitzero" ref:"compute:global/networks" spec:"filled"`

	Direction FirewallDirection `json:"direction,omitzero" validate:"oneof=INGRESS EGRESS" spec:"immutable,implied=INGRESS"`
	// Priority decides between rules: the lowest number wins, and in a tie a denial. The default is 1000.
	Priority *int32 `json:"priority,omitzero" validate:"min=0,max=65535" spec:"implied=1000"`
	Disabled *bool  `json:"disabled,omitzero"`

	// A rule has either Allows or Denies.
	Allows []FirewallTraffic `json:"allows,omitzero" spec:"unordered,whole,oneof=action" wire:"allowed"`
	Denies []FirewallTraffic `json:"denies,omitzero" spec:"unordered,whole,oneof=action" wire:"denied"`

	// The three lists of sources add up, and an ingress rule with none matches every IPv4 address.
	// They are one setting: an update that names any source removes those that it does not name.
	SourceRanges          []string `json:"source_ranges,omitzero" validate:"dive,iporrange" spec:"unordered,form=cidr"`
	SourceTags            []string `json:"source_tags,omitzero" validate:"dive,name,max=63" spec:"unordered"`
	SourceServiceAccounts []string `json:"source_service_accounts,omitzero" validate:"dive,serviceaccount" spec:"unordered"`
	DestinationRanges     []string `json:"destination_ranges,omitzero" validate:"dive,iporrange" spec:"unordered,form=cidr"`

	// TargetTags or TargetServiceAccounts choose the machines that the rule is for. With neither it is for all.
	TargetTags            []string `json:"target_tags,omitzero" validate:"dive,name,max=63" spec:"unordered,oneof=target"`
	TargetServiceAccounts []string `json:"target_service_accounts,omitzero" validate:"dive,serviceaccount" spec:"unordered,oneof=target"`

	// LogConfig turns logging on, even if it is empty.
	LogConfig *FirewallLogConfig `json:"log_config,omitzero" spec:"presence"`
	// EnableLogging is the older switch. False turns logging off; a read reports LogConfig instead.
	EnableLogging *bool   `json:"enable_logging,omitzero" wire:"logConfig.enable"`
	Params        *Params `json:"params,omitzero" spec:"writeonly"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	FirewallID        *uint64 `json:"firewall_id,omitzero" spec:"out" wire:"id"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// FirewallTraffic is a protocol, and optionally some of its destination ports.
type FirewallTraffic struct {
	// Protocol is tcp, udp, icmp, esp, ah, sctp, ipip, all, or the number of an IP protocol.
	Protocol string `json:"protocol,omitzero" validate:"required,ipprotocol" spec:"form=ipprotocol" wire:"IPProtocol"`
	// Ports are single ("443") or spans ("8000-8099"). With none, every port matches.
	Ports []string `json:"ports,omitzero" validate:"dive,portspan" spec:"unordered,form=portspan"`
}

// FirewallLogConfig says how the connections that match a rule are logged.
type FirewallLogConfig struct {
	Metadata NetworkLogMetadata `json:"metadata,omitzero" validate:"oneof=EXCLUDE_ALL_METADATA INCLUDE_ALL_METADATA" spec:"filled"`
}

// FirewallDirection says whether a rule is for connections to its machines, or from them.
type FirewallDirection string

// The directions.
const (
	FirewallDirectionIngress FirewallDirection = "INGRESS"
	FirewallDirectionEgress  FirewallDirection = "EGRESS"
)

// NewFirewall builds and validates a firewall rule. It needs [WithAllow] or [WithDeny].
func NewFirewall(name, network string, opts ...FirewallOption) (*Firewall, error) {
	return resource.Build(&Firewall{Name: name, Network: network}, opts, FirewallOption.applyFirewall)
}

// FirewallFromProto returns the model for Google's message, outputs included.
func FirewallFromProto(pb *computepb.Firewall, opts ...gcpspec.Option) (*Firewall, error) {
	return resource.FromProto[*Firewall](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (f *Firewall) Validate() error { return gcpspec.Validate(f) }

// Clone returns a deep copy.
func (f *Firewall) Clone() *Firewall { return model.Clone(f) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (f *Firewall) DeepCopy() *Firewall { return model.Clone(f) }

// DeepCopyInto makes out a deep copy.
func (f *Firewall) DeepCopyInto(out *Firewall) { *out = *model.Clone(f) }

// With returns a copy with the options applied, and validates it as [NewFirewall] does.
func (f *Firewall) With(opts ...FirewallOption) (*Firewall, error) {
	return resource.With(f, opts, FirewallOption.applyFirewall)
}

// ResourceKind implements [gcpspec.Resource].
func (*Firewall) ResourceKind() *gcpspec.Kind { return firewallKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (f *Firewall) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertFirewallRequest, error) {
	return resource.CreateRequest[*computepb.InsertFirewallRequest](f, opts)
}
