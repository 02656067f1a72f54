package manifest

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/suggest"
)

// spelling is one key that stands for a field.
type spelling struct {
	field *schema.Field
	// listOnly marks the plural of a block, which is Pulumi's name where Terraform allows several.
	listOnly bool
}

// spellings holds every key of one struct: as Terraform and Pulumi write them, and folded.
// It also has the fields that the decoder has to look for when they are absent.
type spellings struct {
	exact, folded map[string]spelling
	plainBools    []*schema.Field
	name, prefix  *schema.Field // prefix is nil unless the struct has both
}

var spellingCache sync.Map // *schema.Struct to *spellings

func spellingsOf(s *schema.Struct) *spellings {
	if cached, ok := spellingCache.Load(s); ok {
		return cached.(*spellings)
	}
	all := &spellings{exact: map[string]spelling{}, folded: map[string]spelling{}, name: s.Field("name")}
	if all.name != nil {
		all.prefix = s.Field("name_prefix")
	}
	add := func(name string, as spelling) {
		folded := suggest.Fold(name)
		if _, taken := all.folded[folded]; !taken {
			all.folded[folded] = as
			for _, key := range cases(name) {
				all.exact[key] = as
			}
		}
	}
	// A field's own name goes first, in case it is also the singular or plural of another.
	for _, f := range s.Fields {
		add(f.Name, spelling{field: f})
		if f.Type.Kind() == reflect.Bool && !f.Is(schema.Output) {
			all.plainBools = append(all.plainBools, f)
		}
	}
	for _, f := range s.Fields {
		if f.Alias != "" {
			add(f.Alias, spelling{field: f})
		}
		switch f.Shape {
		case schema.List, schema.Blocks:
			add(otherNumber(f.Name), spelling{field: f})
		case schema.Block:
			if other := otherNumber(f.Name); len(other) > len(f.Name) {
				add(other, spelling{field: f, listOnly: true})
			}
		default:
		}
	}
	spellingCache.Store(s, all)
	return all
}

func (s *spellings) of(key string) spelling {
	if as, ok := s.exact[key]; ok {
		return as
	}
	return s.folded[suggest.Fold(key)]
}

// fieldNamed returns the field that a key stands for in any spelling, or nil.
func fieldNamed(s *schema.Struct, key string) *schema.Field { return spellingsOf(s).of(key).field }

// find returns the field that a member of an object stands for, or nil.
func (s *spellings) find(member *doctree.Node) *schema.Field {
	as := s.of(member.Key)
	if as.listOnly && member.Kind != doctree.Array && member.Kind != doctree.Null {
		if _, ok := expression(member); !ok {
			return nil
		}
	}
	return as.field
}

// indexOfKey returns the place in known of the key that is meant, in any spelling, or -1.
func indexOfKey(known []string, key string) int {
	if at := slices.Index(known, key); at >= 0 {
		return at
	}
	folded := suggest.Fold(key)
	return slices.IndexFunc(known, func(name string) bool { return suggest.Fold(name) == folded })
}

// lookup returns the member of an object that has a key in any spelling, or nil.
func lookup(object *doctree.Node, key string) *doctree.Node {
	if exact := object.Get(key); exact != nil || !object.Is(doctree.Object) {
		return exact
	}
	folded := suggest.Fold(key)
	for i := range object.Items {
		if suggest.Fold(object.Items[i].Key) == folded {
			return &object.Items[i]
		}
	}
	return nil
}

// cases returns a snake_case name as it is, in camelCase, and as Pulumi's Python SDK has it, which
// puts no underscore before a digit.
func cases(name string) []string {
	var camel, python string
	for i, word := range strings.Split(name, "_") {
		switch {
		case i == 0, word[0] >= '0' && word[0] <= '9':
			camel, python = camel+word, python+word
		default:
			camel, python = camel+strings.ToUpper(word[:1])+word[1:], python+"_"+word
		}
	}
	return slices.Compact([]string{name, python, camel})
}

// otherNumber returns the singular of a plural, and the plural of a singular.
func otherNumber(name string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"uses", "us"}, {"us", "uses"}, {"s", ""}, {"y", "ies"}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok {
			return stem + ending[1]
		}
	}
	return name + "s"
}

// inCaseOf returns a snake_case name in the case that the user's own key has.
func inCaseOf(key, name string) string {
	if forms := cases(name); key != strings.ToLower(key) && !strings.ContainsAny(key, "_-") {
		return forms[len(forms)-1]
	}
	return name
}
