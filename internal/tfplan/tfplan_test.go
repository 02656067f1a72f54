package tfplan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/doctree"
)

func parse(t *testing.T, text string) *doctree.Node {
	t.Helper()
	root, err := doctree.Read(strings.NewReader(text))
	require.NoError(t, err)
	return root
}

// document is a Terraform plan in YAML, which is easier on the eye. Top has further members.
func document(rootModule, top string, changes ...string) string {
	return fmt.Sprintf("{format_version: '1.2', configuration: {root_module: {%s}}, resource_changes: [%s], %s}",
		rootModule, strings.Join(changes, ", "), top)
}

func changeOf(address, body string) string {
	return fmt.Sprintf("{address: '%s', type: t, change: {%s}}", address, body)
}

func created(addresses ...string) []string {
	var changes []string
	for _, address := range addresses {
		changes = append(changes, changeOf(address, "actions: [create], after: {}"))
	}
	return changes
}

func read(t *testing.T, text string) []*Resource {
	t.Helper()
	resources, err := Read(parse(t, text))
	require.NoError(t, err)
	return resources
}

func TestActions(t *testing.T) {
	type verdict struct{ creates, deletes, remains bool }
	for actions, want := range map[string]verdict{
		"no-op": {remains: true}, "update": {remains: true}, "read": {remains: true},
		"create": {creates: true, remains: true}, "delete": {deletes: true}, "forget": {},
		"delete, create": {true, true, true}, "create, delete": {true, true, true}, "create, forget": {creates: true, remains: true},
	} {
		r := read(t, document("", "", changeOf("t.a", "actions: ["+actions+"]")))[0]
		assert.Equal(t, want, verdict{r.Creates(), r.Deletes(), r.Remains()}, actions)
		assert.Equal(t, actions, strings.Join(r.Actions, ", "))
	}
}

func TestResource(t *testing.T) {
	resources := read(t, document(
		"module_calls: {m: {module: {resources: [{address: t.a, provider_config_key: google.eu}]}}}", "",
		changeOf(`module.m["x.y"].t.a[0]`, "actions: [delete], before: {deletion_protection: true}, after: null"),
		"{address: data.t.b, type: t, mode: data, change: {actions: [read]}}"))
	assert.Equal(t, "google.eu", resources[0].Provider)
	assert.Equal(t, "true", resources[0].Before.Get("deletion_protection").Value(), "what is deleted keeps its prior state")
	assert.False(t, resources[0].Data)
	assert.True(t, resources[1].Data)
	assert.Empty(t, resources[1].Provider)
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"{format_version: '2.0'}":                                    `must be 1.x, got "2.0"`,
		"{format_version: '1.0', values: {}}":                        "this is not a Terraform plan",
		"{format_version: '1.2', planned_values: {}, errored: true}": "failed to finish",
		"{format_version: '1.2', resource_changes: {}}":              "must be a list",
		document("", "", changeOf("t.a", "actions: []")):             "a change with actions",
	} {
		_, err := Read(parse(t, text))
		assert.ErrorContains(t, err, want)
	}
}

func TestSplitAddress(t *testing.T) {
	assert.Equal(t, []string{"module", `m["a.\"b"]`, "t", "r[0]"}, splitAddress(`module.m["a.\"b"].t.r[0]`))
	assert.Equal(t, []string{"t", `r["open.end`}, splitAddress(`t.r["open.end`))
}

func TestWhereADynamicBlockMayBeUnknown(t *testing.T) {
	const relevant = "relevant_attributes: [{resource: 't.source[0]', attribute: [id]}]"
	source := changeOf("t.source[0]", "actions: [create], after_unknown: {id: true}")
	call := func(settings, resource string) string {
		return "module_calls: {m: {module: {resources: [{address: t.a, " + resource + "}]}, " + settings + "}}"
	}
	for name, c := range map[string]struct {
		configuration, top string
		want               bool
	}{
		"nothing unknown is used": {call("", ""), "", false},
		"used out of sight":       {call("", ""), relevant, true},
		"used by a variable":      {call("expressions: {v: {references: ['t.source[0].id']}}", "expressions: {b: [{x: {references: [var.v]}}]}"), relevant, false},
		"variable that is unused": {call("expressions: {v: {references: ['t.source[0].id']}}", ""), relevant, true},
		"used by an output":       {call("", "") + ", outputs: {o: {expression: {references: ['t.source[0].id']}}}", relevant, false},
		"module over a variable":  {call("for_each_expression: {references: [var.v]}", ""), "", false},
		"module over a local":     {call("for_each_expression: {references: [local.v]}", ""), "", true},
		"local passed in":         {call("expressions: {v: {references: [local.v]}}", "for_each_expression: {references: [var.v]}"), "", true},
	} {
		resources := read(t, document(c.configuration, c.top, created(`module.m["k"].t.a`)[0], source))
		assert.Equal(t, c.want, resources[0].dynamic, name)
		assert.False(t, resources[1].dynamic, name)
	}
}
