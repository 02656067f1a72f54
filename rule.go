package gcpspec

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Rule is a check of your own, such as an organisation's policy. [WithRules] puts it to work.
type Rule struct {
	policy check.Policy
	err    error
}

// NewRule returns a rule that runs on every T: a model, or a block such as container.NodeConfig
// wherever it appears. So a rule on container.NodePool also sees a cluster's inline pools.
//
// Reads are the paths within T that the rule looks at, such as "node_pools[*].node_config". It is
// skipped while any part of them is [Unknown]. With none given it reads all of T.
//
// In a verb the rule sees what the resource is to become, live settings included. Its findings have
// [CodePolicy], and stand even if the live resource breaks the rule already.
// Run may be called from several goroutines at once.
func NewRule[T any](name string, run func(*T, *Report), reads ...string) Rule {
	if name == "" || run == nil {
		return Rule{err: errors.New("gcpspec: NewRule needs a name and a function")}
	}
	on, err := schemaOfModel(reflect.TypeFor[T]())
	if err != nil {
		return Rule{err: fmt.Errorf("gcpspec: rule %q: %w", name, err)}
	}
	policy := check.Policy{Name: name, On: on, Run: func(block any) []check.Problem {
		var report Report
		run(block.(*T), &report)
		return report.problems
	}}
	for _, path := range reads {
		indexed := strings.ReplaceAll(path, "[*]", "[0]")
		if _, err := on.Lookup(indexed); err != nil {
			return Rule{err: fmt.Errorf("gcpspec: rule %q reads %q, but %w", name, path, err)}
		}
		policy.Reads = append(policy.Reads, fieldpath.WithoutIndexes(indexed))
	}
	return Rule{policy: policy}
}

// schemaOfModel refuses a type that no model can hold, since a rule on it would never run.
func schemaOfModel(t reflect.Type) (*schema.Struct, error) {
	if t.Kind() != reflect.Struct || !strings.HasPrefix(t.PkgPath(), reflect.TypeFor[Rule]().PkgPath()) {
		return nil, fmt.Errorf("%s is not a model of this library, nor a block of one", t)
	}
	return schema.Compile(t)
}

// Name returns the name that [FieldError.Rule] shows and [SkipRules] takes.
func (r Rule) Name() string { return r.policy.Name }

// WithRules adds rules of your own to the library's: to every verb of a client, to one verb, to
// [Validate], to a stack or to a file. A rule that [NewRule] could not make is an error there.
func WithRules(rules ...Rule) Option {
	return option(func(s *options.Values) {
		for _, rule := range rules {
			switch {
			case rule.err != nil:
				s.Err = rule.err
			case rule.policy.Run == nil:
				s.Err = errors.New("gcpspec: a Rule did not come from NewRule")
			default:
				s.Check.Policies = append(s.Check.Policies, rule.policy)
			}
		}
	})
}

// Report takes the findings of a [Rule]. A field is a path within the struct that the rule runs on.
type Report struct{ problems []check.Problem }

// Add records a problem, which keeps the model from being written.
func (r *Report) Add(field, message string, _ ...Option) {
	r.problems = append(r.problems, check.Problem{Field: field, Message: message})
}

// Warn records one of the model's [Warnings].
func (r *Report) Warn(field, message string, _ ...Option) {
	r.problems = append(r.problems, check.Problem{Field: field, Message: message, Warning: true})
}
