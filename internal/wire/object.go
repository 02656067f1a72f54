// Package wire holds REST bodies as JSON trees, and moves them in and out of protobuf messages.
//
// The tree is the library's one form for what is sent and read, because it can carry what
// Google's protos cannot: fields and enum values that they lack, nulls and empty lists.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

// Object is a JSON object. Its values are Object, []any, string, bool, numbers and nil.
type Object = map[string]any

// Parse reads a JSON object and keeps its numbers as written.
func Parse(data []byte) (Object, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var object Object
	if err := decoder.Decode(&object); err != nil {
		return nil, err
	}
	if object == nil {
		return nil, errors.New("want a JSON object, got null")
	}
	return object, nil
}

// Get returns the value at a dotted path, or nil.
func Get(object Object, path string) any {
	for {
		key, rest, nested := strings.Cut(path, ".")
		if !nested {
			return object[key]
		}
		object, _ = object[key].(Object)
		path = rest
	}
}

// As returns the value at a dotted path, or the zero T if there is none of that type.
func As[T any](object Object, path string) T {
	value, _ := Get(object, path).(T)
	return value
}

// Objects returns the objects in the list at a dotted path.
func Objects(object Object, path string) []Object {
	var objects []Object
	for _, item := range As[[]any](object, path) {
		if o, ok := item.(Object); ok {
			objects = append(objects, o)
		}
	}
	return objects
}

// Ensure returns the object at a dotted path, making it and its parents as needed.
func Ensure(object Object, path string) Object {
	for key := range strings.SplitSeq(path, ".") {
		child, ok := object[key].(Object)
		if !ok {
			child = Object{}
			object[key] = child
		}
		object = child
	}
	return object
}

// Set stores value at a dotted path and returns object.
func Set(object Object, path string, value any) Object {
	if i := strings.LastIndexByte(path, '.'); i >= 0 {
		Ensure(object, path[:i])[path[i+1:]] = value
	} else {
		object[path] = value
	}
	return object
}

// Without returns a copy of object that lacks the dotted path.
func Without(object Object, path string) Object {
	object = maps.Clone(object)
	key, rest, nested := strings.Cut(path, ".")
	if !nested {
		delete(object, key)
	} else if child, ok := object[key].(Object); ok {
		object[key] = Without(child, rest)
	}
	return object
}

// Strings returns a list in the tree's form.
func Strings(items []string) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

// Patch applies the difference between before and after to a copy of raw. Before and after hold
// only what a model knows, so whatever else Google put in raw survives an update.
func Patch(raw, before, after Object) Object {
	patched := make(Object, len(raw))
	maps.Copy(patched, raw)
	for key := range before {
		if _, kept := after[key]; !kept {
			delete(patched, key)
		}
	}
	for key, value := range after {
		patched[key] = patchValue(raw[key], before[key], value)
	}
	return patched
}

func patchValue(raw, before, after any) any {
	switch after := after.(type) {
	case Object:
		rawObject, _ := raw.(Object)
		beforeObject, _ := before.(Object)
		return Patch(rawObject, beforeObject, after)
	case []any:
		rawList, _ := raw.([]any)
		beforeList, _ := before.([]any)
		return patchList(rawList, beforeList, after)
	}
	if raw != nil && before == after {
		return raw
	}
	return after
}

// patchList keeps Google's form of every item that did not change.
func patchList(raw, before, after []any) []any {
	if len(raw) != len(before) {
		return after
	}
	// A tree's JSON has its keys in order, so equal items have equal text.
	key := func(item any) string {
		text, _ := json.Marshal(item)
		return string(text)
	}
	originals := make(map[string]any, len(before))
	for i, item := range slices.Backward(before) {
		originals[key(item)] = raw[i]
	}
	patched := slices.Clone(after)
	for i, item := range after {
		if original, ok := originals[key(item)]; ok {
			patched[i] = original
		}
	}
	return patched
}
