package manifest

import (
	"slices"
	"strings"
	"sync"

	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/model"
)

// spelling is one key that stands for a field.
type spelling struct {
	field *model.Field
	// listOnly marks the plural of a block, which is Pulumi's name where Terraform allows several.
	listOnly bool
}

// spellings holds every key of one struct.
type spellings map[string]spelling

var spellingCache sync.Map // *model.Struct to spellings

func spellingsOf(s *model.Struct) spellings {
	if cached, ok := spellingCache.Load(s); ok {
		return cached.(spellings)
	}
	all := spellings{}
	add := func(name string, as spelling) {
		for _, key := range cases(name) {
			if _, taken := all[key]; !taken {
				all[key] = as
			}
		}
	}
	// A field's own name goes first, in case it is also the singular or plural of another.
	for _, f := range s.Fields {
		add(f.Name, spelling{field: f})
	}
	for _, f := range s.Fields {
		if f.Alias != "" {
			add(f.Alias, spelling{field: f})
		}
		switch f.Shape {
		case model.List, model.Blocks:
			add(otherNumber(f.Name), spelling{field: f})
		case model.Block:
			if !strings.HasSuffix(f.Name, "s") {
				add(otherNumber(f.Name), spelling{field: f, listOnly: true})
			}
		default:
		}
	}
	spellingCache.Store(s, all)
	return all
}

// find returns the field that a member of an object stands for, or nil.
func (s spellings) find(member *doctree.Node) *model.Field {
	as := s[member.Key]
	if as.listOnly && member.Kind != doctree.Array {
		if _, ok := expression(member); !ok {
			return nil
		}
	}
	return as.field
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
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	if stem, ok := strings.CutSuffix(name, "s"); ok {
		return stem
	}
	if stem, ok := strings.CutSuffix(name, "y"); ok {
		return stem + "ies"
	}
	return name + "s"
}

// snakeCase is the inverse of camelCase, for keys that no model has.
func snakeCase(key string) string {
	var out strings.Builder
	for _, r := range key {
		if 'A' <= r && r <= 'Z' {
			out.WriteByte('_')
			r += 'a' - 'A'
		}
		out.WriteRune(r)
	}
	return out.String()
}

// inCaseOf returns a snake_case name in the case that the user's own key has.
func inCaseOf(key, name string) string {
	if forms := cases(name); key != strings.ToLower(key) && !strings.Contains(key, "_") {
		return forms[len(forms)-1]
	}
	return name
}
