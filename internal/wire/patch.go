package wire

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// ItemNames says, for the list at a dotted path, which key best tells its items apart. If that key
// is no true identity, an item that changes it may still be the same item.
type ItemNames func(path string) (key string, isIdentity bool)

// Patch applies the difference between before and after to a copy of raw. Before and after hold
// only what a model knows, so whatever else Google put in raw survives an update.
func Patch(raw, before, after Object, names ItemNames) Object {
	return patcher{names}.object("", raw, before, after)
}

type patcher struct{ names ItemNames }

func (p patcher) object(path string, raw, before, after Object) Object {
	patched := make(Object, len(raw))
	maps.Copy(patched, raw)
	for key := range before {
		if _, kept := after[key]; !kept {
			delete(patched, key)
		}
	}
	for key, value := range after {
		switch value := value.(type) {
		case Object:
			patched[key] = p.object(fieldpath.Child(path, key), asObject(raw[key]), asObject(before[key]), value)
		case []any:
			rawList, _ := raw[key].([]any)
			beforeList, _ := before[key].([]any)
			patched[key] = p.list(fieldpath.Child(path, key), rawList, beforeList, value)
		default:
			if raw[key] == nil || before[key] != value {
				patched[key] = value
			}
		}
	}
	return patched
}

func asObject(value any) Object {
	object, _ := value.(Object)
	return object
}

// list keeps Google's form of every item that did not change, and patches each that did.
func (p patcher) list(path string, raw, before, after []any) []any {
	if len(raw) != len(before) || len(raw) == 0 {
		return after
	}
	patched := slices.Clone(after)
	pairs := newPairing(before, after)
	for i, j := range pairs.match(func(_ int, item any) string { return textOf(item) }) {
		patched[i] = raw[j]
	}
	if _, ofObjects := before[0].(Object); !ofObjects || pairs.done() {
		return patched
	}
	key, isIdentity := p.names(path)
	changed := pairs.match(func(_ int, item any) string { return textOf(Get(asObject(item), key)) })
	if !isIdentity {
		for i, j := range pairs.match(func(at int, _ any) string { return textOf(at) }) {
			if shareAValue(asObject(before[j]), asObject(after[i])) {
				changed[i] = j
			}
		}
	}
	for i, j := range changed {
		patched[i] = p.object(path, asObject(raw[j]), asObject(before[j]), asObject(after[i]))
	}
	return patched
}

// textOf is equal for equal values, since a tree's JSON has its keys in order.
func textOf(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func shareAValue(a, b Object) bool {
	for key, value := range a {
		if !IsZero(value) && textOf(value) == textOf(b[key]) {
			return true
		}
	}
	return false
}

// pairing matches the items of two lists, each at most once, over several rounds.
type pairing struct {
	before, after []any
	old, fresh    []int // the places in each that are still unmatched
}

func newPairing(before, after []any) *pairing {
	places := func(n int) []int {
		all := make([]int, n)
		for i := range all {
			all[i] = i
		}
		return all
	}
	return &pairing{before, after, places(len(before)), places(len(after))}
}

func (p *pairing) done() bool { return len(p.old) == 0 || len(p.fresh) == 0 }

// match pairs the unmatched items that have the same label. It maps places in after to places in before.
func (p *pairing) match(label func(at int, item any) string) map[int]int {
	waiting := map[string][]int{}
	for _, j := range p.old {
		text := label(j, p.before[j])
		waiting[text] = append(waiting[text], j)
	}
	pairs, taken := map[int]int{}, map[int]bool{}
	var left []int
	for _, i := range p.fresh {
		text := label(i, p.after[i])
		if queue := waiting[text]; len(queue) > 0 {
			pairs[i], taken[queue[0]], waiting[text] = queue[0], true, queue[1:]
		} else {
			left = append(left, i)
		}
	}
	p.old, p.fresh = slices.DeleteFunc(p.old, func(j int) bool { return taken[j] }), left
	return pairs
}

// Replacing returns the merge patch that turns one value into another: the new value, with a null for
// each key that an object in it no longer has.
func Replacing(old, next any) any {
	object, isObject := next.(Object)
	if !isObject {
		return next
	}
	patch := make(Object, len(object))
	for key := range asObject(old) {
		patch[key] = nil
	}
	for key, value := range object {
		patch[key] = Replacing(asObject(old)[key], value)
	}
	return patch
}
