// Package redact hides a resource's sensitive values in what is printed about it.
package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// Mark is shown in the place of a sensitive value.
const Mark = "(sensitive)"

// Secrets are the sensitive values of one resource, known both by their places and by their text.
// The place finds a value in any form, and the live value that it replaces. The text finds it where
// it is a part of something else, such as a URL. The zero value has none.
type Secrets struct {
	root place
	// wireKeys are what request bodies call the places, in lower case.
	wireKeys map[string]bool
	texts    map[string]bool
	lengths  []int // of texts, ascending
}

// place is a part of a model that is sensitive or holds one that is. It stands for that part in every
// item of a list, because the live resource may have the items in another order.
type place struct {
	sensitive bool
	inner     map[string]*place // by field name or map key
}

// AddPlace marks a model path. WirePath is that of its last field.
func (s *Secrets) AddPlace(path []fieldpath.Segment, wirePath string) {
	at, key := &s.root, wirePath[strings.LastIndexByte(wirePath, '.')+1:]
	for _, segment := range path {
		if segment.Kind == fieldpath.IndexSegment {
			continue
		}
		if segment.Kind == fieldpath.KeySegment {
			key = segment.Name
		}
		if at.inner == nil {
			at.inner = map[string]*place{}
		}
		if at.inner[segment.Name] == nil {
			at.inner[segment.Name] = &place{}
		}
		at = at.inner[segment.Name]
	}
	at.sensitive = true
	if s.wireKeys == nil {
		s.wireKeys = map[string]bool{}
	}
	s.wireKeys[strings.ToLower(key)] = true
}

// AddText marks a value.
func (s *Secrets) AddText(text string) {
	if text == "" {
		return
	}
	if s.texts == nil {
		s.texts = map[string]bool{}
	}
	s.texts[text] = true
	if at, known := slices.BinarySearch(s.lengths, len(text)); !known {
		s.lengths = slices.Insert(s.lengths, at, len(text))
	}
}

// find returns the place of a path, or the sensitive one around it. It is nil if nothing there is sensitive.
func (s *Secrets) find(path []fieldpath.Segment) *place {
	at := &s.root
	for i, segment := range path {
		// A key with more after it, or one that the place lacks, may name an item of a list.
		mayBeItem := segment.Kind == fieldpath.KeySegment && (i < len(path)-1 || at.inner[segment.Name] == nil)
		switch {
		case at.sensitive, segment.Kind == fieldpath.IndexSegment, mayBeItem:
		case at.inner[segment.Name] == nil:
			return nil
		default:
			at = at.inner[segment.Name]
		}
	}
	return at
}

// Covers reports whether the value at a model path is sensitive.
func (s *Secrets) Covers(path string) bool {
	segments, _ := fieldpath.Parse(path)
	at := s.find(segments)
	return at != nil && at.sensitive
}

// Path hides, in a model path, the keys of a sensitive map and the sensitive names of items.
func (s *Secrets) Path(path string) string {
	segments, err := fieldpath.Parse(path)
	if err != nil {
		return path
	}
	for i, segment := range segments {
		if segment.Kind != fieldpath.KeySegment {
			continue
		}
		if outer := s.find(segments[:i]); s.texts[segment.Name] || (outer != nil && outer.sensitive) {
			segments[i].Name = Mark
		}
	}
	return fieldpath.Join(segments)
}

// Text hides the values in any text. It leaves longer words and numbers alone, so a secret 1 does
// not garble "at most 10".
func (s *Secrets) Text(text string) string {
	var out strings.Builder
	for at := 0; at < len(text); {
		if length := s.lengthAt(text, at); length > 0 {
			out.WriteString(Mark)
			at += length
		} else {
			out.WriteByte(text[at])
			at++
		}
	}
	return out.String()
}

// lengthAt returns the length of the longest value that starts at an offset, or 0.
func (s *Secrets) lengthAt(text string, start int) int {
	if isInsideWord(text, start) {
		return 0
	}
	for _, length := range slices.Backward(s.lengths) {
		if end := start + length; end <= len(text) && !isInsideWord(text, end) && s.texts[text[start:end]] {
			return length
		}
	}
	return 0
}

func isInsideWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return unicode.In(before, unicode.Letter, unicode.Digit) && unicode.In(after, unicode.Letter, unicode.Digit)
}
