package rest

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/gcpspec/gcpspec/internal/wire"
)

// Printable makes a server's text fit for an error or a log: one line of bounded length, with no
// control characters and none of the secrets.
func Printable(text string, secrets ...string) string {
	const longest = 4000
	text = redact(text, secrets)
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

// redact goes line by line, since a server that quotes a key may escape or drop its line breaks.
func redact(text string, secrets []string) string {
	for line := range strings.Lines(strings.Join(secrets, "\n")) {
		if trimmed := strings.TrimSpace(line); trimmed != "" {
			text = strings.ReplaceAll(text, trimmed, "(secret)")
		}
	}
	return text
}

// redactBody works on the values of a JSON body, where a secret's characters are no longer escaped.
func redactBody(body []byte, secrets []string) []byte {
	if len(secrets) == 0 {
		return body
	}
	object, err := wire.Parse(body)
	if err != nil {
		return []byte(redact(string(body), secrets))
	}
	redacted, _ := json.Marshal(redactValue(object, secrets)) // It was JSON a moment ago.
	return redacted
}

func redactValue(value any, secrets []string) any {
	switch value := value.(type) {
	case string:
		return redact(value, secrets)
	case []any:
		for i, item := range value {
			value[i] = redactValue(item, secrets)
		}
	case wire.Object:
		for key, item := range value {
			value[key] = redactValue(item, secrets)
		}
	}
	return value
}
