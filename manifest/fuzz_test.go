package manifest_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/manifest"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		probe + "    options: {protect: true, dependsOn: ['${web}']}\n",
		poolAndCluster("       cluster: '${main.id}', nodeConfig: {labels: {a: no}, taints: [{key: a}], diskSizeGb: 1e2}"),
		"a: &a {name: a, urlMap: {fn::join: []}}\nresources: {x: {type: 'gcp:compute:TargetHttpsProxy', properties: {<<: *a}}}",
		"\xff\xfe{\x00}\x00",
		`/* a */ {"resources": {"\u00e9": {"type": "gcp:edgecontainer:Cluster", "properties": {"fleet": [{"project": "a"}],}}}}`,
		manifestOf(clusterType, []byte(contents(f, "../testdata/production-cluster.json"))),
		planOf(poolType, `"actions": ["update"], "before": {"name": "a", "node_config": [{"disk_size_gb": 0}]},
"after": {"name": "A", "node_config": [{"labels": {"a": null}, "taint": [null]}]}, "after_sensitive": {"name": true},
"after_unknown": {"cluster": true, "node_config": [{"labels": {"b": true}}]}`, `"cluster": {"references": ["module.a[\"b\"].id", "var.c"]}`),
		contents(f, "testdata/new.json"),
	} {
		f.Add([]byte(seed), true)
		f.Add([]byte(seed), false)
	}
	f.Fuzz(func(t *testing.T, data []byte, checkOnly bool) { requireSoundRead(t, data, checkOnly) })
}

// Changing bytes mostly breaks the syntax. This changes whole values, to get past the parser.
func TestValuesOfTheWrongShape(t *testing.T) {
	odd := rapid.SampledFrom([]any{
		nil, true, 0, -1.5, "", "module.", "var", "${a}", []any{}, []any{nil}, []any{"a", true}, []any{map[string]any{}}, map[string]any{}, map[string]any{"a": true},
	})
	texts := []string{
		contents(t, "testdata/new.json"), contents(t, "testdata/existing.json"),
		manifestOf(clusterType, []byte(contents(t, "../testdata/production-cluster.json"))),
	}
	rapid.Check(t, func(t *rapid.T) {
		var document any
		require.NoError(t, json.Unmarshal([]byte(texts[rapid.IntRange(0, len(texts)-1).Draw(t, "text")]), &document))
		// Rapid's own draws favour small numbers, which would favour the start of the document.
		dice := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var damage func(any) any
		damage = func(v any) any {
			if dice.IntN(100) == 0 {
				return odd.Draw(t, "value")
			}
			switch v := v.(type) {
			case []any:
				for i := range v {
					v[i] = damage(v[i])
				}
			case map[string]any:
				for _, key := range slices.Sorted(maps.Keys(v)) {
					v[key] = damage(v[key])
				}
			}
			return v
		}
		data, err := json.Marshal(damage(document))
		require.NoError(t, err)
		requireSoundRead(t, data, rapid.Bool().Draw(t, "check only"))
	})
}

// requireSoundRead holds Read to what it promises of any input.
func requireSoundRead(t require.TestingT, data []byte, checkOnly bool) {
	var opts []manifest.Option
	if checkOnly {
		opts = append(opts, manifest.CheckOnly())
	}
	file, err := manifest.Read(bytes.NewReader(data), opts...)
	if err != nil {
		requirePrintable(t, err)
		problems, readable := errors.AsType[manifest.Problems](err)
		require.Equal(t, readable, file != nil)
		require.NotErrorAs(t, err, new(gcpspec.FieldErrors), "Validate refuses a path that the decoder made")
		for _, p := range problems {
			require.True(t, p.Line > 0 && p.Column > 0, "%v has no position", p)
		}
		return
	}
	var out bytes.Buffer
	if manifest.Write(&out, file.Entries) != nil {
		return
	}
	again, err := manifest.Read(&out)
	require.NotNil(t, again, err)
	require.Len(t, again.Entries, len(file.Entries))
	for i, entry := range file.Entries {
		want, _ := json.Marshal(entry.Resource)
		got, _ := json.Marshal(again.Entries[i].Resource)
		// A secret is never written.
		if !bytes.Contains(want, []byte(`"client_key"`)) {
			require.Equal(t, string(want), string(got))
		}
	}
}
