package model

import (
	"cmp"
	"errors"
	"maps"
	"reflect"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// CanClear says why path cannot be cleared beside the settings of want, or returns nil.
func CanClear(want any, path string) error {
	s, _ := schema.Open(want)
	fields, err := s.Lookup(path)
	if err != nil {
		return err
	}
	segments, _ := fieldpath.Parse(path)
	last := fields[len(fields)-1]
	for _, f := range fields {
		switch {
		case f.Shape == schema.Extra:
			return errors.New("cannot be cleared as a whole; give it a null for each setting to remove")
		case f.Is(schema.Output|schema.Local|schema.WriteOnly) || f.ID != "":
			return errors.New("is not a setting that Google holds, so it cannot be cleared")
		case f.Shape == schema.Blocks && f != last && !f.Is(schema.Custom), segments[len(segments)-1].Kind == fieldpath.IndexSegment:
			return errors.New("is inside a list; give the list without it instead")
		case f.Is(schema.Filled) && f == last:
			return errors.New("cannot be cleared, since Google would fill it in again; give it the value that you want")
		case f.Is(schema.Required) && f == last && segments[len(segments)-1].Kind == fieldpath.FieldSegment:
			return errors.New("is required, so it cannot be cleared")
		}
	}
	for i, segment := range segments {
		if segment.Kind != fieldpath.IndexSegment {
			continue
		}
		if _, listed := ValueAt(want, fieldpath.Join(segments[:i+1])); !listed {
			return errors.New("is in an item that the model does not list")
		}
	}
	// Clearing a map and giving it too replaces it whole. A plain bool is always given.
	if v, set := ValueAt(want, path); set && v.Kind() != reflect.Map && v.Kind() != reflect.Bool {
		return errors.New("is both set and cleared")
	}
	return nil
}

// Clear removes, in place, what a model holds at a path that CanClear accepts or Removed returns.
// It leaves Custom fields to their named function.
func Clear(model any, path string) {
	s, v := schema.Open(model)
	segments, _ := fieldpath.Parse(path)
	clearIn(s, v, segments)
}

func clearIn(s *schema.Struct, block reflect.Value, path []fieldpath.Segment) {
	f := s.Field(path[0].Name)
	switch v := f.In(block); {
	case f.Is(schema.Custom):
	case len(path) == 1:
		reset(f, v)
	case f.Shape == schema.Map:
		delete(stringMap(v), path[1].Name)
	case f.Shape == schema.Blocks:
		clearIn(f.Elem, v.Index(path[1].Index), path[2:])
	case !v.IsNil():
		clearIn(f.Elem, v.Elem(), path[1:])
		prune(f, v)
	}
}

// reset makes a field mean what it would mean had it never been set. Where it can, it says so
// outright, since most update calls take a missing value for "leave it".
func reset(f *schema.Field, v reflect.Value) {
	switch fallback := cmp.Or(f.Implied, f.Default); {
	case f.Shape == schema.Map:
		maps.DeleteFunc(stringMap(v), func(key, _ string) bool { return !f.Keeps(key) })
	case f.Shape == schema.Block && !v.IsNil() && !f.Is(schema.Presence):
		resetBlock(f, v)
	case f.Shape == schema.List && f.Is(schema.Presence):
		v.Set(reflect.MakeSlice(f.Type, 0, 0))
	case f.Shape == schema.Scalar && fallback != "":
		_ = schema.SetText(v, fallback)
	case f.Leaf.Kind() == reflect.Bool:
		_ = schema.SetText(v, "false")
	default:
		v.SetZero()
	}
}

func resetBlock(f *schema.Field, v reflect.Value) {
	for _, inner := range f.Elem.Fields {
		field := inner.In(v.Elem())
		if !inner.Is(schema.Output|schema.Filled) && inner.IsSet(field) {
			reset(inner, field)
		}
		if inner.Is(schema.Required) && !inner.IsSet(field) {
			v.SetZero()
			return
		}
	}
	prune(f, v)
}
