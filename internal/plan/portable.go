package plan

import (
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Portable returns a copy of a live model with only the settings that would create it again.
func Portable(def *kind.Def, live any) any { return strip(def, model.CloneAny(live)) }

// Export is Portable for a model that is to be kept.
func Export(def *kind.Def, live any) any {
	live = model.CloneAny(live)
	def.Hooks.RunExport(live)
	return strip(def, live)
}

func strip(def *kind.Def, live any) any {
	def.Hooks.RunPortable(live)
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
