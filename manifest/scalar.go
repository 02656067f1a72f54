package manifest

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// setLiteral stores a scalar in a bool or a number, or in a pointer to one. If it cannot, it says why.
func setLiteral(v reflect.Value, leaf reflect.Kind, n *doctree.Node) (code gcpspec.Code, message string) {
	text, ok := n.Text, n.IsScalar()
	switch {
	case !ok:
	case leaf == reflect.Bool:
		text, ok = boolText(text)
	case n.Kind == doctree.Literal && looksOctal(text):
		return gcpspec.CodeInvalid, octalMessage(text)
	case leaf != reflect.Float64:
		text = wholeText(text)
	}
	if ok {
		err := schema.SetText(v, text)
		if err == nil {
			return "", ""
		}
		if errors.Is(err, strconv.ErrRange) {
			return gcpspec.CodeOutOfRange, "is too large a number, got " + describe(n)
		}
	}
	return gcpspec.CodeInvalid, "must be " + leafName(leaf) + ", got " + describe(n)
}

// boolText takes Terraform's "TRUE" and the words of YAML 1.1 too. In a bool they can mean nothing else.
func boolText(text string) (string, bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return "true", true
	case "false", "no", "off":
		return "false", true
	default:
		return "", false
	}
}

// looksOctal reports whether text is a different number in base 8 than in base 10.
func looksOctal(text string) bool {
	digits := strings.TrimLeft(text, "+-")
	return strings.HasPrefix(digits, "0") && len(strings.TrimLeft(digits, "0")) > 1 && strings.Trim(digits, "01234567") == ""
}

func octalMessage(text string) string {
	return "is octal to some YAML parsers and decimal to others; write " + shorten(text) + " without the leading zero"
}

// wholeText rewrites 1_000, 0x10, 1e3 and 100.0 as plain digits, and leaves anything else alone.
func wholeText(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		return text
	}
	if digits := strings.TrimLeft(text, "+-"); strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0o") {
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			return strconv.FormatInt(n, 10)
		}
	}
	// Past 2^53 a float no longer holds every whole number.
	if x, err := strconv.ParseFloat(text, 64); err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		return strconv.FormatInt(int64(x), 10)
	}
	return text
}

// timestampText rewrites an instant in RFC 3339 if it has a space for the T, as YAML writers give
// it, or an offset without a colon. It leaves anything else alone, such as a time with no zone.
func timestampText(text string) string {
	if strings.HasSuffix(text, "Z") && !strings.Contains(text, " ") {
		return text
	}
	for _, layout := range []string{"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05-0700", "2006-01-02T15:04:05-0700"} {
		if instant, err := time.Parse(layout, text); err == nil {
			return instant.Format(time.RFC3339Nano)
		}
	}
	return text
}

func leafName(leaf reflect.Kind) string {
	switch leaf {
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}

// describe shows a value in a message.
func describe(n *doctree.Node) string {
	switch n.Kind {
	case doctree.String:
		return check.Quote(n.Text)
	case doctree.Literal:
		return printable(shorten(n.Text))
	case doctree.Object:
		return "an object"
	case doctree.Array:
		return "a list"
	default:
		return "null"
	}
}
