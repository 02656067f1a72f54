package gcpspec

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/rest"
)

// The errors to test for with [errors.Is].
var (
	// ErrNotFound means that the resource does not exist, or something that it belongs or refers to.
	ErrNotFound = errors.New("not found")
	// ErrAlreadyExists means that the name is taken.
	ErrAlreadyExists = errors.New("already exists")
	// ErrConflict means that the resource kept changing under an update, is in use by another, or
	// was made anew by another writer just as it was to be deleted.
	ErrConflict = errors.New("conflict")
	// ErrBusy means that another operation was still in the way when time ran out.
	ErrBusy = errors.New("busy")
	// ErrUnhealthy means that the resource exists and has the wanted settings, but Google reports
	// it as failed or degraded.
	ErrUnhealthy = errors.New("unhealthy")
	// ErrNotConverged means that every call succeeded, but the resource still differs from the model.
	// The error names the fields. Google has ignored or rewritten their values.
	ErrNotConverged = errors.New("not converged")
	// ErrReplaceRequired means that a change would delete something, and [AllowReplace] was not given.
	ErrReplaceRequired = errors.New("replacement required")
	// ErrDeletionProtected means that deletion protection, or the deletion policy, forbids a delete.
	ErrDeletionProtected = errors.New("deletion protected")
	// ErrPlanStale means that more is needed now than the plan given to [Expect] shows.
	ErrPlanStale = errors.New("the saved plan is stale")
	// ErrNotOwned means that the live resource lacks the label given to [OwnedBy].
	ErrNotOwned = errors.New("not owned")
	// ErrPartialRequest means that one protobuf request cannot hold all of a model. The error also
	// holds [FieldErrors] that name the fields. A [Client] can send them all.
	ErrPartialRequest = errors.New("one request cannot hold every setting")
)

var refusalErrors = map[plan.Reason]error{
	plan.NeedsConsent: ErrReplaceRequired,
	plan.Protected:    ErrDeletionProtected,
	plan.NotConverged: ErrNotConverged,
	plan.Superseded:   ErrConflict,
	plan.Stale:        ErrPlanStale,
	plan.NotOwned:     ErrNotOwned,
}

func refusalError(r *plan.Refusal) error {
	return fmt.Errorf("%w: %s", refusalErrors[r.Reason], r.Message)
}

// Code is the sort of a [FieldError]. Match on it and on the field, not on the message.
type Code string

// The codes of a FieldError.
const (
	CodeRequired     Code = "required"      // this field, or one that it needs, is unset
	CodeInvalid      Code = "invalid"       // the value has the wrong form or type
	CodeUnknownEnum  Code = "unknown_enum"  // see AllowUnknownEnums
	CodeOutOfRange   Code = "out_of_range"  // too large, too small, too many or too few
	CodeDuplicate    Code = "duplicate"     // given twice
	CodeConflict     Code = "conflict"      // does not go with another field
	CodeUnknownField Code = "unknown_field" // the model has no such field
	CodeUnsupported  Code = "unsupported"   // Google's API, or this library, cannot do it
	CodePolicy       Code = "policy"        // breaks a rule from NewRule
)

// FieldError is one problem with one field.
type FieldError struct {
	// Field is a path such as node_pools[0].node_config.labels["team"].
	Field   string `json:"field"`
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Rule is the name to give [SkipRules]. It is empty for a check of a single field.
	Rule string `json:"rule,omitzero"`
}

// Error returns "field: message", followed by the rule's name in brackets if there is one.
func (e FieldError) Error() string {
	text := e.Message
	if e.Field != "" {
		text = e.Field + ": " + text
	}
	if e.Rule != "" {
		text += " [" + e.Rule + "]"
	}
	return text
}

// FieldErrors is every problem of a model, in a stable order.
type FieldErrors []FieldError

// Error returns one line for each problem.
func (e FieldErrors) Error() string {
	lines := make([]string, len(e))
	for i, problem := range e {
		lines[i] = problem.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets [errors.As] find the first [FieldError].
func (e FieldErrors) Unwrap() []error {
	errs := make([]error, len(e))
	for i, problem := range e {
		errs[i] = problem
	}
	return errs
}

func fieldErrors(problems []check.Problem) error {
	if len(problems) == 0 {
		return nil
	}
	return publishProblems(problems)
}

func publishProblems(problems []check.Problem) FieldErrors {
	var errs FieldErrors
	for _, p := range problems {
		errs = append(errs, FieldError{Field: p.Field, Code: Code(p.Code), Message: p.Message, Rule: p.Rule})
	}
	return errs
}

// OperationError is an operation that failed, or whose end was not seen.
type OperationError struct {
	// Operation is the operation's full name.
	Operation string
	// Running says that the wait ended first. Google carries on, and a later [Apply] picks up from there.
	Running bool
	// Reasons are Google's, for an operation that failed.
	Reasons []string

	cause error
}

// Error names the operation and gives the reasons.
func (e *OperationError) Error() string {
	if e.Running {
		return fmt.Sprintf("stopped waiting for operation %s: %v", e.Operation, e.cause)
	}
	return fmt.Sprintf("operation %s failed: %s", e.Operation, strings.Join(e.Reasons, "; "))
}

// Unwrap returns why the wait ended, or the failure as Google's *apierror.APIError.
func (e *OperationError) Unwrap() error { return e.cause }

// UnreachableError ends a [List] that could not see every location.
type UnreachableError struct {
	Locations []string
}

// Error names the locations.
func (e *UnreachableError) Error() string {
	return "the list is incomplete; Google could not reach " + strings.Join(e.Locations, ", ")
}

// verbError says what was being done, and matches the sentinel for its cause.
type verbError struct {
	verb, name string
	err        error
}

func (e *verbError) Error() string { return fmt.Sprintf("gcpspec: %s %s: %v", e.verb, e.name, e.err) }
func (e *verbError) Unwrap() error { return e.err }

func (e *verbError) Is(target error) bool {
	switch rest.CauseOf(e.err) {
	case rest.NotFound:
		return target == ErrNotFound
	case rest.Exists:
		return target == ErrAlreadyExists
	case rest.Stale, rest.InUse:
		return target == ErrConflict
	case rest.Busy:
		return target == ErrBusy
	default:
		return false
	}
}
