package rest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/googleapis/gax-go/v2/apierror"
	"google.golang.org/genproto/googleapis/rpc/code"
	rpcstatus "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/status"

	"github.com/gcpspec/gcpspec/internal/wire"
)

// Operation is the state of a long-running write.
type Operation struct {
	Name   string // the full name
	Done   bool
	Detail string // for a person

	// A failure has a canonical Status such as RESOURCE_EXHAUSTED, and at least one reason.
	Status  string
	Code    string // the service's own word for it, if it has one
	Reasons []string
}

// Printable returns the operation with its texts made fit to print. See [Printable].
func (op Operation) Printable(secrets []string) Operation {
	const mostReasons = 20
	op.Name, op.Detail = Printable(op.Name), Printable(op.Detail, secrets...)
	op.Reasons = slices.Clone(op.Reasons[:min(len(op.Reasons), mostReasons)])
	for i, reason := range op.Reasons {
		op.Reasons[i] = Printable(reason, secrets...)
	}
	return op
}

// Failure returns why the operation failed, or nil if it has not.
func (op Operation) Failure() error {
	if len(op.Reasons) == 0 {
		return nil
	}
	message := strings.Join(op.Reasons, "; ")
	google, _ := apierror.FromError(status.ErrorProto(&rpcstatus.Status{
		Code: cmp.Or(code.Code_value[op.Status], int32(code.Code_UNKNOWN)), Message: message,
	}))
	// An operation that was ABORTED had been under way, so it is not a stale write to be sent again.
	words := strings.Fields(strings.ReplaceAll(op.Status+" "+op.Code, "ABORTED", ""))
	return &Error{Cause: Diagnose(0, words, message), Err: google}
}

// ReadStatus takes a failure from a google.rpc.Status. One that is nil or empty is no failure.
func (op *Operation) ReadStatus(failure wire.Object) {
	number, _ := strconv.ParseInt(wire.Text(failure["code"]), 10, 32)
	message := wire.As[string](failure, "message")
	if number == 0 && message == "" {
		return
	}
	if number != 0 {
		op.Status = code.Code(number).String()
	}
	op.Reasons = append(op.Reasons, cmp.Or(message, op.Status))
	for _, detail := range wire.Objects(failure, "details") {
		if reason := wire.As[string](detail, "reason"); reason != "" {
			op.Code, op.Reasons = reason, append(op.Reasons, reason)
		}
	}
}
