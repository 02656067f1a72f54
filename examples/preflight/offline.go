package main

import (
	"context"
	"fmt"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
)

func (t *tool) render(_ context.Context, paths []string) error {
	cfg, err := config.FromEnv(t.settings...)
	if err != nil {
		return unusable{err}
	}
	file, problems, err := t.read(paths[0], nil, manifest.WithConfig(cfg))
	if err == nil {
		err = t.refuse(file, problems)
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
