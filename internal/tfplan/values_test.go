package tfplan

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/schema"
)

type disk struct {
	DiskType    string `json:"disk_type,omitzero"`
	MachineType string `json:"machine_type,omitzero"`
}

type machine struct {
	Count  *int32            `json:"count,omitzero"`
	Port   *int32            `json:"port,omitzero" validate:"omitnil,min=1"`
	Labels map[string]string `json:"labels,omitzero"`
	Zones  []string          `json:"zones,omitzero"`
	Disk   *disk             `json:"disk,omitzero"`
	Status string            `json:"status,omitzero" spec:"out"`
}

var (
	machineSchema = schema.For[machine]()
	byName        = (*schema.Struct).Field
)

// outline writes a tree on one line, with ? for what is pending.
func outline(n *doctree.Node) string {
	var items []string
	for i, item := range n.Items {
		items = append(items, strings.TrimPrefix(item.Key+"="+outline(&n.Items[i]), "="))
	}
	switch n.Kind {
	case doctree.Pending:
		return "?"
	case doctree.Object, doctree.Array:
		return "(" + strings.Join(items, " ") + ")"
	default:
		return n.Text
	}
}

func machineWith(t *testing.T, change, expressions string) *Resource {
	t.Helper()
	return read(t, document("resources: [{address: t.x, expressions: {"+expressions+"}}]", "", changeOf("t.x", change)))[0]
}

func TestProperties(t *testing.T) {
	for _, c := range []struct{ change, expressions, want string }{
		{"[create], after: {count: 0, port: 0, zones: [], disk: [], labels: null, status: UP, id: x}", "", "(count=0)"},
		{"[update], after: {count: 0}", "", "()"},
		{"[update], after: {count: 0}", "count: {}", "(count=0)"},
		{"[create], after: {}, after_unknown: {count: true, port: true, status: true}", "count: {}", "(count=?)"},
		{"[update], after: {}, after_unknown: {port: true}", "", "(port=?)"},
		{"[create], after: {zones: [a, null], labels: {a: b, c: null}}, after_unknown: {zones: [false, true], labels: {d: true}}", "", "(zones=(a ?) labels=(a=b d=?))"},
		{"[create], after: {newer: a, written: b}", "written: {}", "(written=b)"},
	} {
		properties, err := machineWith(t, "actions: "+c.change, c.expressions).Properties(machineSchema, byName)
		require.NoError(t, err)
		assert.Equal(t, c.want, outline(properties), c.change)
	}
	r := machineWith(t, "actions: [create]", "")
	_, err := r.Properties(machineSchema, byName)
	require.ErrorContains(t, err, "must have the values after it")
	assert.Nil(t, r.PriorProperties(machineSchema, byName))
}

func TestPriorState(t *testing.T) {
	const change = `actions: [update], before: {count: 0, port: 80, disk: [{disk_type: ssd, machine_type: old}]},
		after: {count: 0, port: 80, disk: [{disk_type: ssd, machine_type: new}]}`
	r := machineWith(t, change, "disk: [{machine_type: {}, disk_type: {references: [var.maybe_null]}}]")
	assert.Equal(t, "(port=80 disk=((disk_type=ssd machine_type=old)))", outline(r.PriorProperties(machineSchema, byName)))
	assert.Equal(t, []string{"port", "disk.disk_type"}, r.FilledIn(machineSchema, byName))

	r = machineWith(t, change, "port: {}, disk: [{machine_type: {}, disk_type: {constant_value: ssd}}]")
	assert.Empty(t, r.FilledIn(machineSchema, byName))
}
