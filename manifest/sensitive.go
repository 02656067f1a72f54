package manifest

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/redact"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// noteSensitive records a sensitive value of the field that is being decoded. When the decoder is to
// leave such values out, it returns a stand-in.
func (d *decoder) noteSensitive(f *schema.Field, n *doctree.Node) *doctree.Node {
	if f.Shape == schema.Secret || f.Elem != nil {
		// A secret never shows anyway, and each field of a block is marked in its turn.
		return n
	}
	if !d.standIns {
		d.sensitive = append(d.sensitive, sensitiveValue{slices.Clone(d.path), f, n})
		return n
	}
	standIn := doctree.Node{Key: n.Key, Kind: doctree.String, Text: redact.Mark, Position: n.Position}
	switch n.Kind {
	case doctree.Object:
		standIn.Key = redact.Mark
	case doctree.Array:
	default:
		return &standIn
	}
	return &doctree.Node{Key: n.Key, Kind: n.Kind, Items: []doctree.Node{standIn}, Position: n.Position}
}

// partOf is noteSensitive for an item of a list or map, which may be sensitive by itself.
func (d *decoder) partOf(f *schema.Field, whole, item *doctree.Node) *doctree.Node {
	if item.Sensitive && !whole.Sensitive {
		return d.noteSensitive(f, item)
	}
	return item
}

// sensitiveValue is a scalar, or a list or map of them, that a Terraform plan marks.
type sensitiveValue struct {
	path  []fieldpath.Segment
	field *schema.Field
	node  *doctree.Node
}

// secretsOf returns what is sensitive in a resource, before or after its change. It is nil if
// nothing is, in the resource or in its cluster.
func secretsOf(res *resource) *redact.Secrets {
	if res.change == nil {
		return nil
	}
	values := res.sensitive
	if before := res.change.prior; before != nil {
		values = slices.Concat(values, before.sensitive)
	}
	if len(values) == 0 && (res.cluster == nil || len(res.cluster.sensitive) == 0) {
		return nil
	}
	secrets := &redact.Secrets{}
	for _, value := range values {
		secrets.AddPlace(value.path, value.field.Wire)
		for _, n := range append(slices.Clip(value.node.Items), *value.node) {
			if value.field.Leaf.Kind() != reflect.Bool {
				secrets.AddText(n.Text)
			}
			if value.field.Ref != nil {
				secrets.AddText(n.Text[strings.LastIndexByte(n.Text, '/')+1:])
			}
		}
	}
	return secrets
}

// conceal rewords the faults whose messages tell of a sensitive value. A message may give a value in
// any form, such as the block around an address or the series of a machine, so no search could find
// it. Instead the resource is checked again with stand-ins for those values: what is said then, too,
// cannot depend on them.
func (r *reader) conceal(res *resource, faults []fault) error {
	harmless, err := r.faultsOf(r.withStandIns(res))
	said := make(map[[2]string]bool, len(harmless))
	for _, f := range harmless {
		field := fieldpath.WithoutIndexes(f.Field)
		requirement, _ := cutValue(f.Message)
		said[[2]string{field, f.Message}], said[[2]string{field, requirement}] = true, true
	}
	for i := range faults {
		f := &faults[i]
		f.Field = res.secrets.Path(f.Field)
		field := fieldpath.WithoutIndexes(f.Field)
		requirement, hasValue := cutValue(f.Message)
		switch {
		case said[[2]string{field, f.Message}]:
		case hasValue && said[[2]string{field, requirement}]:
			f.Message = requirement + redact.Mark
		default:
			f.Message = withoutValues(f.FieldError)
		}
	}
	return err
}

// withStandIns returns the resource as it would be with other sensitive values.
func (r *reader) withStandIns(res *resource) *resource {
	if res == nil {
		return nil
	}
	if res.standIn == nil {
		twin := *res
		twin.decoded = r.decode(res.typ, res.properties, decoding{standIns: true})
		twin.cluster = r.withStandIns(res.cluster)
		res.standIn = &twin
	}
	return res.standIn
}

// cutValue returns a message up to the value that it ends in, as in "must be 1 to 10, got ".
func cutValue(message string) (requirement string, found bool) {
	before, _, found := strings.Cut(message, " got ")
	return before + " got ", found
}

// withoutValues returns as much of a message as is sure to be the same for every value.
func withoutValues(e gcpspec.FieldError) string {
	const why = "; the details would show a sensitive value"
	if rule, known := rulesByName()[e.Rule]; known {
		return "breaks the rule \"" + strings.TrimSuffix(rule.Summary, ".") + "\"" + why
	}
	// These come from a field's tag alone.
	fromTag := slices.Contains([]gcpspec.Code{gcpspec.CodeOutOfRange, gcpspec.CodeUnknownEnum}, e.Code) && e.Rule == ""
	switch requirement, hasValue := cutValue(e.Message); {
	case fromTag && hasValue:
		return requirement + redact.Mark
	case e.Code == gcpspec.CodeDuplicate:
		return "is given twice" + why
	default:
		return "is not valid" + why
	}
}
