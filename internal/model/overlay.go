package model

import (
	"maps"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Overlay applies want to merged, a copy of the live model. Wherever that already satisfies want
// it keeps its own spelling, so that Compare finds only real changes.
func (m *Mapper) Overlay(merged, want any, id ref.ID) {
	s, dst := schema.Open(merged)
	_, src := schema.Open(want)
	overlay{Mapper: m, id: id}.block(s, dst, src)
}

type overlay struct {
	*Mapper
	id    ref.ID
	whole bool // inside a field that is given whole, where unset means empty
}

func (o overlay) block(s *schema.Struct, dst, src reflect.Value) {
	for _, f := range s.Fields {
		to, from := f.In(dst), f.In(src)
		switch {
		case f.Is(schema.Output|schema.Custom) || f.ID != "" || f.Shape == schema.Extra:
		case f.Is(schema.WriteOnly) && !f.IsSet(to):
		case f.IsSet(from) && (f.Shape != schema.Scalar || f.States(from)):
			if f.Group != "" && !isEmpty(f, from) {
				unsetRivals(s, f, dst)
			}
			o.field(f, to, from)
		case o.whole && !f.Is(schema.Filled):
			to.SetZero()
			if f.Default != "" {
				_ = schema.SetText(to, f.Default) // The schema has parsed it once.
			}
		}
	}
}

func unsetRivals(s *schema.Struct, chosen *schema.Field, dst reflect.Value) {
	for _, f := range s.Fields {
		if f.Group == chosen.Group && f.Side != chosen.Side {
			f.In(dst).SetZero()
		}
	}
}

func (o overlay) field(f *schema.Field, to, from reflect.Value) {
	o.whole = o.whole || f.Is(schema.Whole)
	switch {
	case f.Is(schema.Local) || f.Shape == schema.Secret:
		assign(f, to, from)
	case f.Shape == schema.Map:
		merged := map[string]string{}
		for key, value := range stringMap(to) {
			if f.Keeps(key) || (f.Is(schema.Merge) && from.Len() > 0) {
				merged[key] = value
			}
		}
		maps.Copy(merged, stringMap(from))
		to.Set(reflect.ValueOf(merged))
	case f.Shape == schema.Block && !to.IsNil():
		o.block(f.Elem, to.Elem(), from.Elem())
	case f.Shape == schema.Block:
		// A block that only repeats what its absence means is no change.
		if !isEmpty(f, from) {
			assign(f, to, from)
		}
	case f.Shape == schema.Scalar:
		if !o.same(f, o.id, f.Meaning(to), f.Meaning(from)) {
			assign(f, to, from)
		}
	case f.Shape == schema.List:
		o.values(f, to, from)
	default:
		o.items(f, to, from)
	}
}

// values replaces a List with the wanted one, in the live spelling of each value that it already has.
func (o overlay) values(f *schema.Field, to, from reflect.Value) {
	merged := reflect.New(f.Type).Elem()
	assign(f, merged, from)
	if f.Ref != nil || f.Form != "" {
		spellings := map[string][]string{}
		for i := range to.Len() {
			live := to.Index(i).String()
			bucket := o.bucket(f, o.id, live)
			spellings[bucket] = append(spellings[bucket], live)
		}
		for i := range from.Len() {
			want := from.Index(i).String()
			candidates := spellings[o.bucket(f, o.id, want)]
			if at := slices.IndexFunc(candidates, func(live string) bool { return o.same(f, o.id, live, want) }); at >= 0 {
				merged.Index(i).SetString(candidates[at])
			}
		}
	}
	to.Set(merged)
}

// items replaces Blocks with the wanted ones, building each on the live item that it stands for.
func (o overlay) items(f *schema.Field, to, from reflect.Value) {
	merged := reflect.New(f.Type).Elem()
	assign(f, merged, from)
	lead := f.Lead()
	all, buckets := make([]int, to.Len()), map[string][]int{}
	for j := range all {
		all[j] = j
		bucket := o.bucketOf(f, to.Index(j))
		buckets[bucket] = append(buckets[bucket], j)
	}
	used := make([]bool, to.Len())
	for i := range from.Len() {
		want := from.Index(i)
		candidates := all
		if f.Key != nil || o.whole || o.pinsLead(lead, lead.In(want)) {
			candidates = buckets[o.bucketOf(f, want)]
		}
		for _, j := range candidates {
			if used[j] {
				continue
			}
			if item, ok := o.buildOn(f, to.Index(j), want); ok {
				merged.Index(i).Set(item)
				used[j] = true
				break
			}
		}
	}
	to.Set(merged)
}

// pinsLead reports whether only live items with the same leading field can satisfy a wanted item.
func (o overlay) pinsLead(lead *schema.Field, want reflect.Value) bool {
	if lead.Is(schema.Output | schema.WriteOnly | schema.Custom | schema.Local) {
		return false
	}
	return lead.IsSet(want) && (lead.Shape != schema.Scalar || lead.States(want))
}

// bucketOf returns text that a wanted item shares with each live one that it could be built on.
func (o overlay) bucketOf(f *schema.Field, item reflect.Value) string {
	if f.Key != nil || !o.whole {
		return o.itemBucket(f.Lead(), f.Lead().In(item))
	}
	// An item that is given whole has to agree in every field, which tells apart many that share their first.
	var text []byte
	for _, inner := range f.Elem.Fields {
		if compared(inner) && !inner.Is(schema.WriteOnly|schema.Filled) && inner.Default == "" {
			text = append(append(text, o.itemBucket(inner, inner.In(item))...), 0)
		}
	}
	return string(text)
}

func (o overlay) itemBucket(lead *schema.Field, v reflect.Value) string {
	switch {
	case lead.Shape == schema.Scalar:
		return o.bucket(lead, o.id, lead.Meaning(v))
	case lead.Shape == schema.List && lead.Ref == nil && lead.Form == "":
		return string(appendMeaning(nil, lead, v))
	default:
		return ""
	}
}

// buildOn lays a wanted item over a live one that has its key. Without a key, nothing says that two
// items are the same one, so the live item has to satisfy the wanted one as it is.
func (o overlay) buildOn(f *schema.Field, live, want reflect.Value) (reflect.Value, bool) {
	if f.Key != nil && !o.same(f.Key, o.id, f.KeyOf(live), f.KeyOf(want)) {
		return live, false
	}
	item := cloneBlock(f.Elem, live)
	o.block(f.Elem, item, want)
	return item, f.Key != nil || meaningOf(f.Elem, live) == meaningOf(f.Elem, item)
}
