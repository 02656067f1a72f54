package model

import (
	"cmp"
	"errors"
	"maps"
	"reflect"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// CanClear says why path cannot be cleared beside the settings of want, or returns nil.
func CanClear(want any, path string) error {
	plan, _ := Open(want)
	fields, err := plan.Lookup(path)
	if err != nil {
		return err
	}
	segments, _ := fieldpath.Parse(path)
	last := fields[len(fields)-1]
	for _, f := range fields {
		switch {
		case f.Is(Output|Local|WriteOnly) || f.ID != "":
			return errors.New("is not a setting that Google holds, so it cannot be cleared")
		case f.Shape == Blocks && f != last && !f.Is(Custom), segments[len(segments)-1].Kind == fieldpath.IndexSegment:
			return errors.New("is inside a list; give the list without it instead")
		case f.Is(Filled) && f == last:
			return errors.New("cannot be cleared, since Google would fill it in again; give it the value that you want")
		case f.Is(Required) && f == last && len(segments) == len(fields):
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

// Clear removes, in place, what a model holds at a path that CanClear accepts.
// It leaves Custom fields to their named function.
func Clear(model any, path string) {
	plan, v := Open(model)
	segments, _ := fieldpath.Parse(path)
	plan.clear(v, segments)
}

func (s *Struct) clear(block reflect.Value, path []fieldpath.Segment) {
	f := s.Field(path[0].Name)
	switch v := block.Field(f.Index); {
	case f.Is(Custom):
	case len(path) == 1:
		f.reset(v)
	case f.Shape == Map:
		delete(stringMap(v), path[1].Name)
	case !v.IsNil():
		f.Elem.clear(v.Elem(), path[1:])
		f.prune(v)
	}
}

// reset makes a field mean what it would mean had it never been set. Where it can, it says so
// outright, since most update calls take a missing value for "leave it".
func (f *Field) reset(v reflect.Value) {
	switch fallback := cmp.Or(f.Implied, f.Default); {
	case f.Shape == Map:
		maps.DeleteFunc(stringMap(v), func(key, _ string) bool { return !f.keeps(key) })
	case f.Shape == Block && !v.IsNil() && !f.Is(Presence):
		f.resetBlock(v)
	case f.Shape == List && f.Is(Presence):
		v.Set(reflect.MakeSlice(f.Type, 0, 0))
	case f.Shape == Scalar && fallback != "":
		_ = SetText(v, fallback)
	case f.Leaf.Kind() == reflect.Bool:
		_ = SetText(v, "false")
	default:
		v.SetZero()
	}
}

func (f *Field) resetBlock(v reflect.Value) {
	for _, inner := range f.Elem.Fields {
		field := v.Elem().Field(inner.Index)
		if !inner.Is(Output|Filled) && inner.IsSet(field) {
			inner.reset(field)
		}
		if inner.Is(Required) && !inner.IsSet(field) {
			v.SetZero()
			return
		}
	}
	f.prune(v)
}

// ValueAt returns what a model holds at a path that Lookup accepts, and whether that is set.
func ValueAt(model any, path string) (reflect.Value, bool) {
	plan, v := Open(model)
	segments, _ := fieldpath.Parse(path)
	for _, segment := range segments {
		switch segment.Kind {
		case fieldpath.FieldSegment:
			f := plan.Field(segment.Name)
			if v, plan = reflect.Indirect(v).Field(f.Index), f.Elem; !f.IsSet(v) {
				return v, false
			}
		case fieldpath.IndexSegment:
			if segment.Index >= v.Len() {
				return v, false
			}
			v = v.Index(segment.Index)
		case fieldpath.KeySegment:
			v = v.MapIndex(reflect.ValueOf(segment.Name))
		}
	}
	return v, v.IsValid()
}
