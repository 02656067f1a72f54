package stack

import (
	"maps"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
)

// Google deletes nothing that is in use. So whatever refers to a member that is to be deleted has to
// let go of it first, by an update or by being deleted too.

// findUses fills in what a member holds and keeps, once.
func (r *run) findUses(m *member) {
	if m.holds != nil {
		return
	}
	m.holds, m.keeps = map[*member]graph.Link{}, map[*member]graph.Link{}
	for _, link := range r.index.LinksIn(m.node, m.seen.Live) {
		m.holds[r.byNode[link.To]] = link
	}
	for _, link := range r.index.LinksIn(m.node, m.seen.Next) {
		m.keeps[r.byNode[link.To]] = link
	}
	if m.goes {
		return
	}
	// Google reports some references in a form that leads to no member, as it does an address by its number.
	for _, link := range r.index.LinksIn(m.node, m.node.Model) {
		m.keeps[r.byNode[link.To]] = link
		if m.seen.Live != nil && !m.changes(link.Field) {
			m.holds[r.byNode[link.To]] = link
		}
	}
}

func (m *member) changes(field string) bool {
	return slices.ContainsFunc(m.plan.Changes, func(c gcpspec.Change) bool { return fieldpath.Covers(c.Field, field) })
}

func (r *run) deletesAny() bool { return slices.ContainsFunc(r.all, (*member).deletes) }

// spread forces the replacement of each member that would go on using one that is replaced, and returns those.
func (r *run) spread() (forced []*member) {
	if !r.deletesAny() {
		return nil
	}
	for _, m := range r.all {
		r.findUses(m)
		if m.forced != nil || m.deletes() {
			continue
		}
		var changes []model.Change
		for _, used := range byPlace(m.keeps) {
			if _, held := m.holds[used]; held && used.does(gcpspec.ActionReplace) {
				name := model.JSON(used.node.Name)
				changes = append(changes, model.Change{Field: m.keeps[used].Field, From: name, To: name, Replace: true})
			}
		}
		if changes != nil {
			m.forced, forced = &options.Forced{Instance: m.seen.Instance, Changes: changes}, append(forced, m)
		}
	}
	return forced
}

func byPlace(uses map[*member]graph.Link) []*member {
	return slices.SortedFunc(maps.Keys(uses), func(a, b *member) int { return a.place - b.place })
}

// blockDeletesInUse stops the delete of a member that has left the stack while another still refers to it.
func (r *run) blockDeletesInUse() {
	for _, m := range r.all {
		for _, used := range byPlace(m.keeps) {
			if used.does(gcpspec.ActionDelete) {
				used.plan.Blockers = append(used.plan.Blockers, gcpspec.Blocker{Reason: string(plan.Superseded),
					Message: "it has left the stack, but " + m.keeps[used].Field + " of " + m.node.Label + " still refers to it"})
			}
		}
	}
}

// blockDeletesOfMembers stops the delete of what has not left the stack at all, but is now named by its
// project's number instead of its id, or the other way round.
func (r *run) blockDeletesOfMembers() {
	current := graph.NewIndex(r.Members)
	for _, m := range r.all {
		if !m.does(gcpspec.ActionDelete) {
			continue
		}
		if twin := r.byNode[current.Alike(m.node)]; twin != nil && !twin.goes && twin.seen.Instance == m.seen.Instance {
			m.plan.Blockers = append(m.plan.Blockers, gcpspec.Blocker{Reason: string(plan.Superseded),
				Message: "it is the same resource as " + twin.node.Name + ", which stays; name its project alike in both stacks"})
		}
	}
}
