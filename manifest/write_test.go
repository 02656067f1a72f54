package manifest_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/manifest"
)

// TestMain seeds the property tests. The flag -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var formats = [][]manifest.Option{nil, {manifest.AsJSON()}}

func written(t require.TestingT, entries []manifest.Entry, opts ...manifest.Option) string {
	var out strings.Builder
	require.NoError(t, manifest.Write(&out, entries, opts...))
	return out.String()
}

func TestValidCasesReadBackEqual(t *testing.T) {
	eachCase(t, "wire", func(t *testing.T, c storedCase) {
		file := readValid(t, manifestOf(c.Type, c.Properties))
		for _, format := range formats {
			assert.Equal(t, file, readValid(t, written(t, file.Entries, format...)))
		}
	})
}

var anyText = rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
	"null", "~", "true", "No", "1.30", "007", "0x1F", "1e3", ".inf", "2027-01-02", "12:30", "<<", "=", "${a}", "$${a}", "$$${a}$",
	"a: b", "a #b", "- a", " a ", "a\nb\n", "\r\n", "\u0085", "\u2028", "\ufeff", "\x00", "*a", "!a", strings.Repeat("long key ", 200),
}))

// randomise sets some of a struct's fields to values that need not be valid.
func randomise(t *rapid.T, s *schema.Struct, v reflect.Value) {
	for _, f := range s.Fields {
		field := f.In(v)
		if f.Shape == schema.Secret || rapid.IntRange(0, 3).Draw(t, "skip") < 3 {
			continue
		}
		switch f.Shape {
		case schema.Extra:
			key, value := string(model.JSON(anyText.Draw(t, "key"))), string(model.JSON(anyText.Draw(t, "value")))
			patch := jsontext.Value(`{"a":[1.50,true,{}],"b":null,"c":{` + key + `:` + value + `}}`)
			require.NoError(t, patch.Format()) // for the fewest escapes
			field.Set(reflect.ValueOf(new(json.RawMessage(patch))))
		case schema.Map:
			field.Set(reflect.ValueOf(rapid.MapOfN(anyText, anyText, 0, 3).Draw(t, f.Name)))
		case schema.List, schema.Blocks:
			length := rapid.IntRange(0, 2).Draw(t, f.Name)
			field.Set(reflect.MakeSlice(f.Type, length, length))
			for i := range length {
				randomValue(t, f, field.Index(i))
			}
		default:
			if field.Kind() == reflect.Pointer {
				field.Set(reflect.New(f.Leaf))
			}
			randomValue(t, f, reflect.Indirect(field))
		}
	}
}

func randomValue(t *rapid.T, f *schema.Field, v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		randomise(t, f.Elem, v)
	case reflect.String:
		v.SetString(anyText.Draw(t, f.Name))
	case reflect.Bool:
		v.SetBool(rapid.Bool().Draw(t, f.Name))
	case reflect.Float64:
		v.SetFloat(rapid.Float64().Draw(t, f.Name))
	case reflect.Uint32, reflect.Uint64:
		v.SetUint(rapid.Uint64().Draw(t, f.Name))
	default:
		v.SetInt(rapid.Int64().Draw(t, f.Name))
	}
}

func TestRandomModelsReadBackEqual(t *testing.T) {
	for kind, names := range typeNames {
		empty, _ := decode(t, names[0], "{}")
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) {
			want := manifest.Entry{
				Name:     anyText.Filter(func(name string) bool { return name != "" }).Draw(t, "name"),
				Resource: model.CloneAny(empty.Resource).(gcpspec.Resource),
			}
			plan, v := schema.Open(want.Resource)
			randomise(t, plan, v)
			for _, format := range formats {
				text := written(t, []manifest.Entry{want}, format...)
				file, err := manifest.Read(strings.NewReader(text))
				require.NotNil(t, file, "%v\n%s", err, text)
				require.Equal(t, []manifest.Entry{want}, file.Entries, text)
			}
		}))
	}
}

func TestDependenciesReadBack(t *testing.T) {
	file := readValid(t, poolAndCluster("       cluster: prod")+strings.TrimPrefix(probe, "resources:\n")+"    options: {dependsOn: ['${work}']}")
	assert.Equal(t, file, readValid(t, written(t, file.Entries)))
}

func TestLiveResourceIsWrittenWithoutSecrets(t *testing.T) {
	live := &container.Cluster{
		Name: "main", Location: "us-central1", SelfLink: "projects/demo-project/locations/us-central1/clusters/main", Endpoint: "10.0.0.2",
		MasterAuth: &container.MasterAuth{ClientKey: config.NewSecret("hunter2")},
	}
	text := written(t, []manifest.Entry{{Name: "main", Resource: live}})
	assert.NotContains(t, text, "client_key")
	live.MasterAuth.ClientKey = config.Secret{}
	assert.Equal(t, live, readValid(t, text).Entries[0].Resource)
}

func TestWhatCannotBeWritten(t *testing.T) {
	check := &compute.HealthCheck{Name: "web"}
	for want, entries := range map[string][]manifest.Entry{
		"needs a name":          {{Resource: check}},
		"two entries":           {{Name: "a", Resource: check}, {Name: "a", Resource: check}},
		"got <nil>":             {{Name: "a"}},
		"not nil":               {{Name: "a", Resource: (*compute.HealthCheck)(nil)}},
		"project is not known":  {{Name: "a", Resource: check, Unknown: []string{"project"}}},
		"not among the entries": {{Name: "a", Resource: check, DependsOn: []string{"b"}}},
		"valid UTF-8":           {{Name: "a", Resource: &compute.HealthCheck{Name: "\xff"}}},
		"Pulumi function":       {{Name: "a", Resource: &container.Cluster{ResourceLabels: map[string]string{"fn::join": ""}}}},
		"finite number": {{Name: "a", Resource: &container.NodePool{UpgradeSettings: &container.UpgradeSettings{BlueGreenSettings: &container.BlueGreenSettings{
			StandardRolloutPolicy: &container.StandardRolloutPolicy{BatchPercentage: new(math.NaN())},
		}}}}},
	} {
		var out strings.Builder
		require.ErrorContains(t, manifest.Write(&out, entries), want)
		assert.Empty(t, out.String())
	}
	assert.ErrorContains(t, manifest.Write(nil, nil), "the writer is nil")
}
