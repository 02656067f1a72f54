package tfplan

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Source says which resource a reference field takes its value from.
type Source struct {
	// Path is the model's. It may be an item of a list that is unknown as a whole.
	Path  string
	Field *schema.Field
	// Known is the value, or "" if that is known only after apply.
	Known string
	From  *Resource
	// Attribute is as in a Reference.
	Attribute string
}

// Sources returns those that the configuration leaves in no doubt, for the values that are unknown
// or bare names. A path needs none, and Terraform shows none for what is inside a dynamic block.
func (r *Resource) Sources(of *schema.Struct, find FieldFinder) ([]Source, error) {
	t := &tracer{Resource: r, find: find}
	t.block(of, "", r.After, r.unknown, r.expressions)
	return t.found, t.err
}

// tracer walks the values, the mask and the expressions together, as a settler does.
type tracer struct {
	*Resource
	find  FieldFinder
	found []Source
	err   error
}

func (t *tracer) block(of *schema.Struct, path string, values, mask, expressions *doctree.Node) {
	for i := 0; i < len(expressions.All()) && t.err == nil; i++ {
		written := &expressions.Items[i]
		f := t.find(of, written.Key)
		if f == nil || !f.Holds(schema.Reference) {
			continue
		}
		here, value, unknown := fieldpath.Child(path, f.Name), values.Get(written.Key), mask.Get(written.Key)
		switch {
		case f.Ref != nil && written.Get("references") != nil:
			t.reference(f, here, value, unknown, written)
		case f.Shape == schema.Block:
			t.block(f.Elem, here, value.At(0), unknown.At(0), written.At(0))
		case f.Shape == schema.Blocks:
			for j, block := range pairBlocks(f, value, unknown, written) {
				t.block(f.Elem, fieldpath.Index(here, j), value.At(j), unknown.At(j), block)
			}
		}
	}
}

func (t *tracer) reference(f *schema.Field, path string, value, unknown, written *doctree.Node) {
	if f.Shape != schema.List && !isTrue(unknown) && !isBareName(value) {
		return
	}
	var origin Origin
	origin, t.err = t.origin(written)
	references := origin.certain()
	add := func(path string, value *doctree.Node, r Reference) {
		t.found = append(t.found, Source{path, f, value.Value(), r.Instances[0], r.Attribute})
	}
	switch {
	case f.Shape != schema.List:
		if len(references) == 1 {
			add(path, value, references[0])
		}
	case isTrue(unknown):
		// Only the references say how many items there are.
		for i, r := range references {
			add(fieldpath.Index(path, i), nil, r)
		}
	case len(references) == len(value.All()):
		inOrder := len(references) == 1 || !f.Is(schema.Unordered)
		for i, r := range references {
			if isBareName(value.At(i)) || (isTrue(unknown.At(i)) && inOrder) {
				add(fieldpath.Index(path, i), value.At(i), r)
			}
		}
	}
}

func isBareName(n *doctree.Node) bool { return n.Value() != "" && !strings.Contains(n.Text, "/") }

// certain returns the references if each is to one instance, and nothing can choose among them.
func (o Origin) certain() []Reference {
	references := o.References
	// Beside a direct reference, each.value is taken to pick the instance and not to give the value.
	isDirect := func(r Reference) bool { return !r.ThroughEach }
	direct := slices.ContainsFunc(references, isDirect)
	if direct {
		references = slices.DeleteFunc(slices.Clone(references), func(r Reference) bool { return !isDirect(r) })
	}
	isMany := func(r Reference) bool { return len(r.Instances) > 1 }
	if o.Opaque || (o.OpaqueEach && !direct) || slices.ContainsFunc(references, isMany) || (o.conditional && len(references) > 1) {
		return nil
	}
	return references
}

// mostPaired bounds the search in a set of blocks, which takes cubic time at worst.
const mostPaired = 16

// pairBlocks returns the expressions of each of a list of blocks, or nil where that is not certain.
// A set has an order of its own, so there a block is known by its constants.
func pairBlocks(f *schema.Field, blocks, mask, expressions *doctree.Node) []*doctree.Node {
	count := len(blocks.All())
	if count != len(expressions.All()) || count == 0 {
		return nil
	}
	paired := make([]*doctree.Node, count)
	// Blocks that differ only in what is unknown can be paired in any order.
	alike := !slices.ContainsFunc(blocks.Items, func(block doctree.Node) bool { return !same(&block, blocks.At(0)) }) &&
		!slices.ContainsFunc(mask.All(), func(unknown doctree.Node) bool { return !same(&unknown, mask.At(0)) })
	if alike || blockAt(f, blocks, expressions, 0) != nil {
		for i := range paired {
			paired[i] = expressions.At(i)
		}
		return paired
	}
	for progress := count <= mostPaired; progress; {
		progress = false
		for i := range paired {
			if paired[i] == nil {
				paired[i] = onlyMatch(blocks.At(i), expressions, paired)
				progress = progress || paired[i] != nil
			}
		}
	}
	return paired
}

// onlyMatch returns the one block of expressions, of those not taken, whose constants a block has.
func onlyMatch(block, expressions *doctree.Node, taken []*doctree.Node) *doctree.Node {
	differs := func(written doctree.Node) bool {
		constant, value := written.Get("constant_value"), block.Get(written.Key)
		return constant.IsScalar() && value.IsScalar() && constant.Text != value.Text
	}
	var match *doctree.Node
	for i := range expressions.Items {
		if candidate := expressions.At(i); !slices.Contains(taken, candidate) && !slices.ContainsFunc(candidate.Items, differs) {
			if match != nil {
				return nil
			}
			match = candidate
		}
	}
	return match
}
