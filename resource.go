package gcpspec

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// Resource is a pointer to one of the service packages' models. Do not implement it: the verbs
// refuse any other type.
type Resource interface {
	// Validate returns every problem of the model as [FieldErrors], or nil.
	Validate() error
	// ResourceKind returns the model's kind. It works on a nil pointer too.
	ResourceKind() *Kind
}

// Kind is one type of resource. It is opaque. Two models are of the same kind if their Kind
// pointers are equal.
type Kind kind.Handle

func (k *Kind) definition() *kind.Def { return (*kind.Handle)(k).Def() }

// String returns the model's Go name, such as "container.Cluster".
func (k *Kind) String() string {
	if def := k.definition(); def != nil {
		return def.Name
	}
	return "<no kind>"
}

// Parse returns a model that holds only the identity in a full name or self-link, ready for [Get].
func (k *Kind) Parse(fullName string, _ ...Option) (Resource, error) {
	def := k.definition()
	if def == nil {
		return nil, errors.New("gcpspec: the Kind did not come from a model")
	}
	r := def.New()
	model.FillID(r, ref.Parse(fullName))
	given := ref.InLocation(ref.Relative(fullName))
	if def.FullName(model.IDOf(r)) != given {
		form := def.FullName(ref.ID{Project: "PROJECT", Location: "LOCATION", Parent: "PARENT", Name: "NAME"})
		return nil, fmt.Errorf("gcpspec: the name of a %s must have the form %s, got %s", def.Name, form, check.Quote(fullName))
	}
	if err := checkIdentity(def, r); err != nil {
		return nil, err
	}
	return r.(Resource), nil
}

// FullName returns the name by which Google knows a resource, such as
// "projects/p/locations/us-central1/clusters/web". Use [Resolve] first if the model leaves its
// project or location to the config.
func FullName(r Resource, _ ...Option) (string, error) {
	def, err := definitionOf(r)
	if err == nil {
		err = checkIdentity(def, r)
	}
	if err != nil {
		return "", err
	}
	return def.FullName(model.IDOf(r)), nil
}

func isNil(r Resource) bool {
	v := reflect.ValueOf(r)
	return !v.IsValid() || (v.Kind() == reflect.Pointer && v.IsNil())
}

func definitionOf(r Resource) (*kind.Def, error) {
	if isNil(r) {
		return nil, errors.New("gcpspec: the resource is nil")
	}
	def := r.ResourceKind().definition()
	if def == nil || reflect.TypeOf(r) != reflect.PointerTo(def.Schema.Type) {
		return nil, fmt.Errorf("gcpspec: %T is not a model of this library; pass the model itself", r)
	}
	return def, nil
}

// DeletionPolicy says what [Delete], and a replacement, may do to a resource. Google never sees it.
type DeletionPolicy string

// The deletion policies. Unset means DeletionPolicyDelete.
const (
	DeletionPolicyDelete  DeletionPolicy = "DELETE"
	DeletionPolicyPrevent DeletionPolicy = "PREVENT" // fail with ErrDeletionProtected
	DeletionPolicyAbandon DeletionPolicy = "ABANDON" // succeed, and leave the resource in place
)

// Timeouts limits how long the verbs work on one resource, retries and waiting included. Each is a
// duration such as "45m". An unset one has the Terraform provider's default for the kind.
type Timeouts struct {
	Create string `json:"create,omitzero" validate:"goduration=1ms-"`
	// Read limits Get, PlanFor and Reconcile. The default is ten minutes.
	Read   string `json:"read,omitzero" validate:"goduration=1ms-"`
	Update string `json:"update,omitzero" validate:"goduration=1ms-"`
	Delete string `json:"delete,omitzero" validate:"goduration=1ms-"`
}
