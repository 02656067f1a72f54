package manifest

import (
	"iter"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
)

// expression returns what Pulumi would have to evaluate to get a node's value: text with a
// reference in it, or the name of a function.
func expression(n *doctree.Node) (string, bool) {
	switch {
	case n == nil:
		return "", false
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
	return referenceStart(text) >= 0
}

func referenceStart(text string) int {
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '$')
		if next < 0 || at+next == len(text)-1 {
			return -1
		}
		at += next + 1
		if text[at] == '{' {
			return at - 1
		}
	}
}

// cutReference splits text around its first reference. It finds none if the first is not closed.
func cutReference(text string) (before, path, after string, found bool) {
	start := referenceStart(text)
	if start < 0 {
		return text, "", "", false
	}
	path, after, closed := strings.Cut(text[start+2:], "}")
	if !closed || strings.Contains(path, "${") {
		return text, "", "", false
	}
	return text[:start], path, after, true
}

// referencesIn yields the path of each reference in some text.
func referencesIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			_, path, after, found := cutReference(text)
			if !found || !yield(path) {
				return
			}
			text = after
		}
	}
}

func hasUnclosedReference(text string) bool {
	for {
		_, _, after, found := cutReference(text)
		if !found {
			return hasReference(text)
		}
		text = after
	}
}

func unclosedMessage(text string) string {
	return "has a ${ that no } closes, in " + check.Quote(text) + "; write $${ for those two characters"
}

// doubleDollars escapes each "$" that stands alone, so that no text after it can give it a meaning.
func doubleDollars(text string) string {
	var out strings.Builder
	for {
		before, path, after, found := cutReference(text)
		if !found && hasReference(text) {
			return out.String() + text
		}
		out.WriteString(strings.ReplaceAll(unescape(before), "$", "$$"))
		if !found {
			return out.String()
		}
		out.WriteString("${" + path + "}")
		text = after
	}
}

func unescape(text string) string { return strings.ReplaceAll(text, "$$", "$") }

func escape(text string) string {
	if !strings.Contains(text, "$$") && !strings.Contains(text, "${") {
		return text
	}
	return strings.ReplaceAll(text, "$", "$$")
}

// escapeAll returns a tree whose keys and texts stand for themselves.
func escapeAll(n doctree.Node) doctree.Node {
	n.Key, n.Text, n.Items = escape(n.Key), escape(n.Text), slices.Clone(n.Items)
	for i, item := range n.Items {
		n.Items[i] = escapeAll(item)
	}
	return n
}
