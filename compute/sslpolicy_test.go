package compute_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestSSLPolicyUpdates(t *testing.T) {
	base := &compute.SSLPolicy{Name: "web", Project: "demo-project"}
	const custom = `{"profile": "CUSTOM", "custom_features": ["a", "b"], "fingerprint": "f"}`
	for name, tc := range map[string]struct{ live, want, body string }{
		"leaving CUSTOM": {custom, `{"profile": "MODERN"}`, `{"profile": "MODERN", "minTlsVersion": "TLS_1_0", "customFeatures": null, "fingerprint": "f"}`},
		"with an empty list": {custom, `{"profile": "MODERN", "custom_features": []}`,
			`{"profile": "MODERN", "minTlsVersion": "TLS_1_0", "customFeatures": null, "fingerprint": "f"}`},
		"features alone": {custom, `{"custom_features": ["a"]}`, `{"profile": "CUSTOM", "minTlsVersion": "TLS_1_0", "customFeatures": ["a"], "fingerprint": "f"}`},
		"the version alone": {`{"profile": "RESTRICTED"}`, `{"min_tls_version": "TLS_1_3"}`,
			`{"profile": "RESTRICTED", "minTlsVersion": "TLS_1_3", "customFeatures": null}`},
		"post-quantum": {`{}`, `{"post_quantum_key_exchange": "DEFERRED"}`,
			`{"profile": "COMPATIBLE", "minTlsVersion": "TLS_1_0", "customFeatures": null, "postQuantumKeyExchange": "DEFERRED"}`},
	} {
		t.Run(name, func(t *testing.T) {
			plan, err := gcpspec.Diff(servicetest.With(t, base, tc.live), servicetest.With(t, base, tc.want))
			require.NoError(t, err)
			require.Len(t, plan.Calls, 1)
			assert.Equal(t, "PATCH", plan.Calls[0].Method)
			assert.JSONEq(t, tc.body, string(plan.Calls[0].Body))
		})
	}

	_, err := gcpspec.Diff(servicetest.With(t, base, `{"profile": "MODERN"}`), servicetest.With(t, base, `{"min_tls_version": "TLS_1_3"}`))
	assert.Equal(t, []string{"min_tls_version conflict"}, servicetest.Problems(t, err), "the live profile counts")
}
