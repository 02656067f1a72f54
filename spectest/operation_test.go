package spectest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

// stopClock stops the server's clock, and returns a function that moves it on.
func (a api) stopClock() (pass func(time.Duration)) {
	at := time.Now()
	pass = func(d time.Duration) {
		a.mu.Lock()
		defer a.mu.Unlock()
		at = at.Add(d)
		a.clock = func() time.Time { return at }
	}
	pass(0)
	return pass
}

func TestTimedOperationsFollowTheClock(t *testing.T) {
	for _, tc := range services {
		t.Run(string(tc.service), func(t *testing.T) {
			a := newAPI(t, tc.service, WithOperationTime(time.Minute))
			pass := a.stopClock()
			op := a.expect(200, "POST", tc.create, tc.body)
			pass(time.Minute - time.Nanosecond)
			for range 5 {
				assert.False(t, finished(a.poll(op)))
			}
			a.expect(tc.busy, "DELETE", tc.name, "")
			pass(time.Nanosecond)
			assert.True(t, finished(a.poll(op)))

			// Nobody polls this one.
			a.expect(200, "DELETE", tc.name, "")
			pass(time.Minute)
			_, err := a.Resource(tc.service, tc.name)
			require.ErrorContains(t, err, "not found")
		})
	}
}

func TestAHoldOutlastsTheOperationTime(t *testing.T) {
	a := newAPI(t, config.Compute, WithOperationTime(time.Minute))
	pass, release := a.stopClock(), a.HoldOperations(Times(1))
	held := a.expect(200, "POST", checks, tcpCheck)
	next := a.expect(200, "POST", "projects/other/global/healthChecks", tcpCheck)
	pass(time.Hour)
	assert.False(t, finished(a.poll(held)))
	assert.True(t, finished(a.poll(next)))
	release()
	assert.True(t, finished(a.poll(held)))
}

func TestOperationTimeMustNotBeNegative(t *testing.T) {
	_, err := Start(WithOperationTime(-time.Second))
	require.ErrorContains(t, err, "must not be negative")
}
