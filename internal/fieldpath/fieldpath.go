// Package fieldpath builds and compares paths such as node_pools[0].node_config.labels["team"].
package fieldpath

import (
	"fmt"
	"strconv"
	"strings"
)

// Child is the path of a field, or of a relative path, inside parent.
func Child(parent, name string) string {
	if parent == "" || name == "" || name[0] == '[' {
		return parent + name
	}
	return parent + "." + name
}

// Index is the path of a list item.
func Index(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// Key is the path of a map entry. Quoting keeps control characters out of messages.
func Key(m, key string) string { return m + "[" + strconv.Quote(key) + "]" }

// Covers reports whether inner is outer or lies inside it.
func Covers(outer, inner string) bool {
	rest, ok := strings.CutPrefix(inner, outer)
	return ok && (rest == "" || outer == "" || rest[0] == '.' || rest[0] == '[')
}

// Inside returns those of paths that lie strictly inside parent, relative to it.
func Inside(parent string, paths []string) []string {
	var inside []string
	for _, path := range paths {
		if path != parent && Covers(parent, path) {
			inside = append(inside, strings.TrimPrefix(path[len(parent):], "."))
		}
	}
	return inside
}

// Kind tells the parts of a path apart.
type Kind int

// The kinds of Segment.
const (
	FieldSegment Kind = iota
	IndexSegment
	KeySegment
)

// Segment is one part of a path. Name holds a field's name or a map key.
type Segment struct {
	Kind  Kind
	Name  string
	Index int
}

// Join is the inverse of Parse.
func Join(segments []Segment) string {
	path := ""
	for _, s := range segments {
		switch s.Kind {
		case FieldSegment:
			path = Child(path, s.Name)
		case IndexSegment:
			path = Index(path, s.Index)
		case KeySegment:
			path = Key(path, s.Name)
		}
	}
	return path
}

// Parse splits a path into its segments.
func Parse(path string) ([]Segment, error) {
	segments := make([]Segment, 0, 1+strings.Count(path, ".")+strings.Count(path, "["))
	for rest := "." + path; rest != ""; {
		var ok bool
		var s Segment
		s, rest, ok = cut(rest)
		if !ok {
			return nil, fmt.Errorf(`must be a path such as node_pools[0].node_config.labels["team"], got %q`, path)
		}
		segments = append(segments, s)
	}
	return segments, nil
}

func cut(path string) (s Segment, rest string, ok bool) {
	switch {
	case path[0] == '.':
		end := strings.IndexAny(path[1:], ".[")
		if end < 0 {
			end = len(path) - 1
		}
		return Segment{Name: path[1 : 1+end]}, path[1+end:], end > 0
	case strings.HasPrefix(path, `["`):
		quoted, err := strconv.QuotedPrefix(path[1:])
		key, _ := strconv.Unquote(quoted)
		rest, ok = strings.CutPrefix(path[1+len(quoted):], "]")
		return Segment{Kind: KeySegment, Name: key}, rest, ok && err == nil
	default:
		digits, rest, closed := strings.Cut(path[1:], "]")
		i, err := strconv.Atoi(digits)
		return Segment{Kind: IndexSegment, Index: i}, rest, path[0] == '[' && closed && err == nil && i >= 0
	}
}

// Set is a set of paths. The zero value is empty.
type Set struct {
	paths   map[string]struct{}
	holders map[string]struct{} // each path that has one of the set's inside it
}

// Add puts path in the set, along with the form that has [*] for its last index.
func (s *Set) Add(path string) {
	if s.paths == nil {
		s.paths, s.holders = map[string]struct{}{}, map[string]struct{}{}
	}
	s.paths[path] = struct{}{}
	for i := range len(path) {
		if path[i] == '.' || path[i] == '[' {
			s.holders[path[:i]] = struct{}{}
		}
	}
	segments, _ := Parse(path)
	for i := len(segments) - 1; i >= 0; i-- {
		if segments[i].Kind == IndexSegment {
			s.paths[Child(Join(segments[:i])+"[*]", Join(segments[i+1:]))] = struct{}{}
			return
		}
	}
}

// Covers reports whether path, or something that holds it, is in the set.
// In path, a final index of [*] stands for any item.
func (s *Set) Covers(path string) bool {
	if len(s.paths) == 0 {
		return false
	}
	for i := range len(path) + 1 {
		if i == len(path) || path[i] == '.' || path[i] == '[' {
			if _, ok := s.paths[path[:i]]; ok {
				return true
			}
		}
	}
	return false
}

// Overlaps is Covers, and also true if something inside path is in the set.
func (s *Set) Overlaps(path string) bool {
	_, holds := s.holders[path]
	return holds || s.Covers(path)
}

// WithoutIndexes drops list positions, so that an item can be recognised after it has moved.
func WithoutIndexes(path string) string {
	segments, _ := Parse(path)
	var kept []Segment
	for _, s := range segments {
		if s.Kind != IndexSegment {
			kept = append(kept, s)
		}
	}
	return Join(kept)
}
