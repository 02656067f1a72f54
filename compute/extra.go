package compute

import (
	"net/http"
	"strings"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// extraCalls updates a setting that no field holds: by the kind's PUT, or else by its PATCH.
func extraCalls(def *kind.Def, updates []update) func(*kind.Delta, wire.Leaf) []kind.Call {
	return func(d *kind.Delta, leaf wire.Leaf) []kind.Call {
		for _, u := range updates {
			if u.theRest {
				return u.calls(writer{d, def, u.method})
			}
		}
		for _, u := range updates {
			if u.method.isPatch() {
				w, key := writer{d, def, u.method}, leaf.Keys[0]
				return w.guarded(w.call(http.MethodPatch, "", wire.Object{key: wire.Replacing(d.Live.Body[key], d.Next.Body[key])}), "fingerprint")
			}
		}
		return nil
	}
}

func (m method) isPatch() bool {
	return m.request != nil && strings.HasPrefix(string(m.request.Descriptor().Name()), "Patch")
}
