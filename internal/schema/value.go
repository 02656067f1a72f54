package schema

import (
	"reflect"
	"strconv"
	"strings"
)

// In returns the field's value in a struct. An invalid Value stands for a block that is absent,
// and gives another.
func (f *Field) In(block reflect.Value) reflect.Value {
	if !block.IsValid() {
		return block
	}
	if len(f.index) == 1 {
		return block.Field(f.index[0])
	}
	return block.FieldByIndex(f.index)
}

// IsSet reports whether the user gave the field a value. A plain bool always has one.
func (f *Field) IsSet(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Invalid:
		return false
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

// States reports whether a Scalar says anything. An enum's *_UNSPECIFIED value leaves the choice
// to Google, unless it is the field's only way of saying "off", or the field is Literal.
func (f *Field) States(v reflect.Value) bool {
	return f.IsSet(v) && (!f.IsEnum() || f.Is(Literal) || v.String() == f.Implied || !strings.HasSuffix(v.String(), "UNSPECIFIED"))
}

// Meaning is what a Scalar amounts to on a live resource. Google leaves out zeros, and so does this.
func (f *Field) Meaning(v reflect.Value) string {
	meaning := f.Implied
	if f.States(v) {
		meaning = f.Text(v)
	}
	if f.Leaf.Kind() != reflect.String && (meaning == "false" || meaning == "0") {
		return ""
	}
	return meaning
}

// Text is the value of a Scalar, or of an item of a List, in the syntax of tags. It is "" for a nil pointer.
func (f *Field) Text(v reflect.Value) string {
	switch v := reflect.Indirect(v); v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case reflect.Int32, reflect.Int64:
		return strconv.FormatInt(v.Int(), 10)
	case reflect.Uint32, reflect.Uint64:
		return strconv.FormatUint(v.Uint(), 10)
	case reflect.Float64:
		if f.Is(Float32) {
			return strconv.FormatFloat(v.Float(), 'g', -1, 32)
		}
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	default:
		return ""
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
	case reflect.Uint32, reflect.Uint64:
		var n uint64
		n, err = strconv.ParseUint(text, 10, target.Type().Bits())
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

// KeyOf returns the key of an item of Blocks. A number that is unset is 0, as it is for Google.
func (f *Field) KeyOf(item reflect.Value) string {
	key := f.Key.In(item)
	if key.Kind() == reflect.Pointer && key.IsNil() {
		key = reflect.Zero(f.Key.Leaf)
	}
	return f.Key.Text(key)
}

// Keeps reports whether a key of a Map is one that Google adds.
func (f *Field) Keeps(key string) bool {
	for _, prefix := range f.Keep {
		if strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return false
}
