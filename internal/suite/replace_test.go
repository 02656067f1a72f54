package suite

import (
	"fmt"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestReplacementNeedsConsentAndAValidConfig(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, gkeCluster("c"))
	srv.ResetRequests()
	moved := with(t, gkeCluster("c"), `{"description": "new", "resource_labels": {"a": "1"}}`)

	plan := mustPlan(t, client, moved)
	require.Equal(t, gcpspec.ActionReplace, plan.Action)

	_, err := gcpspec.Apply(t.Context(), client, moved)
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	_, err = gcpspec.Reconcile(t.Context(), client, moved)
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	_, err = gcpspec.Apply(t.Context(), client, with(t, moved, `{"initial_node_count": null}`), gcpspec.AllowReplace())
	assert.Equal(t, []string{"initial_node_count"}, fieldsOf(problemsOf(t, err)), "fit for an update, but not for a create")
	assert.Empty(t, writes(srv))

	mustApply(t, client, moved, gcpspec.AllowReplace())
	requireSent(t, srv, plan)
}

func TestInlinePoolsNeverReplaceTheirCluster(t *testing.T) {
	srv, client := servicetest.Connect(t)
	pools := func(list string) *container.Cluster {
		return with(t, gkeCluster("c"), `{"initial_node_count": null, "node_pools": `+list+`}`)
	}
	mustApply(t, client, pools(`[{"name": "a", "node_count": 1}, {"name": "b", "node_count": 1}, {"name": "old", "node_count": 1}]`))
	srv.ResetRequests()
	want := pools(`[{"name": "new"}, {"name": "b", "node_config": {"spot": true}}, {"name": "a", "node_count": 2}]`)

	plan := mustPlan(t, client, want)
	require.Equal(t, gcpspec.ActionUpdate, plan.Action)
	var calls []string
	for _, call := range plan.Calls {
		calls = append(calls, call.Method+" "+path.Base(call.URL))
	}
	assert.Equal(t, []string{"POST nodePools", "DELETE b", "POST nodePools", "POST a:setSize", "DELETE old"}, calls)

	_, err := gcpspec.Apply(t.Context(), client, want)
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	assert.Empty(t, writes(srv))
	assert.Len(t, mustApply(t, client, want, gcpspec.AllowReplace()).NodePools, 3)
	requireSent(t, srv, plan)
	requireSettled(t, client, with(t, want, `{"node_pools": null}`))
}

func TestAReplacementShowsWhatItLoses(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, with(t, proxy("p"), `{"quic_override": "ENABLE"}`))
	assert.Equal(t, fmt.Sprintf(`projects/demo-project/global/targetHttpsProxies/p: replace
  + description: "new" (forces replacement)
  - quic_override: "ENABLE"
  1. DELETE %[1]sprojects/demo-project/global/targetHttpsProxies/p
  2. POST %[1]sprojects/demo-project/global/targetHttpsProxies`, srv.Endpoint(config.Compute)),
		mustPlan(t, client, with(t, proxy("p"), `{"description": "new"}`)).String())

	plan, err := gcpspec.Diff(inline(t, `{"name": "a", "node_config": {"tags": ["db"]}}`), inline(t, `{"name": "a", "node_config": {"spot": true}}`))
	require.NoError(t, err)
	assert.Contains(t, plan.String(), "  + node_pools[0].node_config.spot: true (deletes node_pools[\"a\"])\n  - node_pools[0].node_config.tags: [\"db\"]\n")
}

func TestAClustersReplacementNamesThePoolsThatGoWithIt(t *testing.T) {
	_, client := connectWithParents(t)
	mustApply(t, client, gkePool("db"))
	plan := mustPlan(t, client, with(t, gkeCluster(parent), `{"description": "new"}`)).String()
	assert.Contains(t, plan, `- node_pools["db"]: {"name":"db"}`)
	assert.NotContains(t, plan, `"default-pool"`)
}

func inline(t *testing.T, pools string) *container.Cluster {
	return with(t, gkeCluster("c"), `{"initial_node_count": null, "node_pools": [`+pools+`]}`)
}

func TestAnInlinePoolIsValidatedBeforeItIsDeleted(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, inline(t, `{"name": "a", "node_count": 1}`))
	srv.ResetRequests()
	for mistake, field := range map[string]string{
		`"version": "1.99"`: "version", `"node_count": 1, "initial_node_count": 2`: "initial_node_count",
	} {
		_, err := gcpspec.Apply(t.Context(), client, inline(t, `{"name": "a", "node_config": {"spot": true}, `+mistake+`}`), gcpspec.AllowReplace())
		assert.Equal(t, []string{"node_pools[0]." + field}, fieldsOf(problemsOf(t, err)))
	}
	assert.Empty(t, writes(srv))
}

func TestConsentCanBeLimitedToPaths(t *testing.T) {
	_, client := servicetest.Connect(t)
	mustApply(t, client, inline(t, `{"name": "a"}, {"name": "old"}`))
	want, pools := inline(t, `{"name": "a"}`), gcpspec.AllowReplaceFor("node_pools")

	_, err := gcpspec.Apply(t.Context(), client, want, gcpspec.AllowReplaceFor("description", ""), gcpspec.AllowReplaceFor())
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	require.ErrorContains(t, err, `"old"`)
	_, err = gcpspec.Apply(t.Context(), client, with(t, want, `{"description": "new"}`), pools)
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	assert.Len(t, mustApply(t, client, want, pools).NodePools, 1)
}

func TestOwnPoolNamedDefaultPoolIsNotRemovedUnasked(t *testing.T) {
	_, client := servicetest.Connect(t)
	cluster := with(t, gkeCluster(parent), `{"remove_default_node_pool": true}`)
	mustApply(t, client, cluster)
	for _, own := range []string{
		`"node_count": 2`, `"autoscaling": {"max_node_count": 2}`, `"node_config": {"machine_type": "n2-standard-8"}`,
		`"node_config": {"disk_size_gb": 500}`, `"node_config": {"labels": {"app": "db"}}`, `"node_config": {"tags": ["db"]}`,
		`"node_config": {"service_account": "db@demo-project.iam.gserviceaccount.com"}`, `"node_config": {"spot": true}`,
		`"node_config": {"taints": [{"key": "db", "effect": "NO_SCHEDULE"}]}`,
	} {
		mustApply(t, client, with(t, gkePool("default-pool"), "{"+own+"}"))
		_, err := gcpspec.Apply(t.Context(), client, cluster)
		require.ErrorIs(t, err, gcpspec.ErrReplaceRequired, own)
		read, err := gcpspec.Get(t.Context(), client, cluster)
		require.NoError(t, err)
		_, err = gcpspec.Apply(t.Context(), client, read)
		require.ErrorIs(t, err, gcpspec.ErrReplaceRequired, own)
		assert.Empty(t, mustApply(t, client, cluster, gcpspec.AllowReplace()).NodePools)
	}
}

func TestDroppingTheDefaultPoolKeepsTheCluster(t *testing.T) {
	_, client := servicetest.Connect(t)
	mustApply(t, client, with(t, gkeCluster("c"), `{"initial_node_count": 3}`))
	plan := mustPlan(t, client, with(t, gkeCluster("c"), `{"remove_default_node_pool": true}`))
	assert.Equal(t, []string{"DELETE default-pool"}, callsOf(plan))
	assert.True(t, plan.Changes[0].Replace, "three nodes are not what this model creates")
}

func TestAnInlineDefaultPoolIsRemovedToo(t *testing.T) {
	const doomed = `{"name": "default-pool", "initial_node_count": 0, "node_config": {"tags": ["a"]}}`
	for pools, left := range map[string]int{doomed: 0, doomed + `, {"name": "a"}`: 1} {
		_, client := servicetest.Connect(t)
		want := with(t, inline(t, pools), `{"name": "parent", "remove_default_node_pool": true}`)
		for step := (gcpspec.Step[*container.Cluster]{}); !step.Done; {
			var err error
			step, err = gcpspec.Reconcile(t.Context(), client, want)
			require.NoError(t, err)
		}
		assert.Len(t, mustApply(t, client, with(t, want, `{"name": "other"}`)).NodePools, left)
		assert.Len(t, mustApply(t, client, want).NodePools, left)

		mustApply(t, client, gkePool("own"))
		assert.Equal(t, left == 0, mustPlan(t, client, want).Action == gcpspec.ActionNone, "only a list with a pool that stays is the whole list")
	}
}

func TestADryRunRefusesAsUsualAndWritesNothing(t *testing.T) {
	srv, client := servicetest.Connect(t)
	ctx, dry := t.Context(), gcpspec.DryRun()
	mustApply(t, client, proxy("old"))
	mustApply(t, client, with(t, metastore("safe"), `{"deletion_protection": true}`))
	srv.ResetRequests()
	renewed := with(t, proxy("old"), `{"description": "new"}`)

	_, err := gcpspec.Apply(ctx, client, renewed, dry)
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	require.ErrorIs(t, gcpspec.Delete(ctx, client, metastore("safe"), dry), gcpspec.ErrDeletionProtected)

	require.ErrorIs(t, gcpspec.Delete(ctx, client, proxy("missing"), dry), gcpspec.ErrNotFound)
	_, err = gcpspec.Create(ctx, client, proxy("old"), dry)
	require.ErrorIs(t, err, gcpspec.ErrAlreadyExists)

	mustApply(t, client, renewed, dry, gcpspec.AllowReplace())
	mustApply(t, client, with(t, proxy("old"), `{"url_map": "other"}`), dry)
	require.NoError(t, gcpspec.Delete(ctx, client, proxy("old"), dry))
	_, err = gcpspec.Create(ctx, client, gkeCluster("new"), dry)
	require.NoError(t, err)
	step, err := gcpspec.Reconcile(ctx, client, proxy("new"), dry)
	require.NoError(t, err)
	assert.False(t, step.Done)
	assert.Empty(t, writes(srv))
}
