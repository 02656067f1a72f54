package gcpspec

import (
	"crypto/sha256"
	"maps"
	"sync"
	"time"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/rest"
)

// patience is how long an update that had no effect is not sent again.
const patience = time.Hour

// memory is what the steps towards one model share, as the calls of one Apply do.
type memory struct {
	digest     [sha256.Size]byte
	ledger     plan.Ledger
	requestIDs map[string]string
	wrote      time.Time
	// operation is under way. Call started it, or is nil if another client did.
	operation string
	call      *kind.Call
	// unsure is a create whose reply was lost. Its request id finds out whether the resource is ours.
	unsure *kind.Call
	// As in worker.
	surprised string
	surprise  error

	taken   bool // by a step at work
	created bool // as of the last step, so that it can be read while another is at work
}

// note takes in the state of the operation under way, and returns its failure.
func (m *memory) note(op rest.Operation) error {
	if !op.Done {
		return nil
	}
	call, err := m.call, failureOf(op)
	m.operation, m.call = "", nil
	if call != nil && err == nil {
		m.ledger.Succeeded(*call)
	} else if call != nil {
		m.noteFailure(call, err)
	}
	return err
}

func (m *memory) noteFailure(call *kind.Call, err error) {
	if cause := rest.CauseOf(err); cause == rest.NotFound || cause == rest.Exists {
		m.surprised, m.surprise = call.Key(), err
	}
}

// memories holds a memory for each resource that is being reconciled and is not done yet.
type memories struct {
	mu    sync.Mutex
	byKey map[memoryKey]*memory
}

// memoryKey has the owner, so that a rival for the same name cannot take over the owner's operation
// or wipe its ledger. Nor can a dry run.
type memoryKey struct {
	resource string
	owner    options.Label
	dryRun   bool
}

func (r *run) key() memoryKey {
	return memoryKey{r.def.Service.Host + "/" + r.name, model.Value(r.options.Owner), r.options.DryRun}
}

// digest changes with the goal, which makes all that was tried for the last one worth trying again.
func (r *run) digest() [sha256.Size]byte {
	return sha256.Sum256(model.JSON([]any{r.goal.Want, r.goal.Last, r.options.Clear, r.deleting}))
}

// take returns a resource's memory for one step to use, or nil if another step has it.
func (ms *memories) take(key memoryKey, digest [sha256.Size]byte) *memory {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	m := ms.byKey[key]
	switch {
	case m != nil && m.taken:
		return nil
	case m == nil:
		m = &memory{digest: digest, requestIDs: map[string]string{}}
	case m.digest != digest:
		m = &memory{digest: digest, requestIDs: map[string]string{}, operation: m.operation}
	case time.Since(m.wrote) > patience:
		m.ledger.ForgetUpdates()
	}
	if ms.byKey == nil {
		ms.byKey = map[memoryKey]*memory{}
	}
	ms.byKey[key], m.taken = m, true
	return m
}

// release ends a step. A memory of no write is not worth keeping.
func (ms *memories) release(key memoryKey, m *memory, keep bool) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	m.taken, m.created = false, m.ledger.Made() || m.unsure != nil || (m.call != nil && m.call.Creates && m.call.Part == "")
	if ms.byKey[key] == m && (!keep || (m.wrote.IsZero() && len(m.requestIDs) == 0)) {
		delete(ms.byKey, key)
	}
}

// isCreating reports whether the steps so far have sent a resource's create, and have yet to finish it.
func (ms *memories) isCreating(key memoryKey) bool {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	return ms.byKey[key] != nil && ms.byKey[key].created
}

// forget drops every owner's memory of a resource.
func (ms *memories) forget(resource string) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	maps.DeleteFunc(ms.byKey, func(key memoryKey, _ *memory) bool { return key.resource == resource })
}
