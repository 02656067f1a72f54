package model

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// Change is one difference between two models. From and To are JSON, or nil for unset.
type Change struct {
	Field    string
	From, To json.RawMessage
	Replace  bool
	// Part names the child that the change deletes, such as node_pools["gpu"]. It is empty if
	// nothing is deleted, or the resource itself.
	Part string
}

// Compare lists the settings in which two models of one type differ, in field order.
// It takes unset for zero, or for the field's implied value.
func Compare(before, after any) []Change {
	plan, a := Open(before)
	_, b := Open(after)
	return compareBlock(nil, plan, "", a, b, false)
}

// compareBlock takes an invalid Value for a block that is absent.
func compareBlock(changes []Change, s *Struct, path string, a, b reflect.Value, immutable bool) []Change {
	for _, f := range s.Fields {
		if !f.Is(Output|Local|Custom) && f.ID == "" {
			changes = compareField(changes, f, fieldpath.Child(path, f.Name), fieldOf(a, f), fieldOf(b, f), immutable)
		}
	}
	return changes
}

func fieldOf(block reflect.Value, f *Field) reflect.Value {
	if !block.IsValid() {
		return block
	}
	return block.Field(f.Index)
}

func compareField(changes []Change, f *Field, path string, a, b reflect.Value, immutable bool) []Change {
	immutable = immutable || f.Is(Immutable)
	replace := immutable
	switch f.Shape {
	case Map:
		return compareMaps(changes, path, stringMap(a), stringMap(b), immutable)
	case Block:
		x, y := reflect.Indirect(a), reflect.Indirect(b)
		if !x.IsValid() && !y.IsValid() {
			return changes
		}
		if !f.Is(Presence) || x.IsValid() == y.IsValid() {
			return compareBlock(changes, f.Elem, path, x, y, immutable)
		}
		replace = replace || f.Is(OneWay)
	case List, Blocks:
		removed, differ := f.compareItems(a, b)
		if !differ {
			return changes
		}
		replace = replace || (f.Is(OneWay) && removed)
	default:
		if f.meaning(a) == f.meaning(b) {
			return changes
		}
		replace = replace || (f.Is(OneWay) && f.meaning(a) != "")
	}
	return append(changes, Change{Field: path, From: render(a), To: render(b), Replace: replace})
}

func compareMaps(changes []Change, path string, a, b map[string]string, replace bool) []Change {
	if maps.Equal(a, b) {
		return changes
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	entry := func(m map[string]string, key string) json.RawMessage {
		if value, ok := m[key]; ok {
			return JSON(value)
		}
		return nil
	}
	for _, key := range slices.Compact(keys) {
		if from, to := entry(a, key), entry(b, key); !slices.Equal(from, to) {
			changes = append(changes, Change{Field: fieldpath.Key(path, key), From: from, To: to, Replace: replace})
		}
	}
	return changes
}

// compareItems reports whether an item of a is missing from b, and whether the lists differ at all.
func (f *Field) compareItems(a, b reflect.Value) (removed, differ bool) {
	as, bs := itemsOf(a), itemsOf(b)
	equal := func(x, y reflect.Value) bool {
		if f.Shape == List {
			return x.String() == y.String()
		}
		return f.Elem.equal(x, y)
	}
	if slices.EqualFunc(as, bs, equal) {
		return false, false
	}
	lacks := func(list, of []reflect.Value) bool {
		return slices.ContainsFunc(of, func(x reflect.Value) bool {
			return !slices.ContainsFunc(list, func(y reflect.Value) bool { return equal(x, y) })
		})
	}
	removed = lacks(bs, as)
	return removed, removed || !f.Is(Unordered) || lacks(as, bs)
}

func itemsOf(list reflect.Value) []reflect.Value {
	if !list.IsValid() {
		return nil
	}
	items := make([]reflect.Value, list.Len())
	for i := range items {
		items[i] = list.Index(i)
	}
	return items
}

func (s *Struct) equal(a, b reflect.Value) bool {
	return len(compareBlock(nil, s, "", a, b, false)) == 0
}

func (f *Field) isEmpty(v reflect.Value) bool {
	return len(compareField(nil, f, "", reflect.Value{}, v, false)) == 0
}

func render(v reflect.Value) json.RawMessage {
	if !v.IsValid() || (v.IsZero() && v.Kind() != reflect.Bool) {
		return nil
	}
	return JSON(v.Interface())
}

// JSON renders a value of a model for a Change.
func JSON(value any) json.RawMessage {
	// Only a NaN fails, and validation refuses that first.
	data, _ := json.Marshal(value)
	return data
}

// Settings lists all that a model sets, as the changes that creating it makes.
func Settings(model any) []Change {
	plan, v := Open(model)
	return plan.settings(nil, "", v)
}

func (s *Struct) settings(changes []Change, path string, block reflect.Value) []Change {
	for _, f := range s.Fields {
		v, at := block.Field(f.Index), fieldpath.Child(path, f.Name)
		switch {
		case f.Is(Output|Local) || !f.IsSet(v):
		case f.Shape == Block && !v.Elem().IsZero():
			changes = f.Elem.settings(changes, at, v.Elem())
		case f.Shape == Blocks && v.Len() > 0:
			for i := range v.Len() {
				changes = f.Elem.settings(changes, fieldpath.Index(at, i), v.Index(i))
			}
		default:
			changes = append(changes, Change{Field: at, To: render(v)})
		}
	}
	return changes
}
