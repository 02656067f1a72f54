package doctree

import (
	"errors"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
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
	// A builder of the right size holds the text once, where io.ReadAll would copy it twice.
	var all strings.Builder
	all.Grow(sizeOf(r))
	if _, err := io.Copy(&all, io.LimitReader(r, MaxBytes+1)); err != nil {
		return "", err
	}
	if all.Len() > MaxBytes {
		return "", Errorf(Position{}, "the input is larger than the limit of %d MiB", MaxBytes>>20)
	}
	text, err := withoutBOM(all.String())
	if err != nil {
		return "", err
	}
	if strings.HasPrefix(text, "PK\x03\x04") {
		return "", ErrArchive
	}
	if at := firstNonText(text); at >= 0 {
		return "", Errorf(newCursor(text).seek(at), "the input is not text in UTF-8, or in UTF-16 with a byte order mark")
	}
	return text, nil
}

// withoutBOM returns text in UTF-8, given that a byte order mark tells its encoding if it has one.
func withoutBOM(text string) (string, error) {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(text)
	}
	return strings.TrimPrefix(text, "\ufeff"), nil
}

// sizeOf returns how much a reader is likely to give, or 0 if it does not tell.
func sizeOf(r io.Reader) int {
	switch sized := r.(type) {
	case interface{ Len() int }:
		return min(max(sized.Len(), 0), MaxBytes)
	case fs.File:
		if info, err := sized.Stat(); err == nil {
			return int(min(max(info.Size(), 0), MaxBytes))
		}
	}
	return 0
}

func firstNonText(text string) int {
	if utf8.ValidString(text) {
		return strings.IndexByte(text, 0)
	}
	return strings.IndexRune(text, utf8.RuneError)
}
