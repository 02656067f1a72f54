package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// SSLCertificate is a certificate and key of your own, for a global HTTPS proxy. Nothing in it can
// change, and Google refuses to delete one that is in use, so give each renewal a new name.
type SSLCertificate struct {
	Name string `json:"name,omitzero" validate:"name,max=63" spec:"id=name"`
	// NamePrefix is accepted so that Terraform configs can be checked. A write refuses it, because
	// nothing here would remember the name that was made up.
	NamePrefix  string `json:"name_prefix,omitzero" validate:"max=54" spec:"local"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`

	// Certificate is a PEM chain of up to five certificates, the server's own first.
	Certificate string `json:"certificate,omitzero" validate:"required" spec:"immutable,form=pem"`
	// PrivateKey is that certificate's key, in PEM with no passphrase. Only a create needs it: Google
	// never returns it, and a stored or exported model lacks it.
	PrivateKey config.Secret `json:"private_key,omitzero" spec:"writeonly,immutable,alias=private_key_wo"`
	// PrivateKeyWOVersion is how Terraform learns of a new key. It has no effect here, where the
	// certificate that comes with a new key shows the change.
	PrivateKeyWOVersion string `json:"private_key_wo_version,omitzero" spec:"local"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	CertificateID           *uint64  `json:"certificate_id,omitzero" spec:"out" wire:"id"`
	SubjectAlternativeNames []string `json:"subject_alternative_names,omitzero" spec:"out"`
	ExpireTime              string   `json:"expire_time,omitzero" spec:"out"`
	SelfLink                string   `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp       string   `json:"creation_timestamp,omitzero" spec:"out"`
}

// RegionSSLCertificate is an [SSLCertificate] for a regional HTTPS proxy. Its fields mean the same.
type RegionSSLCertificate struct {
	Name        string `json:"name,omitzero" validate:"name,max=63" spec:"id=name"`
	NamePrefix  string `json:"name_prefix,omitzero" validate:"max=54" spec:"local"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`

	Certificate         string        `json:"certificate,omitzero" validate:"required" spec:"immutable,form=pem"`
	PrivateKey          config.Secret `json:"private_key,omitzero" spec:"writeonly,immutable,alias=private_key_wo"`
	PrivateKeyWOVersion string        `json:"private_key_wo_version,omitzero" spec:"local"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	CertificateID           *uint64  `json:"certificate_id,omitzero" spec:"out" wire:"id"`
	SubjectAlternativeNames []string `json:"subject_alternative_names,omitzero" spec:"out"`
	ExpireTime              string   `json:"expire_time,omitzero" spec:"out"`
	SelfLink                string   `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp       string   `json:"creation_timestamp,omitzero" spec:"out"`
}

// NewSSLCertificate builds and validates a global certificate. Both the chain and the key are PEM text.
func NewSSLCertificate(name, chain string, key config.Secret, opts ...SSLCertificateOption) (*SSLCertificate, error) {
	return resource.Build(&SSLCertificate{Name: name, Certificate: chain, PrivateKey: key}, opts, SSLCertificateOption.applySSLCertificate)
}

// NewRegionSSLCertificate builds and validates a regional certificate. An empty region is left to the config.
func NewRegionSSLCertificate(name, region, chain string, key config.Secret, opts ...RegionSSLCertificateOption) (*RegionSSLCertificate, error) {
	certificate := &RegionSSLCertificate{Name: name, Region: region, Certificate: chain, PrivateKey: key}
	return resource.Build(certificate, opts, RegionSSLCertificateOption.applyRegionSSLCertificate)
}

// SSLCertificateFromProto returns the model for Google's message, outputs included.
func SSLCertificateFromProto(pb *computepb.SslCertificate, opts ...gcpspec.Option) (*SSLCertificate, error) {
	return resource.FromProto[*SSLCertificate](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (c *SSLCertificate) Validate() error { return gcpspec.Validate(c) }

// Clone returns a deep copy.
func (c *SSLCertificate) Clone() *SSLCertificate { return model.Clone(c) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (c *SSLCertificate) DeepCopy() *SSLCertificate { return model.Clone(c) }

// DeepCopyInto makes out a deep copy.
func (c *SSLCertificate) DeepCopyInto(out *SSLCertificate) { *out = *model.Clone(c) }

// With returns a copy with the options applied, and validates it as [NewSSLCertificate] does.
func (c *SSLCertificate) With(opts ...SSLCertificateOption) (*SSLCertificate, error) {
	return resource.With(c, opts, SSLCertificateOption.applySSLCertificate)
}

// ResourceKind implements [gcpspec.Resource].
func (*SSLCertificate) ResourceKind() *gcpspec.Kind { return sslCertificateKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
// Unlike a plan, the request holds the private key.
func (c *SSLCertificate) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertSslCertificateRequest, error) {
	return resource.CreateRequest[*computepb.InsertSslCertificateRequest](c, opts)
}

// RegionSSLCertificateFromProto returns the model for Google's message, outputs included.
func RegionSSLCertificateFromProto(pb *computepb.SslCertificate, opts ...gcpspec.Option) (*RegionSSLCertificate, error) {
	return resource.FromProto[*RegionSSLCertificate](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (c *RegionSSLCertificate) Validate() error { return gcpspec.Validate(c) }

// Clone returns a deep copy.
func (c *RegionSSLCertificate) Clone() *RegionSSLCertificate { return model.Clone(c) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (c *RegionSSLCertificate) DeepCopy() *RegionSSLCertificate { return model.Clone(c) }

// DeepCopyInto makes out a deep copy.
func (c *RegionSSLCertificate) DeepCopyInto(out *RegionSSLCertificate) { *out = *model.Clone(c) }

// With returns a copy with the options applied, and validates it as [NewRegionSSLCertificate] does.
func (c *RegionSSLCertificate) With(opts ...RegionSSLCertificateOption) (*RegionSSLCertificate, error) {
	return resource.With(c, opts, RegionSSLCertificateOption.applyRegionSSLCertificate)
}

// ResourceKind implements [gcpspec.Resource].
func (*RegionSSLCertificate) ResourceKind() *gcpspec.Kind { return regionSSLCertificateKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
// Unlike a plan, the request holds the private key.
func (c *RegionSSLCertificate) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertRegionSslCertificateRequest, error) {
	return resource.CreateRequest[*computepb.InsertRegionSslCertificateRequest](c, opts)
}
