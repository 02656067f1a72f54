package compute

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// update is one way to change a live resource.
type update struct {
	method method
	// fields are the model paths that it changes. With none it always runs, as a kind.Update does.
	fields []string
	// theRest stands for every field that no other update names.
	theRest bool
	calls   func(writer) []kind.Call
}

// writer is an update at work.
type writer struct {
	*kind.Delta
	def    *kind.Def
	method method
}

// call addresses the update's method to the resource. Verb ends the URL, or is "".
func (w writer) call(httpMethod, verb string, body wire.Object) kind.Call {
	call := kind.Call{Method: httpMethod, Path: w.def.FullName(w.ID), Body: body, Address: w.method.address(w.ID, nil)}
	if verb != "" {
		call.Path += "/" + verb
	}
	if field := w.method.body(); field != nil {
		call.BodyField = field.Name()
	}
	return call
}

// guarded adds the resource's fingerprint to a call, if it has one, so that it fails if another writer came between.
func (w writer) guarded(call kind.Call, token string) []kind.Call {
	if fingerprint := w.Live.Body[token]; fingerprint != nil {
		call.Body = maps.Clone(call.Body)
		call.Body[token], call.Token = fingerprint, token
	}
	return []kind.Call{call}
}

func updateTable(def *kind.Def, updates []update) []kind.Update {
	unnamed := slices.DeleteFunc(def.Schema.Names(), func(name string) bool {
		return slices.ContainsFunc(updates, func(u update) bool { return slices.Contains(u.fields, name) })
	})
	table := make([]kind.Update, len(updates))
	for i, u := range updates {
		table[i] = kind.Update{Fields: u.fields, Calls: func(d *kind.Delta) []kind.Call { return u.calls(writer{d, def, u.method}) }}
		if u.theRest {
			table[i].Fields = unnamed
		}
	}
	return table
}

// when limits an update to the deltas for which applies is true.
func (u update) when(applies func(*kind.Delta) bool) update {
	calls := u.calls
	u.calls = func(w writer) []kind.Call {
		if !applies(w.Delta) {
			return nil
		}
		return calls(w)
	}
	return u
}

func (u update) unless(applies func(*kind.Delta) bool) update {
	return u.when(func(d *kind.Delta) bool { return !applies(d) })
}

// put sends the whole resource, with all that the model has no place for. It clears a field by leaving it out.
func put(m method) update {
	return update{method: m, theRest: true, calls: func(w writer) []kind.Call {
		return w.guarded(w.call(http.MethodPut, "", w.Next.Body), "fingerprint")
	}}
}

// patch sends a merge patch of those of the fields that changed. A null there removes a value.
func patch(m method, fields ...string) update {
	return update{method: m, fields: fields, calls: func(w writer) []kind.Call {
		body := wire.Object{}
		for _, field := range fields {
			if path := w.def.Schema.WirePath(field); w.Changed(field) && path != "" {
				wire.Set(body, path, wire.Replacing(wire.Get(w.Live.Body, path), wire.Get(w.Next.Body, path)))
			}
		}
		return w.guarded(w.call(http.MethodPatch, "", body), "fingerprint")
	}}
}

// setter is a method such as setUrlMap. It takes the one key, and clears it if that is left out.
func setter(m method, key string, fields ...string) update {
	return update{method: m, fields: fields, calls: func(w writer) []kind.Call {
		body := wire.Object{}
		if value := w.Next.Body[key]; value != nil {
			body[key] = value
		}
		return []kind.Call{w.call(http.MethodPost, "set"+strings.ToUpper(key[:1])+key[1:], body)}
	}}
}

// unscoped is for a global method whose route is older than the "global" segment.
func (u update) unscoped() update {
	calls := u.calls
	u.calls = func(w writer) []kind.Call {
		all := calls(w)
		for i := range all {
			all[i].Path = "projects/" + w.ID.Project + strings.TrimPrefix(all[i].Path, "projects/"+w.ID.Project+"/global")
		}
		return all
	}
	return u
}
