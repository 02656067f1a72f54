package suite

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

// saved returns the plan for r as it is after being stored, by a tool that indents and does not escape.
func saved(t *testing.T, client *gcpspec.Client, r gcpspec.Resource) gcpspec.Option {
	t.Helper()
	text, err := json.MarshalIndent(mustPlan(t, client, r), "", "\t")
	require.NoError(t, err)
	var plan gcpspec.Plan
	require.NoError(t, json.Unmarshal([]byte(strings.ReplaceAll(string(text), `\u0026`, "&")), &plan))
	return gcpspec.Expect(&plan)
}

func requireStale(t *testing.T, srv *spectest.Server, client *gcpspec.Client, r gcpspec.Resource, opts ...gcpspec.Option) {
	t.Helper()
	srv.ResetRequests()
	require.ErrorIs(t, errOf(gcpspec.Apply(t.Context(), client, r, opts...)), gcpspec.ErrPlanStale)
	assert.Empty(t, writes(srv))
	assert.ErrorIs(t, mustPlan(t, client, r, opts...).Blockers[0], gcpspec.ErrPlanStale)
}

func TestASavedCreateIsAppliedAndThenIsNoChange(t *testing.T) {
	_, client := connectWithParents(t)
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		expect := saved(t, client, r)
		mustApply(t, client, r, expect)
		mustApply(t, client, r, expect)
		requireSettled(t, client, r)
	})
}

func TestExpectRefusesWhatThePlanLacks(t *testing.T) {
	at := func(fields string) gcpspec.Resource { return with(t, healthCheck("hc"), fields) }
	want := at(`{"healthy_threshold": 3, "unhealthy_threshold": 2, "description": "R&D"}`)
	for name, c := range map[string]struct{ meanwhile, applied gcpspec.Resource }{
		"a further change":       {at(`{"unhealthy_threshold": 9}`), want},
		"another starting value": {at(`{"healthy_threshold": 9}`), want},
		"another model":          {healthCheck("hc"), at(`{"healthy_threshold": 4}`)},
		"another resource":       {healthCheck("hc"), with(t, want, `{"name": "other"}`)},
	} {
		t.Run(name, func(t *testing.T) {
			srv, client := servicetest.Connect(t)
			mustApply(t, client, healthCheck("hc"))
			expect := saved(t, client, want)
			mustApply(t, client, c.meanwhile)
			requireStale(t, srv, client, c.applied, expect)

			mustApply(t, client, at(`{"healthy_threshold": 2, "unhealthy_threshold": 2}`))
			mustApply(t, client, want, expect)
		})
	}
}

func TestASavedUpdateCreatesNothing(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, healthCheck("hc"))
	want := with(t, healthCheck("hc"), `{"healthy_threshold": 3}`)
	expect := saved(t, client, want)
	require.NoError(t, gcpspec.Delete(t.Context(), client, want))
	requireStale(t, srv, client, want, expect)
	assert.ErrorIs(t, errOf(gcpspec.Create(t.Context(), client, want, expect)), gcpspec.ErrPlanStale)
}

func TestASavedCreateBindsItsSettingsAndAdoptsNothing(t *testing.T) {
	srv, client := servicetest.Connect(t)
	want := with(t, healthCheck("hc"), `{"healthy_threshold": 3}`)
	expect := saved(t, client, want)
	requireStale(t, srv, client, healthCheck("hc"), expect)
	mustApply(t, client, healthCheck("hc"))
	requireStale(t, srv, client, want, expect)
}

func TestASavedPlanIsConsentToItsOwnDeletesAlone(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, proxy("p"))
	want := with(t, proxy("p"), `{"description": "new"}`)
	expect := saved(t, client, want)

	require.NoError(t, gcpspec.Delete(t.Context(), client, want))
	mustApply(t, client, proxy("p"))
	requireStale(t, srv, client, want, expect, gcpspec.AllowReplace())

	expect = saved(t, client, want)
	mustApply(t, client, with(t, proxy("p"), `{"quic_override": "ENABLE"}`))
	requireStale(t, srv, client, want, expect) // It would lose a setting that the plan does not show.

	expect = saved(t, client, want)
	assert.ErrorIs(t, gcpspec.Delete(t.Context(), client, want, expect), gcpspec.ErrPlanStale)
	assert.ErrorIs(t, errOf(gcpspec.Apply(t.Context(), client, with(t, want, `{"deletion_policy": "PREVENT"}`), expect)), gcpspec.ErrDeletionProtected)
	assert.Equal(t, "new", mustApply(t, client, want, expect).Description)
}

func TestASavedPlanDoesNotDropAPoolAddedSince(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, inline(t, `{"name": "web"}, {"name": "old"}`))
	want := inline(t, `{"name": "web"}`)
	expect := saved(t, client, want)
	mustApply(t, client, with(t, gkePool("payments"), `{"cluster": "c"}`))
	requireStale(t, srv, client, want, expect)
}

func TestASavedPlanResumesAfterAnyCall(t *testing.T) {
	pools := inline(t, `{"name": "web", "node_count": 1}, {"name": "old"}, {"name": "db"}`)
	for name, c := range map[string]struct{ live, want gcpspec.Resource }{
		"create":  {nil, with(t, gkeCluster("c"), `{"remove_default_node_pool": true}`)},
		"replace": {gkeCluster("c"), with(t, gkeCluster("c"), `{"description": "new", "remove_default_node_pool": true}`)},
		"zones":   {pools, with(t, inline(t, `{"name": "web"}, {"name": "db"}`), `{"node_locations": ["us-central1-a"]}`)},
		"pools": {pools, with(t, inline(t, `{"name": "web", "node_count": 2}, {"name": "db", "node_config": {"spot": true}}, {"name": "new"}`),
			`{"resource_labels": {"team": "web"}}`)},
	} {
		t.Run(name, func(t *testing.T) {
			srv, client := servicetest.Connect(t)
			if c.live != nil {
				mustApply(t, client, c.live)
			}
			calls, expect := len(mustPlan(t, client, c.want).Calls), saved(t, client, c.want)
			require.Greater(t, calls, 1)
			for range calls - 1 {
				sent := 0
				oneWrite := behind(t, srv, func(request *http.Request) *http.Response {
					if request.Method != http.MethodGet {
						sent++
					}
					if sent > 1 {
						return answer(http.StatusForbidden, `{"error": {"code": 403, "message": "stopped"}}`)
					}
					return nil
				})
				require.ErrorContains(t, errOf(gcpspec.Apply(t.Context(), oneWrite, c.want, expect)), "stopped")
			}
			mustApply(t, client, c.want, expect)
			requireSettled(t, client, c.want)
		})
	}
}

func TestExpectNeedsAPlanOfAKnownFormat(t *testing.T) {
	for text, plan := range map[string]*gcpspec.Plan{"no plan": nil, "no format_version": {}, "format_version 2": {FormatVersion: 2}} {
		assert.ErrorContains(t, errOf(gcpspec.Diff(nil, proxy("p"), gcpspec.Expect(plan))), text)
	}
}

func TestBlockersSayWhatWouldStopAPlan(t *testing.T) {
	_, client := servicetest.Connect(t)
	mustApply(t, client, gkeCluster("c"))
	want := with(t, gkeCluster("c"), `{"description": "new", "deletion_protection": true}`)
	blockers := mustPlan(t, client, want).Blockers
	require.Len(t, blockers, 2)
	assert.ErrorIs(t, blockers[0], gcpspec.ErrReplaceRequired)
	assert.ErrorIs(t, blockers[1], gcpspec.ErrDeletionProtected)
	assert.Equal(t, blockers[1:], mustPlan(t, client, want, gcpspec.AllowReplace()).Blockers)

	plan, err := gcpspec.PlanDelete(t.Context(), client, want)
	require.NoError(t, err)
	assert.Equal(t, gcpspec.ActionDelete, plan.Action)
	assert.Equal(t, blockers[1:], plan.Blockers)
}

func TestASavedChangeIsForItsOwnItem(t *testing.T) {
	pools := func(first, second string, count int) gcpspec.Resource {
		return inline(t, fmt.Sprintf(`{"name": %q, "node_count": %d}, {"name": %q, "node_count": 3}`, first, count, second))
	}
	matchers := func(first, second string, count int) gcpspec.Resource {
		return with(t, &compute.URLMap{Name: "m", Project: project, DefaultService: "web"}, fmt.Sprintf(`{
			"host_rules": [{"hosts": ["a.example.com"], "path_matcher": "a"}, {"hosts": ["b.example.com"], "path_matcher": "b"}],
			"path_matchers": [{"name": %q, "default_service": "v%d"}, {"name": %q, "default_service": "v3"}]}`, first, count, second))
	}
	for item, at := range map[string]func(string, string, int) gcpspec.Resource{`node_pools["a"]`: pools, `path_matchers["a"]`: matchers} {
		srv, client := servicetest.Connect(t)
		mustApply(t, client, at("a", "b", 3))
		assert.Equal(t, item, mustPlan(t, client, at("a", "b", 1)).Changes[0].Item)
		expect := saved(t, client, at("a", "b", 1))
		requireStale(t, srv, client, at("b", "a", 1), expect)
		mustApply(t, client, at("a", "b", 1), expect)
	}
}

func TestASavedPlanDoesNotDropAPoolThatWasMadeAnew(t *testing.T) {
	srv, client := servicetest.Connect(t)
	both, want := inline(t, `{"name": "web"}, {"name": "old"}`), inline(t, `{"name": "web"}`)
	mustApply(t, client, both)
	expect := saved(t, client, want)
	mustApply(t, client, want, expect)
	mustApply(t, client, both)
	requireStale(t, srv, client, want, expect)
}
