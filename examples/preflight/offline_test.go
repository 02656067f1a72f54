package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const probe = `resources:
  probe:
    type: google_compute_health_check
    properties:
      name: probe
      unhealthy_threshold: 3
      tcp_health_check: {port: 80}
  bucket:
    type: google_storage_bucket
`

var badProbe = strings.Replace(probe, "threshold: 3", "threshold: 99", 1)

func TestCheck(t *testing.T) {
	assert.Equal(t, result{exitOK, "1 resource checked, 1 skipped, 0 problems\n", ""}, preflight(t, probe, "check", "-"))

	dir := t.TempDir()
	good, bad := save(t, dir, "good.yaml", probe), save(t, dir, "bad.yaml", badProbe)
	problem := bad + ":6:7: probe: unhealthy_threshold: must be 1 to 10, got 99\n"
	assert.Equal(t, result{exitProblems, problem + "2 resources checked, 2 skipped, 1 problem\n", ""}, preflight(t, "", "check", good, bad))

	got := preflight(t, "", "check", filepath.Join(dir, "missing.yaml"), save(t, dir, "broken.json", `{"resources": `), bad)
	assert.Equal(t, exitUnusable, got.code)
	assert.Contains(t, got.stdout, problem, "the other files are still checked")
	assert.Contains(t, got.stderr, "missing.yaml")
	assert.Contains(t, got.stderr, "broken.json:1:")
}

func TestCheckAsJSON(t *testing.T) {
	assert.JSONEq(t, `[]`, succeed(t, probe, "check", "-json", "-"))
	got := preflight(t, badProbe, "check", "-", "-json")
	assert.Equal(t, exitProblems, got.code)
	assert.JSONEq(t, `[{"file": "<stdin>", "line": 6, "column": 7, "resource": "probe", "field": "unhealthy_threshold",
		"code": "out_of_range", "message": "must be 1 to 10, got 99"}]`, got.stdout)
}

func TestRuleFlags(t *testing.T) {
	const cluster = `{"resources": {"c": {"type": "google_container_cluster", "properties": {"name": "c", "release_channel": {"channel": "NIGHTLY"}}}}}`
	assert.Contains(t, preflight(t, cluster, "check", "-").stdout, "2 problems")
	assert.Contains(t, preflight(t, cluster, "check", "-allow-unknown-enums", "-").stdout, "1 problem")
	succeed(t, cluster, "check", "-allow-unknown-enums", "-skip-rules", "other, cluster-needs-nodes", "-")
}

func TestControlCharactersAreEscaped(t *testing.T) {
	serve(t)
	const name = `"a\e[2J\x9b\u202e\nb"`
	valid := strings.Replace(strings.Replace(probe, "  probe:", "  "+name+":", 1), "name: probe", "name: probe\n      description: "+name, 1)
	invalid := strings.Replace(valid, "threshold: 3", "threshold: "+name, 1)
	for _, run := range [][]string{
		{invalid, "check"}, {invalid, "check", "-json"}, {valid, "render"}, {valid, "plan"}, {valid, "plan", "-json"}, {valid, "apply"},
	} {
		got := preflight(t, run[0], append(run[1:], "-")...)
		assert.Contains(t, got.stdout, "[2J", run[1:])
		assert.NotRegexp(t, "[\x1b\u009b\u202e]|\nb", got.stdout+got.stderr, run[1:])
		assert.Equal(t, run[1] == "render" || len(run) == 3, json.Valid([]byte(got.stdout)), run[1:])
	}
	imported := succeed(t, "", "import", "gcp:compute:HealthCheck", "projects/demo-project/global/healthChecks/probe")
	assert.NotRegexp(t, "[\x1b\u009b\u202e]", imported)
	assert.Equal(t, map[string]string{"probe": "none"}, actions(t, imported))
}

func TestRender(t *testing.T) {
	got := preflight(t, probe, "render", "-")
	assert.Equal(t, exitProblems, got.code)
	assert.Contains(t, got.stderr, "probe: project: is required")

	t.Setenv("GOOGLE_PROJECT", "demo-project")
	assert.JSONEq(t, `{"probe": [{
		"method": "POST", "url": "https://compute.googleapis.com/compute/v1/projects/demo-project/global/healthChecks",
		"body": {"name": "probe", "type": "TCP", "unhealthyThreshold": 3, "tcpHealthCheck": {"port": 80}}
	}]}`, succeed(t, probe, "render", "-"))
}

func TestSchema(t *testing.T) {
	var schema struct{ Definitions map[string]json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(succeed(t, "", "schema")), &schema))
	assert.Contains(t, schema.Definitions, "container.Cluster")
}

func TestUsage(t *testing.T) {
	assert.Contains(t, succeed(t, "", "help"), "check FILE...")
	for _, args := range [][]string{
		{}, {"chek"}, {"check"}, {"check", "-nope", "-"}, {"render", "a", "b"}, {"schema", "x"}, {"apply", "-parallel", "0", "-"},
		{"import", "google_container_clustr", "projects/p/locations/l/clusters/c"}, {"import", "google_container_cluster", "c"},
	} {
		got := preflight(t, probe, args...)
		assert.Equal(t, exitUnusable, got.code, args)
		assert.NotEmpty(t, got.stderr, args)
		assert.Empty(t, got.stdout, args)
	}
}
