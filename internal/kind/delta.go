package kind

import (
	"fmt"
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Update is one row of a kind's table of updates. Rows run in the table's order.
type Update struct {
	// Fields are the model paths that the row updates. It runs if any of them has changed.
	// A row without fields always runs, and reports its own changes.
	Fields []string
	Calls  func(*Delta) []Call
}

// When returns the row, limited to the deltas for which applies is true.
func (u Update) When(applies func(*Delta) bool) Update {
	return Update{Fields: u.Fields, Calls: func(d *Delta) []Call {
		if !applies(d) {
			return nil
		}
		return u.Calls(d)
	}}
}

// Unless is the opposite of When.
func (u Update) Unless(applies func(*Delta) bool) Update {
	return u.When(func(d *Delta) bool { return !applies(d) })
}

// State is a resource at one time, in both of its forms. Model is nil if there is no resource.
type State struct {
	Model any
	// Body is the REST form. It also has all that the model has no place for.
	Body wire.Object
}

// Related holds the replies to a kind's lookups, by name. It lacks those that were not made, as in
// an offline plan, and has nil for a resource that is absent.
type Related map[string]wire.Object

// Delta is the way from a live resource to a wanted one. A kind's rows read the first part, and add to the second.
type Delta struct {
	ID    ref.ID
	Want  any      // the user's model
	Last  any      // the model that was last applied, or nil
	Clear []string // the paths to remove
	// Live is the resource as it was read. Next is what it is to become: Want laid over Live.
	Live, Next State
	Related    Related
	// Provided are the paths of the references to what a stack is to make first, if it is missing.
	Provided []string
	// Made says that the verb at work has just created the resource.
	Made bool

	Changes []model.Change
	Calls   []Call
	// Replace says that the resource as a whole has to be made anew. Calls is then empty.
	Replace  bool
	Problems []check.Problem
	// Warnings are for what Last set and Want does not, and which stays all the same.
	Warnings []check.Problem
	// Halt makes the Problems stand against a replacement too, which otherwise passes over them.
	Halt bool
	// New are the paths in Next of the parts that the calls create, where the rules of creation apply.
	New []string
	// Unchecked are the paths in Next whose values came from an Extra, which validation leaves to Google.
	Unchecked []string
	// Extra are the REST paths of the rest of that Extra.
	Extra []string
}

// Touches reports whether a change is to one of the model paths, to a part of one, or to a block around one.
func Touches(change model.Change, fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool {
		return fieldpath.Covers(field, change.Field) || fieldpath.Covers(change.Field, field)
	})
}

// Changed reports whether any of the model paths has changed.
func (d *Delta) Changed(fields ...string) bool {
	return slices.ContainsFunc(d.Changes, func(change model.Change) bool { return Touches(change, fields) })
}

// ForceReplace marks the changes to some paths as ones that cannot be made in place, where that
// depends on the values. It is for a row without fields at the top of a table.
func (d *Delta) ForceReplace(fields ...string) {
	for i, change := range d.Changes {
		if Touches(change, fields) {
			d.Changes[i].Replace, d.Replace = true, true
		}
	}
}

// Refuse records that a change cannot be made.
func (d *Delta) Refuse(field, format string, args ...any) {
	problem := check.Problem{Field: field, Code: check.Unsupported, Message: fmt.Sprintf(format, args...)}
	if !slices.Contains(d.Problems, problem) {
		d.Problems = append(d.Problems, problem)
	}
}

// Leave records that a setting stays, though the model no longer has it.
func (d *Delta) Leave(field, reason string) {
	d.Warnings = append(d.Warnings, check.Problem{Field: field, Code: check.Unsupported, Warning: true,
		Message: "is no longer in the model, but stays as it is: " + reason})
}

// Message returns the object that is to be at a REST path. One that is gone is empty, which is how
// Google's update calls switch a feature off.
func (d *Delta) Message(path string) wire.Object {
	if object := wire.As[wire.Object](d.Next.Body, path); object != nil {
		return object
	}
	return wire.Object{}
}

// Value returns the value that is to be at a REST path, and refuses the change to field if that is
// gone: a call that takes a bare value has no way to remove it.
func (d *Delta) Value(field, path string) any {
	value := wire.Get(d.Next.Body, path)
	if list, isList := value.([]any); value == nil || (isList && len(list) == 0) {
		d.Refuse(field, "cannot be removed from a live resource; give it the value that you want")
	}
	return value
}
