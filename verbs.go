package gcpspec

import (
	"context"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
)

// result returns a verb's outcome as the caller's own type.
func result[T Resource](live kind.State, err error) (T, error) {
	if err != nil {
		live = kind.State{}
	}
	r, _ := live.Model.(T)
	return r, err
}

// Get returns the live resource that r names. Of r it checks only the identity. The settings that
// Google never sees, such as DeletionPolicy, are copied from r.
func Get[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (T, error) {
	run, err := c.beginByName(r, opts)
	if err != nil {
		return result[T](kind.State{}, err)
	}
	ctx, cancel := run.limit(ctx, reading)
	defer cancel()
	live, err := run.read(ctx)
	return result[T](live, run.fail("get", err))
}

func (r *run) read(ctx context.Context) (live kind.State, err error) {
	err = r.retry(ctx, func() error {
		live, err = r.readOnce(ctx)
		return err
	})
	return live, err
}

// Unmodelled reads the live resource and returns the REST paths of its settings that no field
// holds, such as "addonsConfig.newAddonConfig". An update leaves those as they are, a replacement
// loses them, and a model's Extra can set them. Of r it checks only the identity.
func Unmodelled(ctx context.Context, c *Client, r Resource, opts ...Option) ([]string, error) {
	run, err := c.beginByName(r, opts)
	if err != nil {
		return nil, err
	}
	ctx, cancel := run.limit(ctx, reading)
	defer cancel()
	live, err := run.read(ctx)
	if err != nil {
		return nil, run.fail("get", err)
	}
	var paths []string
	for _, setting := range plan.Unmodelled(run.def, live.Body) {
		paths = append(paths, setting.Path)
	}
	return paths, nil
}

// PlanFor reads the live resource and returns what [Apply] would do. It writes nothing.
func PlanFor(ctx context.Context, c *Client, r Resource, opts ...Option) (*Plan, error) {
	run, err := c.beginToPlan(r, opts)
	if err != nil {
		return nil, err
	}
	return run.show(ctx)
}

// PlanDelete reads the live resource and returns what [Delete] would do. It writes nothing. The action
// is [ActionNone] if there is no such resource, or if its policy is [DeletionPolicyAbandon].
func PlanDelete(ctx context.Context, c *Client, r Resource, opts ...Option) (*Plan, error) {
	run, err := c.beginToDelete(r, opts)
	if err != nil {
		return nil, err
	}
	if run.goal.Abandons() {
		return publish(run.goal, &plan.Plan{Action: plan.None}, run.ledger, c.cfg), nil
	}
	return run.show(ctx)
}

func (r *run) show(ctx context.Context) (*Plan, error) {
	planned, err := r.readAndPlan(ctx)
	if err != nil {
		return nil, r.fail("plan", err)
	}
	if inspect := r.options.Member.Inspect; inspect != nil {
		_, atRest := r.inPhase(planned.Live, kind.Resting)
		_, changing := r.inPhase(planned.Live, kind.Changing)
		inspect(options.Inspection{Live: planned.Live.Model, Next: planned.Next, Instance: planned.Instance, AtRest: atRest, Changing: changing, Options: r.options})
		if r.client.reconciling.isCreating(r.key()) {
			// A stack plans before each step, and must not take the half-made resource for a stranger's.
			r.ledger.AssumeMade()
		}
	}
	return publish(r.goal, planned, r.ledger, r.client.cfg), nil
}

func (r *run) readAndPlan(ctx context.Context) (planned *plan.Plan, err error) {
	ctx, cancel := r.limit(ctx, reading)
	defer cancel()
	err = r.retry(ctx, func() error {
		live, err := orAbsent(r.readOnce(ctx))
		if err == nil {
			planned, err = r.plan(ctx, live)
		}
		return err
	})
	return planned, err
}

// Apply creates r, or updates the live resource to match it, and returns the result. It waits for
// a busy resource and reads it again before each call, so it can be stopped anywhere and run again.
//
// A change that takes a delete fails with [ErrReplaceRequired], before any write, unless
// [AllowReplace] is given. If the resource still differs after every call, the error matches [ErrNotConverged].
func Apply[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (T, error) {
	run, err := c.beginToPlan(r, opts)
	if err != nil {
		return result[T](kind.State{}, err)
	}
	if err := run.resume(ctx); err != nil {
		return result[T](kind.State{}, run.fail("apply", err))
	}
	live, err := run.converge(ctx, updating, nil)
	return result[T](live, run.fail("apply", err))
}

// Delete deletes the resource that r names and waits until a read shows that it is gone. Of r it
// checks only the identity and the protections: the error matches [ErrDeletionProtected] if they
// forbid it, and [ErrNotFound] if there was nothing to delete. Under [DeletionPolicyAbandon] it does nothing.
func Delete(ctx context.Context, c *Client, r Resource, opts ...Option) error {
	run, err := c.beginToDelete(r, opts)
	if err != nil || run.goal.Abandons() {
		return err
	}
	if !run.options.DryRun {
		c.reconciling.forget(run.key().resource)
	}
	return run.fail("delete", run.delete(ctx))
}

func (r *run) delete(ctx context.Context) error {
	if refusal := r.goal.Protection(nil); refusal != nil {
		return refusalError(refusal)
	}
	ctx, cancel := r.limit(ctx, deleting)
	defer cancel()
	live, err := r.read(ctx)
	if err != nil {
		return err
	}
	call, err := r.choose(r.goal.PlanDelete(live))
	if err != nil {
		return err
	}
	_, err = r.converge(ctx, deleting, &move{live: live, call: call, stage: deleting})
	return err
}
