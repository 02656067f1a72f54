package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func TestEachShapeGoesOutAndComesBack(t *testing.T) {
	for name, tc := range map[string]struct{ model, rest string }{
		"uint32":           {`{"count": 4294967295}`, `{"count": 4294967295}`},
		"int64":            {`{"bytes": 9007199254740993}`, `{"bytes": "9007199254740993"}`},
		"double":           {`{"double": 0.123456789012345}`, `{"double": 0.123456789012345}`},
		"zeros":            {`{"count": 0, "steps": [], "tags": {}}`, `{"count": 0, "steps": [], "tags": {}}`},
		"lists of numbers": {`{"steps": [-1, 0], "codes": [404, 4294967295]}`, `{"steps": [-1, 0], "codes": [404, 4294967295]}`},
		"embedded struct":  {`{"note": "n"}`, `{"note": "n"}`},
		"inverted":         {`{"off": true}`, `{"config": {"on": false}}`},
		"switch":           {`{"cache": {}}`, `{"cache": {"enabled": true}}`},
		"empty block":      {`{"tcp": {}}`, `{"tcp": {}}`},
		"items as a map":   {`{"zones": [{"name": "a", "size": 1}]}`, `{"zones": {"a": {"name": "a", "size": 1}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			w := widgetOf(t, tc.model)
			sent := model.JSON(mapper.Encode(w, id))
			assert.JSONEq(t, tc.rest, string(sent))

			object, err := wire.Parse(sent)
			require.NoError(t, err)
			back := &widget{}
			mapper.Decode(back, object)
			assert.Equal(t, w, back)
		})
	}
}

func TestEncodeSendsOnlySettings(t *testing.T) {
	w := widgetOf(t, `{"project": "p", "policy": "KEEP", "id": 7, "network": "n"}`)
	assertJSON(t, `{"network": "projects/p/global/networks/n"}`, mapper.Encode(w, id))
	assertJSON(t, `{"network": "projects/p/global/networks/n", "id": "7"}`, mapper.EncodeLive(w, id))
}

func TestDecodePassesOverWhatItCannotHold(t *testing.T) {
	object, err := wire.Parse([]byte(`{"note": "n", "future": 1, "count": -1, "http": "text", "config": 5, "cache": {"ttl": 5}}`))
	require.NoError(t, err)
	w := &widget{}
	mapper.Decode(w, object)
	assertJSON(t, `{"note": "n"}`, w)
}

func TestASecretIsSentAndNotShown(t *testing.T) {
	w := widgetOf(t, `{"token": "hunter2"}`)
	body := mapper.Encode(w, id)
	revealed, _ := wire.Reveal(body)
	assertJSON(t, `{"token": "hunter2"}`, revealed)

	rotation := model.Compare(w, widgetOf(t, `{"token": "hunter3"}`))
	require.Len(t, rotation, 1)
	assert.NotContains(t, string(model.JSON([]any{w, body, model.Settings(w), rotation})), "hunter")
}

func TestHooksAndForms(t *testing.T) {
	type host struct {
		Domain string `json:"domain,omitzero" spec:"form=dotted"`
	}
	require.ErrorContains(t, mapper.Verify(schema.For[host]()), `the form "dotted" is unknown`)

	m := model.NewMapper(
		map[string]model.Form{"dotted": {Send: func(_ ref.ID, domain string) string { return domain + "." }}},
		model.HookOn(func(_ *host, object wire.Object, id ref.ID) { object["owner"] = id.Name }, nil).
			Lifting(func(object wire.Object) { object["domain"] = object["oldDomain"] }),
	)
	require.NoError(t, m.Verify(schema.For[host]()))
	assertJSON(t, `{"domain": "a.", "owner": "w"}`, m.Encode(&host{Domain: "a"}, id))
	var h host
	m.Decode(&h, wire.Object{"oldDomain": "b"})
	assert.Equal(t, "b", h.Domain)
}
