package check

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// parentMark starts a path that is relative to the parent resource, not to the rule's block.
const parentMark = "/"

// Rule is a named check across the fields of one struct, wherever in a model that struct appears.
type Rule struct {
	Name     string // permanent: callers switch the rule off by it
	Source   string // where Google's behaviour is stated or was seen
	Summary  string
	Creation bool
	Warning  bool

	identity bool // guards Get and Delete too
	on       *schema.Struct
	run      func(Report, any)
}

// On returns the rule that runs check on every T.
func On[T any](name, source, summary string, check func(Report, *T)) Rule {
	return Rule{
		Name: name, Source: source, Summary: summary,
		on:  schema.For[T](),
		run: func(r Report, block any) { check(r, block.(*T)) },
	}
}

// AtCreation marks a rule that a live resource need not obey.
func (r Rule) AtCreation() Rule {
	r.Creation = true
	return r
}

// Warns marks a rule whose source does not show that Google refuses what it finds.
func (r Rule) Warns() Rule {
	r.Warning = true
	return r
}

func (w *walk) runRules(s *schema.Struct, v reflect.Value) {
	rules := w.byStruct[s]
	if len(rules) == 0 {
		return
	}
	block := v.Addr().Interface()
	isNew := !w.opts.Existing || (len(w.opts.New) > 0 && w.newParts.Covers(fieldpath.Join(w.path)))
	for i := range rules {
		rule := &rules[i]
		applies := (!rule.Creation || isNew) && (rule.identity || !w.opts.IdentityOnly) && (!rule.Warning || w.opts.Warnings)
		if applies && !slices.Contains(w.opts.SkipRules, rule.Name) {
			rule.run(Report{w, rule}, block)
		}
	}
}

// Report takes a rule's findings. Paths are relative to the rule's block.
type Report struct {
	w    *walk
	rule *Rule
}

// Nested reports whether the rule's block is part of a model, not the model itself.
func (r Report) Nested() bool { return len(r.w.path) > 0 }

// Writing reports whether the model is about to be sent.
func (r Report) Writing() bool { return r.w.opts.Writing }

// Applied reports whether this library is to apply the model, and its parent too, as they are written.
func (r Report) Applied() bool { return r.w.opts.Writing || r.w.opts.Applied }

// Parent returns the P that the rule's block belongs to: the model that holds it, or the one given
// as Options.Parent. It is nil if there is none. Reads name its fields with a leading "/".
func Parent[P any](r Report) *P {
	if root, ok := r.w.root.(*P); ok {
		return root
	}
	parent, _ := r.w.opts.Parent.(*P)
	return parent
}

// Finding is a problem that stands unless a field that it rests on is unknown or already wrong.
type Finding struct {
	Problem
	reads  []string
	wholes []string // read with all that is inside them
	report Report
}

// Reads names the other fields that the finding rests on. A final [*] stands for any item.
func (f *Finding) Reads(paths ...string) {
	w := f.report.w
	for _, path := range paths {
		rooted, isRooted := strings.CutPrefix(path, parentMark)
		switch {
		case !isRooted:
			path = fieldpath.Child(fieldpath.Join(w.path), path)
		case w.opts.Parent == nil:
			path = rooted
		}
		f.reads = append(f.reads, path)
	}
}

// ReadsAllOf is Reads for blocks and lists of the rule's own model, of which any part matters.
func (f *Finding) ReadsAllOf(paths ...string) {
	for _, path := range paths {
		f.wholes = append(f.wholes, fieldpath.Child(fieldpath.Join(f.report.w.path), path))
	}
}

// Add records a finding at field.
func (r Report) Add(code, field, format string, args ...any) *Finding {
	finding := &Finding{report: r, Problem: Problem{
		Field: fieldpath.Child(fieldpath.Join(r.w.path), field), Code: code, Message: fmt.Sprintf(format, args...),
		Rule: r.rule.Name, Warning: r.rule.Warning,
	}}
	r.w.findings = append(r.w.findings, finding)
	return finding
}

// Conflict records that field cannot be as it is, given what else is set.
func (r Report) Conflict(field, format string, args ...any) *Finding {
	return r.Add(Conflict, field, format, args...)
}

// Missing records a finding that rests on something being unset. On an update, the live resource
// may supply it.
func (r Report) Missing(field, format string, args ...any) *Finding {
	return r.Add(Required, field, format, args...)
}

// OutOfRange records that field is too large or too small, given what else is set.
func (r Report) OutOfRange(field, format string, args ...any) *Finding {
	return r.Add(OutOfRange, field, format, args...)
}

// Given is a field and whether it is in use.
type Given struct {
	Field string
	Is    bool
}

// If pairs a field with whether it is in use.
func If(field string, is bool) Given { return Given{field, is} }

// Exclusive reports each field in use after the first.
func (r Report) Exclusive(fields ...Given) {
	first := ""
	for _, given := range fields {
		switch {
		case !given.Is:
		case first == "":
			first = given.Field
		default:
			r.Conflict(given.Field, "cannot be set together with %s; keep one of them", first).Reads(first)
		}
	}
}

// Forbid reports each field in use, with one reason that rests on the field because.
func (r Report) Forbid(because, reason string, fields ...Given) {
	for _, given := range fields {
		if given.Is {
			r.Conflict(given.Field, "%s", reason).Reads(because)
		}
	}
}

// SamePlaceAsParent returns the rule that a T's project and location agree with its parent's full name.
func SamePlaceAsParent[T any](name, summary string) Rule {
	field := schema.For[T]().IdentityField(ref.Parent).Name
	rule := On(name, "API: resource names", summary, func(r Report, child *T) {
		id, parent := model.IDOf(child), ref.Parse(*model.At[string](child, field))
		if parent.Name != "" && id.Location != parent.Location {
			r.Conflict("location", "must be the %s's location %s, got %s", field, Quote(parent.Location), Quote(id.Location)).Reads(field)
		}
		if parent.Name != "" && !ref.SameProject(id.Project, parent.Project) {
			r.Conflict("project", "must be the %s's project %s, got %s", field, Quote(parent.Project), Quote(id.Project)).Reads(field)
		}
	})
	rule.identity = true
	return rule
}
