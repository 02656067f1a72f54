// Package schema compiles a model's struct tags, once and strictly. Every package that walks a model
// by reflection does so through it. docs/architecture.md describes the tags.
package schema

import (
	"reflect"
	"sync"

	"github.com/gcpspec/gcpspec/internal/ref"
)

// Shape is the outline of a field's Go type.
type Shape int

// The shapes of a Field.
const (
	Scalar Shape = iota // a string, a bool, or a pointer to a bool or number
	List                // a slice of strings, enums or numbers
	Map                 // map[string]string
	Block               // a pointer to a struct
	Blocks              // a slice of structs
	Secret              // config.Secret
	Extra               // *json.RawMessage: a merge patch over the REST form of its struct
)

// Flag is a word of the spec tag.
type Flag uint32

// The flags of a Field.
const (
	Output    Flag = 1 << iota // set by Google; never sent or compared
	Stamp                      // an output that every reply has, by which a model is known to have been read
	Local                      // steers the client; never sent or compared
	Unsent                     // read from Google, but sent only by a named function
	WriteOnly                  // Google may not return it, so it is compared only if the live model has it
	Filled                     // Google puts in a value of its own choosing when it is unset, so it cannot be cleared
	Custom                     // compared by a named function
	Immutable                  // a change forces replacement
	OneWay                     // turning it off, removing an item, or adding or removing the block forces replacement
	Unordered                  // the order of items means nothing
	Itemized                   // a change names the item, not the whole list
	Whole                      // within the block or item, unset means empty
	Merge                      // a map that merges by key
	Labels                     // takes the default labels
	Presence                   // an empty block, or an empty wrapper of a value, differs from none
	Switch                     // a block whose presence is "enabled": true on the wire
	Inline                     // a block whose fields sit in its parent's object on the wire
	Invert                     // a bool that is negated on the wire
	Float32                    // Google keeps the number at that width, so it is compared at that width
	Beta                       // only the beta API has it
	Literal                    // an enum whose UNSPECIFIED is a value like any other
	Required                   // from the validate tag
	OmitZero                   // from the validate tag: Google reads 0 as unset
	Reference                  // it has a ref tag
)

// Struct is the schema of one struct type.
type Struct struct {
	Type reflect.Type
	// Fields include those of embedded structs, as in JSON.
	Fields []*Field
	// Identity are those of Fields that have an ID.
	Identity []*Field

	byName map[string]*Field
	holds  Flag // the flags of its fields, at any depth
	secret bool // it has a Secret, at any depth
}

// Field is the schema of one field.
type Field struct {
	Name  string // in JSON and in paths
	Type  reflect.Type
	Leaf  reflect.Type // Type without its pointer, slice or map
	Shape Shape
	Elem  *Struct // of a Block or Blocks
	Flags Flag
	Index int // in its Struct's Fields

	Wire    string    // dotted REST path; "" if there is none
	ID      ref.Part  // the part of the identity that it holds, if any
	Ref     *ref.Spec // what it points to, if it is a reference
	Key     *Field    // the field of Elem that names an item of Blocks
	MapKey  bool      // the items are a map on the wire, keyed by Key
	Form    string    // names a Form of the service's mapper
	Default string    // sent when the field is unset and its block is present
	Implied string    // what Google means by reporting nothing
	Group   string    // setting one side of a group unsets the others
	Side    string    // the field's side of its group
	Keep    []string  // prefixes of map keys that Google adds
	Alias   string    // another name in files

	// The validate tag, split into what applies to the value, to map keys and to items.
	Tag, KeyTag, ItemTag string

	index []int
	plain plainValues
}

var compiled sync.Map // reflect.Type to *Struct

// Of returns the schema of a struct type. It panics if Compile refuses the type, which is a fault in
// this module that every test of the model meets.
func Of(t reflect.Type) *Struct {
	s, err := Compile(t)
	if err != nil {
		panic("gcpspec: " + err.Error())
	}
	return s
}

// For is Of for a type that is known at compile time.
func For[T any]() *Struct { return Of(reflect.TypeFor[T]()) }

// Open returns the schema and the struct behind a pointer to a model.
func Open(model any) (*Struct, reflect.Value) {
	value := reflect.ValueOf(model).Elem()
	return Of(value.Type()), value
}

// Field returns the field with the given JSON name, or nil.
func (s *Struct) Field(name string) *Field { return s.byName[name] }

// Names returns the JSON names of the fields.
func (s *Struct) Names() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

// IdentityField returns the field that holds a part of the identity, or nil.
func (s *Struct) IdentityField(part ref.Part) *Field {
	for _, f := range s.Identity {
		if f.ID == part {
			return f
		}
	}
	return nil
}

// Holds reports whether a field at any depth has one of the flags.
func (s *Struct) Holds(flags Flag) bool { return s.holds&flags != 0 }

// Walk calls visit for each field of the struct and of the structs inside it, once for each struct type.
func (s *Struct) Walk(visit func(*Struct, *Field)) { s.walk(visit, map[*Struct]bool{}) }

func (s *Struct) walk(visit func(*Struct, *Field), seen map[*Struct]bool) {
	seen[s] = true
	for _, f := range s.Fields {
		visit(s, f)
		if f.Elem != nil && !seen[f.Elem] {
			f.Elem.walk(visit, seen)
		}
	}
}

// Is reports whether the field has any of the flags.
func (f *Field) Is(flags Flag) bool { return f.Flags&flags != 0 }

// Holds reports whether the field, or one at any depth inside it, has any of the flags.
func (f *Field) Holds(flags Flag) bool { return f.Is(flags) || (f.Elem != nil && f.Elem.Holds(flags)) }

// IsEnum reports whether the field, or each of its items, has a named string type.
func (f *Field) IsEnum() bool { return f.Leaf.Kind() == reflect.String && f.Leaf.PkgPath() != "" }

// Lead returns the field that best tells the items of Blocks apart: their key, or else their first field.
func (f *Field) Lead() *Field {
	if f.Key != nil {
		return f.Key
	}
	return f.Elem.Fields[0]
}
