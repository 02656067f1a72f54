package model

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Change is one difference between two models. From and To are JSON, or nil for unset.
type Change struct {
	Field    string
	From, To json.RawMessage
	// Replace says that the change takes a delete that needs consent.
	Replace bool
	// Part names the child that the change deletes, such as node_pools["gpu"]. It is empty if
	// nothing is deleted, or the resource itself.
	Part string
	// Item is the ItemAt of Field. The planner sets it.
	Item string
}

// Compare lists the settings in which two models of one type differ, in field order.
// It takes unset for zero, or for the field's implied value.
func Compare(before, after any) []Change {
	s, a := schema.Open(before)
	_, b := schema.Open(after)
	return compareBlock(nil, s, "", a, b, false)
}

// compareBlock takes an invalid Value for a block that is absent.
func compareBlock(changes []Change, s *schema.Struct, path string, a, b reflect.Value, immutable bool) []Change {
	for _, f := range s.Fields {
		if x, y := f.In(a), f.In(b); compared(f) && (f.IsSet(x) || f.IsSet(y)) {
			changes = compareField(changes, f, fieldpath.Child(path, f.Name), x, y, immutable || f.Is(schema.Immutable))
		}
	}
	return changes
}

func compareField(changes []Change, f *schema.Field, path string, a, b reflect.Value, immutable bool) []Change {
	lessens := false // the change is one that a oneway field cannot take
	switch f.Shape {
	case schema.Map:
		return compareMaps(changes, path, stringMap(a), stringMap(b), immutable)
	case schema.List, schema.Blocks:
		return compareLists(changes, f, path, a, b, immutable)
	case schema.Block:
		x, y := reflect.Indirect(a), reflect.Indirect(b)
		if !f.Is(schema.Presence) || x.IsValid() == y.IsValid() {
			return compareBlock(changes, f.Elem, path, x, y, immutable)
		}
		lessens = true
	case schema.Secret:
		// Google does not report a secret, so there is only something to compare if both sides have one.
		if !f.IsSet(a) || !f.IsSet(b) || a.Interface().(config.Secret).Equal(b.Interface().(config.Secret)) {
			return changes
		}
	case schema.Scalar:
		if f.Meaning(a) == f.Meaning(b) {
			return changes
		}
		lessens = f.Meaning(a) != ""
	}
	return append(changes, Change{Field: path, From: render(a), To: render(b), Replace: immutable || (lessens && f.Is(schema.OneWay))})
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

func compareLists(changes []Change, f *schema.Field, path string, a, b reflect.Value, immutable bool) []Change {
	if f.Is(schema.Itemized) {
		return compareByKey(changes, f, path, a, b, immutable)
	}
	before, after := itemMeanings(f, a), itemMeanings(f, b)
	if slices.Equal(before, after) {
		return changes
	}
	replace := immutable || (f.Is(schema.OneWay) && lacksAny(after, before))
	switch {
	case replace || f.Shape == schema.List:
	case f.Key != nil:
		replace = slices.ContainsFunc(compareByKey(nil, f, path, a, b, false), func(c Change) bool { return c.Replace })
	default:
		replace = !bytes.Equal(appendFixed(nil, f, a), appendFixed(nil, f, b))
	}
	return append(changes, Change{Field: path, From: render(a), To: render(b), Replace: replace})
}

func lacksAny(list, items []string) bool {
	left := make(map[string]int, len(list))
	for _, item := range list {
		left[item]++
	}
	for _, item := range items {
		if left[item] == 0 {
			return true
		}
		left[item]--
	}
	return false
}

// compareByKey names an item by its place in b, and one that b lacks by its key.
func compareByKey(changes []Change, f *schema.Field, path string, a, b reflect.Value, immutable bool) []Change {
	unmatched := make(map[string]int, length(a))
	for i := range length(a) {
		unmatched[f.KeyOf(a.Index(i))] = i
	}
	for i := range length(b) {
		item, at := b.Index(i), fieldpath.Index(path, i)
		if j, found := unmatched[f.KeyOf(item)]; found {
			delete(unmatched, f.KeyOf(item))
			changes = compareBlock(changes, f.Elem, at, a.Index(j), item, immutable)
		} else {
			changes = append(changes, Change{Field: at, To: JSON(item.Interface()), Replace: immutable})
		}
	}
	for _, i := range slices.Sorted(maps.Values(unmatched)) {
		item := a.Index(i)
		changes = append(changes, Change{Field: fieldpath.Key(path, f.KeyOf(item)), From: JSON(item.Interface()), Replace: immutable || f.Is(schema.OneWay)})
	}
	return changes
}

func render(v reflect.Value) json.RawMessage {
	if !v.IsValid() || (v.IsZero() && v.Kind() != reflect.Bool) {
		return nil
	}
	return JSON(v.Interface())
}

// JSON renders a value of a model, or a REST body, with any secret in it redacted.
func JSON(value any) json.RawMessage {
	// Only a NaN fails, and validation refuses that first.
	data, _ := json.Marshal(value)
	return data
}

// Settings lists all that a model sets, as the changes that creating it makes.
func Settings(model any) []Change {
	s, v := schema.Open(model)
	return settings(nil, s, "", v)
}

func settings(changes []Change, s *schema.Struct, path string, block reflect.Value) []Change {
	for _, f := range s.Fields {
		v := f.In(block)
		if f.Is(schema.Output|schema.Local) || !f.IsSet(v) {
			continue
		}
		switch at := fieldpath.Child(path, f.Name); {
		case f.Shape == schema.Block && !v.Elem().IsZero():
			changes = settings(changes, f.Elem, at, v.Elem())
		case f.Shape == schema.Extra:
			for _, leaf := range wire.Leaves(extraIn(s, block)) {
				changes = append(changes, Change{Field: fieldpath.Child(at, leaf.Path()), To: JSON(leaf.Value)})
			}
		case f.Shape == schema.Blocks && v.Len() > 0:
			for i := range v.Len() {
				changes = settings(changes, f.Elem, fieldpath.Index(at, i), v.Index(i))
			}
		default:
			changes = append(changes, Change{Field: at, To: render(v)})
		}
	}
	return changes
}
