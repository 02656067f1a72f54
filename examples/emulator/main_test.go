package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/spectest"
)

func TestServePrintsEndpointsAndStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	reader, writer := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- serve(ctx, writer)
		_ = writer.Close()
	}()

	lines := bufio.NewScanner(reader)
	var line string
	for _, service := range []string{"CONTAINER", "COMPUTE", "EDGECONTAINER", "DATAPROC_METASTORE"} {
		require.True(t, lines.Scan())
		line = lines.Text()
		assert.Regexp(t, `^GOOGLE_`+service+`_CUSTOM_ENDPOINT=http://127\.0\.0\.1:\d+/\w+/v1/$`, line)
	}
	_, metastore, _ := strings.Cut(line, "=")
	resp, err := http.Get(metastore + "projects/p/locations/l/services")
	require.NoError(t, err)
	require.NoError(t, resp.Body.Close())
	assert.Equal(t, http.StatusOK, resp.StatusCode)

	stop()
	require.NoError(t, <-done)
}

func TestServeReportsABadAddress(t *testing.T) {
	require.ErrorContains(t, serve(t.Context(), io.Discard, spectest.WithAddr("127.0.0.1:99999")), "invalid port")
}
