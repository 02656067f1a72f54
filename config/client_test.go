package config_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func edgeCluster() *edgecontainer.Cluster {
	return &edgecontainer.Cluster{
		Name: "store", Location: "us-central1",
		Fleet:         &edgecontainer.Fleet{Project: "projects/123456789012"},
		Authorization: &edgecontainer.Authorization{AdminUsers: &edgecontainer.AdminUser{Username: "ops@example.com"}},
		Networking:    &edgecontainer.Networking{ClusterIPv4CIDRBlocks: []string{"10.0.0.0/16"}, ServicesIPv4CIDRBlocks: []string{"10.1.0.0/16"}},
	}
}

func oneOfEachService() map[config.Service]gcpspec.Resource {
	return map[config.Service]gcpspec.Resource{
		config.Compute:           &compute.HealthCheck{Name: "db", TCPHealthCheck: &compute.TCPProbe{}},
		config.Container:         &container.Cluster{Name: "web", EnableAutopilot: new(true)},
		config.DataprocMetastore: &dataproc.MetastoreService{ServiceID: "lake"},
		config.EdgeContainer:     edgeCluster(),
	}
}

// connect is like the fake's own Config, but leaves authentication to opts and the environment.
func connect(t *testing.T, opts ...config.Option) (*spectest.Server, *gcpspec.Client) {
	t.Helper()
	srv := spectest.NewServer(t)
	base := options{config.WithProject("demo-project"), config.WithRegion("us-central1"), config.WithPollInterval(time.Millisecond)}
	for service := range oneOfEachService() {
		base = append(base, config.WithEndpoint(service, srv.Endpoint(service)))
	}
	return srv, servicetest.NewClient(t, mustFromEnv(t, append(base, opts...)...))
}

func sentHeader(t *testing.T, opts ...config.Option) http.Header {
	t.Helper()
	srv, client := connect(t, opts...)
	_, err := gcpspec.Get(t.Context(), client, edgeCluster())
	require.ErrorIs(t, err, gcpspec.ErrNotFound)
	return srv.Requests()[0].Header
}

func TestEveryRequestCarriesTheHeaders(t *testing.T) {
	for service, resource := range oneOfEachService() {
		t.Run(string(service), func(t *testing.T) {
			srv, client := connect(t, config.WithAccessToken("token"), config.WithBillingProject("payer"), config.WithRequestReason("ticket 7"))
			_, err := gcpspec.Create(t.Context(), client, resource)
			require.NoError(t, err)
			require.NotEmpty(t, srv.Requests())
			for _, r := range srv.Requests() {
				assert.Equal(t, []string{"Bearer token"}, r.Header.Values("Authorization"), r.URL)
				assert.Equal(t, []string{"payer"}, r.Header.Values("X-Goog-User-Project"), r.URL)
				assert.Equal(t, []string{"ticket 7"}, r.Header.Values("X-Goog-Request-Reason"), r.URL)
			}
		})
	}
}

func TestOverrideAloneBillsTheResourcesProject(t *testing.T) {
	token := config.WithAccessToken("token")
	assert.Empty(t, sentHeader(t, token).Get("X-Goog-User-Project"))
	assert.Equal(t, "demo-project", sentHeader(t, token, config.WithUserProjectOverride(true)).Get("X-Goog-User-Project"))
}

func TestPathPrefixIsKeptWhilePolling(t *testing.T) {
	for service, resource := range oneOfEachService() {
		t.Run(string(service), func(t *testing.T) {
			srv := spectest.NewServer(t)
			fake, err := url.Parse(srv.Endpoint(service))
			require.NoError(t, err)
			const prefix = "/gateway/google"
			proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: fake.Scheme, Host: fake.Host})
			gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				assert.True(t, strings.HasPrefix(r.URL.Path, prefix+fake.Path), r.URL)
				http.StripPrefix(prefix, proxy).ServeHTTP(w, r)
			}))
			defer gateway.Close()

			client := servicetest.NewClient(t, srv.Config(config.WithEndpoint(service, gateway.URL+prefix+fake.Path)))
			_, err = gcpspec.Create(t.Context(), client, resource)
			require.NoError(t, err)
			assert.True(t, slices.ContainsFunc(srv.Requests(), func(r spectest.Request) bool { return strings.Contains(r.URL.Path, "/operations/") }))
		})
	}
}

func TestRequestTimeoutEndsARequestAndNotTheVerb(t *testing.T) {
	var requests atomic.Int32
	stalls := roundTripFunc(func(r *http.Request) (*http.Response, error) {
		if requests.Add(1) == 1 {
			<-r.Context().Done()
			assert.ErrorIs(t, r.Context().Err(), context.DeadlineExceeded)
			return nil, r.Context().Err()
		}
		reply := httptest.NewRecorder()
		fmt.Fprint(reply, `{"name": "store", "status": "RUNNING"}`)
		return reply.Result(), nil
	})
	cfg := spectest.NewServer(t).Config(config.WithRequestTimeout(time.Millisecond))
	live, err := gcpspec.Get(t.Context(), servicetest.NewClient(t, cfg, gcpspec.WithTransport(stalls)), edgeCluster())
	require.NoError(t, err)
	assert.Equal(t, edgecontainer.ClusterStatusRunning, live.Status)
	assert.EqualValues(t, 2, requests.Load())
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestDefaultsReachTheResource(t *testing.T) {
	_, client := connect(t, config.WithoutAuthentication(), config.WithRegion(""), config.WithZone("europe-west4-b"),
		config.WithDefaultLabels(map[string]string{"env": "prod", "team": "core"}), config.WithDeletionPolicy(gcpspec.DeletionPolicyPrevent))

	cluster, err := gcpspec.Create(t.Context(), client, &container.Cluster{Name: "web", InitialNodeCount: new(int32(1)), ResourceLabels: map[string]string{"team": "web"}})
	require.NoError(t, err)
	assert.Equal(t, "europe-west4-b", cluster.Location)
	assert.Subset(t, cluster.EffectiveLabels, map[string]string{"env": "prod", "team": "web"})

	service := &dataproc.MetastoreService{ServiceID: "lake"}
	live, err := gcpspec.Create(t.Context(), client, service)
	require.NoError(t, err)
	assert.Equal(t, "projects/demo-project/locations/europe-west4/services/lake", live.Name)
	require.ErrorIs(t, gcpspec.Delete(t.Context(), client, service), gcpspec.ErrDeletionProtected)
}
