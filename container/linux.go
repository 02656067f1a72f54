package container

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// LinuxNodeConfig tunes the kernel.
type LinuxNodeConfig struct {
	// Sysctls are limited to a list that Google keeps extending, so only Google checks the names.
	Sysctls    map[string]string `json:"sysctls,omitzero"`
	CgroupMode CgroupMode        `json:"cgroup_mode,omitzero" validate:"oneof=CGROUP_MODE_UNSPECIFIED CGROUP_MODE_V1 CGROUP_MODE_V2"`

	HugepagesConfig            *HugepagesConfig           `json:"hugepages_config,omitzero" wire:"hugepages"`
	TransparentHugepageEnabled TransparentHugepageEnabled `json:"transparent_hugepage_enabled,omitzero" validate:"oneof=TRANSPARENT_HUGEPAGE_ENABLED_UNSPECIFIED TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS TRANSPARENT_HUGEPAGE_ENABLED_MADVISE TRANSPARENT_HUGEPAGE_ENABLED_NEVER"`
	TransparentHugepageDefrag  TransparentHugepageDefrag  `json:"transparent_hugepage_defrag,omitzero" validate:"oneof=TRANSPARENT_HUGEPAGE_DEFRAG_UNSPECIFIED TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS TRANSPARENT_HUGEPAGE_DEFRAG_DEFER TRANSPARENT_HUGEPAGE_DEFRAG_DEFER_WITH_MADVISE TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE TRANSPARENT_HUGEPAGE_DEFRAG_NEVER"`

	SwapConfig              *SwapConfig              `json:"swap_config,omitzero"`
	NodeKernelModuleLoading *NodeKernelModuleLoading `json:"node_kernel_module_loading,omitzero"`
	AccurateTimeConfig      *AccurateTimeConfig      `json:"accurate_time_config,omitzero"`

	CustomNodeInit  *CustomNodeInit  `json:"custom_node_init,omitzero"`
	KernelOverrides *KernelOverrides `json:"kernel_overrides,omitzero"`
	DiskIOScheduler *DiskIOScheduler `json:"disk_io_scheduler,omitzero"`
	NodeVFIOConfig  *NodeVFIOConfig  `json:"node_vfio_config,omitzero"`
	// TimeZone is a name such as "Europe/Paris".
	TimeZone string `json:"time_zone,omitzero"`

	// These add lines to /etc/hosts, /etc/resolv.conf and /etc/systemd/resolved.conf.
	AdditionalEtcHosts               []EtcHostsEntry `json:"additional_etc_hosts,omitzero" spec:"whole"`
	AdditionalEtcResolvConf          []ResolverEntry `json:"additional_etc_resolv_conf,omitzero" spec:"whole"`
	AdditionalEtcSystemdResolvedConf []ResolverEntry `json:"additional_etc_systemd_resolved_conf,omitzero" spec:"whole"`
}

// CgroupMode is a version of control groups.
type CgroupMode string

// The cgroup modes.
const (
	CgroupModeV1 CgroupMode = "CGROUP_MODE_V1"
	CgroupModeV2 CgroupMode = "CGROUP_MODE_V2"
)

// HugepagesConfig is the number of huge pages of each size to set aside.
type HugepagesConfig struct {
	HugepageSize2M *int32 `json:"hugepage_size_2m,omitzero" validate:"min=0"`
	HugepageSize1G *int32 `json:"hugepage_size_1g,omitzero" validate:"min=0"`
}

// TransparentHugepageEnabled says which memory gets huge pages without asking.
type TransparentHugepageEnabled string

// The values of /sys/kernel/mm/transparent_hugepage/enabled.
const (
	TransparentHugepageEnabledAlways  TransparentHugepageEnabled = "TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS"
	TransparentHugepageEnabledMadvise TransparentHugepageEnabled = "TRANSPARENT_HUGEPAGE_ENABLED_MADVISE"
	TransparentHugepageEnabledNever   TransparentHugepageEnabled = "TRANSPARENT_HUGEPAGE_ENABLED_NEVER"
)

// TransparentHugepageDefrag says when the kernel compacts memory to make a huge page.
type TransparentHugepageDefrag string

// The values of /sys/kernel/mm/transparent_hugepage/defrag.
const (
	TransparentHugepageDefragAlways           TransparentHugepageDefrag = "TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS"
	TransparentHugepageDefragDefer            TransparentHugepageDefrag = "TRANSPARENT_HUGEPAGE_DEFRAG_DEFER"
	TransparentHugepageDefragDeferWithMadvise TransparentHugepageDefrag = "TRANSPARENT_HUGEPAGE_DEFRAG_DEFER_WITH_MADVISE"
	TransparentHugepageDefragMadvise          TransparentHugepageDefrag = "TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE"
	TransparentHugepageDefragNever            TransparentHugepageDefrag = "TRANSPARENT_HUGEPAGE_DEFRAG_NEVER"
)

// SwapConfig gives nodes swap space, on the disk of one of the three profiles.
type SwapConfig struct {
	Enabled                  *bool                     `json:"enabled,omitzero"`
	EncryptionConfig         *SwapEncryptionConfig     `json:"encryption_config,omitzero"`
	BootDiskProfile          *SwapSize                 `json:"boot_disk_profile,omitzero" spec:"oneof=profile"`
	EphemeralLocalSSDProfile *SwapSize                 `json:"ephemeral_local_ssd_profile,omitzero" spec:"oneof=profile"`
	DedicatedLocalSSDProfile *DedicatedLocalSSDProfile `json:"dedicated_local_ssd_profile,omitzero" spec:"oneof=profile"`
}

// SwapEncryptionConfig can turn off the encryption that swap has by default.
type SwapEncryptionConfig struct {
	Disabled *bool `json:"disabled,omitzero"`
}

// SwapSize is the part of a shared disk that swap takes, in GiB or as a percentage.
type SwapSize struct {
	SwapSizeGiB     *int64 `json:"swap_size_gib,omitzero" validate:"omitzero,min=1" spec:"oneof=size"`
	SwapSizePercent *int32 `json:"swap_size_percent,omitzero" validate:"omitzero,min=1,max=100" spec:"oneof=size"`
}

// DedicatedLocalSSDProfile attaches local SSDs for swap alone.
type DedicatedLocalSSDProfile struct {
	DiskCount *int64 `json:"disk_count,omitzero" validate:"omitzero,min=1"`
}

// NodeKernelModuleLoading limits the kernel modules that can be loaded.
type NodeKernelModuleLoading struct {
	Policy ModuleLoadingPolicy `json:"policy,omitzero" validate:"oneof=POLICY_UNSPECIFIED ENFORCE_SIGNED_MODULES DO_NOT_ENFORCE_SIGNED_MODULES"`
}

// ModuleLoadingPolicy says whether kernel modules have to be signed by Google.
type ModuleLoadingPolicy string

// The module loading policies.
const (
	ModuleLoadingPolicyEnforceSigned      ModuleLoadingPolicy = "ENFORCE_SIGNED_MODULES"
	ModuleLoadingPolicyDoNotEnforceSigned ModuleLoadingPolicy = "DO_NOT_ENFORCE_SIGNED_MODULES"
)

// AccurateTimeConfig takes the time from the host's clock, which is closer than NTP.
type AccurateTimeConfig struct {
	EnablePTPKVMTimeSync *bool `json:"enable_ptp_kvm_time_sync,omitzero"`
}

func linuxRules() []check.Rule {
	return []check.Rule{
		check.On("hugepages-machine-family", moduleRepo+"pull/2223", "1 GB huge pages go with a machine family that has them.", func(r check.Report, n *NodeConfig) {
			if model.Value(model.Value(model.Value(n.LinuxNodeConfig).HugepagesConfig).HugepageSize1G) > 0 && n.machine().refusesFeature(gigabytePages) {
				n.machine().refuse(r, "linux_node_config.hugepages_config.hugepage_size_1g", "use 2 MB pages, or a family such as c3")
			}
		}),
		check.On("one-swap-profile", "API: SwapConfig", "Swap has one profile.", func(r check.Report, s *SwapConfig) {
			r.Exclusive(check.If("boot_disk_profile", s.BootDiskProfile != nil), check.If("ephemeral_local_ssd_profile", s.EphemeralLocalSSDProfile != nil),
				check.If("dedicated_local_ssd_profile", s.DedicatedLocalSSDProfile != nil))
		}),
		check.On("one-swap-size", "API: SwapConfig", "Swap is sized in GiB or as a percentage, not both.", func(r check.Report, s *SwapSize) {
			r.Exclusive(check.If("swap_size_gib", model.Value(s.SwapSizeGiB) > 0), check.If("swap_size_percent", model.Value(s.SwapSizePercent) > 0))
		}),
		check.On("swap-share-of-disk", nodeConfigCRD, "Swap takes at most half of the boot disk, or 80% of ephemeral storage.", func(r check.Report, s *SwapConfig) {
			atMost := func(profile string, size *SwapSize, limit int32) {
				if share := model.Value(model.Value(size).SwapSizePercent); share > limit {
					r.OutOfRange(profile+".swap_size_percent", "must be at most %d, got %d", limit, share)
				}
			}
			atMost("boot_disk_profile", s.BootDiskProfile, 50)
			atMost("ephemeral_local_ssd_profile", s.EphemeralLocalSSDProfile, 80)
		}),
	}
}
