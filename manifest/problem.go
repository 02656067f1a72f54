package manifest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
)

// Problem is one mistake in a file.
type Problem struct {
	// File is the name given to [WithFilename].
	File string `json:"file,omitzero"`
	// Line and Column count from 1. For a field that is missing they are those of its block.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Resource is the [Entry.Name], or empty for a problem outside any resource.
	Resource string `json:"resource"`
	// Field is the model's own path, such as node_pools[0].name, however the file spells it.
	// Outside a resource's properties it is the key in the file, such as "type" or "options.protect".
	Field   string       `json:"field"`
	Code    gcpspec.Code `json:"code"`
	Message string       `json:"message"`
	// Rule is the name to give [gcpspec.SkipRules]. It is empty for a check of a single field.
	Rule string `json:"rule,omitzero"`
}

// Error returns "file:line:column: resource: field: message", followed by the rule's name in
// brackets if there is one. Control characters are escaped.
func (p Problem) Error() string {
	line := place(p.File, p.Line, p.Column)
	if p.Resource != "" {
		line += p.Resource + ": "
	}
	return printable(line + gcpspec.FieldError{Field: p.Field, Message: p.Message, Rule: p.Rule}.Error())
}

// Problems is every mistake in a file, in the order of their positions.
type Problems []Problem

// Error returns one line for each problem.
func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = problem.Error()
	}
	return strings.Join(lines, "\n")
}

// place returns as much of "file:line:column: " as is known.
func place(file string, line, column int) string {
	var parts []string
	if file != "" {
		parts = append(parts, file)
	}
	for _, n := range []int{line, column} {
		if n > 0 {
			parts = append(parts, strconv.Itoa(n))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return strings.Join(parts, ":") + ": "
}

// unreadable words an error that leaves nothing to check.
func unreadable(file string, err error) error {
	if e, ok := errors.AsType[*doctree.Error](err); ok {
		return errors.New(printable(place(file, int(e.Line), int(e.Column)) + e.Message))
	}
	return fmt.Errorf("%s%w", printable(place(file, 0, 0)), err)
}

// printable escapes what a terminal would act on instead of showing.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// shorten cuts a key that is too long to repeat in a problem.
func shorten(key string) string {
	end := 200
	if len(key) <= end {
		return key
	}
	for !utf8.RuneStart(key[end]) {
		end--
	}
	return key[:end] + "..."
}

// fault is a problem before it has a file and a resource. Its position may still be zero.
type fault struct {
	gcpspec.FieldError
	at      doctree.Position
	warning bool
}

func newFault(at doctree.Position, field string, code gcpspec.Code, message string) fault {
	return fault{FieldError: gcpspec.FieldError{Field: field, Code: code, Message: message}, at: at}
}

func givenTwice(first *doctree.Node, second string) string {
	if first.Key != second {
		return fmt.Sprintf("is given twice: as %s here, and as %s on line %d", second, first.Key, first.Line)
	}
	return fmt.Sprintf("is given twice: here and on line %d", first.Line)
}
