package kind

import (
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Update is one row of a kind's table of updates. Rows run in the table's order.
type Update struct {
	// Fields are the model paths that the row updates. It runs if any of them has changed.
	// A row without fields always runs, and reports its own changes.
	Fields []string
	Steps  func(*Delta) []Step
}

// When returns the row, limited to the deltas for which applies is true.
func (u Update) When(applies func(*Delta) bool) Update {
	return Update{Fields: u.Fields, Steps: func(d *Delta) []Step {
		if !applies(d) {
			return nil
		}
		return u.Steps(d)
	}}
}

// Unless is the opposite of When.
func (u Update) Unless(applies func(*Delta) bool) Update {
	return u.When(func(d *Delta) bool { return !applies(d) })
}

// Delta is the way from a live resource to a wanted one.
type Delta struct {
	ID    model.ID
	Clear []string
	// Live and Want are copies, as Prepare left them. Merged is what the resource is to become.
	Live, Want, Merged any

	Raw    wire.Object // as Google sent it
	Known  wire.Object // Merged, encoded
	Target wire.Object // Known, plus all in Raw that the model has no place for

	Changes []model.Change
	Steps   []Step
	// Replace says that the resource as a whole has to be made anew. Steps is then empty.
	Replace  bool
	Problems []check.Problem
	// New are the paths in Merged of the parts that the steps create, where the rules of creation apply.
	New []string
}

// CreateSteps returns the calls that create a valid model.
func (d *Def) CreateSteps(want any) []Step { return d.Hooks.create(model.IDOf(want), want) }

// Delta compares two models. Raw is the reply that live was decoded from, or nil.
func (d *Def) Delta(id model.ID, live, want any, raw wire.Object, clear []string) *Delta {
	mapper := d.Service.Mapper
	before := mapper.EncodeLive(live, id)
	if raw == nil {
		raw = before
	}
	delta := &Delta{ID: id, Clear: clear, Live: model.CloneAny(live), Want: model.CloneAny(want), Raw: raw}
	d.Hooks.prepare(delta.Live, delta.Want)
	delta.Merged = model.CloneAny(delta.Live)
	for _, path := range clear {
		model.Clear(delta.Merged, path)
	}
	mapper.Overlay(delta.Merged, delta.Want, id)
	d.Hooks.settle(delta.Live, delta.Want, delta.Merged)

	delta.Changes = model.Compare(delta.Live, delta.Merged)
	delta.Replace = slices.ContainsFunc(delta.Changes, func(c model.Change) bool { return c.Replace })
	delta.Known = mapper.Encode(delta.Merged, id)
	delta.Target = wire.Patch(raw, before, delta.Known)
	d.checkCovered(delta)
	for _, row := range d.Updates {
		if row.Fields == nil || (!delta.Replace && delta.Changed(row.Fields...)) {
			for _, step := range row.Steps(delta) {
				for _, change := range delta.Changes {
					if touches(change, row.Fields) {
						step.Fields = append(step.Fields, change.Field)
					}
				}
				delta.Steps = append(delta.Steps, step)
			}
		}
	}
	if delta.Replace {
		delta.Steps = nil
	}
	return delta
}

// Losses returns the live settings that a replacement would not have, beyond those in Changes.
func (d *Def) Losses(delta *Delta) []model.Change {
	var losses []model.Change
	for _, change := range model.Compare(d.Portable(delta.Live), d.ForCreate(delta.Want)) {
		if change.To == nil && !delta.Changed(change.Field) {
			losses = append(losses, model.Change{Field: change.Field, From: change.From})
		}
	}
	return losses
}

// checkCovered is the last guard against a change that no call would carry.
func (d *Def) checkCovered(delta *Delta) {
	for _, change := range delta.Changes {
		covered := slices.ContainsFunc(d.Updates, func(row Update) bool { return touches(change, row.Fields) })
		if !covered && !delta.Replace {
			delta.Refuse(change.Field, "cannot be changed on a live resource")
		}
	}
}

func touches(change model.Change, fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool {
		return fieldpath.Covers(field, change.Field) || fieldpath.Covers(change.Field, field)
	})
}

// Changed reports whether any of the model paths has changed.
func (d *Delta) Changed(fields ...string) bool {
	return slices.ContainsFunc(d.Changes, func(change model.Change) bool { return touches(change, fields) })
}

// Refuse records that a change cannot be made.
func (d *Delta) Refuse(field, format string, args ...any) {
	problem := check.Problem{Field: field, Code: check.Unsupported, Message: fmt.Sprintf(format, args...)}
	if !slices.Contains(d.Problems, problem) {
		d.Problems = append(d.Problems, problem)
	}
}

// Message returns the target's object at a REST path. One that is gone is empty, which is how
// Google's update calls switch a feature off.
func (d *Delta) Message(path string) wire.Object {
	if object := wire.As[wire.Object](d.Target, path); object != nil {
		return object
	}
	return wire.Object{}
}

// Value returns the target's value at a REST path, and refuses the change to field if that is
// gone: a call that takes a bare value has no way to remove it.
func (d *Delta) Value(field, path string) any {
	value := wire.Get(d.Target, path)
	if list, isList := value.([]any); value == nil || (isList && len(list) == 0) {
		d.Refuse(field, "cannot be removed from a live resource; give it the value that you want")
	}
	return value
}
