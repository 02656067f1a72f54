package spectest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
)

// digest hashes a document without some of its fields, to make a token that
// changes when the content does.
func digest(doc object, without ...string) string {
	rest := maps.Clone(doc)
	for _, field := range without {
		delete(rest, field)
	}
	sum := sha256.Sum256(appendValue(nil, rest))
	return hex.EncodeToString(sum[:8])
}

// appendValue writes what fmt.Append would, without the cost of its reflection.
func appendValue(out []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return append(out, value...)
	case json.Number:
		return append(out, value...)
	case object:
		out = append(out, "map["...)
		for i, field := range sortedKeys(value) {
			if i > 0 {
				out = append(out, ' ')
			}
			out = appendValue(append(append(out, field...), ':'), value[field])
		}
		return append(out, ']')
	case []any:
		out = append(out, '[')
		for i, element := range value {
			if i > 0 {
				out = append(out, ' ')
			}
			out = appendValue(out, element)
		}
		return append(out, ']')
	default:
		return fmt.Append(out, value)
	}
}
