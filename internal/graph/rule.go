package graph

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gcpspec/gcpspec/internal/check"
)

// Rule is a named check between members. Its fields are those of a check.Rule.
type Rule struct {
	Name, Source, Summary string
	Warning               bool

	run func(Report, *Graph)
}

// On returns the rule that runs check on every member whose model is a T.
func On[T any](name, source, summary string, check func(Report, *Member, *T)) Rule {
	return Among(name, source, summary, func(r Report, g *Graph) {
		for _, m := range g.Members {
			if own, is := m.Model.(*T); is {
				check(r, m, own)
			}
		}
	})
}

// Among returns a rule that runs once, for what no reference leads to, such as ranges that overlap.
func Among(name, source, summary string, check func(Report, *Graph)) Rule {
	return Rule{Name: name, Source: source, Summary: summary, run: check}
}

// Warns marks a rule whose evidence is thin, or which depends on what may exist outside the stack.
func (r Rule) Warns() Rule {
	r.Warning = true
	return r
}

var (
	ruleSets []func() []Rule
	orders   []func(*Graph)
)

// Register adds a service's rules, which are built on first use. Order, which may be nil, adds to
// the members' After. It is for a package's init.
func Register(rules func() []Rule, order func(*Graph)) {
	ruleSets = append(ruleSets, sync.OnceValue(rules))
	if order != nil {
		orders = append(orders, order)
	}
}

// Rules returns those of the services that the program imports.
func Rules() []Rule {
	var all []Rule
	for _, rules := range ruleSets {
		all = append(all, rules()...)
	}
	return all
}

// Check runs the rules, and returns their findings in the order of the members. Of each member's
// options it reads SkipRules and Warnings.
func (g *Graph) Check(optionsOf func(*Member) check.Options) []Problem {
	var findings []*Finding
	for _, rule := range Rules() {
		rule.run(Report{&rule, &findings}, g)
	}
	// Warnings come last, so that none can hide a problem.
	slices.SortStableFunc(findings, func(a, b *Finding) int { return a.rank() - b.rank() })
	type place struct {
		member *Member
		field  string
	}
	var problems []Problem
	reported := map[place]bool{}
	for _, f := range findings {
		opts, at := optionsOf(f.Member), place{f.Member, f.Field}
		if !f.doubtful && !reported[at] && (!f.Warning || opts.Warnings) && !slices.Contains(opts.SkipRules, f.Rule) {
			problems, reported[at] = append(problems, f.Problem), true
		}
	}
	return problems
}

// Report takes a rule's findings.
type Report struct {
	rule     *Rule
	findings *[]*Finding
}

// Finding is a problem that stands unless a field that it rests on is unknown or already wrong.
type Finding struct {
	Problem
	doubtful bool
}

func (f *Finding) rank() int {
	if f.Warning {
		return 2*f.Member.Index + 1
	}
	return 2 * f.Member.Index
}

// Conflict records that a field of m does not go with other, whose Label the message should give.
// Other is nil if what is wrong is that no such member exists.
func (r Report) Conflict(m *Member, field string, other *Member, format string, args ...any) *Finding {
	problem := check.Problem{Field: field, Code: check.Conflict, Message: fmt.Sprintf(format, args...), Rule: r.rule.Name, Warning: r.rule.Warning}
	// An expression in a file leaves the value unknown, and yet says which member it is.
	finding := &Finding{Problem{problem, m, other}, m.Doubts(field) && m.Target(field) == nil}
	*r.findings = append(*r.findings, finding)
	return finding
}

// Reads names the other fields of a member that the finding rests on.
func (f *Finding) Reads(m *Member, paths ...string) *Finding {
	f.doubtful = f.doubtful || slices.ContainsFunc(paths, func(path string) bool { return m.Doubts(path) && m.Target(path) == nil })
	return f
}
