// Package graph links the members of a stack or a file by their references, and runs the rules that
// lie between them. It knows no service: each registers its own rules and orders.
package graph

import (
	"reflect"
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
	// Model is never changed. To spell out a reference, New puts a copy in its place.
	Model any
	Def   *kind.Def
	// Doubtful are the paths whose values are unknown or already wrong. Nothing is concluded from them.
	// More may be appended after New.
	Doubtful []string
	// Links may start with those that no value shows, as when a file has an expression for it.
	Links []Link
	// Namesakes gives, for a field whose bare name was taken from a member, that member. The field
	// points to it unless the name finds another.
	Namesakes map[string]*Member
	// After are the members that have to exist first, though no field names them.
	After []*Member
	// Label is what messages call it. The default is its kind and name.
	Label string
	// Provider says whose defaults fill the parts of a name that the model leaves open. Such a name
	// means nothing to a member with another.
	Provider string

	Index int
	ID    ref.ID
	// Name is the full name. The parts that the model leaves to the config are empty in it.
	Name string
	// Referrers are the links that point to it.
	Referrers []Link

	linkAt map[string]int
	doubts fieldpath.Set
	copied bool
	noted  int // how many of Doubtful have been considered for doubts
}

// Link is one reference.
type Link struct {
	From  *Member
	Field string
	// To is nil for a resource outside the stack.
	To *Member
	// Name is the full name of what it points to, inside the stack or not.
	Name string
	// Unsure says that it may point elsewhere, as when one side gives its project by number and the
	// other by id. That is enough for order, and not for a rule.
	Unsure bool
	// Misfit says that the field does not take the kind of To, as can happen with a link that was given.
	Misfit bool

	// blank says that the field has no value yet, so that only the link tells what it will be.
	blank bool
}

// Graph is a set of linked members.
type Graph struct {
	Members []*Member
	// Order lists them so that each comes after all that it needs. It is nil if there is a cycle.
	Order []*Member
	// Problems are members that are given twice, references that fit several, and a cycle.
	Problems []Problem

	index *Index
}

// Problem is one thing wrong with one field of a member, in the light of another.
type Problem struct {
	check.Problem
	Member, Other *Member
	// Via are any further members whose fields it rests on.
	Via []*Member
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
	g.index = NewIndex(members)
	for _, m := range members {
		if first := g.index.Same(m); first != nil && first != m && m.identified() {
			g.add(m, m.Def.Schema.IdentityField(ref.Name).Name, first, check.Duplicate, "names the same resource as "+first.Label+", which comes earlier")
		}
		g.link(m)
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
	g.Problems = append(g.Problems, Problem{Problem: check.Problem{Field: field, Code: code, Message: message}, Member: m, Other: other})
}

func (g *Graph) link(m *Member) {
	references := model.References(m.Model)
	m.adoptLinks(references)
	placeUnknown := m.doubtsPart(ref.Project) || m.doubtsPart(ref.Location)
	for _, reference := range references {
		if _, given := m.linkAt[reference.Path]; given || m.Doubts(reference.Path) {
			continue
		}
		link, rival, ok := g.index.follow(m, reference)
		if !ok {
			continue
		}
		if rival != nil {
			g.add(m, reference.Path, link.To, check.Conflict, "could be "+link.To.Label+" or "+rival.Label+"; give its path")
		}
		link.Unsure = link.Unsure || rival != nil || (placeUnknown && ref.Parse(*reference.Value).Project == "")
		if namesake := m.Namesakes[link.Field]; namesake != nil && (link.To == nil || link.To == namesake) {
			link = Link{From: m, Field: link.Field, To: namesake, Name: namesake.Name, Misfit: m.refuses(link.Field, namesake)}
		} else {
			m.spellOut(link, reference)
		}
		m.linkAt[link.Field] = len(m.Links)
		m.Links = append(m.Links, link)
	}
}

// adoptLinks completes the links that the member's maker gave.
func (m *Member) adoptLinks(references []model.Reference) {
	m.linkAt = make(map[string]int, len(m.Links)+len(references))
	for i := range m.Links {
		link := &m.Links[i]
		link.From, link.Name, link.blank = m, link.To.Name, true
		link.Misfit = m.refuses(link.Field, link.To)
		// An expression that names several members may come to any of them.
		if at, taken := m.linkAt[link.Field]; taken && (m.Links[at].To != link.To || m.Links[at].Unsure) {
			m.Links[at].Unsure, link.Unsure = true, true
		}
		m.linkAt[link.Field] = i
	}
	for _, reference := range references {
		if at, given := m.linkAt[reference.Path]; given {
			m.Links[at].blank = *reference.Value == ""
		}
	}
}

func (m *Member) refuses(field string, to *Member) bool {
	spec := m.SpecAt(field)
	return spec != nil && !spec.Takes(to.AnyOfKind())
}

// spellOut turns a bare name into a path where, by itself, it would be sent as the name of another kind than the member's.
func (m *Member) spellOut(link Link, reference model.Reference) {
	isBare := !strings.Contains(*reference.Value, "/")
	if link.To == nil || !isBare || !reference.Spec.Paths || reference.Spec.Candidates(m.ID, *reference.Value)[0] == link.To.resource() {
		return
	}
	if !m.copied {
		m.Model, m.copied = model.CloneAny(m.Model), true
	}
	value, _ := model.ValueAt(m.Model, reference.Path)
	reflect.Indirect(value).SetString(withoutProject(link.To.Name))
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
