package stack

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/options"
)

// Apply makes every member match its model. It checks and plans them all before its first write, and
// writes nothing if one has a problem or a blocker. Then it works in the order that their references
// call for, as parallel as that allows. A failure holds back only what depends on it. It can be
// stopped anywhere and run again.
//
// It deletes only what its own plan showed. The Result is nil only if the options or the stack's shape are wrong.
func (s *Stack) Apply(ctx context.Context, client *gcpspec.Client, opts ...Option) (*Result, error) {
	r, err := s.begin(client, false, opts)
	if err != nil {
		return nil, err
	}
	err = r.finish(ctx)
	return r.result(), err
}

// Delete deletes every member, each before what it refers to. It writes nothing if any is protected.
// A member that is gone already is no error. [OnOutcome] tells what became of each.
func (s *Stack) Delete(ctx context.Context, client *gcpspec.Client, opts ...Option) error {
	r, err := s.begin(client, true, opts)
	if err != nil {
		return err
	}
	return r.finish(ctx)
}

func (r *run) finish(ctx context.Context) error {
	tasks, err := r.planAtRest(ctx)
	if err == nil {
		err = r.blockers()
	}
	if err != nil || r.isDryRun() {
		return err
	}
	return r.carryOut(ctx, tasks, r.wait)
}

// unsettled returns the members whose plan takes a delete on the strength of a read made in mid-change.
// At rest they may not need it, and by then what refers to them would be gone.
func (r *run) unsettled() []*member {
	return slices.DeleteFunc(slices.Clone(r.all), func(m *member) bool { return m.plan == nil || !m.seen.Changing || !m.isDestructive() })
}

func (r *run) planAtRest(ctx context.Context) (*schedule, error) {
	tasks, err := r.planAll(ctx)
	for ; err == nil && len(r.unsettled()) > 0; tasks, err = r.planAll(ctx) {
		m := r.unsettled()[0]
		// A dry run waits for a resource as a write does.
		_, err := gcpspec.Apply(ctx, r.client, modelOf(m.node), slices.Concat(m.opts, m.context, []gcpspec.Option{gcpspec.DryRun()})...)
		if errors.Is(err, gcpspec.ErrBusy) || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
	}
	return tasks, err
}

func (r *run) blockers() error {
	for _, m := range r.all {
		if blockers := m.plan.Blockers; len(blockers) > 0 {
			errs := make([]error, len(blockers))
			for i, blocker := range blockers {
				errs[i] = fmt.Errorf("stack: %s: %w", m.node.Name, blocker)
			}
			r.settle(m, StatusFailed, errors.Join(errs...))
		}
	}
	return r.failures()
}

func (r *run) isDryRun() bool {
	return slices.ContainsFunc(r.all, func(m *member) bool { return m.seen.Options != nil && m.seen.Options.DryRun })
}

// work does, or takes a step in, one task of a member.
type work func(ctx context.Context, m *member, deletes bool) (done bool, err error)

func (r *run) carryOut(ctx context.Context, tasks *schedule, do work) error {
	heldBy := tasks.Run(r.parallel, func(task int) bool {
		m, deletes := tasks.at(task)
		switch {
		case m == nil, deletes != m.goes && !m.does(gcpspec.ActionReplace):
			return true
		case ctx.Err() != nil:
			r.settle(m, StatusSkipped, context.Cause(ctx))
			m.unfinished = true
			return false
		}
		done, err := do(ctx, m, deletes)
		switch {
		case err != nil:
			r.settle(m, StatusFailed, err)
		case !done:
		case deletes && !m.goes:
			m.outcome.gap = m.outcome.Live == nil
		default:
			r.settle(m, StatusDone, nil)
		}
		m.unfinished = !done || err != nil
		return !m.unfinished
	})
	for _, m := range r.all {
		r.settleHeld(m, tasks, heldBy)
	}
	if err := r.failures(); err != nil {
		return err
	}
	if slices.ContainsFunc(r.all, func(m *member) bool { return m.outcome.Status == StatusSkipped }) {
		return fmt.Errorf("stack: %w", context.Cause(ctx))
	}
	return nil
}

func (r *run) settleHeld(m *member, tasks *schedule, heldBy map[int]int) {
	lastTask := applyTask(m)
	if m.goes {
		lastTask = deleteTask(m)
	}
	task, held := heldBy[lastTask]
	cause, _ := tasks.at(task)
	switch {
	case !held || m.unfinished:
	case m.isIdle():
		r.settle(m, StatusDone, nil)
	case cause.outcome.Status == StatusRunning || cause.outcome.Status == StatusWaiting:
		r.settle(m, StatusWaiting, nil)
	default:
		r.settle(m, StatusSkipped, fmt.Errorf("not started, because it waits for %s", cause.node.Label))
	}
}

// isIdle reports whether the read that the member's plan rests on showed it to be done.
func (m *member) isIdle() bool {
	return m.does(gcpspec.ActionNone) && (m.goes || m.seen.AtRest) && len(m.moved) == 0
}

// wait is the work of a verb that blocks.
func (r *run) wait(ctx context.Context, m *member, deletes bool) (done bool, err error) {
	if m.isIdle() {
		return true, nil
	}
	if m.outcome.Status != StatusRunning {
		r.settle(m, StatusRunning, nil)
	}
	var live gcpspec.Resource
	if m.goes {
		err = gcpspec.Delete(ctx, r.client, modelOf(m.node), r.optionsOf(m, deletes)...)
		if errors.Is(err, gcpspec.ErrNotFound) {
			err = nil
		}
	} else {
		live, err = gcpspec.Apply(ctx, r.client, modelOf(m.node), r.optionsOf(m, deletes)...)
	}
	if err != nil {
		return false, explain(err)
	}
	m.outcome.Live = live
	return true, nil
}

// optionsOf narrows a task's consent to the deletes that the stack's own plan showed, since only those were put in order.
func (r *run) optionsOf(m *member, deletes bool) []gcpspec.Option {
	opts := append(slices.Clip(m.opts), options.Func(func(v *options.Values) { v.Member.Moved = m.moved }))
	switch {
	case m.goes:
		return append(opts, gcpspec.Expect(m.plan))
	case deletes:
		deleteOnly := options.Func(func(v *options.Values) { v.Member.DeleteOnly = true })
		return append(append(opts, m.context...), gcpspec.Expect(m.plan), deleteOnly)
	case m.does(gcpspec.ActionUpdate) && m.isDestructive() && r.saved == nil:
		return append(opts, gcpspec.Expect(m.plan))
	default:
		return append(opts, options.Func(func(v *options.Values) { v.AllowReplace, v.Replaceable = false, nil }))
	}
}

func explain(err error) error {
	if errors.Is(err, gcpspec.ErrReplaceRequired) {
		return fmt.Errorf("stack: the resource has changed since the stack was planned, so apply it again: %w", err)
	}
	return err
}
