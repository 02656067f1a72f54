package rest

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/auth"
	"google.golang.org/api/googleapi"
)

// Cause is what a failed call means for its caller.
type Cause int

// The causes of an Error.
const (
	Refused   Cause = iota // trying again will not help
	NotFound               // the resource, or its parent, does not exist
	Exists                 // the name is taken
	Stale                  // a fingerprint or etag is out of date
	InUse                  // something else still refers to the resource
	Busy                   // another operation is in the way
	Throttled              // turned away before anything was done
	Unsent                 // the request did not leave, for want of a token
	Uncertain              // the write may or may not have been made
)

// Error is a failed call. It wraps the generated client's error.
type Error struct {
	Cause      Cause
	RetryAfter time.Duration
	Err        error

	secrets []string
}

func (e *Error) Error() string { return Printable(e.Err.Error(), e.secrets...) }
func (e *Error) Unwrap() error { return e.Err }

// CauseOf returns the cause of any error. One from elsewhere counts as Refused.
func CauseOf(err error) Cause {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Cause
	}
	return Refused
}

func networkError(err, network error) *Error {
	if isLasting(network) {
		return &Error{Cause: Refused, Err: err}
	}
	return &Error{Cause: Uncertain, Err: err}
}

func isLasting(network error) bool {
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](network)
	dns, isDNS := errors.AsType[*net.DNSError](network)
	return badCertificate || (isDNS && dns.IsNotFound)
}

// unsentError sorts the failures that come before a request, which are those of its credentials.
func unsentError(err error) *Error {
	status, header := tokenReply(err)
	_, isNetwork := errors.AsType[*net.OpError](err)
	switch {
	case status == http.StatusTooManyRequests:
		return &Error{Cause: Throttled, RetryAfter: retryAfter(header), Err: err}
	case status == http.StatusRequestTimeout, status >= 500,
		isNetwork && !isLasting(err), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return &Error{Cause: Unsent, Err: err}
	}
	return &Error{Cause: Refused, Err: err}
}

// tokenReply returns what a token server answered, or a status of 0 if err holds no answer.
func tokenReply(err error) (status int, header http.Header) {
	if token, ok := errors.AsType[*auth.Error](err); ok && token.Response != nil {
		return token.Response.StatusCode, token.Response.Header
	}
	if err == nil {
		return 0, nil
	}
	// For impersonation and workload identity federation, Google's library gives the status only in words.
	_, rest, _ := strings.Cut(err.Error(), ": status code ")
	code, _, _ := strings.Cut(rest, ":")
	status, _ = strconv.Atoi(code)
	return status, nil
}

func replyError(err error) *Error {
	reply, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return &Error{Cause: Refused, Err: err}
	}
	// The generated clients derive their gRPC code from the HTTP status, so the true one is only here.
	var body struct {
		Error struct {
			Code            int
			Status          string
			Errors, Details []struct{ Reason string }
		}
	}
	_ = json.Unmarshal([]byte(reply.Body), &body) // A proxy may answer in HTML.
	words := []string{body.Error.Status}
	for _, detail := range slices.Concat(body.Error.Errors, body.Error.Details) {
		words = append(words, detail.Reason)
	}
	// Only Google's own error says that a resource is absent. Any server on the way can answer 404.
	if reply.Code != http.StatusNotFound {
		words = slices.DeleteFunc(words, func(word string) bool { return word == "NOT_FOUND" || word == "notFound" })
	} else if body.Error.Code == http.StatusNotFound {
		words = append(words, "NOT_FOUND")
	}
	return &Error{Cause: Diagnose(reply.Code, words, reply.Message), RetryAfter: retryAfter(reply.Header), Err: err}
}

// Diagnose finds the cause in an HTTP status, the status and reason words of the body, and its message.
func Diagnose(code int, words []string, message string) Cause {
	is := func(some ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
	}
	message = strings.ToLower(message)
	says := func(some ...string) bool {
		return slices.ContainsFunc(some, func(phrase string) bool { return strings.Contains(message, phrase) })
	}
	switch {
	case is("NOT_FOUND", "notFound"):
		return NotFound
	case is("CLUSTER_ALREADY_HAS_OPERATION", "operationInProgress", "resourceNotReady", "RESOURCE_NOT_READY"),
		code < 500 && says("incompatible operation", "try again once it is done", "unable to queue the operation"):
		return Busy
	case is("resourceInUseByAnotherResource", "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE"),
		// A user in another API gets the status of a stale fingerprint.
		code < 500 && says("being used by"):
		return InUse
	case code == http.StatusPreconditionFailed, is("ABORTED", "conditionNotMet", "CONDITION_NOT_MET"),
		is("FAILED_PRECONDITION", "failedPrecondition") && says("fingerprint", "etag", "resource version", "resourceversion", "resource_version"):
		return Stale
	case code == http.StatusConflict || is("ALREADY_EXISTS"):
		return Exists
	case code == http.StatusTooManyRequests,
		code == http.StatusForbidden && (is("rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED", "CONCURRENT_OPERATIONS_QUOTA_EXCEEDED") || says("per minute")):
		return Throttled
	case code == http.StatusRequestTimeout || (code >= 500 && code != http.StatusNotImplemented):
		return Uncertain
	}
	return Refused
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	return 0
}
