package model

import (
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/schema"
)

// UsesBeta reports whether a model sets, or one of the paths clears, a field that only the beta API has.
func UsesBeta(model any, clear []string) bool {
	s, v := schema.Open(model)
	return setsBeta(s, v) || slices.ContainsFunc(clear, func(path string) bool {
		fields, _ := s.Lookup(path)
		return slices.ContainsFunc(fields, func(f *schema.Field) bool { return f.Is(schema.Beta) })
	})
}

func setsBeta(s *schema.Struct, block reflect.Value) bool {
	if !s.Holds(schema.Beta) {
		return false
	}
	for _, f := range s.Fields {
		switch v := f.In(block); {
		case !f.IsSet(v):
		case f.Is(schema.Beta), f.Shape == schema.Block && setsBeta(f.Elem, v.Elem()):
			return true
		case f.Shape == schema.Blocks:
			for i := range v.Len() {
				if setsBeta(f.Elem, v.Index(i)) {
					return true
				}
			}
		}
	}
	return false
}
