package compute

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// BackendLogConfig logs the requests or connections that a backend service gets.
type BackendLogConfig struct {
	Enable *bool `json:"enable,omitzero"`
	// SampleRate is the share that is logged. The default is 1, and it is not compared while logging is off.
	SampleRate   *float64       `json:"sample_rate,omitzero" validate:"min=0,max=1" spec:"implied=1,float32"`
	OptionalMode BackendLogMode `json:"optional_mode,omitzero" validate:"oneof=EXCLUDE_ALL_OPTIONAL INCLUDE_ALL_OPTIONAL CUSTOM" spec:"implied=EXCLUDE_ALL_OPTIONAL"`
	// OptionalFields are for the mode CUSTOM: "tls.protocol", say.
	OptionalFields  []string       `json:"optional_fields,omitzero" spec:"unordered"`
	RequestHeaders  []LoggedHeader `json:"request_headers,omitzero" spec:"unordered" wire:"loggingHttpRequestHeaders"`
	ResponseHeaders []LoggedHeader `json:"response_headers,omitzero" spec:"unordered" wire:"loggingHttpResponseHeaders"`
}

// BackendLogMode says which optional fields the log entries have.
type BackendLogMode string

// The modes for optional fields.
const (
	BackendLogModeExcludeOptional BackendLogMode = "EXCLUDE_ALL_OPTIONAL"
	BackendLogModeIncludeOptional BackendLogMode = "INCLUDE_ALL_OPTIONAL"
	BackendLogModeCustom          BackendLogMode = "CUSTOM"
)

// LoggedHeader names a header whose value is logged.
type LoggedHeader struct {
	HeaderName string `json:"header_name,omitzero" validate:"required" spec:"form=fold"`
}

func (c *BackendLogConfig) isOn() bool { return c != nil && model.Value(c.Enable) }

// dropIdleRate forgets the rate of logging that is off. Were a reported 0 kept, logging could be turned on and log nothing.
func (c *BackendLogConfig) dropIdleRate() {
	if c != nil && !c.isOn() {
		c.SampleRate = nil
	}
}

// settleLogging drops what the live config had for a switch or a mode that it is leaving.
func settleLogging(live, want, next *BackendLogConfig) {
	next.dropIdleRate()
	if live == nil || next == nil {
		return
	}
	given := model.Value(want)
	if live.isOn() && !next.isOn() && given.OptionalMode == "" {
		next.OptionalMode = ""
	}
	if live.OptionalMode == BackendLogModeCustom && next.OptionalMode != BackendLogModeCustom && given.OptionalFields == nil {
		next.OptionalFields = nil
	}
}

func backendLoggingRules() []check.Rule {
	const source = "API: BackendServiceLogConfig.optionalFields"
	return []check.Rule{
		check.On("backend-log-fields", source, "Optional log fields go with the mode CUSTOM, and only with it.", func(r check.Report, c *BackendLogConfig) {
			switch isCustom := c.OptionalMode == BackendLogModeCustom; {
			case isCustom && len(c.OptionalFields) == 0 && c.isOn():
				r.Missing("optional_fields", "is required with the optional_mode CUSTOM").Reads("optional_mode", "enable")
			case !isCustom && len(c.OptionalFields) > 0:
				clash(r, c.OptionalMode == "")("optional_fields", "needs the optional_mode CUSTOM").Reads("optional_mode")
			}
		}),
		check.On("backend-log-enabled", source, "Logging that is tuned is also enabled.", func(r check.Report, c *BackendLogConfig) {
			if !c.isOn() {
				rate := model.Value(c.SampleRate)
				r.Forbid("enable", "has no effect unless enable is true",
					check.If("sample_rate", rate > 0 && rate < 1), check.If("optional_mode", c.OptionalMode != "" && c.OptionalMode != BackendLogModeExcludeOptional))
			}
		}).Warns(),
	}
}
