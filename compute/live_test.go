package compute_test

import (
	"context"
	"crypto/rand"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/spectest"
)

// TestLive makes, changes and deletes one health check in a real project, with the environment's credentials.
func TestLive(t *testing.T) {
	project := os.Getenv("GCPSPEC_LIVE_PROJECT")
	if project == "" {
		t.Skip("set GCPSPEC_LIVE_PROJECT to run against Google")
	}
	cfg, err := config.FromEnv(config.WithProject(project))
	require.NoError(t, err)
	runLifecycle(t, cfg)
}

// TestRehearsal keeps the steps of TestLive working.
func TestRehearsal(t *testing.T) { runLifecycle(t, spectest.NewServer(t).Config()) }

func runLifecycle(t *testing.T, cfg *config.Config) {
	ctx := t.Context()
	client, err := gcpspec.NewClient(ctx, cfg)
	require.NoError(t, err)
	defer client.Close()
	check, err := compute.NewHealthCheck("gcpspec-test-"+strings.ToLower(rand.Text()[:8]), compute.WithHTTP(8080, "/healthz"))
	require.NoError(t, err)
	expect := func(action gcpspec.Action, want *compute.HealthCheck) {
		t.Helper()
		plan, err := gcpspec.PlanFor(ctx, client, want)
		require.NoError(t, err)
		require.Equal(t, action, plan.Action, plan)
	}

	expect(gcpspec.ActionCreate, check)
	defer func() {
		ctx := context.WithoutCancel(ctx)
		assert.NoError(t, gcpspec.Delete(ctx, client, check))
		_, err := gcpspec.Get(ctx, client, check)
		assert.ErrorIs(t, err, gcpspec.ErrNotFound)
	}()
	_, err = gcpspec.Create(ctx, client, check)
	require.NoError(t, err)
	expect(gcpspec.ActionNone, check)

	check.UnhealthyThreshold = new(int32(4))
	expect(gcpspec.ActionUpdate, check)
	live, err := gcpspec.Apply(ctx, client, check)
	require.NoError(t, err)
	assert.Equal(t, check.UnhealthyThreshold, live.UnhealthyThreshold)
	expect(gcpspec.ActionNone, gcpspec.Export(live))
}
