package manifest

import (
	"strings"

	"github.com/gcpspec/gcpspec/internal/doctree"
)

// expression returns what Pulumi would have to evaluate to get a node's value: text with a
// reference in it, or the name of a function.
func expression(n *doctree.Node) (string, bool) {
	switch {
	case n.Kind == doctree.String:
		return n.Text, hasReference(n.Text)
	case n.Kind == doctree.Object && len(n.Items) == 1:
		return n.Items[0].Key, isFunction(n.Items[0].Key)
	default:
		return "", false
	}
}

func isFunction(key string) bool { return len(key) > 4 && strings.EqualFold(key[:4], "fn::") }

// In Pulumi's text, "$$" stands for one "$".
func hasReference(text string) bool {
	return strings.Contains(strings.ReplaceAll(text, "$$", ""), "${")
}
func unescape(text string) string { return strings.ReplaceAll(text, "$$", "$") }

func escape(text string) string {
	if !strings.Contains(text, "$$") && !strings.Contains(text, "${") {
		return text
	}
	return strings.ReplaceAll(text, "$", "$$")
}

// referent splits text that is one whole reference, such as ${web.name}, into "web" and "name".
func referent(text string) (resource, property string, ok bool) {
	inner, opened := strings.CutPrefix(text, "${")
	inner, closed := strings.CutSuffix(inner, "}")
	resource, property, _ = strings.Cut(inner, ".")
	return resource, property, opened && closed && !strings.Contains(inner, "}")
}
