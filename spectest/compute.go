package spectest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
)

const (
	globalPath   = "projects/{project}/global"
	regionalPath = "projects/{project}/regions/{region}"
)

var computeOutputs = []string{"id", "creationTimestamp", "kind", "selfLink", "region", "fingerprint"}

func (s *Server) computeRoutes(add router) {
	for _, scope := range []string{globalPath, regionalPath} {
		for _, k := range []*kind{healthCheck, httpsProxy} {
			collection := scope + "/" + k.collection
			add(http.MethodPost, collection, s.write(func(c *call) (*operation, error) {
				assigned := object{"id": computeID(s.serial + 1), "creationTimestamp": now()}
				return s.create(c, k, "insert", text(c.body, "name"), c.body, assigned)
			}))
			add(http.MethodGet, collection, func(c *call) (object, error) { return s.listCompute(c, k) })
			add(http.MethodGet, collection+"/{id}", s.read)
			add(http.MethodPatch, collection+"/{id}", s.write(s.rewriteCompute))
			add(http.MethodDelete, collection+"/{id}", s.write(s.remove("delete")))
		}
		add(http.MethodPut, scope+"/healthChecks/{id}", s.write(s.rewriteCompute))
		add(http.MethodGet, scope+"/operations/{operation}", s.poll)
		add(http.MethodPost, scope+"/operations/{operation}/wait", s.poll)
	}
	for _, k := range []*kind{healthCheck, httpsProxy} {
		add(http.MethodGet, "projects/{project}/aggregated/"+k.collection, func(c *call) (object, error) {
			return s.listAggregated(c, k)
		})
	}
	s.proxyRoutes(add)
	s.instanceGroupRoutes(add)
}

func computeID(serial int) string { return strconv.FormatInt(4e18+int64(serial), 10) }

// fillCompute sets the fields that every Compute resource has.
func fillCompute(name string, doc object, kind string) {
	doc["kind"], doc["selfLink"] = "compute#"+kind, computeURL+name
	if locationOf(name) != "global" {
		doc["region"] = computeURL + scopeOf(name)
	}
}

// rewriteCompute serves PUT, which replaces, and PATCH, which merges.
func (s *Server) rewriteCompute(c *call) (*operation, error) {
	r, err := s.writable(c)
	if err != nil {
		return nil, err
	}
	if has(r.doc, "fingerprint") && text(c.body, "fingerprint") != text(r.doc, "fingerprint") {
		return nil, refusal(http.StatusPreconditionFailed, "the fingerprint of %s is missing or out of date", r.name)
	}
	id := lastSegment(r.name)
	if cmp.Or(text(c.body, "name"), id) != id {
		return nil, errors.New("name cannot be updated")
	}
	verb, body := "patch", c.body
	if c.Method == http.MethodPut {
		verb = "update"
	}
	return s.update(c, r, verb, func(doc object) error {
		old := cloneObject(doc)
		if verb == "update" {
			clear(doc)
		}
		mergePatch(doc, body)
		for _, field := range computeOutputs {
			set(doc, field, old[field])
		}
		doc["name"] = id
		return nil
	})
}

func (s *Server) listCompute(c *call, k *kind) (object, error) {
	records, reply, err := s.page(c, s.list(k, c.name))
	if err != nil {
		return nil, err
	}
	reply["selfLink"] = computeURL + c.name
	for _, r := range records {
		appendTo(reply, "items", r.doc)
	}
	return reply, nil
}

func (s *Server) listAggregated(c *call, k *kind) (object, error) {
	project := firstSegments(c.name, 2)
	records, reply, err := s.page(c, s.list(k, project))
	if err != nil {
		return nil, err
	}
	scopes := map[string]object{}
	for _, r := range records {
		scope := strings.TrimPrefix(scopeOf(r.name), project+"/")
		if scopes[scope] == nil {
			scopes[scope] = object{}
		}
		appendTo(scopes[scope], k.collection, r.doc)
	}
	for _, location := range s.missed(c) {
		scope := location
		if location != "global" {
			scope = path.Join("regions", location)
		}
		scopes[scope] = object{"warning": object{"code": "UNREACHABLE", "message": scope + " is unreachable"}}
		appendTo(reply, "unreachables", scope)
	}
	if scopes["global"] == nil {
		scopes["global"] = object{"warning": object{"code": "NO_RESULTS_ON_PAGE", "message": "nothing global is on this page"}}
	}
	reply["items"], reply["selfLink"] = scopes, computeURL+c.name
	return reply, nil
}

func computeOperation(op *operation) object {
	doc := object{
		"id":            computeID(op.serial + 1e9),
		"name":          op.id,
		"operationType": op.verb,
		"status":        "RUNNING",
		"progress":      op.percent(),
		"insertTime":    op.start,
		"startTime":     op.start,
		"targetId":      op.record.doc["id"],
		"targetLink":    computeURL + op.target,
	}
	fillCompute(scopeOf(op.target)+"/operations/"+op.id, doc, "operation")
	if !op.done() {
		return doc
	}
	doc["status"], doc["endTime"] = "DONE", op.end
	if op.failure != "" {
		doc["error"] = object{"errors": []any{object{"code": "INTERNAL_ERROR", "message": op.failure}}}
		doc["httpErrorStatusCode"], doc["httpErrorMessage"] = http.StatusInternalServerError, "INTERNAL SERVER ERROR"
	}
	return doc
}

// computeTypes stands in for Compute's protos. It gives the type of each field
// of the two resources, at any depth.
var computeTypes = func() map[string]string {
	types := map[string]string{}
	for typ, fields := range map[string]string{
		"number": "checkIntervalSec timeoutSec healthyThreshold unhealthyThreshold port httpKeepAliveTimeoutSec",
		"bool":   "enable proxyBind",
		"list":   "sourceRegions sslCertificates",
		"object": "logConfig httpHealthCheck httpsHealthCheck http2HealthCheck tcpHealthCheck sslHealthCheck " +
			"grpcHealthCheck grpcTlsHealthCheck",
		"string": "name description type host portName portSpecification proxyHeader request requestPath response " +
			"grpcServiceName urlMap sslPolicy certificateMap serverTlsPolicy authorizationPolicy quicOverride tlsEarlyData",
	} {
		for field := range strings.FieldsSeq(fields) {
			types[field] = typ
		}
	}
	return types
}()

// canonicalCompute returns a copy of doc without nulls and empty lists. Compute
// keeps false, 0 and "": all its fields have presence.
func canonicalCompute(doc object) (object, error) {
	out := object{}
	for _, field := range sortedKeys(doc) {
		value := clone(doc[field])
		if value == nil {
			continue
		}
		ok := true
		switch computeTypes[field] {
		case "number":
			n, err := strconv.ParseInt(textOf(value), 10, 32)
			value, ok = number(int(n)), err == nil
		case "bool":
			_, ok = value.(bool)
		case "string":
			_, ok = value.(string)
		case "list":
			list, isList := value.([]any)
			if isList && len(list) == 0 {
				continue
			}
			ok = isList && len(items[string](doc, field)) == len(list)
		case "object":
			var err error
			if _, ok = value.(object); ok {
				if value, err = canonicalCompute(child(doc, field)); err != nil {
					return nil, fmt.Errorf("%s: %w", field, err)
				}
			}
		}
		if !ok {
			return nil, fmt.Errorf("%s: %w", field, mismatch(computeTypes[field], doc[field]))
		}
		out[field] = value
	}
	return out, nil
}
