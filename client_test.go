package gcpspec_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func healthCheck() *compute.HealthCheck {
	return &compute.HealthCheck{Name: "db", Project: "demo-project", TCPHealthCheck: &compute.TCPProbe{}}
}

// listError returns the one thing that a List with bad input must yield.
func listError[T gcpspec.Resource](t *testing.T, client *gcpspec.Client, scope gcpspec.Scope, opts ...gcpspec.Option) error {
	t.Helper()
	var yielded []error
	for _, err := range gcpspec.List[T](t.Context(), client, scope, opts...) {
		yielded = append(yielded, err)
	}
	require.Len(t, yielded, 1)
	return yielded[0]
}

func TestNewClientRefusesNil(t *testing.T) {
	_, err := gcpspec.NewClient(t.Context(), nil)
	require.Error(t, err)
	_, err = gcpspec.NewClient(t.Context(), spectest.NewServer(t).Config(), nil)
	require.Error(t, err)
}

func TestUnusableClientsSendNothing(t *testing.T) {
	srv := spectest.NewServer(t)
	closed := servicetest.NewClient(t, srv.Config())
	require.NoError(t, closed.Close())

	for name, client := range map[string]*gcpspec.Client{"nil": nil, "zero": {}, "closed": closed} {
		_, err := gcpspec.Apply(t.Context(), client, healthCheck())
		assert.Error(t, err, name)
		assert.Error(t, listError[*compute.HealthCheck](t, client, gcpspec.Scope{}), name)
	}
	assert.Empty(t, srv.Requests())
}

func TestBadListsSendNothing(t *testing.T) {
	srv := spectest.NewServer(t)
	client := servicetest.NewClient(t, srv.Config())
	assert.Error(t, listError[*compute.HealthCheck](t, client, gcpspec.Scope{}, nil))
	assert.Error(t, listError[*compute.HealthCheck](t, client, gcpspec.Scope{Project: "a/b"}))
	assert.Error(t, listError[*compute.RegionHealthCheck](t, client, gcpspec.Scope{Location: "us-east1/.."}))
	assert.Error(t, listError[gcpspec.Resource](t, client, gcpspec.Scope{}))
	assert.Empty(t, srv.Requests())
}

func TestBadDefaultsAndOptionsSendNothing(t *testing.T) {
	srv := spectest.NewServer(t)
	_, err := gcpspec.Get(t.Context(), servicetest.NewClient(t, srv.Config(config.WithProject("a/b"))), &compute.HealthCheck{Name: "db"})
	assert.Equal(t, []string{"project invalid"}, servicetest.Problems(t, err))

	client := servicetest.NewClient(t, srv.Config())
	_, err = gcpspec.Create(t.Context(), client, healthCheck(), gcpspec.Unknown("description"))
	assert.Error(t, err)
	for _, operation := range []string{"operation-1", "projects/p/global/operations/../healthChecks/db"} {
		_, err = gcpspec.Reconcile(t.Context(), client, healthCheck(), gcpspec.AfterOperation(operation))
		assert.Error(t, err, operation)
	}
	assert.Empty(t, srv.Requests())
}

func TestACallsOptionsBeatTheClients(t *testing.T) {
	var reports []gcpspec.Progress
	client := servicetest.NewClient(t, spectest.NewServer(t).Config(), gcpspec.WithProgress(func(p gcpspec.Progress) { reports = append(reports, p) }))

	_, err := gcpspec.Create(t.Context(), client, healthCheck(), gcpspec.WithProgress(nil), gcpspec.WithLogger(nil))
	require.NoError(t, err)
	assert.Empty(t, reports)

	require.NoError(t, gcpspec.Delete(t.Context(), client, healthCheck()))
	require.NotEmpty(t, reports)
	assert.True(t, reports[len(reports)-1].Done)
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	srv := spectest.NewServer(t)
	redirect := httptest.NewServer(http.RedirectHandler(srv.Endpoint(config.Compute), http.StatusTemporaryRedirect))
	defer redirect.Close()

	_, err := gcpspec.Get(t.Context(), servicetest.NewClient(t, srv.Config(config.WithEndpoint(config.Compute, redirect.URL))), healthCheck())
	require.Error(t, err)
	assert.Empty(t, srv.Requests())
}
