package spectest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An object is decoded JSON, with numbers as json.Number. The functions here
// address it by dotted paths, and read a missing or mistyped value as zero, so
// that no input can make them panic.
type object = map[string]any

func parseObject(raw []byte) (object, error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var doc object
	if err := decoder.Decode(&doc); err != nil {
		return nil, fmt.Errorf("invalid JSON: %w", err)
	}
	if _, err := decoder.Token(); doc == nil || !errors.Is(err, io.EOF) {
		return nil, errors.New("invalid JSON: want one object")
	}
	return doc, nil
}

// literal parses JSON that is written in this package.
func literal(source string) object {
	doc, err := parseObject([]byte(source))
	if err != nil {
		panic(err)
	}
	return doc
}

func get(doc object, path string) any {
	var value any = doc
	for field := range strings.SplitSeq(path, ".") {
		parent, _ := value.(object)
		value = parent[field]
	}
	return value
}

func has(doc object, path string) bool { return get(doc, path) != nil }

func isTrue(doc object, path string) bool { return get(doc, path) == true }

func child(doc object, path string) object {
	value, _ := get(doc, path).(object)
	return value
}

// text reads a string, or the digits of a number.
func text(doc object, path string) string { return textOf(get(doc, path)) }

func textOf(value any) string {
	if n, ok := value.(json.Number); ok {
		return n.String()
	}
	s, _ := value.(string)
	return s
}

func integer(doc object, path string) int {
	n, _ := strconv.Atoi(text(doc, path))
	return n
}

func number(n int) json.Number { return json.Number(strconv.Itoa(n)) }

// items returns the elements of a list that are of type T.
func items[T any](doc object, path string) []T {
	list, _ := get(doc, path).([]any)
	var out []T
	for _, element := range list {
		if item, ok := element.(T); ok {
			out = append(out, item)
		}
	}
	return out
}

// valuesAt returns the values of type T at a path, which may run through lists
// and end in one.
func valuesAt[T any](value any, path string) []T {
	var out []T
	if list, ok := value.([]any); ok {
		for _, element := range list {
			out = append(out, valuesAt[T](element, path)...)
		}
		return out
	}
	if doc, ok := value.(object); ok && path != "" {
		field, rest, _ := strings.Cut(path, ".")
		return valuesAt[T](doc[field], rest)
	}
	if found, ok := value.(T); ok && path == "" {
		return []T{found}
	}
	return nil
}

func listOf[T any](elements []T) []any {
	out := make([]any, len(elements))
	for i, element := range elements {
		out[i] = element
	}
	return out
}

// set stores a value and makes its parents. A nil value deletes.
func set(doc object, path string, value any) {
	field, rest, nested := strings.Cut(path, ".")
	if !nested {
		if value == nil {
			delete(doc, field)
		} else {
			doc[field] = value
		}
		return
	}
	next, ok := doc[field].(object)
	if !ok {
		if value == nil {
			return
		}
		next = object{}
		doc[field] = next
	}
	set(next, rest, value)
}

// fillIn sets each path in defaults that doc lacks, parents first. A nil doc is
// a block that is absent, and stays so.
func fillIn(doc, defaults object) {
	if doc == nil {
		return
	}
	for _, path := range sortedKeys(defaults) {
		if !has(doc, path) {
			set(doc, path, clone(defaults[path]))
		}
	}
}

// dropEmpty deletes the objects at paths if they have no fields.
func dropEmpty(doc object, paths ...string) {
	for _, path := range paths {
		if len(child(doc, path)) == 0 {
			set(doc, path, nil)
		}
	}
}

// include adds the values that a list of strings lacks.
func include(doc object, path string, values ...string) {
	list := items[string](doc, path)
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	set(doc, path, listOf(list))
}

// exclude removes values from a list of strings.
func exclude(doc object, path string, values ...string) {
	if list := items[string](doc, path); list != nil {
		set(doc, path, listOf(slices.DeleteFunc(list, func(s string) bool { return slices.Contains(values, s) })))
	}
}

func sortedKeys(doc object) []string {
	keys := slices.AppendSeq(make([]string, 0, len(doc)), maps.Keys(doc))
	slices.Sort(keys)
	return keys
}

func clone(value any) any {
	switch value := value.(type) {
	case object:
		return cloneObject(value)
	case []any:
		out := make([]any, len(value))
		for i, element := range value {
			out[i] = clone(element)
		}
		return out
	}
	return value
}

func cloneObject(doc object) object {
	out := make(object, len(doc))
	for field, value := range doc {
		out[field] = clone(value)
	}
	return out
}

// mergePatch applies an RFC 7386 patch.
func mergePatch(doc, patch object) {
	for field, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(doc, field)
		case object:
			target, ok := doc[field].(object)
			if !ok {
				target = object{}
				doc[field] = target
			}
			mergePatch(target, value)
		default:
			doc[field] = clone(value)
		}
	}
}

// overlay copies src into dst, merging objects to the given depth and replacing
// whatever lies below it.
func overlay(dst, src object, depth int) {
	for field, value := range src {
		from, fromObject := value.(object)
		to, toObject := dst[field].(object)
		if depth > 1 && fromObject && toObject {
			overlay(to, from, depth-1)
		} else {
			dst[field] = clone(value)
		}
	}
}

// needs reports the first of the paths that doc lacks.
func needs(doc object, paths ...string) error {
	for _, path := range paths {
		if !has(doc, path) {
			return fmt.Errorf("%s is required", path)
		}
	}
	return nil
}
