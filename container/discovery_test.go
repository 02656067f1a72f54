package container

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// property is a message or a field of a discovery document.
type property struct {
	Ref                         string `json:"$ref"`
	Type, Format                string
	Enum                        []string
	Items, AdditionalProperties *property
	Properties                  map[string]*property
}

type messages map[string]*property

func discover(t *testing.T, version string) messages {
	t.Helper()
	module, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "google.golang.org/api").Output()
	require.NoError(t, err)
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "container", version, "container-api.json"))
	require.NoError(t, err)
	var document struct{ Schemas messages }
	require.NoError(t, json.Unmarshal(data, &document))
	return document.Schemas
}

// follow returns what is at a REST path, or in the list or map there. It is nil if nothing is.
func (m messages) follow(at *property, path string) *property {
	for key := range strings.SplitSeq(path, ".") {
		if at == nil || at.Properties[key] == nil {
			return nil
		}
		at = at.Properties[key]
		if at.Items != nil {
			at = at.Items
		} else if at.AdditionalProperties != nil {
			at = at.AdditionalProperties
		}
		if at.Ref != "" {
			at = m[at.Ref]
		}
	}
	return at
}

// Google's protos lack the newest fields and all of beta, so only this holds those against Google.
func TestEveryFieldIsInTheDiscoveryDocuments(t *testing.T) {
	v1, beta := discover(t, "v1"), discover(t, "v1beta1")
	var walk func(s *schema.Struct, inV1, inBeta *property)
	walk = func(s *schema.Struct, inV1, inBeta *property) {
		for _, f := range s.Fields {
			if f.Is(schema.Inline) {
				walk(f.Elem, inV1, inBeta)
			}
			if f.Wire == "" {
				continue
			}
			name, stable, found := s.Type.Name()+"."+f.Name, v1.follow(inV1, f.Wire), beta.follow(inBeta, f.Wire)
			if !assert.NotNil(t, found, name) {
				continue
			}
			if inV1 != nil && f.Name != "schedule_upgrade_config" { // which v1 has, but cannot update
				assert.Equal(t, stable == nil, f.Is(schema.Beta), "%s: the beta tag", name)
			}
			if f.Elem != nil {
				walk(f.Elem, stable, found)
			} else if taken := strings.Fields(check.Param(f.Tag+","+f.ItemTag, "oneof")); taken != nil && found.Enum != nil {
				for _, value := range taken {
					assert.True(t, slices.Contains(found.Enum, strings.ToUpper(value)), "%s takes %s", name, value)
				}
			}
		}
	}
	walk(schema.For[Cluster](), v1["Cluster"], beta["Cluster"])
}
