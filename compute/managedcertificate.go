package compute

import (
	"encoding/json"
	"slices"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// ManagedSSLCertificate is a certificate that Google obtains and renews, for a global HTTPS proxy.
// It shares its names with [SSLCertificate]. Nothing in it can change.
//
// No verb waits for it to be issued, since that needs a load balancer that the domains point to.
type ManagedSSLCertificate struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048" spec:"immutable"`

	Managed *ManagedCertificate `json:"managed,omitzero" validate:"required" spec:"immutable"`
	// Type can be left out, since it has one value.
	Type SSLCertificateType `json:"type,omitzero" validate:"oneof=MANAGED" spec:"default=MANAGED,implied=MANAGED,immutable"`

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

// ManagedCertificate is what Google is asked to certify, and how far it has got.
type ManagedCertificate struct {
	// Domains are host names with no wildcard. Their order, letter case and final dot make no difference to a plan.
	Domains []string `json:"domains,omitzero" validate:"required,max=100" spec:"unordered,form=domain"`

	Status ManagedCertificateStatus `json:"status,omitzero" spec:"out"`
	// DomainStatus has a word for each domain, such as ACTIVE or FAILED_NOT_VISIBLE.
	DomainStatus map[string]string `json:"domain_status,omitzero" spec:"out"`
}

// SSLCertificateType says who obtains a certificate.
type SSLCertificateType string

// SSLCertificateTypeManaged is the type of every [ManagedSSLCertificate].
const SSLCertificateTypeManaged SSLCertificateType = "MANAGED"

// ManagedCertificateStatus is how far Google has got with issuing a certificate.
type ManagedCertificateStatus string

// The states of a managed certificate.
const (
	ManagedCertificateStatusProvisioning                  ManagedCertificateStatus = "PROVISIONING"
	ManagedCertificateStatusActive                        ManagedCertificateStatus = "ACTIVE"
	ManagedCertificateStatusProvisioningFailed            ManagedCertificateStatus = "PROVISIONING_FAILED" // Google tries again
	ManagedCertificateStatusProvisioningFailedPermanently ManagedCertificateStatus = "PROVISIONING_FAILED_PERMANENTLY"
	ManagedCertificateStatusRenewalFailed                 ManagedCertificateStatus = "RENEWAL_FAILED" // the old one still serves
)

// NewManagedSSLCertificate builds and validates a certificate for some domains.
func NewManagedSSLCertificate(name string, domains []string, opts ...ManagedSSLCertificateOption) (*ManagedSSLCertificate, error) {
	certificate := &ManagedSSLCertificate{Name: name, Managed: &ManagedCertificate{Domains: slices.Clone(domains)}}
	return resource.Build(certificate, opts, ManagedSSLCertificateOption.applyManagedSSLCertificate)
}

// ManagedSSLCertificateFromProto returns the model for Google's message, outputs included.
func ManagedSSLCertificateFromProto(pb *computepb.SslCertificate, opts ...gcpspec.Option) (*ManagedSSLCertificate, error) {
	return resource.FromProto[*ManagedSSLCertificate](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (c *ManagedSSLCertificate) Validate() error { return gcpspec.Validate(c) }

// Clone returns a deep copy.
func (c *ManagedSSLCertificate) Clone() *ManagedSSLCertificate { return model.Clone(c) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (c *ManagedSSLCertificate) DeepCopy() *ManagedSSLCertificate { return model.Clone(c) }

// DeepCopyInto makes out a deep copy.
func (c *ManagedSSLCertificate) DeepCopyInto(out *ManagedSSLCertificate) { *out = *model.Clone(c) }

// With returns a copy with the options applied, and validates it as [NewManagedSSLCertificate] does.
func (c *ManagedSSLCertificate) With(opts ...ManagedSSLCertificateOption) (*ManagedSSLCertificate, error) {
	return resource.With(c, opts, ManagedSSLCertificateOption.applyManagedSSLCertificate)
}

// ResourceKind implements [gcpspec.Resource].
func (*ManagedSSLCertificate) ResourceKind() *gcpspec.Kind { return managedSSLCertificateKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (c *ManagedSSLCertificate) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertSslCertificateRequest, error) {
	return resource.CreateRequest[*computepb.InsertSslCertificateRequest](c, opts)
}
