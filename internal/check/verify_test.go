package check_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/schema"
)

func TestVerify(t *testing.T) {
	require.NoError(t, checker.Verify(schema.For[server]()))
	require.ErrorContains(t, checker.Verify(schema.For[span]()), "the rule sized is on check_test.server, which no model holds")

	for _, tc := range []struct {
		value any
		tag   string
	}{
		{"", "nmae"},
		{"", "email"}, // validator has it, but there is no message for it.
		{"", "max=63,name"},
		{"", "max=many"},
		{"", "unique"},
		{"", "oneof="},
		{new(true), "min=1"},
		{new(int32(0)), "max=0.5"},
		{new(uint32(0)), "min=-1"},
		{new(0.0), "oneof=1 2"},
		{[]string{}, "name"},
		{[]string{}, "dive,nmae"},
		{map[string]string{}, "dive,keys,nmae,endkeys"},
	} {
		field := reflect.StructField{Name: "F", Type: reflect.TypeOf(tc.value), Tag: reflect.StructTag(`json:"f,omitzero" validate:"` + tc.tag + `"`)}
		assert.Error(t, check.New(nil).Verify(schema.Of(reflect.StructOf([]reflect.StructField{field}))), "%T %s", tc.value, tc.tag)
	}
}
