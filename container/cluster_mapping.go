package container

import (
	"cmp"
	"slices"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// What a cluster needs beyond its tags. The topic files hold the parts.

func encodeCluster(c *Cluster, object wire.Object, id ref.ID) {
	encodeNetworking(c, object, id)
	encodeEndpoints(c, object)
	encodeAllowlists(c, object)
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
	prepareAllowlists(live, want)
	for i := range want.NodePools {
		pool := &want.NodePools[i]
		pool.IgnoreNodeCountChanges = cmp.Or(pool.IgnoreNodeCountChanges, want.IgnoreNodeCountChanges)
	}
	if len(want.NodeLocations) == 0 && !ref.IsZone(want.Location) {
		want.NodeLocations = nil // GKE picks the zones of a regional cluster that names none.
	}
	if defaults := model.Value(want.ClusterAutoscaling).AutoProvisioningDefaults; defaults != nil && len(defaults.OAuthScopes) == 0 {
		defaults.OAuthScopes = nil
	}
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
	keepSubsetting(live, merged)
	settleAllowlists(live, merged)
	settleEndpoints(live, want, merged)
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
	c.DatapathProvider = c.DatapathProvider.destination()
	if e := c.DatabaseEncryption; e != nil && e.State == DatabaseEncryptionStateAllObjects {
		e.State = DatabaseEncryptionStateEncrypted
	}
	raiseVersionFloor(c)
	dropReportedRanges(c)
	dropReportedEndpoint(c)
	dropIdleComponents(c)
	dropReportedServices(c)
	dropSupersededBlocks(c)
}

func exportCluster(c *Cluster) {
	for i := range c.NodePools {
		unpinVersion(&c.NodePools[i])
	}
	// Google has deprecated UNSPECIFIED, so it is written only where a channel would refuse the rest.
	if c.SelfLink != "" && c.channel() == "" && !c.holdsUpgrades() {
		c.ReleaseChannel = nil
	}
}
