package wire

import (
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// FromProto returns the tree of a message. An enum number with no name stays a number.
func FromProto(message proto.Message) (Object, error) {
	data, err := protojson.Marshal(message)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// NameEnums replaces, in place, each enum number that the descriptor knows with its name.
func NameEnums(object Object, descriptor protoreflect.MessageDescriptor) {
	for key, value := range object {
		if field := descriptor.Fields().ByJSONName(key); field != nil {
			object[key] = nameEnums(value, field)
		}
	}
}

func nameEnums(value any, field protoreflect.FieldDescriptor) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = nameEnums(item, field)
		}
	case Object:
		if field.IsMap() {
			for key, item := range value {
				value[key] = nameEnums(item, field.MapValue())
			}
		} else if field.Message() != nil {
			NameEnums(value, field.Message())
		}
	case json.Number:
		if n, ok := toInt32(value); ok && field.Enum() != nil {
			if known := field.Enum().Values().ByNumber(protoreflect.EnumNumber(n)); known != nil {
				return string(known.Name())
			}
		}
	}
	return value
}

// Fill copies object into message, and returns the sorted paths of the values that the message
// cannot hold. It does the work of protojson.Unmarshal, which can neither name what it discards
// nor skip the trip through text.
func Fill(message protoreflect.Message, object Object) []string {
	lost := fillMessage(message, object)
	slices.Sort(lost)
	return lost
}

func fillMessage(message protoreflect.Message, object Object) (lost []string) {
	fields := message.Descriptor().Fields()
	for key, value := range object {
		field := fields.ByJSONName(key)
		if field == nil && !isZero(value) {
			lost = append(lost, key)
		}
		if field == nil || value == nil {
			continue
		}
		for _, path := range fillField(message, field, value) {
			lost = append(lost, fieldpath.Child(key, path))
		}
	}
	return lost
}

// whole is the relative path of a value that is lost altogether.
var whole = []string{""}

func fillField(message protoreflect.Message, field protoreflect.FieldDescriptor, value any) (lost []string) {
	switch {
	case field.IsList():
		items, ok := value.([]any)
		if !ok {
			return whole
		}
		list := message.Mutable(field).List()
		for i, item := range items {
			converted, missing := convert(field, item, list.NewElement)
			if converted.IsValid() {
				list.Append(converted)
			}
			for _, path := range missing {
				lost = append(lost, fieldpath.Child(fieldpath.Index("", i), path))
			}
		}
	case field.IsMap():
		entries, ok := value.(Object)
		if !ok {
			return whole
		}
		m := message.Mutable(field).Map()
		for key, item := range entries {
			converted, missing := convert(field.MapValue(), item, m.NewValue)
			if converted.IsValid() {
				m.Set(protoreflect.ValueOfString(key).MapKey(), converted)
			}
			for _, path := range missing {
				lost = append(lost, fieldpath.Child(fieldpath.Key("", key), path))
			}
		}
	case field.Message() != nil:
		return fillNested(message.Mutable(field).Message(), value)
	default:
		converted := scalar(field, value)
		if !converted.IsValid() {
			return whole
		}
		message.Set(field, converted)
	}
	return lost
}

func convert(field protoreflect.FieldDescriptor, value any, fresh func() protoreflect.Value) (protoreflect.Value, []string) {
	if field.Message() != nil {
		nested := fresh()
		return nested, fillNested(nested.Message(), value)
	}
	if converted := scalar(field, value); converted.IsValid() {
		return converted, nil
	}
	return protoreflect.Value{}, whole
}

func fillNested(message protoreflect.Message, value any) []string {
	if object, ok := value.(Object); ok {
		return fillMessage(message, object)
	}
	// What remains is a well-known type, which JSON writes as a scalar.
	if stamp, ok := message.Interface().(*timestamppb.Timestamp); ok {
		text, _ := value.(string)
		t, err := time.Parse(time.RFC3339Nano, text)
		if err != nil {
			return whole
		}
		stamp.Seconds, stamp.Nanos = t.Unix(), int32(t.Nanosecond()) //nolint:gosec // Below 1e9.
		return nil
	}
	if data, err := json.Marshal(value); err != nil || protojson.Unmarshal(data, message.Interface()) != nil {
		return whole
	}
	return nil
}

// scalar returns an invalid Value if the field cannot hold value.
func scalar(field protoreflect.FieldDescriptor, value any) protoreflect.Value {
	switch field.Kind() {
	case protoreflect.StringKind:
		if text, ok := value.(string); ok {
			return protoreflect.ValueOfString(text)
		}
	case protoreflect.BoolKind:
		if on, ok := value.(bool); ok {
			return protoreflect.ValueOfBool(on)
		}
	case protoreflect.EnumKind:
		name, _ := value.(string)
		if known := field.Enum().Values().ByName(protoreflect.Name(name)); known != nil {
			return protoreflect.ValueOfEnum(known.Number())
		}
		if n, ok := toInt32(value); ok {
			return protoreflect.ValueOfEnum(protoreflect.EnumNumber(n))
		}
	case protoreflect.Int32Kind:
		if n, ok := toInt32(value); ok {
			return protoreflect.ValueOfInt32(n)
		}
	case protoreflect.Int64Kind:
		if n, err := strconv.ParseInt(Text(value), 10, 64); err == nil {
			return protoreflect.ValueOfInt64(n)
		}
	case protoreflect.Uint64Kind:
		if n, err := strconv.ParseUint(Text(value), 10, 64); err == nil {
			return protoreflect.ValueOfUint64(n)
		}
	case protoreflect.FloatKind:
		if x, err := strconv.ParseFloat(Text(value), 32); err == nil {
			return protoreflect.ValueOfFloat32(float32(x))
		}
	case protoreflect.DoubleKind:
		if x, err := strconv.ParseFloat(Text(value), 64); err == nil {
			return protoreflect.ValueOfFloat64(x)
		}
	default:
	}
	return protoreflect.Value{}
}

func toInt32(value any) (int32, bool) {
	if n, ok := value.(int32); ok {
		return n, true
	}
	n, err := strconv.ParseInt(Text(value), 10, 32)
	return int32(n), err == nil
}

// Text returns a string as it is and a number in decimal. Anything else is "".
func Text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return string(value)
	case int32:
		return strconv.Itoa(int(value))
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

func isZero(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case Object:
		for _, item := range value {
			if !isZero(item) {
				return false
			}
		}
		return true
	}
	return value == nil || value == false || value == ""
}
