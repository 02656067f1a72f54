package tfplan

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// The limits on following references. docs/files.md states them.
const (
	maxFollowed = 2_000_000 // in all, counting a long reference as several
	maxChain    = 1_000     // variables and outputs between an attribute and its source
)

// Reference is a resource that an expression refers to.
type Reference struct {
	// Instances has one item if the reference leaves no doubt. Under count or for_each, with a key
	// that is not a constant, it has them all. It is never empty, and must not be changed.
	Instances []*Resource
	// Attribute is such as "id" or "node_pool[0].name". It is "" for the resource as a whole, which
	// is also all that Terraform shows of net[each.key].id.
	Attribute string
	// ThroughEach says that it is the for_each behind each.value that refers to the resource.
	ThroughEach bool
}

// Origin is all that an expression draws on. Terraform does not show how the parts are combined:
// a.id, "${a.id}/x" and [a.id] look the same. References keep the order in which they were written.
type Origin struct {
	References []Reference
	// Opaque says that the expression also draws on something that cannot be followed, such as a local.
	Opaque bool
	// OpaqueEach says the same of the for_each behind each.value.
	OpaqueEach bool
}

// Sole returns the one instance that a value can come from, or nil if that is in doubt. Beside a
// direct reference, each.value is taken to pick the instance and not to give the value.
func (o Origin) Sole() *Resource {
	direct := slices.ContainsFunc(o.References, func(r Reference) bool { return !r.ThroughEach })
	if o.Opaque || (o.OpaqueEach && !direct) {
		return nil
	}
	var sole *Resource
	for _, r := range o.References {
		if direct && r.ThroughEach {
			continue
		}
		if len(r.Instances) > 1 || (sole != nil && sole != r.Instances[0]) {
			return nil
		}
		sole = r.Instances[0]
	}
	return sole
}

// Attribute is an attribute whose expression refers to a resource, or may do so.
type Attribute struct {
	// Path has Terraform's names, such as path_matcher[0].default_service. An index counts blocks as
	// they were written. The planned values differ from that in a set, and beside a dynamic block.
	Path string
	Origin
}

// Attributes returns the origin of each attribute, at any depth, that is made of more than
// constants. What is inside a dynamic block is missing, since Terraform does not show it.
func (r *Resource) Attributes() ([]Attribute, error) {
	return r.attributesIn(nil, nil, r.expressions)
}

func (r *Resource) attributesIn(found []Attribute, path []fieldpath.Segment, n *doctree.Node) ([]Attribute, error) {
	if err := r.module.spend(r, 1); err != nil {
		return nil, err
	}
	if len(path) > 0 && isExpression(n) {
		origin, err := r.origin(n)
		isConstant := len(origin.References) == 0 && !origin.Opaque && !origin.OpaqueEach
		if err != nil || isConstant {
			return found, err
		}
		attribute := Attribute{fieldpath.Join(path), origin}
		return append(found, attribute), r.module.spend(r, len(attribute.Path)/64)
	}
	for i := range n.All() {
		segment := fieldpath.Segment{Name: n.Items[i].Key}
		if n.Kind == doctree.Array {
			segment = fieldpath.Segment{Kind: fieldpath.IndexSegment, Index: i}
		}
		var err error
		found, err = r.attributesIn(found, append(path, segment), &n.Items[i])
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// isExpression tells an expression from a block of them. One that is neither constant nor refers to
// anything, such as timestamp(), looks like an empty block.
func isExpression(n *doctree.Node) bool {
	return n.Get("references") != nil || n.Get("constant_value") != nil
}

// OriginOf returns the origin of a top-level attribute. It is opaque if no expression is shown.
func (r *Resource) OriginOf(attribute string) (Origin, error) {
	return r.origin(r.expressions.Get(attribute))
}

func (r *Resource) origin(node *doctree.Node) (Origin, error) {
	return (&search{from: r}).follow(expression{r.module, node}, r.each)
}

func (m *memory) spend(r *Resource, references int) error {
	m.followed += references
	if m.followed > maxFollowed {
		return doctree.Errorf(r.Position, "there are more references to follow than the limit of %d", maxFollowed)
	}
	return nil
}

// search follows the references of one attribute.
type search struct {
	from  *Resource
	depth int
}

// follow returns the origin of an expression. Each is the for_each that each.value stands for in it.
func (s *search) follow(e expression, each *doctree.Node) (Origin, error) {
	if e.node == nil {
		return Origin{Opaque: true}, nil
	}
	if origin, known := e.in.origins[e]; known {
		return origin, nil
	}
	if s.depth > maxChain {
		return Origin{}, doctree.Errorf(s.from.Position, "a reference passes through more variables and outputs than the limit of %d", maxChain)
	}
	s.depth++
	defer func() { s.depth-- }()
	// This is what a circle comes back to.
	e.in.origins[e] = Origin{Opaque: true}

	var all union
	previous := ""
	for _, reference := range e.node.Get("references").All() {
		// Terraform lists each reference, and then its shorter forms.
		isShorter := reference.Text != previous && fieldpath.Covers(reference.Text, previous)
		previous = reference.Text
		var part Origin
		if !isShorter {
			var err error
			part, err = s.resolve(e.in, splitAddress(reference.Text), each)
			if err != nil {
				return Origin{}, err
			}
		}
		if err := e.in.spend(s.from, 1+len(reference.Text)/64+len(part.References)); err != nil {
			return Origin{}, err
		}
		all.add(part)
	}
	e.in.origins[e] = all.Origin
	return all.Origin, nil
}

// resolve returns the origin of one reference.
func (s *search) resolve(m *module, reference []string, each *doctree.Node) (Origin, error) {
	if len(reference) < 2 {
		return Origin{Opaque: true}, nil
	}
	switch reference[0] {
	case "count", "path", "terraform":
		return Origin{}, nil
	case "each":
		if reference[1] == "key" {
			return Origin{}, nil
		}
		collection, err := s.follow(expression{m, each}, nil)
		return collection.throughEach(), err
	case "var":
		given, isPassed := m.behind(reference)
		if !isPassed || (given.node == nil && m.call != nil) {
			// The root's variables and a module's defaults are constants.
			return Origin{}, nil
		}
		return s.follow(given, m.call.Get(forEach))
	case "module":
		output, _ := m.behind(reference)
		return s.follow(output, nil)
	default:
		return m.originAt(reference), nil
	}
}

// originAt returns the origin of a reference to a resource or data source.
func (m *module) originAt(reference []string) Origin {
	end := 2
	if reference[0] == "data" {
		end = min(3, len(reference))
	}
	instances := m.instances[strings.Join(reference[:end], ".")]
	if len(instances) == 0 {
		return Origin{Opaque: true}
	}
	return Origin{References: []Reference{{Instances: instances, Attribute: strings.Join(reference[end:], ".")}}}
}

func (o Origin) throughEach() Origin {
	references := slices.Clone(o.References)
	for i := range references {
		references[i].ThroughEach = true
	}
	return Origin{References: references, OpaqueEach: o.Opaque || o.OpaqueEach}
}

// union gathers origins, and keeps each reference once.
type union struct {
	Origin
	seen map[referenceKey]bool
}

type referenceKey struct {
	first       *Resource
	instances   int
	attribute   string
	throughEach bool
}

func (u *union) add(o Origin) {
	u.Opaque = u.Opaque || o.Opaque
	u.OpaqueEach = u.OpaqueEach || o.OpaqueEach
	if u.seen == nil {
		u.seen = map[referenceKey]bool{}
	}
	for _, r := range o.References {
		key := referenceKey{r.Instances[0], len(r.Instances), r.Attribute, r.ThroughEach}
		if !u.seen[key] {
			u.seen[key] = true
			u.References = append(u.References, r)
		}
	}
}
