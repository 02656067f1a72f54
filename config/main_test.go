package config_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

// TestMain hides the machine's own Google settings, and keeps every connection on loopback.
func TestMain(m *testing.M) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		for _, mark := range []string{"GOOGLE_", "GCLOUD_", "CLOUDSDK_", "USER_PROJECT_OVERRIDE"} {
			if strings.Contains(name, mark) {
				_ = os.Unsetenv(name)
			}
		}
	}
	_ = os.Setenv("GCE_METADATA_HOST", "127.0.0.1:0")
	// Google's libraries clone this transport for their token requests.
	http.DefaultTransport = &http.Transport{DialContext: dialLoopback}
	m.Run()
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	if target, _ := netip.ParseAddrPort(address); !target.Addr().IsLoopback() {
		return nil, fmt.Errorf("%s is not on loopback", address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

func mustNew(t *testing.T, opts ...config.Option) *config.Config {
	t.Helper()
	cfg, err := config.New(opts...)
	require.NoError(t, err)
	return cfg
}

func mustFromEnv(t *testing.T, opts ...config.Option) *config.Config {
	t.Helper()
	cfg, err := config.FromEnv(opts...)
	require.NoError(t, err)
	return cfg
}
