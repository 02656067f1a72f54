package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/manifest"
)

const doubtful = `resources:
  net:
    type: google_compute_network
    properties:
      name: net
      bgp_always_compare_med: true
`

func TestWarningsBlockOnlyWhenStrict(t *testing.T) {
	assert.Regexp(t, `^<stdin>:6:7: net: \w+: warning: .*\n1 resource checked, 0 skipped, 0 problems, 1 warning\n$`, succeed(t, doubtful, "check", "-"))
	assert.JSONEq(t, `[]`, succeed(t, doubtful, "check", "-json", "-"))

	got := preflight(t, doubtful, "check", "-strict", "-format", "json", "-")
	assert.Equal(t, exitProblems, got.code)
	var problems manifest.Problems
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &problems))
	require.Len(t, problems, 1)
	succeed(t, doubtful, "check", "-strict", "-skip-rules", problems[0].Rule, "-")
}

func TestUnknownNamesInFlagsWarn(t *testing.T) {
	got := preflight(t, probe, "check", "-skip-rules", "health-check-timeout,nope", "-ignore", "*:out-of-range", "-ignore", "*:health-*", "-ignore", "a:invalid", "-")
	assert.Equal(t, exitOK, got.code)
	assert.Regexp(t, `^preflight: warning: -skip-rules: there is no rule "nope".*\npreflight: warning: -ignore: .* "out-of-range".*\n$`, got.stderr)
}

func TestIgnore(t *testing.T) {
	const address = `module.a["x:y"].b[0]`
	text := edit(badProbe, "  probe:", "  '"+address+"':", "name: probe", "name: probe\n      colour: red\n      timeout_sec: 9")
	for pattern, ignored := range map[string]string{
		address + ":out_of_range":         "2 problems, 1 ignored",
		address + ":health-check-timeout": "2 problems, 1 ignored",
		"module.*:unknown_field":          "2 problems, 1 ignored",
		"*:required":                      "2 problems, 1 ignored",
		"*:*":                             "0 problems, 3 ignored",
		"module:*":                        "3 problems",
		"module?a*:*":                     "3 problems",
	} {
		got := preflight(t, text, "check", "-ignore", pattern, "-")
		assert.Contains(t, got.stdout, ignored+"\n", pattern)
		assert.Equal(t, pattern == "*:*", got.code == exitOK, pattern)
	}
	succeed(t, text, "check", "-ignore", "*:out_of_range", "-ignore", "*:unknown_field", "-ignore", "*:health-*", "-")
}

func TestFailOnEmpty(t *testing.T) {
	const others = "resources: {bucket: {type: google_storage_bucket}}"
	succeed(t, others, "check", "-")
	succeed(t, probe, "check", "-fail-on-empty", "-")
	got := preflight(t, others, "check", "-fail-on-empty", "-")
	assert.Equal(t, exitProblems, got.code)
	assert.Contains(t, got.stderr, "no resource was checked")
}

func TestMisusedGateFlags(t *testing.T) {
	for _, flags := range [][]string{{"-format", "xml"}, {"-json", "-format", "sarif"}, {"-ignore", "probe"}, {"-ignore", "probe:"}, {"-ignore", "\xff:a"}} {
		got := preflight(t, probe, append([]string{"check", "-"}, flags...)...)
		assert.Equal(t, exitUnusable, got.code, flags)
		assert.Contains(t, got.stderr, flags[0])
	}
}

func TestAFindingInAOneLinePlanLeadsWithTheAddress(t *testing.T) {
	plan := terraformPlan(`"unhealthy_threshold": 99`, "")
	assert.Equal(t, "google_compute_health_check.x: unhealthy_threshold: must be 1 to 10, got 99 (in <stdin>)\n1 resource checked, 0 skipped, 1 problem\n",
		preflight(t, plan, "check", "-").stdout)
	assert.Regexp(t, `^<stdin>:2:1: google`, preflight(t, edit(plan, `"unhealthy`, "\n\"unhealthy"), "check", "-").stdout)
}

func TestGitHubFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	files := []string{
		"./" + save(t, ".", "a,b:%.yaml", edit(badProbe, "  probe:", `  "100%\n::x":`)),
		save(t, ".", "plan.json", terraformPlan(`"unhealthy_threshold": 99`, "")),
		save(t, ".", "net.yaml", doubtful), "no\nsuch.yaml",
	}
	got := preflight(t, "", append([]string{"check", "-format", "github"}, files...)...)
	assert.Equal(t, exitUnusable, got.code)
	lines := strings.Split(got.stdout, "\n")
	require.Len(t, lines, 6)
	assert.Regexp(t, `^::error title=preflight::open no%0Asuch.yaml`, lines[0])
	assert.Equal(t, `::error title=out_of_range,file=a%2Cb%3A%25.yaml,line=6,col=7::100%25\n::x: unhealthy_threshold: must be 1 to 10, got 99`, lines[1])
	assert.Equal(t, `::error title=out_of_range,file=plan.json::google_compute_health_check.x: unhealthy_threshold: must be 1 to 10, got 99`, lines[2])
	assert.Regexp(t, `^::warning title=[\w-]+,file=net.yaml,line=6,col=7::net: `, lines[3])
}

func TestSARIFFormat(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-schema-2.1.0.json")
	require.NoError(t, err)
	validate := func(text string) error {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		return schema.Validate(log)
	}
	clean := succeed(t, probe, "check", "-format", "sarif", "-")
	require.NoError(t, validate(clean))
	assert.Contains(t, clean, `"results": []`)
	require.Error(t, validate(edit(clean, `"driver"`, `"drivr"`)), "the schema is in force")

	dir := t.TempDir()
	t.Chdir(dir)
	slow := edit(probe, "name: probe", "name: probe\n      timeout_sec: 9")
	got := preflight(t, slow, "check", "-format", "sarif", save(t, ".", "a b#.yaml", badProbe), save(t, dir, "net.yaml", doubtful), "-", "missing.yaml")
	assert.Equal(t, exitUnusable, got.code)
	require.NoError(t, validate(got.stdout))

	var log sarifLog
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &log))
	run := log.Runs[0]
	assert.False(t, run.Invocations[0].Successful)
	assert.Contains(t, run.Invocations[0].Notifications[0].Message.Text, "missing.yaml")
	require.Len(t, run.Results, 3)
	first := run.Results[0].Locations[0].Physical
	assert.Equal(t, []any{"a%20b%23.yaml", 6, 7}, []any{first.Artifact.URI, first.Region.Line, first.Region.Column})
	assert.Regexp(t, "^file:///.*/net.yaml$", run.Results[1].Locations[0].Physical.Artifact.URI)
	assert.Equal(t, "health-check-timeout", run.Results[2].RuleID)
	for i, level := range []string{"error", "warning", "error"} {
		assert.Equal(t, level, run.Results[i].Level)
		assert.Equal(t, run.Results[i].RuleID, run.Tool.Driver.Rules[i].ID)
		assert.NotEmpty(t, run.Tool.Driver.Rules[i].ShortDescription.Text)
	}
}

func TestRules(t *testing.T) {
	assert.Regexp(t, `(?m)^health-check-timeout\n    \S.*\n    Source: \S`, succeed(t, "", "rules"))
	assert.Contains(t, succeed(t, "", "rules"), " (only warns)")
	var rules []manifest.RuleInfo
	require.NoError(t, json.Unmarshal([]byte(succeed(t, "", "rules", "-json")), &rules))
	assert.Equal(t, manifest.Rules(), rules)
}
