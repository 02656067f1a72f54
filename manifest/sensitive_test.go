package manifest_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/manifest"
)

func TestSensitiveValuesStayOutOfMessages(t *testing.T) {
	for _, c := range []struct{ after, mask, want string }{
		{`"healthy_threshold": 12`, `"healthy_threshold": true`, "must be 1 to 10, got (sensitive)"},
		{`"healthy_threshold": 11, "description": "e"`, `"description": true`, "must be 1 to 10, got 11"},
		{`"deletion_policy": "prevent"`, `"deletion_policy": true`, "must be one of DELETE, PREVENT, ABANDON; got (sensitive)"},
		{`"timeouts": {"create": "hunter\"2"}`, `"timeouts": true`, "got (sensitive)"},
		{`"source_regions": ["hunter_2", "us-east1", "us-west1"]`, `"source_regions": [true]`, "got (sensitive)"},
	} {
		_, problems := read(t, planOf(probeType, `"actions": ["create"], "after_sensitive": {`+c.mask+`},
"after": {`+c.after+`, "name": "a", "tcp_health_check": [{}]}`, ""))
		assert.Contains(t, problems.Error()+"\n", c.want+"\n")
		assert.NotContains(t, problems.Error(), "hunter")
	}
}

func clusterPlan(after, mask string) string {
	return planOf(clusterType, `"actions": ["create"], "after_sensitive": {`+mask+`}, "after": {`+after+`, "initial_node_count": 1}`, "")
}

func TestNothingDerivedFromASensitiveValueIsShown(t *testing.T) {
	for _, c := range []struct{ after, mask, derived string }{
		{`"ip_allocation_policy": [{"cluster_ipv4_cidr_block": "10.77.1.0/16"}]`, `"ip_allocation_policy": [{"cluster_ipv4_cidr_block": true}]`, "10.77.0.0"},
		{
			`"ip_allocation_policy": [{"cluster_ipv4_cidr_block": "10.76.0.0/14", "services_ipv4_cidr_block": "10.77.0.0/20"}]`,
			`"ip_allocation_policy": [{"cluster_ipv4_cidr_block": true}]`, "10.76.",
		},
		{`"node_config": [{"machine_type": "c4a-standard-4", "disk_type": "pd-ssd"}]`, `"node_config": [{"machine_type": true}]`, "c4a"},
		{`"resource_labels": {"Hunter": "a"}`, `"resource_labels": true`, "hunter"},
		{`"node_config": [{"labels": {"hunter": "a b"}}]`, `"node_config": true`, "hunter"},
	} {
		after := c.after + `, "name": "a"`
		_, open := read(t, clusterPlan(after, ""))
		require.Contains(t, strings.ToLower(open.Error()), c.derived)
		_, hidden := read(t, clusterPlan(after, c.mask))
		assert.Len(t, hidden, len(open))
		assert.NotContains(t, strings.ToLower(hidden.Error()), c.derived)
	}
}

func TestAPoolDoesNotQuoteItsClustersSensitiveValue(t *testing.T) {
	open := contents(t, "testdata/new.json")
	_, problems := read(t, open, manifest.CheckOnly())
	require.Contains(t, problems[3].Message, "REGULAR")

	const unmarked = `"release_channel":[{}],"resource_labels":{},"resource_usage_export_config":[],"secret_manager_config":[],"secret_sync_config":[],"security_posture_config":[]`
	_, problems = read(t, strings.Replace(open, unmarked, `"release_channel":true`, 1), manifest.CheckOnly())
	assert.Regexp(t, `^breaks the rule ".+"; the details would show a sensitive value$`, problems[3].Message)
}

func TestRedact(t *testing.T) {
	const values = `"name": "c", "project": "hunter-project", "location": "us-central1", "network": "hunter-net", "default_max_pods_per_node": 77,
"ip_allocation_policy": [{}], "resource_labels": {"token": "hunter-%s", "team": "shop"}, "node_config": [{"metadata": {"hunter-key": "%[1]s"}}]`
	const mask = `"project": true, "network": true, "default_max_pods_per_node": true, "resource_labels": {"token": true}, "node_config": [{"metadata": true}]`
	entry := readValid(t, clusterPlan(fmt.Sprintf(values, "new"), mask)).Entries[0]
	live := readValid(t, clusterPlan(strings.Replace(fmt.Sprintf(values, "old"), "hunter-key", "hunter-old-key", 1), "")).Entries[0].Resource

	for _, live := range []gcpspec.Resource{nil, live} {
		plan, err := gcpspec.Diff(live, entry.Resource)
		require.NoError(t, err)
		redacted := entry.Redact(plan)
		text, err := json.Marshal(redacted)
		require.NoError(t, err)
		assert.NotRegexp(t, `hunter|77|"new"|"old"`, string(text)+redacted.String())
		assert.Contains(t, string(text), `"team":"shop"`)
		assert.Nil(t, redacted.Calls[0].Request)
		assert.Contains(t, plan.String(), "hunter-new", "the plan itself is unchanged")
	}

	err := entry.RedactError(fmt.Errorf("projects/hunter-project/x: %w", gcpspec.ErrBusy))
	require.EqualError(t, err, "projects/(sensitive)/x: busy")
	require.ErrorIs(t, err, gcpspec.ErrBusy)
	err = entry.RedactError(gcpspec.FieldErrors{{Field: "network", Code: gcpspec.CodeInvalid, Message: "is HUNTER"}})
	assert.EqualError(t, err, "network: is not valid; the details would show a sensitive value")
}

func TestRedactHidesAValueThatWasSensitive(t *testing.T) {
	const values = `"name": "a", "project": "demo-project", "tcp_health_check": [{"port": 80}], "description": `
	entry := readValid(t, planOf(probeType, `"actions": ["update"], "before_sensitive": {"description": true},
"before": {`+values+`"hunter"}, "after": {`+values+`"plain"}`, "")).Entries[0]
	plan := &gcpspec.Plan{Changes: []gcpspec.Change{{Field: "description", From: json.RawMessage(`"hunter, since changed"`), To: json.RawMessage(`"plain"`)}}}
	assert.Equal(t, `~ description: "(sensitive)" -> "(sensitive)"`, entry.Redact(plan).Changes[0].String())
	assert.Same(t, plan, readValid(t, probe).Entries[0].Redact(plan))
}
