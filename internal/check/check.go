// Package check validates models: single fields by their validate tags, and several at a time by
// named rules.
package check

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-playground/validator/v10"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// The codes of a Problem. Package gcpspec publishes them.
const (
	Required      = "required"
	Invalid       = "invalid"
	UnknownEnum   = "unknown_enum"
	OutOfRange    = "out_of_range"
	Duplicate     = "duplicate"
	Conflict      = "conflict"
	Unsupported   = "unsupported"
	AgainstPolicy = "policy"
)

// Problem is one thing wrong with one field.
type Problem struct {
	Field, Code, Message, Rule string
	// Warning says that the evidence is too thin to refuse the model for it.
	Warning bool
}

// Options steers one validation.
type Options struct {
	Unknown      []string // paths whose values are not known yet
	SkipRules    []string
	Policies     []Policy
	UnknownEnums bool
	Warnings     bool     // also run the rules that only warn
	Existing     bool     // skip the rules that hold only at creation
	New          []string // paths where those rules apply all the same
	Writing      bool     // the model is about to be sent, so its identity must be whole
	Applied      bool     // this library is to apply the model and its parent, as they are written
	IdentityOnly bool     // check only what names the resource and steers the client

	Parent        any // the resource that holds the model, if it is at hand
	ParentUnknown []string
}

// Checker validates the models of one service. It is safe for concurrent use.
type Checker struct {
	tags     *validator.Validate
	formats  map[string]Format
	rules    []Rule
	byStruct map[*schema.Struct][]Rule
}

// New returns a Checker that knows the given formats and those that every service needs.
func New(formats map[string]Format, rules ...[]Rule) *Checker {
	c := &Checker{tags: validator.New(), formats: sharedFormats(), rules: slices.Concat(rules...), byStruct: map[*schema.Struct][]Rule{}}
	maps.Copy(c.formats, formats)
	for _, rule := range c.rules {
		c.byStruct[rule.on] = append(c.byStruct[rule.on], rule)
	}
	return c
}

// Rules returns the rules across fields.
func (c *Checker) Rules() []Rule { return c.rules }

// Check returns every problem of a model: first those of single fields, in field order.
func (c *Checker) Check(root any, opts Options) []Problem {
	w := &walk{Checker: c, opts: opts, root: root, path: make([]fieldpath.Segment, 0, 12)}
	for _, path := range opts.Unknown {
		w.doubtful.Add(path)
	}
	for _, path := range opts.New {
		w.newParts.Add(path)
	}
	for _, path := range opts.ParentUnknown {
		w.doubtful.Add(parentMark + path)
	}
	w.block(schema.Open(root))
	w.addFindings(false)
	if opts.Writing {
		for _, field := range model.MissingID(root) {
			w.add(Problem{Field: field, Code: Required, Message: "is required here, and no default supplies it"})
		}
	}
	// Warnings come last, so that none can hide a problem.
	w.addFindings(true)
	return append(w.problems, w.breaches...)
}

type walk struct {
	*Checker
	opts     Options
	root     any
	path     []fieldpath.Segment
	problems []Problem
	findings []*Finding
	breaches []Problem // of policies
	newParts fieldpath.Set
	// doubtful holds the fields that are unknown or already wrong. Nothing is concluded from them,
	// so one mistake gives one problem.
	doubtful fieldpath.Set
	// recurrences keeps what a field's format has parsed for the rules that read the same field.
	recurrences recurrences
}

func (w *walk) add(problem Problem) {
	if !w.doubtful.Covers(problem.Field) {
		w.problems = append(w.problems, problem)
		w.doubtful.Add(problem.Field)
	}
}

func (w *walk) addFindings(warnings bool) {
	for _, finding := range w.findings {
		if finding.Warning == warnings && !slices.ContainsFunc(finding.reads, w.doubtful.Covers) && !slices.ContainsFunc(finding.wholes, w.doubtful.Overlaps) {
			w.add(finding.Problem)
		}
	}
}

func (w *walk) fail(code, message string) {
	w.add(Problem{Field: fieldpath.Join(w.path), Code: code, Message: message})
}

func (w *walk) enter(segment fieldpath.Segment) { w.path = append(w.path, segment) }
func (w *walk) leave()                          { w.path = w.path[:len(w.path)-1] }

func (w *walk) block(s *schema.Struct, v reflect.Value) {
	for _, f := range s.Fields {
		if f.Is(schema.Output) || (w.opts.IdentityOnly && len(w.path) == 0 && f.ID == "" && !f.Is(schema.Local)) {
			continue
		}
		field := f.In(v)
		if set := f.IsSet(field); set || f.Is(schema.Required) {
			w.enter(fieldpath.Segment{Name: f.Name})
			switch {
			case !set:
				w.fail(Required, "is required")
			case f.Shape == schema.Extra:
				w.extra(s, v, field.Elem().Bytes())
			default:
				w.field(f, field)
			}
			w.leave()
		}
	}
	w.runRules(s, v)
	w.runPolicies(s, v)
}

func (w *walk) field(f *schema.Field, v reflect.Value) {
	switch f.Shape {
	case schema.Block:
		w.block(f.Elem, v.Elem())
		return
	case schema.Secret:
		return // A message would quote it, so only rules look at it.
	default:
		w.value(f, reflect.Indirect(v), f.Tag)
	}
	switch f.Shape {
	case schema.Map:
		entries := v.Interface().(map[string]string)
		keys := slices.AppendSeq(make([]string, 0, len(entries)), maps.Keys(entries))
		slices.Sort(keys)
		for _, key := range keys {
			w.enter(fieldpath.Segment{Kind: fieldpath.KeySegment, Name: key})
			w.value(f, reflect.ValueOf(key), f.KeyTag)
			w.value(f, reflect.ValueOf(entries[key]), f.ItemTag)
			w.leave()
		}
	case schema.List, schema.Blocks:
		if f.Is(schema.Required) && v.Len() == 0 {
			w.fail(Required, "needs at least one item")
		}
		for i := range v.Len() {
			w.enter(fieldpath.Segment{Kind: fieldpath.IndexSegment, Index: i})
			if f.Shape == schema.Blocks {
				w.block(f.Elem, v.Index(i))
			} else {
				w.value(f, v.Index(i), f.ItemTag)
			}
			w.leave()
		}
		if f.Key != nil {
			w.uniqueKeys(f, v)
		}
	default:
	}
}

func (w *walk) value(f *schema.Field, v reflect.Value, tag string) {
	if f.PlainlyValid(v) {
		return
	}
	if v.Kind() == reflect.String && !utf8.ValidString(v.String()) {
		w.fail(Invalid, "must be valid UTF-8, got "+Quote(v.String()))
		return
	}
	if v.Kind() == reflect.Float64 && !(math.Abs(v.Float()) <= math.MaxFloat32) {
		w.fail(OutOfRange, fmt.Sprintf("must be a finite number, got %v", v.Float()))
		return
	}
	if v.Kind() == reflect.String && f.Ref != nil && !isReference(f, v.String()) {
		w.fail(Invalid, f.Ref.Requirement()+", got "+Quote(v.String()))
		return
	}
	if v.Kind() == reflect.String && tag != "" {
		tag = w.format(v.String(), tag)
	}
	if tag == "" {
		return
	}
	subject := v
	if v.Kind() == reflect.Slice && f.Shape == schema.Blocks {
		// Only the length is checked here; validator would go on into the items.
		subject = reflect.ValueOf(make([]struct{}, v.Len()))
	}
	if err := w.tags.Var(subject.Interface(), tag); err != nil {
		code, message := explain(f, v, tag, err)
		if code != UnknownEnum || !w.opts.UnknownEnums || f.Is(schema.Local) {
			w.fail(code, message)
		}
	}
}

// format applies the Format that a tag starts with, if any, and returns what is left for validator.
// A Format words its own failure, so it has no use for the detour through validator.
func (w *walk) format(text, tag string) (rest string) {
	word, rest, _ := strings.Cut(tag, ",")
	name, param, _ := strings.Cut(word, "=")
	format := w.formats[name]
	if format == nil {
		return tag
	}
	if name == recurrenceFormat {
		format = w.recurrences.format
	}
	if requirement := format(text, param); requirement != "" {
		w.fail(Invalid, requirement+", got "+Quote(text))
		return ""
	}
	return rest
}

func (w *walk) uniqueKeys(f *schema.Field, list reflect.Value) {
	first := make(map[string]int, list.Len())
	for i := range list.Len() {
		key := f.KeyOf(list.Index(i))
		earlier, seen := first[key]
		if !seen {
			first[key] = i
		} else if key != "" {
			w.add(Problem{
				Field:   fieldpath.Child(fieldpath.Index(fieldpath.Join(w.path), i), f.Key.Name),
				Code:    Duplicate,
				Message: fmt.Sprintf("must be unique, but %s has %s too", fieldpath.Index(f.Name, earlier), Quote(key)),
			})
		}
	}
}
