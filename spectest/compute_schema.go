package spectest

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// computeTypes is computeFields by the field's name.
var computeTypes = func() map[string]fieldType {
	types := map[string]fieldType{}
	for typ, fields := range computeFields {
		for field := range strings.FieldsSeq(fields) {
			types[field] = typ
		}
	}
	return types
}()

// canonicalCompute returns a copy of doc without nulls, empty lists and empty
// maps. Compute keeps false, 0 and "": all its fields have presence.
func canonicalCompute(doc object) (object, error) {
	out := make(object, len(doc))
	for _, field := range sortedKeys(doc) {
		if doc[field] == nil {
			continue
		}
		value, err := computeTypes[field].canonical(doc[field])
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
	switch t {
	case stringType:
		if s, ok := value.(string); ok {
			return s, nil
		}
	case boolType:
		if b, ok := value.(bool); ok {
			return b, nil
		}
	case int32Type, uint32Type, int64Type, floatType, doubleType:
		if n, ok := t.number(textOf(value)); ok {
			return n, nil
		}
	case objectType:
		if doc, ok := value.(object); ok {
			return canonicalCompute(doc)
		}
	case mapType:
		if entries, ok := value.(object); ok {
			return canonicalMap(entries)
		}
	case stringsType:
		if list, ok := value.([]any); ok {
			return stringType.canonicalList(list)
		}
	case objectsType:
		if list, ok := value.([]any); ok {
			return objectType.canonicalList(list)
		}
	default:
		return clone(value), nil
	}
	return nil, mismatch(string(t), value)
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
		if out[i], err = t.canonical(element); err != nil {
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
			return nil, mismatch(string(mapType), entries)
		}
	}
	return cloneObject(entries), nil
}

// messagesOf returns doc and the messages in it, at any depth. It passes over
// maps, whose keys are the user's and could look like fields.
func messagesOf(doc object) []object {
	found := []object{doc}
	for _, field := range sortedKeys(doc) {
		if typ := computeTypes[field]; typ != objectType && typ != objectsType {
			continue
		}
		for _, message := range valuesAt[object](doc, field) {
			found = append(found, messagesOf(message)...)
		}
	}
	return found
}
