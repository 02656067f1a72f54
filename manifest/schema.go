package manifest

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// jsonSchema is a JSON Schema, or a map of names to them.
type jsonSchema = map[string]any

// Schema returns a JSON Schema (draft 7) for manifests, for completion and hints in an editor. It
// has every spelling of every field, with the enums and ranges. The formats of text and the rules
// across fields are left to [Read].
func Schema(opts ...Option) ([]byte, error) {
	if _, err := collect(opts); err != nil {
		return nil, err
	}
	definitions := jsonSchema{
		"deferred": jsonSchema{"description": "Unset, or a value that Pulumi works out.", "anyOf": []any{
			jsonSchema{"type": "null"},
			jsonSchema{"type": "string", "pattern": `(^|[^$])\$\{`},
			jsonSchema{"type": "object", "minProperties": 1, "maxProperties": 1, "propertyNames": jsonSchema{"pattern": "^[Ff][Nn]::"}},
		}},
	}
	var typeNames []string
	var byType []any
	for i := range resourceTypes {
		names := resourceTypes[i].names()
		typeNames = append(typeNames, names[:]...)
		byType = append(byType, jsonSchema{
			"if":   jsonSchema{"required": []string{"type"}, "properties": jsonSchema{"type": jsonSchema{"enum": names}}},
			"then": jsonSchema{"properties": jsonSchema{"properties": orDeferred(define(definitions, resourceTypes[i].schema()))}},
		})
	}
	resource := anyValues(resourceKeys)
	resource["type"] = jsonSchema{"anyOf": []any{jsonSchema{"enum": typeNames}, jsonSchema{"type": "string"}}}
	resource["options"] = orDeferred(closedObject(anyValues(optionKeys)))
	definitions["resource"] = closedObject(resource)
	maps.Copy(definitions["resource"].(jsonSchema), jsonSchema{"required": []string{"type"}, "allOf": byType})

	top := anyValues(programKeys)
	top["resources"] = jsonSchema{"type": []string{"object", "null"}, "additionalProperties": reference("resource")}
	text, err := json.MarshalIndent(jsonSchema{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": "gcpspec manifest",
		"type": "object", "required": []string{"resources"}, "properties": top, "definitions": definitions,
	}, "", "  ")
	return append(text, '\n'), err
}

func reference(name string) jsonSchema { return jsonSchema{"$ref": "#/definitions/" + name} }

func orDeferred(choices ...any) jsonSchema {
	return jsonSchema{"anyOf": append(choices, reference("deferred"))}
}

func closedObject(properties jsonSchema) jsonSchema {
	return jsonSchema{"type": "object", "properties": properties, "additionalProperties": false}
}

func anyValues(keys []string) jsonSchema {
	properties := jsonSchema{}
	for _, key := range keys {
		properties[key] = jsonSchema{}
	}
	return properties
}

// define adds a struct to the definitions, and returns a reference to it.
func define(definitions jsonSchema, s *schema.Struct) jsonSchema {
	name := s.Type.String()
	if definitions[name] != nil {
		return reference(name)
	}
	properties, keysOf := jsonSchema{}, map[*schema.Field][]any{}
	keys := spellingsOf(s).exact
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		f := keys[key].field
		keysOf[f] = append(keysOf[f], jsonSchema{"required": []string{key}})
		if key == f.Name {
			properties[key] = fieldSchema(definitions, f)
		} else if own := reference(name + "/properties/" + f.Name); !keys[key].listOnly {
			properties[key] = own
		} else {
			// Editors that know doNotSuggest keep these rare plurals out of their completions.
			properties[key] = jsonSchema{"allOf": []any{own, orDeferred(jsonSchema{"type": "array"})}, "doNotSuggest": true}
		}
	}
	var required []any
	for _, f := range s.Fields {
		// Pulumi makes up a missing name.
		generated := f.ID == "name" && f.Name == "name"
		if (f.Is(schema.Required) || f.Type.Kind() == reflect.Bool) && !f.Is(schema.Output) && !generated {
			required = append(required, jsonSchema{"anyOf": keysOf[f]})
		}
	}
	object := closedObject(properties)
	if len(required) > 0 {
		object["allOf"] = required
	}
	definitions[name] = object
	return reference(name)
}

func fieldSchema(definitions jsonSchema, f *schema.Field) jsonSchema {
	var out jsonSchema
	switch f.Shape {
	case schema.Block:
		block := define(definitions, f.Elem)
		out = orDeferred(block, jsonSchema{"type": "array", "maxItems": 1, "items": orDeferred(block)})
	case schema.Blocks:
		block := define(definitions, f.Elem)
		out = orDeferred(bounded(jsonSchema{"type": "array", "items": orDeferred(block)}, f.Tag, "Items"), block)
	case schema.Extra:
		out = orDeferred(jsonSchema{"type": "object"})
		out["description"] = "What no field holds yet: a JSON merge patch in the names of Google's REST API."
	case schema.List:
		item := []any{textSchema(f.ItemTag)}
		if f.Leaf.Kind() != reflect.String {
			item = scalarSchemas(f, f.ItemTag)
		}
		out = orDeferred(bounded(jsonSchema{"type": "array", "items": orDeferred(item...)}, f.Tag, "Items"))
		if takesOneReference(f) {
			out = jsonSchema{"anyOf": []any{out, textSchema(f.ItemTag)}}
		}
	case schema.Map:
		out = orDeferred(bounded(jsonSchema{"type": "object", "additionalProperties": orDeferred(textSchema(f.ItemTag))}, f.Tag, "Properties"))
	default:
		out = orDeferred(scalarSchemas(f, f.Tag)...)
	}
	if f.Is(schema.Output) {
		out["readOnly"], out["doNotSuggest"] = true, true
	}
	return out
}

// bounded copies the limits in a validate tag to a schema, as minItems, maxLength and so on.
func bounded(out jsonSchema, tag, unit string) jsonSchema {
	for _, bound := range []string{"min", "max"} {
		if limit := check.Param(tag, bound) + check.Param(tag, "len"); limit != "" {
			out[bound+unit] = json.Number(limit)
		}
	}
	return out
}

// textSchema takes numbers and booleans too, because Read keeps them as they were typed.
func textSchema(tag string) jsonSchema {
	if choices := strings.Fields(check.Param(tag, "oneof")); len(choices) > 0 {
		return jsonSchema{"enum": choices}
	}
	return bounded(jsonSchema{"type": []string{"string", "number", "boolean"}}, tag, "Length")
}

func scalarSchemas(f *schema.Field, tag string) []any {
	number := jsonSchema{"type": "integer"}
	switch f.Leaf.Kind() {
	case reflect.String, reflect.Struct:
		// Empty text is unset, and so is not held to the tag.
		if tag != "" && !f.Is(schema.Required) {
			return []any{textSchema(tag), jsonSchema{"type": "string", "maxLength": 0}}
		}
		return []any{textSchema(tag)}
	case reflect.Bool:
		return []any{jsonSchema{"type": "boolean"}, jsonSchema{"type": "string", "pattern": "^(true|True|TRUE|false|False|FALSE|yes|no|on|off)$"}}
	case reflect.Float64:
		number["type"] = "number"
	default:
	}
	for word, keyword := range map[string]string{"min": "minimum", "max": "maximum", "gt": "exclusiveMinimum"} {
		if limit := check.Param(tag, word); limit != "" {
			number[keyword] = json.Number(limit)
		}
	}
	var choices []json.Number
	for choice := range strings.FieldsSeq(check.Param(tag, "oneof")) {
		choices = append(choices, json.Number(choice))
	}
	if choices != nil {
		number["enum"] = choices
	}
	schemas := []any{number, jsonSchema{"type": "string", "pattern": `^[-+]?[0-9]+(\.[0-9]+)?$`}}
	if f.Is(schema.OmitZero) {
		schemas = append(schemas, jsonSchema{"type": "integer", "minimum": 0, "maximum": 0})
	}
	return schemas
}
