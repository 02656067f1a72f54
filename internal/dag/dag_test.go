package dag

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func withEdges(n int, edges ...[2]int) *Graph {
	g := New(n)
	for _, edge := range edges {
		g.Edge(edge[0], edge[1])
	}
	return g
}

func TestSortKeepsTheOrderThatEdgesAllow(t *testing.T) {
	order, cycle := withEdges(4, [2]int{3, 1}).Sort()
	assert.Equal(t, []int{0, 3, 1, 2}, order)
	assert.Nil(t, cycle)
}

func TestSortReturnsOnlyTheCycle(t *testing.T) {
	order, cycle := withEdges(4, [2]int{1, 0}, [2]int{2, 1}, [2]int{3, 2}, [2]int{1, 3}).Sort()
	assert.Nil(t, order)
	assert.Equal(t, []int{1, 2, 3}, cycle)
}

func TestRunStartsTheLongestChainFirst(t *testing.T) {
	var started []int
	withEdges(4, [2]int{1, 2}, [2]int{2, 3}).Run(1, func(task int) bool {
		started = append(started, task)
		return true
	})
	assert.Equal(t, []int{1, 2, 0, 3}, started)
}

func TestRunHoldsBackExactlyWhatFollowsAFailure(t *testing.T) {
	const tasks = 40
	for seed := range uint64(20) {
		random, g := rand.New(rand.NewPCG(seed, 0)), New(tasks)
		for range tasks {
			first := random.IntN(tasks - 1)
			g.Edge(first, first+1+random.IntN(tasks-first-1))
		}
		failing := random.IntN(tasks)
		var mu sync.Mutex
		ended := map[int]bool{}
		heldBy := g.Run(4, func(task int) bool {
			mu.Lock()
			defer mu.Unlock()
			for _, earlier := range g.Before(task) {
				assert.True(t, ended[earlier])
			}
			ended[task] = true
			return task != failing
		})
		for task, follows := range g.Reach(g.After(failing), g.After) {
			cause, held := heldBy[task]
			require.Equal(t, follows, held)
			require.Equal(t, !follows, ended[task])
			require.True(t, !held || cause == failing)
		}
	}
}
