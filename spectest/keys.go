package spectest

import (
	"fmt"
	"slices"
	"strings"
)

// A keySet says whether a message has a field, and returns the keySet of the
// field's value. That is nil where the keys are not fields, as in a map.
type keySet func(field string) (inner keySet, ok bool)

// An unknownKey is a field of a request that Google's message lacks.
type unknownKey struct {
	parent      object
	field, path string
}

// refusal keeps the fake from storing a misspelt key, reading it back, and so agreeing with any client.
func (k unknownKey) refusal() error {
	return fmt.Errorf("unknown field %q; if Google has added it, give it to the resource with Server.Patch first", k.path)
}

// unknownKeys passes over a field that one of the held documents has already,
// which is taken to be newer than the fake.
func unknownKeys(keys keySet, request object, held []object, prefix string) []unknownKey {
	var found []unknownKey
	for _, field := range sortedKeys(request) {
		inner, ok := keys(field)
		if !ok && !slices.ContainsFunc(held, func(doc object) bool { return doc[field] != nil }) {
			found = append(found, unknownKey{request, field, prefix + field})
		}
		if inner == nil {
			continue
		}
		heldInside := valuesAt[object](listOf(held), field)
		for _, message := range valuesAt[object](request[field], "") {
			found = append(found, unknownKeys(inner, message, heldInside, prefix+field+".")...)
		}
	}
	return found
}

// checkKeys refuses an update that has an unknown key.
func checkKeys(keys keySet, request object, held ...object) error {
	if unknown := unknownKeys(keys, request, held, ""); len(unknown) > 0 {
		return unknown[0].refusal()
	}
	return nil
}

// screenKeys is checkKeys for a Compute message, but it deletes from request a key that
// some other message has. Terraform sends those, such as a fingerprint for a network,
// so Google must ignore them.
func (t fieldType) screenKeys(request object, held ...object) error {
	for _, unknown := range unknownKeys(t.keys(), request, held, "") {
		if !isComputeField(unknown.field) {
			return unknown.refusal()
		}
		delete(unknown.parent, unknown.field)
	}
	return nil
}

func isComputeField(name string) bool {
	for _, fields := range computeMessages() {
		if _, ok := fields[name]; ok {
			return true
		}
	}
	return name == "deleteBgpAlwaysCompareMed" // Terraform's own, which it sends too
}

// protoKeys has the fields of a message, which may be nil, and the paths in restOnly.
func protoKeys(message schema, restOnly []string) keySet {
	return func(name string) (keySet, bool) {
		if slices.Contains(restOnly, camelCase(name)) {
			return nil, true
		}
		var below []string
		for _, path := range restOnly {
			if rest, ok := strings.CutPrefix(path, camelCase(name)+"."); ok {
				below = append(below, rest)
			}
		}
		switch field := fieldOf(message, name); {
		case field == nil && below == nil:
			return nil, false
		case field == nil:
			return protoKeys(nil, below), true
		case field.IsMap() || field.Message() == nil:
			return nil, true
		default:
			return protoKeys(field.Message(), below), true
		}
	}
}

// keys has the fields of a Compute message.
func (t fieldType) keys() keySet {
	return func(name string) (keySet, bool) {
		typ, ok := t.fields()[name]
		if typ.element().fields() == nil {
			return nil, ok
		}
		return typ.element().keys(), true
	}
}
