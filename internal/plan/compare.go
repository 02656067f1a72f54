package plan

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Compare completes a Delta of which the ID, Want and Live are given. It leaves those models as they
// are. Live.Body may be nil, if the model did not come from a reply.
func Compare(def *kind.Def, given kind.Delta) *kind.Delta {
	var stuck []string
	for {
		d, withdrawn := compare(def, given, stuck)
		more := stuckAmong(d, withdrawn)
		if len(more) == 0 {
			return d
		}
		stuck = append(stuck, more...)
	}
}

// compare also returns the paths that it cleared for the sake of Last. It leaves those in stuck alone.
func compare(def *kind.Def, given kind.Delta, stuck []string) (d *kind.Delta, withdrawn []string) {
	d = &given
	if d.Live.Body == nil {
		d.Live.Body = def.Mapper.EncodeLive(d.Live.Model, d.ID)
	}
	d.Live.Model, d.Want = model.CloneAny(d.Live.Model), model.CloneAny(d.Want)
	def.Mapper.Absorb(d.Live.Model, d.Live.Model) // A stored config may stand in for the live resource.
	extra := def.Mapper.Absorb(d.Want, d.Live.Model)
	d.Clear, d.Unchecked = slices.Concat(d.Clear, extra.Clear), extra.Set
	known := def.Mapper.EncodeLive(d.Live.Model, d.ID)
	lastExtra := prepareLast(def, d)
	def.Hooks.RunPrepare(d.Live.Model, d.Want, d.Related)

	d.Next.Model = model.CloneAny(d.Live.Model)
	for _, path := range d.Clear {
		model.Clear(d.Next.Model, path)
	}
	def.Mapper.Overlay(d.Next.Model, d.Want, d.ID)
	if d.Last != nil {
		withdrawn = withdraw(def, d, stuck)
		nulls, paths := withdrawExtra(d, lastExtra, extra.Rest, stuck)
		extra.Rest, withdrawn = append(extra.Rest, nulls...), append(withdrawn, paths...)
	}
	def.Hooks.RunSettle(d.Live.Model, d.Want, d.Next.Model)
	d.Next.Body = nextBody(def, d, known)
	if len(extra.Rest) > 0 {
		d.Next.Body = wire.Merge(d.Next.Body, wire.PatchOf(extra.Rest))
	}

	d.Changes = model.Compare(d.Live.Model, d.Next.Model)
	d.Replace = slices.ContainsFunc(d.Changes, func(c model.Change) bool { return c.Replace })
	refuseUncovered(def, d)
	runUpdates(def, d)
	planExtra(def, d, extra.Rest)
	return d, withdrawn
}

// nextBody is the live body with the changes made. Known is the part of it that the model has a place for.
func nextBody(def *kind.Def, d *kind.Delta, known wire.Object) wire.Object {
	next := def.Mapper.Encode(d.Next.Model, d.ID)
	// Clearing the last setting that a model has in a block must not take the block's other settings with it.
	var emptied []string
	for _, path := range d.Clear {
		wirePath := def.Schema.WirePath(path)
		for end := strings.LastIndexByte(wirePath, '.'); end > 0; end = strings.LastIndexByte(wirePath[:end], '.') {
			if block := wirePath[:end]; wire.As[wire.Object](known, block) != nil && wire.Get(next, block) == nil {
				emptied = append(emptied, block)
			}
		}
	}
	for _, block := range emptied {
		wire.Ensure(next, block)
	}
	body := wire.Patch(d.Live.Body, known, next, func(list string) (key string, isIdentity bool) {
		if f := def.Schema.AtWire(list); f != nil && f.Elem != nil {
			return f.Lead().Wire, f.Key != nil
		}
		return "", false
	})
	for _, block := range emptied {
		if len(wire.As[wire.Object](body, block)) == 0 {
			body = wire.Without(body, block)
		}
	}
	return body
}

// refuseUncovered is the last guard against a change that no call would carry.
func refuseUncovered(def *kind.Def, d *kind.Delta) {
	for _, change := range d.Changes {
		covered := slices.ContainsFunc(def.Updates, func(row kind.Update) bool { return kind.Touches(change, row.Fields) })
		if !covered && !d.Replace {
			d.Refuse(change.Field, "cannot be changed on a live resource")
		}
	}
}

func runUpdates(def *kind.Def, d *kind.Delta) {
	for _, row := range def.Updates {
		var changed []string
		for _, change := range d.Changes {
			if kind.Touches(change, row.Fields) {
				changed = append(changed, change.Field)
			}
		}
		if row.Fields != nil && (d.Replace || changed == nil) {
			continue
		}
		for _, call := range row.Calls(d) {
			call.Fields = slices.Concat(call.Fields, changed)
			d.Calls = append(d.Calls, call)
		}
	}
	if d.Replace {
		d.Calls = nil
	}
}

// Losses returns the live settings that a replacement would not have, beyond those in the delta's Changes.
func Losses(def *kind.Def, d *kind.Delta) []model.Change {
	var losses []model.Change
	for _, change := range model.Compare(Portable(def, d.Live.Model), ForCreate(def, d.Want)) {
		if change.To == nil && !d.Changed(change.Field) {
			losses = append(losses, model.Change{Field: change.Field, From: change.From})
		}
	}
	for _, setting := range Unmodelled(def, d.Live.Body) {
		field := fieldpath.Child(model.ExtraName, setting.Path)
		if !slices.ContainsFunc(d.Extra, func(path string) bool {
			return fieldpath.Covers(path, setting.Path) || fieldpath.Covers(setting.Path, path)
		}) {
			losses = append(losses, model.Change{Field: field, From: model.JSON(setting.Value)})
		}
	}
	return losses
}
