package spectest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"github.com/gcpspec/gcpspec/config"
)

// An apiError is a refusal. Any other error from a handler is bad input: a 400.
type apiError struct {
	code    int
	status  string // the name of the RPC code; Compute leaves it out
	reason  string // the legacy reason; only GKE and Compute give it
	info    string // the reason in an ErrorInfo detail, if there is one
	message string
}

func (e *apiError) Error() string { return e.message }

var usualErrors = map[int]apiError{
	400: {status: "INVALID_ARGUMENT", reason: "badRequest"},
	401: {status: "UNAUTHENTICATED", reason: "authError"},
	403: {status: "PERMISSION_DENIED", reason: "forbidden"},
	404: {status: "NOT_FOUND", reason: "notFound"},
	409: {status: "ABORTED", reason: "aborted"},
	412: {status: "FAILED_PRECONDITION", reason: "conditionNotMet"},
	429: {status: "RESOURCE_EXHAUSTED", reason: "rateLimitExceeded"},
	500: {status: "INTERNAL", reason: "backendError"},
	502: {status: "UNAVAILABLE", reason: "backendError"},
	503: {status: "UNAVAILABLE", reason: "backendError"},
	504: {status: "DEADLINE_EXCEEDED", reason: "backendError"},
}

// refusal returns the error that usually goes with an HTTP status.
func refusal(code int, format string, args ...any) *apiError {
	usual := usualErrors[code]
	return &apiError{
		code:    code,
		status:  cmp.Or(usual.status, "UNKNOWN"),
		reason:  cmp.Or(usual.reason, "unknown"),
		message: fmt.Sprintf(format, args...),
	}
}

func failedPrecondition(format string, args ...any) *apiError {
	e := refusal(http.StatusBadRequest, format, args...)
	e.status, e.reason = "FAILED_PRECONDITION", "failedPrecondition"
	return e
}

func notFound(name string) error { return refusal(http.StatusNotFound, "%s was not found", name) }

func alreadyExists(name string) error {
	e := refusal(http.StatusConflict, "%s already exists", name)
	e.status, e.reason = "ALREADY_EXISTS", "alreadyExists"
	return e
}

// busy is how a service refuses a write while op runs. Clients match on GKE's
// words "incompatible operation" as well as on its reasons.
func busy(op *operation) error {
	switch op.record.kind.service {
	case config.Container:
		e := failedPrecondition("%s is busy with incompatible operation %s", op.record.name, op.id)
		e.info = "CLUSTER_ALREADY_HAS_OPERATION"
		return e
	case config.Compute:
		e := refusal(http.StatusBadRequest, "%s is not ready", op.record.name)
		e.reason = "resourceNotReady"
		return e
	default:
		return refusal(http.StatusConflict, "unable to queue the operation: %s is busy with %s", op.record.name, op.id)
	}
}

func renderError(service config.Service, err error) (status int, body object) {
	e, ok := errors.AsType[*apiError](err)
	if !ok {
		e = refusal(http.StatusBadRequest, "%v", err)
		if service == config.Compute {
			e.reason = "invalid"
		}
	}
	doc := object{"code": e.code, "message": e.message}
	if service != config.Compute {
		doc["status"] = e.status
	}
	if service == config.Compute || service == config.Container {
		doc["errors"] = []any{object{"domain": "global", "reason": e.reason, "message": e.message}}
	}
	if e.info != "" {
		doc["details"] = []any{object{
			"@type": typeURL + "google.rpc.ErrorInfo", "reason": e.info, "domain": "container.googleapis.com",
		}}
	}
	return e.code, object{"error": doc}
}
