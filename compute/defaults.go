package compute

import "github.com/gcpspec/gcpspec/internal/model"

// defaults is what Compute chooses by itself. Nearly all of it is in the tags.
func defaults[T any](*T) model.Defaults {
	const (
		healthCheck = `{"check_interval_sec": 5, "timeout_sec": 5, "healthy_threshold": 2, "unhealthy_threshold": 2}`
		sslPolicy   = `{"profile": "COMPATIBLE", "min_tls_version": "TLS_1_0"}`
	)
	return model.Defaults{Implied: true, Blocks: []any{
		model.DefaultsOf[HealthCheck](healthCheck), model.DefaultsOf[RegionHealthCheck](healthCheck),
		model.DefaultsOf[SSLPolicy](sslPolicy), model.DefaultsOf[RegionSSLPolicy](sslPolicy),
		model.DefaultsOf[HTTPProbe](`{"proxy_header": "NONE", "request_path": "/"}`),
		model.DefaultsOf[TargetHTTPSProxy](`{"tls_early_data": "DISABLED"}`),
	}}
}
