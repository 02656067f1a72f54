package compute

import (
	"context"
	"fmt"
	"reflect"

	api "cloud.google.com/go/compute/apiv1"
	"github.com/googleapis/gax-go/v2"
	apioption "google.golang.org/api/option"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Google generates a client for each collection and scope, and a request type for each method. They
// all follow one pattern, so a kind only names them, and its requests are derived from its id.

// client is one of Google's generated clients, before it is opened.
type client struct {
	of   reflect.Type
	open func(context.Context, ...apioption.ClientOption) (any, error)
}

func clientOf[C any](open func(context.Context, ...apioption.ClientOption) (C, error)) client {
	return client{reflect.TypeFor[C](), func(ctx context.Context, opts ...apioption.ClientOption) (any, error) { return open(ctx, opts...) }}
}

// method is one method of a generated client.
type method struct {
	client  reflect.Type
	request protoreflect.MessageType
	bind    func(client any) rest.Method
}

// unary takes a method expression, such as (*api.NetworksClient).Patch.
func unary[C any, Q proto.Message, R any](call func(C, context.Context, Q, ...gax.CallOption) (R, error)) method {
	var request Q
	return method{reflect.TypeFor[C](), request.ProtoReflect().Type(), func(client any) rest.Method {
		return rest.Unary(func(ctx context.Context, q Q, opts ...gax.CallOption) (R, error) {
			return call(client.(C), ctx, q, opts...)
		})
	}}
}

type iterator[R any] interface{ Next() (R, error) }

// paged is unary for a method that lists.
func paged[C any, Q proto.Message, R any, I iterator[R]](call func(C, context.Context, Q, ...gax.CallOption) I) method {
	var request Q
	return method{reflect.TypeFor[C](), request.ProtoReflect().Type(), func(client any) rest.Method {
		return rest.Paged(func(ctx context.Context, q Q, opts ...gax.CallOption) I { return call(client.(C), ctx, q, opts...) })
	}}
}

// address returns the method's request for a resource, with any further fields by their JSON names.
func (m method) address(id ref.ID, more wire.Object) proto.Message {
	request := m.request.New()
	for i, fields := 0, request.Descriptor().Fields(); i < fields.Len(); i++ {
		// The strings that a request requires are the parts of its URL.
		switch field := fields.Get(i); {
		case field.Kind() != protoreflect.StringKind || field.HasPresence():
		case field.Name() == "project":
			request.Set(field, protoreflect.ValueOfString(id.Project))
		case field.Name() == "region":
			request.Set(field, protoreflect.ValueOfString(id.Location))
		default:
			request.Set(field, protoreflect.ValueOfString(id.Name))
		}
	}
	wire.Fill(request, more)
	return request.Interface()
}

// body returns the field of the request that holds its body, or nil.
func (m method) body() protoreflect.FieldDescriptor {
	for i, fields := 0, m.request.Descriptor().Fields(); i < fields.Len(); i++ {
		if fields.Get(i).Message() != nil {
			return fields.Get(i)
		}
	}
	return nil
}

// collection is where the resources of a kind live, and the methods that every kind has.
type collection struct {
	name                      string
	regional                  bool
	clients                   []client
	get, insert, delete, list method
	listAll                   method // of every region
}

// standard is what every generated client has. The compiler infers the types from the client.
type standard[Get, Insert, Delete, List proto.Message, R any, I iterator[R]] interface {
	Get(context.Context, Get, ...gax.CallOption) (R, error)
	Insert(context.Context, Insert, ...gax.CallOption) (*api.Operation, error)
	Delete(context.Context, Delete, ...gax.CallOption) (*api.Operation, error)
	List(context.Context, List, ...gax.CallOption) I
}

// global is the collection "projects/p/global/name".
func global[C standard[Get, Insert, Delete, List, R, I], Get, Insert, Delete, List proto.Message, R any, I iterator[R]](
	name string, open func(context.Context, ...apioption.ClientOption) (C, error),
) collection {
	return collection{
		name: name, clients: []client{clientOf(open)},
		get: unary(C.Get), insert: unary(C.Insert), delete: unary(C.Delete), list: paged[C, List, R](C.List),
	}
}

type aggregator[All proto.Message, Pair any, I iterator[Pair]] interface {
	AggregatedList(context.Context, All, ...gax.CallOption) I
}

// regional is the collection "projects/p/regions/r/name". OpenAll opens the client that can list every region.
func regional[C standard[Get, Insert, Delete, List, R, I], A aggregator[All, Pair, J], Get, Insert, Delete, List, All proto.Message, R, Pair any, I iterator[R], J iterator[Pair]](
	name string, open func(context.Context, ...apioption.ClientOption) (C, error), openAll func(context.Context, ...apioption.ClientOption) (A, error),
) collection {
	c := global[C, Get, Insert, Delete, List, R, I](name, open)
	c.regional, c.clients, c.listAll = true, append(c.clients, clientOf(openAll)), paged[A, All, Pair](A.AggregatedList)
	return c
}

func (c collection) path(id ref.ID) string {
	if c.regional {
		return "projects/" + id.Project + "/regions/" + id.Location + "/" + c.name
	}
	return "projects/" + id.Project + "/global/" + c.name
}

func (c collection) listRequest(id ref.ID, token string) proto.Message {
	more := wire.Object{}
	if token != "" {
		more["pageToken"] = token
	}
	if c.regional && id.Location == "-" {
		return c.listAll.address(id, more)
	}
	return c.list.address(id, more)
}

// connect opens the clients, and binds each method to its own.
func connect(ctx context.Context, clients []client, methods []method, opts []apioption.ClientOption) (rest.Conn, error) {
	opened := map[reflect.Type]any{}
	for _, c := range clients {
		one, err := c.open(ctx, opts...)
		if err != nil {
			return nil, err
		}
		opened[c.of] = one
	}
	bound := make([]rest.Method, len(methods))
	for i, m := range methods {
		if opened[m.client] == nil {
			return nil, fmt.Errorf("the kind does not name the client %s", m.client)
		}
		bound[i] = m.bind(opened[m.client])
	}
	return rest.Connect(bound...), nil
}
