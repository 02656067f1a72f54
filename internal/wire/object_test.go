package wire_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func parse(t *testing.T, text string) wire.Object {
	t.Helper()
	object, err := wire.Parse([]byte(text))
	require.NoError(t, err)
	return object
}

func textOf(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

func TestParse(t *testing.T) {
	assert.Equal(t, "18446744073709551615", wire.Text(parse(t, `{"id": 18446744073709551615} `)["id"]))
	for _, text := range []string{"", "null", "[]", "{} {}", "<html>"} {
		_, err := wire.Parse([]byte(text))
		assert.Error(t, err, text)
	}
}

func TestDottedPaths(t *testing.T) {
	object := wire.Set(parse(t, `{"a": {"list": [{"n": 1}, 2]}}`), "a.b.c", "x")
	assert.Equal(t, "x", wire.As[string](object, "a.b.c"))
	assert.Nil(t, wire.Get(object, "a.b.c.d"))
	assert.Len(t, wire.Objects(object, "a.list"), 1)

	assert.JSONEq(t, `{"a": {"list": [{"n": 1}, 2], "b": {}}}`, textOf(t, wire.Without(object, "a.b.c")))
	assert.Equal(t, "x", wire.Get(object, "a.b.c"), "Without changed its argument")
}

func TestOnlyRevealShowsASecret(t *testing.T) {
	object := wire.Object{"id": "a", "iap": wire.Object{"secret": config.NewSecret("hunter2")}}
	revealed, secrets := wire.Reveal(object)
	assert.JSONEq(t, `{"id": "a", "iap": {"secret": "hunter2"}}`, textOf(t, revealed))
	assert.Equal(t, []string{"hunter2"}, secrets)
	assert.NotContains(t, textOf(t, object)+fmt.Sprintf("%v %#v", object, object), "hunter2")
}
