package gcpspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/googleapis/gax-go/v2"
	"github.com/googleapis/gax-go/v2/apierror"
	"google.golang.org/genproto/googleapis/rpc/code"
	rpcstatus "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/status"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/transport"
)

// start sends a write once. Sending the same write again reuses its request id.
func (r *run) start(ctx context.Context, step kind.Step) (kind.Operation, error) {
	if r.settings.DryRun {
		return kind.Operation{}, errDryRun
	}
	key := step.Key()
	if r.requestIDs[key] == "" {
		r.requestIDs[key] = uuid.NewString()
	}
	if logger := r.settings.Logger; logger != nil {
		logger.InfoContext(ctx, "gcpspec: write", "resource", r.name, "method", step.Method, "path", step.Path)
	}
	step = step.WithRequestID(r.requestIDs[key])
	reply, err := r.request(ctx, step.Address, step.JSON())
	if err != nil {
		return kind.Operation{}, err
	}
	delete(r.requestIDs, key)
	return r.def.Service.Operation(r.id, reply), nil
}

func (r *run) poll(ctx context.Context, name string) (kind.Operation, error) {
	if !check.Matches(name, "projects/*/*/*/operations/*") && !check.Matches(name, "projects/*/global/operations/*") {
		return kind.Operation{}, fmt.Errorf("%s is not the full name of an operation", check.Quote(name))
	}
	reply, err := r.request(ctx, r.def.Service.Poll(name), nil)
	if err != nil {
		return kind.Operation{}, err
	}
	op := r.def.Service.Operation(r.id, reply)
	op.Name = name
	return op, nil
}

// wait polls an operation to its end. A failed poll says nothing about the operation, so it is repeated.
func (r *run) wait(ctx context.Context, op kind.Operation) error {
	var failed error
	for b, missing := r.backoff(), 0; !op.Done; {
		r.progress(ctx, op.Name, cmp.Or(op.Detail, "running"), false)
		if err := gax.Sleep(ctx, max(b.pause(), retryAfter(failed))); err != nil {
			return final{&OperationError{Operation: op.Name, Running: true, cause: err}}
		}
		var polled kind.Operation
		switch polled, failed = r.poll(ctx, op.Name); {
		case failed == nil:
			op = polled
		case transport.CauseOf(failed) == transport.NotFound:
			// A new operation can take a moment to be visible. It is not the resource that is missing.
			if missing++; missing == maxFailures {
				return final{&OperationError{Operation: op.Name, Running: true, cause: errors.Unwrap(failed)}}
			}
		case !isTransient(failed) && ctx.Err() == nil:
			return final{&OperationError{Operation: op.Name, Running: true, cause: failed}}
		}
	}
	err := failureOf(op)
	if err != nil {
		r.progress(ctx, op.Name, "failed", true)
	} else {
		r.progress(ctx, op.Name, "done", true)
	}
	return err
}

// failureOf returns nil for an operation that has not failed.
func failureOf(op kind.Operation) error {
	if len(op.Reasons) == 0 {
		return nil
	}
	message := strings.Join(op.Reasons, "; ")
	google, _ := apierror.FromError(status.ErrorProto(&rpcstatus.Status{
		Code: cmp.Or(code.Code_value[op.Status], int32(code.Code_UNKNOWN)), Message: message,
	}))
	// An operation that was ABORTED had been under way, so it is not a stale write to be sent again.
	words := strings.Fields(strings.ReplaceAll(op.Status+" "+op.Code, "ABORTED", ""))
	return &OperationError{
		Operation: op.Name, Reasons: op.Reasons,
		cause: &transport.Error{Cause: transport.Diagnose(0, words, message), Err: google},
	}
}
