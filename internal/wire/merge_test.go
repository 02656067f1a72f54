package wire_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/internal/wire"
)

func TestMerge(t *testing.T) {
	for _, tc := range [][3]string{
		{`{"a": 1, "b": 2}`, `{"a": null, "c": 3}`, `{"b": 2, "c": 3}`},
		{`{"a": {"b": 1, "c": 2}}`, `{"a": {"b": 5}}`, `{"a": {"b": 5, "c": 2}}`},
		{`{"a": [1, 2]}`, `{"a": [3]}`, `{"a": [3]}`},
		{`{"a": "text"}`, `{"a": {"b": null}}`, `{"a": {}}`},
	} {
		object := parse(t, tc[0])
		assert.JSONEq(t, tc[2], textOf(t, wire.Merge(object, parse(t, tc[1]))))
		assert.JSONEq(t, tc[0], textOf(t, object))
	}
}

func TestLeaves(t *testing.T) {
	patch := parse(t, `{"b": {"labels": {"x.y/z": "v"}, "off": null}, "a": {}, "list": [{"n": 1}]}`)
	var paths []string
	for _, leaf := range wire.Leaves(patch) {
		paths = append(paths, leaf.Path())
		assert.Equal(t, leaf.Value, leaf.In(patch))
	}
	assert.Equal(t, []string{"a", `b.labels["x.y/z"]`, "b.off", "list"}, paths)
	assert.Equal(t, patch, wire.PatchOf(wire.Leaves(patch)))
}

func TestSatisfies(t *testing.T) {
	for _, tc := range []struct {
		live, want string
		satisfied  bool
	}{
		{`null`, `false`, true},
		{`null`, `0`, true},
		{`null`, `0.0`, true},
		{`null`, `"0"`, false},
		{`null`, `[]`, true},
		{`null`, `{}`, false},
		{`null`, `1`, false},
		{`0`, `null`, true},
		{`{"on": false, "mode": "MODE_UNSPECIFIED"}`, `null`, true},
		{`{"on": true}`, `null`, false},
		{`"30"`, `30`, true},
		{`1`, `1.0`, true},
		{`"9007199254740993"`, `9007199254740992`, false},
		{`"1.10"`, `"1.1"`, false},
		{`"https://www.googleapis.com/compute/v1/projects/p/global/networks/n"`, `"projects/p/global/networks/n"`, true},
		{`[{"a": 1, "added": 2}]`, `[{"a": 1}]`, true},
		{`[1, 2]`, `[2, 1]`, false},
		{`[1, 2]`, `[1]`, false},
		{`true`, `false`, false},
	} {
		assert.Equal(t, tc.satisfied, wire.Satisfies(parse(t, `{"v": `+tc.live+`}`)["v"], parse(t, `{"v": `+tc.want+`}`)["v"]), "%+v", tc)
	}
}
