package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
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
		if err := s.permit(func(i int) error { return s.mayApply(s.Entries[i].Resource, plans[i]) }); err != nil {
			return err
		}
		return s.write(ctx, parentsFirst, func(i int, progress gcpspec.Option) (string, error) {
			entry, plan := s.Entries[i], plans[i]
			var err error
			if len(entry.DependsOn) > 0 {
				// A cluster that was replaced has taken its pools with it.
				if plan, err = gcpspec.PlanFor(ctx, s.client, entry.Resource); err != nil {
					return "", err
				}
			}
			_, err = gcpspec.Apply(ctx, s.client, entry.Resource, progress)
			return pastTense[plan.Action], err
		})
	})
}

func (t *tool) delete(ctx context.Context, paths []string) error {
	return t.withFile(ctx, paths[0], func(s session) error {
		if s.TerraformPlan {
			return errTerraformPlan
		}
		if err := s.permit(func(i int) error { return protectionOf(s.Entries[i].Resource).forbids() }); err != nil {
			return err
		}
		return s.write(ctx, childrenFirst, func(i int, progress gcpspec.Option) (string, error) {
			switch err := gcpspec.Delete(ctx, s.client, s.Entries[i].Resource, progress); {
			case errors.Is(err, gcpspec.ErrNotFound):
				return "already gone", nil
			case protectionOf(s.Entries[i].Resource).Policy == gcpspec.DeletionPolicyAbandon:
				return "abandoned", err
			default:
				return "deleted", err
			}
		})
	})
}

// permit refuses the whole file if one entry is refused. The library would refuse that entry too,
// but only in its turn: after a protected cluster's pools were deleted, say.
func (s session) permit(check func(i int) error) error {
	errs := make([]error, len(s.Entries))
	for i := range errs {
		errs[i] = check(i)
	}
	if s.report(errs) != nil {
		return errors.New("nothing was written")
	}
	return nil
}

func (s session) mayApply(r gcpspec.Resource, plan *gcpspec.Plan) error {
	var fields []string
	for _, change := range plan.Changes {
		if change.Replace {
			fields = append(fields, change.Field)
		}
	}
	if len(fields) > 0 && !s.allowReplace {
		return fmt.Errorf("changing %s forces a replacement, which needs -allow-replace", strings.Join(slices.Compact(fields), ", "))
	}
	if plan.Action == gcpspec.ActionReplace {
		return protectionOf(r).forbids()
	}
	return nil
}

// protection is what a model of any kind says about its own deletion.
type protection struct {
	Policy gcpspec.DeletionPolicy `json:"deletion_policy"`
	On     bool                   `json:"deletion_protection"`
}

func protectionOf(r gcpspec.Resource) (p protection) {
	_, p.On = r.(*container.Cluster)
	// A model that has been validated always converts.
	text, _ := json.Marshal(r)
	_ = json.Unmarshal(text, &p)
	return p
}

func (p protection) forbids() error {
	switch {
	case p.Policy == gcpspec.DeletionPolicyPrevent:
		return errors.New("cannot be deleted, because deletion_policy is PREVENT")
	case p.On && p.Policy != gcpspec.DeletionPolicyAbandon:
		return errors.New("cannot be deleted, because deletion_protection is on; set it to false")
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
