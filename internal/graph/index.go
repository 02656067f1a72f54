package graph

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// Index finds members by name.
type Index struct {
	exact map[key]*Member
	// anyProject is keyed by the name without its project.
	anyProject map[ref.Resource][]*Member
}

// key is a full name with, if a part of that is left open, the provider that fills it.
type key struct {
	ref.Resource
	provider string
}

// keyFor returns what a name stands for in m.
func (m *Member) keyFor(r ref.Resource) key {
	if m.Provider != "" && strings.Contains(r.Name, "//") {
		return key{r, m.Provider}
	}
	return key{Resource: r}
}

func (m *Member) key() key { return m.keyFor(m.resource()) }

// NewIndex takes members that New has named. They may come from several graphs.
func NewIndex(members []*Member) *Index {
	index := &Index{make(map[key]*Member, len(members)), make(map[ref.Resource][]*Member, len(members))}
	for _, m := range members {
		if own := m.key(); m.identified() && index.exact[own] == nil {
			index.exact[own] = m
			own.Name = withoutProject(own.Name)
			index.anyProject[own.Resource] = append(index.anyProject[own.Resource], m)
		}
	}
	return index
}

func (m *Member) resource() ref.Resource {
	return ref.Resource{Service: m.Def.Service.Host, Name: m.Name}
}

func (m *Member) identified() bool {
	return m.ID.Name != "" && !slices.ContainsFunc(ref.Parts[:], m.doubtsPart)
}

// withoutProject turns "projects/p/global/networks/n" into "global/networks/n".
func withoutProject(name string) string {
	_, path, _ := strings.Cut(strings.TrimPrefix(name, "projects/"), "/")
	return path
}

// Same returns the indexed member that has the identity of one from another graph, or nil.
func (x *Index) Same(m *Member) *Member { return x.exact[m.key()] }

// Alike is Same, but also takes a project's number for any id.
func (x *Index) Alike(m *Member) *Member {
	found, _ := x.find(m.key())
	return found
}

// ParentOf returns the indexed member that may hold one from another graph, or nil.
func (x *Index) ParentOf(m *Member) *Member {
	if m.Def.Parent == nil {
		return nil
	}
	name := m.Def.Parent.Def().FullName(ref.ID{Project: m.ID.Project, Location: m.ID.Location, Name: m.ID.Parent})
	found, _ := x.find(m.keyFor(ref.Resource{Service: m.Def.Service.Host, Name: name}))
	return found
}

// LinksIn returns the links to indexed members in some model of m, such as the live one.
func (x *Index) LinksIn(m *Member, some any) []Link {
	if some == nil {
		return nil
	}
	var links []Link
	for _, reference := range model.References(some) {
		if link, _, ok := x.follow(m, reference); ok && link.To != nil {
			links = append(links, link)
		}
	}
	return links
}

// follow fails for a value that points to no other resource. A bare name stands for the field's first
// kind if a member of that kind has it. If instead two others do, the second is the rival.
func (x *Index) follow(from *Member, reference model.Reference) (link Link, rival *Member, ok bool) {
	candidates := reference.Spec.Candidates(from.ID, *reference.Value)
	if len(candidates) == 0 {
		return Link{}, nil, false
	}
	link = Link{From: from, Field: reference.Path, Name: candidates[0].Name}
	for i, candidate := range candidates {
		found, unsure := x.find(from.keyFor(candidate))
		if found == nil || found == link.To {
			continue
		}
		if link.To != nil {
			return link, found, true
		}
		link.To, link.Name, link.Unsure = found, found.Name, unsure
		if i == 0 {
			break
		}
	}
	// A model that was read names itself in places, as a cluster does in its pools.
	return link, nil, link.To == nil || link.To.resource() != from.resource()
}

func (x *Index) find(r key) (m *Member, unsure bool) {
	if m := x.exact[r]; m != nil {
		return m, false
	}
	project := ref.Parse(r.Name).Project
	if project == "" {
		return nil, false
	}
	for _, m := range x.anyProject[ref.Resource{Service: r.Service, Name: withoutProject(r.Name)}] {
		if ref.SameProject(project, m.ID.Project) {
			return m, true
		}
	}
	return nil, false
}
