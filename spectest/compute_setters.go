package spectest

import (
	"net/http"
	"path"
)

// A setter is a custom method, such as setUrlMap, that changes one thing.
type setter struct {
	verb   string
	scopes []string
	change func(doc, request object) error
}

// copyField sets a field to the request's, and clears it if the request has none.
func copyField(field string) func(doc, request object) error {
	return func(doc, request object) error {
		set(doc, field, clone(request[field]))
		return nil
	}
}

func copyRequired(field string) func(doc, request object) error {
	return func(doc, request object) error {
		set(doc, field, clone(request[field]))
		return needs(request, field)
	}
}

func (s *Server) setterRoutes(add router, col *collection) {
	route := func(scope, verb string, start func(c *call, r *record, request object) (*operation, error)) {
		add(http.MethodPost, scope+"/"+col.name+"/{id}/"+verb, s.write(func(c *call) (*operation, error) {
			c.name = path.Dir(c.name)
			if scope == projectPath {
				c.name = path.Join(firstSegments(c.name, 2), "global", col.name, c.PathValue("id"))
			}
			r, err := s.writable(c)
			if err != nil {
				return nil, err
			}
			message := fieldType(verb)
			if err := message.screenKeys(c.body); err != nil {
				return nil, err
			}
			request, err := message.canonicalMessage(c.body)
			if err != nil {
				return nil, err
			}
			return start(c, r, request)
		}))
	}
	for _, method := range col.setters {
		for _, scope := range method.scopes {
			route(scope, method.verb, func(c *call, r *record, request object) (*operation, error) {
				return s.update(c, r, method.verb, func(doc object) error { return method.change(doc, request) })
			})
		}
	}
	if col.labelled {
		for _, scope := range col.scopes {
			route(scope, "setLabels", s.setLabels)
		}
	}
}

// setLabels replaces all the labels. Its operation is done in the first reply.
func (s *Server) setLabels(c *call, r *record, request object) (*operation, error) {
	if err := checkFingerprint(r, request, "labelFingerprint"); err != nil {
		return nil, err
	}
	op, err := s.update(c, r, "setLabels", func(doc object) error { return copyField("labels")(doc, request) })
	if err != nil {
		return nil, err
	}
	op.finish()
	return op, nil
}
