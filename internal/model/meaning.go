package model

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/gcpspec/gcpspec/internal/schema"
)

// A value's meaning is text that two values share exactly when Compare finds no change between them.
// It lets lists be compared through a map. What means the same as being unset has no text.

// compared reports whether a field is a setting that Compare looks at.
func compared(f *schema.Field) bool {
	return !f.Is(schema.Output|schema.Local|schema.Custom) && f.ID == "" && f.Shape != schema.Extra
}

func isEmpty(f *schema.Field, v reflect.Value) bool { return len(appendMeaning(nil, f, v)) == 0 }

func meaningOf(s *schema.Struct, block reflect.Value) string {
	return string(appendFields(nil, s, block, appendMeaning))
}

func appendFields(text []byte, s *schema.Struct, block reflect.Value, appendOne func([]byte, *schema.Field, reflect.Value) []byte) []byte {
	for _, f := range s.Fields {
		if !compared(f) {
			continue
		}
		before := len(text)
		text = appendOne(text, f, f.In(block))
		if len(text) > before {
			text = append(append(text, f.Name...), ';')
		}
	}
	return text
}

func appendMeaning(text []byte, f *schema.Field, v reflect.Value) []byte {
	if !f.IsSet(v) {
		return text
	}
	switch f.Shape {
	case schema.Scalar:
		if meaning := f.Meaning(v); meaning != f.Meaning(reflect.Value{}) {
			return strconv.AppendQuote(text, meaning)
		}
	case schema.Map:
		entries := stringMap(v)
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			text = strconv.AppendQuote(strconv.AppendQuote(text, key), entries[key])
		}
	case schema.Block:
		if inner := meaningOf(f.Elem, v.Elem()); inner != "" || f.Is(schema.Presence) {
			return append(text, "{"+inner+"}"...)
		}
	case schema.List, schema.Blocks:
		for _, item := range itemMeanings(f, v) {
			text = append(text, "["+item+"]"...)
		}
	case schema.Secret:
	}
	return text
}

// itemMeanings returns the meaning of each item, in an order that two equal lists share. Repeating a
// value in a set adds nothing, but repeating a block does: two accelerators are not one.
func itemMeanings(f *schema.Field, list reflect.Value) []string {
	items := make([]string, length(list))
	for i := range items {
		if f.Shape == schema.List {
			items[i] = strconv.Quote(f.Text(list.Index(i)))
		} else {
			items[i] = meaningOf(f.Elem, list.Index(i))
		}
	}
	if !f.Is(schema.Unordered) {
		return items
	}
	slices.Sort(items)
	if f.Shape == schema.List {
		return slices.Compact(items)
	}
	return items
}

// appendFixed is appendMeaning for the immutable settings alone.
func appendFixed(text []byte, f *schema.Field, v reflect.Value) []byte {
	switch {
	case f.Is(schema.Immutable):
		return appendMeaning(text, f, v)
	case f.Elem == nil || !f.Elem.Holds(schema.Immutable) || !f.IsSet(v):
		return text
	case f.Shape == schema.Block:
		return appendFields(text, f.Elem, v.Elem(), appendFixed)
	}
	var items []string
	for i := range v.Len() {
		if item := appendFields(nil, f.Elem, v.Index(i), appendFixed); len(item) > 0 {
			items = append(items, "["+string(item)+"]")
		}
	}
	slices.Sort(items)
	for _, item := range items {
		text = append(text, item...)
	}
	return text
}
