package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/redact"
	"github.com/gcpspec/gcpspec/internal/suggest"
	"github.com/gcpspec/gcpspec/internal/tfplan"
)

const (
	// docs/files.md states these limits.
	maxProblems     = 100_000
	maxResources    = 100_000
	maxListedBlocks = 250_000
	// maxSuggestions keeps a file that is nothing but unknown keys quick to refuse.
	maxSuggestions = 20_000
)

// File is what a manifest or a Terraform plan holds.
type File struct {
	// Entries are the resources that this library has a model for, in the file's order.
	Entries []Entry
	// Skipped names the rest: other types, resources that are only read, and those that a plan deletes.
	Skipped []string
	// TerraformPlan says that the file is a plan, and not a manifest.
	TerraformPlan bool
	// Warnings are what [gcpspec.Warnings] finds in the entries, in the file's order. If
	// [WithValidation] is given [gcpspec.Strict], they are problems instead.
	Warnings Problems
}

// Entry is one resource of a file.
type Entry struct {
	// Name is the key in a manifest, or the address in a Terraform plan.
	Name     string
	Resource gcpspec.Resource
	// Unknown holds the paths whose values are not known yet, in the form that [gcpspec.Unknown]
	// takes. They are unset or empty in Resource.
	Unknown []string
	// DependsOn names the entries to create before this one, and to delete after it: its cluster,
	// those that its expressions refer to, and those in Pulumi's dependsOn option.
	DependsOn []string

	secrets *redact.Secrets // nil if there are none
}

// reader is the state of one Read or Decode.
type reader struct {
	*settings
	plan         bool
	resources    []*resource
	skipped      []string
	problems     Problems
	warnings     Problems
	suggestions  int
	undecodable  int             // the faults that decoding has found, so far
	listedBlocks int             // the items of lists of blocks, so far
	given        []*doctree.Node // room for the decoder, which notes the member that gave each field
}

// resource is an Entry in the making.
type resource struct {
	decoded
	name       string
	typ        *resourceType
	at         doctree.Position
	properties *doctree.Node
	exists     bool
	// provider names the provider whose defaults apply, unless it is the default one.
	provider string

	member    *graph.Member
	cluster   *resource // what its "cluster" field names, if that is in the file
	dependsOn []*resource
	// placement holds the faults of its place in the file, as opposed to those of its properties.
	placement []fault

	// These are for a resource of a Terraform plan.
	change  *change
	secrets *redact.Secrets
	standIn *resource
}

// Read reads a manifest or a Terraform plan, and checks every resource in it, alone and against
// the others. It uses no network.
//
// If the error is [Problems], the File is returned too. Its models then hold what could be
// decoded, and are not fit to apply.
func Read(in io.Reader, opts ...Option) (*File, error) {
	s, err := collect(opts)
	if err != nil {
		return nil, err
	}
	if in == nil {
		return nil, errors.New("manifest: the reader is nil")
	}
	r := &reader{settings: s}
	if err := r.read(in); err != nil {
		return nil, unreadable(s.filename, err)
	}
	return r.finish()
}

func (r *reader) read(in io.Reader) error {
	root, err := doctree.Read(in, tfplan.Unread...)
	switch {
	case root.Get("@level") != nil || root.Get("lineage") != nil:
		return doctree.Errorf(root.Position, "this is Terraform's own log or state; give a saved plan from terraform show -json")
	case errors.Is(err, doctree.ErrArchive):
		return fmt.Errorf("%w; if it is a saved plan, give what terraform show -json prints for it", err)
	case err != nil:
		return err
	case tfplan.Is(root):
		r.plan = true
		return r.readTerraformPlan(root)
	default:
		return r.readProgram(root)
	}
}

// Decode reads the properties of one resource, as a YAML or JSON object, and checks them as [Read]
// does. The type is named as for [KindOf]. The Entry has no name.
//
// If the error is [Problems], the Entry is returned too.
func Decode(typeName string, properties []byte, opts ...Option) (Entry, error) {
	s, err := collect(opts)
	if err != nil {
		return Entry{}, err
	}
	t, err := requireType(typeName)
	if err != nil {
		return Entry{}, err
	}
	root, err := doctree.Read(bytes.NewReader(properties))
	if err != nil {
		return Entry{}, unreadable(s.filename, err)
	}
	r := &reader{settings: s}
	res := r.add("", t, root.Position, root)
	r.fill(res, decoding{})
	r.nameAutomatically(res, typeName)
	file, err := r.finish()
	if file == nil {
		return Entry{}, err
	}
	return file.Entries[0], err
}

func checkResourceCount(resources *doctree.Node) error {
	if len(resources.All()) > maxResources {
		return doctree.Errorf(resources.Position, "there are more resources than the limit of %d", maxResources)
	}
	return nil
}

func (r *reader) add(name string, t *resourceType, at doctree.Position, properties *doctree.Node) *resource {
	res := &resource{name: name, typ: t, at: at, properties: properties, exists: r.existing[name]}
	r.resources = append(r.resources, res)
	return res
}

// fill gives a resource its model.
func (r *reader) fill(res *resource, how decoding) {
	properties := res.properties
	if r.undecodable > maxProblems && !r.plan {
		// The file will be refused for its problems so far. In a plan, some may yet be forgiven.
		properties = nil
	}
	res.decoded = r.decode(res.typ, properties, how)
	r.undecodable += len(res.faults)
}

func (r *reader) finish() (*File, error) {
	if r.listedBlocks > maxListedBlocks {
		return nil, unreadable(r.filename, fmt.Errorf("lists hold more blocks, in all, than the limit of %d", maxListedBlocks))
	}
	linked := r.link()
	file := &File{Entries: make([]Entry, len(r.resources)), Skipped: r.skipped, TerraformPlan: r.plan}
	flawless := r.findFlawless()
	for i, res := range r.resources {
		res.secrets = secretsOf(res)
		if !flawless[i] {
			if err := r.check(res); err != nil {
				return nil, err
			}
		}
		file.Entries[i] = Entry{Name: res.name, Resource: res.model, Unknown: res.unknown, DependsOn: res.needs(), secrets: res.secrets}
	}
	r.checkBetween(linked)
	if len(r.problems) > maxProblems {
		return nil, unreadable(r.filename, fmt.Errorf("there are more problems than the limit of %d; one is %s", maxProblems, r.problems[0].Error()))
	}
	byPosition := func(a, b Problem) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }
	slices.SortStableFunc(r.problems, byPosition)
	slices.SortStableFunc(r.warnings, byPosition)
	file.Warnings = r.warnings
	if len(r.problems) == 0 {
		return file, nil
	}
	return file, r.problems
}

func (r *reader) report(resource string, f fault) {
	list := &r.problems
	if f.warning {
		list = &r.warnings
	}
	if len(*list) <= maxProblems {
		*list = append(*list, Problem{
			File: r.filename, Line: int(f.at.Line), Column: int(f.at.Column),
			Resource: resource, Field: f.Field, Code: f.Code, Message: f.Message, Rule: f.Rule,
		})
	}
}

func (r *reader) nearest(word string, candidates []string) string {
	r.suggestions++
	if r.suggestions > maxSuggestions {
		return ""
	}
	return suggest.Nearest(word, candidates)
}
