package graph

import (
	"iter"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// What a rule may take as known about a member.

// Doubts reports whether a path, something around it or something in it is unknown or already wrong.
// A reference with no value yet is known, if a link says which member it will be.
func (m *Member) Doubts(path string) bool {
	for ; m.noted < len(m.Doubtful); m.noted++ {
		if doubt := m.Doubtful[m.noted]; !m.awaits(doubt) {
			m.doubts.Add(doubt)
		}
	}
	return (m.doubts.Overlaps(path) || m.doubts.Covers("")) && !m.awaits(path)
}

func (m *Member) awaits(field string) bool {
	link := m.linkOf(field)
	return link.blank && !link.Unsure
}

// doubtsPart is stricter than Doubts: a name cannot be made of a value that is still to come.
func (m *Member) doubtsPart(part ref.Part) bool {
	f := m.Def.Schema.IdentityField(part)
	return f != nil && slices.ContainsFunc(m.Doubtful, func(doubt string) bool { return fieldpath.Covers(doubt, f.Name) })
}

func (m *Member) linkOf(field string) Link {
	if at, linked := m.linkAt[field]; linked {
		return m.Links[at]
	}
	return Link{}
}

// Referent is what a field points to, inside the stack or not. The zero value stands for nothing
// that is known. Equal referents are one resource, so they can be keys.
type Referent struct {
	// Member is nil for a resource outside the stack.
	Member *Member
	Name   string

	provider string // of a resource outside the stack whose name has a part left open
}

// Referent returns what a field certainly points to.
func (m *Member) Referent(field string) Referent {
	link := m.linkOf(field)
	if link.Unsure || link.Misfit || m.Doubts(field) {
		return Referent{}
	}
	return m.referent(link.To, link.Name)
}

func (m *Member) referent(to *Member, name string) Referent {
	if to != nil {
		return Referent{Member: to, Name: name}
	}
	return Referent{Name: name, provider: m.keyFor(ref.Resource{Name: name}).provider}
}

// Target returns the member that a field certainly points to, or nil.
func (m *Member) Target(field string) *Member { return m.Referent(field).Member }

// Targets yields each field that certainly points to a member, with that member.
func (m *Member) Targets() iter.Seq2[string, *Member] {
	return func(yield func(string, *Member) bool) {
		for _, link := range m.Links {
			if to := m.Target(link.Field); to != nil && !yield(link.Field, to) {
				return
			}
		}
	}
}

// Parent returns the member that holds this one, as a cluster does a pool, or nil.
func (m *Member) Parent() *Member {
	f := m.Def.Schema.IdentityField(ref.Parent)
	if f == nil {
		return nil
	}
	link := m.linkOf(f.Name)
	if link.Unsure || link.Misfit {
		return nil
	}
	return link.To
}

// LeavesOut reports whether a field is certainly unset, or an empty list.
func (m *Member) LeavesOut(field string) bool {
	value, set := model.ValueAt(m.Model, field)
	isEmpty := !set || (value.Kind() == reflect.Slice && value.Len() == 0)
	return isEmpty && !m.Doubts(field) && m.linkOf(field).To == nil
}

// SpecAt returns what a field may point to, or nil if it is no reference or Google does not say.
func (m *Member) SpecAt(field string) *ref.Spec {
	fields, err := m.Def.Schema.Lookup(field)
	if err != nil || len(fields) == 0 {
		return nil
	}
	if spec := fields[len(fields)-1].Ref; spec != nil && !spec.Unchecked {
		return spec
	}
	return nil
}

// AnyOfKind returns a resource of the member's kind with * for each part of its name, which is
// whole even where the member's own is not.
func (m *Member) AnyOfKind() ref.Resource {
	var id ref.ID
	for _, f := range m.Def.Schema.Identity {
		*id.At(f.ID) = "*"
	}
	return ref.Resource{Service: m.Def.Service.Host, Name: m.Def.FullName(id)}
}

// Beside returns a resource of m's project that no field names, such as "global/networks/default".
func (g *Graph) Beside(m *Member, service, path string) Referent {
	if m.doubtsPart(ref.Project) {
		return Referent{}
	}
	name := "projects/" + m.ID.Project + "/" + path
	return m.referent(g.index.exact[m.keyFor(ref.Resource{Service: service, Name: name})], name)
}

// Known reports whether r stands for a resource.
func (r Referent) Known() bool { return r != Referent{} }

// Differs reports whether two referents of one kind are certainly two resources. Names that differ
// only where one leaves a part to the config, or gives its project by number, may be the same.
func (r Referent) Differs(other Referent) bool {
	a, b := ref.Parse(r.Name), ref.Parse(other.Name)
	differ := func(x, y string) bool { return x != "" && y != "" && x != y }
	return differ(a.Name, b.Name) || differ(a.Location, b.Location) || (differ(a.Project, b.Project) && !ref.SameProject(a.Project, b.Project))
}

// Label is what messages call it.
func (r Referent) Label() string {
	switch {
	case r.Member != nil:
		return r.Member.Label
	case ref.Parse(r.Name).Project == "":
		return check.Quote(ref.Base(r.Name))
	default:
		return r.Name
	}
}
