// Package options holds what gcpspec's options amount to, for the packages below and above the root that read them.
package options

import (
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/gcpspec/gcpspec/internal/check"
)

// Values is what a call's options amount to.
type Values struct {
	Check        check.Options
	Clear        []string
	AllowReplace bool
	Replaceable  []string // without AllowReplace, the paths whose change may delete something
	Saved        *Saved   // the plan beyond which nothing may be done
	Last         any      // the model as it was last applied
	Owner        *Label
	DryRun       bool
	Beta         bool // read through the beta API
	AllowPartial bool
	NoDefaults   bool   // in an export
	Operation    string // that an earlier call started
	Progress     func(Progress)
	Logger       *slog.Logger
	Transport    http.RoundTripper
	Member       Member

	// Err is a misuse of an option, which has no other way to report it.
	Err error
}

// Label is one of a resource's labels.
type Label struct{ Key, Value string }

// Progress has the fields of gcpspec.Progress.
type Progress struct {
	Resource  string
	Operation string
	Message   string
	Done      bool
	Elapsed   time.Duration
}

// Option is gcpspec.Option's one method, here so that services can read options too.
type Option interface{ apply(*Values) }

// Func is the only implementation of Option.
type Func func(*Values)

func (f Func) apply(s *Values) { f(s) }

// Collect returns base with opts applied.
func Collect[O Option](base Values, opts []O) (*Values, error) {
	// Base may be a client's, shared between goroutines, so appending must copy.
	base.Clear = slices.Clip(base.Clear)
	base.Replaceable = slices.Clip(base.Replaceable)
	base.Check.Unknown = slices.Clip(base.Check.Unknown)
	base.Check.SkipRules = slices.Clip(base.Check.SkipRules)
	base.Check.Policies = slices.Clip(base.Check.Policies)
	for _, opt := range opts {
		if Option(opt) == nil {
			return nil, errors.New("gcpspec: an option is nil")
		}
		opt.apply(&base)
	}
	return &base, base.Err
}
