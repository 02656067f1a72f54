package gcpspec

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// request makes one HTTP request.
func (r *run) request(ctx context.Context, address proto.Message, body []byte) (wire.Object, error) {
	conn, err := r.client.conn(ctx, r.def)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, r.client.cfg.RequestTimeout())
	defer cancel()
	extra := rest.Request{Body: body, QuotaProject: r.client.cfg.QuotaProject(r.id.Project), Secrets: r.secrets}
	if r.goal.Version != r.def.Service.Version {
		extra.Version = r.goal.Version
	}
	data, err := rest.Do(ctx, extra, func(ctx context.Context) error { return conn.Send(ctx, address) })
	if err != nil {
		return nil, err
	}
	reply, err := wire.Parse(data)
	if err != nil {
		return nil, strayReply("JSON")
	}
	return reply, nil
}

// strayReply is a success that did not come from Google's API, such as a gateway's login page.
// It says nothing about the resource, nor whether a write was made.
func strayReply(wanted string) error {
	return &rest.Error{Cause: rest.Uncertain, Err: errors.New("the server answered with something other than " + wanted)}
}

// fetch reads one resource, which need not be the run's own.
func (r *run) fetch(ctx context.Context, def *kind.Def, id ref.ID) (kind.State, error) {
	body, err := r.request(ctx, def.Get(id, def.FullName(id)), nil)
	if err != nil {
		return kind.State{}, err
	}
	live := def.Decode(body, id)
	if ref.Base(wire.As[string](body, "name")) != id.Name || !model.HasOutputs(live) {
		return kind.State{}, strayReply("the resource")
	}
	if def.Claims != nil && !def.Claims(body) {
		return kind.State{}, fmt.Errorf("%w: the resource of that name is not a %s", ErrConflict, def.Name)
	}
	return kind.State{Model: live, Body: body}, nil
}

// readOnce reads the resource, and gives its model the settings that Google never sees.
func (r *run) readOnce(ctx context.Context) (kind.State, error) {
	live, err := r.fetch(ctx, r.def, r.id)
	if err == nil {
		model.CopyLocal(live.Model, r.goal.Want)
	}
	return live, err
}

// orAbsent turns "not found" into a resource that is not there.
func orAbsent(live kind.State, err error) (kind.State, error) {
	if rest.CauseOf(err) == rest.NotFound {
		return kind.State{}, nil
	}
	return live, err
}

// plan reads whatever else the plan for a live resource depends on, and makes it.
func (r *run) plan(ctx context.Context, live kind.State) (*plan.Plan, error) {
	if r.deleting {
		return r.goal.PlanDelete(live), nil
	}
	related, err := r.lookUp(ctx, live)
	if err != nil {
		return nil, err
	}
	r.doubts = nil
	seen := plan.Observed{State: live, Related: related, Parent: r.parent, Made: r.ledger.Made()}
	planned, problems := r.goal.Plan(seen)
	if len(problems) == 0 && len(planned.Calls) > 0 && r.readParent(ctx) {
		seen.Parent = r.parent
		planned, problems = r.goal.Plan(seen)
	}
	return planned, fieldErrors(problems)
}

func (r *run) lookUp(ctx context.Context, live kind.State) (kind.Related, error) {
	if live.Model == nil {
		return nil, nil
	}
	related := kind.Related{}
	for _, lookup := range r.def.Hooks.RunLookups(r.id, live.Model, r.goal.Want) {
		reply, err := r.request(ctx, lookup.Request, nil)
		switch {
		case rest.CauseOf(err) == rest.NotFound:
		case err != nil:
			return nil, fmt.Errorf("read %s: %w", lookup.Name, err)
		case reply["selfLink"] == nil:
			return nil, strayReply(lookup.Name)
		}
		related[lookup.Name] = reply
	}
	return related, nil
}

// readParent tries once to read the resource that holds this one, and reports whether it just did.
// Without it some rules are skipped, which is better than asking for a permission that Google does not.
func (r *run) readParent(ctx context.Context) bool {
	if r.def.Parent == nil || r.parentRead || r.options.Check.Parent != nil {
		return false
	}
	r.parentRead = true
	def := r.def.Parent.Def()
	parent, err := r.fetch(ctx, def, ref.ID{Project: r.id.Project, Location: r.id.Location, Name: r.id.Parent})
	if err != nil {
		return false
	}
	// One that is changing may be about to allow what it now forbids.
	if phase, _ := def.Hooks.RunPhase(parent.Model, def.New()); phase == kind.Changing {
		return false
	}
	r.parent = parent.Model
	return true
}

// inPhase returns the resource's state in Google's words, if it is in that phase.
func (r *run) inPhase(live kind.State, wanted kind.Phase) (state string, is bool) {
	if live.Model == nil || r.deleting {
		return "", false
	}
	phase, state := r.def.Hooks.RunPhase(live.Model, r.goal.Want)
	return rest.Printable(state), phase == wanted
}
