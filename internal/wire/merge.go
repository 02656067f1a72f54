package wire

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/ref"
)

// Leaf is one statement of a merge patch: a value, a list, a null or an empty object.
type Leaf struct {
	Keys  []string
	Value any
}

// Leaves returns the statements of a merge patch, in the order of their keys.
func Leaves(patch Object) []Leaf { return appendLeaves(nil, nil, patch) }

func appendLeaves(leaves []Leaf, above []string, object Object) []Leaf {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		keys := append(slices.Clip(above), key)
		if inner := asObject(object[key]); len(inner) > 0 {
			leaves = appendLeaves(leaves, keys, inner)
		} else {
			leaves = append(leaves, Leaf{keys, object[key]})
		}
	}
	return leaves
}

// In returns what an object holds at the leaf's keys, or nil.
func (l Leaf) In(object Object) any {
	var value any = object
	for _, key := range l.Keys {
		value = asObject(value)[key]
	}
	return value
}

// Path returns the keys as a field path.
func (l Leaf) Path() string {
	var path strings.Builder
	for _, key := range l.Keys {
		if IsName(key) {
			path.WriteString("." + key)
		} else {
			path.WriteString("[" + strconv.Quote(key) + "]")
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

// IsName reports whether a key can be the name of a field, and not only the key of a map.
func IsName(key string) bool {
	isLetter := func(r rune) bool { return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') }
	return key != "" && isLetter(rune(key[0])) && !strings.ContainsFunc(key, func(r rune) bool { return !isLetter(r) && (r < '0' || r > '9') })
}

// PatchOf is the inverse of Leaves. Where two leaves clash, the later one stands.
func PatchOf(leaves []Leaf) Object {
	patch := Object{}
	for _, leaf := range leaves {
		object, last := patch, len(leaf.Keys)-1
		for _, key := range leaf.Keys[:last] {
			if asObject(object[key]) == nil {
				object[key] = Object{}
			}
			object = asObject(object[key])
		}
		switch key := leaf.Keys[last]; {
		case asObject(leaf.Value) == nil:
			object[key] = leaf.Value
		case asObject(object[key]) == nil:
			object[key] = Object{}
		}
	}
	return patch
}

// Merge returns a copy of object with a merge patch (RFC 7386) applied.
func Merge(object, patch Object) Object {
	merged := make(Object, len(object)+len(patch))
	maps.Copy(merged, object)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case Object:
			merged[key] = Merge(asObject(merged[key]), value)
		default:
			merged[key] = value
		}
	}
	return merged
}

// Satisfies reports whether a live value says all that a wanted one does. Google leaves out zeros,
// writes large numbers as strings, turns paths into URLs, and adds defaults to the items of a list.
func Satisfies(live, want any) bool {
	switch want := want.(type) {
	case nil:
		return IsBlank(live)
	case Object:
		for key, value := range want {
			if !Satisfies(asObject(live)[key], value) {
				return false
			}
		}
		return len(want) > 0 || asObject(live) != nil
	case []any:
		items, _ := live.([]any)
		return slices.EqualFunc(items, want, Satisfies)
	case bool:
		return want == (live == true)
	}
	if live == nil {
		return want == "" || isZeroNumber(want)
	}
	a, b := Text(live), Text(want)
	_, isText := want.(string)
	if isText {
		return a == b || (strings.Contains(b, "/") && strings.HasPrefix(a, "https://") && ref.Same(a, b))
	}
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return a == b || (errA == nil && errB == nil && x == y && strings.ContainsAny(a+b, ".eE"))
}

// IsBlank reports whether a value holds nothing but zeros and unspecified enums, at any depth.
func IsBlank(value any) bool {
	switch value := value.(type) {
	case Object:
		for _, inner := range value {
			if !IsBlank(inner) {
				return false
			}
		}
		return true
	case string:
		return value == "" || value == "0" || strings.HasSuffix(value, "UNSPECIFIED")
	}
	return IsZero(value) || isZeroNumber(value)
}

func isZeroNumber(value any) bool {
	_, isText := value.(string)
	x, err := strconv.ParseFloat(Text(value), 64)
	return !isText && err == nil && x == 0
}
