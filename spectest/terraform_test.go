package spectest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/tftest"
)

// The provider is a client that we did not write, and its plan shows any read that differs from a write.
func TestTerraformManagesEveryComputeKind(t *testing.T) {
	dir := t.TempDir()
	terraform := tftest.In(t, dir)
	source, err := os.ReadFile("testdata/compute.tf")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.tf"), source, 0o600))

	srv := NewServer(t, WithReferenceChecks())
	certificate, privateKey := newKeyPair(t)
	t.Setenv("TF_VAR_endpoint", srv.Endpoint(config.Compute))
	t.Setenv("TF_VAR_certificate", certificate)
	t.Setenv("TF_VAR_private_key", privateKey)
	t.Setenv("TF_CLI_ARGS", "-no-color -input=false")

	// typesIn returns the types of the resources that Terraform reports with one of the words.
	typesIn := func(output, words string) (types []string) {
		for _, match := range regexp.MustCompile(`(?m)^(\w+)\.\w+: (`+words+`) complete`).FindAllStringSubmatch(output, -1) {
			types = append(types, match[1])
		}
		slices.Sort(types)
		return slices.Compact(types)
	}
	apply := func(changed bool) string {
		t.Setenv("TF_VAR_changed", strconv.FormatBool(changed))
		output := terraform("apply", "-auto-approve")
		terraform("plan", "-detailed-exitcode") // fails if anything is left to do
		return output
	}

	all := typesIn(apply(false), "Creation")
	assert.Len(t, all, 24)

	changes := apply(true)
	assert.Equal(t, all, typesIn(changes, "Modifications|Creation"))
	assert.Equal(t, []string{
		"google_compute_managed_ssl_certificate", "google_compute_region_network_endpoint_group",
		"google_compute_region_ssl_certificate", "google_compute_ssl_certificate",
	}, typesIn(changes, "Creation"), "only the kinds that have no update are replaced")

	assert.Equal(t, all, typesIn(terraform("destroy", "-auto-approve"), "Destruction"))
	srv.mu.Lock()
	defer srv.mu.Unlock()
	assert.Empty(t, srv.records)
}
