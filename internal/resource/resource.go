// Package resource implements, once, the methods that every model has, and lists the kinds that a
// program has imported.
package resource

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var kinds []*gcpspec.Kind

// Kind registers and returns the public kind whose definition build makes on first use.
// It is for the declaration of a package's variables.
func Kind(terraform, pulumi string, build func() *kind.Def) *gcpspec.Kind {
	k := (*gcpspec.Kind)(kind.Lazy(kind.Names{Terraform: terraform, Pulumi: pulumi}, build))
	kinds = append(kinds, k)
	return k
}

// Kinds returns the kinds of the packages that the program imports, by their names in Terraform.
func Kinds() []*gcpspec.Kind {
	return slices.SortedFunc(slices.Values(kinds), func(a, b *gcpspec.Kind) int {
		return strings.Compare(Handle(a).Names().Terraform, Handle(b).Names().Terraform)
	})
}

// Handle returns what a public kind is made of.
func Handle(k *gcpspec.Kind) *kind.Handle { return (*kind.Handle)(k) }

// Def returns the definition of a public kind.
func Def(k *gcpspec.Kind) *kind.Def { return Handle(k).Def() }

// Build applies a constructor's options to a model and validates it.
func Build[T gcpspec.Resource, O any](r T, opts []O, apply func(O, T)) (T, error) {
	var none T
	if HasNil(opts) {
		return none, errors.New("gcpspec: an option is nil")
	}
	for _, opt := range opts {
		apply(opt, r)
	}
	// What a Go program builds is for this library to apply, so it cannot leave a name to Terraform.
	if err := gcpspec.Validate(r, options.Func(func(s *options.Values) { s.Check.Applied = true })); err != nil {
		return none, err
	}
	return r, nil
}

// With is Build for a copy of a model that exists.
func With[T gcpspec.Resource, O any](r T, opts []O, apply func(O, T)) (T, error) {
	if reflect.ValueOf(r).IsNil() {
		return r, errors.New("gcpspec: the resource is nil")
	}
	return Build(model.CloneAny(r).(T), opts, apply)
}

// HasNil reports whether one of the options is nil.
func HasNil[O any](opts []O) bool {
	return slices.ContainsFunc(opts, func(opt O) bool { return any(opt) == nil })
}

// FromProto returns the model for a message of its kind.
func FromProto[T gcpspec.Resource](message proto.Message, opts []gcpspec.Option) (T, error) {
	var none T
	if _, err := options.Collect(options.Values{}, opts); err != nil {
		return none, err
	}
	if !message.ProtoReflect().IsValid() {
		return none, errors.New("gcpspec: the message is nil")
	}
	object, err := wire.FromProto(message)
	if err != nil {
		return none, fmt.Errorf("gcpspec: %w", err)
	}
	def := Def(none.ResourceKind())
	if def.Claims != nil && !def.Claims(object) {
		return none, fmt.Errorf("gcpspec: the message is not a %s", def.Name)
	}
	return def.Decode(object, ref.ID{}).(T), nil
}

// CreateRequest validates a model and returns the first request of its create.
func CreateRequest[Q proto.Message](r gcpspec.Resource, opts []gcpspec.Option) (Q, error) {
	var none Q
	values, err := options.Collect(options.Values{}, opts)
	if err != nil {
		return none, err
	}
	writing := options.Func(func(s *options.Values) {
		*s = *values
		s.Check.Writing, s.Check.Existing, s.Check.Unknown = true, false, nil
	})
	if err := gcpspec.Validate(r, writing); err != nil {
		return none, err
	}
	def := Def(r.ResourceKind())
	calls := plan.CreateCalls(def, plan.ForCreate(def, r))
	// The request is for sending, so unlike a plan it holds the secrets.
	first, _ := calls[0].Revealed()
	request, lost := first.Request()
	if left := leftOut(def, calls, lost); len(left) > 0 && !values.AllowPartial {
		return none, fmt.Errorf("gcpspec: %w; send it with a Client, or pass AllowPartial:\n%w", gcpspec.ErrPartialRequest, left)
	}
	return request.(Q), nil
}

func leftOut(def *kind.Def, calls []kind.Call, lost []string) gcpspec.FieldErrors {
	var left gcpspec.FieldErrors
	add := func(field, message string) {
		left = append(left, gcpspec.FieldError{Field: field, Code: gcpspec.CodeUnsupported, Message: message})
	}
	for _, path := range lost {
		if calls[0].BodyField == "" {
			// The body is the whole request, with the resource under one key.
			_, path, _ = strings.Cut(path, ".")
		}
		add(def.Schema.ModelPath(path), "is not in Google's published protos")
	}
	for _, call := range calls[1:] {
		for _, field := range call.Fields {
			add(field, "takes a further call after the create")
		}
	}
	return left
}
