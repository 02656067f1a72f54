package wire

import (
	"slices"

	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// IsOutput reports whether Google's protos mark a field as one that only Google sets.
func IsOutput(field protoreflect.FieldDescriptor) bool {
	behaviours, _ := proto.GetExtension(field.Options(), annotations.E_FieldBehavior).([]annotations.FieldBehavior)
	return slices.Contains(behaviours, annotations.FieldBehavior_OUTPUT_ONLY)
}

// WithoutOutputs returns a copy of a message's object that lacks its outputs, at any depth.
func WithoutOutputs(object Object, message protoreflect.MessageDescriptor) Object {
	settings := make(Object, len(object))
	for key, value := range object {
		switch field := message.Fields().ByJSONName(key); {
		case field == nil:
			settings[key] = value
		case !IsOutput(field):
			settings[key] = withoutOutputs(value, field)
		}
	}
	return settings
}

func withoutOutputs(value any, field protoreflect.FieldDescriptor) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = withoutOutputs(item, field)
		}
		return items
	case Object:
		if field.Message() != nil && !field.IsMap() {
			return WithoutOutputs(value, field.Message())
		}
	}
	return value
}
