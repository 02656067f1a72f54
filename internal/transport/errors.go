package transport

import (
	"crypto/tls"
	"encoding/json"
	"errors"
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
	Uncertain              // the write may or may not have been made
)

// Error is a failed call. It wraps the generated client's error.
type Error struct {
	Cause      Cause
	RetryAfter time.Duration
	Err        error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// CauseOf returns the cause of any error. One from elsewhere counts as Refused.
func CauseOf(err error) Cause {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Cause
	}
	return Refused
}

func networkError(err, network error) error {
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](network)
	if dns, ok := errors.AsType[*net.DNSError](network); badCertificate || (ok && dns.IsNotFound) {
		return err
	}
	return &Error{Cause: Uncertain, Err: err}
}

func classify(err error) error {
	if token, ok := errors.AsType[*auth.Error](err); ok && token.Temporary() {
		return &Error{Cause: Throttled, Err: err}
	}
	reply, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return err
	}
	// The generated clients derive their gRPC code from the HTTP status, so the true one is only here.
	var body struct {
		Error struct {
			Status          string
			Errors, Details []struct{ Reason string }
		}
	}
	_ = json.Unmarshal([]byte(reply.Body), &body) // A proxy may answer in HTML.
	words := []string{body.Error.Status}
	for _, detail := range slices.Concat(body.Error.Errors, body.Error.Details) {
		words = append(words, detail.Reason)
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
	case code == http.StatusNotFound || is("NOT_FOUND"):
		return NotFound
	case is("CLUSTER_ALREADY_HAS_OPERATION", "operationInProgress", "resourceNotReady", "RESOURCE_NOT_READY"),
		code < 500 && says("incompatible operation", "try again once it is done", "unable to queue the operation"):
		return Busy
	case code == http.StatusPreconditionFailed, is("ABORTED", "conditionNotMet", "CONDITION_NOT_MET"),
		is("FAILED_PRECONDITION", "failedPrecondition") && says("fingerprint", "etag", "resource version", "resourceversion", "resource_version"):
		return Stale
	case is("resourceInUseByAnotherResource", "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE"):
		return InUse
	case code == http.StatusConflict || is("ALREADY_EXISTS"):
		return Exists
	case code == http.StatusTooManyRequests,
		code == http.StatusForbidden && (is("rateLimitExceeded", "RATE_LIMIT_EXCEEDED", "CONCURRENT_OPERATIONS_QUOTA_EXCEEDED") || says("per minute")):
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
