package rest

import (
	"strings"
	"unicode"
)

// Printable makes a server's text fit for an error or a log: one line of bounded length, with no
// control characters and none of the secrets.
func Printable(text string, secrets ...string) string {
	const longest = 4000
	for _, secret := range secrets {
		text = redact(text, secret)
	}
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

// redact goes line by line, since a server that quotes a key may escape or drop its line breaks.
func redact(text, secret string) string {
	for line := range strings.Lines(secret) {
		if trimmed := strings.TrimSpace(line); trimmed != "" {
			text = strings.ReplaceAll(text, trimmed, "(secret)")
		}
	}
	return text
}
