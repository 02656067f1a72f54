// Package service implements, once, the methods that every model has.
package service

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Kind returns the public kind whose definition build makes on first use.
func Kind(build func() *kind.Def) *gcpspec.Kind { return (*gcpspec.Kind)(kind.Lazy(build)) }

// Def is the inverse of Kind.
func Def(k *gcpspec.Kind) *kind.Def { return (*kind.Handle)(k).Def() }

// Build applies a constructor's options to a model and validates it.
func Build[T gcpspec.Resource, O any](r T, opts []O, apply func(O, T)) (T, error) {
	var none T
	if HasNil(opts) {
		return none, errors.New("gcpspec: an option is nil")
	}
	for _, opt := range opts {
		apply(opt, r)
	}
	if err := r.Validate(); err != nil {
		return none, err
	}
	return r, nil
}

// HasNil reports whether one of the options is nil.
func HasNil[O any](opts []O) bool {
	return slices.ContainsFunc(opts, func(opt O) bool { return any(opt) == nil })
}

// FromProto returns the model for a message of its kind.
func FromProto[T gcpspec.Resource](message proto.Message, opts []gcpspec.Option) (T, error) {
	var none T
	if _, err := kind.Collect(kind.Settings{}, opts); err != nil {
		return none, err
	}
	if !message.ProtoReflect().IsValid() {
		return none, errors.New("gcpspec: the message is nil")
	}
	object, err := wire.FromProto(message)
	if err != nil {
		return none, fmt.Errorf("gcpspec: %w", err)
	}
	return Def(none.ResourceKind()).Decode(object, model.ID{}).(T), nil
}

// CreateRequest validates a model and returns the first request of its create.
func CreateRequest[Q proto.Message](r gcpspec.Resource, opts []gcpspec.Option) (Q, error) {
	var none Q
	settings, err := kind.Collect(kind.Settings{}, opts)
	if err != nil {
		return none, err
	}
	writing := kind.OptionFunc(func(s *kind.Settings) {
		*s = *settings
		s.Check.Writing, s.Check.Existing, s.Check.Unknown = true, false, nil
	})
	if err := gcpspec.Validate(r, writing); err != nil {
		return none, err
	}
	def := Def(r.ResourceKind())
	steps := def.CreateSteps(def.ForCreate(r))
	request, lost := steps[0].Request()
	if left := leftOut(def, steps, lost); len(left) > 0 && !settings.AllowPartial {
		return none, fmt.Errorf("gcpspec: %w; send it with a Client, or pass AllowPartial:\n%w", gcpspec.ErrPartialRequest, left)
	}
	return request.(Q), nil
}

func leftOut(def *kind.Def, steps []kind.Step, lost []string) gcpspec.FieldErrors {
	var left gcpspec.FieldErrors
	add := func(field, message string) {
		left = append(left, gcpspec.FieldError{Field: field, Code: gcpspec.CodeUnsupported, Message: message})
	}
	for _, path := range lost {
		if steps[0].BodyField == "" {
			// The body is the whole request, with the resource under one key.
			_, path, _ = strings.Cut(path, ".")
		}
		add(model.PlanOf(def.Type).ModelPath(path), "is not in Google's published protos")
	}
	for _, step := range steps[1:] {
		for _, field := range step.Fields {
			add(field, "takes a further call after the create")
		}
	}
	return left
}
