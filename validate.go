package gcpspec

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
)

// Validate returns every problem of a model as [FieldErrors], or nil. It is the model's own Validate
// method with options: [Unknown], [SkipRules], [AllowUnknownEnums], [Existing], [Within], [Strict].
//
// An unset project is no problem, since the config may supply it.
func Validate(r Resource, opts ...Option) error {
	def, values, err := open(r, options.Values{}, opts)
	if err != nil {
		return err
	}
	return fieldErrors(validate(def, r, values.Check))
}

// Warnings returns what is probably a mistake in a model, though Google is not known to refuse it.
// No warning keeps a model from being written, unless [Strict] is given. It takes the options of
// [Validate], which is also what reports a nil model or a misused option.
func Warnings(r Resource, opts ...Option) FieldErrors {
	def, values, err := open(r, options.Values{}, opts)
	if err != nil {
		return nil //nolint:nilerr // Validate reports it.
	}
	values.Check.Warnings = true
	return publishProblems(slices.DeleteFunc(validate(def, r, values.Check), func(p check.Problem) bool { return !p.Warning }))
}

func validate(def *kind.Def, r any, how check.Options) []check.Problem {
	for _, path := range how.Unknown {
		if _, err := def.Schema.Lookup(path); err != nil {
			return []check.Problem{{Field: path, Code: string(CodeUnknownField), Message: "is given as unknown, but " + err.Error()}}
		}
	}
	if model.WasRead(r) {
		portable := plan.Portable(def, r)
		how.Existing = !how.Writing
		return plan.InPlaces(def.Checker.Check(portable, how), portable, r)
	}
	return def.Checker.Check(r, how)
}

// open returns a model's definition, and what the options amount to on top of base.
func open(r Resource, base options.Values, opts []Option) (*kind.Def, *options.Values, error) {
	def, err := definitionOf(r)
	if err != nil {
		return nil, nil, err
	}
	values, err := options.Collect(base, opts)
	if err != nil {
		return nil, nil, err
	}
	if parent := values.Check.Parent; parent != nil && !def.CanBeIn(parent.(Resource).ResourceKind().definition()) {
		return nil, nil, fmt.Errorf("gcpspec: Within was given a %s, which cannot hold a %s", reflect.TypeOf(parent).Elem(), def.Name)
	}
	return def, values, nil
}

func checkIdentity(def *kind.Def, r any) error { return fieldErrors(plan.CheckIdentity(def, r)) }

// precheck returns what is wrong with a goal before anything is read, and what stands if nothing can be.
func precheck(goal *plan.Goal) (doubts []check.Problem, err error) {
	if len(goal.Options.Check.Unknown) > 0 {
		return nil, errors.New("gcpspec: Unknown is for Validate only; a plan or a write needs every value")
	}
	problems, doubts := goal.Precheck()
	return doubts, fieldErrors(problems)
}
