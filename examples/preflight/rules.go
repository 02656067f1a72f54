package main

import (
	"context"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/manifest"
)

// codeSummaries say what has to hold for a finding that has a code and no rule.
var codeSummaries = map[gcpspec.Code]string{
	gcpspec.CodeRequired:     "A required field is set.",
	gcpspec.CodeInvalid:      "A value has the right type and form.",
	gcpspec.CodeUnknownEnum:  "An enum has one of its known values.",
	gcpspec.CodeOutOfRange:   "A number, a length or a count is within its range.",
	gcpspec.CodeDuplicate:    "Nothing is given twice.",
	gcpspec.CodeConflict:     "Settings agree with each other.",
	gcpspec.CodeUnknownField: "Each key is a known field.",
	gcpspec.CodeUnsupported:  "Each setting can be sent to Google.",
}

func (t *tool) rules(context.Context, []string) error {
	rules := manifest.Rules()
	if t.json {
		return printJSON(t.stdout, rules)
	}
	for _, rule := range rules {
		title := rule.Name
		if rule.Warns {
			title += " (only warns)"
		}
		if rule.AtCreation {
			title += " (at creation only)"
		}
		printText(t.stdout, "%s\n    %s\n    Source: %s\n", title, rule.Summary, rule.Source)
	}
	return nil
}

// warnOfUnknownNames points out the names in flags that can switch nothing off. They are no error,
// since a command line may be shared with another release.
func (t *tool) warnOfUnknownNames() {
	if len(t.skipRules) == 0 && len(t.ignored) == 0 {
		return
	}
	var names []string
	for _, rule := range manifest.Rules() {
		names = append(names, rule.Name)
	}
	for _, name := range t.skipRules {
		if !slices.Contains(names, name) {
			printText(t.stderr, "preflight: warning: -skip-rules: there is no rule %q; preflight rules lists them\n", name)
		}
	}
	for code := range codeSummaries {
		names = append(names, string(code))
	}
	for _, ignored := range t.ignored {
		if !slices.ContainsFunc(names, ignored.kind.MatchString) {
			printText(t.stderr, "preflight: warning: -ignore: there is no rule or code %q; preflight rules lists the rules\n", ignored.kindText)
		}
	}
}
