package edgecontainer

import (
	"encoding/json"

	"cloud.google.com/go/edgecontainer/apiv1/edgecontainerpb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// Cluster is a Kubernetes cluster on Distributed Cloud hardware.
type Cluster struct {
	Name    string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name" wire:"-"`
	Project string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	// Location is the Google Cloud region that manages the cluster, not the edge zone that runs it.
	Location string            `json:"location,omitzero" validate:"required,region" spec:"id=location" wire:"-"`
	Labels   map[string]string `json:"labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-"`

	Fleet         *Fleet         `json:"fleet,omitzero" validate:"required" spec:"immutable"`
	Authorization *Authorization `json:"authorization,omitzero" validate:"required" spec:"immutable"`
	Networking    *Networking    `json:"networking,omitzero" validate:"required" spec:"immutable"`

	ControlPlane           *ControlPlane       `json:"control_plane,omitzero" spec:"filled"`
	ControlPlaneEncryption *Encryption         `json:"control_plane_encryption,omitzero"`
	MaintenancePolicy      *MaintenancePolicy  `json:"maintenance_policy,omitzero"`
	SystemAddonsConfig     *SystemAddonsConfig `json:"system_addons_config,omitzero"`
	DefaultMaxPodsPerNode  *int32              `json:"default_max_pods_per_node,omitzero" validate:"omitzero,min=1" spec:"filled"`
	// ExternalLoadBalancerIPv4AddressPools are addresses, CIDR blocks or ranges such as "10.0.0.16-10.0.0.31".
	ExternalLoadBalancerIPv4AddressPools []string       `json:"external_load_balancer_ipv4_address_pools,omitzero" validate:"dive,addresspool" spec:"unordered"`
	ExternalLoadBalancerIPv6AddressPools []string       `json:"external_load_balancer_ipv6_address_pools,omitzero" validate:"dive,ipv6pool" spec:"unordered"`
	ReleaseChannel                       ReleaseChannel `json:"release_channel,omitzero" validate:"oneof=RELEASE_CHANNEL_UNSPECIFIED NONE REGULAR" spec:"filled"`
	// TargetVersion is a version such as "1.11.0". Changing it upgrades the cluster at once.
	TargetVersion       string               `json:"target_version,omitzero" spec:"filled"`
	SurvivabilityConfig *SurvivabilityConfig `json:"survivability_config,omitzero"`

	// Google's protos lack the settings of this group, so only a Client can send them.
	ContainerRuntimeConfig           *ContainerRuntimeConfig    `json:"container_runtime_config,omitzero"`
	ZoneStorageEncryption            *ZoneStorageEncryption     `json:"zone_storage_encryption,omitzero"`
	ExternalLoadBalancerAddressPools []LoadBalancerPool         `json:"external_load_balancer_address_pools,omitzero" spec:"unordered,whole"`
	GoogleGroupAuthentication        *GoogleGroupAuthentication `json:"google_group_authentication,omitzero"`
	EnableClusterIsolation           *bool                      `json:"enable_cluster_isolation,omitzero"`
	EnableRemoteBackup               *bool                      `json:"enable_remote_backup,omitzero"`

	DeletionPolicy gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts       *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	Status   ClusterStatus `json:"status,omitzero" spec:"out"`
	Endpoint string        `json:"endpoint,omitzero" spec:"out"`
	Port     *int32        `json:"port,omitzero" spec:"out"`
	// ClusterCACertificate is PEM text.
	ClusterCACertificate string `json:"cluster_ca_certificate,omitzero" spec:"out"`
	ControlPlaneVersion  string `json:"control_plane_version,omitzero" spec:"out"`
	// NodeVersion is the lowest among the worker nodes.
	NodeVersion       string             `json:"node_version,omitzero" spec:"out"`
	MaintenanceEvents []MaintenanceEvent `json:"maintenance_events,omitzero" spec:"out"`
	// EffectiveLabels are all the labels that the cluster had when it was read.
	EffectiveLabels map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"labels"`
	CreateTime      string            `json:"create_time,omitzero" spec:"stamp"`
	UpdateTime      string            `json:"update_time,omitzero" spec:"out"`
}

// Fleet registers a cluster with a fleet.
type Fleet struct {
	// Project is the fleet's host, as "projects/123456789012".
	Project    string `json:"project,omitzero" validate:"required,path=projects/*" spec:"form=path"`
	Membership string `json:"membership,omitzero" spec:"out"`
}

// Authorization says who administers a cluster.
type Authorization struct {
	// AdminUsers is one user, despite its name.
	AdminUsers *AdminUser `json:"admin_users,omitzero" validate:"required"`
}

// AdminUser gets the cluster-admin role.
type AdminUser struct {
	Username string `json:"username,omitzero" validate:"required"`
}

// SystemAddonsConfig configures the add-ons that Google manages.
type SystemAddonsConfig struct {
	Ingress         *Ingress         `json:"ingress,omitzero"`
	VMServiceConfig *VMServiceConfig `json:"vm_service_config,omitzero"`
	// RobinCloudNativeStorage is not in Google's protos, so only a Client can send it.
	RobinCloudNativeStorage *RobinCloudNativeStorage `json:"robin_cloud_native_storage,omitzero"`
}

// Ingress is the Istio-based ingress add-on, which is on unless disabled.
type Ingress struct {
	Disabled *bool  `json:"disabled,omitzero"`
	IPv4VIP  string `json:"ipv4_vip,omitzero" validate:"ipv4"`
}

// ReleaseChannel says whether Google upgrades a cluster by itself.
type ReleaseChannel string

// The release channels.
const (
	ReleaseChannelNone    ReleaseChannel = "NONE"
	ReleaseChannelRegular ReleaseChannel = "REGULAR"
)

// ClusterStatus is what a cluster is doing.
type ClusterStatus string

// The statuses of a Cluster.
const (
	ClusterStatusProvisioning ClusterStatus = "PROVISIONING"
	ClusterStatusRunning      ClusterStatus = "RUNNING"
	ClusterStatusReconciling  ClusterStatus = "RECONCILING"
	ClusterStatusDeleting     ClusterStatus = "DELETING"
	ClusterStatusError        ClusterStatus = "ERROR"
)

// NewCluster builds and validates a cluster. It needs [WithFleet], [WithAdmin] and [WithNetworking].
func NewCluster(name, location string, opts ...ClusterOption) (*Cluster, error) {
	return resource.Build(&Cluster{Name: name, Location: location}, opts, ClusterOption.applyCluster)
}

// ClusterFromProto returns the model for Google's message, outputs included.
func ClusterFromProto(pb *edgecontainerpb.Cluster, opts ...gcpspec.Option) (*Cluster, error) {
	return resource.FromProto[*Cluster](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (c *Cluster) Validate() error { return gcpspec.Validate(c) }

// Clone returns a deep copy.
func (c *Cluster) Clone() *Cluster { return model.Clone(c) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (c *Cluster) DeepCopy() *Cluster { return model.Clone(c) }

// DeepCopyInto makes out a deep copy.
func (c *Cluster) DeepCopyInto(out *Cluster) { *out = *model.Clone(c) }

// With returns a copy with the options applied, and validates it as [NewCluster] does.
func (c *Cluster) With(opts ...ClusterOption) (*Cluster, error) {
	return resource.With(c, opts, ClusterOption.applyCluster)
}

// ResourceKind implements [gcpspec.Resource].
func (*Cluster) ResourceKind() *gcpspec.Kind { return clusterKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (c *Cluster) CreateRequest(opts ...gcpspec.Option) (*edgecontainerpb.CreateClusterRequest, error) {
	return resource.CreateRequest[*edgecontainerpb.CreateClusterRequest](c, opts)
}
