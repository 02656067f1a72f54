package gcpspec

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/transport"
)

// Apply creates r, or updates the live resource to match it, and returns the result. It waits for
// a busy resource and reads it again before each call, so it can be stopped anywhere and run again.
//
// A change that takes a delete fails with [ErrReplaceRequired], before any write, unless
// [AllowReplace] is given.
func Apply[T Resource](ctx context.Context, c *Client, r T, opts ...Option) (T, error) {
	run, err := c.begin(r, opts)
	if err == nil {
		err = run.checkAlone()
	}
	if err != nil {
		return result[T](observed{}, err)
	}
	live, err := run.apply(ctx)
	return result[T](live, run.fail("apply", err))
}

func (r *run) apply(ctx context.Context) (observed, error) {
	if err := r.resume(ctx); err != nil {
		return observed{}, err
	}
	for {
		live, way, err := r.update(ctx)
		if err != nil || (way.action != ActionCreate && way.action != ActionReplace) {
			return live, err
		}
		if way.action == ActionReplace {
			if err := r.delete(ctx); err != nil && transport.CauseOf(err) != transport.NotFound {
				return observed{}, err
			}
			way.steps = way.steps[1:]
		}
		live, err = r.create(ctx, way.steps, true)
		if transport.CauseOf(err) != transport.Exists {
			return live, err
		}
		// If someone else has just created it, what is left to do is an update.
		if now, _ := orAbsent(r.read(ctx)); now.model == nil || way.action == ActionReplace {
			return live, err
		}
	}
}

// resume waits for the operation of an earlier call, unless Google has forgotten it.
func (r *run) resume(ctx context.Context) error {
	if r.settings.Operation == "" {
		return nil
	}
	ctx, cancel := r.limitWrite(ctx, r.timeouts().Update)
	defer cancel()
	return r.retry(ctx, func() error {
		op, err := r.poll(ctx, r.settings.Operation)
		if transport.CauseOf(err) == transport.NotFound {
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

// update makes calls until none is left, or until it finds that the resource has to be created.
func (r *run) update(ctx context.Context) (live observed, way route, err error) {
	ctx, cancel := r.limitWrite(ctx, r.timeouts().Update)
	defer cancel()
	sent := map[string]bool{}
	var owed *kind.Step // a step that later plans lack
	for more := true; more && err == nil; {
		err = r.retry(ctx, func() error {
			if live, err = orAbsent(r.readAtRest(ctx)); err != nil {
				return final{err}
			}
			if way, err = r.permittedPlan(live); err != nil {
				return err
			}
			steps := way.steps
			if owed != nil && !slices.ContainsFunc(steps, func(step kind.Step) bool { return step.Key() == owed.Key() }) {
				steps = append([]kind.Step{*owed}, steps...)
			}
			next := slices.IndexFunc(steps, func(step kind.Step) bool { return !sent[step.Key()] })
			if more = (way.action == ActionUpdate || way.action == ActionNone) && next >= 0; !more {
				return nil
			}
			if next+1 < len(steps) && steps[next+1].Unseen {
				owed = &steps[next+1]
			}
			err := r.send(ctx, steps[next])
			sent[steps[next].Key()] = err == nil
			return err
		}, transport.Stale)
	}
	switch {
	case err != nil:
		return live, way, err
	case way.action == ActionUpdate:
		return live, way, fmt.Errorf("every call succeeded, but Google still reports another value for %s", fieldList(way.changes))
	case way.action == ActionNone:
		return live, way, r.broken(live)
	}
	return live, way, nil
}

// send makes one call of an update. After any failure the caller reads again, so that a retry
// cannot undo what another writer did meanwhile. An unchanged step keeps its request id.
func (r *run) send(ctx context.Context, step kind.Step) error {
	op, err := r.start(ctx, step)
	if err != nil {
		return err
	}
	return r.wait(ctx, op)
}

// permittedPlan is plan, refused if it would delete something that it may not.
func (r *run) permittedPlan(live observed) (route, error) {
	way, err := r.plan(live)
	if err != nil {
		return way, err
	}
	destructive := slices.DeleteFunc(slices.Clone(way.changes), func(c model.Change) bool { return !c.Replace })
	if unasked := slices.DeleteFunc(slices.Clone(destructive), r.consentsTo); len(unasked) > 0 {
		return way, fmt.Errorf("%w: changing %s takes a delete, which needs AllowReplace", ErrReplaceRequired, fieldList(unasked))
	}
	if way.action == ActionReplace {
		return way, r.mayDelete(live)
	}
	if len(destructive) > 0 && r.deletionPolicy() == DeletionPolicyPrevent {
		return way, fmt.Errorf("%w: changing %s deletes a node pool, and deletion_policy is PREVENT", ErrDeletionProtected, fieldList(destructive))
	}
	return way, nil
}

func (r *run) consentsTo(change model.Change) bool {
	within := func(path string) bool { return path != "" && (fieldpath.Covers(path, change.Field) || fieldpath.Covers(path, change.Part)) }
	return r.settings.AllowReplace || slices.ContainsFunc(r.settings.Replaceable, within)
}

func fieldList(changes []model.Change) string {
	fields := make([]string, len(changes))
	for i, change := range changes {
		if fields[i] = change.Field; change.Field == "node_pools" {
			fields[i] += " to drop " + string(change.From)
		}
	}
	return strings.Join(slices.Compact(fields), ", ")
}
