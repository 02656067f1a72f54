package spectest

import (
	"slices"
	"testing"

	"github.com/gcpspec/gcpspec"
)

// AssertRule fails the test unless err holds a [gcpspec.FieldError] from the
// named rule. It reports whether it does, and the test carries on either way.
func AssertRule(t testing.TB, err error, rule string, _ ...Option) bool {
	t.Helper()
	found := rule != "" && slices.ContainsFunc(problemsIn(err), func(p gcpspec.FieldError) bool { return p.Rule == rule })
	if !found {
		t.Errorf("want a problem from the rule %q, got: %v", rule, err)
	}
	return found
}

// AssertField is [AssertRule] for a problem at exactly this path, such as
// "node_pools[0].name".
func AssertField(t testing.TB, err error, path string, _ ...Option) bool {
	t.Helper()
	found := slices.ContainsFunc(problemsIn(err), func(p gcpspec.FieldError) bool { return p.Field == path })
	if !found {
		t.Errorf("want a problem with the field %q, got: %v", path, err)
	}
	return found
}

// problemsIn returns every problem in err's tree, where errors.As would stop at the first.
func problemsIn(err error) []gcpspec.FieldError {
	var problems []gcpspec.FieldError
	switch err := err.(type) { //nolint:errorlint // this is the walk
	case gcpspec.FieldError:
		problems = append(problems, err)
	case gcpspec.FieldErrors:
		problems = err
	case interface{ Unwrap() error }:
		problems = problemsIn(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			problems = append(problems, problemsIn(inner)...)
		}
	}
	return problems
}
