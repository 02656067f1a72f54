package plan

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
)

// CheckIdentity finds what keeps a model from naming a resource.
func CheckIdentity(def *kind.Def, r any) []check.Problem {
	return def.Checker.Check(r, check.Options{IdentityOnly: true, Writing: true})
}

// Precheck finds what is wrong with the goal whether or not the resource exists. Problems that a live
// resource could excuse are doubts: they stand only if it cannot be read.
func (g *Goal) Precheck() (problems, doubts []check.Problem) {
	// A model from Google may hold what the rules refuse; checkUpdate allows for that.
	if !model.WasRead(g.Want) {
		// The user's own rules wait for the whole resource, of which the model may be a part.
		problems = slices.DeleteFunc(g.check(g.Want, check.Options{Existing: true}), isPolicy)
	}
	problems = append(problems, g.checkOwner()...)
	for _, path := range g.Options.Clear {
		if err := model.CanClear(g.Want, path); err != nil {
			problems = append(problems, check.Problem{Field: path, Code: check.Invalid, Message: err.Error()})
		}
	}
	// What the model lacks, the live resource may have. A value that we do not know, Google may have reported.
	if slices.ContainsFunc(problems, func(p check.Problem) bool { return p.Code != check.Required && p.Code != check.UnknownEnum }) {
		return problems, nil
	}
	doubts = slices.DeleteFunc(problems, func(p check.Problem) bool { return p.Code != check.UnknownEnum })
	problems = CheckIdentity(g.Def, g.Want)
	if len(problems) > 0 {
		return problems, nil
	}
	return nil, doubts
}

// check validates a model that is about to be sent. Of how, it takes Existing, New, Unknown and Parent.
func (g *Goal) check(subject any, how check.Options) []check.Problem {
	opts := g.Options.Check
	opts.Writing, opts.Existing, opts.New, opts.Unknown = true, how.Existing, how.New, how.Unknown
	if how.Parent != nil {
		opts.Parent, opts.ParentUnknown = how.Parent, nil
	}
	return g.Def.Checker.Check(subject, opts)
}

// checkNew validates a model that is to be created in a parent, which may be nil.
func (g *Goal) checkNew(want, parent any) []check.Problem {
	problems := g.check(want, check.Options{})
	if len(problems) > 0 || parent == nil {
		return problems
	}
	return g.check(want, check.Options{Parent: parent})
}

// checkUpdate validates what the resource is to become. Whatever Google has already accepted stands,
// unless it breaks a rule of the user's own.
func (g *Goal) checkUpdate(d *kind.Delta, parent any) []check.Problem {
	if len(d.Changes) == 0 && len(g.Options.Check.Policies) == 0 {
		return d.Problems
	}
	problems := g.check(d.Next.Model, check.Options{Existing: true, New: d.New, Unknown: d.Unchecked, Parent: parent})
	if len(d.Changes) == 0 {
		problems = slices.DeleteFunc(problems, func(p check.Problem) bool { return !isPolicy(p) })
	} else if len(problems) > 0 {
		accepted := g.check(d.Live.Model, check.Options{Existing: true, Parent: parent})
		problems = without(problems, slices.DeleteFunc(accepted, isPolicy))
	}
	if len(problems) == 0 {
		return d.Problems
	}
	return problems
}

func isPolicy(p check.Problem) bool { return p.Code == check.AgainstPolicy }

// forgiveEnums drops the unknown enum values that the live resource has too.
func (g *Goal) forgiveEnums(problems []check.Problem, live any) []check.Problem {
	if len(problems) == 0 {
		return nil
	}
	accepted := g.check(live, check.Options{Existing: true})
	return without(problems, slices.DeleteFunc(accepted, func(p check.Problem) bool { return p.Code != check.UnknownEnum }))
}

// without drops the accepted problems, wherever in a list their items have moved.
func without(problems, accepted []check.Problem) []check.Problem {
	key := func(p check.Problem) [2]string { return [2]string{fieldpath.WithoutIndexes(p.Field), p.Message} }
	isAccepted := make(map[[2]string]bool, len(accepted))
	for _, p := range accepted {
		isAccepted[key(p)] = true
	}
	return slices.DeleteFunc(problems, func(p check.Problem) bool { return isAccepted[key(p)] })
}

// checkCarried refuses to replace a resource for the sake of values that the create would leave out,
// as it does with what Google made up for a model that was read.
func (g *Goal) checkCarried(seen Observed, d *kind.Delta, portable any) []check.Problem {
	if Compare(g.Def, kind.Delta{ID: d.ID, Want: portable, Clear: d.Clear, Live: seen.State, Related: seen.Related}).Replace {
		return nil
	}
	var problems []check.Problem
	for _, change := range d.Changes {
		if change.Replace && change.Part == "" {
			problems = append(problems, check.Problem{Field: change.Field, Code: check.Unsupported,
				Message: "differs in a model that was read, but a replacement would not be given that value; read the model again, or Export it and set the value there"})
		}
	}
	return problems
}
