package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// extra stores a merge patch. Its keys stay as they were typed, and null means removal. The model
// has no paths inside it, so if one part is unknown or wrong, the whole is.
func (d *decoder) extra(v reflect.Value, n *doctree.Node) {
	if !d.expect(n, doctree.Object, "an object in the REST API's names") {
		return
	}
	unknown, failed := len(d.unknown), len(d.failed)
	patch := d.patchValue(n)
	switch {
	case len(d.failed) > failed:
		d.unknown, d.failed = d.unknown[:unknown], append(d.failed[:failed], d.here())
	case len(d.unknown) > unknown:
		d.unknown = append(d.unknown[:unknown], d.here())
	default:
		text, err := doctree.CompactJSON(&patch)
		if err != nil {
			d.fail(n, gcpspec.CodeInvalid, "must be JSON: "+printable(err.Error()))
			return
		}
		v.Set(reflect.ValueOf(new(json.RawMessage(text))))
	}
}

// patchValue returns a value with its escapes undone and its literals in JSON's syntax.
func (d *decoder) patchValue(n *doctree.Node) doctree.Node {
	n = d.evaluated(nil, n)
	out := n.WithItems(make([]doctree.Node, len(n.Items)))
	switch {
	case d.pending(n):
	case n.Kind == doctree.String:
		out.Text = d.text(n)
	case n.Kind == doctree.Literal:
		out.Text = d.jsonLiteral(n)
	case n.Kind == doctree.Array:
		for i := range n.Items {
			d.enter(fieldpath.Segment{Kind: fieldpath.IndexSegment, Index: i}, &n.Items[i])
			out.Items[i] = d.patchValue(&n.Items[i])
			d.leave()
		}
	case n.Kind == doctree.Object:
		d.patchMembers(n.Items, out.Items)
	}
	return out
}

func (d *decoder) patchMembers(members, out []doctree.Node) {
	first := make(map[string]*doctree.Node, len(members))
	for i := range members {
		member := &members[i]
		key, known := d.mapKey(member)
		if !known {
			continue
		}
		segment := fieldpath.Segment{Name: shorten(key)}
		if !wire.IsName(segment.Name) {
			segment.Kind = fieldpath.KeySegment
		}
		d.enter(segment, member)
		if earlier := first[key]; earlier != nil {
			d.fail(member, gcpspec.CodeDuplicate, givenTwice(earlier, member.Key))
		} else {
			first[key], out[i] = member, d.patchValue(member)
			out[i].Key = key
		}
		d.leave()
	}
}

// jsonLiteral rewrites what only YAML can read, such as True, 0x10 and .5.
func (d *decoder) jsonLiteral(n *doctree.Node) string {
	if text, isBool := boolText(n.Text); isBool {
		return text
	}
	if json.Valid([]byte(n.Text)) {
		return n.Text
	}
	if looksOctal(n.Text) {
		d.fail(n, gcpspec.CodeInvalid, octalMessage(n.Text))
		return ""
	}
	if whole := wholeText(n.Text); json.Valid([]byte(whole)) {
		return whole
	}
	number, err := strconv.ParseFloat(n.Text, 64)
	text := strconv.FormatFloat(number, 'g', -1, 64)
	if err != nil || !json.Valid([]byte(text)) {
		d.fail(n, gcpspec.CodeInvalid, "must be a number that JSON can hold, got "+describe(n))
	}
	return text
}

func encodeExtra(text []byte) (doctree.Node, error) {
	if !json.Valid(text) || !strings.HasPrefix(string(bytes.TrimSpace(text)), "{") {
		return doctree.Node{}, errors.New("must be one JSON object")
	}
	patch, err := doctree.Read(bytes.NewReader(text))
	if err != nil {
		return doctree.Node{}, err
	}
	if function := firstFunction(patch); function != "" {
		return doctree.Node{}, fmt.Errorf("the key %s would read back as a Pulumi function", check.Quote(function))
	}
	return escapeAll(*patch), nil
}

func firstFunction(n *doctree.Node) string {
	if n.Kind == doctree.Object && len(n.Items) == 1 && isFunction(n.Items[0].Key) {
		return n.Items[0].Key
	}
	for i := range n.Items {
		if function := firstFunction(&n.Items[i]); function != "" {
			return function
		}
	}
	return ""
}
