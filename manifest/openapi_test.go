package manifest_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/manifest"
)

type openAPI struct {
	Type, Format                string
	Properties                  map[string]*openAPI
	Items, AdditionalProperties *openAPI
	Required                    []string
	AnyOf                       []*openAPI
	Default                     json.Number
	ListType                    string   `json:"x-kubernetes-list-type"`
	ListKeys                    []string `json:"x-kubernetes-list-map-keys"`
	KeepsUnknown                bool     `json:"x-kubernetes-preserve-unknown-fields"`
}

func openAPIOf(t *testing.T, kind *gcpspec.Kind) (*openAPI, []byte) {
	text, err := manifest.OpenAPISchema(kind)
	require.NoError(t, err)
	var root openAPI
	require.NoError(t, json.Unmarshal(text, &root))
	return &root, text
}

func kindNamed(t *testing.T, typeName string) *gcpspec.Kind {
	kind, err := manifest.KindOf(typeName)
	require.NoError(t, err)
	return kind
}

// assertStructural holds a schema to Kubernetes' rules for structural schemas and for lists.
func assertStructural(t *testing.T, path string, s *openAPI) {
	assert.NotEmpty(t, s.Type, path)
	assert.False(t, s.Properties != nil && s.AdditionalProperties != nil, path)
	assert.Equal(t, s.Type == "array", s.Items != nil, path)
	assert.Subset(t, slices.Collect(maps.Keys(s.Properties)), s.Required, path)
	for _, choice := range s.AnyOf {
		assert.Empty(t, choice.Type, path)
	}
	assert.Equal(t, s.ListType == "map", len(s.ListKeys) > 0, path)
	for _, key := range s.ListKeys {
		assert.True(t, slices.Contains(s.Items.Required, key) || s.Items.Properties[key].Default != "", path)
	}
	for name, inner := range s.Properties {
		assertStructural(t, path+"."+name, inner)
	}
	for _, inner := range []*openAPI{s.Items, s.AdditionalProperties} {
		if inner != nil {
			assertStructural(t, path+"[]", inner)
		}
	}
}

func TestOpenAPISchemaOfEveryKindIsStructural(t *testing.T) {
	for _, kind := range resource.Kinds() {
		root, _ := openAPIOf(t, kind)
		assertStructural(t, kind.String(), root)
		assert.True(t, root.Properties["extra"].KeepsUnknown, kind)
	}
	_, err := manifest.OpenAPISchema(nil)
	require.ErrorContains(t, err, "KindOf")
}

func TestOpenAPISchemaOfACluster(t *testing.T) {
	root, text := openAPIOf(t, kindNamed(t, clusterType))
	pools := root.Properties["node_pools"]
	assert.Equal(t, []string{"name"}, pools.ListKeys)
	assert.Contains(t, string(text), `"format": "double"`)
	for _, output := range []string{"self_link", "status", "endpoint"} {
		assert.NotContains(t, root.Properties, output)
	}
	assert.NotContains(t, string(text), "client_key")
}

// assertNothingPruned fails if the API server would drop a part of a value.
func assertNothingPruned(t *testing.T, s *openAPI, value any) {
	members, _ := value.(map[string]any)
	for key, member := range members {
		if !s.KeepsUnknown && s.AdditionalProperties == nil && assert.Contains(t, s.Properties, key) {
			assertNothingPruned(t, s.Properties[key], member)
		}
	}
	items, _ := value.([]any)
	for _, item := range items {
		assertNothingPruned(t, s.Items, item)
	}
}

func TestOpenAPISchemaTakesValidModelsOnly(t *testing.T) {
	roots, compiled := map[string]*openAPI{}, map[string]*jsonschema.Schema{}
	validate := func(t *testing.T, typeName, model string) (any, error) {
		if compiled[typeName] == nil {
			root, text := openAPIOf(t, kindNamed(t, typeName))
			document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
			require.NoError(t, err)
			compiler := jsonschema.NewCompiler()
			compiler.DefaultDraft(jsonschema.Draft4) // which OpenAPI 3.0 follows
			require.NoError(t, compiler.AddResource("schema.json", document))
			roots[typeName], compiled[typeName] = root, compiler.MustCompile("schema.json")
		}
		instance, err := jsonschema.UnmarshalJSON(strings.NewReader(model))
		require.NoError(t, err)
		return instance, compiled[typeName].Validate(instance)
	}
	eachCase(t, "wire", func(t *testing.T, c storedCase) {
		entry, _ := decode(t, c.Type, string(c.Properties))
		// Writing drops the secrets.
		model, err := json.Marshal(readAny(t, written(t, []manifest.Entry{{Name: "x", Resource: entry.Resource}})))
		require.NoError(t, err)
		instance, err := validate(t, c.Type, string(model))
		require.NoError(t, err)
		assertNothingPruned(t, roots[c.Type], instance)
	})
	for settings, valid := range map[string]bool{
		`"release_channel": {"channel": "RAPID"}`:  true,
		`"release_channel": {"channel": "banana"}`: false,
		`"node_config": {"disk_size_gb": 0}`:       true,
		`"node_config": {"disk_size_gb": 5}`:       false,
		`"initial_node_count": 2147483648`:         false,
		`"node_pools": [{"node_count": 1}]`:        false,
		`"resource_labels": {"a": 1}`:              false,
		`"extra": {"anything": [null]}`:            true,
	} {
		_, err := validate(t, clusterType, `{"name": "a", `+settings+"}")
		assert.Equal(t, valid, err == nil, "%s: %v", settings, err)
	}
}

// readAny returns a manifest's first model, whatever its problems.
func readAny(t *testing.T, text string) gcpspec.Resource {
	file, _ := read(t, text)
	return file.Entries[0].Resource
}
