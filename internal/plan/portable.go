package plan

import (
	"reflect"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Portable returns a copy of a live model with only the settings that would create it again.
func Portable(def *kind.Def, live any) any {
	live = model.CloneAny(live)
	def.Hooks.RunPortable(live)
	model.DropOutputs(live)
	return live
}

// Export is Portable for a model that is to be kept.
func Export(def *kind.Def, live any) any {
	live = model.CloneAny(live)
	def.Hooks.RunPortable(live)
	def.Hooks.RunExport(live)
	model.DropOutputs(live)
	return live
}

// ForCreate returns want itself, or its portable form if it was read from Google.
func ForCreate(def *kind.Def, want any) any {
	if model.WasRead(want) {
		return Portable(def, want)
	}
	return want
}

// Drift lists the settings in which two reads of a resource differ.
func Drift(def *kind.Def, before, after any) []model.Change {
	reads := []any{model.CloneAny(before), model.CloneAny(after)}
	for _, read := range reads {
		// This is where a kind turns an output into the setting that it stands for, such as a cluster's version.
		def.Hooks.RunPrepare(read, def.New(), nil)
	}
	return model.Drift(reads[0], reads[1])
}

// InPlaces renames, in place, the problems found in the portable form of a model. That form leaves out
// the children that Google made, so the others may have another index in the user's own list.
func InPlaces(problems []check.Problem, portable, given any) []check.Problem {
	if len(problems) == 0 || portable == given {
		return problems
	}
	s, kept := schema.Open(portable)
	_, all := schema.Open(given)
	for _, f := range s.Fields {
		if f.Key == nil || f.In(kept).Len() == f.In(all).Len() {
			continue
		}
		places := keptPlaces(f, f.In(kept), f.In(all))
		for i, problem := range problems {
			path, _ := fieldpath.Parse(problem.Field)
			if len(path) > 1 && path[0].Name == f.Name && path[1].Kind == fieldpath.IndexSegment && path[1].Index < len(places) {
				path[1].Index = places[path[1].Index]
				problems[i].Field = fieldpath.Join(path)
			}
		}
	}
	return problems
}

// keptPlaces returns the index in all of each item of kept, which has them in the same order.
func keptPlaces(f *schema.Field, kept, all reflect.Value) []int {
	var places []int
	for i := range all.Len() {
		if len(places) < kept.Len() && f.KeyOf(all.Index(i)) == f.KeyOf(kept.Index(len(places))) {
			places = append(places, i)
		}
	}
	return places
}
