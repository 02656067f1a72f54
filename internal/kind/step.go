package kind

import (
	"encoding/json"
	"net/http"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Step is one write.
type Step struct {
	Method string
	Path   string      // after the endpoint, with its query
	Body   wire.Object // nil for a DELETE

	// Address is the request with only the fields that form the URL.
	Address proto.Message
	// BodyField is the field of the request that Body stands for, or "" for the request itself.
	BodyField protoreflect.Name
	// Token is the path in Body of a fingerprint that the next write will outdate.
	Token string
	// Fields are the model paths that an update step is for.
	Fields []string
	// Part names the child that the step deletes or creates, such as node_pools["gpu"].
	Part string
	// Unseen says that no read shows the need for the step once the one before it has been made.
	Unseen bool
}

// Post is the Create hook of a kind that takes one POST of the resource to its collection.
// If the name goes in the query and not in the body, idParam is that parameter.
func Post[T any](def *Def, idParam string, bodyField protoreflect.Name, address func(model.ID) proto.Message) func(model.ID, *T) []Step {
	return func(id model.ID, want *T) []Step {
		path := def.Collection(id)
		if idParam != "" {
			path += "?" + idParam + "=" + id.Name
		}
		return []Step{{Method: http.MethodPost, Path: path, Body: def.Service.Mapper.Encode(want, id), Address: address(id), BodyField: bodyField}}
	}
}

// DeleteStep is the write that deletes a resource.
func (d *Def) DeleteStep(id model.ID) Step {
	name := d.FullName(id)
	return Step{Method: http.MethodDelete, Path: name, Address: d.Delete(id, name)}
}

// Request returns the whole protobuf request, and the paths in Body that it cannot hold.
func (s Step) Request() (request proto.Message, lost []string) {
	request = proto.Clone(s.Address)
	message := request.ProtoReflect()
	if s.BodyField != "" {
		message = message.Mutable(message.Descriptor().Fields().ByName(s.BodyField)).Message()
	}
	return request, wire.Fill(message, s.Body)
}

func (s Step) requestIDField() protoreflect.FieldDescriptor {
	return s.Address.ProtoReflect().Descriptor().Fields().ByName("request_id")
}

// Repeatable reports whether Google recognises a second sending of the step by its request id.
func (s Step) Repeatable() bool { return s.requestIDField() != nil }

// WithRequestID returns the step with a request id, if its API takes one.
func (s Step) WithRequestID(id string) Step {
	field := s.requestIDField()
	if field == nil {
		return s
	}
	s.Address = proto.Clone(s.Address)
	s.Address.ProtoReflect().Set(field, protoreflect.ValueOfString(id))
	if s.Body != nil && s.BodyField == "" {
		s.Body = wire.Set(wire.Without(s.Body, "requestId"), "requestId", id)
	}
	return s
}

// JSON is the body as it is sent, or nil if there is none.
func (s Step) JSON() json.RawMessage {
	if s.Body == nil {
		return nil
	}
	return model.JSON(s.Body)
}

// WithoutToken returns Body with no fingerprint.
func (s Step) WithoutToken() wire.Object { return wire.Without(s.Body, s.Token) }

// Key is the same for two steps that ask for the same thing.
func (s Step) Key() string {
	return s.Method + " " + s.Path + " " + string(model.JSON(s.WithoutToken()))
}
