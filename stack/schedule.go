package stack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/dag"
	"github.com/gcpspec/gcpspec/internal/kind"
)

// schedule orders calls, not whole resources. Each member has two tasks, of which either may be idle:
// its delete, and then its create or update. Any further task is a gate, which only joins others.
type schedule struct {
	*dag.Graph
	members []*member
}

func deleteTask(m *member) int { return 2 * m.place }
func applyTask(m *member) int  { return 2*m.place + 1 }

// at returns whose a task is, or nil for a gate.
func (s *schedule) at(task int) (m *member, deletes bool) {
	if task/2 >= len(s.members) {
		return nil, false
	}
	return s.members[task/2], task%2 == 0
}

func (r *run) schedule() (*schedule, error) {
	s := &schedule{dag.New(2 * len(r.all)), r.all}
	for _, m := range r.all {
		if m.goes {
			continue
		}
		s.Edge(deleteTask(m), applyTask(m))
		for _, needed := range m.node.Needs() {
			s.Edge(applyTask(r.byNode[needed]), applyTask(m))
		}
	}
	for _, m := range r.all {
		r.releaseFirst(s, m)
	}
	if _, cycle := s.Sort(); cycle != nil {
		return nil, s.deadlock(cycle)
	}
	s.prepareReplacements()
	s.removeLast()
	return s, nil
}

// releaseFirst makes the deletes of all that a member uses wait until it has let go of them.
func (r *run) releaseFirst(s *schedule, m *member) {
	used := byPlace(m.holds)
	if m.last != nil {
		for _, node := range m.last.Needs() {
			used = append(used, r.byNode[node])
		}
	}
	var needs []*member
	for _, node := range m.node.Needs() {
		needs = append(needs, r.byNode[node])
	}
	if m.goes || m.deletes() {
		// Members that are gone already pass the order on, as between a pool, its cluster and the network.
		for _, other := range slices.Concat(used, needs) {
			if other.goes || other.deletes() {
				s.Edge(deleteTask(m), deleteTask(other))
			}
		}
		return
	}
	for _, other := range used {
		_, kept := m.keeps[other]
		if other.deletes() && !kept && !slices.Contains(needs, other) && m.seen.Live != nil {
			s.Edge(applyTask(m), deleteTask(other))
		}
	}
}

func (s *schedule) deadlock(cycle []int) error {
	steps := make([]string, len(cycle))
	for i, task := range cycle {
		m, deletes := s.at(task)
		steps[i] = "applying " + m.node.Label
		if deletes {
			steps[i] = "deleting " + m.node.Label
		}
	}
	return fmt.Errorf("stack: %w: no order works, since %s waits for %s; make the change in two applies, or give the replacement a new name",
		gcpspec.ErrConflict, strings.Join(steps, " waits for "), steps[0])
}

// prepareReplacements keeps the gap between a delete and its create short, and makes sure that the
// create can follow: no delete of a group of linked replacements starts before all else that the group needs is done.
func (s *schedule) prepareReplacements() {
	var deletes []int
	for _, m := range s.members {
		if m.does(gcpspec.ActionReplace) {
			deletes = append(deletes, deleteTask(m))
		}
	}
	late := s.Reach(deletes, s.After)
	// Only what a replacement waits for holds it up, not what waits for the replacement.
	creates := make([]int, len(deletes))
	for i, task := range deletes {
		creates[i] = task + 1
	}
	needed := s.Reach(creates, s.Before)
	inGroup := func(task int) bool { return task < len(late) && late[task] && needed[task] }
	grouped := make([]bool, len(late))
	for _, first := range deletes {
		if !grouped[first] {
			s.gateGroup(first, inGroup, grouped)
		}
	}
}

func (s *schedule) gateGroup(first int, inGroup func(int) bool, grouped []bool) {
	var deletes, outside []int
	grouped[first] = true
	for todo := []int{first}; len(todo) > 0; todo = todo[1:] {
		task := todo[0]
		if m, isDelete := s.at(task); isDelete && m.does(gcpspec.ActionReplace) {
			deletes = append(deletes, task)
		}
		outside = append(outside, slices.DeleteFunc(slices.Clone(s.Before(task)), inGroup)...)
		for _, linked := range slices.Concat(s.Before(task), s.After(task)) {
			if inGroup(linked) && !grouped[linked] {
				grouped[linked], todo = true, append(todo, linked)
			}
		}
	}
	s.gate(outside, deletes)
}

func (s *schedule) gate(first, then []int) {
	gate := s.Add()
	for _, task := range first {
		s.Edge(task, gate)
	}
	for _, task := range then {
		s.Edge(gate, task)
	}
}

// removeLast lets a member that has left the stack outlive the creates of its kind, one of which may be
// its successor under a new name, unless something has to wait for its delete.
func (s *schedule) removeLast() {
	var applies []int
	creates := map[*kind.Def][]int{}
	for _, m := range s.members {
		if !m.goes {
			applies = append(applies, applyTask(m))
		}
		if m.does(gcpspec.ActionCreate) {
			creates[m.node.Def] = append(creates[m.node.Def], applyTask(m))
		}
	}
	awaited := s.Reach(applies, s.Before)
	removals := map[*kind.Def][]int{}
	for _, m := range s.members {
		if m.does(gcpspec.ActionDelete) && !awaited[deleteTask(m)] {
			removals[m.node.Def] = append(removals[m.node.Def], deleteTask(m))
		}
	}
	for def, deletes := range removals {
		s.gate(creates[def], deletes)
	}
}
