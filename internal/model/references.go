package model

import (
	"reflect"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Reference is one value of a field that has a ref tag.
type Reference struct {
	Path  string
	Spec  *ref.Spec
	Value *string // inside the model
}

// References returns those that a model sets, in field order.
func References(model any) []Reference {
	s, v := schema.Open(model)
	return appendReferences(nil, s, "", v)
}

func appendReferences(all []Reference, s *schema.Struct, path string, block reflect.Value) []Reference {
	for _, f := range s.Fields {
		if !f.Holds(schema.Reference) || f.Is(schema.Output) {
			continue
		}
		v := f.In(block)
		if !f.IsSet(v) {
			continue
		}
		switch at := fieldpath.Child(path, f.Name); f.Shape {
		case schema.Block:
			all = appendReferences(all, f.Elem, at, v.Elem())
		case schema.Blocks:
			for i := range v.Len() {
				all = appendReferences(all, f.Elem, fieldpath.Index(at, i), v.Index(i))
			}
		case schema.List:
			for i := range v.Len() {
				all = append(all, Reference{fieldpath.Index(at, i), f.Ref, textIn(v.Index(i))})
			}
		case schema.Scalar:
			all = append(all, Reference{at, f.Ref, textIn(reflect.Indirect(v))})
		default:
		}
	}
	return all
}

func textIn(v reflect.Value) *string {
	return v.Addr().Convert(reflect.TypeFor[*string]()).Interface().(*string)
}
