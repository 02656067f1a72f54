package spectest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/config"
)

const maxBodyBytes = 1 << 20

// A call is one request, parsed.
type call struct {
	*http.Request
	service config.Service
	name    string // the path after the service's prefix, without the verb
	verb    string // what follows a colon, as in "clusters/c:upgrade"
	query   url.Values
	body    object
	raw     []byte // the body as it was sent
	beta    bool
}

// param reads a query parameter, which Google takes in either spelling.
func (c *call) param(name string) string {
	for k, values := range c.query {
		if camelCase(k) == name {
			return values[0]
		}
	}
	return ""
}

// A handler runs with the server locked.
type handler func(*call) (object, error)

// A router adds one service's handlers, with paths relative to its prefix.
type router func(method, path string, h handler)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	under := func(service config.Service, prefix string) router {
		return func(method, path string, h handler) {
			mux.Handle(method+" "+prefix+path, s.serve(service, prefix, byVersion(prefix, h)))
		}
	}
	for service, add := range map[config.Service]func(router){
		config.Container:         s.gkeRoutes,
		config.Compute:           s.computeRoutes,
		config.EdgeContainer:     s.edgeRoutes,
		config.DataprocMetastore: s.metastoreRoutes,
	} {
		add(under(service, prefixes[service]))
		mux.Handle(prefixes[service], s.serve(service, prefixes[service], noRoute))
		if beta, ok := betaAPIs[service]; ok {
			add(under(service, beta.prefix))
		}
	}
	// Google's Edge and Metastore clients drop the endpoint's path when they poll.
	for _, prefix := range []string{"/v1/", "/v1beta/"} {
		under(anyService, prefix)(http.MethodGet, locationPath+"/operations/{operation}", s.poll)
	}
	mux.Handle("/", s.serve(anyService, "/", noRoute))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := s.mounted.Handler(r); pattern != "" {
			s.mounted.ServeHTTP(w, r)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// anyService marks a call whose path has no service prefix.
const anyService config.Service = ""

func noRoute(c *call) (object, error) { return nil, lacksRoute(c) }

// lacksRoute answers in plain text, since a 404 in Google's JSON would tell a
// client that the resource does not exist.
func lacksRoute(c *call) error {
	return &reply{
		status: http.StatusNotFound,
		header: http.Header{"Content-Type": {"text/plain; charset=utf-8"}},
		body:   fmt.Appendf(nil, "spectest: the fake lacks the route %s %s; Server.Handle can add it\n", c.Method, c.URL.EscapedPath()),
	}
}

// A reply is what to answer. A zero status resets the connection. A handler
// returns one as its error to have it sent as it is.
type reply struct {
	status int
	header http.Header
	body   []byte
}

func (r *reply) Error() string { return string(r.body) }

func (s *Server) serve(service config.Service, prefix string, h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		raw, err := readBody(r.Body)
		c := &call{Request: r, service: service, raw: raw}
		if err == nil {
			err = c.parse(prefix, raw)
		}
		run := h
		if err != nil {
			run = func(*call) (object, error) { return nil, err }
		}
		out := s.answer(c, run)
		if out.status == 0 {
			reset(w)
			return
		}
		maps.Copy(w.Header(), out.header)
		w.WriteHeader(out.status)
		_, _ = w.Write(out.body) // the client may have gone
	})
}

// readBody drains a body that is too long. With http.MaxBytesReader the
// connection's goroutine would outlive Close and trip a caller's leak check.
func readBody(body io.Reader) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(body, maxBodyBytes+1))
	if len(raw) > maxBodyBytes {
		_, _ = io.Copy(io.Discard, body)
		return nil, fmt.Errorf("the body is longer than %d bytes", maxBodyBytes)
	}
	return raw, err
}

func (c *call) parse(prefix string, raw []byte) (err error) {
	if strings.Contains(strings.ToLower(c.URL.RawPath), "%2f") {
		return errors.New("a name in the path contains a slash")
	}
	c.name = strings.TrimPrefix(c.URL.Path, prefix)
	// Only the last segment has a verb: a project id may contain a colon.
	if i := strings.LastIndexAny(c.name, ":/"); i >= 0 && c.name[i] == ':' && c.Method == http.MethodPost {
		c.name, c.verb = c.name[:i], c.name[i+1:]
	}
	// Google takes a bare semicolon in "$alt=json;enum-encoding=int", which net/url refuses.
	c.query, err = url.ParseQuery(strings.ReplaceAll(c.URL.RawQuery, ";", "%3B"))
	if err != nil {
		return fmt.Errorf("invalid query: %w", err)
	}
	if len(raw) == 0 {
		c.body = object{}
		return nil
	}
	c.body, err = parseObject(raw)
	return err
}

// answer runs a call, or the fault that takes its place, and logs the outcome.
func (s *Server) answer(c *call, h handler) (out reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() { s.logRequest(c.Request, c.raw, out.status) }()

	s.finishDue()
	hit := s.callFault(c)
	var doc object
	var err error
	switch {
	case hit.effect == resetBefore:
		return reply{}
	case hit.effect == failCall:
		err = hit.refusal(c)
	case slices.Contains(s.unreachable, locationOf(c.name)):
		err = refusal(http.StatusServiceUnavailable, "location %s is unreachable", locationOf(c.name))
	default:
		doc, err = h(c)
	}
	if hit.effect == resetAfter {
		return reply{}
	}
	if verbatim, ok := errors.AsType[*reply](err); ok {
		return *verbatim
	}
	out = reply{status: http.StatusOK, header: http.Header{"Content-Type": {"application/json; charset=UTF-8"}}}
	if hit.retryAfter > 0 {
		out.header.Set("Retry-After", strconv.Itoa(hit.retryAfter))
	}
	if err != nil {
		out.status, doc = renderError(c.service, err)
	}
	out.body, err = json.Marshal(doc)
	if err != nil {
		return reply{status: http.StatusInternalServerError, body: []byte(err.Error())}
	}
	return out
}
