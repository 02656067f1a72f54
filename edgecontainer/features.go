package edgecontainer

// SurvivabilityConfig says how a cluster with a local control plane copes without Google.
type SurvivabilityConfig struct {
	// OfflineRebootTTL is how long after its last contact a node can still reboot and rejoin, in
	// seconds: "86400s". The default, 0s, is never.
	OfflineRebootTTL string `json:"offline_reboot_ttl,omitzero" validate:"seconds=0s-720h" spec:"form=duration,implied=0s"`
}

// ContainerRuntimeConfig picks the runtime of the pods that name none.
type ContainerRuntimeConfig struct {
	DefaultContainerRuntime ContainerRuntime `json:"default_container_runtime,omitzero" validate:"oneof=DEFAULT_CONTAINER_RUNTIME_UNSPECIFIED RUNC GVISOR"`
}

// ContainerRuntime runs a pod's containers.
type ContainerRuntime string

// The container runtimes.
const (
	ContainerRuntimeRunc   ContainerRuntime = "RUNC"
	ContainerRuntimeGVisor ContainerRuntime = "GVISOR"
)

// GoogleGroupAuthentication lets RBAC bindings name Google groups.
type GoogleGroupAuthentication struct {
	Enable *bool `json:"enable,omitzero"`
}

// VMServiceConfig is the add-on that runs virtual machines beside the pods.
type VMServiceConfig struct {
	VMMEnabled *bool `json:"vmm_enabled,omitzero"`
}

// RobinCloudNativeStorage is the add-on that makes replicated volumes of the machines' disks.
type RobinCloudNativeStorage struct {
	// Enable is for good: turning it off again replaces the cluster.
	Enable *bool `json:"enable,omitzero" spec:"oneway"`
}

// SystemPartitionSize is the part of a machine's disk that its operating system gets.
type SystemPartitionSize string

// The sizes of a system partition.
const (
	SystemPartitionSize100GiB SystemPartitionSize = "SYSTEM_PARTITION_GIB_SIZE100"
	SystemPartitionSize300GiB SystemPartitionSize = "SYSTEM_PARTITION_GIB_SIZE300"
)
