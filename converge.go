package gcpspec

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/rest"
)

// Every write follows one loop: read, plan, check consent, make one call. Nothing is ever sent again
// on the strength of an earlier read, since another writer may have come between.

// move is what a fresh read calls for.
type move struct {
	live  kind.State
	plan  *plan.Plan // nil if the read was not planned for
	call  *kind.Call // nil if nothing is left to do
	stage stage
}

// decide reads the resource once and chooses the next call. Beside an error it returns what it had by then.
func (r *run) decide(ctx context.Context) (m *move, err error) {
	m = &move{}
	m.live, err = orAbsent(r.readOnce(ctx))
	if err != nil {
		return m, err
	}
	if state, changing := r.inPhase(m.live, kind.Changing); changing {
		return m, &rest.Error{Cause: rest.Busy, Err: errors.New("the resource is " + state)}
	}
	m.plan, err = r.plan(ctx, m.live)
	if err != nil {
		return m, err
	}
	m.call, err = r.choose(m.plan)
	if m.call == nil && err == nil {
		r.logWarnings(ctx, m.plan)
	}
	m.stage = r.stageOf(m.plan)
	// A resource that failed has no more to say than that, unless an update may yet mend it.
	if state, broken := r.inPhase(m.live, kind.Broken); broken && m.call == nil && (err == nil || errors.Is(err, ErrNotConverged)) {
		err = fmt.Errorf("%w: the resource exists, but Google reports %s", ErrUnhealthy, state)
	}
	return m, err
}

func (r *run) choose(p *plan.Plan) (*kind.Call, error) {
	if refusal := r.ledger.Admit(p); refusal != nil {
		return nil, refusalError(refusal)
	}
	if r.options.Member.DeleteOnly && p.Action != plan.Replace {
		return nil, nil
	}
	if blockers := r.goal.Blockers(p, r.ledger); len(blockers) > 0 {
		return nil, refusalError(blockers[0])
	}
	call, refusal := r.ledger.Next(p)
	if refusal != nil {
		return nil, refusalError(refusal)
	}
	return call, nil
}

func (r *run) stageOf(p *plan.Plan) stage {
	switch {
	case p.Action == plan.Replace || p.Action == plan.Delete:
		return deleting
	case p.Action == plan.Create || r.ledger.Made():
		return creating
	default:
		return updating
	}
}

// converge makes calls until none is left, and returns the last read. First may be nil.
func (r *run) converge(ctx context.Context, current stage, first *move) (kind.State, error) {
	for m := first; ; current = m.stage {
		var err error
		m, err = r.work(ctx, current, m)
		if err != nil {
			return kind.State{}, err
		}
		if m.call == nil {
			return m.live, nil
		}
	}
}

// work makes the calls of one stage, within its time limit, and returns the first move that is not of it.
func (r *run) work(ctx context.Context, current stage, m *move) (*move, error) {
	ctx, cancel := r.limit(ctx, current)
	defer cancel()
	w := &worker{run: r, stage: current, next: m}
	for {
		err := r.retry(ctx, func() error { return w.attempt(ctx) }, rest.Stale)
		if err != nil || w.isOver() {
			return w.next, err
		}
	}
}

// worker is the state of one stage.
type worker struct {
	*run
	stage stage
	next  *move // decided and not yet made
	// A call that finds its resource gone, or its name taken, may have met another writer. If a fresh
	// read calls for the same call again, it had not, and that failure stands.
	surprised string // the call's Key
	surprise  error
}

func (w *worker) isOver() bool {
	return w.next != nil && (w.next.call == nil || w.next.stage != w.stage)
}

func (w *worker) attempt(ctx context.Context) error {
	if w.next == nil {
		m, err := w.decide(ctx)
		if err != nil {
			return err
		}
		w.next = m
	}
	if w.isOver() {
		return nil
	}
	m := w.next
	if m.call.Key() == w.surprised {
		return w.lasting(*m.call, w.surprise)
	}
	w.next, w.surprised = nil, ""
	err := w.send(ctx, *m.call)
	switch cause := rest.CauseOf(err); {
	case err == nil:
		w.next = w.following(ctx, m)
	case isFinal(err):
	case cause == rest.NotFound || cause == rest.Exists:
		w.surprised, w.surprise = m.call.Key(), err
		return nil
	case cause == rest.Uncertain && m.call.Creates && m.call.Repeatable():
		// A read could show the resource while its operation has yet to fail. The request id finds that operation.
		w.next = m
	}
	return err
}

// following returns the next move of the same plan if a fresh read of the child that it updates shows
// that nothing has changed there, and otherwise nil. So resizing many pools is not quadratic.
func (r *run) following(ctx context.Context, made *move) *move {
	if made.plan == nil || r.options.Owner != nil { // Only the parent shows its owner.
		return nil
	}
	call := r.ledger.Following(made.plan, made.call)
	if call == nil {
		return nil
	}
	child, err := r.fetch(ctx, call.Basis.Def, call.Basis.ID)
	if err != nil || !reflect.DeepEqual(child.Body, call.Basis.Body) {
		return nil
	}
	return &move{live: made.live, plan: made.plan, call: call, stage: made.stage}
}

// lasting is the error for a call that found something missing or taken, though a read shows no cause.
func (r *run) lasting(call kind.Call, err error) error {
	if call.Deletes() {
		// What was not found is something else, so this must not pass for "already gone".
		return final{&rest.Error{Cause: rest.Refused, Err: err}}
	}
	return final{err}
}

// send makes one call and waits for its operation.
func (r *run) send(ctx context.Context, call kind.Call) error {
	op, err := r.start(ctx, call)
	if err == nil {
		err = r.wait(ctx, op)
	}
	if err == nil {
		r.ledger.Succeeded(call)
	}
	return err
}
