package suite

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// betweenFile is one of testdata/between, whose balancers.yaml describes the form.
type betweenFile struct {
	Stacks map[string]yaml.Node
	Rules  map[string][][]yaml.Node
	Orders [][]yaml.Node
}

func betweenFiles(t testing.TB) []betweenFile {
	paths, err := filepath.Glob("../../testdata/between/*.yaml")
	require.NoError(t, err)
	files := make([]betweenFile, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, yaml.Unmarshal(data, &files[i]))
	}
	return files
}

// sketch is a stack as those files write it.
type sketch struct {
	labels []string
	fields map[string]map[string]any
}

func (f betweenFile) sketch(t testing.TB, stack string, changes ...yaml.Node) sketch {
	require.Contains(t, f.Stacks, stack)
	s := sketch{fields: map[string]map[string]any{}}
	for _, change := range append([]yaml.Node{f.Stacks[stack]}, changes...) {
		var members map[string]map[string]any
		require.NoError(t, change.Decode(&members))
		for _, key := range change.Content {
			if members[key.Value] != nil && s.fields[key.Value] == nil {
				s.labels, s.fields[key.Value] = append(s.labels, key.Value), map[string]any{"name": key.Value}
			}
		}
		for label, fields := range members {
			if fields == nil {
				s.labels = slices.DeleteFunc(s.labels, func(other string) bool { return other == label })
				delete(s.fields, label)
			}
			maps.Copy(s.fields[label], fields)
		}
	}
	return s
}

// members returns new models, each labelled by its key and linked by its expressions.
func (s sketch) members(t testing.TB) []*graph.Member {
	kinds := resource.Kinds()
	members := make([]*graph.Member, len(s.labels))
	for i, label := range s.labels {
		fields := maps.Clone(s.fields[label])
		at := slices.IndexFunc(kinds, func(k *gcpspec.Kind) bool { return k.String() == fields["kind"] })
		require.GreaterOrEqual(t, at, 0, "%s has no kind", label)
		maps.DeleteFunc(fields, func(name string, value any) bool { return name == "kind" || value == nil })
		def := resource.Def(kinds[at])
		members[i] = &graph.Member{Model: with(t, def.New().(gcpspec.Resource), jsonOf(t, fields)), Def: def, Label: label}
		model.FillID(members[i].Model, ref.ID{Project: project, Location: region})
	}
	for _, m := range members {
		for _, reference := range model.References(m.Model) {
			if expression, is := strings.CutPrefix(*reference.Value, "${"); is {
				label, isName := strings.CutSuffix(strings.TrimSuffix(expression, "}"), ".name")
				m.Links = append(m.Links, graph.Link{Field: reference.Path, To: members[slices.Index(s.labels, label)]})
				*reference.Value = label
				if !isName {
					forget(m, reference.Path)
				}
			}
		}
	}
	return members
}

// forget makes a value unknown, as it is in a Terraform plan.
func forget(m *graph.Member, path string) {
	if value, set := model.ValueAt(m.Model, path); set {
		value.Set(reflect.Zero(value.Type()))
	}
	m.Doubtful = append(m.Doubtful, path)
}

// respell changes each reference that finds a member by its value, and returns the members unlinked again.
func respell(members []*graph.Member, change func(m *graph.Member, link graph.Link)) []*graph.Member {
	given := make([]int, len(members))
	for i, m := range members {
		given[i] = len(m.Links)
	}
	graph.New(members)
	for i, m := range members {
		found := slices.Clone(m.Links[given[i]:])
		*m = graph.Member{Model: m.Model, Def: m.Def, Label: m.Label, Doubtful: m.Doubtful, Links: m.Links[:given[i]], Name: m.Name}
		for _, link := range found {
			if link.To != nil && !link.Unsure {
				change(m, link)
			}
		}
	}
	return members
}

func asURL(m *graph.Member, link graph.Link) {
	value, _ := model.ValueAt(m.Model, link.Field)
	value.SetString("https://www.googleapis.com/" + link.To.Def.Service.Host + "/v1/" + link.To.Name)
}

func asExpression(m *graph.Member, link graph.Link) {
	m.Links = append(m.Links, graph.Link{Field: link.Field, To: link.To})
	forget(m, link.Field)
}

func findings(members []*graph.Member, opts check.Options) []graph.Problem {
	g := graph.New(members)
	return append(g.Problems, g.Check(func(*graph.Member) check.Options { return opts })...)
}
