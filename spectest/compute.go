package spectest

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strconv"
)

func (s *Server) computeRoutes(add router) {
	for _, k := range s.computeKinds {
		s.collectionRoutes(add, k)
		s.setterRoutes(add, k.compute)
	}
	for _, scope := range bothScopes {
		add(http.MethodGet, scope+"/operations/{operation}", s.poll)
		add(http.MethodPost, scope+"/operations/{operation}/wait", s.poll)
	}
	s.instanceGroupRoutes(add)
}

func (s *Server) collectionRoutes(add router, k *kind) {
	col := k.compute
	item := "/" + col.name + "/{id}"
	for _, scope := range col.scopes {
		add(http.MethodPost, scope+"/"+col.name, s.write(func(c *call) (*operation, error) { return s.insert(c, k) }))
		add(http.MethodGet, scope+"/"+col.name, func(c *call) (object, error) { return s.listCompute(c, k) })
		add(http.MethodGet, scope+item, s.readCompute)
		add(http.MethodDelete, scope+item, s.write(s.remove("delete")))
	}
	for _, scope := range col.put {
		add(http.MethodPut, scope+item, s.write(s.rewriteCompute))
	}
	for _, scope := range col.patch {
		add(http.MethodPatch, scope+item, s.write(s.rewriteCompute))
	}
	// Backend buckets have one because Google also has regional ones.
	if slices.Contains(col.scopes, regionalPath) || col.name == "backendBuckets" {
		add(http.MethodGet, projectPath+"/aggregated/"+col.name, func(c *call) (object, error) { return s.listAggregated(c, k) })
	}
}

func computeID(serial int) string { return strconv.FormatInt(4e18+int64(serial), 10) }

func (s *Server) insert(c *call, k *kind) (*operation, error) {
	doc, err := k.canonical(c.body)
	if err != nil {
		return nil, err
	}
	id := text(doc, "name")
	if err := checkID(id); err != nil {
		return nil, err
	}
	name := c.name + "/" + id
	if _, err := s.lookup(k.service, name); err == nil {
		return nil, alreadyExists(name)
	}
	if doc["labels"] != nil && k.collection == "forwardingRules" && isServiceConnect(doc) {
		return nil, errors.New("a Private Service Connect rule takes labels only from setLabels")
	}
	for _, field := range k.outputs {
		set(doc, field, nil)
	}
	if err := s.prepare(k.compute, name, doc); err != nil {
		return nil, err
	}
	// All of doc counts as assigned, to keep the outputs that prepare has set.
	doc["id"], doc["creationTimestamp"] = computeID(s.serial+1), now()
	op, err := s.create(c, k, "insert", id, object{}, doc)
	if err == nil && k.compute.created != nil {
		op.commit = func() error { k.compute.created(s, op.record); return nil }
	}
	return op, err
}

func (s *Server) prepare(col *collection, name string, doc object) error {
	if err := col.linkReferences(name, doc); err != nil || col.prepare == nil {
		return err
	}
	return col.prepare(s, name, doc)
}

// fillAll makes doc what Compute would store.
func (col *collection) fillAll(name string, doc object) error {
	delete(doc, "params") // input only
	if err := col.linkReferences(name, doc); err != nil {
		return err
	}
	if err := needs(doc, col.required...); err != nil {
		return err
	}
	fillIn(doc, col.defaults)
	fillCompute(name, doc, col.resource)
	if col.linkedByID {
		doc["selfLinkWithId"] = computeURL + path.Dir(name) + "/" + text(doc, "id")
	}
	if col.fill == nil {
		return nil
	}
	return col.fill(name, doc)
}

// fillCompute sets the fields that every Compute resource has.
func fillCompute(name string, doc object, kind string) {
	doc["kind"], doc["selfLink"] = "compute#"+kind, computeURL+name
	if locationOf(name) != "global" {
		doc["region"] = computeURL + scopeOf(name)
	}
}

// noLabels is the label fingerprint of every resource that has none.
const noLabels = "42WmSpB8rSM="

func (col *collection) seal(_ string, doc object) {
	if col.fingerprint != noFingerprint {
		doc["fingerprint"] = fingerprint(doc, "fingerprint", "labels", "labelFingerprint")
	}
	switch {
	case col.labelled && has(doc, "labels"):
		doc["labelFingerprint"] = fingerprint(child(doc, "labels"))
	case col.labelled:
		doc["labelFingerprint"] = noLabels
	}
}

// fingerprint is a digest in Compute's form: eight bytes in base64.
func fingerprint(doc object, without ...string) string {
	return base64.URLEncoding.EncodeToString([]byte(digest(doc, without...)[:8]))
}

func checkFingerprint(r *record, request object, field string) error {
	if text(request, field) != text(r.doc, field) {
		return refusal(http.StatusPreconditionFailed, "the %s of %s is missing or out of date", field, r.name)
	}
	return nil
}

// rewriteCompute serves PUT, which replaces, and PATCH, which merges.
func (s *Server) rewriteCompute(c *call) (*operation, error) {
	r, err := s.writable(c)
	if err != nil {
		return nil, err
	}
	col := r.kind.compute
	if col.fingerprint == requiredFingerprint || col.fingerprint == optionalFingerprint && has(c.body, "fingerprint") {
		if err := checkFingerprint(r, c.body, "fingerprint"); err != nil {
			return nil, err
		}
	}
	if err := col.message().screenKeys(c.body, r.doc); err != nil {
		return nil, err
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
		keepOutputs(r.kind, old, doc)
		doc["name"] = id
		if err := s.prepare(col, r.name, doc); err != nil {
			return err
		}
		// Compared as stored, since a path and its URL are one value.
		settled, err := r.kind.settle(r.name, doc)
		if err != nil {
			return err
		}
		return col.checkChange(old, settled)
	})
}

// keepOutputs undoes what a write did to the outputs. The secret's hash goes
// when its block does.
func keepOutputs(k *kind, old, doc object) {
	for _, field := range k.outputs {
		if field != iapSecretHash || has(doc, "iap") {
			set(doc, field, get(old, field))
		}
	}
}

func (col *collection) checkChange(old, doc object) error {
	for _, field := range col.fixed {
		if changed(old, doc, field) {
			return fmt.Errorf("%s cannot be updated", field)
		}
	}
	for _, field := range col.setOnce {
		if text(old, field) != "" && changed(old, doc, field) {
			return fmt.Errorf("%s cannot be updated once it is set", field)
		}
	}
	if col.allow == nil {
		return nil
	}
	return col.allow(old, doc)
}

// changed takes false and "" to be the same as no value.
func changed(old, doc object, field string) bool {
	isZero := func(value any) bool { return value == nil || value == false || value == "" }
	was, is := get(old, field), get(doc, field)
	if isZero(was) && isZero(is) {
		return false
	}
	return !reflect.DeepEqual(was, is)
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
