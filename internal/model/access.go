package model

import (
	"maps"
	"reflect"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// At returns the top-level field of a model with the given JSON name, which it must have as a T.
func At[T any](model any, name string) *T {
	s, v := schema.Open(model)
	return s.Field(name).In(v).Addr().Interface().(*T)
}

// ValueAt returns what a model holds at a path that its schema's Lookup accepts, and whether that is set.
func ValueAt(model any, path string) (reflect.Value, bool) {
	s, v := schema.Open(model)
	segments, _ := fieldpath.Parse(path)
	for _, segment := range segments {
		switch segment.Kind {
		case fieldpath.FieldSegment:
			f := s.Field(segment.Name)
			v, s = f.In(reflect.Indirect(v)), f.Elem
			if !f.IsSet(v) {
				return v, false
			}
		case fieldpath.IndexSegment:
			if segment.Index >= v.Len() {
				return v, false
			}
			v = v.Index(segment.Index)
		case fieldpath.KeySegment:
			v = v.MapIndex(reflect.ValueOf(segment.Name))
		}
	}
	return v, v.IsValid()
}

// ItemAt names by key the item that a path gives by place: node_pools["gpu"] for node_pools[1].node_count.
// It returns "" if the path leads through no item that has a key.
func ItemAt(model any, path string) (item string) {
	s, v := schema.Open(model)
	segments, _ := fieldpath.Parse(path)
	var f *schema.Field
	for i, segment := range segments {
		switch {
		case segment.Kind == fieldpath.FieldSegment && s != nil && s.Field(segment.Name) != nil:
			f = s.Field(segment.Name)
			v, s = f.In(reflect.Indirect(v)), f.Elem
		case segment.Kind == fieldpath.IndexSegment && f != nil && f.Key != nil && segment.Index < length(v):
			v = v.Index(segment.Index)
			segments[i] = fieldpath.Segment{Kind: fieldpath.KeySegment, Name: f.KeyOf(v)}
			item = fieldpath.Join(segments[:i+1])
		default:
			return item
		}
	}
	return item
}

// Lists reports whether a model has, in a list of its own, an item of a type with a key.
func Lists(model any, item *schema.Struct, key string) bool {
	s, v := schema.Open(model)
	for _, f := range s.Fields {
		if f.Key == nil || f.Elem.Type != item.Type {
			continue
		}
		for _, listed := range f.In(v).Seq2() {
			if f.KeyOf(listed) == key {
				return true
			}
		}
	}
	return false
}

// Secrets returns the text of each secret in a model. None is inside a list.
func Secrets(model any) []string { return secretsIn(schema.Open(model)) }

func secretsIn(s *schema.Struct, block reflect.Value) (texts []string) {
	for _, f := range s.Fields {
		switch v := f.In(block); {
		case f.Shape == schema.Secret && f.IsSet(v):
			texts = append(texts, v.Interface().(config.Secret).Reveal())
		case f.Shape == schema.Block && f.IsSet(v):
			texts = append(texts, secretsIn(f.Elem, v.Elem())...)
		}
	}
	return texts
}

// Ensure returns *block, after making it if it is nil. Options use it to merge into nested blocks.
func Ensure[T any](block **T) *T {
	if *block == nil {
		*block = new(T)
	}
	return *block
}

// Value returns *p, or the zero T if p is nil. Rules use it to read optional fields and blocks.
func Value[T any](p *T) T {
	if p == nil {
		var zero T
		return zero
	}
	return *p
}

// MergeInto copies entries into *m, after making it if it is nil.
func MergeInto(m *map[string]string, entries map[string]string) {
	if *m == nil && len(entries) > 0 {
		*m = make(map[string]string, len(entries))
	}
	maps.Copy(*m, entries)
}

func stringMap(v reflect.Value) map[string]string {
	if !v.IsValid() {
		return nil
	}
	return v.Interface().(map[string]string)
}

// length is the length of a list that may be in an absent block.
func length(list reflect.Value) int {
	if !list.IsValid() {
		return 0
	}
	return list.Len()
}
