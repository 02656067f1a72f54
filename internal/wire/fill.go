package wire

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// Fill copies object into message, and returns the sorted paths of the values that the message
// cannot hold. It does the work of protojson.Unmarshal, which cannot name what it discards.
// It goes by way of the binary format, which is much faster than setting fields by protoreflect.
func Fill(message protoreflect.Message, object Object) []string {
	w := writers.Get().(*binary)
	defer writers.Put(w)
	w.data = w.data[:0]
	lost := w.fields(message.Descriptor(), object)
	if err := (proto.UnmarshalOptions{Merge: true, AllowPartial: true}).Unmarshal(w.data, message.Interface()); err != nil {
		return whole
	}
	slices.Sort(lost)
	return lost
}

// whole is the relative path of a value that is lost altogether.
var whole = []string{""}

// binary writes protobuf's binary format. Its methods return the relative paths of what they lose.
type binary struct{ data []byte }

var writers = sync.Pool{New: func() any { return new(binary) }}

func (w *binary) fields(message protoreflect.MessageDescriptor, object Object) (lost []string) {
	fields := message.Fields()
	for key, value := range object {
		field := fields.ByJSONName(key)
		if field == nil && !IsZero(value) {
			lost = append(lost, key)
		}
		if field == nil || value == nil {
			continue
		}
		for _, path := range w.field(field, value) {
			lost = append(lost, fieldpath.Child(key, path))
		}
	}
	return lost
}

func (w *binary) field(field protoreflect.FieldDescriptor, value any) (lost []string) {
	if field.Cardinality() != protoreflect.Repeated {
		return w.value(field, value)
	}
	if items, ok := value.([]any); ok && !field.IsMap() {
		for i, item := range items {
			for _, path := range w.value(field, item) {
				lost = append(lost, fieldpath.Child(fieldpath.Index("", i), path))
			}
		}
		return lost
	}
	entries, ok := value.(Object)
	if !ok || !field.IsMap() {
		return whole
	}
	for key, item := range entries {
		before, start := len(w.data), w.begin(field)
		missing := whole
		if w.text(field.MapKey(), key) {
			missing = w.value(field.MapValue(), item)
		}
		w.end(start)
		if slices.Equal(missing, whole) {
			w.data = w.data[:before]
		}
		for _, path := range missing {
			lost = append(lost, fieldpath.Child(fieldpath.Key("", key), path))
		}
	}
	return lost
}

// begin starts a nested message. Its length is not known yet, and gets a varint of fixed size.
func (w *binary) begin(field protoreflect.FieldDescriptor) (start int) {
	w.data = append(protowire.AppendTag(w.data, field.Number(), protowire.BytesType), 0x80, 0x80, 0x80, 0x80, 0)
	return len(w.data)
}

func (w *binary) end(start int) {
	for at, length := start-5, len(w.data)-start; length > 0; at, length = at+1, length>>7 {
		w.data[at] |= byte(length & 0x7f)
	}
}

func (w *binary) value(field protoreflect.FieldDescriptor, value any) []string {
	if object, ok := value.(Object); ok && field.Kind() == protoreflect.MessageKind {
		start := w.begin(field)
		lost := w.fields(field.Message(), object)
		w.end(start)
		return lost
	}
	if !w.scalar(field, value) {
		return whole
	}
	return nil
}

// scalar writes nothing, and returns false, if the field cannot hold value.
func (w *binary) scalar(field protoreflect.FieldDescriptor, value any) bool {
	switch field.Kind() {
	case protoreflect.StringKind:
		if secret, ok := value.(config.Secret); ok {
			return w.text(field, secret.String())
		}
		text, ok := value.(string)
		return ok && w.text(field, text)
	case protoreflect.BoolKind:
		on, ok := value.(bool)
		return ok && varint(w, field, protowire.EncodeBool(on))
	case protoreflect.EnumKind:
		name, _ := value.(string)
		if known := field.Enum().Values().ByName(protoreflect.Name(name)); known != nil {
			return varint(w, field, known.Number())
		}
		fallthrough
	case protoreflect.Int32Kind:
		n, ok := toInt32(value)
		return ok && varint(w, field, n)
	case protoreflect.Int64Kind:
		n, err := strconv.ParseInt(Text(value), 10, 64)
		return err == nil && varint(w, field, n)
	case protoreflect.Uint32Kind:
		n, err := strconv.ParseUint(Text(value), 10, 32)
		return err == nil && varint(w, field, n)
	case protoreflect.Uint64Kind:
		n, err := strconv.ParseUint(Text(value), 10, 64)
		return err == nil && varint(w, field, n)
	case protoreflect.FloatKind:
		x, err := strconv.ParseFloat(Text(value), 32)
		if err == nil {
			w.data = protowire.AppendFixed32(protowire.AppendTag(w.data, field.Number(), protowire.Fixed32Type), math.Float32bits(float32(x)))
		}
		return err == nil
	case protoreflect.DoubleKind:
		x, err := strconv.ParseFloat(Text(value), 64)
		if err == nil {
			w.data = protowire.AppendFixed64(protowire.AppendTag(w.data, field.Number(), protowire.Fixed64Type), math.Float64bits(x))
		}
		return err == nil
	case protoreflect.MessageKind:
		return w.wellKnown(field, value)
	default:
		return false
	}
}

func varint[N ~int32 | int64 | uint64](w *binary, field protoreflect.FieldDescriptor, n N) bool {
	w.data = protowire.AppendVarint(protowire.AppendTag(w.data, field.Number(), protowire.VarintType), uint64(n))
	return true
}

func (w *binary) text(field protoreflect.FieldDescriptor, text string) bool {
	if !utf8.ValidString(text) {
		return false
	}
	w.data = protowire.AppendString(protowire.AppendTag(w.data, field.Number(), protowire.BytesType), text)
	return true
}

// wellKnown writes one of the messages that JSON has as a scalar.
func (w *binary) wellKnown(field protoreflect.FieldDescriptor, value any) bool {
	var message proto.Message
	if name := field.Message().FullName(); name == "google.protobuf.Timestamp" {
		t, err := time.Parse(time.RFC3339Nano, Text(value))
		if err != nil {
			return false
		}
		message = timestamppb.New(t)
	} else {
		messageType, err := protoregistry.GlobalTypes.FindMessageByName(name)
		if err != nil {
			return false
		}
		message = messageType.New().Interface()
		if text, err := json.Marshal(value); err != nil || protojson.Unmarshal(text, message) != nil {
			return false
		}
	}
	data, err := proto.Marshal(message)
	if err == nil {
		w.data = protowire.AppendBytes(protowire.AppendTag(w.data, field.Number(), protowire.BytesType), data)
	}
	return err == nil
}

// IsZero reports whether a value says no more than leaving it out would.
func IsZero(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case Object:
		for _, item := range value {
			if !IsZero(item) {
				return false
			}
		}
		return true
	}
	return value == nil || value == false || value == ""
}
