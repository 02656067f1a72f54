// Package model is the reflective mapper. Following a model's schema, it encodes, decodes, clones,
// merges and compares values of that type.
package model

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Mapper is what one service adds to its models' tags.
type Mapper struct {
	forms map[string]Form
	hooks map[*schema.Struct]Hook
}

// Form describes a string that has several spellings and is not a reference.
type Form struct {
	// Send returns the spelling for the wire. If nil, the string goes as it is.
	Send func(id ref.ID, value string) string
	// Same reports whether a live value satisfies a wanted one, both as Send spells them.
	// If nil, they have to be equal.
	Same func(live, want string) bool
}

// Hook is the irregular part of one type's mapping. It runs after the regular part.
type Hook struct {
	on     *schema.Struct
	encode func(model any, object wire.Object, id ref.ID)
	decode func(model any, object wire.Object)
	lift   func(wire.Object)
}

// HookOn returns the Hook for T. Either function may be nil.
func HookOn[T any](encode func(*T, wire.Object, ref.ID), decode func(*T, wire.Object)) Hook {
	hook := Hook{on: schema.For[T]()}
	if encode != nil {
		hook.encode = func(model any, object wire.Object, id ref.ID) { encode(model.(*T), object, id) }
	}
	if decode != nil {
		hook.decode = func(model any, object wire.Object) { decode(model.(*T), object) }
	}
	return hook
}

// Lifting returns the hook with a function that runs before decoding, to move values from the older
// places where Google may report them to the ones that the tags name.
func (h Hook) Lifting(lift func(wire.Object)) Hook {
	h.lift = lift
	return h
}

// NewMapper returns a Mapper with the given forms and those that every service needs.
func NewMapper(forms map[string]Form, hooks ...Hook) *Mapper {
	m := &Mapper{hooks: map[*schema.Struct]Hook{}, forms: map[string]Form{
		"path":     {Same: ref.Same},
		"project":  {Same: ref.SameProject},
		"fold":     {Same: strings.EqualFold},
		"time":     {Same: sameInstant},
		"duration": {Same: sameDuration},
	}}
	maps.Copy(m.forms, forms)
	for _, hook := range hooks {
		m.hooks[hook.on] = hook
	}
	return m
}

// Verify reports each form that a model names and the mapper lacks.
func (m *Mapper) Verify(root *schema.Struct) error {
	var errs []error
	root.Walk(func(s *schema.Struct, f *schema.Field) {
		if _, known := m.forms[f.Form]; f.Form != "" && !known {
			errs = append(errs, fmt.Errorf("%s.%s: the form %q is unknown", s.Type, f.Name, f.Form))
		}
	})
	return errors.Join(errs...)
}

// spell returns a string as it is sent.
func (m *Mapper) spell(f *schema.Field, id ref.ID, value string) string {
	switch {
	case value == "":
		return value
	case f.Ref != nil:
		return f.Ref.Send(id, value)
	case f.Form != "" && m.forms[f.Form].Send != nil:
		return m.forms[f.Form].Send(id, value)
	default:
		return value
	}
}

// same reports whether a live value, as text, satisfies a wanted one.
func (m *Mapper) same(f *schema.Field, id ref.ID, live, want string) bool {
	if live == want || live == "" {
		return live == want
	}
	if f.Ref != nil {
		return f.Ref.Same(id, live, want)
	}
	live, want = m.spell(f, id, live), m.spell(f, id, want)
	same := m.forms[f.Form].Same
	return live == want || (same != nil && same(live, want))
}

// bucket returns text that is equal for any two values that same accepts, so that a search can skip the rest.
func (m *Mapper) bucket(f *schema.Field, id ref.ID, value string) string {
	switch {
	case f.Ref != nil && !f.Ref.IP:
		return ref.Base(value)
	case f.Ref != nil || m.forms[f.Form].Same != nil:
		return ""
	default:
		return m.spell(f, id, value)
	}
}

func sameInstant(a, b string) bool {
	x, errA := time.Parse(time.RFC3339Nano, a)
	y, errB := time.Parse(time.RFC3339Nano, b)
	return errA == nil && errB == nil && x.Equal(y)
}

func sameDuration(a, b string) bool {
	x, errA := time.ParseDuration(a)
	y, errB := time.ParseDuration(b)
	return errA == nil && errB == nil && x == y
}
