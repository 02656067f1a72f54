package gcpspec

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// pollTimes returns the ages at which one of so many operations is polled, at the default interval.
func pollTimes(until time.Duration, waiting int) []time.Duration {
	var times []time.Duration
	b := &backoff{next: 100 * time.Millisecond, longest: 10 * time.Second}
	for age := time.Duration(0); age < until; {
		age += b.pollPause(age, waiting)
		times = append(times, age)
	}
	return times
}

func TestTheEndOfAnOperationIsNoticedSoon(t *testing.T) {
	times := pollTimes(30*time.Minute, 1)
	for i, age := range times[:len(times)-1] {
		assert.LessOrEqual(t, times[i+1]-age, min(max(age/8, 100*time.Millisecond), 10*time.Second), "at %s", age)
	}
	assert.Less(t, len(times), 270)
}

func TestManyOperationsShareTheQuotaForPolls(t *testing.T) {
	for _, waiting := range []int{1, 4, 16, 32} {
		assert.Less(t, waiting*len(pollTimes(time.Minute, waiting)), 1500, "%d operations", waiting)
	}
}
