package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// providerDir returns the folder of the Google provider's binary: TERRAFORM_PROVIDER_DIR, or where
// conda-forge installs it beside Terraform.
func providerDir(t *testing.T) string {
	t.Helper()
	terraform, err := exec.LookPath("terraform")
	if err != nil {
		t.Skip("terraform is not installed")
	}
	if dir := os.Getenv("TERRAFORM_PROVIDER_DIR"); dir != "" {
		return dir
	}
	found, _ := filepath.Glob(filepath.Join(filepath.Dir(terraform), "../plugins/*/hashicorp/google/*/*"))
	if len(found) == 0 {
		t.Skip("set TERRAFORM_PROVIDER_DIR to the folder that holds terraform-provider-google")
	}
	return found[0]
}

// terraformIn returns a function that runs Terraform in dir, unable to reach anything but loopback.
func terraformIn(t *testing.T, dir, provider string) func(args ...string) string {
	t.Helper()
	// The provider asks the metadata server and Google's OpenID host even when it has a token.
	refuser := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(refuser.Close)
	settings := save(t, dir, "cli.tfrc", fmt.Sprintf("provider_installation {\n dev_overrides {\n  \"hashicorp/google\" = %q\n }\n}\n", provider))
	env := append(os.Environ(), "HOME="+dir, "TF_CLI_CONFIG_FILE="+settings, "CHECKPOINT_DISABLE=1", "GCE_METADATA_HOST="+refuser.Listener.Addr().String())
	for _, name := range []string{"HTTP_PROXY=" + refuser.URL, "HTTPS_PROXY=" + refuser.URL, "NO_PROXY=127.0.0.1"} {
		env = append(env, name, strings.ToLower(name))
	}
	return func(args ...string) string {
		t.Helper()
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), "terraform", args...)
		command.Dir, command.Env, command.Stderr = dir, env, &stderr
		out, err := command.Output()
		require.NoError(t, err, "%s%s", out, &stderr)
		return string(out)
	}
}

func TestNothingIsLeftToPlanAfterTerraform(t *testing.T) {
	provider := providerDir(t)
	serve(t)
	type resource struct {
		Type       string          `json:"type"`
		Properties json.RawMessage `json:"properties"`
	}
	resources, blocks, none := map[string]resource{}, map[string]map[string]json.RawMessage{}, map[string]string{}
	for _, name := range []string{
		"gke-maintenance", "gke-extra-subnets", "gke-inline-windows", "health-https-named-port", "proxy-short-names",
		"region-health-tcp-redis", "region-proxy-mtls", "edge-cluster-local-ha-dual-stack", "metastore-autoscaling-limits",
	} {
		text, err := os.ReadFile("../../testdata/wire/" + name + ".json")
		require.NoError(t, err)
		var r resource
		require.NoError(t, json.Unmarshal(text, &r))
		if blocks[r.Type] == nil {
			blocks[r.Type] = map[string]json.RawMessage{}
		}
		resources[name], blocks[r.Type][name], none[name] = r, r.Properties, "none"
	}
	document := func(key string, value any) string {
		text, err := json.Marshal(map[string]any{key: value})
		require.NoError(t, err)
		return string(text)
	}
	dir := t.TempDir()
	save(t, dir, "main.tf.json", document("resource", blocks))
	save(t, dir, "provider.tf", "provider \"google\" {\n poll_interval = \"200ms\"\n}\n")
	terraform := terraformIn(t, dir, provider)

	terraform("plan", "-no-color", "-out=plan.bin")
	assert.Contains(t, succeed(t, terraform("show", "-json", "plan.bin"), "check", "-"), "9 resources checked")
	terraform("apply", "-no-color", "plan.bin")
	assert.Equal(t, none, actions(t, document("resources", resources)))

	terraform("plan", "-no-color", "-out=plan.bin")
	assert.Contains(t, succeed(t, terraform("show", "-json", "plan.bin"), "check", "-"), "9 resources checked")
}
