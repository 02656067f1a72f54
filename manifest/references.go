package manifest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// kindRule is the rule between resources that a reference to the wrong kind breaks.
const kindRule = "reference-kind"

// mention is a resource that the expression for some path names.
type mention struct {
	path string
	to   *resource
	bond bond
	// expression is the text in a manifest, if its value is in the model.
	expression string
}

// bond is what a mention says of its field.
type bond int

const (
	borrower bond = iota // only takes some text from the resource
	namesake             // has the resource's bare name, which may yet find another
	pointer              // points to the resource, even if its value is unknown
)

// identifier is a property by which a reference field can name a resource. The zero value is any other.
type identifier int

const (
	byName identifier = iota + 1
	byID
	bySelfLink
	byAddress
)

func identifierNamed(property string) identifier {
	return identifier(indexOfKey([]string{"name", "id", "self_link", "address"}, property) + 1)
}

// identifies reports whether, in a field, the property stands for a resource of some type as a whole.
func (i identifier) identifies(spec *ref.Spec, t *resourceType) bool {
	switch i {
	case byAddress:
		return spec.IP && t.schema().Field("address") != nil
	case byName:
		return !sharesNames(spec, t)
	default:
		return i != 0
	}
}

// sharesNames reports whether a field takes what Google names after a resource of the type: an
// auto-mode network's subnetworks have its name.
func sharesNames(spec *ref.Spec, t *resourceType) bool {
	return t.terraform == "google_compute_network" && spec.Targets[0].Place == "regions/*/subnetworks"
}

// referrer evaluates the references to other resources in the properties of one. A nil one knows none.
type referrer struct {
	*program
	from *resource
}

// target splits a path such as web.name. The resource is nil unless it has a model.
func (p *program) target(path string) (*resource, []fieldpath.Segment) {
	segments, err := fieldpath.Parse(path)
	if err != nil {
		return nil, nil
	}
	return p.modelled[segments[0].Name], segments[1:]
}

// wholeTarget is target for text that is one reference and nothing else, to an identifier.
func (p *program) wholeTarget(text string) (*resource, identifier) {
	before, path, after, _ := cutReference(text)
	to, property := p.target(path)
	if to == nil || before != "" || after != "" || len(property) != 1 {
		return nil, 0
	}
	return to, identifierNamed(property[0].Name)
}

func (r *referrer) namesResource(text string) bool {
	if r == nil {
		return false
	}
	_, property := r.wholeTarget(text)
	return property != 0
}

// evaluated returns a value of a field, which may be nil, with its references to other resources
// replaced. It is n itself if one cannot be, and nil if it names a kind that the field does not take.
func (d *decoder) evaluated(f *schema.Field, n *doctree.Node) *doctree.Node {
	if d.referrer == nil || n.Kind != doctree.String || !hasReference(n.Text) {
		return n
	}
	to, property := d.referrer.wholeTarget(n.Text)
	isOneValue := f != nil && (f.Shape == schema.Scalar || d.path[len(d.path)-1].Kind == fieldpath.IndexSegment)
	if to == nil || !isOneValue || f.Ref == nil || !property.identifies(f.Ref, to.typ) {
		return d.borrowed(n)
	}
	fits := to.typ.def().IsTargetOf(f.Ref)
	switch {
	case fits:
		text, known := d.referrer.spell(f.Ref, to, property)
		return d.mention(n, to, pointer, text, known)
	case f.Ref.Unchecked:
		return d.borrowed(n)
	case property == byName:
		text, known := d.referrer.text(n)
		return d.mention(n, to, namesake, text, known)
	case d.skips(kindRule):
		return d.mention(n, to, borrower, "", false)
	default:
		misfit := newFault(n.Position, d.here(), gcpspec.CodeConflict, "cannot be "+to.label()+", a "+to.typ.terraform+": it "+f.Ref.Requirement())
		misfit.Rule = kindRule
		d.faults, d.failed = append(d.faults, misfit), append(d.failed, d.here())
		return nil
	}
}

// borrowed evaluates text that points to no resource, such as ${main.name}-pool.
func (d *decoder) borrowed(n *doctree.Node) *doctree.Node {
	text, known := d.referrer.text(n)
	out := n
	for path := range referencesIn(n.Text) {
		if to, _ := d.referrer.target(path); to != nil {
			out = d.mention(n, to, borrower, text, known)
		}
	}
	return out
}

// mention notes that n names a resource, and returns n with its value if that is known.
func (d *decoder) mention(n *doctree.Node, to *resource, b bond, value string, known bool) *doctree.Node {
	if !known {
		d.mentions = append(d.mentions, mention{d.here(), to, b, ""})
		return n
	}
	d.mentions = append(d.mentions, mention{d.here(), to, b, n.Text})
	return &doctree.Node{Key: n.Key, Kind: doctree.String, Text: escape(value), Position: n.Position}
}

// spell returns the value by which a field finds a resource that it can take.
func (r *referrer) spell(spec *ref.Spec, to *resource, property identifier) (string, bool) {
	name, named := r.written(to, "name")
	if !named || name == "" {
		return "", false
	}
	there, thereKnown := r.placeOf(to)
	here, hereKnown := r.placeOf(r.from)
	there.Name = name
	full := ref.Resource{Service: to.typ.def().Service.Host, Name: to.typ.def().FullName(there)}
	isFull := thereKnown && !strings.Contains(full.Name, "//")
	// A part that both leave to the config comes out the same.
	sameDefaults := thereKnown && hereKnown && (isFull || r.from.provider == to.provider)
	lacksLocation := there.Location == "" && to.typ.isLocated()
	candidates := spec.Candidates(here, name)
	nameFinds := sameDefaults && len(candidates) > 0 && candidates[0] == full && (!lacksLocation || r.from.typ.isLocated())
	switch {
	case property == byName && (nameFinds || spec.Unchecked):
		return name, true
	case isFull:
		return full.Name, true
	case nameFinds:
		return name, true
	case sameDefaults && spec.Paths && here.Project == "" && !lacksLocation:
		return strings.TrimPrefix(full.Name, "projects//"), true
	default:
		return name, property == byName && spec.Names
	}
}

// joinCluster puts a pool where its cluster is, if a reference gave it no more than the cluster's name.
func (r *referrer) joinCluster() {
	f := r.from.typ.schema().IdentityField(ref.Parent)
	at := slices.IndexFunc(r.from.mentions, func(m mention) bool { return f != nil && m.path == f.Name && m.bond == pointer && m.expression != "" })
	if at < 0 || strings.Contains(*model.At[string](r.from.model, f.Name), "/") {
		return
	}
	if place, known := r.writtenPlace(r.from); known {
		model.FillID(r.from.model, place)
	}
}

// whyUnknown words the problem with an expression that is left, in a model that is to be sent.
func (r *referrer) whyUnknown(text string) string {
	if r == nil || r.checkOnly {
		return needsPulumi(text)
	}
	for path := range referencesIn(text) {
		to, property := r.target(path)
		if to == nil {
			return needsPulumi(text) + r.nearResource(path)
		}
		if _, known := r.property(to, property, r.from.at); !known && len(property) > 0 {
			return "uses " + check.Quote(text) + ", but " + r.whyMissing(to, property[0].Name)
		}
	}
	return needsPulumi(text)
}

func (r *referrer) whyMissing(to *resource, property string) string {
	name, _ := r.written(to, "name")
	f := fieldNamed(to.typ.schema(), property)
	place, _ := r.placeOf(to)
	lacksPlace := place.Project == "" || (place.Location == "" && to.typ.isLocated())
	switch by := identifierNamed(property); {
	case by != 0 && by != byAddress && name == "":
		return "the name of " + to.label() + " is not known"
	case lacksPlace && (by == byID || by == bySelfLink || (f != nil && f.ID != "")):
		return "the project or location of " + to.label() + " is not known; set it there, or give a default"
	default:
		return "that is not known until " + to.label() + " exists; write the value itself"
	}
}

// nearResource suggests the resource that a path, which names nothing in the file, was meant for.
func (p *program) nearResource(path string) string {
	const most = 1000 // Each suggestion goes through all the names.
	name, _, _ := strings.Cut(path, ".")
	if p.declared[name] != nil || p.variables.values[name] != nil || len(p.modelled) > most || p.suggestions > most {
		return ""
	}
	if nearest := p.nearest(name, slices.Sorted(maps.Keys(p.modelled))); nearest != "" {
		return " (did you mean " + printable(shorten(nearest)) + "?)"
	}
	return ""
}

// traceToExpressions adds its expression to each fault in a value that the file does not show.
func (res *resource) traceToExpressions(faults []fault) {
	expressions := make(map[string]string, len(res.mentions))
	for _, m := range res.mentions {
		expressions[m.path] = cmp.Or(m.expression, expressions[m.path])
	}
	for i, f := range faults {
		if text := expressions[f.Field]; text != "" {
			faults[i].Message += " (from " + printable(shorten(text)) + ")"
		}
	}
}
