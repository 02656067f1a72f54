package container

import (
	"cmp"
	"slices"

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
	prepareNodeConfig(live.NodeConfig)
	prepareNodeConfig(want.NodeConfig)
}

func settleNodePool(live, want, merged *NodePool) {
	if want.Autoscaling != nil && !want.Autoscaling.on() {
		merged.Autoscaling = nil
	}
	if merged.Autoscaling.on() {
		merged.NodeCount = live.NodeCount
	} else {
		merged.Autoscaling = nil
	}
	settleUpgrades(want.UpgradeSettings, merged.UpgradeSettings)
	if live.NodeConfig != nil && merged.NodeConfig != nil {
		merged.NodeConfig.OAuthScopes = keepAddedScopes(live.NodeConfig.OAuthScopes, merged.NodeConfig.OAuthScopes)
		keepAddedTaints(live, merged.NodeConfig)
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
	dropReportedPodRange(p.NetworkConfig)
	dropIdleStrategy(p.UpgradeSettings)
}

// unpinVersion drops a version that auto-upgrade would soon turn into a request to go back.
func unpinVersion(p *NodePool) {
	if p.SelfLink != "" && model.Value(model.Value(p.Management).AutoUpgrade) {
		p.Version = ""
	}
}
