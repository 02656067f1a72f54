package model

import (
	"maps"
	"reflect"
)

// Overlay applies want to merged, a copy of the live model. Wherever that already satisfies want
// it keeps its own spelling, so that Compare finds only real changes.
func (m *Mapper) Overlay(merged, want any, id ID) {
	plan, dst := Open(merged)
	_, src := Open(want)
	overlay{m, id}.block(plan, dst, src)
}

type overlay struct {
	*Mapper
	id ID
}

func (o overlay) block(s *Struct, dst, src reflect.Value) {
	for _, f := range s.Fields {
		to, from := dst.Field(f.Index), src.Field(f.Index)
		if f.Is(Output|Custom) || f.ID != "" || !f.IsSet(from) || (f.Is(WriteOnly) && !f.IsSet(to)) {
			continue
		}
		if f.Group != "" && !f.isEmpty(from) {
			s.unsetRivals(f, dst)
		}
		o.field(f, to, from)
	}
}

func (s *Struct) unsetRivals(chosen *Field, dst reflect.Value) {
	for _, f := range s.Fields {
		if f.Group == chosen.Group && f.Side != chosen.Side {
			dst.Field(f.Index).SetZero()
		}
	}
}

func (o overlay) field(f *Field, to, from reflect.Value) {
	switch {
	case f.Is(Local):
		f.assign(to, from)
	case f.Shape == Map:
		merged := map[string]string{}
		for key, value := range stringMap(to) {
			if f.keeps(key) || (f.Is(Merge) && from.Len() > 0) {
				merged[key] = value
			}
		}
		maps.Copy(merged, stringMap(from))
		to.Set(reflect.ValueOf(merged))
	case f.Shape == Block && !to.IsNil():
		o.block(f.Elem, to.Elem(), from.Elem())
	case f.Shape == Block:
		// A block that only repeats what its absence means is no change.
		if !f.isEmpty(from) {
			f.assign(to, from)
		}
	case f.Shape == Scalar:
		if f.states(from) && !o.same(f, o.id, f.meaning(to), f.meaning(from)) {
			f.assign(to, from)
		}
	default:
		o.items(f, to, from)
	}
}

// items replaces a list with the wanted one, reusing each live item that satisfies a wanted one.
func (o overlay) items(f *Field, to, from reflect.Value) {
	merged := reflect.New(f.Type).Elem()
	f.assign(merged, from)
	used := make([]bool, to.Len())
	for i := range from.Len() {
		for j := range to.Len() {
			if used[j] {
				continue
			}
			if item, ok := o.reuse(f, to.Index(j), from.Index(i)); ok {
				merged.Index(i).Set(item)
				used[j] = true
				break
			}
		}
	}
	to.Set(merged)
}

func (o overlay) reuse(f *Field, live, want reflect.Value) (reflect.Value, bool) {
	switch {
	case f.Shape == List:
		return live, o.same(f, o.id, live.String(), want.String())
	case f.Is(Whole):
		return live, f.Elem.equal(live, want)
	case f.Key != "" && f.keyOf(live) != f.keyOf(want):
		return live, false
	}
	item := reflect.New(f.Leaf).Elem()
	item.Set(live)
	f.Elem.detach(item)
	o.block(f.Elem, item, want)
	return item, f.Key != "" || f.Elem.equal(live, item)
}
