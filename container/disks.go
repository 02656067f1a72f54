package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// BootDisk is the newer place for DiskType and DiskSizeGB, and the only one for Hyperdisk performance.
// A pool read from Google has the type and size in those two fields alone.
type BootDisk struct {
	DiskType        string `json:"disk_type,omitzero" validate:"disktype"`
	SizeGB          *int32 `json:"size_gb,omitzero" validate:"omitzero,min=12,max=65536"`
	ProvisionedIOPS *int64 `json:"provisioned_iops,omitzero" validate:"omitzero,min=1"`
	// ProvisionedThroughput is in MiB a second.
	ProvisionedThroughput *int64 `json:"provisioned_throughput,omitzero" validate:"omitzero,min=1"`
}

// SecondaryBootDisk attaches a disk that was filled ahead of time.
type SecondaryBootDisk struct {
	DiskImage string                `json:"disk_image,omitzero" spec:"form=path"`
	Mode      SecondaryBootDiskMode `json:"mode,omitzero" validate:"oneof=MODE_UNSPECIFIED CONTAINER_IMAGE_CACHE"`
}

// SecondaryBootDiskMode is what a secondary disk holds. Unset means plain data.
type SecondaryBootDiskMode string

// SecondaryBootDiskModeContainerImageCache is a disk of container images.
const SecondaryBootDiskModeContainerImageCache SecondaryBootDiskMode = "CONTAINER_IMAGE_CACHE"

// EphemeralStorageLocalSSDConfig backs emptyDir volumes and images with local SSDs.
type EphemeralStorageLocalSSDConfig struct {
	// LocalSSDCount may be 0 on a machine type that comes with a fixed number.
	LocalSSDCount *int32 `json:"local_ssd_count,omitzero" validate:"omitzero,min=1"`
	// DataCacheCount is the disks that cache persistent volumes instead.
	DataCacheCount *int32 `json:"data_cache_count,omitzero" validate:"min=0"`
	// EphemeralCapacityGB limits the ephemeral storage, and leaves the rest of the disks as raw block devices.
	EphemeralCapacityGB *int64 `json:"ephemeral_capacity_gb,omitzero" validate:"omitzero,min=1"`
}

// LocalNVMeSSDBlockConfig attaches local SSDs as raw block devices.
type LocalNVMeSSDBlockConfig struct {
	// LocalSSDCount may be 0 on a machine type that comes with a fixed number.
	LocalSSDCount *int32 `json:"local_ssd_count,omitzero" validate:"omitzero,min=1"`
}

// LocalSSDEncryptionMode says where the key of a local SSD lives.
type LocalSSDEncryptionMode string

// The encryption modes of local SSDs.
const (
	LocalSSDEncryptionModeStandard     LocalSSDEncryptionMode = "STANDARD_ENCRYPTION"
	LocalSSDEncryptionModeEphemeralKey LocalSSDEncryptionMode = "EPHEMERAL_KEY_ENCRYPTION" // lost with the node
)

// foldBootDisk moves the type and size out of BootDisk.
func foldBootDisk(n *NodeConfig) {
	disk := n.BootDisk
	if disk == nil {
		return
	}
	n.DiskType = cmp.Or(n.DiskType, disk.DiskType)
	if model.Value(n.DiskSizeGB) == 0 {
		n.DiskSizeGB = disk.SizeGB
	}
	disk.DiskType, disk.SizeGB = "", nil
	if *disk == (BootDisk{}) {
		n.BootDisk = nil
	}
}

// diskType returns the boot disk's type, and the field that gives it.
func (n *NodeConfig) diskType() (diskType, field string) {
	if n.DiskType == "" && n.BootDisk != nil {
		return n.BootDisk.DiskType, "boot_disk.disk_type"
	}
	return n.DiskType, "disk_type"
}

// checkDiskForVersion refuses a boot disk that only earlier versions take. A version prefix that
// could stand for one of those passes.
func checkDiskForVersion(r check.Report, n *NodeConfig, version string, reads ...string) {
	const since, least = "1.36.3-gke.1480000", 15
	if n == nil {
		return
	}
	size, field := model.Value(n.DiskSizeGB), "node_config.disk_size_gb"
	if size == 0 {
		size, field = model.Value(model.Value(n.BootDisk).SizeGB), "node_config.boot_disk.size_gb"
	}
	if size > 0 && size < least && slices.Compare(parseVersion(version), parseVersion(since)) >= 0 {
		r.OutOfRange(field, "must be at least %d from GKE %s, got %d with %s", least, since, size, version).Reads(reads...)
	}
}

func diskRules() []check.Rule {
	const sizeSource, sizeSummary = "API: NodeConfig.diskSizeGb", "From GKE 1.36.3-gke.1480000 a boot disk has at least 15 GB."
	return []check.Rule{
		check.On("boot-disk-agrees", "gcpspec", "A boot disk's type and size, if given twice, agree.", func(r check.Report, n *NodeConfig) {
			disk := model.Value(n.BootDisk)
			if n.DiskType != "" && disk.DiskType != "" && n.DiskType != disk.DiskType {
				r.Conflict("boot_disk.disk_type", "must agree with disk_type %s, got %s", check.Quote(n.DiskType), check.Quote(disk.DiskType)).Reads("disk_type")
			}
			if a, b := model.Value(n.DiskSizeGB), model.Value(disk.SizeGB); a != 0 && b != 0 && a != b {
				r.Conflict("boot_disk.size_gb", "must agree with disk_size_gb %d, got %d", a, b).Reads("disk_size_gb")
			}
		}),
		check.On("boot-disk-fits-version", sizeSource, sizeSummary, func(r check.Report, c *Cluster) {
			if !c.autopilot() {
				checkDiskForVersion(r, c.NodeConfig, c.MinMasterVersion, "min_master_version", "enable_autopilot")
			}
		}).AtCreation(),
		check.On("boot-disk-fits-version", sizeSource, sizeSummary, func(r check.Report, p *NodePool) {
			// Only a pool that is created with its cluster is sure to start at the cluster's version.
			if c := check.Parent[Cluster](r); c != nil && r.Nested() && p.Version == "" {
				checkDiskForVersion(r, p.NodeConfig, c.MinMasterVersion, "version", "/min_master_version")
			} else {
				checkDiskForVersion(r, p.NodeConfig, p.Version, "version")
			}
		}).AtCreation(),
		check.On("needs-hyperdisk", "API: BootDisk.provisionedIops", "Provisioned performance and storage pools are for Hyperdisk.", func(r check.Report, n *NodeConfig) {
			if diskType, field := n.diskType(); strings.HasPrefix(diskType, "pd-") && (n.BootDisk != nil || len(n.StoragePools) > 0) {
				disk := model.Value(n.BootDisk)
				r.Forbid(field, "needs the disk type hyperdisk-balanced, got "+check.Quote(diskType),
					check.If("storage_pools", len(n.StoragePools) > 0),
					check.If("boot_disk.provisioned_iops", model.Value(disk.ProvisionedIOPS) > 0),
					check.If("boot_disk.provisioned_throughput", model.Value(disk.ProvisionedThroughput) > 0))
			}
		}),
		check.On("disk-cannot-boot", googleRepos+"cluster-toolkit/pull/6004", "The boot disk is of a type that can boot.", func(r check.Report, n *NodeConfig) {
			if diskType, field := n.diskType(); slices.Contains([]string{"hyperdisk-extreme", "hyperdisk-throughput", "hyperdisk-ml", "local-ssd"}, diskType) {
				r.Add(check.Invalid, field, "must be a type that can boot, such as pd-balanced or hyperdisk-balanced; got %s", diskType)
			}
		}),
		check.On("one-use-of-local-ssds", moduleRepo+"pull/902", "Local SSDs are plain volumes or ephemeral storage, not both.", func(r check.Report, n *NodeConfig) {
			r.Exclusive(check.If("local_ssd_count", model.Value(n.LocalSSDCount) > 0),
				check.If("ephemeral_storage_local_ssd_config.local_ssd_count", model.Value(model.Value(n.EphemeralStorageLocalSSDConfig).LocalSSDCount) > 0))
		}),
	}
}
