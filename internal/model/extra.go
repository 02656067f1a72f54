package model

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// A model's Extra is a merge patch over its REST form. A create sends it as it is. For an update, what
// the model has a field for is first moved into that field, so that it gets the field's own call,
// comparison and need for consent. That is how an Extra keeps working once its setting is modelled.

// ExtraName is the name of the field, and the start of the path of a change to it.
const ExtraName = "extra"

// ExtraOf returns a model's patch. It is nil if there is none, or none that validation accepts.
func ExtraOf(model any) wire.Object { return extraIn(schema.Open(model)) }

func extraIn(s *schema.Struct, block reflect.Value) wire.Object {
	f := s.Field(ExtraName)
	if f == nil || !f.IsSet(f.In(block)) {
		return nil
	}
	patch, _ := wire.Parse(f.In(block).Elem().Bytes())
	return patch
}

// SetExtra stores a patch in a model, or unsets its Extra if the patch is empty.
func SetExtra(model any, patch wire.Object) {
	s, v := schema.Open(model)
	setExtra(s, v, patch)
}

func setExtra(s *schema.Struct, block reflect.Value, patch wire.Object) {
	var text *json.RawMessage
	if len(patch) > 0 {
		text = new(JSON(patch))
	}
	if f := s.Field(ExtraName); f != nil {
		f.In(block).Set(reflect.ValueOf(text))
	}
}

// Absorbed is what became of an Extra.
type Absorbed struct {
	// Set and Clear are the model paths that it set, and that it removes.
	Set, Clear []string
	// Rest are the leaves that no field holds.
	Rest []wire.Leaf
}

// Absorb moves, in place, what it can of want's Extra into want's fields, and unsets the Extra.
func (m *Mapper) Absorb(want, live any) Absorbed {
	s, v := schema.Open(want)
	patch := extraIn(s, v)
	if patch == nil {
		return Absorbed{}
	}
	setExtra(s, v, nil)
	a := absorber{Mapper: m, patch: patch, want: v, live: reflect.ValueOf(live).Elem()}
	for _, leaf := range wire.Leaves(patch) {
		fields, rest := s.Follow(leaf.Keys)
		if !a.absorb(fields, rest, leaf.Value) {
			a.Rest = append(a.Rest, leaf)
		}
	}
	return a.Absorbed
}

type absorber struct {
	*Mapper
	Absorbed
	patch      wire.Object
	want, live reflect.Value
}

// absorb reports whether the last of the fields now holds all of the value.
func (a *absorber) absorb(fields []*schema.Field, rest []string, value any) bool {
	if len(fields) == 0 || slices.ContainsFunc(fields, func(f *schema.Field) bool { return f.Is(schema.Output) || f.ID != "" || f.MapKey }) {
		return false
	}
	f, path := fields[len(fields)-1], schema.PathOf(fields)
	switch {
	case f.Is(schema.Switch) && slices.Equal(rest, []string{"enabled"}):
		if value != true {
			value = nil
		}
	case f.Shape == schema.Map && len(rest) == 1:
		path = fieldpath.Key(path, rest[0])
	case len(rest) > 0:
		return false
	}
	if value == nil {
		a.Clear = append(a.Clear, path)
		return true
	}
	field, live, ok := a.reach(fields)
	if !ok {
		return false
	}
	a.Set = append(a.Set, path)
	switch {
	case f.Shape == schema.Block:
	case f.Shape == schema.Map && len(rest) == 1:
		if field.IsNil() && !f.Is(schema.Merge) && live.IsValid() {
			assign(f, field, live)
			// The copy must not bring back the entries that the patch removes.
			removals := wire.As[wire.Object](a.patch, wirePathOf(fields))
			maps.DeleteFunc(stringMap(field), func(key, _ string) bool {
				entry, named := removals[key]
				return named && entry == nil
			})
		}
		MergeInto(field.Addr().Interface().(*map[string]string), map[string]string{rest[0]: wire.Text(value)})
	case f.Shape == schema.Map:
	default:
		field.SetZero()
		a.decodeField(f, field, value)
		// A value of the wrong type decodes to nothing, and the items of a list may hold more than their fields.
		return f.Shape == schema.Secret || (f.IsSet(field) && wire.Satisfies(encoder{Mapper: a.Mapper}.value(f, field), value)) || f.Ref != nil || f.Form != ""
	}
	return true
}

func wirePathOf(fields []*schema.Field) (path string) {
	for _, f := range fields {
		path = fieldpath.Child(path, f.Wire)
	}
	return path
}

// reach returns the last of the fields in both models, after giving want the blocks on the way. It
// fails at a block whose mere presence would switch on a feature that nobody asked for.
func (a *absorber) reach(fields []*schema.Field) (want, live reflect.Value, ok bool) {
	want, live, wirePath := a.want, a.live, ""
	for _, f := range fields {
		want, live = f.In(reflect.Indirect(want)), f.In(reflect.Indirect(live))
		wirePath = fieldpath.Child(wirePath, f.Wire)
		if f.Shape != schema.Block || !want.IsNil() {
			continue
		}
		if f.Is(schema.Switch) && !f.IsSet(live) && wire.Get(a.patch, wirePath+".enabled") != true {
			return want, live, false
		}
		want.Set(neutralBlock(f, live))
	}
	return want, live, true
}

// neutralBlock returns a block that asks for no change to a live one.
func neutralBlock(f *schema.Field, live reflect.Value) reflect.Value {
	block := reflect.New(f.Leaf)
	switch {
	case !f.IsSet(live):
	case f.Is(schema.Whole):
		block = cloneBlock(f.Elem, live.Elem()).Addr()
	default:
		for _, inner := range f.Elem.Fields {
			if inner.Type.Kind() == reflect.Bool {
				inner.In(block.Elem()).Set(inner.In(live.Elem()))
			}
		}
	}
	return block
}

// Contradicted returns the path of the field that a block sets to something other than a leaf of its Extra, or "".
func Contradicted(s *schema.Struct, block reflect.Value, leaf wire.Leaf) string {
	fields, rest := s.Follow(leaf.Keys)
	if len(fields) == 0 {
		return ""
	}
	f, path := fields[len(fields)-1], schema.PathOf(fields)
	v, set := ValueAt(block.Addr().Interface(), path)
	var own any
	switch {
	case !set || f.Is(schema.Output):
		return ""
	case f.Is(schema.Switch) && slices.Equal(rest, []string{"enabled"}):
		own = true
	case f.Shape == schema.Map && len(rest) == 1:
		entry, has := stringMap(v)[rest[0]]
		if !has {
			return ""
		}
		own = entry
	case leaf.Value == nil && len(rest) == 0:
		return path
	case len(rest) > 0 || f.Shape == schema.Block || f.Shape == schema.Map:
		return ""
	case f.Shape == schema.Scalar && v.Kind() == reflect.String:
		own = v.String()
	default:
		own = encoder{Mapper: &Mapper{}}.value(f, v)
	}
	if wire.Satisfies(own, leaf.Value) {
		return ""
	}
	return path
}
