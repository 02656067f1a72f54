package stack

import (
	"errors"
	"fmt"

	"github.com/gcpspec/gcpspec"
)

// Status is how far a member has got.
type Status string

// The statuses of an [Outcome].
const (
	StatusDone    Status = "done"    // it matches its model, or is gone
	StatusRunning Status = "running" // work on it has begun
	StatusWaiting Status = "waiting" // in a [Step], for a member that is running
	StatusFailed  Status = "failed"
	StatusSkipped Status = "skipped" // a failure, or the end of the context, held it back
)

// Outcome is what became of one member.
type Outcome struct {
	// Member is the model as it was given to this stack or the previous one, and Resource its full name.
	Member   gcpspec.Resource
	Resource string
	// Action is what was planned for it. It is empty if it could not be planned.
	Action gcpspec.Action
	Status Status
	// Live is the resource as it was last read, or nil if it is absent. After a failure it may be out of date.
	Live gcpspec.Resource
	// Err is why it failed or was held back. For one that is running it is the [gcpspec.Step.Obstacle], if any.
	Err error

	// gap says that it is deleted, and its replacement has yet to be made.
	gap bool
}

// Result has an [Outcome] for each member, in the order of [Plan.Members].
type Result struct {
	Members []Outcome
}

// Of returns the outcome for one of the models that the stack was given, or the zero Outcome.
func (r *Result) Of(member gcpspec.Resource, _ ...Option) Outcome {
	for _, outcome := range r.Members {
		if outcome.Member == member {
			return outcome
		}
	}
	return Outcome{}
}

func (r *run) result() *Result {
	result := &Result{Members: make([]Outcome, len(r.all))}
	for i, m := range r.all {
		result.Members[i] = m.outcome
	}
	return result
}

// settle records how far a member has got.
func (r *run) settle(m *member, status Status, err error) {
	if m.outcome.gap && (status == StatusFailed || status == StatusSkipped) {
		err = fmt.Errorf("stack: the old %s is deleted, and its replacement is not complete: %w", m.node.Label, err)
	}
	m.outcome.Status, m.outcome.Err = status, err
	if r.report != nil {
		r.reporting.Lock()
		defer r.reporting.Unlock()
		r.report(m.outcome)
	}
}

// failures joins the errors of the members that failed, or were left deleted.
func (r *run) failures() error {
	var errs []error
	for _, m := range r.all {
		if m.outcome.Status == StatusFailed || (m.outcome.Status == StatusSkipped && m.outcome.gap) {
			errs = append(errs, m.outcome.Err)
		}
	}
	return errors.Join(errs...)
}
