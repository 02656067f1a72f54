package container

import (
	"net/http"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// calls builds the rows of a cluster's or a pool's table. GKE takes one change in each call.
// A key is a dotted path in the update, and a field is a model path.
type calls struct {
	def     *kind.Def
	request proto.Message // the kind's general update
	prefix  string        // of a key in that request's body
}

func (c calls) wirePath(field string) string { return c.def.Schema.WirePath(field) }

// put is the general update, with the given keys.
func (c calls) put(d *kind.Delta, update wire.Object) kind.Call {
	name, body := c.def.FullName(d.ID), wire.Object{}
	for key, value := range update {
		wire.Set(body, c.prefix+key, value)
	}
	body = wire.WithoutOutputs(body, c.request.ProtoReflect().Descriptor())
	// The update holds whole blocks as they were read, so it must fail if another writer came between.
	token := c.prefix + "etag"
	if etag := d.Live.Body["etag"]; etag != nil {
		wire.Set(body, token, etag)
	}
	return kind.Call{Method: http.MethodPut, Path: name, Body: body, Token: token, Address: kind.ByName(c.request)(d.ID, name)}
}

// post is a call of its own, such as :setSize.
func (c calls) post(d *kind.Delta, verb string, empty proto.Message, body wire.Object) kind.Call {
	name := c.def.FullName(d.ID)
	body = wire.WithoutOutputs(body, empty.ProtoReflect().Descriptor())
	return kind.Call{Method: http.MethodPost, Path: name + ":" + verb, Body: body, Address: kind.ByName(empty)(d.ID, name)}
}

// row sends what update returns through the general update.
func (c calls) row(update func(*kind.Delta) wire.Object, fields ...string) kind.Update {
	return kind.Update{Fields: fields, Calls: func(d *kind.Delta) []kind.Call { return []kind.Call{c.put(d, update(d))} }}
}

// own sends what body returns through a call of its own.
func (c calls) own(field, verb string, empty proto.Message, token string, body func(*kind.Delta) wire.Object) kind.Update {
	return kind.Update{Fields: []string{field}, Calls: func(d *kind.Delta) []kind.Call {
		call := c.post(d, verb, empty, body(d))
		call.Token = token
		return []kind.Call{call}
	}}
}

// message sends a block or a map whole.
func (c calls) message(field, key string) kind.Update {
	return c.row(func(d *kind.Delta) wire.Object { return wire.Object{key: d.Message(c.wirePath(field))} }, field)
}

// wrapper sends whole the message that holds some fields and has no block in the model, so that its
// other settings stay.
func (c calls) wrapper(key string, fields ...string) kind.Update {
	inner := c.wirePath(fields[0])
	outer := inner[:strings.LastIndexByte(inner, '.')]
	return c.row(func(d *kind.Delta) wire.Object { return wire.Object{key: d.Message(outer)} }, fields...)
}

// value sends a string, a number or a list that cannot be removed.
func (c calls) value(field, key string) kind.Update {
	return c.row(func(d *kind.Delta) wire.Object { return wire.Object{key: d.Value(field, c.wirePath(field))} }, field)
}

// flag sends a bool.
func (c calls) flag(field, key string) kind.Update {
	return c.row(func(d *kind.Delta) wire.Object {
		return wire.Object{key: wire.As[bool](d.Next.Body, c.wirePath(field))}
	}, field)
}

// list sends a list that has a wrapper, and so can be empty.
func (c calls) list(field, key string) kind.Update {
	return c.row(func(d *kind.Delta) wire.Object {
		return wire.Object{key: append([]any{}, wire.As[[]any](d.Next.Body, c.wirePath(field))...)}
	}, field)
}

// isOn returns the condition that the bool at a REST path is to be true.
func isOn(path string) func(*kind.Delta) bool {
	return func(d *kind.Delta) bool { return wire.As[bool](d.Next.Body, path) }
}
