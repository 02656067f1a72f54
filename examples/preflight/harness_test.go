package main

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/spectest"
)

func TestMain(m *testing.M) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "GOOGLE_") || strings.HasPrefix(name, "GCLOUD_") || strings.HasPrefix(name, "CLOUDSDK_") {
			os.Unsetenv(name)
		}
	}
	m.Run()
}

// serve starts a fake, and points the environment at it.
func serve(t *testing.T) *spectest.Server {
	t.Helper()
	srv := spectest.NewServer(t, spectest.WithPolls(1))
	t.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "dummy")
	t.Setenv("GOOGLE_PROJECT", "demo-project")
	t.Setenv("GOOGLE_REGION", "us-central1")
	for _, service := range []config.Service{config.Container, config.Compute, config.EdgeContainer, config.DataprocMetastore} {
		t.Setenv("GOOGLE_"+strings.ToUpper(string(service))+"_CUSTOM_ENDPOINT", srv.Endpoint(service))
	}
	return srv
}

type result struct {
	code           int
	stdout, stderr string
}

// preflight runs the program with stdin as its standard input.
func preflight(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	code := (&tool{stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr, settings: []config.Option{config.WithPollInterval(time.Millisecond)}}).run(t.Context(), args)
	return result{code, stdout.String(), stderr.String()}
}

func succeed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := preflight(t, stdin, args...)
	require.Equal(t, exitOK, got.code, "%s%s", got.stdout, got.stderr)
	return got.stdout
}

func save(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// actions returns what plan would do to each resource.
func actions(t *testing.T, manifest string) map[string]string {
	t.Helper()
	var plans map[string]struct{ Action string }
	require.NoError(t, json.Unmarshal([]byte(succeed(t, manifest, "plan", "-json", "-")), &plans))
	byName := map[string]string{}
	for name, plan := range plans {
		byName[name] = plan.Action
	}
	return byName
}

// writes returns the method and last path segment of each write since the last call.
func writes(srv *spectest.Server) []string {
	var calls []string
	for _, request := range srv.Requests() {
		if request.Method != http.MethodGet {
			calls = append(calls, request.Method+" "+filepath.Base(request.URL.Path))
		}
	}
	srv.ResetRequests()
	return calls
}
