// Package rest makes one HTTP request at a time, and says what its failure means.
//
// Google's generated clients form each request's URL and headers. A transport beneath them supplies
// its body and keeps the reply. That is how fields, enum values and nulls that the protos cannot
// carry get there and back.
package rest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// maxReply is far above the largest page that these APIs return.
const maxReply = 256 << 20

// Request is what the transport adds to one call.
type Request struct {
	Body         []byte // nil leaves the call's own
	QuotaProject string
	// Version, such as "/v1beta1/", takes the place of "/v1/" in the URL. It may be empty.
	Version string
	// Secrets are the texts in Body that no error may show.
	Secrets []string
}

type exchange struct {
	Request
	sent    bool
	reply   []byte // of a success
	network error
}

type contextKey struct{}

var errOneRequest = errors.New("a call makes one request")

// Do runs call, which must make its request with the context that it is given, and returns the
// body of the reply. A failure is an *Error.
func Do(ctx context.Context, request Request, call func(context.Context) error) ([]byte, error) {
	e := &exchange{Request: request}
	// Credentials fetch a token under a lock that does not heed the context.
	done := make(chan error, 1)
	go func() { done <- call(context.WithValue(ctx, contextKey{}, e)) }()
	select {
	case err := <-done:
		return e.outcome(err)
	case <-ctx.Done():
		return nil, &Error{Cause: Uncertain, Err: ctx.Err()}
	}
}

func (e *exchange) outcome(err error) ([]byte, error) {
	var failure *Error
	switch {
	case e.reply != nil:
		// The generated client did not see it, so an iterator will have found no item.
		return e.reply, nil
	case e.network != nil:
		failure = networkError(err, e.network)
	case !e.sent:
		failure = unsentError(err)
	default:
		failure = replyError(err)
	}
	failure.secrets = e.Secrets
	return nil, failure
}

// New returns the transport to put beneath authentication.
func New(base http.RoundTripper) http.RoundTripper { return roundTripper{base} }

type roundTripper struct{ base http.RoundTripper }

func (t roundTripper) RoundTrip(req *http.Request) (*http.Response, error) {
	e, ok := req.Context().Value(contextKey{}).(*exchange)
	if !ok {
		return t.base.RoundTrip(req)
	}
	if e.sent {
		// The reply to a second request would take the place of the first one's.
		return nil, errOneRequest
	}
	e.sent = true
	resp, err := t.base.RoundTrip(e.rewrite(req))
	if err != nil {
		e.network = err
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxReply+1))
	if err != nil {
		e.network = err
		return nil, err
	}
	if len(body) > maxReply {
		return nil, fmt.Errorf("the reply is larger than %d MiB", maxReply>>20)
	}
	if resp.StatusCode/100 == 2 {
		// The generated client would spend longer on parsing it than all else takes, for a result that nobody reads.
		e.reply, body = body, []byte("{}")
	} else {
		// A caller can unwrap the generated client's error, which keeps the whole body.
		body = redactBody(body, e.Secrets)
	}
	copied := *resp
	copied.Body = io.NopCloser(bytes.NewReader(body))
	return &copied, nil
}

func (e *exchange) rewrite(req *http.Request) *http.Request {
	req = req.Clone(req.Context())
	// $alt asks for enums as numbers, and a number that the protos lack has no name to show.
	query := req.URL.Query()
	query.Del("$alt")
	req.URL.RawQuery = query.Encode()
	if e.Version != "" {
		versions := strings.NewReplacer("/v1/projects/", e.Version+"projects/")
		req.URL.Path, req.URL.RawPath = versions.Replace(req.URL.Path), versions.Replace(req.URL.RawPath)
	}
	if e.QuotaProject != "" {
		req.Header.Set("X-Goog-User-Project", e.QuotaProject)
	}
	if e.Body != nil {
		req.ContentLength = int64(len(e.Body))
		req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(e.Body)), nil }
		req.Body, _ = req.GetBody()
	}
	return req
}
