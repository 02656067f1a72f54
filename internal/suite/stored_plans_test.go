package suite

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

// These tests hold the promise that a plan which one release saved, every later one applies.

func TestAStoredPlanStillApplies(t *testing.T) {
	srv, client := servicetest.Connect(t)
	want := &compute.Subnetwork{
		Name: "nodes", Project: project, Region: region, Network: "default", IPCIDRRange: "10.0.0.0/24",
		PrivateIPGoogleAccess: new(true),
		SecondaryIPRanges:     []compute.SubnetworkSecondaryRange{{RangeName: "pods", IPCIDRRange: "10.8.0.0/16"}},
	}
	last := with(t, want, `{"description": "old", "private_ip_google_access": false,
		"secondary_ip_ranges": [{"range_name": "pods", "ip_cidr_range": "10.4.0.0/16"}]}`)
	createAsStored(t, srv, client, last)
	previous := gcpspec.Previous(last)

	plan := storedPlan(t, srv, "gcpspec.Plan.v1.json", mustPlan(t, client, want, previous))
	assert.Equal(t, 1, plan.FormatVersion)
	assert.Len(t, plan.Warnings, 1)

	requireStale(t, srv, client, with(t, want, `{"ip_cidr_range": "10.0.0.0/23"}`), gcpspec.Expect(plan))
	mustApply(t, client, want, previous, gcpspec.Expect(plan))
	requireSettled(t, client, want)
}

func TestAStoredPlanIsStillConsentToDeleteAPool(t *testing.T) {
	srv, client := servicetest.Connect(t)
	want := with(t, gkeCluster("c"), `{"initial_node_count": null, "node_pools": [{"name": "kept", "node_count": 1}]}`)
	mustApply(t, client, with(t, want, `{"node_pools": [{"name": "kept", "node_count": 1}, {"name": "old", "node_count": 1}]}`))

	plan := storedPlan(t, srv, "gcpspec.Plan.pool.json", mustPlan(t, client, want))
	require.Len(t, plan.Blockers, 1)
	assert.ErrorIs(t, plan.Blockers[0], gcpspec.ErrReplaceRequired)

	require.ErrorIs(t, errOf(gcpspec.Apply(t.Context(), client, want)), gcpspec.ErrReplaceRequired)
	requireStale(t, srv, client, want, gcpspec.Expect(plan))

	// A pool is known by its instance groups, and the plan deletes only the one that had these.
	const group = "https://www.googleapis.com/compute/v1/projects/demo-project/zones/us-central1-a/instanceGroupManagers/gke-c-old-01c773d1-grp"
	require.NoError(t, srv.Patch(config.Container, plan.Resource+"/nodePools/old", `{"instanceGroupUrls": ["`+group+`"]}`))
	assert.Len(t, mustApply(t, client, want, gcpspec.Expect(plan)).NodePools, 1)
}

func TestAStoredStackPlanIsStillConsent(t *testing.T) {
	srv, client := servicetest.Connect(t)
	old := stack.New(proxy("replaced"), healthCheck("updated"), healthCheck("kept"), healthCheck("removed"))
	for _, member := range old.Members() {
		createAsStored(t, srv, client, member)
	}
	updated := with(t, healthCheck("updated"), `{"check_interval_sec": 30}`)
	site := stack.New(
		with(t, proxy("replaced"), `{"description": "new"}`), updated, healthCheck("kept"),
		&compute.BackendService{Name: "created", Project: project, HealthChecks: []string{"updated"}},
	).Using(stack.Previous(old))
	fresh, err := site.PlanFor(t.Context(), client)
	require.NoError(t, err)

	plan := storedPlan(t, srv, "stack.Plan.v1.json", fresh)
	assert.Equal(t, 1, plan.FormatVersion)

	require.ErrorIs(t, errOf(site.Apply(t.Context(), client)), gcpspec.ErrReplaceRequired)
	*updated.CheckIntervalSec = 60
	require.ErrorIs(t, errOf(site.Apply(t.Context(), client, stack.Expect(plan))), gcpspec.ErrPlanStale)
	*updated.CheckIntervalSec = 30
	require.NoError(t, errOf(site.Apply(t.Context(), client, stack.Expect(plan))))

	left, err := site.PlanFor(t.Context(), client)
	require.NoError(t, err)
	assert.False(t, left.HasChanges(), "%s", left)
	assert.ErrorIs(t, errOf(gcpspec.Get(t.Context(), client, healthCheck("removed"))), gcpspec.ErrNotFound)
}

// createAsStored makes the very Compute resource that the stored plans read: their deletes are for no other.
func createAsStored(t *testing.T, srv *spectest.Server, client *gcpspec.Client, r gcpspec.Resource) {
	t.Helper()
	name, err := gcpspec.FullName(mustApply(t, client, r))
	require.NoError(t, err)
	require.NoError(t, srv.Patch(config.Compute, name, `{"id": "42", "creationTimestamp": "2026-01-02T03:04:05.000-08:00"}`))
}

// storedPlan returns the plan in a file, having checked that it decodes whole. With -update it
// first stores fresh, if there is no such file.
func storedPlan[P any](t *testing.T, srv *spectest.Server, name string, fresh *P) *P {
	t.Helper()
	file := filepath.Join(storedDir, name)
	if _, err := os.Stat(file); err != nil && *update {
		text, err := json.MarshalIndent(fresh, "", " ")
		require.NoError(t, err)
		text = []byte(strings.NewReplacer(
			srv.Endpoint(config.Compute), "https://compute.googleapis.com/compute/v1/",
			srv.Endpoint(config.Container), "https://container.googleapis.com/v1/",
		).Replace(string(text)))
		require.NoError(t, os.WriteFile(file, append(text, '\n'), 0o644))
	}
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	decoder, plan := json.NewDecoder(bytes.NewReader(text)), new(P)
	decoder.DisallowUnknownFields()
	require.NoError(t, decoder.Decode(plan))
	again, err := json.Marshal(plan)
	require.NoError(t, err)
	require.JSONEq(t, string(text), string(again))
	return plan
}
