package compute

import (
	"path"
	"strings"

	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// A model's own rules judge a path. These judge what only the other member shows: what an expression
// in a file stands for, and what a bare name was probably meant to.

func referenceRules() []graph.Rule {
	return []graph.Rule{
		graph.Among("reference-kind", "API: the description of each field", "A reference is to a kind and scope that its field takes.", checkReferenceKinds),
		graph.Among("reference-region", "API: ForwardingRule.target, and the description of each field", "A regional resource, a cluster or a pool refers to no Compute resource in another region.", checkReferenceRegions),
		graph.Among("reference-namesake", "API: resource names", "A bare name does not miss the member of that name by being looked for in another region or scope.", checkNamesakes).Warns(),
	}
}

func isCompute(m *graph.Member) bool { return m.Def.Service == service }

func checkReferenceKinds(r graph.Report, g *graph.Graph) {
	for _, m := range g.Members {
		for _, link := range m.Links {
			spec, to := m.SpecAt(link.Field), link.To
			switch {
			case to == nil || link.Unsure || spec == nil:
			case spec.IP && !isEither[Address, GlobalAddress](to): // The number can come from a resource of any kind.
			case link.Misfit:
				r.Conflict(m, link.Field, to, "cannot be %s: it %s", to.Label, spec.Requirement())
			case isURLMap(m) && isRegional(m) != isRegional(to):
				r.Conflict(m, link.Field, to, "cannot be %s: a global map's services are global, and a regional map's are regional", to.Label)
			}
		}
	}
}

func checkReferenceRegions(r graph.Report, g *graph.Graph) {
	for _, m := range g.Members {
		region := m.ID.Region()
		if region == "" || (!isCompute(m) && m.Def.Service.Host != "container") {
			continue
		}
		for field, to := range m.Targets() {
			if other := to.ID.Location; isCompute(to) && other != "" && other != region && m.SpecAt(field) != nil {
				r.Conflict(m, field, to, "must be in the region %s, but %s is in %s", region, to.Label, other).Reads(m, "region", "location").Reads(to, "region")
			}
		}
	}
}

func checkNamesakes(r graph.Report, g *graph.Graph) {
	type namesake struct{ project, collection, name string }
	keyOf := func(name string) namesake {
		return namesake{ref.Parse(name).Project, path.Base(path.Dir(name)), ref.Base(name)}
	}
	members := map[namesake]*graph.Member{}
	for _, m := range g.Members {
		if isCompute(m) && (!isRegional(m) || m.ID.Location != "") {
			members[keyOf(m.Name)] = m
		}
	}
	for _, m := range g.Members {
		for _, link := range m.Links {
			if link.To != nil || link.Unsure || strings.Contains(link.Name, "/regions//") {
				continue
			}
			other := members[keyOf(link.Name)]
			value, _ := model.ValueAt(m.Model, link.Field)
			if other != nil && !strings.Contains(value.String(), "/") {
				r.Conflict(m, link.Field, other, "is looked for in %s, but %s is in %s", scope(ref.Parse(link.Name)), other.Label, scope(other.ID)).Reads(other, "project", "region")
			}
		}
	}
}
