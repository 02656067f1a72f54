package spectest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/gcpspec/gcpspec/config"
)

// Handle serves a route that the fake lacks with a handler of your own. The path
// is an [http.ServeMux] pattern that follows [Server.Endpoint], such as
// "projects/{project}/global/securityPolicies/{name}". Its calls are logged and
// faulted like any other, a body must be a JSON object, and h may use the server.
//
// Where the fake has the route too, h wins, so a test keeps working when a later
// release adds it. Like ServeMux, Handle panics on a route that is invalid or
// conflicts with one from an earlier call.
func (s *Server) Handle(service config.Service, method, path string, h http.HandlerFunc, _ ...Option) {
	prefix, ok := prefixes[service]
	if !ok || h == nil {
		panic(fmt.Sprintf("spectest: Handle needs a handler and one of the fake's four services, got %q", service))
	}
	s.mounted.Handle(method+" "+prefix+path, s.serve(service, prefix, func(c *call) (object, error) {
		s.mu.Unlock()
		defer s.mu.Lock()
		request, recorder := c.Clone(c.Context()), httptest.NewRecorder()
		request.Body = io.NopCloser(bytes.NewReader(c.raw))
		h(recorder, request)
		return nil, &reply{status: recorder.Code, header: recorder.Header(), body: recorder.Body.Bytes()}
	}))
}
