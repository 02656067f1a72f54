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

// session is a file without problems, and the client for its resources.
type session struct {
	*tool
	*manifest.File
	config     *config.Config
	client     *gcpspec.Client
	byFullName map[string]int
}

func (s session) fullName(i int) string {
	// Reading with the config has shown that each entry has one.
	name, _ := gcpspec.FullName(gcpspec.Resolve(s.Entries[i].Resource, s.config))
	return name
}

// clusterOf returns the entry whose deletion would take a node pool with it.
func (s session) clusterOf(i int) (int, bool) {
	name, _, isPool := strings.Cut(s.fullName(i), "/nodePools/")
	cluster, listed := s.byFullName[s.service(i)+name]
	return cluster, isPool && listed
}

// service tells GKE's names from Edge's, which have the same form.
func (s session) service(i int) string {
	name, _, _ := strings.Cut(s.Entries[i].Resource.ResourceKind().String(), ".")
	return name
}

// withFile checks the whole of a file, and only then calls work.
func (t *tool) withFile(ctx context.Context, path string, work func(session) error) error {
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
	s := session{t, file, cfg, client, map[string]int{}}
	if len(problems) > 0 && !file.TerraformPlan {
		// Some rules hold only at creation. If no others are broken, Google decides what is new.
		_, certain, err := t.parseFile(path, bytes.NewReader(text.Bytes()), manifest.WithConfig(cfg), manifest.Existing(names(file.Entries)...))
		if err == nil && len(certain) == 0 {
			var existing []string
			if existing, err = s.existing(ctx); err == nil {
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
	for i := range s.Entries {
		s.byFullName[s.service(i)+s.fullName(i)] = i
	}
	return work(s)
}

func names(entries []manifest.Entry) []string {
	all := make([]string, len(entries))
	for i, entry := range entries {
		all[i] = entry.Name
	}
	return all
}

// existing returns the names of the entries that Google has.
func (s session) existing(ctx context.Context) ([]string, error) {
	found := make([]string, len(s.Entries))
	errs := s.schedule(ctx, anyOrder, func(i int) error {
		_, err := gcpspec.Get(ctx, s.client, s.Entries[i].Resource)
		if err == nil {
			found[i] = s.Entries[i].Name
		} else if !errors.Is(err, gcpspec.ErrNotFound) {
			return err
		}
		return nil
	})
	return slices.DeleteFunc(found, func(name string) bool { return name == "" }), errors.Join(errs...)
}
