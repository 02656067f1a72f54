package main

import (
	"context"
	"errors"

	"github.com/gcpspec/gcpspec"
)

func (t *tool) plan(ctx context.Context, paths []string) error {
	return t.withFile(ctx, paths[0], func(b batch) error {
		plans, err := b.plans(ctx)
		if err != nil {
			return err
		}
		for i, entry := range b.Entries {
			plans[i] = entry.Redact(plans[i])
		}
		if t.json {
			byName := map[string]*gcpspec.Plan{}
			for i, plan := range plans {
				byName[b.Entries[i].Name] = plan
			}
			t.noteSkipped(b.File)
			return printJSON(t.stdout, byName)
		}
		outcomes := make([]string, len(plans))
		for i, plan := range plans {
			printText(t.stdout, "%s: %v\n", label(b.Entries[i].Name), plan)
			outcomes[i] = "to " + string(plan.Action)
			if plan.Action == gcpspec.ActionNone {
				outcomes[i] = "unchanged"
			}
		}
		printText(t.stdout, "%s\n", tally(outcomes, len(b.Skipped)))
		return nil
	})
}

// plans returns a plan for each entry, or prints why some have none.
func (b batch) plans(ctx context.Context) ([]*gcpspec.Plan, error) {
	plans := make([]*gcpspec.Plan, len(b.Entries))
	errs := b.schedule(ctx, anyOrder, func(i int) (err error) {
		plans[i], err = gcpspec.PlanFor(ctx, b.client, b.Entries[i].Resource)
		return err
	})
	if err := b.report(errs); err != nil {
		return nil, err
	}
	for i, entry := range b.Entries {
		// A cluster that is replaced takes its pools with it.
		if cluster, ok := b.clusters[i]; ok && plans[cluster].Action == gcpspec.ActionReplace && plans[i].Action != gcpspec.ActionCreate {
			plans[i], errs[i] = gcpspec.Diff(nil, gcpspec.Resolve(entry.Resource, b.config), b.options()...)
			if errs[i] == nil {
				plans[i].Action = gcpspec.ActionReplace
			}
		}
	}
	return plans, b.report(errs)
}

// report prints each entry's error, if it has one.
func (b batch) report(errs []error) error {
	var result error
	for i, err := range errs {
		if err == nil {
			continue
		}
		result = errReported
		err = b.Entries[i].RedactError(err)
		problems, ok := errors.AsType[gcpspec.FieldErrors](err)
		if !ok {
			printText(b.stderr, "%s: %v\n", label(b.Entries[i].Name), err)
		}
		for _, problem := range problems {
			printText(b.stderr, "%s: %v\n", label(b.Entries[i].Name), problem)
		}
	}
	return result
}
