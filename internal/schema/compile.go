package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// Compile returns the schema of a struct type, or says what in it the mapper could not handle.
// The words of validate tags, and the names of forms, are checked by the packages that define them.
func Compile(t reflect.Type) (*Struct, error) { return compile(t, nil) }

func compile(t reflect.Type, outer []reflect.Type) (*Struct, error) {
	if s, ok := compiled.Load(t); ok {
		return s.(*Struct), nil
	}
	if slices.Contains(outer, t) {
		return nil, fmt.Errorf("%s holds itself", t)
	}
	s := &Struct{Type: t, byName: map[string]*Field{}}
	for _, source := range reflect.VisibleFields(t) {
		if err := s.add(source, append(outer, t)); err != nil {
			return nil, fmt.Errorf("%s.%s: %w", t, source.Name, err)
		}
	}
	stored, _ := compiled.LoadOrStore(t, s)
	return stored.(*Struct), nil
}

func (s *Struct) add(source reflect.StructField, outer []reflect.Type) error {
	if source.Anonymous {
		// VisibleFields lists its fields next.
		if source.Type.Kind() != reflect.Struct || source.Tag != "" {
			return errors.New("only a plain struct with no tags can be embedded")
		}
		for inner := range source.Type.Fields() {
			if visible, _ := s.Type.FieldByName(inner.Name); !slices.Equal(visible.Index, slices.Concat(source.Index, inner.Index)) {
				return fmt.Errorf("its field %s is hidden by another of that name", inner.Name)
			}
		}
		return nil
	}
	f, err := compileField(source, outer)
	if err != nil {
		return err
	}
	if s.byName[f.Name] != nil {
		return fmt.Errorf("the name %q is taken", f.Name)
	}
	f.Index = len(s.Fields)
	s.Fields, s.byName[f.Name] = append(s.Fields, f), f
	if f.ID != "" {
		s.Identity = append(s.Identity, f)
	}
	s.holds |= f.Flags
	s.secret = s.secret || f.Shape == Secret
	if f.Elem != nil {
		s.holds |= f.Elem.holds
		s.secret = s.secret || f.Elem.secret
	}
	return nil
}

func compileField(source reflect.StructField, outer []reflect.Type) (*Field, error) {
	f := &Field{index: source.Index, Type: source.Type, Leaf: source.Type}
	if err := f.readShape(outer); err != nil {
		return nil, err
	}
	if err := f.readName(source); err != nil {
		return nil, err
	}
	f.readValidation(source.Tag.Get("validate"))
	for word := range strings.FieldsFuncSeq(source.Tag.Get("spec"), func(r rune) bool { return r == ',' }) {
		if err := f.readWord(word); err != nil {
			return nil, err
		}
	}
	if tag, isRef := source.Tag.Lookup("ref"); isRef {
		spec, err := ref.Compile(tag)
		if err != nil {
			return nil, err
		}
		f.Ref, f.Flags = spec, f.Flags|Reference
	}
	switch path := source.Tag.Get("wire"); {
	case path == "-" || f.Is(Local|Inline) || f.Shape == Extra:
	case path == "":
		f.Wire = lowerCamel(f.Name)
	default:
		f.Wire = path
	}
	return f, f.verify()
}

func (f *Field) readName(source reflect.StructField) error {
	name, option, _ := strings.Cut(source.Tag.Get("json"), ",")
	switch {
	case !source.IsExported() || name == "" || name == "-":
		return errors.New("a field has to be exported, and to have a JSON name")
	case option != "omitzero" && f.Type.Kind() != reflect.Bool:
		return errors.New("the json tag needs omitzero, so that unset stays apart from empty")
	}
	// Each key ends at a colon and a quote, which a quoted value cannot hold.
	parts := strings.Split(string(source.Tag), `:"`)
	for _, part := range parts[:len(parts)-1] {
		key := part[strings.LastIndexByte(part, ' ')+1:]
		if !slices.Contains([]string{"json", "validate", "spec", "ref", "wire"}, key) {
			return fmt.Errorf("the tag %q is unknown", key)
		}
	}
	f.Name = name
	return nil
}

func (f *Field) readShape(outer []reflect.Type) (err error) {
	container := f.Type.Kind()
	if container == reflect.Pointer || container == reflect.Slice {
		f.Leaf = f.Type.Elem()
	}
	leaf := f.Leaf.Kind()
	isNumber := slices.Contains([]reflect.Kind{reflect.Int32, reflect.Int64, reflect.Uint32, reflect.Uint64, reflect.Float64}, leaf)
	isBlock := leaf == reflect.Struct && f.Leaf != reflect.TypeFor[config.Secret]()
	switch {
	case f.Type == reflect.TypeFor[config.Secret]():
		f.Shape = Secret
	case f.Type == reflect.TypeFor[*json.RawMessage]():
		f.Shape = Extra
	case f.Type == reflect.TypeFor[map[string]string]():
		f.Shape, f.Leaf = Map, f.Type.Elem()
	case container == reflect.String, container == reflect.Bool, container == reflect.Pointer && (isNumber || leaf == reflect.Bool):
		f.Shape = Scalar
	case container == reflect.Slice && (isNumber || leaf == reflect.String):
		f.Shape = List
	case container == reflect.Pointer && isBlock:
		f.Shape = Block
		f.Elem, err = compile(f.Leaf, outer)
	case container == reflect.Slice && isBlock:
		f.Shape = Blocks
		f.Elem, err = compile(f.Leaf, outer)
	default:
		return fmt.Errorf("the mapper does not know the type %s", f.Type)
	}
	return err
}

func (f *Field) readValidation(tag string) {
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

var flagWords = map[string]Flag{
	"out": Output, "stamp": Stamp | Output, "local": Local, "unsent": Unsent, "writeonly": WriteOnly,
	"filled": Filled, "custom": Custom, "immutable": Immutable, "oneway": OneWay, "unordered": Unordered,
	"itemized": Itemized, "whole": Whole, "merge": Merge, "labels": Labels | Merge, "presence": Presence,
	"switch": Switch | Presence, "inline": Inline, "invert": Invert, "float32": Float32, "beta": Beta, "literal": Literal,
}

func (f *Field) readWord(word string) error {
	if flagWords[word] != 0 {
		f.Flags |= flagWords[word]
		return nil
	}
	name, value, _ := strings.Cut(word, "=")
	switch name {
	case "id":
		f.ID = ref.Part(value)
	case "key", "mapkey":
		if f.Shape != Blocks || f.Elem.Field(value) == nil {
			return fmt.Errorf("%s names no field of a list's items", word)
		}
		f.Key, f.MapKey = f.Elem.Field(value), name == "mapkey"
		f.Flags |= Unordered
	case "form":
		f.Form = value
	case "default":
		f.Default = value
	case "implied":
		f.Implied = value
	case "oneof":
		f.Group, f.Side, _ = strings.Cut(value, "/")
		if f.Side == "" {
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
		return fmt.Errorf("the spec word %q is unknown", word)
	}
	if value == "" {
		return fmt.Errorf("the spec word %q needs a value", name)
	}
	return nil
}

// verify refuses a word on a field where it would do nothing, or the wrong thing.
func (f *Field) verify() error {
	leaf, isList := f.Leaf.Kind(), f.Shape == List || f.Shape == Blocks
	isText := leaf == reflect.String && f.Shape != Map
	parses := func(text string) bool {
		return text == "" || (f.Shape == Scalar && SetText(reflect.New(f.Type).Elem(), text) == nil)
	}
	for _, demand := range []struct {
		met  bool
		text string
	}{
		{f.ID == "" || (f.Type.Kind() == reflect.String && slices.Contains(ref.Parts[:], f.ID)), "id is project, location, parent or name, on a string"},
		{(f.Shape == Extra) == (f.Name == "extra"), "the name extra is for a *json.RawMessage, which has no other"},
		{f.ID != ref.Parent || f.Ref != nil, "a parent has a ref tag"},
		{f.Ref == nil || (isText && f.Form == ""), "ref is for strings that have no form"},
		{f.Form == "" || isText, "form is for strings"},
		{parses(f.Default) && parses(f.Implied), "default and implied are values of the field's type"},
		{!f.Is(Unordered) || isList, "unordered is for lists"},
		{!f.Is(Itemized) || f.Key != nil, "itemized needs a key"},
		{f.Key == nil || (f.Key.Shape == Scalar && (!f.MapKey || f.Key.Type.Kind() == reflect.String)), "a key is a scalar, and a mapkey a string"},
		{!f.Is(Whole) || f.Elem != nil, "whole is for blocks and lists of them"},
		{!f.Is(Switch|Inline) || f.Shape == Block, "switch and inline are for blocks"},
		{(!f.Is(Merge) && f.Keep == nil) || f.Shape == Map, "merge, labels and keep are for maps"},
		{!f.Is(Literal) || f.IsEnum(), "literal is for enums"},
		{!f.Is(Invert) || leaf == reflect.Bool, "invert is for bools"},
		{!f.Is(Float32) || leaf == reflect.Float64, "float32 is for fractions"},
		{!f.Is(OmitZero) || (f.Shape == Scalar && f.Type.Kind() == reflect.Pointer), "the validate word omitzero is for pointers to scalars"},
		{f.KeyTag == "" || f.Shape == Map, "the validate word keys is for maps"},
		{f.ItemTag == "" || f.Shape == Map || f.Shape == List, "the validate word dive is for maps and lists of scalars"},
		{f.Shape != Blocks || !slices.Contains(strings.Split(f.Tag, ","), "unique"), "blocks need a key to be unique"},
		{f.Shape != Block || f.Tag == "", "a block takes no validate word but required"},
		{f.Shape != Blocks || (len(f.Elem.Fields) > 0 && !f.Elem.secret), "a list's items have fields, and no secret, since those could not be compared"},
	} {
		if !demand.met {
			return errors.New(demand.text)
		}
	}
	return nil
}

func lowerCamel(snake string) string {
	words := strings.Split(snake, "_")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}
