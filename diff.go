package gcpspec

import (
	"fmt"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
)

// Diff plans, offline, the way from live to desired. A nil live plans the create. The calls are
// addressed to Google's own endpoints. Desired takes the project and location that it lacks from
// live; see [Resolve] for the config's.
func Diff(live, desired Resource, opts ...Option) (*Plan, error) {
	def, values, err := open(desired, options.Values{}, opts)
	if err != nil {
		return nil, err
	}
	want := model.CloneAny(desired)
	var seen plan.Observed
	if !isNil(live) {
		if liveDef, err := definitionOf(live); err != nil || liveDef != def {
			return nil, fmt.Errorf("gcpspec: cannot compare a %T with a %T", live, desired)
		}
		seen.Model = model.CloneAny(live)
		model.FillID(seen.Model, model.IDOf(desired))
		model.FillID(want, model.IDOf(live))
		if err := checkIdentity(def, seen.Model); err != nil {
			return nil, err
		}
	}
	last, err := lastOf(def, want, values, nil)
	if err != nil {
		return nil, err
	}
	goal := plan.NewGoal(def, want, last, values)
	planned, err := planOffline(goal, seen)
	if err != nil {
		return nil, err
	}
	return publish(goal, planned, &plan.Ledger{}, &config.Config{}), nil
}

func planOffline(goal *plan.Goal, seen plan.Observed) (*plan.Plan, error) {
	_, wrong := precheck(goal)
	if wrong != nil && seen.Model != nil {
		return nil, wrong
	}
	// A create is told of all its problems at once.
	planned, problems := goal.Plan(seen)
	if len(problems) > 0 {
		return nil, fieldErrors(problems)
	}
	return planned, wrong
}
