package tfplan

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// carriedOver gives, for an attribute that keeps its old value when its expression turns
// null, the attributes beside it whose change makes that value void.
var carriedOver = map[string][]string{
	"max_surge": {"strategy"}, "max_unavailable": {"strategy"}, "blue_green_settings": {"strategy"},
	"disk_size_gb": {"boot_disk"}, "disk_type": {"boot_disk", "machine_type"},
	"boot_disk": {"disk_size_gb", "disk_type", "machine_type"},
}

// FilledIn returns the model paths that Google, and not the configuration, seems to have given a
// value. Terraform keeps these as they were, though a change to another field may change them too.
func (r *Resource) FilledIn(of *schema.Struct, find FieldFinder) []string {
	return find.filledIn(of, "", r.After, r.Before, r.expressions)
}

func (find FieldFinder) filledIn(of *schema.Struct, path string, after, before, expressions *doctree.Node) []string {
	var paths []string
	for i := range after.All() {
		member := &after.Items[i]
		f := find(of, member.Key)
		if f == nil || f.Is(schema.Output) || f.ID != "" || isEmpty(member) || isZero(member) {
			continue
		}
		was, here := before.Get(member.Key), fieldpath.Child(path, f.Name)
		isDefault := member.IsScalar() && (member.Text == f.Default || member.Text == f.Implied)
		void := expressions.Get(member.Key, "constant_value").Is(doctree.Null) && slices.ContainsFunc(carriedOver[member.Key], func(key string) bool {
			return after.Get(key) != nil && !same(after.Get(key), before.Get(key))
		})
		if same(member, was) && (void || (isLeftOut(expressions, member.Key) && !isDefault)) {
			paths = append(paths, here)
			continue
		}
		for j := 0; f.Elem != nil && member.At(j) != nil; j++ {
			inner := here
			if f.Shape == schema.Blocks {
				inner = fieldpath.Index(here, j)
			}
			paths = append(paths, find.filledIn(f.Elem, inner, member.At(j), was.At(j), blockAt(f, member, expressions.Get(member.Key), j))...)
		}
	}
	return paths
}

func same(a, b *doctree.Node) bool {
	return b != nil && a.Key == b.Key && a.Text == b.Text &&
		slices.EqualFunc(a.Items, b.Items, func(a, b doctree.Node) bool { return same(&a, &b) })
}
