package container

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
)

// LoggingConfig picks the logs that go to Cloud Logging.
type LoggingConfig struct {
	// EnableComponents turns logging off when it is empty.
	EnableComponents []LoggingComponent `json:"enable_components,omitzero" validate:"dive,oneof=SYSTEM_COMPONENTS WORKLOADS APISERVER SCHEDULER CONTROLLER_MANAGER KCP_SSHD KCP_CONNECTION KCP_HPA KCP_VPA" spec:"unordered,presence" wire:"componentConfig.enableComponents"`
}

// LoggingComponent is a source of logs.
type LoggingComponent string

// The sources of logs.
const (
	LoggingComponentSystem            LoggingComponent = "SYSTEM_COMPONENTS"
	LoggingComponentWorkloads         LoggingComponent = "WORKLOADS"
	LoggingComponentAPIServer         LoggingComponent = "APISERVER"
	LoggingComponentScheduler         LoggingComponent = "SCHEDULER"
	LoggingComponentControllerManager LoggingComponent = "CONTROLLER_MANAGER"
	LoggingComponentKCPSSHD           LoggingComponent = "KCP_SSHD"
	LoggingComponentKCPConnection     LoggingComponent = "KCP_CONNECTION"
	LoggingComponentKCPHPA            LoggingComponent = "KCP_HPA"
	LoggingComponentKCPVPA            LoggingComponent = "KCP_VPA"
)

// MonitoringConfig picks the metrics that go to Cloud Monitoring.
type MonitoringConfig struct {
	// EnableComponents turns monitoring off when it is empty.
	EnableComponents                    []MonitoringComponent                `json:"enable_components,omitzero" validate:"dive,oneof=SYSTEM_COMPONENTS APISERVER SCHEDULER CONTROLLER_MANAGER STORAGE HPA POD DAEMONSET DEPLOYMENT STATEFULSET CADVISOR KUBELET DCGM JOBSET" spec:"unordered,presence" wire:"componentConfig.enableComponents"`
	ManagedPrometheus                   *ManagedPrometheus                   `json:"managed_prometheus,omitzero" wire:"managedPrometheusConfig"`
	AdvancedDatapathObservabilityConfig *AdvancedDatapathObservabilityConfig `json:"advanced_datapath_observability_config,omitzero"`
}

// MonitoringComponent is a source of metrics.
type MonitoringComponent string

// The sources of metrics.
const (
	MonitoringComponentSystem            MonitoringComponent = "SYSTEM_COMPONENTS"
	MonitoringComponentAPIServer         MonitoringComponent = "APISERVER"
	MonitoringComponentScheduler         MonitoringComponent = "SCHEDULER"
	MonitoringComponentControllerManager MonitoringComponent = "CONTROLLER_MANAGER"
	MonitoringComponentStorage           MonitoringComponent = "STORAGE"
	MonitoringComponentHPA               MonitoringComponent = "HPA"
	MonitoringComponentPod               MonitoringComponent = "POD"
	MonitoringComponentDaemonSet         MonitoringComponent = "DAEMONSET"
	MonitoringComponentDeployment        MonitoringComponent = "DEPLOYMENT"
	MonitoringComponentStatefulSet       MonitoringComponent = "STATEFULSET"
	MonitoringComponentCAdvisor          MonitoringComponent = "CADVISOR"
	MonitoringComponentKubelet           MonitoringComponent = "KUBELET"
	MonitoringComponentDCGM              MonitoringComponent = "DCGM"
	MonitoringComponentJobSet            MonitoringComponent = "JOBSET"
)

// ManagedPrometheus runs Google's Prometheus collectors. It is on by default.
type ManagedPrometheus struct {
	Enabled              bool                  `json:"enabled"`
	AutoMonitoringConfig *AutoMonitoringConfig `json:"auto_monitoring_config,omitzero"`
}

// AutoMonitoringConfig scrapes well-known applications without a PodMonitoring for each.
type AutoMonitoringConfig struct {
	Scope AutoMonitoringScope `json:"scope,omitzero" validate:"required,oneof=SCOPE_UNSPECIFIED ALL NONE" spec:"implied=NONE"`
}

// AutoMonitoringScope is the workloads that are scraped automatically.
type AutoMonitoringScope string

// The scopes of automatic monitoring.
const (
	AutoMonitoringScopeAll  AutoMonitoringScope = "ALL"
	AutoMonitoringScopeNone AutoMonitoringScope = "NONE"
)

// AdvancedDatapathObservabilityConfig exposes Dataplane V2's flows.
type AdvancedDatapathObservabilityConfig struct {
	EnableMetrics bool `json:"enable_metrics"`
	// EnableRelay runs Hubble Relay.
	EnableRelay bool `json:"enable_relay"`
}

// LoggingService is the older switch for all logging.
type LoggingService string

// The logging services.
const (
	LoggingServiceKubernetes LoggingService = "logging.googleapis.com/kubernetes"
	LoggingServiceNone       LoggingService = "none"
)

// MonitoringService is the older switch for all monitoring.
type MonitoringService string

// The monitoring services.
const (
	MonitoringServiceKubernetes MonitoringService = "monitoring.googleapis.com/kubernetes"
	MonitoringServiceNone       MonitoringService = "none"
)

// ManagedOpenTelemetryConfig runs Google's OpenTelemetry pipeline in the cluster.
type ManagedOpenTelemetryConfig struct {
	Scope OpenTelemetryScope `json:"scope,omitzero" validate:"oneof=SCOPE_UNSPECIFIED NONE COLLECTION_AND_INSTRUMENTATION_COMPONENTS" spec:"implied=NONE"`
}

// OpenTelemetryScope is how much of the pipeline runs.
type OpenTelemetryScope string

// The scopes of the pipeline.
const (
	OpenTelemetryScopeNone                         OpenTelemetryScope = "NONE"
	OpenTelemetryScopeCollectionAndInstrumentation OpenTelemetryScope = "COLLECTION_AND_INSTRUMENTATION_COMPONENTS"
)

// ManagedMachineLearningDiagnosticsConfig profiles training and serving workloads.
type ManagedMachineLearningDiagnosticsConfig struct {
	Enabled *bool `json:"enabled,omitzero"`
}

// NotificationConfig announces upgrades and security bulletins.
type NotificationConfig struct {
	PubSub *PubSub `json:"pubsub,omitzero" validate:"required"`
}

// PubSub sends notifications to a topic.
type PubSub struct {
	Enabled bool `json:"enabled"`
	// Topic is a full name.
	Topic  string              `json:"topic,omitzero" ref:"pubsub:topics"`
	Filter *NotificationFilter `json:"filter,omitzero"`
}

// NotificationFilter limits notifications to some events. Without one, all are sent.
type NotificationFilter struct {
	EventTypes []EventType `json:"event_types,omitzero" validate:"dive,oneof=UPGRADE_AVAILABLE_EVENT UPGRADE_EVENT SECURITY_BULLETIN_EVENT UPGRADE_INFO_EVENT" spec:"unordered" wire:"eventType"`
}

// EventType is a sort of notification.
type EventType string

// The event types.
const (
	EventTypeUpgradeAvailable EventType = "UPGRADE_AVAILABLE_EVENT"
	EventTypeUpgrade          EventType = "UPGRADE_EVENT"
	EventTypeSecurityBulletin EventType = "SECURITY_BULLETIN_EVENT"
	EventTypeUpgradeInfo      EventType = "UPGRADE_INFO_EVENT"
)

// CostManagementConfig breaks the bill down by namespace and label.
type CostManagementConfig struct {
	Enabled bool `json:"enabled"`
}

// ResourceUsageExportConfig writes what workloads request and use to BigQuery.
type ResourceUsageExportConfig struct {
	BigQueryDestination         *BigQueryDestination `json:"bigquery_destination,omitzero" validate:"required"`
	EnableNetworkEgressMetering *bool                `json:"enable_network_egress_metering,omitzero"`
	// EnableResourceConsumptionMetering defaults to true.
	EnableResourceConsumptionMetering *bool `json:"enable_resource_consumption_metering,omitzero" spec:"default=true" wire:"consumptionMeteringConfig.enabled"`
}

// BigQueryDestination is a dataset in the cluster's project.
type BigQueryDestination struct {
	DatasetID string `json:"dataset_id,omitzero" validate:"required,dataset,max=1024"`
}

func dataset(value, _ string) string {
	return check.Must(check.Only(value, check.Alphanumeric, "_"), "must be a dataset id of letters, digits and underscores, without its project")
}

// dropReportedServices removes the older switches, which Google reports beside the configs.
func dropReportedServices(c *Cluster) {
	if c.LoggingConfig == nil && c.MonitoringConfig == nil {
		return
	}
	if logging := model.Ensure(&c.LoggingConfig); logging.EnableComponents == nil && c.LoggingService == LoggingServiceNone {
		logging.EnableComponents = []LoggingComponent{}
	}
	if monitoring := model.Ensure(&c.MonitoringConfig); monitoring.EnableComponents == nil && c.MonitoringService == MonitoringServiceNone {
		monitoring.EnableComponents = []MonitoringComponent{}
	}
	c.LoggingService, c.MonitoringService = "", ""
}

// dropIdleComponents empties the list that Google goes on reporting after monitoring is switched off.
func dropIdleComponents(c *Cluster) {
	m := c.MonitoringConfig
	if m != nil && c.MonitoringService == MonitoringServiceNone && len(m.EnableComponents) > 0 && !slices.Contains(m.EnableComponents, MonitoringComponentSystem) {
		m.EnableComponents = []MonitoringComponent{}
	}
}

func (m MonitoringConfig) prometheusOff() bool {
	return m.ManagedPrometheus != nil && !m.ManagedPrometheus.Enabled
}

func needsSystemComponents[C ~string](r check.Report, components []C) {
	if len(components) > 0 && !slices.Contains(components, "SYSTEM_COMPONENTS") {
		r.Conflict("enable_components", "must include SYSTEM_COMPONENTS unless it is empty").Reads("enable_components[*]")
	}
}

func observabilityRules() []check.Rule {
	return []check.Rule{
		check.On("telemetry-old-or-new", providerRepo+"issues/10805", "A create takes the logging and monitoring services or their configs, not both.", func(r check.Report, c *Cluster) {
			config := "logging_config"
			if c.LoggingConfig == nil {
				config = "monitoring_config"
			}
			if c.LoggingConfig != nil || model.Value(c.MonitoringConfig).EnableComponents != nil {
				r.Forbid(config, "cannot be set together with "+config+" at creation; use the configs alone",
					check.If("logging_service", c.LoggingService != ""), check.If("monitoring_service", c.MonitoringService != ""))
			}
		}).AtCreation(),
		check.On("logging-needs-system", "gcloud: container clusters create --logging", "Any logging includes the system components.", func(r check.Report, l *LoggingConfig) {
			needsSystemComponents(r, l.EnableComponents)
		}),
		check.On("monitoring-needs-system", "gcloud: container clusters create --monitoring", "Any monitoring includes the system components.", func(r check.Report, m *MonitoringConfig) {
			needsSystemComponents(r, m.EnableComponents)
		}),
		check.On("notifications-need-topic", "gcloud: container clusters create --notification-config", "Enabled notifications have a topic.", func(r check.Report, p *PubSub) {
			if p.Enabled && p.Topic == "" {
				r.Missing("topic", "is required when notifications are enabled").Reads("enabled")
			}
		}),
		check.On("metrics-need-prometheus", fabricModule, "Kube state and cAdvisor metrics need managed Prometheus.", func(r check.Report, m *MonitoringConfig) {
			for i, component := range m.EnableComponents {
				switch component {
				case MonitoringComponentPod, MonitoringComponentDaemonSet, MonitoringComponentDeployment, MonitoringComponentStatefulSet,
					MonitoringComponentHPA, MonitoringComponentStorage, MonitoringComponentCAdvisor:
					if m.prometheusOff() {
						r.Conflict("managed_prometheus.enabled", "must be true to collect %s metrics", component).Reads(fieldpath.Index("enable_components", i))
					}
				default:
				}
			}
		}).AtCreation(),
	}
}
