package container

import (
	"encoding/json"

	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// NodePool is a group of identical nodes: a resource of its own, or an item of Cluster.NodePools.
// There it leaves Project, Location, Cluster, DeletionPolicy and Timeouts to the cluster.
type NodePool struct {
	Name string `json:"name,omitzero" validate:"name,max=40" spec:"id=name"`
	// NamePrefix is accepted so that Terraform configs can be checked. A write refuses it, because
	// there is no state in which to remember a generated name.
	NamePrefix string `json:"name_prefix,omitzero" validate:"max=31" spec:"local"`
	Project    string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	// Location is the cluster's.
	Location string `json:"location,omitzero" validate:"location" spec:"id=location" wire:"-"`
	// Cluster is the cluster's name or full name.
	Cluster string `json:"cluster,omitzero" ref:"container:locations/*/clusters,name" spec:"id=parent" wire:"-"`

	// NodeCount is the size in each zone. It is not compared while autoscaling is on. Google reports
	// only the size that was last asked for, and not the number of nodes.
	NodeCount *int32 `json:"node_count,omitzero" validate:"min=0" spec:"presence" wire:"initialNodeCount"`
	// InitialNodeCount is the size in each zone at creation only, as suits an autoscaled pool.
	InitialNodeCount *int32               `json:"initial_node_count,omitzero" validate:"min=0" spec:"custom" wire:"-"`
	Autoscaling      *NodePoolAutoscaling `json:"autoscaling,omitzero" spec:"switch"`
	// IgnoreNodeCountChanges makes NodeCount the size at creation only.
	IgnoreNodeCountChanges *bool `json:"ignore_node_count_changes,omitzero" spec:"local"`
	// NodeLocations default to the cluster's.
	NodeLocations []string `json:"node_locations,omitzero" validate:"dive,zone" spec:"filled,unordered" wire:"locations"`

	// NodeConfig configures each node. Without it, nodes get the OAuth scopes that gcloud calls gke-default.
	NodeConfig             *NodeConfig             `json:"node_config,omitzero" wire:"config"`
	NetworkConfig          *NodeNetworkConfig      `json:"network_config,omitzero"`
	MaxPodsPerNode         *int64                  `json:"max_pods_per_node,omitzero" validate:"omitzero,min=8,max=512" spec:"filled,immutable" wire:"maxPodsConstraint.maxPodsPerNode"`
	PlacementPolicy        *PlacementPolicy        `json:"placement_policy,omitzero" spec:"immutable"`
	QueuedProvisioning     *QueuedProvisioning     `json:"queued_provisioning,omitzero"`
	BestEffortProvisioning *BestEffortProvisioning `json:"best_effort_provisioning,omitzero" spec:"immutable"`

	// Version pins the nodes, to a prefix such as "1.35" too. Leave it unset while auto-upgrade is on.
	Version           string                     `json:"version,omitzero" validate:"version" spec:"filled,form=version"`
	Management        *NodeManagement            `json:"management,omitzero"`
	UpgradeSettings   *UpgradeSettings           `json:"upgrade_settings,omitzero"`
	NodeDrainConfig   *NodeDrainConfig           `json:"node_drain_config,omitzero"`
	MaintenancePolicy *NodePoolMaintenancePolicy `json:"maintenance_policy,omitzero"`
	// NodeConfigUpdateMode goes along with each change to NodeConfig. Unset, most changes recreate the nodes.
	NodeConfigUpdateMode NodeConfigUpdateMode `json:"node_config_update_mode,omitzero" validate:"oneof=NODE_CONFIG_UPDATE_MODE_UNSPECIFIED LIVE_UPDATE_WITHOUT_DRAIN" spec:"local"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	Status     Status      `json:"status,omitzero" spec:"out"`
	Conditions []Condition `json:"conditions,omitzero" spec:"out"`
	// InstanceGroupURLs are those of the pool's instance group managers, one for each zone.
	InstanceGroupURLs []string `json:"instance_group_urls,omitzero" spec:"out"`
	SelfLink          string   `json:"self_link,omitzero" spec:"stamp"`
}

// NewNodePool builds and validates a pool of a cluster. With the cluster's full name, or to leave it
// to the config, the location may be "".
func NewNodePool(name, location, cluster string, opts ...NodePoolOption) (*NodePool, error) {
	return resource.Build(&NodePool{Name: name, Location: location, Cluster: cluster}, opts, NodePoolOption.applyNodePool)
}

// NodePoolFromProto returns the model for Google's message, outputs included.
func NodePoolFromProto(pb *containerpb.NodePool, opts ...gcpspec.Option) (*NodePool, error) {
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
func (p *NodePool) CreateRequest(opts ...gcpspec.Option) (*containerpb.CreateNodePoolRequest, error) {
	return resource.CreateRequest[*containerpb.CreateNodePoolRequest](p, opts)
}

func nodePoolRules() []check.Rule {
	const source = "Terraform provider: container_node_pool"
	return []check.Rule{
		check.SamePlaceAsParent[NodePool]("pool-in-cluster-location", "A node pool's project and location agree with its cluster's full name."),
		check.On("pool-identity", source, "A pool has a cluster unless it is inline. A write needs its name, which Terraform would make up, and not a prefix.", func(r check.Report, p *NodePool) {
			// Terraform makes up a name for a pool that has none.
			if p.Name == "" && p.NamePrefix == "" && r.Applied() {
				r.Missing("name", "is required").Reads("name_prefix")
			} else if p.Name == "" && r.Writing() {
				r.Add(check.Unsupported, "name_prefix", "cannot be applied, since there is no state in which to find a generated name again; set name")
				r.Missing("name", "is required").Reads("name_prefix")
			}
			if !r.Nested() && p.Cluster == "" {
				r.Missing("cluster", "is required")
			}
		}),
		check.On("pool-name-or-prefix", "gcpspec", "A pool has a name or a name prefix, not both.", func(r check.Report, p *NodePool) {
			r.Exclusive(check.If("name", p.Name != ""), check.If("name_prefix", p.NamePrefix != ""))
		}).AtCreation(),
		check.On("pool-one-size", "gcpspec", "A new pool has node_count or initial_node_count, not both.", func(r check.Report, p *NodePool) {
			r.Exclusive(check.If("node_count", model.Value(p.NodeCount) > 0), check.If("initial_node_count", model.Value(p.InitialNodeCount) > 0))
		}).AtCreation(),
		check.On("pool-zones-in-region", "gcloud: container node-pools create --node-locations", "A pool's zones are in its cluster's region.", func(r check.Report, p *NodePool) {
			if c := check.Parent[Cluster](r); c != nil && p.Location == "" {
				checkZones(r, "node_locations", p.NodeLocations, c.Location, "/location")
			} else if len(p.NodeLocations) > 0 {
				checkZones(r, "node_locations", p.NodeLocations, model.IDOf(p).Location, "location")
			}
		}),
		check.On("pool-not-on-autopilot", "https://github.com/turbot/steampipe-plugin-gcp/pull/591", "An Autopilot cluster takes no node pools.", func(r check.Report, _ *NodePool) {
			if c := check.Parent[Cluster](r); c != nil && !r.Nested() && c.autopilot() {
				r.Conflict("cluster", "is an Autopilot cluster, which manages its nodes itself").Reads("/enable_autopilot")
			}
		}).AtCreation(),
	}
}
