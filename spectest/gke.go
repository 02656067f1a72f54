package spectest

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"cloud.google.com/go/container/apiv1/containerpb"
)

var gkeOperationSchema = schemaOf(&containerpb.Operation{})

func (s *Server) gkeRoutes(add router) {
	const (
		cluster = locationPath + "/clusters/{cluster}"
		pool    = cluster + "/nodePools/{pool}"
	)
	add(http.MethodPost, locationPath+"/clusters", s.write(s.createCluster))
	add(http.MethodGet, locationPath+"/clusters", s.listClusters)
	add(http.MethodGet, cluster, s.read)
	add(http.MethodPut, cluster, s.write(s.updateCluster))
	add(http.MethodPost, cluster, s.write(s.setOnCluster))
	add(http.MethodDelete, cluster, s.write(s.remove("DELETE_CLUSTER")))

	add(http.MethodPost, cluster+"/nodePools", s.write(s.createPool))
	add(http.MethodGet, cluster+"/nodePools", s.listPools)
	add(http.MethodGet, pool, s.readPool)
	add(http.MethodPut, pool, s.write(s.updatePool))
	add(http.MethodPost, pool, s.write(s.setOnPool))
	add(http.MethodDelete, pool, s.write(s.deletePool))

	add(http.MethodGet, locationPath+"/operations", s.listGKEOperations)
	add(http.MethodGet, locationPath+"/operations/{operation}", s.poll)
}

func (s *Server) listClusters(c *call) (object, error) {
	reply := object{}
	for _, r := range s.list(gkeCluster, c.name) {
		appendTo(reply, "clusters", c.encode(gkeCluster.schema, r.doc))
	}
	if locationOf(c.name) == "-" {
		for _, location := range s.missed(c) {
			appendTo(reply, "missingZones", location)
		}
	}
	return reply, nil
}

func (s *Server) listGKEOperations(c *call) (object, error) {
	var found []*operation
	for _, op := range s.operations {
		if op.visibleTo(c) {
			found = append(found, op)
		}
	}
	slices.SortFunc(found, func(a, b *operation) int { return cmp.Compare(a.serial, b.serial) })
	reply := object{}
	for _, op := range found {
		op.advance()
		appendTo(reply, "operations", op.render(c))
	}
	return reply, nil
}

// gkeLink returns a self-link, which says "zones" where the name has a zone.
func gkeLink(name string) string {
	if isZone(locationOf(name)) {
		name = strings.Replace(name, "/locations/", "/zones/", 1)
	}
	return "https://container.googleapis.com/v1/" + name
}

func gkeOperation(c *call, op *operation) object {
	// An operation's links have the project's number, where a resource's have its id.
	target := "projects/" + projectNumber + strings.TrimPrefix(op.target, firstSegments(op.target, 2))
	doc := object{
		"name":          op.id,
		"operationType": op.verb,
		"status":        "RUNNING",
		"startTime":     op.start,
		"zone":          locationOf(target),
		"selfLink":      gkeLink(scopeOf(target) + "/operations/" + op.id),
		"targetLink":    gkeLink(target),
	}
	switch {
	case op.done():
		doc["status"], doc["endTime"] = "DONE", op.end
		if op.failure != "" {
			doc["error"], doc["statusMessage"] = object{"code": internalCode, "message": op.failure}, op.failure
		}
	case op.left == op.total && op.target != op.record.name:
		doc["status"] = "PENDING" // as node pool operations start
	}
	if op.verb == "CREATE_CLUSTER" && op.left < op.total {
		doc["progress"] = object{"metrics": []any{
			object{"name": "CLUSTER_DEPLOYING", "intValue": number(op.total - op.left).String()},
			object{"name": "CLUSTER_DEPLOYING_TOTAL", "intValue": number(op.total).String()},
		}}
	}
	return c.encode(gkeOperationSchema, doc)
}

// checkEtag refuses a request whose optional etag is not the resource's.
func checkEtag(request, resource object) error {
	if has(request, "etag") && text(request, "etag") != text(resource, "etag") {
		return refusal(http.StatusConflict, "the etag of %s is out of date", text(resource, "name"))
	}
	return nil
}
