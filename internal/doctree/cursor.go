package doctree

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// cursor turns offsets into positions. It only moves forward, so a whole document costs one pass.
type cursor struct {
	text   string
	offset int
	at     Position
	// nextLine is where the next line starts, or is past the end of the text if there is none.
	nextLine int
	// hasReturns says that a carriage return may end a line, and ascii that a byte is a column.
	hasReturns, ascii bool
}

func newCursor(text string) *cursor {
	c := &cursor{text: text, at: Position{1, 1}, hasReturns: strings.Contains(text, "\r"), ascii: isASCII(text)}
	c.findNextLine()
	return c
}

func isASCII(text string) bool {
	// Eight bytes at a time are several times as quick as one.
	var bits uint64
	for ; len(text) >= 8; text = text[8:] {
		bits |= binary.LittleEndian.Uint64([]byte(text[:8]))
	}
	return bits&0x8080808080808080 == 0 && utf8.RuneCountInString(text) == len(text)
}

func (c *cursor) findNextLine() {
	rest := c.text[c.offset:]
	var end int
	if c.hasReturns {
		end = strings.IndexAny(rest, "\r\n")
	} else {
		end = strings.IndexByte(rest, '\n')
	}
	switch {
	case end < 0:
		c.nextLine = len(c.text) + 1
	case strings.HasPrefix(rest[end:], "\r\n"):
		c.nextLine = c.offset + end + 2
	default:
		c.nextLine = c.offset + end + 1
	}
}

func (c *cursor) seek(offset int) Position {
	offset = max(min(offset, len(c.text)), c.offset)
	for c.nextLine <= offset {
		c.offset, c.at = c.nextLine, Position{c.at.Line + 1, 1}
		c.findNextLine()
	}
	columns := offset - c.offset
	if !c.ascii {
		columns = utf8.RuneCountInString(c.text[c.offset:offset])
	}
	c.offset = offset
	c.at.Column += int32(columns) //nolint:gosec // MaxBytes bounds it
	return c.at
}
