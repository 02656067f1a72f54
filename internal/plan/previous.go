package plan

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// To withdraw a setting is to clear it because the last model had it and the wanted one does not.
// Nobody named it, so unlike Clear this never costs a resource and never fails: what cannot go, stays.

const (
	changedSince = "it no longer has the value that was last applied"
	noWay        = "Google has no call that removes it; give it the value that you want"
)

// prepareLast treats a copy of Last as Want is treated, and returns the leaves of its Extra that no field holds.
func prepareLast(def *kind.Def, d *kind.Delta) []wire.Leaf {
	if d.Last == nil {
		return nil
	}
	d.Last = model.CloneAny(d.Last)
	extra := def.Mapper.Absorb(d.Last, d.Live.Model)
	def.Hooks.RunPrepare(model.CloneAny(d.Live.Model), d.Last, d.Related)
	return extra.Rest
}

func withdraw(def *kind.Def, d *kind.Delta, stuck []string) (withdrawn []string) {
	for _, removal := range def.Mapper.Removed(d.Next.Model, d.Last, d.Want, d.ID) {
		switch {
		case removal.Changed:
			d.Leave(removal.Path, changedSince)
		case removal.Fixed || slices.Contains(stuck, removal.Path):
			d.Leave(removal.Path, noWay)
		default:
			model.Clear(d.Next.Model, removal.Path)
			withdrawn = append(withdrawn, removal.Path)
		}
	}
	d.Clear = slices.Concat(d.Clear, withdrawn)
	return withdrawn
}

// withdrawExtra returns a null for each leaf that only the last Extra has, and the paths of those.
func withdrawExtra(d *kind.Delta, last, want []wire.Leaf, stuck []string) (nulls []wire.Leaf, paths []string) {
	for _, leaf := range last {
		path, live := fieldpath.Child(model.ExtraName, leaf.Path()), leaf.In(d.Live.Body)
		kept := slices.ContainsFunc(want, func(other wire.Leaf) bool { return overlap(leaf.Path(), other.Path()) })
		switch {
		case kept || leaf.Value == nil || wire.IsBlank(live):
		case !wire.Satisfies(live, leaf.Value):
			d.Leave(path, changedSince)
		case slices.Contains(stuck, path):
			d.Leave(path, noWay)
		default:
			nulls, paths = append(nulls, wire.Leaf{Keys: leaf.Keys}), append(paths, path)
		}
	}
	return nulls, paths
}

// stuckAmong returns the withdrawn paths that a delta could clear only by a delete, or not at all.
func stuckAmong(d *kind.Delta, withdrawn []string) []string {
	return slices.DeleteFunc(withdrawn, func(path string) bool {
		costly := slices.ContainsFunc(d.Changes, func(c model.Change) bool { return c.Replace && overlap(path, c.Field) })
		refused := slices.ContainsFunc(d.Problems, func(p check.Problem) bool { return overlap(path, p.Field) })
		return !costly && !refused
	})
}

func overlap(a, b string) bool { return fieldpath.Covers(a, b) || fieldpath.Covers(b, a) }
