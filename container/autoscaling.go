package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// ClusterAutoscaling configures the cluster autoscaler, and lets it create node pools of its own.
type ClusterAutoscaling struct {
	// Enabled turns on node auto-provisioning. Each pool's own autoscaling works without it.
	Enabled                    *bool                     `json:"enabled,omitzero" wire:"enableNodeAutoprovisioning"`
	ResourceLimits             []ResourceLimit           `json:"resource_limits,omitzero" spec:"key=resource_type"`
	AutoscalingProfile         AutoscalingProfile        `json:"autoscaling_profile,omitzero" validate:"oneof=PROFILE_UNSPECIFIED BALANCED OPTIMIZE_UTILIZATION" spec:"implied=BALANCED"`
	AutoProvisioningLocations  []string                  `json:"auto_provisioning_locations,omitzero" validate:"dive,zone" spec:"unordered" wire:"autoprovisioningLocations"`
	AutoProvisioningDefaults   *AutoProvisioningDefaults `json:"auto_provisioning_defaults,omitzero" wire:"autoprovisioningNodePoolDefaults"`
	DefaultComputeClassEnabled *bool                     `json:"default_compute_class_enabled,omitzero" wire:"defaultComputeClassConfig.enabled"`
	// DefaultComputeClass names the ComputeClass for pods that select none.
	DefaultComputeClass string `json:"default_compute_class,omitzero" wire:"defaultComputeClassConfig.computeClass"`

	AutopilotGeneralProfile           AutopilotGeneralProfile            `json:"autopilot_general_profile,omitzero" validate:"oneof=AUTOPILOT_GENERAL_PROFILE_UNSPECIFIED NONE NO_PERFORMANCE" spec:"implied=NONE"`
	AutoProvisioningRestrictionConfig *AutoProvisioningRestrictionConfig `json:"auto_provisioning_restriction_config,omitzero" wire:"autoprovisioningRestrictionConfig"`
	ScaleToZeroConfig                 *ScaleToZeroConfig                 `json:"scale_to_zero_config,omitzero"`
}

// ResourceLimit bounds one resource across the whole cluster.
type ResourceLimit struct {
	// ResourceType is "cpu" in cores, "memory" in GB, or an accelerator type.
	ResourceType string `json:"resource_type,omitzero" validate:"required"`
	Minimum      *int64 `json:"minimum,omitzero" validate:"min=0"`
	Maximum      *int64 `json:"maximum,omitzero" validate:"required,min=1"`
}

// AutoscalingProfile trades spare capacity against cost.
type AutoscalingProfile string

// The autoscaling profiles.
const (
	AutoscalingProfileBalanced            AutoscalingProfile = "BALANCED"
	AutoscalingProfileOptimizeUtilization AutoscalingProfile = "OPTIMIZE_UTILIZATION"
)

// AutopilotGeneralProfile tunes Autopilot's general-purpose nodes.
type AutopilotGeneralProfile string

// The general profiles.
const (
	AutopilotGeneralProfileNone          AutopilotGeneralProfile = "NONE"
	AutopilotGeneralProfileNoPerformance AutopilotGeneralProfile = "NO_PERFORMANCE" // takes fewer IP addresses
)

// AutoProvisioningRestrictionConfig limits the service accounts that the pools of GKE, and of compute classes, may run as.
type AutoProvisioningRestrictionConfig struct {
	ServiceAccountPermissionCheck PermissionCheck `json:"service_account_permission_check,omitzero" validate:"oneof=PERMISSION_CHECK_MODE_UNSPECIFIED DISABLED ENABLED" spec:"filled"`
	AuthorizedServiceAccounts     []string        `json:"authorized_service_accounts,omitzero" validate:"dive,serviceaccount" spec:"unordered"`
}

// PermissionCheck says whether those service accounts are checked.
type PermissionCheck string

// The settings of the check.
const (
	PermissionCheckDisabled PermissionCheck = "DISABLED"
	PermissionCheckEnabled  PermissionCheck = "ENABLED"
)

// ScaleToZeroConfig removes every node of a cluster that runs only system pods. Autopilot always does.
type ScaleToZeroConfig struct {
	Enabled *bool `json:"enabled,omitzero"`
	// Delay is how long the cluster has to be idle, in seconds. The default is the most: "10800s".
	Delay string `json:"delay,omitzero" validate:"seconds=0s-3h" spec:"form=duration,implied=10800s"`
}

// AutoProvisioningDefaults configures the pools that GKE creates, on Autopilot too.
// Its fields mean what they do in a [NodeConfig].
type AutoProvisioningDefaults struct {
	ServiceAccount string   `json:"service_account,omitzero" validate:"serviceaccount" spec:"implied=default"`
	OAuthScopes    []string `json:"oauth_scopes,omitzero" validate:"dive,scope" spec:"filled,unordered,form=scope"`
	// DiskSize is in GB.
	DiskSize               *int32                      `json:"disk_size,omitzero" validate:"omitzero,min=10" spec:"implied=100" wire:"diskSizeGb"`
	DiskType               string                      `json:"disk_type,omitzero" validate:"disktype" spec:"filled"`
	BootDiskKMSKey         string                      `json:"boot_disk_kms_key,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys"`
	ImageType              string                      `json:"image_type,omitzero" validate:"imagetype" spec:"filled,form=fold"`
	MinCPUPlatform         string                      `json:"min_cpu_platform,omitzero" spec:"implied=automatic,form=fold"`
	ShieldedInstanceConfig *ShieldedInstanceConfig     `json:"shielded_instance_config,omitzero"`
	Management             *AutoProvisioningManagement `json:"management,omitzero"`
	UpgradeSettings        *UpgradeSettings            `json:"upgrade_settings,omitzero"`
}

// AutoProvisioningManagement is [NodeManagement] for the pools that GKE creates. Here an unset flag is off.
type AutoProvisioningManagement struct {
	AutoRepair     *bool           `json:"auto_repair,omitzero"`
	AutoUpgrade    *bool           `json:"auto_upgrade,omitzero"`
	UpgradeOptions *UpgradeOptions `json:"upgrade_options,omitzero" spec:"out"`
}

// UpgradeOptions announces an automatic upgrade that is about to start.
type UpgradeOptions struct {
	AutoUpgradeStartTime string `json:"auto_upgrade_start_time,omitzero"`
	Description          string `json:"description,omitzero"`
}

// NodePoolAutoscaling resizes a pool within limits that are either per zone or total.
// An empty one turns autoscaling off.
type NodePoolAutoscaling struct {
	MinNodeCount      *int32         `json:"min_node_count,omitzero" validate:"min=0" spec:"oneof=limits/zone"`
	MaxNodeCount      *int32         `json:"max_node_count,omitzero" validate:"min=0" spec:"oneof=limits/zone"`
	TotalMinNodeCount *int32         `json:"total_min_node_count,omitzero" validate:"min=0" spec:"oneof=limits/total"`
	TotalMaxNodeCount *int32         `json:"total_max_node_count,omitzero" validate:"min=0" spec:"oneof=limits/total"`
	LocationPolicy    LocationPolicy `json:"location_policy,omitzero" validate:"oneof=LOCATION_POLICY_UNSPECIFIED BALANCED ANY" spec:"filled"`

	// Autoprovisioned marks a pool that GKE made, and may delete.
	Autoprovisioned *bool `json:"autoprovisioned,omitzero" spec:"out,unsent"`
}

// LocationPolicy says how the autoscaler picks a zone for a new node.
type LocationPolicy string

// The location policies.
const (
	LocationPolicyBalanced LocationPolicy = "BALANCED"
	LocationPolicyAny      LocationPolicy = "ANY" // wherever there is capacity, which suits Spot
)

// PodAutoscaling tunes the horizontal pod autoscaler.
type PodAutoscaling struct {
	HPAProfile HPAProfile `json:"hpa_profile,omitzero" validate:"required,oneof=HPA_PROFILE_UNSPECIFIED NONE PERFORMANCE"`
}

// HPAProfile is a preset of the horizontal pod autoscaler.
type HPAProfile string

// The HPA profiles.
const (
	HPAProfileNone        HPAProfile = "NONE"
	HPAProfilePerformance HPAProfile = "PERFORMANCE" // reacts sooner, and handles more autoscalers
)

// VerticalPodAutoscaling adjusts the resource requests of pods.
type VerticalPodAutoscaling struct {
	Enabled bool `json:"enabled"`
}

func (a *NodePoolAutoscaling) on() bool {
	return a != nil && (a.LocationPolicy != "" || model.Value(a.Autoprovisioned) ||
		cmp.Or(model.Value(a.MinNodeCount), model.Value(a.MaxNodeCount), model.Value(a.TotalMinNodeCount), model.Value(a.TotalMaxNodeCount)) != 0)
}

// settleAutoProvisioning drops the limits that a cluster no longer has once auto-provisioning is off.
func settleAutoProvisioning(live, want, merged *Cluster) {
	scaling, wanted := merged.ClusterAutoscaling, model.Value(want.ClusterAutoscaling)
	if scaling == nil {
		return
	}
	if isFalse(wanted.Enabled) && wanted.ResourceLimits == nil && model.Value(model.Value(live.ClusterAutoscaling).Enabled) {
		scaling.ResourceLimits = nil
	}
	if idle := scaling.ScaleToZeroConfig; idle != nil && isFalse(idle.Enabled) && wanted.ScaleToZeroConfig != nil && wanted.ScaleToZeroConfig.Delay == "" {
		idle.Delay = "" // GKE takes a delay only while the feature is on.
	}
	if defaults, wanted := scaling.AutoProvisioningDefaults, wanted.AutoProvisioningDefaults; defaults != nil && wanted != nil {
		settleUpgrades(wanted.UpgradeSettings, defaults.UpgradeSettings)
		defaults.OAuthScopes = keepAddedScopes(model.Value(model.Value(live.ClusterAutoscaling).AutoProvisioningDefaults).OAuthScopes, defaults.OAuthScopes)
	}
}

func autoscalingRules() []check.Rule {
	const source = "API: NodePoolAutoscaling"
	return []check.Rule{
		check.On("auto-provisioning-needs-limits", providerRepo+"issues/24232", "Node auto-provisioning has cpu and memory limits.", func(r check.Report, c *Cluster) {
			scaling := c.ClusterAutoscaling
			if scaling == nil || !model.Value(scaling.Enabled) || c.autopilot() {
				return
			}
			lacking := slices.DeleteFunc([]string{"cpu", "memory"}, func(resource string) bool {
				return slices.ContainsFunc(scaling.ResourceLimits, func(l ResourceLimit) bool { return l.ResourceType == resource })
			})
			if len(lacking) > 0 {
				r.Missing("cluster_autoscaling.resource_limits", "needs a limit for %s, since auto-provisioning is enabled", strings.Join(lacking, " and one for ")).
					Reads("cluster_autoscaling.enabled", "enable_autopilot", "cluster_autoscaling.resource_limits[*].resource_type")
			}
		}),
		check.On("resource-limit-order", "API: ResourceLimit", "A resource's minimum is not above its maximum.", func(r check.Report, l *ResourceLimit) {
			if low, high := model.Value(l.Minimum), model.Value(l.Maximum); low > high {
				r.OutOfRange("minimum", "must be at most the maximum %d, got %d", high, low).Reads("maximum")
			}
		}),
		check.On("autoscaling-zonal-or-total", source, "A pool's limits are per zone or total, not both.", func(r check.Report, a *NodePoolAutoscaling) {
			zonal, total := "max_node_count", "total_max_node_count"
			if model.Value(a.MaxNodeCount) == 0 {
				zonal = "min_node_count"
			}
			if model.Value(a.TotalMaxNodeCount) == 0 {
				total = "total_min_node_count"
			}
			r.Exclusive(
				check.If(zonal, model.Value(a.MinNodeCount) > 0 || model.Value(a.MaxNodeCount) > 0),
				check.If(total, model.Value(a.TotalMinNodeCount) > 0 || model.Value(a.TotalMaxNodeCount) > 0))
		}),
		check.On("autoscaling-needs-maximum", moduleRepo+"pull/1554", "An autoscaled pool has a maximum above zero.", func(r check.Report, a *NodePoolAutoscaling) {
			if a.on() && !model.Value(a.Autoprovisioned) && model.Value(a.MaxNodeCount) == 0 && model.Value(a.TotalMaxNodeCount) == 0 {
				r.Missing("max_node_count", "must be at least 1, unless total_max_node_count is").Reads("total_max_node_count", "total_min_node_count")
			}
		}),
		check.On("autoscaling-limit-order", source, "A pool's minimum is not above its maximum.", func(r check.Report, a *NodePoolAutoscaling) {
			ordered := func(prefix string, low, high int32) {
				if high > 0 && low > high {
					r.OutOfRange(prefix+"min_node_count", "must be at most %smax_node_count %d, got %d", prefix, high, low).Reads(prefix + "max_node_count")
				}
			}
			ordered("", model.Value(a.MinNodeCount), model.Value(a.MaxNodeCount))
			ordered("total_", model.Value(a.TotalMinNodeCount), model.Value(a.TotalMaxNodeCount))
		}),
	}
}
