package dataproc

import (
	"strings"
	"time"
	_ "time/tzdata" // A time zone has to be judged alike on a laptop and in an empty container.

	"github.com/robfig/cron/v3"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// MaintenanceWindow is the hour each week, in UTC, in which the service may restart.
type MaintenanceWindow struct {
	DayOfWeek DayOfWeek `json:"day_of_week,omitzero" validate:"required,oneof=MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY"`
	HourOfDay *int32    `json:"hour_of_day,omitzero" validate:"required,min=0,max=23" spec:"presence"`
}

// DayOfWeek is a day of the week.
type DayOfWeek string

// The days of the week.
const (
	DayOfWeekMonday    DayOfWeek = "MONDAY"
	DayOfWeekTuesday   DayOfWeek = "TUESDAY"
	DayOfWeekWednesday DayOfWeek = "WEDNESDAY"
	DayOfWeekThursday  DayOfWeek = "THURSDAY"
	DayOfWeekFriday    DayOfWeek = "FRIDAY"
	DayOfWeekSaturday  DayOfWeek = "SATURDAY"
	DayOfWeekSunday    DayOfWeek = "SUNDAY"
)

// ScheduledBackup copies the metadata to Cloud Storage on a schedule.
type ScheduledBackup struct {
	Enabled *bool `json:"enabled,omitzero"`
	// CronSchedule has five fields, minute first: "30 1 * * *".
	CronSchedule string `json:"cron_schedule,omitzero" validate:"cronspec"`
	// TimeZone is a tz database name. The default is UTC.
	TimeZone string `json:"time_zone,omitzero" validate:"zonename" spec:"implied=UTC"`
	// BackupLocation is a folder, as gs://bucket/path. An enabled backup needs one.
	BackupLocation string `json:"backup_location,omitzero" validate:"gcs"`
}

func cronSchedule(value, _ string) string {
	const requirement = "must be a cron schedule of minute, hour, day, month and weekday, such as 30 1 * * *"
	fields := strings.Fields(value)
	if len(fields) == 0 || strings.Contains(value, "TZ=") {
		return requirement
	}
	if len(fields) == 5 {
		// Cron also takes 7 for Sunday, which the parser does not. Saturday is as good for checking the form.
		fields[4] = strings.ReplaceAll(fields[4], "7", "6")
	}
	_, err := cron.ParseStandard(strings.Join(fields, " "))
	return check.Must(err == nil, requirement)
}

func timeZone(value, _ string) string {
	_, err := time.LoadLocation(value)
	return check.Must(err == nil && value != "Local", "must be a tz database name such as America/Los_Angeles")
}

// storageURI takes a gs:// URI. With the param "object", it has to go beyond the bucket.
func storageURI(value, param string) string {
	rest, ok := strings.CutPrefix(value, "gs://")
	bucket, object, _ := strings.Cut(rest, "/")
	ok = ok && check.Word(bucket, check.Lower|check.Digits, check.Lower|check.Digits, "-_.")
	return check.Must(ok && (param != "object" || object != ""), "must be a Cloud Storage URI such as gs://bucket/path")
}

func maintenanceRules() []check.Rule {
	return []check.Rule{
		check.On("metastore-backup-schedule", "API: ScheduledBackup.cronSchedule", "An enabled backup has a schedule.", func(r check.Report, b *ScheduledBackup) {
			if model.Value(b.Enabled) && b.CronSchedule == "" {
				r.Missing("cron_schedule", "is required when backups are enabled").Reads("enabled")
			}
		}),
		check.On("metastore-backup-location", "gcloud: metastore services create --scheduled-backup-location", "An enabled backup has a location.", func(r check.Report, b *ScheduledBackup) {
			if model.Value(b.Enabled) && b.BackupLocation == "" {
				r.Missing("backup_location", "is required when backups are enabled").Reads("enabled")
			}
		}),
	}
}
