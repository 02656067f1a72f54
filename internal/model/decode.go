package model

import (
	"encoding"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/wire"
)

// Decode fills an empty model from its REST form. It never fails: a read has to outlive Google's
// next release, so what the model has no place for is passed over.
func (m *Mapper) Decode(model any, object wire.Object) {
	plan, v := Open(model)
	m.decodeBlock(plan, v, object)
}

func (m *Mapper) decodeBlock(s *Struct, v reflect.Value, object wire.Object) {
	if lift := m.hooks[s].lift; lift != nil {
		lift(object)
	}
	for _, f := range s.Fields {
		field := v.Field(f.Index)
		if f.Is(Inline) {
			m.decodeField(f, field, object)
		} else if f.Wire != "" {
			if value := wire.Get(object, f.Wire); value != nil {
				m.decodeField(f, field, value)
			} else {
				f.decodeAbsent(field, object)
			}
		}
	}
	if hook := m.hooks[s].decode; hook != nil {
		hook(v.Addr().Interface(), object)
	}
}

// decodeAbsent restores the zero that Google left out, where unset would mean something else.
func (f *Field) decodeAbsent(v reflect.Value, object wire.Object) {
	i := strings.LastIndexByte(f.Wire, '.')
	wrapped := f.Is(Presence) && f.Shape != Block && (i < 0 || wire.Get(object, f.Wire[:i]) != nil)
	switch {
	case f.Is(Required) && f.Implied != "":
		_ = SetText(v, f.Implied)
	case wrapped && f.Shape == List:
		v.Set(reflect.MakeSlice(f.Type, 0, 0))
	case (wrapped || (f.Default != "" && f.Implied == "")) && v.Kind() == reflect.Pointer:
		v.Set(reflect.New(f.Leaf))
	}
}

func (m *Mapper) decodeField(f *Field, v reflect.Value, value any) {
	object, isObject := value.(wire.Object)
	switch f.Shape {
	case Scalar:
		f.decodeScalar(v, value)
	case Secret:
		_ = v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(wire.Text(value)))
	case Map:
		entries := make(map[string]string, len(object))
		for key, item := range object {
			entries[key] = wire.Text(item)
		}
		v.Set(reflect.ValueOf(entries))
	case Block:
		if isObject && (!f.Is(Switch) || object["enabled"] == true) {
			v.Set(reflect.New(f.Leaf))
			m.decodeBlock(f.Elem, v.Elem(), object)
			f.prune(v)
		}
	case List, Blocks:
		m.decodeItems(f, v, value)
	}
}

func (m *Mapper) decodeItems(f *Field, v reflect.Value, value any) {
	items, _ := value.([]any)
	var keys []string
	if entries, ok := value.(wire.Object); ok && f.MapKey {
		keys = slices.Sorted(maps.Keys(entries))
		for _, key := range keys {
			items = append(items, entries[key])
		}
	}
	v.Set(reflect.MakeSlice(f.Type, len(items), len(items)))
	for i, item := range items {
		if f.Shape == List {
			f.decodeScalar(v.Index(i), item)
			continue
		}
		object, _ := item.(wire.Object)
		m.decodeBlock(f.Elem, v.Index(i), object)
		if keys != nil {
			v.Index(i).Field(f.Elem.Field(f.Key).Index).SetString(keys[i])
		}
	}
}

func (f *Field) decodeScalar(v reflect.Value, value any) {
	if on, ok := value.(bool); ok {
		value = strconv.FormatBool(on != f.Is(Invert))
	}
	_ = SetText(v, wire.Text(value))
}
