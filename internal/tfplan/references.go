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

	// byKey says that each.key or count.index picks the instance, or that the instances are the for_each.
	byKey bool
}

// Origin is all that an expression draws on. Terraform does not show how the parts are combined:
// a.id, "${a.id}/x" and [a.id] look the same. References keep the order in which they were written.
type Origin struct {
	References []Reference
	// Opaque says that the expression also draws on something that cannot be followed, such as a local.
	Opaque bool
	// OpaqueEach says the same of the for_each behind each.value.
	OpaqueEach bool

	// conditional says that it also draws on a constant, such as a variable, which may choose among the references.
	conditional bool
}

// isExpression tells an expression from a block of them. One that is neither constant nor refers to
// anything, such as timestamp(), looks like an empty block.
func isExpression(n *doctree.Node) bool {
	return n.Get("references") != nil || n.Get("constant_value") != nil
}

// origin is opaque if no expression is shown.
func (r *Resource) origin(node *doctree.Node) (Origin, error) {
	origin, err := (&search{from: r}).follow(expression{r.module, node}, r.each)
	return origin.forInstance(r.key, len(r.module.instances[r.declared])), err
}

// forInstance narrows the references that are by key to the instance with the same key as the one
// that holds the expression, which is one of count. Terraform does not show arithmetic on an index,
// so a number is trusted only between equal counts.
func (o Origin) forInstance(key string, count int) Origin {
	if !slices.ContainsFunc(o.References, func(r Reference) bool { return r.byKey }) {
		return o
	}
	o.References = slices.Clone(o.References)
	for i, r := range o.References {
		first := r.Instances[0]
		twin := first.module.instances[first.declared+key]
		if r.byKey && len(twin) == 1 && (strings.HasPrefix(key, `["`) || len(r.Instances) == count) {
			o.References[i].Instances = twin
		}
		o.References[i].byKey = false
	}
	return o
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
	references := e.node.Get("references")
	for i, reference := range references.All() {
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
			part.conditional = part.conditional || len(part.References) == 0
			if isKey(references.At(i+1).Value()) && isResource(reference.Text) && len(part.References) == 1 {
				part.References[0].byKey = true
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

func isKey(reference string) bool { return reference == "each.key" || reference == "count.index" }

// isResource reports whether a reference is to all instances of a resource, such as t.name.
func isResource(reference string) bool {
	first, rest, _ := strings.Cut(reference, ".")
	return !strings.ContainsAny(rest, ".[") && !slices.Contains([]string{"var", "each", "module"}, first)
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
		origin, err := s.follow(given, m.call.Get(forEach))
		return origin.forInstance(m.key, 0), err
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
		references[i].ThroughEach, references[i].byKey = true, references[i].Attribute == ""
	}
	return Origin{References: references, OpaqueEach: o.Opaque || o.OpaqueEach, conditional: true}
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
	byKey       bool
}

func (u *union) add(o Origin) {
	u.Opaque = u.Opaque || o.Opaque
	u.OpaqueEach = u.OpaqueEach || o.OpaqueEach
	u.conditional = u.conditional || o.conditional
	if u.seen == nil {
		u.seen = map[referenceKey]bool{}
	}
	for _, r := range o.References {
		key := referenceKey{r.Instances[0], len(r.Instances), r.Attribute, r.ThroughEach, r.byKey}
		if !u.seen[key] {
			u.seen[key] = true
			u.References = append(u.References, r)
		}
	}
}
