// Package graph links the members of a stack or a file by their references, and runs the rules that
// lie between them. It knows no service: each registers its own rules and orders.
package graph

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/dag"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// Member is one resource. Its maker gives the first group of fields, and New fills in the rest.
type Member struct {
	// Model is a copy, since New may spell out a reference in it.
	Model any
	Def   *kind.Def
	// Doubtful are the paths whose values are unknown or already wrong. Nothing is concluded from them.
	Doubtful []string
	// Links may start with those that no value shows, as when a file has an expression for it.
	Links []Link
	// After are the members that have to exist first, though no field names them.
	After []*Member
	// Label is what messages call it. The default is its kind and name.
	Label string

	Index int
	ID    ref.ID
	// Name is the full name. The parts that the model leaves to the config are empty in it.
	Name string
	// Referrers are the links that point to it.
	Referrers []Link
}

// Link is one reference.
type Link struct {
	From  *Member
	Field string
	// To is nil for a resource outside the stack.
	To *Member
	// Name is the full name of what it points to, inside the stack or not.
	Name string
	// Unsure says that one side gives its project by number and the other by id. That is enough for order, and not for a rule.
	Unsure bool
}

// Graph is a set of linked members.
type Graph struct {
	Members []*Member
	// Order lists them so that each comes after all that it needs. It is nil if there is a cycle.
	Order []*Member
	// Problems are members that are given twice, references that fit several, and a cycle.
	Problems []Problem
}

// Problem is one thing wrong with one field of a member, in the light of another.
type Problem struct {
	check.Problem
	Member, Other *Member
}

// New links the members.
func New(members []*Member) *Graph {
	g := &Graph{Members: members}
	for i, m := range members {
		m.Index, m.ID = i, model.IDOf(m.Model)
		m.Name = m.Def.FullName(m.ID)
		if m.Label == "" {
			m.Label = m.Def.Name + " " + check.Quote(m.ID.Name)
		}
	}
	index := NewIndex(members)
	for _, m := range members {
		if first := index.exact[m.resource()]; first != nil && first != m && m.identified() {
			g.add(m, m.Def.Schema.IdentityField(ref.Name).Name, first, check.Duplicate, "names the same resource as "+first.Label+", which comes earlier")
		}
		g.link(m, index)
	}
	for _, m := range members {
		for _, link := range m.Links {
			if link.To != nil {
				link.To.Referrers = append(link.To.Referrers, link)
			}
		}
	}
	for _, order := range orders {
		order(g)
	}
	g.sort()
	return g
}

func (g *Graph) add(m *Member, field string, other *Member, code, message string) {
	g.Problems = append(g.Problems, Problem{check.Problem{Field: field, Code: code, Message: message}, m, other})
}

func (g *Graph) link(m *Member, index *Index) {
	given := make(map[string]bool, len(m.Links))
	for i := range m.Links {
		link := &m.Links[i]
		link.From, link.Name, given[link.Field] = m, link.To.Name, true
	}
	for _, reference := range model.References(m.Model) {
		if given[reference.Path] || m.Doubts(reference.Path) {
			continue
		}
		link, rival, ok := index.follow(m, reference)
		if !ok {
			continue
		}
		if rival != nil {
			g.add(m, reference.Path, link.To, check.Conflict, "could be "+link.To.Label+" or "+rival.Label+"; give its path")
		}
		m.Links = append(m.Links, link)
		spellOut(link, reference)
	}
}

// spellOut turns a bare name into a path where, by itself, it would be sent as the name of another kind than the member's.
func spellOut(link Link, reference model.Reference) {
	isBare := !strings.Contains(*reference.Value, "/")
	if link.To != nil && isBare && reference.Spec.Paths && reference.Spec.Candidates(link.From.ID, *reference.Value)[0] != link.To.resource() {
		*reference.Value = withoutProject(link.To.Name)
	}
}

// Needs returns the members that have to exist before this one, each once.
func (m *Member) Needs() []*Member {
	needs := slices.Clone(m.After)
	for _, link := range m.Links {
		if link.To != nil {
			needs = append(needs, link.To)
		}
	}
	slices.SortFunc(needs, func(a, b *Member) int { return a.Index - b.Index })
	return slices.Compact(needs)
}

func (g *Graph) sort() {
	tasks := dag.New(len(g.Members))
	for _, m := range g.Members {
		for _, needed := range m.Needs() {
			tasks.Edge(needed.Index, m.Index)
		}
	}
	order, cycle := tasks.Sort()
	for _, i := range order {
		g.Order = append(g.Order, g.Members[i])
	}
	if cycle == nil {
		return
	}
	m, other, field := g.Members[cycle[0]], g.Members[cycle[1%len(cycle)]], ""
	if at := slices.IndexFunc(m.Links, func(link Link) bool { return link.To == other }); at >= 0 {
		field = m.Links[at].Field
	}
	g.add(m, field, other, check.Conflict, "needs "+other.Label+", which in turn needs this resource, so neither can be made first")
}

// Doubts reports whether a path, something around it or something in it is unknown or already wrong.
func (m *Member) Doubts(path string) bool {
	return slices.ContainsFunc(m.Doubtful, func(doubt string) bool { return fieldpath.Covers(doubt, path) || fieldpath.Covers(path, doubt) })
}

// Target returns the member that a field certainly points to, or nil.
func (m *Member) Target(field string) *Member {
	for _, link := range m.Links {
		if link.Field == field && !link.Unsure {
			return link.To
		}
	}
	return nil
}

// Parent returns the member that holds this one, as a cluster does a pool, or nil.
func (m *Member) Parent() *Member {
	if f := m.Def.Schema.IdentityField(ref.Parent); f != nil {
		return m.Target(f.Name)
	}
	return nil
}
