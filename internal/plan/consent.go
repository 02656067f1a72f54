package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Reason is the sort of a Refusal. Package gcpspec has an error for each.
type Reason string

// The reasons of a Refusal.
const (
	NeedsConsent Reason = "replace_required"
	Protected    Reason = "deletion_protected"
	NotConverged Reason = "not_converged"
	Superseded   Reason = "conflict" // another writer has made the resource anew
	Stale        Reason = "plan_stale"
	NotOwned     Reason = "not_owned"
)

// Refusal is why a plan is not to be carried out.
type Refusal struct {
	Reason  Reason
	Message string
}

func refuse(reason Reason, format string, args ...any) *Refusal {
	return &Refusal{reason, fmt.Sprintf(format, args...)}
}

// The deletion policies that forbid a delete.
const (
	prevent = "PREVENT"
	abandon = "ABANDON"
)

func (g *Goal) deletionPolicy() string {
	policy, _ := model.ValueAt(g.Want, "deletion_policy")
	return policy.String()
}

// Abandons reports whether a delete is to leave the resource in place.
func (g *Goal) Abandons() bool { return g.deletionPolicy() == abandon }

// Blockers returns all that keeps a plan from being carried out under the goal's options, by the verb
// whose ledger is given.
func (g *Goal) Blockers(p *Plan, ledger *Ledger) []*Refusal {
	var destructive, unasked []model.Change
	for _, change := range p.Changes {
		if change.Replace {
			destructive = append(destructive, change)
		}
		if change.Replace && !g.consentsTo(change) {
			unasked = append(unasked, change)
		}
	}
	blockers := []*Refusal{g.ownership(p, ledger), g.beyondSaved(p, ledger)}
	if p.Action == Delete && g.Options.Member.Removed && !g.consentsToAll() {
		blockers = append(blockers, refuse(NeedsConsent, "it has left the stack, and deleting it needs AllowReplace"))
	}
	if len(unasked) > 0 {
		blockers = append(blockers, refuse(NeedsConsent, "changing %s takes a delete, which needs AllowReplace", fieldList(unasked)))
	}
	if p.Action == Replace || p.Action == Delete {
		blockers = append(blockers, g.Protection(p.Live.Model))
	} else if len(destructive) > 0 && g.deletionPolicy() == prevent {
		blockers = append(blockers, refuse(Protected, "changing %s takes a delete, and deletion_policy is PREVENT", fieldList(destructive)))
	}
	return slices.DeleteFunc(blockers, func(r *Refusal) bool { return r == nil })
}

// Protection returns what forbids deleting the resource, or nil. Live is nil if it has not been read.
func (g *Goal) Protection(live any) *Refusal {
	switch policy := g.deletionPolicy(); {
	case policy == prevent || policy == abandon:
		return refuse(Protected, "deletion_policy is %s", policy)
	case g.Def.Hooks.RunProtected(g.Want):
		return refuse(Protected, "deletion_protection is on; set it to false")
	case live != nil && g.Def.Hooks.RunProtected(live):
		return refuse(Protected, "the live resource has deletion_protection on; apply it as false first")
	}
	return nil
}

// consentsToAll counts a saved plan, since beyondSaved refuses each delete that it does not show.
func (g *Goal) consentsToAll() bool { return g.Options.AllowReplace || g.Options.Saved != nil }

func (g *Goal) consentsTo(change model.Change) bool {
	return g.consentsToAll() || slices.ContainsFunc(g.Options.Replaceable, func(path string) bool {
		return path != "" && (fieldpath.Covers(path, change.Field) || fieldpath.Covers(path, change.Part))
	})
}

func fieldList(changes []model.Change) string {
	fields := make([]string, len(changes))
	for i, change := range changes {
		fields[i] = change.Field
		if change.Part != "" && change.Part != change.Field {
			fields[i] += " (of " + change.Part + ")"
		}
	}
	return strings.Join(slices.Compact(fields), ", ")
}
