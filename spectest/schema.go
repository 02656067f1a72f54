package spectest

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
)

const typeURL = "type.googleapis.com/"

type schema = protoreflect.MessageDescriptor

func schemaOf(m proto.Message) schema { return m.ProtoReflect().Descriptor() }

// fieldOf finds a field by either of its names. It returns nil for one that
// only the REST API has.
func fieldOf(message schema, name string) protoreflect.FieldDescriptor {
	if message == nil {
		return nil
	}
	if field := message.Fields().ByJSONName(name); field != nil {
		return field
	}
	return message.Fields().ByTextName(name)
}

// canonical returns a copy of doc as a protobuf server would print it: enums by
// name, int64 as strings, and no zero value where a field has no presence.
// Unlike protojson it keeps the fields and enum names that the schema lacks.
func canonical(message schema, doc object) (object, error) {
	out := make(object, len(doc))
	oneofs := map[protoreflect.OneofDescriptor]string{}
	for _, name := range sortedKeys(doc) {
		if doc[name] == nil {
			continue
		}
		field := fieldOf(message, name)
		if field == nil {
			out[name] = clone(doc[name])
			continue
		}
		if oneof := field.ContainingOneof(); oneof != nil {
			if other, taken := oneofs[oneof]; taken {
				return nil, fmt.Errorf("%s and %s exclude each other", other, name)
			}
			oneofs[oneof] = name
		}
		value, zero, err := canonicalField(field, doc[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if !zero || field.HasPresence() {
			out[field.JSONName()] = value
		}
	}
	return out, nil
}

func canonicalField(field protoreflect.FieldDescriptor, value any) (_ any, zero bool, err error) {
	switch {
	case field.IsMap():
		entries, ok := value.(object)
		if !ok {
			return nil, false, mismatch("an object", value)
		}
		out := make(object, len(entries))
		for k, entry := range entries {
			out[k], _, err = canonicalValue(field.MapValue(), entry)
			if err != nil {
				return nil, false, err
			}
		}
		return out, len(out) == 0, nil
	case field.IsList():
		list, ok := value.([]any)
		if !ok {
			return nil, false, mismatch("a list", value)
		}
		out := make([]any, len(list))
		for i, element := range list {
			out[i], _, err = canonicalValue(field, element)
			if err != nil {
				return nil, false, err
			}
		}
		return out, len(out) == 0, nil
	}
	return canonicalValue(field, value)
}

func canonicalValue(field protoreflect.FieldDescriptor, value any) (_ any, zero bool, err error) {
	switch field.Kind() {
	case protoreflect.MessageKind:
		if field.Message().ParentFile().Package() == "google.protobuf" {
			value, err = canonicalWellKnown(field.Message(), value)
			return value, false, err
		}
		if doc, ok := value.(object); ok {
			value, err = canonical(field.Message(), doc)
			return value, false, err
		}
		return nil, false, mismatch("an object", value)
	case protoreflect.EnumKind:
		return canonicalEnum(field.Enum().Values(), value)
	case protoreflect.BoolKind:
		if b, ok := value.(bool); ok {
			return b, !b, nil
		}
	case protoreflect.StringKind, protoreflect.BytesKind:
		if s, ok := value.(string); ok {
			return s, s == "", nil
		}
	case protoreflect.FloatKind, protoreflect.DoubleKind:
		bits := 64
		if field.Kind() == protoreflect.FloatKind {
			bits = 32
		}
		if f, err := strconv.ParseFloat(textOf(value), bits); err == nil && !math.IsNaN(f) && !math.IsInf(f, 0) {
			return json.Number(strconv.FormatFloat(f, 'f', -1, bits)), f == 0, nil
		}
	case protoreflect.Int64Kind, protoreflect.Uint64Kind:
		if n, err := strconv.ParseInt(textOf(value), 10, 64); err == nil {
			return strconv.FormatInt(n, 10), n == 0, nil
		}
	default:
		if n, err := strconv.ParseInt(textOf(value), 10, 32); err == nil {
			return number(int(n)), n == 0, nil
		}
	}
	return nil, false, mismatch(field.Kind().String(), value)
}

func canonicalEnum(values protoreflect.EnumValueDescriptors, value any) (_ any, zero bool, err error) {
	if name, ok := value.(string); ok {
		known := values.ByName(protoreflect.Name(name))
		return name, name == "" || known != nil && known.Number() == 0, nil
	}
	n, err := strconv.ParseInt(textOf(value), 10, 32)
	if err != nil {
		return nil, false, mismatch("an enum name or number", value)
	}
	if known := values.ByNumber(protoreflect.EnumNumber(n)); known != nil {
		return string(known.Name()), n == 0, nil
	}
	return value, false, nil
}

// canonicalWellKnown leaves timestamps, durations and wrappers to protojson.
func canonicalWellKnown(message schema, value any) (any, error) {
	raw, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	parsed := dynamicpb.NewMessage(message)
	if protojson.Unmarshal(raw, parsed) != nil {
		return nil, mismatch("a "+string(message.Name()), value)
	}
	raw, err = protojson.Marshal(parsed)
	if err != nil {
		return nil, err
	}
	wrapped, err := parseObject(fmt.Appendf(nil, `{"value":%s}`, raw))
	return wrapped["value"], err
}

func mismatch(want string, got any) error {
	return fmt.Errorf("want %s, got %.80s", want, fmt.Sprint(got))
}

// encode copies a canonical document for a reply, with enums as numbers if the
// call asked for that.
func (c *call) encode(message schema, doc object) object {
	out := cloneObject(doc)
	if strings.Contains(c.param("$alt")+c.param("alt"), "enum-encoding=int") {
		numberEnums(message, out)
	}
	return out
}

func numberEnums(message schema, doc object) {
	for name, value := range doc {
		field := fieldOf(message, name)
		if field == nil {
			continue
		}
		if entries, ok := value.(object); ok && field.IsMap() {
			for k, entry := range entries {
				entries[k] = numberValue(field.MapValue(), entry)
			}
			continue
		}
		doc[name] = numberValue(field, value)
	}
}

func numberValue(field protoreflect.FieldDescriptor, value any) any {
	switch value := value.(type) {
	case []any:
		for i, element := range value {
			value[i] = numberValue(field, element)
		}
	case object:
		numberEnums(field.Message(), value)
	case string:
		if enum := field.Enum(); enum != nil {
			if known := enum.Values().ByName(protoreflect.Name(value)); known != nil {
				return number(int(known.Number()))
			}
		}
	}
	return value
}
