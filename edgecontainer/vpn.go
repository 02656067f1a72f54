package edgecontainer

import (
	"encoding/json"

	"cloud.google.com/go/edgecontainer/apiv1/edgecontainerpb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// VPNConnection links a cluster to a VPC network. Google has no call to update one, so any change,
// even to a label, replaces it.
type VPNConnection struct {
	Name     string            `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name" wire:"-"`
	Project  string            `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Location string            `json:"location,omitzero" validate:"required,region" spec:"id=location" wire:"-"`
	Labels   map[string]string `json:"labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-,immutable"`

	// Cluster is the cluster's full name. Unlike in a NodePool, its name alone will not do.
	Cluster string `json:"cluster,omitzero" validate:"required" ref:"edgecontainer:locations/*/clusters" spec:"immutable"`
	// VPC is the network's name.
	VPC        string      `json:"vpc,omitzero" ref:"compute:global/networks,unchecked" spec:"immutable"`
	VPCProject *VPCProject `json:"vpc_project,omitzero" spec:"immutable"`
	// NATGatewayIP is the one public address that the cluster's traffic leaves from, if it is behind NAT.
	NATGatewayIP           string `json:"nat_gateway_ip,omitzero" validate:"ipv4" spec:"immutable"`
	EnableHighAvailability *bool  `json:"enable_high_availability,omitzero" spec:"immutable"`
	// Router is a Cloud Router's name.
	Router string `json:"router,omitzero" ref:"compute:regions/*/routers,unchecked" spec:"immutable"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	Details         *VPNDetails       `json:"details,omitzero" spec:"out"`
	EffectiveLabels map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"labels"`
	CreateTime      string            `json:"create_time,omitzero" spec:"stamp"`
	UpdateTime      string            `json:"update_time,omitzero" spec:"out"`
}

// VPCProject is the project of a VPC network that is not in the cluster's own.
type VPCProject struct {
	ProjectID string `json:"project_id,omitzero" validate:"project" spec:"form=project"`
}

// VPNDetails is what Google has set up for a connection.
type VPNDetails struct {
	State VPNState `json:"state,omitzero"`
	// Error is set in VPNStateError.
	Error       string       `json:"error,omitzero"`
	CloudRouter *CloudRouter `json:"cloud_router,omitzero"`
	CloudVPNs   []CloudVPN   `json:"cloud_vpns,omitzero"`
}

// CloudRouter is the router of a connection.
type CloudRouter struct {
	Name string `json:"name,omitzero"`
}

// CloudVPN is one gateway of a connection.
type CloudVPN struct {
	Gateway string `json:"gateway,omitzero"`
}

// VPNState says whether a connection is up.
type VPNState string

// The states of a VPNConnection.
const (
	VPNStateConnecting VPNState = "STATE_CONNECTING"
	VPNStateConnected  VPNState = "STATE_CONNECTED"
	VPNStateError      VPNState = "STATE_ERROR"
)

// NewVPNConnection builds and validates a connection for the cluster with the given full name.
func NewVPNConnection(name, location, cluster string, opts ...VPNConnectionOption) (*VPNConnection, error) {
	return resource.Build(&VPNConnection{Name: name, Location: location, Cluster: cluster}, opts, VPNConnectionOption.applyVPNConnection)
}

// VPNConnectionFromProto returns the model for Google's message, outputs included.
func VPNConnectionFromProto(pb *edgecontainerpb.VpnConnection, opts ...gcpspec.Option) (*VPNConnection, error) {
	return resource.FromProto[*VPNConnection](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (v *VPNConnection) Validate() error { return gcpspec.Validate(v) }

// Clone returns a deep copy.
func (v *VPNConnection) Clone() *VPNConnection { return model.Clone(v) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (v *VPNConnection) DeepCopy() *VPNConnection { return model.Clone(v) }

// DeepCopyInto makes out a deep copy.
func (v *VPNConnection) DeepCopyInto(out *VPNConnection) { *out = *model.Clone(v) }

// With returns a copy with the options applied, and validates it as [NewVPNConnection] does.
func (v *VPNConnection) With(opts ...VPNConnectionOption) (*VPNConnection, error) {
	return resource.With(v, opts, VPNConnectionOption.applyVPNConnection)
}

// ResourceKind implements [gcpspec.Resource].
func (*VPNConnection) ResourceKind() *gcpspec.Kind { return vpnKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (v *VPNConnection) CreateRequest(opts ...gcpspec.Option) (*edgecontainerpb.CreateVpnConnectionRequest, error) {
	return resource.CreateRequest[*edgecontainerpb.CreateVpnConnectionRequest](v, opts)
}
