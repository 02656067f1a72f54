package main

import (
	"context"
	"path"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/manifest"
)

func (t *tool) importLive(ctx context.Context, operands []string) error {
	kind, err := manifest.KindOf(operands[0])
	if err != nil {
		return unusable{err}
	}
	identity, err := kind.Parse(operands[1])
	if err != nil {
		return unusable{err}
	}
	_, client, err := t.connect(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	live, err := gcpspec.Get(ctx, client, identity)
	if err != nil {
		return err
	}
	var text strings.Builder
	err = manifest.Write(&text, []manifest.Entry{{Name: path.Base(operands[1]), Resource: gcpspec.Export(live)}})
	printText(t.stdout, "%s", text.String())
	return err
}
