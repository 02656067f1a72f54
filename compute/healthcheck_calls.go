package compute

import (
	"net/http"

	"cloud.google.com/go/compute/apiv1/computepb"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/service"
)

var healthCheckKind = service.Kind(func() *kind.Def {
	def := kind.Define[HealthCheck, *computepb.HealthCheck](computeService(), timeout, globalCollection("healthChecks"))
	def.Get = func(id model.ID, _ string) proto.Message {
		return &computepb.GetHealthCheckRequest{Project: id.Project, HealthCheck: id.Name}
	}
	def.Delete = func(id model.ID, _ string) proto.Message {
		return &computepb.DeleteHealthCheckRequest{Project: id.Project, HealthCheck: id.Name}
	}
	def.List = func(id model.ID, token string) proto.Message {
		return &computepb.ListHealthChecksRequest{Project: id.Project, PageToken: pageToken(token)}
	}
	return healthCheckCalls[HealthCheck](def,
		func(id model.ID) proto.Message { return &computepb.InsertHealthCheckRequest{Project: id.Project} },
		func(id model.ID) proto.Message {
			return &computepb.UpdateHealthCheckRequest{Project: id.Project, HealthCheck: id.Name}
		})
})

var regionHealthCheckKind = service.Kind(func() *kind.Def {
	def := kind.Define[RegionHealthCheck, *computepb.HealthCheck](computeService(), timeout, regionalCollection("healthChecks"))
	def.Get = func(id model.ID, _ string) proto.Message {
		return &computepb.GetRegionHealthCheckRequest{Project: id.Project, Region: id.Location, HealthCheck: id.Name}
	}
	def.Delete = func(id model.ID, _ string) proto.Message {
		return &computepb.DeleteRegionHealthCheckRequest{Project: id.Project, Region: id.Location, HealthCheck: id.Name}
	}
	def.List = func(id model.ID, token string) proto.Message {
		if id.Location == "-" {
			return &computepb.AggregatedListHealthChecksRequest{Project: id.Project, PageToken: pageToken(token)}
		}
		return &computepb.ListRegionHealthChecksRequest{Project: id.Project, Region: id.Location, PageToken: pageToken(token)}
	}
	return healthCheckCalls[RegionHealthCheck](def,
		func(id model.ID) proto.Message {
			return &computepb.InsertRegionHealthCheckRequest{Project: id.Project, Region: id.Location}
		},
		func(id model.ID) proto.Message {
			return &computepb.UpdateRegionHealthCheckRequest{Project: id.Project, Region: id.Location, HealthCheck: id.Name}
		})
})

func healthCheckCalls[T any](def *kind.Def, insert, update func(model.ID) proto.Message) *kind.Def {
	const body = "health_check_resource"
	def.Page = page("healthChecks")
	def.Hooks = kind.Hooks[T]{Create: kind.Post[T](def, "", body, insert), Settle: settlePort[T]}

	// One PUT of the whole object changes anything, and is the only way to clear a field or swap the protocol.
	def.Updates = []kind.Update{{Fields: model.PlanOf(def.Type).Names(), Steps: func(d *kind.Delta) []kind.Step {
		return []kind.Step{{Method: http.MethodPut, Path: def.FullName(d.ID), Body: d.Target, Address: update(d.ID), BodyField: body}}
	}}}
	return def
}
