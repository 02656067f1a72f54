package main

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
	"github.com/gcpspec/gcpspec/stack"
)

func (t *tool) connect(ctx context.Context) (*config.Config, *gcpspec.Client, error) {
	cfg, err := config.FromEnv(t.settings...)
	if err != nil {
		return nil, nil, unusable{err}
	}
	client, err := gcpspec.NewClient(ctx, cfg, t.options()...)
	return cfg, client, err
}

// batch is a file without problems, as a stack, and the client for its resources.
type batch struct {
	*tool
	*manifest.File
	config *config.Config
	client *gcpspec.Client
	stack  *stack.Stack
	// entries are the file's, and then those of the one given as -previous.
	entries []manifest.Entry
}

// withFile checks the whole of a file, and only then calls work.
func (t *tool) withFile(ctx context.Context, path string, work func(*batch) error) error {
	cfg, client, err := t.connect(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	b := &batch{tool: t, config: cfg, client: client}
	b.File, err = b.readSparing(path, func(entries []manifest.Entry) ([]string, error) { return b.existing(ctx, entries) })
	if err != nil {
		return err
	}
	b.stack, b.entries = b.File.Stack().Using(stack.Parallel(t.parallel)), slices.Clone(b.Entries)
	if t.previousPath != "" {
		if err := b.addPrevious(); err != nil {
			return err
		}
	}
	return work(b)
}

// readSparing reads a file and refuses any problem, but spares the entries that exist the rules of creation.
// It asks which those are only if that decides the matter.
func (b *batch) readSparing(path string, existing func([]manifest.Entry) ([]string, error)) (*manifest.File, error) {
	var text bytes.Buffer
	file, problems, err := b.read(path, &text, manifest.WithConfig(b.config))
	if err != nil {
		return nil, err
	}
	if len(problems) == 0 || file.TerraformPlan {
		return file, b.refuse(file, problems)
	}
	problemsSparing := func(names []string) (manifest.Problems, error) {
		_, problems, err := b.parseFile(path, bytes.NewReader(text.Bytes()), manifest.WithConfig(b.config), manifest.Existing(names...))
		return problems, err
	}
	certain, err := problemsSparing(names(file.Entries))
	if err != nil {
		return nil, err
	}
	if len(certain) > 0 {
		return nil, b.refuse(file, problems)
	}
	spared, err := existing(file.Entries)
	if err == nil {
		problems, err = problemsSparing(spared)
	}
	if err != nil {
		return nil, err
	}
	return file, b.refuse(file, problems)
}

func names(entries []manifest.Entry) []string {
	all := make([]string, len(entries))
	for i, entry := range entries {
		all[i] = entry.Name
	}
	return all
}

// existing returns the names of the entries that Google has.
func (b *batch) existing(ctx context.Context, entries []manifest.Entry) ([]string, error) {
	found := make([]string, len(entries))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(b.parallel)
	for i, entry := range entries {
		reads.Go(func() error {
			_, err := gcpspec.Get(ctx, b.client, entry.Resource)
			if err == nil {
				found[i] = entry.Name
			}
			if errors.Is(err, gcpspec.ErrNotFound) {
				return nil
			}
			return err
		})
	}
	err := reads.Wait()
	return slices.DeleteFunc(found, func(name string) bool { return name == "" }), err
}

func (b *batch) addPrevious() error {
	old, err := b.readSparing(b.previousPath, func(entries []manifest.Entry) ([]string, error) { return names(entries), nil })
	if err != nil {
		return err
	}
	if old.TerraformPlan || b.TerraformPlan {
		return unusable{errors.New("-previous compares two manifests, and one of these files is a Terraform plan")}
	}
	taken := map[string]bool{}
	for _, entry := range b.Entries {
		taken[entry.Name] = true
	}
	for _, entry := range old.Entries {
		// An entry that now has another resource under its name stands beside the old one in a plan.
		for taken[entry.Name] {
			entry.Name += " (previous)"
		}
		b.entries, taken[entry.Name] = append(b.entries, entry), true
	}
	b.stack = b.stack.Using(stack.Previous(old.Stack()))
	return nil
}

// report prints why a call on the stack failed, given the last outcome of each member.
func (b *batch) report(err error, outcomes map[gcpspec.Resource]stack.Outcome) error {
	if err == nil {
		return nil
	}
	problems, _ := errors.AsType[stack.Problems](err)
	problemsOf := map[gcpspec.Resource]gcpspec.FieldErrors{}
	for _, problem := range problems {
		problemsOf[problem.Member] = append(problemsOf[problem.Member], problem.FieldError)
	}
	for _, entry := range b.entries {
		own := outcomes[entry.Resource].Err
		if own == nil && problemsOf[entry.Resource] != nil {
			own = problemsOf[entry.Resource]
		}
		if own != nil {
			b.printFailure(entry, entry.RedactError(own))
			err = errReported
		}
	}
	return err
}

func (b *batch) printFailure(entry manifest.Entry, err error) {
	problems, _ := errors.AsType[gcpspec.FieldErrors](err)
	for _, problem := range problems {
		printText(b.stderr, "%s: %v\n", label(entry.Name), problem)
	}
	switch {
	case len(problems) > 0:
	case errors.Is(err, gcpspec.ErrReplaceRequired) && !b.allowReplace:
		printText(b.stderr, "%s: %v; %s\n", label(entry.Name), err, consentHint)
	default:
		printText(b.stderr, "%s: %v\n", label(entry.Name), err)
	}
}

const consentHint = "pass -allow-replace, or a saved plan with -plan"
