package spectest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
)

// A fieldType is the JSON type of a Compute field: a scalar, a message's name,
// or "[]" and one of those. The zero value takes anything.
type fieldType string

const (
	stringType fieldType = "string"
	boolType   fieldType = "boolean"
	int32Type  fieldType = "int32"
	uint32Type fieldType = "uint32"
	int64Type  fieldType = "int64"
	uint64Type fieldType = "uint64"
	floatType  fieldType = "float"
	doubleType fieldType = "double"
	mapType    fieldType = "map"
)

var scalarNames = map[fieldType]string{
	stringType: "a string",
	boolType:   "true or false",
	int32Type:  "a 32-bit integer",
	uint32Type: "an unsigned 32-bit integer",
	int64Type:  "a 64-bit integer",
	uint64Type: "an unsigned 64-bit integer",
	floatType:  "a 32-bit number",
	doubleType: "a number",
	mapType:    "an object of strings",
}

// computeMessageList stands in for Compute's protos, which are too big to link. Each
// line is a message's name and then its fields, as name:type. A setter's request goes
// by the setter's verb. TestComputeMessages writes it from the discovery document.
//
//go:embed compute_messages.txt
var computeMessageList string

var computeMessages = sync.OnceValue(func() map[fieldType]map[string]fieldType {
	messages := map[fieldType]map[string]fieldType{}
	for line := range strings.Lines(computeMessageList) {
		message, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		fields := map[string]fieldType{}
		for field := range strings.FieldsSeq(rest) {
			name, typ, _ := strings.Cut(field, ":")
			fields[name] = fieldType(typ)
		}
		if message != "" {
			messages[fieldType(message)] = fields
		}
	}
	return messages
})

// element returns the type of a list's items, or t itself if it is no list.
func (t fieldType) element() fieldType { return fieldType(strings.TrimPrefix(string(t), "[]")) }

// fields is nil unless t is a message.
func (t fieldType) fields() map[string]fieldType { return computeMessages()[t] }

// canonicalMessage returns a copy of doc without nulls, empty lists and empty
// maps. Compute keeps false, 0 and "": all its fields have presence.
func (t fieldType) canonicalMessage(doc object) (object, error) {
	out, fields := make(object, len(doc)), t.fields()
	for _, field := range sortedKeys(doc) {
		if doc[field] == nil {
			continue
		}
		value, err := fields[field].canonical(doc[field])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", field, err)
		}
		if value != nil {
			out[field] = value
		}
	}
	return out, nil
}

// canonical returns a copy of value as Compute prints it, or nil if it would not.
func (t fieldType) canonical(value any) (any, error) {
	switch {
	case t == "":
		return clone(value), nil
	case t != t.element():
		if list, ok := value.([]any); ok {
			return t.element().canonicalList(list)
		}
		return nil, mismatch("a list", value)
	case t.fields() != nil:
		if doc, ok := value.(object); ok {
			return t.canonicalMessage(doc)
		}
		return nil, mismatch("an object", value)
	default:
		return t.canonicalScalar(value)
	}
}

func (t fieldType) canonicalScalar(value any) (any, error) {
	switch t {
	case stringType:
		if s, ok := value.(string); ok {
			return s, nil
		}
	case boolType:
		if b, ok := value.(bool); ok {
			return b, nil
		}
	case mapType:
		if entries, ok := value.(object); ok {
			return canonicalMap(entries)
		}
	default:
		if n, ok := t.number(textOf(value)); ok {
			return n, nil
		}
	}
	return nil, mismatch(scalarNames[t], value)
}

// number reads digits, which may have come in quotes.
func (t fieldType) number(digits string) (_ any, ok bool) {
	switch t {
	case int32Type:
		n, err := strconv.ParseInt(digits, 10, 32)
		return number(int(n)), err == nil
	case uint32Type:
		n, err := strconv.ParseUint(digits, 10, 32)
		return json.Number(strconv.FormatUint(n, 10)), err == nil
	case uint64Type:
		n, err := strconv.ParseUint(digits, 10, 64)
		return strconv.FormatUint(n, 10), err == nil
	case int64Type:
		n, err := strconv.ParseInt(digits, 10, 64)
		return strconv.FormatInt(n, 10), err == nil
	}
	bits := 64
	if t == floatType {
		bits = 32
	}
	f, err := strconv.ParseFloat(digits, bits)
	return json.Number(strconv.FormatFloat(f, 'f', -1, bits)), err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}

func (t fieldType) canonicalList(list []any) (_ any, err error) {
	if len(list) == 0 {
		return nil, nil
	}
	out := make([]any, len(list))
	for i, element := range list {
		out[i], err = t.canonical(element)
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

func canonicalMap(entries object) (any, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	for _, entry := range entries {
		if _, ok := entry.(string); !ok {
			return nil, mismatch(scalarNames[mapType], entries)
		}
	}
	return cloneObject(entries), nil
}

// messagesIn returns doc and the messages in it, at any depth. It passes over
// maps, whose keys are the user's and could look like fields.
func (t fieldType) messagesIn(doc object) []object {
	found, fields := []object{doc}, t.fields()
	for _, field := range sortedKeys(doc) {
		inner := fields[field].element()
		if inner.fields() == nil {
			continue
		}
		for _, message := range valuesAt[object](doc, field) {
			found = append(found, inner.messagesIn(message)...)
		}
	}
	return found
}
