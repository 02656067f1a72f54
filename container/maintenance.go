package container

import (
	"slices"
	"strconv"
	"time"

	"github.com/teambition/rrule-go"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// MaintenancePolicy says when GKE may upgrade a cluster by itself. Without a window, that is any time.
type MaintenancePolicy struct {
	DailyMaintenanceWindow     *DailyMaintenanceWindow     `json:"daily_maintenance_window,omitzero" spec:"oneof=window" wire:"window.dailyMaintenanceWindow"`
	RecurringWindow            *RecurringWindow            `json:"recurring_window,omitzero" spec:"oneof=window" wire:"window.recurringWindow"`
	RecurringMaintenanceWindow *RecurringMaintenanceWindow `json:"recurring_maintenance_window,omitzero" spec:"oneof=window" wire:"window.recurringMaintenanceWindow"`
	MaintenanceExclusions      []MaintenanceExclusion      `json:"maintenance_exclusions,omitzero" validate:"max=20" spec:"mapkey=exclusion_name" wire:"window.maintenanceExclusions"`
	DisruptionBudget           *DisruptionBudget           `json:"disruption_budget,omitzero"`
}

// DailyMaintenanceWindow opens at the same time each day, for a length that Google picks.
type DailyMaintenanceWindow struct {
	// StartTime is "HH:MM" in UTC.
	StartTime string `json:"start_time,omitzero" validate:"required,timeofday"`
	Duration  string `json:"duration,omitzero" spec:"out"`
}

// RecurringWindow repeats the stretch between two RFC 3339 timestamps.
type RecurringWindow struct {
	StartTime string `json:"start_time,omitzero" validate:"required,timestamp" spec:"form=time" wire:"window.startTime"`
	EndTime   string `json:"end_time,omitzero" validate:"required,timestamp" spec:"form=time" wire:"window.endTime"`
	// Recurrence is an RFC 5545 rule, such as "FREQ=WEEKLY;BYDAY=SA,SU".
	Recurrence string `json:"recurrence,omitzero" validate:"required,rrule=daily" spec:"form=recurrence"`
}

// RecurringMaintenanceWindow is the newer form of [RecurringWindow], with a time of day and a length.
type RecurringMaintenanceWindow struct {
	WindowStartTime *TimeOfDay `json:"window_start_time,omitzero" validate:"required" spec:"presence,whole"`
	// WindowDuration is written as in Go: "6h".
	WindowDuration string `json:"window_duration,omitzero" validate:"required,goduration" spec:"form=seconds"`
	Recurrence     string `json:"recurrence,omitzero" validate:"required,rrule=daily" spec:"form=recurrence"`
	// DelayUntil is the first day on which a window may open. A rule with an INTERVAL, or with no BYDAY, counts from it.
	DelayUntil *Date `json:"delay_until,omitzero"`
}

// TimeOfDay is in UTC. A part that is unset is 0.
type TimeOfDay struct {
	Hours   *int32 `json:"hours,omitzero" validate:"min=0,max=23"`
	Minutes *int32 `json:"minutes,omitzero" validate:"min=0,max=59"`
	Seconds *int32 `json:"seconds,omitzero" validate:"min=0,max=59"`
}

// Date is a day in UTC.
type Date struct {
	Year  *int32 `json:"year,omitzero" validate:"min=0,max=9999"`
	Month *int32 `json:"month,omitzero" validate:"min=0,max=12"`
	Day   *int32 `json:"day,omitzero" validate:"min=0,max=31"`
}

// MaintenanceExclusion holds upgrades back between two RFC 3339 timestamps.
type MaintenanceExclusion struct {
	ExclusionName string `json:"exclusion_name,omitzero" validate:"required" wire:"-"`
	StartTime     string `json:"start_time,omitzero" validate:"required,timestamp" spec:"form=time"`
	// EndTime is left out when the options say to last until the end of support.
	EndTime          string            `json:"end_time,omitzero" validate:"timestamp" spec:"form=time"`
	ExclusionOptions *ExclusionOptions `json:"exclusion_options,omitzero" wire:"maintenanceExclusionOptions"`
}

// ExclusionOptions narrows an exclusion, which otherwise holds back all upgrades.
type ExclusionOptions struct {
	Scope           ExclusionScope  `json:"scope,omitzero" validate:"required,oneof=NO_UPGRADES NO_MINOR_UPGRADES NO_MINOR_OR_NODE_UPGRADES" spec:"implied=NO_UPGRADES"`
	EndTimeBehavior EndTimeBehavior `json:"end_time_behavior,omitzero" validate:"oneof=END_TIME_BEHAVIOR_UNSPECIFIED UNTIL_END_OF_SUPPORT"`
}

// ExclusionScope is the upgrades that an exclusion holds back.
type ExclusionScope string

// The exclusion scopes.
const (
	ExclusionScopeNoUpgrades            ExclusionScope = "NO_UPGRADES"
	ExclusionScopeNoMinorUpgrades       ExclusionScope = "NO_MINOR_UPGRADES"
	ExclusionScopeNoMinorOrNodeUpgrades ExclusionScope = "NO_MINOR_OR_NODE_UPGRADES"
)

// EndTimeBehavior ends an exclusion by something other than a date.
type EndTimeBehavior string

// EndTimeBehaviorUntilEndOfSupport lasts as long as the cluster's minor version is supported.
const EndTimeBehaviorUntilEndOfSupport EndTimeBehavior = "UNTIL_END_OF_SUPPORT"

// DisruptionBudget is the least time between two upgrades of the control plane, in seconds: "604800s".
type DisruptionBudget struct {
	MinorVersionDisruptionInterval string `json:"minor_version_disruption_interval,omitzero" validate:"seconds" spec:"form=duration"`
	PatchVersionDisruptionInterval string `json:"patch_version_disruption_interval,omitzero" validate:"seconds" spec:"form=duration"`

	LastDisruptionTime             string `json:"last_disruption_time,omitzero" spec:"out"`
	LastMinorVersionDisruptionTime string `json:"last_minor_version_disruption_time,omitzero" spec:"out"`
}

func timeOfDay(value, _ string) string {
	_, err := time.Parse("15:04", value)
	return check.Must(err == nil && len(value) == len("15:04"), "must be a time of day as HH:MM, such as 03:00")
}

// inSeconds respells a Go duration as protobuf's JSON has it.
func inSeconds(_ ref.ID, duration string) string {
	length, err := time.ParseDuration(duration)
	if err != nil {
		return duration
	}
	return strconv.FormatFloat(length.Seconds(), 'f', -1, 64) + "s"
}

// decodeDailyWindow restores the leading zero that Google may drop.
func decodeDailyWindow(w *DailyMaintenanceWindow, _ wire.Object) {
	if t, err := time.Parse("15:04", w.StartTime); err == nil {
		w.StartTime = t.Format("15:04")
	}
}

// decodeExclusion leaves out the end that Google works out, and moves, for an open-ended exclusion.
func decodeExclusion(e *MaintenanceExclusion, _ wire.Object) {
	if e.openEnded() {
		e.EndTime = ""
	}
}

func (e *MaintenanceExclusion) openEnded() bool {
	return model.Value(e.ExclusionOptions).EndTimeBehavior == EndTimeBehaviorUntilEndOfSupport
}

// settleExclusions keeps whichever way of ending an exclusion is the wanted one.
func settleExclusions(want, merged *Cluster) {
	for i, wanted := range model.Value(want.MaintenancePolicy).MaintenanceExclusions {
		exclusion := &merged.MaintenancePolicy.MaintenanceExclusions[i]
		if wanted.openEnded() {
			exclusion.EndTime = wanted.EndTime
		} else if wanted.EndTime != "" && exclusion.openEnded() {
			exclusion.ExclusionOptions.EndTimeBehavior = ""
		}
	}
}

// sameRecurrence knows that Google turns a daily rule into a weekly one that names every day.
func sameRecurrence(live, want string) bool {
	plain := func(text string) string {
		rule, err := check.ParseRecurrence(text)
		if err != nil {
			return text
		}
		slices.SortFunc(rule.Byweekday, func(a, b rrule.Weekday) int { return a.Day() - b.Day() })
		if rule.Interval == 1 {
			rule.Interval = 0
		}
		if rule.Freq == rrule.WEEKLY && rule.Interval == 0 && len(slices.Compact(slices.Clone(rule.Byweekday))) == 7 {
			rule.Freq, rule.Byweekday = rrule.DAILY, nil
		}
		return rule.RRuleString()
	}
	return plain(live) == plain(want)
}

// windowsPerDay is at least how often a rule recurs, on average. It is 0 for a rule too intricate to bound.
func windowsPerDay(rule *rrule.ROption) float64 {
	if len(rule.Byhour)+len(rule.Byminute)+len(rule.Bysecond)+len(rule.Byyearday)+len(rule.Byweekno) > 0 {
		return 0
	}
	var days, windows float64
	switch rule.Freq {
	case rrule.DAILY:
		days, windows = 1, 1
	case rrule.WEEKLY:
		days, windows = 7, float64(len(rule.Byweekday)+len(rule.Bymonthday))
	case rrule.MONTHLY:
		days, windows = 30, float64(len(rule.Bymonthday))
		for _, day := range rule.Byweekday {
			windows++
			if day.N() == 0 {
				windows += 4
			}
		}
	default:
		if len(rule.Bymonth)+len(rule.Bymonthday)+len(rule.Byweekday) > 0 {
			return 0
		}
		days = 365
	}
	if len(rule.Bysetpos) > 0 {
		// RFC 5545 picks one day for each position, but Google describes BYSETPOS=1;BYDAY=SA,SU as a whole weekend.
		windows = float64(len(rule.Bysetpos) * max(len(rule.Byweekday), 1))
	}
	return max(windows, 1) / days / float64(max(rule.Interval, 1))
}

func (e *MaintenanceExclusion) holdsAll() bool {
	return e.ExclusionOptions == nil || e.ExclusionOptions.Scope == ExclusionScopeNoUpgrades
}

// between is 0 unless both are timestamps.
func between(startTime, endTime string) time.Duration {
	start, okStart := check.ParseTime(startTime)
	end, okEnd := check.ParseTime(endTime)
	if !okStart || !okEnd {
		return 0
	}
	return end.Sub(start)
}

const shortestWindow = 4 * time.Hour

func checkWindowHours(r check.Report, recurrence string, length time.Duration, lengthFields ...string) {
	rule, err := r.Recurrence(recurrence)
	if err != nil {
		return
	}
	if hours := length.Hours() * windowsPerDay(rule) * 92; hours > 0 && hours < 48 {
		r.OutOfRange("recurrence", "must give at least 48 hours in 92 days, got about %.0f; make the window longer or more frequent", hours).Reads(lengthFields...)
	}
}

func maintenanceRules() []check.Rule {
	const longEnough, oftenEnough = "A window lasts at least four hours.", "The windows add up to at least 48 hours in 92 days."
	const source = gkeDocs + "concepts/maintenance-windows-and-exclusions"
	return []check.Rule{
		check.On("one-maintenance-window", "API: MaintenanceWindow.policy", "A window is daily or recurring, not both.", func(r check.Report, p *MaintenancePolicy) {
			r.Exclusive(check.If("daily_maintenance_window", p.DailyMaintenanceWindow != nil), check.If("recurring_window", p.RecurringWindow != nil),
				check.If("recurring_maintenance_window", p.RecurringMaintenanceWindow != nil))
		}),
		check.On("window-order", "API: TimeWindow.endTime", "A window ends after it starts.", func(r check.Report, w *RecurringWindow) {
			r.Ordered(w.StartTime, w.EndTime)
		}),
		check.On("window-length", source, longEnough, func(r check.Report, w *RecurringWindow) {
			if length := between(w.StartTime, w.EndTime); length > 0 && length < shortestWindow {
				r.OutOfRange("end_time", "must be at least 4h after start_time, got %s", length).Reads("start_time")
			}
		}),
		check.On("window-length", source, longEnough, func(r check.Report, w *RecurringMaintenanceWindow) {
			if length, err := time.ParseDuration(w.WindowDuration); err == nil && length < shortestWindow {
				r.OutOfRange("window_duration", "must be at least 4h, got %s", length)
			}
		}),
		check.On("window-hours", source, oftenEnough, func(r check.Report, w *RecurringWindow) {
			checkWindowHours(r, w.Recurrence, between(w.StartTime, w.EndTime), "start_time", "end_time")
		}),
		check.On("window-hours", source, oftenEnough, func(r check.Report, w *RecurringMaintenanceWindow) {
			length, _ := time.ParseDuration(w.WindowDuration)
			checkWindowHours(r, w.Recurrence, length, "window_duration")
		}),
		check.On("full-exclusion-limits", source, "There are at most three exclusions of all upgrades, none longer than 90 days.", func(r check.Report, p *MaintenancePolicy) {
			full := 0
			for i, e := range p.MaintenanceExclusions {
				if !e.holdsAll() {
					continue
				}
				full++
				if length := between(e.StartTime, e.EndTime); length > 90*24*time.Hour {
					at := fieldpath.Index("maintenance_exclusions", i)
					r.OutOfRange(at+".end_time", "must be at most 90 days after start_time for NO_UPGRADES, got %.1f days; or use NO_MINOR_UPGRADES", length.Hours()/24).
						Reads(at+".start_time", at+".exclusion_options.scope")
				}
			}
			if full > 3 {
				r.OutOfRange("maintenance_exclusions", "must have at most 3 with the scope NO_UPGRADES, got %d", full).
					Reads("maintenance_exclusions[*].exclusion_options", "maintenance_exclusions[*].exclusion_options.scope")
			}
		}).AtCreation(),
		check.On("exclusion-scope-needs-channel", source, "Only a cluster in a release channel can exclude just some upgrades.", func(r check.Report, o *ExclusionOptions) {
			if c := check.Parent[Cluster](r); model.Value(c.ReleaseChannel).Channel == ChannelUnspecified && o.Scope != ExclusionScopeNoUpgrades {
				r.Conflict("scope", "must be NO_UPGRADES in a cluster with no release channel, got %s", o.Scope).Reads("/release_channel.channel")
			}
		}),
		check.On("open-ended-exclusion", source, "An exclusion until the end of support has no end time, and lets patches through.", func(r check.Report, e *MaintenanceExclusion) {
			if e.openEnded() {
				r.Forbid("exclusion_options.end_time_behavior", "cannot be set with UNTIL_END_OF_SUPPORT", check.If("end_time", e.EndTime != ""))
				r.Forbid("exclusion_options.end_time_behavior", "must be NO_MINOR_UPGRADES or NO_MINOR_OR_NODE_UPGRADES with UNTIL_END_OF_SUPPORT", check.If("exclusion_options.scope", e.holdsAll()))
			}
		}).AtCreation(),
		check.On("exclusion-end", "API: MaintenanceExclusionOptions.endTimeBehavior", "An exclusion ends after it starts, or with its version's support.", func(r check.Report, e *MaintenanceExclusion) {
			r.Ordered(e.StartTime, e.EndTime)
			if e.EndTime == "" && model.Value(e.ExclusionOptions).EndTimeBehavior == "" {
				r.Missing("end_time", "is required, unless exclusion_options.end_time_behavior is UNTIL_END_OF_SUPPORT").Reads("exclusion_options.end_time_behavior")
			}
		}),
	}
}
