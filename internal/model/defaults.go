package model

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Defaults is what Google chooses for the settings that a create leaves out.
type Defaults struct {
	// Blocks each hold the defaults of one struct type, wherever that appears. A field goes only if it
	// equals its default as a whole, since Google takes a block that is given in part for one with zeros.
	Blocks []any
	// Implied says that a create which leaves a field out gets its implied value.
	Implied bool
}

// DefaultsOf returns the T that some JSON describes. It panics if it cannot, as every test of it would show.
func DefaultsOf[T any](text string) *T {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	block := new(T)
	if err := decoder.Decode(block); err != nil {
		panic("gcpspec: " + err.Error())
	}
	return block
}

// DropDefaults unsets, in place, the settings that a create would get anyway.
func (m *Mapper) DropDefaults(model any, defaults Defaults) {
	d := dropper{Mapper: m, id: IDOf(model), implied: defaults.Implied, blocks: map[*schema.Struct][]reflect.Value{}}
	for _, block := range defaults.Blocks {
		s, v := schema.Open(block)
		d.blocks[s] = append(d.blocks[s], v)
	}
	d.block(schema.Open(model))
}

type dropper struct {
	*Mapper
	id      ref.ID
	implied bool
	blocks  map[*schema.Struct][]reflect.Value
}

func (d dropper) block(s *schema.Struct, block reflect.Value) {
	for _, f := range s.Fields {
		v := f.In(block)
		switch {
		case !f.IsSet(v) || f.ID != "" || f.Is(schema.Local|schema.Required) || v.Kind() == reflect.Bool:
		case d.isDefault(s, f, v):
			v.SetZero()
		case f.Shape == schema.Block && !v.Elem().IsZero():
			d.block(f.Elem, v.Elem())
			prune(f, v)
		case f.Shape == schema.Blocks:
			for i := range v.Len() {
				d.block(f.Elem, v.Index(i))
			}
		}
	}
}

func (d dropper) isDefault(s *schema.Struct, f *schema.Field, v reflect.Value) bool {
	if f.Shape == schema.Scalar && f.Default != "" {
		return f.Text(v) == f.Default
	}
	if f.Shape == schema.Scalar && d.implied && f.Text(v) == f.Implied {
		return true
	}
	for _, defaults := range d.blocks[s] {
		usual := f.In(defaults)
		if !f.IsSet(usual) {
			continue
		}
		if f.Ref != nil && f.Shape == schema.Scalar {
			return ref.Same(v.String(), f.Ref.Candidates(d.id, usual.String())[0].Name)
		}
		return bytes.Equal(appendMeaning(nil, f, v), appendMeaning(nil, f, usual))
	}
	return false
}
