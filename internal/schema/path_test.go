package schema_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/schema"
)

func TestLookup(t *testing.T) {
	s := schema.For[sample]()
	for path, want := range map[string]string{"items[3].size": "items.size", `labels["a.b"]`: "labels", "ports[0]": "ports"} {
		fields, err := s.Lookup(path)
		require.NoError(t, err)
		assert.Equal(t, want, schema.PathOf(fields))
	}
	for path, want := range map[string]string{
		"bootdisk": "did you mean boot_disk?", "items.size": "does not fit items", "labels.a": "does not fit labels", "name[0]": "does not fit name", "a..b": "must be a path",
	} {
		_, err := s.Lookup(path)
		assert.ErrorContains(t, err, want)
	}
}

func TestModelAndWirePaths(t *testing.T) {
	s := schema.For[sample]()
	for modelPath, wirePath := range map[string]string{"boot_disk.size": "config.disk.sizeGb", "flat.size": "sizeGb", "api_key": "apiKey"} {
		assert.Equal(t, wirePath, s.WirePath(modelPath))
		assert.Equal(t, modelPath, s.ModelPath(wirePath))
		fields, rest := s.Follow(strings.Split(wirePath, "."))
		assert.Equal(t, modelPath, schema.PathOf(fields))
		assert.Empty(t, rest)
		assert.Same(t, fields[len(fields)-1], s.AtWire(wirePath))
	}
	assert.Equal(t, "items[2].size", s.ModelPath("items[2].sizeGb"))
	assert.Equal(t, "boot_disk", s.ModelPath("config.disk.future"))
	assert.Nil(t, s.AtWire("config.disk.future"))

	fields, rest := s.Follow([]string{"config", "disk", "future", "x"})
	assert.Equal(t, "boot_disk", schema.PathOf(fields))
	assert.Equal(t, []string{"future", "x"}, rest)
}
