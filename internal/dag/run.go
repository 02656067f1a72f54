package dag

import (
	"container/heap"
	"slices"
)

// Run calls work for each task of a graph without cycles, at most limit at a time, once work has
// returned true for all that the task waits for. For each task that never started it returns one that
// held it back by returning false.
//
// Of the tasks that are ready it takes the one with the longest chain behind it, so that a low limit
// costs as little time as it can.
func (g *Graph) Run(limit int, work func(task int) bool) (heldBy map[int]int) {
	type ending struct {
		task int
		ok   bool
	}
	ready := &queue{chain: g.chains()}
	waiting := make([]int, g.Len())
	for task, before := range g.before {
		waiting[task] = len(before)
		if len(before) == 0 {
			heap.Push(ready, task)
		}
	}
	heldBy = map[int]int{}
	// Workers are kept, since a new goroutine would grow its stack again for each request.
	started, ended := make(chan int), make(chan ending)
	defer close(started)
	worker := func() {
		for task := range started {
			ended <- ending{task, work(task)}
		}
	}
	for running, workers := 0, 0; running > 0 || ready.Len() > 0; running-- {
		for ; running < limit && ready.Len() > 0; running++ {
			if running == workers {
				workers++
				go worker()
			}
			started <- heap.Pop(ready).(int)
		}
		end := <-ended
		if !end.ok {
			g.hold(end.task, end.task, heldBy)
			continue
		}
		for _, then := range g.after[end.task] {
			waiting[then]--
			if waiting[then] == 0 {
				heap.Push(ready, then)
			}
		}
	}
	return heldBy
}

func (g *Graph) hold(task, cause int, heldBy map[int]int) {
	for _, then := range g.after[task] {
		if _, held := heldBy[then]; !held {
			heldBy[then] = cause
			g.hold(then, cause, heldBy)
		}
	}
}

// chains returns, for each task, the length of the longest chain of tasks that wait for it.
func (g *Graph) chains() []int {
	order, _ := g.Sort()
	chain := make([]int, g.Len())
	for _, task := range slices.Backward(order) {
		for _, then := range g.after[task] {
			chain[task] = max(chain[task], chain[then]+1)
		}
	}
	return chain
}

// queue is a heap.Interface of tasks.
type queue struct{ tasks, chain []int }

func (q *queue) Len() int      { return len(q.tasks) }
func (q *queue) Swap(i, j int) { q.tasks[i], q.tasks[j] = q.tasks[j], q.tasks[i] }
func (q *queue) Push(task any) { q.tasks = append(q.tasks, task.(int)) }

func (q *queue) Less(i, j int) bool {
	a, b := q.tasks[i], q.tasks[j]
	return q.chain[a] > q.chain[b] || (q.chain[a] == q.chain[b] && a < b)
}

func (q *queue) Pop() any {
	task := q.tasks[len(q.tasks)-1]
	q.tasks = q.tasks[:len(q.tasks)-1]
	return task
}
