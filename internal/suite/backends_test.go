package suite

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/internal/wire"
	"github.com/gcpspec/gcpspec/manifest"
	"github.com/gcpspec/gcpspec/spectest"
)

func backendService(name string) *compute.BackendService {
	return &compute.BackendService{Name: name, Project: project}
}

func regionBackendService(name string) *compute.RegionBackendService {
	return &compute.RegionBackendService{Name: name, Project: project, Region: region}
}

func backendBucket(name string) *compute.BackendBucket {
	return &compute.BackendBucket{Name: name, Project: project, BucketName: "assets"}
}

func init() {
	moreKinds = append(moreKinds, func(name string) []gcpspec.Resource {
		return []gcpspec.Resource{
			backendService(name), regionBackendService(name), backendBucket(name),
			&compute.RegionNetworkEndpointGroup{Name: name, Project: project, Region: region, CloudRun: &compute.CloudRunEndpoint{Service: "shop"}},
		}
	})
	listers["compute.BackendService"] = listUntilError[*compute.BackendService]
	listers["compute.RegionBackendService"] = listUntilError[*compute.RegionBackendService]
	listers["compute.BackendBucket"] = listUntilError[*compute.BackendBucket]
	listers["compute.RegionNetworkEndpointGroup"] = listUntilError[*compute.RegionNetworkEndpointGroup]
	fromProto["compute.BackendService"] = adapt(compute.BackendServiceFromProto)
	fromProto["compute.RegionBackendService"] = adapt(compute.RegionBackendServiceFromProto)
	fromProto["compute.BackendBucket"] = adapt(compute.BackendBucketFromProto)
	fromProto["compute.RegionNetworkEndpointGroup"] = adapt(compute.RegionNetworkEndpointGroupFromProto)
	for _, kind := range []string{"BackendService", "RegionBackendService", "BackendBucket"} {
		unseen["compute."+kind+" params.resource_manager_tags"] = "Google does not report it"
	}
}

// prepareBackend is prepareFor for backend services.
func prepareBackend(r gcpspec.Resource, path string) {
	var logging *compute.BackendLogConfig
	if path == "log_config.sample_rate" {
		logging = &compute.BackendLogConfig{Enable: new(true)}
	}
	switch s := r.(type) {
	case *compute.RegionBackendService:
		s.LogConfig = logging
	case *compute.BackendService:
		s.LogConfig = logging
		if path == "load_balancing_scheme" {
			s.ExternalManagedMigrationState = compute.MigrationStateTestAllTraffic
		}
		if strings.HasPrefix(path, "security_settings.aws_v4_authentication") {
			s.SecuritySettings = &compute.BackendSecuritySettings{AWSV4Authentication: &compute.AWSV4Authentication{AccessKey: config.NewSecret("made-up")}}
		}
	}
}

// backendWrites returns the method and the last part of the URL of each write.
func backendWrites(srv *spectest.Server) []string {
	var calls []string
	for _, request := range writes(srv) {
		calls = append(calls, request.Method+" "+path.Base(request.URL.Path))
	}
	return calls
}

func TestSecurityPoliciesGoByTheirSetters(t *testing.T) {
	const policies = "projects/" + project + "/global/securityPolicies/"
	srv, client := servicetest.Connect(t)
	live := mustApply(t, client, with(t, backendService("web"), `{"security_policy": "waf", "edge_security_policy": "edge"}`))
	require.Equal(t, []string{"POST backendServices", "POST setSecurityPolicy", "POST setEdgeSecurityPolicy"}, backendWrites(srv))
	assert.NotContains(t, string(writes(srv)[0].Body), "ecurityPolicy")
	assert.JSONEq(t, `{"securityPolicy": "`+policies+`edge"}`, string(writes(srv)[2].Body))
	assert.Contains(t, live.SecurityPolicy, policies+"waf")
	assert.Contains(t, live.EdgeSecurityPolicy, policies+"edge")

	srv.ResetRequests()
	live = mustApply(t, client, backendService("web"), gcpspec.Clear("security_policy"))
	require.Equal(t, []string{"POST setSecurityPolicy"}, backendWrites(srv))
	assert.JSONEq(t, `{}`, string(writes(srv)[0].Body))
	assert.Empty(t, live.SecurityPolicy)
	assert.NotEmpty(t, live.EdgeSecurityPolicy)

	srv.ResetRequests()
	mustApply(t, client, with(t, regionBackendService("web"), `{"load_balancing_scheme": "EXTERNAL_MANAGED", "security_policy": "waf"}`))
	mustApply(t, client, with(t, backendBucket("web"), `{"edge_security_policy": "edge"}`))
	assert.Equal(t, []string{"POST backendServices", "POST setSecurityPolicy", "POST backendBuckets", "POST setEdgeSecurityPolicy"}, backendWrites(srv))

	_, err := with(t, backendService("web"), `{"security_policy": "waf"}`).CreateRequest()
	require.ErrorIs(t, err, gcpspec.ErrPartialRequest)
}

func TestBackendsMatchByGroup(t *testing.T) {
	const a, b = "zones/us-central1-a/instanceGroups/web", "zones/us-central1-b/instanceGroups/web"
	serving := func(backends ...compute.Backend) *compute.BackendService {
		service := backendService("web")
		service.HealthChecks, service.Backends = []string{"web"}, backends
		return service
	}
	srv, client := servicetest.Connect(t)
	mustApply(t, client, serving(compute.Backend{Group: a, MaxUtilization: new(0.7), CapacityScaler: new(0.3)}, compute.Backend{Group: b, MaxRate: new(int32(9))}))
	assert.Contains(t, servicetest.Sent(srv, "backends"), `"https://www.googleapis.com/compute/v1/projects/`+project+"/"+a, "Google takes no partial URL")
	requireSettled(t, client, serving(compute.Backend{Group: "projects/" + project + "/" + b, MaxRate: new(int32(9))}, compute.Backend{Group: a}))

	next := serving(compute.Backend{Group: b}, compute.Backend{Group: a, BalancingMode: compute.BalancingModeRate, MaxRate: new(int32(5))})
	var changed []string
	for _, change := range mustPlan(t, client, next).Changes {
		changed = append(changed, change.Field)
	}
	assert.Equal(t, []string{"backends[0].max_rate", "backends[1].balancing_mode", "backends[1].max_utilization", "backends[1].max_rate"}, changed)
	live := mustApply(t, client, next)
	assert.Nil(t, live.Backends[0].MaxRate)
	assert.Nil(t, live.Backends[1].MaxUtilization)
	assert.Equal(t, new(0.3), live.Backends[1].CapacityScaler)

	live = mustApply(t, client, serving(compute.Backend{Group: b, CapacityScaler: new(0.0)}, next.Backends[1]))
	assert.Equal(t, new(0.0), live.Backends[0].CapacityScaler)
	assert.Len(t, mustApply(t, client, serving(next.Backends[1])).Backends, 1)
}

func TestBackendUpdateKeepsWhatTheModelLacks(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, backendService("web"))
	drift(t, srv, backendService("web"), `{"port": 8080, "backends": [{"group": "https://www.googleapis.com/compute/v1/projects/`+project+
		`/regions/us-east1/networkEndpointGroups/run", "orchestrationInfo": {"resourceUri": "gateway"}}]}`)
	mustApply(t, client, with(t, backendService("web"), `{"backends": [{"group": "regions/us-west1/networkEndpointGroups/run"},
		{"group": "regions/us-east1/networkEndpointGroups/run", "description": "East"}]}`))
	assert.Equal(t, "8080", servicetest.Sent(srv, "port"))
	assert.Equal(t, 1, strings.Count(servicetest.Sent(srv, "backends"), `"gateway"`))
}

// TestUpdateDropsWhatNoLongerFits changes a mode or a switch, and looks at the one PUT that follows.
func TestUpdateDropsWhatNoLongerFits(t *testing.T) {
	const ttls = `{"enable_cdn": true, "cdn_policy": {"default_ttl": 60, "max_ttl": 90, "client_ttl": 30}}`
	for name, c := range map[string]struct {
		base     gcpspec.Resource
		from, to string
		sent     map[string]string // JSON by path, or "" for what is left out
	}{
		"origin headers": {backendService("web"), ttls, `{"cdn_policy": {"cache_mode": "USE_ORIGIN_HEADERS"}}`,
			map[string]string{"cdnPolicy.defaultTtl": "", "cdnPolicy.maxTtl": "", "cdnPolicy.clientTtl": ""}},
		"force cache": {backendBucket("web"), ttls, `{"cdn_policy": {"cache_mode": "FORCE_CACHE_ALL"}}`,
			map[string]string{"cdnPolicy.defaultTtl": "60", "cdnPolicy.maxTtl": ""}},
		"a TTL of 0 comes with the CDN": {backendBucket("web"), `{}`, `{"enable_cdn": true, "cdn_policy": {"client_ttl": 0, "request_coalescing": false}}`,
			map[string]string{"cdnPolicy.clientTtl": "0", "cdnPolicy.requestCoalescing": "false"}},
		"negative caching off": {backendBucket("web"), `{"cdn_policy": {"negative_caching": true, "negative_caching_policy": [{"code": 404, "ttl": 5}]}}`,
			`{"cdn_policy": {"negative_caching": false}}`, map[string]string{"cdnPolicy.negativeCachingPolicy": ""}},
		"the other query list": {backendService("web"), `{"cdn_policy": {"cache_key_policy": {"query_string_whitelists": ["a"]}}}`,
			`{"cdn_policy": {"cache_key_policy": {"query_string_blacklists": ["b"]}}}`, map[string]string{"cdnPolicy.cacheKeyPolicy": `{"queryStringBlacklist":["b"]}`}},
		"logging off": {backendService("web"), `{"log_config": {"enable": true, "sample_rate": 0.5, "optional_mode": "CUSTOM", "optional_fields": ["tls.protocol"]}}`,
			`{"log_config": {"enable": false}}`, map[string]string{"logConfig": `{"enable":false}`}},
		"logging on after a rate of 0": {backendService("web"), `{"log_config": {"enable": false, "sample_rate": 0}}`,
			`{"log_config": {"enable": true}}`, map[string]string{"logConfig": `{"enable":true}`}},
		"affinity off": {backendService("web"), `{"session_affinity": "STRONG_COOKIE_AFFINITY", "strong_session_affinity_cookie": {"name": "a"}, "consistent_hash": {"minimum_ring_size": 9}}`,
			`{"session_affinity": "NONE"}`, map[string]string{"strongSessionAffinityCookie": "", "consistentHash": ""}},
		"a duration is whole": {backendService("web"), `{"outlier_detection": {"interval": {"seconds": 1, "nanos": 5}}}`,
			`{"outlier_detection": {"interval": {"seconds": 2}}}`, map[string]string{"outlierDetection.interval": `{"seconds":"2"}`}},
		"any protocol": {regionBackendService("web"), `{}`, `{"protocol": "UNSPECIFIED"}`, map[string]string{"protocol": `"UNSPECIFIED"`}},
		"the live scheme excuses": {regionBackendService("web"), `{"load_balancing_scheme": "INTERNAL_MANAGED"}`, `{"protocol": "HTTPS"}`,
			map[string]string{"loadBalancingScheme": `"INTERNAL_MANAGED"`}},
	} {
		t.Run(name, func(t *testing.T) {
			srv, client := servicetest.Connect(t)
			mustApply(t, client, with(t, c.base, c.from))
			srv.ResetRequests()
			live := mustApply(t, client, with(t, c.base, c.to))
			require.Equal(t, []string{"PUT web"}, backendWrites(srv))
			for path, want := range c.sent {
				assert.Equal(t, want, servicetest.Sent(srv, path), path)
			}
			requireSettled(t, client, gcpspec.Export(live))
		})
	}
}

func TestReportedTTLsThatTheModeRefusesAreNotSentBack(t *testing.T) {
	srv, client := servicetest.Connect(t)
	for _, r := range []gcpspec.Resource{backendService("web"), backendBucket("web")} {
		mustApply(t, client, r)
		drift(t, srv, r, `{"cdnPolicy": {"cacheMode": "USE_ORIGIN_HEADERS", "defaultTtl": 0, "clientTtl": 3600}}`)
		live, err := gcpspec.Get(t.Context(), client, r)
		require.NoError(t, err)
		requireSettled(t, client, live)
		requireSettled(t, client, gcpspec.Export(live))
		mustApply(t, client, with(t, r, `{"description": "new"}`))
		assert.JSONEq(t, `{"cacheMode": "USE_ORIGIN_HEADERS"}`, servicetest.Sent(srv, "cdnPolicy"))
	}
}

func TestTTLsThatTheModeRefusesAreNeverDropped(t *testing.T) {
	_, client := servicetest.Connect(t)
	bucket := with(t, backendBucket("web"), `{"cdn_policy": {"cache_mode": "FORCE_CACHE_ALL", "max_ttl": 60}}`)
	require.NoError(t, bucket.Validate(), "Terraform would leave it out")
	_, err := gcpspec.Apply(t.Context(), client, bucket)
	assert.Equal(t, []string{"cdn_policy.max_ttl conflict"}, servicetest.Problems(t, err))
	_, err = gcpspec.Apply(t.Context(), client, bucket, noRules(bucket))
	require.ErrorContains(t, err, "cdnPolicy.maxTtl cannot be set")

	service := with(t, backendService("web"), `{"cdn_policy": {"cache_mode": "FORCE_CACHE_ALL", "max_ttl": 60}}`)
	assert.Equal(t, []string{"cdn_policy.max_ttl conflict"}, servicetest.Problems(t, service.Validate()), "Terraform would send it")
}

func TestClassicServiceMigratesInSteps(t *testing.T) {
	srv, client := servicetest.Connect(t)
	step := func(fields string) error {
		_, err := gcpspec.Apply(t.Context(), client, with(t, backendService("web"), fields), gcpspec.AllowReplace())
		return err
	}
	const managed = `{"load_balancing_scheme": "EXTERNAL_MANAGED", "external_managed_migration_state": "TEST_ALL_TRAFFIC"}`
	require.NoError(t, step(`{"external_managed_migration_state": "PREPARE"}`))
	assert.Equal(t, []string{"load_balancing_scheme unsupported"}, servicetest.Problems(t, step(managed)))
	require.NoError(t, step(`{"external_managed_migration_state": "TEST_BY_PERCENTAGE", "external_managed_migration_testing_percentage": 12.3}`))
	require.NoError(t, step(`{"external_managed_migration_state": "TEST_ALL_TRAFFIC"}`))
	require.NoError(t, step(managed))

	drift(t, srv, backendService("web"), `{"externalManagedMigrationState": null}`)
	requireSettled(t, client, with(t, backendService("web"), managed))
	assert.Equal(t, []string{"load_balancing_scheme unsupported"}, servicetest.Problems(t, step(`{"load_balancing_scheme": "EXTERNAL"}`)))
	require.NoError(t, step(`{"load_balancing_scheme": "EXTERNAL", "external_managed_migration_state": "TEST_ALL_TRAFFIC"}`))
}

func TestIAPSecret(t *testing.T) {
	const first, second = "made-up-one", "made-up-two"
	hashOf := func(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }
	for _, base := range []gcpspec.Resource{backendService("web"), with(t, regionBackendService("web"), `{"load_balancing_scheme": "INTERNAL_MANAGED"}`)} {
		t.Run(base.ResourceKind().String(), func(t *testing.T) {
			srv, client := servicetest.Connect(t)
			var shown bytes.Buffer
			logged := gcpspec.WithLogger(slog.New(slog.NewJSONHandler(&shown, &slog.HandlerOptions{Level: slog.LevelDebug})))
			apply := func(want gcpspec.Resource) (gcpspec.Resource, *gcpspec.Plan) {
				plan := mustPlan(t, client, want)
				srv.ResetRequests()
				live := mustApply(t, client, want, logged, gcpspec.Expect(plan))
				fmt.Fprintf(&shown, "%s %+v %s %s %s", plan, want, jsonOf(t, plan), jsonOf(t, want), jsonOf(t, live))
				require.NoError(t, manifest.Write(&shown, []manifest.Entry{{Name: "want", Resource: want}, {Name: "live", Resource: live}}))
				return live, plan
			}
			guarded := func(secret string) gcpspec.Resource {
				return with(t, base, `{"iap": {"enabled": true, "oauth2_client_id": "shop", "oauth2_client_secret": "`+secret+`"}}`)
			}

			apply(guarded(first))
			assert.Equal(t, `"`+first+`"`, servicetest.Sent(srv, "iap.oauth2ClientSecret"))
			requireSettled(t, client, guarded(first))

			live, plan := apply(guarded(second))
			require.Len(t, plan.Changes, 1)
			assert.Equal(t, "iap.oauth2_client_secret", plan.Changes[0].Field)
			assert.Equal(t, `"`+second+`"`, servicetest.Sent(srv, "iap.oauth2ClientSecret"))
			requireSettled(t, client, gcpspec.Export(live))

			apply(with(t, base, `{"timeout_sec": 45}`))
			require.Equal(t, []string{"PATCH web"}, backendWrites(srv))
			assert.Equal(t, `{"timeoutSec":45}`, jsonOf(t, withoutTokens(t, writes(srv)[0].Body)))
			assert.NotEmpty(t, servicetest.Sent(srv, "fingerprint"))
			apply(with(t, base, `{"iap": {"enabled": false}}`))
			apply(with(t, base, `{"iap": {"enabled": true}, "locality_lb_policy": "RANDOM"}`))
			mustApply(t, client, base, gcpspec.Clear("locality_lb_policy"))
			requireSettled(t, client, guarded(second))

			_, err := gcpspec.Apply(t.Context(), client, with(t, base, `{"iap": {"enabled": true, "oauth2_client_id": "other"}}`))
			assert.Equal(t, []string{"iap.oauth2_client_secret unsupported"}, servicetest.Problems(t, err))

			srv.FailNextOperation("Invalid value '"+first+"'", spectest.OnMethod(http.MethodPut))
			_, err = gcpspec.Apply(t.Context(), client, guarded(first), logged)
			require.ErrorContains(t, err, "Invalid value")
			for _, hidden := range []string{first, second, hashOf(first), hashOf(second)} {
				assert.NotContains(t, shown.String()+err.Error(), hidden)
			}
		})
	}
}

func TestSigningKeyGoesWithEveryUpdate(t *testing.T) {
	const key = "made-up-key"
	srv, client := servicetest.Connect(t)
	signed := with(t, backendService("s3"), `{"security_settings": {"aws_v4_authentication": {"access_key_id": "id", "access_key": "`+key+`"}}}`)
	live := mustApply(t, client, signed)
	requireSettled(t, client, gcpspec.Export(live))

	srv.ResetRequests()
	_, err := gcpspec.Apply(t.Context(), client, with(t, live, `{"timeout_sec": 45}`))
	assert.Equal(t, []string{"security_settings.aws_v4_authentication.access_key unsupported"}, servicetest.Problems(t, err))
	assert.Empty(t, writes(srv))
	mustApply(t, client, with(t, live, `{"security_policy": "waf"}`))

	signed.TimeoutSec = new(int32(45))
	plan := mustPlan(t, client, signed)
	assert.NotContains(t, plan.String()+jsonOf(t, plan), key)
	mustApply(t, client, signed)
	body := withoutTokens(t, writes(srv)[1].Body)
	assert.Equal(t, key, wire.Get(body, "securitySettings.awsV4Authentication.accessKey"))
}
