package spectest

import (
	"fmt"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/gcpspec/gcpspec/config"
)

// prefixes keeps the four services apart on one listener: GKE and Edge
// Container would otherwise share their cluster paths.
var prefixes = map[config.Service]string{
	config.Container:         "/container/v1/",
	config.Compute:           "/compute/v1/",
	config.EdgeContainer:     "/edgecontainer/v1/",
	config.DataprocMetastore: "/metastore/v1/",
}

// Server is a running fake. Its methods are safe for concurrent use.
type Server struct {
	settings settings
	tb       testing.TB // nil when made by Start
	url      string
	http     *http.Server
	stopped  chan struct{}
	mounted  *http.ServeMux // the routes from Handle
	// computeKinds has the kind of each Compute collection, by its name.
	computeKinds map[string]*kind

	mu          sync.Mutex
	clock       func() time.Time
	records     map[key]*record
	users       userIndex
	operations  map[string]*operation
	timed       []*operation // those that wait for the clock, oldest first
	requestIDs  map[key]*operation
	serial      int
	log         []Request
	faults      []*fault
	unreachable []string
}

// An Option configures a [Server]. Only [NewServer] and [Start] use any so far.
type Option interface{ apply(*settings) }

type settings struct {
	addr            string
	polls           int
	operationTime   time.Duration
	pageSize        int
	emptyPages      bool
	noLog           bool
	checkReferences bool
}

type option func(*settings)

func (o option) apply(s *settings) { o(s) }

// WithAddr sets the TCP address to listen on. The default is a free port on
// 127.0.0.1. The fake authenticates nobody, so keep it on loopback.
func WithAddr(addr string) Option { return option(func(s *settings) { s.addr = addr }) }

// WithPolls sets how many polls, or other requests for its resource, finish an
// operation. The default is 3 and the minimum 1.
func WithPolls(n int) Option { return option(func(s *settings) { s.polls = n }) }

// WithOperationTime makes each operation take d on the clock, however often it
// is polled, to measure how well a client overlaps its work. It takes the place
// of [WithPolls].
func WithOperationTime(d time.Duration) Option {
	return option(func(s *settings) { s.operationTime = d })
}

// WithPageSize caps the items on a page of a list. The default is 500. GKE does
// not page its lists.
func WithPageSize(n int) Option { return option(func(s *settings) { s.pageSize = n }) }

// WithEmptyPages puts an empty page before each page of a list.
func WithEmptyPages() Option { return option(func(s *settings) { s.emptyPages = true }) }

// WithoutRequestLog leaves [Server.Requests] empty, to save memory in a server
// that runs for long.
func WithoutRequestLog() Option { return option(func(s *settings) { s.noLog = true }) }

// WithReferenceChecks refuses a write that adds a reference to a missing Compute
// resource, if the fake serves resources of that kind. The network and the
// subnetworks named "default" always exist, and so do the subnetworks of an auto
// mode network. Without this option a test need not create what it refers to.
func WithReferenceChecks() Option { return option(func(s *settings) { s.checkReferences = true }) }

// NewServer starts a fake that stops when the test ends.
func NewServer(t testing.TB, opts ...Option) *Server {
	t.Helper()
	s, err := Start(opts...)
	if err != nil {
		t.Fatal(err)
	}
	s.tb = t
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Errorf("spectest: %v", err)
		}
	})
	return s
}

// Start starts a fake outside a test. The caller must call [Server.Close].
func Start(opts ...Option) (*Server, error) {
	set := settings{addr: "127.0.0.1:0", polls: 3, pageSize: 500}
	for _, o := range opts {
		if o != nil {
			o.apply(&set)
		}
	}
	if set.polls < 1 || set.pageSize < 1 {
		return nil, fmt.Errorf("spectest: polls and page size must be at least 1, got %d and %d", set.polls, set.pageSize)
	}
	if set.operationTime < 0 {
		return nil, fmt.Errorf("spectest: the operation time must not be negative, got %v", set.operationTime)
	}
	listener, err := net.Listen("tcp", set.addr)
	if err != nil {
		return nil, fmt.Errorf("spectest: %w", err)
	}
	s := &Server{
		settings:     set,
		url:          "http://" + listener.Addr().String(),
		stopped:      make(chan struct{}),
		mounted:      http.NewServeMux(),
		computeKinds: computeKinds(),
		clock:        time.Now,
		records:      map[key]*record{},
		users:        userIndex{},
		operations:   map[string]*operation{},
		requestIDs:   map[key]*operation{},
	}
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	go func() {
		defer close(s.stopped)
		_ = s.http.Serve(listener) // returns only when the listener closes
	}()
	return s, nil
}

// Close stops the server and closes its connections. Calling it again is harmless.
func (s *Server) Close() error {
	err := s.http.Close()
	<-s.stopped
	return err
}

// Endpoint returns a service's base URL in Terraform's form, which ends in
// "/v1/". It returns "" for a service that the fake does not have.
func (s *Server) Endpoint(service config.Service) string {
	prefix, ok := prefixes[service]
	if !ok {
		return ""
	}
	return s.url + prefix
}

// Config returns settings that send a client to this server: its endpoints, no
// authentication, a poll interval of 1ms, project "demo-project" and region
// "us-central1". The options override these. If they are invalid, Config fails
// the test, or panics on a server made by [Start].
func (s *Server) Config(opts ...config.Option) *config.Config {
	all := []config.Option{
		config.WithProject("demo-project"),
		config.WithRegion("us-central1"),
		config.WithoutAuthentication(),
		config.WithPollInterval(time.Millisecond),
	}
	for service := range prefixes {
		all = append(all, config.WithEndpoint(service, s.Endpoint(service)))
	}
	cfg, err := config.New(append(all, opts...)...)
	if err != nil {
		if s.tb == nil {
			panic(fmt.Errorf("spectest: %w", err))
		}
		s.tb.Helper()
		s.tb.Fatalf("spectest: %v", err)
	}
	return cfg
}
