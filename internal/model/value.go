package model

import (
	"maps"
	"reflect"
	"strconv"
	"strings"
)

// IsSet reports whether the user gave the field a value. A plain bool always has one.
func (f *Field) IsSet(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Bool:
		return true
	case reflect.String:
		return v.Len() > 0
	case reflect.Struct:
		return !v.IsZero()
	default:
		return !v.IsNil() && (!f.Is(OmitZero) || !v.Elem().IsZero())
	}
}

// SetText stores text in a Scalar, or in an item of a List, parsed as its type needs.
func SetText(v reflect.Value, text string) error {
	target := v
	if v.Kind() == reflect.Pointer {
		target = reflect.New(v.Type().Elem()).Elem()
	}
	var err error
	switch target.Kind() {
	case reflect.Bool:
		var on bool
		on, err = strconv.ParseBool(text)
		target.SetBool(on)
	case reflect.Int32, reflect.Int64:
		var n int64
		n, err = strconv.ParseInt(text, 10, target.Type().Bits())
		target.SetInt(n)
	case reflect.Uint64:
		var n uint64
		n, err = strconv.ParseUint(text, 10, 64)
		target.SetUint(n)
	case reflect.Float64:
		var x float64
		x, err = strconv.ParseFloat(text, 64)
		target.SetFloat(x)
	default:
		target.SetString(text)
	}
	if err == nil && v.Kind() == reflect.Pointer {
		v.Set(target.Addr())
	}
	return err
}

// text is a Scalar's value in the syntax of tags. It is "" for a nil pointer.
func text(v reflect.Value) string {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case reflect.Int32, reflect.Int64:
		return strconv.FormatInt(v.Int(), 10)
	case reflect.Uint64:
		return strconv.FormatUint(v.Uint(), 10)
	case reflect.Float64:
		// Google keeps every fraction in these APIs as a float32.
		return strconv.FormatFloat(v.Float(), 'g', -1, 32)
	default:
		return ""
	}
}

// states reports whether a Scalar says anything. An enum's *_UNSPECIFIED value leaves the choice
// to Google, unless it is the field's only way of saying "off".
func (f *Field) states(v reflect.Value) bool {
	return f.IsSet(v) && (!f.IsEnum() || v.String() == f.Implied || !strings.HasSuffix(v.String(), "UNSPECIFIED"))
}

// meaning is what a Scalar amounts to on a live resource. Google leaves out zeros, and so does this.
func (f *Field) meaning(v reflect.Value) string {
	meaning := f.Implied
	if v.IsValid() && f.states(v) {
		meaning = text(v)
	}
	if f.Leaf.Kind() != reflect.String && (meaning == "false" || meaning == "0") {
		return ""
	}
	return meaning
}

// Clone returns a deep copy of a model, and keeps nil apart from empty.
func Clone[T any](model *T) *T {
	if model == nil {
		return nil
	}
	return CloneAny(model).(*T)
}

// CloneAny is Clone for a non-nil pointer whose type is known only at run time.
func CloneAny(model any) any {
	plan, source := Open(model)
	twin := reflect.New(plan.Type)
	twin.Elem().Set(source)
	plan.detach(twin.Elem())
	return twin.Interface()
}

// detach replaces all that v shares with the value it was copied from.
func (s *Struct) detach(v reflect.Value) {
	for _, f := range s.Fields {
		f.detach(v.Field(f.Index))
	}
}

func (f *Field) detach(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && !v.IsNil():
		twin := reflect.New(f.Leaf)
		twin.Elem().Set(v.Elem())
		if f.Shape == Block {
			f.Elem.detach(twin.Elem())
		}
		v.Set(twin)
	case kind == reflect.Slice && !v.IsNil():
		twin := reflect.MakeSlice(f.Type, v.Len(), v.Len())
		reflect.Copy(twin, v)
		for i := 0; f.Shape == Blocks && i < v.Len(); i++ {
			f.Elem.detach(twin.Index(i))
		}
		v.Set(twin)
	case kind == reflect.Map && !v.IsNil():
		v.Set(reflect.ValueOf(maps.Clone(stringMap(v))))
	}
}

func (f *Field) assign(dst, src reflect.Value) {
	dst.Set(src)
	f.detach(dst)
}

func stringMap(v reflect.Value) map[string]string {
	if !v.IsValid() {
		return nil
	}
	return v.Interface().(map[string]string)
}

// DropOutputs removes, in place, what only Google sets: output fields, the labels that it adds,
// *_UNSPECIFIED values, and the blocks that are empty without them.
func DropOutputs(model any) {
	plan, v := Open(model)
	plan.dropOutputs(v)
}

func (s *Struct) dropOutputs(v reflect.Value) {
	for _, f := range s.Fields {
		switch field := v.Field(f.Index); {
		case f.Is(Output), f.Shape == Scalar && !f.states(field):
			field.SetZero()
		case f.Is(Merge) && field.Len() > 0:
			maps.DeleteFunc(stringMap(field), func(key, _ string) bool { return f.keeps(key) })
			if field.Len() == 0 {
				field.SetZero()
			}
		case f.Shape == Block && !field.IsNil():
			f.Elem.dropOutputs(field.Elem())
			f.prune(field)
		case f.Shape == Blocks:
			for i := range field.Len() {
				f.Elem.dropOutputs(field.Index(i))
			}
		}
	}
}

// prune unsets a Block that says nothing. A plain bool says something even when false.
func (f *Field) prune(block reflect.Value) {
	if f.Is(Presence) || !block.Elem().IsZero() {
		return
	}
	for _, inner := range f.Elem.Fields {
		if inner.Type.Kind() == reflect.Bool && !inner.Is(Output) {
			return
		}
	}
	block.SetZero()
}

func (f *Field) keeps(key string) bool {
	for _, prefix := range f.Keep {
		if strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return false
}

// Stamped reports whether a model was read from Google.
func Stamped(model any) bool {
	plan, v := Open(model)
	for _, f := range plan.Fields {
		if f.Is(Stamp) && f.IsSet(v.Field(f.Index)) {
			return true
		}
	}
	return false
}

// CopyLocal copies the settings that Google never sees from one model to another of its type.
func CopyLocal(dst, src any) {
	plan, to := Open(dst)
	_, from := Open(src)
	for _, f := range plan.Fields {
		if f.Is(Local) {
			f.assign(to.Field(f.Index), from.Field(f.Index))
		}
	}
}

// At returns the top-level field of a model with the given JSON name, which it must have as a T.
func At[T any](model any, name string) *T {
	plan, v := Open(model)
	return v.Field(plan.Field(name).Index).Addr().Interface().(*T)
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
