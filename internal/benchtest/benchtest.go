// Package benchtest measures work in a way that a busy machine distorts little: by the process's CPU
// time, the collector's included, and in turns with what it is compared to.
package benchtest

import (
	"runtime"
	"testing"
	"time"
)

// Cost is what some work has taken.
type Cost struct {
	CPU   time.Duration
	Bytes uint64 // allocated
}

// Add counts so many runs of work.
func (c *Cost) Add(runs int, work func()) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := cpuTime()
	for range runs {
		work()
	}
	c.CPU += cpuTime() - start
	runtime.ReadMemStats(&after)
	c.Bytes += after.TotalAlloc - before.TotalAlloc
}

// Scaling reports the cost of the work for a size, and its ratio to that for a tenth of the size.
//
// Each turn prepares its input anew, so that only its own input is there for the collector to mark.
func Scaling(b *testing.B, size int, prepare func(size int) (work func())) {
	const largeRuns, smallRuns = 3, 30
	turn := func(c *Cost, size, runs int) {
		work := prepare(size)
		runtime.GC()
		c.Add(runs, work)
	}
	var small, large Cost
	for b.Loop() {
		turn(&small, size/10, smallRuns)
		turn(&large, size, largeRuns)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(large.CPU.Seconds()*1000/float64(b.N*largeRuns), "CPU-ms")
	b.ReportMetric(float64(large.Bytes)/1e6/float64(b.N*largeRuns), "MB")
	b.ReportMetric(float64(large.CPU)/float64(small.CPU)*smallRuns/largeRuns, "time-ratio")
	b.ReportMetric(float64(large.Bytes)/float64(small.Bytes)*smallRuns/largeRuns, "memory-ratio")
}
