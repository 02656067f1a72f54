package gcpspec

import (
	"iter"
	"maps"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Resolve returns a copy of r with the config's project, location, default labels and deletion
// policy wherever r sets none. The verbs do this themselves. A nil r comes back as it is.
//
// An empty map of labels stays empty, since it asks for the removal of all but the default labels.
func Resolve[T Resource](r T, cfg *config.Config, _ ...Option) T {
	def, err := definitionOf(r)
	if err != nil {
		return r
	}
	return resolve(def, r, cfg).(T)
}

func resolve(def *kind.Def, r any, cfg *config.Config) any {
	resolved := model.CloneAny(r)
	if cfg == nil {
		return resolved
	}
	model.FillID(resolved, ref.ID{Project: cfg.Project(), Location: defaultLocation(def, cfg)})
	if policy := model.At[DeletionPolicy](resolved, "deletion_policy"); *policy == "" {
		*policy = DeletionPolicy(cfg.DeletionPolicy())
	}
	for _, labels := range labelsOf(def, resolved) {
		if merged := cfg.DefaultLabels(); len(merged) > 0 && !isEmptied(*labels) {
			maps.Copy(merged, *labels)
			*labels = merged
		}
	}
	return resolved
}

// fillEmptyLabels gives the default labels to the maps that resolve left empty. It returns their
// paths, to be cleared, because those must still remove every other label.
func fillEmptyLabels(def *kind.Def, resolved any, cfg *config.Config) (clear []string) {
	for path, labels := range labelsOf(def, resolved) {
		if defaults := cfg.DefaultLabels(); len(defaults) > 0 && isEmptied(*labels) {
			*labels, clear = defaults, append(clear, path)
		}
	}
	return clear
}

func isEmptied(labels map[string]string) bool { return labels != nil && len(labels) == 0 }

// labelsOf yields the maps of a model that take the default labels, with their paths.
func labelsOf(def *kind.Def, r any) iter.Seq2[string, *map[string]string] {
	return func(yield func(string, *map[string]string) bool) {
		for _, f := range def.Schema.Fields {
			if f.Is(schema.Labels) && !yield(f.Name, model.At[map[string]string](r, f.Name)) {
				return
			}
		}
	}
}

func defaultLocation(def *kind.Def, cfg *config.Config) string {
	if def.Zonal {
		return cfg.Location()
	}
	return cfg.Region()
}

// Export returns a copy of a live resource with its settings alone: no outputs, nothing that Google
// added, and nothing that Google reports twice. It plans no change against the resource, and can
// create another like it. A nil live comes back as it is.
func Export[T Resource](live T, opts ...Option) T {
	def, err := definitionOf(live)
	if err != nil {
		return live
	}
	exported := plan.Export(def, live)
	if values, err := options.Collect(options.Values{}, opts); err == nil && values.NoDefaults {
		def.Mapper.DropDefaults(exported, def.Hooks.RunDefaults(exported))
	}
	return exported.(T)
}

// WithoutDefaults makes [Export] leave out the settings that Google is known to choose by itself.
// The model is much shorter, and no longer holds those settings against drift.
func WithoutDefaults() Option {
	return option(func(s *options.Values) { s.NoDefaults = true })
}
