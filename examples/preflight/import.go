package main

import (
	"context"
	"path"
	"strconv"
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
	unmodelled, err := gcpspec.Unmodelled(ctx, client, identity)
	if err != nil {
		return err
	}
	var text strings.Builder
	if len(unmodelled) > 0 {
		text.WriteString("# No field holds these live settings. An update keeps them, but a replacement or a copy\n" +
			"# would lose them. To keep one, set it under \"extra\".\n")
	}
	for _, setting := range unmodelled {
		// YAML ends a comment at more characters than the line feed.
		if strings.ContainsFunc(setting, func(r rune) bool { return !strconv.IsPrint(r) }) {
			setting = strconv.Quote(setting)
		}
		text.WriteString("#   " + setting + "\n")
	}
	err = manifest.Write(&text, []manifest.Entry{{Name: path.Base(operands[1]), Resource: gcpspec.Export(live, t.options()...)}})
	printText(t.stdout, "%s", text.String())
	return err
}
