package model

import (
	"reflect"
	"strings"
	"time"

	"github.com/gcpspec/gcpspec/internal/wire"
)

// Mapper is what one service adds to its models' tags.
type Mapper struct {
	forms map[string]Form
	hooks map[*Struct]Hook
}

// Form describes a string that has several spellings.
type Form struct {
	// Send returns the spelling for the wire. If nil, the string goes as it is.
	Send func(id ID, value string) string
	// Same reports whether a live value satisfies a wanted one, both as Send spells them.
	// If nil, they are compared as references.
	Same func(live, want string) bool
}

// Hook is the irregular part of one type's mapping. It runs after the regular part.
type Hook struct {
	on     *Struct
	encode func(model any, object wire.Object, id ID)
	decode func(model any, object wire.Object)
	lift   func(wire.Object)
}

// HookOn returns the Hook for T. Either function may be nil.
func HookOn[T any](encode func(*T, wire.Object, ID), decode func(*T, wire.Object)) Hook {
	hook := Hook{on: PlanOf(reflect.TypeFor[T]())}
	if encode != nil {
		hook.encode = func(model any, object wire.Object, id ID) { encode(model.(*T), object, id) }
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
	m := &Mapper{hooks: map[*Struct]Hook{}, forms: map[string]Form{
		"ref":        {},
		"network":    GlobalRef("networks"),
		"subnetwork": RegionalRef("subnetworks"),
		"project":    {Same: SameProject},
		"fold":       {Same: strings.EqualFold},
		"time":       {Same: sameInstant},
		"duration":   {Same: sameDuration},
	}}
	for name, form := range forms {
		m.forms[name] = form
	}
	for _, hook := range hooks {
		m.hooks[hook.on] = hook
	}
	return m
}

func (m *Mapper) spell(f *Field, id ID, value string) string {
	if f.Form == "" || value == "" {
		return value
	}
	form, ok := m.forms[f.Form]
	if !ok {
		panic("gcpspec: field " + f.Name + " has the unknown form " + f.Form)
	}
	if form.Send == nil {
		return value
	}
	return form.Send(id, value)
}

func (m *Mapper) same(f *Field, id ID, live, want string) bool {
	if live == want || f.Form == "" || live == "" {
		return live == want
	}
	same := m.forms[f.Form].Same
	if same == nil {
		same = SameRef
	}
	return same(m.spell(f, id, live), m.spell(f, id, want))
}

// GlobalRef is the Form of a reference to a global Compute resource.
func GlobalRef(collection string) Form {
	return Form{Send: func(id ID, ref string) string { return ExpandRef(ref, id.Project, "global/"+collection) }}
}

// RegionalRef is the Form of a reference to a Compute resource in the same region.
func RegionalRef(collection string) Form {
	return Form{Send: func(id ID, ref string) string {
		return ExpandRef(ref, id.Project, "regions/"+id.Region()+"/"+collection)
	}}
}

// ExpandRef turns a name, a partial path or a URL into "projects/...".
func ExpandRef(ref, project, collection string) string {
	switch ref = Relative(ref); {
	case strings.HasPrefix(ref, "projects/"):
		return ref
	case strings.Contains(ref, "/"):
		return "projects/" + project + "/" + ref
	default:
		return "projects/" + project + "/" + collection + "/" + ref
	}
}

// SameRef reports whether two references can name the same resource. A bare name matches any path
// that ends in it.
func SameRef(a, b string) bool {
	as, bs := strings.Split(Relative(a), "/"), strings.Split(Relative(b), "/")
	if len(as) == 1 || len(bs) == 1 {
		return as[len(as)-1] == bs[len(bs)-1]
	}
	if len(as) != len(bs) {
		return false
	}
	for i := range as {
		if as[i] != bs[i] && (i != 1 || !SameProject(as[i], bs[i])) {
			return false
		}
	}
	return true
}

// SameProject lets a project number match any project id: telling which id it stands for
// would take a call to another API.
func SameProject(a, b string) bool {
	return a == b || (a != "" && b != "" && isNumber(a) != isNumber(b))
}

func isNumber(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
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
