package compute_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

const aes256 = "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"

func TestCipherOptions(t *testing.T) {
	type opts = []compute.CipherOption
	modern, custom := compute.WithSSLProfile(compute.SSLProfileModern), compute.WithCipherSuites(aes256)
	for name, tc := range map[string]struct {
		opts opts
		want string
	}{
		"none":              {nil, `{}`},
		"version":           {opts{compute.WithMinTLSVersion(compute.TLSVersion12)}, `{"min_tls_version": "TLS_1_2"}`},
		"suites last":       {opts{modern, custom}, `{"profile": "CUSTOM", "custom_features": ["` + aes256 + `"]}`},
		"profile last":      {opts{custom, modern}, `{"profile": "MODERN"}`},
		"CUSTOM said again": {opts{custom, compute.WithSSLProfile(compute.SSLProfileCustom)}, `{"profile": "CUSTOM", "custom_features": ["` + aes256 + `"]}`},
		"post-quantum":      {opts{compute.WithPostQuantumKeyExchange(compute.PostQuantumKeyExchangeEnabled)}, `{"post_quantum_key_exchange": "ENABLED"}`},
	} {
		t.Run(name, func(t *testing.T) {
			global, err := compute.NewSSLPolicy("web", as[compute.SSLPolicyOption](tc.opts)...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &compute.SSLPolicy{Name: "web"}, tc.want), global)
			regional, err := compute.NewRegionSSLPolicy("web", "us-east1", as[compute.RegionSSLPolicyOption](tc.opts)...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &compute.RegionSSLPolicy{Name: "web", Region: "us-east1"}, tc.want), regional)
		})
	}
}

func TestHTTPProxyOptions(t *testing.T) {
	keepAlive := compute.WithHTTPProxyKeepAliveTimeout(30)
	global, err := compute.NewTargetHTTPProxy("web", "routes", keepAlive)
	require.NoError(t, err)
	assert.Equal(t, &compute.TargetHTTPProxy{Name: "web", URLMap: "routes", HTTPKeepAliveTimeoutSec: new(int32(30))}, global)
	regional, err := compute.NewRegionTargetHTTPProxy("web", "us-east1", "routes", keepAlive)
	require.NoError(t, err)
	assert.Equal(t, &compute.RegionTargetHTTPProxy{Name: "web", Region: "us-east1", URLMap: "routes", HTTPKeepAliveTimeoutSec: new(int32(30))}, regional)

	_, err = global.With(compute.WithHTTPProxyKeepAliveTimeout(4))
	assert.Equal(t, []string{"http_keep_alive_timeout_sec out_of_range"}, servicetest.Problems(t, err))
}

func TestCertificateConstructors(t *testing.T) {
	pair, described := servicetest.NewKeyPair(), compute.WithDescription("shop")
	key := config.NewSecret(pair.Key)
	global, err := compute.NewSSLCertificate("web", pair.Certificate, key, described)
	require.NoError(t, err)
	assert.Equal(t, &compute.SSLCertificate{Name: "web", Description: "shop", Certificate: pair.Certificate, PrivateKey: key}, global)
	regional, err := compute.NewRegionSSLCertificate("web", "us-east1", pair.Certificate, key, described)
	require.NoError(t, err)
	assert.Equal(t, &compute.RegionSSLCertificate{Name: "web", Region: "us-east1", Description: "shop", Certificate: pair.Certificate, PrivateKey: key}, regional)

	domains := []string{"example.com"}
	managed, err := compute.NewManagedSSLCertificate("web", domains, described)
	require.NoError(t, err)
	domains[0] = "changed later"
	assert.Equal(t, &compute.ManagedSSLCertificate{Name: "web", Description: "shop", Managed: &compute.ManagedCertificate{Domains: []string{"example.com"}}}, managed)
}

func TestNilTLSModels(t *testing.T) {
	servicetest.AssertNilSafe(t, compute.TargetHTTPProxyFromProto)
	servicetest.AssertNilSafe(t, compute.RegionTargetHTTPProxyFromProto)
	servicetest.AssertNilSafe(t, compute.SSLCertificateFromProto)
	servicetest.AssertNilSafe(t, compute.RegionSSLCertificateFromProto)
	servicetest.AssertNilSafe(t, compute.SSLPolicyFromProto)
	servicetest.AssertNilSafe(t, compute.RegionSSLPolicyFromProto)
}
