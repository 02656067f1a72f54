package gcpspec

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/rest"
)

// Step is the outcome of one [Reconcile].
type Step[T Resource] struct {
	// Live is the resource as it was before this step's write, or nil if it was absent or not read.
	Live T
	// Plan is all that was left to do before this step's write. It is nil if the step did not get
	// as far as planning, as when an operation is under way.
	Plan *Plan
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
//
// Until it is done, the client remembers what it has sent for this model. So it reports
// [ErrNotConverged] as [Apply] does, and never replaces what it has just created.
func Reconcile[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (Step[T], error) {
	run, err := c.beginToPlan(r, opts)
	if err != nil {
		return Step[T]{}, err
	}
	return takeStep[T](ctx, run)
}

// ReconcileDelete is [Reconcile] for a finalizer: it takes one step towards the resource being gone,
// and is Done once a read shows that. It checks what [Delete] does, and sends one DELETE however
// often it is called meanwhile. Under [DeletionPolicyAbandon] it is Done at once.
func ReconcileDelete[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (Step[T], error) {
	run, err := c.beginToDelete(r, opts)
	if err != nil {
		return Step[T]{}, err
	}
	if run.goal.Abandons() {
		return Step[T]{Done: true}, nil
	}
	return takeStep[T](ctx, run)
}

func takeStep[T Resource](ctx context.Context, r *run) (Step[T], error) {
	interval := r.client.cfg.PollInterval()
	memory := r.client.reconciling.take(r.key(), r.digest())
	if memory == nil {
		busy := &rest.Error{Cause: rest.Busy, Err: errors.New("another call is reconciling it")}
		return Step[T]{RetryAfter: interval, Obstacle: r.fail("reconcile", busy)}, nil
	}
	r.ledger, r.requestIDs = &memory.ledger, memory.requestIDs
	limited, cancel := r.limit(ctx, reading)
	defer cancel()
	m, err := r.step(limited, memory)

	step := Step[T]{Operation: memory.operation, Done: err == nil && m.plan != nil && m.call == nil}
	step.Live, _ = m.live.Model.(T)
	if m.plan != nil {
		step.Plan = publish(r.goal, m.plan, r.ledger, r.client.cfg)
	}
	passing := isTransient(err) || rest.CauseOf(err) == rest.Stale || memory.surprised != ""
	if err != nil && passing && !isFinal(err) && ctx.Err() == nil {
		step.Obstacle, err = r.fail("reconcile", err), nil
	}
	if !step.Done {
		step.RetryAfter = max(interval, retryAfter(step.Obstacle))
	}
	err = r.fail("reconcile", err)
	// Once another writer has made the resource anew, what we did to the old one is of no account.
	unfinished := !step.Done || r.options.Member.DeleteOnly
	r.client.reconciling.release(r.key(), memory, unfinished && !errors.Is(err, ErrConflict))
	return step, err
}

// step ends the operation under way, if it can, and then starts the next.
func (r *run) step(ctx context.Context, memory *memory) (*move, error) {
	surprised, surprise := memory.surprised, memory.surprise
	memory.surprised, memory.operation = "", cmp.Or(memory.operation, r.options.Operation)
	if memory.operation != "" {
		op, err := r.poll(ctx, memory.operation)
		switch {
		case rest.CauseOf(err) == rest.NotFound:
			// Google forgets old operations, and the resource itself then shows how this one ended.
			memory.operation, memory.call = "", nil
		case err != nil && !isTransient(err):
			// What cannot be polled now never can, and must not stand in the way of every later step.
			memory.operation, memory.call = "", nil
			return &move{}, err
		case err != nil:
			return &move{}, err
		default:
			err = memory.note(op)
			if err != nil || !op.Done {
				live, _ := r.readOnce(ctx) // The operation is the news; the resource is only for show.
				return &move{live: live}, err
			}
		}
	}
	if memory.unsure != nil {
		return &move{call: memory.unsure}, r.startStep(ctx, memory, memory.unsure)
	}
	m, err := r.decide(ctx)
	if err != nil || m.call == nil {
		return m, err
	}
	if m.call.Key() == surprised {
		return m, r.lasting(*m.call, surprise)
	}
	return m, r.startStep(ctx, memory, m.call)
}

func (r *run) startStep(ctx context.Context, memory *memory, call *kind.Call) error {
	op, err := r.start(ctx, *call)
	if rest.CauseOf(err) == rest.Uncertain && call.Creates && call.Repeatable() {
		memory.unsure = call
	} else if !isTransient(err) {
		memory.unsure = nil
	}
	if err != nil {
		memory.noteFailure(call, err)
		return err
	}
	memory.operation, memory.call, memory.wrote = op.Name, call, time.Now()
	return memory.note(op)
}
