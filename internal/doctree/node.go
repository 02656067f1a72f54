// Package doctree reads YAML and JSON into one compact tree that keeps positions, repeated keys and
// each scalar's text as it was typed, and writes such a tree out again.
package doctree

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a document. docs/files.md states them.
const (
	MaxBytes   = 256 << 20
	MaxDepth   = 200
	MaxValues  = 10_000_000
	MaxAliased = 4_000_000 // the values that aliases stand for, in all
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
}

// Get follows keys through objects. It returns nil if one is missing, or if n is nil.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.member(key)
	}
	return n
}

func (n *Node) member(key string) *Node {
	if n.Is(Object) {
		for i := range n.Items {
			if n.Items[i].Key == key {
				return &n.Items[i]
			}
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

func tooMany(at Position) error {
	return Errorf(at, "there are more values than the limit of %d", MaxValues)
}

// Read parses one document. In JSON, the top-level members named in skip are left without a value,
// which saves the memory for parts that the caller does not need.
func Read(r io.Reader, skip ...string) (*Node, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, Errorf(Position{}, "the input is larger than the limit of %d MiB", MaxBytes>>20)
	}
	text := string(data)
	if at := firstNonText(text); at >= 0 {
		return nil, Errorf(newCursor(text).seek(at), "the input is not text in UTF-8, or in UTF-16 with a byte order mark")
	}
	if isJSON(text) {
		return readJSON(text, skip)
	}
	return readYAML(text)
}

func firstNonText(text string) int {
	if utf8.ValidString(text) {
		return strings.IndexByte(text, 0)
	}
	return strings.IndexRune(text, utf8.RuneError)
}

// isJSON looks for an object with a quoted key. The YAML parser is slower, and refuses some JSON.
func isJSON(text string) bool {
	const space = " \t\r\n"
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, space), "{")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, space), `"`)
}

// cursor turns offsets into positions. It only moves forward, so a whole document costs one pass.
type cursor struct {
	text   string
	offset int
	at     Position
}

func newCursor(text string) *cursor { return &cursor{text: text, at: Position{1, 1}} }

func (c *cursor) seek(offset int) Position {
	for offset = min(offset, len(c.text)); c.offset < offset; c.offset++ {
		switch b := c.text[c.offset]; {
		case b == '\n', b == '\r' && !strings.HasPrefix(c.text[c.offset+1:], "\n"):
			c.at = Position{c.at.Line + 1, 1}
		case utf8.RuneStart(b):
			c.at.Column++
		}
	}
	return c.at
}
