package compute

import (
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
)

// CustomErrorResponsePolicy serves pages from a bucket in place of a backend's errors. Only a global
// external load balancer has it.
type CustomErrorResponsePolicy struct {
	// ErrorService is the backend bucket that holds the pages. A rule or a matcher may leave it to the level above.
	ErrorService string `json:"error_service,omitzero" ref:"compute:global/backendBuckets"`
	// ErrorResponseRules have no order: a single status wins over its class.
	ErrorResponseRules []ErrorResponseRule `json:"error_response_rules,omitzero" spec:"unordered"`
}

// ErrorResponseRule is the page for some statuses.
type ErrorResponseRule struct {
	// MatchResponseCodes are statuses from "400" to "599", or the classes "4xx" and "5xx".
	MatchResponseCodes []string `json:"match_response_codes,omitzero" validate:"unique,dive,errorstatus" spec:"unordered"`
	// Path is the page's place in the bucket, such as "/errors/down.html".
	Path string `json:"path,omitzero" validate:"errorpage,max=1024"`
	// OverrideResponseCode replaces the backend's status.
	OverrideResponseCode *int32 `json:"override_response_code,omitzero" validate:"omitzero"`
}

func errorStatus(value, _ string) string {
	isError := len(value) == 3 && (value[0] == '4' || value[0] == '5')
	return check.Must(isError && (strings.EqualFold(value[1:], "xx") || check.Only(value, check.Digits, "")), "must be a status from 400 to 599, or 4xx or 5xx")
}

func errorPage(value, _ string) string {
	return check.Must(strings.HasPrefix(value, "/") && !strings.HasSuffix(value, "/"), "must start with / and not end in one")
}

func errorPageRules() []check.Rule {
	return []check.Rule{
		check.On("url-map-error-status-once", "API: CustomErrorResponseRule.matchResponseCodes", "A status is in only one rule of an error policy.", func(r check.Report, p *CustomErrorResponsePolicy) {
			reportRepeats(r, "error_response_rules", "match_response_codes", p.ErrorResponseRules, func(rule *ErrorResponseRule) []string { return rule.MatchResponseCodes })
		}),
	}
}

func errorBucketRule() check.Rule {
	return check.On("url-map-error-bucket", "API: CustomErrorResponsePolicy.errorService", "The map's own error pages name their bucket.", func(r check.Report, m *URLMap) {
		if p := m.DefaultCustomErrorResponsePolicy; p != nil && len(p.ErrorResponseRules) > 0 && p.ErrorService == "" {
			r.Missing("default_custom_error_response_policy.error_service", "is required with error_response_rules")
		}
	})
}
