package stack

import (
	"errors"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/options"
)

// Problem is one thing wrong with one field of one member.
type Problem struct {
	gcpspec.FieldError
	// Member is the model, as it was given. Resource is its kind and name.
	Member   gcpspec.Resource `json:"-"`
	Resource string           `json:"resource"`
	// Other is the member that it does not go with, or nil if the problem is the member's own.
	Other gcpspec.Resource `json:"-"`
}

// Error returns "resource: field: message", followed by the rule's name in brackets if there is one.
func (p Problem) Error() string { return p.Resource + ": " + p.FieldError.Error() }

// Unwrap lets [errors.As] find the [gcpspec.FieldError].
func (p Problem) Unwrap() error { return p.FieldError }

// Problems is every problem of a stack: first those of single members, then those between them.
type Problems []Problem

// Error returns one line for each problem.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets [errors.As] find the first [Problem].
func (ps Problems) Unwrap() []error {
	errs := make([]error, len(ps))
	for i, p := range ps {
		errs[i] = p
	}
	return errs
}

func (ps Problems) orNil() error {
	if len(ps) == 0 {
		return nil
	}
	return ps
}

// Validate checks each member, and then the rules between them, offline. It returns [Problems] or nil.
//
// It has no config, so a member that leaves its project or location to one is found only by references
// that do the same. [gcpspec.Resolve] the members first if yours mix the two.
func (s *Stack) Validate(opts ...Option) error {
	snap, err := s.snapshot(nil, opts)
	if err != nil {
		return err
	}
	problems, err := snap.validate()
	if err != nil {
		return err
	}
	return problems.orNil()
}

// Warnings is [gcpspec.Warnings] for a stack. [Stack.Validate] is what reports a misused option.
func (s *Stack) Warnings(opts ...Option) Problems {
	under := func(strict bool) Problems {
		set := options.Func(func(v *options.Values) { v.Check.Warnings = strict })
		problems, _ := errors.AsType[Problems](s.Validate(append(slices.Clip(opts), With(set))...))
		return problems
	}
	certain := map[Problem]bool{}
	for _, p := range under(false) {
		certain[p] = true
	}
	return slices.DeleteFunc(under(true), func(p Problem) bool { return certain[p] })
}

// asApplied turns on the rules that hold only if this library applies both a member and its parent.
var asApplied = options.Func(func(v *options.Values) { v.Check.Applied = true })

func (s *snapshot) validate() (Problems, error) {
	var problems Problems
	wrong := make([][]string, len(s.Members))
	for i, m := range s.Members {
		own, err := s.validateMember(m)
		if err != nil {
			return nil, err
		}
		for _, p := range own {
			wrong[i] = append(wrong[i], p.Field)
		}
		problems = append(problems, own...)
	}
	for i, m := range s.Members {
		m.Doubtful = slices.Concat(m.Doubtful, wrong[i])
	}
	between := s.Check(func(m *graph.Member) check.Options {
		values, _ := s.valuesFor(s.given[m.Index])
		return values.Check
	})
	return slices.Concat(problems, s.publish(s.Problems), s.publish(between)), nil
}

func (s *snapshot) validateMember(m *graph.Member) (Problems, error) {
	opts := s.optionsFor(s.given[m.Index])
	alone, err := fieldErrorsIn(gcpspec.Validate(modelOf(m), opts...))
	parent := m.Parent()
	if err != nil || parent == nil {
		return s.problemsOf(m, nil, alone), err
	}
	within := gcpspec.Within(modelOf(parent), gcpspec.Unknown(parent.Doubtful...))
	both, err := fieldErrorsIn(gcpspec.Validate(modelOf(m), append(opts, within, asApplied)...))
	return append(s.problemsOf(m, nil, alone), s.problemsOf(m, parent, beyond(both, alone))...), err
}

// fieldErrorsIn tells a model's problems from any other error.
func fieldErrorsIn(err error) (gcpspec.FieldErrors, error) {
	if problems, are := errors.AsType[gcpspec.FieldErrors](err); are {
		return problems, nil
	}
	return nil, err
}

func beyond(problems, known gcpspec.FieldErrors) gcpspec.FieldErrors {
	return slices.DeleteFunc(problems, func(p gcpspec.FieldError) bool { return slices.Contains(known, p) })
}

func (s *snapshot) problemsOf(m, other *graph.Member, found gcpspec.FieldErrors) Problems {
	var problems Problems
	for _, e := range found {
		p := Problem{FieldError: e, Member: s.given[m.Index], Resource: m.Label}
		if other != nil {
			p.Other = s.given[other.Index]
		}
		problems = append(problems, p)
	}
	return problems
}

func (s *snapshot) publish(found []graph.Problem) Problems {
	var problems Problems
	for _, p := range found {
		e := gcpspec.FieldError{Field: p.Field, Code: gcpspec.Code(p.Code), Message: p.Message, Rule: p.Rule}
		problems = append(problems, s.problemsOf(p.Member, p.Other, gcpspec.FieldErrors{e})...)
	}
	return problems
}
