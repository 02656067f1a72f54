package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// RegionNetworkEndpointGroup makes a backend of something that is no VM: a serverless app, a Private
// Service Connect service or a host on the internet. Google cannot update one, so any change replaces it.
type RegionNetworkEndpointGroup struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	// NetworkEndpointType defaults to SERVERLESS, which takes one of CloudRun, CloudFunction and AppEngine.
	NetworkEndpointType NetworkEndpointType `json:"network_endpoint_type,omitzero" validate:"oneof=SERVERLESS PRIVATE_SERVICE_CONNECT INTERNET_IP_PORT INTERNET_FQDN_PORT GCE_VM_IP_PORTMAP" spec:"default=SERVERLESS,immutable"`

	CloudRun      *CloudRunEndpoint      `json:"cloud_run,omitzero" spec:"oneof=app,immutable"`
	CloudFunction *CloudFunctionEndpoint `json:"cloud_function,omitzero" spec:"oneof=app,immutable"`
	// AppEngine, given empty, stands for the whole application with its own routing.
	AppEngine *AppEngineEndpoint `json:"app_engine,omitzero" spec:"oneof=app,immutable"`

	// PSCTargetService is a service attachment, or the regional host name of a Google API.
	PSCTargetService string           `json:"psc_target_service,omitzero" ref:"compute:regions/*/serviceAttachments,unchecked" spec:"immutable"`
	PSCData          *EndpointPSCData `json:"psc_data,omitzero" spec:"immutable"`
	// Network and Subnetwork are for the types other than SERVERLESS.
	Network    string `json:"network,omitzero" ref:"compute:global/networks" spec:"immutable,filled"`
	Subnetwork string `json:"subnetwork,omitzero" ref:"compute:regions/*/subnetworks" spec:"immutable"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	GeneratedID *uint64 `json:"generated_id,omitzero" spec:"out" wire:"id"`
	// Size counts the endpoints that are attached. A serverless group has none.
	Size              *int32 `json:"size,omitzero" spec:"out"`
	SelfLink          string `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string `json:"creation_timestamp,omitzero" spec:"out"`
}

// NetworkEndpointType is what the endpoints of a group are.
type NetworkEndpointType string

// The types that a regional group can have.
const (
	NetworkEndpointTypeServerless            NetworkEndpointType = "SERVERLESS"
	NetworkEndpointTypePrivateServiceConnect NetworkEndpointType = "PRIVATE_SERVICE_CONNECT"
	NetworkEndpointTypeInternetIPPort        NetworkEndpointType = "INTERNET_IP_PORT"
	NetworkEndpointTypeInternetFQDNPort      NetworkEndpointType = "INTERNET_FQDN_PORT"
	NetworkEndpointTypePortMap               NetworkEndpointType = "GCE_VM_IP_PORTMAP"
)

// CloudRunEndpoint points to a Cloud Run service in the group's project and region.
type CloudRunEndpoint struct {
	Service string `json:"service,omitzero" validate:"name,max=63"`
	// Tag picks a tagged revision.
	Tag string `json:"tag,omitzero" validate:"name,max=63"`
	// URLMask takes the service and the tag from each request, as in "<tag>.example.com/<service>".
	URLMask string `json:"url_mask,omitzero"`
}

// CloudFunctionEndpoint points to a function in the group's project and region.
type CloudFunctionEndpoint struct {
	Function string `json:"function,omitzero" validate:"max=63"`
	// URLMask takes the function from each request, as in "/<function>".
	URLMask string `json:"url_mask,omitzero"`
}

// AppEngineEndpoint points to the project's App Engine application, or to a part of it.
type AppEngineEndpoint struct {
	Service string `json:"service,omitzero" validate:"max=63"`
	Version string `json:"version,omitzero" validate:"max=100"`
	// URLMask takes the service and the version from each request, as in "<service>.example.com/<version>".
	URLMask string `json:"url_mask,omitzero"`
}

// EndpointPSCData describes a group's Private Service Connect connection.
type EndpointPSCData struct {
	// ProducerPort is one of the ports of the producer's forwarding rule.
	ProducerPort *int32 `json:"producer_port,omitzero" validate:"min=1,max=65535" spec:"filled"`

	ConsumerPSCAddress  string  `json:"consumer_psc_address,omitzero" spec:"out"`
	PSCConnectionID     *uint64 `json:"psc_connection_id,omitzero" spec:"out"`
	PSCConnectionStatus string  `json:"psc_connection_status,omitzero" spec:"out"`
}

// NewRegionNetworkEndpointGroup builds and validates a group. An empty region is left to the config.
func NewRegionNetworkEndpointGroup(name, region string, opts ...RegionNetworkEndpointGroupOption) (*RegionNetworkEndpointGroup, error) {
	return resource.Build(&RegionNetworkEndpointGroup{Name: name, Region: region}, opts, RegionNetworkEndpointGroupOption.applyEndpointGroup)
}

// RegionNetworkEndpointGroupFromProto returns the model for Google's message, outputs included.
func RegionNetworkEndpointGroupFromProto(pb *computepb.NetworkEndpointGroup, opts ...gcpspec.Option) (*RegionNetworkEndpointGroup, error) {
	return resource.FromProto[*RegionNetworkEndpointGroup](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (g *RegionNetworkEndpointGroup) Validate() error { return gcpspec.Validate(g) }

// Clone returns a deep copy.
func (g *RegionNetworkEndpointGroup) Clone() *RegionNetworkEndpointGroup { return model.Clone(g) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (g *RegionNetworkEndpointGroup) DeepCopy() *RegionNetworkEndpointGroup { return model.Clone(g) }

// DeepCopyInto makes out a deep copy.
func (g *RegionNetworkEndpointGroup) DeepCopyInto(out *RegionNetworkEndpointGroup) {
	*out = *model.Clone(g)
}

// With returns a copy with the options applied, and validates it as [NewRegionNetworkEndpointGroup] does.
func (g *RegionNetworkEndpointGroup) With(opts ...RegionNetworkEndpointGroupOption) (*RegionNetworkEndpointGroup, error) {
	return resource.With(g, opts, RegionNetworkEndpointGroupOption.applyEndpointGroup)
}

// ResourceKind implements [gcpspec.Resource].
func (*RegionNetworkEndpointGroup) ResourceKind() *gcpspec.Kind { return endpointGroupKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (g *RegionNetworkEndpointGroup) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertRegionNetworkEndpointGroupRequest, error) {
	return resource.CreateRequest[*computepb.InsertRegionNetworkEndpointGroupRequest](g, opts)
}
