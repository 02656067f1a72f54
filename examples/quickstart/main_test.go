package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTour(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(t.Context(), &out))
	for _, line := range []string{
		"control_plane.local.node_count (out_of_range): must be 1 or 3, got 2",
		`"projects/demo-project/locations/us-central1"`,
		"Edge cluster store-12 is RUNNING",
		"GKE cluster web is RUNNING",
		"~ node_pools[0].autoscaling.max_node_count: 5 -> 8",
		"clusters/web: no change",
	} {
		assert.Contains(t, out.String(), line)
	}
}
