package schema

import (
	"slices"
	"strings"
)

// Follow returns the fields along some REST keys, outermost first, as far as the struct has them and
// up to the first list. Rest are the keys that remain.
func (s *Struct) Follow(keys []string) (fields []*Field, rest []string) {
	rest = keys
	for _, f := range s.Fields {
		found, left := f.follow(keys)
		if len(left) < len(rest) {
			fields, rest = found, left
		}
	}
	return fields, rest
}

func (f *Field) follow(keys []string) (fields []*Field, rest []string) {
	rest = keys
	if !f.Is(Inline) {
		own := strings.Split(f.Wire, ".")
		if f.Wire == "" || len(own) > len(keys) || !slices.Equal(own, keys[:len(own)]) {
			return nil, keys
		}
		rest = keys[len(own):]
	}
	if f.Shape == Block {
		fields, rest = f.Elem.Follow(rest)
	}
	return slices.Insert(fields, 0, f), rest
}

// PathOf returns the model path of fields that lie one in another.
func PathOf(fields []*Field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return strings.Join(names, ".")
}
