package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/model"
)

func TestClear(t *testing.T) {
	for _, tc := range []struct{ path, live, want string }{
		{"note", `{"note": "n"}`, `{}`},
		{"limit", `{"limit": 5}`, `{"limit": 30}`},
		{"off", `{"off": true}`, `{"off": false}`},
		{"steps", `{"steps": [1]}`, `{}`},
		{"labels", `{"labels": {"a": "1", "goog-x": "1"}}`, `{"labels": {"goog-x": "1"}}`},
		{`tags["a"]`, `{"tags": {"a": "1", "b": "2"}}`, `{"tags": {"b": "2"}}`},
		{"cache", `{"cache": {"ttl": 1}}`, `{}`},
		{"cache.ttl", `{"cache": {"ttl": 1}}`, `{"cache": {}}`},
		{"exact.port", `{"exact": {"port": 1}}`, `{}`},
		{"http.port", `{}`, `{}`},
	} {
		require.NoError(t, model.CanClear(&widget{}, tc.path))
		live := widgetOf(t, tc.live)
		model.Clear(live, tc.path)
		assertJSON(t, tc.want, live)
	}
}

func TestCanClearRefuses(t *testing.T) {
	want := widgetOf(t, `{"count": 1, "disks": [{"name": "a"}]}`)
	for path, reason := range map[string]string{
		"name": "not a setting", "id": "not a setting", "policy": "not a setting", "extra": "a null for each",
		"count": "both set and cleared", "disks[0].size": "inside a list", "steps[0]": "inside a list", "nite": "did you mean note?",
	} {
		assert.ErrorContains(t, model.CanClear(want, path), reason, path)
	}
}
