package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/teambition/rrule-go"
)

func TestARuleGetsTheRecurrenceThatItsFieldParsed(t *testing.T) {
	type window struct {
		Recurrence string `json:"recurrence,omitzero" validate:"rrule"`
	}
	var ofField, ofRule, other *rrule.ROption
	checker := New(nil, []Rule{On("reads", "test", "Reads the recurrence.", func(r Report, w *window) {
		ofField = r.w.recurrences.option
		ofRule, _ = r.Recurrence(w.Recurrence)
		other, _ = r.Recurrence("FREQ=DAILY")
	})})

	require.Empty(t, checker.Check(&window{Recurrence: "FREQ=WEEKLY"}, Options{}))
	require.NotNil(t, ofField)
	assert.Same(t, ofField, ofRule)
	assert.Equal(t, rrule.DAILY, other.Freq)
}
