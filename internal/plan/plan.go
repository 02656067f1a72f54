// Package plan works out, with no I/O, what it takes to turn a live resource into a wanted one: the
// changes, the calls that make them, and the consent that they need.
//
// A [Goal] makes a [Plan] from each fresh read, and a [Ledger] picks from it the one call to make next.
package plan

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// Action is what a Plan does to the resource as a whole. Package gcpspec publishes the values.
type Action string

// The actions of a Plan.
const (
	None    Action = "none"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// Plan is the way from one read of a resource to a Goal.
type Plan struct {
	Action  Action
	Changes []model.Change
	Calls   []kind.Call
	// Warnings say what the plan leaves undone.
	Warnings []check.Problem
	// Next is the model of what the resource is to become, or nil if it is to be gone.
	Next any
	// Live is the read, and Instance says which resource of that name it found. It is "" if none.
	Live     kind.State
	Instance string
}

// Observed is all that was read for one Plan.
type Observed struct {
	kind.State
	Related kind.Related
	// Parent is the live resource that holds this one, or nil if it was not read.
	Parent any
	// Made says that the verb at work has just created the resource.
	Made bool
}

// Goal is a wanted model, with the options that bear on planning for it.
type Goal struct {
	Def     *kind.Def
	Want    any
	Options *options.Values
	// Last is the model as it was last applied, or nil.
	Last any
	// Version is the API through which the resource has to be read and written.
	Version string
}

// NewGoal takes over want and last, which have to be copies. Last may be nil.
func NewGoal(def *kind.Def, want, last any, opts *options.Values) *Goal {
	model.DropFalseStamps(want)
	g := &Goal{Def: def, Want: want, Last: last, Options: opts, Version: def.Service.Version}
	g.addOwner()
	usesBeta := model.UsesBeta(want, opts.Clear) || (last != nil && model.UsesBeta(last, nil))
	if def.Service.Beta != "" && (opts.Beta || usesBeta) {
		g.Version = def.Service.Beta
	}
	return g
}

// Plan returns the way from what was read to the goal, or the problems that leave none.
func (g *Goal) Plan(seen Observed) (*Plan, []check.Problem) {
	p, problems := g.plan(seen)
	if len(problems) > 0 {
		return nil, problems
	}
	if g.Options.Check.Warnings && len(p.Warnings) > 0 {
		return nil, p.Warnings
	}
	return g.finish(p, seen.State), nil
}

// PlanDelete returns the way from a read to there being no resource.
func (g *Goal) PlanDelete(live kind.State) *Plan {
	if live.Model == nil {
		return &Plan{Action: None}
	}
	return g.finish(&Plan{Action: Delete, Calls: []kind.Call{g.Def.DeleteCall(model.IDOf(g.Want), live.Body)}}, live)
}

func (g *Goal) finish(p *Plan, live kind.State) *Plan {
	p.Live = live
	if live.Model != nil {
		p.Instance = g.Def.InstanceOf(live.Body)
	}
	listed := g.Want
	if p.Action == Create {
		listed = p.Next
	}
	for i, change := range p.Changes {
		p.Changes[i].Item = model.ItemAt(listed, change.Field)
	}
	for i := range p.Calls {
		p.Calls[i].Version = g.Version
	}
	return p
}

func (g *Goal) plan(seen Observed) (*Plan, []check.Problem) {
	if seen.Model == nil {
		want := ForCreate(g.Def, g.Want)
		if problems := g.checkNew(want, seen.Parent); len(problems) > 0 {
			return nil, InPlaces(problems, want, g.Want)
		}
		return &Plan{Action: Create, Changes: model.Settings(want), Calls: CreateCalls(g.Def, want), Next: want}, nil
	}
	want, last := g.Want, g.Last
	if seen.Made {
		// A model that was read describes another resource, down to the names that Google made up for it.
		want, last = ForCreate(g.Def, want), nil
	}
	id := model.IDOf(seen.Model)
	delta := Compare(g.Def, kind.Delta{
		ID: id, Want: want, Last: last, Clear: g.Options.Clear,
		Live: seen.State, Related: seen.Related, Provided: g.Options.Member.Provided, Made: seen.Made,
	})
	if delta.Halt {
		return nil, delta.Problems
	}
	moves := g.identityChanges(id)
	if forced := g.Options.Member.Forced; forced != nil && forced.Instance == g.Def.InstanceOf(seen.Body) {
		moves = append(moves, forced.Changes...)
	}
	if delta.Replace || len(moves) > 0 {
		return g.planReplace(seen, delta, moves)
	}
	p := &Plan{Action: None, Warnings: delta.Warnings, Next: delta.Next.Model}
	if len(delta.Changes) > 0 {
		p.Action, p.Changes, p.Calls = Update, delta.Changes, delta.Calls
	}
	return p, g.checkUpdate(delta, seen.Parent)
}

func (g *Goal) planReplace(seen Observed, delta *kind.Delta, moves []model.Change) (*Plan, []check.Problem) {
	want := ForCreate(g.Def, g.Want)
	problems := g.forgiveEnums(InPlaces(g.checkNew(want, seen.Parent), want, g.Want), delta.Live.Model)
	if len(problems) == 0 && len(moves) == 0 && !seen.Made && model.WasRead(g.Want) {
		problems = g.checkCarried(seen, delta, want)
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return &Plan{
		Action:  Replace,
		Changes: slices.Concat(moves, delta.Changes, Losses(g.Def, delta)),
		Calls:   slices.Insert(CreateCalls(g.Def, want), 0, g.Def.DeleteCall(delta.ID, seen.Body)),
		Next:    want,
	}, nil
}

// identityChanges only finds any offline, where the two models can have different names.
func (g *Goal) identityChanges(live ref.ID) []model.Change {
	var changes []model.Change
	want := model.IDOf(g.Want)
	for _, f := range g.Def.Schema.Identity {
		from, to := *live.At(f.ID), *want.At(f.ID)
		if from != to && (f.ID != ref.Project || !ref.SameProject(from, to)) {
			changes = append(changes, model.Change{Field: f.Name, From: model.JSON(from), To: model.JSON(to), Replace: true})
		}
	}
	return changes
}

// CreateCalls returns the calls that create a valid model.
func CreateCalls(def *kind.Def, want any) []kind.Call {
	calls := def.Hooks.RunCreate(model.IDOf(want), want)
	calls[0].Creates = true
	return calls
}
