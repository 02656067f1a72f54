package gcpspec

import (
	"errors"
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Validate returns every problem of a model as [FieldErrors], or nil. It is the model's own
// Validate method with options: [Unknown], [SkipRules], [AllowUnknownEnums], [Existing], [Within].
//
// An unset project is no problem, since the config may supply it.
func Validate(r Resource, opts ...Option) error {
	def, settings, err := open(r, kind.Settings{}, opts)
	if err != nil {
		return err
	}
	plan := model.PlanOf(def.Type)
	for _, path := range settings.Check.Unknown {
		if _, err := plan.Lookup(path); err != nil {
			return FieldErrors{{Field: path, Code: CodeUnknownField, Message: "is given as unknown, but " + err.Error()}}
		}
	}
	var subject any = r
	if model.Stamped(r) {
		subject, settings.Check.Existing = def.Portable(r), !settings.Check.Writing
	}
	return fieldErrors(def.Service.Checker.Check(subject, settings.Check))
}

func open(r Resource, base kind.Settings, opts []Option) (*kind.Def, *kind.Settings, error) {
	def, err := definitionOf(r)
	if err != nil {
		return nil, nil, err
	}
	settings, err := kind.Collect(base, opts)
	return def, settings, err
}

func checkIdentity(def *kind.Def, r any) error {
	return fieldErrors(def.Service.Checker.Check(r, check.Options{IdentityOnly: true, Writing: true}))
}

// job is one model, resolved, with what it takes to plan for it.
type job struct {
	def      *kind.Def
	settings *kind.Settings
	want     any
}

func (j *job) problems(subject any, existing bool, newParts ...string) []check.Problem {
	opts := j.settings.Check
	opts.Writing, opts.Existing, opts.New = true, existing, newParts
	return j.def.Service.Checker.Check(subject, opts)
}

// checkAlone finds what is wrong whether or not the resource exists, before anything is sent.
func (j *job) checkAlone() error {
	if len(j.settings.Check.Unknown) > 0 {
		return errors.New("gcpspec: Unknown is for Validate only; a plan or a write needs every value")
	}
	var problems []check.Problem
	// A model from Google may hold what the rules refuse; checkUpdate allows for that.
	if !model.Stamped(j.want) {
		problems = j.problems(j.want, true)
	}
	for _, path := range j.settings.Clear {
		if err := model.CanClear(j.want, path); err != nil {
			problems = append(problems, check.Problem{Field: path, Code: check.Invalid, Message: err.Error()})
		}
	}
	// What the model lacks, the live resource may have.
	if slices.ContainsFunc(problems, func(p check.Problem) bool { return p.Code != check.Required }) {
		return fieldErrors(problems)
	}
	return checkIdentity(j.def, j.want)
}

// checkUpdate validates what the resource is to become. Whatever Google has already accepted stands.
func (j *job) checkUpdate(delta *kind.Delta) error {
	if len(delta.Changes) == 0 {
		return fieldErrors(delta.Problems)
	}
	key := func(p check.Problem) [2]string { return [2]string{fieldpath.WithoutIndexes(p.Field), p.Message} }
	accepted := map[[2]string]bool{}
	for _, p := range j.problems(delta.Live, true) {
		accepted[key(p)] = true
	}
	problems := slices.DeleteFunc(j.problems(delta.Merged, true, delta.New...), func(p check.Problem) bool { return accepted[key(p)] })
	if len(problems) == 0 {
		problems = delta.Problems
	}
	return fieldErrors(problems)
}
