// Package kind is the contract between the client and a service: all that a service has to say
// about one of its resources. It also works out, offline, the calls that a change takes.
package kind

import (
	"context"
	"reflect"
	"strings"
	"sync"
	"time"

	"google.golang.org/api/option"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Handle is what gcpspec.Kind is made of. It builds its Def on first use.
type Handle struct{ def func() *Def }

// Lazy returns the Handle for the Def that build returns.
func Lazy(build func() *Def) *Handle { return &Handle{sync.OnceValue(build)} }

// Def returns the definition, or nil for a Handle that Lazy did not make.
func (h *Handle) Def() *Def {
	if h == nil || h.def == nil {
		return nil
	}
	return h.def()
}

// Service is what the kinds of one API share.
type Service struct {
	Name    config.Service
	Version string // the end of the endpoint, which the generated clients append themselves
	Mapper  *model.Mapper
	Checker *check.Checker
	// Open connects Google's generated clients.
	Open func(context.Context, ...option.ClientOption) (Conn, error)
	// Operation reads the reply to a write or a poll about the resource id.
	Operation func(id model.ID, reply wire.Object) Operation
	// Poll is the request that reads an operation, given its full name.
	Poll func(operation string) proto.Message
}

// Root is the service's endpoint as Google's generated clients take it.
func (s *Service) Root(cfg *config.Config) string {
	return strings.TrimSuffix(cfg.Endpoint(s.Name), s.Version)
}

// Phase is what a live resource is doing.
type Phase int

// The phases of a resource.
const (
	Resting Phase = iota
	Changing
	Broken
)

// Def defines one kind of resource.
type Def struct {
	Name    string // as a Go program writes it: "container.Cluster"
	Service *Service
	Type    reflect.Type
	Message protoreflect.MessageDescriptor
	Timeout time.Duration
	// Zonal says that the default location may be a zone.
	Zonal bool
	// Unsupported gives the reason for each Terraform attribute that cannot be sent, keyed as "NodeConfig.name".
	Unsupported map[string]string

	// Collection is the path of the resource's siblings: "projects/p/locations/l/clusters".
	Collection func(model.ID) string
	Get        func(id model.ID, name string) proto.Message
	Delete     func(id model.ID, name string) proto.Message
	// List asks for one page. A Location of "-" stands for all.
	List func(id model.ID, pageToken string) proto.Message
	Page func(reply wire.Object) (items []wire.Object, unreachable []string)

	// Recheck are the fields that a create has been known to ignore. They are updated if it did.
	Recheck []string
	Updates []Update
	Hooks   hooks
}

// Define starts the definition of the model T, whose REST form is that of the message M.
func Define[T any, M proto.Message](service *Service, timeout time.Duration, collection func(model.ID) string) *Def {
	var message M
	t := reflect.TypeFor[T]()
	return &Def{
		Name: t.String(), Service: service, Type: t, Message: message.ProtoReflect().Descriptor(),
		Timeout: timeout, Collection: collection,
	}
}

// FullName is the resource's name in Google's form.
func (d *Def) FullName(id model.ID) string { return d.Collection(id) + "/" + id.Name }

// New returns an empty model.
func (d *Def) New() any { return reflect.New(d.Type).Interface() }

// Decode returns the model for a REST object, whose enum numbers it replaces with names.
// Where id is empty, the identity comes from the object's own name.
func (d *Def) Decode(object wire.Object, id model.ID) any {
	wire.NameEnums(object, d.Message)
	live := d.New()
	d.Service.Mapper.Decode(live, object)
	model.FillID(live, id)
	for _, key := range []string{"selfLink", "name", "region"} {
		model.FillID(live, model.ParseID(wire.As[string](object, key)))
	}
	model.FillID(live, model.ID{Location: wire.As[string](object, "location")})
	return live
}

// Portable returns a copy of a live model with only the settings that would create it again.
func (d *Def) Portable(live any) any { return d.strip(model.CloneAny(live)) }

// Export is Portable for a model that is to be kept.
func (d *Def) Export(live any) any {
	live = model.CloneAny(live)
	d.Hooks.export(live)
	return d.strip(live)
}

func (d *Def) strip(live any) any {
	d.Hooks.portable(live)
	model.DropOutputs(live)
	return live
}

// ForCreate returns want itself, or its portable form if it was read from Google.
func (d *Def) ForCreate(want any) any {
	if model.Stamped(want) {
		return d.Portable(want)
	}
	return want
}

// BetaOnly is the usual reason in Def.Unsupported.
const BetaOnly = "is only in Google's beta API, and this library speaks v1"
