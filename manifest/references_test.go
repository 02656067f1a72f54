package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/manifest"
)

// programOf has one line for each resource, from line 2 on. Each is given as "name type properties",
// with a type such as compute_network.
func programOf(resources ...string) string {
	text := "resources:\n"
	for _, resource := range resources {
		parts := strings.SplitN(resource, " ", 3)
		text += fmt.Sprintf("  %s: {type: google_%s, properties: {%s}}\n", parts[0], parts[1], parts[2])
	}
	return text
}

// places returns each problem as "resource.field rule", or with the code if it has no rule.
func places(problems manifest.Problems) []string {
	var lines []string
	for _, p := range problems {
		why := p.Rule
		if why == "" {
			why = string(p.Code)
		}
		lines = append(lines, p.Resource+"."+p.Field+" "+why)
	}
	return lines
}

func withDefaults(t testing.TB) manifest.Option {
	cfg, err := config.New(config.WithProject("demo-project"), config.WithRegion("us-central1"))
	require.NoError(t, err)
	return manifest.WithConfig(cfg)
}

const (
	vpc     = "vpc compute_network name: core, auto_create_subnetworks: false"
	hostVPC = vpc + ", project: host-project"
	apps    = "apps compute_subnetwork name: apps, ip_cidr_range: 10.0.0.0/20, "
	gke     = "main container_cluster name: prod, initial_node_count: 1"
)

func TestWhatAReferenceComesTo(t *testing.T) {
	const (
		urlMap = "map compute_url_map name: site, "
		bucket = "assets compute_backend_bucket name: assets, bucket_name: shop-assets"
		rule   = "rule compute_global_forwarding_rule name: front, target: global/targetHttpProxies/web, port_range: '443', "
		web    = "web compute_backend_service name: web, "
		check  = "probe compute_health_check name: probe, tcp_health_check: {port: 80}"
	)
	for _, c := range []struct{ from, to, path, alone, withConfig string }{
		{apps + "network: '${vpc.id}'", hostVPC, "network", "projects/host-project/global/networks/core", ""},
		{apps + "network: '${vpc.selfLink}'", hostVPC, "network", "projects/host-project/global/networks/core", ""},
		{apps + "network: '${vpc.self_link}'", vpc, "network", "core", "projects/demo-project/global/networks/core"},
		{apps + "network: '${vpc.name}'", vpc, "network", "core", ""},
		{apps + "network: '${vpc.name}'", hostVPC, "network", "projects/host-project/global/networks/core", ""},
		{urlMap + "default_service: '${assets.name}'", bucket, "default_service", "global/backendBuckets/assets", "projects/demo-project/global/backendBuckets/assets"},
		{
			urlMap + "default_service: x, host_rules: [{hosts: [a.example], path_matcher: m}], path_matchers: [{name: m, default_service: '${assets.id}'}]",
			bucket + ", project: shop-project", "path_matchers[0].default_service", "projects/shop-project/global/backendBuckets/assets", "",
		},
		{web + "healthChecks: '${probe.name}'", check, "health_checks[0]", "probe", ""},
		{web + "health_checks: ['${probe.name}']", check, "health_checks[0]", "probe", ""},
		{rule + "ip_address: '${ip.address}'", "ip compute_global_address name: front, project: shop-project", "ip_address", "projects/shop-project/global/addresses/front", ""},
		{gke + ", network: '${vpc.name}', subnetwork: '${vpc.name}'", "vpc compute_network name: core", "subnetwork", "core", ""},
		{gke + ", description: 'in ${vpc.name}, at $$1'", vpc, "description", "in core, at $1", ""},
		{gke + ", description: '${vpc.selfLink}'", hostVPC, "description", "https://www.googleapis.com/compute/v1/projects/host-project/global/networks/core", ""},
		{gke + ", resource_labels: {net: '${vpc.name}'}", vpc, `resource_labels["net"]`, "core", ""},
		{gke + ", location: '${apps.region}'", apps + "network: x, region: us-east1", "location", "us-east1", ""},
		{
			gke + ", ip_allocation_policy: {cluster_secondary_range_name: '${apps.secondaryIpRanges[0].rangeName}'}",
			apps + "network: x, secondary_ip_range: [{range_name: pods, ip_cidr_range: 10.4.0.0/14}]", "ip_allocation_policy.cluster_secondary_range_name", "pods", "",
		},
	} {
		for want, opts := range map[*string][]manifest.Option{&c.alone: nil, &c.withConfig: {withDefaults(t)}} {
			if *want == "" {
				want = &c.alone
			}
			for _, mode := range [][]manifest.Option{nil, {manifest.CheckOnly()}} {
				entries := readValid(t, programOf(c.from, c.to), append(mode, opts...)...).Entries
				value, _ := model.ValueAt(entries[0].Resource, c.path)
				assert.Equal(t, *want, value.String(), c.from)
				assert.Empty(t, entries[0].Unknown, c.from)
				assert.Equal(t, []string{entries[1].Name}, entries[0].DependsOn, c.from)
			}
		}
	}
}

func TestReferencesThroughVariablesAndIntoExtra(t *testing.T) {
	text := "variables: {net: '${vpc.id}', all: {net: '${net}'}}\n" + programOf(apps+"network: '${all.net}', extra: {novelty: ['${net}']}", hostVPC)
	got := readValid(t, text).Entries[0].Resource.(*compute.Subnetwork)
	assert.Equal(t, "projects/host-project/global/networks/core", got.Network)
	assert.JSONEq(t, `{"novelty": ["projects/host-project/global/networks/core"]}`, string(*got.Extra))
}

func TestAPoolIsWhereItsReferredClusterIs(t *testing.T) {
	for _, property := range []string{"id", "name"} {
		text := programOf("work container_node_pool name: '${main.name}-work', node_count: 1, cluster: '${main."+property+"}'", gke+", location: us-east1-b")
		for _, opts := range [][]manifest.Option{nil, {withDefaults(t)}} {
			pool := readValid(t, text, opts...).Entries[0].Resource.(*container.NodePool)
			id := model.IDOf(pool)
			assert.Equal(t, []string{"us-east1-b", "prod", "prod-work"}, []string{id.Location, id.Parent, id.Name}, property)
		}
	}
}

func TestAReferenceThatCannotBeResolved(t *testing.T) {
	for _, c := range []struct{ value, to, says string }{
		{"network: '${vpcc.id}'", vpc, "(did you mean vpc?)"},
		{"network: '${vpc.id}'", "vpc storage_bucket name: a", "only Pulumi can evaluate"},
		{"network: '${vpc.id}', project: shop-project", vpc, "the project or location of vpc is not known"},
		{"description: '${vpc.gatewayIpv4}', network: a", vpc, "not known until vpc exists"},
		{"description: '${vpc.address}', network: a", "vpc compute_global_address name: a", "not known until vpc exists"},
		{"description: '${vpc.network}', network: a", "vpc compute_subnetwork name: b, network: b, ip_cidr_range: 10.0.0.0/24", "not known until vpc exists"},
	} {
		text := programOf(apps+c.value, c.to)
		field, _, _ := strings.Cut(c.value, ":")
		assert.Equal(t, []string{field}, readValid(t, text, manifest.CheckOnly()).Entries[0].Unknown, c.value)
		_, problems := read(t, text)
		assert.Equal(t, []string{"apps." + field + " unsupported"}, places(problems), c.value)
		assert.ErrorContains(t, problems, c.says)
	}
}

func TestASecretDoesNotSpreadByReference(t *testing.T) {
	file, _ := read(t, programOf(vpc+", description: '${cert.privateKey}'", "cert compute_ssl_certificate name: a, private_key: made-up"), manifest.CheckOnly())
	assert.Empty(t, file.Entries[0].Resource.(*compute.Network).Description)
}

func TestAReferenceToTheWrongKindNamesBoth(t *testing.T) {
	const proxy, routes = "proxy compute_region_target_http_proxy name: web, url_map: ", "routes compute_url_map name: site, default_service: web"
	for _, property := range []string{"id", "name", "selfLink"} {
		text := programOf(proxy+"'${routes."+property+"}'", routes)
		for _, opts := range [][]manifest.Option{nil, {manifest.CheckOnly()}} {
			_, problems := read(t, text, opts...)
			assert.Equal(t, []string{"2:82 proxy url_map conflict"}, brief(problems))
			assert.ErrorContains(t, problems, "cannot be routes")
			assert.ErrorContains(t, problems, "[reference-kind]")
		}
	}
	skip := manifest.WithValidation(gcpspec.SkipRules("reference-kind"))
	readValid(t, programOf(proxy+"'${routes.id}'", routes), skip, manifest.CheckOnly())
	_, problems := read(t, programOf(proxy+"'${routes.id}'", routes), skip)
	assert.Equal(t, []string{"proxy.url_map unsupported"}, places(problems), "a write would drop the field")

	readValid(t, programOf(proxy+"'${routes.name}'", routes, "twin compute_region_url_map name: site, default_service: web"))
}

func TestAProblemInAResolvedValueShowsItsExpression(t *testing.T) {
	_, problems := read(t, programOf(apps+"network: a, region: '${vpc.name}'", vpc))
	assert.Equal(t, []string{"apps.region invalid"}, places(problems))
	assert.ErrorContains(t, problems, "(from ${vpc.name})")
}

func TestReferencesInACircle(t *testing.T) {
	_, problems := read(t, programOf(apps+"network: '${vpc.id}'", vpc+", description: '${apps.name}'"), manifest.CheckOnly())
	assert.Equal(t, []string{"apps.network conflict"}, places(problems))
	_, problems = read(t, programOf("a compute_network name: '${b.name}'", "b compute_network name: '${a.name}'"), manifest.CheckOnly())
	assert.Equal(t, []string{"a.name conflict"}, places(problems))
}

func TestReferencesThatExpandWithoutEnd(t *testing.T) {
	for says, value := range map[string]string{"expand to more values": "${n%[1]d.description}${n%[1]d.description}", "nested deeper": "${n%d.description}"} {
		count := 300
		if strings.Count(value, "$") > 1 {
			count = 40
		}
		var resources []string
		for i := range count {
			resources = append(resources, fmt.Sprintf("n%[1]d compute_network name: n%[1]d, description: '%s'", i, fmt.Sprintf(value, i+1)))
		}
		resources = append(resources, fmt.Sprintf("n%d compute_network name: last, description: text", count))
		_, err := manifest.Read(strings.NewReader(programOf(resources...)))
		assert.ErrorContains(t, err, says)
	}
}
