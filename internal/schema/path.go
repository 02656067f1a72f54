package schema

import (
	"fmt"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/suggest"
)

// Lookup returns the fields along a path, outermost first.
func (s *Struct) Lookup(path string) ([]*Field, error) {
	segments, err := fieldpath.Parse(path)
	if err != nil {
		return nil, err
	}
	var fields []*Field
	shape := Block
	for _, segment := range segments {
		switch {
		case segment.Kind == fieldpath.FieldSegment && shape == Block:
			f := s.Field(segment.Name)
			if f == nil {
				return nil, fmt.Errorf("there is no field %q%s", segment.Name, suggest.Hint(segment.Name, s.Names()))
			}
			fields, shape, s = append(fields, f), f.Shape, f.Elem
		case segment.Kind == fieldpath.IndexSegment && shape == Blocks:
			shape = Block
		case segment.Kind == fieldpath.IndexSegment && shape == List, segment.Kind == fieldpath.KeySegment && shape == Map:
			shape = Scalar
		default:
			return nil, fmt.Errorf(`does not fit %s: a list takes [0], a map takes ["key"] and a block takes .name`, fields[len(fields)-1].Name)
		}
	}
	return fields, nil
}

// WirePath returns the REST path of a model path, without its indexes and keys.
func (s *Struct) WirePath(path string) string {
	fields, _ := s.Lookup(path)
	wirePath := ""
	for _, f := range fields {
		wirePath = fieldpath.Child(wirePath, f.Wire)
	}
	return wirePath
}

// ModelPath returns the model path of a REST path, as far in as it can be followed.
func (s *Struct) ModelPath(wirePath string) string {
	var best *Field
	for _, f := range s.Fields {
		if f.Is(Inline) {
			if inner := f.Elem.ModelPath(wirePath); inner != "" {
				return fieldpath.Child(f.Name, inner)
			}
		} else if f.Wire != "" && fieldpath.Covers(f.Wire, wirePath) && (best == nil || len(f.Wire) > len(best.Wire)) {
			best = f
		}
	}
	if best == nil {
		return ""
	}
	path, rest := best.Name, wirePath[len(best.Wire):]
	if best.Elem == nil {
		return path + rest
	}
	if best.MapKey {
		return path
	}
	index, inner, _ := strings.Cut(rest, ".")
	return fieldpath.Child(path+index, best.Elem.ModelPath(inner))
}

// AtWire returns the field at a REST path that has no indexes, or nil.
func (s *Struct) AtWire(wirePath string) *Field {
	for _, f := range s.Fields {
		rest, inside := strings.CutPrefix(wirePath, f.Wire+".")
		var found *Field
		switch {
		case f.Wire == wirePath:
			found = f
		case f.Is(Inline):
			found = f.Elem.AtWire(wirePath)
		case inside && f.Elem != nil:
			found = f.Elem.AtWire(rest)
		}
		if found != nil {
			return found
		}
	}
	return nil
}
