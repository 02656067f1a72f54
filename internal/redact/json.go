package redact

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// Value hides what is sensitive in the JSON of the value at a model path.
func (s *Secrets) Value(path string, value json.RawMessage) json.RawMessage {
	segments, _ := fieldpath.Parse(path)
	return rewrite(value, func(tree any) any { return s.inValue(s.find(segments), tree) })
}

func (s *Secrets) inValue(at *place, tree any) any {
	if at != nil && at.sensitive {
		return Mark
	}
	switch typed := tree.(type) {
	case map[string]any:
		for key, member := range typed {
			var inner *place
			if at != nil {
				inner = at.inner[key]
			}
			typed[key] = s.inValue(inner, member)
		}
	case []any:
		for i, item := range typed {
			typed[i] = s.inValue(at, item)
		}
	case string:
		return s.Text(typed)
	}
	return tree
}

// Body hides what is sensitive in the body of a request. Each call has a shape of its own, so a value
// is hidden wherever it has the name or the text of a sensitive one.
func (s *Secrets) Body(body json.RawMessage) json.RawMessage { return rewrite(body, s.inBody) }

func (s *Secrets) inBody(tree any) any {
	switch typed := tree.(type) {
	case map[string]any:
		for key, member := range typed {
			// GKE's updates put "desired" before a field's name.
			if name := strings.ToLower(key); s.wireKeys[name] || s.wireKeys[strings.TrimPrefix(name, "desired")] {
				typed[key] = Mark
			} else {
				typed[key] = s.inBody(member)
			}
		}
	case []any:
		for i, item := range typed {
			typed[i] = s.inBody(item)
		}
	case string:
		return s.Text(typed)
	case json.Number:
		if s.texts[typed.String()] {
			return Mark
		}
	}
	return tree
}

// rewrite passes JSON through a function. What cannot be parsed is hidden as a whole.
func rewrite(text json.RawMessage, change func(tree any) any) json.RawMessage {
	if text == nil {
		return nil
	}
	var tree any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&tree) != nil {
		tree = Mark
	}
	// What was decoded always encodes.
	out, _ := json.Marshal(change(tree))
	return out
}
