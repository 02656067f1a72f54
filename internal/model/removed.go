package model

import (
	"bytes"
	"maps"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Removal is a setting that the last model had, the wanted one lacks, and the resource would keep.
type Removal struct {
	Path string
	// Changed says that somebody has given it another value since.
	Changed bool
	// Fixed says that it always has a value, so it cannot be cleared.
	Fixed bool
}

// Removed lists the removals, given next: the live model with want laid over it. It leaves Custom
// fields to their named function.
func (m *Mapper) Removed(next, last, want any, id ref.ID) []Removal {
	s, nextBlock := schema.Open(next)
	r := &remover{overlay: overlay{Mapper: m, id: id}}
	r.walk(s, "", nextBlock, reflect.ValueOf(last).Elem(), reflect.ValueOf(want).Elem())
	return r.found
}

type remover struct {
	overlay
	found []Removal
}

// walk takes an invalid want for a block that is absent.
func (r *remover) walk(s *schema.Struct, path string, next, last, want reflect.Value) {
	for _, f := range s.Fields {
		inNext, inLast, inWant := f.In(next), f.In(last), f.In(want)
		if !compared(f) || f.Shape == schema.Secret || !says(f, inLast) || !f.IsSet(inNext) {
			continue
		}
		switch at := fieldpath.Child(path, f.Name); {
		case f.Shape == schema.Map:
			r.entries(at, stringMap(inNext), stringMap(inLast), stringMap(inWant))
		case f.Shape == schema.Block && (f.IsSet(inWant) || !goesWhole(f)):
			r.walk(f.Elem, at, inNext.Elem(), inLast.Elem(), reflect.Indirect(inWant))
		case f.Shape == schema.Blocks && f.IsSet(inWant):
			r.listItems(f, at, inNext, inLast, inWant)
		case !says(f, inWant):
			r.leaf(f, at, inNext, inLast)
		}
	}
}

func says(f *schema.Field, v reflect.Value) bool {
	return f.IsSet(v) && (f.Shape != schema.Scalar || f.States(v))
}

// goesWhole reports whether a block cannot be taken apart: it means something even when empty, or needs one of its fields.
func goesWhole(f *schema.Field) bool {
	return !f.Is(schema.Filled) && (f.Is(schema.Presence) || slices.ContainsFunc(f.Elem.Fields, func(inner *schema.Field) bool { return inner.Is(schema.Required) }))
}

func (r *remover) entries(path string, next, last, want map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(last)) {
		_, wanted := want[key]
		value, stays := next[key]
		if stays && !wanted {
			r.found = append(r.found, Removal{Path: fieldpath.Key(path, key), Changed: value != last[key]})
		}
	}
}

func (r *remover) leaf(f *schema.Field, path string, next, last reflect.Value) {
	meaning := appendMeaning(nil, f, next)
	keepsMeaning := func(change func(reflect.Value)) bool {
		trial := reflect.New(f.Type).Elem()
		assign(f, trial, next)
		change(trial)
		return bytes.Equal(appendMeaning(nil, f, trial), meaning)
	}
	if len(meaning) == 0 && f.Default == "" || keepsMeaning(func(v reflect.Value) { reset(f, v) }) {
		return
	}
	asApplied := keepsMeaning(func(v reflect.Value) { r.field(f, v, last) }) && !hasGained(f, next, last)
	r.found = append(r.found, Removal{Path: path, Changed: !asApplied, Fixed: f.Is(schema.Filled | schema.Required)})
}

// hasGained reports whether a block holds a setting that neither last nor Google gave it.
func hasGained(f *schema.Field, next, last reflect.Value) bool {
	if f.Shape != schema.Block {
		return false
	}
	return slices.ContainsFunc(f.Elem.Fields, func(inner *schema.Field) bool {
		inNext, inLast := inner.In(reflect.Indirect(next)), inner.In(reflect.Indirect(last))
		switch {
		case !compared(inner) || isEmpty(inner, inNext):
			return false
		case inner.Shape == schema.Block && (inner.IsSet(inLast) || !inner.Is(schema.Presence)):
			return hasGained(inner, inNext, inLast)
		default:
			return !says(inner, inLast) && !inner.Is(schema.Filled) && (inner.Default == "" || inner.Meaning(inNext) != inner.Default)
		}
	})
}

// listItems looks into each item of next, which stands where the wanted one does, beside the last item that it was built from.
func (r *remover) listItems(f *schema.Field, path string, next, last, want reflect.Value) {
	asWritten := func(item reflect.Value) string { return string(JSON(item.Interface())) }
	wanted := make(map[string]bool, want.Len())
	for i := range want.Len() {
		wanted[asWritten(want.Index(i))] = true
	}
	lead := f.Lead()
	unchanged, edited := map[string]bool{}, map[string][]reflect.Value{}
	for j := range last.Len() {
		item := last.Index(j)
		if text := asWritten(item); wanted[text] {
			unchanged[text] = true
			continue
		}
		bucket := ""
		if f.Key != nil {
			bucket = r.itemBucket(lead, lead.In(item))
		}
		edited[bucket] = append(edited[bucket], item)
	}
	for i := range min(want.Len(), next.Len()) {
		if unchanged[asWritten(want.Index(i))] {
			continue
		}
		bucket := ""
		if f.Key != nil {
			bucket = r.itemBucket(lead, lead.In(want.Index(i)))
		}
		for _, item := range edited[bucket] {
			if _, same := r.buildOn(f, next.Index(i), item); same {
				r.walk(f.Elem, fieldpath.Index(path, i), next.Index(i), item, want.Index(i))
				break
			}
		}
	}
}
