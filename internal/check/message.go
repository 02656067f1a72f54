package check

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-playground/validator/v10"

	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/suggest"
)

// Quote shows a user's text in a message: escaped, and cut short if it is long.
func Quote[S ~string](text S) string {
	const longest = 200
	if len(text) > longest {
		return strconv.Quote(string(text[:longest])) + "..."
	}
	return strconv.Quote(string(text))
}

// Param returns the parameter of one word of a validate tag, or "".
func Param(tag, name string) string {
	for word := range strings.SplitSeq(tag, ",") {
		if param, ok := strings.CutPrefix(word, name+"="); ok {
			return param
		}
	}
	return ""
}

// explain puts a failed tag in this library's words.
func explain(f *schema.Field, v reflect.Value, tag string, err error) (code, message string) {
	failures, _ := errors.AsType[validator.ValidationErrors](err)
	name, param := failures[0].Tag(), failures[0].Param()
	switch name {
	case "oneof":
		return explainChoice(f, v, strings.Fields(param))
	case "min", "max", "gt", "len":
		return OutOfRange, explainBounds(v, tag)
	case "unique":
		return Duplicate, "must not repeat an item, got " + Quote(firstRepeat(f, v)) + " twice"
	case "required":
		return Required, "cannot be empty"
	case "ascii":
		return Invalid, "must be ASCII text, got " + Quote(v.String())
	case "ipv4":
		return Invalid, "must be one IPv4 address such as 203.0.113.9, got " + Quote(v.String())
	}
	panic("gcpspec: no message for the validate tag " + name)
}

func explainChoice(f *schema.Field, v reflect.Value, choices []string) (code, message string) {
	if v.Kind() != reflect.String {
		return OutOfRange, fmt.Sprintf("must be %s, got %v", strings.Join(choices, " or "), v.Interface())
	}
	choices = slices.DeleteFunc(choices, func(choice string) bool {
		return choice != f.Implied && strings.HasSuffix(choice, "UNSPECIFIED")
	})
	return UnknownEnum, fmt.Sprintf("must be one of %s; got %s%s", strings.Join(choices, ", "), Quote(v.String()), suggest.Hint(v.String(), choices))
}

func explainBounds(v reflect.Value, tag string) string {
	var bounds string
	switch low, above, high := Param(tag, "min"), Param(tag, "gt"), Param(tag, "max"); {
	case Param(tag, "len") != "":
		bounds = "exactly " + Param(tag, "len")
	case low != "" && high != "":
		bounds = low + " to " + high
	case above != "" && high != "":
		bounds = "above " + above + " and at most " + high
	case above != "":
		bounds = "above " + above
	case low != "":
		bounds = "at least " + low
	default:
		bounds = "at most " + high
	}
	items := "items"
	if strings.HasSuffix(bounds, " 1") {
		items = "item"
	}
	switch v.Kind() {
	case reflect.String:
		return fmt.Sprintf("must have %s characters, got %d", bounds, len([]rune(v.String())))
	case reflect.Slice, reflect.Map:
		return fmt.Sprintf("must have %s %s, got %d", bounds, items, v.Len())
	default:
		return fmt.Sprintf("must be %s, got %v", bounds, v.Interface())
	}
}

func firstRepeat(f *schema.Field, list reflect.Value) string {
	seen := map[string]bool{}
	for i := range list.Len() {
		item := f.Text(list.Index(i))
		if seen[item] {
			return item
		}
		seen[item] = true
	}
	return ""
}
