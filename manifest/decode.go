package manifest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// decoded is a model and what was learnt in filling it.
type decoded struct {
	model  gcpspec.Resource
	faults []fault
	// unknown holds the paths whose values are not known yet, and failed those that could not be
	// decoded. Validation draws no conclusion from either.
	unknown, failed []string
	sensitive       []sensitiveValue
	// mentions are the other resources that its expressions name.
	mentions []mention
	// asParent gives the model to the validation of a pool. It is kept once one has needed it.
	asParent gcpspec.Option
}

// decoding says what is wanted of one pass over some properties.
type decoding struct {
	referrer  *referrer                   // if not nil, evaluates references to other resources
	positions map[string]doctree.Position // if not nil, gets that of each path
	standIns  bool                        // sensitive values are replaced
}

// decoder fills one model from its properties.
type decoder struct {
	decoded
	decoding
	*reader
	unsupported map[string]string
	path        []fieldpath.Segment
	outputs     []fault // problems, unless the model turns out to have come from Google
	inOutput    bool
}

// decode returns the model for some properties.
func (r *reader) decode(t *resourceType, properties *doctree.Node, how decoding) decoded {
	d := &decoder{reader: r, unsupported: t.def().Unsupported, decoding: how, path: make([]fieldpath.Segment, 0, 8)}
	d.model = t.def().New().(gcpspec.Resource)
	plan, v := schema.Open(d.model)
	switch {
	case properties.Is(doctree.Null):
	case d.pending(properties), !d.expect(properties, doctree.Object, "an object"):
		// The empty path is no path to Validate, so name every field.
		if d.unknown != nil {
			d.unknown = plan.Names()
		} else {
			d.failed = plan.Names()
		}
		for i := range d.faults {
			d.faults[i].Field = "properties"
		}
	default:
		d.fields(plan, v, properties)
	}
	if len(d.outputs) > 0 && !model.WasRead(d.model) {
		d.faults = append(d.faults, d.outputs...)
	}
	return d.decoded
}

func (d *decoder) here() string { return fieldpath.Join(d.path) }

func (d *decoder) enter(segment fieldpath.Segment, n *doctree.Node) {
	d.path = append(d.path, segment)
	if d.positions != nil {
		d.positions[d.here()] = n.Position
	}
}

func (d *decoder) leave() { d.path = d.path[:len(d.path)-1] }

func (d *decoder) note(n *doctree.Node, path string, code gcpspec.Code, message string) {
	if len(d.faults) <= maxProblems {
		d.faults = append(d.faults, newFault(n.Position, path, code, message))
	}
}

func (d *decoder) fail(n *doctree.Node, code gcpspec.Code, message string) {
	d.note(n, d.here(), code, message)
	d.failed = append(d.failed, d.here())
}

func (d *decoder) expect(n *doctree.Node, kind doctree.Kind, what string) bool {
	if n.Kind != kind {
		d.fail(n, gcpspec.CodeInvalid, "must be "+what+", got "+describe(n))
	}
	return n.Kind == kind
}

// pending reports whether a value is an expression or is not known yet, and records it if so.
func (d *decoder) pending(n *doctree.Node) bool {
	reason := "is not known until Terraform applies the plan"
	if n.Kind != doctree.Pending {
		text, ok := expression(n)
		if !ok || d.plan {
			return false
		}
		if hasUnclosedReference(text) {
			d.fail(n, gcpspec.CodeInvalid, unclosedMessage(text))
			return true
		}
		reason = d.referrer.whyUnknown(text)
	}
	d.unknown = append(d.unknown, d.here())
	if !d.checkOnly {
		d.note(n, d.here(), gcpspec.CodeUnsupported, reason)
	}
	return true
}

func needsPulumi(expression string) string {
	return "uses " + check.Quote(expression) + ", which only Pulumi can evaluate; write the value itself"
}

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
