package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
)

// read parses the file at path, and copies what it reads to keep.
func (t *tool) read(path string, keep io.Writer, opts ...manifest.Option) (*manifest.File, manifest.Problems, error) {
	in := t.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, nil, unusable{err}
		}
		defer file.Close()
		in = file
	}
	if keep != nil {
		in = io.TeeReader(in, keep)
	}
	return t.parseFile(path, in, opts...)
}

func (t *tool) parseFile(path string, in io.Reader, opts ...manifest.Option) (*manifest.File, manifest.Problems, error) {
	if path == "-" {
		path = "<stdin>"
	}
	file, err := manifest.Read(in, append(opts, manifest.WithFilename(path), manifest.WithValidation(t.options()...))...)
	if problems, ok := errors.AsType[manifest.Problems](err); ok || err == nil {
		return file, problems, nil
	}
	return nil, nil, unusable{err}
}

// refuse prints the problems that stop a command, if there are any.
func (t *tool) refuse(problems manifest.Problems) error {
	if len(problems) == 0 {
		return nil
	}
	printText(t.stderr, "%v\n", problems)
	return errReported
}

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
	client *gcpspec.Client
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
	s := session{t, file, client}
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
