package main

import (
	"context"
	"fmt"
	"sync"
)

// order says which entries wait for which.
type order int

const (
	anyOrder order = iota
	parentsFirst
	childrenFirst
)

// waits returns, for each entry, the entries that have to succeed before it starts.
func (b batch) waits(in order) [][]int {
	index := map[string]int{}
	for i, entry := range b.Entries {
		index[entry.Name] = i
	}
	waits := make([][]int, len(b.Entries))
	for child, entry := range b.Entries {
		for _, name := range entry.DependsOn {
			if parent := index[name]; in == parentsFirst {
				waits[child] = append(waits[child], parent)
			} else if in == childrenFirst {
				waits[parent] = append(waits[parent], child)
			}
		}
	}
	return waits
}

// schedule does the work for each entry, a bounded number at a time, and returns each one's error.
// A failure holds back only the entries that wait for it.
func (b batch) schedule(ctx context.Context, in order, work func(i int) error) []error {
	errs, ended := make([]error, len(b.Entries)), make([]chan struct{}, len(b.Entries))
	for i := range ended {
		ended[i] = make(chan struct{})
	}
	slots := make(chan struct{}, b.parallel)
	var all sync.WaitGroup
	for i, earlier := range b.waits(in) {
		all.Go(func() {
			defer close(ended[i])
			for _, other := range earlier {
				<-ended[other]
				if errs[other] != nil {
					errs[i] = fmt.Errorf("not started, because it waits for %s", label(b.Entries[other].Name))
					return
				}
			}
			slots <- struct{}{}
			errs[i] = ctx.Err()
			if errs[i] == nil {
				errs[i] = work(i)
			}
			<-slots
		})
	}
	all.Wait()
	return errs
}
