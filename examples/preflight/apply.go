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
	return t.withFile(ctx, paths[0], func(s session) error {
		if s.TerraformPlan {
			return errTerraformPlan
		}
		plans, err := s.plans(ctx)
		if err != nil {
			return err
		}
		if err := s.permit(ctx, func(i int) error { return s.mayApply(ctx, plans, i) }); err != nil {
			return err
		}
		return s.write(ctx, parentsFirst, func(i int, progress gcpspec.Option) (string, error) {
			_, err := gcpspec.Apply(ctx, s.client, s.Entries[i].Resource, progress)
			return pastTense[plans[i].Action], err
		})
	})
}

// mayApply returns the refusal that an entry would meet.
func (s session) mayApply(ctx context.Context, plans []*gcpspec.Plan, i int) error {
	r := s.Entries[i].Resource
	if cluster, ok := s.clusterOf(i); ok && plans[cluster].Action == gcpspec.ActionReplace {
		if plans[i].Action == gcpspec.ActionCreate {
			return nil
		}
		return s.mayDelete(ctx, i)
	}
	if !slices.ContainsFunc(plans[i].Changes, func(c gcpspec.Change) bool { return c.Replace }) {
		return nil
	}
	_, err := gcpspec.Apply(ctx, s.client, r, gcpspec.DryRun())
	if errors.Is(err, gcpspec.ErrReplaceRequired) {
		return fmt.Errorf("%w; pass -allow-replace", err)
	}
	return err
}

func (s session) mayDelete(ctx context.Context, i int) error {
	if err := gcpspec.Delete(ctx, s.client, s.Entries[i].Resource, gcpspec.DryRun()); !errors.Is(err, gcpspec.ErrNotFound) {
		return err
	}
	return nil
}

func (t *tool) delete(ctx context.Context, paths []string) error {
	return t.withFile(ctx, paths[0], func(s session) error {
		if s.TerraformPlan {
			return errTerraformPlan
		}
		if err := s.permit(ctx, func(i int) error { return s.mayDelete(ctx, i) }); err != nil {
			return err
		}
		return s.write(ctx, childrenFirst, func(i int, progress gcpspec.Option) (string, error) {
			err := gcpspec.Delete(ctx, s.client, s.Entries[i].Resource, progress)
			switch cluster, inCluster := s.clusterOf(i); {
			case errors.Is(err, gcpspec.ErrNotFound):
				return "already gone", nil
			case !s.abandons(i):
				return "deleted", err
			case inCluster && !s.abandons(cluster):
				return "left to go with its cluster", err
			default:
				return "abandoned", err
			}
		})
	})
}

func (s session) abandons(i int) bool {
	var model struct {
		Policy gcpspec.DeletionPolicy `json:"deletion_policy"`
	}
	// Every kind has the field, and a model that has been validated always converts.
	text, _ := json.Marshal(gcpspec.Resolve(s.Entries[i].Resource, s.config))
	_ = json.Unmarshal(text, &model)
	return model.Policy == gcpspec.DeletionPolicyAbandon
}

// permit refuses the whole file if one entry is refused. The library would refuse that entry too,
// but only in its turn: after a protected cluster's pools were deleted, say.
func (s session) permit(ctx context.Context, check func(i int) error) error {
	if s.report(s.schedule(ctx, anyOrder, check)) != nil {
		return errors.New("nothing was written")
	}
	return nil
}

// write does the work for each entry with progress, and prints a summary.
func (s session) write(ctx context.Context, in order, work func(i int, progress gcpspec.Option) (outcome string, err error)) error {
	board := newBoard(s.stdout)
	outcomes := slices.Repeat([]string{"not started"}, len(s.Entries))
	errs := s.schedule(ctx, in, func(i int) (err error) {
		name := label(s.Entries[i].Name)
		if outcomes[i], err = work(i, gcpspec.WithProgress(func(p gcpspec.Progress) { board.update(name, p) })); err != nil {
			outcomes[i] = "failed"
		}
		board.finish(name, outcomes[i])
		return err
	})
	err := s.report(errs)
	printText(s.stdout, "%s\n", tally(outcomes, len(s.Skipped)))
	return err
}
