package container

import (
	"encoding/json"

	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// Cluster is a GKE cluster. It gets its nodes in one of three ways: from Autopilot, from NodePools,
// or from a default pool that InitialNodeCount and NodeConfig describe.
type Cluster struct {
	Name    string `json:"name,omitzero" validate:"required,name,max=40" spec:"id=name"`
	Project string `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	// Location is a region, or a zone for a cluster with a single control plane replica.
	Location       string            `json:"location,omitzero" validate:"location" spec:"id=location" wire:"-"`
	Description    string            `json:"description,omitzero" spec:"immutable"`
	ResourceLabels map[string]string `json:"resource_labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-"`

	EnableAutopilot *bool `json:"enable_autopilot,omitzero" spec:"immutable" wire:"autopilot.enabled"`
	// AllowNetAdmin lets Autopilot workloads have the NET_ADMIN capability.
	AllowNetAdmin *bool `json:"allow_net_admin,omitzero" wire:"autopilot.workloadPolicyConfig.allowNetAdmin"`
	// AutopilotCompatibilityAuditingEnabled reports the workloads of a Standard cluster that Autopilot would refuse.
	AutopilotCompatibilityAuditingEnabled *bool `json:"autopilot_compatibility_auditing_enabled,omitzero" wire:"autopilot.workloadPolicyConfig.autopilotCompatibilityAuditingEnabled"`
	// AutopilotPrivilegedAdmission lists gke:// and gs:// paths of allowlists for privileged workloads.
	// An empty list allows none. Google's default is "gke://*".
	AutopilotPrivilegedAdmission []string                      `json:"autopilot_privileged_admission,omitzero" validate:"dive,allowlist" spec:"unordered" wire:"autopilot.privilegedAdmissionConfig.allowlistPaths"`
	AutopilotClusterPolicyConfig *AutopilotClusterPolicyConfig `json:"autopilot_cluster_policy_config,omitzero" wire:"autopilot.clusterPolicyConfig"`

	// NodeLocations are the zones of the nodes. A zonal cluster's own zone goes without saying.
	// A change moves every pool.
	NodeLocations []string `json:"node_locations,omitzero" validate:"dive,zone" spec:"unordered" wire:"locations"`
	// NodePools, if set, is the whole list: a live pool that it lacks is to be deleted, unless GKE made it.
	// Leave it unset to manage pools as NodePool resources.
	NodePools []NodePool `json:"node_pools,omitzero" spec:"custom,key=name"`
	// InitialNodeCount is the default pool's size in each zone. With 0, recent versions create no pool.
	// Google keeps reporting the count that the cluster began with, and only another one resizes the pool.
	InitialNodeCount *int32 `json:"initial_node_count,omitzero" validate:"omitzero,min=1" spec:"custom,writeonly"`
	// NodeConfig configures the default pool. A cluster read from Google has that pool in NodePools instead.
	NodeConfig *NodeConfig `json:"node_config,omitzero" spec:"custom"`
	// RemoveDefaultNodePool deletes the pool that GKE insists on creating, or an inline one named "default-pool".
	RemoveDefaultNodePool *bool               `json:"remove_default_node_pool,omitzero" spec:"local"`
	ClusterAutoscaling    *ClusterAutoscaling `json:"cluster_autoscaling,omitzero" wire:"autoscaling"`
	NodePoolDefaults      *NodePoolDefaults   `json:"node_pool_defaults,omitzero"`
	NodePoolAutoConfig    *NodePoolAutoConfig `json:"node_pool_auto_config,omitzero"`
	NodeCreationConfig    *NodeCreationConfig `json:"node_creation_config,omitzero"`
	// IgnoreNodeCountChanges keeps the default pool and the inline pools from being resized.
	IgnoreNodeCountChanges *bool `json:"ignore_node_count_changes,omitzero" spec:"local"`
	// SkipNodePoolRefresh is accepted for Terraform configs. It has no effect, since pools take no reads of their own here.
	SkipNodePoolRefresh *bool `json:"skip_node_pool_refresh,omitzero" spec:"local"`

	// MinMasterVersion is a floor, such as "1.35": the control plane is upgraded only if it is below.
	MinMasterVersion string `json:"min_master_version,omitzero" validate:"version" spec:"filled,form=floor" wire:"initialClusterVersion"`
	// NodeVersion is the default pool's. At creation it has to equal MinMasterVersion, if that is set.
	NodeVersion           string                 `json:"node_version,omitzero" validate:"version" spec:"custom" wire:"-"`
	ReleaseChannel        *ReleaseChannel        `json:"release_channel,omitzero"`
	GKEAutoUpgradeConfig  *GKEAutoUpgradeConfig  `json:"gke_auto_upgrade_config,omitzero"`
	MaintenancePolicy     *MaintenancePolicy     `json:"maintenance_policy,omitzero"`
	ScheduleUpgradeConfig *ScheduleUpgradeConfig `json:"schedule_upgrade_config,omitzero" spec:"beta"`
	// RollbackSafeUpgrade goes along with the next upgrade to MinMasterVersion, and is no change by itself.
	RollbackSafeUpgrade *RollbackSafeUpgrade `json:"rollback_safe_upgrade,omitzero" spec:"custom,writeonly"`
	// DesiredEmulatedVersion, such as "1.36", completes a rollback-safe upgrade while EmulatedVersion is below it.
	DesiredEmulatedVersion string `json:"desired_emulated_version,omitzero" validate:"minorversion" spec:"custom,writeonly" wire:"-"`
	// EnableKubernetesAlpha makes a cluster that cannot be upgraded and is deleted after 30 days.
	EnableKubernetesAlpha *bool `json:"enable_kubernetes_alpha,omitzero" spec:"immutable"`
	// AlphaClusterFeatureGates switch single features of an alpha cluster: "SomeFeature=false".
	AlphaClusterFeatureGates []string     `json:"alpha_cluster_feature_gates,omitzero" validate:"dive,featuregate" spec:"immutable,unordered"`
	EnableK8sBetaAPIs        *K8sBetaAPIs `json:"enable_k8s_beta_apis,omitzero"`
	// EnableTPU is for the retired TPU nodes. Current TPUs are machine types and do not need it.
	EnableTPU *bool      `json:"enable_tpu,omitzero" spec:"immutable"`
	TPUConfig *TPUConfig `json:"tpu_config,omitzero" spec:"beta"`

	// Network and Subnetwork are names, paths or URLs. A Shared VPC needs the path.
	Network    string `json:"network,omitzero" ref:"compute:global/networks" spec:"filled,immutable"`
	Subnetwork string `json:"subnetwork,omitzero" ref:"compute:regions/*/subnetworks" spec:"filled,immutable"`
	// NetworkingMode defaults to VPC-native, but to routes for a Standard cluster with only ClusterIPv4CIDR.
	NetworkingMode NetworkingMode `json:"networking_mode,omitzero" validate:"oneof=VPC_NATIVE ROUTES" spec:"immutable,implied=VPC_NATIVE" wire:"-"`
	// ClusterIPv4CIDR is the pod range of a cluster without an IPAllocationPolicy.
	ClusterIPv4CIDR    string              `json:"cluster_ipv4_cidr,omitzero" validate:"range=size" spec:"filled,immutable,form=range"`
	IPAllocationPolicy *IPAllocationPolicy `json:"ip_allocation_policy,omitzero"`
	// DefaultMaxPodsPerNode defaults to 110, which gives each node a /24 of the pod range.
	DefaultMaxPodsPerNode *int64 `json:"default_max_pods_per_node,omitzero" validate:"omitzero,min=8,max=512" spec:"immutable,implied=110" wire:"defaultMaxPodsConstraint.maxPodsPerNode"`

	// DatapathProvider changes in place only to a MIGRATE_TO value. Any other change replaces the cluster.
	DatapathProvider          DatapathProvider          `json:"datapath_provider,omitzero" validate:"oneof=DATAPATH_PROVIDER_UNSPECIFIED LEGACY_DATAPATH ADVANCED_DATAPATH MIGRATE_TO_LEGACY_DATAPATH MIGRATE_TO_ADVANCED_DATAPATH" spec:"implied=LEGACY_DATAPATH,form=datapath" wire:"networkConfig.datapathProvider"`
	DataplaneOptimizationMode DataplaneOptimizationMode `json:"dataplane_optimization_mode,omitzero" validate:"oneof=SCALABILITY_MODE_UNSPECIFIED DISABLED SCALE_OPTIMIZED" spec:"immutable,implied=DISABLED" wire:"networkConfig.dataplaneV2Config.scalabilityMode"`
	// NetworkPolicy is Calico, for the legacy datapath. Dataplane V2 enforces policies by itself.
	NetworkPolicy                        *NetworkPolicy            `json:"network_policy,omitzero"`
	EnableFQDNNetworkPolicy              *bool                     `json:"enable_fqdn_network_policy,omitzero" wire:"networkConfig.enableFqdnNetworkPolicy"`
	EnableCiliumClusterwideNetworkPolicy *bool                     `json:"enable_cilium_clusterwide_network_policy,omitzero" wire:"networkConfig.enableCiliumClusterwideNetworkPolicy"`
	EnableMultiNetworking                *bool                     `json:"enable_multi_networking,omitzero" wire:"networkConfig.enableMultiNetworking"`
	EnableIntranodeVisibility            *bool                     `json:"enable_intranode_visibility,omitzero" wire:"networkConfig.enableIntraNodeVisibility"`
	EnableL4ILBSubsetting                *bool                     `json:"enable_l4_ilb_subsetting,omitzero" spec:"oneway" wire:"networkConfig.enableL4ilbSubsetting"`
	DisableL4LBFirewallReconciliation    *bool                     `json:"disable_l4_lb_firewall_reconciliation,omitzero" wire:"networkConfig.disableL4LbFirewallReconciliation"`
	InTransitEncryptionConfig            InTransitEncryption       `json:"in_transit_encryption_config,omitzero" validate:"oneof=IN_TRANSIT_ENCRYPTION_CONFIG_UNSPECIFIED IN_TRANSIT_ENCRYPTION_DISABLED IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT" spec:"implied=IN_TRANSIT_ENCRYPTION_DISABLED" wire:"networkConfig.inTransitEncryptionConfig"`
	PrivateIPv6GoogleAccess              PrivateIPv6GoogleAccess   `json:"private_ipv6_google_access,omitzero" validate:"oneof=PRIVATE_IPV6_GOOGLE_ACCESS_UNSPECIFIED PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED PRIVATE_IPV6_GOOGLE_ACCESS_TO_GOOGLE PRIVATE_IPV6_GOOGLE_ACCESS_BIDIRECTIONAL" spec:"implied=PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED" wire:"networkConfig.privateIpv6GoogleAccess"`
	DefaultSNATStatus                    *DefaultSNATStatus        `json:"default_snat_status,omitzero" wire:"networkConfig.defaultSnatStatus"`
	DNSConfig                            *DNSConfig                `json:"dns_config,omitzero" wire:"networkConfig.dnsConfig"`
	GatewayAPIConfig                     *GatewayAPIConfig         `json:"gateway_api_config,omitzero" wire:"networkConfig.gatewayApiConfig"`
	ServiceExternalIPsConfig             *ServiceExternalIPsConfig `json:"service_external_ips_config,omitzero" wire:"networkConfig.serviceExternalIpsConfig"`
	NetworkPerformanceConfig             *NetworkPerformanceConfig `json:"network_performance_config,omitzero" wire:"networkConfig.networkPerformanceConfig"`
	NetworkSuite                         NetworkSuite              `json:"network_suite,omitzero" validate:"oneof=NETWORK_SUITE_UNSPECIFIED NETWORK_SUITE_ESSENTIALS NETWORK_SUITE_STANDARD NETWORK_SUITE_ENTERPRISE" spec:"filled" wire:"networkConfig.networkSuite"`
	AmbientNetworkingConfig              *AmbientNetworkingConfig  `json:"ambient_networking_config,omitzero" wire:"networkConfig.ambientNetworkingConfig"`
	GranularNATConfig                    *GranularNATConfig        `json:"granular_nat_config,omitzero" wire:"networkConfig.granularNatConfig"`

	ControlPlaneEndpointsConfig *ControlPlaneEndpointsConfig `json:"control_plane_endpoints_config,omitzero"`
	ControlPlaneEgress          *ControlPlaneEgress          `json:"control_plane_egress,omitzero"`
	PrivateClusterConfig        *PrivateClusterConfig        `json:"private_cluster_config,omitzero" spec:"inline"`
	// MasterAuthorizedNetworksConfig limits who can reach the control plane by IP, even when it is empty.
	MasterAuthorizedNetworksConfig *MasterAuthorizedNetworksConfig `json:"master_authorized_networks_config,omitzero" spec:"switch" wire:"controlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig"`

	MasterAuth                    *MasterAuth                    `json:"master_auth,omitzero"`
	EnableLegacyABAC              *bool                          `json:"enable_legacy_abac,omitzero" wire:"legacyAbac.enabled"`
	AnonymousAuthenticationConfig *AnonymousAuthenticationConfig `json:"anonymous_authentication_config,omitzero"`
	AuthenticatorGroupsConfig     *AuthenticatorGroupsConfig     `json:"authenticator_groups_config,omitzero" spec:"switch"`
	RBACBindingConfig             *RBACBindingConfig             `json:"rbac_binding_config,omitzero"`
	IdentityServiceConfig         *IdentityServiceConfig         `json:"identity_service_config,omitzero"`
	WorkloadIdentityConfig        *WorkloadIdentityConfig        `json:"workload_identity_config,omitzero"`
	MeshCertificates              *MeshCertificates              `json:"mesh_certificates,omitzero"`
	WorkloadALTSConfig            *WorkloadALTSConfig            `json:"workload_alts_config,omitzero" spec:"beta"`

	// EnableShieldedNodes is on unless set to false.
	EnableShieldedNodes     *bool                    `json:"enable_shielded_nodes,omitzero" spec:"presence" wire:"shieldedNodes.enabled"`
	ConfidentialNodes       *ConfidentialNodes       `json:"confidential_nodes,omitzero" spec:"immutable"`
	BinaryAuthorization     *BinaryAuthorization     `json:"binary_authorization,omitzero"`
	SecurityPostureConfig   *SecurityPostureConfig   `json:"security_posture_config,omitzero"`
	SecretManagerConfig     *SecretManagerConfig     `json:"secret_manager_config,omitzero"`
	SecretSyncConfig        *SecretSyncConfig        `json:"secret_sync_config,omitzero"`
	DatabaseEncryption      *DatabaseEncryption      `json:"database_encryption,omitzero"`
	UserManagedKeysConfig   *UserManagedKeysConfig   `json:"user_managed_keys_config,omitzero"`
	PodSecurityPolicyConfig *PodSecurityPolicyConfig `json:"pod_security_policy_config,omitzero" spec:"beta"`
	ProtectConfig           *ProtectConfig           `json:"protect_config,omitzero" spec:"beta"`

	AddonsConfig           *AddonsConfig           `json:"addons_config,omitzero"`
	PodAutoscaling         *PodAutoscaling         `json:"pod_autoscaling,omitzero"`
	VerticalPodAutoscaling *VerticalPodAutoscaling `json:"vertical_pod_autoscaling,omitzero"`
	Fleet                  *Fleet                  `json:"fleet,omitzero"`
	EnterpriseConfig       *EnterpriseConfig       `json:"enterprise_config,omitzero"`

	LoggingConfig    *LoggingConfig    `json:"logging_config,omitzero"`
	MonitoringConfig *MonitoringConfig `json:"monitoring_config,omitzero"`
	// LoggingService and MonitoringService are the older switches. A create takes them or the two configs.
	LoggingService            LoggingService             `json:"logging_service,omitzero" validate:"oneof=logging.googleapis.com/kubernetes none"`
	MonitoringService         MonitoringService          `json:"monitoring_service,omitzero" validate:"oneof=monitoring.googleapis.com/kubernetes none"`
	NotificationConfig        *NotificationConfig        `json:"notification_config,omitzero"`
	CostManagementConfig      *CostManagementConfig      `json:"cost_management_config,omitzero"`
	ResourceUsageExportConfig *ResourceUsageExportConfig `json:"resource_usage_export_config,omitzero"`
	ClusterTelemetry          *ClusterTelemetry          `json:"cluster_telemetry,omitzero" spec:"beta"`

	ManagedOpenTelemetryConfig              *ManagedOpenTelemetryConfig              `json:"managed_opentelemetry_config,omitzero"`
	ManagedMachineLearningDiagnosticsConfig *ManagedMachineLearningDiagnosticsConfig `json:"managed_machine_learning_diagnostics_config,omitzero"`

	// DeletionProtection is on unless set to false. Only this library heeds it; Google never sees it.
	DeletionProtection *bool                  `json:"deletion_protection,omitzero" spec:"local"`
	DeletionPolicy     gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts           *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	Status     Status      `json:"status,omitzero" spec:"out"`
	Conditions []Condition `json:"conditions,omitzero" spec:"out"`
	// Endpoint is the control plane's address. The CA certificate is in MasterAuth.
	Endpoint         string `json:"endpoint,omitzero" spec:"out"`
	MasterVersion    string `json:"master_version,omitzero" spec:"out" wire:"currentMasterVersion"`
	ServicesIPv4CIDR string `json:"services_ipv4_cidr,omitzero" spec:"out"`
	TPUIPv4CIDRBlock string `json:"tpu_ipv4_cidr_block,omitzero" spec:"out"`
	// EmulatedVersion is the minor version that the control plane behaves as during a rollback-safe upgrade.
	EmulatedVersion string `json:"emulated_version,omitzero" spec:"out" wire:"currentEmulatedVersion"`
	// EffectiveLabels are all the resource labels that the cluster had when it was read.
	EffectiveLabels  map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"resourceLabels"`
	LabelFingerprint string            `json:"label_fingerprint,omitzero" spec:"out"`
	CreateTime       string            `json:"create_time,omitzero" spec:"out"`
	SelfLink         string            `json:"self_link,omitzero" spec:"stamp"`
}

// Status is what a cluster or a node pool is doing.
type Status string

// The statuses of a Cluster or NodePool.
const (
	StatusProvisioning     Status = "PROVISIONING"
	StatusRunning          Status = "RUNNING"
	StatusReconciling      Status = "RECONCILING"
	StatusStopping         Status = "STOPPING"
	StatusError            Status = "ERROR"
	StatusDegraded         Status = "DEGRADED"           // clusters only
	StatusRunningWithError Status = "RUNNING_WITH_ERROR" // node pools only
)

// Condition is one reason for a Status.
type Condition struct {
	Message string `json:"message,omitzero"`
}

// NewCluster builds and validates a cluster. An empty location is left to the config.
// It needs one of [WithAutopilot], [WithNodePool], [WithNodeCount] and [WithoutDefaultNodePool].
func NewCluster(name, location string, opts ...ClusterOption) (*Cluster, error) {
	return resource.Build(&Cluster{Name: name, Location: location}, opts, ClusterOption.applyCluster)
}

// ClusterFromProto returns the model for Google's message, outputs included.
func ClusterFromProto(pb *containerpb.Cluster, opts ...gcpspec.Option) (*Cluster, error) {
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
func (c *Cluster) CreateRequest(opts ...gcpspec.Option) (*containerpb.CreateClusterRequest, error) {
	return resource.CreateRequest[*containerpb.CreateClusterRequest](c, opts)
}
