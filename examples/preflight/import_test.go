package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

func TestImportNamesWhatNoFieldHolds(t *testing.T) {
	srv := serve(t)
	const name = "projects/demo-project/global/healthChecks/probe"
	succeed(t, probe, "apply", "-")
	assert.NotContains(t, succeed(t, "", "import", "google_compute_health_check", name), "#")

	require.NoError(t, srv.Patch(config.Compute, name, `{"novelty": "on", "odd\nresources: {}": 1}`))
	imported := succeed(t, "", "import", "google_compute_health_check", name)
	assert.Contains(t, imported, "\n#   novelty\n")
	assert.Equal(t, map[string]string{"probe": "none"}, actions(t, imported))
}

func TestImportReadsBeta(t *testing.T) {
	srv := serve(t)
	succeed(t, gke, "apply", "-")
	for flag, version := range map[string]string{"-beta": "/v1beta1/", "-beta=false": "/v1/"} {
		srv.ResetRequests()
		succeed(t, "", "import", flag, "google_container_cluster", "projects/demo-project/locations/us-central1/clusters/web")
		assert.Contains(t, srv.Requests()[0].URL.Path, version)
	}
}

func TestExtraIsApplied(t *testing.T) {
	serve(t)
	text := edit(probe, "name: probe", "name: probe\n      extra: {description: first}")
	succeed(t, text, "apply", "-")
	assert.Equal(t, map[string]string{"probe": "none"}, actions(t, text))
	assert.Contains(t, succeed(t, edit(text, "first", "second"), "plan", "-"), `"first" -> "second"`)
}
