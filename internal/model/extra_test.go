package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func TestACreateSendsExtraAsAMergePatch(t *testing.T) {
	w := widgetOf(t, `{"off": true, "note": "n", "extra": {"config": {"future": 9007199254740993}, "gone": null}}`)
	assert.Equal(t, `{"config":{"future":9007199254740993,"on":false},"note":"n"}`, string(model.JSON(mapper.Encode(w, id)))) //nolint:testifylint // JSONEq rounds the number.
}

func TestAbsorb(t *testing.T) {
	for name, tc := range map[string]struct{ live, extra, fields, clear, rest string }{
		"scalars":          {extra: `{"count": 7, "bytes": "8", "double": 0.5, "note": "n"}`, fields: `{"count": 7, "bytes": 8, "double": 0.5, "note": "n"}`},
		"another name":     {extra: `{"config": {"on": false, "future": 1}}`, fields: `{"off": true}`, rest: "config.future"},
		"numbers":          {extra: `{"codes": [404]}`, fields: `{"codes": [404]}`},
		"in a block":       {extra: `{"http": {"port": 80}}`, fields: `{"http": {"port": 80}}`},
		"in a whole block": {live: `{"exact": {"path": "/"}}`, extra: `{"exact": {"port": 80}}`, fields: `{"exact": {"port": 80, "path": "/"}}`},
		"a map's entry":    {live: `{"tags": {"a": "1"}}`, extra: `{"tags": {"b": "2"}}`, fields: `{"tags": {"a": "1", "b": "2"}}`},
		"nulls":            {extra: `{"note": null, "tags": {"a": null}, "future": null}`, fields: `{}`, clear: `note tags["a"]`, rest: "future"},
		"switched on":      {extra: `{"cache": {"enabled": true, "ttl": 5}}`, fields: `{"cache": {"ttl": 5}}`},
		"switched off":     {extra: `{"cache": {"enabled": false}}`, fields: `{}`, clear: "cache"},
		"not switched on":  {extra: `{"cache": {"ttl": 5}}`, fields: `{}`, rest: "cache.ttl"},
		"the wrong type":   {extra: `{"count": "many"}`, fields: `{}`, rest: "count"},
		"more in an item":  {extra: `{"disks": [{"name": "a", "future": 1}]}`, fields: `{"disks": [{"name": "a"}]}`, rest: "disks"},
		"an output":        {extra: `{"id": "1"}`, fields: `{}`, rest: "id"},
		"one entry out, and one in": {
			live: `{"tags": {"a": "1", "c": "3"}}`, extra: `{"tags": {"a": null, "b": "2"}}`, fields: `{"tags": {"b": "2", "c": "3"}}`, clear: `tags["a"]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			live, want := &widget{}, widgetOf(t, `{"extra": `+tc.extra+`}`)
			if tc.live != "" {
				live = widgetOf(t, tc.live)
			}
			absorbed := mapper.Absorb(want, live)
			assertJSON(t, tc.fields, want)
			assert.Equal(t, tc.clear, strings.Join(absorbed.Clear, " "))
			var rest []string
			for _, leaf := range absorbed.Rest {
				rest = append(rest, leaf.Path())
			}
			assert.Equal(t, tc.rest, strings.Join(rest, " "))
		})
	}
}

func TestContradicted(t *testing.T) {
	s, block := schema.Open(widgetOf(t, `{"count": 1, "off": true, "tags": {"a": "1"}, "cache": {}, "steps": [1], "network": "n"}`))
	for extra, field := range map[string]string{
		`{"count": 1}`: "", `{"count": 2}`: "count", `{"count": null}`: "count", `{"note": "n"}`: "",
		`{"config": {"on": false}}`: "", `{"config": {"on": true}}`: "off",
		`{"tags": {"b": "2"}}`: "", `{"tags": {"a": "2"}}`: "tags",
		`{"cache": {"future": 1}}`: "", `{"cache": {"enabled": false}}`: "cache",
		`{"steps": [1]}`: "", `{"steps": [2]}`: "steps", `{"network": "m"}`: "network",
	} {
		patch, err := wire.Parse([]byte(extra))
		require.NoError(t, err)
		assert.Equal(t, field, model.Contradicted(s, block, wire.Leaves(patch)[0]), extra)
	}
}
