package tfplan

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// terraformOnly are the attributes that the provider keeps for itself.
var terraformOnly = []string{"id", "terraform_labels", "operation", "managed_instance_group_urls"}

// FieldFinder returns the field of a struct that Terraform calls key, or nil.
type FieldFinder func(s *schema.Struct, key string) *schema.Field

// Properties returns the planned values as a manifest would have them: without outputs, without
// Terraform's many ways of saying "unset", and with a Pending node for each unknown value.
func (r *Resource) Properties(of *schema.Struct, find FieldFinder) (*doctree.Node, error) {
	if !r.After.Is(doctree.Object) {
		return nil, doctree.Errorf(r.Position, "the change to %s must have the values after it", check.Quote(r.Address))
	}
	s := settler{find: find, state: !r.Creates(), dynamic: r.dynamic}
	return new(s.object(of, r.After, r.unknown, r.expressions)), nil
}

// PriorProperties does the same for the prior state. It returns nil for a resource that is new.
func (r *Resource) PriorProperties(of *schema.Struct, find FieldFinder) *doctree.Node {
	if !r.Before.Is(doctree.Object) {
		return nil
	}
	return new(settler{find: find, state: true}.object(of, r.Before, nil, r.expressions))
}

// settler turns values into properties.
//
// Its methods walk three trees together: the values, the mask that is true where a value is
// unknown, and the configuration's expressions, which are nil inside a dynamic block.
type settler struct {
	find FieldFinder
	// state says that the values have been through Terraform's state, which holds zeros for unset ones.
	state bool
	// dynamic says that a block may be a dynamic one whose for_each is not known.
	dynamic bool
}

func (s settler) object(of *schema.Struct, values, mask, expressions *doctree.Node) doctree.Node {
	out := doctree.Node{Key: values.Key, Position: values.Position, Kind: doctree.Object}
	for i := range values.Items {
		member := &values.Items[i]
		f, unknown := s.find(of, member.Key), mask.Get(member.Key)
		switch {
		case isTrue(unknown):
		case f == nil:
			if isDeliberate(member, expressions) {
				out.Items = append(out.Items, *member)
			}
		case !f.Is(schema.Output) && !s.isUnset(f, member, unknown, expressions):
			out.Items = append(out.Items, s.value(f, member, unknown, expressions.Get(member.Key)))
		}
	}
	for _, member := range mask.All() {
		f := s.find(of, member.Key)
		if f == nil || f.Is(schema.Output) || !isTrue(&member) {
			continue
		}
		// What the provider leaves to Google is unknown too, but nobody set it. On an update it
		// stays unknown, since Google has a value. A name that is left out is made up by the provider.
		if s.state || f.ID == "name" || (s.dynamic && f.Elem != nil) || !isLeftOut(expressions, member.Key) {
			out.Items = append(out.Items, doctree.Node{Key: member.Key, Position: member.Position, Kind: doctree.Pending})
		}
	}
	return out
}

// isLeftOut reports whether the configuration has no expression for a key. That is certain only of
// an attribute: a block may be there as a dynamic one.
func isLeftOut(expressions *doctree.Node, key string) bool {
	return expressions.Is(doctree.Object) && !isExpression(expressions) && expressions.Get(key) == nil
}

func isEmpty(n *doctree.Node) bool { return n.Value() == "" && len(n.All()) == 0 }

func isZero(n *doctree.Node) bool {
	return n.Kind == doctree.Literal && (n.Text == "0" || n.Text == "false")
}

// isDeliberate tells a setting that the model lacks from a default of another version of the provider.
func isDeliberate(member, expressions *doctree.Node) bool {
	switch {
	case isEmpty(member), slices.Contains(terraformOnly, member.Key):
		return false
	case member.At(0).Is(doctree.Object):
		return true
	case isZero(member):
		return expressions.Get(member.Key) != nil
	default:
		return !isLeftOut(expressions, member.Key)
	}
}

func (s settler) isUnset(f *schema.Field, n, mask, expressions *doctree.Node) bool {
	switch {
	case n.Kind == doctree.Array && f.Shape == schema.List && f.Is(schema.Presence):
		return false
	case isEmpty(n):
		return len(mask.All()) == 0
	case !isZero(n) || f.Is(schema.Required):
		return false
	case excludesZero(f):
		// The provider leaves such a zero out of its request, so Google never gets to refuse it.
		return true
	case !s.state:
		return false
	case f.Leaf.Kind() == reflect.Bool:
		return isLeftOut(expressions, n.Key)
	default:
		return expressions.Get(n.Key) == nil
	}
}

// excludesZero reports whether the field is a number that has to be positive.
func excludesZero(f *schema.Field) bool {
	first, _, _ := strings.Cut(check.Param(f.Tag, "oneof"), " ")
	least, _ := strconv.ParseFloat(cmp.Or(check.Param(f.Tag, "min"), first), 64)
	return f.Type.Kind() == reflect.Pointer && (least > 0 || check.Param(f.Tag, "gt") == "0")
}

func (s settler) value(f *schema.Field, n, mask, expressions *doctree.Node) doctree.Node {
	out := *n
	switch {
	case n.Kind == doctree.Object && f.Shape == schema.Block:
		return s.object(f.Elem, n, mask, expressions)
	case n.Kind == doctree.Object:
		entries := slices.DeleteFunc(slices.Clone(n.Items), func(entry doctree.Node) bool { return entry.Kind == doctree.Null })
		for _, entry := range mask.All() {
			if isTrue(&entry) {
				entries = append(entries, doctree.Node{Key: entry.Key, Position: entry.Position, Kind: doctree.Pending})
			}
		}
		return n.WithItems(entries)
	case n.Kind == doctree.Array:
		out.Items = slices.Clone(n.Items)
		for i := range out.Items {
			switch item := &out.Items[i]; {
			case isTrue(mask.At(i)):
				item.Kind = doctree.Pending
			case f.Elem != nil && (item.Kind == doctree.Object || item.Kind == doctree.Null):
				*item = s.object(f.Elem, item, mask.At(i), blockAt(f, n, expressions, i))
			}
		}
	}
	return out
}

// blockAt returns the expressions of one of a list of blocks, or nil if it is not certain which
// they are: dynamic blocks shift the others, and a set has an order of its own.
func blockAt(f *schema.Field, blocks, expressions *doctree.Node, i int) *doctree.Node {
	if len(blocks.Items) != len(expressions.All()) || (len(blocks.Items) > 1 && f.Is(schema.Unordered) && !f.Is(schema.Custom)) {
		return nil
	}
	return expressions.At(i)
}
