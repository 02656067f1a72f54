package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoNameIsTakenForACommand(t *testing.T) {
	serve(t)
	for _, name := range []string{"::error::x", " ::error::x", "a ##[error]x", "##vso[task.complete]"} {
		named := func(text string) string { return edit(text, "  probe:", fmt.Sprintf("  %q:", name)) }
		for _, command := range []string{"check", "render", "plan", "apply", "delete"} {
			for _, text := range []string{probe, badProbe} {
				got := preflight(t, named(text), command, "-")
				assert.NotRegexp(t, `(?m)^\s*::|##(vso)?\[`, got.stdout+"\n"+got.stderr, command)
			}
		}
		var calls map[string]json.RawMessage
		assert.NoError(t, json.Unmarshal([]byte(succeed(t, named(probe), "render", "-")), &calls))
		assert.Contains(t, calls, name)
	}

	t.Chdir(t.TempDir())
	assert.NotRegexp(t, `^::`, preflight(t, "", "check", save(t, ".", "::error::x", badProbe)).stdout)
}

// terraformPlan is a plan, on one line, that creates a health check.
func terraformPlan(after, sensitive string) string {
	return `{"format_version": "1.2", "resource_changes": [{"address": "google_compute_health_check.x", "type": "google_compute_health_check", "change": ` +
		`{"actions": ["create"], "after_sensitive": {` + sensitive + `}, "after": {"name": "probe", "tcp_health_check": [{"port": 80}], ` + after + `}}}]}`
}

func TestSensitiveValuesAreComparedAndNotPrinted(t *testing.T) {
	serve(t)
	succeed(t, edit(probe, "name: probe", "name: probe\n      description: hunter-old"), "apply", "-")
	assert.Contains(t, succeed(t, terraformPlan(`"description": "hunter-old"`, `"description": true`), "plan", "-"), "1 unchanged")
	for _, args := range [][]string{{"render", "-"}, {"plan", "-"}, {"plan", "-json", "-"}} {
		assert.Contains(t, succeed(t, terraformPlan(`"description": "hunter-new"`, ""), args...), "hunter")
		hidden := succeed(t, terraformPlan(`"description": "hunter-new"`, `"description": true`), args...)
		assert.NotContains(t, hidden, "hunter")
		assert.Contains(t, hidden, "(sensitive)")
	}
}

func TestAProxysErrorPageIsShortAndIsNotAbsence(t *testing.T) {
	serve(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "<html>\n::error::x\x1b[2J"+strings.Repeat("no such route\n", 80_000), http.StatusNotFound)
	}))
	defer proxy.Close()
	t.Setenv("GOOGLE_COMPUTE_CUSTOM_ENDPOINT", proxy.URL+"/compute/v1/")
	for _, command := range []string{"plan", "delete"} {
		got := preflight(t, probe, command, "-")
		assert.Equal(t, exitProblems, got.code)
		assert.Empty(t, got.stdout)
		assert.Contains(t, got.stderr, "no such route")
		assert.Less(t, len(got.stderr), 5000)
		assert.NotRegexp(t, `(?m)^::|\x1b|u001b`, got.stderr)
	}
}

func TestADeleteThatFailsOverSomethingElseIsNotAlreadyGone(t *testing.T) {
	serve(t)
	google := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.Method == http.MethodDelete || strings.Contains(r.URL.Path, "/operations/") {
			fmt.Fprint(w, `{"name": "op", "status": "DONE", "error": {"code": 5, "message": "the subnetwork was not found"}}`)
		} else {
			fmt.Fprint(w, `{"name": "web", "id": "1", "status": "RUNNING", "selfLink": "https://container.googleapis.com/v1/projects/demo-project/locations/us-central1/clusters/web"}`)
		}
	}))
	defer google.Close()
	t.Setenv("GOOGLE_CONTAINER_CUSTOM_ENDPOINT", google.URL+"/v1/")
	got := preflight(t, "resources: {web: {type: google_container_cluster, properties: {name: web, initial_node_count: 1, deletion_protection: false}}}", "delete", "-")
	assert.Equal(t, exitProblems, got.code)
	assert.Contains(t, got.stdout, "1 failed")
	assert.Contains(t, got.stderr, "the subnetwork was not found")
}
