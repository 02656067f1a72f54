//go:build unix

package config_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
)

// stalledFile returns the path of a file whose readers wait until the test ends, as on a hung mount.
func stalledFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "key.json")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	writer, err := os.OpenFile(path, os.O_RDWR, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = writer.Close() })
	return path
}

func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

// A verb or a Close that waited for the credentials would hang these tests.
func TestStalledCredentialsHoldNothingPastItsContext(t *testing.T) {
	release := make(chan struct{})
	silent, _ := failingIssuer(t, 99, func(http.ResponseWriter, *http.Request) { <-release })
	t.Cleanup(func() { close(release) })

	for name, credentials := range map[string]string{"file": stalledFile(t), "token": silent.key("robot")} {
		t.Run(name, func(t *testing.T) {
			_, client := connect(t, config.WithCredentials(credentials))
			patient, giveUp := context.WithCancel(t.Context())
			waiting := make(chan error)
			go func() {
				_, err := gcpspec.Get(patient, client, edgeCluster())
				waiting <- err
			}()
			for _, resource := range oneOfEachService() {
				_, err := gcpspec.Get(briefly(t), client, resource)
				require.ErrorIs(t, err, context.DeadlineExceeded)
			}
			require.NoError(t, client.Close())
			giveUp()
			require.Error(t, <-waiting)
		})
	}
}

func TestAuthCredentialsEndsWithItsContext(t *testing.T) {
	_, err := mustNew(t, config.WithCredentials(stalledFile(t))).AuthCredentials(briefly(t))
	require.ErrorIs(t, err, context.DeadlineExceeded)
}
