package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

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
	shown.Changes, shown.Calls, shown.Blockers = slices.Clone(plan.Changes), slices.Clone(plan.Calls), slices.Clone(plan.Blockers)
	var paths []string // each as it was, and as it is shown
	for i, c := range plan.Changes {
		shown.Changes[i] = e.redactChange(c)
		if c.Field != shown.Changes[i].Field {
			paths = append(paths, c.Field, shown.Changes[i].Field)
		}
	}
	for i, c := range plan.Calls {
		c.URL, c.Body, c.Request, c.Fields = e.secrets.Text(c.URL), e.secrets.Body(c.Body), nil, slices.Clone(c.Fields)
		for j, field := range c.Fields {
			c.Fields[j] = e.secrets.Path(field)
		}
		shown.Calls[i] = c
	}
	for i, blocker := range plan.Blockers {
		shown.Blockers[i].Message = e.secrets.Text(strings.NewReplacer(paths...).Replace(blocker.Message))
	}
	shown.Warnings = e.redactProblems(plan.Warnings)
	return &shown
}

func (e Entry) redactChange(c gcpspec.Change) gcpspec.Change {
	shown := c
	shown.From, shown.To = e.secrets.Value(c.Field, c.From), e.secrets.Value(c.Field, c.To)
	shown.Field, shown.Item, shown.Deletes = e.secrets.Path(c.Field), e.secrets.Path(c.Item), e.secrets.Path(c.Deletes)
	if c.Replace && bytes.Equal(shown.From, shown.To) && !bytes.Equal(c.From, c.To) {
		// Equal values would say that the setting stays, and only what it refers to is made anew.
		shown.From = json.RawMessage(`"(sensitive, and different)"`)
	}
	return shown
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
	return e.redactProblems(problems)
}

func (e Entry) redactProblems(problems gcpspec.FieldErrors) gcpspec.FieldErrors {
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
