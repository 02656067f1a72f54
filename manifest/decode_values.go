package manifest

import (
	"fmt"
	"reflect"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// field fills one field from its value, as the field's shape asks.
func (d *decoder) field(f *schema.Field, v reflect.Value, n *doctree.Node) {
	if n.Kind == doctree.Null {
		return
	}
	if f.Is(schema.Output) && !d.inOutput {
		d.outputs = append(d.outputs, newFault(n.Position, d.here(), gcpspec.CodeInvalid, "is set by Google; remove it"))
		d.inOutput = true
		defer func() { d.inOutput = false }()
	}
	if takesOneReference(f) && n.Kind == doctree.String && d.referrer.namesResource(n.Text) {
		n = &doctree.Node{Kind: doctree.Array, Items: []doctree.Node{*n}, Position: n.Position}
	}
	n = d.evaluated(f, n)
	if n == nil || d.pending(n) {
		return
	}
	if n.Sensitive {
		n = d.noteSensitive(f, n)
	}
	switch f.Shape {
	case schema.Scalar:
		d.scalar(f, v, n)
	case schema.Secret:
		v.Set(reflect.ValueOf(config.NewSecret(d.text(n))))
	case schema.Extra:
		d.extra(v, n)
	case schema.Map:
		d.entries(f, v, n)
	case schema.Block:
		d.block(f, v, n)
	case schema.List, schema.Blocks:
		d.items(f, v, n)
	}
}

func (d *decoder) scalar(f *schema.Field, v reflect.Value, n *doctree.Node) {
	switch {
	case f.Leaf.Kind() != reflect.String:
		if code, message := setLiteral(v, f.Leaf.Kind(), n); code != "" {
			d.fail(n, code, message)
		}
	case f.Tag == "timestamp" && !d.plan:
		v.SetString(timestampText(d.text(n)))
	default:
		v.SetString(d.text(n))
	}
}

func (d *decoder) text(n *doctree.Node) string {
	switch {
	case n.Kind == doctree.Null:
		d.fail(n, gcpspec.CodeInvalid, `has no value; write "" for empty text, or "null" for that word`)
	case !n.IsScalar():
		d.fail(n, gcpspec.CodeInvalid, "must be text, got "+describe(n))
	case !d.plan:
		return unescape(n.Text)
	}
	return n.Text
}

func (d *decoder) entries(f *schema.Field, v reflect.Value, n *doctree.Node) {
	if !d.expect(n, doctree.Object, "a map of keys to text") {
		return
	}
	entries := make(map[string]string, len(n.Items))
	first := make(map[string]*doctree.Node, len(n.Items))
	for i := range n.Items {
		member := &n.Items[i]
		key, known := d.mapKey(member)
		if !known {
			continue
		}
		d.enter(fieldpath.Segment{Kind: fieldpath.KeySegment, Name: key}, member)
		if earlier := first[key]; earlier != nil {
			d.fail(member, gcpspec.CodeDuplicate, givenTwice(earlier, member.Key))
		} else {
			first[key], entries[key] = member, ""
			if value := d.evaluated(nil, member); !d.pending(value) {
				entries[key] = d.text(d.partOf(f, n, value))
			}
		}
		d.leave()
	}
	v.Set(reflect.ValueOf(entries))
}

// mapKey returns a key that is the user's own text. If it is not known, neither is the map.
func (d *decoder) mapKey(member *doctree.Node) (key string, known bool) {
	if d.plan {
		return member.Key, true
	}
	return unescape(member.Key), !d.pending(&doctree.Node{Kind: doctree.String, Text: member.Key, Position: member.Position})
}

// block takes an object, or Terraform's list of at most one.
func (d *decoder) block(f *schema.Field, v reflect.Value, n *doctree.Node) {
	if n.Kind == doctree.Array {
		if len(n.Items) > 1 {
			d.fail(n, gcpspec.CodeOutOfRange, fmt.Sprintf("must be one block, got a list of %d", len(n.Items)))
		}
		if len(n.Items) != 1 || d.pending(&n.Items[0]) {
			return
		}
		n = &n.Items[0]
	}
	if d.expect(n, doctree.Object, "an object") {
		v.Set(reflect.New(f.Leaf))
		d.fields(f.Elem, v.Elem(), n)
	}
}

// takesOneReference reports whether Pulumi writes a list as a single string, as it does healthChecks.
func takesOneReference(f *schema.Field) bool { return f.Ref != nil && f.Tag == "max=1" }

func (d *decoder) items(f *schema.Field, v reflect.Value, n *doctree.Node) {
	items := n.Items
	// Terraform's JSON syntax writes a block that occurs once without the list.
	if (f.Shape == schema.Blocks && n.Kind == doctree.Object) || (takesOneReference(f) && n.Kind == doctree.String) {
		items = []doctree.Node{*n}
	} else if !d.expect(n, doctree.Array, "a list") {
		return
	}
	if f.Shape == schema.Blocks && !d.haveRoomFor(len(items)) {
		return
	}
	v.Set(reflect.MakeSlice(f.Type, len(items), len(items)))
	for i := range items {
		item := &items[i]
		d.enter(fieldpath.Segment{Kind: fieldpath.IndexSegment, Index: i}, item)
		item = d.evaluated(f, item)
		switch {
		case item == nil, d.pending(item):
		case f.Shape == schema.List:
			d.scalar(f, v.Index(i), d.partOf(f, n, item))
		case d.expect(item, doctree.Object, "an object"):
			d.fields(f.Elem, v.Index(i), item)
		}
		d.leave()
	}
}

// haveRoomFor counts the items of a list of blocks against the file's limit. An item takes two bytes
// to write and hundreds to hold.
func (d *decoder) haveRoomFor(items int) bool {
	if d.positions != nil || d.standIns {
		return true // These have been counted.
	}
	d.listedBlocks += items
	return d.listedBlocks <= maxListedBlocks
}
