package container

import (
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// The rows of a cluster's table that concern its channel and version.

func leavesChannel(d *kind.Delta) bool {
	return d.Live.Model.(*Cluster).channel() != "" && d.Next.Model.(*Cluster).channel() == ""
}

// leavesScopedExclusions reports whether the cluster leaves its channel with exclusions that need one.
func leavesScopedExclusions(d *kind.Delta) bool {
	exclusions := model.Value(d.Live.Model.(*Cluster).MaintenancePolicy).MaintenanceExclusions
	return leavesChannel(d) && slices.ContainsFunc(exclusions, func(e MaintenanceExclusion) bool { return !e.holdsAll() })
}

// channelWaitsForPools reports whether the cluster joins a channel while some nodes lack auto-upgrade.
func channelWaitsForPools(d *kind.Delta) bool {
	live := d.Live.Model.(*Cluster)
	return live.channel() == "" && live.holdsUpgrades()
}

func desiredMasterVersion(d *kind.Delta) wire.Object {
	update := wire.Object{"desiredMasterVersion": d.Value("min_master_version", "initialClusterVersion")}
	if soak := d.Want.(*Cluster).soakDuration(); soak != "" {
		update["desiredRollbackSafeUpgrade.controlPlaneSoakDuration"] = soak
	}
	return update
}

func (c *Cluster) soakDuration() string {
	return model.Value(c.RollbackSafeUpgrade).ControlPlaneSoakDuration
}

// completeUpgrade is the row for desired_emulated_version. It has nothing to do while no version is emulated.
func (c calls) completeUpgrade(d *kind.Delta) []kind.Call {
	live, want := d.Live.Model.(*Cluster), d.Want.(*Cluster)
	emulated := live.EmulatedVersion
	if running := parseVersion(live.MinMasterVersion); emulated == "" && len(running) > 1 && want.soakDuration() != "" && d.Changed("min_master_version") {
		emulated = fmt.Sprintf("%d.%d", running[0], running[1]) // as it will be after the upgrade in this plan
	}
	if order, _ := compareVersions(emulated, want.DesiredEmulatedVersion, 2); order >= 0 {
		return nil
	}
	const field = "desired_emulated_version"
	d.Changes = append(d.Changes, model.Change{Field: field, From: model.JSON(emulated), To: model.JSON(want.DesiredEmulatedVersion)})
	call := c.put(d, wire.Object{"desiredEmulatedVersion": want.DesiredEmulatedVersion})
	call.Fields = []string{field}
	return []kind.Call{call}
}

func addedBetaAPIs(d *kind.Delta) wire.Object {
	apis := func(c any) []string { return model.Value(c.(*Cluster).EnableK8sBetaAPIs).EnabledAPIs }
	return wire.Object{"desiredK8sBetaApis.enabledApis": wire.Strings(without(apis(d.Next.Model), apis(d.Live.Model)))}
}
