package check_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

type tier string

type server struct {
	Name    string `json:"name,omitzero" validate:"required,name,max=8" spec:"id=name"`
	Project string `json:"project,omitzero" validate:"project" spec:"id=project"`
	Sized
	Tier    tier              `json:"tier,omitzero" validate:"oneof=GOLD IRON"`
	Ratio   *float64          `json:"ratio,omitzero" validate:"gt=0,max=1"`
	Codes   []uint32          `json:"codes,omitzero" validate:"unique,dive,min=100"`
	Labels  map[string]string `json:"labels,omitzero" validate:"dive,keys,labelkey,endkeys,labelvalue"`
	Network string            `json:"network,omitzero" ref:"compute:global/networks"`
	Token   config.Secret     `json:"token,omitzero"`
	Ranges  []span            `json:"ranges,omitzero" validate:"max=2" spec:"key=name"`
	Extra   *json.RawMessage  `json:"extra,omitzero"`
}

type Sized struct {
	Count *uint32 `json:"count,omitzero" validate:"min=1,max=9"`
}

type span struct {
	Name string `json:"name,omitzero"`
	Low  *int32 `json:"low,omitzero" validate:"min=0"`
	High *int32 `json:"high,omitzero"`
}

var checker = check.New(nil, []check.Rule{
	check.On("ordered", "", "", func(r check.Report, s *span) {
		if s.High != nil && model.Value(s.Low) > *s.High {
			r.Conflict("high", "is below low").Reads("low")
		}
	}),
	check.On("sized", "", "", func(r check.Report, s *server) {
		if s.Tier == "GOLD" && s.Count == nil {
			r.Missing("count", "is required for GOLD").Reads("tier")
		}
	}).AtCreation(),
	check.On("rusty", "", "", func(r check.Report, s *server) {
		if s.Tier == "IRON" {
			r.Conflict("tier", "rusts")
		}
	}).Warns(),
})

func serverWith(t *testing.T, fields string) *server {
	t.Helper()
	s := &server{Name: "web"}
	require.NoError(t, json.Unmarshal([]byte(fields), s))
	return s
}

func report(s *server, opts check.Options) string {
	var lines []string
	for _, p := range checker.Check(s, opts) {
		lines = append(lines, p.Field+" "+p.Code+": "+p.Message)
	}
	return strings.Join(lines, "\n")
}

func TestOneFieldAtATime(t *testing.T) {
	for fields, want := range map[string]string{
		`{"count": 9, "ratio": 1, "codes": [100, 200], "network": "global/networks/n", "extra": {"count": 9}}`: "",

		`{"name": ""}`:                               "name required: is required",
		`{"name": "abcdefghi"}`:                      "name out_of_range: must have at most 8 characters, got 9",
		`{"count": 0}`:                               "count out_of_range: must be 1 to 9, got 0",
		`{"ratio": 1.0000000001}`:                    "ratio out_of_range: must be above 0 and at most 1, got 1.0000000001",
		`{"tier": "gold"}`:                           `tier unknown_enum: must be one of GOLD, IRON; got "gold" (did you mean GOLD?)`,
		`{"codes": [100, 99]}`:                       "codes[1] out_of_range: must be at least 100, got 99",
		`{"codes": [100, 404, 404]}`:                 `codes duplicate: must not repeat an item, got "404" twice`,
		`{"labels": {"a": "B"}}`:                     `labels["a"] invalid: must have at most 63 lowercase letters, digits, _ and -, got "B"`,
		`{"network": "regions/r/networks/n"}`:        `network invalid: must be a name, or a path or URL of the form projects/*/global/networks/*, got "regions/r/networks/n"`,
		`{"ranges": [{}, {}, {}]}`:                   "ranges out_of_range: must have at most 2 items, got 3",
		`{"ranges": [{"name": "a"}, {"name": "a"}]}`: `ranges[1].name duplicate: must be unique, but ranges[0] has "a" too`,
	} {
		assert.Equal(t, want, report(serverWith(t, fields), check.Options{}), fields)
	}
	assert.Equal(t, "ratio out_of_range: must be a finite number, got NaN", report(&server{Name: "web", Ratio: new(math.NaN())}, check.Options{}))
	assert.Equal(t, `name invalid: must be valid UTF-8, got "\xff"`, report(&server{Name: "\xff"}, check.Options{}))
}

func TestWhenARuleRuns(t *testing.T) {
	const crossed, gold, iron = `{"ranges": [{"low": 2, "high": 1}]}`, `{"tier": "GOLD"}`, `{"tier": "IRON"}`
	for name, tc := range map[string]struct {
		fields string
		opts   check.Options
		want   string
	}{
		"inside an item":       {crossed, check.Options{}, "ranges[0].high conflict: is below low"},
		"skipped":              {crossed, check.Options{SkipRules: []string{"ordered"}}, ""},
		"on an unknown value":  {crossed, check.Options{Unknown: []string{"ranges[0].low"}}, ""},
		"on a wrong value":     {`{"ranges": [{"low": -1, "high": -2}]}`, check.Options{}, "ranges[0].low out_of_range: must be at least 0, got -1"},
		"for the identity":     {crossed, check.Options{IdentityOnly: true, Writing: true}, "project required: is required here, and no default supplies it"},
		"at creation":          {gold, check.Options{}, "count required: is required for GOLD"},
		"on a live resource":   {gold, check.Options{Existing: true}, ""},
		"a warning, unasked":   {iron, check.Options{}, ""},
		"a warning, asked for": {iron, check.Options{Warnings: true}, "tier conflict: rusts"},
		"a future enum value":  {`{"tier": "TIN"}`, check.Options{UnknownEnums: true}, ""},
	} {
		assert.Equal(t, tc.want, report(serverWith(t, tc.fields), tc.opts), name)
	}
}

func TestExtra(t *testing.T) {
	for extra, want := range map[string]string{
		`[1]`:                    "extra invalid",
		`{"release_channel": 1}`: `extra["release_channel"] invalid`,
		`{"name": "other"}`:      "extra.name conflict",
		`{"count": 2}`:           "extra.count conflict: disagrees with count",
		`{"token": "hunter2"}`:   "extra.token conflict: is a secret, which plans and stored files would show here; set token",
		`{"a": "` + strings.Repeat("x", 256<<10) + `"}`:             "extra out_of_range",
		strings.Repeat(`{"a":`, 33) + "1" + strings.Repeat("}", 33): "extra out_of_range",
	} {
		got := report(serverWith(t, `{"count": 1, "extra": `+extra+`}`), check.Options{})
		assert.True(t, strings.HasPrefix(got, want), "want %s, got %s", want, got)
	}
}

func TestQuoteEscapesAndShortens(t *testing.T) {
	assert.Equal(t, `"a\x1b[0m"`, check.Quote("a\x1b[0m"))
	assert.Len(t, check.Quote(strings.Repeat("x", 1000)), len(`""...`)+200)
}
