package model

import (
	"bytes"
	"maps"
	"reflect"

	"github.com/gcpspec/gcpspec/internal/schema"
)

// Clone returns a deep copy of a model, and keeps nil apart from empty.
func Clone[T any](model *T) *T {
	if model == nil {
		return nil
	}
	return CloneAny(model).(*T)
}

// CloneAny is Clone for a non-nil pointer whose type is known only at run time.
func CloneAny(model any) any {
	s, source := schema.Open(model)
	return cloneBlock(s, source).Addr().Interface()
}

func cloneBlock(s *schema.Struct, source reflect.Value) reflect.Value {
	twin := reflect.New(s.Type).Elem()
	twin.Set(source)
	detachBlock(s, twin)
	return twin
}

// detachBlock replaces all that v shares with the value it was copied from.
func detachBlock(s *schema.Struct, v reflect.Value) {
	for _, f := range s.Fields {
		detach(f, f.In(v))
	}
}

func detach(f *schema.Field, v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && !v.IsNil():
		twin := reflect.New(f.Leaf)
		twin.Elem().Set(v.Elem())
		if f.Shape == schema.Block {
			detachBlock(f.Elem, twin.Elem())
		}
		if f.Shape == schema.Extra {
			twin.Elem().SetBytes(bytes.Clone(v.Elem().Bytes()))
		}
		v.Set(twin)
	case kind == reflect.Slice && !v.IsNil():
		twin := reflect.MakeSlice(f.Type, v.Len(), v.Len())
		reflect.Copy(twin, v)
		for i := 0; f.Shape == schema.Blocks && i < v.Len(); i++ {
			detachBlock(f.Elem, twin.Index(i))
		}
		v.Set(twin)
	case kind == reflect.Map && !v.IsNil():
		v.Set(reflect.ValueOf(maps.Clone(stringMap(v))))
	}
}

// assign gives dst a deep copy of src.
func assign(f *schema.Field, dst, src reflect.Value) {
	dst.Set(src)
	detach(f, dst)
}

// CopyLocal copies the settings that Google never sees from one model to another of its type.
func CopyLocal(dst, src any) {
	s, to := schema.Open(dst)
	_, from := schema.Open(src)
	for _, f := range s.Fields {
		if f.Is(schema.Local) {
			assign(f, f.In(to), f.In(from))
		}
	}
}
