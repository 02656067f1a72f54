package gcpspec

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/googleapis/gax-go/v2"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// start sends a write once. Sending the same write again reuses its request id.
func (r *run) start(ctx context.Context, call kind.Call) (rest.Operation, error) {
	if r.options.DryRun {
		return rest.Operation{}, errDryRun
	}
	key := call.Key()
	if r.requestIDs[key] == "" {
		r.requestIDs[key] = uuid.NewString()
	}
	if logger := r.options.Logger; logger != nil {
		logger.InfoContext(ctx, "gcpspec: write", "resource", r.name, "method", call.Method, "path", call.Path)
	}
	sent, secrets := call.WithRequestID(r.requestIDs[key]).Revealed()
	r.secrets = slices.Compact(slices.Concat(r.secrets, secrets))
	op, err := r.operation(r.request(ctx, sent.Address, sent.JSON()))
	if err == nil || rest.CauseOf(err) == rest.Uncertain {
		r.ledger.Attempted(call)
	}
	if err == nil {
		delete(r.requestIDs, key)
	}
	return op, err
}

// operation reads the reply to a write or a poll.
func (r *run) operation(reply wire.Object, err error) (rest.Operation, error) {
	if err != nil {
		return rest.Operation{}, err
	}
	op := r.def.Service.Operation(r.id, reply).Printable(r.secrets)
	if wire.As[string](reply, "name") == "" || !isOperationName(op.Name) {
		return rest.Operation{}, strayReply("an operation")
	}
	return op, nil
}

func isOperationName(name string) bool {
	return ref.Matches(name, "projects/*/*/*/operations/*") || ref.Matches(name, "projects/*/global/operations/*")
}

func (r *run) poll(ctx context.Context, name string) (rest.Operation, error) {
	if !isOperationName(name) {
		return rest.Operation{}, fmt.Errorf("%s is not the full name of an operation", check.Quote(name))
	}
	op, err := r.operation(r.request(ctx, r.def.Service.Poll(name), nil))
	op.Name = name
	return op, err
}

// wait polls an operation to its end. A failed poll says nothing about the operation, so it is repeated.
func (r *run) wait(ctx context.Context, op rest.Operation) error {
	stop := func(cause error) error {
		return final{&OperationError{Operation: op.Name, Running: true, cause: cause}}
	}
	r.client.waiting.Add(1)
	defer r.client.waiting.Add(-1)
	start := time.Now()
	var failed error // of the last poll that ran its course
	for b, missing := r.backoff(), 0; !op.Done; {
		r.progress(ctx, op.Name, cmp.Or(op.Detail, "running"), false)
		var pause time.Duration
		if failed == nil {
			pause = b.pollPause(time.Since(start), int(r.client.waiting.Load()))
		} else {
			pause = max(b.pause(), retryAfter(failed))
		}
		if err := gax.Sleep(ctx, pause); err != nil {
			return stop(afterFailedPoll(err, failed))
		}
		polled, err := r.poll(ctx, op.Name)
		if err != nil && ctx.Err() != nil {
			return stop(afterFailedPoll(ctx.Err(), failed))
		}
		failed = err
		switch {
		case err == nil:
			op = polled
		case rest.CauseOf(err) == rest.NotFound:
			// A new operation can take a moment to be visible. It is not the resource that is missing.
			missing++
			failed = &rest.Error{Cause: rest.Refused, Err: err}
			if missing == maxFailures {
				return stop(failed)
			}
		case !isTransient(err):
			return stop(err)
		}
	}
	err := failureOf(op)
	if err != nil {
		r.progress(ctx, op.Name, "failed", true)
	} else {
		r.progress(ctx, op.Name, "done", true)
	}
	return err
}

func afterFailedPoll(end, failed error) error {
	if failed == nil {
		return end
	}
	return fmt.Errorf("%w; the last poll failed: %w", end, failed)
}

// failureOf returns nil for an operation that has not failed.
func failureOf(op rest.Operation) error {
	cause := op.Failure()
	if cause == nil {
		return nil
	}
	return &OperationError{Operation: op.Name, Reasons: op.Reasons, cause: cause}
}

// resume waits for the operation of an earlier call, unless Google has forgotten it.
func (r *run) resume(ctx context.Context) error {
	if r.options.Operation == "" {
		return nil
	}
	ctx, cancel := r.limit(ctx, updating)
	defer cancel()
	return r.retry(ctx, func() error {
		op, err := r.poll(ctx, r.options.Operation)
		if rest.CauseOf(err) == rest.NotFound {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.wait(ctx, op); err != nil {
			// Polling a failed operation again would only give the same failure.
			return final{err}
		}
		return nil
	})
}
