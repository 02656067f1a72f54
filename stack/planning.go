package stack

import (
	"context"
	"errors"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/dag"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
)

// planAll reads and plans every member, checks them together, and orders the work.
func (r *run) planAll(ctx context.Context) (*schedule, error) {
	for _, m := range r.all {
		m.forced, m.holds, m.keeps = nil, nil, nil
	}
	if err := r.planEach(ctx, r.all); err != nil {
		return nil, err
	}
	for forced := r.spread(); len(forced) > 0; forced = r.spread() {
		if err := r.planEach(ctx, forced); err != nil {
			return nil, err
		}
	}
	if problems := r.checkTogether(); len(problems) > 0 {
		return nil, problems
	}
	r.blockDeletesInUse()
	r.blockDeletesOfMembers()
	return r.schedule()
}

// planEach plans a parent before its children, whose rules read what it is to become.
func (r *run) planEach(ctx context.Context, members []*member) error {
	tasks, taskOf := dag.New(len(members)), make(map[*member]int, len(members))
	for i, m := range members {
		taskOf[m] = i
	}
	for i, m := range members {
		if parent, listed := taskOf[r.parentOf(m)]; listed {
			tasks.Edge(parent, i)
		}
	}
	errs := make([]error, len(members))
	tasks.Run(r.parallel, func(i int) bool {
		errs[i] = r.planOne(ctx, members[i])
		return true // A child's own problems are worth knowing, whatever is wrong with its parent.
	})
	var problems Problems
	var others []error
	for i, m := range members {
		if errs[i] != nil {
			r.settle(m, StatusFailed, errs[i])
		}
		found, other := fieldErrorsIn(errs[i])
		for _, e := range found {
			problems = append(problems, Problem{FieldError: e, Member: m.given, Resource: m.node.Label})
		}
		others = append(others, other)
	}
	if ctx.Err() != nil && errors.Join(others...) != nil {
		others = []error{context.Cause(ctx)} // Once is enough.
	}
	if err := errors.Join(others...); err != nil {
		return errors.Join(problems.orNil(), err)
	}
	return problems.orNil()
}

func (r *run) parentOf(m *member) *member {
	if m.goes {
		return nil
	}
	return r.byNode[m.node.Parent()]
}

func (r *run) planOne(ctx context.Context, m *member) (err error) {
	m.context = []gcpspec.Option{options.Func(func(v *options.Values) { v.Member.Forced = m.forced })}
	if parent := r.parentOf(m); parent != nil && parent.plan != nil {
		m.context = append(m.context, parent.asParent())
		m.moved = slices.DeleteFunc(slices.Clone(m.node.Def.Follows), func(field string) bool { return !parent.changes(field) })
	}
	m.seen = options.Inspection{}
	inspect := options.Func(func(v *options.Values) { v.Member.Inspect = func(seen options.Inspection) { m.seen = seen } })
	// Only planning may count on other members. When its turn comes, they have to be there.
	provided := options.Func(func(v *options.Values) {
		for _, link := range m.node.Links {
			if link.To != nil {
				v.Member.Provided = append(v.Member.Provided, link.Field)
			}
		}
	})
	plan := gcpspec.PlanFor
	if m.goes {
		plan = gcpspec.PlanDelete
	}
	m.plan, err = plan(ctx, r.client, modelOf(m.node), slices.Concat(m.opts, m.context, []gcpspec.Option{provided, inspect})...)
	if err != nil {
		return err
	}
	m.outcome.Action = m.plan.Action
	m.outcome.Live, _ = m.seen.Live.(gcpspec.Resource)
	return nil
}

func (m *member) asParent() gcpspec.Option {
	if m.does(gcpspec.ActionCreate, gcpspec.ActionReplace) {
		return gcpspec.Within(m.seen.Next.(gcpspec.Resource))
	}
	return options.Func(func(v *options.Values) { v.Member.Parent = m.seen.Next })
}

// checkTogether runs the rules between members. A model may be a part of its resource, and a live
// resource has values that nobody wrote, so a finding has to hold for both. What Google has accepted stands.
func (r *run) checkTogether() Problems {
	if len(r.Members) == 0 || r.byNode[r.Members[0]].goes {
		return nil
	}
	optionsOf := func(node *graph.Member) check.Options { return r.byNode[r.Members[node.Index]].seen.Options.Check }
	changes := func(node *graph.Member) bool { return node != nil && !r.byNode[node].does(gcpspec.ActionNone) }
	found := slices.DeleteFunc(r.Check(optionsOf), func(p graph.Problem) bool {
		return !changes(p.Member) && !changes(p.Other) && !slices.ContainsFunc(p.Via, changes)
	})
	if len(found) > 0 {
		type finding struct {
			member int
			rule   string
		}
		confirmed := map[finding]bool{}
		for _, p := range r.graphOfNext().Check(optionsOf) {
			confirmed[finding{p.Member.Index, p.Rule}] = true
		}
		found = slices.DeleteFunc(found, func(p graph.Problem) bool { return !confirmed[finding{p.Member.Index, p.Rule}] })
	}
	return append(r.checkChildren(), r.publish(found)...)
}

func (r *run) graphOfNext() *graph.Graph {
	nodes := make([]*graph.Member, len(r.Members))
	for i, node := range r.Members {
		nodes[i] = &graph.Member{Model: model.CloneAny(r.byNode[node].seen.Next), Def: node.Def}
	}
	return graph.New(nodes)
}

// checkChildren finds a child that applying its parent's model, as it is written, would delete.
func (r *run) checkChildren() Problems {
	var problems Problems
	for _, node := range r.Members {
		parent := node.Parent()
		if parent == nil {
			continue
		}
		skip := gcpspec.SkipRules(r.byNode[node].seen.Options.Check.SkipRules...)
		opts := []gcpspec.Option{skip, gcpspec.Existing(), gcpspec.Within(modelOf(parent))}
		others, _ := fieldErrorsIn(gcpspec.Validate(modelOf(node), opts...))
		all, _ := fieldErrorsIn(gcpspec.Validate(modelOf(node), append(opts, asApplied)...))
		problems = append(problems, r.problemsOf(node, parent, beyond(all, others))...)
	}
	return problems
}
