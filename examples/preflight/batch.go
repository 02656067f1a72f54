package main

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
)

func (t *tool) connect(ctx context.Context) (*config.Config, *gcpspec.Client, error) {
	cfg, err := config.FromEnv(t.settings...)
	if err != nil {
		return nil, nil, unusable{err}
	}
	client, err := gcpspec.NewClient(ctx, cfg, t.options()...)
	return cfg, client, err
}

// batch is a file without problems, and the client for its resources.
type batch struct {
	*tool
	*manifest.File
	config     *config.Config
	client     *gcpspec.Client
	byFullName map[string]int
}

func (b batch) fullName(i int) string {
	// Reading with the config has shown that each entry has one.
	name, _ := gcpspec.FullName(gcpspec.Resolve(b.Entries[i].Resource, b.config))
	return name
}

// clusterOf returns the entry whose deletion would take a node pool with it.
func (b batch) clusterOf(i int) (int, bool) {
	name, _, isPool := strings.Cut(b.fullName(i), "/nodePools/")
	cluster, listed := b.byFullName[b.service(i)+name]
	return cluster, isPool && listed
}

// service tells GKE's names from Edge's, which have the same form.
func (b batch) service(i int) string {
	name, _, _ := strings.Cut(b.Entries[i].Resource.ResourceKind().String(), ".")
	return name
}

// withFile checks the whole of a file, and only then calls work.
func (t *tool) withFile(ctx context.Context, path string, work func(batch) error) error {
	cfg, client, err := t.connect(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	var text bytes.Buffer
	file, problems, err := t.read(path, &text, manifest.WithConfig(cfg))
	if err != nil {
		return err
	}
	b := batch{t, file, cfg, client, map[string]int{}}
	if len(problems) > 0 && !file.TerraformPlan {
		// Some rules hold only at creation. If no others are broken, Google decides what is new.
		_, certain, err := t.parseFile(path, bytes.NewReader(text.Bytes()), manifest.WithConfig(cfg), manifest.Existing(names(file.Entries)...))
		if err == nil && len(certain) == 0 {
			var existing []string
			if existing, err = b.existing(ctx); err == nil {
				_, problems, err = t.parseFile(path, &text, manifest.WithConfig(cfg), manifest.Existing(existing...))
			}
		}
		if err != nil {
			return err
		}
	}
	if err := t.refuse(problems); err != nil {
		return err
	}
	for i := range b.Entries {
		b.byFullName[b.service(i)+b.fullName(i)] = i
	}
	return work(b)
}

func names(entries []manifest.Entry) []string {
	all := make([]string, len(entries))
	for i, entry := range entries {
		all[i] = entry.Name
	}
	return all
}

// existing returns the names of the entries that Google has.
func (b batch) existing(ctx context.Context) ([]string, error) {
	found := make([]string, len(b.Entries))
	errs := b.schedule(ctx, anyOrder, func(i int) error {
		_, err := gcpspec.Get(ctx, b.client, b.Entries[i].Resource)
		if err == nil {
			found[i] = b.Entries[i].Name
		} else if !errors.Is(err, gcpspec.ErrNotFound) {
			return err
		}
		return nil
	})
	return slices.DeleteFunc(found, func(name string) bool { return name == "" }), errors.Join(errs...)
}
