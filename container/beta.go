package container

// The blocks that only the beta API has. A model that sets or clears one is read and written through it.

// IstioConfig is the retired Istio add-on, in the beta API. It is off by default.
type IstioConfig struct {
	Disabled bool      `json:"disabled" spec:"implied=true"`
	Auth     IstioAuth `json:"auth,omitzero" validate:"oneof=AUTH_NONE AUTH_MUTUAL_TLS" spec:"default=AUTH_NONE,implied=AUTH_NONE"`
}

// IstioAuth is how the services of the mesh authenticate each other.
type IstioAuth string

// The Istio authentication modes.
const (
	IstioAuthNone      IstioAuth = "AUTH_NONE"
	IstioAuthMutualTLS IstioAuth = "AUTH_MUTUAL_TLS"
)

// KALMConfig is the retired manager of application lifecycles, in the beta API.
type KALMConfig struct {
	Enabled bool `json:"enabled"`
}

// ClusterTelemetry is the beta API's single switch for logs and metrics. LoggingConfig and MonitoringConfig succeed it.
type ClusterTelemetry struct {
	Type TelemetryType `json:"type,omitzero" validate:"required,oneof=UNSPECIFIED DISABLED ENABLED SYSTEM_ONLY" spec:"implied=ENABLED"`
}

// TelemetryType is what a cluster sends logs and metrics about.
type TelemetryType string

// The telemetry types.
const (
	TelemetryTypeDisabled   TelemetryType = "DISABLED"
	TelemetryTypeEnabled    TelemetryType = "ENABLED"
	TelemetryTypeSystemOnly TelemetryType = "SYSTEM_ONLY"
)

// PodSecurityPolicyConfig enforces PodSecurityPolicy, which Kubernetes 1.25 removed. It is in the beta API.
type PodSecurityPolicyConfig struct {
	Enabled bool `json:"enabled"`
}

// ProtectConfig is the beta API's forerunner of [SecurityPostureConfig].
type ProtectConfig struct {
	WorkloadConfig            *ProtectWorkloadConfig    `json:"workload_config,omitzero"`
	WorkloadVulnerabilityMode WorkloadVulnerabilityMode `json:"workload_vulnerability_mode,omitzero" validate:"oneof=WORKLOAD_VULNERABILITY_MODE_UNSPECIFIED DISABLED BASIC" spec:"implied=DISABLED"`
}

// ProtectWorkloadConfig audits the settings of workloads.
type ProtectWorkloadConfig struct {
	AuditMode AuditMode `json:"audit_mode,omitzero" validate:"required,oneof=MODE_UNSPECIFIED DISABLED BASIC BASELINE RESTRICTED" spec:"implied=DISABLED"`
}

// AuditMode is the standard that workloads are audited by.
type AuditMode string

// The audit modes.
const (
	AuditModeDisabled   AuditMode = "DISABLED"
	AuditModeBasic      AuditMode = "BASIC"
	AuditModeBaseline   AuditMode = "BASELINE"
	AuditModeRestricted AuditMode = "RESTRICTED"
)

// WorkloadVulnerabilityMode is a level of scanning for vulnerabilities.
type WorkloadVulnerabilityMode string

// The levels of scanning.
const (
	WorkloadVulnerabilityModeDisabled WorkloadVulnerabilityMode = "DISABLED"
	WorkloadVulnerabilityModeBasic    WorkloadVulnerabilityMode = "BASIC"
)

// TPUConfig is the beta API's form of Cluster.EnableTPU, for the retired TPU nodes.
type TPUConfig struct {
	Enabled              bool  `json:"enabled"`
	UseServiceNetworking *bool `json:"use_service_networking,omitzero"`

	IPv4CIDRBlock string `json:"ipv4_cidr_block,omitzero" spec:"out"`
}

// WorkloadALTSConfig lets workloads reach Google's services by the direct path. It is in the beta API, and needs Workload Identity.
type WorkloadALTSConfig struct {
	EnableALTS bool `json:"enable_alts"`
}

// HostMaintenancePolicy says when the hosts of a pool's VMs are maintained. It is in the beta API.
type HostMaintenancePolicy struct {
	MaintenanceInterval              MaintenanceInterval               `json:"maintenance_interval,omitzero" validate:"oneof=MAINTENANCE_INTERVAL_UNSPECIFIED AS_NEEDED PERIODIC"`
	OpportunisticMaintenanceStrategy *OpportunisticMaintenanceStrategy `json:"opportunistic_maintenance_strategy,omitzero"`
}

// MaintenanceInterval is how often hosts are maintained.
type MaintenanceInterval string

// The maintenance intervals.
const (
	MaintenanceIntervalAsNeeded MaintenanceInterval = "AS_NEEDED"
	MaintenanceIntervalPeriodic MaintenanceInterval = "PERIODIC" // seldom, and with notice
)

// OpportunisticMaintenanceStrategy has planned maintenance done early, on nodes that are idle. Its durations are in seconds.
type OpportunisticMaintenanceStrategy struct {
	NodeIdleTimeWindow string `json:"node_idle_time_window,omitzero" validate:"seconds" spec:"form=duration"`
	// MaintenanceAvailabilityWindow is how long before the planned date that may happen.
	MaintenanceAvailabilityWindow string `json:"maintenance_availability_window,omitzero" validate:"seconds" spec:"form=duration"`
	MinNodesPerPool               *int64 `json:"min_nodes_per_pool,omitzero" validate:"min=0"`
}

// EphemeralStorageConfig is the beta API's forerunner of [EphemeralStorageLocalSSDConfig].
type EphemeralStorageConfig struct {
	LocalSSDCount *int32 `json:"local_ssd_count,omitzero" validate:"min=0" spec:"default=0"`
}

// dropSupersededBlocks removes the beta blocks by which Google reports a newer block a second time.
func dropSupersededBlocks(c *Cluster) {
	if c.LoggingConfig != nil || c.MonitoringConfig != nil {
		c.ClusterTelemetry = nil
	}
	if c.SecurityPostureConfig != nil {
		c.ProtectConfig = nil
	}
	if c.TPUConfig != nil {
		c.EnableTPU = nil
	}
}
