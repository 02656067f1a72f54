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
	parts := strings.Split(strings.ReplaceAll(out.String(), "projects/demo-project/", ""), "\n\n")
	require.Len(t, parts, 4)
	assert.Contains(t, parts[0], `compute.BackendService "api"`)
	assert.Contains(t, parts[0], "INTERNAL_MANAGED")
	assert.Equal(t, 11, strings.Count(parts[1], "\ncreate "))
	assert.Equal(t, []string{"create global/sslCertificates/web-2", "update global/targetHttpsProxies/web", "delete global/sslCertificates/web-1"},
		strings.Split(parts[2], "\n")[1:])
	assert.Equal(t, 11, strings.Count(parts[3], "\ndelete "))
}
