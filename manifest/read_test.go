package manifest_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
)

const (
	clusterType = "google_container_cluster"
	poolType    = "google_container_node_pool"
	probeType   = "google_compute_health_check"
)

// read returns what a readable file holds, and its problems.
func read(t testing.TB, text string, opts ...manifest.Option) (*manifest.File, manifest.Problems) {
	t.Helper()
	file, err := manifest.Read(strings.NewReader(text), opts...)
	return file, problemsOf(t, err)
}

func readValid(t testing.TB, text string, opts ...manifest.Option) *manifest.File {
	t.Helper()
	file, problems := read(t, text, opts...)
	require.Empty(t, problems)
	return file
}

func decode(t testing.TB, typeName, properties string, opts ...manifest.Option) (manifest.Entry, manifest.Problems) {
	t.Helper()
	entry, err := manifest.Decode(typeName, []byte(properties), opts...)
	return entry, problemsOf(t, err)
}

func problemsOf(t testing.TB, err error) manifest.Problems {
	t.Helper()
	problems, ok := errors.AsType[manifest.Problems](err)
	if !ok {
		require.NoError(t, err)
	}
	return problems
}

// brief returns each problem as "line:column resource field code", less the parts that are empty.
func brief(problems manifest.Problems) []string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprintf("%d:%d %s %s %s", p.Line, p.Column, p.Resource, p.Field, p.Code)), " "))
	}
	return lines
}

// problemCase is some text, its problems in brief, and a part of their messages.
type problemCase struct {
	name, text string
	want       []string
	says       string
}

func (c problemCase) assert(t *testing.T, problems manifest.Problems) {
	t.Helper()
	assert.Equal(t, c.want, brief(problems), problems.Error())
	assert.Contains(t, problems.Error(), c.says)
}

func runReads(t *testing.T, cases []problemCase, opts ...manifest.Option) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, problems := read(t, c.text, opts...)
			c.assert(t, problems)
		})
	}
}

// probe is a manifest whose health check, web, ends on line 6 with its properties still open.
const probe = `resources:
  web:
    type: google_compute_health_check
    properties:
      name: web
      tcp_health_check: {port: 80}
`

func TestProblemsOutsideProperties(t *testing.T) {
	runReads(t, []problemCase{
		{"no resources", "resources:\n", nil, ""},
		{"project keys", "name: shop\nruntime: yaml\nvariables: {a: 1}\noutputs: {}\n" + probe, nil, ""},
		{"keys for anchors", "x-note: 1\nshared: &shared {a: 1}\n" + probe, nil, ""},
		{"unknown top key", probe + "output: {}\n", []string{"7:1 output unknown_field"}, "did you mean outputs?"},
		{"resources twice", probe + "Resources: {}\n", []string{"7:1 resources duplicate"}, "as resources on line 1"},
		{"name twice", probe + "  web: {type: other}\n", []string{"7:3 web duplicate"}, "on line 2"},
		{"type twice", probe + "    TYPE: other\n", []string{"7:5 web type duplicate"}, ""},
		{"not an object", "resources:\n  web: text\n", []string{"2:3 web invalid"}, ""},
		{"no type", "resources:\n  web: {properties: {}}\n", []string{"2:3 web type required"}, ""},
		{"misspelt type key", "resources:\n  web: {tpye: x}\n", []string{"2:9 web tpye unknown_field"}, "did you mean type?"},
		{"misspelt properties", "resources:\n  web: {type: " + probeType + ",\n    propertes: {}}\n", []string{"3:5 web propertes unknown_field"}, "did you mean properties?"},
		{"properties a list", "resources:\n  web: {type: " + probeType + ",\n    properties: [1]}\n", []string{"3:5 web properties invalid"}, ""},
		{"get and properties", probe + "    get: {id: x}\n", []string{"7:5 web get conflict"}, ""},
		{"one resource twice", probe + strings.Replace(probe, "resources:\n  web", "  twin", 1), []string{"10:7 twin name duplicate"}, "as web on line 2"},
	})
}

func TestUnreadableInput(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"empty":            {"# nothing\n", "f: the input is empty"},
		"other document":   {"kind: Pod\n", "f:1:1: this is neither a manifest"},
		"a list":           {"- 1\n", "f:1:1: this is neither a manifest"},
		"resources a list": {"resources: [1]\n", "f:1:1: resources must be a map"},
		"Terraform JSON":   {`{"resource": {}}`, `f:1:2: a manifest has "resources", not "resource"`},
		"state file":       {`{"version": 4, "lineage": "x", "resources": []}`, "Terraform's own log or state"},
		"plan log":         {`{"@level": "info"}` + "\n" + `{"@level": "info"}`, "Terraform's own log or state"},
		"saved plan":       {"PK\x03\x04\x14\x00", "give what terraform show -json prints"},
		"shown state":      {`{"format_version": "1.0", "values": {}}`, "this is not a Terraform plan"},
		"newer format":     {`{"format_version": "2.0"}`, `must be 1.x, got "2.0"`},
		"failed plan":      {`{"format_version": "1.2", "planned_values": {}, "errored": true}`, "Terraform failed to finish"},
		"broken change":    {`{"format_version": "1.2", "resource_changes": [{}]}`, "f:1:48: an item of resource_changes"},
		"syntax":           {"{\"resources\":\n  {]}", "f:2:4: invalid JSON"},
	} {
		t.Run(name, func(t *testing.T) {
			file, err := manifest.Read(strings.NewReader(c.text), manifest.WithFilename("f"))
			assert.Nil(t, file)
			require.ErrorContains(t, err, c.want)
			assert.NotErrorAs(t, err, new(manifest.Problems))
		})
	}
}

func TestMisuse(t *testing.T) {
	_, err := manifest.Read(nil)
	require.ErrorContains(t, err, "the reader is nil")
	_, err = manifest.Read(strings.NewReader(probe), nil)
	require.ErrorContains(t, err, "an option is nil")
	_, err = manifest.Read(strings.NewReader(probe), manifest.WithValidation(nil))
	require.ErrorContains(t, err, "an option is nil")
	_, err = manifest.Read(iotest.ErrReader(io.ErrClosedPipe))
	require.ErrorIs(t, err, io.ErrClosedPipe)
	_, err = manifest.Decode("google_storage_bucket", []byte("{}"))
	require.ErrorContains(t, err, "must be one of google_")
}

func TestProblemsComeInOrderWithTheModels(t *testing.T) {
	file, problems := read(t, probe+"      timeout_sec: 9\n      colour: red\n      healthy_threshold: 11\n      check_interval_sec: 5\n", manifest.WithFilename("web.yaml"))
	assert.Equal(t, []string{"7:7 web timeout_sec out_of_range", "8:7 web colour unknown_field", "9:7 web healthy_threshold out_of_range"}, brief(problems))
	assert.Regexp(t, `^web\.yaml:7:7: web: timeout_sec: .* \[health-check-timeout\]$`, problems[0].Error())
	assert.Equal(t, new(int32(9)), file.Entries[0].Resource.(*compute.HealthCheck).TimeoutSec)

	readValid(t, probe+"      timeout_sec: 9\n", manifest.WithValidation(gcpspec.SkipRules(problems[0].Rule)))
}

func TestWithConfig(t *testing.T) {
	bare, err := config.New()
	require.NoError(t, err)
	_, problems := read(t, probe, manifest.WithConfig(bare))
	assert.Equal(t, []string{"2:3 web project required"}, brief(problems))
	readValid(t, probe, manifest.WithConfig(bare), manifest.CheckOnly())

	cfg, err := config.New(config.WithProject("demo-project"))
	require.NoError(t, err)
	file := readValid(t, probe, manifest.WithConfig(cfg))
	assert.Empty(t, file.Entries[0].Resource.(*compute.HealthCheck).Project, "the model stays as it was written")

	twins := probe + strings.Replace(probe, "resources:\n  web", "  twin", 1) + "      project: demo-project\n"
	readValid(t, twins)
	_, problems = read(t, twins, manifest.WithConfig(cfg))
	assert.Equal(t, []string{"10:7 twin name duplicate"}, brief(problems))
}

func TestControlCharactersAreEscaped(t *testing.T) {
	const bad = `\e[2J\r\n\u009b\u202e`
	for _, text := range []string{
		`resources: {"` + bad + `": text}`,
		`resources: {a: {type: "google_container_clustr\e"}}`,
		probe + `      "` + bad + `": 1`,
		probe + `      timeout_sec: "` + bad + `"`,
		probe + `      timeout_sec: !!int "` + bad + `"`,
		probe + `      description: "${` + bad + `}"`,
		probe + `    options: {"` + bad + `": 1, dependsOn: ["` + bad + `"]}`,
		`resources: {"` + bad + `": {type: x}, "` + bad + `": {type: x}}`,
		`resources: {a: {type: ` + clusterType + `, properties: {resource_labels: {"` + bad + `": a, "` + bad + `": "` + bad + `"}}}}`,
		`resources: "` + bad + `"`,
		"{\"a\": \x1b}",
	} {
		_, err := manifest.Read(strings.NewReader(text), manifest.WithFilename("a\x1b.yaml"))
		require.Error(t, err, text)
		requirePrintable(t, err)
	}
}

// requirePrintable looks at the parts of problems too, since a tool may lay them out itself.
func requirePrintable(t require.TestingT, err error) {
	lines := []string{err.Error()}
	if problems, ok := errors.AsType[manifest.Problems](err); ok {
		lines = nil
		for _, p := range problems {
			lines = append(lines, p.Error(), p.Field, p.Message)
		}
	}
	for _, line := range lines {
		require.NotRegexp(t, `[\p{Cc}\p{Cf}]`, line)
	}
}

func TestLimits(t *testing.T) {
	pools := func(count int) string {
		return manifestOf(clusterType, []byte(`{"node_pools": [{}`+strings.Repeat(",{}", count-1)+"]}"))
	}
	_, err := manifest.Read(strings.NewReader(pools(250_001)))
	require.ErrorContains(t, err, "more blocks, in all, than the limit of 250000")

	_, err = manifest.Read(strings.NewReader(`{"resources": {"a": {}` + strings.Repeat(`, "a": {}`, 100_000) + "}}"))
	require.ErrorContains(t, err, "more resources than the limit of 100000")
}

func TestAPoolIsCheckedWithAClusterOfManyUnknowns(t *testing.T) {
	var labels strings.Builder
	for i := range 300 {
		fmt.Fprintf(&labels, "k%d: '${a.b}', ", i)
	}
	_, problems := read(t, `resources:
  c: {type: `+clusterType+`, properties: {name: c, initial_node_count: 1, node_config: {metadata: {`+labels.String()+`}}}}
  p: {type: `+poolType+`, properties: {name: p, cluster: c, node_config: {workload_metadata_config: {mode: GKE_METADATA}}}}`, manifest.CheckOnly())
	require.Len(t, problems, 1)
	assert.Equal(t, "node_config.workload_metadata_config.mode", problems[0].Field)
}

func TestEveryProblemOfALargeFileIsFound(t *testing.T) {
	for _, every := range []int{97, 3} {
		text, want := "resources:\n", []string(nil)
		for i := range 300 {
			threshold := 1
			if (i+1)%every == 0 {
				threshold, want = 99, append(want, fmt.Sprintf("%d:1 p%d healthy_threshold out_of_range", 2*i+3, i))
			}
			text += fmt.Sprintf("  p%[1]d: {type: %[2]s, properties: {name: p%[1]d, tcp_health_check: {port: 80},\nhealthy_threshold: %[3]d}}\n", i, probeType, threshold)
		}
		_, problems := read(t, text)
		assert.Equal(t, want, brief(problems))
	}
}

func TestTooManyProblems(t *testing.T) {
	text := `{"resources": {}` + strings.Repeat(`, "resources": {}`, 100_001) + "}"
	_, err := manifest.Read(strings.NewReader(text))
	require.ErrorContains(t, err, "more problems than the limit of 100000")
}

func TestWarnings(t *testing.T) {
	const text = "resources:\n  net:\n    type: google_compute_network\n    properties:\n      name: net\n      bgp_always_compare_med: true\n"
	warnings := readValid(t, text).Warnings
	require.Len(t, warnings, 1)
	assert.Equal(t, 6, warnings[0].Line)

	file, problems := read(t, text, manifest.WithValidation(gcpspec.Strict()))
	assert.Equal(t, warnings, problems)
	assert.Empty(t, file.Warnings)

	bare, err := config.New()
	require.NoError(t, err)
	file, problems = read(t, text, manifest.WithConfig(bare))
	assert.Equal(t, []string{"2:3 net project required"}, brief(problems), "a warning hides no problem")
	assert.Equal(t, warnings, file.Warnings)
}
