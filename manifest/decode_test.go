package manifest_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/manifest"
)

func jsonOf(t testing.TB, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	require.NoError(t, err)
	return string(data)
}

func TestValuesAsTheyAreTyped(t *testing.T) {
	const proxy, metastore = "google_compute_target_https_proxy", "google_dataproc_metastore_service"
	window := func(start string) string {
		return `{"maintenance_policy": {"recurring_window": {"start_time": "` + start + `"}}}`
	}
	for _, c := range []struct {
		typeName, want string
		forms          []string
	}{
		{proxy, `{"url_map": "a"}`, []string{"url_map: a", "urlMap: a", "URLMap: a", "urlmap: a", "URL_MAP: a", "url-map: a"}},
		{proxy, `{"ssl_certificates": ["a"]}`, []string{"sslCertificates: [a]", "ssl_certificate: [a]", "SSLCertificates: [a]"}},
		{proxy, `{"ssl_certificates": []}`, []string{"sslCertificates: []"}},
		{proxy, `{}`, []string{"sslCertificates:", "description: null", `description: ""`}},
		{proxy, `{"description": "${a} $b"}`, []string{"description: $${a} $b", "description: $${a} $$b"}},
		{metastore, `{"resource_manager_tags": {"a": "b"}}`, []string{"tags: {a: b}", "Tags: {a: b}"}},
		{probeType, `{"log_config": {"enable": true}}`, []string{
			"log_config: {enable: true}", "logConfig: [{enable: 'TRUE'}]", "logConfigs: [{enable: yes}]", "LogConfig: {Enable: on}",
		}},
		{probeType, `{}`, []string{"log_config: []", "log_config: null", "logConfigs: null"}},
		{probeType, `{"timeout_sec": 100}`, []string{
			"timeout_sec: 100", "timeout_sec: '100'", "timeout_sec: 100.0", "timeout_sec: 1e2", "timeout_sec: 0x64",
			"timeout_sec: +100", "timeout_sec: 1_00", `{"timeout_sec": "100"}`,
		}},
		{clusterType, `{"node_pools": [{"name": "a"}]}`, []string{"node_pool: [{name: a}]", "nodePools: [{name: a}]", "node_pool: {name: a}"}},
		{clusterType, `{"node_config": {"linux_node_config": {"hugepages_config": {"hugepage_size_1g": 1}}}}`, []string{
			"nodeConfig: {linuxNodeConfig: {hugepagesConfig: {hugepageSize1g: 1}}}",
			"node_config: {linux_node_config: {hugepages_config: {hugepage_size1g: 1}}}",
		}},
		{clusterType, `{"min_master_version": "1.30"}`, []string{"minMasterVersion: 1.30", `{"min_master_version": 1.30}`}},
		{clusterType, `{"resource_labels": {"a": "true", "b": "no", "c": "007", "d": "1e3", "e": "2027-01-02", "on": "", "1.0": "0x1F"}}`, []string{
			"resource_labels: {a: true, b: no, c: 007, d: 1e3, e: 2027-01-02, on: '', 1.0: 0x1F}",
		}},
		{clusterType, `{"resource_labels": {"Cost-Centre": "a", "cost_centre": "b", "costcentre": "c"}}`, []string{
			"ResourceLabels: {Cost-Centre: a, cost_centre: b, costcentre: c}",
		}},
		{clusterType, `{"maintenance_policy": {"daily_maintenance_window": {"start_time": "03:00"}}}`, []string{
			"maintenance_policy: {daily_maintenance_window: {start_time: 03:00}}",
		}},
		{clusterType, window("2027-01-02T02:00:00Z"), []string{
			"maintenance_policy: {recurring_window: {start_time: 2027-01-02T02:00:00Z}}",
			window("2027-01-02 02:00:00Z"), window("2027-01-02 02:00:00+00:00"),
		}},
		{clusterType, window("2027-01-02T02:00:00+05:30"), []string{window("2027-01-02T02:00:00+0530"), window("2027-01-02 02:00:00 +05:30")}},
		{clusterType, window("2027-01-02 02:00:00"), []string{window("2027-01-02 02:00:00")}},
	} {
		for _, form := range c.forms {
			t.Run(form, func(t *testing.T) {
				entry, problems := decode(t, c.typeName, form)
				assert.JSONEq(t, c.want, jsonOf(t, entry.Resource))
				assert.NotRegexp(t, "not a known|twice", problems.Error())
			})
		}
	}
}

func TestProblemsInProperties(t *testing.T) {
	const cluster = "name: main\nlocation: us-central1\ninitial_node_count: 1\n"
	for _, c := range []problemCase{
		{"unknown key", "descripton: a", []string{"4:1 descripton unknown_field"}, "did you mean description?"},
		{"suggestion in camelCase", "nodeConfig: {machinType: a}", []string{"4:14 node_config.machinType unknown_field"}, "did you mean machineType?"},
		{"misspelt required key", "vertical_pod_autoscaling: {enabld: true}", []string{"4:28 vertical_pod_autoscaling.enabld unknown_field"}, ""},
		{"odd key", "a.b: 1", []string{`4:1 "a.b" unknown_field`}, ""},
		{"plural of a block", "node_configs: {}", []string{"4:1 node_configs unknown_field"}, "did you mean node_config?"},
		{"output", "endpoint: 10.0.0.1", []string{"4:1 endpoint invalid"}, "set by Google"},
		{"key twice", "name: other", []string{"4:1 name duplicate"}, "here and on line 1"},
		{"key in two cases", "InitialNodeCount: 1", []string{"4:1 initial_node_count duplicate"}, "as initial_node_count on line 3"},
		{"key in two numbers", "node_locations: []\nnode_location: []", []string{"5:1 node_locations duplicate"}, ""},
		{"label twice", "resource_labels: {a: b, a: b}", []string{`4:25 resource_labels["a"] duplicate`}, ""},
		{"label without a value", "resource_labels: {a: null}", []string{`4:19 resource_labels["a"] invalid`}, ""},
		{"label refused", "resourceLabels:\n  a: B", []string{`5:3 resource_labels["a"] invalid`}, ""},
		{"two blocks for one", "node_config: [{}, {}]", []string{"4:1 node_config out_of_range"}, ""},
		{"text for a block", "node_config: big", []string{"4:1 node_config invalid"}, ""},
		{"text for a list", "node_locations: us-central1-a", []string{"4:1 node_locations invalid"}, "must be a list"},
		{"list for text", "description: [a]", []string{"4:1 description invalid"}, ""},
		{"list for a map", "resource_labels: [a]", []string{"4:1 resource_labels invalid"}, ""},
		{"bad item", "node_locations:\n  - us-central1-a\n  - x", []string{"6:5 node_locations[1] invalid"}, ""},
		{"missing in a block", "nodeConfig:\n  taint:\n    - key: a", []string{"6:7 node_config.taints[0].effect required"}, ""},
		{"missing bool", "vertical_pod_autoscaling: {}", []string{"4:1 vertical_pod_autoscaling.enabled required"}, ""},
		{"number for a bool", "enable_tpu: 1", []string{"4:1 enable_tpu invalid"}, ""},
		{"fraction", "default_max_pods_per_node: 64.5", []string{"4:1 default_max_pods_per_node invalid"}, "whole number"},
		{"octal", "default_max_pods_per_node: 064", []string{"4:1 default_max_pods_per_node invalid"}, "octal"},
		{"separator", "default_max_pods_per_node: 1,000", []string{"4:1 default_max_pods_per_node invalid"}, ""},
		{"overflow", "node_config: {disk_size_gb: 4294967396}", []string{"4:15 node_config.disk_size_gb out_of_range"}, ""},
		{"columns count characters", `node_config: {metadata: {a: é}, b: 1}`, []string{"4:33 node_config.b unknown_field"}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, problems := decode(t, clusterType, cluster+c.text)
			c.assert(t, problems)
		})
	}
}

func TestAnUnsupportedAttributeIsNoUnknownOne(t *testing.T) {
	_, problems := decode(t, "google_compute_region_network_endpoint_group", "name: app\nregion: us-central1\ncloud_run: {service: app}\nServerlessDeployment: {}")
	require.Len(t, problems, 1)
	assert.Equal(t, "serverless_deployment", problems[0].Field)
	assert.EqualValues(t, "unsupported", problems[0].Code)
	assert.Contains(t, problems[0].Message, "beta")
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	const yaml = `resources:
  web:
    type: gcp:compute:HealthCheck
    properties:
      name: web
      description: café/😀
      tcp_health_check: {port: 80}
`
	const json = `{
  "resources": {"web": {"type": "gcp:compute:HealthCheck", "properties": {
    "name": "web", "description": "café/😀", "tcp_health_check": {"port": 80}
  }}}
}
`
	forms := map[string]string{
		"JSON with tabs":     strings.ReplaceAll(json, "  ", "\t"),
		"JSON escapes":       strings.Replace(json, "café/😀", `caf\u00e9\/\ud83d\ude00`, 1),
		"JSON with comments": "// probes\n" + strings.Replace(json, "80}", "80 /* http */,}, // last", 1),
		"YAML with comments": "# probes\n---\n" + strings.ReplaceAll(yaml, "\n", " # note\n") + "...\n",
		"capitals":           strings.NewReplacer("resources", "Resources", "type", "Type", "properties", "PROPERTIES", "name", "Name", "port", "Port").Replace(yaml),
		"anchors and merge keys": `base: &base {name: other, description: café/😀}
more: &more {description: other, tcp_health_check: &tcp {port: 80}}
resources:
  web:
    type: gcp:compute:HealthCheck
    properties: {<<: [*base, *more], name: web, tcp_health_check: *tcp}
`,
	}
	for syntax, text := range map[string]string{"YAML": yaml, "JSON": json} {
		forms[syntax] = text
		forms[syntax+" with a BOM"] = "\ufeff" + text
		forms[syntax+" with CRLF"] = strings.ReplaceAll(text, "\n", "\r\n")
		forms[syntax+" with CR"] = strings.ReplaceAll(text, "\n", "\r")
		for name, order := range map[string]unicode.Endianness{"LE": unicode.LittleEndian, "BE": unicode.BigEndian} {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(forms[syntax+" with CRLF"])
			require.NoError(t, err)
			forms[syntax+" in UTF-16"+name] = encoded
		}
	}
	want := []manifest.Entry{{Name: "web", Resource: &compute.HealthCheck{
		Name: "web", Description: "café/😀", TCPHealthCheck: &compute.TCPProbe{Port: new(int32(80))},
	}}}
	for name, text := range forms {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, readValid(t, text).Entries) })
	}
}
