package spectest

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

func (s *Server) readCompute(c *call) (object, error) {
	r, err := s.lookup(c.service, c.name)
	if err != nil {
		return nil, err
	}
	return s.views(r)[0], nil
}

// views returns a copy of each record's document, with the fields that list its users.
func (s *Server) views(records ...*record) []object {
	docs := make([]object, len(records))
	for i, r := range records {
		docs[i] = cloneObject(r.doc)
		show := r.kind.compute.showUsers
		if show == nil {
			continue
		}
		var names []string
		for _, u := range s.usersOf(r) {
			names = append(names, u.name)
		}
		show(docs[i], names)
	}
	return docs
}

func (s *Server) listCompute(c *call, k *kind) (object, error) {
	records, err := filterRoutes(k, c.param("filter"), s.list(k, c.name))
	if err != nil {
		return nil, err
	}
	records, reply, err := s.page(c, records)
	if err != nil {
		return nil, err
	}
	reply["kind"], reply["selfLink"] = "compute#"+k.compute.resource+"List", computeURL+c.name
	for _, doc := range s.views(records...) {
		appendTo(reply, "items", doc)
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
	for i, doc := range s.views(records...) {
		scope := strings.TrimPrefix(scopeOf(records[i].name), project+"/")
		if scopes[scope] == nil {
			scopes[scope] = object{}
		}
		appendTo(scopes[scope], k.collection, doc)
	}
	for _, location := range s.missed(c) {
		scope := location
		if location != "global" {
			scope = path.Join("regions", location)
		}
		scopes[scope] = object{"warning": object{"code": "UNREACHABLE", "message": scope + " is unreachable"}}
		appendTo(reply, "unreachables", scope)
	}
	if scopes["global"] == nil && slices.Contains(k.compute.scopes, globalPath) {
		scopes["global"] = object{"warning": object{"code": "NO_RESULTS_ON_PAGE", "message": "nothing global is on this page"}}
	}
	reply["items"], reply["selfLink"] = scopes, computeURL+c.name
	return reply, nil
}

const equality = `\(?\s*(\w+)\s*=\s*"([^"]*)"\s*\)?`

var (
	filterTerm   = regexp.MustCompile(equality)
	filterSyntax = regexp.MustCompile(`^\s*(` + equality + `\s*(AND\s*)?)*$`)
)

// filterRoutes applies a filter such as (network="URL") AND (destRange="0.0.0.0/0").
// Other lists ignore their filter, but clients delete the routes that this one finds.
func filterRoutes(k *kind, filter string, records []*record) ([]*record, error) {
	if k.collection != "routes" {
		return records, nil
	}
	if !filterSyntax.MatchString(filter) {
		return nil, fmt.Errorf(`spectest filters routes only by field="value" terms joined with AND, got %q`, filter)
	}
	for _, term := range filterTerm.FindAllStringSubmatch(filter, -1) {
		records = slices.DeleteFunc(records, func(r *record) bool { return text(r.doc, term[1]) != term[2] })
	}
	return records, nil
}
