package manifest

import (
	"errors"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/options"
)

// Option adjusts a call. A function ignores the options that do not concern it.
type Option interface{ apply(*settings) }

type settings struct {
	filename   string
	checkOnly  bool
	config     *config.Config
	validation []gcpspec.Option
	existing   map[string]bool
	json       bool
}

type option func(*settings)

func (o option) apply(s *settings) { o(s) }

func collect(opts []Option) (*settings, error) {
	s := &settings{existing: map[string]bool{}}
	for _, opt := range opts {
		if opt == nil {
			return nil, errors.New("manifest: an option is nil")
		}
		opt.apply(s)
	}
	return s, nil
}

// skips reports whether the validation options switch off a rule. Validation reports their misuse.
func (s *settings) skips(rule string) bool {
	values, err := options.Collect(options.Values{}, s.validation)
	return err == nil && slices.Contains(values.Check.SkipRules, rule)
}

// WithFilename names the input in problems and errors.
func WithFilename(name string) Option {
	return option(func(s *settings) { s.filename = name })
}

// CheckOnly says that the models will not be sent to Google, so what only Pulumi or Terraform can
// carry out is no problem. References, functions, generated names and values known only after
// apply are then listed in [Entry.Unknown], and the rules that read them are skipped. Without
// CheckOnly each of them is a problem, as is a Pulumi option that this library cannot honour.
func CheckOnly() Option {
	return option(func(s *settings) { s.checkOnly = true })
}

// WithConfig checks each model with the config's defaults, as [gcpspec.Resolve] gives them.
// A resource that still lacks its project or location is then a problem, unless under [CheckOnly].
// The models themselves stay as they were written.
func WithConfig(cfg *config.Config) Option {
	return option(func(s *settings) { s.config = cfg })
}

// WithValidation passes options, such as [gcpspec.SkipRules], to the validation of every model.
func WithValidation(opts ...gcpspec.Option) Option {
	return option(func(s *settings) { s.validation = append(s.validation, opts...) })
}

// Existing names the entries of a manifest that exist already, so the rules that hold only at
// creation are skipped for them. A Terraform plan says this itself.
func Existing(names ...string) Option {
	return option(func(s *settings) {
		for _, name := range names {
			s.existing[name] = true
		}
	})
}

// AsJSON makes [Write] write JSON instead of YAML.
func AsJSON() Option {
	return option(func(s *settings) { s.json = true })
}
