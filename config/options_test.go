package config_test

import (
	"testing"
	"time"

	"cloud.google.com/go/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
)

type options = []config.Option

func TestDefaults(t *testing.T) {
	t.Setenv("GOOGLE_PROJECT", "not-for-new")
	cfg := mustNew(t)
	assert.Empty(t, cfg.Project()+cfg.Region()+cfg.Zone()+cfg.Location()+cfg.DeletionPolicy()+cfg.QuotaProject("own"))
	assert.Empty(t, cfg.DefaultLabels())
	assert.Equal(t, 2*time.Minute, cfg.RequestTimeout())
	assert.Equal(t, 10*time.Second, cfg.PollInterval())
}

func TestLastOptionWins(t *testing.T) {
	cfg := mustNew(t,
		config.WithProject("first"), config.WithProject("second"),
		config.WithDeletionPolicy("ABANDON"), config.WithDeletionPolicy(gcpspec.DeletionPolicyPrevent),
		config.WithRequestTimeout(time.Hour), config.WithRequestTimeout(time.Minute),
		config.WithPollInterval(time.Hour), config.WithPollInterval(time.Second),
	)
	assert.Equal(t, "second", cfg.Project())
	assert.Equal(t, "PREVENT", cfg.DeletionPolicy())
	assert.Equal(t, time.Minute, cfg.RequestTimeout())
	assert.Equal(t, time.Second, cfg.PollInterval())
}

func TestRegionAndZone(t *testing.T) {
	for _, tc := range []struct{ region, zone, wantRegion, wantLocation string }{
		{"us-east1", "", "us-east1", "us-east1"},
		{"", "europe-west4-b", "europe-west4", "europe-west4-b"},
		{"us-east1", "europe-west4-b", "us-east1", "us-east1"},
	} {
		cfg := mustNew(t, config.WithRegion(tc.region), config.WithZone(tc.zone))
		assert.Equal(t, []string{tc.wantRegion, tc.zone, tc.wantLocation}, []string{cfg.Region(), cfg.Zone(), cfg.Location()})
	}
}

func TestDefaultLabelsMergeAndAreCopied(t *testing.T) {
	given := map[string]string{"env": "dev", "team": "web"}
	cfg := mustNew(t, config.WithDefaultLabels(given), config.WithDefaultLabels(nil), config.WithDefaultLabels(map[string]string{"env": "prod"}))
	assert.Equal(t, "dev", given["env"])
	clear(given)
	clear(cfg.DefaultLabels())
	assert.Equal(t, map[string]string{"env": "prod", "team": "web"}, cfg.DefaultLabels())
}

func TestQuotaProject(t *testing.T) {
	for name, tc := range map[string]struct {
		opts options
		want string
	}{
		"billing project":       {options{config.WithBillingProject("payer")}, "payer"},
		"empty billing project": {options{config.WithBillingProject("")}, ""},
		"override alone":        {options{config.WithUserProjectOverride(true)}, "own"},
		"override turned off":   {options{config.WithBillingProject("payer"), config.WithUserProjectOverride(false)}, ""},
	} {
		assert.Equal(t, tc.want, mustNew(t, tc.opts...).QuotaProject("own"), name)
	}
}

func TestBadOptions(t *testing.T) {
	for name, opts := range map[string]options{
		"nil option":              {nil},
		"nil credentials":         {config.WithAuthCredentials(nil)},
		"key and token":           {config.WithCredentials("key.json"), config.WithAccessToken("token")},
		"held credentials, token": {config.WithAuthCredentials(&auth.Credentials{}), config.WithAccessToken("token")},
		"anonymous with a token":  {config.WithoutAuthentication(), config.WithAccessToken("token")},
		"anonymous impersonation": {config.WithoutAuthentication(), config.WithImpersonation("robot@example.com")},
		"line break in a reason":  {config.WithRequestReason("one\r\ntwo")},
		"line break in a token":   {config.WithAccessToken("token\n")},
		"line break in a project": {config.WithBillingProject("payer\n")},
		"URL as universe":         {config.WithUniverseDomain("https://example.test")},
		"negative timeout":        {config.WithRequestTimeout(-time.Second)},
		"negative interval":       {config.WithPollInterval(-time.Second)},
		"unknown policy":          {config.WithDeletionPolicy("prevent")},
	} {
		t.Run(name, func(t *testing.T) {
			cfg, err := config.New(opts...)
			require.Error(t, err)
			assert.Nil(t, cfg)
			_, err = config.FromEnv(opts...)
			require.Error(t, err)
			_, err = config.FromMap(nil, opts...)
			require.Error(t, err)
		})
	}
}
