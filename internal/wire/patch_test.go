package wire_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/internal/wire"
)

func TestPatchKeepsWhatTheModelLacks(t *testing.T) {
	// The key of a rule is its identity. That of a host is only its best name.
	names := func(path string) (string, bool) { return "k", path == "rules" }
	for name, tc := range map[string]struct{ raw, before, after, want string }{
		"objects": {
			`{"a": 1, "gone": 2, "block": {"b": 1, "new": 9}, "new": 9}`, `{"a": 1, "gone": 2, "block": {"b": 1}}`, `{"a": 1, "block": {"b": 2}}`,
			`{"a": 1, "block": {"b": 2, "new": 9}, "new": 9}`,
		},
		"Google's spelling": {`{"a": "URL", "l": ["URL"]}`, `{"a": "path", "l": ["path"]}`, `{"a": "path", "l": ["x", "path"]}`, `{"a": "URL", "l": ["x", "URL"]}`},
		"items that move and change": {
			`{"rules": [{"k": 1, "v": 1, "new": 1}, {"k": 2, "v": 1, "new": 2}]}`, `{"rules": [{"k": 1, "v": 1}, {"k": 2, "v": 1}]}`, `{"rules": [{"k": 2, "v": 5}, {"k": 1, "v": 1}]}`,
			`{"rules": [{"k": 2, "v": 5, "new": 2}, {"k": 1, "v": 1, "new": 1}]}`,
		},
		"another identity": {`{"rules": [{"k": 1, "v": 1, "new": 1}]}`, `{"rules": [{"k": 1, "v": 1}]}`, `{"rules": [{"k": 2, "v": 1}]}`, `{"rules": [{"k": 2, "v": 1}]}`},
		"another name":     {`{"hosts": [{"k": 1, "v": 1, "new": 1}]}`, `{"hosts": [{"k": 1, "v": 1}]}`, `{"hosts": [{"k": 2, "v": 1}]}`, `{"hosts": [{"k": 2, "v": 1, "new": 1}]}`},
		"nothing shared":   {`{"hosts": [{"k": 1, "v": 1, "new": 1}]}`, `{"hosts": [{"k": 1, "v": 1}]}`, `{"hosts": [{"k": 2, "v": 2}]}`, `{"hosts": [{"k": 2, "v": 2}]}`},
	} {
		t.Run(name, func(t *testing.T) {
			raw := parse(t, tc.raw)
			assert.JSONEq(t, tc.want, textOf(t, wire.Patch(raw, parse(t, tc.before), parse(t, tc.after), names)))
			assert.JSONEq(t, tc.raw, textOf(t, raw))
		})
	}
}

func TestReplacingIsAMergePatchThatReplaces(t *testing.T) {
	old, next := parse(t, `{"a": {"b": 1, "c": 2}, "d": [1]}`), parse(t, `{"a": {"b": 3}, "e": true}`)
	patch := wire.Replacing(old, next).(wire.Object)
	assert.JSONEq(t, `{"a": {"b": 3, "c": null}, "d": null, "e": true}`, textOf(t, patch))
	assert.Equal(t, next, wire.Merge(old, patch))
}
