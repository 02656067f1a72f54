package config_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

func TestVariablesAreTriedInOrder(t *testing.T) {
	for _, tc := range []struct {
		names  []string
		option func(string) config.Option
		get    func(*config.Config) string
	}{
		{[]string{"GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"}, config.WithProject, (*config.Config).Project},
		{[]string{"GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"}, config.WithRegion, (*config.Config).Region},
		{[]string{"GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"}, config.WithZone, (*config.Config).Zone},
	} {
		t.Run(tc.names[0], func(t *testing.T) {
			for _, name := range slices.Backward(tc.names) {
				t.Setenv(name, strings.ToLower(name))
				assert.Equal(t, strings.ToLower(name), tc.get(mustFromEnv(t)))
			}
			assert.Equal(t, "given", tc.get(mustFromEnv(t, tc.option("given"))))

			t.Setenv(tc.names[0], "")
			t.Setenv(tc.names[1], " trimmed\r")
			assert.Equal(t, "trimmed", tc.get(mustFromEnv(t)))
		})
	}
}

func TestCredentialVariablesAreTriedInOrder(t *testing.T) {
	issuer := newIssuer(t)
	for _, name := range []string{"GOOGLE_APPLICATION_CREDENTIALS", "GCLOUD_KEYFILE_JSON", "GOOGLE_CLOUD_KEYFILE_JSON", "GOOGLE_CREDENTIALS"} {
		t.Setenv(name, writeFile(t, t.TempDir(), issuer.key(name)))
		assert.Equal(t, "Bearer "+name+" "+defaultScopes, sentHeader(t).Get("Authorization"))
	}
	t.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "from-variable")
	assert.Equal(t, "Bearer from-variable", sentHeader(t).Get("Authorization"))

	// Any option about credentials hides all of those.
	assert.Equal(t, "Bearer given", sentHeader(t, config.WithAccessToken("given")).Get("Authorization"))
	assert.Equal(t, "Bearer given "+defaultScopes, sentHeader(t, config.WithCredentials(issuer.key("given"))).Get("Authorization"))
	t.Setenv("GOOGLE_IMPERSONATE_SERVICE_ACCOUNT", "robot@example.test")
	assert.Empty(t, sentHeader(t, config.WithoutAuthentication()).Get("Authorization"))
}

func TestBillingVariables(t *testing.T) {
	t.Setenv("GOOGLE_BILLING_PROJECT", "payer")
	assert.Empty(t, mustFromEnv(t).QuotaProject("own"))

	t.Setenv("USER_PROJECT_OVERRIDE", "true")
	assert.Equal(t, "payer", mustFromEnv(t).QuotaProject("own"))
	assert.Equal(t, "given", mustFromEnv(t, config.WithBillingProject("given")).QuotaProject("own"))
	assert.Empty(t, mustFromEnv(t, config.WithUserProjectOverride(false)).QuotaProject("own"))

	t.Setenv("USER_PROJECT_OVERRIDE", "yes")
	_, err := config.FromEnv()
	require.ErrorContains(t, err, "USER_PROJECT_OVERRIDE")
}

func TestRequestReasonVariable(t *testing.T) {
	t.Setenv("CLOUDSDK_CORE_REQUEST_REASON", "from-variable")
	token := config.WithAccessToken("token")
	assert.Equal(t, "from-variable", sentHeader(t, token).Get("X-Goog-Request-Reason"))
	assert.Equal(t, "given", sentHeader(t, token, config.WithRequestReason("given")).Get("X-Goog-Request-Reason"))
}

func TestEndpointVariables(t *testing.T) {
	t.Setenv("GOOGLE_CLOUD_UNIVERSE_DOMAIN", "universe.test")
	t.Setenv("GOOGLE_DATAPROC_METASTORE_CUSTOM_ENDPOINT", "https://hive.test/v1/\r")
	t.Setenv("GOOGLE_OS_CONFIG_V2_CUSTOM_ENDPOINT", "https://os.test/v2/")
	t.Setenv("GOOGLE_VERTEX_AI_CUSTOM_ENDPOINT", "https://{{region}}-ai.test/v1/")
	t.Setenv("GOOGLE_LUSTRE_CUSTOM_ENDPOINT", "not a URL")
	t.Setenv("GOOGLE_COMPUTE_CUSTOM_ENDPOINT", "")

	cfg := mustFromEnv(t, config.WithEndpoint(config.Lustre, "https://given.test/v1/"))
	for service, want := range map[config.Service]string{
		config.DataprocMetastore: "https://hive.test/v1/",
		config.OSConfigV2:        "https://os.test/v2/",
		"vertex_ai":              "https://{{region}}-ai.test/v1/",
		config.Lustre:            "https://given.test/v1/",
		config.Compute:           "https://compute.universe.test/compute/v1/",
	} {
		assert.Equal(t, want, cfg.Endpoint(service))
	}

	_, err := config.FromEnv()
	require.ErrorContains(t, err, "GOOGLE_LUSTRE_CUSTOM_ENDPOINT")
}
