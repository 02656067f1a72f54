package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// TargetHTTPSProxy ends TLS for a global load balancer and hands requests to a URL map.
// A reference to a Compute resource may be its name, its path or its URL.
type TargetHTTPSProxy struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	URLMap      string `json:"url_map,omitzero" validate:"required" ref:"compute:global/urlMaps"`

	// SSLCertificates are up to 15 classic certificates, the first being the default.
	SSLCertificates []string `json:"ssl_certificates,omitzero" validate:"unique" ref:"compute:global/sslCertificates certificatemanager:locations/*/certificates,qualified" spec:"oneof=certificates"`
	// CertificateManagerCertificates are full names. They suit cross-region internal load balancers;
	// external ones take CertificateMap.
	CertificateManagerCertificates []string `json:"certificate_manager_certificates,omitzero" validate:"max=100,unique" ref:"certificatemanager:locations/*/certificates,qualified" spec:"oneof=certificates" wire:"-"`
	// CertificateMap is a full name. If it is set, the lists of certificates are not used.
	CertificateMap string `json:"certificate_map,omitzero" ref:"certificatemanager:locations/*/certificateMaps,qualified"`
	SSLPolicy      string `json:"ssl_policy,omitzero" ref:"compute:global/sslPolicies"`
	// ServerTLSPolicy is the full name of the policy for mutual TLS.
	ServerTLSPolicy string `json:"server_tls_policy,omitzero" ref:"networksecurity:locations/*/serverTlsPolicies"`
	// AuthorizationPolicy is a full name, for Cloud Service Mesh. Google stores it but does not yet enforce it.
	AuthorizationPolicy string `json:"authorization_policy,omitzero" ref:"networksecurity:locations/*/authorizationPolicies"`

	QUICOverride QUICOverride `json:"quic_override,omitzero" validate:"oneof=NONE ENABLE DISABLE" spec:"implied=NONE"`
	TLSEarlyData TLSEarlyData `json:"tls_early_data,omitzero" validate:"oneof=STRICT PERMISSIVE UNRESTRICTED DISABLED" spec:"implied=DISABLED"`
	// HTTPKeepAliveTimeoutSec is how long an idle client connection stays open. The default is 610.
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

// RegionTargetHTTPSProxy is a [TargetHTTPSProxy] for a regional load balancer. It needs at least one
// certificate, and all that it refers to has to be in its own region.
type RegionTargetHTTPSProxy struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`
	URLMap      string `json:"url_map,omitzero" validate:"required" ref:"compute:regions/*/urlMaps"`

	SSLCertificates                []string `json:"ssl_certificates,omitzero" validate:"unique" ref:"compute:regions/*/sslCertificates certificatemanager:locations/*/certificates,qualified" spec:"oneof=certificates"`
	CertificateManagerCertificates []string `json:"certificate_manager_certificates,omitzero" validate:"max=100,unique" ref:"certificatemanager:locations/*/certificates,qualified" spec:"oneof=certificates" wire:"-"`
	SSLPolicy                      string   `json:"ssl_policy,omitzero" ref:"compute:regions/*/sslPolicies"`
	ServerTLSPolicy                string   `json:"server_tls_policy,omitzero" ref:"networksecurity:locations/*/serverTlsPolicies"`
	HTTPKeepAliveTimeoutSec        *int32   `json:"http_keep_alive_timeout_sec,omitzero" validate:"min=5,max=1200"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	ProxyID           *uint64 `json:"proxy_id,omitzero" spec:"out" wire:"id"`
	Fingerprint       string  `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// QUICOverride says whether the load balancer offers HTTP/3.
type QUICOverride string

// The QUIC settings.
const (
	QUICOverrideNone    QUICOverride = "NONE" // Google decides
	QUICOverrideEnable  QUICOverride = "ENABLE"
	QUICOverrideDisable QUICOverride = "DISABLE"
)

// TLSEarlyData says which requests may arrive as TLS 1.3 early data, which an attacker can replay.
type TLSEarlyData string

// The early data modes.
const (
	TLSEarlyDataStrict       TLSEarlyData = "STRICT"       // safe methods with no query
	TLSEarlyDataPermissive   TLSEarlyData = "PERMISSIVE"   // safe methods
	TLSEarlyDataUnrestricted TLSEarlyData = "UNRESTRICTED" // any request
	TLSEarlyDataDisabled     TLSEarlyData = "DISABLED"
)

// NewTargetHTTPSProxy builds and validates a global proxy.
func NewTargetHTTPSProxy(name, urlMap string, opts ...TargetHTTPSProxyOption) (*TargetHTTPSProxy, error) {
	return resource.Build(&TargetHTTPSProxy{Name: name, URLMap: urlMap}, opts, TargetHTTPSProxyOption.applyProxy)
}

// NewRegionTargetHTTPSProxy builds and validates a regional proxy. An empty region is left to the config.
func NewRegionTargetHTTPSProxy(name, region, urlMap string, opts ...RegionTargetHTTPSProxyOption) (*RegionTargetHTTPSProxy, error) {
	return resource.Build(&RegionTargetHTTPSProxy{Name: name, Region: region, URLMap: urlMap}, opts, RegionTargetHTTPSProxyOption.applyRegionProxy)
}

// TargetHTTPSProxyFromProto returns the model for Google's message, outputs included.
func TargetHTTPSProxyFromProto(pb *computepb.TargetHttpsProxy, opts ...gcpspec.Option) (*TargetHTTPSProxy, error) {
	return resource.FromProto[*TargetHTTPSProxy](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (p *TargetHTTPSProxy) Validate() error { return gcpspec.Validate(p) }

// Clone returns a deep copy.
func (p *TargetHTTPSProxy) Clone() *TargetHTTPSProxy { return model.Clone(p) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (p *TargetHTTPSProxy) DeepCopy() *TargetHTTPSProxy { return model.Clone(p) }

// DeepCopyInto makes out a deep copy.
func (p *TargetHTTPSProxy) DeepCopyInto(out *TargetHTTPSProxy) { *out = *model.Clone(p) }

// With returns a copy with the options applied, and validates it as [NewTargetHTTPSProxy] does.
func (p *TargetHTTPSProxy) With(opts ...TargetHTTPSProxyOption) (*TargetHTTPSProxy, error) {
	return resource.With(p, opts, TargetHTTPSProxyOption.applyProxy)
}

// ResourceKind implements [gcpspec.Resource].
func (*TargetHTTPSProxy) ResourceKind() *gcpspec.Kind { return proxyKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (p *TargetHTTPSProxy) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertTargetHttpsProxyRequest, error) {
	return resource.CreateRequest[*computepb.InsertTargetHttpsProxyRequest](p, opts)
}

// RegionTargetHTTPSProxyFromProto returns the model for Google's message, outputs included.
func RegionTargetHTTPSProxyFromProto(pb *computepb.TargetHttpsProxy, opts ...gcpspec.Option) (*RegionTargetHTTPSProxy, error) {
	return resource.FromProto[*RegionTargetHTTPSProxy](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (p *RegionTargetHTTPSProxy) Validate() error { return gcpspec.Validate(p) }

// Clone returns a deep copy.
func (p *RegionTargetHTTPSProxy) Clone() *RegionTargetHTTPSProxy { return model.Clone(p) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (p *RegionTargetHTTPSProxy) DeepCopy() *RegionTargetHTTPSProxy { return model.Clone(p) }

// DeepCopyInto makes out a deep copy.
func (p *RegionTargetHTTPSProxy) DeepCopyInto(out *RegionTargetHTTPSProxy) { *out = *model.Clone(p) }

// With returns a copy with the options applied, and validates it as [NewRegionTargetHTTPSProxy] does.
func (p *RegionTargetHTTPSProxy) With(opts ...RegionTargetHTTPSProxyOption) (*RegionTargetHTTPSProxy, error) {
	return resource.With(p, opts, RegionTargetHTTPSProxyOption.applyRegionProxy)
}

// ResourceKind implements [gcpspec.Resource].
func (*RegionTargetHTTPSProxy) ResourceKind() *gcpspec.Kind { return regionProxyKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (p *RegionTargetHTTPSProxy) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertRegionTargetHttpsProxyRequest, error) {
	return resource.CreateRequest[*computepb.InsertRegionTargetHttpsProxyRequest](p, opts)
}
