package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func (p *NodePool) size() int32 { return model.Value(cmp.Or(p.NodeCount, p.InitialNodeCount)) }

func encodeNodePool(p *NodePool, object wire.Object, _ ref.ID) {
	if p.NodeCount == nil && p.InitialNodeCount != nil {
		object["initialNodeCount"] = *p.InitialNodeCount
	}
	if !p.Autoscaling.on() {
		delete(object, "autoscaling")
	}
	if p.NodeConfig == nil {
		object["config"] = defaultNodeConfig()
	}
}

func prepareNodePool(live, want *NodePool) {
	if live.NodeCount == nil {
		live.NodeCount = live.InitialNodeCount
	}
	if !live.Autoscaling.on() {
		live.Autoscaling = nil
	}
	// An empty list leaves the choice to Google, as it does in a create.
	if len(want.NodeLocations) == 0 {
		want.NodeLocations = nil
	}
	if want.NodeConfig != nil && len(want.NodeConfig.OAuthScopes) == 0 {
		want.NodeConfig.OAuthScopes = nil
	}
	assumePlacementType(live, want)
	prepareNodeConfig(live.NodeConfig)
	prepareNodeConfig(want.NodeConfig)
}

func settleNodePool(live, want, merged *NodePool) {
	if want.Autoscaling != nil && !want.Autoscaling.on() {
		merged.Autoscaling = nil
	}
	if !merged.Autoscaling.on() {
		merged.Autoscaling = nil
	}
	if merged.Autoscaling.on() || model.Value(want.IgnoreNodeCountChanges) {
		merged.NodeCount = live.NodeCount
	}
	settleUpgrades(want.UpgradeSettings, merged.UpgradeSettings)
	if live.NodeConfig != nil && merged.NodeConfig != nil {
		merged.NodeConfig.OAuthScopes = keepAddedScopes(live.NodeConfig.OAuthScopes, merged.NodeConfig.OAuthScopes)
		keepAddedTaints(live, merged.NodeConfig)
		if live.NodeConfig.customImage() && !merged.NodeConfig.customImage() && model.Value(want.NodeConfig).NodeImageConfig == nil {
			merged.NodeConfig.NodeImageConfig = nil
		}
		keepAcceleratorSettings(live.NodeConfig, merged.NodeConfig)
		dropHyperdiskPerformance(live.NodeConfig, merged.NodeConfig)
	}
}

// keepAcceleratorSettings merges a changed accelerator with the live one of its type and count.
func keepAcceleratorSettings(live, merged *NodeConfig) {
	for i := range merged.GuestAccelerators {
		gpu := &merged.GuestAccelerators[i]
		matches := slices.DeleteFunc(slices.Clone(live.GuestAccelerators), func(old GuestAccelerator) bool {
			return ref.Base(old.Type) != ref.Base(gpu.Type) || model.Value(old.Count) != model.Value(gpu.Count)
		})
		if len(matches) != 1 {
			continue
		}
		old := matches[0]
		gpu.Type, gpu.GPUPartitionSize = old.Type, cmp.Or(gpu.GPUPartitionSize, old.GPUPartitionSize)
		gpu.GPUSharingConfig = cmp.Or(gpu.GPUSharingConfig, old.GPUSharingConfig)
		gpu.GPUDriverInstallationConfig = cmp.Or(gpu.GPUDriverInstallationConfig, old.GPUDriverInstallationConfig)
	}
}

func (n *NodeConfig) onPersistentDisk() bool { return strings.HasPrefix(n.DiskType, "pd-") }

// dropHyperdiskPerformance lets the live IOPS and throughput go with the disk type that had them.
func dropHyperdiskPerformance(live, merged *NodeConfig) {
	if live.BootDisk != nil && merged.BootDisk != nil && merged.onPersistentDisk() && !live.onPersistentDisk() &&
		len(model.Compare(live.BootDisk, merged.BootDisk)) == 0 {
		merged.BootDisk = nil
	}
}

func makePoolPortable(p *NodePool) {
	if p.Autoscaling.on() && p.InitialNodeCount == nil {
		p.InitialNodeCount, p.NodeCount = p.NodeCount, nil
	}
	if p.SelfLink == "" {
		return
	}
	if p.NodeConfig != nil {
		p.NodeConfig.Taints = slices.DeleteFunc(p.NodeConfig.Taints, p.addedByGKE)
	}
	dropReportedPodRange(p)
	dropIdleStrategy(p.UpgradeSettings)
}

// unpinVersion drops a version that auto-upgrade would soon turn into a request to go back.
func unpinVersion(p *NodePool) {
	if p.SelfLink != "" && model.Value(model.Value(p.Management).AutoUpgrade) {
		p.Version = ""
	}
}
