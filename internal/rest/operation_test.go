package rest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func TestOperationFailure(t *testing.T) {
	require.NoError(t, rest.Operation{Done: true}.Failure())
	for status, cause := range map[string]rest.Cause{
		`{"code": 5}`:                                                rest.NotFound,
		`{"code": 6, "message": "taken"}`:                            rest.Exists,
		`{"code": 10, "message": "ended"}`:                           rest.Refused,
		`{"message": "no code"}`:                                     rest.Refused,
		`{"code": 9, "details": [{"reason": "RESOURCE_NOT_READY"}]}`: rest.Busy,
	} {
		object, err := wire.Parse([]byte(status))
		require.NoError(t, err)
		var op rest.Operation
		op.ReadStatus(object)
		require.Error(t, op.Failure())
		assert.Equal(t, cause, rest.CauseOf(op.Failure()), status)
	}
}

func TestPrintable(t *testing.T) {
	assert.Equal(t, "a [0m b", rest.Printable("a\x1b[0m\r\n\u202e b"))
	assert.Equal(t, "x"+strings.Repeat("é", 1999)+"...", rest.Printable("x"+strings.Repeat("é", 3000)))

	op := rest.Operation{Detail: "with hunter2", Reasons: slices.Repeat([]string{"bad hunter2"}, 99)}
	assert.Equal(t, rest.Operation{Detail: "with (secret)", Reasons: slices.Repeat([]string{"bad (secret)"}, 20)}, op.Printable([]string{"hunter2"}))
	assert.Equal(t, "bad hunter2", op.Reasons[0])
}
