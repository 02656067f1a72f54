package manifest

import (
	"errors"
	"slices"

	"github.com/gcpspec/gcpspec"
)

// Redact returns a copy of the entry's plan that is fit to print: what a Terraform plan marks as
// sensitive, and the live value that it would replace, read "(sensitive)". The calls of the copy
// have no Request. If nothing of the entry is sensitive, the plan comes back as it is.
func (e Entry) Redact(plan *gcpspec.Plan, _ ...Option) *gcpspec.Plan {
	if e.secrets == nil || plan == nil {
		return plan
	}
	shown := *plan
	shown.Resource = e.secrets.Text(plan.Resource)
	shown.Changes, shown.Calls = slices.Clone(plan.Changes), slices.Clone(plan.Calls)
	for i := range shown.Changes {
		c := &shown.Changes[i]
		c.From, c.To = e.secrets.Value(c.Field, c.From), e.secrets.Value(c.Field, c.To)
		c.Field, c.Deletes = e.secrets.Path(c.Field), e.secrets.Path(c.Deletes)
	}
	for i := range shown.Calls {
		c := &shown.Calls[i]
		c.URL, c.Body, c.Request = e.secrets.Text(c.URL), e.secrets.Body(c.Body), nil
	}
	return &shown
}

// RedactError does the same for the error of a verb. [gcpspec.FieldErrors] keep their type, and
// any other error still matches the same sentinels.
func (e Entry) RedactError(err error, _ ...Option) error {
	if e.secrets == nil || err == nil {
		return err
	}
	problems, ok := errors.AsType[gcpspec.FieldErrors](err)
	if !ok {
		return &redactedError{e.secrets.Text(err.Error()), err}
	}
	problems = slices.Clone(problems)
	for i, problem := range problems {
		if problem.Rule != "" || e.secrets.Covers(problem.Field) {
			problems[i].Message = withoutValues(problem)
		}
		problems[i].Field, problems[i].Message = e.secrets.Path(problem.Field), e.secrets.Text(problems[i].Message)
	}
	return problems
}

// redactedError has no Unwrap, since that would hand out the text that it hides.
type redactedError struct {
	text  string
	cause error
}

func (e *redactedError) Error() string        { return e.text }
func (e *redactedError) Is(target error) bool { return errors.Is(e.cause, target) }
