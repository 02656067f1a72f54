package wire

import (
	"maps"
	"slices"

	"github.com/gcpspec/gcpspec/config"
)

// Reveal returns object with each secret in it as plain text, and those texts. A tree holds its
// secrets as config.Secret, so that everything but the one call that sends it shows them redacted.
// Secrets are never inside lists.
func Reveal(object Object) (revealed Object, secrets []string) {
	revealed = object
	for key, value := range object {
		var found []string
		switch typed := value.(type) {
		case config.Secret:
			value, found = typed.Reveal(), []string{typed.Reveal()}
		case Object:
			value, found = Reveal(typed)
		}
		if len(found) == 0 {
			continue
		}
		if len(secrets) == 0 {
			revealed = maps.Clone(object)
		}
		revealed[key], secrets = value, slices.Concat(secrets, found)
	}
	return revealed, secrets
}
