package manifest_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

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
	f.Fuzz(func(t *testing.T, data []byte, checkOnly bool) {
		var opts []manifest.Option
		if checkOnly {
			opts = append(opts, manifest.CheckOnly())
		}
		file, err := manifest.Read(bytes.NewReader(data), opts...)
		if err != nil {
			assertPrintable(t, err)
			problems, readable := errors.AsType[manifest.Problems](err)
			require.Equal(t, readable, file != nil)
			for _, p := range problems {
				require.True(t, p.Line > 0 && p.Column > 0, "%v has no position", p)
			}
			return
		}
		var out bytes.Buffer
		if manifest.Write(&out, file.Entries) != nil {
			return
		}
		again, _ := manifest.Read(&out)
		require.NotNil(t, again)
		require.True(t, slices.EqualFunc(file.Entries, again.Entries, func(a, b manifest.Entry) bool {
			return a.Name == b.Name && jsonOf(t, a.Resource) == jsonOf(t, b.Resource)
		}), "what was written reads back differently")
	})
}
