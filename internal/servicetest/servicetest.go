// Package servicetest holds what the tests of several packages share. It imports no service.
package servicetest

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/spectest"
)

// With returns a copy of a model with the given JSON laid over it.
func With[T interface{ Clone() T }](t *testing.T, base T, patch string) T {
	t.Helper()
	patched := base.Clone()
	decoder := json.NewDecoder(strings.NewReader(patch))
	decoder.DisallowUnknownFields()
	require.NoError(t, decoder.Decode(patched))
	return patched
}

// Problems returns "field code" for each problem in err.
func Problems(t *testing.T, err error) []string {
	t.Helper()
	var all gcpspec.FieldErrors
	require.ErrorAs(t, err, &all)
	var found []string
	for _, problem := range all {
		found = append(found, problem.Field+" "+string(problem.Code))
	}
	return found
}

// AssertNilSafe checks the methods of a nil model, and its conversion from a nil message.
func AssertNilSafe[T interface {
	gcpspec.Resource
	Clone() T
	CreateRequest(...gcpspec.Option) (Q, error)
}, P, Q any](t *testing.T, fromProto func(*P, ...gcpspec.Option) (T, error)) {
	t.Helper()
	var none T
	assert.Error(t, none.Validate())
	assert.Nil(t, none.Clone())
	assert.NotNil(t, none.ResourceKind())
	_, err := none.CreateRequest()
	assert.Error(t, err)
	_, err = fromProto(nil)
	assert.Error(t, err)
	_, err = fromProto(new(P), nil)
	assert.Error(t, err)

	empty, err := fromProto(new(P))
	require.NoError(t, err)
	_, err = empty.CreateRequest(nil)
	assert.Error(t, err)
}

// NewClient returns a client that is closed when the test ends.
func NewClient(t testing.TB, cfg *config.Config, opts ...gcpspec.Option) *gcpspec.Client {
	t.Helper()
	client, err := gcpspec.NewClient(t.Context(), cfg, opts...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, client.Close()) })
	return client
}

// Connect starts a fake, and returns it with a client.
func Connect(t testing.TB, opts ...spectest.Option) (*spectest.Server, *gcpspec.Client) {
	t.Helper()
	srv := spectest.NewServer(t, opts...)
	return srv, NewClient(t, srv.Config())
}

// Create makes a resource, checks that no change is left to plan, and returns it as read back.
func Create[T gcpspec.Resource](t *testing.T, client *gcpspec.Client, want T) T {
	t.Helper()
	live, err := gcpspec.Create(t.Context(), client, want)
	require.NoError(t, err)
	plan, err := gcpspec.PlanFor(t.Context(), client, want)
	require.NoError(t, err)
	assert.Empty(t, plan.Changes)
	return live
}

// Sent returns the JSON at a dotted path in the last request whose body has it, or "".
func Sent(srv *spectest.Server, path string) string {
	for _, request := range slices.Backward(srv.Requests()) {
		value := json.RawMessage(request.Body)
		for key := range strings.SplitSeq(path, ".") {
			var object map[string]json.RawMessage
			_ = json.Unmarshal(value, &object)
			value = object[key]
		}
		if value != nil {
			return string(value)
		}
	}
	return ""
}

// AssertOnlyClient checks that the package under test, with its tests, compiles the client of one API alone.
// Those tests use spectest, so the same holds for a user's.
func AssertOnlyClient(t *testing.T, api string) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-test", ".").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(out))
	require.Contains(t, packages, "github.com/gcpspec/gcpspec/spectest")
	for _, other := range []string{"compute", "container", "edgecontainer", "metastore"} {
		assert.Equal(t, other == api, slices.Contains(packages, "cloud.google.com/go/"+other+"/apiv1"), other)
		assert.NotContains(t, packages, "google.golang.org/api/"+other+"/v1")
	}
	// The fake reads the smaller APIs' messages, but Compute's alone take over a gigabyte to build.
	assert.Equal(t, api == "compute", slices.Contains(packages, "cloud.google.com/go/compute/apiv1/computepb"))
}
