package edgecontainer

import (
	"encoding/json"

	"cloud.google.com/go/edgecontainer/apiv1/edgecontainerpb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// NodePool is a group of a cluster's worker machines in one edge zone.
type NodePool struct {
	Name     string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name" wire:"-"`
	Project  string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Location string `json:"location,omitzero" validate:"required,region" spec:"id=location" wire:"-"`
	// Cluster is the cluster's name or full name.
	Cluster string            `json:"cluster,omitzero" validate:"required" ref:"edgecontainer:locations/*/clusters,name" spec:"id=parent" wire:"-"`
	Labels  map[string]string `json:"labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-"`

	// NodeLocation is an edge zone, such as "us-central1-edge-customer-a".
	NodeLocation string `json:"node_location,omitzero" validate:"required" spec:"immutable"`
	NodeCount    *int32 `json:"node_count,omitzero" validate:"required,min=0" spec:"presence"`
	// MachineFilter picks the machines, in AIP-160 syntax: "name=rack-1".
	MachineFilter       string      `json:"machine_filter,omitzero"`
	LocalDiskEncryption *Encryption `json:"local_disk_encryption,omitzero"`
	NodeConfig          *NodeConfig `json:"node_config,omitzero"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	// NodeVersion is the lowest among the pool's nodes.
	NodeVersion     string            `json:"node_version,omitzero" spec:"out"`
	EffectiveLabels map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"labels"`
	CreateTime      string            `json:"create_time,omitzero" spec:"stamp"`
	UpdateTime      string            `json:"update_time,omitzero" spec:"out"`
}

// NodeConfig configures each node of a pool.
type NodeConfig struct {
	// Labels are Kubernetes node labels.
	Labels map[string]string `json:"labels,omitzero" validate:"dive,keys,k8skey,endkeys,k8svalue" spec:"merge"`
	// NodeStorageSchema names a layout of the machines' disks.
	NodeStorageSchema string `json:"node_storage_schema,omitzero"`
	// NodeSystemPartitionSize is not in Google's protos, so only a Client can send it.
	NodeSystemPartitionSize SystemPartitionSize `json:"node_system_partition_size,omitzero" validate:"oneof=SYSTEM_PARTITION_GIB_SIZE_UNSPECIFIED SYSTEM_PARTITION_GIB_SIZE100 SYSTEM_PARTITION_GIB_SIZE300"`
}

// NewNodePool builds and validates a node pool of a cluster. It needs [WithNodes].
func NewNodePool(name, location, cluster string, opts ...NodePoolOption) (*NodePool, error) {
	return resource.Build(&NodePool{Name: name, Location: location, Cluster: cluster}, opts, NodePoolOption.applyNodePool)
}

// NodePoolFromProto returns the model for Google's message, outputs included.
func NodePoolFromProto(pb *edgecontainerpb.NodePool, opts ...gcpspec.Option) (*NodePool, error) {
	return resource.FromProto[*NodePool](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (p *NodePool) Validate() error { return gcpspec.Validate(p) }

// Clone returns a deep copy.
func (p *NodePool) Clone() *NodePool { return model.Clone(p) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (p *NodePool) DeepCopy() *NodePool { return model.Clone(p) }

// DeepCopyInto makes out a deep copy.
func (p *NodePool) DeepCopyInto(out *NodePool) { *out = *model.Clone(p) }

// With returns a copy with the options applied, and validates it as [NewNodePool] does.
func (p *NodePool) With(opts ...NodePoolOption) (*NodePool, error) {
	return resource.With(p, opts, NodePoolOption.applyNodePool)
}

// ResourceKind implements [gcpspec.Resource].
func (*NodePool) ResourceKind() *gcpspec.Kind { return nodePoolKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (p *NodePool) CreateRequest(opts ...gcpspec.Option) (*edgecontainerpb.CreateNodePoolRequest, error) {
	return resource.CreateRequest[*edgecontainerpb.CreateNodePoolRequest](p, opts)
}
