package gcpspec

import (
	"context"
	"time"

	"github.com/gcpspec/gcpspec/internal/transport"
)

// Step is the outcome of one [Reconcile].
type Step[T Resource] struct {
	// Live is the resource as it was before this step's write, or nil if it was absent or not read.
	Live T
	// Done says that the resource matches the model and is at rest.
	Done bool
	// Operation is the full name of the operation under way, if one is known. See [AfterOperation].
	Operation string
	// RetryAfter is when to call again. It is zero once Done.
	RetryAfter time.Duration
	// Obstacle is the passing cause, if any, that kept this step from making progress: a busy
	// resource, a rate limit, a stale fingerprint or a server error.
	Obstacle error
}

// Reconcile takes one step towards r and returns at once: it makes at most one write, and neither
// waits nor retries. Call it again after [Step.RetryAfter] until [Step.Done]. It returns an error
// only for what trying again is not known to cure.
func Reconcile[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (Step[T], error) {
	run, err := c.begin(r, opts)
	if err == nil {
		err = run.checkAlone()
	}
	if err != nil {
		return Step[T]{}, err
	}
	limited, cancel := run.limitRead(ctx)
	defer cancel()
	live, operation, done, err := run.reconcile(limited)
	step := Step[T]{Done: done, Operation: operation}
	step.Live, _ = live.model.(T)
	cause := transport.CauseOf(err)
	if ctx.Err() == nil && (isTransient(err) || cause == transport.Stale || cause == transport.Exists) {
		step.Obstacle, err = run.fail("reconcile", err), nil
	}
	if !done {
		step.RetryAfter = max(c.cfg.PollInterval(), retryAfter(step.Obstacle))
	}
	return step, run.fail("reconcile", err)
}

func (r *run) reconcile(ctx context.Context) (live observed, operation string, done bool, err error) {
	var failure error
	if operation = r.settings.Operation; operation != "" {
		op, err := r.poll(ctx, operation)
		// Google forgets old operations, and the resource itself then shows how this one ended.
		if err != nil && transport.CauseOf(err) != transport.NotFound {
			return live, operation, false, err
		}
		if err != nil || op.Done {
			operation, failure = "", failureOf(op)
		}
	}
	live, err = orAbsent(r.readOnce(ctx))
	if failure != nil {
		err = failure
	}
	if err == nil && operation == "" && live.model != nil {
		err = r.stillChanging(live)
	}
	if err != nil || operation != "" {
		return live, operation, false, err
	}
	way, err := r.permittedPlan(live)
	if err != nil {
		return live, "", false, err
	}
	if way.action == ActionNone {
		err = r.broken(live)
		return live, "", err == nil, err
	}
	op, err := r.start(ctx, way.steps[0])
	if err == nil && op.Done {
		return live, "", false, failureOf(op)
	}
	return live, op.Name, false, err
}
