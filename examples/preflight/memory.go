package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// deferCollection holds the garbage collector back until the program has used 128 MiB. Nearly all
// that reading a file allocates is kept to the end, so earlier collections cost a fifth of the time
// and free almost nothing.
func deferCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(128<<20)
	// The first collection frees this pointer, and so brings back the usual settings.
	runtime.AddCleanup(new(*int), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
