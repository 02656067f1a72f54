package kind

import (
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// Phase is what a live resource is doing.
type Phase int

// The phases of a resource.
const (
	Resting Phase = iota
	Changing
	Broken
)

// Lookup is a read of something else, without which a live resource cannot be planned for.
type Lookup struct {
	Name    string // its key in Related
	Request proto.Message
}

// Hooks is the behaviour of a kind that tags and tables cannot state. Only Create is required.
type Hooks[T any] struct {
	// Create returns the create call, and the calls that are expected to finish the job. A verb sends
	// the first, then reads the resource and takes the rest from the table of updates.
	Create func(id ref.ID, want *T) []Call
	// Lookups names what else has to be read.
	Lookups func(id ref.ID, live, want *T) []Lookup
	// Interpret adjusts copies of both models in the light of those replies.
	Interpret func(live, want *T, related Related)
	// Prepare adjusts them further, before they are compared.
	Prepare func(live, want *T)
	// Settle adjusts what the resource is to become, once want has been laid over live.
	Settle func(live, want, next *T)
	// Portable removes from a model read from Google what a create could not take.
	Portable func(*T)
	// Export removes from it, further, what would soon be out of date.
	Export func(*T)
	// Defaults returns what Google would choose by itself for an exported model.
	Defaults func(*T) model.Defaults
	// Phase reports what a live resource is doing, and its state in Google's words.
	Phase func(live, want *T) (Phase, string)
	// Protected reports whether a model forbids its own deletion.
	Protected func(*T) bool
}

// hooks is Hooks without its type parameter. Each method runs the hook of its name, if there is one.
type hooks interface {
	RunCreate(id ref.ID, want any) []Call
	RunLookups(id ref.ID, live, want any) []Lookup
	RunPrepare(live, want any, related Related)
	RunSettle(live, want, next any)
	RunPortable(live any)
	RunExport(live any)
	RunDefaults(exported any) model.Defaults
	RunPhase(live, want any) (Phase, string)
	RunProtected(model any) bool
}

// RunCreate runs Create.
func (h Hooks[T]) RunCreate(id ref.ID, want any) []Call { return h.Create(id, want.(*T)) }

// RunLookups runs Lookups.
func (h Hooks[T]) RunLookups(id ref.ID, live, want any) []Lookup {
	if h.Lookups == nil {
		return nil
	}
	return h.Lookups(id, live.(*T), want.(*T))
}

// RunPrepare runs Interpret, and then Prepare.
func (h Hooks[T]) RunPrepare(live, want any, related Related) {
	if h.Interpret != nil {
		h.Interpret(live.(*T), want.(*T), related)
	}
	if h.Prepare != nil {
		h.Prepare(live.(*T), want.(*T))
	}
}

// RunSettle runs Settle.
func (h Hooks[T]) RunSettle(live, want, next any) {
	if h.Settle != nil {
		h.Settle(live.(*T), want.(*T), next.(*T))
	}
}

// RunPortable runs Portable.
func (h Hooks[T]) RunPortable(live any) {
	if h.Portable != nil {
		h.Portable(live.(*T))
	}
}

// RunExport runs Export.
func (h Hooks[T]) RunExport(live any) {
	if h.Export != nil {
		h.Export(live.(*T))
	}
}

// RunDefaults runs Defaults.
func (h Hooks[T]) RunDefaults(exported any) model.Defaults {
	if h.Defaults == nil {
		return model.Defaults{}
	}
	return h.Defaults(exported.(*T))
}

// RunPhase runs Phase. A kind without one is always at rest.
func (h Hooks[T]) RunPhase(live, want any) (Phase, string) {
	if h.Phase == nil {
		return Resting, ""
	}
	return h.Phase(live.(*T), want.(*T))
}

// RunProtected runs Protected. A kind without one is never protected.
func (h Hooks[T]) RunProtected(model any) bool { return h.Protected != nil && h.Protected(model.(*T)) }
