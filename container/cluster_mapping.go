package container

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// What a cluster needs beyond its tags. The topic files hold the parts.

func encodeCluster(c *Cluster, object wire.Object, id ref.ID) {
	encodeNetworking(c, object, id)
	encodeEndpoints(c, object)
	if c.groupsOff() {
		delete(object, "authenticatorGroupsConfig")
	}
}

func decodeCluster(c *Cluster, object wire.Object) {
	decodeNetworking(c, object)
	// Google repeats the first pool's config here. With one copy, an edit cannot be undone by the other.
	if len(c.NodePools) > 0 {
		c.NodeConfig = nil
	}
}

func prepareCluster(live, want *Cluster) {
	raiseVersionFloor(live)
	prepareEndpoints(want)
	for _, c := range []*Cluster{live, want} {
		dropOwnZone(c)
		dropIdleKey(c)
		dropIdleComponents(c)
		dropOverriddenSwitch(c)
	}
	if b := live.BinaryAuthorization; b != nil && model.Value(b.Enabled) && b.EvaluationMode == "" && model.Value(want.BinaryAuthorization).EvaluationMode != "" {
		*b = BinaryAuthorization{EvaluationMode: EvaluationModeProjectSingletonPolicyEnforce}
	}
}

func settleCluster(live, want, merged *Cluster) {
	if want.doomedPool() != nil {
		merged.InitialNodeCount = live.InitialNodeCount // the size of a pool that does not stay
	}
	settleAddons(live, want, merged)
	settleAutoProvisioning(live, want, merged)
	settleBinaryAuthorization(want, merged)
	settleDNS(live, want, merged)
	settleExclusions(want, merged)
	if want.groupsOff() {
		merged.AuthenticatorGroupsConfig = nil
	}
	dropIdleKey(merged)
}

func dropOwnZone(c *Cluster) {
	c.NodeLocations = slices.DeleteFunc(c.NodeLocations, func(zone string) bool { return zone == c.Location })
}

func makeClusterPortable(c *Cluster) {
	if c.SelfLink == "" {
		return
	}
	makePoolsPortable(c)
	if c.autopilot() {
		dropAutopilotSettings(c)
	}
	dropOwnZone(c)
	if len(c.NodeLocations) == 0 {
		c.NodeLocations = nil
	}
	if c.ReleaseChannel == nil && !c.autopilot() {
		c.ReleaseChannel = &ReleaseChannel{Channel: ChannelUnspecified}
	}
	if defaults := model.Value(c.ClusterAutoscaling).AutoProvisioningDefaults; defaults != nil {
		dropIdleStrategy(defaults.UpgradeSettings)
	}
	raiseVersionFloor(c)
	dropReportedRanges(c)
	dropReportedEndpoint(c)
	dropIdleComponents(c)
	dropReportedServices(c)
}
