// Package model is the reflective mapper. It reads a model's struct tags once, and from them
// encodes, decodes, clones, merges and compares values of that type.
//
// docs/architecture.md describes the tags.
package model

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/suggest"
)

// Shape is the outline of a field's Go type.
type Shape int

// The shapes of a Field.
const (
	Scalar Shape = iota // a string, a bool, or a pointer to a bool or number
	List                // a slice of strings or enums
	Map                 // map[string]string
	Block               // a pointer to a struct
	Blocks              // a slice of structs
	Secret              // config.Secret
)

// Flag is a word of the spec tag.
type Flag uint32

// The flags of a Field.
const (
	Output    Flag = 1 << iota // set by Google; never sent or compared
	Stamp                      // an output that marks a model as read from Google
	Local                      // steers the client; never sent or compared
	Unsent                     // read from Google, but sent only by a named function
	WriteOnly                  // Google does not return it, so it is compared only if the live model has it
	Filled                     // Google puts in a value of its own choosing when it is unset, so it cannot be cleared
	Custom                     // compared by a named function
	Immutable                  // a change forces replacement
	OneWay                     // turning it off, removing an item, or adding or removing the block forces replacement
	Unordered                  // the order of items means nothing
	Whole                      // within an item, unset means empty
	Merge                      // a map that merges by key
	Labels                     // takes the default labels
	Presence                   // an empty block, or an empty wrapper of a value, differs from none
	Switch                     // a block whose presence is "enabled": true on the wire
	Inline                     // a block whose fields sit in its parent's object on the wire
	Invert                     // a bool that is negated on the wire
	Required                   // from the validate tag
	OmitZero                   // from the validate tag: Google reads 0 as unset
)

var flagNames = map[string]Flag{
	"out": Output, "stamp": Stamp | Output, "local": Local, "unsent": Unsent, "writeonly": WriteOnly,
	"filled": Filled, "custom": Custom, "immutable": Immutable, "oneway": OneWay, "unordered": Unordered, "whole": Whole,
	"merge": Merge, "labels": Labels | Merge, "presence": Presence, "switch": Switch | Presence,
	"inline": Inline, "invert": Invert,
}

// Struct is the plan for one struct type.
type Struct struct {
	Type   reflect.Type
	Fields []*Field
	// Identity are those of Fields that have an ID.
	Identity []*Field
}

// Field is the plan for one field.
type Field struct {
	Name  string // in JSON and in paths
	Index int
	Type  reflect.Type
	Leaf  reflect.Type // Type without its pointer, slice or map
	Shape Shape
	Elem  *Struct // of a Block or Blocks
	Flags Flag

	Wire    string   // dotted REST path; "" if there is none
	ID      string   // the part of the identity that it holds: project, location, parent or name
	Key     string   // the field that names an item of Blocks
	MapKey  bool     // the items are a map on the wire, keyed by Key
	Form    string   // names a Form of the Mapper
	Default string   // sent when the field is unset and its block is present
	Implied string   // what Google means by reporting nothing
	Group   string   // setting one side of a group unsets the others
	Side    string   // the field's side of its group
	Keep    []string // prefixes of map keys that Google adds
	Alias   string   // another name in files

	// The validate tag, split into what applies to the value, to map keys and to items.
	Tag, KeyTag, ItemTag string
	plain                plainValues
}

// Is reports whether the field has any of the flags.
func (f *Field) Is(flags Flag) bool { return f.Flags&flags != 0 }

// IsEnum reports whether the field, or each of its items, has a named string type.
func (f *Field) IsEnum() bool { return f.Leaf.Kind() == reflect.String && f.Leaf.PkgPath() != "" }

var plans sync.Map // reflect.Type to *Struct

// PlanOf returns the plan for a struct type. It panics on a tag that it does not know,
// which is a fault in this module that every test of the model meets.
func PlanOf(t reflect.Type) *Struct {
	if plan, ok := plans.Load(t); ok {
		return plan.(*Struct)
	}
	plan := &Struct{Type: t}
	for i := range t.NumField() {
		f := planField(t.Field(i))
		if plan.Fields = append(plan.Fields, f); f.ID != "" {
			plan.Identity = append(plan.Identity, f)
		}
	}
	stored, _ := plans.LoadOrStore(t, plan)
	return stored.(*Struct)
}

// Open returns the plan and the struct behind a pointer to a model.
func Open(model any) (*Struct, reflect.Value) {
	value := reflect.ValueOf(model).Elem()
	return PlanOf(value.Type()), value
}

func planField(source reflect.StructField) *Field {
	f := &Field{Index: source.Index[0], Type: source.Type, Leaf: source.Type}
	f.Name, _, _ = strings.Cut(source.Tag.Get("json"), ",")
	f.planShape()
	f.planValidation(source.Tag.Get("validate"))
	for word := range strings.FieldsFuncSeq(source.Tag.Get("spec"), func(r rune) bool { return r == ',' }) {
		f.planWord(word)
	}
	switch f.Wire = source.Tag.Get("wire"); {
	case f.Wire == "-" || f.Is(Local|Inline):
		f.Wire = ""
	case f.Wire == "":
		f.Wire = lowerCamel(f.Name)
	}
	return f
}

func (f *Field) planShape() {
	outer := f.Type.Kind()
	if outer == reflect.Pointer || outer == reflect.Slice || outer == reflect.Map {
		f.Leaf = f.Type.Elem()
	}
	switch nested := f.Leaf.Kind() == reflect.Struct; {
	case outer == reflect.Struct:
		f.Shape = Secret
	case outer == reflect.Map:
		f.Shape = Map
	case outer == reflect.Slice && nested:
		f.Shape, f.Elem = Blocks, PlanOf(f.Leaf)
	case outer == reflect.Slice:
		f.Shape = List
	case nested:
		f.Shape, f.Elem = Block, PlanOf(f.Leaf)
	}
}

func (f *Field) planValidation(tag string) {
	target := &f.Tag
	for word := range strings.SplitSeq(tag, ",") {
		switch {
		case word == "required" && target == &f.Tag:
			f.Flags |= Required
		case word == "omitzero":
			f.Flags |= OmitZero
		case word == "keys":
			target = &f.KeyTag
		case word == "dive" || word == "endkeys":
			target = &f.ItemTag
		case *target == "":
			*target = word
		default:
			*target += "," + word
		}
	}
	f.plain = plainValuesOf(f, *target)
}

func (f *Field) planWord(word string) {
	switch name, value, _ := strings.Cut(word, "="); name {
	case "id":
		f.ID = value
	case "key", "mapkey":
		f.Key, f.MapKey = value, name == "mapkey"
		f.Flags |= Unordered
	case "form":
		f.Form = value
	case "default":
		f.Default = value
	case "implied":
		f.Implied = value
	case "oneof":
		if f.Group, f.Side, _ = strings.Cut(value, "/"); f.Side == "" {
			f.Side = f.Name
		}
		if f.Shape == Block {
			f.Flags |= Presence
		}
	case "keep":
		f.Keep = strings.Fields(value)
	case "alias":
		f.Alias = value
	default:
		if flagNames[word] == 0 {
			panic(fmt.Sprintf("gcpspec: field %s has the unknown spec tag %q", f.Name, word))
		}
		f.Flags |= flagNames[word]
	}
}

func lowerCamel(snake string) string {
	words := strings.Split(snake, "_")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}

// Field returns the field with the given JSON name, or nil.
func (s *Struct) Field(name string) *Field {
	if i := slices.IndexFunc(s.Fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return s.Fields[i]
	}
	return nil
}

// Names returns the JSON names of the fields.
func (s *Struct) Names() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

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

// WirePath returns the REST path of a model path that passes through no list.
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
