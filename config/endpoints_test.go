package config_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	edgeapi "cloud.google.com/go/edgecontainer/apiv1"
	"cloud.google.com/go/edgecontainer/apiv1/edgecontainerpb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

func TestDefaultEndpoints(t *testing.T) {
	usual, other := mustNew(t), mustNew(t, config.WithUniverseDomain("universe.test"))
	for service, form := range map[config.Service]string{
		config.Compute:            "https://compute.%s/compute/v1/",
		config.Container:          "https://container.%s/v1/",
		config.DataprocMetastore:  "https://metastore.%s/v1/",
		config.EdgeContainer:      "https://edgecontainer.%s/v1/",
		config.FirebaseAppHosting: "https://firebaseapphosting.%s/v1/",
		config.Lustre:             "https://lustre.%s/v1/",
		config.OSConfigV2:         "https://osconfig.%s/v2/",
		config.StorageControl:     "https://storage.%s/v2/",
	} {
		assert.Equal(t, fmt.Sprintf(form, "googleapis.com"), usual.Endpoint(service))
		assert.Equal(t, fmt.Sprintf(form, "universe.test"), other.Endpoint(service))
	}
	assert.Empty(t, usual.Endpoint("big_query"))
}

func TestCustomEndpoints(t *testing.T) {
	for _, tc := range []struct {
		service     config.Service
		given, want string
	}{
		{config.Container, "https://proxy.test/v1/", "https://proxy.test/v1/"},
		{config.Container, "https://proxy.test/v1", "https://proxy.test/v1/"},
		{config.Container, "https://proxy.test/v1//", "https://proxy.test/v1/"},
		{config.Container, "http://[::1]:8080", "http://[::1]:8080/v1/"},
		{config.EdgeContainer, "https://proxy.test/a/b", "https://proxy.test/a/b/v1/"},
		{config.Compute, "https://proxy.test", "https://proxy.test/compute/v1/"},
		{config.Compute, "https://proxy.test/compute/", "https://proxy.test/compute/v1/"},
		{config.Compute, "https://proxy.test/gcp/compute/v1/", "https://proxy.test/gcp/compute/v1/"},
		{config.OSConfigV2, "https://proxy.test", "https://proxy.test/v2/"},
		{config.FirebaseAppHosting, "https://proxy.test/v1beta/", "https://proxy.test/v1beta/"},
		{"big_query", "https://proxy.test/bigquery/v2", "https://proxy.test/bigquery/v2/"},
		{"googleapis.com", "https://googleapis.com.test", "https://googleapis.com.test/"},
		{"cloud_run", "https://{{location}}-run.test/", "https://{{location}}-run.test/"},
	} {
		cfg := mustNew(t, config.WithUniverseDomain("universe.test"), config.WithEndpoint(tc.service, tc.given))
		assert.Equal(t, tc.want, cfg.Endpoint(tc.service))
	}
}

func TestBadEndpoints(t *testing.T) {
	for _, endpoint := range []string{
		"", "proxy.test", "proxy.test:443", "ftp://proxy.test/v1/", "https:///v1/", "https://:443/v1/", "https://proxy .test/",
		"https://user:word@proxy.test/v1/", "https://proxy.test/v1/?key=1", "https://proxy.test/v1/#top",
		"https://proxy.test/v1beta1/", "https://{{location}}-proxy.test/v1/",
	} {
		_, err := config.New(config.WithEndpoint(config.Container, endpoint))
		assert.ErrorContains(t, err, "container_custom_endpoint", endpoint)
	}
	_, err := config.New(config.WithEndpoint(config.Compute, "https://proxy.test/compute/beta/"))
	require.Error(t, err)
	_, err = config.New(config.WithEndpoint("", "https://proxy.test/v1/"))
	require.Error(t, err)
}

// Google's generated clients all treat these options alike, so Edge's stands in for the others.
func TestClientOptionsWithAGeneratedClient(t *testing.T) {
	for _, service := range []config.Service{config.EdgeContainer, config.Lustre, config.StorageControl, "big_query"} {
		t.Run(string(service), func(t *testing.T) {
			const name = "projects/p/locations/l/clusters/c"
			srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				assert.Equal(t, "/gateway/v1/"+name, r.URL.Path)
				assert.Equal(t, "Bearer token", r.Header.Get("Authorization"))
				assert.Equal(t, "payer", r.Header.Get("X-Goog-User-Project"))
				assert.Equal(t, "ticket 7", r.Header.Get("X-Goog-Request-Reason"))
				fmt.Fprintf(w, `{"name": %q}`, name)
			}))
			defer srv.Close()
			opts, err := mustNew(t,
				config.WithEndpoint(service, srv.URL+"/gateway/v1/"), config.WithUniverseDomain("universe.test"),
				config.WithAccessToken("token"), config.WithBillingProject("payer"), config.WithRequestReason("ticket 7"),
			).ClientOptions(service)
			require.NoError(t, err)

			client, err := edgeapi.NewRESTClient(t.Context(), opts...)
			require.NoError(t, err)
			defer client.Close()
			cluster, err := client.GetCluster(t.Context(), &edgecontainerpb.GetClusterRequest{Name: name})
			require.NoError(t, err)
			assert.Equal(t, name, cluster.GetName())
		})
	}
}

func TestClientOptionsRefuseAPlaceholder(t *testing.T) {
	cfg := mustNew(t, config.WithoutAuthentication(), config.WithEndpoint("cloud_run", "https://{{location}}-run.test/"))
	_, err := cfg.ClientOptions("cloud_run")
	require.ErrorContains(t, err, "{{location}}")
	_, err = cfg.ClientOptions(config.Lustre)
	require.NoError(t, err)
}
