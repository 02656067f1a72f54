package manifest_test

import (
	"encoding/json"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/manifest"
)

func TestExtraIsKeptAsTyped(t *testing.T) {
	file := readValid(t, probe+"      extra: {newThing: {on_off: True, size: 0x10, share: .5, big: 9007199254740993, word: no, cost: $$5, gone: ~, list: [1.30, '1']}}")
	assert.Equal(t, `{"newThing":{"on_off":true,"size":16,"share":0.5,"big":9007199254740993,"word":"no","cost":"$5","gone":null,"list":[1.30,"1"]}}`,
		string(*file.Entries[0].Resource.(*compute.HealthCheck).Extra))
}

func TestMistakesInExtra(t *testing.T) {
	runReads(t, []problemCase{
		{"not an object", probe + "      extra: text", []string{"7:7 web extra invalid"}, "REST API"},
		{"twice", probe + "      extra: {a: 1, a: 2}", []string{"7:21 web extra.a duplicate"}, ""},
		{"infinite", probe + "      extra: {a: [.inf]}", []string{"7:19 web extra.a[0] invalid"}, ""},
		{"octal", probe + "      extra: {a: 064}", []string{"7:15 web extra.a invalid"}, "octal"},
		{"contradiction", probe + "      extra: {tcpHealthCheck: {port: 81}}", []string{"7:32 web extra.tcpHealthCheck.port conflict"}, ""},
		{"reference", probe + "      extra: {a: '${b.id}'}", []string{"7:15 web extra.a unsupported"}, ""},
	})
	entry := readValid(t, probe+"      extra: {a: '${b.id}', c: 1}", manifest.CheckOnly()).Entries[0]
	assert.Equal(t, []string{"extra"}, entry.Unknown)
	assert.Nil(t, entry.Resource.(*compute.HealthCheck).Extra)
}

func TestExtraThatCannotBeWritten(t *testing.T) {
	for text, want := range map[string]string{`[1]`: "one JSON object", `{a: 1}`: "one JSON object", `{"a": {"fn::join": 1}}`: "Pulumi function"} {
		err := manifest.Write(io.Discard, []manifest.Entry{{Name: "a", Resource: &compute.HealthCheck{Extra: new(json.RawMessage(text))}}})
		require.ErrorContains(t, err, want)
	}
}
