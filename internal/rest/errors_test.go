package rest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/internal/rest"
)

func TestComputeRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		status          int
		reason, message string
		want            rest.Cause
	}{
		"in use":                {400, "resourceInUseByAnotherResource", "", rest.InUse},
		"in use in another API": {412, "conditionNotMet", "it's being used by //networkservices.googleapis.com/route", rest.InUse},
		"stale fingerprint":     {412, "conditionNotMet", "", rest.Stale},
		"not ready":             {400, "resourceNotReady", "", rest.Busy},
		"invalid":               {400, "invalid", "", rest.Refused},
	} {
		assert.Equal(t, c.want, rest.Diagnose(c.status, []string{c.reason}, c.message), name)
	}
}

func TestComputeOperationFailures(t *testing.T) {
	for code, want := range map[string]rest.Cause{"RESOURCE_IN_USE_BY_ANOTHER_RESOURCE": rest.InUse, "RESOURCE_NOT_READY": rest.Busy, "QUOTA_EXCEEDED": rest.Refused} {
		failed := rest.Operation{Done: true, Status: "INVALID_ARGUMENT", Code: code, Reasons: []string{"no"}}
		assert.Equal(t, want, rest.CauseOf(failed.Failure()), code)
	}
}
