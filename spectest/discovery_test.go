package spectest

import (
	"cmp"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

// These tests hold the fake's tables against the discovery documents in google.golang.org/api.

var rewrite = flag.Bool("update", false, "rewrite compute_messages.txt")

type discovery struct {
	Schemas   map[string]property
	Resources map[string]struct {
		Methods map[string]method
	}
}

type method struct {
	HTTPMethod, FlatPath string
	Request              property
}

type property struct {
	Ref                         string `json:"$ref"`
	Type, Format                string
	Items, AdditionalProperties *property
	Properties                  map[string]property
}

func discover(t *testing.T, api, version string) discovery {
	t.Helper()
	module, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "google.golang.org/api").Output()
	require.NoError(t, err)
	raw, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), api, version, api+"-api.json"))
	require.NoError(t, err)
	var d discovery
	require.NoError(t, json.Unmarshal(raw, &d))
	return d
}

// listMessage adds to lines a message and those that it holds.
func (d discovery) listMessage(lines map[string]string, name string, message property) {
	if lines[name] != "" {
		return
	}
	lines[name] = name
	for _, field := range slices.Sorted(maps.Keys(message.Properties)) {
		typ := d.typeOf(lines, name+"."+field, message.Properties[field])
		lines[name] += " " + field + ":" + typ
	}
}

func (d discovery) typeOf(lines map[string]string, path string, p property) string {
	switch {
	case p.Items != nil:
		return "[]" + d.typeOf(lines, path, *p.Items)
	case p.Ref != "":
		d.listMessage(lines, p.Ref, d.Schemas[p.Ref])
		return p.Ref
	case p.Properties != nil:
		d.listMessage(lines, path, p)
		return path
	case p.AdditionalProperties != nil && p.AdditionalProperties.Type == "string":
		return string(mapType)
	}
	for _, typ := range []string{p.Format, p.Type} {
		if scalarNames[fieldType(typ)] != "" {
			return typ
		}
	}
	return ""
}

func TestComputeMessages(t *testing.T) {
	d, lines := discover(t, "compute", "v1"), map[string]string{}
	routes := map[string]method{}
	for _, resource := range d.Resources {
		for _, m := range resource.Methods {
			routes[m.HTTPMethod+" "+anonymous(m.FlatPath)] = m
		}
	}
	(&Server{computeKinds: computeKinds()}).computeRoutes(func(verb, path string, _ handler) {
		m, ok := routes[verb+" "+anonymous(path)]
		assert.True(t, ok, "Google has no %s %s", verb, path)
		name := m.Request.Ref
		if verb == "POST" && strings.Contains(path, "{id}/") {
			name = lastSegment(path)
		}
		if name != "" {
			d.listMessage(lines, name, d.Schemas[m.Request.Ref])
		}
	})
	want := strings.Join(slices.Sorted(maps.Values(lines)), "\n") + "\n"
	if *rewrite {
		require.NoError(t, os.WriteFile("compute_messages.txt", []byte(want), 0o600))
		return
	}
	assert.Equal(t, want, strings.ReplaceAll(computeMessageList, "\r\n", "\n"), "run go test ./spectest -run TestComputeMessages -update")
}

// anonymous drops the names of a route's wildcards.
func anonymous(route string) string {
	segments := strings.Split(route, "/")
	for i, s := range segments {
		if strings.HasPrefix(s, "{") {
			segments[i] = "*"
		}
	}
	return strings.Join(segments, "/")
}

// fieldsOf returns a message as nested objects, with true for each scalar and map.
func (d discovery) fieldsOf(message string) object {
	doc := object{}
	for name, p := range d.Schemas[message].Properties {
		doc[name] = true
		if ref := cmp.Or(p.Items, &p).Ref; ref != "" && ref != message {
			doc[name] = d.fieldsOf(ref)
		}
	}
	return doc
}

func TestMetastoreKnowsEveryField(t *testing.T) {
	keys := protoKeys(metastoreService.schema, metastoreService.restOnly)
	fields := discover(t, "metastore", "v1beta").fieldsOf("Service")
	require.NoError(t, checkKeys(keys, fields))
	for _, path := range metastoreService.restOnly {
		assert.True(t, has(fields, path), path)
	}
}

func TestBetaPathsAreWhatV1Lacks(t *testing.T) {
	for _, tc := range []struct {
		service   config.Service
		api, beta string
		messages  string
	}{
		{config.DataprocMetastore, "metastore", "v1beta", "Service ListServicesResponse"},
		{config.Container, "container", "v1beta1", "Cluster NodePool ListClustersResponse ListNodePoolsResponse " +
			"CreateClusterRequest CreateNodePoolRequest UpdateClusterRequest UpdateNodePoolRequest"},
	} {
		v1, beta := discover(t, tc.api, "v1"), discover(t, tc.api, tc.beta)
		for message := range strings.FieldsSeq(tc.messages) {
			want, got := v1.fieldsOf(message), beta.fieldsOf(message)
			for _, path := range betaAPIs[tc.service].only {
				deleteAt(got, path)
			}
			assert.Empty(t, missing(got, want), "only in the beta %s", message)
			assert.Empty(t, missing(want, got), "in the v1 %s", message)
		}
	}
}

// missing returns the paths that doc has and other lacks.
func missing(doc, other object) (paths []string) {
	for _, field := range sortedKeys(doc) {
		if !has(other, field) {
			paths = append(paths, field)
			continue
		}
		paths = append(paths, nested(missing(child(doc, field), child(other, field)), field+".")...)
	}
	return paths
}
