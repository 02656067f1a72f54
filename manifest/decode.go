package manifest

import (
	"github.com/gcpspec/gcpspec"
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
	s, v := schema.Open(d.model)
	switch {
	case properties.Is(doctree.Null):
	case d.pending(properties), !d.expect(properties, doctree.Object, "an object"):
		// The empty path is no path to Validate, so name every field.
		if d.unknown != nil {
			d.unknown = s.Names()
		} else {
			d.failed = s.Names()
		}
		for i := range d.faults {
			d.faults[i].Field = "properties"
		}
	default:
		d.fields(s, v, properties)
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
