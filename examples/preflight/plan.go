package main

import (
	"context"
	"errors"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/stack"
)

// errChanges is how plan ends under -detailed-exitcode if there is something to do.
var errChanges = errors.New("there are changes")

// shown is a member's plan, fit to print.
type shown struct {
	*gcpspec.Plan
	name string
	// place and needs are indexes into the stack's plan.
	place int
	needs []int
}

func (s shown) word() string {
	if s.Action == gcpspec.ActionNone {
		return "unchanged"
	}
	return "to " + string(s.Action)
}

func (t *tool) plan(ctx context.Context, paths []string) error {
	if t.json && t.mermaid {
		return unusable{errors.New("-json and -mermaid cannot be given together")}
	}
	return t.withFile(ctx, paths[0], func(b *batch) error {
		if b.TerraformPlan && t.outPath != "" {
			return unusable{errors.New("-out saves a plan for apply, which refuses a Terraform plan")}
		}
		outcomes := map[gcpspec.Resource]stack.Outcome{}
		plan, err := b.stack.PlanFor(ctx, b.client, stack.OnOutcome(func(o stack.Outcome) { outcomes[o.Member] = o }))
		if err != nil {
			return b.report(err, outcomes)
		}
		if t.outPath != "" {
			if err := savePlan(t.outPath, plan); err != nil {
				return unusable{err}
			}
		}
		if err := b.printPlan(b.inFileOrder(plan)); err != nil {
			return err
		}
		if t.detailedExit && plan.HasChanges() {
			return errChanges
		}
		return nil
	})
}

func (b *batch) inFileOrder(plan *stack.Plan) []shown {
	places := make(map[gcpspec.Resource]int, len(plan.Members))
	for i, member := range plan.Members {
		places[member.Member] = i
	}
	var all []shown
	for _, entry := range b.entries {
		if i, planned := places[entry.Resource]; planned {
			all = append(all, shown{entry.Redact(plan.Members[i].Plan), entry.Name, i, plan.Members[i].Needs})
		}
	}
	return all
}

func (b *batch) printPlan(plans []shown) error {
	switch {
	case b.mermaid:
		b.noteSkipped(b.File)
		printText(b.stdout, "%s", drawMermaid(plans))
	case b.json:
		byName := make(map[string]*gcpspec.Plan, len(plans))
		for _, plan := range plans {
			byName[plan.name] = plan.Plan
		}
		b.noteSkipped(b.File)
		return printJSON(b.stdout, byName)
	default:
		b.printPlanAsText(plans)
	}
	return nil
}

func (b *batch) printPlanAsText(plans []shown) {
	outcomes := make([]string, len(plans))
	for i, plan := range plans {
		printText(b.stdout, "%s: %v\n", label(plan.name), plan.Plan)
		for _, blocker := range plan.Blockers {
			if errors.Is(blocker, gcpspec.ErrReplaceRequired) {
				printText(b.stdout, "  this takes a delete; to apply it, %s\n", consentHint)
			} else {
				printText(b.stdout, "  blocked: %v\n", blocker)
			}
		}
		outcomes[i] = plan.word()
	}
	printText(b.stdout, "%s\n", tally(outcomes, len(b.Skipped)))
}
