package compute_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

// as narrows options that suit several kinds to those of one constructor.
func as[To, From any](opts []From) []To {
	narrowed := make([]To, len(opts))
	for i, opt := range opts {
		narrowed[i] = any(opt).(To)
	}
	return narrowed
}

func TestProbeOptions(t *testing.T) {
	type opts = []compute.ProbeOption
	tcp := compute.WithTCP(5432)
	const onTCP = `{"tcp_health_check": {"port": 5432}, `
	for name, tc := range map[string]struct {
		opts opts
		want string
	}{
		"HTTP":          {opts{compute.WithHTTP(8080, "/up")}, `{"http_health_check": {"port": 8080, "request_path": "/up"}}`},
		"HTTPS":         {opts{compute.WithHTTPS(8443, "")}, `{"https_health_check": {"port": 8443}}`},
		"HTTP/2":        {opts{compute.WithHTTP2(443, "/up")}, `{"http2_health_check": {"port": 443, "request_path": "/up"}}`},
		"TCP":           {opts{tcp}, `{"tcp_health_check": {"port": 5432}}`},
		"SSL":           {opts{compute.WithSSL(993)}, `{"ssl_health_check": {"port": 993}}`},
		"gRPC":          {opts{compute.WithGRPC(50051, "cart")}, `{"grpc_health_check": {"port": 50051, "grpc_service_name": "cart"}}`},
		"gRPC over TLS": {opts{compute.WithGRPCTLS(443, "cart")}, `{"grpc_tls_health_check": {"port": 443, "grpc_service_name": "cart"}}`},
		"serving port":  {opts{compute.WithGRPCTLS(compute.ServingPort, "")}, `{"grpc_tls_health_check": {"port_specification": "USE_SERVING_PORT"}}`},
		"last protocol": {opts{compute.WithHTTP(80, "/"), compute.WithTCP(compute.ServingPort), tcp}, `{"tcp_health_check": {"port": 5432}}`},
		"interval":      {opts{compute.WithInterval(9, 9), tcp, compute.WithInterval(30, 10)}, onTCP + `"check_interval_sec": 30, "timeout_sec": 10}`},
		"thresholds":    {opts{tcp, compute.WithThresholds(1, 4)}, onTCP + `"healthy_threshold": 1, "unhealthy_threshold": 4}`},
		"logging":       {opts{tcp, compute.WithLogging(true)}, onTCP + `"log_config": {"enable": true}}`},
		"shared":        {append(as[compute.ProbeOption](sharedOptions), tcp), onTCP + sharedJSON},
	} {
		t.Run(name, func(t *testing.T) {
			global, err := compute.NewHealthCheck("db", as[compute.HealthCheckOption](tc.opts)...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &compute.HealthCheck{Name: "db"}, tc.want), global)

			regional, err := compute.NewRegionHealthCheck("db", "us-east1", as[compute.RegionHealthCheckOption](tc.opts)...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &compute.RegionHealthCheck{Name: "db", Region: "us-east1"}, tc.want), regional)
		})
	}
}

var sharedOptions = []compute.Option{
	compute.WithProject("other-project"), compute.WithProject("demo-project"), compute.WithDescription("Shop"),
	compute.WithDeletionPolicy(gcpspec.DeletionPolicyAbandon), compute.WithTimeouts(gcpspec.Timeouts{Create: "5m"}),
}

const sharedJSON = `"project": "demo-project", "description": "Shop", "deletion_policy": "ABANDON", "timeouts": {"create": "5m"}}`

func TestProxyOptions(t *testing.T) {
	type opts = []compute.ProxyOption
	const (
		place  = "projects/demo-project/locations/us-east1/"
		onCert = `{"ssl_certificates": ["shop"], `
	)
	cert := compute.WithSSLCertificates("shop")
	for name, tc := range map[string]struct {
		opts opts
		want string
	}{
		"last certificates": {opts{cert, compute.WithSSLCertificates("a", "b")}, `{"ssl_certificates": ["a", "b"]}`},
		"managed":           {opts{compute.WithCertificateManagerCertificates(place + "certificates/a")}, `{"certificate_manager_certificates": ["` + place + `certificates/a"]}`},
		"SSL policy":        {opts{cert, compute.WithSSLPolicy("modern")}, onCert + `"ssl_policy": "modern"}`},
		"mutual TLS":        {opts{cert, compute.WithServerTLSPolicy(place + "serverTlsPolicies/a")}, onCert + `"server_tls_policy": "` + place + `serverTlsPolicies/a"}`},
		"keep-alive":        {opts{cert, compute.WithHTTPKeepAliveTimeout(60)}, onCert + `"http_keep_alive_timeout_sec": 60}`},
		"shared":            {append(as[compute.ProxyOption](sharedOptions), cert), onCert + sharedJSON},
	} {
		t.Run(name, func(t *testing.T) {
			global, err := compute.NewTargetHTTPSProxy("web", "routes", as[compute.TargetHTTPSProxyOption](tc.opts)...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &compute.TargetHTTPSProxy{Name: "web", URLMap: "routes"}, tc.want), global)

			regional, err := compute.NewRegionTargetHTTPSProxy("web", "us-east1", "routes", as[compute.RegionTargetHTTPSProxyOption](tc.opts)...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &compute.RegionTargetHTTPSProxy{Name: "web", Region: "us-east1", URLMap: "routes"}, tc.want), regional)
		})
	}
}

func TestGlobalProxyOptions(t *testing.T) {
	const certificates = "projects/demo-project/locations/global/certificateMaps/shop"
	proxy, err := compute.NewTargetHTTPSProxy("web", "routes",
		compute.WithCertificateMap(certificates), compute.WithQUICOverride(compute.QUICOverrideEnable), compute.WithTLSEarlyData(compute.TLSEarlyDataStrict))
	require.NoError(t, err)
	assert.Equal(t, &compute.TargetHTTPSProxy{Name: "web", URLMap: "routes", CertificateMap: certificates, QUICOverride: "ENABLE", TLSEarlyData: "STRICT"}, proxy)
}

func TestOptionsShareNothing(t *testing.T) {
	regions := []string{"us-east1", "us-west1", "europe-west4"}
	opts := []compute.HealthCheckOption{
		compute.WithHTTP(80, "/up"), compute.WithInterval(30, 5), compute.WithSourceRegions(regions...), compute.WithTimeouts(gcpspec.Timeouts{Create: "5m"}),
	}
	first, err := compute.NewHealthCheck("a", opts...)
	require.NoError(t, err)
	second, err := compute.NewHealthCheck("b", opts...)
	require.NoError(t, err)
	require.Equal(t, regions, second.SourceRegions)

	want := second.Clone()
	clear(regions)
	clear(first.SourceRegions)
	*first.HTTPHealthCheck.Port, first.HTTPHealthCheck.RequestPath, *first.TimeoutSec, first.Timeouts.Create = 1, "/", 1, "1m"
	assert.Equal(t, want, second)

	for _, list := range []func(...string) compute.ProxyOption{compute.WithSSLCertificates, compute.WithCertificateManagerCertificates} {
		certificates := []string{"projects/demo-project/locations/global/certificates/a"}
		proxy, err := compute.NewTargetHTTPSProxy("web", "routes", list(certificates...))
		require.NoError(t, err)
		want := proxy.Clone()
		clear(certificates)
		assert.Equal(t, want, proxy)
	}
}

func TestConstructorsValidate(t *testing.T) {
	check, err := compute.NewHealthCheck("DB", compute.WithTCP(0))
	assert.Nil(t, check)
	assert.ElementsMatch(t, []string{"name invalid", "tcp_health_check.port out_of_range"}, servicetest.Problems(t, err))

	_, err = compute.NewRegionTargetHTTPSProxy("web", "us-east1", "", compute.WithSSLCertificates("shop"))
	assert.Equal(t, []string{"url_map required"}, servicetest.Problems(t, err))
}

func TestNilIsAnError(t *testing.T) {
	_, err := compute.NewHealthCheck("db", compute.WithTCP(80), nil)
	assert.Error(t, err)
	_, err = compute.NewRegionHealthCheck("db", "", compute.WithTCP(80), nil)
	assert.Error(t, err)
	_, err = compute.NewTargetHTTPSProxy("web", "routes", compute.Option(nil))
	assert.Error(t, err)
	_, err = compute.NewRegionTargetHTTPSProxy("web", "", "routes", compute.WithSSLCertificates("shop"), nil)
	assert.Error(t, err)

	servicetest.AssertNilSafe(t, compute.HealthCheckFromProto)
	servicetest.AssertNilSafe(t, compute.RegionHealthCheckFromProto)
	servicetest.AssertNilSafe(t, compute.TargetHTTPSProxyFromProto)
	servicetest.AssertNilSafe(t, compute.RegionTargetHTTPSProxyFromProto)
}
