package model

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Decode fills an empty model from its REST form. It never fails: a read has to outlive Google's
// next release, so what the model has no place for is passed over.
func (m *Mapper) Decode(model any, object wire.Object) {
	s, v := schema.Open(model)
	m.decodeBlock(s, v, object)
}

func (m *Mapper) decodeBlock(s *schema.Struct, v reflect.Value, object wire.Object) {
	if lift := m.hooks[s].lift; lift != nil {
		lift(object)
	}
	for _, f := range s.Fields {
		field := f.In(v)
		if f.Is(schema.Inline) {
			m.decodeField(f, field, object)
		} else if f.Wire != "" {
			if value := wire.Get(object, f.Wire); value != nil {
				m.decodeField(f, field, value)
			} else {
				decodeAbsent(f, field, object)
			}
		}
	}
	if hook := m.hooks[s].decode; hook != nil {
		hook(v.Addr().Interface(), object)
	}
}

// decodeAbsent restores the zero that Google left out, where unset would mean something else.
func decodeAbsent(f *schema.Field, v reflect.Value, object wire.Object) {
	i := strings.LastIndexByte(f.Wire, '.')
	wrapped := f.Is(schema.Presence) && f.Shape != schema.Block && (i < 0 || wire.Get(object, f.Wire[:i]) != nil)
	switch {
	case f.Is(schema.Required) && f.Implied != "":
		_ = schema.SetText(v, f.Implied)
	case wrapped && f.Shape == schema.List:
		v.Set(reflect.MakeSlice(f.Type, 0, 0))
	case (wrapped || (f.Default != "" && f.Implied == "")) && v.Kind() == reflect.Pointer:
		v.Set(reflect.New(f.Leaf))
	}
}

func (m *Mapper) decodeField(f *schema.Field, v reflect.Value, value any) {
	object, isObject := value.(wire.Object)
	switch f.Shape {
	case schema.Scalar:
		decodeScalar(f, v, value)
	case schema.Secret:
		v.Set(reflect.ValueOf(config.NewSecret(wire.Text(value))))
	case schema.Map:
		entries := make(map[string]string, len(object))
		for key, item := range object {
			entries[key] = wire.Text(item)
		}
		v.Set(reflect.ValueOf(entries))
	case schema.Block:
		if isObject && (!f.Is(schema.Switch) || object["enabled"] == true) {
			v.Set(reflect.New(f.Leaf))
			m.decodeBlock(f.Elem, v.Elem(), object)
			prune(f, v)
		}
	case schema.List, schema.Blocks:
		m.decodeItems(f, v, value)
	}
}

func (m *Mapper) decodeItems(f *schema.Field, v reflect.Value, value any) {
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
		if f.Shape == schema.List {
			decodeScalar(f, v.Index(i), item)
			continue
		}
		object, _ := item.(wire.Object)
		m.decodeBlock(f.Elem, v.Index(i), object)
		if keys != nil {
			f.Key.In(v.Index(i)).SetString(keys[i])
		}
	}
}

func decodeScalar(f *schema.Field, v reflect.Value, value any) {
	if on, ok := value.(bool); ok {
		value = strconv.FormatBool(on != f.Is(schema.Invert))
	}
	_ = schema.SetText(v, wire.Text(value))
}
