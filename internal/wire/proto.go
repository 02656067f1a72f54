package wire

import (
	"encoding/json"
	"strconv"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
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
