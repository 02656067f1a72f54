package suite

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/schema"
)

func definitions(t *testing.T) map[string]*kind.Def {
	all := map[string]*kind.Def{}
	for _, k := range resource.Kinds() {
		// A definition compiles its schema, which refuses an unknown Go type, tag or spec word.
		require.NotPanics(t, func() { all[resource.Def(k).Name] = resource.Def(k) }, resource.Handle(k).Names().Terraform)
	}
	return all
}

func TestEveryTagIsUnderstood(t *testing.T) {
	served := map[*check.Checker][]*schema.Struct{}
	for name, def := range definitions(t) {
		served[def.Checker] = append(served[def.Checker], def.Schema)
		assert.NoError(t, def.Mapper.Verify(def.Schema), name)
		for _, row := range def.Updates {
			for _, field := range row.Fields {
				_, err := def.Schema.Lookup(field)
				assert.NoError(t, err, "an update of %s", name)
			}
		}
	}
	for checker, models := range served {
		assert.NoError(t, checker.Verify(models...))
	}
}

func TestEveryKindIsInTheSuite(t *testing.T) {
	missing := definitions(t)
	for _, r := range smallest("subject") {
		delete(missing, defOf(r).Name)
	}
	for name := range missing {
		t.Errorf("%s is not in smallest, so no test here covers it", name)
	}
}

// twinDifferences are the tags in which a regional kind differs from its global twin, each with the reason.
// A key is the regional kind, the field and the tag.
var twinDifferences = map[string]string{
	"compute.RegionTargetHTTPProxy http_keep_alive_timeout_sec spec":  "the regional kind has no PATCH",
	"compute.RegionTargetHTTPSProxy http_keep_alive_timeout_sec spec": "the regional default is not established",

	"compute.Address purpose validate":                            "each scope has purposes of its own",
	"compute.Address ip_collection ref":                           "a global address can take a prefix of either scope, or an internal range",
	"compute.ForwardingRule load_balancing_scheme validate":       "each scope has schemes of its own",
	"compute.ForwardingRule load_balancing_scheme spec":           "only a global rule can migrate",
	"compute.ForwardingRule target ref":                           "each scope has targets of its own",
	"compute.ForwardingRule target validate":                      "a regional rule can have a backend service instead",
	"compute.ForwardingRule target spec":                          "a regional rule can have a backend service instead",
	"compute.ForwardingRule ip_address ref":                       "a global rule can take an address of either scope",
	"compute.ForwardingRule ip_protocol validate":                 "L3_DEFAULT is regional",
	"compute.ForwardingRule port_range spec":                      "only a regional rule has other ways to give ports",
	"compute.ForwardingRule subnetwork ref":                       "a global rule has no region in which to find a bare name",
	"compute.ForwardingRule allow_psc_global_access spec":         "only the regional PATCH is known to take it",
	"compute.RegionBackendService load_balancing_scheme validate": "each scope has schemes of its own",
	"compute.RegionBackendService load_balancing_scheme spec":     "the defaults differ, and only a global service can migrate",
	"compute.RegionBackendService health_checks ref":              "a regional service can take a check of either scope",
}

// twinOf returns the global twin of a regional kind, or nil. Google marks one or the other in its name.
func twinOf(all map[string]*kind.Def, name string) *kind.Def {
	if plain, isMarked := strings.CutPrefix(name, "compute.Region"); isMarked {
		return all["compute."+plain]
	}
	return all[strings.Replace(name, "compute.", "compute.Global", 1)]
}

// tagsOf returns a field's Go name, type and tags by their keys, with a regional reference spelled as a global one.
func tagsOf(s *schema.Struct, f *schema.Field) map[string]string {
	fields := reflect.VisibleFields(s.Type)
	source := fields[slices.IndexFunc(fields, func(source reflect.StructField) bool {
		name, _, _ := strings.Cut(source.Tag.Get("json"), ",")
		return name == f.Name
	})]
	tags := map[string]string{"name": source.Name, "type": source.Type.String()}
	for _, key := range []string{"json", "validate", "spec", "wire", "ref"} {
		tags[key] = strings.ReplaceAll(source.Tag.Get(key), "regions/*/", "global/")
	}
	return tags
}

// Twins are written out twice, so a change to one is easily missed in the other.
func TestTwinsHaveEqualTags(t *testing.T) {
	all, excused := definitions(t), map[string]bool{}
	for name, regional := range all {
		global := twinOf(all, name)
		if global == nil {
			continue
		}
		for _, f := range regional.Schema.Fields {
			shared := global.Schema.Field(f.Name)
			if shared == nil {
				continue
			}
			want := tagsOf(global.Schema, shared)
			for key, got := range tagsOf(regional.Schema, f) {
				if at := name + " " + f.Name + " " + key; got != want[key] {
					excused[at] = true
					if twinDifferences[at] == "" {
						t.Errorf("%s is %q, and in its twin %q; make them equal, or give the reason in twinDifferences", at, got, want[key])
					}
				}
			}
		}
	}
	for at := range twinDifferences {
		assert.True(t, excused[at], "%s no longer differs", at)
	}
}
