package graph

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Rule is a named check between members. Its fields are those of a check.Rule.
type Rule struct {
	Name, Source, Summary string
	Creation, Warning     bool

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

// AtCreation marks a rule that is not held against a member that exists.
func (r Rule) AtCreation() Rule {
	r.Creation = true
	return r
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
// options it reads SkipRules, Warnings and Existing.
func (g *Graph) Check(optionsOf func(*Member) check.Options) []Problem {
	var findings []*Finding
	wantsWarnings := slices.ContainsFunc(g.Members, func(m *Member) bool { return optionsOf(m).Warnings })
	for _, rule := range Rules() {
		if wantsWarnings || !rule.Warning {
			rule.run(Report{&rule, &findings}, g)
		}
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
		at := place{f.Member, f.Field}
		if !f.doubtful && !reported[at] && f.counts(optionsOf(f.Member)) {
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
	doubtful, creation bool
}

func (f *Finding) counts(opts check.Options) bool {
	if f.creation && (opts.Existing || model.WasRead(f.Member.Model)) {
		return false
	}
	return (!f.Warning || opts.Warnings) && !slices.Contains(opts.SkipRules, f.Rule)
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
	// A member that is given twice clashes with itself in every way, and has been reported for it.
	twice := other != nil && other != m && other.key() == m.key() && m.identified() && other.identified()
	finding := &Finding{Problem{Problem: problem, Member: m, Other: other}, twice || m.Doubts(field), r.rule.Creation}
	*r.findings = append(*r.findings, finding)
	return finding
}

// Reads names the other fields of a member that the finding rests on.
func (f *Finding) Reads(m *Member, paths ...string) *Finding {
	f.doubtful = f.doubtful || slices.ContainsFunc(paths, m.Doubts)
	if m != f.Member && m != f.Other && !slices.Contains(f.Via, m) {
		f.Via = append(f.Via, m)
	}
	return f
}
