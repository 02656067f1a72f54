package stack

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// Stack is a set of resources that are checked and applied together. It holds the caller's own
// models and never changes them: each method works on copies of them as they then are.
// It is safe for concurrent use while nobody edits them. A nil Stack has no members.
type Stack struct {
	members  []gcpspec.Resource
	defaults []Option
}

// New returns the stack of the given models, in any order. A reference finds its member by name, path
// or URL. A resource that no member stands for is left alone.
func New(members ...gcpspec.Resource) *Stack { return &Stack{members: slices.Clone(members)} }

// Members returns the models, as they were given.
func (s *Stack) Members() []gcpspec.Resource {
	if s == nil {
		return nil
	}
	return slices.Clone(s.members)
}

// Using returns a stack of the same members whose every method takes these options before its own.
func (s *Stack) Using(opts ...Option) *Stack {
	if s == nil {
		s = &Stack{}
	}
	return &Stack{members: s.members, defaults: slices.Concat(s.defaults, opts)}
}

// snapshot is a stack as one call sees it.
type snapshot struct {
	*graph.Graph
	*settings
	// given are the caller's models, in the order of the graph's.
	given []gcpspec.Resource
}

// snapshot links copies of the members, with the defaults of a config that may be nil.
func (s *Stack) snapshot(cfg *config.Config, opts []Option) (*snapshot, error) {
	s = s.Using(opts...)
	settings, err := collect(s.defaults)
	if err != nil {
		return nil, err
	}
	members, byGiven := make([]*graph.Member, len(s.members)), make(map[gcpspec.Resource]*graph.Member, len(s.members))
	for i, r := range s.members {
		def, err := definitionOf(r)
		if err != nil {
			return nil, fmt.Errorf("stack: member %d: %w", i, err)
		}
		values, err := settings.valuesFor(r)
		if err != nil {
			return nil, err
		}
		members[i] = &graph.Member{Model: gcpspec.Resolve(r, cfg), Def: def, Doubtful: values.Check.Unknown}
		byGiven[r] = members[i]
	}
	for r, earlier := range settings.after {
		for _, other := range earlier {
			if byGiven[r] == nil || byGiven[other] == nil {
				return nil, errors.New("stack: After was given a model that is no member")
			}
			byGiven[r].After = append(byGiven[r].After, byGiven[other])
		}
	}
	return &snapshot{graph.New(members), settings, s.members}, nil
}

func definitionOf(r gcpspec.Resource) (*kind.Def, error) {
	v := reflect.ValueOf(r)
	if !v.IsValid() || (v.Kind() == reflect.Pointer && v.IsNil()) {
		return nil, errors.New("the resource is nil")
	}
	def := resource.Def(r.ResourceKind())
	if def == nil || v.Type() != reflect.PointerTo(def.Schema.Type) {
		return nil, fmt.Errorf("%T is not a model of this library; pass the model itself", r)
	}
	return def, nil
}

func modelOf(m *graph.Member) gcpspec.Resource { return m.Model.(gcpspec.Resource) }
