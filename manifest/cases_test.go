package manifest_test

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type storedCase struct {
	Type, Field       string
	Also              []string
	Properties, Fixed json.RawMessage
}

func eachCase(t *testing.T, folder string, test func(*testing.T, storedCase)) {
	paths, err := filepath.Glob("../testdata/" + folder + "/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		var c storedCase
		require.NoError(t, json.Unmarshal([]byte(contents(t, path)), &c))
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, c) })
	}
}

func manifestOf(typeName string, properties []byte) string {
	return `{"resources": {"x": {"type": "` + typeName + `", "properties": ` + string(properties) + "}}}"
}

func TestValidCases(t *testing.T) {
	eachCase(t, "wire", func(t *testing.T, c storedCase) {
		file := readValid(t, manifestOf(c.Type, c.Properties))
		entry, problems := decode(t, c.Type, string(c.Properties))
		assert.Empty(t, problems)
		assert.Equal(t, file.Entries[0].Resource, entry.Resource)
	})
}

// The cases name fields as Terraform does, without indexes and often in the singular.
var indexOrPlural = regexp.MustCompile(`s?(\[[^]]*\])?(\.|$)`)

func TestMistakenCases(t *testing.T) {
	plain := func(path string) string { return indexOrPlural.ReplaceAllString(path, ".") }
	eachCase(t, "mistakes", func(t *testing.T, c storedCase) {
		readValid(t, manifestOf(c.Type, c.Fixed))
		_, problems := read(t, manifestOf(c.Type, c.Properties))
		require.NotEmpty(t, problems)
		var fields []string
		for _, p := range problems {
			fields = append(fields, plain(p.Field))
			assert.Positive(t, p.Line)
			assert.Positive(t, p.Column)
		}
		assert.True(t, slices.ContainsFunc(append(c.Also, c.Field), func(want string) bool {
			return slices.ContainsFunc(fields, func(got string) bool { return strings.HasPrefix(got, plain(want)) })
		}), "want a problem at %s, got:\n%v", c.Field, problems)
	})
}
