package manifest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// This fails if a model gains two fields whose spellings meet.
func TestEverySpellingFindsItsOwnField(t *testing.T) {
	var visit func(*schema.Struct)
	visit = func(s *schema.Struct) {
		for _, f := range s.Fields {
			keys := append(cases(f.Name), strings.ToUpper(f.Name), strings.ReplaceAll(f.Name, "_", "-"))
			// A singular that is a field of its own, as locality_lb_policy is, means that field.
			if (f.Shape == schema.List || f.Shape == schema.Blocks) && s.Field(otherNumber(f.Name)) == nil {
				keys = append(keys, cases(otherNumber(f.Name))...)
			}
			for _, key := range keys {
				assert.Same(t, f, spellingsOf(s).find(&doctree.Node{Key: key}), "%s in %s", key, s.Type)
			}
			if f.Elem != nil {
				visit(f.Elem)
			}
		}
	}
	for i := range resourceTypes {
		visit(resourceTypes[i].schema())
	}
}

func TestOtherNumber(t *testing.T) {
	for singular, plural := range map[string]string{"taint": "taints", "node_affinity": "node_affinities", "kms_status": "kms_statuses"} {
		assert.Equal(t, plural, otherNumber(singular))
		assert.Equal(t, singular, otherNumber(plural))
	}
}
