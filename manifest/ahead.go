package manifest

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// findFlawless validates, on every core, the resources that need no other, and says which of them
// have nothing to report. In a large file that is nearly all. The rest are checked in their turn, so
// what is reported does not depend on timing.
func (r *reader) findFlawless() []bool {
	const perWorker, mostFlawed = 32, 16
	flawless := make([]bool, len(r.resources))
	workers := min(runtime.GOMAXPROCS(0), len(r.resources)/perWorker)
	if workers < 2 {
		return flawless
	}
	var flawed atomic.Int32
	var all sync.WaitGroup
	for worker := range workers {
		all.Go(func() {
			// A flawed resource is validated twice, so a file with many is better left alone.
			for i := worker * len(flawless) / workers; i < (worker+1)*len(flawless)/workers && flawed.Load() < mostFlawed; i++ {
				if r.resources[i].cluster != nil {
					continue
				}
				faults, err := r.faultsOf(r.resources[i])
				flawless[i] = err == nil && len(faults) == 0
				if !flawless[i] {
					flawed.Add(1)
				}
			}
		})
	}
	all.Wait()
	return flawless
}
