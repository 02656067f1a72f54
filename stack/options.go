package stack

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/options"
)

const defaultParallel = 32

// Option adjusts a call. A method ignores the options that do not concern it.
type Option interface{ apply(*settings) error }

type option func(*settings) error

func (o option) apply(s *settings) error { return o(s) }

type settings struct {
	parallel int
	forAll   []gcpspec.Option
	forOne   map[gcpspec.Resource][]gcpspec.Option
	after    map[gcpspec.Resource][]gcpspec.Resource
	previous *Stack
	saved    *Plan
	report   func(Outcome)
}

func collect(opts []Option) (*settings, error) {
	s := &settings{parallel: defaultParallel, forOne: map[gcpspec.Resource][]gcpspec.Option{}, after: map[gcpspec.Resource][]gcpspec.Resource{}}
	for _, opt := range opts {
		if opt == nil {
			return nil, errors.New("stack: an option is nil")
		}
		if err := opt.apply(s); err != nil {
			return nil, fmt.Errorf("stack: %w", err)
		}
	}
	return s, nil
}

// optionsFor returns a list that can be appended to.
func (s *settings) optionsFor(member gcpspec.Resource) []gcpspec.Option {
	return slices.Clip(slices.Concat(s.forAll, s.forOne[member]))
}

func (s *settings) valuesFor(member gcpspec.Resource) (*options.Values, error) {
	return options.Collect(options.Values{}, s.optionsFor(member))
}

// With passes options to every member's verb, such as [gcpspec.AllowReplace] or [gcpspec.WithRules].
// [gcpspec.SkipRules] and [gcpspec.Strict] also cover the rules between members.
func With(opts ...gcpspec.Option) Option {
	return option(func(s *settings) error {
		s.forAll = append(s.forAll, opts...)
		return nil
	})
}

// For is [With] for one member, of the stack or of the one given to [Previous].
func For(member gcpspec.Resource, opts ...gcpspec.Option) Option {
	return option(func(s *settings) error {
		if _, err := definitionOf(member); err != nil {
			return fmt.Errorf("For: %w", err)
		}
		s.forOne[member] = append(s.forOne[member], opts...)
		return nil
	})
}

// After makes a member wait for others that none of its fields name. It is deleted before them.
func After(member gcpspec.Resource, earlier ...gcpspec.Resource) Option {
	return option(func(s *settings) error {
		for _, r := range append([]gcpspec.Resource{member}, earlier...) {
			if _, err := definitionOf(r); err != nil {
				return fmt.Errorf("After: %w", err)
			}
		}
		s.after[member] = append(s.after[member], earlier...)
		return nil
	})
}

// Parallel limits how many members are worked on at once. The default is 32.
func Parallel(limit int) Option {
	return option(func(s *settings) error {
		if limit < 1 {
			return fmt.Errorf("Parallel needs a limit of at least 1, got %d", limit)
		}
		s.parallel = limit
		return nil
	})
}

// Previous gives the stack as it was last applied. Each member gets [gcpspec.Previous], and the
// members that only old has are deleted, given [gcpspec.AllowReplace] or a saved plan that shows it.
// One whose policy in old is [gcpspec.DeletionPolicyAbandon] is left in place. A nil old does nothing.
func Previous(old *Stack) Option {
	return option(func(s *settings) error {
		s.previous = old
		return nil
	})
}

// Expect is [gcpspec.Expect] for a stack: if any member needs what the saved plan does not show,
// nothing is written and the error matches [gcpspec.ErrPlanStale].
func Expect(saved *Plan) Option {
	return option(func(s *settings) error {
		switch {
		case saved == nil:
			return errors.New("Expect was given no plan")
		case saved.FormatVersion < 1:
			return errors.New("the plan given to Expect has no format_version; make it with PlanFor")
		case saved.FormatVersion > planFormat:
			return fmt.Errorf("the plan given to Expect has format_version %d, and this release reads up to %d", saved.FormatVersion, planFormat)
		case slices.ContainsFunc(saved.Members, func(m MemberPlan) bool { return m.Plan == nil }):
			return errors.New("the plan given to Expect has a member with no plan")
		}
		s.saved = saved
		return nil
	})
}

// OnOutcome calls report when work on a member starts, and when it has its outcome, which may be that it
// cannot be planned. No two calls overlap.
// For the operations within one member, see [gcpspec.WithProgress].
func OnOutcome(report func(Outcome)) Option {
	return option(func(s *settings) error {
		s.report = report
		return nil
	})
}
