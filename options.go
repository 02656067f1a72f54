package gcpspec

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/gcpspec/gcpspec/internal/options"
)

// Option adjusts a call. Given to [NewClient], it applies to every call of that client.
// A function ignores the options that do not concern it.
type Option interface{ options.Option }

func option(set func(*options.Values)) Option { return options.Func(set) }

// Unknown names fields whose values are not known yet, such as "fleet.project". [Validate] skips
// the rules that read them. A plan or a write needs every value, so it refuses this option.
func Unknown(paths ...string) Option {
	return option(func(s *options.Values) { s.Check.Unknown = append(s.Check.Unknown, paths...) })
}

// SkipRules switches off rules across fields by the name in [FieldError.Rule], for when Google has
// lifted a restriction. A name that matches no rule does nothing.
func SkipRules(names ...string) Option {
	return option(func(s *options.Values) { s.Check.SkipRules = append(s.Check.SkipRules, names...) })
}

// AllowUnknownEnums accepts enum values that this library does not know, and sends them as written.
func AllowUnknownEnums() Option {
	return option(func(s *options.Values) { s.Check.UnknownEnums = true })
}

// Strict makes [Warnings] count as problems, in [Validate] and in any verb that is given it.
func Strict() Option {
	return option(func(s *options.Values) { s.Check.Warnings = true })
}

// Beta makes [Get], [List] and the other verbs use Google's beta API, where the kind has beta fields.
// A model that sets or clears such a field needs no option.
func Beta() Option {
	return option(func(s *options.Values) { s.Beta = true })
}

// Existing tells [Validate] that the resource exists, so the rules that hold only at creation are
// skipped. A model read from Google needs no such hint.
func Existing() Option {
	return option(func(s *options.Values) { s.Check.Existing = true })
}

// Within gives [Validate] the cluster that a node pool belongs to, so that the rules spanning both
// apply. Pass [Unknown] in opts for the cluster's own unknown fields. A verb that is not given it
// reads the live cluster. A resource of a kind that cannot hold the model is an error.
func Within(cluster Resource, opts ...Option) Option {
	return option(func(s *options.Values) {
		parent, err := options.Collect(options.Values{}, opts)
		if err == nil {
			_, err = definitionOf(cluster)
		}
		if err != nil {
			s.Err = err
			return
		}
		s.Check.Parent, s.Check.ParentUnknown = cluster, parent.Check.Unknown
	})
}

// AllowPartial lets CreateRequest return a request that lacks some of the model's settings.
func AllowPartial() Option {
	return option(func(s *options.Values) { s.AllowPartial = true })
}

// AllowReplace lets [Apply] and [Reconcile] delete a resource to create it anew, and delete or
// replace a cluster's inline node pools. It does not lift deletion protection.
func AllowReplace() Option {
	return option(func(s *options.Values) { s.AllowReplace = true })
}

// AllowReplaceFor is [AllowReplace] for the changes within the given paths alone:
// AllowReplaceFor("node_pools") never costs the cluster, and AllowReplaceFor(`node_pools["old"]`)
// costs only that pool. With no paths it allows nothing.
func AllowReplaceFor(paths ...string) Option {
	return option(func(s *options.Values) { s.Replaceable = append(s.Replaceable, paths...) })
}

// OwnedBy marks the resources that a program manages with a label. A create adds the label, and a
// write to a resource that lacks it, a delete included, fails with [ErrNotOwned]. To adopt a resource,
// apply the label once without this option. Writing a kind that has no labels is an error.
//
// Compute takes labels only after a create. A program that ends between the two has to adopt the resource.
func OwnedBy(key, value string) Option {
	return option(func(s *options.Values) { s.Owner = &options.Label{Key: key, Value: value} })
}

// DryRun makes a verb read, validate and check protections as usual, and stop without an error
// where it would first write. [Create] and [Apply] may then return a nil resource.
func DryRun() Option {
	return option(func(s *options.Values) { s.DryRun = true })
}

// Clear removes settings from the live resource, such as "ssl_policy" or `labels["team"]`.
// Clearing a map that the model also sets replaces the map instead of merging into it.
func Clear(paths ...string) Option {
	return option(func(s *options.Values) { s.Clear = append(s.Clear, paths...) })
}

// AfterOperation names an operation that an earlier call started: a [Step.Operation], or an
// [OperationError.Operation] that was still running. [Apply] waits for it first, and [Reconcile] is
// not done before it is. Without it they cannot report why that operation failed. An empty name
// does nothing.
func AfterOperation(name string) Option {
	return option(func(s *options.Values) { s.Operation = name })
}

// Progress is one report on a verb that is under way.
type Progress struct {
	Resource  string // the full name
	Operation string // the full name of Google's operation, if there is one
	Message   string
	Done      bool          // the operation has ended; the verb may start another
	Elapsed   time.Duration // since the verb began
}

// WithProgress calls report at each poll and each retry, from the goroutine that runs the verb.
func WithProgress(report func(Progress)) Option {
	return option(func(s *options.Values) {
		s.Progress = nil
		if report != nil {
			s.Progress = func(p options.Progress) { report(Progress(p)) }
		}
	})
}

// WithLogger logs writes at Info and progress at Debug, never with bodies. Without it nothing is logged.
func WithLogger(logger *slog.Logger) Option {
	return option(func(s *options.Values) { s.Logger = logger })
}

// WithTransport gives [NewClient] the transport to send API requests with. Credentials are added on
// top, and fetch their tokens without it.
func WithTransport(transport http.RoundTripper) Option {
	return option(func(s *options.Values) { s.Transport = transport })
}
