package manifest_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/manifest"
)

func contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestPlanForNewResources(t *testing.T) {
	text := contents(t, "testdata/new.json")
	file, problems := read(t, text, manifest.CheckOnly())
	assert.Equal(t, []string{
		"7:611 google_compute_health_check.probe[1] timeout_sec out_of_range",
		"8:631 google_compute_health_check.secret unhealthy_threshold out_of_range",
		"10:831 google_container_cluster.main mesh_certificates.enable_certificates required",
		`11:308 module.pool["held"].google_container_node_pool.this management.auto_upgrade conflict`,
	}, brief(problems))
	assert.Equal(t, "must be 1 to 10, got (sensitive)", problems[1].Message)
	assert.True(t, file.TerraformPlan)
	assert.Empty(t, file.Skipped)

	cluster, pool := file.Entries[4], file.Entries[6]
	assert.Equal(t, []string{"network"}, cluster.Unknown)
	assert.Equal(t, map[string]string{"team": "shop"}, cluster.Resource.(*container.Cluster).ResourceLabels)
	assert.Nil(t, cluster.Resource.(*container.Cluster).MaintenancePolicy, "an empty list is an unset block")
	assert.Equal(t, []string{"cluster"}, pool.Unknown)
	assert.Equal(t, []string{cluster.Name}, pool.DependsOn)

	_, problems = read(t, text)
	assert.Contains(t, problems.Error(), "google_container_cluster.main: network: is not known until Terraform applies")
}

func TestPlanForExistingResources(t *testing.T) {
	file, problems := read(t, contents(t, "testdata/existing.json"), manifest.CheckOnly())
	assert.Equal(t, []string{
		"7:1124 google_compute_health_check.replaced name invalid",
		"10:5338 google_container_node_pool.work management.auto_upgrade conflict",
	}, brief(problems))
	assert.Equal(t, []string{"google_compute_health_check.deleted[0]"}, file.Skipped)
}

// planOf returns a plan with one change to a resource named x. The change is on line 2.
func planOf(typeName, change, expressions string) string {
	return fmt.Sprintf(`{"format_version": "1.2", "resource_changes": [{"address": "%[1]s.x", "type": %[1]q, "name": "x", "change": {
%s}}],
"configuration": {"root_module": {"resources": [{"address": "%[1]s.x", "expressions": {%[3]s}}]}}}`, typeName, change, expressions)
}

func TestPlanChanges(t *testing.T) {
	const x, valid = " " + probeType + ".x ", `"name": "a", "tcp_health_check": [{"port": 80}]`
	change := func(actions, before, after, rest, expressions string) string {
		return planOf(probeType, `"after": {`+after+valid+`}, "before": {`+before+valid+`}, `+rest+`"actions": [`+actions+`]`, expressions)
	}
	const tooMany, slow = `"healthy_threshold": 11, `, `"timeout_sec": 9, `
	runReads(t, []problemCase{
		{"no changes", `{"format_version": "1.2", "planned_values": {}}`, nil, ""},
		{"create", change(`"create"`, "", tooMany, "", ""), []string{"2:11" + x + "healthy_threshold out_of_range"}, ""},
		{"delete", change(`"delete"`, "", tooMany, "", ""), nil, ""},
		{"forget", change(`"forget"`, "", tooMany, "", ""), nil, ""},
		{"replace", change(`"create", "delete"`, tooMany, tooMany, "", ""), []string{"2:11" + x + "healthy_threshold out_of_range"}, ""},
		{"update brings it", change(`"update"`, "", tooMany, "", ""), []string{"2:11" + x + "healthy_threshold out_of_range"}, ""},
		{"Google accepted it", change(`"update"`, tooMany, tooMany, "", `"healthy_threshold": {}`), nil, ""},
		{"zeros of state", change(`"update"`, "", `"healthy_threshold": 0, "description": "", `, "", ""), nil, ""},
		{"zero that the provider drops", change(`"create"`, "", `"healthy_threshold": 0, `, "", `"healthy_threshold": {}`), nil, ""},
		{"less than zero", change(`"create"`, "", `"healthy_threshold": -1, `, "", `"healthy_threshold": {}`), []string{"2:11" + x + "healthy_threshold out_of_range"}, ""},
		{"nulls and empty lists", change(`"create"`, "", `"timeouts": null, "source_regions": [], "ssl_health_check": [], `, "", ""), nil, ""},
		{"outputs", change(`"create"`, "", `"type": "TCP", "id": "a", `, "", ""), nil, ""},
		{"text is no reference", change(`"create"`, "", `"project": "${p}", `, "", ""), []string{"2:11" + x + "project invalid"}, ""},
		{"unknown is read", change(`"create"`, "", slow, `"after_unknown": {"check_interval_sec": true}, `, `"check_interval_sec": {}`), nil, ""},
		{"unknown is not read", change(`"create"`, "", slow+`"check_interval_sec": 5, `, `"after_unknown": {"description": true}, `, `"description": {}`), []string{"2:11" + x + "timeout_sec out_of_range"}, ""},
		{"default of another provider", change(`"create"`, "", `"novelty": "A", `, "", ""), nil, ""},
		{"setting of another provider", change(`"create"`, "", `"novelty": "A", `, "", `"novelty": {}`), []string{"2:11" + x + "novelty unknown_field"}, ""},
		{"data source", strings.Replace(change(`"read"`, "", tooMany, "", ""), `"name": "x"`, `"name": "x", "mode": "data"`, 1), nil, ""},
	}, manifest.CheckOnly())
}

func TestZeroThatMeansSomethingIsKept(t *testing.T) {
	file := readValid(t, planOf(poolType, `"actions": ["update"], "before": {}, "after": {"name": "a", "cluster": "main", "node_count": 0}`, `"node_count": {}`), manifest.CheckOnly())
	assert.Equal(t, new(int32(0)), file.Entries[0].Resource.(*container.NodePool).NodeCount)
}

func TestUnknownsInsideListsAndMaps(t *testing.T) {
	file := readValid(t, planOf(clusterType, `"actions": ["create"],
"after": {"name": "a", "node_locations": ["us-central1-a", null], "resource_labels": {"a": "b", "c": null}, "node_pool": [{"node_count": 1}]},
"after_unknown": {"node_locations": [false, true], "resource_labels": {"d": true}, "node_pool": [{"name": true, "version": true}], "endpoint": true}`,
		`"node_pool": [{"name": {}}]`), manifest.CheckOnly())
	assert.Equal(t, []string{"node_locations[1]", `resource_labels["d"]`, "node_pools[0].name"}, file.Entries[0].Unknown)
}

func TestValueThatGoogleFilledIn(t *testing.T) {
	// Google chose the disk for the old machine, and chooses again for the new one.
	plan := func(expressions string) string {
		const pool = `{"name": "a", "cluster": "main", "node_count": 1, "node_config": [{"disk_type": "pd-balanced", "machine_type": %q}]}`
		return planOf(poolType, fmt.Sprintf(`"actions": ["update"], "before": `+pool+`,
"after": `+pool, "e2-medium", "c4a-standard-4"), `"node_config": [{"machine_type": {}`+expressions+`}]`)
	}
	runReads(t, []problemCase{
		{"left to Google", plan(""), nil, ""},
		{"may be null", plan(`, "disk_type": {"constant_value": null, "references": ["var.disk"]}`), nil, ""},
		{"written", plan(`, "disk_type": {"constant_value": "pd-balanced"}`), []string{"3:77 " + poolType + ".x node_config.disk_type conflict"}, ""},
	}, manifest.CheckOnly())
}

func TestValueCarriedOverFromState(t *testing.T) {
	update := func(before, after string) string {
		const pool = `{"name": "a", "cluster": "main", %s}`
		return planOf(poolType, fmt.Sprintf(`"actions": ["update"], "before": `+pool+`,
"after": `+pool, before, after), "")
	}
	disk := func(outer, inner int) string {
		return fmt.Sprintf(`"node_config": [{"disk_size_gb": %d, "boot_disk": [{"size_gb": %d}]}]`, outer, inner)
	}
	for _, pair := range [][2]string{
		{disk(100, 100), disk(200, 100)}, {disk(100, 100), disk(100, 200)},
		{`"upgrade_settings": [{"strategy": "SURGE", "max_surge": 1}]`, `"upgrade_settings": [{"strategy": "BLUE_GREEN", "max_surge": 1}]`},
	} {
		readValid(t, update(pair[0], pair[1]), manifest.CheckOnly())
	}
	_, problems := read(t, update(disk(100, 100), disk(200, 300)), manifest.CheckOnly())
	assert.ErrorContains(t, problems, "[boot-disk-agrees]")
}

func TestNameThatTheProviderMakesUp(t *testing.T) {
	file := readValid(t, planOf(poolType, `"actions": ["create"], "after": {"cluster": "main"}, "after_unknown": {"name": true, "name_prefix": true}`, `"cluster": {}`), manifest.CheckOnly())
	assert.Equal(t, []string{"name"}, file.Entries[0].Unknown)
}

func TestBlockThatIsUnknownAsAWhole(t *testing.T) {
	// The rule for mesh certificates reads workload_identity_config.
	plan := func(version, relevant, expressions string) string {
		text := planOf(clusterType, `"actions": ["create"], "after_unknown": {"id": true, "workload_identity_config": true},
"after": {"name": "a", "initial_node_count": 1, "mesh_certificates": [{"enable_certificates": true}]}`, expressions)
		return strings.Replace(text, `"1.2", "resource_changes": [`, `"`+version+`", "relevant_attributes": [`+relevant+`], "resource_changes": [`+
			`{"address": "other.y[0]", "type": "other", "change": {"actions": ["create"], "after_unknown": {"id": true}}}, `, 1)
	}
	forEach := func(reference string) string {
		return plan("1.2", "", `}, "for_each_expression": {"references": ["`+reference+`"]`)
	}
	const otherID = `{"resource": "other.y[0]", "attribute": ["id"]}`
	missing := []string{"3:72 " + clusterType + ".x mesh_certificates.enable_certificates required"}
	runReads(t, []problemCase{
		{"nothing is unknown", plan("1.2", "", ""), missing, ""},
		{"only its own id is", plan("1.2", `{"resource": "`+clusterType+`.x", "attribute": ["id"]}`, ""), missing, ""},
		{"a known value is used", plan("1.2", `{"resource": "other.y[0]", "attribute": ["name"]}`, ""), missing, ""},
		{"an unknown is used in sight", plan("1.2", otherID, `"network": {"references": ["other.y[0].id", "other.y[0]"]}`), missing, ""},
		{"an unknown is used out of sight", plan("1.2", otherID, ""), nil, ""},
		{"for_each is a variable", forEach("var.clusters"), missing, ""},
		{"for_each may hold an unknown", forEach("local.clusters"), nil, ""},
		{"the plan does not say", plan("1.0", "", ""), nil, ""},
	}, manifest.CheckOnly())
}

func TestPlanThatDeletesWhatIsProtected(t *testing.T) {
	plan := func(actions, before string) string {
		return planOf(clusterType, `"before": {`+before+`}, "actions": [`+actions+`],
"after": {"name": "a", "initial_node_count": 1, "deletion_protection": false}`, "")
	}
	const on = `"deletion_protection": true`
	reported := []string{"2:12 " + clusterType + ".x deletion_protection conflict"}
	runReads(t, []problemCase{
		{"delete", plan(`"delete"`, on), reported, "where it deletes"},
		{"replace that also turns it off", plan(`"create", "delete"`, on), reported, "where it replaces"},
		{"off", plan(`"delete"`, `"deletion_protection": false`), nil, ""},
		{"update", plan(`"update"`, on), nil, ""},
		{"forget", plan(`"forget"`, on), nil, ""},
		{"abandon", plan(`"delete"`, on+`, "deletion_policy": "ABANDON"`), nil, ""},
	}, manifest.CheckOnly())
	readValid(t, plan(`"delete"`, on), manifest.CheckOnly(), manifest.WithValidation(gcpspec.SkipRules("terraform-deletion-protection")))
}
