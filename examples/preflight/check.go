package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/manifest"
)

// finding is a problem or a warning.
type finding struct {
	manifest.Problem
	warning bool
	// inOneLine says that the file is a Terraform plan on one line, where a position is of no use.
	inOneLine bool
}

func findingsOf(file *manifest.File, problems, warnings manifest.Problems) []finding {
	var all []finding
	for i, p := range slices.Concat(problems, warnings) {
		all = append(all, finding{Problem: p, warning: i >= len(problems), inOneLine: file.TerraformPlan && p.Line == 1})
	}
	return all
}

// kind is the rule's name or, for a check of a single field, the code.
func (f finding) kind() string {
	if f.Rule != "" {
		return f.Rule
	}
	return string(f.Code)
}

// level has the same words in SARIF and on GitHub.
func (f finding) level() string {
	if f.warning {
		return "warning"
	}
	return "error"
}

// text is the finding without its file and position.
func (f finding) text() string {
	bare := f.Problem
	bare.File, bare.Line, bare.Column = "", 0, 0
	return bare.Error()
}

// String is the finding as one line for a person.
func (f finding) String() string {
	if f.warning {
		f.Message = "warning: " + f.Message
	}
	if f.inOneLine {
		f.Resource = label(f.Resource)
		return f.text() + " (in " + label(f.File) + ")"
	}
	return f.Error()
}

// verdict is the outcome of check.
type verdict struct {
	findings []finding
	// failures are what kept a file from being checked, or the check from meaning anything.
	failures                  []error
	checked, skipped, ignored int
}

func (v *verdict) problems() manifest.Problems {
	problems := manifest.Problems{}
	for _, f := range v.findings {
		if !f.warning {
			problems = append(problems, f.Problem)
		}
	}
	return problems
}

func (v *verdict) summary() string {
	problems := len(v.problems())
	parts := []string{count(v.checked, "resource") + " checked", fmt.Sprint(v.skipped, " skipped"), count(problems, "problem")}
	if warnings := len(v.findings) - problems; warnings > 0 {
		parts = append(parts, count(warnings, "warning"))
	}
	if v.ignored > 0 {
		parts = append(parts, fmt.Sprint(v.ignored, " ignored"))
	}
	return strings.Join(parts, ", ")
}

// formats are the values of -format.
var formats = map[string]func(io.Writer, *verdict) error{
	"text": writeText, "json": writeJSON, "sarif": writeSARIF, "github": writeGitHub,
}

func writeText(w io.Writer, v *verdict) error {
	var lines strings.Builder
	for _, f := range v.findings {
		printText(&lines, "%v\n", f.String())
	}
	_, err := io.WriteString(w, lines.String())
	return err
}

func writeJSON(w io.Writer, v *verdict) error { return printJSON(w, v.problems()) }

// check ignores the environment, so that a file gets the same verdict on every machine.
func (t *tool) check(_ context.Context, paths []string) error {
	format, err := t.checkFormat()
	if err != nil {
		return unusable{err}
	}
	v := &verdict{}
	for _, path := range paths {
		t.checkFile(v, path)
	}
	unreadable := len(v.failures)
	if t.failOnEmpty && v.checked == 0 && unreadable == 0 {
		v.failures = append(v.failures, errNothingChecked)
	}
	for _, failure := range v.failures {
		printText(t.stderr, "%v\n", failure)
	}
	if err := formats[format](t.stdout, v); err != nil {
		return err
	}
	summaryTo := t.stdout
	if format == "json" || format == "sarif" {
		summaryTo = t.stderr
	}
	if unreadable < len(paths) {
		printText(summaryTo, "%s\n", v.summary())
	}
	switch {
	case unreadable > 0:
		return unusable{errReported}
	case len(v.failures) > 0 || len(v.problems()) > 0:
		return errReported
	}
	return nil
}

var errNothingChecked = errors.New("no resource was checked, and -fail-on-empty is set")

func (t *tool) checkFormat() (string, error) {
	switch {
	case t.json && t.format != "" && t.format != "json":
		return "", fmt.Errorf("-json cannot be given together with -format %s", t.format)
	case t.json:
		return "json", nil
	case t.format == "":
		return "text", nil
	case formats[t.format] == nil:
		return "", fmt.Errorf("-format must be text, json, sarif or github; got %q", t.format)
	}
	return t.format, nil
}

func (t *tool) checkFile(v *verdict, path string) {
	file, problems, err := t.read(path, nil, manifest.CheckOnly())
	if err != nil {
		v.failures = append(v.failures, err)
		return
	}
	v.checked += len(file.Entries)
	v.skipped += len(file.Skipped)
	for _, f := range findingsOf(file, problems, file.Warnings) {
		if t.ignored.covers(f) {
			v.ignored++
		} else {
			v.findings = append(v.findings, f)
		}
	}
}
