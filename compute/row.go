package compute

import (
	"cmp"
	"context"
	"net/http"
	"reflect"
	"slices"
	"time"

	api "cloud.google.com/go/compute/apiv1"
	apioption "google.golang.org/api/option"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// row is all that a kind declares beside its struct. Only the collection is required.
type row[T any] struct {
	collection collection
	// updates run in this order.
	updates []update
	// afterInsert are the top-level fields that an insert ignores, so that their updates follow it.
	afterInsert []string
	timeout     time.Duration

	rules   []check.Rule
	formats map[string]check.Format
	forms   map[string]model.Form
	mapping []model.Hook
	hooks   kind.Hooks[T]
	claims  func(wire.Object) bool
	// notSettings are the REST paths that no field holds and that are no loss.
	notSettings []string
	// unsupported are the attributes that cannot be sent, as in kind.Def.
	unsupported map[string]string

	// clients and methods are for lookups, and for calls to other collections.
	clients []client
	methods []method
}

// define registers a kind under Terraform's type, less "google_compute_", and Pulumi's class.
func define[T any](terraform, pulumi string, describe func() row[T]) *gcpspec.Kind {
	return resource.Kind("google_compute_"+terraform, "compute:"+pulumi, func() *kind.Def { return describe().definition() })
}

func (r row[T]) definition() *kind.Def {
	c := r.collection
	def := &kind.Def{
		Name: reflect.TypeFor[T]().String(), Service: service, Schema: schema.For[T](), Message: c.insert.body().Message(),
		Mapper: model.NewMapper(r.forms, r.mapping...), Checker: check.New(r.formats, r.rules),
		Timeout: cmp.Or(r.timeout, 20*time.Minute), Instance: []string{"id", "creationTimestamp"},
		Open: r.open, Collection: c.path, List: c.listRequest, Page: page(c.name), Claims: r.claims, NotSettings: r.notSettings, Unsupported: r.unsupported,
		Get:    func(id ref.ID, _ string) proto.Message { return c.get.address(id, nil) },
		Delete: func(id ref.ID, _ string) proto.Message { return c.delete.address(id, nil) },
	}
	def.Updates, def.Extra = updateTable(def, r.updates), extraCalls(def, r.updates)
	r.hooks.Create = func(id ref.ID, want *T) []kind.Call { return r.create(def, id, want) }
	r.hooks.Defaults = defaults[T]
	def.Hooks = r.hooks
	return def
}

func (r row[T]) create(def *kind.Def, id ref.ID, want *T) []kind.Call {
	inserted := new(*want)
	for _, name := range r.afterInsert {
		def.Schema.Field(name).In(reflect.ValueOf(inserted).Elem()).SetZero()
	}
	insert := r.collection.insert
	calls := []kind.Call{{
		Method: http.MethodPost, Path: def.Collection(id), Body: def.Mapper.Encode(inserted, id),
		Address: insert.address(id, nil), BodyField: insert.body().Name(),
	}}
	if len(r.afterInsert) == 0 {
		return calls
	}
	return append(calls, plan.Compare(def, kind.Delta{ID: id, Want: want, Live: kind.State{Model: inserted}, Made: true}).Calls...)
}

func (r row[T]) open(ctx context.Context, opts ...apioption.ClientOption) (rest.Conn, error) {
	c := r.collection
	clients := slices.Concat(c.clients, r.clients)
	methods := append([]method{c.get, c.insert, c.delete, c.list}, r.methods...)
	if c.regional {
		clients = append(clients, clientOf(api.NewRegionOperationsRESTClient))
		methods = append(methods, c.listAll, unary((*api.RegionOperationsClient).Get))
	} else {
		clients = append(clients, clientOf(api.NewGlobalOperationsRESTClient))
		methods = append(methods, unary((*api.GlobalOperationsClient).Get))
	}
	for _, u := range r.updates {
		if u.method.client != nil {
			methods = append(methods, u.method)
		}
	}
	return connect(ctx, clients, methods, opts)
}
