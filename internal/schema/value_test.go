package schema_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/schema"
)

type mode string

type scalars struct {
	Count  *uint32  `json:"count,omitzero"`
	Big    *uint64  `json:"big,omitzero"`
	Signed *int64   `json:"signed,omitzero" validate:"min=-5,max=5"`
	Double *float64 `json:"double,omitzero"`
	Single *float64 `json:"single,omitzero" spec:"float32"`
	Limit  *int32   `json:"limit,omitzero" spec:"implied=30"`
	Mode   mode     `json:"mode,omitzero" validate:"oneof=A B"`
}

// holding returns a field of scalars, and a value of it with the text stored, unless that is "".
func holding(t *testing.T, name, text string) (*schema.Field, reflect.Value) {
	t.Helper()
	s, v := schema.Open(&scalars{})
	f := s.Field(name)
	if text != "" {
		require.NoError(t, schema.SetText(f.In(v), text))
	}
	return f, f.In(v)
}

func TestMeaning(t *testing.T) {
	for _, tc := range [][3]string{
		{"count", "4294967295", "4294967295"},
		{"count", "0", ""},
		{"big", "18446744073709551615", "18446744073709551615"},
		{"double", "0.10000000149", "0.10000000149"},
		{"single", "0.10000000149", "0.1"},
		{"limit", "", "30"},
		{"limit", "0", ""},
		{"mode", "MODE_UNSPECIFIED", ""},
	} {
		f, v := holding(t, tc[0], tc[1])
		assert.Equal(t, tc[2], f.Meaning(v), tc)
	}
}

func TestSetTextLeavesAPointerUnsetIfItFails(t *testing.T) {
	for _, text := range []string{"-1", "4294967296", "1.5", ""} {
		f, v := holding(t, "count", "")
		require.Error(t, schema.SetText(v, text))
		assert.False(t, f.IsSet(v))
	}
}

func TestPlainlyValid(t *testing.T) {
	for tc, valid := range map[[2]string]bool{
		{"signed", "-5"}: true, {"signed", "5"}: true, {"signed", "6"}: false, {"signed", "-6"}: false, {"mode", "B"}: true, {"mode", "C"}: false,
	} {
		f, v := holding(t, tc[0], tc[1])
		assert.Equal(t, valid, f.PlainlyValid(reflect.Indirect(v)), tc)
	}
}
