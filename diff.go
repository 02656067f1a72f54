package gcpspec

import (
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Diff plans, offline, the way from live to desired. A nil live plans the create. The calls are
// addressed to Google's own endpoints. Desired takes the project and location that it lacks from
// live; see [Resolve] for the config's.
func Diff(live, desired Resource, opts ...Option) (*Plan, error) {
	def, settings, err := open(desired, kind.Settings{}, opts)
	if err != nil {
		return nil, err
	}
	j := &job{def: def, settings: settings, want: model.CloneAny(desired)}
	var now observed
	if !isNil(live) {
		if liveDef, err := definitionOf(live); err != nil || liveDef != def {
			return nil, fmt.Errorf("gcpspec: cannot compare a %T with a %T", live, desired)
		}
		now.model = model.CloneAny(live)
		model.FillID(now.model, model.IDOf(desired))
		model.FillID(j.want, model.IDOf(live))
		if err := checkIdentity(def, now.model); err != nil {
			return nil, err
		}
	}
	if err := j.checkFor(now); err != nil {
		return nil, err
	}
	way, err := j.plan(now)
	if err != nil {
		return nil, err
	}
	return j.publish(way, &config.Config{}), nil
}

// observed is a live resource. Its model is nil if there is none.
type observed struct {
	model any
	raw   wire.Object
}

// route is a Plan before it is written out.
type route struct {
	action  Action
	changes []model.Change
	steps   []kind.Step
}

// checkFor is checkAlone, except that a create is told of all its problems at once.
func (j *job) checkFor(live observed) error {
	if live.model == nil {
		if err := fieldErrors(j.problems(j.def.ForCreate(j.want), false)); err != nil {
			return err
		}
	}
	return j.checkAlone()
}

func (j *job) plan(live observed) (route, error) {
	if live.model == nil {
		return j.planCreate()
	}
	id := model.IDOf(live.model)
	delta := j.def.Delta(id, live.model, j.want, live.raw, j.settings.Clear)
	moves := j.identityChanges(id)
	if delta.Replace || len(moves) > 0 {
		create, err := j.planCreate()
		return route{ActionReplace, slices.Concat(moves, delta.Changes, j.def.Losses(delta)), slices.Insert(create.steps, 0, j.def.DeleteStep(id))}, err
	}
	if len(delta.Changes) == 0 {
		return route{action: ActionNone}, j.checkUpdate(delta)
	}
	return route{ActionUpdate, delta.Changes, delta.Steps}, j.checkUpdate(delta)
}

func (j *job) planCreate() (route, error) {
	want := j.def.ForCreate(j.want)
	if err := fieldErrors(j.problems(want, false)); err != nil {
		return route{}, err
	}
	return route{ActionCreate, model.Settings(want), j.def.CreateSteps(want)}, nil
}

func (j *job) identityChanges(live model.ID) []model.Change {
	var changes []model.Change
	want := model.IDOf(j.want)
	for _, f := range model.PlanOf(j.def.Type).Identity {
		from, to := *live.Part(f.ID), *want.Part(f.ID)
		if from != to && (f.ID != "project" || !model.SameProject(from, to)) {
			changes = append(changes, model.Change{Field: f.Name, From: model.JSON(from), To: model.JSON(to), Replace: true})
		}
	}
	return changes
}

func (j *job) publish(way route, cfg *config.Config) *Plan {
	plan := &Plan{Resource: j.def.FullName(model.IDOf(j.want)), Action: way.action}
	for _, change := range way.changes {
		plan.Changes = append(plan.Changes, Change{Field: change.Field, From: change.From, To: change.To, Replace: change.Replace})
	}
	for _, step := range way.steps {
		request, _ := step.Request()
		plan.Calls = append(plan.Calls, Call{
			Method: step.Method, URL: cfg.Endpoint(j.def.Service.Name) + step.Path, Body: step.JSON(), Request: request,
		})
	}
	return plan
}
