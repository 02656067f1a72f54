package spectest

// A telemetry is logging or monitoring. Each has an old service name and a newer
// list of components, and setting either rewrites the other.
type telemetry struct {
	service, config string
	on              string
	components      []string // by default
	stopped         []string // by setting the service to "none"
}

var (
	logging = telemetry{
		service:    "loggingService",
		config:     "loggingConfig",
		on:         "logging.googleapis.com/kubernetes",
		components: []string{"SYSTEM_COMPONENTS", "WORKLOADS"},
	}
	monitoring = telemetry{
		service: "monitoringService",
		config:  "monitoringConfig",
		on:      "monitoring.googleapis.com/kubernetes",
		components: []string{
			"SYSTEM_COMPONENTS", "STORAGE", "HPA", "POD", "DAEMONSET", "DEPLOYMENT", "STATEFULSET",
			"JOBSET", "CADVISOR", "KUBELET", "DCGM",
		},
		stopped: []string{"SYSTEM_COMPONENTS"},
	}
	telemetries = []telemetry{logging, monitoring}
)

func (t telemetry) list() string { return t.config + ".componentConfig.enableComponents" }

func (t telemetry) start(cluster object) {
	switch {
	case !has(cluster, t.config+".componentConfig"):
		fillIn(cluster, object{t.service: t.on})
		t.followService(cluster)
	case !has(cluster, t.service):
		t.followComponents(cluster)
	}
}

func (t telemetry) followService(cluster object) {
	current := items[string](cluster, t.list())
	switch off := text(cluster, t.service) == "none"; {
	case off && (t.stopped == nil || current == nil):
		set(cluster, t.list(), []any{})
	case off:
		exclude(cluster, t.list(), t.stopped...)
	case current == nil:
		include(cluster, t.list(), t.components...)
	default:
		include(cluster, t.list(), "SYSTEM_COMPONENTS")
	}
}

func (t telemetry) followComponents(cluster object) {
	cluster[t.service] = t.on
	if items[string](cluster, t.list()) == nil {
		cluster[t.service] = "none"
	}
}

func (t telemetry) updateService(cluster object, service any) error {
	cluster[t.service] = service
	t.followService(cluster)
	return nil
}

func (t telemetry) updateConfig(cluster object, value any) error {
	overlay(cluster, object{t.config: value}, 2)
	if has(object{t.config: value}, t.config+".componentConfig") {
		t.followComponents(cluster)
	}
	return nil
}
