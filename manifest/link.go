package manifest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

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

// label is what a message about another resource calls this one.
func (res *resource) label() string { return printable(shorten(res.name)) }

func (r *reader) memberFor(res *resource, d *decoded) *graph.Member {
	return &graph.Member{
		Model: r.resolved(d.model), Def: res.typ.def(), Doubtful: slices.Concat(d.unknown, d.failed),
		Label: res.label(), Provider: res.provider,
	}
}

// link returns the graph of the resources, in their order. It finds each one's cluster, those that
// are given twice, and a circle of dependencies.
func (r *reader) link() *graph.Graph {
	members := make([]*graph.Member, len(r.resources))
	for i, res := range r.resources {
		res.member = r.memberFor(res, &res.decoded)
		members[i] = res.member
	}
	for _, res := range r.resources {
		res.giveLinks()
	}
	r.offerClusters()
	g := graph.New(members)
	for _, p := range g.Problems {
		res, other := r.resources[p.Member.Index], r.resources[p.Other.Index]
		switch {
		case p.Code == check.Duplicate:
			res.repeats(other, p.Field)
		case r.plan:
			// Terraform has an order of its own, and settles a bare name by the field's first kind.
		case p.Field == "":
			res.waitsInVain(other, p.Message)
		default:
			res.placement = append(res.placement, newFault(doctree.Position{}, p.Field, gcpspec.Code(p.Code), p.Message))
		}
	}
	r.placeInClusters()
	return g
}

// giveLinks tells the resource's member what its values alone would not.
func (res *resource) giveLinks() {
	m := res.member
	for _, other := range res.dependsOn {
		m.After = append(m.After, other.member)
	}
	for _, mention := range res.mentions {
		switch mention.bond {
		case pointer:
			m.Links = append(m.Links, graph.Link{Field: mention.path, To: mention.to.member})
		case namesake:
			offer(m, mention.path, mention.to.member)
			fallthrough
		case borrower:
			m.After = append(m.After, mention.to.member)
		}
	}
	if res.change != nil {
		fillLists(m)
	}
}

func offer(m *graph.Member, field string, to *graph.Member) {
	if m.Namesakes == nil {
		m.Namesakes = map[string]*graph.Member{}
	}
	m.Namesakes[field] = to
}

// fillLists gives a list that Terraform shows as unknown an empty item for each link into it, so
// that the rules go through them.
func fillLists(m *graph.Member) {
	items := map[string][]string{}
	for _, link := range m.Links {
		if strings.HasSuffix(link.Field, "]") {
			list := link.Field[:strings.LastIndexByte(link.Field, '[')]
			items[list] = append(items[list], link.Field)
		}
	}
	if len(items) == 0 {
		return
	}
	m.Model = model.CloneAny(m.Model)
	var doubtful []string
	for _, path := range m.Doubtful {
		if items[path] == nil {
			doubtful = append(doubtful, path)
			continue
		}
		// A link may be missing for an item that comes from a resource without a model.
		segments, _ := fieldpath.Parse(items[path][len(items[path])-1])
		count := segments[len(segments)-1].Index + 1
		list, _ := model.ValueAt(m.Model, path)
		list.Set(reflect.MakeSlice(list.Type(), count, count))
		for i := range count {
			doubtful = append(doubtful, fieldpath.Index(path, i))
		}
	}
	m.Doubtful = doubtful
}

// offerClusters lets a pool find a cluster by its name alone, if only one has that name and one of
// the two leaves open where it is.
func (r *reader) offerClusters() {
	type name struct{ typeName, name string }
	var named map[name][]*graph.Member
	for _, res := range r.resources {
		field, parentType := res.typ.parent()
		if field == "" || res.member.Namesakes[field] != nil {
			continue
		}
		if named == nil {
			named = make(map[name][]*graph.Member, len(r.resources))
			for _, other := range r.resources {
				key := name{other.typ.terraform, model.IDOf(other.model).Name}
				named[key] = append(named[key], other.member)
			}
		}
		text := *model.At[string](res.model, field)
		same := named[name{parentType, ref.Base(text)}]
		if len(same) == 1 && compatible(ref.Parse(text).Or(model.IDOf(res.member.Model)), model.IDOf(same[0].Model)) {
			offer(res.member, field, same[0])
		}
	}
}

func compatible(a, b ref.ID) bool {
	return (a.Project == "" || b.Project == "" || ref.SameProject(a.Project, b.Project)) &&
		(a.Location == "" || b.Location == "" || a.Location == b.Location)
}

// placeInClusters gives each resource its cluster. Two of one name in it are the same, even if a
// part of their full names is unknown.
func (r *reader) placeInClusters() {
	type child struct {
		cluster *resource
		typ     *resourceType
		name    string
	}
	children := map[child]*resource{}
	for _, res := range r.resources {
		field, _ := res.typ.parent()
		cluster := res.member.Target(field)
		if field == "" || cluster == nil {
			continue
		}
		res.cluster = r.resources[cluster.Index]
		key := child{res.cluster, res.typ, res.member.ID.Name}
		if first := children[key]; first == nil {
			children[key] = res
		} else if key.name != "" && len(res.placement) == 0 {
			res.repeats(first, "name")
		}
	}
}

func (res *resource) repeats(first *resource, nameField string) {
	message := fmt.Sprintf("names the same resource as %s on line %d", first.label(), first.at.Line)
	res.placement = append(res.placement, newFault(doctree.Position{}, nameField, gcpspec.CodeDuplicate, message))
}

// waitsInVain reports a circle that no reference field closes.
func (res *resource) waitsInVain(other *resource, message string) {
	f := newFault(res.at, "options.dependsOn", gcpspec.CodeConflict, message)
	if at := slices.IndexFunc(res.mentions, func(m mention) bool { return m.to == other }); at >= 0 {
		f.at, f.Field = doctree.Position{}, res.mentions[at].path
	}
	if other == res {
		f.Message = "refers to this resource itself, which has to be made first"
	}
	res.placement = append(res.placement, f)
}

// needs returns the names for Entry.DependsOn.
func (res *resource) needs() []string {
	var names []string
	seen := map[*resource]bool{nil: true, res: true}
	add := func(other *resource) {
		if !seen[other] {
			names, seen[other] = append(names, other.name), true
		}
	}
	add(res.cluster)
	for _, other := range res.dependsOn {
		add(other)
	}
	for _, m := range res.mentions {
		add(m.to)
	}
	return names
}
