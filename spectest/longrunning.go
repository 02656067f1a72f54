package spectest

import (
	"net/http"
	"path"
)

// Edge Container and Dataproc Metastore follow the same conventions: ids in the
// query, update masks, paged lists and long-running operations.

// standardRoutes adds create, get, list and delete for a kind under parent. The
// id comes in the query parameter idParam, and admit, if set, may refuse a create.
func (s *Server) standardRoutes(add router, k *kind, parent, idParam string, admit func(*call) error) {
	collection := parent + "/" + k.collection
	add(http.MethodPost, collection, s.write(func(c *call) (*operation, error) {
		if admit != nil {
			if err := admit(c); err != nil {
				return nil, err
			}
		}
		id, at := c.param(idParam), now()
		return s.create(c, k, "create", id, c.body, object{"name": c.name + "/" + id, "createTime": at, "updateTime": at})
	}))
	add(http.MethodGet, collection, func(c *call) (object, error) { return s.listStandard(c, k) })
	add(http.MethodGet, collection+"/{id}", s.read)
	add(http.MethodDelete, collection+"/{id}", s.write(s.remove("delete")))
}

func (s *Server) listStandard(c *call, k *kind) (object, error) {
	everywhere := locationOf(c.name) == "-"
	if parent := path.Dir(c.name); parent != scopeOf(c.name) && !everywhere && lastSegment(parent) != "-" {
		if _, err := s.lookup(c.service, parent); err != nil {
			return nil, err
		}
	}
	records, reply, err := s.page(c, s.list(k, c.name))
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		appendTo(reply, k.collection, c.encode(k.schema, r.doc))
	}
	if everywhere {
		for _, location := range s.missed(c) {
			appendTo(reply, "unreachable", location)
		}
	}
	return reply, nil
}

func longrunningOperation(c *call, op *operation) object {
	message := op.record.kind.schema
	version := "v1"
	if c.beta {
		version = "v1beta"
	}
	types := typeURL + string(message.ParentFile().Package().Parent()) + "." + version + "."
	metadata := object{
		"@type":      types + "OperationMetadata",
		"apiVersion": version,
		"createTime": op.start,
		"target":     op.target,
		"verb":       op.verb,
	}
	doc := object{"name": scopeOf(op.target) + "/operations/" + op.id, "metadata": metadata, "done": op.done()}
	if !op.done() {
		return doc
	}
	metadata["endTime"] = op.end
	switch {
	case op.failure != "":
		doc["error"] = object{"code": internalCode, "message": op.failure}
	case op.verb == "delete":
		doc["response"] = object{"@type": typeURL + "google.protobuf.Empty"}
	default:
		response := c.encode(message, op.result)
		response["@type"] = types + string(message.Name())
		doc["response"] = response
	}
	return doc
}
