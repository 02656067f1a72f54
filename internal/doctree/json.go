package doctree

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

type jsonReader struct {
	*cursor
	tokens *jsontext.Decoder
	skip   []string
	// open holds the items of every unfinished object and array, so each gets one slice of exact size.
	open []Node
	// spare is what is left of the last large allocation, from which small objects take their items.
	spare []Node
	// scratch holds the item being read at each depth, which would otherwise be one allocation each.
	scratch [MaxDepth]Node
}

const space = " \t\r\n"

// isJSON looks for an object with a quoted key. The YAML parser is slower, and refuses some JSON.
func isJSON(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, space), "{")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, space), `"`)
}

// readJSON parses strict, which is text or its strictJSON, and takes positions from text.
func readJSON(text, strict string, skip []string) (*Node, error) {
	if err := checkCount(strict, ",", "[", "{"); err != nil {
		return nil, err
	}
	r := &jsonReader{cursor: newCursor(text), skip: skip}
	r.tokens = jsontext.NewDecoder(strings.NewReader(strict), jsontext.AllowDuplicateNames(true))
	root := &Node{}
	err := r.value(root, 0)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		reason := syntax.Err.Error()
		if errors.Is(err, io.ErrUnexpectedEOF) {
			reason = "it ends too soon"
		}
		return nil, Errorf(r.seek(int(syntax.ByteOffset)), "invalid JSON: %s", reason)
	}
	if err != nil {
		return nil, err
	}
	if rest := strings.TrimLeft(strict[r.tokens.InputOffset():], space); rest != "" {
		return root, Errorf(r.seek(len(text)-len(rest)), "invalid JSON: there is more after the end of the document")
	}
	return root, nil
}

// value fills n. It keeps the position of a member, which is that of its key.
func (r *jsonReader) value(n *Node, depth int) error {
	kind := r.tokens.PeekKind()
	if kind == '{' || kind == '[' {
		return r.container(n, kind, depth)
	}
	text, err := r.scalar(n)
	switch kind {
	case '"':
		n.Kind, n.Text = String, text
	case 'n':
	default:
		n.Kind, n.Text = Literal, text
	}
	return err
}

func (r *jsonReader) place(n *Node, length int) (start int) {
	start = int(r.tokens.InputOffset()) - length
	if n.Line == 0 {
		n.Position = r.seek(start)
	}
	return start
}

// scalar returns a part of the document's own text unless there are escapes to undo.
func (r *jsonReader) scalar(n *Node) (string, error) {
	raw, err := r.tokens.ReadValue()
	if err != nil {
		return "", err
	}
	start := r.place(n, len(raw))
	text := r.text[start : start+len(raw)]
	if text[0] != '"' {
		return text, nil
	}
	if !strings.Contains(text, `\`) {
		return text[1 : len(text)-1], nil
	}
	unquoted, err := jsontext.AppendUnquote(nil, raw)
	return string(unquoted), err
}

func (r *jsonReader) container(n *Node, kind jsontext.Kind, depth int) error {
	if _, err := r.tokens.ReadToken(); err != nil {
		return err
	}
	r.place(n, 1)
	if depth >= MaxDepth {
		return tooDeep(n.Position)
	}
	n.Kind = Array
	if kind == '{' {
		n.Kind = Object
	}
	first := len(r.open)
	for next := r.tokens.PeekKind(); next != '}' && next != ']'; next = r.tokens.PeekKind() {
		item := &r.scratch[depth]
		*item = Node{}
		var err error
		if n.Kind == Object {
			item.Key, err = r.scalar(item)
			if err != nil {
				return err
			}
		}
		if depth == 0 && slices.Contains(r.skip, item.Key) {
			err = r.tokens.SkipValue()
		} else {
			err = r.value(item, depth+1)
		}
		if err != nil {
			return err
		}
		r.open = append(r.open, *item)
	}
	if len(r.open) > first {
		n.Items = r.keep(r.open[first:])
	}
	r.open = r.open[:first]
	_, err := r.tokens.ReadToken()
	return err
}

// keep returns a copy of some items.
func (r *jsonReader) keep(items []Node) []Node {
	const few = 64
	if len(items) > few {
		return slices.Clone(items)
	}
	if len(items) > len(r.spare) {
		// The size follows the document's, so that a small one stays small.
		r.spare = make([]Node, min(few+len(r.text)/32, 32*few))
	}
	kept := r.spare[:len(items):len(items)]
	r.spare = r.spare[copy(kept, items):]
	return kept
}
