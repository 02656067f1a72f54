package doctree

import (
	"bytes"
	"errors"
	"regexp"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// JSON returns a tree as indented JSON.
func JSON(n *Node) ([]byte, error) {
	var out bytes.Buffer
	err := writeJSON(jsontext.NewEncoder(&out, jsontext.WithIndent("  ")), n)
	return out.Bytes(), err
}

// CompactJSON returns a tree as JSON with no white space.
func CompactJSON(n *Node) ([]byte, error) {
	var out bytes.Buffer
	err := writeJSON(jsontext.NewEncoder(&out), n)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

func writeJSON(out *jsontext.Encoder, n *Node) error {
	begin, end := jsontext.BeginArray, jsontext.EndArray
	switch n.Kind {
	case String:
		return out.WriteToken(jsontext.String(n.Text))
	case Literal:
		return out.WriteValue(jsontext.Value(n.Text))
	case Object:
		begin, end = jsontext.BeginObject, jsontext.EndObject
	case Array:
	default:
		return out.WriteToken(jsontext.Null)
	}
	err := out.WriteToken(begin)
	for i := 0; i < len(n.Items) && err == nil; i++ {
		if n.Kind == Object {
			err = out.WriteToken(jsontext.String(n.Items[i].Key))
		}
		if err == nil {
			err = writeJSON(out, &n.Items[i])
		}
	}
	if err != nil {
		return err
	}
	return out.WriteToken(end)
}

// YAML returns a tree as YAML in block style.
func YAML(n *Node) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(yamlNode(n)), encoder.Close())
	return out.Bytes(), err
}

func yamlNode(n *Node) *yaml.Node {
	out := &yaml.Node{Kind: yaml.SequenceNode}
	switch n.Kind {
	case String:
		return yamlText(n.Text)
	case Literal:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}
	case Object:
		out.Kind = yaml.MappingNode
	case Array:
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	}
	for i := range n.Items {
		if n.Kind == Object {
			out.Content = append(out.Content, yamlText(n.Items[i].Key))
		}
		out.Content = append(out.Content, yamlNode(&n.Items[i]))
	}
	return out
}

var (
	plainText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z][\w./@-]*([ :][\w./@-]+)*$`) })
	keyword   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`) })
)

// yamlText quotes all but the plainest text, so that no parser of YAML 1.1 or 1.2 retypes it.
func yamlText(text string) *yaml.Node {
	out := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if !plainText().MatchString(text) || keyword().MatchString(text) {
		out.Style = yaml.DoubleQuotedStyle
	}
	return out
}
