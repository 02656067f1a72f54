package manifest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
)

const redacted = "(sensitive)"

// secrets are the values that a plan marks as sensitive, in each form that a message may give them.
type secrets []string

// secretsOf includes the cluster's, which a pool's messages may quote.
func secretsOf(res *resource) secrets {
	var s secrets
	for _, r := range []*resource{res, res.cluster} {
		if r != nil && r.change != nil {
			s.gather(r.change.After.Node, r.change.After.Sensitive)
		}
	}
	// One secret may be a part of another.
	slices.SortFunc(s, func(a, b string) int { return len(b) - len(a) })
	return s
}

func (s *secrets) gather(value, mask *doctree.Node) {
	switch marked := isTrue(mask); {
	case marked && value.Value() != "":
		*s = append(*s, check.Quote(value.Text), value.Text)
	case marked:
		for i := range value.All() {
			s.gather(&value.Items[i], mask)
		}
	case mask.Is(doctree.Array):
		for i := range mask.Items {
			s.gather(value.At(i), mask.At(i))
		}
	default:
		for i, member := range mask.All() {
			s.gather(value.Get(member.Key), &mask.Items[i])
		}
	}
}

// redact takes the secrets out of a message. It leaves longer words and numbers alone, so a secret
// 1 does not garble "at most 10".
func (s secrets) redact(message string) string {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for _, secret := range s {
		var out strings.Builder
		done := 0
		for from := 0; ; {
			at := strings.Index(message[from:], secret)
			if at < 0 {
				break
			}
			start, end := from+at, from+at+len(secret)
			if from = start + 1; !inWord(utf8.DecodeLastRuneInString(message[:start])) && !inWord(utf8.DecodeRuneInString(message[end:])) {
				out.WriteString(message[done:start] + redacted)
				done, from = end, end
			}
		}
		message = out.String() + message[done:]
	}
	// A suggestion is the secret, all but a letter or two.
	if start, _, suggests := strings.Cut(message, " (did you mean "); suggests && strings.Contains(start, redacted) {
		return start
	}
	return message
}
