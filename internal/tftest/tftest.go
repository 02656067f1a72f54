// Package tftest runs the real Terraform and its Google provider in a test.
package tftest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// In returns a function that runs Terraform in dir, unable to reach anything but loopback, and
// returns its output. It skips the test if Terraform or the provider is not installed.
func In(t *testing.T, dir string) func(args ...string) string {
	t.Helper()
	settings := filepath.Join(dir, "cli.tfrc")
	overrides := fmt.Sprintf("provider_installation {\n dev_overrides {\n  \"hashicorp/google\" = %q\n }\n}\n", providerDir(t))
	require.NoError(t, os.WriteFile(settings, []byte(overrides), 0o600))

	// The provider asks the metadata server and Google's OpenID host even when it has a token.
	refuser := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(refuser.Close)
	env := []string{"HOME=" + dir, "TF_CLI_CONFIG_FILE=" + settings, "CHECKPOINT_DISABLE=1", "GCE_METADATA_HOST=" + refuser.Listener.Addr().String()}
	for _, name := range []string{"HTTP_PROXY=" + refuser.URL, "HTTPS_PROXY=" + refuser.URL, "NO_PROXY=127.0.0.1"} {
		env = append(env, name, strings.ToLower(name))
	}
	return func(args ...string) string {
		t.Helper()
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), "terraform", args...) //nolint:gosec // the test's own arguments
		command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), env...), &stderr
		out, err := command.Output()
		require.NoError(t, err, "%s%s", out, &stderr)
		return string(out)
	}
}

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
