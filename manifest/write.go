package manifest

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Write writes entries as a YAML manifest, with Terraform's type names and the models' own field
// names. [Read] gives the same models back, but for secrets, which are never written.
//
// It does not validate, and it writes a live resource's outputs too; [gcpspec.Export] removes
// those. An entry with unknown values is an error. If the entries cannot be written, nothing is.
func Write(w io.Writer, entries []Entry, opts ...Option) error {
	s, err := collect(opts)
	if err != nil {
		return err
	}
	if w == nil {
		return errors.New("manifest: the writer is nil")
	}
	names := make(map[string]bool, len(entries))
	for _, entry := range entries {
		if names[entry.Name] {
			return fmt.Errorf("manifest: two entries have the name %s", check.Quote(entry.Name))
		}
		names[entry.Name] = true
	}
	resources := doctree.Node{Key: "resources", Kind: doctree.Object}
	for _, entry := range entries {
		n, err := encodeEntry(entry, names)
		if err != nil {
			return fmt.Errorf("manifest: cannot write %s: %w", check.Quote(entry.Name), err)
		}
		resources.Items = append(resources.Items, n)
	}
	format := doctree.YAML
	if s.json {
		format = doctree.JSON
	}
	text, err := format(new(objectNode("", resources)))
	if err != nil {
		return fmt.Errorf("manifest: %w", err)
	}
	_, err = w.Write(text)
	return err
}

func objectNode(key string, members ...doctree.Node) doctree.Node {
	return doctree.Node{Key: key, Kind: doctree.Object, Items: members}
}

func encodeEntry(entry Entry, names map[string]bool) (doctree.Node, error) {
	at := slices.IndexFunc(resourceTypes, func(t resourceType) bool { return reflect.PointerTo(t.schema().Type) == reflect.TypeOf(entry.Resource) })
	switch {
	case entry.Name == "" || !utf8.ValidString(entry.Name):
		return doctree.Node{}, errors.New("an entry needs a name in UTF-8")
	case at < 0 || reflect.ValueOf(entry.Resource).IsNil():
		return doctree.Node{}, fmt.Errorf("the resource must be a model of this library and not nil, got %T", entry.Resource)
	case len(entry.Unknown) > 0:
		return doctree.Node{}, fmt.Errorf("the value of %s is not known", entry.Unknown[0])
	}
	properties, err := encodeFields(schema.Open(entry.Resource))
	n := objectNode(entry.Name,
		doctree.Node{Key: "type", Kind: doctree.String, Text: resourceTypes[at].terraform},
		objectNode("properties", properties...))
	if len(entry.DependsOn) > 0 {
		list := doctree.Node{Key: "dependsOn", Kind: doctree.Array}
		for _, name := range entry.DependsOn {
			if !names[name] {
				return n, fmt.Errorf("it depends on %s, which is not among the entries", check.Quote(name))
			}
			list.Items = append(list.Items, doctree.Node{Kind: doctree.String, Text: "${" + name + "}"})
		}
		n.Items = append(n.Items, objectNode("options", list))
	}
	return n, err
}

func encodeFields(s *schema.Struct, v reflect.Value) ([]doctree.Node, error) {
	var members []doctree.Node
	for _, f := range s.Fields {
		field := f.In(v)
		if f.Shape == schema.Secret || (field.IsZero() && (field.Kind() != reflect.Bool || f.Is(schema.Output))) {
			continue
		}
		n, err := encodeValue(f, reflect.Indirect(field))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		n.Key = f.Name
		members = append(members, n)
	}
	return members, nil
}

// encodeValue returns a field's value, or one of its items.
func encodeValue(f *schema.Field, v reflect.Value) (n doctree.Node, err error) {
	if f.Shape == schema.Extra {
		return encodeExtra(v.Bytes())
	}
	switch v.Kind() {
	case reflect.String:
		return encodeText(v.String())
	case reflect.Struct:
		n.Kind = doctree.Object
		n.Items, err = encodeFields(f.Elem, v)
	case reflect.Map:
		return encodeMap(v.Interface().(map[string]string))
	case reflect.Slice:
		n.Kind, n.Items = doctree.Array, make([]doctree.Node, v.Len())
		for i := 0; i < v.Len() && err == nil; i++ {
			n.Items[i], err = encodeValue(f, v.Index(i))
		}
	case reflect.Float64:
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			err = fmt.Errorf("must be a finite number, got %v", v.Float())
		}
		n.Kind, n.Text = doctree.Literal, strconv.FormatFloat(v.Float(), 'f', -1, 64)
	default:
		n.Kind, n.Text = doctree.Literal, fmt.Sprint(v.Interface())
	}
	return n, err
}

func encodeText(text string) (doctree.Node, error) {
	if !utf8.ValidString(text) {
		return doctree.Node{}, fmt.Errorf("must be valid UTF-8, got %s", check.Quote(text))
	}
	return doctree.Node{Kind: doctree.String, Text: escape(text)}, nil
}

func encodeMap(entries map[string]string) (doctree.Node, error) {
	n := objectNode("")
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		name, keyErr := encodeText(key)
		value, valueErr := encodeText(entries[key])
		if err := errors.Join(keyErr, valueErr); err != nil {
			return n, err
		}
		value.Key = name.Text
		n.Items = append(n.Items, value)
	}
	if key, ok := expression(&n); ok {
		return n, fmt.Errorf("its only key, %s, would read back as a Pulumi function", check.Quote(key))
	}
	return n, nil
}
