package main

import (
	"context"
	"fmt"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
)

// check ignores the environment, so that a file gets the same verdict on every machine.
func (t *tool) check(_ context.Context, paths []string) error {
	problems := manifest.Problems{}
	var checked, skipped, unreadable int
	for _, path := range paths {
		file, found, err := t.read(path, nil, manifest.CheckOnly())
		if err != nil {
			printText(t.stderr, "%v\n", err)
			unreadable++
			continue
		}
		problems, checked, skipped = append(problems, found...), checked+len(file.Entries), skipped+len(file.Skipped)
	}
	summaryTo := t.stdout
	if t.json {
		summaryTo = t.stderr
		if err := printJSON(t.stdout, problems); err != nil {
			return err
		}
	} else if len(problems) > 0 {
		printText(t.stdout, "%v\n", problems)
	}
	if unreadable < len(paths) {
		printText(summaryTo, "%s checked, %d skipped, %s\n", count(checked, "resource"), skipped, count(len(problems), "problem"))
	}
	switch {
	case unreadable > 0:
		return unusable{errReported}
	case len(problems) > 0:
		return errReported
	}
	return nil
}

func (t *tool) render(_ context.Context, paths []string) error {
	cfg, err := config.FromEnv(t.settings...)
	if err != nil {
		return unusable{err}
	}
	file, problems, err := t.read(paths[0], nil, manifest.WithConfig(cfg))
	if err == nil {
		err = t.refuse(problems)
	}
	if err != nil {
		return err
	}
	calls := map[string][]gcpspec.Call{}
	for _, entry := range file.Entries {
		plan, err := gcpspec.Diff(nil, gcpspec.Resolve(entry.Resource, cfg), t.options()...)
		if err != nil {
			return fmt.Errorf("%s: %w", label(entry.Name), entry.RedactError(err))
		}
		calls[entry.Name] = entry.Redact(plan).Calls
	}
	t.noteSkipped(file)
	return printJSON(t.stdout, calls)
}

// noteSkipped is for the commands whose standard output is JSON alone.
func (t *tool) noteSkipped(file *manifest.File) {
	if len(file.Skipped) > 0 {
		printText(t.stderr, "%s skipped\n", count(len(file.Skipped), "resource"))
	}
}

func (t *tool) schema(context.Context, []string) error {
	text, err := manifest.Schema()
	if err == nil {
		_, err = t.stdout.Write(text)
	}
	return err
}
