package model

import (
	"maps"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/schema"
)

// WasRead reports whether a model came from Google. Such a model holds values that nobody chose, some
// of them twice, so it is checked and sent with more care. It is known by its stamp, an output that
// every reply has, together with any other output: someone who fills in a self-link has read nothing.
func WasRead(model any) bool { return wasRead(schema.Open(model)) }

func wasRead(s *schema.Struct, v reflect.Value) bool {
	stamped, more := false, false
	for _, f := range s.Fields {
		if f.Is(schema.Output) && !f.In(v).IsZero() {
			stamped = stamped || f.Is(schema.Stamp)
			more = more || !f.Is(schema.Stamp)
		}
	}
	return stamped && more
}

// DropFalseStamps removes, in place, the stamps of a model and of its children that were not read.
func DropFalseStamps(model any) { dropFalseStamps(schema.Open(model)) }

func dropFalseStamps(s *schema.Struct, v reflect.Value) {
	read := wasRead(s, v)
	for _, f := range s.Fields {
		switch field := f.In(v); {
		case f.Is(schema.Stamp) && !read:
			field.SetZero()
		case f.Shape == schema.Blocks && f.Elem.Holds(schema.Stamp):
			for i := range field.Len() {
				dropFalseStamps(f.Elem, field.Index(i))
			}
		}
	}
}

// DropOutputs removes, in place, what only Google sets: output fields, the labels that it adds,
// *_UNSPECIFIED values, and the blocks that are empty without them.
func DropOutputs(model any) { dropOutputs(schema.Open(model)) }

func dropOutputs(s *schema.Struct, v reflect.Value) {
	for _, f := range s.Fields {
		switch field := f.In(v); {
		case f.Is(schema.Output), f.Shape == schema.Scalar && !f.States(field):
			field.SetZero()
		case f.Is(schema.Merge) && field.Len() > 0:
			maps.DeleteFunc(stringMap(field), func(key, _ string) bool { return f.Keeps(key) })
			if field.Len() == 0 {
				field.SetZero()
			}
		case f.Shape == schema.Block && !field.IsNil():
			dropOutputs(f.Elem, field.Elem())
			prune(f, field)
		case f.Shape == schema.Blocks:
			for i := range field.Len() {
				dropOutputs(f.Elem, field.Index(i))
			}
		}
	}
}

// prune unsets a Block that says nothing. A plain bool says something even when false.
func prune(f *schema.Field, block reflect.Value) {
	if f.Is(schema.Presence) || !block.Elem().IsZero() {
		return
	}
	for _, inner := range f.Elem.Fields {
		if inner.Type.Kind() == reflect.Bool && !inner.Is(schema.Output) {
			return
		}
	}
	block.SetZero()
}

// HasOutputs reports whether a model has anything at its top level that only Google sets.
func HasOutputs(model any) bool {
	s, v := schema.Open(model)
	return slices.ContainsFunc(s.Fields, func(f *schema.Field) bool { return f.Is(schema.Output) && f.Wire != "name" && !f.In(v).IsZero() })
}
