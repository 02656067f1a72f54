// Package doctree reads YAML and JSON into one compact tree that keeps positions, repeated keys and
// each scalar's text as it was typed, and writes such a tree out again.
package doctree

import (
	"fmt"
	"slices"
	"strings"
)

// The limits of a document. docs/files.md states them.
const (
	MaxBytes   = 256 << 20
	MaxDepth   = 200
	MaxValues  = 10_000_000
	MaxAliased = 2_000_000 // the values that aliases stand for, in all
)

// Kind is the sort of a Node.
type Kind uint8

// The kinds of Node.
const (
	Null    Kind = iota
	String       // text in any syntax
	Literal      // a number or a boolean, as it was typed
	Object
	Array
	Pending // a value that is not known yet; no parser makes one
)

// Position is a place in a document. Both parts count from 1, and columns count characters.
type Position struct{ Line, Column int32 }

// Node is a value. A member of an object also has a Key, and its position is the key's.
// Aliases share their Items, so a tree must not be changed in place.
type Node struct {
	Key   string
	Text  string
	Items []Node
	Position
	Kind Kind
	// Anchors says that the value, or one inside it, has a YAML anchor.
	Anchors bool
	// Sensitive says that the value must not be shown; no parser sets it.
	Sensitive bool
	// sorted says that the members are in the order of their keys.
	sorted bool
}

// fewMembers is the most members that are quick to search one by one.
const fewMembers = 32

// SortLargeObjects puts the members of large objects in the order of their keys, so that Get takes
// logarithmic time at any depth. Repeated keys keep their order.
func (n *Node) SortLargeObjects() {
	if n.Kind == Object && len(n.Items) > fewMembers {
		slices.SortStableFunc(n.Items, func(a, b Node) int { return strings.Compare(a.Key, b.Key) })
		n.sorted = true
	}
	for i := range n.Items {
		n.Items[i].SortLargeObjects()
	}
}

// WithItems returns a copy of n that has other items.
func (n *Node) WithItems(items []Node) Node {
	return Node{Key: n.Key, Items: items, Position: n.Position, Kind: n.Kind, Sensitive: n.Sensitive}
}

// Get follows keys through objects. It returns nil if one is missing, or if n is nil.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.member(key)
	}
	return n
}

func (n *Node) member(key string) *Node {
	if !n.Is(Object) {
		return nil
	}
	if n.sorted {
		i, found := slices.BinarySearchFunc(n.Items, key, func(member Node, key string) int { return strings.Compare(member.Key, key) })
		if !found {
			return nil
		}
		return &n.Items[i]
	}
	for i := range n.Items {
		if n.Items[i].Key == key {
			return &n.Items[i]
		}
	}
	return nil
}

// At returns an item of an array, or nil.
func (n *Node) At(i int) *Node {
	if n.Is(Array) && i < len(n.Items) {
		return &n.Items[i]
	}
	return nil
}

// Is reports whether n is of a kind. A nil node is Null.
func (n *Node) Is(kind Kind) bool {
	if n == nil {
		return kind == Null
	}
	return n.Kind == kind
}

// IsScalar reports whether n has a Text.
func (n *Node) IsScalar() bool { return n.Is(String) || n.Is(Literal) }

// Value returns a scalar's text, or "" for any other node and for nil.
func (n *Node) Value() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// All returns the members or items, or nothing for nil.
func (n *Node) All() []Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Error is why a document cannot be read. A part of the position that is not known is 0.
type Error struct {
	Position
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an Error at a position.
func Errorf(at Position, format string, args ...any) error {
	return &Error{at, fmt.Sprintf(format, args...)}
}

func tooDeep(at Position) error {
	return Errorf(at, "nesting is deeper than the limit of %d levels", MaxDepth)
}

// checkCount refuses too many values before any memory goes to them. Each takes one of the marks.
func checkCount(text string, marks ...string) error {
	count := 0
	for i := 0; i < len(marks) && len(text) > MaxValues; i++ {
		count += strings.Count(text, marks[i])
	}
	if count > MaxValues {
		return Errorf(Position{}, "there are more values than the limit of %d", MaxValues)
	}
	return nil
}
