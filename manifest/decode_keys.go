package manifest

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// fields fills a block from an object, matching each key to its field.
func (d *decoder) fields(s *schema.Struct, v reflect.Value, object *doctree.Node) {
	keys := spellingsOf(s)
	// Nested blocks take their parts of d.given above this one.
	start := len(d.given)
	d.given = append(d.given, make([]*doctree.Node, len(s.Fields))...)
	defer func() { d.given = d.given[:start] }()
	given := d.given[start:]
	var strays []*doctree.Node
	for i := range object.Items {
		member := &object.Items[i]
		f := keys.find(member)
		if f == nil {
			strays = append(strays, member)
			continue
		}
		d.enter(fieldpath.Segment{Name: f.Name}, member)
		if first := given[f.Index]; first != nil {
			d.fail(member, gcpspec.CodeDuplicate, givenTwice(first, member.Key))
		} else {
			given[f.Index] = member
			d.field(f, f.In(v), member)
		}
		d.leave()
	}
	for _, member := range strays {
		// What a misspelt key was meant for is not missing as well.
		if meant := d.stray(s, member); meant != nil && given[meant.Index] == nil {
			given[meant.Index] = &doctree.Node{Kind: doctree.Pending}
			d.failed = append(d.failed, fieldpath.Child(d.here(), meant.Name))
		}
	}
	if !d.plan && !d.inOutput {
		d.absentFields(keys, given, object)
	}
}

// absentFields deals with the fields whose absence Validate would get wrong.
func (d *decoder) absentFields(keys *spellings, given []*doctree.Node, object *doctree.Node) {
	// What can have a name prefix gets a name from Terraform even if it has neither.
	if d.checkOnly && keys.prefix != nil && isUnset(given[keys.name.Index]) && isUnset(given[keys.prefix.Index]) {
		d.unknown = append(d.unknown, fieldpath.Child(d.here(), keys.name.Name))
	}
	// A plain bool has no way to be unset.
	for _, f := range keys.plainBools {
		if given[f.Index].Is(doctree.Null) {
			d.enter(fieldpath.Segment{Name: f.Name}, object)
			d.fail(object, gcpspec.CodeRequired, "is required: true or false")
			d.leave()
		}
	}
}

func isUnset(n *doctree.Node) bool { return isEmpty(n) && !n.Is(doctree.Pending) }

// stray reports a key that the model lacks, and returns the field that it was probably meant for.
func (d *decoder) stray(s *schema.Struct, member *doctree.Node) *schema.Field {
	key := shorten(member.Key)
	for attribute, reason := range d.unsupported {
		if name, ok := strings.CutPrefix(attribute, s.Type.Name()+"."); ok && indexOfKey([]string{name, otherNumber(name)}, key) >= 0 {
			d.note(member, fieldpath.Child(d.here(), name), gcpspec.CodeUnsupported, reason)
			return nil
		}
	}
	message, nearest := "is not a known field", d.nearest(key, s.Names())
	if nearest != "" {
		message += " (did you mean " + inCaseOf(key, nearest) + "?)"
	}
	d.note(member, fieldpath.Child(d.here(), keyInPath(key)), gcpspec.CodeUnknownField, message)
	return s.Field(nearest)
}

// keyInPath quotes a key that would not read as one part of a path.
func keyInPath(key string) string {
	odd := func(r rune) bool { return r <= ' ' || r > '~' || r == '.' || r == '[' || r == '"' }
	if key == "" || slices.ContainsFunc([]rune(key), odd) {
		return check.Quote(key)
	}
	return key
}
