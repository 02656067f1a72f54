package gcpspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/ref"
)

const defaultReadTimeout = 10 * time.Minute

// run is one verb at work on one resource.
type run struct {
	client  *Client
	goal    *plan.Goal
	def     *kind.Def
	options *options.Values
	id      ref.ID
	name    string
	started time.Time

	// deleting says that the goal is for the resource to be gone.
	deleting bool
	ledger   *plan.Ledger
	// doubts are problems that only a read of the resource can excuse.
	doubts []check.Problem
	// parent is the live resource that holds this one. It stays nil if that cannot be read.
	parent     any
	parentRead bool
	// requestIDs holds the id of each write that has not become an operation yet, by Call.Key.
	requestIDs map[string]string
	// secrets are sent by this run or were by an earlier one, so Google's messages may quote them.
	secrets []string
}

func (c *Client) begin(r Resource, opts []Option) (*run, error) {
	if c == nil || c.cfg == nil {
		return nil, errors.New("gcpspec: the client is nil, or did not come from NewClient")
	}
	def, values, err := open(r, c.defaults, opts)
	if err != nil {
		return nil, err
	}
	want := resolve(def, r, c.cfg)
	values.Clear = append(values.Clear, fillEmptyLabels(def, want, c.cfg)...)
	last, err := lastOf(def, want, values, c.cfg)
	if err != nil {
		return nil, err
	}
	id := model.IDOf(want)
	return &run{
		client: c, goal: plan.NewGoal(def, want, last, values), def: def, options: values, id: id, name: def.FullName(id),
		started: time.Now(), ledger: &plan.Ledger{}, requestIDs: map[string]string{}, secrets: model.Secrets(want),
		parent: values.Member.Parent, parentRead: values.Member.Parent != nil,
	}, nil
}

// beginByName is begin for a verb that needs only the resource's identity.
func (c *Client) beginByName(r Resource, opts []Option) (*run, error) {
	run, err := c.begin(r, opts)
	if err != nil {
		return nil, err
	}
	return run, checkIdentity(run.def, run.goal.Want)
}

// beginToDelete is beginByName for a verb whose goal is for the resource to be gone.
func (c *Client) beginToDelete(r Resource, opts []Option) (*run, error) {
	run, err := c.beginByName(r, opts)
	if err != nil {
		return nil, err
	}
	run.deleting = true
	return run, fieldErrors(run.goal.CheckOwnable())
}

// beginToPlan is begin for a verb that needs the whole model.
func (c *Client) beginToPlan(r Resource, opts []Option) (*run, error) {
	run, err := c.begin(r, opts)
	if err != nil {
		return nil, err
	}
	run.doubts, err = precheck(run.goal)
	return run, err
}

// errDryRun takes the place of a dry run's first write, and ends the verb.
var errDryRun = errors.New("dry run")

// fail says which verb failed on which resource. Problems with the model already say enough.
func (r *run) fail(verb string, err error) error {
	if err == nil || errors.Is(err, errDryRun) {
		return nil
	}
	if gaps := r.ledger.Gaps(); len(gaps) > 0 {
		return &verbError{verb, r.name, fmt.Errorf("the old %s is deleted, and its replacement is not complete: %w", strings.Join(gaps, " and "), err)}
	}
	if _, invalid := errors.AsType[FieldErrors](err); invalid {
		return err
	}
	if len(r.doubts) > 0 {
		return fmt.Errorf("%w\n%w", fieldErrors(r.doubts), &verbError{verb, r.name, err})
	}
	return &verbError{verb, r.name, err}
}

// stage is a part of a verb that has a time limit of its own.
type stage int

const (
	reading stage = iota
	creating
	updating
	deleting
)

func (r *run) limit(ctx context.Context, s stage) (context.Context, context.CancelFunc) {
	given := model.Value(*model.At[*Timeouts](r.goal.Want, "timeouts"))
	limit, _ := time.ParseDuration([...]string{reading: given.Read, creating: given.Create, updating: given.Update, deleting: given.Delete}[s])
	if s == reading {
		return context.WithTimeout(ctx, cmp.Or(limit, defaultReadTimeout))
	}
	return context.WithTimeout(ctx, cmp.Or(limit, r.def.Timeout))
}

func (r *run) logWarnings(ctx context.Context, p *plan.Plan) {
	if logger := r.options.Logger; logger != nil {
		for _, warning := range p.Warnings {
			logger.WarnContext(ctx, "gcpspec: "+warning.Field+" "+warning.Message, "resource", r.name)
		}
	}
}

func (r *run) progress(ctx context.Context, operation, message string, done bool) {
	if logger := r.options.Logger; logger != nil {
		logger.DebugContext(ctx, "gcpspec: "+message, "resource", r.name, "operation", operation)
	}
	if report := r.options.Progress; report != nil {
		report(options.Progress{Resource: r.name, Operation: operation, Message: message, Done: done, Elapsed: time.Since(r.started)})
	}
}
