package stack

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/gcpspec/gcpspec"
)

// Step is the outcome of one [Stack.Reconcile].
type Step struct {
	Result
	// Plan is all that was left to do before this step's writes. It is nil if planning failed.
	Plan *Plan
	// Done says that every member matches its model and is at rest.
	Done bool
	// RetryAfter is when to call again. It is zero once Done.
	RetryAfter time.Duration
}

// Reconcile is [Stack.Apply] for an operator: it plans the stack, gives one step of [gcpspec.Reconcile]
// to each member whose turn has come, and returns without waiting for any operation. Call it again
// after [Step.RetryAfter] until [Step.Done]. An error for some members does not hold back the others.
func (s *Stack) Reconcile(ctx context.Context, client *gcpspec.Client, opts ...Option) (Step, error) {
	return s.step(ctx, client, false, opts)
}

// ReconcileDelete is [Stack.Reconcile] for a finalizer: it takes one step of [Stack.Delete].
func (s *Stack) ReconcileDelete(ctx context.Context, client *gcpspec.Client, opts ...Option) (Step, error) {
	return s.step(ctx, client, true, opts)
}

func (s *Stack) step(ctx context.Context, client *gcpspec.Client, deleting bool, opts []Option) (Step, error) {
	r, err := s.begin(client, deleting, opts)
	if err != nil {
		return Step{}, err
	}
	stepper := &stepper{run: r, retryAfter: client.Config().PollInterval()}
	var step Step
	tasks, err := r.planAll(ctx)
	if err == nil {
		step.Plan = r.publishPlan()
		err = stepper.advance(ctx, tasks)
	}
	step.Result = *r.result()
	step.Done = err == nil && !slices.ContainsFunc(step.Members, func(o Outcome) bool { return o.Status != StatusDone })
	if !step.Done {
		step.RetryAfter = stepper.retryAfter
	}
	return step, err
}

type stepper struct {
	*run
	mu         sync.Mutex
	retryAfter time.Duration
}

func (s *stepper) advance(ctx context.Context, tasks *schedule) error {
	if len(s.unsettled()) > 0 {
		for _, m := range s.all {
			s.settle(m, statusMeanwhile(m), nil)
		}
		return nil
	}
	if err := s.blockers(); err != nil || s.isDryRun() {
		return err
	}
	return s.carryOut(ctx, tasks, s.stepIn)
}

func statusMeanwhile(m *member) Status {
	switch {
	case m.seen.Changing:
		return StatusRunning
	case m.isIdle():
		return StatusDone
	default:
		return StatusWaiting
	}
}

// stepIn visits even a member that looks done, since an operation that the client remembers may yet fail.
func (s *stepper) stepIn(ctx context.Context, m *member, deletes bool) (done bool, err error) {
	reconcile := gcpspec.Reconcile[gcpspec.Resource]
	if m.goes {
		reconcile = gcpspec.ReconcileDelete[gcpspec.Resource]
	}
	step, err := reconcile(ctx, s.client, modelOf(m.node), s.optionsOf(m, deletes)...)
	if err != nil {
		return false, explain(err)
	}
	if step.Live != nil || step.Done {
		m.outcome.Live = step.Live
	}
	if !step.Done {
		s.settle(m, StatusRunning, step.Obstacle)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.retryAfter = max(s.retryAfter, step.RetryAfter)
	return step.Done, nil
}
