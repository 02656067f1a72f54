//go:build !unix

package benchtest

import "time"

var started = time.Now()

// cpuTime has only the clock to go by here.
func cpuTime() time.Duration { return time.Since(started) }
