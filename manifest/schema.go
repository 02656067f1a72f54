package manifest

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// schema is a JSON Schema, or a map of names to them.
type schema = map[string]any

// Schema returns a JSON Schema (draft 7) for manifests, for completion and hints in an editor. It
// has every spelling of every field, with the enums and ranges. The formats of text and the rules
// across fields are left to [Read].
func Schema(opts ...Option) ([]byte, error) {
	if _, err := collect(opts); err != nil {
		return nil, err
	}
	definitions := schema{
		"deferred": schema{"description": "Unset, or a value that Pulumi works out.", "anyOf": []any{
			schema{"type": "null"},
			schema{"type": "string", "pattern": `(^|[^$])\$\{`},
			schema{"type": "object", "minProperties": 1, "maxProperties": 1, "propertyNames": schema{"pattern": "^[Ff][Nn]::"}},
		}},
	}
	var typeNames []string
	var byType []any
	for i := range resourceTypes {
		names := resourceTypes[i].names()
		typeNames = append(typeNames, names[:]...)
		byType = append(byType, schema{
			"if":   schema{"required": []string{"type"}, "properties": schema{"type": schema{"enum": names}}},
			"then": schema{"properties": schema{"properties": orDeferred(define(definitions, resourceTypes[i].plan()))}},
		})
	}
	resource := anyValues(resourceKeys)
	resource["type"] = schema{"anyOf": []any{schema{"enum": typeNames}, schema{"type": "string"}}}
	resource["options"] = orDeferred(closedObject(anyValues(optionKeys)))
	definitions["resource"] = closedObject(resource)
	maps.Copy(definitions["resource"].(schema), schema{"required": []string{"type"}, "allOf": byType})

	top := anyValues(programKeys)
	top["resources"] = schema{"type": []string{"object", "null"}, "additionalProperties": reference("resource")}
	text, err := json.MarshalIndent(schema{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": "gcpspec manifest",
		"type": "object", "required": []string{"resources"}, "properties": top, "definitions": definitions,
	}, "", "  ")
	return append(text, '\n'), err
}

func reference(name string) schema { return schema{"$ref": "#/definitions/" + name} }

func orDeferred(choices ...any) schema {
	return schema{"anyOf": append(choices, reference("deferred"))}
}

func closedObject(properties schema) schema {
	return schema{"type": "object", "properties": properties, "additionalProperties": false}
}

func anyValues(keys []string) schema {
	properties := schema{}
	for _, key := range keys {
		properties[key] = schema{}
	}
	return properties
}

// define adds a struct to the definitions, and returns a reference to it.
func define(definitions schema, s *model.Struct) schema {
	name := s.Type.String()
	if definitions[name] != nil {
		return reference(name)
	}
	properties, keysOf := schema{}, map[*model.Field][]any{}
	keys := spellingsOf(s).exact
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		f := keys[key].field
		keysOf[f] = append(keysOf[f], schema{"required": []string{key}})
		if key == f.Name {
			properties[key] = fieldSchema(definitions, f)
		} else if own := reference(name + "/properties/" + f.Name); !keys[key].listOnly {
			properties[key] = own
		} else {
			// Editors that know doNotSuggest keep these rare plurals out of their completions.
			properties[key] = schema{"allOf": []any{own, orDeferred(schema{"type": "array"})}, "doNotSuggest": true}
		}
	}
	var required []any
	for _, f := range s.Fields {
		// Pulumi makes up a missing name.
		generated := f.ID == "name" && f.Name == "name"
		if (f.Is(model.Required) || f.Type.Kind() == reflect.Bool) && !f.Is(model.Output) && !generated {
			required = append(required, schema{"anyOf": keysOf[f]})
		}
	}
	object := closedObject(properties)
	if len(required) > 0 {
		object["allOf"] = required
	}
	definitions[name] = object
	return reference(name)
}

func fieldSchema(definitions schema, f *model.Field) schema {
	var out schema
	switch f.Shape {
	case model.Block:
		block := define(definitions, f.Elem)
		out = orDeferred(block, schema{"type": "array", "maxItems": 1, "items": orDeferred(block)})
	case model.Blocks:
		block := define(definitions, f.Elem)
		out = orDeferred(bounded(schema{"type": "array", "items": orDeferred(block)}, f.Tag, "Items"), block)
	case model.List:
		out = orDeferred(bounded(schema{"type": "array", "items": orDeferred(textSchema(f.ItemTag))}, f.Tag, "Items"))
	case model.Map:
		out = orDeferred(bounded(schema{"type": "object", "additionalProperties": orDeferred(textSchema(f.ItemTag))}, f.Tag, "Properties"))
	default:
		out = orDeferred(scalarSchemas(f)...)
	}
	if f.Is(model.Output) {
		out["readOnly"], out["doNotSuggest"] = true, true
	}
	return out
}

// bounded copies the limits in a validate tag to a schema, as minItems, maxLength and so on.
func bounded(out schema, tag, unit string) schema {
	for _, bound := range []string{"min", "max"} {
		if limit := check.Param(tag, bound) + check.Param(tag, "len"); limit != "" {
			out[bound+unit] = json.Number(limit)
		}
	}
	return out
}

// textSchema takes numbers and booleans too, because Read keeps them as they were typed.
func textSchema(tag string) schema {
	if choices := strings.Fields(check.Param(tag, "oneof")); len(choices) > 0 {
		return schema{"enum": choices}
	}
	return bounded(schema{"type": []string{"string", "number", "boolean"}}, tag, "Length")
}

func scalarSchemas(f *model.Field) []any {
	number := schema{"type": "integer"}
	switch f.Leaf.Kind() {
	case reflect.String, reflect.Struct:
		// Empty text is unset, and so is not held to the tag.
		if f.Tag != "" && !f.Is(model.Required) {
			return []any{textSchema(f.Tag), schema{"type": "string", "maxLength": 0}}
		}
		return []any{textSchema(f.Tag)}
	case reflect.Bool:
		return []any{schema{"type": "boolean"}, schema{"type": "string", "pattern": "^(true|True|TRUE|false|False|FALSE|yes|no|on|off)$"}}
	case reflect.Float64:
		number["type"] = "number"
	default:
	}
	for word, keyword := range map[string]string{"min": "minimum", "max": "maximum", "gt": "exclusiveMinimum"} {
		if limit := check.Param(f.Tag, word); limit != "" {
			number[keyword] = json.Number(limit)
		}
	}
	var choices []json.Number
	for choice := range strings.FieldsSeq(check.Param(f.Tag, "oneof")) {
		choices = append(choices, json.Number(choice))
	}
	if choices != nil {
		number["enum"] = choices
	}
	schemas := []any{number, schema{"type": "string", "pattern": `^[-+]?[0-9]+(\.[0-9]+)?$`}}
	if f.Is(model.OmitZero) {
		schemas = append(schemas, schema{"type": "integer", "minimum": 0, "maximum": 0})
	}
	return schemas
}
