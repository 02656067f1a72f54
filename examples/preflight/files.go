package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/gcpspec/gcpspec/manifest"
)

const stdinName = "<stdin>"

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
		path = stdinName
	}
	file, err := manifest.Read(in, append(opts, manifest.WithFilename(path), manifest.WithValidation(t.options()...))...)
	if problems, ok := errors.AsType[manifest.Problems](err); ok || err == nil {
		return file, problems, nil
	}
	return nil, nil, unusable{err}
}

// refuse prints the problems that stop a command, if there are any.
func (t *tool) refuse(file *manifest.File, problems manifest.Problems) error {
	if len(problems) == 0 {
		return nil
	}
	return cmp.Or(writeText(t.stderr, &verdict{findings: findingsOf(file, problems, nil)}), errReported)
}
