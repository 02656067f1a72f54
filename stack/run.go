package stack

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
)

// run is one verb at work on a stack.
type run struct {
	*snapshot
	client *gcpspec.Client
	// all has the members in the order of a plan: those that stay, each after what it needs, then those
	// that go, each before what it needs.
	all []*member
	// byNode finds a member by its node in the stack's graph, or in the previous one's.
	byNode map[*graph.Member]*member
	index  *graph.Index

	reporting sync.Mutex
}

// member is a resource that a run may write.
type member struct {
	node  *graph.Member
	last  *graph.Member // in the previous stack, or nil
	given gcpspec.Resource
	place int // in run.all
	// goes says that it is to be deleted for good.
	goes bool
	opts []gcpspec.Option

	// What planning adds.
	context []gcpspec.Option // what the rest of the stack means for its plan
	forced  *options.Forced
	moved   []string // the fields that its parent's update overwrites
	plan    *gcpspec.Plan
	seen    options.Inspection
	// holds are the members that the live resource refers to, and keeps those that it is to refer to.
	holds, keeps map[*member]graph.Link

	outcome Outcome
	// unfinished says that a task of its own stopped short, which says more than whatever else holds it back.
	unfinished bool
}

func (m *member) does(actions ...gcpspec.Action) bool { return slices.Contains(actions, m.plan.Action) }

// deletes reports whether the plan deletes the resource as a whole, for good or for a replacement.
func (m *member) deletes() bool { return m.does(gcpspec.ActionDelete, gcpspec.ActionReplace) }

func (m *member) isDestructive() bool {
	return slices.ContainsFunc(m.plan.Changes, func(c gcpspec.Change) bool { return c.Replace })
}

// begin starts a run that applies the stack or, if deleting, deletes it.
func (s *Stack) begin(client *gcpspec.Client, deleting bool, opts []Option) (*run, error) {
	if client.Config() == nil {
		return nil, errors.New("stack: the client is nil, or did not come from NewClient")
	}
	snap, err := s.snapshot(client.Config(), opts)
	if err != nil {
		return nil, err
	}
	if len(snap.Problems) > 0 {
		return nil, snap.publish(snap.Problems)
	}
	old, err := snap.previous.snapshot(client.Config(), nil)
	if err == nil && len(old.Problems) > 0 {
		err = old.publish(old.Problems)
	}
	if err != nil {
		return nil, fmt.Errorf("stack: the previous stack: %w", err)
	}
	r := &run{snapshot: snap, client: client, byNode: map[*graph.Member]*member{}}
	for _, node := range snap.Order {
		r.add(node, snap.given[node.Index], deleting)
	}
	if deleting {
		slices.Reverse(r.all)
	}
	r.addPrevious(old)
	nodes := make([]*graph.Member, len(r.all))
	for i, m := range r.all {
		m.place, nodes[i] = i, m.node
	}
	r.index = graph.NewIndex(nodes)
	r.expectSaved()
	return r, errors.Join(r.checkFor(), r.checkSavedDeletes())
}

func (r *run) add(node *graph.Member, given gcpspec.Resource, goes bool) *member {
	m := &member{node: node, given: given, goes: goes, opts: r.optionsFor(given)}
	m.outcome = Outcome{Member: given, Resource: node.Name, Status: StatusSkipped}
	r.all, r.byNode[node] = append(r.all, m), m
	return m
}

func (r *run) addPrevious(old *snapshot) {
	current := graph.NewIndex(r.Members)
	for _, node := range slices.Backward(old.Order) {
		m := r.byNode[current.Same(node)]
		switch holder := r.holderOf(node, current); {
		case m == nil && holder != nil:
			r.byNode[node] = holder
			continue
		case m == nil:
			m = r.add(node, old.given[node.Index], true)
			m.opts = append(m.opts, options.Func(func(v *options.Values) { v.Member.Removed = true }))
		case m.node.Def == node.Def && !m.goes:
			m.opts = append(m.opts, gcpspec.Previous(modelOf(node)))
		}
		m.last, r.byNode[node] = node, m
	}
}

// holderOf returns the member whose model now lists an old one inline, as a cluster does a pool, or nil.
func (r *run) holderOf(old *graph.Member, current *graph.Index) *member {
	holder := r.byNode[current.ParentOf(old)]
	if holder == nil || holder.goes || !model.Lists(holder.node.Model, old.Def.Schema, old.ID.Name) {
		return nil
	}
	return holder
}

// checkFor refuses options for a model that is no member, which would be dropped unseen.
func (r *run) checkFor() error {
	known := map[gcpspec.Resource]bool{}
	for _, given := range slices.Concat(r.given, r.previous.Members()) {
		known[given] = true
	}
	for given := range r.forOne {
		if !known[given] {
			return fmt.Errorf("stack: For was given a %s that is no member", given.ResourceKind())
		}
	}
	return nil
}

// checkSavedDeletes refuses a saved plan that deletes what this run knows nothing of. To succeed without
// that delete would let the caller drop the previous stack, and with it the last record of the resource.
func (r *run) checkSavedDeletes() error {
	if r.saved == nil {
		return nil
	}
	known := make(map[[2]string]bool, len(r.all))
	for _, m := range r.all {
		known[[2]string{m.node.Def.Name, m.node.Name}] = true
	}
	for _, saved := range r.saved.Members {
		if p := saved.Plan; p.Action == gcpspec.ActionDelete && !known[[2]string{p.Kind, p.Resource}] {
			return fmt.Errorf("stack: %w: it deletes %q, which is no member; give the previous stack that it was made with", gcpspec.ErrPlanStale, p.Resource)
		}
	}
	return nil
}

// expectSaved bounds each member by its part of the saved plan. One that has no part may not change.
func (r *run) expectSaved() {
	if r.saved == nil {
		return
	}
	parts := map[[2]string]*gcpspec.Plan{}
	for _, saved := range r.saved.Members {
		parts[[2]string{saved.Plan.Kind, saved.Plan.Resource}] = saved.Plan
	}
	for _, m := range r.all {
		part := parts[[2]string{m.node.Def.Name, m.node.Name}]
		if part == nil {
			part = &gcpspec.Plan{FormatVersion: 1, Kind: m.node.Def.Name, Resource: m.node.Name, Action: gcpspec.ActionNone}
		}
		m.opts = append(m.opts, gcpspec.Expect(part))
	}
}
