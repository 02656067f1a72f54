package rest

import (
	"context"
	"fmt"
	"reflect"

	"github.com/googleapis/gax-go/v2"
	"google.golang.org/protobuf/proto"
)

// Conn sends each type of request through the generated method that takes it. The methods' own
// results are not used: the transport keeps the reply, which holds more than the protos can.
//
// It needs no closing, because all that a generated REST client holds is the shared HTTP client.
type Conn map[reflect.Type]func(context.Context, proto.Message) error

// Method is one generated method.
type Method struct {
	request reflect.Type
	call    func(context.Context, proto.Message) error
}

// The client retries for all services alike, so the generated clients must not.
func noRetry() gax.CallOption { return gax.WithRetry(func() gax.Retryer { return nil }) }

// Unary wraps a method that makes one request.
func Unary[Q proto.Message, R any](method func(context.Context, Q, ...gax.CallOption) (R, error)) Method {
	return Method{reflect.TypeFor[Q](), func(ctx context.Context, request proto.Message) error {
		_, err := method(ctx, request.(Q), noRetry())
		return err
	}}
}

// Paged wraps a method that returns an iterator, to fetch one page.
func Paged[Q proto.Message, R any, I interface{ Next() (R, error) }](method func(context.Context, Q, ...gax.CallOption) I) Method {
	return Method{reflect.TypeFor[Q](), func(ctx context.Context, request proto.Message) error {
		_, err := method(ctx, request.(Q), noRetry()).Next()
		return err
	}}
}

// Connect returns the Conn for the methods that a service uses.
func Connect(methods ...Method) Conn {
	c := Conn{}
	for _, method := range methods {
		c[method.request] = method.call
	}
	return c
}

// Send calls the method for the request's type.
func (c Conn) Send(ctx context.Context, request proto.Message) error {
	method := c[reflect.TypeOf(request)]
	if method == nil {
		return fmt.Errorf("gcpspec: no method takes a %T", request)
	}
	return method(ctx, request)
}
