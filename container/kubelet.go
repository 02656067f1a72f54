package container

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// KubeletConfig tunes the kubelet. Its durations are written as in Go: "90s", "48h".
type KubeletConfig struct {
	CPUManagerPolicy CPUManagerPolicy `json:"cpu_manager_policy,omitzero" validate:"oneof=none static" spec:"implied=none"`
	// CPUCFSQuota enforces CPU limits. It defaults to true.
	CPUCFSQuota       *bool            `json:"cpu_cfs_quota,omitzero" spec:"implied=true"`
	CPUCFSQuotaPeriod string           `json:"cpu_cfs_quota_period,omitzero" validate:"goduration=1ms-1s" spec:"form=duration"`
	MemoryManager     *MemoryManager   `json:"memory_manager,omitzero"`
	TopologyManager   *TopologyManager `json:"topology_manager,omitzero"`
	PodPIDsLimit      *int64           `json:"pod_pids_limit,omitzero" validate:"omitzero,min=1024,max=4194304"`
	// SingleProcessOOMKill kills only the offending process, not its whole container.
	SingleProcessOOMKill *bool `json:"single_process_oom_kill,omitzero"`

	ReservedResourcesConfig *ReservedResourcesConfig `json:"reserved_resources_config,omitzero"`
	// ReservedSystemCPUs keeps the CPUs with these numbers for the system: "0-3", or "0,8".
	ReservedSystemCPUs string `json:"reserved_system_cpus,omitzero" validate:"cpuset"`

	CrashLoopBackOff *CrashLoopBackOff `json:"crash_loop_back_off,omitzero"`
	// ShutdownGracePeriodSeconds is how long a Spot node waits for its pods to stop: 0, 30 or 120.
	// The last part of it is for critical pods.
	ShutdownGracePeriodSeconds             *int32 `json:"shutdown_grace_period_seconds,omitzero" validate:"oneof=0 30 120"`
	ShutdownGracePeriodCriticalPodsSeconds *int32 `json:"shutdown_grace_period_critical_pods_seconds,omitzero" validate:"min=0,max=120"`

	// InsecureKubeletReadOnlyPortEnabled opens port 10255, which takes no credentials.
	InsecureKubeletReadOnlyPortEnabled *bool `json:"insecure_kubelet_readonly_port_enabled,omitzero"`
	// AllowedUnsafeSysctls are names, or patterns that end in *.
	AllowedUnsafeSysctls []string `json:"allowed_unsafe_sysctls,omitzero" validate:"dive,unsafesysctl" spec:"unordered"`

	// Unused images are removed from the high threshold of disk use, 85 by default, down to the low one, 80.
	ImageGCHighThresholdPercent *int32 `json:"image_gc_high_threshold_percent,omitzero" validate:"omitzero,min=10,max=85"`
	ImageGCLowThresholdPercent  *int32 `json:"image_gc_low_threshold_percent,omitzero" validate:"omitzero,min=10,max=85"`
	ImageMinimumGCAge           string `json:"image_minimum_gc_age,omitzero" validate:"goduration=1ns-2m" spec:"form=duration"`
	// ImageMaximumGCAge removes an image that has been unused that long. "0s", the default, never does.
	ImageMaximumGCAge     string `json:"image_maximum_gc_age,omitzero" validate:"goduration" spec:"form=duration"`
	MaxParallelImagePulls *int32 `json:"max_parallel_image_pulls,omitzero" validate:"omitzero,min=2,max=5" spec:"filled"`

	// ContainerLogMaxSize is a quantity such as "50Mi".
	ContainerLogMaxSize  string `json:"container_log_max_size,omitzero" validate:"quantity=10Mi-500Mi"`
	ContainerLogMaxFiles *int32 `json:"container_log_max_files,omitzero" validate:"omitzero,min=2,max=10"`
	// ContainerLogMaxWorkers rotate logs at the same time. They look every ContainerLogMonitorInterval.
	ContainerLogMaxWorkers      *int32 `json:"container_log_max_workers,omitzero" validate:"omitzero,min=1,max=10" spec:"implied=1"`
	ContainerLogMonitorInterval string `json:"container_log_monitor_interval,omitzero" validate:"goduration=3s-300s" spec:"form=seconds,implied=10s"`

	EvictionSoft                     *EvictionSoft            `json:"eviction_soft,omitzero"`
	EvictionSoftGracePeriod          *EvictionSoftGracePeriod `json:"eviction_soft_grace_period,omitzero"`
	EvictionMinimumReclaim           *EvictionMinimumReclaim  `json:"eviction_minimum_reclaim,omitzero"`
	EvictionMaxPodGracePeriodSeconds *int32                   `json:"eviction_max_pod_grace_period_seconds,omitzero" validate:"min=0,max=300"`
}

// ReservedResourcesConfig is what pods cannot have of a node. GKE works out the amounts that are unset.
type ReservedResourcesConfig struct {
	CPUReservedMillicore *int64 `json:"cpu_reserved_millicore,omitzero" validate:"min=0"`
	MemoryReservedMiB    *int64 `json:"memory_reserved_mib,omitzero" validate:"min=0"`

	EffectiveCPUReservedMillicore *int64 `json:"effective_cpu_reserved_millicore,omitzero" spec:"out"`
	EffectiveMemoryReservedMiB    *int64 `json:"effective_memory_reserved_mib,omitzero" spec:"out"`
}

// CrashLoopBackOff limits the growing pause between restarts of a container.
type CrashLoopBackOff struct {
	MaxContainerRestartPeriod string `json:"max_container_restart_period,omitzero" validate:"goduration=1s-300s" spec:"form=duration"`
}

// CPUManagerPolicy says whether pods can have CPUs to themselves.
type CPUManagerPolicy string

// The CPU manager policies.
const (
	CPUManagerPolicyNone   CPUManagerPolicy = "none"
	CPUManagerPolicyStatic CPUManagerPolicy = "static"
)

// MemoryManager ties the memory of guaranteed pods to NUMA nodes.
type MemoryManager struct {
	Policy MemoryManagerPolicy `json:"policy,omitzero" validate:"oneof=None Static none static" spec:"implied=None,form=fold"`
}

// MemoryManagerPolicy is a policy of the memory manager. Google documents it in either letter case.
type MemoryManagerPolicy string

// The memory manager policies.
const (
	MemoryManagerPolicyNone   MemoryManagerPolicy = "None"
	MemoryManagerPolicyStatic MemoryManagerPolicy = "Static"
)

// TopologyManager keeps a workload's CPUs, memory and devices on the same NUMA node.
type TopologyManager struct {
	Policy TopologyPolicy `json:"policy,omitzero" validate:"oneof=none best-effort restricted single-numa-node" spec:"implied=none"`
	Scope  TopologyScope  `json:"scope,omitzero" validate:"oneof=container pod" spec:"implied=container"`
}

// TopologyPolicy is how strictly resources are aligned.
type TopologyPolicy string

// The topology policies.
const (
	TopologyPolicyNone           TopologyPolicy = "none"
	TopologyPolicyBestEffort     TopologyPolicy = "best-effort"
	TopologyPolicyRestricted     TopologyPolicy = "restricted"
	TopologyPolicySingleNUMANode TopologyPolicy = "single-numa-node"
)

// TopologyScope is the unit that is aligned.
type TopologyScope string

// The topology scopes.
const (
	TopologyScopeContainer TopologyScope = "container"
	TopologyScopePod       TopologyScope = "pod"
)

// EvictionSoft is what has to stay free before pods are evicted gracefully: a quantity such as
// "500Mi" for memory, and a percentage such as "15%" for the rest.
type EvictionSoft struct {
	MemoryAvailable   string `json:"memory_available,omitzero" validate:"quantity=100Mi-"`
	NodeFSAvailable   string `json:"nodefs_available,omitzero" validate:"percent=10-50"`
	NodeFSInodesFree  string `json:"nodefs_inodes_free,omitzero" validate:"percent=5-50"`
	ImageFSAvailable  string `json:"imagefs_available,omitzero" validate:"percent=15-50"`
	ImageFSInodesFree string `json:"imagefs_inodes_free,omitzero" validate:"percent=5-50"`
	PIDAvailable      string `json:"pid_available,omitzero" validate:"percent=10-50"`
}

// EvictionSoftGracePeriod is how long each threshold of [EvictionSoft] may be crossed.
type EvictionSoftGracePeriod struct {
	MemoryAvailable   string `json:"memory_available,omitzero" validate:"goduration" spec:"form=duration"`
	NodeFSAvailable   string `json:"nodefs_available,omitzero" validate:"goduration" spec:"form=duration"`
	NodeFSInodesFree  string `json:"nodefs_inodes_free,omitzero" validate:"goduration" spec:"form=duration"`
	ImageFSAvailable  string `json:"imagefs_available,omitzero" validate:"goduration" spec:"form=duration"`
	ImageFSInodesFree string `json:"imagefs_inodes_free,omitzero" validate:"goduration" spec:"form=duration"`
	PIDAvailable      string `json:"pid_available,omitzero" validate:"goduration" spec:"form=duration"`
}

// EvictionMinimumReclaim is the percentage that an eviction frees beyond its threshold.
type EvictionMinimumReclaim struct {
	MemoryAvailable   string `json:"memory_available,omitzero" validate:"percent=0-10"`
	NodeFSAvailable   string `json:"nodefs_available,omitzero" validate:"percent=0-10"`
	NodeFSInodesFree  string `json:"nodefs_inodes_free,omitzero" validate:"percent=0-10"`
	ImageFSAvailable  string `json:"imagefs_available,omitzero" validate:"percent=0-10"`
	ImageFSInodesFree string `json:"imagefs_inodes_free,omitzero" validate:"percent=0-10"`
	PIDAvailable      string `json:"pid_available,omitzero" validate:"percent=0-10"`
}

// number returns -1 for anything but a plain decimal.
func number(text string) float64 {
	if x, err := strconv.ParseFloat(text, 64); err == nil && check.Only(text, check.Digits, ".") {
		return x
	}
	return -1
}

// kibibytes is negative for anything but a quantity in Ki, Mi or Gi.
func kibibytes(quantity string) float64 {
	for i, unit := range []string{"Ki", "Mi", "Gi"} {
		if amount, ok := strings.CutSuffix(quantity, unit); ok {
			return number(amount) * float64(int(1)<<(10*i))
		}
	}
	return -1
}

func quantity(value, bounds string) string {
	low, high, _ := strings.Cut(bounds, "-")
	switch size := kibibytes(value); {
	case size < 0:
		return "must be a quantity in Ki, Mi or Gi, such as 100Mi"
	case size < kibibytes(low):
		return "must be at least " + low
	case high != "" && size > kibibytes(high):
		return "must be at most " + high
	}
	return ""
}

func percent(value, bounds string) string {
	low, high, _ := strings.Cut(bounds, "-")
	amount, ok := strings.CutSuffix(value, "%")
	if ok && number(low) <= number(amount) && number(amount) <= number(high) {
		return ""
	}
	return "must be a percentage from " + low + "% to " + high + "%"
}

func unsafeSysctl(value, _ string) string {
	for name := range strings.SplitSeq(value, ",") {
		if !slices.ContainsFunc([]string{"kernel.shm", "kernel.msg", "kernel.sem", "fs.mqueue", "net."}, func(group string) bool { return strings.HasPrefix(name, group) }) {
			return "must be in one of the groups kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* and net.*"
		}
	}
	return ""
}

func kubeletRules() []check.Rule {
	return []check.Rule{
		check.On("image-gc-threshold-order", "API: NodeKubeletConfig.imageGcLowThresholdPercent", "The low image threshold is below the high one; they default to 80 and 85.", func(r check.Report, k *KubeletConfig) {
			const lowField, highField = "image_gc_low_threshold_percent", "image_gc_high_threshold_percent"
			switch low, high := model.Value(k.ImageGCLowThresholdPercent), model.Value(k.ImageGCHighThresholdPercent); {
			case cmp.Or(low, 80) < cmp.Or(high, 85):
			case low == 0:
				r.Missing(highField, "must be above %s, which defaults to 80; got %d", lowField, high).Reads(lowField)
			default:
				r.OutOfRange(lowField, "must be below %s %d, got %d", highField, cmp.Or(high, 85), low).Reads(highField)
			}
		}),
		check.On("image-gc-age-order", "API: NodeKubeletConfig.imageMaximumGcAge", "The maximum image age is 0s or above the minimum, which defaults to 2m.", func(r check.Report, k *KubeletConfig) {
			longest, _ := time.ParseDuration(k.ImageMaximumGCAge)
			shortest, _ := time.ParseDuration(k.ImageMinimumGCAge)
			switch {
			case longest == 0 || longest > cmp.Or(shortest, 2*time.Minute):
			case shortest == 0:
				r.Missing("image_maximum_gc_age", "must be 0s or above image_minimum_gc_age, which defaults to 2m; got %s", longest).Reads("image_minimum_gc_age")
			default:
				r.OutOfRange("image_maximum_gc_age", "must be 0s or above image_minimum_gc_age %s, got %s", shortest, longest).Reads("image_minimum_gc_age")
			}
		}),
		check.On("eviction-needs-grace-period", nodeConfigCRD, "Each soft eviction threshold has a grace period.", func(r check.Report, k *KubeletConfig) {
			soft, grace := model.Value(k.EvictionSoft), model.Value(k.EvictionSoftGracePeriod)
			for _, signal := range [...][3]string{
				{"memory_available", soft.MemoryAvailable, grace.MemoryAvailable}, {"pid_available", soft.PIDAvailable, grace.PIDAvailable},
				{"nodefs_available", soft.NodeFSAvailable, grace.NodeFSAvailable}, {"nodefs_inodes_free", soft.NodeFSInodesFree, grace.NodeFSInodesFree},
				{"imagefs_available", soft.ImageFSAvailable, grace.ImageFSAvailable}, {"imagefs_inodes_free", soft.ImageFSInodesFree, grace.ImageFSInodesFree},
			} {
				if name, threshold, period := signal[0], signal[1], signal[2]; threshold != "" && period == "" {
					r.Missing("eviction_soft_grace_period."+name, "is required, since eviction_soft.%s is set", name).Reads("eviction_soft." + name)
				}
			}
		}),
		check.On("container-logs-fit-disk", "API: NodeKubeletConfig.containerLogMaxSize", "A container's logs take at most 1% of the node's storage.", func(r check.Report, n *NodeConfig) {
			k, diskGB := n.KubeletConfig, model.Value(cmp.Or(n.DiskSizeGB, model.Value(n.BootDisk).SizeGB))
			if k == nil || k.ContainerLogMaxSize == "" || diskGB == 0 || n.EphemeralStorageLocalSSDConfig != nil {
				return
			}
			files := cmp.Or(model.Value(k.ContainerLogMaxFiles), 5)
			if kibibytes(k.ContainerLogMaxSize)*float64(files)*100 > float64(diskGB)*(1<<20) {
				r.OutOfRange("kubelet_config.container_log_max_size", "times %d files must be at most 1%% of the %d GB disk, got %s", files, diskGB, k.ContainerLogMaxSize).
					Reads("kubelet_config.container_log_max_files", "disk_size_gb", "boot_disk.size_gb", "ephemeral_storage_local_ssd_config")
			}
		}),
	}
}
