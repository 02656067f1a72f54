package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
)

// mostRounds limits the calls for one purpose, where each has another body. That happens beside
// other writers, and would go on for ever if Google rewrote a value at every write.
const mostRounds = 10

// whole is the Part that stands for the resource itself.
const whole = ""

// Ledger remembers what one verb has done to one resource. A fresh plan says what is needed now;
// only the ledger can tell that this was tried already, or that it would undo the verb's own work.
// The zero value is ready for use.
type Ledger struct {
	parts map[string]*part
	// done holds the Key of each call that succeeded and has been in every plan since.
	done   map[string]bool
	rounds map[string]int // by purpose
	owed   *kind.Call     // a call that later plans lack
	// madeFields are the model paths of the children that the verb has created.
	madeFields []string
	// madeInstance is the resource as it was first read after the verb's create.
	madeInstance string
}

// part is the history of the resource, or of one of its children.
type part struct {
	instance  string // as first seen
	replacing bool   // a delete was chosen, with a create to follow
	deleted   bool
	attempted bool // a create was sent, and may have worked
	made      bool
}

func (l *Ledger) part(name, instance string) *part {
	if l.parts == nil {
		l.parts = map[string]*part{}
	}
	if l.parts[name] == nil {
		l.parts[name] = &part{instance: instance}
	}
	return l.parts[name]
}

// Made reports whether the verb has created the resource.
func (l *Ledger) Made() bool { return l.parts[whole] != nil && l.parts[whole].made }

// AssumeMade stands for a create that another ledger has on record.
func (l *Ledger) AssumeMade() { l.part(whole, "").made = true }

// Admit takes note of a fresh plan, and refuses it if it deletes what this verb must not, with or without consent.
func (l *Ledger) Admit(p *Plan) *Refusal {
	resource := l.part(whole, p.Instance)
	if p.Action == Delete && resource.deleted && !kind.SameInstance(resource.instance, p.Instance) {
		// Ours is gone, and this one is somebody else's.
		*p = Plan{Action: None}
	}
	if resource.made && p.Instance != "" {
		l.madeInstance = cmp.Or(l.madeInstance, p.Instance)
		if p.Action != None && !kind.SameInstance(l.madeInstance, p.Instance) {
			// What a verb may do to its own new resource takes neither consent nor an owner's label.
			return refuse(Superseded, "someone else has created the resource anew since it was made")
		}
	}
	l.noteGaps(p)
	for _, call := range p.Calls {
		if !call.Deletes() || call.Shifting { // A later plan has it with an Instance that will last.
			continue
		}
		if refusal := l.admitDelete(p, call); refusal != nil {
			return refusal
		}
		if call.Part == whole {
			break // The calls after it are for the new resource.
		}
	}
	return nil
}

func (l *Ledger) admitDelete(p *Plan, call kind.Call) *Refusal {
	if p.Action == Create {
		return nil // It will be planned again, from a read.
	}
	causes := slices.DeleteFunc(slices.Clone(p.Changes), func(c model.Change) bool {
		return c.Part != call.Part || (call.Part == whole && !c.Replace)
	})
	destructive := slices.ContainsFunc(causes, func(c model.Change) bool { return c.Replace })
	target, name := l.part(call.Part, call.Instance), cmp.Or(call.Part, "the resource")
	switch {
	case len(causes) == 0 && p.Action != Delete:
		return refuse(NeedsConsent, "a call would delete %s, which no change shows", name)
	case destructive && (target.attempted || l.parts[whole].attempted):
		return refuse(NotConverged, "it was just created, but Google reports another value for %s, which only a replacement could change", fieldList(causes))
	case !kind.SameInstance(target.instance, call.Instance):
		return refuse(Superseded, "someone else has created %s since it was first read, so it was not deleted", name)
	case target.deleted:
		return refuse(NotConverged, "the delete succeeded, but Google still reports %s", name)
	}
	return nil
}

// noteGaps finds which replacements are between their delete and their create.
func (l *Ledger) noteGaps(p *Plan) {
	for name, history := range l.parts {
		if history.replacing {
			at := slices.IndexFunc(p.Calls, func(c kind.Call) bool { return c.Part == name && (c.Creates || c.Deletes()) })
			history.replacing = at >= 0
			history.deleted = history.deleted || (at >= 0 && p.Calls[at].Creates)
		}
	}
}

// Gaps names what has been deleted for a replacement and not created again.
func (l *Ledger) Gaps() []string {
	var gaps []string
	for _, name := range slices.Sorted(maps.Keys(l.parts)) {
		if history := l.parts[name]; history.replacing && history.deleted && !history.made {
			gaps = append(gaps, cmp.Or(name, "resource"))
		}
	}
	return gaps
}

// Next returns the call to make now, of a plan that was admitted. It returns neither a call nor a
// refusal if nothing is left to do.
func (l *Ledger) Next(p *Plan) (*kind.Call, *Refusal) {
	calls := p.Calls
	if l.owed != nil && (p.Action == Update || p.Action == None) && !slices.ContainsFunc(calls, l.isOwed) {
		calls = slices.Insert(slices.Clone(calls), 0, *l.owed)
	}
	l.forgetEffective(calls)
	// A call that had no effect is passed over, so that one stubborn setting does not hold back the rest.
	next := slices.IndexFunc(calls, func(c kind.Call) bool { return !l.done[c.Key()] && l.rounds[purpose(c)] < mostRounds })
	switch {
	case next < 0 && p.Action == None:
		return nil, nil
	case next != 0 && p.Action == Create:
		return nil, refuse(NotConverged, "the create succeeded, but Google does not report the resource")
	case next < 0 || (next > 0 && calls[next].Deletes()): // A delete may rely on all before it.
		return nil, refuse(NotConverged, "every call succeeded, but Google still reports another value for %s", fieldList(p.Changes))
	}
	call, later := &calls[next], calls[next+1:]
	if len(later) > 0 && later[0].Unseen {
		l.owed = &later[0]
	}
	if call.Deletes() {
		l.parts[call.Part].replacing = slices.ContainsFunc(later, func(c kind.Call) bool { return c.Creates && c.Part == call.Part })
	}
	return call, nil
}

// Following returns the call after one that has just succeeded, if a read of its Basis is enough to justify it.
func (l *Ledger) Following(p *Plan, made *kind.Call) *kind.Call {
	for i := range len(p.Calls) - 1 {
		if &p.Calls[i] != made {
			continue
		}
		call, later := &p.Calls[i+1], p.Calls[i+2:]
		isPlain := l.owed == nil && (len(later) == 0 || !later[0].Unseen) && !l.done[call.Key()] && l.rounds[purpose(*call)] < mostRounds
		if isPlain && made.Basis != nil && call.Basis != nil && call.Basis.ID != made.Basis.ID {
			return call
		}
	}
	return nil
}

func (l *Ledger) isOwed(call kind.Call) bool { return l.owed != nil && call.Key() == l.owed.Key() }

// forgetEffective lets a call that worked be made again, should another write undo it.
func (l *Ledger) forgetEffective(planned []kind.Call) {
	if len(l.done) == 0 {
		return
	}
	still := map[string]bool{}
	for _, call := range planned {
		if key := call.Key(); l.done[key] {
			still[key] = true
		}
	}
	l.done = still
}

func purpose(c kind.Call) string { return c.Method + " " + c.Path + " " + strings.Join(c.Fields, ",") }

// Attempted records a call that may have been made.
func (l *Ledger) Attempted(call kind.Call) {
	if call.Creates {
		l.part(call.Part, "").attempted = true
	}
	if call.Creates && call.Part == whole {
		l.madeInstance = ""
	}
}

// Succeeded records a call whose operation ended well.
func (l *Ledger) Succeeded(call kind.Call) {
	if l.done == nil {
		l.done = map[string]bool{}
	}
	if l.rounds == nil {
		l.rounds = map[string]int{}
	}
	l.done[call.Key()] = true
	l.rounds[purpose(call)]++
	if l.isOwed(call) {
		l.owed = nil
	}
	switch {
	case call.Creates:
		history := l.part(call.Part, "")
		history.attempted, history.made = true, true
		l.madeFields = append(l.madeFields, call.Fields...)
	case call.Deletes():
		l.part(call.Part, call.Instance).deleted = true
	}
}

// ForgetUpdates lets every call but a delete be made again.
func (l *Ledger) ForgetUpdates() { l.done, l.rounds = nil, nil }
