package compute

import (
	"encoding/json"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// HealthCheck probes the backends of a global load balancer. It takes exactly one protocol block.
type HealthCheck struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048"`

	// CheckIntervalSec and TimeoutSec default to 5, and the timeout cannot be the longer one.
	CheckIntervalSec *int32 `json:"check_interval_sec,omitzero" validate:"min=1,max=300" spec:"implied=5"`
	TimeoutSec       *int32 `json:"timeout_sec,omitzero" validate:"min=1,max=300" spec:"implied=5"`
	// The thresholds count probes in a row. Both default to 2.
	HealthyThreshold   *int32 `json:"healthy_threshold,omitzero" validate:"min=1,max=10" spec:"implied=2"`
	UnhealthyThreshold *int32 `json:"unhealthy_threshold,omitzero" validate:"min=1,max=10" spec:"implied=2"`
	// SourceRegions, if given, are the three regions that probes come from. Such a check serves
	// Cloud DNS routing policies and cannot serve a backend service.
	SourceRegions []string `json:"source_regions,omitzero" validate:"unique,dive,region" spec:"unordered"`

	HTTPHealthCheck    *HTTPProbe            `json:"http_health_check,omitzero" spec:"oneof=protocol"`
	HTTPSHealthCheck   *HTTPProbe            `json:"https_health_check,omitzero" spec:"oneof=protocol"`
	HTTP2HealthCheck   *HTTPProbe            `json:"http2_health_check,omitzero" spec:"oneof=protocol"`
	TCPHealthCheck     *TCPProbe             `json:"tcp_health_check,omitzero" spec:"oneof=protocol"`
	SSLHealthCheck     *TCPProbe             `json:"ssl_health_check,omitzero" spec:"oneof=protocol"`
	GRPCHealthCheck    *GRPCProbe            `json:"grpc_health_check,omitzero" spec:"oneof=protocol"`
	GRPCTLSHealthCheck *GRPCTLSProbe         `json:"grpc_tls_health_check,omitzero" spec:"oneof=protocol"`
	LogConfig          *HealthCheckLogConfig `json:"log_config,omitzero"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	// Type follows from the protocol block.
	Type              HealthCheckType `json:"type,omitzero" spec:"out"`
	HealthCheckID     *uint64         `json:"health_check_id,omitzero" spec:"out" wire:"id"`
	SelfLink          string          `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string          `json:"creation_timestamp,omitzero" spec:"out"`
}

// RegionHealthCheck is a [HealthCheck] for a regional load balancer. Its fields mean the same.
type RegionHealthCheck struct {
	Name        string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Project     string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Region      string `json:"region,omitzero" validate:"region" spec:"id=location" wire:"-"`
	Description string `json:"description,omitzero" validate:"max=2048"`

	CheckIntervalSec   *int32 `json:"check_interval_sec,omitzero" validate:"min=1,max=300" spec:"implied=5"`
	TimeoutSec         *int32 `json:"timeout_sec,omitzero" validate:"min=1,max=300" spec:"implied=5"`
	HealthyThreshold   *int32 `json:"healthy_threshold,omitzero" validate:"min=1,max=10" spec:"implied=2"`
	UnhealthyThreshold *int32 `json:"unhealthy_threshold,omitzero" validate:"min=1,max=10" spec:"implied=2"`

	HTTPHealthCheck    *HTTPProbe            `json:"http_health_check,omitzero" spec:"oneof=protocol"`
	HTTPSHealthCheck   *HTTPProbe            `json:"https_health_check,omitzero" spec:"oneof=protocol"`
	HTTP2HealthCheck   *HTTPProbe            `json:"http2_health_check,omitzero" spec:"oneof=protocol"`
	TCPHealthCheck     *TCPProbe             `json:"tcp_health_check,omitzero" spec:"oneof=protocol"`
	SSLHealthCheck     *TCPProbe             `json:"ssl_health_check,omitzero" spec:"oneof=protocol"`
	GRPCHealthCheck    *GRPCProbe            `json:"grpc_health_check,omitzero" spec:"oneof=protocol"`
	GRPCTLSHealthCheck *GRPCTLSProbe         `json:"grpc_tls_health_check,omitzero" spec:"oneof=protocol"`
	LogConfig          *HealthCheckLogConfig `json:"log_config,omitzero"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	Type              HealthCheckType `json:"type,omitzero" spec:"out"`
	HealthCheckID     *uint64         `json:"health_check_id,omitzero" spec:"out" wire:"id"`
	SelfLink          string          `json:"self_link,omitzero" spec:"stamp"`
	CreationTimestamp string          `json:"creation_timestamp,omitzero" spec:"out"`
}

// HealthCheckLogConfig turns on logging of changes in a backend's health.
type HealthCheckLogConfig struct {
	Enable *bool `json:"enable,omitzero"`
}

// HealthCheckType is a health check's protocol.
type HealthCheckType string

// The protocols of a health check.
const (
	HealthCheckTypeHTTP    HealthCheckType = "HTTP"
	HealthCheckTypeHTTPS   HealthCheckType = "HTTPS"
	HealthCheckTypeHTTP2   HealthCheckType = "HTTP2"
	HealthCheckTypeTCP     HealthCheckType = "TCP"
	HealthCheckTypeSSL     HealthCheckType = "SSL"
	HealthCheckTypeGRPC    HealthCheckType = "GRPC"
	HealthCheckTypeGRPCTLS HealthCheckType = "GRPC_WITH_TLS"
)

// NewHealthCheck builds and validates a global health check.
func NewHealthCheck(name string, opts ...HealthCheckOption) (*HealthCheck, error) {
	return resource.Build(&HealthCheck{Name: name}, opts, HealthCheckOption.applyHealthCheck)
}

// NewRegionHealthCheck builds and validates a regional health check. An empty region is left to the config.
func NewRegionHealthCheck(name, region string, opts ...RegionHealthCheckOption) (*RegionHealthCheck, error) {
	return resource.Build(&RegionHealthCheck{Name: name, Region: region}, opts, RegionHealthCheckOption.applyRegionHealthCheck)
}

// HealthCheckFromProto returns the model for Google's message, outputs included.
func HealthCheckFromProto(pb *computepb.HealthCheck, opts ...gcpspec.Option) (*HealthCheck, error) {
	return resource.FromProto[*HealthCheck](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (h *HealthCheck) Validate() error { return gcpspec.Validate(h) }

// Clone returns a deep copy.
func (h *HealthCheck) Clone() *HealthCheck { return model.Clone(h) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (h *HealthCheck) DeepCopy() *HealthCheck { return model.Clone(h) }

// DeepCopyInto makes out a deep copy.
func (h *HealthCheck) DeepCopyInto(out *HealthCheck) { *out = *model.Clone(h) }

// With returns a copy with the options applied, and validates it as [NewHealthCheck] does.
func (h *HealthCheck) With(opts ...HealthCheckOption) (*HealthCheck, error) {
	return resource.With(h, opts, HealthCheckOption.applyHealthCheck)
}

// ResourceKind implements [gcpspec.Resource].
func (*HealthCheck) ResourceKind() *gcpspec.Kind { return healthCheckKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (h *HealthCheck) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertHealthCheckRequest, error) {
	return resource.CreateRequest[*computepb.InsertHealthCheckRequest](h, opts)
}

// RegionHealthCheckFromProto returns the model for Google's message, outputs included.
func RegionHealthCheckFromProto(pb *computepb.HealthCheck, opts ...gcpspec.Option) (*RegionHealthCheck, error) {
	return resource.FromProto[*RegionHealthCheck](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (h *RegionHealthCheck) Validate() error { return gcpspec.Validate(h) }

// Clone returns a deep copy.
func (h *RegionHealthCheck) Clone() *RegionHealthCheck { return model.Clone(h) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (h *RegionHealthCheck) DeepCopy() *RegionHealthCheck { return model.Clone(h) }

// DeepCopyInto makes out a deep copy.
func (h *RegionHealthCheck) DeepCopyInto(out *RegionHealthCheck) { *out = *model.Clone(h) }

// With returns a copy with the options applied, and validates it as [NewRegionHealthCheck] does.
func (h *RegionHealthCheck) With(opts ...RegionHealthCheckOption) (*RegionHealthCheck, error) {
	return resource.With(h, opts, RegionHealthCheckOption.applyRegionHealthCheck)
}

// ResourceKind implements [gcpspec.Resource].
func (*RegionHealthCheck) ResourceKind() *gcpspec.Kind { return regionHealthCheckKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (h *RegionHealthCheck) CreateRequest(opts ...gcpspec.Option) (*computepb.InsertRegionHealthCheckRequest, error) {
	return resource.CreateRequest[*computepb.InsertRegionHealthCheckRequest](h, opts)
}
