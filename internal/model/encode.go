package model

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Encode returns the REST form of what a user can set in a model.
func (m *Mapper) Encode(model any, id ref.ID) wire.Object {
	return encoder{m, id, schema.Output | schema.Unsent}.model(model)
}

// EncodeLive is Encode with the outputs too.
func (m *Mapper) EncodeLive(model any, id ref.ID) wire.Object {
	return encoder{m, id, schema.Unsent}.model(model)
}

type encoder struct {
	*Mapper
	id   ref.ID
	skip schema.Flag
}

func (e encoder) model(model any) wire.Object {
	s, v := schema.Open(model)
	// A typical model sets about a quarter of its fields.
	return e.block(s, v, make(wire.Object, len(s.Fields)/4))
}

func (e encoder) block(s *schema.Struct, v reflect.Value, object wire.Object) wire.Object {
	for _, f := range s.Fields {
		if f.Is(e.skip) {
			continue
		}
		field := f.In(v)
		if !f.IsSet(field) {
			if f.Default == "" {
				continue
			}
			field = reflect.New(f.Type).Elem()
			_ = schema.SetText(field, f.Default)
		}
		switch {
		case f.Is(schema.Inline):
			e.block(f.Elem, field.Elem(), object)
		case f.Wire == "":
		case f.Shape == schema.Block:
			// Several fields can share one object on the wire.
			nested := wire.Ensure(object, f.Wire)
			if f.Is(schema.Switch) {
				nested["enabled"] = true
			}
			e.block(f.Elem, field.Elem(), nested)
		default:
			wire.Set(object, f.Wire, e.value(f, field))
		}
	}
	if hook := e.hooks[s].encode; hook != nil {
		hook(v.Addr().Interface(), object, e.id)
	}
	if patch := extraIn(s, v); patch != nil {
		return wire.Merge(object, patch)
	}
	return object
}

func (e encoder) value(f *schema.Field, v reflect.Value) any {
	switch {
	case f.Shape == schema.Scalar:
		return e.scalar(f, reflect.Indirect(v))
	case f.Shape == schema.Secret:
		return v.Interface() // It stays a secret in the tree, until wire.Reveal.
	case f.Shape == schema.Map:
		entries := make(wire.Object, v.Len())
		for key, value := range stringMap(v) {
			entries[key] = value
		}
		return entries
	case f.MapKey:
		entries := make(wire.Object, v.Len())
		for i := range v.Len() {
			entries[f.KeyOf(v.Index(i))] = e.block(f.Elem, v.Index(i), wire.Object{})
		}
		return entries
	}
	items := make([]any, v.Len())
	for i := range items {
		if f.Shape == schema.Blocks {
			items[i] = e.block(f.Elem, v.Index(i), wire.Object{})
		} else {
			items[i] = e.scalar(f, v.Index(i))
		}
	}
	return items
}

func (e encoder) scalar(f *schema.Field, v reflect.Value) any {
	switch v.Kind() {
	case reflect.Bool:
		return v.Bool() != f.Is(schema.Invert)
	case reflect.Int32:
		return int32(v.Int()) //nolint:gosec // The kind is int32.
	case reflect.Uint32:
		return json.Number(f.Text(v))
	case reflect.Float64:
		return v.Float()
	case reflect.String:
		// A value that was read as a number, for want of a name, goes back as that number.
		if ref.IsNumber(v.String()) && f.IsEnum() {
			if n, err := strconv.Atoi(v.String()); err == nil {
				return json.Number(strconv.Itoa(n))
			}
		}
		return e.spell(f, e.id, v.String())
	default:
		return f.Text(v) // REST writes 64-bit integers as strings.
	}
}
