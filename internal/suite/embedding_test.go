package suite

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func TestOwnedByNeverWritesToAStrangersResource(t *testing.T) {
	srv, client := servicetest.Connect(t)
	ours := gcpspec.OwnedBy("owner", "shop")
	assert.Equal(t, "shop", mustApply(t, client, gkeCluster("ours"), ours).ResourceLabels["owner"])
	assert.Equal(t, map[string]string{"owner": "shop"}, mustApply(t, client, with(t, gkeCluster("ours"), `{"resource_labels": {}}`), ours).ResourceLabels)

	mustApply(t, client, gkeCluster("bare"))
	mustApply(t, client, gkeCluster("theirs"), gcpspec.OwnedBy("owner", "blog"))
	srv.ResetRequests()
	for _, r := range []*container.Cluster{gkeCluster("bare"), gkeCluster("theirs")} {
		assert.ErrorIs(t, errOf(gcpspec.Apply(t.Context(), client, r, ours)), gcpspec.ErrNotOwned)
		assert.ErrorIs(t, errOf(gcpspec.Reconcile(t.Context(), client, r, ours)), gcpspec.ErrNotOwned)
		assert.ErrorIs(t, errOf(gcpspec.ReconcileDelete(t.Context(), client, r, ours)), gcpspec.ErrNotOwned)
		assert.ErrorIs(t, gcpspec.Delete(t.Context(), client, r, ours), gcpspec.ErrNotOwned)
		assert.ErrorIs(t, mustPlan(t, client, r, ours).Blockers[0], gcpspec.ErrNotOwned)
	}
	assert.ErrorContains(t, errOf(gcpspec.Apply(t.Context(), client, healthCheck("hc"), ours)), "has none")
	assert.ErrorContains(t, gcpspec.Delete(t.Context(), client, healthCheck("hc"), ours), "has none")
	disowned := with(t, gkeCluster("ours"), `{"resource_labels": {"owner": "blog"}}`)
	assert.Equal(t, []string{`resource_labels["owner"]`}, fieldsOf(problemsOf(t, errOf(gcpspec.Apply(t.Context(), client, disowned, ours)))))
	assert.Empty(t, writes(srv))
	require.NoError(t, gcpspec.Delete(t.Context(), client, gkeCluster("ours"), ours))
}

func TestARivalDoesNotTakeOverTheOwnersOperation(t *testing.T) {
	srv, client := servicetest.Connect(t)
	release := srv.HoldOperations()
	defer release()
	owner, err := gcpspec.Reconcile(t.Context(), client, gkeCluster("c"), gcpspec.OwnedBy("owner", "shop"))
	require.NoError(t, err)
	require.NotEmpty(t, owner.Operation)

	rival, err := gcpspec.Reconcile(t.Context(), client, gkeCluster("c"), gcpspec.OwnedBy("owner", "blog"))
	require.NoError(t, err)
	assert.Empty(t, rival.Operation)
	again, err := gcpspec.Reconcile(t.Context(), client, gkeCluster("c"), gcpspec.OwnedBy("owner", "shop"))
	require.NoError(t, err)
	assert.Equal(t, owner.Operation, again.Operation)
}

func TestReconcileKnowsItsOwnCreateThoughTheReplyIsLost(t *testing.T) {
	srv, client := servicetest.Connect(t)
	address, ours := &compute.GlobalAddress{Name: "a", Project: project}, gcpspec.OwnedBy("owner", "shop")
	srv.DropNextReply(spectest.OnMethod(http.MethodPost))
	require.NoError(t, errOf(gcpspec.Reconcile(t.Context(), client, address, ours)))
	require.NoError(t, errOf(gcpspec.Reconcile(t.Context(), client, address, gcpspec.DryRun())))
	require.NoError(t, reconcileToEnd(t, client, address, ours))
	requireSettled(t, client, address, ours)
}

func TestReconcileDeleteSendsOneDelete(t *testing.T) {
	srv, client := connectWithParents(t, spectest.WithPolls(5))
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		mustApply(t, client, r)
		srv.ResetRequests()
		step, err := gcpspec.ReconcileDelete(t.Context(), client, r)
		require.NoError(t, err)
		require.Equal(t, gcpspec.ActionDelete, step.Plan.Action)
		for i := 0; !step.Done && i < 20; i++ {
			step, err = gcpspec.ReconcileDelete(t.Context(), client, r)
			require.NoError(t, err)
		}
		assert.True(t, step.Done)
		assert.Len(t, writes(srv), 1)
		assert.ErrorIs(t, errOf(gcpspec.Get(t.Context(), client, r)), gcpspec.ErrNotFound)
	})
}

var teamLabel = gcpspec.NewRule("team-label", func(c *container.Cluster, report *gcpspec.Report) {
	if c.ResourceLabels["team"] == "" {
		report.Add(`resource_labels["team"]`, "is 100% required here")
	}
	c.Description = "a rule sees only a copy"
}, "resource_labels")

func TestAUsersRuleRunsLikeOurs(t *testing.T) {
	cluster, rules := gkeCluster("c"), gcpspec.WithRules(teamLabel)
	assert.Equal(t, gcpspec.FieldErrors{{Field: `resource_labels["team"]`, Code: gcpspec.CodePolicy, Message: "is 100% required here", Rule: "team-label"}},
		gcpspec.Validate(cluster, rules))
	assert.Empty(t, cluster.Description)
	assert.Error(t, gcpspec.Validate(cluster, rules, gcpspec.Unknown("description")))
	for _, opt := range []gcpspec.Option{gcpspec.SkipRules("team-label"), gcpspec.Unknown("resource_labels"), gcpspec.Unknown(`resource_labels["env"]`)} {
		assert.NoError(t, gcpspec.Validate(cluster, rules, opt))
	}
	assert.Error(t, errOf(cluster.CreateRequest(rules)))
}

func TestAUsersRuleOnABlockRunsWhereverThatIs(t *testing.T) {
	rules := gcpspec.WithRules(gcpspec.NewRule("no-spot", func(c *container.NodeConfig, report *gcpspec.Report) {
		if c.Spot != nil && *c.Spot {
			report.Warn("spot", "can be taken away")
		}
	}))
	cluster := inline(t, `{"name": "a"}, {"name": "b", "node_config": {"spot": true}}`)
	assert.NoError(t, gcpspec.Validate(cluster, rules))
	assert.Equal(t, []string{"node_pools[1].node_config.spot"}, fieldsOf(gcpspec.Warnings(cluster, rules)))
	assert.NotEmpty(t, gcpspec.Warnings(cluster, rules, gcpspec.Unknown("node_pools[0]")))
	assert.Empty(t, gcpspec.Warnings(cluster, rules, gcpspec.Unknown("node_pools[1].node_config.tags")))
}

func TestAUsersRuleSeesLiveSettingsAndForgivesNone(t *testing.T) {
	srv, plain := servicetest.Connect(t)
	client := servicetest.NewClient(t, srv.Config(), gcpspec.WithRules(teamLabel))
	mustApply(t, plain, gkeCluster("breaks"))
	mustApply(t, client, with(t, gkeCluster("obeys"), `{"resource_labels": {"team": "web"}}`))
	srv.ResetRequests()
	for _, r := range []gcpspec.Resource{gkeCluster("new"), gkeCluster("breaks"), with(t, gkeCluster("breaks"), `{"resource_labels": {"env": "dev"}}`)} {
		assert.Equal(t, "team-label", problemsOf(t, errOf(gcpspec.Apply(t.Context(), client, r)))[0].Rule)
	}
	assert.Empty(t, writes(srv))
	mustApply(t, client, with(t, gkeCluster("obeys"), `{"resource_labels": {"env": "dev"}}`))
	require.NoError(t, gcpspec.Delete(t.Context(), client, gkeCluster("breaks")))
}

func TestARuleThatCouldNeverRunIsAnError(t *testing.T) {
	none := func(*container.Cluster, *gcpspec.Report) {}
	for text, rule := range map[string]gcpspec.Rule{
		"did not come from NewRule":    {},
		"needs a name":                 gcpspec.NewRule("", none),
		"did you mean resource_labels": gcpspec.NewRule("r", none, "node_pools[*].name", "resource_label"),
		"not a model":                  gcpspec.NewRule("r", func(*string, *gcpspec.Report) {}),
	} {
		assert.ErrorContains(t, gcpspec.Validate(gkeCluster("c"), gcpspec.WithRules(rule)), text)
	}
}

func TestMergeMatchesItemsByKey(t *testing.T) {
	base := with(t, inline(t, `{"name": "web", "node_count": 1}, {"name": "batch", "node_config": {"spot": true, "tags": ["a"], "labels": {"a": "1"}}}`),
		`{"resource_labels": {"team": "web"}, "extra": {"x": {"a": 1, "b": 2}}}`)
	overlay := with(t, &container.Cluster{}, `{"name": "prod", "resource_labels": {"env": "prod"}, "extra": {"x": {"b": null}},
		"node_pools": [{"name": "batch", "node_count": 9, "node_config": {"tags": ["b"], "labels": {}}}, {"name": "gpu"}]}`)
	baseBefore, overlayBefore := jsonOf(t, base), jsonOf(t, overlay)

	merged, err := gcpspec.Merge(base, overlay)
	require.NoError(t, err)
	want := with(t, inline(t, `{"name": "web", "node_count": 1},
		{"name": "batch", "node_count": 9, "node_config": {"spot": true, "tags": ["b"], "labels": {}}}, {"name": "gpu"}`),
		`{"name": "prod", "resource_labels": {"team": "web", "env": "prod"}, "extra": {"x": {"a": 1, "b": null}}}`)
	assert.JSONEq(t, jsonOf(t, want), jsonOf(t, merged))

	*merged.NodePools[1].NodeCount, *merged.NodePools[1].NodeConfig.Spot = 0, false
	assert.Equal(t, []string{baseBefore, overlayBefore}, []string{jsonOf(t, base), jsonOf(t, overlay)})
}

func TestMergeDropsTheAlternativeThatWasNotChosen(t *testing.T) {
	merged, err := gcpspec.Merge(healthCheck("hc"), with(t, emptyLike(healthCheck("")), `{"tcp_health_check": {"port": 22}}`).(*compute.HealthCheck))
	require.NoError(t, err)
	assert.Nil(t, merged.HTTPHealthCheck)
	assert.NoError(t, merged.Validate())
	assert.ErrorContains(t, errOf(gcpspec.Merge[gcpspec.Resource](merged, proxy("p"))), "one kind")
	assert.ErrorContains(t, errOf(gcpspec.Merge(merged, nil)), "nil")
}
