package options_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/options"
)

func adding(text string) options.Option {
	return options.Func(func(v *options.Values) {
		for _, list := range listsOf(v) {
			*list = append(*list, text)
		}
	})
}

func listsOf(v *options.Values) []*[]string {
	return []*[]string{&v.Clear, &v.Replaceable, &v.Check.Unknown, &v.Check.SkipRules}
}

func TestCallsDoNotShareTheirClientsLists(t *testing.T) {
	var base options.Values
	for _, list := range listsOf(&base) {
		*list = append(make([]string, 0, 8), "base")
	}
	first, err := options.Collect(base, []options.Option{adding("a"), adding("b")})
	require.NoError(t, err)
	_, err = options.Collect(base, []options.Option{adding("other")})
	require.NoError(t, err)
	for _, list := range listsOf(first) {
		assert.Equal(t, []string{"base", "a", "b"}, *list)
	}
}

func TestMisuseIsAnError(t *testing.T) {
	_, err := options.Collect(options.Values{}, []options.Option{nil})
	require.ErrorContains(t, err, "an option is nil")

	misuse := errors.New("misuse")
	_, err = options.Collect(options.Values{}, []options.Func{func(v *options.Values) { v.Err = misuse }})
	require.ErrorIs(t, err, misuse)
}
