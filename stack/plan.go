package stack

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
)

// planFormat is the FormatVersion of the plans that this release makes.
const planFormat = 1

// Plan is what [Stack.Apply] would do. It holds no secret, and can be stored as JSON for [Expect].
type Plan struct {
	// FormatVersion is that of the JSON form. Every later release reads it.
	FormatVersion int `json:"format_version"`
	// Members lists those that stay, each after what it needs, and then those that are deleted.
	Members []MemberPlan `json:"members"`
}

// MemberPlan is one member's part of a [Plan].
type MemberPlan struct {
	// Member is the model as it was given to this stack or the previous one. It is nil in a plan read from JSON.
	Member gcpspec.Resource `json:"-"`
	Plan   *gcpspec.Plan    `json:"plan"`
	// Needs are the places in [Plan.Members] of the members that it refers to or comes after.
	Needs []int `json:"needs,omitempty"`
}

// HasChanges reports whether the plan writes anything.
func (p *Plan) HasChanges() bool {
	return slices.ContainsFunc(p.Members, func(m MemberPlan) bool { return m.Plan.Action != gcpspec.ActionNone })
}

// String returns each member's plan for a person to read, with what would stop it.
func (p *Plan) String() string {
	var lines []string
	for _, m := range p.Members {
		lines = append(lines, m.Plan.String())
		for _, blocker := range m.Plan.Blockers {
			lines = append(lines, fmt.Sprint("  blocked: ", blocker))
		}
	}
	return strings.Join(lines, "\n")
}

// PlanFor reads every member and returns what [Stack.Apply] would do. It writes nothing. What is
// wrong with the models is returned as [Problems]; what would stop the plan is in its members' Blockers.
func (s *Stack) PlanFor(ctx context.Context, client *gcpspec.Client, opts ...Option) (*Plan, error) {
	return s.show(ctx, client, false, opts)
}

// PlanDelete is [Stack.PlanFor] for [Stack.Delete].
func (s *Stack) PlanDelete(ctx context.Context, client *gcpspec.Client, opts ...Option) (*Plan, error) {
	return s.show(ctx, client, true, opts)
}

func (s *Stack) show(ctx context.Context, client *gcpspec.Client, deleting bool, opts []Option) (*Plan, error) {
	r, err := s.begin(client, deleting, opts)
	if err != nil {
		return nil, err
	}
	if _, err := r.planAll(ctx); err != nil {
		return nil, err
	}
	return r.publishPlan(), nil
}

func (r *run) publishPlan() *Plan {
	p := &Plan{FormatVersion: planFormat, Members: make([]MemberPlan, len(r.all))}
	for i, m := range r.all {
		p.Members[i] = MemberPlan{Member: m.given, Plan: m.plan}
		for _, needed := range m.node.Needs() {
			p.Members[i].Needs = append(p.Members[i].Needs, r.byNode[needed].place)
		}
	}
	return p
}
