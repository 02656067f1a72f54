package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// TargetHTTPProxy hands a global load balancer's plain HTTP requests to a URL map.
type TargetHTTPProxy struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	URLMap      string `json:"url_map,omitzero" validate:"required" ref:"compute:global/urlMaps"`

	// HTTPKeepAliveTimeoutSec is how long an idle client connection stays open. The default is 610.
	// A classic load balancer does not take it.
	HTTPKeepAliveTimeoutSec *int32 `json:"http_keep_alive_timeout_sec,omitzero" validate:"min=5,max=1200" spec:"implied=610"`
	// ProxyBind is for Cloud Service Mesh: Envoy listens on the forwarding rule's address and port.
	ProxyBind *bool `json:"proxy_bind,omitzero" spec:"immutable"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	ProxyID           *uint64 `json:"proxy_id,omitzero" spec:"out" wire:"id"`
	Fingerprint       string  `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// RegionTargetHTTPProxy is a [TargetHTTPProxy] for a regional load balancer. Only its URL map can change in place.
type RegionTargetHTTPProxy struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	URLMap      string `json:"url_map,omitzero" validate:"required" ref:"compute:regions/*/urlMaps"`

	HTTPKeepAliveTimeoutSec *int32 `json:"http_keep_alive_timeout_sec,omitzero" validate:"min=5,max=1200" spec:"implied=610,immutable"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	ProxyID           *uint64 `json:"proxy_id,omitzero" spec:"out" wire:"id"`
	Fingerprint       string  `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// NewTargetHTTPProxy builds and validates a global proxy.
func NewTargetHTTPProxy(name, urlMap string, opts ...TargetHTTPProxyOption) (*TargetHTTPProxy, error) {
	return resource.Build(&TargetHTTPProxy{Name: name, URLMap: urlMap}, opts, TargetHTTPProxyOption.applyHTTPProxy)
}

// NewRegionTargetHTTPProxy builds and validates a regional proxy. An empty region is left to the config.
func NewRegionTargetHTTPProxy(name, region, urlMap string, opts ...RegionTargetHTTPProxyOption) (*RegionTargetHTTPProxy, error) {
	return resource.Build(&RegionTargetHTTPProxy{Name: name, Region: region, URLMap: urlMap}, opts, RegionTargetHTTPProxyOption.applyRegionHTTPProxy)
}

// TargetHTTPProxyFromProto returns the model for Google's message, outputs included.
func TargetHTTPProxyFromProto(pb *computepb.TargetHttpProxy, opts ...gcpspec.Option) (*TargetHTTPProxy, error) {
	return resource.FromProto[*TargetHTTPProxy](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (p *TargetHTTPProxy) Validate() error { return gcpspec.Validate(p) }

// Clone returns a deep copy.
func (p *TargetHTTPProxy) Clone() *TargetHTTPProxy { return model.Clone(p) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (p *TargetHTTPProxy) DeepCopy() *TargetHTTPProxy { return model.Clone(p) }

// DeepCopyInto makes out a deep copy.
func (p *TargetHTTPProxy) DeepCopyInto(out *TargetHTTPProxy) { *out = *model.Clone(p) }

// With returns a copy with the options applied, and validates it as [NewTargetHTTPProxy] does.
func (p *TargetHTTPProxy) With(opts ...TargetHTTPProxyOption) (*TargetHTTPProxy, error) {
	return resource.With(p, opts, TargetHTTPProxyOption.applyHTTPProxy)
}

// ResourceKind implements [gcpspec.Resource].
func (*TargetHTTPProxy) ResourceKind() *gcpspec.Kind { return httpProxyKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (p *TargetHTTPProxy) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertTargetHttpProxyRequest, error) {
	return resource.CreateRequest[*computepb.InsertTargetHttpProxyRequest](p, opts)
}

// RegionTargetHTTPProxyFromProto returns the model for Google's message, outputs included.
func RegionTargetHTTPProxyFromProto(pb *computepb.TargetHttpProxy, opts ...gcpspec.Option) (*RegionTargetHTTPProxy, error) {
	return resource.FromProto[*RegionTargetHTTPProxy](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (p *RegionTargetHTTPProxy) Validate() error { return gcpspec.Validate(p) }

// Clone returns a deep copy.
func (p *RegionTargetHTTPProxy) Clone() *RegionTargetHTTPProxy { return model.Clone(p) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (p *RegionTargetHTTPProxy) DeepCopy() *RegionTargetHTTPProxy { return model.Clone(p) }

// DeepCopyInto makes out a deep copy.
func (p *RegionTargetHTTPProxy) DeepCopyInto(out *RegionTargetHTTPProxy) { *out = *model.Clone(p) }

// With returns a copy with the options applied, and validates it as [NewRegionTargetHTTPProxy] does.
func (p *RegionTargetHTTPProxy) With(opts ...RegionTargetHTTPProxyOption) (*RegionTargetHTTPProxy, error) {
	return resource.With(p, opts, RegionTargetHTTPProxyOption.applyRegionHTTPProxy)
}

// ResourceKind implements [gcpspec.Resource].
func (*RegionTargetHTTPProxy) ResourceKind() *gcpspec.Kind { return regionHTTPProxyKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (p *RegionTargetHTTPProxy) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertRegionTargetHttpProxyRequest, error) {
	return resource.CreateRequest[*computepb.InsertRegionTargetHttpProxyRequest](p, opts)
}
