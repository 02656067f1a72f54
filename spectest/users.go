package spectest

import (
	"cmp"
	"maps"
	"slices"
)

// A user is a resource that refers to another. A node pool's record is its cluster's.
type user struct {
	name   string
	record *record
}

// A userIndex has the users of each Compute resource by its name, so that no read or delete has to
// search the store.
type userIndex map[string]map[user]bool

// set replaces what the index has for a record.
func (index userIndex) set(r *record, uses []use) {
	if slices.Equal(uses, r.uses) {
		return
	}
	for _, u := range r.uses {
		delete(index[u.target], user{u.user, r})
		if len(index[u.target]) == 0 {
			delete(index, u.target)
		}
	}
	for _, u := range uses {
		if index[u.target] == nil {
			index[u.target] = map[user]bool{}
		}
		index[u.target][user{u.user, r}] = true
	}
	r.uses = uses
}

// of returns the users of a resource, in order of name.
func (index userIndex) of(name string) []user {
	return slices.SortedFunc(maps.Keys(index[name]), byName)
}

func byName(a, b user) int { return cmp.Compare(a.name, b.name) }

// usersOf returns the users of a Compute resource, in order of name.
func (s *Server) usersOf(r *record) []user {
	users := s.users.of(r.name)
	if r.kind.collection == "addresses" {
		users = append(users, s.rulesOn(r)...)
		slices.SortFunc(users, byName)
	}
	return slices.Compact(users)
}
