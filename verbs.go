package gcpspec

import (
	"context"
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/transport"
)

// result returns a verb's outcome as the caller's own type.
func result[T Resource](live observed, err error) (T, error) {
	if err != nil {
		live = observed{}
	}
	r, _ := live.model.(T)
	return r, err
}

// Get returns the live resource that r names. Of r it checks only the identity. The settings that
// Google never sees, such as DeletionPolicy, are copied from r.
func Get[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (T, error) {
	run, err := c.begin(r, opts)
	if err == nil {
		err = checkIdentity(run.def, run.want)
	}
	if err != nil {
		return result[T](observed{}, err)
	}
	ctx, cancel := run.limitRead(ctx)
	defer cancel()
	live, err := run.read(ctx)
	return result[T](live, run.fail("get", err))
}

// Create validates r, creates it, makes the calls that finish the job, and returns the live
// resource. If the name is taken, the error matches [ErrAlreadyExists].
func Create[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (T, error) {
	run, err := c.begin(r, opts)
	if err == nil {
		err = run.checkFor(observed{})
	}
	if err != nil {
		return result[T](observed{}, err)
	}
	live, err := run.create(ctx, run.def.CreateSteps(run.def.ForCreate(run.want)), false)
	return result[T](live, run.fail("create", err))
}

// PlanFor reads the live resource and returns what [Apply] would do. It writes nothing.
func PlanFor(ctx context.Context, c *Client, r Resource, opts ...Option) (*Plan, error) {
	run, err := c.begin(r, opts)
	if err == nil {
		err = run.checkAlone()
	}
	if err != nil {
		return nil, err
	}
	ctx, cancel := run.limitRead(ctx)
	defer cancel()
	live, err := orAbsent(run.read(ctx))
	if err != nil {
		return nil, run.fail("plan", err)
	}
	way, err := run.plan(live)
	if err != nil {
		return nil, err
	}
	return run.publish(way, c.cfg), nil
}

// Delete deletes the resource that r names and waits until it is gone. Of r it checks only the
// identity and the protections: the error matches [ErrDeletionProtected] if they forbid it, and
// [ErrNotFound] if there was nothing to delete. Under [DeletionPolicyAbandon] it does nothing.
func Delete(ctx context.Context, c *Client, r Resource, opts ...Option) error {
	run, err := c.begin(r, opts)
	if err == nil {
		err = checkIdentity(run.def, run.want)
	}
	if err != nil || run.deletionPolicy() == DeletionPolicyAbandon {
		return err
	}
	return run.fail("delete", run.delete(ctx))
}

// create sends the steps of a create. Absent says that the resource was just seen not to exist.
func (r *run) create(ctx context.Context, steps []kind.Step, absent bool) (observed, error) {
	ctx, cancel := r.limitWrite(ctx, r.timeouts().Create)
	defer cancel()
	if !absent && (!steps[0].Repeatable() || r.settings.DryRun) {
		// Without a request id, only this tells our own create from an older resource if the reply is lost.
		before, err := orAbsent(r.read(ctx))
		if err != nil {
			return observed{}, err
		}
		if absent = before.model == nil; !absent && r.settings.DryRun {
			return observed{}, ErrAlreadyExists
		}
	}
	landed := func() (bool, error) {
		live, err := orAbsent(r.readAtRest(ctx))
		return absent && live.model != nil, err
	}
	if err := r.write(ctx, steps[0], landed); err != nil {
		return observed{}, err
	}
	live, err := r.finish(ctx, steps[1:])
	if err == nil && len(r.def.Recheck) > 0 {
		if ignored := r.stepsFor(live, r.def.Recheck); len(ignored) > 0 {
			live, err = r.finish(ctx, ignored)
		}
	}
	if err != nil {
		return observed{}, err
	}
	return live, r.broken(live)
}

// finish sends the steps that follow a create, and reads the result.
func (r *run) finish(ctx context.Context, steps []kind.Step) (observed, error) {
	for _, step := range steps {
		landed := func() (bool, error) {
			live, err := r.readAtRest(ctx)
			return err == nil && len(r.stepsFor(live, step.Fields)) == 0, err
		}
		// Nothing is read between these steps, so a token would be out of date.
		step.Body = step.WithoutToken()
		if err := r.write(ctx, step, landed); err != nil {
			return observed{}, err
		}
	}
	return r.readAtRest(ctx)
}

// stepsFor returns the calls that a new resource still needs for some of the model's fields.
func (r *run) stepsFor(live observed, fields []string) []kind.Step {
	steps := r.def.Delta(r.id, live.model, r.def.ForCreate(r.want), live.raw, nil).Steps
	return slices.DeleteFunc(steps, func(step kind.Step) bool {
		return !slices.ContainsFunc(step.Fields, func(field string) bool { return slices.Contains(fields, field) })
	})
}

// write sends one step until it is done. After a lost reply to a step that has no request id,
// landed, if given, says whether that attempt worked after all.
func (r *run) write(ctx context.Context, step kind.Step, landed func() (bool, error)) error {
	uncertain := false
	return r.retry(ctx, func() error {
		if uncertain && landed != nil && !step.Repeatable() {
			if done, err := landed(); err != nil {
				return final{err}
			} else if done {
				return nil
			}
		}
		op, err := r.start(ctx, step)
		if err == nil {
			return r.wait(ctx, op)
		}
		cause := transport.CauseOf(err)
		if uncertain && cause == transport.NotFound && step.Body == nil {
			return nil
		}
		if uncertain && cause == transport.Exists && landed != nil {
			if done, _ := landed(); done {
				return nil
			}
		}
		uncertain = uncertain || cause == transport.Uncertain
		return err
	})
}

func (r *run) deletionPolicy() DeletionPolicy {
	return *model.At[DeletionPolicy](r.want, "deletion_policy")
}

// mayDelete checks the model's protections, and the live resource's if there is one.
func (r *run) mayDelete(live observed) error {
	switch policy := r.deletionPolicy(); {
	case policy == DeletionPolicyPrevent || policy == DeletionPolicyAbandon:
		return fmt.Errorf("%w: deletion_policy is %s", ErrDeletionProtected, policy)
	case r.def.Hooks.Protects(r.want):
		return fmt.Errorf("%w: deletion_protection is on; set it to false", ErrDeletionProtected)
	case live.model != nil && r.def.Hooks.Protects(live.model):
		return fmt.Errorf("%w: the live resource has deletion_protection on; apply it as false first", ErrDeletionProtected)
	}
	return nil
}

func (r *run) delete(ctx context.Context) error {
	ctx, cancel := r.limitWrite(ctx, r.timeouts().Delete)
	defer cancel()
	err := r.mayDelete(observed{})
	if err == nil && (r.def.Hooks.ProtectsLive() || r.settings.DryRun) {
		var live observed
		if live, err = r.read(ctx); err == nil {
			err = r.mayDelete(live)
		}
	}
	if err != nil {
		return err
	}
	return r.write(ctx, r.def.DeleteStep(r.id), nil)
}
