package edgecontainer

import "github.com/gcpspec/gcpspec/internal/check"

// MaintenancePolicy says when Google may maintain a cluster.
type MaintenancePolicy struct {
	Window *MaintenanceWindow `json:"window,omitzero" validate:"required"`
	// MaintenanceExclusions are times without maintenance, even inside Window.
	MaintenanceExclusions []MaintenanceExclusion `json:"maintenance_exclusions,omitzero" validate:"max=3" spec:"key=id"`
}

// MaintenanceWindow holds the times at which maintenance is allowed.
type MaintenanceWindow struct {
	RecurringWindow *RecurringWindow `json:"recurring_window,omitzero" validate:"required"`
}

// RecurringWindow is a window that repeats.
type RecurringWindow struct {
	// Window is the first occurrence, and so gives the length of all.
	Window *TimeWindow `json:"window,omitzero"`
	// Recurrence is an RFC 5545 rule, such as "FREQ=WEEKLY;BYDAY=SA,SU".
	Recurrence string `json:"recurrence,omitzero" validate:"rrule" spec:"form=fold"`
}

// TimeWindow runs between two RFC 3339 timestamps.
type TimeWindow struct {
	StartTime string `json:"start_time,omitzero" validate:"timestamp" spec:"form=time"`
	EndTime   string `json:"end_time,omitzero" validate:"timestamp" spec:"form=time"`
}

// MaintenanceExclusion is one stretch of time without maintenance.
type MaintenanceExclusion struct {
	// ID has to be unique in the cluster.
	ID     string      `json:"id,omitzero"`
	Window *TimeWindow `json:"window,omitzero"`
}

// MaintenanceEvent is an upgrade that is planned, under way or recently ended.
type MaintenanceEvent struct {
	UUID          string                   `json:"uuid,omitzero"`
	Type          MaintenanceEventType     `json:"type,omitzero"`
	State         MaintenanceEventState    `json:"state,omitzero"`
	Schedule      MaintenanceEventSchedule `json:"schedule,omitzero"`
	TargetVersion string                   `json:"target_version,omitzero"`
	// Operation is the full name of the latest operation that carried it out.
	Operation  string `json:"operation,omitzero"`
	CreateTime string `json:"create_time,omitzero"`
	StartTime  string `json:"start_time,omitzero"`
	EndTime    string `json:"end_time,omitzero"`
	UpdateTime string `json:"update_time,omitzero"`
}

// MaintenanceEventType says who asked for an upgrade.
type MaintenanceEventType string

// The types of a MaintenanceEvent.
const (
	MaintenanceEventTypeUserInitiatedUpgrade MaintenanceEventType = "USER_INITIATED_UPGRADE"
	MaintenanceEventTypeGoogleDrivenUpgrade  MaintenanceEventType = "GOOGLE_DRIVEN_UPGRADE"
)

// MaintenanceEventState is how far an upgrade has got.
type MaintenanceEventState string

// The states of a MaintenanceEvent.
const (
	MaintenanceEventStateReconciling MaintenanceEventState = "RECONCILING"
	MaintenanceEventStateSucceeded   MaintenanceEventState = "SUCCEEDED"
	MaintenanceEventStateFailed      MaintenanceEventState = "FAILED"
)

// MaintenanceEventSchedule says when an upgrade was to start.
type MaintenanceEventSchedule string

// MaintenanceEventScheduleImmediately is an upgrade that did not wait for a window.
const MaintenanceEventScheduleImmediately MaintenanceEventSchedule = "IMMEDIATELY"

func maintenanceRules() []check.Rule {
	return []check.Rule{
		check.On("edge-window-order", "API: TimeWindow.endTime", "A window ends after it starts.", func(r check.Report, w *TimeWindow) {
			r.Ordered(w.StartTime, w.EndTime)
		}),
	}
}
