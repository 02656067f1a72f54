package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

func TestACloneSharesNothing(t *testing.T) {
	const text = `{"note": "n", "count": 1, "steps": [1], "codes": [], "tags": {"a": "1"}, "http": {"port": 1}, "disks": [{"size": 1}], "extra": {"a": 1}}`
	original := widgetOf(t, text)
	twin := model.Clone(original)
	require.Equal(t, original, twin)

	*twin.Count, twin.Steps[0], twin.Tags["a"], *twin.HTTP.Port, *twin.Disks[0].Size = 2, 2, "2", 2, 2
	clear(*twin.Extra)
	assertJSON(t, text, original)
	assert.Nil(t, model.Clone[widget](nil))
}

func TestOutputs(t *testing.T) {
	assert.False(t, model.WasRead(widgetOf(t, `{"self_link": "l"}`)))
	assert.False(t, model.WasRead(widgetOf(t, `{"id": 1}`)))
	live := widgetOf(t, `{"note": "n", "id": 1, "self_link": "l", "labels": {"goog-x": "1"}, "exact": {}, "tcp": {}}`)
	assert.True(t, model.WasRead(live))
	model.DropOutputs(live)
	assertJSON(t, `{"note": "n", "tcp": {}}`, live)
}

func TestIdentity(t *testing.T) {
	w := &widget{Name: "own"}
	assert.Equal(t, []string{"project"}, model.MissingID(w))
	model.FillID(w, id)
	assert.Equal(t, ref.ID{Project: "p", Name: "own"}, model.IDOf(w))
}
