package manifest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/manifest"
)

const overlapRule = "network-ranges-disjoint"

func overlapping(network, block string) string {
	return programOf(vpc, apps+"network: '${vpc.id}'", "data compute_subnetwork name: data, network: '"+network+"', ip_cidr_range: '"+block+"'")
}

func TestRulesBetweenResourcesRunInAManifest(t *testing.T) {
	runReads(t, []problemCase{
		{"by reference", overlapping("${vpc.id}", "10.0.1.0/24"), []string{"4:90 data ip_cidr_range conflict"}, "the range of apps"},
		{"by name", overlapping("core", "10.0.1.0/24"), []string{"4:85 data ip_cidr_range conflict"}, "[" + overlapRule + "]"},
		{"made-up name", strings.Replace(overlapping("${vpc.id}", "10.0.1.0/24"), "name: core", "name: '${x}'", 1), []string{"4:90 data ip_cidr_range conflict"}, ""},
		{"apart", overlapping("${vpc.id}", "10.1.0.0/24"), nil, ""},
		{"another network", overlapping("edge", "10.0.1.0/24"), nil, ""},
		{"unknown network", overlapping("${x.id}", "10.0.1.0/24"), nil, ""},
		{"unknown range", overlapping("${vpc.id}", "${x}"), nil, ""},
	}, manifest.CheckOnly())
	readValid(t, overlapping("core", "10.0.1.0/24"), manifest.WithValidation(gcpspec.SkipRules(overlapRule)))
	assert.True(t, slices.ContainsFunc(manifest.Rules(), func(r manifest.RuleInfo) bool { return r.Name == overlapRule }))
}

func TestAValueThatIsWrongByItselfIsReportedOnce(t *testing.T) {
	_, problems := read(t, programOf(apps+"network: core, region: us-east1", gke+", location: Iowa, network: core, subnetwork: '${apps.id}'"), withDefaults(t))
	assert.Equal(t, []string{"main.location invalid"}, places(problems))
}

func TestWarningsBetweenResources(t *testing.T) {
	text := programOf(apps+"network: core, region: us-east1", gke+", location: us-central1, network: core, subnetwork: apps")
	want := []string{"main.subnetwork reference-namesake"}
	assert.Equal(t, want, places(readValid(t, text).Warnings))
	file, problems := read(t, text, manifest.WithValidation(gcpspec.Strict()))
	assert.Equal(t, want, places(problems))
	assert.Empty(t, file.Warnings)
}

func TestARuleOfCreationSparesWhatExists(t *testing.T) {
	text := programOf(vpc, gke+", network: '${vpc.id}'")
	_, problems := read(t, text)
	assert.Equal(t, []string{"main.subnetwork cluster-needs-subnetwork"}, places(problems))
	readValid(t, text, manifest.Existing("main"))
}

func TestProvidersKeepOpenNamesApart(t *testing.T) {
	two := func(provider string) string {
		const resource = "  %s: {type: google_compute_subnetwork, properties: {name: a, network: core, ip_cidr_range: 10.0.0.0/24}, options: {provider: '%s'}}\n"
		return "resources:\n" + fmt.Sprintf(resource, "one", "${east}") + fmt.Sprintf(resource, "two", provider)
	}
	readValid(t, two("${west}"), manifest.CheckOnly())
	_, problems := read(t, two("${east}"), manifest.CheckOnly())
	assert.Equal(t, []string{"two.name duplicate"}, places(problems))
}

func TestReferencesOfATerraformPlan(t *testing.T) {
	file, problems := read(t, contents(t, "testdata/linked.json"), manifest.CheckOnly())
	assert.Equal(t, []string{
		"google_compute_backend_service.web.health_checks[0] serverless-no-health-check",
		"google_compute_global_forwarding_rule.front.load_balancing_scheme forwarding-service-scheme",
		"google_compute_region_backend_service.local[1].backends[0].group reference-region",
		`google_compute_subnetwork.data["b"].ip_cidr_range ` + overlapRule,
	}, places(problems))
	entries := map[string]manifest.Entry{}
	for _, entry := range file.Entries {
		entries[entry.Name] = entry
	}
	proxy := entries[`module.proxy["blog"].google_compute_target_https_proxy.this`]
	assert.ElementsMatch(t, []string{
		`google_compute_url_map.site["blog"]`, "google_compute_managed_ssl_certificate.cert[0]", "google_compute_managed_ssl_certificate.cert[1]",
	}, proxy.DependsOn)
	assert.Empty(t, proxy.Resource.(*compute.TargetHTTPSProxy).SSLCertificates, "the model has only what the plan knows")
}

// subnetworksPlan has the subnetwork a with 10.0.0.0/20, and b with a range before and after. More is added to b's change.
func subnetworksPlan(aAction, bAction, before, after, more string) string {
	change := func(name, action, before, after, more string) string {
		const values = `{"name": %q, "project": "demo-project", "region": "us-central1", "network": "projects/demo-project/global/networks/core", "ip_cidr_range": %q}`
		prior := "null"
		if action != "create" {
			prior = fmt.Sprintf(values, name, before)
		}
		return fmt.Sprintf(`{"address": %q, "type": "google_compute_subnetwork", "change": {"actions": [%q], "before": %s, "after": `+values+`%s}}`,
			name, action, prior, name, after, more)
	}
	return `{"format_version": "1.2", "resource_changes": [` +
		change("a", aAction, "10.0.0.0/20", "10.0.0.0/20", "") + ",\n" + change("b", bAction, before, after, more) + "]}"
}

func TestAPlanAnswersForWhatItBringsAbout(t *testing.T) {
	const inside, apart = "10.0.1.0/24", "10.1.0.0/24"
	for _, c := range []struct {
		a, b, before string
		counts       bool
	}{
		{"no-op", "no-op", inside, false},
		{"no-op", "update", inside, false},
		{"no-op", "update", apart, true},
		{"no-op", "create", "", true},
		{"create", "no-op", inside, true},
	} {
		_, problems := read(t, subnetworksPlan(c.a, c.b, c.before, inside, ""), manifest.CheckOnly())
		assert.Equal(t, c.counts, slices.Contains(places(problems), "b.ip_cidr_range "+overlapRule), "%+v", c)
	}
}

func TestAFindingBetweenResourcesShowsNoSensitiveValue(t *testing.T) {
	_, problems := read(t, subnetworksPlan("create", "create", "", "10.0.7.0/24", `, "after_sensitive": {"ip_cidr_range": true}`), manifest.CheckOnly())
	require.Equal(t, []string{"b.ip_cidr_range " + overlapRule}, places(problems))
	assert.NotContains(t, problems.Error(), "10.0.")
	assert.ErrorContains(t, problems, "with a,")
}

func TestABareNameInAPlanHasToBearOutItsReference(t *testing.T) {
	plan := func(cluster string) string {
		return `{"format_version": "1.2", "resource_changes": [
{"address": "` + clusterType + `.c", "type": "` + clusterType + `", "change": {"actions": ["create"], "after": {"name": "prod", "location": "us-east1", "initial_node_count": 1}}},
{"address": "p.p", "type": "` + poolType + `", "change": {"actions": ["create"], "after": {"name": "a", "location": "us-west1", "cluster": "` + cluster + `"}}}],
"configuration": {"root_module": {"resources": [{"address": "p.p", "expressions": {"cluster": {"references": ["` + clusterType + `.c.name"]}}}]}}}`
	}
	_, problems := read(t, plan("prod"), manifest.CheckOnly())
	assert.Equal(t, []string{"p.p.location pool-finds-cluster"}, places(problems))
	readValid(t, plan("prod-west"), manifest.CheckOnly())
}

func TestAUsersRulesRunInFiles(t *testing.T) {
	rules := manifest.WithValidation(gcpspec.WithRules(gcpspec.NewRule("small-disks", func(c *container.NodeConfig, report *gcpspec.Report) {
		if c.DiskSizeGB == nil || *c.DiskSizeGB > 100 {
			report.Add("disk_size_gb", "must be at most 100")
		}
	}, "disk_size_gb")))
	pool := func(config string) string {
		return programOf("work container_node_pool name: a, cluster: main,\n node_config: {" + config + "}")
	}
	plan := func(action, expressions string) string {
		const values = `{"name": "a", "cluster": "main", "node_config": [{"disk_size_gb": 500}]}`
		return planOf(poolType, `"actions": ["`+action+`"], "before": `+values+`,
"after": `+values, `"node_config": [{`+expressions+`}]`)
	}
	inPlan := []string{"3:60 " + poolType + ".x node_config.disk_size_gb policy"}
	runReads(t, []problemCase{
		{"kept", pool("disk_size_gb: 50"), nil, ""},
		{"broken", pool("diskSizeGb: 500"), []string{"3:16 work node_config.disk_size_gb policy"}, "must be at most 100 [small-disks]"},
		{"reads an unknown", pool("disk_size_gb: '${size}'"), nil, ""},
		{"beside an unknown", pool("disk_size_gb: 500, machine_type: '${type}'"), []string{"3:16 work node_config.disk_size_gb policy"}, ""},
		{"the prior state breaks it too", plan("update", `"disk_size_gb": {"constant_value": 500}`), inPlan, ""},
		{"nothing changes", plan("no-op", `"disk_size_gb": {"constant_value": 500}`), inPlan, ""},
		{"Google filled it in", plan("update", ""), inPlan, ""},
	}, manifest.CheckOnly(), rules)
}
