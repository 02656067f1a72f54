package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec"
)

var errTerraformPlan = unusable{errors.New("this is a Terraform plan; writing it would put Terraform's state out of date")}

var pastTense = map[gcpspec.Action]string{
	gcpspec.ActionNone: "unchanged", gcpspec.ActionCreate: "created", gcpspec.ActionUpdate: "updated", gcpspec.ActionReplace: "replaced",
}

func (t *tool) apply(ctx context.Context, paths []string) error {
	return t.withFile(ctx, paths[0], func(b batch) error {
		if b.TerraformPlan {
			return errTerraformPlan
		}
		plans, err := b.plans(ctx)
		if err != nil {
			return err
		}
		if err := b.permit(ctx, func(i int) error { return b.mayApply(ctx, plans, i) }); err != nil {
			return err
		}
		return b.write(ctx, parentsFirst, func(i int, progress gcpspec.Option) (string, error) {
			_, err := gcpspec.Apply(ctx, b.client, b.Entries[i].Resource, progress)
			return pastTense[plans[i].Action], err
		})
	})
}

// mayApply returns the refusal that an entry would meet.
func (b batch) mayApply(ctx context.Context, plans []*gcpspec.Plan, i int) error {
	r := b.Entries[i].Resource
	if cluster, ok := b.clusters[i]; ok && plans[cluster].Action == gcpspec.ActionReplace {
		if plans[i].Action == gcpspec.ActionCreate {
			return nil
		}
		if b.abandons(i) {
			return errors.New("would be replaced with its cluster, but deletion_policy is ABANDON")
		}
		return b.mayDelete(ctx, i)
	}
	if !slices.ContainsFunc(plans[i].Changes, func(c gcpspec.Change) bool { return c.Replace }) {
		return nil
	}
	_, err := gcpspec.Apply(ctx, b.client, r, gcpspec.DryRun())
	if errors.Is(err, gcpspec.ErrReplaceRequired) {
		return fmt.Errorf("%w; pass -allow-replace", err)
	}
	return err
}

func (b batch) mayDelete(ctx context.Context, i int) error {
	if err := gcpspec.Delete(ctx, b.client, b.Entries[i].Resource, gcpspec.DryRun()); !errors.Is(err, gcpspec.ErrNotFound) {
		return err
	}
	return nil
}

func (t *tool) delete(ctx context.Context, paths []string) error {
	return t.withFile(ctx, paths[0], func(b batch) error {
		if b.TerraformPlan {
			return errTerraformPlan
		}
		if err := b.permit(ctx, func(i int) error { return b.mayDelete(ctx, i) }); err != nil {
			return err
		}
		return b.write(ctx, childrenFirst, func(i int, progress gcpspec.Option) (string, error) {
			err := gcpspec.Delete(ctx, b.client, b.Entries[i].Resource, progress)
			switch cluster, inCluster := b.clusters[i]; {
			case errors.Is(err, gcpspec.ErrNotFound):
				return "already gone", nil
			case !b.abandons(i):
				return "deleted", err
			case inCluster && !b.abandons(cluster):
				return "left to go with its cluster", err
			default:
				return "abandoned", err
			}
		})
	})
}

func (b batch) abandons(i int) bool {
	var model struct {
		Policy gcpspec.DeletionPolicy `json:"deletion_policy"`
	}
	// Every kind has the field, and a model that has been validated always converts.
	text, _ := json.Marshal(gcpspec.Resolve(b.Entries[i].Resource, b.config))
	_ = json.Unmarshal(text, &model)
	return model.Policy == gcpspec.DeletionPolicyAbandon
}

// permit refuses the whole file if one entry is refused. The library would refuse that entry too,
// but only in its turn: after a protected cluster's pools were deleted, say.
func (b batch) permit(ctx context.Context, check func(i int) error) error {
	if b.report(b.schedule(ctx, anyOrder, check)) != nil {
		return errors.New("nothing was written")
	}
	return nil
}

// write does the work for each entry with progress, and prints a summary.
func (b batch) write(ctx context.Context, in order, work func(i int, progress gcpspec.Option) (outcome string, err error)) error {
	board := newBoard(b.stdout)
	outcomes := slices.Repeat([]string{"not started"}, len(b.Entries))
	errs := b.schedule(ctx, in, func(i int) (err error) {
		name := label(b.Entries[i].Name)
		outcomes[i], err = work(i, gcpspec.WithProgress(func(p gcpspec.Progress) { board.update(name, p) }))
		if err != nil {
			outcomes[i] = "failed"
		}
		board.finish(name, outcomes[i])
		return err
	})
	err := b.report(errs)
	printText(b.stdout, "%s\n", tally(outcomes, len(b.Skipped)))
	return err
}
