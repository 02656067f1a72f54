package edgecontainer_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// This package's tests use spectest, so what holds for them holds for a user's tests too.
func TestNoOtherServicesClientIsCompiled(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-test", ".").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(out))
	require.Contains(t, packages, "cloud.google.com/go/edgecontainer/apiv1")
	require.Contains(t, packages, "github.com/gcpspec/gcpspec/spectest")

	for _, other := range []string{"compute", "container", "metastore"} {
		assert.NotContains(t, packages, "cloud.google.com/go/"+other+"/apiv1")
		assert.NotContains(t, packages, "google.golang.org/api/"+other+"/v1")
	}
	// The fake reads the smaller APIs' messages, but Compute's alone take over a gigabyte to build.
	assert.NotContains(t, packages, "cloud.google.com/go/compute/apiv1/computepb")
}
