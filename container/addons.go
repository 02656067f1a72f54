package container

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// AddonsConfig switches the components that GKE installs. One that is unset keeps Google's default.
type AddonsConfig struct {
	HTTPLoadBalancing        *HTTPLoadBalancing        `json:"http_load_balancing,omitzero"`
	HorizontalPodAutoscaling *HorizontalPodAutoscaling `json:"horizontal_pod_autoscaling,omitzero"`
	NetworkPolicyConfig      *NetworkPolicyConfig      `json:"network_policy_config,omitzero"`
	DNSCacheConfig           *DNSCacheConfig           `json:"dns_cache_config,omitzero"`
	CloudRunConfig           *CloudRunConfig           `json:"cloudrun_config,omitzero" wire:"cloudRunConfig"`
	ConfigConnectorConfig    *ConfigConnectorConfig    `json:"config_connector_config,omitzero"`
	GKEBackupAgentConfig     *GKEBackupAgentConfig     `json:"gke_backup_agent_config,omitzero"`
	StatefulHAConfig         *StatefulHAConfig         `json:"stateful_ha_config,omitzero"`
	PodSnapshotConfig        *PodSnapshotConfig        `json:"pod_snapshot_config,omitzero"`
	SliceControllerConfig    *SliceControllerConfig    `json:"slice_controller_config,omitzero"`
	RayOperatorConfig        *RayOperatorConfig        `json:"ray_operator_config,omitzero"`
	SlurmOperatorConfig      *SlurmOperatorConfig      `json:"slurm_operator_config,omitzero"`
	AgentSandboxConfig       *AgentSandboxConfig       `json:"agent_sandbox_config,omitzero"`
	NodeReadinessConfig      *NodeReadinessConfig      `json:"node_readiness_config,omitzero"`
	WizSensorConfig          *WizSensorConfig          `json:"wiz_sensor_config,omitzero"`
	IstioConfig              *IstioConfig              `json:"istio_config,omitzero" spec:"beta"`
	KALMConfig               *KALMConfig               `json:"kalm_config,omitzero" spec:"beta"`

	HighScaleCheckpointingConfig *HighScaleCheckpointingConfig `json:"high_scale_checkpointing_config,omitzero"`

	GCEPersistentDiskCSIDriverConfig *GCEPersistentDiskCSIDriverConfig `json:"gce_persistent_disk_csi_driver_config,omitzero"`
	GCPFilestoreCSIDriverConfig      *GCPFilestoreCSIDriverConfig      `json:"gcp_filestore_csi_driver_config,omitzero"`
	GCSFuseCSIDriverConfig           *GCSFuseCSIDriverConfig           `json:"gcs_fuse_csi_driver_config,omitzero"`
	ParallelstoreCSIDriverConfig     *ParallelstoreCSIDriverConfig     `json:"parallelstore_csi_driver_config,omitzero"`
	LustreCSIDriverConfig            *LustreCSIDriverConfig            `json:"lustre_csi_driver_config,omitzero"`
}

// HTTPLoadBalancing is the Ingress controller, which is on unless disabled.
type HTTPLoadBalancing struct {
	Disabled bool `json:"disabled"`
}

// HorizontalPodAutoscaling is the autoscaler of replica counts, which is on unless disabled.
type HorizontalPodAutoscaling struct {
	Disabled bool `json:"disabled"`
}

// DNSCacheConfig runs a DNS cache on each node.
type DNSCacheConfig struct {
	Enabled bool `json:"enabled"`
}

// ConfigConnectorConfig manages Google Cloud resources from the cluster. It needs Workload Identity.
type ConfigConnectorConfig struct {
	Enabled bool `json:"enabled"`
}

// GKEBackupAgentConfig is the agent of Backup for GKE.
type GKEBackupAgentConfig struct {
	Enabled bool `json:"enabled"`
}

// StatefulHAConfig fails stateful workloads over faster.
type StatefulHAConfig struct {
	Enabled bool `json:"enabled"`
}

// PodSnapshotConfig saves and restores running pods.
type PodSnapshotConfig struct {
	Enabled bool `json:"enabled"`
}

// SliceControllerConfig manages TPU slices.
type SliceControllerConfig struct {
	Enabled bool `json:"enabled"`
}

// SlurmOperatorConfig runs the compute pods of Slurm clusters.
type SlurmOperatorConfig struct {
	Enabled bool `json:"enabled"`
}

// AgentSandboxConfig runs isolated sandboxes for the code of AI agents.
type AgentSandboxConfig struct {
	Enabled bool `json:"enabled"`
}

// NodeReadinessConfig keeps pods off a node until conditions of your choice hold.
type NodeReadinessConfig struct {
	Enabled bool `json:"enabled"`
}

// HighScaleCheckpointingConfig stores the checkpoints of large training jobs.
type HighScaleCheckpointingConfig struct {
	Enabled bool `json:"enabled"`
}

// GCEPersistentDiskCSIDriverConfig is on by default. Turning it off takes a further call after the create.
type GCEPersistentDiskCSIDriverConfig struct {
	Enabled bool `json:"enabled"`
}

// GCPFilestoreCSIDriverConfig mounts Filestore instances.
type GCPFilestoreCSIDriverConfig struct {
	Enabled bool `json:"enabled"`
}

// GCSFuseCSIDriverConfig mounts Cloud Storage buckets. It needs Workload Identity.
type GCSFuseCSIDriverConfig struct {
	Enabled bool `json:"enabled"`
}

// ParallelstoreCSIDriverConfig mounts Parallelstore instances.
type ParallelstoreCSIDriverConfig struct {
	Enabled bool `json:"enabled"`
}

// RayClusterLoggingConfig collects the logs of Ray clusters.
type RayClusterLoggingConfig struct {
	Enabled bool `json:"enabled"`
}

// RayClusterMonitoringConfig collects the metrics of Ray clusters.
type RayClusterMonitoringConfig struct {
	Enabled bool `json:"enabled"`
}

// NetworkPolicyConfig is the control plane's half of Cluster.NetworkPolicy. It is off by default.
type NetworkPolicyConfig struct {
	Disabled bool `json:"disabled" spec:"implied=true"`
}

// CloudRunConfig is Knative serving. It is off by default.
type CloudRunConfig struct {
	Disabled         bool             `json:"disabled" spec:"implied=true"`
	LoadBalancerType LoadBalancerType `json:"load_balancer_type,omitzero" validate:"oneof=LOAD_BALANCER_TYPE_UNSPECIFIED LOAD_BALANCER_TYPE_EXTERNAL LOAD_BALANCER_TYPE_INTERNAL" spec:"filled"`
}

// LoadBalancerType says from where Knative services can be reached.
type LoadBalancerType string

// The load balancer types.
const (
	LoadBalancerTypeExternal LoadBalancerType = "LOAD_BALANCER_TYPE_EXTERNAL"
	LoadBalancerTypeInternal LoadBalancerType = "LOAD_BALANCER_TYPE_INTERNAL"
)

// RayOperatorConfig runs Ray clusters.
type RayOperatorConfig struct {
	Enabled                    bool                        `json:"enabled"`
	RayClusterLoggingConfig    *RayClusterLoggingConfig    `json:"ray_cluster_logging_config,omitzero"`
	RayClusterMonitoringConfig *RayClusterMonitoringConfig `json:"ray_cluster_monitoring_config,omitzero"`
}

// LustreCSIDriverConfig mounts Managed Lustre instances.
type LustreCSIDriverConfig struct {
	Enabled bool `json:"enabled"`
	// EnableLegacyLustrePort uses port 6988, which nodes before 1.33.2-gke.4655000 and instances
	// made with gke-support-enabled need.
	EnableLegacyLustrePort *bool `json:"enable_legacy_lustre_port,omitzero"`
	DisableMultiNIC        *bool `json:"disable_multi_nic,omitzero"`
}

// WizSensorConfig runs Wiz's runtime sensor on each node. Its secrets are versions in Secret Manager, by full name.
type WizSensorConfig struct {
	Enabled           bool   `json:"enabled"`
	APIKeySecretURI   string `json:"api_key_secret_uri,omitzero" ref:"secretmanager:secrets/*/versions secretmanager:locations/*/secrets/*/versions"`
	RegistrySecretURI string `json:"registry_secret_uri,omitzero" ref:"secretmanager:secrets/*/versions secretmanager:locations/*/secrets/*/versions"`
	ProxySecretURI    string `json:"proxy_secret_uri,omitzero" ref:"secretmanager:secrets/*/versions secretmanager:locations/*/secrets/*/versions"`
	// ImageTag is "v1", the default, or "v1-prev" to follow updates, or a version to stay at.
	ImageTag string `json:"image_tag,omitzero" spec:"implied=v1"`
	// SystemCriticalPriorityEnabled lets the sensor push other pods off a full node.
	SystemCriticalPriorityEnabled *bool `json:"system_critical_priority_enabled,omitzero"`

	EffectiveImageTag string `json:"effective_image_tag,omitzero" spec:"out"`
}

// settleAddons turns on the add-on that a newly wanted network policy needs, as a create does, and
// turns the legacy port off with its driver.
func settleAddons(live, want, merged *Cluster) {
	wanted := model.Value(want.AddonsConfig)
	if model.Value(want.NetworkPolicy).Enabled && !model.Value(live.NetworkPolicy).Enabled && wanted.NetworkPolicyConfig == nil {
		model.Ensure(&merged.AddonsConfig).NetworkPolicyConfig = &NetworkPolicyConfig{}
	}
	lustre := model.Value(merged.AddonsConfig).LustreCSIDriverConfig
	if lustre != nil && !lustre.Enabled && wanted.LustreCSIDriverConfig != nil && wanted.LustreCSIDriverConfig.EnableLegacyLustrePort == nil {
		lustre.EnableLegacyLustrePort = nil
	}
}

func addonRules() []check.Rule {
	return []check.Rule{
		check.On("lustre-port-needs-driver", "API: LustreCsiDriverConfig.enableLegacyLustrePort", "The legacy Lustre port is a setting of an enabled driver.", func(r check.Report, l *LustreCSIDriverConfig) {
			if !l.Enabled && model.Value(l.EnableLegacyLustrePort) {
				r.Conflict("enable_legacy_lustre_port", "needs the driver, but enabled is false").Reads("enabled")
			}
		}).Warns(),
		check.On("cloud-run-needs-load-balancing", googleRepos+"cloud-code-vscode/issues/117", "The Cloud Run add-on needs HTTP load balancing.", func(r check.Report, a *AddonsConfig) {
			if a.CloudRunConfig != nil && !a.CloudRunConfig.Disabled && model.Value(a.HTTPLoadBalancing).Disabled {
				r.Conflict("http_load_balancing.disabled", "cannot be true with the Cloud Run add-on, which needs it").Reads("cloudrun_config.disabled")
			}
		}).AtCreation(),
	}
}
