package plan

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// planExtra adds the changes and calls for those leaves of an Extra that no field holds. A leaf goes
// with the row that sends the block around it, and otherwise with the kind's Extra function.
func planExtra(def *kind.Def, d *kind.Delta, leaves []wire.Leaf) {
	for _, leaf := range leaves {
		d.Extra = append(d.Extra, leaf.Path())
		live := leaf.In(d.Live.Body)
		if wire.Satisfies(live, leaf.Value) {
			continue
		}
		change := model.Change{Field: fieldpath.Child(model.ExtraName, leaf.Path()), From: jsonOrUnset(live), To: jsonOrUnset(leaf.Value)}
		d.Changes = append(d.Changes, change)
		if d.Replace {
			continue
		}
		calls := rowCallsFor(def, d, leaf)
		if len(calls) == 0 && def.Extra != nil {
			calls = def.Extra(d, leaf)
		}
		if len(calls) == 0 {
			d.Refuse(change.Field, "cannot be changed on a live resource")
		}
		for _, call := range calls {
			addOnce(d, call, change.Field)
		}
	}
}

func jsonOrUnset(value any) []byte {
	if value == nil {
		return nil
	}
	return model.JSON(value)
}

func addOnce(d *kind.Delta, call kind.Call, field string) {
	key := call.Key()
	at := slices.IndexFunc(d.Calls, func(other kind.Call) bool { return other.Key() == key })
	if at < 0 {
		at, d.Calls = len(d.Calls), append(d.Calls, call)
	}
	d.Calls[at].Fields = append(d.Calls[at].Fields, field)
}

// rowCallsFor tries the rows for the innermost block around a leaf, as if that block had changed.
func rowCallsFor(def *kind.Def, d *kind.Delta, leaf wire.Leaf) []kind.Call {
	fields, _ := def.Schema.Follow(leaf.Keys)
	if len(fields) == 0 {
		return nil
	}
	block := schema.PathOf(fields)
	for _, row := range def.Updates {
		if !slices.ContainsFunc(row.Fields, func(field string) bool { return fieldpath.Covers(field, block) }) {
			continue
		}
		trial := *d
		trial.Changes, trial.Problems = append(slices.Clip(d.Changes), model.Change{Field: block}), nil
		calls := row.Calls(&trial)
		// A block that is sent whole removes a setting by lacking it.
		carries := func(call kind.Call) bool { return leaf.Value == nil || holds(call.Body, leaf) }
		if len(trial.Problems) == 0 && slices.ContainsFunc(calls, carries) {
			return calls
		}
	}
	return nil
}

// holds reports whether a body has the leaf's last key with its value, at any depth.
func holds(body wire.Object, leaf wire.Leaf) bool {
	for key, value := range body {
		inner, _ := value.(wire.Object)
		if (key == leaf.Keys[len(leaf.Keys)-1] && wire.Satisfies(value, leaf.Value)) || holds(inner, leaf) {
			return true
		}
	}
	return false
}
