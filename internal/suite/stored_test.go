package suite

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/manifest"
)

// These tests hold the promise that what one release stored, every later one opens.

func TestStoredModelsDecodeWhole(t *testing.T) {
	forEachStored(t, func(t *testing.T, base gcpspec.Resource, _, stored string) {
		decoder, r := json.NewDecoder(strings.NewReader(stored)), emptyLike(base)
		decoder.DisallowUnknownFields()
		require.NoError(t, decoder.Decode(r))
		require.JSONEq(t, stored, jsonOf(t, r))
	})
}

func TestStoredManifestsReadWhole(t *testing.T) {
	forEachStored(t, func(t *testing.T, _ gcpspec.Resource, stem, stored string) {
		text, err := os.ReadFile(stem + ".yaml")
		require.NoError(t, err)
		// With every field set the model breaks rules, and comes back beside its problems.
		file, err := manifest.Read(bytes.NewReader(text))
		require.NotNil(t, file, err)
		require.Len(t, file.Entries, 1)
		require.JSONEq(t, stored, jsonOf(t, file.Entries[0].Resource))
	})
}

func TestEveryFieldIsInAStoredModel(t *testing.T) {
	forEachKind(t, func(t *testing.T, base gcpspec.Resource) {
		full, files := fullModel(base), storedFiles(t, base)
		missing := pathsIn(t, jsonOf(t, full))
		for _, file := range files {
			stored, err := os.ReadFile(file)
			require.NoError(t, err)
			for path := range pathsIn(t, string(stored)) {
				delete(missing, path)
			}
		}
		if len(missing) > 0 && *update {
			storeNextVersion(t, full)
			return
		}
		require.Empty(t, slices.Sorted(maps.Keys(missing)), "run go test ./internal/suite -run %s -update", t.Name())
	})
}

func TestAStoredExtraIsStillSent(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(storedDir, "container.Cluster.extra.json"))
	require.NoError(t, err)
	var cluster container.Cluster
	require.NoError(t, json.Unmarshal(text, &cluster))
	plan, err := gcpspec.Diff(nil, &cluster)
	require.NoError(t, err)
	require.Contains(t, string(plan.Calls[0].Body), `"newConfig":{"enabled":false,"limit":3,"zones":["a","b"]}`)
	require.Contains(t, string(plan.Calls[0].Body), `"newPoolMode":"FAST"`)
}

var storedDir = filepath.Join("..", "..", "testdata", "models")

func storedFiles(t *testing.T, base gcpspec.Resource) []string {
	files, err := filepath.Glob(filepath.Join(storedDir, base.ResourceKind().String()+".*.json"))
	require.NoError(t, err)
	return files
}

// forEachStored calls test with each stored model's JSON, and the path of its files without the extension.
func forEachStored(t *testing.T, test func(t *testing.T, base gcpspec.Resource, stem, stored string)) {
	forEachKind(t, func(t *testing.T, base gcpspec.Resource) {
		files := storedFiles(t, base)
		require.NotEmpty(t, files, "run go test ./internal/suite -run TestEveryFieldIsInAStoredModel -update")
		for _, file := range files {
			stored, err := os.ReadFile(file)
			require.NoError(t, err)
			test(t, base, strings.TrimSuffix(file, ".json"), string(stored))
		}
	})
}

// pathsIn returns the path of every key in a JSON document, without list indexes.
func pathsIn(t *testing.T, text string) map[string]bool {
	var document any
	require.NoError(t, json.Unmarshal([]byte(text), &document))
	paths := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				paths[path+key] = true
				walk(path+key+".", inner)
			}
		case []any:
			for _, item := range value {
				walk(path, item)
			}
		}
	}
	walk("", document)
	return paths
}

func fullModel(base gcpspec.Resource) gcpspec.Resource {
	r := withSecretsOf(emptyLike(base), base) // No file holds one.
	fillAll(schema.Open(r))
	return r
}

// storeNextVersion stores r beside the earlier files of its kind, which stay as they are.
func storeNextVersion(t *testing.T, r gcpspec.Resource) {
	prefix := filepath.Join(storedDir, r.ResourceKind().String()+".v")
	earlier, err := filepath.Glob(prefix + "*.json")
	require.NoError(t, err)
	stem := prefix + strconv.Itoa(len(earlier)+1)
	require.NoFileExists(t, stem+".json")

	data, err := json.MarshalIndent(r, "", " ")
	require.NoError(t, err)
	var text bytes.Buffer
	require.NoError(t, manifest.Write(&text, []manifest.Entry{{Name: "stored", Resource: r}}))
	require.NoError(t, os.WriteFile(stem+".json", append(data, '\n'), 0o644))
	require.NoError(t, os.WriteFile(stem+".yaml", text.Bytes(), 0o644))
}

// fillAll sets every field that is unset, outputs included.
func fillAll(s *schema.Struct, block reflect.Value) {
	for _, f := range s.Fields {
		if v := f.In(block); f.Elem != nil {
			fillAll(f.Elem, enter(f, v))
		} else if v.IsZero() {
			fill(f, v, first)
		}
	}
}
