package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// OpenAPISchema returns, as JSON, the structural OpenAPI v3 schema of a kind's model, for the part
// of a Kubernetes CustomResourceDefinition that embeds the model. It has the model's own JSON names,
// the enums, the ranges and the keys of lists.
//
// It leaves out outputs, and secrets, which belong in a Kubernetes Secret. The formats of text and
// the rules across fields are left to [gcpspec.Validate].
func OpenAPISchema(kind *gcpspec.Kind, opts ...Option) ([]byte, error) {
	if _, err := collect(opts); err != nil {
		return nil, err
	}
	at := slices.IndexFunc(resourceTypes, func(t resourceType) bool { return t.kind == kind })
	if at < 0 {
		return nil, errors.New("manifest: the kind must come from KindOf or from a model's ResourceKind")
	}
	text, err := json.MarshalIndent(structuralObject(resourceTypes[at].schema()), "", "  ")
	return append(text, '\n'), err
}

// structural is the subset of OpenAPI that Kubernetes takes, as far as models need it.
type structural struct {
	Type   string `json:"type,omitzero"`
	Format string `json:"format,omitzero"`

	Properties           map[string]*structural `json:"properties,omitempty"`
	Required             []string               `json:"required,omitzero"`
	AdditionalProperties *structural            `json:"additionalProperties,omitzero"`
	MinProperties        json.Number            `json:"minProperties,omitzero"`
	MaxProperties        json.Number            `json:"maxProperties,omitzero"`
	KeepsUnknown         bool                   `json:"x-kubernetes-preserve-unknown-fields,omitzero"`

	Items    *structural `json:"items,omitzero"`
	MinItems json.Number `json:"minItems,omitzero"`
	MaxItems json.Number `json:"maxItems,omitzero"`
	ListType string      `json:"x-kubernetes-list-type,omitzero"`
	ListKeys []string    `json:"x-kubernetes-list-map-keys,omitzero"`

	Enum             []any         `json:"enum,omitzero"`
	Default          json.Number   `json:"default,omitzero"`
	MinLength        json.Number   `json:"minLength,omitzero"`
	MaxLength        json.Number   `json:"maxLength,omitzero"`
	Minimum          json.Number   `json:"minimum,omitzero"`
	ExclusiveMinimum bool          `json:"exclusiveMinimum,omitzero"`
	Maximum          json.Number   `json:"maximum,omitzero"`
	AnyOf            []*structural `json:"anyOf,omitzero"`
}

func structuralObject(s *schema.Struct) *structural {
	object := &structural{Type: "object", Properties: map[string]*structural{}}
	for _, f := range s.Fields {
		if f.Is(schema.Output) || f.Shape == schema.Secret {
			continue
		}
		object.Properties[f.Name] = structuralField(f)
		// A plain bool has no way to be unset, so a missing one would silently be false.
		if f.Is(schema.Required) || f.Type.Kind() == reflect.Bool {
			object.Required = append(object.Required, f.Name)
		}
	}
	return object
}

func structuralField(f *schema.Field) *structural {
	least, most := sizeBounds(f.Tag, f.Is(schema.Required))
	switch f.Shape {
	case schema.Extra:
		return &structural{Type: "object", KeepsUnknown: true}
	case schema.Block:
		return structuralObject(f.Elem)
	case schema.Map:
		least, _ = sizeBounds(f.Tag, false)
		return &structural{Type: "object", AdditionalProperties: structuralScalar(f, f.ItemTag), MinProperties: least, MaxProperties: most}
	case schema.List:
		list := &structural{Type: "array", Items: structuralScalar(f, f.ItemTag), MinItems: least, MaxItems: most, ListType: "atomic"}
		if slices.Contains(strings.Split(f.Tag, ","), "unique") {
			list.ListType = "set"
		}
		return list
	case schema.Blocks:
		list := &structural{Type: "array", Items: structuralObject(f.Elem), MinItems: least, MaxItems: most, ListType: "atomic"}
		if f.Key != nil && makeKey(list.Items, f.Key) {
			list.ListType, list.ListKeys = "map", []string{f.Key.Name}
		}
		return list
	default:
		return structuralScalar(f, f.Tag)
	}
}

// makeKey meets Kubernetes' demand that a list's key be required or have a default, and reports
// whether that could be done without refusing a model that can be applied.
func makeKey(item *structural, key *schema.Field) bool {
	property := item.Properties[key.Name]
	switch {
	case slices.Contains(item.Required, key.Name):
	case key.ID == ref.Name:
		item.Required = append(item.Required, key.Name)
	case property.Type == "integer" && key.Default == "" && takesZero(property):
		// Google, too, takes a missing number for 0.
		property.Default = "0"
	default:
		return false
	}
	return true
}

func sizeBounds(tag string, required bool) (least, most json.Number) {
	exact := check.Param(tag, "len")
	least, most = json.Number(check.Param(tag, "min")+exact), json.Number(check.Param(tag, "max")+exact)
	if least == "" && required {
		least = "1"
	}
	return least, most
}

func structuralScalar(f *schema.Field, tag string) *structural {
	choices := strings.Fields(check.Param(tag, "oneof"))
	switch f.Leaf.Kind() {
	case reflect.Bool:
		return &structural{Type: "boolean"}
	case reflect.String:
		text := &structural{Type: "string"}
		text.MinLength, text.MaxLength = sizeBounds(tag, f.Shape == schema.Scalar && f.Is(schema.Required))
		for _, choice := range choices {
			text.Enum = append(text.Enum, choice)
		}
		return text
	default:
		return structuralNumber(f, tag, choices)
	}
}

// typeLimits are spelled out because the API server does not hold a number to its format. It would
// store an object that Go cannot decode, and one such object keeps an operator from listing any.
var typeLimits = map[reflect.Kind]struct{ least, most json.Number }{
	reflect.Int32:  {"-2147483648", "2147483647"},
	reflect.Uint32: {"0", "4294967295"},
	reflect.Uint64: {least: "0"},
}

func structuralNumber(f *schema.Field, tag string, choices []string) *structural {
	number := &structural{Minimum: json.Number(check.Param(tag, "min")), Maximum: json.Number(check.Param(tag, "max"))}
	if above := check.Param(tag, "gt"); above != "" {
		number.Minimum, number.ExclusiveMinimum = json.Number(above), true
	}
	for _, choice := range choices {
		number.Enum = append(number.Enum, json.Number(choice))
	}
	if len(choices) == 0 {
		limits := typeLimits[f.Leaf.Kind()]
		number.Minimum, number.Maximum = cmp.Or(number.Minimum, limits.least), cmp.Or(number.Maximum, limits.most)
	}
	if f.Is(schema.OmitZero) && !takesZero(number) {
		// 0 stands for unset.
		number = &structural{AnyOf: []*structural{number, {Enum: []any{0}}}}
	}
	switch f.Leaf.Kind() {
	case reflect.Float64:
		number.Type, number.Format = "number", "double"
	case reflect.Int32:
		number.Type, number.Format = "integer", "int32"
	default:
		number.Type, number.Format = "integer", "int64"
	}
	return number
}

func takesZero(number *structural) bool {
	least, err := strconv.ParseFloat(string(number.Minimum), 64)
	inRange := err != nil || least < 0 || (least == 0 && !number.ExclusiveMinimum)
	return inRange && (number.Enum == nil || slices.Contains(number.Enum, any(json.Number("0"))))
}
