package compute_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/compute"
)

func TestTLSEarlyData(t *testing.T) {
	for _, mode := range []compute.TLSEarlyData{"STRICT", "PERMISSIVE", "UNRESTRICTED", "DISABLED"} {
		srv, client := connect(t)
		proxy, err := compute.NewTargetHTTPSProxy("web", "routes", compute.WithSSLCertificates("shop"), compute.WithTLSEarlyData(mode))
		require.NoError(t, err)
		assert.Equal(t, mode, create(t, client, proxy).TLSEarlyData)
		assert.Equal(t, `"`+string(mode)+`"`, sent(srv, "tlsEarlyData"))
	}

	_, err := compute.NewTargetHTTPSProxy("web", "routes", compute.WithTLSEarlyData("strict"))
	assert.Equal(t, []string{"tls_early_data unknown_enum"}, problems(t, err))
}

func TestGRPCTLSHealthCheck(t *testing.T) {
	srv, client := connect(t)
	assertSent := func() {
		t.Helper()
		assert.JSONEq(t, `{"port": 443, "grpcServiceName": "cart"}`, sent(srv, "grpcTlsHealthCheck"))
		assert.Equal(t, `"GRPC_WITH_TLS"`, sent(srv, "type"))
		srv.ResetRequests()
	}

	global, err := compute.NewHealthCheck("cart", compute.WithGRPCTLS(443, "cart"))
	require.NoError(t, err)
	live := create(t, client, global)
	assert.Equal(t, global.GRPCTLSHealthCheck, live.GRPCTLSHealthCheck)
	assert.Equal(t, compute.HealthCheckTypeGRPCTLS, live.Type)
	assertSent()

	regional, err := compute.NewRegionHealthCheck("cart", "", compute.WithGRPCTLS(443, "cart"))
	require.NoError(t, err)
	assert.Equal(t, regional.GRPCTLSHealthCheck, create(t, client, regional).GRPCTLSHealthCheck)
	assertSent()

	global.GRPCTLSHealthCheck.Port = nil
	assert.Equal(t, []string{"grpc_tls_health_check.port required"}, problems(t, global.Validate()))
	global.GRPCTLSHealthCheck.PortSpecification = compute.PortSpecificationNamed
	assert.Equal(t, []string{"grpc_tls_health_check.port_specification conflict"}, problems(t, global.Validate()))
}
