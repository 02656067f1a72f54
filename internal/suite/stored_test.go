package suite

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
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

// forEachStored calls test with each stored model's JSON, and the path of its files without the extension.
func forEachStored(t *testing.T, test func(t *testing.T, base gcpspec.Resource, stem, stored string)) {
	forEachKind(t, func(t *testing.T, base gcpspec.Resource) {
		prefix := filepath.Join("..", "..", "testdata", "models", base.ResourceKind().String())
		if _, err := os.Stat(prefix + ".v1.json"); err != nil && *update {
			storeFullModel(t, base, prefix+".v1")
		}
		files, err := filepath.Glob(prefix + ".*.json")
		require.NoError(t, err)
		require.NotEmpty(t, files, "run go test ./internal/suite -update")
		for _, file := range files {
			stored, err := os.ReadFile(file)
			require.NoError(t, err)
			test(t, base, strings.TrimSuffix(file, ".json"), string(stored))
		}
	})
}

func storeFullModel(t *testing.T, base gcpspec.Resource, stem string) {
	r := withSecretsOf(emptyLike(base), base) // No file holds one.
	fillAll(schema.Open(r))
	data, err := json.MarshalIndent(r, "", " ")
	require.NoError(t, err)
	var text bytes.Buffer
	require.NoError(t, manifest.Write(&text, []manifest.Entry{{Name: "stored", Resource: r}}))
	require.NoError(t, os.MkdirAll(filepath.Dir(stem), 0o755))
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
