package doctree

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// show writes a tree on one line, with text in quotes and, if asked, the positions.
func show(n *Node, positions bool) string {
	var text string
	switch n.Kind {
	case Null:
		text = "null"
	case String:
		text = fmt.Sprintf("%q", n.Text)
	case Literal:
		text = n.Text
	default:
		var items []string
		for i := range n.Items {
			items = append(items, show(&n.Items[i], positions))
			if n.Kind == Object {
				items[i] = n.Items[i].Key + "=" + items[i]
			}
		}
		text = "(" + strings.Join(items, " ") + ")"
	}
	if positions {
		text += fmt.Sprintf("@%d:%d", n.Line, n.Column)
	}
	return text
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": 1.30, "b": "1", "c": null, "d": [true, {}], "a": 2}`:       `(a=1.30 b="1" c=null d=(true ()) a=2)`,
		"a: 1.30\nb: '1'\nc: ~\nd: [True, {}]\na: 2":                      `(a=1.30 b="1" c=null d=(True ()) a=2)`,
		`{"\u0061": "\/\ud83d\ude00\t"}`:                                  `(a="/😀\t")`,
		"{a: b, null: no, 1: 2027-01-02}":                                 `(a="b" null="no" 1="2027-01-02")`,
		"a: !!str 1\nb: |\n  x\n":                                         `(a="1" b="x\n")`,
		"---\n---\na: 1\n---\n":                                           "(a=1)",
		"a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}": "(a=(x=1 y=1) b=(y=2 z=2) c=(x=3 y=1 z=2))",
		"'<<': {a: 1}": "(<<=(a=1))",
		`{"a": "//,]\"/*", /* "b": 1, */ "c": [1,], # x` + "\n}// end": `(a="//,]\"/*" c=(1))`,
		"{ // first\n\"a\": 1}": "(a=1)",
	} {
		n, err := Read(strings.NewReader(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, show(n, false))
	}
}

func TestPositions(t *testing.T) {
	for text, want := range map[string]string{
		"{\"é\": [1,\r\n\t2], \"b\": 3}":  "(é=(1@1:8 2@2:2)@1:2 b=3@2:6)@1:1",
		"\ufeff/* é\n é */ {\"a\": 1,}":   "(a=1@2:8)@2:7",
		"\ufeffé: [1,\r\n 2]\r\nb:\r\n 3": "(é=(1@1:5 2@2:2)@1:1 b=3@3:1)@1:1",
		"a: &x [1]\nb: *x":                "(a=(1@1:8)@1:1 b=(1@1:8)@2:1)@1:1",
	} {
		n, err := Read(strings.NewReader(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, show(n, true))
	}
}

func TestSkippedMembers(t *testing.T) {
	n, err := Read(strings.NewReader(`{"big": [1, 2], "a": {"big": 1}}`), "big")
	require.NoError(t, err)
	assert.Equal(t, "(big=null a=(big=1))", show(n, false))
}

func refusal(t *testing.T, in io.Reader) string {
	t.Helper()
	_, err := Read(in)
	e, ok := errors.AsType[*Error](err)
	require.True(t, ok, "got %v", err)
	return fmt.Sprintf("%d:%d %s", e.Line, e.Column, e.Message)
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                         "0:0 the input is empty",
		"a: 1\nb: caf\xe9":            "2:7 the input is not text in UTF-8",
		"a\x00:\x00":                  "1:2 the input is not text in UTF-8",
		`{"a": [1`:                    "1:9 invalid JSON: it ends too soon",
		`{"a": 1 "b": 2}`:             "1:9 invalid JSON",
		`{"a": None}`:                 "1:7 invalid JSON",
		`{"a": [,]}`:                  "1:8 invalid JSON",
		`{"a": [1,,]}`:                "invalid JSON",
		`{"a": 1 /* open}`:            "1:9 invalid JSON",
		"{\"a\": 1}\n{}":              "2:1 invalid JSON: there is more after",
		"a: 1\nb: c: d":               "2:0 invalid YAML: mapping values",
		"a: b: c":                     "1:0 invalid YAML: mapping values",
		"a:\n\tb: 1":                  "2:1 invalid YAML: the line is indented with a tab",
		"a:\n  b: 1\n  \tc: 1":        "3:3 invalid YAML: the line is indented with a tab",
		"```yaml\na: 1\n```":          "1:1 invalid YAML: the line is a Markdown code fence",
		"a:\u00a01\nb: 2":             "1:3 invalid YAML: the line has a no-break space",
		"a: 1\n---\nb: 2":             "3:1 a second YAML document",
		"a: !Ref b":                   `1:4 the YAML tag "!Ref"`,
		"a: {{b}}":                    "1:5 a key must be text",
		"a: *b":                       "unknown anchor",
		"a: &a [*a]":                  "1:8 the alias",
		"a: {<<: 1}":                  "1:9 the merge key << takes an object",
		"a: {<<: {x: 1}, <<: {y: 1}}": "1:17 the merge key << is given twice",
	} {
		assert.Contains(t, refusal(t, strings.NewReader(text)), want, text)
	}
}

type blanks struct{}

func (blanks) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(" ", min(len(p), 4096))), nil
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for _, start := range []string{`{"a": `, "{a: "} {
		_, err := Read(strings.NewReader(start + nested(MaxDepth-1) + "}"))
		require.NoError(t, err)
		assert.Contains(t, refusal(t, strings.NewReader(start+nested(MaxDepth)+"}")), "deeper than the limit of 200")
	}
	assert.Contains(t, refusal(t, strings.NewReader("a: &a "+nested(MaxDepth-1)+"\nb: [*a]")), "2:5 nesting is deeper")

	laughs := "a0: &a0 [x]\n"
	for i := range 9 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	assert.Contains(t, refusal(t, strings.NewReader(laughs)), "aliases expand to more values than the limit of 2000000")

	for _, start := range []string{`{"a": [`, "a: ["} {
		assert.Contains(t, refusal(t, strings.NewReader(start+strings.Repeat("0,", MaxValues))), "more values than the limit of 10000000")
	}
	assert.Contains(t, refusal(t, blanks{}), "larger than the limit of 256 MiB")
}

func TestWriteQuotesWhatYAMLWouldRetype(t *testing.T) {
	n, err := Read(strings.NewReader(`{"on": ["no", "1.30", "12:30", "", "a b", 1.30, true, null], "b": {}}`))
	require.NoError(t, err)
	text, err := YAML(n)
	require.NoError(t, err)
	assert.Equal(t, "\"on\":\n  - \"no\"\n  - \"1.30\"\n  - \"12:30\"\n  - \"\"\n  - a b\n  - 1.30\n  - true\n  - null\nb: {}\n", string(text))
	text, err = JSON(n)
	require.NoError(t, err)
	assert.JSONEq(t, `{"on": ["no", "1.30", "12:30", "", "a b", 1.30, true, null], "b": {}}`, string(text))
}

func TestGetAfterSorting(t *testing.T) {
	var members []string
	for i := 2 * fewMembers; i > 0; i-- {
		members = append(members, fmt.Sprintf(`"k%d": %[1]d`, i))
	}
	n, err := Read(strings.NewReader(`{"large": {` + strings.Join(members, ",") + `, "k7": "again"}, "a": 1}`))
	require.NoError(t, err)
	n.SortLargeObjects()
	assert.Equal(t, "large", n.Items[0].Key, "a small object keeps its order")
	for i := 1; i <= len(members); i++ {
		assert.Equal(t, fmt.Sprint(i), n.Get("large", fmt.Sprint("k", i)).Value())
	}
	assert.Nil(t, n.Get("large", "k"))
	other := n.Get("large").WithItems([]Node{{Key: "z"}, {Key: "y"}, {Key: "a"}})
	assert.NotNil(t, other.Get("a"))
}
