package suite

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func linesOf(changes []gcpspec.Change) []string {
	var lines []string
	for _, change := range changes {
		lines = append(lines, change.String())
	}
	return lines
}

func TestPreviousClearsOnlyWhatLeftTheModel(t *testing.T) {
	const weekly = `{"maintenance_policy": {"window": {"recurring_window": {"recurrence": "FREQ=WEEKLY;BYDAY=SA",
		"window": {"start_time": "2027-01-01T00:00:00Z", "end_time": "2027-01-01T08:00:00Z"}}}`
	for name, c := range map[string]struct {
		base               gcpspec.Resource
		last, others, want string
		changes, warnings  []string
	}{
		"a label": {
			base: metastore("lake"), last: `{"labels": {"a": "1", "b": "2"}}`, others: `{"labels": {"theirs": "x"}}`, want: `{"labels": {"a": "1"}}`,
			changes: []string{`- labels["b"]: "2"`},
		},
		"all labels": {
			base: metastore("lake"), last: `{"labels": {"a": "1"}}`, others: `{"labels": {"theirs": "x"}}`, changes: []string{`- labels["a"]: "1"`},
		},
		"a reference": {
			base: proxy("p"), last: `{"ssl_policy": "modern"}`, others: `{"quic_override": "ENABLE"}`,
			changes: []string{`- ssl_policy: "https://www.googleapis.com/compute/v1/projects/demo-project/global/sslPolicies/modern"`},
		},
		"one changed since": {base: proxy("p"), last: `{"ssl_policy": "modern"}`, others: `{"ssl_policy": "theirs"}`, warnings: []string{"ssl_policy"}},
		"in a block": {
			base: gkePool("p"), last: `{"node_config": {"tags": ["web"]}}`, others: `{"node_config": {"labels": {"theirs": "x"}}}`,
			changes: []string{`- node_config.tags: ["web"]`},
		},
		"a block that goes whole": {
			base: edgeCluster("e"), last: weekly + `}}`, changes: []string{
				`- maintenance_policy.window.recurring_window.window.start_time: "2027-01-01T00:00:00Z"`,
				`- maintenance_policy.window.recurring_window.window.end_time: "2027-01-01T08:00:00Z"`,
				`- maintenance_policy.window.recurring_window.recurrence: "FREQ=WEEKLY;BYDAY=SA"`,
			},
		},
		"one that another has added to": {
			base: edgeCluster("e"), last: weekly + `}}`, warnings: []string{"maintenance_policy"},
			others: weekly + `, "maintenance_exclusions": [{"id": "sale", "window": {"start_time": "2027-02-01T00:00:00Z", "end_time": "2027-02-02T00:00:00Z"}}]}}`,
		},
		"one that takes a replacement": {base: proxy("p"), last: `{"description": "old"}`, warnings: []string{"description"}},
		"one that Google fills in": {
			base: gkePool("p"), last: `{"node_config": {"machine_type": "n2-standard-4"}}`, warnings: []string{"node_config.machine_type"},
		},
		"in a pool that has moved": {
			base: inline(t, ``), last: `{"node_pools": [{"name": "a"}, {"name": "b", "node_config": {"tags": ["db"]}}]}`,
			want: `{"node_pools": [{"name": "b"}, {"name": "a"}]}`, changes: []string{`- node_pools[0].node_config.tags: ["db"]`},
		},
		"in the default pool": {base: gkeCluster("c"), last: `{"node_config": {"tags": ["web"]}}`, changes: []string{`- node_config.tags: ["web"]`}},
		"the list of pools": {
			base: with(t, gkeCluster("c"), `{"initial_node_count": null}`), last: `{"node_pools": [{"name": "a"}]}`, warnings: []string{"node_pools"},
		},
		"in an Extra": {
			base: healthCheck("hc"), last: `{"extra": {"description": "old"}}`, changes: []string{`- description: "old"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, client := connectWithParents(t)
			lay := func(fields string) gcpspec.Resource {
				if fields == "" {
					return c.base
				}
				return with(t, c.base, fields)
			}
			last, want := lay(c.last), lay(c.want)
			mustApply(t, client, last)
			if c.others != "" {
				mustApply(t, client, lay(c.others))
			}
			previous := gcpspec.Previous(last)
			plan := mustPlan(t, client, want, previous)
			assert.Equal(t, c.changes, linesOf(plan.Changes))
			assert.ElementsMatch(t, c.warnings, fieldsOf(plan.Warnings))
			assert.ElementsMatch(t, c.warnings, fieldsOf(problemsIn(errOf(gcpspec.PlanFor(t.Context(), client, want, previous, gcpspec.Strict())))))
			mustApply(t, client, want, previous)
			requireSettled(t, client, want, previous)
		})
	}
}

func TestPreviousIsOfTheSameResourceAndWasNotRead(t *testing.T) {
	_, client := servicetest.Connect(t)
	live := mustApply(t, client, proxy("p"), gcpspec.Previous(nil), gcpspec.Previous(nilOf(proxy("p"))))
	for text, last := range map[string]gcpspec.Resource{"another resource": proxy("q"), "compute.HealthCheck": healthCheck("p"), "read from Google": live} {
		assert.ErrorContains(t, errOf(gcpspec.PlanFor(t.Context(), client, proxy("p"), gcpspec.Previous(last))), text)
	}
}

func TestDriftListsEverySettingThatDiffers(t *testing.T) {
	_, client := servicetest.Connect(t)
	before := mustApply(t, client, with(t, inline(t, `{"name": "a", "node_count": 1}, {"name": "b"}`), `{"min_master_version": "1.33"}`))
	same, err := gcpspec.Drift(before, before)
	require.NoError(t, err)
	assert.Empty(t, same)

	after := mustApply(t, client, with(t, inline(t, `{"name": "a", "node_count": 3}, {"name": "c"}`),
		`{"resource_labels": {"team": "web"}, "min_master_version": "1.34"}`), gcpspec.AllowReplace())
	changes, err := gcpspec.Drift(before, after)
	require.NoError(t, err)
	var fields []string
	for _, change := range changes {
		fields = append(fields, change.Field)
		assert.False(t, change.Replace)
	}
	assert.ElementsMatch(t, []string{"min_master_version", `resource_labels["team"]`, `node_pools["a"].node_count`, `node_pools["b"]`, `node_pools["c"]`}, fields)

	assert.ErrorContains(t, errOf(gcpspec.Drift(before, gkeCluster("other"))), "one resource")
	assert.ErrorContains(t, errOf(gcpspec.Drift(before, proxy("c"))), "one kind")
}
