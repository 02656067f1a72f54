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
	config *config.Config
	client *gcpspec.Client
	// clusters gives, for each node pool, the entry whose deletion would take it along.
	clusters map[int]int
}

func clustersOf(entries []manifest.Entry, cfg *config.Config) map[int]int {
	names, index := make([]string, len(entries)), map[string]int{}
	for i, entry := range entries {
		// GKE's names and Edge's have the same form. Reading with the config has shown that each entry has one.
		service, _, _ := strings.Cut(entry.Resource.ResourceKind().String(), ".")
		name, _ := gcpspec.FullName(gcpspec.Resolve(entry.Resource, cfg))
		names[i], index[service+name] = service+name, i
	}
	clusters := map[int]int{}
	for i, name := range names {
		name, _, isPool := strings.Cut(name, "/nodePools/")
		if cluster, listed := index[name]; isPool && listed {
			clusters[i] = cluster
		}
	}
	return clusters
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
	b := batch{tool: t, File: file, config: cfg, client: client}
	if len(problems) > 0 && !file.TerraformPlan {
		// Some rules hold only at creation. If no others are broken, Google decides what is new.
		_, certain, err := t.parseFile(path, bytes.NewReader(text.Bytes()), manifest.WithConfig(cfg), manifest.Existing(names(file.Entries)...))
		if err == nil && len(certain) == 0 {
			var existing []string
			existing, err = b.existing(ctx)
			if err == nil {
				_, problems, err = t.parseFile(path, &text, manifest.WithConfig(cfg), manifest.Existing(existing...))
			}
		}
		if err != nil {
			return err
		}
	}
	if err := t.refuse(file, problems); err != nil {
		return err
	}
	b.clusters = clustersOf(b.Entries, cfg)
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
