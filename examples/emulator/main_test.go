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

	"github.com/gcpspec/gcpspec/config"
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

func TestFlagsReachTheFake(t *testing.T) {
	// The status of a second insert shows whether the network exists and is ready.
	for _, tc := range []struct {
		flags, network string
		want           int
	}{
		{"-polls 1", "made", http.StatusOK},
		{"-polls 1", "missing", http.StatusOK},
		{"-polls 1 -check-references", "missing", http.StatusNotFound},
		{"-polls 2", "made", http.StatusBadRequest},
		{"-polls 1 -operation-time 1h", "made", http.StatusBadRequest},
	} {
		opts, err := parseFlags(strings.Fields(tc.flags), io.Discard)
		require.NoError(t, err)
		global := spectest.NewServer(t, opts...).Endpoint(config.Compute) + "projects/p/global/"
		insert := func(collection, body string) int {
			resp, err := http.Post(global+collection, "application/json", strings.NewReader(body))
			require.NoError(t, err)
			require.NoError(t, resp.Body.Close())
			return resp.StatusCode
		}
		require.Equal(t, http.StatusOK, insert("networks", `{"name": "made", "autoCreateSubnetworks": false}`))
		firewall := `{"name": "f", "allowed": [{"IPProtocol": "tcp"}], "network": "global/networks/` + tc.network + `"}`
		assert.Equal(t, tc.want, insert("firewalls", firewall), tc)
	}
}

func TestBadFlagsPrintTheUsage(t *testing.T) {
	for _, args := range []string{"-operation-time soon", "-nonsense", "8080"} {
		var stderr strings.Builder
		_, err := parseFlags(strings.Fields(args), &stderr)
		require.Error(t, err)
		assert.Contains(t, stderr.String(), "-check-references")
	}
}
