package gcpspec

import (
	"fmt"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// Merge returns a copy of base with every setting of overlay laid over it, such as an environment's
// changes over a shared template. Neither has to be valid, and the result is not validated.
//
// Blocks, maps and Extra merge setting by setting. The items of a list that has a key, such as node
// pools by name, merge with the item of that key or are appended. Any other list replaces the base's.
// An empty map or list that is not nil empties it. Choosing one of several alternatives, such as a
// health check's protocol, unsets the others.
func Merge[T Resource](base, overlay T, opts ...Option) (T, error) {
	var none T
	if err := checkPair(base, overlay, opts); err != nil {
		return none, err
	}
	merged := model.CloneAny(base)
	model.Merge(merged, overlay)
	return merged.(T), nil
}

// Drift lists every setting that differs between two reads of a resource, whether or not a model sets
// it. Outputs, such as a status, are not settings. A node pool is named by its key: node_pools["gpu"].
func Drift(before, after Resource, opts ...Option) ([]Change, error) {
	if err := checkPair(before, after, opts); err != nil {
		return nil, err
	}
	def, _ := definitionOf(before)
	first, second := model.IDOf(before), model.IDOf(after)
	if a, b := def.FullName(first.Or(second)), def.FullName(second.Or(first)); !ref.Same(a, b) {
		return nil, fmt.Errorf("gcpspec: Drift needs two reads of one resource, got %q and %q", a, b)
	}
	var changes []Change
	for _, c := range plan.Drift(def, before, after) {
		changes = append(changes, Change{Field: c.Field, From: c.From, To: c.To})
	}
	return changes, nil
}

func checkPair(a, b Resource, opts []Option) error {
	def, _, err := open(a, options.Values{}, opts)
	if err != nil {
		return err
	}
	other, err := definitionOf(b)
	if err == nil && other != def {
		return fmt.Errorf("gcpspec: a %T and a %T are not of one kind", a, b)
	}
	return err
}
