package manifest_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/manifest"
)

func TestSchema(t *testing.T) {
	text, err := manifest.Schema()
	require.NoError(t, err)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("schema.json", document))
	schema, err := compiler.Compile("schema.json")
	require.NoError(t, err)
	validate := func(t *testing.T, text string) error {
		instance, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		return schema.Validate(instance)
	}

	eachCase(t, "wire", func(t *testing.T, c storedCase) {
		text := manifestOf(c.Type, c.Properties)
		require.NoError(t, validate(t, text))
		assert.NoError(t, validate(t, written(t, readValid(t, text).Entries, manifest.AsJSON())))
	})
	eachCase(t, "mistakes", func(t *testing.T, c storedCase) { assert.NoError(t, validate(t, manifestOf(c.Type, c.Fixed))) })

	for properties, valid := range map[string]bool{
		`"checkIntervalSec": 300`:                    true,
		`"check_interval_sec": "30"`:                 true,
		`"check_interval_sec": "${seconds}"`:         true,
		`"description": {"fn::join": []}`:            true,
		`"description": null`:                        true,
		`"logConfig": [{"enable": true}]`:            true,
		`"extra": {"new": {"a": null}}`:              true,
		`"extra": [1]`:                               false,
		`"checkIntervalSec": 301`:                    false,
		`"check_interval_sec": 0`:                    false,
		`"check_interval_sec": 1.5`:                  false,
		`"check_interval_sec": "often"`:              false,
		`"colour": "red"`:                            false,
		`"log_config": {"enable": "maybe"}`:          false,
		`"log_config": [{}, {}]`:                     false,
		`"source_regions": "us-east1"`:               false,
		`"tcpHealthCheck": {"proxyHeader": "PROXY"}`: false,
	} {
		err := validate(t, manifestOf("gcp:compute:HealthCheck", []byte("{"+properties+"}")))
		assert.Equal(t, valid, err == nil, "%s: %v", properties, err)
	}
	assert.NoError(t, validate(t, manifestOf("gcp:storage:Bucket", []byte(`{"anything": 1}`))))
	assert.Error(t, validate(t, manifestOf("gcp:compute:TargetHttpsProxy", []byte(`{"name": "no-url-map"}`))))
	assert.Error(t, validate(t, `{"resources": {"x": {}}}`))

	again, err := manifest.Schema()
	require.NoError(t, err)
	assert.True(t, bytes.Equal(text, again), "the schema is the same each time")
}
