package kind

import (
	"cmp"
	"strconv"

	"google.golang.org/genproto/googleapis/rpc/code"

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

// ReadStatus takes a failure from a google.rpc.Status. One that is nil or empty is no failure.
func (op *Operation) ReadStatus(status wire.Object) {
	number, _ := strconv.ParseInt(wire.Text(status["code"]), 10, 32)
	message := wire.As[string](status, "message")
	if number == 0 && message == "" {
		return
	}
	if number != 0 {
		op.Status = code.Code(number).String()
	}
	op.Reasons = append(op.Reasons, cmp.Or(message, op.Status))
	for _, detail := range wire.Objects(status, "details") {
		if reason := wire.As[string](detail, "reason"); reason != "" {
			op.Code, op.Reasons = reason, append(op.Reasons, reason)
		}
	}
}
