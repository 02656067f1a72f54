package dataproc

import (
	"math"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// ScalingConfig sizes a service by an instance size, by a scaling factor or automatically.
type ScalingConfig struct {
	InstanceSize InstanceSize `json:"instance_size,omitzero" validate:"oneof=INSTANCE_SIZE_UNSPECIFIED EXTRA_SMALL SMALL MEDIUM LARGE EXTRA_LARGE" spec:"oneof=size"`
	// ScalingFactor goes in tenths below 1, and in whole numbers from there.
	ScalingFactor     *float64           `json:"scaling_factor,omitzero" validate:"gt=0" spec:"oneof=size,float32"`
	AutoscalingConfig *AutoscalingConfig `json:"autoscaling_config,omitzero"`
}

// AutoscalingConfig lets Google choose the scaling factor.
type AutoscalingConfig struct {
	AutoscalingEnabled *bool        `json:"autoscaling_enabled,omitzero"`
	LimitConfig        *LimitConfig `json:"limit_config,omitzero"`
	// AutoscalingFactor is the factor now in use.
	AutoscalingFactor *float64 `json:"autoscaling_factor,omitzero" spec:"out,float32"`
}

// LimitConfig bounds the factor that autoscaling may choose.
type LimitConfig struct {
	MinScalingFactor *float64 `json:"min_scaling_factor,omitzero" validate:"omitzero,gt=0" spec:"float32"`
	MaxScalingFactor *float64 `json:"max_scaling_factor,omitzero" validate:"omitzero,gt=0" spec:"float32"`
}

// Tier is the size of a first-generation service. The default is developer.
type Tier string

// The tiers.
const (
	TierDeveloper  Tier = "DEVELOPER"
	TierEnterprise Tier = "ENTERPRISE"
)

// InstanceSize is a named scaling factor.
type InstanceSize string

// The instance sizes.
const (
	InstanceSizeExtraSmall InstanceSize = "EXTRA_SMALL"
	InstanceSizeSmall      InstanceSize = "SMALL"
	InstanceSizeMedium     InstanceSize = "MEDIUM"
	InstanceSizeLarge      InstanceSize = "LARGE"
	InstanceSizeExtraLarge InstanceSize = "EXTRA_LARGE"
)

// dropReportedTier removes the tier that Google reports beside a scaling config, as a create takes only one.
func dropReportedTier(s *MetastoreService) {
	if s.ScalingConfig != nil {
		s.Tier = ""
	}
}

// settleScaling turns autoscaling off for a model that has a fixed size alone, since it would override that size.
func settleScaling(_, want, merged *MetastoreService) {
	wanted, auto := model.Value(want.ScalingConfig), model.Value(merged.ScalingConfig).AutoscalingConfig
	if wanted.AutoscalingConfig == nil && (wanted.ScalingFactor != nil || wanted.InstanceSize != "") && auto != nil {
		auto.AutoscalingEnabled = new(false)
	}
}

func isStep(factor float64) bool {
	if factor < 1 {
		factor *= 10
	}
	// The tolerance admits a tenth that has been through a float32.
	return math.Round(factor) >= 1 && math.Abs(factor-math.Round(factor)) < 1e-5
}

func scalingRules() []check.Rule {
	return []check.Rule{
		check.On("metastore-tier-or-scaling", "Terraform provider: dataproc_metastore_service", "A service is created with a tier or a scaling config, not both.", func(r check.Report, s *MetastoreService) {
			r.Exclusive(check.If("tier", s.Tier != "" && s.Tier != "TIER_UNSPECIFIED"), check.If("scaling_config", s.ScalingConfig != nil))
		}).AtCreation().Warns(),
		check.On("metastore-one-size", "API: ScalingConfig.scaling_model", "Instance size and scaling factor exclude each other.", func(r check.Report, s *ScalingConfig) {
			r.Exclusive(check.If("instance_size", s.InstanceSize != ""), check.If("scaling_factor", s.ScalingFactor != nil))
		}),
		check.On("metastore-scaling-step", "API: ScalingConfig.scalingFactor", "A scaling factor is a tenth below 1, and a whole number above.", func(r check.Report, s *ScalingConfig) {
			if s.ScalingFactor != nil && !isStep(*s.ScalingFactor) {
				r.OutOfRange("scaling_factor", "must be a multiple of 0.1 below 1, or a whole number; got %v", *s.ScalingFactor)
			}
		}),
		check.On("metastore-limit-order", "API: LimitConfig", "The lowest autoscaling factor is not above the highest.", func(r check.Report, l *LimitConfig) {
			if low, high := model.Value(l.MinScalingFactor), model.Value(l.MaxScalingFactor); high > 0 && low > high {
				r.OutOfRange("min_scaling_factor", "must be at most max_scaling_factor %v, got %v", high, low).Reads("max_scaling_factor")
			}
		}),
	}
}
