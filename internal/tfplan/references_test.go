package tfplan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// show writes an origin as "instance|instance#attribute", with a word for each of its flags.
func show(o Origin) string {
	var words []string
	for _, r := range o.References {
		var addresses []string
		for _, instance := range r.Instances {
			addresses = append(addresses, instance.Address)
		}
		if r.ThroughEach {
			words = append(words, "each")
		}
		words = append(words, strings.Join(addresses, "|")+"#"+r.Attribute)
	}
	if o.Opaque {
		words = append(words, "opaque")
	}
	if o.OpaqueEach {
		words = append(words, "opaque-each")
	}
	return strings.Join(words, " ")
}

func originOfA(r *Resource) (Origin, error) { return r.origin(r.expressions.Get("a")) }

func TestOrigins(t *testing.T) {
	const modules = `module_calls: {
		m: {
			expressions: {given: {references: [t.one.id, t.one]}, item: {references: [each.value]}},
			for_each_expression: {references: [t.other]},
			module: {outputs: {
				own: {expression: {references: [t.inner.id, t.inner]}}, given: {expression: {references: [var.given]}},
				item: {expression: {references: [var.item]}}, default: {expression: {references: [var.default]}}}}},
		loop: {expressions: {v: {references: [module.loop.o]}}, module: {outputs: {o: {expression: {references: [var.v]}}}}}}`
	changes := append(created("t.x", "t.one", "t.other", "t.many[0]", "t.many[1]", `module.m["a"].t.inner`, `module.m["b"].t.inner`, "data.t.d"),
		changeOf("t.one", "actions: [delete]"), changeOf("t.gone", "actions: [delete]"))
	for _, c := range []struct{ references, forEach, want, sole string }{
		{"t.one.id, t.one", "", "t.one#id", "t.one"},
		{"'t.one.pool[0].name', 't.one.pool[0]', t.one.pool, t.one", "", "t.one#pool[0].name", "t.one"},
		{"t.other.id, t.other, t.one.id, t.one, t.other.id", "", "t.other#id t.one#id", ""},
		{"'t.many[1].id', 't.many[1]', t.many", "", "t.many[1]#id", "t.many[1]"},
		{"t.many, count.index", "", "t.many[0]|t.many[1]#", ""},
		{"data.t.d.id, data.t.d", "", "data.t.d#id", "data.t.d"},
		{"var.v, path.module, each.key", "", "", ""},
		{"t.one.id, local.l", "", "t.one#id opaque", ""},
		{"t.gone.id", "", "opaque", ""},
		{`'module.m["b"].own', 'module.m["b"]'`, "", `module.m["b"].t.inner#id`, `module.m["b"].t.inner`},
		{`'module.m["a"].given', 'module.m["b"].given'`, "", "t.one#id", "t.one"},
		{`'module.m["a"].item'`, "", "each t.other#", "t.other"},
		{`'module.m["a"].default'`, "", "", ""},
		{"module.m, each.key", "", "opaque", ""},
		{"module.absent.o", "", "opaque", ""},
		{"module.loop.o", "", "opaque", ""},
		{"each.value.id, each.value", "t.many", "each t.many[0]|t.many[1]#", ""},
		{"each.value", "t.one.id, local.l", "each t.one#id opaque-each", ""},
		{"t.one, each.value.key", "local.l, t.other", "t.one# each t.other# opaque-each", "t.one"},
	} {
		configuration := fmt.Sprintf("resources: [{address: t.x, expressions: {a: {references: [%s]}}, for_each_expression: {references: [%s]}}], %s",
			c.references, c.forEach, modules)
		origin, err := originOfA(read(t, document(configuration, "", changes...))[0])
		require.NoError(t, err)
		assert.Equal(t, c.want, show(origin), c.references)
		sole := ""
		if certain := origin.certain(); len(certain) == 1 {
			sole = certain[0].Instances[0].Address
		}
		assert.Equal(t, c.sole, sole, c.references)
	}
}

// nested has modules inside each other, each of which refers to two instances of the next.
func nested(depth int) string {
	const twice = `{references: ['module.m["a"].o', 'module.m["b"].o']}`
	body := "outputs: {o: {expression: {references: [each.key]}}}"
	for range depth {
		body = "outputs: {o: {expression: " + twice + "}}, module_calls: {m: {module: {" + body + "}}}"
	}
	return document(body+", resources: [{address: t.x, expressions: {a: "+twice+"}}]", "relevant_attributes: [{resource: t.x}]", created("t.x")...)
}

func TestInstancesWithoutResourcesAreFollowedOnce(t *testing.T) {
	r := read(t, nested(40))[0]
	origin, err := originOfA(r)
	require.NoError(t, err)
	assert.Empty(t, show(origin))
	assert.Less(t, r.module.followed, 100)
}

func TestLimits(t *testing.T) {
	r := read(t, nested(40))[0]
	r.module.followed = maxFollowed - 10
	_, err := originOfA(r)
	require.ErrorContains(t, err, "more references to follow than the limit")

	var calls strings.Builder
	for i := range maxChain {
		fmt.Fprintf(&calls, "m%d: {expressions: {v: {references: [module.m%d.o]}}, module: {outputs: {o: {expression: {references: [var.v]}}}}},", i, i+1)
	}
	r = read(t, document("resources: [{address: t.x, expressions: {a: {references: [module.m0.o]}}}], module_calls: {"+calls.String()+"}", "", created("t.x")...))[0]
	_, err = originOfA(r)
	require.ErrorContains(t, err, "more variables and outputs than the limit")
}
