package check

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/schema"
)

// Verify reports each word in the models' validate tags that the checker could not apply or explain,
// and each rule that none of the models would run. Tests call it, so that no user meets such a fault.
func (c *Checker) Verify(models ...*schema.Struct) error {
	var errs []error
	reached := map[*schema.Struct]bool{}
	for _, root := range models {
		root.Walk(func(s *schema.Struct, f *schema.Field) {
			reached[s] = true
			whole := f.Type.Kind()
			if whole == reflect.Pointer {
				whole = f.Leaf.Kind()
			}
			err := errors.Join(c.verifyTag(f.Tag, whole), c.verifyTag(f.KeyTag, reflect.String), c.verifyTag(f.ItemTag, f.Leaf.Kind()))
			if err != nil {
				errs = append(errs, fmt.Errorf("%s.%s: %w", s.Type, f.Name, err))
			}
		})
	}
	for _, rule := range c.rules {
		if !reached[rule.on] {
			errs = append(errs, fmt.Errorf("the rule %s is on %s, which no model holds", rule.Name, rule.on.Type))
		}
	}
	return errors.Join(errs...)
}

func (c *Checker) verifyTag(tag string, subject reflect.Kind) error {
	for i, word := range strings.FieldsFunc(tag, func(r rune) bool { return r == ',' }) {
		name, param, _ := strings.Cut(word, "=")
		if c.formats[name] == nil && !validatorTakes(name, param, subject) {
			return fmt.Errorf("the validate word %q is unknown, or does not suit a %s", word, subject)
		}
		if c.formats[name] != nil && (i > 0 || subject != reflect.String) {
			return fmt.Errorf("the format %q has to be the first word on a string", name)
		}
	}
	return nil
}

// validatorTakes knows those of validator's words that explain has a message for.
func validatorTakes(name, param string, subject reflect.Kind) bool {
	isOneOf := func(kinds ...reflect.Kind) bool { return slices.Contains(kinds, subject) }
	switch name {
	case "min", "max", "gt", "len":
		_, err := strconv.ParseInt(param, 10, 64)
		if subject == reflect.Float64 {
			_, err = strconv.ParseFloat(param, 64)
		} else if isOneOf(reflect.Uint32, reflect.Uint64) {
			_, err = strconv.ParseUint(param, 10, 64)
		}
		return err == nil && !isOneOf(reflect.Bool, reflect.Struct)
	case "oneof":
		return param != "" && isOneOf(reflect.String, reflect.Int32, reflect.Int64, reflect.Uint32, reflect.Uint64)
	case "unique":
		return param == "" && subject == reflect.Slice
	case "required", "ascii", "ipv4":
		return param == "" && subject == reflect.String
	}
	return false
}
