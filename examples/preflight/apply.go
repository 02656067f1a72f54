package main

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/manifest"
	"github.com/gcpspec/gcpspec/stack"
)

var errTerraformPlan = unusable{errors.New("this is a Terraform plan; writing it would put Terraform's state out of date")}

var pastTense = map[gcpspec.Action]string{
	gcpspec.ActionNone: "unchanged", gcpspec.ActionCreate: "created", gcpspec.ActionUpdate: "updated",
	gcpspec.ActionReplace: "replaced", gcpspec.ActionDelete: "deleted",
}

func (t *tool) apply(ctx context.Context, paths []string) error {
	var bounds []stack.Option
	if t.planPath != "" {
		saved, err := loadPlan(t.planPath)
		if err != nil {
			return unusable{err}
		}
		bounds = append(bounds, stack.Expect(saved))
	}
	return t.withFile(ctx, paths[0], func(b *batch) error {
		return b.write(len(b.Entries), func(s *stack.Stack) error {
			_, err := s.Apply(ctx, b.client, bounds...)
			return err
		})
	})
}

func (t *tool) delete(ctx context.Context, paths []string) error {
	return t.withFile(ctx, paths[0], func(b *batch) error {
		return b.write(0, func(s *stack.Stack) error { return s.Delete(ctx, b.client) })
	})
}

// write runs a verb with progress, and prints a summary. The entries from firstGoing on are to be gone.
func (b *batch) write(firstGoing int, verb func(*stack.Stack) error) error {
	if b.TerraformPlan {
		return errTerraformPlan
	}
	board := newBoard(b.stdout)
	places := make(map[gcpspec.Resource]int, len(b.entries))
	var opts []stack.Option
	for i, entry := range b.entries {
		places[entry.Resource] = i
		opts = append(opts, stack.For(entry.Resource, gcpspec.WithProgress(func(p gcpspec.Progress) { board.update(label(entry.Name), p) })))
	}
	outcomes, words, started := map[gcpspec.Resource]stack.Outcome{}, make([]string, len(b.entries)), false
	opts = append(opts, stack.OnOutcome(func(o stack.Outcome) {
		i := places[o.Member]
		outcomes[o.Member], words[i] = o, b.wordFor(o, b.entries[i], i >= firstGoing)
		started = started || o.Status == stack.StatusRunning || o.Status == stack.StatusDone
		if started && (o.Status == stack.StatusDone || o.Status == stack.StatusFailed) {
			board.finish(label(b.entries[i].Name), words[i])
		}
	}))
	err := b.report(verb(b.stack.Using(opts...)), outcomes)
	if err != nil && !started {
		return errors.Join(unlessReported(err), errors.New("nothing was written"))
	}
	printText(b.stdout, "%s\n", tally(slices.DeleteFunc(words, func(word string) bool { return word == "" }), len(b.Skipped)))
	return err
}

func unlessReported(err error) error {
	if errors.Is(err, errReported) {
		return nil
	}
	return err
}

func (b *batch) wordFor(o stack.Outcome, entry manifest.Entry, going bool) string {
	switch {
	case o.Status == stack.StatusSkipped:
		return "not started"
	case o.Status != stack.StatusDone:
		return string(o.Status)
	case !going || o.Action != gcpspec.ActionNone:
		return pastTense[o.Action]
	case !b.abandons(entry):
		return "already gone"
	case b.goesWithCluster(entry, o.Resource):
		return "left to go with its cluster"
	default:
		return "abandoned"
	}
}

func (b *batch) abandons(entry manifest.Entry) bool {
	var model struct {
		Policy gcpspec.DeletionPolicy `json:"deletion_policy"`
	}
	// Every kind has the field, and a model that has been validated always converts.
	text, _ := json.Marshal(gcpspec.Resolve(entry.Resource, b.config))
	_ = json.Unmarshal(text, &model)
	return model.Policy == gcpspec.DeletionPolicyAbandon
}

// goesWithCluster reports whether a pool's cluster is being deleted, which no policy of the pool's can outlast.
func (b *batch) goesWithCluster(pool manifest.Entry, fullName string) bool {
	return b.previousPath == "" && slices.ContainsFunc(b.Entries, func(other manifest.Entry) bool {
		if !slices.Contains(pool.DependsOn, other.Name) {
			return false
		}
		name, _ := gcpspec.FullName(gcpspec.Resolve(other.Resource, b.config))
		return strings.HasPrefix(fullName, name+"/") && !b.abandons(other)
	})
}
