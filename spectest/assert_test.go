package spectest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec"
)

// spy keeps the failure that an assertion reports.
type spy struct {
	testing.TB
	failure string
}

func (s *spy) Errorf(format string, args ...any) { s.failure = fmt.Sprintf(format, args...) }

func TestAssertions(t *testing.T) {
	first := gcpspec.FieldErrors{{Field: "name"}, {Field: "node_pools[0].name", Rule: "unique-pools"}}
	joined := fmt.Errorf("apply: %w", errors.Join(first, errors.New("other"), gcpspec.FieldError{Field: "port", Rule: "last"}))
	for _, tc := range []struct {
		check func(testing.TB, error, string, ...Option) bool
		err   error
		name  string
		want  bool
	}{
		{AssertRule, first, "unique-pools", true},
		{AssertRule, joined, "last", true},
		{AssertRule, joined, "unique", false},
		{AssertRule, joined, "", false},
		{AssertRule, errors.New("unique-pools"), "unique-pools", false},
		{AssertField, joined, "node_pools[0].name", true},
		{AssertField, joined, "port", true},
		{AssertField, joined, "node_pools", false},
		{AssertField, nil, "name", false},
	} {
		s := &spy{TB: t}
		assert.Equal(t, tc.want, tc.check(s, tc.err, tc.name), tc.name)
		if tc.want {
			assert.Empty(t, s.failure)
		} else {
			assert.Contains(t, s.failure, fmt.Sprintf("%q, got: %v", tc.name, tc.err))
		}
	}
}
