package container

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// AdvancedMachineFeatures changes how the CPU appears to a node.
type AdvancedMachineFeatures struct {
	// ThreadsPerCore is 1 to turn simultaneous multithreading off. Unset or 0 leaves it on.
	ThreadsPerCore             *int64                    `json:"threads_per_core,omitzero" validate:"omitzero,oneof=1 2"`
	EnableNestedVirtualization *bool                     `json:"enable_nested_virtualization,omitzero"`
	PerformanceMonitoringUnit  PerformanceMonitoringUnit `json:"performance_monitoring_unit,omitzero" validate:"oneof=PERFORMANCE_MONITORING_UNIT_UNSPECIFIED ARCHITECTURAL STANDARD ENHANCED"`
}

// PerformanceMonitoringUnit is the set of hardware counters that a node can read.
type PerformanceMonitoringUnit string

// The sets of counters, from fewest to most.
const (
	PerformanceMonitoringUnitArchitectural PerformanceMonitoringUnit = "ARCHITECTURAL"
	PerformanceMonitoringUnitStandard      PerformanceMonitoringUnit = "STANDARD"
	PerformanceMonitoringUnitEnhanced      PerformanceMonitoringUnit = "ENHANCED"
)

// GuestAccelerator attaches GPUs to each node.
type GuestAccelerator struct {
	// Type is such as "nvidia-l4".
	Type  string `json:"type,omitzero" validate:"required" spec:"immutable,form=path" wire:"acceleratorType"`
	Count *int64 `json:"count,omitzero" validate:"required,min=0" spec:"immutable" wire:"acceleratorCount"`
	// GPUPartitionSize splits each GPU into instances, as in "1g.5gb".
	GPUPartitionSize            string                       `json:"gpu_partition_size,omitzero" validate:"gpupartition" spec:"immutable"`
	GPUSharingConfig            *GPUSharingConfig            `json:"gpu_sharing_config,omitzero"`
	GPUDriverInstallationConfig *GPUDriverInstallationConfig `json:"gpu_driver_installation_config,omitzero"`
}

// GPUSharingConfig lets several containers use one GPU.
type GPUSharingConfig struct {
	GPUSharingStrategy     GPUSharingStrategy `json:"gpu_sharing_strategy,omitzero" validate:"required,oneof=GPU_SHARING_STRATEGY_UNSPECIFIED TIME_SHARING MPS"`
	MaxSharedClientsPerGPU *int64             `json:"max_shared_clients_per_gpu,omitzero" validate:"required,min=0,max=48"`
}

// GPUSharingStrategy is a way of sharing a GPU.
type GPUSharingStrategy string

// The sharing strategies.
const (
	GPUSharingStrategyTimeSharing GPUSharingStrategy = "TIME_SHARING"
	GPUSharingStrategyMPS         GPUSharingStrategy = "MPS"
)

// GPUDriverInstallationConfig has GKE install the GPU driver.
type GPUDriverInstallationConfig struct {
	GPUDriverVersion GPUDriverVersion `json:"gpu_driver_version,omitzero" validate:"required,oneof=GPU_DRIVER_VERSION_UNSPECIFIED INSTALLATION_DISABLED DEFAULT LATEST SPECIFIC"`
	// SpecificVersion names the driver, such as "570.124.06", for GPUDriverVersionSpecific.
	SpecificVersion string `json:"specific_version,omitzero"`
}

// GPUDriverVersion picks a driver.
type GPUDriverVersion string

// The driver versions.
const (
	GPUDriverVersionInstallationDisabled GPUDriverVersion = "INSTALLATION_DISABLED"
	GPUDriverVersionDefault              GPUDriverVersion = "DEFAULT"
	GPUDriverVersionLatest               GPUDriverVersion = "LATEST"
	GPUDriverVersionSpecific             GPUDriverVersion = "SPECIFIC"
)

// SoleTenantConfig places nodes on dedicated hosts.
type SoleTenantConfig struct {
	NodeAffinities []NodeAffinity `json:"node_affinities,omitzero" validate:"required" spec:"unordered"`
	// MinNodeCPUs allows overcommitting a host, down to that many CPUs for each node.
	MinNodeCPUs *int32 `json:"min_node_cpus,omitzero" validate:"omitzero,min=1"`
}

// NodeAffinity picks hosts by one of their labels.
type NodeAffinity struct {
	Key      string           `json:"key,omitzero" validate:"required"`
	Operator AffinityOperator `json:"operator,omitzero" validate:"required,oneof=IN NOT_IN"`
	Values   []string         `json:"values,omitzero" validate:"required" spec:"unordered"`
}

// AffinityOperator says whether a label has to match or not.
type AffinityOperator string

// The affinity operators.
const (
	AffinityOperatorIn    AffinityOperator = "IN"
	AffinityOperatorNotIn AffinityOperator = "NOT_IN"
)

func (a GuestAccelerator) absent() bool { return a.Count != nil && *a.Count == 0 }

func machineType(value, _ string) string {
	// A few types end in the size of their disks, as c3d-standard-60-6TB does.
	return check.Must(check.IsName(strings.TrimSuffix(value, "TB")) && strings.Contains(value, "-"), "must be a machine type such as e2-standard-4")
}

// These check only the form, since Google keeps adding to each list.

func diskType(value, _ string) string {
	return check.Must(check.Only(value, check.Alphanumeric, "-"), "must be a disk type such as pd-balanced")
}

func imageType(value, _ string) string {
	return check.Must(check.Only(value, check.Alphanumeric, "_"), "must be an image type such as COS_CONTAINERD")
}

func gpuPartition(value, _ string) string {
	return check.Must(check.Word(value, check.Digits, check.Alphanumeric, ".+-") && strings.Contains(value, "."), "must be a partition size such as 1g.5gb")
}

func topology(value, _ string) string {
	return check.Must(check.Word(value, check.Digits, check.Digits, "x"), "must be a topology such as 2x2x1")
}

func machineRules() []check.Rule {
	return slices.Concat(hostRules(), cpuRules(), gpuRules(), tpuRules(), machineDiskRules())
}

func hostRules() []check.Rule {
	return []check.Rule{
		check.On("specific-gpu-driver", "API: GPUDriverInstallationConfig.specificVersion", "A driver is named if, and only if, the choice is SPECIFIC.", func(r check.Report, d *GPUDriverInstallationConfig) {
			if d.GPUDriverVersion != GPUDriverVersionSpecific {
				r.Forbid("gpu_driver_version", "needs gpu_driver_version SPECIFIC", check.If("specific_version", d.SpecificVersion != ""))
			} else if d.SpecificVersion == "" {
				r.Missing("specific_version", "is required with gpu_driver_version SPECIFIC").Reads("gpu_driver_version")
			}
		}),
		check.On("machine-too-small", "https://github.com/nkoson/gke-tutorial/issues/7", "An f1-micro has too little memory for a node.", func(r check.Report, n *NodeConfig) {
			if n.MachineType == "f1-micro" {
				r.OutOfRange("machine_type", "must have more memory than f1-micro, as e2-small does")
			}
		}),
		check.On("nested-virtualization-machine", gkeDocs+"how-to/nested-virtualization", "Nested virtualization runs neither on E2 or Arm machines nor on Windows.", func(r check.Report, n *NodeConfig) {
			const field = "advanced_machine_features.enable_nested_virtualization"
			switch {
			case !model.Value(model.Value(n.AdvancedMachineFeatures).EnableNestedVirtualization):
			case n.machine().refusesFeature(nestedVirtualization):
				n.machine().refuse(r, field, "use an Intel family such as n2")
			case n.windows():
				r.Conflict(field, "is not available on a Windows image").Reads("image_type")
			}
		}),
		check.On("windows-not-on-arm", gkeDocs+"concepts/arm-on-gke", "Windows does not run on Arm machines.", func(r check.Report, n *NodeConfig) {
			if n.windows() && n.machine().vendor == arm {
				n.machine().refuse(r, "image_type", "Windows needs an x86 family")
			}
		}),
	}
}
