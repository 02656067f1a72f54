package container

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// NodeManagement has GKE look after a pool's nodes. Both flags default to true.
type NodeManagement struct {
	AutoRepair  *bool `json:"auto_repair,omitzero" spec:"default=true"`
	AutoUpgrade *bool `json:"auto_upgrade,omitzero" spec:"default=true"`
}

// UpgradeSettings says how nodes are replaced during an upgrade.
type UpgradeSettings struct {
	// Strategy defaults to surge.
	Strategy UpgradeStrategy `json:"strategy,omitzero" validate:"oneof=NODE_POOL_UPDATE_STRATEGY_UNSPECIFIED SURGE BLUE_GREEN SHORT_LIVED" spec:"implied=SURGE"`
	// MaxSurge is the extra nodes, and MaxUnavailable the missing ones, allowed in each zone.
	MaxSurge          *int32             `json:"max_surge,omitzero" validate:"min=0"`
	MaxUnavailable    *int32             `json:"max_unavailable,omitzero" validate:"min=0"`
	BlueGreenSettings *BlueGreenSettings `json:"blue_green_settings,omitzero"`
}

// UpgradeStrategy is a way of replacing nodes.
type UpgradeStrategy string

// The upgrade strategies.
const (
	UpgradeStrategySurge      UpgradeStrategy = "SURGE"       // a few at a time
	UpgradeStrategyBlueGreen  UpgradeStrategy = "BLUE_GREEN"  // a whole new set, with the old kept for a rollback
	UpgradeStrategyShortLived UpgradeStrategy = "SHORT_LIVED" // as flex-start nodes expire
)

// BlueGreenSettings paces a blue-green upgrade.
type BlueGreenSettings struct {
	StandardRolloutPolicy   *StandardRolloutPolicy   `json:"standard_rollout_policy,omitzero" spec:"oneof=rollout"`
	AutoscaledRolloutPolicy *AutoscaledRolloutPolicy `json:"autoscaled_rollout_policy,omitzero" spec:"oneof=rollout"`
	// NodePoolSoakDuration is how long the drained nodes are kept, in seconds: "3600s".
	NodePoolSoakDuration string `json:"node_pool_soak_duration,omitzero" validate:"seconds=0s-168h" spec:"form=duration"`
}

// StandardRolloutPolicy drains the old nodes in batches, sized by count or by share.
type StandardRolloutPolicy struct {
	BatchNodeCount *int32 `json:"batch_node_count,omitzero" validate:"omitzero,min=1" spec:"oneof=batch"`
	// BatchPercentage is a fraction, despite its name: 0.25 is a quarter.
	BatchPercentage *float64 `json:"batch_percentage,omitzero" validate:"omitzero,gt=0,max=1" spec:"oneof=batch,float32"`
	// BatchSoakDuration is the pause after each batch, in seconds.
	BatchSoakDuration string `json:"batch_soak_duration,omitzero" validate:"seconds" spec:"form=duration,implied=0s"`
}

// AutoscaledRolloutPolicy cordons the old nodes, and leaves it to the autoscaler to add new ones as pods need them.
type AutoscaledRolloutPolicy struct {
	// WaitForDrainDuration is the time from cordoning to draining, in seconds. The default is three days.
	WaitForDrainDuration string `json:"wait_for_drain_duration,omitzero" validate:"seconds=0s-168h" spec:"form=duration,implied=259200s"`
}

// NodeDrainConfig says how nodes are drained.
type NodeDrainConfig struct {
	RespectPDBDuringNodePoolDeletion *bool `json:"respect_pdb_during_node_pool_deletion,omitzero"`
	// PDBTimeoutDuration is how long a disruption budget may hold a drain up, and GraceTerminationDuration
	// how long a pod gets to stop. Both are in seconds.
	PDBTimeoutDuration       string `json:"pdb_timeout_duration,omitzero" validate:"seconds" spec:"form=duration"`
	GraceTerminationDuration string `json:"grace_termination_duration,omitzero" validate:"seconds" spec:"form=duration"`
}

// NodePoolMaintenancePolicy holds back automatic upgrades of one pool.
type NodePoolMaintenancePolicy struct {
	ExclusionUntilEndOfSupport *ExclusionUntilEndOfSupport `json:"exclusion_until_end_of_support,omitzero"`
}

// ExclusionUntilEndOfSupport lasts as long as the control plane's minor version is supported.
type ExclusionUntilEndOfSupport struct {
	Enabled *bool `json:"enabled,omitzero"`

	StartTime string `json:"start_time,omitzero" spec:"out"`
	EndTime   string `json:"end_time,omitzero" spec:"out"`
}

// NodeConfigUpdateMode is a way of bringing a change to the nodes.
type NodeConfigUpdateMode string

// NodeConfigUpdateModeLiveUpdateWithoutDrain changes the nodes as they run, for the settings that allow it.
const NodeConfigUpdateModeLiveUpdateWithoutDrain NodeConfigUpdateMode = "LIVE_UPDATE_WITHOUT_DRAIN"

// settleUpgrades drops the live settings of the strategy that is being left.
func settleUpgrades(want, merged *UpgradeSettings) {
	if want == nil || merged == nil {
		return
	}
	switch want.Strategy {
	case UpgradeStrategyBlueGreen:
		merged.MaxSurge, merged.MaxUnavailable = want.MaxSurge, want.MaxUnavailable
	case UpgradeStrategySurge:
		merged.BlueGreenSettings = want.BlueGreenSettings
	default:
	}
}

// dropIdleStrategy removes what Google still reports of the strategy that is not in use.
func dropIdleStrategy(u *UpgradeSettings) {
	settleUpgrades(&UpgradeSettings{Strategy: model.Value(u).Strategy}, u)
}

func upgradeRules() []check.Rule {
	return []check.Rule{
		check.On("upgrade-settings-match-strategy", "Terraform provider: container_node_pool upgrade_settings", "Surge and blue-green settings go with their own strategy.", func(r check.Report, u *UpgradeSettings) {
			rollout := model.Value(model.Value(u.BlueGreenSettings).StandardRolloutPolicy)
			blueGreen := model.Value(u.BlueGreenSettings).NodePoolSoakDuration != "" || model.Value(rollout.BatchNodeCount) > 0 || model.Value(rollout.BatchPercentage) > 0
			switch {
			case u.Strategy == UpgradeStrategyBlueGreen:
				r.Forbid("strategy", "is a surge setting, but strategy is BLUE_GREEN",
					check.If("max_surge", model.Value(u.MaxSurge) > 0), check.If("max_unavailable", model.Value(u.MaxUnavailable) > 0))
			case blueGreen && u.Strategy == "":
				r.Missing("blue_green_settings", "needs strategy set to BLUE_GREEN").Reads("strategy")
			case blueGreen && u.Strategy == UpgradeStrategySurge:
				r.Conflict("blue_green_settings", "needs strategy BLUE_GREEN, got SURGE").Reads("strategy")
			}
		}).Warns(),
		check.On("one-rollout-policy", "API: BlueGreenSettings", "A blue-green upgrade has one rollout policy.", func(r check.Report, s *BlueGreenSettings) {
			r.Exclusive(check.If("standard_rollout_policy", s.StandardRolloutPolicy != nil), check.If("autoscaled_rollout_policy", s.AutoscaledRolloutPolicy != nil))
		}),
		check.On("one-batch-size", "API: StandardRolloutPolicy", "A batch is sized by count or by share, not both.", func(r check.Report, p *StandardRolloutPolicy) {
			r.Exclusive(check.If("batch_node_count", model.Value(p.BatchNodeCount) > 0), check.If("batch_percentage", model.Value(p.BatchPercentage) > 0))
		}),
		check.On("surge-limit", gkeDocs+"release-notes", "At most 100 nodes are upgraded at once.", func(r check.Report, u *UpgradeSettings) {
			if surge, unavailable := model.Value(u.MaxSurge), model.Value(u.MaxUnavailable); int64(surge)+int64(unavailable) > 100 {
				r.OutOfRange("max_surge", "must add up with max_unavailable to at most 100, got %d and %d", surge, unavailable).Reads("max_unavailable")
			}
		}),
	}
}
