package tfplan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/schema"
)

type referring struct {
	Network  string           `json:"network,omitzero" ref:"compute:global/networks"`
	Networks []string         `json:"networks,omitzero" ref:"compute:global/networks"`
	Links    []referringBlock `json:"links,omitzero" spec:"unordered"`
}

type referringBlock struct {
	Mode    string `json:"mode,omitzero"`
	Network string `json:"network,omitzero" ref:"compute:global/networks"`
}

func TestSources(t *testing.T) {
	const (
		unknown     = "after: {}, after_unknown: {network: true}"
		unknownList = "after: {}, after_unknown: {networks: true}"
		twoBlocks   = "after: {links: [{mode: B}, {mode: A}]}, after_unknown: {links: [{network: true}, {network: true}]}"
	)
	links := func(first, second string) string {
		return "links: [{mode: " + first + ", network: {references: [t.a.id]}}, {mode: " + second + ", network: {references: [t.b.id]}}]"
	}
	for _, c := range []struct{ key, change, expressions, want string }{
		{"", unknown, "network: {references: [t.a.id, t.a]}", "network=t.a#id"},
		{"", unknown, "network: {references: [t.a.id, t.b.id]}", ""},
		{"", unknown, "network: {references: [t.a.id, local.l]}", ""},
		{"", "after: {network: core}", "network: {references: [t.a.name]}", "network=t.a#name"},
		{"", "after: {network: global/networks/core}", "network: {references: [t.a.id]}", ""},
		{"", unknownList, "networks: {references: [t.b.id, t.b, t.a.id, t.a]}", "networks[0]=t.b#id networks[1]=t.a#id"},
		{"", unknownList, "networks: {references: [var.which, t.b.id, t.a.id]}", ""},
		{"", "after: {networks: [a, null]}, after_unknown: {networks: [false, true]}", "networks: {references: [t.a.name, t.b.id]}", "networks[0]=t.a#name networks[1]=t.b#id"},
		{"", "after: {networks: [a, null]}, after_unknown: {networks: [false, true]}", "networks: {references: [t.b.id]}", ""},
		{"", twoBlocks, links("{constant_value: A}", "{constant_value: B}"), "links[0].network=t.b#id links[1].network=t.a#id"},
		{"", twoBlocks, links("{constant_value: A}", "{references: [var.m]}"), "links[0].network=t.b#id links[1].network=t.a#id"},
		{"", twoBlocks, links("{references: [var.m]}", "{references: [var.n]}"), ""},
		{`["k"]`, unknown, "network: {references: [t.keyed, each.key]}", `network=t.keyed["k"]#`},
		{`["k"]`, unknown, "network: {references: [each.value.id, each.value]}", `network=t.keyed["k"]#`},
		{`["k"]`, unknown, "network: {references: [t.keyed, var.map, each.key]}", ""},
		{`["z"]`, unknown, "network: {references: [t.keyed, each.key]}", ""},
		// One instance cannot be paired with two, so something is done to the index.
		{"[0]", unknown, "network: {references: [t.counted, count.index]}", ""},
	} {
		configuration := "resources: [{address: t.x, expressions: {" + c.expressions + "}, for_each_expression: {references: [t.keyed]}}]"
		changes := append([]string{changeOf("t.x"+c.key, "actions: [create], "+c.change)},
			created("t.a", "t.b", `t.keyed["j"]`, `t.keyed["k"]`, "t.counted[0]", "t.counted[1]")...)
		sources, err := read(t, document(configuration, "", changes...))[0].Sources(schema.For[referring](), (*schema.Struct).Field)
		require.NoError(t, err)
		var got []string
		for _, s := range sources {
			got = append(got, fmt.Sprintf("%s=%s#%s", s.Path, s.From.Address, s.Attribute))
		}
		assert.Equal(t, c.want, strings.Join(got, " "), c.expressions)
	}
}
