package spectest

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/gcpspec/gcpspec/config"
)

// internalCode is the RPC code of a failed operation.
const internalCode = 13

// An operation is a write in progress, or the memory of one.
type operation struct {
	serial     int
	id         string
	verb       string // in the service's own words
	target     string
	record     *record
	total      int // the steps that it takes
	left       int
	due        time.Time // if set, the clock ends it and polls do not
	hold       *fault
	failure    string
	start, end string
	result     object // the resource as the operation left it, if the service reports that

	commit func() error
	revert func()
}

func (op *operation) done() bool { return op.end != "" }

// advance takes one step, and makes the change on the last.
func (op *operation) advance() {
	op.left = max(op.left-1, 0)
	if op.done() || op.left > 0 || !op.due.IsZero() || op.hold != nil && !op.hold.lifted {
		return
	}
	if op.failure == "" {
		if err := op.commit(); err != nil {
			op.failure = err.Error()
		}
	}
	if op.failure != "" {
		op.revert()
	}
	op.end, op.record.op = now(), nil
	if service := op.record.kind.service; service != config.Container && service != config.Compute {
		op.result = cloneObject(op.record.doc)
	}
}

// finishDue ends the timed operations whose time is up. Every look at the store
// begins with it, so they seem to end by themselves and no timer is needed.
func (s *Server) finishDue() {
	at := s.clock()
	for len(s.timed) > 0 && !s.timed[0].due.After(at) {
		s.timed[0].finish()
		s.timed = s.timed[1:]
	}
}

// finish skips the steps and the time that are left. A held operation still waits for its release.
func (op *operation) finish() {
	op.left, op.due = 0, time.Time{}
	op.advance()
}

// percent is the progress made. Only a finished operation has 100.
func (op *operation) percent() int {
	if op.done() {
		return 100
	}
	return min(100*(op.total-op.left)/op.total, 99)
}

const timestampLayout = "2006-01-02T15:04:05.000000Z"

func now() string { return time.Now().UTC().Format(timestampLayout) }

// begin puts a record in a transitional state. Unless the caller says
// otherwise, a failure puts the old state back.
func (s *Server) begin(c *call, r *record, verb, state string) *operation {
	s.serial++
	was := get(r.doc, r.kind.states.field)
	op := &operation{
		serial: s.serial,
		id:     fmt.Sprintf("operation-%08d", s.serial),
		verb:   verb,
		target: r.name,
		record: r,
		total:  s.settings.polls,
		left:   s.settings.polls,
		hold:   s.takeFault(c, holdOperation),
		start:  now(),
		revert: func() { r.setState(was) },
	}
	if f := s.takeFault(c, failOperation); f != nil {
		op.failure = f.reason
	}
	if s.settings.operationTime > 0 {
		op.due = s.clock().Add(s.settings.operationTime)
		s.timed = append(s.timed, op)
	}
	r.setState(state)
	r.op, s.operations[op.id] = op, op
	return op
}

// create stores doc as id in the collection that c addresses. The fields in
// assigned are the server's own, and are set once.
func (s *Server) create(c *call, k *kind, verb, id string, doc, assigned object) (*operation, error) {
	if err := checkID(id); err != nil {
		return nil, err
	}
	if locationOf(c.name) == "-" {
		return nil, errors.New(`the location "-" is only for lists`)
	}
	name := c.name + "/" + id
	if _, err := s.lookup(k.service, name); err == nil {
		return nil, alreadyExists(name)
	}
	doc, err := k.canonical(doc)
	if err != nil {
		return nil, err
	}
	for _, path := range k.outputs {
		set(doc, path, nil)
	}
	overlay(doc, assigned, 1)
	doc, err = k.settle(name, doc)
	if err != nil {
		return nil, err
	}
	r := &record{kind: k, name: name}
	if err := s.checkReferences(r, doc); err != nil {
		return nil, err
	}
	s.add(r, doc)
	op := s.begin(c, r, verb, k.states.creating)
	op.commit = func() error { r.setState(k.states.ready); return nil }
	op.revert = func() { s.discard(r) }
	return op, nil
}

// update checks a change now and makes it when the operation ends, on the
// document as it is then, so that a Server.Patch in between is not lost.
func (s *Server) update(c *call, r *record, verb string, change func(object) error) (*operation, error) {
	return s.updateTo(c, r, verb, func() (object, error) { return r.try(change) })
}

// updateTo is update with a function that returns the changed document, as it would be stored.
func (s *Server) updateTo(c *call, r *record, verb string, try func() (object, error)) (*operation, error) {
	changed, err := try()
	if err != nil {
		return nil, err
	}
	if err := s.checkReferences(r, changed); err != nil {
		return nil, err
	}
	op := s.begin(c, r, verb, r.kind.states.updating)
	op.commit = func() error {
		doc, err := try()
		if err == nil {
			s.store(r, doc)
			r.setState(r.kind.states.ready)
		}
		return err
	}
	return op, nil
}

// remove returns the handler that deletes a resource.
func (s *Server) remove(verb string) writer {
	return func(c *call) (*operation, error) {
		r, err := s.writable(c)
		if err != nil {
			return nil, err
		}
		if r.kind == metastoreService && isTrue(r.doc, "deletionProtection") {
			return nil, failedPrecondition("%s has deletion protection enabled", r.name)
		}
		if err := s.checkUnused(r); err != nil {
			return nil, err
		}
		op := s.begin(c, r, verb, r.kind.states.deleting)
		op.commit = func() error { s.discard(r); return nil }
		return op, nil
	}
}

// A writer starts an operation.
type writer func(*call) (*operation, error)

// write answers with the operation that w starts, or with the one that an
// earlier call with the same request id started.
func (s *Server) write(w writer) handler {
	return func(c *call) (object, error) {
		id, err := requestID(c)
		if err != nil {
			return nil, err
		}
		if op := s.requestIDs[key{c.service, id}]; op != nil {
			op.advance()
			return op.render(c), nil
		}
		op, err := w(c)
		if err != nil {
			return nil, err
		}
		if id != "" {
			s.requestIDs[key{c.service, id}] = op
		}
		return op.render(c), nil
	}
}

func requestID(c *call) (string, error) {
	id := cmp.Or(c.param("requestId"), text(c.body, "requestId"))
	switch {
	case id == "" || c.service == config.Container:
		return "", nil
	case c.service == config.EdgeContainer:
		if len(id) > 36 {
			return "", fmt.Errorf("requestId must be at most 36 characters, got %d", len(id))
		}
	default:
		if parsed, err := uuid.Parse(id); err != nil || parsed == uuid.Nil {
			return "", fmt.Errorf("requestId must be a UUID other than zero, got %q", id)
		}
	}
	return id, nil
}

func (s *Server) poll(c *call) (object, error) {
	op := s.operations[c.PathValue("operation")]
	if op == nil || !op.visibleTo(c) {
		return nil, notFound(c.name)
	}
	op.advance()
	return op.render(c), nil
}

func (op *operation) visibleTo(c *call) bool {
	project, location := projectOf(c.name), locationOf(c.name)
	return (c.service == op.record.kind.service || c.service == anyService) &&
		(project == projectOf(op.target) || project == projectNumber) &&
		(location == locationOf(op.target) || location == "-")
}

func (op *operation) render(c *call) object {
	switch op.record.kind.service {
	case config.Container:
		return gkeOperation(c, op)
	case config.Compute:
		return computeOperation(op)
	default:
		return longrunningOperation(c, op)
	}
}
