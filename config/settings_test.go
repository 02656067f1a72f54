package config_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

type settings = map[string]string

func TestEachSettingMatchesItsOption(t *testing.T) {
	const url = "https://proxy.test/v1/"
	for _, tc := range []struct {
		terraform, pulumi, value string
		same                     config.Option
	}{
		{"project", "gcp:project", "shop", config.WithProject("shop")},
		{"region", "gcp:config:region", "us-east1", config.WithRegion("us-east1")},
		{"zone", "gcp:zone", " us-east1-b\n", config.WithZone("us-east1-b")},
		{"credentials", "gcp:credentials", "key.json", config.WithCredentials("key.json")},
		{"access_token", "gcp:accessToken", "token", config.WithAccessToken("token")},
		{"impersonate_service_account", "gcp:impersonateServiceAccount", "robot", config.WithImpersonation("robot")},
		{"impersonate_service_account_delegates", "gcp:impersonateServiceAccountDelegates", `["a", "b"]`, config.WithImpersonation("", "a", "b")},
		{"scopes", "gcp:scopes", `["a"]`, config.WithScopes("a")},
		{"default_labels", "gcp:defaultLabels", `{"team": "web"}`, config.WithDefaultLabels(map[string]string{"team": "web"})},
		{"deletion_policy", "gcp:deletionPolicy", "ABANDON", config.WithDeletionPolicy("ABANDON")},
		{"user_project_override", "gcp:userProjectOverride", "true", config.WithUserProjectOverride(true)},
		{"request_reason", "gcp:requestReason", "ticket 7", config.WithRequestReason("ticket 7")},
		{"request_timeout", "gcp:requestTimeout", "90s", config.WithRequestTimeout(90 * time.Second)},
		{"poll_interval", "gcp:pollInterval", "200ms", config.WithPollInterval(200 * time.Millisecond)},
		{"universe_domain", "gcp:universeDomain", "universe.test", config.WithUniverseDomain("universe.test")},
		{"container_custom_endpoint", "gcp:containerCustomEndpoint", url, config.WithEndpoint(config.Container, url)},
		{"dataproc_metastore_custom_endpoint", "gcp:dataprocMetastoreCustomEndpoint", url, config.WithEndpoint(config.DataprocMetastore, url)},
		{"firebase_app_hosting_custom_endpoint", "gcp:firebaseAppHostingCustomEndpoint", url, config.WithEndpoint(config.FirebaseAppHosting, url)},
		{"lustre_custom_endpoint", "gcp:lustreCustomEndpoint", url, config.WithEndpoint(config.Lustre, url)},
		{"os_config_v2_custom_endpoint", "gcp:osConfigV2CustomEndpoint", url, config.WithEndpoint(config.OSConfigV2, url)},
		{"storage_control_custom_endpoint", "gcp:storageControlCustomEndpoint", url, config.WithEndpoint(config.StorageControl, url)},
		{"big_query_custom_endpoint", "gcp:bigQueryCustomEndpoint", url, config.WithEndpoint("big_query", url)},
	} {
		for _, key := range []string{tc.terraform, tc.pulumi} {
			cfg, err := config.FromMap(settings{key: tc.value})
			require.NoError(t, err, key)
			assert.Equal(t, mustNew(t, tc.same), cfg, key)
		}
	}
}

func TestBillingProjectSettingNeedsTheOverride(t *testing.T) {
	billing := config.WithSettings(settings{"gcp:billingProject": "payer"})
	assert.Empty(t, mustNew(t, billing).QuotaProject("own"))
	assert.Equal(t, "payer", mustNew(t, billing, config.WithUserProjectOverride(true)).QuotaProject("own"))
}

func TestSettingsThatChangeNothing(t *testing.T) {
	cfg, err := config.FromMap(settings{
		"project": "", "aws:region": "us-east-1", "shop:project": "other",
		"batching": `{"send_after": "10s"}`, "add_terraform_attribution_label": "false", "prefer_regional_endpoints": "false",
		"gcp:skipRegionValidation": "true", "gcp:disableGlobalProjectWarning": "true", "gcp:googlePartnerName": "partner",
	})
	require.NoError(t, err)
	assert.Equal(t, mustNew(t), cfg)
}

func TestOptionsBeatSettingsAndSettingsBeatVariables(t *testing.T) {
	t.Setenv("GOOGLE_PROJECT", "variable")
	t.Setenv("GOOGLE_ZONE", "variable")
	given := settings{"project": "setting", "region": "setting"}

	cfg, err := config.FromMap(given, config.WithRegion("option"))
	require.NoError(t, err)
	assert.Equal(t, []string{"setting", "option", ""}, []string{cfg.Project(), cfg.Region(), cfg.Zone()})

	cfg = mustFromEnv(t, config.WithSettings(given))
	assert.Equal(t, []string{"setting", "setting", "variable"}, []string{cfg.Project(), cfg.Region(), cfg.Zone()})
}

func TestEveryBadSettingIsNamed(t *testing.T) {
	bad := settings{
		"projetc": "shop", "gcp:other:zone": "us-east1-b", "custom_endpoint": "https://proxy.test/v1/",
		"region": "us-east1", "gcp:region": "us-east1",
		"request_timeout": "90", "user_project_override": "yes", "scopes": "a,b", "default_labels": "null",
		"gcp:lustreCustomEndpoint": "proxy.test", "external_credentials": "{}", "prefer_regional_endpoints": "true",
	}
	_, err := config.FromMap(bad)
	for key := range bad {
		assert.ErrorContains(t, err, `"`+key+`"`)
	}
	assert.ErrorContains(t, err, "project?")
}
