package doctree

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrArchive means that the input is a zip file.
var ErrArchive = errors.New("the input is a zip archive, not text")

// Read parses one document. In JSON, the top-level members named in skip are left without a value,
// which saves the memory for parts that the caller does not need.
//
// If more follows a JSON document, that document comes with the error.
func Read(r io.Reader, skip ...string) (*Node, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	switch start := strings.TrimLeft(text, space); {
	case isJSON(start):
		// Comments are rare, so they are looked for only after a failure.
		root, err := readJSON(text, text, skip)
		if e, ok := errors.AsType[*Error](err); ok && e.Line > 0 {
			if strict := strictJSON(text); strict != text {
				return readJSON(text, strict, skip)
			}
		}
		return root, err
	case strings.HasPrefix(start, "{") || strings.HasPrefix(start, "/"):
		if strict := strictJSON(text); isJSON(strict) {
			return readJSON(text, strict, skip)
		}
	}
	return readYAML(text)
}

func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > MaxBytes {
		return "", Errorf(Position{}, "the input is larger than the limit of %d MiB", MaxBytes>>20)
	}
	text := string(data)
	if strings.HasPrefix(text, "PK\x03\x04") {
		return "", ErrArchive
	}
	if at := firstNonText(text); at >= 0 {
		return "", Errorf(newCursor(text).seek(at), "the input is not text in UTF-8, or in UTF-16 with a byte order mark")
	}
	return text, nil
}

func firstNonText(text string) int {
	if utf8.ValidString(text) {
		return strings.IndexByte(text, 0)
	}
	return strings.IndexRune(text, utf8.RuneError)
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
