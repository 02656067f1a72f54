package manifest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
)

func TestExpressionsAreUnknownOrRefused(t *testing.T) {
	const cluster = "name: main\nlocation: us-central1\ninitial_node_count: 1\n"
	for _, c := range []struct{ text, path, at, named string }{
		{"network: ${vpc.id}", "network", "4:1", "${vpc.id}"},
		{"network: vpc-${env}", "network", "4:1", "vpc-${env}"},
		{"enableTpu: ${tpu}", "enable_tpu", "4:1", "${tpu}"},
		{"network: {fn::join: [-, [a, b]]}", "network", "4:1", "fn::join"},
		{"nodeConfig: {Fn::Select: [0, []]}", "node_config", "4:1", "Fn::Select"},
		{"nodeLocations: [us-central1-a, '${zone}']", "node_locations[1]", "4:32", "${zone}"},
		{"resourceLabels: {team: '${team}'}", `resource_labels["team"]`, "4:18", "${team}"},
		{"resourceLabels: {'${key}': a}", "resource_labels", "4:18", "${key}"},
		{"resourceLabels: {fn::secret: x}", "resource_labels", "4:1", "fn::secret"},
	} {
		t.Run(c.text, func(t *testing.T) {
			entry, problems := decode(t, clusterType, cluster+c.text, manifest.CheckOnly())
			assert.Empty(t, problems)
			assert.Equal(t, []string{c.path}, entry.Unknown)

			_, problems = decode(t, clusterType, cluster+c.text)
			problemCase{want: []string{c.at + " " + c.path + " unsupported"}, says: c.named}.assert(t, problems)
		})
	}
}

func TestUnknownsSkipOnlyTheRulesThatReadThem(t *testing.T) {
	runReads(t, []problemCase{
		{"rule skipped", probe + "      timeout_sec: 9\n      check_interval_sec: ${n}\n", nil, ""},
		{"other rule stands", probe + "      timeout_sec: 9\n      description: ${d}\n      check_interval_sec: 5\n", []string{"7:7 web timeout_sec out_of_range"}, ""},
		{"unknown items differ", strings.Replace(probe, "tcp", "http", 1) + "      check_interval_sec: 30\n      source_regions: ['${a}', '${b}', '${c}']\n", nil, ""},
		{"all properties", "resources: {x: {type: " + clusterType + ", properties: '${all}'}}", nil, ""},
	}, manifest.CheckOnly())
}

func TestPulumiMakesUpNames(t *testing.T) {
	const nameless = "tcpHealthCheck: {port: 80}"
	entry, problems := decode(t, "gcp:compute:HealthCheck", nameless, manifest.CheckOnly())
	assert.Empty(t, problems)
	assert.Equal(t, []string{"name"}, entry.Unknown)

	_, problems = decode(t, "gcp:compute:HealthCheck", nameless)
	problemCase{want: []string{"1:1 name required"}, says: "only Pulumi"}.assert(t, problems)
	_, problems = decode(t, strings.ToUpper(probeType), nameless, manifest.CheckOnly())
	assert.Equal(t, []string{"1:1 name required"}, brief(problems))
}

func TestOptions(t *testing.T) {
	onlyWhenApplied := []problemCase{
		{"ignoreChanges", probe + "    options: {ignore_changes: [name]}", []string{"7:15 web options.ignoreChanges unsupported"}, ""},
		{"expression", probe + "    options: {protect: '${prod}'}", []string{"7:15 web options.protect unsupported"}, "${prod}"},
		{"provider setting", "Config: {'gcp:project': other}\n" + probe, []string{"1:10 config.gcp:project unsupported"}, ""},
		{"default provider", probe + "  p: {type: 'pulumi:providers:gcp', defaultProvider: true}", []string{"7:37 p defaultProvider unsupported"}, ""},
	}
	runReads(t, onlyWhenApplied)
	for _, c := range onlyWhenApplied {
		readValid(t, c.text, manifest.CheckOnly())
	}
	runReads(t, []problemCase{
		{"idle", probe + "    options: {aliases: [old], version: 9.0.0}", nil, ""},
		{"unknown", probe + "    options: {protcet: true}", []string{"7:15 web options.protcet unknown_field"}, "did you mean protect?"},
		{"twice", probe + "    options: {dependsOn: [], depends_on: []}", []string{"7:30 web options.dependsOn duplicate"}, ""},
		{"not an object", probe + "    options: [a]", []string{"7:5 web options invalid"}, ""},
		{"not a bool", probe + "    options: {Protect: always}", []string{"7:15 web options.protect invalid"}, ""},
		{"not a reference", probe + "    options: {dependsOn: [web]}", []string{"7:27 web options.dependsOn invalid"}, "${name}"},
		{"circle", probe + "    options: {dependsOn: ['${web}']}", []string{"2:3 web options.dependsOn conflict"}, ""},
	})

	cfg, err := config.New(config.WithProject("demo-project"))
	require.NoError(t, err)
	readValid(t, "config: {'gcp:project': {value: demo-project}}\n"+probe, manifest.WithConfig(cfg))
}

func TestOptionsThatAreHonoured(t *testing.T) {
	for options, want := range map[string]gcpspec.DeletionPolicy{
		"{protect: true}": gcpspec.DeletionPolicyPrevent, "{retain_on_delete: true}": gcpspec.DeletionPolicyAbandon,
		"{protect: true, retainOnDelete: true}": gcpspec.DeletionPolicyPrevent, "{protect: false}": "",
	} {
		file := readValid(t, probe+"    Options: "+options)
		assert.Equal(t, want, file.Entries[0].Resource.(*compute.HealthCheck).DeletionPolicy, options)
	}
	other := strings.ReplaceAll(strings.TrimPrefix(probe, "resources:\n"), "web", "api")
	file := readValid(t, probe+"    options: {depends_on: ['${api}', '${vpc}', '${api}']}\n  vpc: {type: other}\n"+other)
	assert.Equal(t, []string{"api"}, file.Entries[0].DependsOn)
}

func TestAnEscapedDollarCanStandBeforeAReference(t *testing.T) {
	entry, err := manifest.Decode(probeType, []byte(`{"name": "a", "tcp_health_check": {}, "description": "$$${amount}"}`), manifest.CheckOnly())
	require.NoError(t, err)
	assert.Equal(t, []string{"description"}, entry.Unknown)
}

func TestTerraformMakesUpAPoolsName(t *testing.T) {
	for _, c := range []struct{ typeName, text, path string }{
		{poolType, "{cluster: main, node_config: {secondary_boot_disks: [{disk_image: ''}]}}", "name"},
		{clusterType, "{name: main, node_pools: [{node_count: 1}]}", "node_pools[0].name"},
	} {
		entry, problems := decode(t, c.typeName, c.text, manifest.CheckOnly())
		assert.Empty(t, problems)
		assert.Equal(t, []string{c.path}, entry.Unknown)
		_, problems = decode(t, c.typeName, c.text)
		assert.ErrorContains(t, problems, c.path+": is required")
	}
}
