package config

import (
	"fmt"
	"io"
)

const redacted = "[redacted]"

// Secret is text that fmt, slog and JSON all show as "[redacted]". The zero value is empty.
// Compare secrets with [Secret.Equal], not with ==.
type Secret struct {
	// A pointer, because fmt prints unexported fields without asking their methods.
	text *string
}

// NewSecret wraps text.
func NewSecret(text string) Secret {
	if text == "" {
		return Secret{}
	}
	return Secret{&text}
}

// Reveal returns the text itself.
func (s Secret) Reveal() string {
	if s.text == nil {
		return ""
	}
	return *s.text
}

// IsZero reports whether the secret is empty.
func (s Secret) IsZero() bool { return s.text == nil }

// Equal reports whether two secrets hold the same text.
func (s Secret) Equal(other Secret) bool { return s.Reveal() == other.Reveal() }

// String returns "[redacted]", or "" for an empty secret.
func (s Secret) String() string {
	if s.IsZero() {
		return ""
	}
	return redacted
}

// Format prints the same as String under every verb.
func (s Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, s.String()) }

// MarshalText returns the same as String, so a stored model holds no secret.
func (s Secret) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText takes text as the secret. The mark that MarshalText leaves reads as empty.
func (s *Secret) UnmarshalText(text []byte) error {
	if string(text) == redacted {
		text = nil
	}
	*s = NewSecret(string(text))
	return nil
}
