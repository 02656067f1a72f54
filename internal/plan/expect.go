package plan

import (
	"cmp"
	"encoding/json"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// A saved plan is never replayed. It is a bound on the fresh one, which may ask for all of it or for
// what a stopped apply has left of it, and for nothing else.

// comparison is one fresh plan beside the saved one.
type comparison struct {
	saved  *options.Saved
	fresh  *Plan
	ledger *Ledger
	moved  []string
}

// beyondSaved returns the refusal for a plan that asks for more than the saved one, or nil.
func (g *Goal) beyondSaved(p *Plan, ledger *Ledger) *Refusal {
	saved := g.Options.Saved
	if saved == nil {
		return nil
	}
	c := comparison{saved, p, ledger, g.Options.Member.Moved}
	name := g.Def.FullName(model.IDOf(g.Want))
	switch {
	case saved.Resource != name || saved.Kind != g.Def.Name:
		return refuse(Stale, "it is for the %q named %q", saved.Kind, saved.Resource)
	case p.Action == None, p.Action == Update && c.onlyMovesBack():
		return nil
	case !slices.Contains(remainsOf[Action(saved.Action)], p.Action):
		return refuse(Stale, "its action is %q, and the action needed now is %q", saved.Action, p.Action)
	case p.Action == Create:
		return c.otherCall()
	}
	return cmp.Or(c.otherChange(), c.otherCall())
}

// remainsOf lists the actions that can be left of a plan, wherever it was stopped.
var remainsOf = map[Action][]Action{
	Create:  {Create, Update},
	Update:  {Update},
	Replace: {Replace, Create, Update},
	Delete:  {Delete},
}

// otherCall holds each create to its saved body, and each delete to the very resource that was read then.
func (c comparison) otherCall() *Refusal {
	for _, call := range c.fresh.Calls {
		if !call.Creates && !call.Deletes() && c.fresh.Action == Update {
			continue
		}
		what := cmp.Or(call.Part, "the resource")
		saved := c.savedCall(call)
		switch {
		case call.Deletes() && c.finishesCreate(call):
		case saved == nil && call.Deletes():
			return refuse(Stale, "it does not delete %s", what)
		case saved == nil:
			return refuse(Stale, "it does not create %s with these settings", what)
		case call.Deletes() && !kind.SameInstance(saved.Instance, call.Instance):
			return refuse(Stale, "%s has been created anew since, so it is not the one that the plan deletes", what)
		}
	}
	return nil
}

// finishesCreate reports whether a delete is of a part that Google adds to a new resource, and which is as Google left it.
func (c comparison) finishesCreate(call kind.Call) bool {
	needsConsent := func(change model.Change) bool { return change.Part == call.Part && change.Replace }
	return call.Part != whole && c.savedCreates() && c.savedCall(call) != nil && !slices.ContainsFunc(c.fresh.Changes, needsConsent)
}

func (c comparison) savedCreates() bool {
	return Action(c.saved.Action) == Create || Action(c.saved.Action) == Replace
}

func (c comparison) savedCall(call kind.Call) *options.SavedCall {
	body := canonical(model.JSON(call.WithoutToken()))
	for i, saved := range c.saved.Calls {
		if saved.Method != call.Method || !isAddressOf(saved.URL, call) {
			continue
		}
		savedBody, _ := wire.Parse(saved.Body)
		if call.Body == nil || canonical(model.JSON(wire.Without(savedBody, call.Token))) == body {
			return &c.saved.Calls[i]
		}
	}
	return nil
}

// isAddressOf lets a final * stand for the rest of the name of a part that Google had yet to make.
func isAddressOf(savedURL string, call kind.Call) bool {
	address := call.Version + call.Path
	stem, unnamed := strings.CutSuffix(savedURL, "*")
	if !unnamed || call.Part == whole {
		return strings.HasSuffix(savedURL, address)
	}
	collection, name := path.Split(address)
	savedCollection, start := path.Split(stem)
	return strings.HasSuffix(savedCollection, collection) && strings.HasPrefix(name, start)
}

func (c comparison) otherChange() *Refusal {
	byField := make(map[string][]model.Change, len(c.saved.Changes))
	for _, change := range c.saved.Changes {
		byField[change.Field] = append(byField[change.Field], change)
	}
	var other []model.Change
	for _, change := range c.fresh.Changes {
		shown := slices.ContainsFunc(byField[change.Field], func(saved model.Change) bool { return c.shows(saved, change) })
		if !shown && !c.wasMoved(change) && (change.Replace || !c.belongsToCreate(change)) {
			other = append(other, change)
		}
	}
	if len(other) == 0 {
		return nil
	}
	return refuse(Stale, "it lacks the change that is needed now to %s", fieldList(other))
}

// wasMoved reports whether a change differs from the saved plan through the stack's own work on the parent.
func (c comparison) wasMoved(change model.Change) bool {
	return !change.Replace && kind.Touches(change, c.moved)
}

func (c comparison) onlyMovesBack() bool {
	return !slices.ContainsFunc(c.fresh.Changes, func(change model.Change) bool { return !c.wasMoved(change) })
}

func (c comparison) shows(saved, fresh model.Change) bool {
	if saved.Item != fresh.Item || canonical(saved.To) != canonical(fresh.To) {
		return false
	}
	if (fresh.Replace && !saved.Replace) || (fresh.Part != whole && fresh.Part != saved.Part) {
		return false
	}
	return canonical(saved.From) == canonical(fresh.From) || c.takesSeveralCalls(fresh)
}

// takesSeveralCalls reports whether a setting can be half way between its saved values.
func (c comparison) takesSeveralCalls(change model.Change) bool {
	count := 0
	for _, call := range c.saved.Calls {
		if kind.Touches(change, call.Fields) {
			count++
		}
	}
	return count > 1
}

// belongsToCreate reports whether a change only completes something that the saved plan creates.
func (c comparison) belongsToCreate(change model.Change) bool {
	if c.fresh.Action != Update {
		return false
	}
	if c.ledger.Made() || kind.Touches(change, c.ledger.madeFields) {
		return true
	}
	// Another run may have made it, or a stranger. Only the calls that were foreseen are safe for both.
	isNew := c.savedCreates() && !slices.ContainsFunc(c.saved.Calls, c.deletesWhatWasRead)
	carried := false
	for _, call := range c.fresh.Calls {
		if !kind.Touches(change, call.Fields) {
			continue
		}
		if c.savedCall(call) == nil || (!isNew && !call.Creates) {
			return false
		}
		carried = true
	}
	return carried
}

func (c comparison) deletesWhatWasRead(call options.SavedCall) bool {
	return call.Method == http.MethodDelete && kind.SameInstance(call.Instance, c.fresh.Instance)
}

// canonical undoes whatever storing a value has done to its spaces, escapes and order of keys.
func canonical(value json.RawMessage) string {
	if len(value) == 0 {
		return "null"
	}
	wrapped, err := wire.Parse(slices.Concat([]byte(`{"value":`), value, []byte("}")))
	if err != nil {
		return string(value)
	}
	return string(model.JSON(wrapped["value"]))
}
