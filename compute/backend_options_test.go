package compute_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestBackendOptions(t *testing.T) {
	type opts = []compute.BackendOption
	const vms = "zones/us-east1-b/instanceGroups/web"
	run := &compute.RegionNetworkEndpointGroup{Name: "run", Region: "us-east1"}
	for name, tc := range map[string]struct {
		opts opts
		want string
	}{
		"traffic": {
			opts{compute.WithBackendProtocol(compute.BackendProtocolH2C), compute.WithBackendPortName("web"), compute.WithBackendTimeout(9), compute.WithConnectionDraining(0)},
			`{"protocol": "H2C", "port_name": "web", "timeout_sec": 9, "connection_draining_timeout_sec": 0}`,
		},
		"a later backend replaces its group's": {
			opts{compute.WithHealthCheck("web"), compute.WithBackends(compute.Backend{Group: vms, Description: "old"}), compute.WithBackends(compute.Backend{Group: vms, MaxUtilization: new(0.8)})},
			`{"health_checks": ["web"], "backends": [{"group": "` + vms + `", "max_utilization": 0.8}]}`,
		},
		"endpoint groups add up": {
			opts{compute.WithEndpointGroups(run), compute.WithEndpointGroups(&compute.RegionNetworkEndpointGroup{Name: "api", Project: "other", Region: "us-east1"})},
			`{"backends": [{"group": "regions/us-east1/networkEndpointGroups/run"}, {"group": "projects/other/regions/us-east1/networkEndpointGroups/api"}]}`,
		},
		"affinity":    {opts{compute.WithSessionAffinity(compute.SessionAffinityClientIP)}, `{"session_affinity": "CLIENT_IP"}`},
		"logging":     {opts{compute.WithBackendLogging(0.5)}, `{"log_config": {"enable": true, "sample_rate": 0.5}}`},
		"logging off": {opts{compute.WithBackendLogging(1), compute.WithBackendLogging(0)}, `{"log_config": {"enable": false}}`},
		"security":    {opts{compute.WithSecurityPolicy("waf"), compute.WithIAP()}, `{"security_policy": "waf", "iap": {"enabled": true}}`},
		"own client":  {opts{compute.WithIAPClient("shop", config.NewSecret("made-up"))}, `{"iap": {"enabled": true, "oauth2_client_id": "shop", "oauth2_client_secret": "made-up"}}`},
		"shared":      {as[compute.BackendOption](sharedOptions), "{" + sharedJSON},
	} {
		t.Run(name, func(t *testing.T) {
			const scheme = compute.LoadBalancingSchemeExternalManaged
			all := append(opts{compute.WithBackendScheme(scheme)}, tc.opts...)
			global, err := compute.NewBackendService("web", as[compute.BackendServiceOption](all)...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &compute.BackendService{Name: "web", LoadBalancingScheme: scheme}, tc.want), global)

			regional, err := compute.NewRegionBackendService("web", "us-east1", as[compute.RegionBackendServiceOption](all)...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &compute.RegionBackendService{Name: "web", Region: "us-east1", LoadBalancingScheme: scheme}, tc.want), regional)
		})
	}
}

func TestEdgeOptions(t *testing.T) {
	opts := []compute.EdgeOption{compute.WithCDN(compute.CacheModeForceAll), compute.WithEdgeSecurityPolicy("edge"), compute.WithCustomResponseHeaders("X-Cache:{cdn_cache_status}")}
	const before = `{"cdn_policy": {"default_ttl": 60, "max_ttl": 90}}`
	const after = `{"enable_cdn": true, "cdn_policy": {"cache_mode": "FORCE_CACHE_ALL", "default_ttl": 60},
		"edge_security_policy": "edge", "custom_response_headers": ["X-Cache:{cdn_cache_status}"]}`

	service := &compute.BackendService{Name: "web"}
	cached, err := servicetest.With(t, service, before).With(append(as[compute.BackendServiceOption](opts), compute.WithCustomRequestHeaders("X-Tier:gold"))...)
	require.NoError(t, err)
	assert.Equal(t, servicetest.With(t, service, strings.Replace(after, "{", `{"custom_request_headers": ["X-Tier:gold"], `, 1)), cached)

	bucket, err := compute.NewBackendBucket("assets", "shop-assets")
	require.NoError(t, err)
	cachedBucket, err := servicetest.With(t, bucket, before).With(as[compute.BackendBucketOption](opts)...)
	require.NoError(t, err)
	assert.Equal(t, servicetest.With(t, &compute.BackendBucket{Name: "assets", BucketName: "shop-assets"}, after), cachedBucket)
}

func TestEndpointGroupOptions(t *testing.T) {
	const attachment = "projects/partner/regions/us-east1/serviceAttachments/api"
	const serverless = `{"network_endpoint_type": "SERVERLESS", `
	for want, last := range map[string]compute.RegionNetworkEndpointGroupOption{
		serverless + `"cloud_run": {"service": "shop"}}`:       compute.WithCloudRun("shop"),
		serverless + `"cloud_function": {"function": "hook"}}`: compute.WithCloudFunction("hook"),
		serverless + `"app_engine": {}}`:                       compute.WithAppEngine(""),
		`{"network_endpoint_type": "PRIVATE_SERVICE_CONNECT", "psc_target_service": "` + attachment + `", "subnetwork": "apps"}`: compute.WithPSCTargetService(attachment, "apps"),
	} {
		group, err := compute.NewRegionNetworkEndpointGroup("app", "us-east1", compute.WithPSCTargetService(attachment, "old"), compute.WithCloudRun("old"), last)
		require.NoError(t, err)
		assert.Equal(t, servicetest.With(t, &compute.RegionNetworkEndpointGroup{Name: "app", Region: "us-east1"}, want), group)
	}
}

func TestEndpointGroupThatNamesNoPlace(t *testing.T) {
	_, err := compute.NewBackendService("web", compute.WithEndpointGroups(nil, &compute.RegionNetworkEndpointGroup{Name: "run"}))
	assert.Equal(t, []string{"backends[0].group required", "backends[1].group invalid"}, servicetest.Problems(t, err))
}

func TestBackendModelsAreNilSafe(t *testing.T) {
	servicetest.AssertNilSafe(t, compute.BackendServiceFromProto)
	servicetest.AssertNilSafe(t, compute.RegionBackendServiceFromProto)
	servicetest.AssertNilSafe(t, compute.BackendBucketFromProto)
	servicetest.AssertNilSafe(t, compute.RegionNetworkEndpointGroupFromProto)
}
