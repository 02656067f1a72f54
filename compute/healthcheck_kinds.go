package compute

import (
	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
)

var healthCheckKind = define("health_check", "HealthCheck", func() row[HealthCheck] {
	r := healthCheckRow[HealthCheck](global("healthChecks", api.NewHealthChecksRESTClient), unary((*api.HealthChecksClient).Update))
	r.rules = append(r.rules, sourceRegionRules()...)
	return r
})

var regionHealthCheckKind = define("region_health_check", "RegionHealthCheck", func() row[RegionHealthCheck] {
	return healthCheckRow[RegionHealthCheck](
		regional("healthChecks", api.NewRegionHealthChecksRESTClient, api.NewHealthChecksRESTClient), unary((*api.RegionHealthChecksClient).Update))
})

func healthCheckRow[T any](c collection, replace method) row[T] {
	return row[T]{
		collection: c,
		// A PUT is the only way to clear a field or swap the protocol.
		updates: []update{put(replace)},
		rules:   healthCheckRules[T](),
		formats: map[string]check.Format{"requestpath": requestPath},
		mapping: []model.Hook{model.HookOn(encodeProtocol[T], nil)},
		hooks:   kind.Hooks[T]{Settle: settlePort[T]},
	}
}
