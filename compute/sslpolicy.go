package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// SSLPolicy limits the TLS versions and ciphers that a global HTTPS proxy offers to clients.
type SSLPolicy struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`

	// Profile chooses the cipher suites for TLS 1.2 and below. The default is COMPATIBLE.
	Profile SSLProfile `json:"profile,omitzero" validate:"oneof=COMPATIBLE MODERN RESTRICTED FIPS_202205 CUSTOM" spec:"default=COMPATIBLE,implied=COMPATIBLE"`
	// MinTLSVersion defaults to TLS_1_0.
	MinTLSVersion TLSVersion `json:"min_tls_version,omitzero" validate:"oneof=TLS_1_0 TLS_1_1 TLS_1_2 TLS_1_3" spec:"default=TLS_1_0,implied=TLS_1_0"`
	// CustomFeatures are the CUSTOM profile's cipher suites, by their IANA names. A move to another profile removes them.
	CustomFeatures         []string               `json:"custom_features,omitzero" spec:"unordered"`
	PostQuantumKeyExchange PostQuantumKeyExchange `json:"post_quantum_key_exchange,omitzero" validate:"oneof=DEFAULT ENABLED DEFERRED" spec:"implied=DEFAULT"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	// EnabledFeatures are the cipher suites that the profile amounts to.
	EnabledFeatures   []string `json:"enabled_features,omitzero" spec:"out"`
	Fingerprint       string   `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string   `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string   `json:"creation_timestamp,omitzero" spec:"out"`
}

// RegionSSLPolicy is an [SSLPolicy] for a regional HTTPS proxy. Its fields mean the same.
type RegionSSLPolicy struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`

	Profile                SSLProfile             `json:"profile,omitzero" validate:"oneof=COMPATIBLE MODERN RESTRICTED FIPS_202205 CUSTOM" spec:"default=COMPATIBLE,implied=COMPATIBLE"`
	MinTLSVersion          TLSVersion             `json:"min_tls_version,omitzero" validate:"oneof=TLS_1_0 TLS_1_1 TLS_1_2 TLS_1_3" spec:"default=TLS_1_0,implied=TLS_1_0"`
	CustomFeatures         []string               `json:"custom_features,omitzero" spec:"unordered"`
	PostQuantumKeyExchange PostQuantumKeyExchange `json:"post_quantum_key_exchange,omitzero" validate:"oneof=DEFAULT ENABLED DEFERRED" spec:"implied=DEFAULT"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	EnabledFeatures   []string `json:"enabled_features,omitzero" spec:"out"`
	Fingerprint       string   `json:"fingerprint,omitzero" spec:"out"`
	SelfLink          string   `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string   `json:"creation_timestamp,omitzero" spec:"out"`
}

// SSLProfile is a set of cipher suites.
type SSLProfile string

// The profiles of an SSL policy.
const (
	SSLProfileCompatible SSLProfile = "COMPATIBLE" // the widest
	SSLProfileModern     SSLProfile = "MODERN"
	SSLProfileRestricted SSLProfile = "RESTRICTED"  // the only one that can demand TLS 1.3
	SSLProfileFIPS202205 SSLProfile = "FIPS_202205" // needs TLS 1.2 as the minimum
	SSLProfileCustom     SSLProfile = "CUSTOM"
)

// TLSVersion is a version of the protocol.
type TLSVersion string

// The versions of TLS.
const (
	TLSVersion10 TLSVersion = "TLS_1_0"
	TLSVersion11 TLSVersion = "TLS_1_1"
	TLSVersion12 TLSVersion = "TLS_1_2"
	TLSVersion13 TLSVersion = "TLS_1_3"
)

// PostQuantumKeyExchange says from when a load balancer agrees to the key exchange X25519MLKEM768.
type PostQuantumKeyExchange string

// The post-quantum settings.
const (
	PostQuantumKeyExchangeDefault  PostQuantumKeyExchange = "DEFAULT"  // from October 2026
	PostQuantumKeyExchangeEnabled  PostQuantumKeyExchange = "ENABLED"  // at once
	PostQuantumKeyExchangeDeferred PostQuantumKeyExchange = "DEFERRED" // from October 2027
)

// NewSSLPolicy builds and validates a global SSL policy.
func NewSSLPolicy(name string, opts ...SSLPolicyOption) (*SSLPolicy, error) {
	return resource.Build(&SSLPolicy{Name: name}, opts, SSLPolicyOption.applySSLPolicy)
}

// NewRegionSSLPolicy builds and validates a regional SSL policy. An empty region is left to the config.
func NewRegionSSLPolicy(name, region string, opts ...RegionSSLPolicyOption) (*RegionSSLPolicy, error) {
	return resource.Build(&RegionSSLPolicy{Name: name, Region: region}, opts, RegionSSLPolicyOption.applyRegionSSLPolicy)
}

// SSLPolicyFromProto returns the model for Google's message, outputs included.
func SSLPolicyFromProto(pb *computepb.SslPolicy, opts ...gcpspec.Option) (*SSLPolicy, error) {
	return resource.FromProto[*SSLPolicy](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (p *SSLPolicy) Validate() error { return gcpspec.Validate(p) }

// Clone returns a deep copy.
func (p *SSLPolicy) Clone() *SSLPolicy { return model.Clone(p) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (p *SSLPolicy) DeepCopy() *SSLPolicy { return model.Clone(p) }

// DeepCopyInto makes out a deep copy.
func (p *SSLPolicy) DeepCopyInto(out *SSLPolicy) { *out = *model.Clone(p) }

// With returns a copy with the options applied, and validates it as [NewSSLPolicy] does.
func (p *SSLPolicy) With(opts ...SSLPolicyOption) (*SSLPolicy, error) {
	return resource.With(p, opts, SSLPolicyOption.applySSLPolicy)
}

// ResourceKind implements [gcpspec.Resource].
func (*SSLPolicy) ResourceKind() *gcpspec.Kind { return sslPolicyKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (p *SSLPolicy) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertSslPolicyRequest, error) {
	return resource.CreateRequest[*computepb.InsertSslPolicyRequest](p, opts)
}

// RegionSSLPolicyFromProto returns the model for Google's message, outputs included.
func RegionSSLPolicyFromProto(pb *computepb.SslPolicy, opts ...gcpspec.Option) (*RegionSSLPolicy, error) {
	return resource.FromProto[*RegionSSLPolicy](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (p *RegionSSLPolicy) Validate() error { return gcpspec.Validate(p) }

// Clone returns a deep copy.
func (p *RegionSSLPolicy) Clone() *RegionSSLPolicy { return model.Clone(p) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (p *RegionSSLPolicy) DeepCopy() *RegionSSLPolicy { return model.Clone(p) }

// DeepCopyInto makes out a deep copy.
func (p *RegionSSLPolicy) DeepCopyInto(out *RegionSSLPolicy) { *out = *model.Clone(p) }

// With returns a copy with the options applied, and validates it as [NewRegionSSLPolicy] does.
func (p *RegionSSLPolicy) With(opts ...RegionSSLPolicyOption) (*RegionSSLPolicy, error) {
	return resource.With(p, opts, RegionSSLPolicyOption.applyRegionSSLPolicy)
}

// ResourceKind implements [gcpspec.Resource].
func (*RegionSSLPolicy) ResourceKind() *gcpspec.Kind { return regionSSLPolicyKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (p *RegionSSLPolicy) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertRegionSslPolicyRequest, error) {
	return resource.CreateRequest[*computepb.InsertRegionSslPolicyRequest](p, opts)
}
