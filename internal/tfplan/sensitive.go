package tfplan

import "github.com/gcpspec/gcpspec/internal/doctree"

// markSensitive sets Sensitive on each value at which the mask is true, and on all inside it.
func markSensitive(value, mask *doctree.Node) {
	switch {
	case value == nil:
	case isTrue(mask):
		value.Sensitive = true
		for i := range value.Items {
			markSensitive(&value.Items[i], mask)
		}
	case mask.Is(doctree.Array):
		for i := range mask.Items {
			markSensitive(value.At(i), &mask.Items[i])
		}
	default:
		for i, member := range mask.All() {
			markSensitive(value.Get(member.Key), &mask.Items[i])
		}
	}
}
