package schema

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// plainValues is what a validate tag accepts, if it is a mere enum or range of integers.
// validator parses its parameters at each call, which shows in the cost of a request.
type plainValues struct {
	choices     []string
	bounded     bool
	least, most int64
}

func plainValuesOf(f *Field, tag string) plainValues {
	if names, ok := strings.CutPrefix(tag, "oneof="); ok && f.IsEnum() && !strings.Contains(names, ",") {
		return plainValues{choices: strings.Fields(names)}
	}
	plain := plainValues{bounded: true, least: math.MinInt64, most: math.MaxInt64}
	for word := range strings.SplitSeq(tag, ",") {
		name, param, _ := strings.Cut(word, "=")
		switch n, err := strconv.ParseInt(param, 10, 64); {
		case err == nil && name == "min":
			plain.least = n
		case err == nil && name == "max":
			plain.most = n
		default:
			return plainValues{}
		}
	}
	return plain
}

// PlainlyValid reports whether a value of the field, or an item of it, is sure to pass its tag.
func (f *Field) PlainlyValid(v reflect.Value) bool {
	if v.Kind() == reflect.String {
		return slices.Contains(f.plain.choices, v.String())
	}
	return f.plain.bounded && v.CanInt() && v.Int() >= f.plain.least && v.Int() <= f.plain.most
}
