package manifest

import (
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// identity is a resource's full name, as far as the file and the config give it.
type identity struct {
	typeName string
	ref.ID
	// provider tells apart the defaults that fill the rest.
	provider string
}

// doubts reports whether a path's value is unknown or could not be decoded.
func (d *decoded) doubts(path string) bool {
	covers := func(outer string) bool { return fieldpath.Covers(outer, path) }
	return slices.ContainsFunc(d.unknown, covers) || slices.ContainsFunc(d.failed, covers)
}

// resolved returns a model with the config's defaults, if there is a config.
func (r *reader) resolved(m gcpspec.Resource) gcpspec.Resource {
	if r.config == nil {
		return m
	}
	return gcpspec.Resolve(m, r.config)
}

// identify also returns the name of the field that holds the resource's name, or "" if a part of
// the identity is in doubt.
func (r *reader) identify(res *resource) (id identity, nameField string) {
	m := r.resolved(res.model)
	id = identity{typeName: res.typ.terraform, ID: model.IDOf(m)}
	if len(model.MissingID(m)) > 0 {
		id.provider = res.provider
	}
	for _, f := range res.typ.schema().Identity {
		if res.doubts(f.Name) {
			return id, ""
		}
		if f.ID == "name" && id.Name != "" {
			nameField = f.Name
		}
	}
	return id, nameField
}

// link finds each resource's cluster, the resources that are given twice, and circles of dependencies.
func (r *reader) link() {
	ids := make([]identity, len(r.resources))
	exact := make(map[identity]*resource, len(r.resources))
	named := make(map[[2]string][]int, len(r.resources))
	for i, res := range r.resources {
		id, nameField := r.identify(res)
		ids[i] = id
		named[[2]string{id.typeName, id.Name}] = append(named[[2]string{id.typeName, id.Name}], i)
		switch first := exact[id]; {
		case nameField == "":
		case first != nil:
			res.repeats(first, nameField)
		default:
			exact[id] = res
		}
	}
	type child struct {
		cluster        *resource
		typeName, name string
	}
	children := map[child]*resource{}
	for i, res := range r.resources {
		if want := clusterOf(res, ids[i]); res.cluster == nil && want.Name != "" {
			if !res.doubts("project") && !res.doubts("location") {
				res.cluster = exact[want]
			}
			// With a part left open, the name is enough if only one cluster has it.
			if same := named[[2]string{want.typeName, want.Name}]; res.cluster == nil && len(same) == 1 && compatible(want.ID, ids[same[0]].ID) {
				res.cluster = r.resources[same[0]]
			}
		}
		if res.cluster != nil {
			// A cluster that is known only by reference has left the pool's identity in doubt.
			field, _ := res.typ.parent()
			if key := (child{res.cluster, ids[i].typeName, ids[i].Name}); res.doubts(field) && key.name != "" {
				if first := children[key]; first != nil {
					res.repeats(first, "name")
				} else {
					children[key] = res
				}
			}
			res.dependsOn = slices.Insert(res.dependsOn, 0, res.cluster)
		}
	}
	r.breakCircles()
}

func (res *resource) repeats(first *resource, nameField string) {
	message := fmt.Sprintf("names the same resource as %s on line %d", printable(shorten(first.name)), first.at.Line)
	res.placement = append(res.placement, newFault(doctree.Position{}, nameField, gcpspec.CodeDuplicate, message))
}

// clusterOf returns the identity of the cluster that a resource belongs to. It has no name if there is none.
func clusterOf(res *resource, own identity) identity {
	field, parentType := res.typ.parent()
	if field == "" {
		return identity{}
	}
	id := ref.ID{Project: own.Project, Location: own.Location, Name: own.Parent}
	if full := ref.Parse(*model.At[string](res.model, field)); full.Name != "" {
		return identity{typeName: parentType, ID: full}
	}
	return identity{parentType, id, own.provider}
}

func compatible(a, b ref.ID) bool {
	return (a.Project == "" || b.Project == "" || ref.SameProject(a.Project, b.Project)) &&
		(a.Location == "" || b.Location == "" || a.Location == b.Location)
}

// breakCircles reports and drops each dependency that closes a circle, and drops repeated ones.
func (r *reader) breakCircles() {
	const unseen, open, closed = 0, 1, 2
	state := make(map[*resource]int, len(r.resources))
	var visit func(*resource)
	visit = func(res *resource) {
		state[res] = open
		kept := map[*resource]bool{}
		res.dependsOn = slices.DeleteFunc(res.dependsOn, func(other *resource) bool {
			switch state[other] {
			case open:
				r.report(res.name, newFault(res.at, "options.dependsOn", gcpspec.CodeConflict, "cannot wait for "+printable(shorten(other.name))+", which waits for this resource"))
				return true
			case unseen:
				visit(other)
			}
			repeated := kept[other]
			kept[other] = true
			return repeated
		})
		state[res] = closed
	}
	for _, res := range r.resources {
		if state[res] == unseen {
			visit(res)
		}
	}
}
