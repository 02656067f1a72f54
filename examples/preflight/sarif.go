package main

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/gcpspec/gcpspec/manifest"
)

// The parts of SARIF 2.1.0 that check fills.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name  string      `json:"name"`
		Rules []sarifRule `json:"rules,omitzero"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription,omitzero"`
		Help             sarifText `json:"help,omitzero"`
		HelpURI          string    `json:"helpUri,omitzero"`
	}
	sarifInvocation struct {
		Successful    bool          `json:"executionSuccessful"`
		Notifications []sarifResult `json:"toolExecutionNotifications,omitzero"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId,omitzero"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitzero"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line   int `json:"startLine"`
				Column int `json:"startColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Logical []sarifName `json:"logicalLocations,omitzero"`
	}
	sarifName struct {
		Name string `json:"fullyQualifiedName"`
		Kind string `json:"kind"`
	}
)

func writeSARIF(w io.Writer, v *verdict) error {
	invocation := sarifInvocation{Successful: len(v.failures) == 0}
	for _, failure := range v.failures {
		invocation.Notifications = append(invocation.Notifications, sarifResult{Level: "error", Message: sarifMessage(failure.Error())})
	}
	run := sarifRun{Invocations: []sarifInvocation{invocation}, ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "preflight", Rules: sarifRules(v.findings)}
	for _, f := range v.findings {
		run.Results = append(run.Results, sarifResult{
			RuleID: f.kind(), Level: f.level(), Message: sarifMessage(f.text()), Locations: []sarifLocation{sarifLocationOf(f)},
		})
	}
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	return printJSON(w, sarifLog{Schema: schema, Version: "2.1.0", Runs: []sarifRun{run}})
}

// sarifMarkup keeps a user's text from being read as a link.
var sarifMarkup = strings.NewReplacer("](", `\](`)

func sarifMessage(text string) sarifText { return sarifText{sarifMarkup.Replace(text)} }

// sarifRules describes the rules and codes of the findings.
func sarifRules(findings []finding) []sarifRule {
	known := map[string]manifest.RuleInfo{}
	for _, rule := range manifest.Rules() {
		known[rule.Name] = rule
	}
	var rules []sarifRule
	described := map[string]bool{}
	for _, f := range findings {
		if described[f.kind()] {
			continue
		}
		described[f.kind()] = true
		rule := sarifRule{ID: f.kind(), ShortDescription: sarifText{codeSummaries[f.Code]}}
		if info, ok := known[f.Rule]; ok {
			rule.ShortDescription, rule.Help = sarifText{info.Summary}, sarifText{"Source: " + info.Source}
			if strings.HasPrefix(info.Source, "https://") && !strings.Contains(info.Source, " ") {
				rule.HelpURI = info.Source
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

func sarifLocationOf(f finding) sarifLocation {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(f.File))}
	if filepath.IsAbs(f.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	var at sarifLocation
	at.Physical.Artifact.URI = uri.String()
	at.Physical.Region.Line, at.Physical.Region.Column = f.Line, f.Column
	if f.Resource != "" {
		at.Logical = []sarifName{{Name: f.Resource, Kind: "resource"}}
	}
	return at
}
