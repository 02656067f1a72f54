package kind

import (
	"encoding/json"
	"net/http"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Call is one write.
type Call struct {
	Method string
	Path   string // after the version, with its query
	// Version is the API's, such as "/v1/". The planner sets it.
	Version string
	Body    wire.Object // nil for a DELETE

	// Address is the request with only the fields that form the URL.
	Address proto.Message
	// BodyField is the field of the request that Body stands for, or "" for the request itself.
	BodyField protoreflect.Name
	// Token is the path in Body of a fingerprint that the next write will outdate.
	Token string
	// Fields are the model paths that an update call is for.
	Fields []string
	// Part names the child that the call deletes or creates, such as node_pools["gpu"].
	Part string
	// Creates says that the call makes the resource, or its Part.
	Creates bool
	// Instance is, for a DELETE, the InstanceOf what was read.
	Instance string
	// Shifting says that an earlier call of the plan changes what Instance is made of.
	Shifting bool
	// Unseen says that no read shows the need for the call once the one before it has been made.
	Unseen bool
	// Basis is set for an update that was planned from one child alone.
	Basis *Basis
}

// Basis is a child as it was read with its parent. While a read of the child gives the same, a call
// that was planned from it is still right, and the parent need not be read and planned again.
type Basis struct {
	Def  *Def
	ID   ref.ID
	Body wire.Object
}

// Post is the Create hook of a kind that takes one POST of the resource to its collection.
// If the name goes in the query and not in the body, idParam is that parameter.
func Post[T any](def *Def, idParam string, bodyField protoreflect.Name, address func(ref.ID) proto.Message) func(ref.ID, *T) []Call {
	return func(id ref.ID, want *T) []Call {
		path := def.Collection(id)
		if idParam != "" {
			path += "?" + idParam + "=" + id.Name
		}
		return []Call{{Method: http.MethodPost, Path: path, Body: def.Mapper.Encode(want, id), Address: address(id), BodyField: bodyField}}
	}
}

// DeleteCall is the write that deletes a resource, given the reply that justifies it.
func (d *Def) DeleteCall(id ref.ID, read wire.Object) Call {
	name := d.FullName(id)
	return Call{Method: http.MethodDelete, Path: name, Address: d.Delete(id, name), Instance: d.InstanceOf(read)}
}

// Deletes reports whether the call deletes the resource, or its Part.
func (c Call) Deletes() bool { return c.Method == http.MethodDelete }

// Revealed returns the call with the secrets in its body as plain text, and those texts.
func (c Call) Revealed() (Call, []string) {
	body, secrets := wire.Reveal(c.Body)
	c.Body = body
	return c, secrets
}

// Request returns the whole protobuf request, and the paths in Body that it cannot hold.
func (c Call) Request() (request proto.Message, lost []string) {
	request = proto.Clone(c.Address)
	message := request.ProtoReflect()
	if c.BodyField != "" {
		message = message.Mutable(message.Descriptor().Fields().ByName(c.BodyField)).Message()
	}
	return request, wire.Fill(message, c.Body)
}

func (c Call) requestIDField() protoreflect.FieldDescriptor {
	return c.Address.ProtoReflect().Descriptor().Fields().ByName("request_id")
}

// Repeatable reports whether Google recognises a second sending of the call by its request id.
func (c Call) Repeatable() bool { return c.requestIDField() != nil }

// WithRequestID returns the call with a request id, if its API takes one.
func (c Call) WithRequestID(id string) Call {
	field := c.requestIDField()
	if field == nil {
		return c
	}
	c.Address = proto.Clone(c.Address)
	c.Address.ProtoReflect().Set(field, protoreflect.ValueOfString(id))
	if c.Body != nil && c.BodyField == "" {
		c.Body = wire.Set(wire.Without(c.Body, "requestId"), "requestId", id)
	}
	return c
}

// JSON is the body, or nil if there is none. Its secrets are redacted, unless the call is Revealed.
func (c Call) JSON() json.RawMessage {
	if c.Body == nil {
		return nil
	}
	return model.JSON(c.Body)
}

// WithoutToken returns Body with no fingerprint.
func (c Call) WithoutToken() wire.Object { return wire.Without(c.Body, c.Token) }

// Key is the same for two calls that ask for the same thing.
func (c Call) Key() string {
	return c.Method + " " + c.Path + " " + string(model.JSON(c.WithoutToken()))
}
