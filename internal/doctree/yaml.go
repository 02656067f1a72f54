package doctree

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// extent is what a value would amount to with its aliases written out.
type extent struct{ values, height int }

type anchored struct {
	node Node
	extent
}

type yamlReader struct {
	anchors map[*yaml.Node]anchored // those that are complete
	aliased int
}

func readYAML(text string) (*Node, error) {
	if err := checkCount(text, "\n", ",", "[", "{", "- ", "? "); err != nil {
		return nil, err
	}
	var root *Node
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		err := documents.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, Errorf(Position{}, "the input is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(text, err)
		}
		r := yamlReader{anchors: map[*yaml.Node]anchored{}}
		node, _, err := r.value(document.Content[0], 0)
		switch {
		case err != nil:
			return nil, err
		case node.Kind == Null:
		case root != nil:
			return nil, Errorf(node.Position, "a second YAML document starts here; a file holds one")
		default:
			root = &node
		}
	}
}

func positionOf(source *yaml.Node) Position {
	return Position{int32(source.Line), int32(source.Column)} //nolint:gosec // MaxBytes bounds both
}

func (r *yamlReader) value(source *yaml.Node, depth int) (Node, extent, error) {
	if source.Kind == yaml.AliasNode {
		return r.alias(source, depth)
	}
	n := Node{Position: positionOf(source)}
	// Long text counts as several values, since each use of it is read again.
	size := extent{values: 1 + len(source.Value)/64}
	switch tag := source.ShortTag(); {
	case source.Kind != yaml.ScalarNode && (tag == "!!map" || tag == "!!seq"):
		if err := r.container(&n, &size, source, depth); err != nil {
			return n, size, err
		}
	case source.Kind == yaml.ScalarNode && tag == "!!null":
		n.Text = source.Value
	case source.Kind == yaml.ScalarNode && (tag == "!!int" || tag == "!!float" || tag == "!!bool"):
		n.Kind, n.Text = Literal, source.Value
	case source.Kind == yaml.ScalarNode && (tag == "!!str" || tag == "!!timestamp" || tag == "!!merge"):
		n.Kind, n.Text = String, source.Value
	default:
		return n, size, Errorf(n.Position, "the YAML tag %q is not supported", tag)
	}
	if source.Anchor != "" {
		r.anchors[source] = anchored{n, size}
		n.Anchors = true
	}
	return n, size, nil
}

func (r *yamlReader) alias(source *yaml.Node, depth int) (Node, extent, error) {
	target, complete := r.anchors[source.Alias]
	at := positionOf(source)
	target.node.Position, target.node.Anchors = at, false
	var err error
	r.aliased += target.values
	switch {
	case !complete:
		err = Errorf(at, "the alias %q must come after the end of its anchor, in the same document", source.Value)
	case r.aliased > MaxAliased:
		err = Errorf(at, "aliases expand to more values than the limit of %d", MaxAliased)
	case depth+target.height > MaxDepth:
		err = tooDeep(at)
	}
	return target.node, target.extent, err
}

func (r *yamlReader) container(n *Node, size *extent, source *yaml.Node, depth int) error {
	if depth >= MaxDepth {
		return tooDeep(n.Position)
	}
	stride := 1
	size.height = 1
	n.Kind = Array
	if source.Kind == yaml.MappingNode {
		n.Kind, stride = Object, 2
	}
	n.Items = make([]Node, 0, len(source.Content)/stride)
	var merged []Node
	for i := 0; i < len(source.Content); i += stride {
		var key Node
		if n.Kind == Object {
			var err error
			key, _, err = r.value(source.Content[i], depth+1)
			if err != nil {
				return err
			}
			if key.Kind == Object || key.Kind == Array {
				return Errorf(key.Position, "a key must be text; quote a value that starts with { or [")
			}
		}
		item, inner, err := r.value(source.Content[i+stride-1], depth+1)
		if err != nil {
			return err
		}
		size.values, size.height = size.values+inner.values+len(key.Text)/64, max(size.height, inner.height+1)
		n.Anchors = n.Anchors || item.Anchors
		if item.Kind == Null {
			item.Text = ""
		}
		switch {
		case n.Kind == Array:
			n.Items = append(n.Items, item)
		case source.Content[i].Tag != "!!merge":
			item.Key, item.Position = key.Text, key.Position
			n.Items = append(n.Items, item)
		case merged != nil:
			return Errorf(key.Position, "the merge key << is given twice; write <<: [*first, *second]")
		case item.Kind == Array:
			merged = item.Items
		default:
			merged = []Node{item}
		}
	}
	// The parser's nodes are several times the size of these, so let them go as the work proceeds.
	source.Content = nil
	return merge(n, merged)
}

// merge adds the members that n lacks. Of two sources, the first wins.
func merge(n *Node, sources []Node) error {
	if len(sources) == 0 {
		return nil
	}
	taken := make(map[string]bool, len(n.Items))
	marked := 0
	for _, source := range sources {
		if source.Kind != Object {
			return Errorf(source.Position, "the merge key << takes an object or a list of objects")
		}
		for ; marked < len(n.Items); marked++ {
			taken[n.Items[marked].Key] = true
		}
		for _, member := range source.Items {
			if !taken[member.Key] {
				n.Items = append(n.Items, member)
			}
		}
	}
	return nil
}
