package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// BackendBucket lets a global load balancer serve the objects of a Cloud Storage bucket.
type BackendBucket struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048"`
	// BucketName is the bare name, with no gs:// before it.
	BucketName string `json:"bucket_name,omitzero" validate:"required,bucketname"`
	// LoadBalancingScheme is INTERNAL_MANAGED for a cross-region internal load balancer. Left unset, the
	// bucket suits both external ones.
	LoadBalancingScheme LoadBalancingScheme `json:"load_balancing_scheme,omitzero" validate:"oneof=INTERNAL_MANAGED EXTERNAL_MANAGED"`

	EnableCDN       *bool            `json:"enable_cdn,omitzero"`
	CDNPolicy       *BucketCDNPolicy `json:"cdn_policy,omitzero"`
	CompressionMode CompressionMode  `json:"compression_mode,omitzero" validate:"oneof=AUTOMATIC DISABLED" spec:"implied=DISABLED"`
	// CustomResponseHeaders are each "Name:value".
	CustomResponseHeaders []string `json:"custom_response_headers,omitzero" spec:"unordered"`
	// EdgeSecurityPolicy is a Cloud Armor policy. A create sets it in a call of its own, after the insert.
	EdgeSecurityPolicy string  `json:"edge_security_policy,omitzero" ref:"compute:global/securityPolicies"`
	Params             *Params `json:"params,omitzero" spec:"writeonly"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	GeneratedID       *uint64 `json:"generated_id,omitzero" spec:"out" wire:"id"`
	SelfLink          string  `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string  `json:"creation_timestamp,omitzero" spec:"out"`
}

// NewBackendBucket builds and validates a backend for the Cloud Storage bucket of the name bucketName.
func NewBackendBucket(name, bucketName string, opts ...BackendBucketOption) (*BackendBucket, error) {
	return resource.Build(&BackendBucket{Name: name, BucketName: bucketName}, opts, BackendBucketOption.applyBackendBucket)
}

// BackendBucketFromProto returns the model for Google's message, outputs included.
func BackendBucketFromProto(pb *computepb.BackendBucket, opts ...gcpspec.Option) (*BackendBucket, error) {
	return resource.FromProto[*BackendBucket](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (b *BackendBucket) Validate() error { return gcpspec.Validate(b) }

// Clone returns a deep copy.
func (b *BackendBucket) Clone() *BackendBucket { return model.Clone(b) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (b *BackendBucket) DeepCopy() *BackendBucket { return model.Clone(b) }

// DeepCopyInto makes out a deep copy.
func (b *BackendBucket) DeepCopyInto(out *BackendBucket) { *out = *model.Clone(b) }

// With returns a copy with the options applied, and validates it as [NewBackendBucket] does.
func (b *BackendBucket) With(opts ...BackendBucketOption) (*BackendBucket, error) {
	return resource.With(b, opts, BackendBucketOption.applyBackendBucket)
}

// ResourceKind implements [gcpspec.Resource].
func (*BackendBucket) ResourceKind() *gcpspec.Kind { return backendBucketKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (b *BackendBucket) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertBackendBucketRequest, error) {
	return resource.CreateRequest[*computepb.InsertBackendBucketRequest](b, opts)
}
