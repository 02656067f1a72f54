package compute_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestTLSEarlyData(t *testing.T) {
	for _, mode := range []compute.TLSEarlyData{"STRICT", "PERMISSIVE", "UNRESTRICTED", "DISABLED"} {
		srv, client := servicetest.Connect(t)
		proxy, err := compute.NewTargetHTTPSProxy("web", "routes", compute.WithSSLCertificates("shop"), compute.WithTLSEarlyData(mode))
		require.NoError(t, err)
		assert.Equal(t, mode, servicetest.Create(t, client, proxy).TLSEarlyData)
		assert.Equal(t, `"`+string(mode)+`"`, servicetest.Sent(srv, "tlsEarlyData"))
	}

	_, err := compute.NewTargetHTTPSProxy("web", "routes", compute.WithTLSEarlyData("strict"))
	assert.Equal(t, []string{"tls_early_data unknown_enum"}, servicetest.Problems(t, err))
}

func TestGRPCTLSHealthCheck(t *testing.T) {
	srv, client := servicetest.Connect(t)
	assertSent := func() {
		t.Helper()
		assert.JSONEq(t, `{"port": 443, "grpcServiceName": "cart"}`, servicetest.Sent(srv, "grpcTlsHealthCheck"))
		assert.Equal(t, `"GRPC_WITH_TLS"`, servicetest.Sent(srv, "type"))
		srv.ResetRequests()
	}

	global, err := compute.NewHealthCheck("cart", compute.WithGRPCTLS(443, "cart"))
	require.NoError(t, err)
	live := servicetest.Create(t, client, global)
	assert.Equal(t, global.GRPCTLSHealthCheck, live.GRPCTLSHealthCheck)
	assert.Equal(t, compute.HealthCheckTypeGRPCTLS, live.Type)
	assertSent()

	regional, err := compute.NewRegionHealthCheck("cart", "", compute.WithGRPCTLS(443, "cart"))
	require.NoError(t, err)
	assert.Equal(t, regional.GRPCTLSHealthCheck, servicetest.Create(t, client, regional).GRPCTLSHealthCheck)
	assertSent()

	global.GRPCTLSHealthCheck.Port = nil
	assert.Equal(t, []string{"grpc_tls_health_check.port required"}, servicetest.Problems(t, global.Validate()))
	global.GRPCTLSHealthCheck.PortSpecification = compute.PortSpecificationNamed
	assert.Equal(t, []string{"grpc_tls_health_check.port_specification conflict"}, servicetest.Problems(t, global.Validate()))
}
