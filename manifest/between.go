package manifest

import (
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// distrust keeps the rules between resources from concluding anything from a value that is wrong by itself.
func (res *resource) distrust(faults []fault) {
	for _, f := range faults {
		ofPlace := slices.ContainsFunc(res.placement, func(other fault) bool { return other.FieldError == f.FieldError })
		if !f.warning && !ofPlace && f.Code != gcpspec.CodePolicy && f.Field != "" {
			res.member.Doubtful = append(res.member.Doubtful, f.Field)
		}
	}
}

// checkBetween reports what the rules between resources find, once each has been checked by itself.
func (r *reader) checkBetween(g *graph.Graph) {
	values, err := options.Collect(options.Values{}, r.validation)
	if err != nil || len(r.problems) > maxProblems {
		return // Validation has reported the misuse.
	}
	how := check.Options{SkipRules: values.Check.SkipRules, Warnings: true}
	found := g.Check(func(m *graph.Member) check.Options {
		own := how
		own.Existing = values.Check.Existing || r.resources[m.Index].exists
		return own
	})
	if r.plan {
		found = r.broughtAbout(found, how)
	}
	// The findings come in the order of the members.
	var faults []fault
	for i, p := range found {
		f := newFault(doctree.Position{}, p.Field, gcpspec.Code(p.Code), p.Message)
		f.Rule, f.warning = p.Rule, p.Warning && !values.Check.Warnings
		if slices.ContainsFunc(r.partiesTo(p), (*resource).hasSensitiveSetting) {
			f.Message = withoutValues(f.FieldError)
			if p.Other != nil {
				f.Message = "with " + p.Other.Label + ", " + f.Message
			}
		}
		faults = append(faults, f)
		if i+1 == len(found) || found[i+1].Member != p.Member {
			res := r.resources[p.Member.Index]
			r.place(res, faults)
			for _, f := range faults {
				r.report(res.name, f)
			}
			faults = faults[:0]
		}
	}
}

// partiesTo returns the resources that a finding rests on.
func (r *reader) partiesTo(p graph.Problem) []*resource {
	var parties []*resource
	for _, m := range append([]*graph.Member{p.Member, p.Other}, p.Via...) {
		if m != nil {
			parties = append(parties, r.resources[m.Index])
		}
	}
	return parties
}

// hasSensitiveSetting leaves out maps such as labels, which no rule between resources reads.
func (res *resource) hasSensitiveSetting() bool {
	return slices.ContainsFunc(res.sensitive, func(v sensitiveValue) bool { return v.field.Shape != schema.Map })
}

// broughtAbout narrows findings to those that a Terraform plan causes. Google has accepted what
// holds between resources that stay as they are, and what held before those that are updated.
func (r *reader) broughtAbout(found []graph.Problem, how check.Options) []graph.Problem {
	var accepted map[finding]bool
	return slices.DeleteFunc(found, func(p graph.Problem) bool {
		parties := r.partiesTo(p)
		switch {
		case slices.ContainsFunc(parties, func(res *resource) bool { return !res.exists }):
			return false
		case !slices.ContainsFunc(parties, func(res *resource) bool { return !res.change.Stays() }):
			return true
		}
		if accepted == nil {
			accepted = r.priorFindings(how)
		}
		return accepted[findingOf(p)]
	})
}

// finding is what tells one problem between resources from another. An item may have moved in its list.
type finding struct {
	member         int
	field, message string
}

func findingOf(p graph.Problem) finding {
	return finding{p.Member.Index, fieldpath.WithoutIndexes(p.Field), p.Message}
}

// priorFindings runs the rules on the prior state.
func (r *reader) priorFindings(how check.Options) map[finding]bool {
	members := make([]*graph.Member, len(r.resources))
	for i, res := range r.resources {
		prior := res.change.prior
		if prior == nil {
			// It keeps its place, with nothing known of it.
			prior = &decoded{model: res.typ.def().New().(gcpspec.Resource), unknown: res.typ.schema().Names()}
		}
		members[i] = r.memberFor(res, prior)
	}
	findings := map[finding]bool{}
	for _, p := range graph.New(members).Check(func(*graph.Member) check.Options { return how }) {
		findings[findingOf(p)] = true
	}
	return findings
}
