// Package dag orders numbered tasks by which has to come before which, and runs them in parallel.
package dag

import "slices"

// Graph is a set of tasks, numbered from 0. The zero value has none.
type Graph struct{ before, after [][]int }

// New returns a graph of n tasks and no edges.
func New(n int) *Graph { return &Graph{make([][]int, n), make([][]int, n)} }

// Add makes one more task.
func (g *Graph) Add() int {
	g.before, g.after = append(g.before, nil), append(g.after, nil)
	return len(g.before) - 1
}

// Len is the number of tasks.
func (g *Graph) Len() int { return len(g.before) }

// Edge makes one task wait for another.
func (g *Graph) Edge(first, then int) {
	g.after[first], g.before[then] = append(g.after[first], then), append(g.before[then], first)
}

// Before returns the tasks that one waits for.
func (g *Graph) Before(task int) []int { return g.before[task] }

// After returns the tasks that wait for one.
func (g *Graph) After(task int) []int { return g.after[task] }

// Sort returns every task after those that it waits for, and otherwise by number. If that cannot be
// done it returns a cycle instead, in which each task waits for the next and the last for the first.
func (g *Graph) Sort() (order, cycle []int) {
	const unseen, open, closed = 0, 1, 2
	state := make([]uint8, g.Len())
	var trail []int
	var visit func(int)
	visit = func(task int) {
		state[task], trail = open, append(trail, task)
		for _, earlier := range g.before[task] {
			switch {
			case cycle != nil:
			case state[earlier] == open:
				cycle = slices.Clone(trail[slices.Index(trail, earlier):])
			case state[earlier] == unseen:
				visit(earlier)
			}
		}
		state[task], trail, order = closed, trail[:len(trail)-1], append(order, task)
	}
	for task := range state {
		if state[task] == unseen && cycle == nil {
			visit(task)
		}
	}
	if cycle != nil {
		return nil, cycle
	}
	return order, nil
}

// Reach marks the given tasks and all that next leads to from them. Next is Before or After.
func (g *Graph) Reach(from []int, next func(int) []int) []bool {
	reached := make([]bool, g.Len())
	for todo := slices.Clone(from); len(todo) > 0; {
		task := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if !reached[task] {
			reached[task], todo = true, append(todo, next(task)...)
		}
	}
	return reached
}
