package gcpspec

import (
	"maps"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Resolve returns a copy of r with the config's project, location, default labels and deletion
// policy wherever r sets none. The verbs do this themselves. A nil r comes back as it is.
func Resolve[T Resource](r T, cfg *config.Config, _ ...Option) T {
	def, err := definitionOf(r)
	if err != nil {
		return r
	}
	resolved, _ := resolve(def, r, cfg)
	return resolved.(T)
}

// resolve also returns the paths of the empty label maps that default labels have filled,
// because those must still remove every other label.
func resolve(def *kind.Def, r any, cfg *config.Config) (resolved any, clear []string) {
	resolved = model.CloneAny(r)
	if cfg == nil {
		return resolved, nil
	}
	model.FillID(resolved, model.ID{Project: cfg.Project(), Location: defaultLocation(def, cfg)})
	if policy := model.At[DeletionPolicy](resolved, "deletion_policy"); *policy == "" {
		*policy = DeletionPolicy(cfg.DeletionPolicy())
	}
	for _, f := range model.PlanOf(def.Type).Fields {
		if !f.Is(model.Labels) {
			continue
		}
		if merged, labels := cfg.DefaultLabels(), model.At[map[string]string](resolved, f.Name); len(merged) > 0 {
			if *labels != nil && len(*labels) == 0 {
				clear = append(clear, f.Name)
			}
			maps.Copy(merged, *labels)
			*labels = merged
		}
	}
	return resolved, clear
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
func Export[T Resource](live T, _ ...Option) T {
	def, err := definitionOf(live)
	if err != nil {
		return live
	}
	return def.Export(live).(T)
}
