package spectest

import (
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"
)

type effect int

const (
	noEffect effect = iota
	failCall
	resetBefore
	resetAfter
	randomCall
	failOperation
	holdOperation
)

type fault struct {
	effect       effect
	method, path string
	left         int // how many more calls it hits
	status       int
	retryAfter   int    // seconds
	reason       string // why an operation fails
	errorReason  string
	share        float64
	random       *rand.Rand
	lifted       bool
}

// A FaultOption narrows or tunes a fault.
type FaultOption interface{ applyFault(*fault) }

type faultOption func(*fault)

func (o faultOption) applyFault(f *fault) { o(f) }

// OnMethod limits a fault to calls with this HTTP method. For a fault in
// operations, the call is the write that starts one.
func OnMethod(method string) FaultOption {
	return faultOption(func(f *fault) { f.method = method })
}

// OnPath limits a fault to calls whose URL path contains text, such as
// "/operations/" or ":setResourceLabels".
func OnPath(text string) FaultOption { return faultOption(func(f *fault) { f.path = text }) }

// Times sets how many calls or operations a fault hits. The default is one for
// the methods with Next in their name, and no limit for the others.
func Times(n int) FaultOption { return faultOption(func(f *fault) { f.left = n }) }

// RetryAfter adds a Retry-After header to injected errors. The header counts
// whole seconds, so d is rounded up.
func RetryAfter(d time.Duration) FaultOption {
	return faultOption(func(f *fault) { f.retryAfter = int(math.Ceil(d.Seconds())) })
}

// Reason sets the reason that Compute and GKE give in an injected error. Google
// refuses a write to a resource that is not ready like this:
//
//	srv.FailNext(http.StatusBadRequest, spectest.Reason("resourceNotReady"))
func Reason(reason string) FaultOption { return faultOption(func(f *fault) { f.errorReason = reason }) }

// FailNext answers the next call with an HTTP error and does not carry it out.
// A status outside 400 to 599 becomes 500. Faults queue up: a call takes the
// oldest one that matches it.
func (s *Server) FailNext(status int, opts ...FaultOption) {
	if status < 400 || status > 599 {
		status = http.StatusInternalServerError
	}
	s.addFault(&fault{effect: failCall, left: 1, status: status}, opts)
}

// DropNextReply carries out the next call and then resets the connection, so
// that the client cannot tell whether it worked.
func (s *Server) DropNextReply(opts ...FaultOption) {
	s.addFault(&fault{effect: resetAfter, left: 1}, opts)
}

// FailNextOperation lets the next write be accepted and makes its operation end
// in failure, with reason as the message. The change is not made. A GKE cluster
// or node pool whose creation fails stays behind with the status ERROR.
func (s *Server) FailNextOperation(reason string, opts ...FaultOption) {
	if reason == "" {
		reason = "spectest: injected fault"
	}
	s.addFault(&fault{effect: failOperation, left: 1, reason: reason}, opts)
}

// HoldOperations keeps the operations that start from now on from finishing,
// until release is called.
func (s *Server) HoldOperations(opts ...FaultOption) (release func()) {
	return s.addFault(&fault{effect: holdOperation, left: math.MaxInt}, opts)
}

// FaultRandomly faults a share of all calls, from 0 to 1, until stop is called.
// The faults are an even mix of 429, 500, 503, a reset before the call is
// carried out and a reset after. One seed always gives one sequence of faults.
func (s *Server) FaultRandomly(share float64, seed uint64, opts ...FaultOption) (stop func()) {
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // must be repeatable
	return s.addFault(&fault{effect: randomCall, left: math.MaxInt, share: share, random: random}, opts)
}

// SetUnreachable replaces the set of regions and zones that are down. A list
// across locations leaves their resources out and names them in its reply; a
// call addressed to one gets a 503. With no arguments all are reachable again.
func (s *Server) SetUnreachable(locations ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unreachable = slices.DeleteFunc(slices.Clone(locations), func(l string) bool { return l == "" })
}

func (s *Server) addFault(f *fault, opts []FaultOption) (lift func()) {
	for _, o := range opts {
		if o != nil {
			o.applyFault(f)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, f)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		f.lifted = true
	}
}

// takeFault uses up the oldest fault that has one of the effects and hits c.
func (s *Server) takeFault(c *call, effects ...effect) *fault {
	s.faults = slices.DeleteFunc(s.faults, func(f *fault) bool { return f.lifted || f.left <= 0 })
	for _, f := range s.faults {
		matches := slices.Contains(effects, f.effect) && strings.Contains(c.URL.Path, f.path) &&
			(f.method == "" || strings.EqualFold(f.method, c.Method))
		if matches && (f.random == nil || f.random.Float64() < f.share) {
			f.left--
			return f
		}
	}
	return nil
}

var randomFaults = []fault{
	{effect: failCall, status: http.StatusTooManyRequests},
	{effect: failCall, status: http.StatusInternalServerError},
	{effect: failCall, status: http.StatusServiceUnavailable},
	{effect: resetBefore},
	{effect: resetAfter},
}

// callFault returns what should go wrong with c itself.
func (s *Server) callFault(c *call) fault {
	f := s.takeFault(c, failCall, resetAfter, randomCall)
	if f == nil {
		return fault{effect: noEffect}
	}
	if f.effect != randomCall {
		return *f
	}
	drawn := randomFaults[f.random.IntN(len(randomFaults))]
	drawn.retryAfter, drawn.errorReason = f.retryAfter, f.errorReason
	return drawn
}

// refusal is the error that a fault puts in the place of c's answer.
func (f fault) refusal(c *call) error {
	e := refusal(f.status, "spectest: injected fault")
	if f.errorReason != "" {
		// Terraform retries some reasons only if the message names a network or subnetwork.
		e.reason, e.message = f.errorReason, e.message+" at "+c.name
	}
	return e
}

// reset breaks the connection partway through a reply.
func reset(w http.ResponseWriter) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return // only when the connection is already gone
	}
	// With no byte sent, net/http would repeat a GET by itself and hide the fault.
	_, _ = conn.Write([]byte("HTTP/1.1 200 OK\r\n"))
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // makes Close send RST
	}
	_ = conn.Close()
}
