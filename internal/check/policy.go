package check

import (
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Policy is a user's own rule. Like a Rule it runs on one struct, wherever in a model that appears.
type Policy struct {
	Name string
	On   *schema.Struct
	// Reads are paths without indexes, within the struct. None stands for all of it.
	Reads []string
	// Run returns problems with only their Field, Message and Warning, and paths within the struct.
	Run func(block any) []Problem
}

func (w *walk) runPolicies(s *schema.Struct, v reflect.Value) {
	for _, policy := range w.opts.Policies {
		if policy.On != s || w.opts.IdentityOnly || slices.Contains(w.opts.SkipRules, policy.Name) {
			continue
		}
		path := fieldpath.Join(w.path)
		if w.readsUnknown(policy, path) {
			continue
		}
		// A copy, so that no rule can change what is sent.
		for _, breach := range policy.Run(model.CloneAny(v.Addr().Interface())) {
			breach.Field, breach.Code, breach.Rule = fieldpath.Child(path, breach.Field), AgainstPolicy, policy.Name
			if !breach.Warning || w.opts.Warnings {
				w.breaches = append(w.breaches, breach)
			}
		}
	}
}

func (w *walk) readsUnknown(policy Policy, block string) bool {
	// In a write every value is at hand. What it passes as unknown came from an Extra, which is no way round a policy.
	if w.opts.Writing {
		return false
	}
	for _, unknown := range fieldpath.Inside(block, w.opts.Unknown) {
		unknown = fieldpath.WithoutIndexes(unknown)
		overlaps := func(read string) bool { return fieldpath.Covers(read, unknown) || fieldpath.Covers(unknown, read) }
		if len(policy.Reads) == 0 || slices.ContainsFunc(policy.Reads, overlaps) {
			return true
		}
	}
	return slices.ContainsFunc(w.opts.Unknown, func(unknown string) bool { return fieldpath.Covers(unknown, block) })
}
