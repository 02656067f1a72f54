package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const site = `resources:
  proxy:
    type: gcp:compute:TargetHttpsProxy
    properties: {name: web, urlMap: web, sslCertificates: [cert-1], sslPolicy: modern}
  cert:
    type: gcp:compute:ManagedSslCertificate
    properties: {name: cert-1, managed: {domains: [example.com]}}
`

func TestAnApprovedPlanRotatesACertificateAndRemovesASetting(t *testing.T) {
	srv, dir := serve(t), t.TempDir()
	succeed(t, site, "apply", "-")
	writes(srv)
	last, saved := save(t, dir, "last.yaml", site), filepath.Join(dir, "plan.json")
	next := edit(site, "cert-1", "cert-2", ", sslPolicy: modern", "")

	planned := preflight(t, next, "plan", "-previous", last, "-out", saved, "-detailed-exitcode", "-")
	assert.Equal(t, exitChanges, planned.code)
	assert.Empty(t, planned.stderr)
	assert.Contains(t, planned.stdout, "cert (previous): projects/demo-project/global/sslCertificates/cert-1: delete\n")
	assert.Contains(t, planned.stdout, "1 to update, 1 to create, 1 to delete\n")

	assert.Contains(t, preflight(t, next, "apply", "-previous", last, "-").stderr, consentHint)
	stale := preflight(t, edit(next, "urlMap: web", "urlMap: other"), "apply", "-previous", last, "-plan", saved, "-allow-replace", "-")
	assert.Equal(t, exitProblems, stale.code)
	assert.Contains(t, stale.stderr, "stale")
	assert.Contains(t, stale.stderr, "nothing was written")
	require.Empty(t, writes(srv))

	text, err := os.ReadFile(saved)
	require.NoError(t, err)
	asSavedOnWindows := save(t, dir, "plan.json", "\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n"))
	assert.Contains(t, succeed(t, next, "apply", "-previous", last, "-plan", asSavedOnWindows, "-"), "1 updated, 1 created, 1 deleted\n")
	assert.Equal(t, []string{"POST sslCertificates", "POST setSslCertificates", "POST setSslPolicy", "DELETE cert-1"}, writes(srv))
	succeed(t, next, "plan", "-previous", last, "-detailed-exitcode", "-")
}

func TestAFileThatIsNoSavedPlanIsRefused(t *testing.T) {
	srv, dir := serve(t), t.TempDir()
	for text, reason := range map[string]string{
		succeed(t, site, "plan", "-json", "-"):              "not a plan saved by plan -out",
		`{"format_version": "1.2", "resource_changes": []}`: "not a plan saved by plan -out",
		site:                                   "not a plan saved by plan -out",
		`{"format_version": 2, "members": []}`: "format_version 2",
	} {
		got := preflight(t, site, "apply", "-plan", save(t, dir, "plan.json", text), "-")
		assert.Equal(t, exitUnusable, got.code)
		assert.Contains(t, got.stderr, reason)
	}
	assert.Equal(t, exitUnusable, preflight(t, site, "apply", "-plan", "", "-").code)
	assert.Contains(t, preflight(t, site, "apply", "-previous", save(t, dir, "last.yaml", badProbe), "-").stderr, "last.yaml:")
	assert.Empty(t, writes(srv))
}

func TestMermaidDrawsEachNeedAndKeepsNamesAsText(t *testing.T) {
	serve(t)
	chart := succeed(t, edit(site, "  cert:", "  '\"]<b>```':"), "plan", "-mermaid", "-")
	assert.Equal(t, `flowchart LR
  n1["proxy<br>compute.TargetHTTPSProxy<br>to create"]:::create
  n0["#34;#93;#60;b#62;#96;#96;#96;<br>compute.ManagedSSLCertificate<br>to create"]:::create
  n1 --> n0
`+mermaidStyles, chart)
}

func TestImportCanLeaveOutDefaults(t *testing.T) {
	serve(t)
	succeed(t, gke, "apply", "-")
	args := []string{"import", "google_container_cluster", "projects/demo-project/locations/us-central1/clusters/web"}
	full, short := succeed(t, "", args...), succeed(t, "", append(args, "-without-defaults")...)
	assert.Less(t, 2*strings.Count(short, "\n"), strings.Count(full, "\n"))
	assert.Equal(t, map[string]string{"web": "none"}, actions(t, short))
}
