package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/spectest"
)

// The pool comes first, so that the file's order is the wrong one.
const gke = `resources:
  pool:
    type: gcp:container:NodePool
    properties: {name: batch, cluster: web, nodeCount: 1}
  web:
    type: gcp:container:Cluster
    properties: {name: web, description: first, initialNodeCount: 1, deletionProtection: false}
`

func edit(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func TestLifecycle(t *testing.T) {
	srv := serve(t)
	assert.Equal(t, map[string]string{"pool": "create", "web": "create"}, actions(t, gke))
	out := succeed(t, gke, "apply", "-")
	assert.Equal(t, []string{"POST clusters", "POST nodePools"}, writes(srv))
	assert.Contains(t, out, "web: create cluster running\n")
	assert.True(t, strings.HasSuffix(out, "\n2 created\n"), out)
	assert.NotContains(t, out, "\x1b")

	larger := edit(gke, "nodeCount: 1", "nodeCount: 3")
	assert.Contains(t, succeed(t, larger, "plan", "-"), "  ~ node_count: 1 -> 3\n")
	assert.Contains(t, succeed(t, larger, "apply", "-"), "1 updated, 1 unchanged\n")
	assert.Equal(t, []string{"POST batch:setSize"}, writes(srv))

	imported := succeed(t, "", "import", "google_container_cluster", "projects/demo-project/locations/us-central1/clusters/web")
	succeed(t, imported, "check", "-")
	assert.Equal(t, map[string]string{"web": "none"}, actions(t, imported))
	assert.NotContains(t, imported, "self_link")

	assert.Contains(t, succeed(t, gke, "delete", "-"), "2 deleted\n")
	assert.Equal(t, []string{"DELETE batch", "DELETE web"}, writes(srv))
	assert.Contains(t, succeed(t, gke, "delete", "-"), "2 already gone\n")
}

func TestNothingIsWrittenUnlessAllOfTheFileMayBe(t *testing.T) {
	srv := serve(t)
	succeed(t, gke, "apply", "-")
	writes(srv)
	larger := edit(gke, "nodeCount: 1", "nodeCount: 3")
	const plan = `{"format_version": "1.2", "resource_changes": []}`
	for name, c := range map[string]struct {
		file, reason string
		args         []string
	}{
		"mistake":              {larger + edit(badProbe, "resources:\n", ""), "unhealthy_threshold", []string{"apply"}},
		"reference":            {edit(larger, "first", `"${note}"`), "${note}", []string{"apply"}},
		"replacement":          {edit(larger, "first", "second"), "-allow-replace", []string{"apply"}},
		"protected replace":    {edit(larger, "first", "second", "false", "true"), "deletion_protection", []string{"apply", "-allow-replace"}},
		"protected pool":       {edit(gke, "first", "second", "nodeCount: 1", "deletionPolicy: PREVENT"), "PREVENT", []string{"apply", "-allow-replace"}},
		"abandoned pool":       {edit(gke, "first", "second", "nodeCount: 1", "deletionPolicy: ABANDON"), "ABANDON", []string{"apply", "-allow-replace"}},
		"pool unfit to create": {edit(gke, "first", "second", "nodeCount: 1", "nodeCount: 1, initialNodeCount: 1"), "initial_node_count", []string{"apply", "-allow-replace"}},
		"abandoned replace":    {edit(larger, "description: first", "description: second, deletionPolicy: ABANDON"), "ABANDON", []string{"apply", "-allow-replace"}},
		"unlisted pool":        {edit(gke, "initialNodeCount: 1", "nodePools: [{name: default-pool}]"), "would delete this pool", []string{"apply", "-allow-replace"}},
		"protected delete":     {edit(gke, ", deletionProtection: false", ""), "deletion_protection", []string{"delete"}},
		"prevented delete":     {edit(gke, "description: first", "deletionPolicy: PREVENT"), "PREVENT", []string{"delete"}},
		"Terraform plan":       {plan, "Terraform's state", []string{"apply"}},
	} {
		got := preflight(t, c.file, append(c.args, "-")...)
		assert.NotEqual(t, exitOK, got.code, name)
		assert.Contains(t, got.stderr, c.reason, name)
		assert.Empty(t, writes(srv), name)
	}
}

func TestReplacingAClusterRestoresItsPools(t *testing.T) {
	srv := serve(t)
	succeed(t, gke, "apply", "-")
	writes(srv)
	assert.Equal(t, map[string]string{"pool": "replace", "web": "replace"}, actions(t, edit(gke, "first", "second")))
	assert.Contains(t, succeed(t, edit(gke, "first", "second"), "apply", "-allow-replace", "-"), "2 replaced\n")
	assert.Equal(t, []string{"DELETE batch", "DELETE web", "POST clusters", "POST nodePools"}, writes(srv))
}

func TestAbandonedResourcesStay(t *testing.T) {
	srv := serve(t)
	kept := edit(probe, "name: probe", "name: probe\n      deletion_policy: ABANDON")
	succeed(t, kept, "apply", "-")
	assert.Contains(t, succeed(t, kept, "delete", "-"), "1 abandoned, 1 skipped\n")
	assert.Equal(t, []string{"POST healthChecks"}, writes(srv))
}

func TestAnAbandonedPoolGoesWithItsCluster(t *testing.T) {
	serve(t)
	kept := edit(gke, "nodeCount: 1", "deletionPolicy: ABANDON")
	succeed(t, kept, "apply", "-")
	assert.Contains(t, succeed(t, kept, "delete", "-"), "pool: left to go with its cluster\n")
}

func TestProtectionThatGoogleHoldsStopsTheWholeDelete(t *testing.T) {
	srv := serve(t)
	const lake = "  lake: {type: google_dataproc_metastore_service, properties: {service_id: lake, deletion_protection: true}}\n"
	succeed(t, gke+lake, "apply", "-")
	writes(srv)
	assert.Contains(t, preflight(t, gke+edit(lake, ", deletion_protection: true", ""), "delete", "-").stderr, "deletion_protection")
	assert.Empty(t, writes(srv))
}

func TestCheckLeavesMixedPoolsToTerraform(t *testing.T) {
	succeed(t, edit(gke, "initialNodeCount: 1", "nodePools: [{name: system}]"), "check", "-")
}

func TestRulesOfCreationSpareWhatExists(t *testing.T) {
	serve(t)
	noNodes := edit(gke, " initialNodeCount: 1,", "")
	assert.Contains(t, preflight(t, noNodes, "plan", "-").stderr, "<stdin>:5:3: web: initial_node_count")
	succeed(t, gke, "apply", "-")
	assert.Equal(t, map[string]string{"pool": "none", "web": "none"}, actions(t, noNodes))
}

func TestAFailureHoldsBackOnlyItsDependants(t *testing.T) {
	srv := serve(t)
	srv.FailNextOperation("out of quota", spectest.OnMethod(http.MethodPost), spectest.OnPath("/clusters"))
	got := preflight(t, gke+edit(probe, "resources:\n", ""), "apply", "-")
	assert.Equal(t, exitProblems, got.code)
	assert.Contains(t, got.stderr, "out of quota")
	assert.Contains(t, got.stdout, "1 not started, 1 failed, 1 created, 1 skipped\n")
	assert.ElementsMatch(t, []string{"POST clusters", "POST healthChecks"}, writes(srv))
}

func TestBoardRedrawsOnATerminal(t *testing.T) {
	var screen strings.Builder
	b := newBoard(&screen)
	b.columns, b.rows = 12, 24
	b.update("web", gcpspec.Progress{Message: "create cluster running"})
	b.update("db", gcpspec.Progress{Message: "running"})
	b.finish("web", "created")
	assert.Equal(t, "web: create\n"+"\x1b[1A\x1b[Jdb: running\nweb: create\n"+"\x1b[2A\x1b[Jweb: created\ndb: running\n", screen.String())
}
