package gcpspec

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/googleapis/gax-go/v2"

	"github.com/gcpspec/gcpspec/internal/rest"
)

// maxFailures ends a run of server and network errors, which unlike a busy resource or a rate
// limit carry no promise of ending.
const maxFailures = 10

// final is an error that retry must not retry, whatever its cause.
type final struct{ error }

func (f final) Unwrap() error { return f.error }

func isFinal(err error) bool {
	_, is := errors.AsType[final](err)
	return is
}

func isTransient(err error) bool {
	cause := rest.CauseOf(err)
	return cause == rest.Busy || cause == rest.Throttled || isOutage(err)
}

func isOutage(err error) bool {
	cause := rest.CauseOf(err)
	return cause == rest.Uncertain || cause == rest.Unsent
}

func retryAfter(err error) time.Duration {
	if failure, ok := errors.AsType[*rest.Error](err); ok {
		return failure.RetryAfter
	}
	return 0
}

// backoff paces one series of attempts.
type backoff struct {
	next, longest time.Duration
	failures      int
}

func (r *run) backoff() *backoff {
	longest := r.client.cfg.PollInterval()
	return &backoff{next: longest / 100, longest: longest}
}

func (b *backoff) pause() time.Duration {
	pause := b.next - rand.N(b.next/4+1) //nolint:gosec // Jitter needs no secrecy.
	b.next = min(2*b.next+1, b.longest)
	return pause
}

// pollPause is pause for an operation of the given age, one of so many that the client waits for.
// Doubling alone would notice its end up to twice as late, and all that depends on it would wait too.
// So a pause stays within an eighth of the age, as far as the client's polls together stay within 200
// in the longest pause. By default that is 1,200 a minute, where a quota for Compute's reads is 1,500.
func (b *backoff) pollPause(age time.Duration, waiting int) time.Duration {
	b.next = min(b.next, max(b.longest/100, age/8, b.longest/200*time.Duration(waiting)))
	return b.pause()
}

// again waits after a failure. It returns nil if another attempt is due, and otherwise the error to give up with.
func (r *run) again(ctx context.Context, b *backoff, failure error) error {
	b.failures++
	if !isOutage(failure) {
		b.failures = 0
	}
	if b.failures == maxFailures {
		return fmt.Errorf("after %d attempts: %w", maxFailures, failure)
	}
	asked := retryAfter(failure)
	if deadline, ok := ctx.Deadline(); ok && asked > 0 && asked > time.Until(deadline) {
		return fmt.Errorf("%w before Google's Retry-After of %s: %w", context.DeadlineExceeded, asked, failure)
	}
	summary, _, _ := strings.Cut(failure.Error(), "\n")
	r.progress(ctx, "", "waiting: "+summary, false)
	if err := gax.Sleep(ctx, max(b.pause(), asked)); err != nil {
		return fmt.Errorf("%w: %w", err, failure)
	}
	return nil
}

// retry calls attempt until it succeeds, fails for good or runs out of time. It retries the
// transient causes, and any others that it is given.
func (r *run) retry(ctx context.Context, attempt func() error, also ...rest.Cause) error {
	var last error
	for b := r.backoff(); ; {
		err := attempt()
		if ctx.Err() != nil && last != nil && err != nil && !isOperation(err) {
			// The attempt was cut short; the one before it says why time ran out.
			return fmt.Errorf("%w: %w", ctx.Err(), last)
		}
		if isFinal(err) || ctx.Err() != nil || (!isTransient(err) && !slices.Contains(also, rest.CauseOf(err))) {
			return err
		}
		last = err
		if err := r.again(ctx, b, err); err != nil {
			return err
		}
	}
}

func isOperation(err error) bool {
	_, ok := errors.AsType[*OperationError](err)
	return ok
}
