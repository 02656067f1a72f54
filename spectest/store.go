package spectest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/config"
)

// A kind is what the store must know about one type of resource.
type kind struct {
	service    config.Service
	collection string
	schema     schema      // nil for Compute, whose protos are too big to link
	compute    *collection // nil for the other services
	states     states
	// outputs are the fields that a write cannot set.
	outputs []string
	// immutable are the fields that a masked update must not change.
	immutable []string
	// restOnly are the paths of the fields that the API has and schema lacks.
	restOnly []string
	// allow, if set, refuses a masked update for a reason that immutable cannot express.
	allow func(old, doc object) error
	// fill adds defaults and rewrites references after every write.
	fill func(name string, doc object) error
	// seal, if set, recomputes the fields that derive from others. Unlike fill
	// it also follows Server.Patch.
	seal func(name string, doc object)
}

// states names a kind's status field and its values. Compute has none.
type states struct{ field, creating, ready, updating, deleting string }

type key struct {
	service config.Service
	name    string
}

// A record is a stored resource. GKE node pools live inside their cluster's.
type record struct {
	kind *kind
	name string
	doc  object
	op   *operation // the write in progress
	// owner is the resource that this one came with, and goes with.
	owner *record
	owned []*record
	uses  []use // what Server.users has for it
}

func (r *record) key() key { return key{r.kind.service, r.name} }

func (r *record) setState(state any) {
	if r.kind.states.field != "" {
		set(r.doc, r.kind.states.field, state)
	}
}

func (k *kind) canonical(doc object) (object, error) {
	if k.schema == nil {
		return k.compute.message().canonicalMessage(doc)
	}
	return canonical(k.schema, doc)
}

// settle returns doc as it would be stored.
func (k *kind) settle(name string, doc object) (object, error) {
	doc, err := k.canonical(doc)
	if err != nil {
		return nil, err
	}
	if err := k.fill(name, doc); err != nil {
		return nil, err
	}
	return k.sealed(name, doc)
}

func (k *kind) sealed(name string, doc object) (object, error) {
	doc, err := k.canonical(doc)
	if err != nil || k.seal == nil {
		return doc, err
	}
	k.seal(name, doc)
	return k.canonical(doc)
}

// try returns what a change would make of the record, and leaves it as it is.
func (r *record) try(change func(object) error) (object, error) {
	doc := cloneObject(r.doc)
	if err := change(doc); err != nil {
		return nil, err
	}
	return r.kind.settle(r.name, doc)
}

// add puts a new resource in the store.
func (s *Server) add(r *record, doc object) {
	s.records[r.key()] = r
	if r.owner != nil {
		r.owner.owned = append(r.owner.owned, r)
	}
	s.store(r, doc)
}

// store gives a resource a new document. Any change to a reference has to come this way.
func (s *Server) store(r *record, doc object) {
	r.doc = doc
	if s.records[r.key()] == r && r.owner == nil {
		s.users.set(r, slices.Concat(usesOf(r, doc), numberUses(r)))
	}
}

// discard forgets a resource, those under it and a network's default route.
func (s *Server) discard(r *record) {
	if s.records[r.key()] != r {
		return // went with its parent, and the name may be in use again
	}
	delete(s.records, r.key())
	s.users.set(r, nil)
	for _, other := range r.owned {
		s.discard(other)
	}
	if r.kind.service == config.Compute {
		return // has no resource under another
	}
	prefix := r.name + "/"
	for k, other := range s.records {
		if k.service == r.kind.service && strings.HasPrefix(k.name, prefix) {
			s.discard(other)
		}
	}
}

// lookup finds a resource, after advancing the operation that it is in.
func (s *Server) lookup(service config.Service, name string) (*record, error) {
	if r := s.records[key{service, name}]; r != nil && r.op != nil {
		r.op.advance()
	}
	if r := s.records[key{service, name}]; r != nil {
		return r, nil
	}
	return nil, notFound(name)
}

// writable finds the resource that a call addresses, unless it is busy.
func (s *Server) writable(c *call) (*record, error) {
	r, err := s.lookup(c.service, c.name)
	if err == nil && r.op != nil {
		return nil, busy(r.op)
	}
	return r, err
}

func (s *Server) read(c *call) (object, error) {
	r, err := s.lookup(c.service, c.name)
	if err != nil {
		return nil, err
	}
	return c.encode(r.kind.schema, r.doc), nil
}

// find returns the reachable resources of a kind whose names begin with the
// segments of pattern, in order. A "-" in it matches any segment.
func (s *Server) find(k *kind, pattern string) []*record {
	var found []*record
	for _, r := range s.records {
		if r.kind == k && within(r.name, pattern) && !slices.Contains(s.unreachable, locationOf(r.name)) {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b *record) int { return strings.Compare(a.name, b.name) })
	return found
}

// list is find for a list call, which counts as a read of each resource.
func (s *Server) list(k *kind, pattern string) []*record {
	return slices.DeleteFunc(s.find(k, pattern), func(r *record) bool {
		_, err := s.lookup(k.service, r.name)
		return err != nil
	})
}

func within(name, pattern string) bool {
	have, want := strings.Split(name, "/"), strings.Split(pattern, "/")
	return len(have) >= len(want) &&
		slices.EqualFunc(have[:len(want)], want, func(h, w string) bool { return w == "-" || h == w })
}

// Resource returns the JSON that the server holds for a resource, with enums by
// name. The name is the path after the endpoint, such as
// "projects/p/locations/l/clusters/c/nodePools/n" or
// "projects/p/global/healthChecks/h". It is not logged and advances no operation.
func (s *Server) Resource(service config.Service, name string) (json.RawMessage, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, _, part, err := s.locate(service, name)
	if err != nil {
		return nil, err
	}
	if service == config.Compute {
		part = s.views(r)[0]
	}
	return json.Marshal(part)
}

// Patch applies a JSON merge patch (RFC 7386) to a resource, named as for
// [Server.Resource], as if another tool or Google had changed it. It may set
// outputs, and fields and enum values that no schema has. No defaults are added,
// but fingerprints and fields that mirror others, such as a GKE cluster's
// nodeConfig, are recomputed.
func (s *Server) Patch(service config.Service, name, patch string) error {
	changes, err := parseObject([]byte(patch))
	if err != nil {
		return fmt.Errorf("spectest: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r, whole, part, err := s.locate(service, name)
	if err != nil {
		return err
	}
	mergePatch(part, changes)
	whole, err = r.kind.sealed(r.name, whole)
	if err != nil {
		return fmt.Errorf("spectest: %w", err)
	}
	s.store(r, whole)
	return nil
}

// locate returns a record, a copy of its document, and the part of that copy
// which name addresses. The two differ for a GKE node pool.
func (s *Server) locate(service config.Service, name string) (r *record, whole, part object, err error) {
	s.finishDue()
	owner, pool, isPool := name, "", false
	if service == config.Container {
		owner, pool, isPool = strings.Cut(name, "/nodePools/")
	}
	r = s.records[key{service, owner}]
	if r != nil {
		whole = cloneObject(r.doc)
		part = whole
		if isPool {
			part = findPool(whole, pool)
		}
	}
	if part == nil {
		return nil, nil, nil, fmt.Errorf("spectest: %w", notFound(name))
	}
	return r, whole, part, nil
}
