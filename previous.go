package gcpspec

import (
	"errors"
	"fmt"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
)

// Previous gives a verb the model as it was last applied, so that a setting which has left the model
// leaves the resource too. It clears what last set and the model does not, and nothing that another
// tool set or has changed since. A nil last does nothing, as on a first apply.
//
// It never deletes anything. A setting that only a replacement could remove, or that Google always
// holds a value for, stays and is named in [Plan.Warnings]; under [Strict] that is an error.
func Previous(last Resource) Option {
	return option(func(s *options.Values) {
		s.Last = nil
		if !isNil(last) {
			s.Last = last
		}
	})
}

// lastOf returns a resolved copy of the model given to Previous, or nil.
func lastOf(def *kind.Def, want any, values *options.Values, cfg *config.Config) (any, error) {
	if values.Last == nil {
		return nil, nil
	}
	if lastDef, err := definitionOf(values.Last.(Resource)); err != nil || lastDef != def {
		return nil, fmt.Errorf("gcpspec: Previous was given a %T for a %T", values.Last, want)
	}
	last := resolve(def, values.Last, cfg)
	model.FillID(last, model.IDOf(want))
	if before, now := def.FullName(model.IDOf(last)), def.FullName(model.IDOf(want)); before != now {
		return nil, fmt.Errorf("gcpspec: Previous was given %q, which is another resource than %q", before, now)
	}
	if model.WasRead(last) && !model.WasRead(want) {
		return nil, errors.New("gcpspec: Previous takes the model that was last applied; one read from Google would clear all that others have set")
	}
	return last, nil
}
