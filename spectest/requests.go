package spectest

import (
	"net/http"
	"net/url"
	"slices"
)

// Request is a call that the server received.
type Request struct {
	// Method is the HTTP method.
	Method string
	// URL has the path, with the service's prefix, and the query.
	URL *url.URL
	// Header has the request's headers, credentials included.
	Header http.Header
	// Body is the body as it was sent.
	Body []byte
	// Status is the HTTP status answered, or 0 if the connection was reset.
	Status int
}

// Requests returns a copy of the log of calls, oldest first. Faulted and
// refused calls are in it too.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	log := slices.Clone(s.log)
	for i, r := range log {
		log[i].URL, log[i].Header, log[i].Body = new(*r.URL), r.Header.Clone(), slices.Clone(r.Body)
	}
	return log
}

// ResetRequests empties the log. It leaves resources and faults as they are.
func (s *Server) ResetRequests() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = nil
}

func (s *Server) logRequest(r *http.Request, body []byte, status int) {
	if !s.settings.noLog {
		s.log = append(s.log, Request{Method: r.Method, URL: r.URL, Header: r.Header, Body: body, Status: status})
	}
}
