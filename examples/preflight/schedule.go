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
func (s session) waits(in order) [][]int {
	index := map[string]int{}
	for i, entry := range s.Entries {
		index[entry.Name] = i
	}
	waits := make([][]int, len(s.Entries))
	for child, entry := range s.Entries {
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
func (s session) schedule(ctx context.Context, in order, work func(i int) error) []error {
	errs, ended := make([]error, len(s.Entries)), make([]chan struct{}, len(s.Entries))
	for i := range ended {
		ended[i] = make(chan struct{})
	}
	slots := make(chan struct{}, s.parallel)
	var all sync.WaitGroup
	for i, earlier := range s.waits(in) {
		all.Go(func() {
			defer close(ended[i])
			for _, other := range earlier {
				if <-ended[other]; errs[other] != nil {
					errs[i] = fmt.Errorf("not started, because it waits for %s", label(s.Entries[other].Name))
					return
				}
			}
			slots <- struct{}{}
			if errs[i] = ctx.Err(); errs[i] == nil {
				errs[i] = work(i)
			}
			<-slots
		})
	}
	all.Wait()
	return errs
}
