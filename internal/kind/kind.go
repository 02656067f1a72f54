// Package kind is the contract between the client and a service package: all that the package has to
// declare about each of its resources. Package plan works from those declarations.
package kind

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/api/option"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Names are what files call a kind.
type Names struct {
	Terraform string // "google_container_cluster"
	Pulumi    string // "container:Cluster"
}

// Handle is what gcpspec.Kind is made of. It builds its Def on first use, so that a program pays
// only for the kinds that it touches.
type Handle struct {
	names Names
	def   func() *Def
}

// Lazy returns the Handle for the Def that build returns.
func Lazy(names Names, build func() *Def) *Handle { return &Handle{names, sync.OnceValue(build)} }

// Names returns what files call the kind.
func (h *Handle) Names() Names { return h.names }

// Def returns the definition, or nil for a Handle that Lazy did not make.
func (h *Handle) Def() *Def {
	if h == nil || h.def == nil {
		return nil
	}
	return h.def()
}

// Service is one of Google's APIs.
type Service struct {
	Name config.Service
	// Host is the first part of its host name, by which ref tags name it.
	Host string
	// Version ends its endpoint, and the generated clients append it themselves. Beta is "" if no model has a beta field.
	Version, Beta string
	// Operation reads the reply to a write or a poll about the resource id.
	Operation func(id ref.ID, reply wire.Object) rest.Operation
	// Poll is the request that reads an operation, given its full name.
	Poll func(operation string) proto.Message
}

// Root is the service's endpoint as Google's generated clients take it.
func (s *Service) Root(cfg *config.Config) string {
	return strings.TrimSuffix(cfg.Endpoint(s.Name), s.Version)
}

// Def defines one kind of resource.
type Def struct {
	Name    string // as a Go program writes it: "container.Cluster"
	Service *Service
	Schema  *schema.Struct
	Message protoreflect.MessageDescriptor
	Mapper  *model.Mapper
	Checker *check.Checker
	Timeout time.Duration
	// Zonal says that the default location may be a zone.
	Zonal bool
	// Unsupported gives the reason for each Terraform attribute that cannot be sent, keyed as "NodeConfig.name".
	Unsupported map[string]string
	// Parent is the kind that holds this one, if this one's rules read it.
	Parent *Handle
	// Follows are the fields that an update of the parent's field of the same name overwrites.
	Follows []string
	// Instance are the keys of a reply that tell a resource from another that later takes its name.
	Instance []string

	// Open connects Google's generated clients, for every request that the kind makes.
	Open func(context.Context, ...option.ClientOption) (rest.Conn, error)
	// Collection is the path of the resource's siblings: "projects/p/locations/l/clusters".
	Collection func(ref.ID) string
	Get        func(id ref.ID, name string) proto.Message
	Delete     func(id ref.ID, name string) proto.Message
	// List asks for one page. A Location of "-" stands for all.
	List func(id ref.ID, pageToken string) proto.Message
	Page func(reply wire.Object) Page
	// Claims is for kinds that share a collection. It reports whether a resource is of this one.
	Claims func(wire.Object) bool

	Updates []Update
	// Extra returns the calls for a setting that no field holds and no row sends, or none if there is no way.
	Extra func(*Delta, wire.Leaf) []Call
	// NotSettings are REST paths, without indexes, that no field holds and yet are no loss: outputs that
	// Google's protos do not mark, and what a named function reads.
	NotSettings []string
	Hooks       hooks
}

// Define starts the definition of the model T, whose REST form is that of the message M.
func Define[T any, M proto.Message](service *Service, timeout time.Duration, collection func(ref.ID) string) *Def {
	var message M
	return &Def{
		Name: reflect.TypeFor[T]().String(), Service: service, Schema: schema.For[T](), Message: message.ProtoReflect().Descriptor(),
		Timeout: timeout, Collection: collection, Instance: []string{"id", "uid", "createTime", "creationTimestamp"},
	}
}

// FullName is the resource's name in Google's form.
func (d *Def) FullName(id ref.ID) string { return d.Collection(id) + "/" + id.Name }

// New returns an empty model.
func (d *Def) New() any { return reflect.New(d.Schema.Type).Interface() }

// Decode returns the model for a REST object, whose enum numbers it replaces with names.
// Where id is empty, the identity comes from the object's own name.
func (d *Def) Decode(object wire.Object, id ref.ID) any {
	wire.NameEnums(object, d.Message)
	live := d.New()
	d.Mapper.Decode(live, object)
	model.FillID(live, id)
	for _, key := range []string{"selfLink", "name", "region"} {
		model.FillID(live, ref.Parse(wire.As[string](object, key)))
	}
	model.FillID(live, ref.ID{Location: wire.As[string](object, "location")})
	return live
}

// IsTargetOf reports whether a reference can point to a resource of this kind.
func (d *Def) IsTargetOf(spec *ref.Spec) bool {
	return spec.Takes(ref.Resource{Service: d.Service.Host, Name: d.FullName(ref.ID{Project: "p", Location: "l", Parent: "p", Name: "n"})})
}

// CanBeIn reports whether the kind has a field that names a resource of the other kind.
func (d *Def) CanBeIn(other *Def) bool {
	return slices.ContainsFunc(d.Schema.Fields, func(f *schema.Field) bool { return f.Ref != nil && other.IsTargetOf(f.Ref) })
}

// InstanceOf returns text that differs between a resource and another that later takes its name.
func (d *Def) InstanceOf(reply wire.Object) string {
	values := make([]any, len(d.Instance))
	for i, key := range d.Instance {
		values[i] = reply[key]
	}
	return string(model.JSON(values))
}

// SameInstance reports whether two results of InstanceOf are of one resource. Where that is known by a
// list of what it owns, as a pool is by an instance group in each zone, one item in common is enough.
func SameInstance(a, b string) bool {
	var first, second [][]string
	if a == b || json.Unmarshal([]byte(a), &first) != nil || json.Unmarshal([]byte(b), &second) != nil {
		return a == b
	}
	owned := slices.Concat(first...)
	return slices.ContainsFunc(slices.Concat(second...), func(item string) bool { return slices.Contains(owned, item) })
}

// BetaOnly is the usual reason in Def.Unsupported.
const BetaOnly = "is only in Google's beta API, and this library speaks v1"
