package kind

import "github.com/gcpspec/gcpspec/internal/model"

// Hooks is the behaviour of a kind that tags and tables cannot state. Only Create is required.
type Hooks[T any] struct {
	// Create returns the create call and the calls that finish the job.
	Create func(id model.ID, want *T) []Step
	// Prepare adjusts copies of both models before they are compared.
	Prepare func(live, want *T)
	// Settle adjusts what the resource is to become, once want has been laid over live.
	Settle func(live, want, merged *T)
	// Portable removes from a model read from Google what a create could not take.
	Portable func(*T)
	// Export removes from it, further, what would soon be out of date.
	Export func(*T)
	// Phase reports what a live resource is doing, and its state in Google's words.
	Phase func(live, want *T) (Phase, string)
	// Protected reports whether a model forbids its own deletion.
	Protected func(*T) bool
	// ProtectedLive says that Google holds the protection, so the live resource has to be asked too.
	ProtectedLive bool
}

// hooks is Hooks without its type parameter.
type hooks interface {
	create(id model.ID, want any) []Step
	prepare(live, want any)
	settle(live, want, merged any)
	portable(live any)
	export(live any)

	PhaseOf(live, want any) (Phase, string)
	Protects(model any) bool
	ProtectsLive() bool
}

func (h Hooks[T]) create(id model.ID, want any) []Step { return h.Create(id, want.(*T)) }

func (h Hooks[T]) prepare(live, want any) {
	if h.Prepare != nil {
		h.Prepare(live.(*T), want.(*T))
	}
}

func (h Hooks[T]) settle(live, want, merged any) {
	if h.Settle != nil {
		h.Settle(live.(*T), want.(*T), merged.(*T))
	}
}

func (h Hooks[T]) portable(live any) {
	if h.Portable != nil {
		h.Portable(live.(*T))
	}
}

func (h Hooks[T]) export(live any) {
	if h.Export != nil {
		h.Export(live.(*T))
	}
}

// PhaseOf runs Phase. A kind without one is always at rest.
func (h Hooks[T]) PhaseOf(live, want any) (Phase, string) {
	if h.Phase == nil {
		return Resting, ""
	}
	return h.Phase(live.(*T), want.(*T))
}

// Protects runs Protected. A kind without one is never protected.
func (h Hooks[T]) Protects(model any) bool { return h.Protected != nil && h.Protected(model.(*T)) }

// ProtectsLive returns ProtectedLive.
func (h Hooks[T]) ProtectsLive() bool { return h.ProtectedLive }
