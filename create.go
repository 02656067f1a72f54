package gcpspec

import (
	"context"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/rest"
)

// Create validates r, creates it, makes the calls that finish the job, and returns the live
// resource. If the name is taken, the error matches [ErrAlreadyExists]. If the new resource differs
// from r in a way that no update mends, it matches [ErrNotConverged].
func Create[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (T, error) {
	run, err := c.begin(r, opts)
	if err == nil {
		_, err = planOffline(run.goal, plan.Observed{})
	}
	if err != nil {
		return result[T](kind.State{}, err)
	}
	live, err := run.create(ctx)
	return result[T](live, run.fail("create", err))
}

func (r *run) create(ctx context.Context) (kind.State, error) {
	ctx, cancel := r.limit(ctx, creating)
	defer cancel()
	planned, err := r.plan(ctx, kind.State{})
	if err != nil {
		return kind.State{}, err
	}
	if blockers := r.goal.Blockers(planned, r.ledger); len(blockers) > 0 {
		return kind.State{}, refusalError(blockers[0])
	}
	if err := r.sendCreate(ctx, planned.Calls[0]); err != nil {
		return kind.State{}, err
	}
	return r.converge(ctx, creating, nil)
}

// sendCreate makes the first call, and never takes an older resource for its own.
func (r *run) sendCreate(ctx context.Context, call kind.Call) error {
	exists := func() (bool, error) {
		live, err := orAbsent(r.read(ctx))
		return live.Model != nil, err
	}
	if call.Repeatable() && !r.options.DryRun {
		return r.retry(ctx, func() error { return r.send(ctx, call) })
	}
	// Without a request id, only a read beforehand tells whose resource it is if the reply is lost.
	taken, err := exists()
	if err != nil {
		return err
	}
	if taken && r.options.DryRun {
		return ErrAlreadyExists
	}
	mayBeOurs := false
	return r.retry(ctx, func() error {
		if mayBeOurs {
			made, err := exists()
			if err != nil {
				return final{err}
			}
			if made {
				return nil
			}
		}
		err := r.send(ctx, call)
		if mayBeOurs && rest.CauseOf(err) == rest.Exists {
			return nil
		}
		mayBeOurs = mayBeOurs || (!taken && rest.CauseOf(err) == rest.Uncertain)
		return err
	})
}
