package model

import (
	"maps"
	"reflect"

	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Merge lays one config over another, in place. Unlike Overlay it takes both as the user wrote them,
// so it keeps every spelling, and keeps the items of a keyed list that the overlay does not name.
func Merge(base, overlay any) {
	s, dst := schema.Open(base)
	mergeBlock(s, dst, reflect.ValueOf(overlay).Elem())
}

func mergeBlock(s *schema.Struct, dst, src reflect.Value) {
	// Rivals go first, so that an overlay that sets two of them keeps both for validation to report.
	for _, f := range s.Fields {
		if f.Group != "" && !isEmpty(f, f.In(src)) {
			unsetRivals(s, f, dst)
		}
	}
	for _, f := range s.Fields {
		to, from := f.In(dst), f.In(src)
		switch {
		case from.IsZero() && (from.Kind() != reflect.Bool || f.Is(schema.Output)):
		case f.Shape == schema.Extra && extraIn(s, dst) != nil && extraIn(s, src) != nil:
			setExtra(s, dst, wire.PatchOf(append(wire.Leaves(extraIn(s, dst)), wire.Leaves(extraIn(s, src))...)))
		case f.Shape == schema.Block && !to.IsNil():
			mergeBlock(f.Elem, to.Elem(), from.Elem())
		case f.Shape == schema.Map && !to.IsNil() && from.Len() > 0:
			maps.Copy(stringMap(to), stringMap(from))
		case f.Shape == schema.Blocks && f.Key != nil && from.Len() > 0:
			mergeItems(f, to, from)
		default:
			assign(f, to, from)
		}
	}
}

func mergeItems(f *schema.Field, to, from reflect.Value) {
	places := make(map[string]int, to.Len())
	for i := range to.Len() {
		places[f.KeyOf(to.Index(i))] = i
	}
	for i := range from.Len() {
		item := from.Index(i)
		key := f.KeyOf(item)
		at, found := places[key]
		if found && key != "" {
			delete(places, key) // A key that the overlay repeats stays a duplicate.
			mergeBlock(f.Elem, to.Index(at), item)
		} else {
			to.Set(reflect.Append(to, cloneBlock(f.Elem, item)))
		}
	}
}
