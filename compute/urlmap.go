package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// URLMap routes the requests of a global load balancer: a host rule picks a path matcher, which picks
// a backend or a redirect. [URLMap.Route] says where a request would go.
//
// Wherever a service is asked for, a name stands for a backend service. Give a backend bucket by its
// path, such as "global/backendBuckets/assets".
//
// A list or block that is set is taken whole: what it leaves out, an update removes.
type URLMap struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048"`

	// DefaultService takes the requests that no host rule does. A map needs exactly one of this,
	// DefaultURLRedirect, and weighted services in DefaultRouteAction.
	DefaultService     string       `json:"default_service,omitzero" ref:"compute:global/backendServices compute:global/backendBuckets"`
	DefaultURLRedirect *URLRedirect `json:"default_url_redirect,omitzero" spec:"whole,presence"`
	DefaultRouteAction *RouteAction `json:"default_route_action,omitzero" spec:"whole"`
	// DefaultCustomErrorResponsePolicy is for the status codes that no matcher or rule has a page for.
	DefaultCustomErrorResponsePolicy *CustomErrorResponsePolicy `json:"default_custom_error_response_policy,omitzero" spec:"whole"`
	// HeaderAction runs last, after those of the rule and the matcher.
	HeaderAction *HeaderAction `json:"header_action,omitzero" spec:"whole"`

	HostRules    []HostRule    `json:"host_rules,omitzero" spec:"whole,unordered"`
	PathMatchers []PathMatcher `json:"path_matchers,omitzero" spec:"whole,key=name,itemized"`
	// Tests are requests and where each has to go. Google refuses an update that fails one.
	Tests []URLMapTest `json:"tests,omitzero" validate:"max=100" spec:"whole,unordered"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	MapID             *uint64 `json:"map_id,omitzero" spec:"out" wire:"id"`
	Fingerprint       string  `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// RegionURLMap is a [URLMap] for a regional load balancer. Its services are in its own region, and it
// has no cache policies or error pages.
type RegionURLMap struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048"`

	DefaultService     string        `json:"default_service,omitzero" ref:"compute:regions/*/backendServices compute:regions/*/backendBuckets"`
	DefaultURLRedirect *URLRedirect  `json:"default_url_redirect,omitzero" spec:"whole,presence"`
	DefaultRouteAction *RouteAction  `json:"default_route_action,omitzero" spec:"whole"`
	HeaderAction       *HeaderAction `json:"header_action,omitzero" spec:"whole"`

	HostRules    []HostRule    `json:"host_rules,omitzero" spec:"whole,unordered"`
	PathMatchers []PathMatcher `json:"path_matchers,omitzero" spec:"whole,key=name,itemized"`
	Tests        []URLMapTest  `json:"tests,omitzero" validate:"max=100" spec:"whole,unordered"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	MapID             *uint64 `json:"map_id,omitzero" spec:"out" wire:"id"`
	Fingerprint       string  `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// NewURLMap builds and validates a global map. One of the options has to give it a default, such as
// [WithDefaultService] or [WithHTTPSRedirect].
func NewURLMap(name string, opts ...URLMapOption) (*URLMap, error) {
	return (&URLMap{Name: name}).With(opts...)
}

// NewRegionURLMap builds and validates a regional map. An empty region is left to the config.
func NewRegionURLMap(name, region string, opts ...RegionURLMapOption) (*RegionURLMap, error) {
	return (&RegionURLMap{Name: name, Region: region}).With(opts...)
}

// URLMapFromProto returns the model for Google's message, outputs included.
func URLMapFromProto(pb *computepb.UrlMap, opts ...gcpspec.Option) (*URLMap, error) {
	return resource.FromProto[*URLMap](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil. It also runs the map's tests.
func (m *URLMap) Validate() error { return gcpspec.Validate(m) }

// Clone returns a deep copy.
func (m *URLMap) Clone() *URLMap { return model.Clone(m) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (m *URLMap) DeepCopy() *URLMap { return model.Clone(m) }

// DeepCopyInto makes out a deep copy.
func (m *URLMap) DeepCopyInto(out *URLMap) { *out = *model.Clone(m) }

// With returns a copy with the options applied, and validates it as [NewURLMap] does.
func (m *URLMap) With(opts ...URLMapOption) (*URLMap, error) {
	return resource.With(m, thenInheritDefaults(opts), URLMapOption.applyURLMap)
}

// ResourceKind implements [gcpspec.Resource].
func (*URLMap) ResourceKind() *gcpspec.Kind { return urlMapKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (m *URLMap) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertUrlMapRequest, error) {
	return resource.CreateRequest[*computepb.InsertUrlMapRequest](m, opts)
}

// RegionURLMapFromProto returns the model for Google's message, outputs included.
func RegionURLMapFromProto(pb *computepb.UrlMap, opts ...gcpspec.Option) (*RegionURLMap, error) {
	return resource.FromProto[*RegionURLMap](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil. It also runs the map's tests.
func (m *RegionURLMap) Validate() error { return gcpspec.Validate(m) }

// Clone returns a deep copy.
func (m *RegionURLMap) Clone() *RegionURLMap { return model.Clone(m) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (m *RegionURLMap) DeepCopy() *RegionURLMap { return model.Clone(m) }

// DeepCopyInto makes out a deep copy.
func (m *RegionURLMap) DeepCopyInto(out *RegionURLMap) { *out = *model.Clone(m) }

// With returns a copy with the options applied, and validates it as [NewRegionURLMap] does.
func (m *RegionURLMap) With(opts ...RegionURLMapOption) (*RegionURLMap, error) {
	return resource.With(m, thenInheritDefaults(opts), RegionURLMapOption.applyRegionURLMap)
}

// ResourceKind implements [gcpspec.Resource].
func (*RegionURLMap) ResourceKind() *gcpspec.Kind { return regionURLMapKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (m *RegionURLMap) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertRegionUrlMapRequest, error) {
	return resource.CreateRequest[*computepb.InsertRegionUrlMapRequest](m, opts)
}
