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
	"strings"
)

// Object is a JSON object. Its values are Object, []any, string, bool, numbers, nil and config.Secret.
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
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return nil, errors.New("want one JSON object, got more after it")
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
