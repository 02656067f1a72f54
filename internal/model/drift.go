package model

import (
	"maps"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Drift is Compare for two reads of one resource. It takes in the Custom fields too, and names their items by key.
func Drift(before, after any) []Change {
	s, a := schema.Open(before)
	return driftBlock(nil, s, "", a, reflect.ValueOf(after).Elem())
}

func driftBlock(changes []Change, s *schema.Struct, path string, a, b reflect.Value) []Change {
	changes = compareBlock(changes, s, path, a, b, false)
	for _, f := range s.Fields {
		switch at := fieldpath.Child(path, f.Name); {
		case !f.Is(schema.Custom):
		case f.Key != nil:
			changes = driftItems(changes, f, at, f.In(a), f.In(b))
		default:
			changes = compareField(changes, f, at, f.In(a), f.In(b), false)
		}
	}
	return changes
}

func driftItems(changes []Change, f *schema.Field, path string, a, b reflect.Value) []Change {
	pairs := map[string][2]reflect.Value{}
	for side, list := range []reflect.Value{a, b} {
		for i := range length(list) {
			key := f.KeyOf(list.Index(i))
			pair := pairs[key]
			pair[side] = list.Index(i)
			pairs[key] = pair
		}
	}
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		x, y, at := pairs[key][0], pairs[key][1], fieldpath.Key(path, key)
		if x.IsValid() && y.IsValid() {
			changes = driftBlock(changes, f.Elem, at, x, y)
		} else {
			changes = append(changes, Change{Field: at, From: render(x), To: render(y)})
		}
	}
	return changes
}
