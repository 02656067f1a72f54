package manifest

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// facts holds what a program says of its resources' properties before any of them exists. They are
// read from the document and not from the models, so the order of the resources does not matter.
type facts struct {
	texts    map[*doctree.Node]fact
	fields   map[block]map[*schema.Field]*doctree.Node
	defaults map[*resourceType]ref.ID
}

type fact struct {
	text  string
	known bool
}

// block is an object read as some struct. An alias can give one object to several.
type block struct {
	as     *schema.Struct
	object *doctree.Node
}

func newFacts() facts {
	return facts{map[*doctree.Node]fact{}, map[block]map[*schema.Field]*doctree.Node{}, map[*resourceType]ref.ID{}}
}

// text returns a scalar with its references to resources evaluated and its escapes undone.
func (p *program) text(n *doctree.Node) (string, bool) {
	if !n.IsScalar() || !hasReference(n.Text) {
		return unescape(n.Value()), n.IsScalar()
	}
	if f, seen := p.facts.texts[n]; seen {
		return f.text, f.known
	}
	// This is what a circle comes back to.
	p.facts.texts[n] = fact{}
	limits := p.variables
	if limits.depth >= doctree.MaxDepth {
		limits.tooDeep(n.Position)
		return "", false
	}
	limits.depth++
	defer func() { limits.depth-- }()

	var out strings.Builder
	for rest := n.Text; rest != ""; {
		before, path, after, found := cutReference(rest)
		out.WriteString(unescape(before))
		if found {
			to, property := p.target(path)
			value, known := p.property(to, property, n.Position)
			if !known {
				return "", false
			}
			out.WriteString(value)
		} else if hasReference(before) {
			return "", false
		}
		rest = after
	}
	p.facts.texts[n] = fact{out.String(), true}
	return out.String(), true
}

// property returns what a path within a resource, which may be nil, stands for.
func (p *program) property(res *resource, path []fieldpath.Segment, at doctree.Position) (string, bool) {
	if res == nil || len(path) == 0 {
		return "", false
	}
	var value string
	f := fieldNamed(res.typ.schema(), path[0].Name)
	switch by := identifierNamed(path[0].Name); {
	case len(path) > 1:
		value = p.setting(res, path)
	case by == byID:
		value = p.fullName(res)
	case by == bySelfLink:
		// The other services' links are not made from the name alone.
		if name := p.fullName(res); name != "" && res.typ.module == "compute" {
			value = "https://www.googleapis.com/compute/v1/" + name
		}
	case f != nil && (f.ID == ref.Project || f.ID == ref.Location):
		place, _ := p.placeOf(res)
		value = *place.At(f.ID)
	default:
		value = p.setting(res, path)
	}
	return value, value != "" && p.variables.allows(value, at)
}

// setting returns a scalar that the file gives a resource, or "". Google reports a reference in
// another form than it was given, and a secret must not spread, so neither counts.
func (p *program) setting(res *resource, path []fieldpath.Segment) string {
	n, s := res.properties, res.typ.schema()
	for len(path) > 0 && s != nil {
		f := fieldNamed(s, path[0].Name)
		if f == nil || f.Ref != nil || f.Is(schema.Output) || f.Shape == schema.Secret || f.Shape == schema.Extra {
			return ""
		}
		n, s, path = p.field(s, n, f), f.Elem, path[1:]
		switch {
		case f.Shape == schema.Block && n.Is(doctree.Array):
			n = n.At(0)
		case len(path) == 0:
		case f.Shape == schema.Map:
			p.variables.expanded += len(n.All()) / 64 // for the search
			n, path = n.Get(path[0].Name), path[1:]
		case path[0].Kind == fieldpath.IndexSegment && n.Is(doctree.Array):
			n, path = n.At(path[0].Index), path[1:]
		}
	}
	if len(path) > 0 {
		return ""
	}
	text, _ := p.text(n)
	return text
}

// field returns the member of an object that gives a field, or nil.
func (p *program) field(s *schema.Struct, object *doctree.Node, f *schema.Field) *doctree.Node {
	if !object.Is(doctree.Object) {
		return nil
	}
	key := block{s, object}
	if p.facts.fields[key] == nil {
		members := map[*schema.Field]*doctree.Node{}
		for i := range slices.Backward(object.Items) {
			members[fieldNamed(s, object.Items[i].Key)] = &object.Items[i]
		}
		p.facts.fields[key] = members
	}
	return p.facts.fields[key][f]
}

// written returns a top-level field as the file gives it. One that is left out is known to be "".
func (p *program) written(res *resource, field string) (string, bool) {
	if _, isExpression := expression(res.properties); isExpression {
		return "", false
	}
	n := p.field(res.typ.schema(), res.properties, res.typ.schema().Field(field))
	if n.Is(doctree.Null) {
		return "", true
	}
	return p.text(n)
}

// writtenPlace returns a resource's identity without its name. A pool has its cluster's place.
func (p *program) writtenPlace(res *resource) (ref.ID, bool) {
	var id, inherited ref.ID
	known := true
	for _, f := range res.typ.schema().Identity {
		var partKnown bool
		switch f.ID {
		case ref.Name:
			continue
		case ref.Parent:
			inherited, partKnown = p.parentPlace(res, f)
		default:
			*id.At(f.ID), partKnown = p.written(res, f.Name)
		}
		known = known && partKnown
	}
	return id.Or(inherited), known
}

// parentPlace returns what the field that names a resource's cluster says of the resource's identity.
func (p *program) parentPlace(res *resource, f *schema.Field) (ref.ID, bool) {
	to, property := p.wholeTarget(p.field(res.typ.schema(), res.properties, f).Value())
	if to != nil && property.identifies(f.Ref, to.typ) && to.typ.def().IsTargetOf(f.Ref) {
		place, known := p.writtenPlace(to)
		place.Parent, _ = p.written(to, "name")
		return place, known
	}
	text, known := p.written(res, f.Name)
	parent := ref.Parse(text)
	return ref.ID{Project: parent.Project, Location: parent.Location, Parent: ref.Base(text)}, known
}

// placeOf is writtenPlace with the config's defaults. They are left out if a part is not known.
func (p *program) placeOf(res *resource) (ref.ID, bool) {
	place, known := p.writtenPlace(res)
	if !known || res.provider != "" {
		return place, known
	}
	defaults, seen := p.facts.defaults[res.typ]
	if !seen {
		defaults = model.IDOf(p.resolved(res.typ.def().New().(gcpspec.Resource)))
		p.facts.defaults[res.typ] = defaults
	}
	return place.Or(defaults), true
}

// fullName returns "" if a part of it is not known.
func (p *program) fullName(res *resource) string {
	id, known := p.placeOf(res)
	id.Name, _ = p.written(res, "name")
	if name := res.typ.def().FullName(id); known && id.Name != "" && !strings.Contains(name, "//") {
		return name
	}
	return ""
}
