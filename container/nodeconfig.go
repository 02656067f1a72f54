package container

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// NodeConfig configures the nodes of a pool. Most changes recreate the nodes one by one; those
// marked immutable replace the pool.
type NodeConfig struct {
	// MachineType defaults to e2-medium.
	MachineType             string                   `json:"machine_type,omitzero" validate:"machinetype" spec:"filled"`
	MinCPUPlatform          string                   `json:"min_cpu_platform,omitzero" spec:"immutable,implied=automatic,form=fold"`
	AdvancedMachineFeatures *AdvancedMachineFeatures `json:"advanced_machine_features,omitzero" spec:"immutable"`
	// GuestAccelerators with a count of 0 are not sent. Only their driver and sharing change in place.
	GuestAccelerators []GuestAccelerator `json:"guest_accelerators,omitzero" spec:"unordered" wire:"accelerators"`
	GPUDirectStrategy GPUDirectStrategy  `json:"gpudirect_strategy,omitzero" validate:"oneof=GPU_DIRECT_STRATEGY_UNSPECIFIED RDMA rdma" spec:"immutable,implied=GPU_DIRECT_STRATEGY_UNSPECIFIED,form=upper" wire:"gpuDirectConfig.gpuDirectStrategy"`

	Spot *bool `json:"spot,omitzero" spec:"immutable"`
	// Preemptible is the forerunner of Spot, with a limit of 24 hours.
	Preemptible *bool `json:"preemptible,omitzero" spec:"immutable"`
	FlexStart   *bool `json:"flex_start,omitzero"`
	// MaxRunDuration ends each node after that many seconds: "86400s". Removing it replaces the pool.
	MaxRunDuration      string               `json:"max_run_duration,omitzero" validate:"seconds" spec:"form=duration"`
	ReservationAffinity *ReservationAffinity `json:"reservation_affinity,omitzero" spec:"immutable"`
	// NodeGroup names a sole-tenant node group.
	NodeGroup             string                 `json:"node_group,omitzero" spec:"immutable"`
	SoleTenantConfig      *SoleTenantConfig      `json:"sole_tenant_config,omitzero" spec:"immutable"`
	HostMaintenancePolicy *HostMaintenancePolicy `json:"host_maintenance_policy,omitzero" spec:"beta,immutable"`
	// ConsolidationDelay is how long, in seconds, the autoscaler leaves a node that is little used.
	ConsolidationDelay string `json:"consolidation_delay,omitzero" validate:"seconds" spec:"form=duration"`

	// DiskSizeGB defaults to 100.
	DiskSizeGB *int32 `json:"disk_size_gb,omitzero" validate:"omitzero,min=12,max=65536" spec:"filled"`
	// DiskType is such as pd-balanced or hyperdisk-balanced. The default depends on the machine type.
	DiskType       string    `json:"disk_type,omitzero" validate:"disktype" spec:"filled"`
	BootDisk       *BootDisk `json:"boot_disk,omitzero"`
	BootDiskKMSKey string    `json:"boot_disk_kms_key,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys" spec:"immutable"`
	// StoragePools are the full names of Hyperdisk pools for the boot disks, one for each zone.
	StoragePools              []string            `json:"storage_pools,omitzero" ref:"compute:zones/*/storagePools,full" spec:"unordered"`
	EnableConfidentialStorage *bool               `json:"enable_confidential_storage,omitzero" spec:"immutable"`
	SecondaryBootDisks        []SecondaryBootDisk `json:"secondary_boot_disks,omitzero" validate:"max=127" spec:"immutable"`
	// LocalSSDCount attaches SCSI disks. The two configs after it attach NVMe ones.
	LocalSSDCount                  *int32                          `json:"local_ssd_count,omitzero" validate:"min=0" spec:"immutable"`
	EphemeralStorageLocalSSDConfig *EphemeralStorageLocalSSDConfig `json:"ephemeral_storage_local_ssd_config,omitzero" spec:"immutable"`
	LocalNVMeSSDBlockConfig        *LocalNVMeSSDBlockConfig        `json:"local_nvme_ssd_block_config,omitzero" spec:"immutable"`
	LocalSSDEncryptionMode         LocalSSDEncryptionMode          `json:"local_ssd_encryption_mode,omitzero" validate:"oneof=LOCAL_SSD_ENCRYPTION_MODE_UNSPECIFIED STANDARD_ENCRYPTION EPHEMERAL_KEY_ENCRYPTION" spec:"immutable,implied=STANDARD_ENCRYPTION"`
	EphemeralStorageConfig         *EphemeralStorageConfig         `json:"ephemeral_storage_config,omitzero" spec:"beta,immutable,presence"`

	// ImageType is such as COS_CONTAINERD, the default, in any letter case.
	ImageType         string             `json:"image_type,omitzero" validate:"imagetype" spec:"filled,form=fold"`
	LinuxNodeConfig   *LinuxNodeConfig   `json:"linux_node_config,omitzero"`
	WindowsNodeConfig *WindowsNodeConfig `json:"windows_node_config,omitzero"`
	KubeletConfig     *KubeletConfig     `json:"kubelet_config,omitzero"`
	ContainerdConfig  *ContainerdConfig  `json:"containerd_config,omitzero"`
	GCFSConfig        *GCFSConfig        `json:"gcfs_config,omitzero"`
	LoggingVariant    LoggingVariant     `json:"logging_variant,omitzero" validate:"oneof=VARIANT_UNSPECIFIED DEFAULT MAX_THROUGHPUT" spec:"implied=DEFAULT" wire:"loggingConfig.variantConfig.variant"`
	GVNIC             *GVNIC             `json:"gvnic,omitzero"`
	FastSocket        *FastSocket        `json:"fast_socket,omitzero"`
	// NodeImageConfig is for an ImageType such as CUSTOM_CONTAINERD.
	NodeImageConfig *NodeImageConfig `json:"node_image_config,omitzero" spec:"filled"`

	// ServiceAccount is an email address. The default is the project's Compute Engine account.
	ServiceAccount string `json:"service_account,omitzero" validate:"serviceaccount" spec:"immutable,implied=default"`
	// OAuthScopes are URLs, or gcloud's aliases such as "cloud-platform". Unset or empty, Google
	// chooses a small set that covers logs, metrics and pulling images.
	OAuthScopes            []string                `json:"oauth_scopes,omitzero" validate:"dive,scope" spec:"filled,immutable,unordered,form=scope"`
	WorkloadMetadataConfig *WorkloadMetadataConfig `json:"workload_metadata_config,omitzero"`
	ShieldedInstanceConfig *ShieldedInstanceConfig `json:"shielded_instance_config,omitzero" spec:"immutable"`
	ConfidentialNodes      *ConfidentialNodes      `json:"confidential_nodes,omitzero"`
	SandboxConfig          *SandboxConfig          `json:"sandbox_config,omitzero" spec:"immutable"`

	// Labels are Kubernetes labels. ResourceLabels are Google Cloud's, on the VMs.
	Labels         map[string]string `json:"labels,omitzero" validate:"dive,keys,k8skey,endkeys,k8svalue" spec:"merge,keep=sandbox.gke.io/"`
	ResourceLabels map[string]string `json:"resource_labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"merge,keep=goog-"`
	Taints         []Taint           `json:"taints,omitzero" spec:"unordered,whole"`
	TaintConfig    *TaintConfig      `json:"taint_config,omitzero"`
	// Tags are network tags, for firewall rules.
	Tags                []string          `json:"tags,omitzero" validate:"max=64,dive,name,max=63" spec:"unordered"`
	ResourceManagerTags map[string]string `json:"resource_manager_tags,omitzero" validate:"dive,keys,tagkey,endkeys,required" wire:"resourceManagerTags.tags"`
	// Metadata is Compute Engine instance metadata.
	Metadata map[string]string `json:"metadata,omitzero" validate:"dive,keys,metadatakey,endkeys,max=32768" spec:"immutable,merge,keep=disable-legacy-endpoints"`

	// EffectiveTaints are Taints and those that GKE adds.
	EffectiveTaints []Taint `json:"effective_taints,omitzero" spec:"out,unsent" wire:"taints"`
}

// NodeImageConfig names a Compute Engine image of your own for the nodes.
type NodeImageConfig struct {
	Image        string `json:"image,omitzero" spec:"filled"`
	ImageProject string `json:"image_project,omitzero" spec:"filled"`
}

// GPUDirectStrategy is how the GPUs of different nodes talk to each other. Terraform takes it in either letter case.
type GPUDirectStrategy string

// The GPUDirect strategies.
const (
	GPUDirectStrategyUnspecified GPUDirectStrategy = "GPU_DIRECT_STRATEGY_UNSPECIFIED" // none
	GPUDirectStrategyRDMA        GPUDirectStrategy = "RDMA"
)

// WindowsNodeConfig configures nodes whose image type is WINDOWS_LTSC_CONTAINERD.
type WindowsNodeConfig struct {
	OSVersion OSVersion `json:"osversion,omitzero" validate:"oneof=OS_VERSION_UNSPECIFIED OS_VERSION_LTSC2019 OS_VERSION_LTSC2022 OS_VERSION_LTSC2025" wire:"osVersion"`
}

// OSVersion is a release of Windows Server.
type OSVersion string

// The Windows Server releases.
const (
	OSVersionUnspecified OSVersion = "OS_VERSION_UNSPECIFIED" // Google picks
	OSVersionLTSC2019    OSVersion = "OS_VERSION_LTSC2019"
	OSVersionLTSC2022    OSVersion = "OS_VERSION_LTSC2022"
	OSVersionLTSC2025    OSVersion = "OS_VERSION_LTSC2025" // not in Google's protos, so only a Client can send it
)

// GCFSConfig is image streaming: containers start before their image has been pulled.
type GCFSConfig struct {
	Enabled bool `json:"enabled"`
}

// LoggingVariant sizes the logging agent.
type LoggingVariant string

// The logging variants.
const (
	LoggingVariantDefault       LoggingVariant = "DEFAULT"
	LoggingVariantMaxThroughput LoggingVariant = "MAX_THROUGHPUT"
)

func encodeNodeConfig(n *NodeConfig, object wire.Object, _ ref.ID) {
	if slices.ContainsFunc(n.GuestAccelerators, GuestAccelerator.absent) {
		object["accelerators"] = slices.DeleteFunc(wire.As[[]any](object, "accelerators"), func(item any) bool {
			return item.(wire.Object)["acceleratorCount"] == "0"
		})
	}
}

func decodeNodeConfig(n *NodeConfig, _ wire.Object) {
	if n.SandboxConfig != nil {
		n.Taints = slices.DeleteFunc(n.Taints, func(t Taint) bool { return strings.HasPrefix(t.Key, sandboxPrefix) })
	}
	// Google reports its own image too, which a model must not pin, since each upgrade brings another.
	if strings.Contains(model.Value(n.NodeImageConfig).ImageProject, "gke") && !n.customImage() {
		n.NodeImageConfig = nil
	}
	// Google reports the boot disk twice. With one copy, an edit cannot be undone by the other.
	if disk := n.BootDisk; disk != nil && (n.DiskSizeGB != nil || n.DiskType != "") {
		foldBootDisk(n)
	}
}

func prepareNodeConfig(n *NodeConfig) {
	if n != nil {
		n.GuestAccelerators = slices.DeleteFunc(n.GuestAccelerators, GuestAccelerator.absent)
		foldBootDisk(n)
		if sandbox := n.SandboxConfig; sandbox != nil {
			*sandbox = SandboxConfig{Type: sandbox.sandboxType()}
		}
	}
}

func (n *NodeConfig) customImage() bool {
	return strings.HasPrefix(strings.ToUpper(n.ImageType), "CUSTOM")
}

func (n *NodeConfig) windows() bool {
	return len(n.ImageType) >= 7 && strings.EqualFold(n.ImageType[:7], "WINDOWS")
}

func checkImage(r check.Report, imageType string) {
	switch upper := strings.ToUpper(imageType); upper {
	case "COS", "UBUNTU", "WINDOWS_LTSC":
		r.Add(check.Unsupported, "image_type", "must be a containerd image such as %s_CONTAINERD, since Docker images ended with GKE 1.23; got %s", upper, imageType)
	case "WINDOWS_SAC", "WINDOWS_SAC_CONTAINERD":
		r.Add(check.Unsupported, "image_type", "must be WINDOWS_LTSC_CONTAINERD, since the semi-annual channel has ended; got %s", imageType)
	}
}

func imageRules() []check.Rule {
	const retired = moduleRepo + "issues/1247"
	return []check.Rule{
		check.On("retired-image", retired, "Docker and semi-annual Windows images are retired.", func(r check.Report, n *NodeConfig) { checkImage(r, n.ImageType) }),
		check.On("retired-image", retired, "Docker and semi-annual Windows images are retired.", func(r check.Report, d *AutoProvisioningDefaults) { checkImage(r, d.ImageType) }),
		check.On("windows-version-needs-image", "API: WindowsNodeConfig", "A Windows version goes with a Windows image.", func(r check.Report, n *NodeConfig) {
			if version := model.Value(n.WindowsNodeConfig).OSVersion; version != "" && version != OSVersionUnspecified && n.ImageType != "" && !n.windows() {
				r.Conflict("windows_node_config.osversion", "needs image_type WINDOWS_LTSC_CONTAINERD, got %s", check.Quote(n.ImageType)).Reads("image_type")
			}
		}).Warns(),
	}
}
