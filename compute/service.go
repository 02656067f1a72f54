package compute

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	api "cloud.google.com/go/compute/apiv1"
	"cloud.google.com/go/compute/apiv1/computepb"
	apioption "google.golang.org/api/option"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

const timeout = 20 * time.Minute

var computeService = sync.OnceValue(func() *kind.Service {
	return &kind.Service{
		Name: config.Compute, Version: "/compute/v1/", Open: open, Operation: readOperation, Poll: poll,
		Mapper: model.NewMapper(
			map[string]model.Form{
				"urlMaps":         scopedRef("urlMaps"),
				"sslPolicies":     scopedRef("sslPolicies"),
				"sslCertificates": {Send: certificateRef},
				"managed":         {Send: managedRef},
			},
			model.HookOn(encodeProtocol[HealthCheck], nil),
			model.HookOn(encodeProtocol[RegionHealthCheck], nil),
			model.HookOn(encodeCertificates, func(p *TargetHTTPSProxy, _ wire.Object) { sortCertificates(p) }),
			model.HookOn(encodeCertificates, func(p *RegionTargetHTTPSProxy, _ wire.Object) { sortCertificates(p) }),
		),
		Checker: check.New(
			map[string]check.Format{"requestpath": requestPath, "certificate": certificate},
			healthCheckRules[HealthCheck](), healthCheckRules[RegionHealthCheck](), sourceRegionRules(),
			certificateRules[TargetHTTPSProxy](), certificateRules[RegionTargetHTTPSProxy](), regionProxyRules(),
		),
	}
})

// scope is "global", or "regions/r" for a resource that has a region.
func scope(id model.ID) string {
	if id.Location == "" {
		return "global"
	}
	return "regions/" + id.Location
}

func scopedRef(collection string) model.Form {
	return model.Form{Send: func(id model.ID, ref string) string {
		return model.ExpandRef(ref, id.Project, scope(id)+"/"+collection)
	}}
}

func globalCollection(name string) func(model.ID) string {
	return func(id model.ID) string { return "projects/" + id.Project + "/global/" + name }
}

func regionalCollection(name string) func(model.ID) string {
	return func(id model.ID) string { return "projects/" + id.Project + "/regions/" + id.Location + "/" + name }
}

func open(ctx context.Context, opts ...apioption.ClientOption) (kind.Conn, error) {
	checks, err1 := api.NewHealthChecksRESTClient(ctx, opts...)
	regionChecks, err2 := api.NewRegionHealthChecksRESTClient(ctx, opts...)
	proxies, err3 := api.NewTargetHttpsProxiesRESTClient(ctx, opts...)
	regionProxies, err4 := api.NewRegionTargetHttpsProxiesRESTClient(ctx, opts...)
	operations, err5 := api.NewGlobalOperationsRESTClient(ctx, opts...)
	regionOperations, err6 := api.NewRegionOperationsRESTClient(ctx, opts...)
	if err := errors.Join(err1, err2, err3, err4, err5, err6); err != nil {
		return nil, err
	}
	return kind.Connect(
		kind.Unary(operations.Get), kind.Unary(regionOperations.Get),

		kind.Unary(checks.Get), kind.Unary(checks.Insert), kind.Unary(checks.Update), kind.Unary(checks.Delete),
		kind.Paged(checks.List), kind.Paged(checks.AggregatedList),

		kind.Unary(regionChecks.Get), kind.Unary(regionChecks.Insert), kind.Unary(regionChecks.Update), kind.Unary(regionChecks.Delete),
		kind.Paged(regionChecks.List),

		kind.Unary(proxies.Get), kind.Unary(proxies.Insert), kind.Unary(proxies.Patch), kind.Unary(proxies.Delete),
		kind.Unary(proxies.SetUrlMap), kind.Unary(proxies.SetSslCertificates), kind.Unary(proxies.SetCertificateMap),
		kind.Unary(proxies.SetSslPolicy), kind.Unary(proxies.SetQuicOverride),
		kind.Paged(proxies.List), kind.Paged(proxies.AggregatedList),

		kind.Unary(regionProxies.Get), kind.Unary(regionProxies.Insert), kind.Unary(regionProxies.Patch), kind.Unary(regionProxies.Delete),
		kind.Unary(regionProxies.SetUrlMap), kind.Unary(regionProxies.SetSslCertificates),
		kind.Paged(regionProxies.List),
	), nil
}

func poll(name string) proto.Message {
	id := model.ParseID(name)
	if id.Location == "" {
		return &computepb.GetGlobalOperationRequest{Project: id.Project, Operation: id.Name}
	}
	return &computepb.GetRegionOperationRequest{Project: id.Project, Region: id.Location, Operation: id.Name}
}

// readOperation looks at the errors and at the HTTP status, since a failure may show in either alone.
func readOperation(id model.ID, reply wire.Object) kind.Operation {
	status := wire.As[string](reply, "status")
	op := kind.Operation{
		Name:   "projects/" + id.Project + "/" + scope(id) + "/operations/" + wire.As[string](reply, "name"),
		Done:   status == "DONE",
		Detail: strings.ToLower(strings.TrimSpace(wire.As[string](reply, "operationType") + " " + status)),
	}
	for _, failure := range wire.Objects(reply, "error.errors") {
		code := wire.As[string](failure, "code")
		op.Code = cmp.Or(op.Code, code)
		op.Reasons = append(op.Reasons, code+": "+wire.As[string](failure, "message"))
	}
	code := wire.Text(reply["httpErrorStatusCode"])
	if code != "" && code != "0" && !strings.HasPrefix(code, "2") && op.Reasons == nil {
		op.Reasons = []string{strings.TrimSpace("HTTP " + code + " " + wire.As[string](reply, "httpErrorMessage"))}
	}
	op.Status = map[string]string{
		"400": "INVALID_ARGUMENT", "403": "PERMISSION_DENIED", "404": "NOT_FOUND", "409": "ALREADY_EXISTS",
		"412": "FAILED_PRECONDITION", "429": "RESOURCE_EXHAUSTED", "500": "INTERNAL", "503": "UNAVAILABLE",
	}[code]
	return op
}

// page reads a plain list or, for all regions at once, an aggregated one that holds its items under key.
func page(key string) func(wire.Object) ([]wire.Object, []string) {
	return func(reply wire.Object) ([]wire.Object, []string) {
		items, unreachable := kind.Items("items", "unreachables")(reply)
		scopes := wire.As[wire.Object](reply, "items")
		for _, name := range slices.Sorted(maps.Keys(scopes)) {
			if list, _ := scopes[name].(wire.Object); strings.HasPrefix(name, "regions/") {
				items = append(items, wire.Objects(list, key)...)
				if wire.Get(list, "warning.code") == "UNREACHABLE" {
					unreachable = append(unreachable, name)
				}
			}
		}
		return items, unreachable
	}
}

// pageToken leaves an empty token out, which the generated clients would otherwise send.
func pageToken(token string) *string {
	if token == "" {
		return nil
	}
	return &token
}
