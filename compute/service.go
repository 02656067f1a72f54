package compute

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"cloud.google.com/go/compute/apiv1/computepb"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var service = &kind.Service{Name: config.Compute, Host: "compute", Version: "/compute/v1/", Operation: readOperation, Poll: poll}

// scope is "global", or "regions/r" for a resource that has a region.
func scope(id ref.ID) string {
	if id.Location == "" {
		return "global"
	}
	return "regions/" + id.Location
}

func poll(name string) proto.Message {
	id := ref.Parse(name)
	if id.Location == "" {
		return &computepb.GetGlobalOperationRequest{Project: id.Project, Operation: id.Name}
	}
	return &computepb.GetRegionOperationRequest{Project: id.Project, Region: id.Location, Operation: id.Name}
}

// readOperation looks at the errors and at the HTTP status, since a failure may show in either alone.
func readOperation(id ref.ID, reply wire.Object) rest.Operation {
	status := wire.As[string](reply, "status")
	op := rest.Operation{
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
func page(key string) func(wire.Object) kind.Page {
	return func(reply wire.Object) kind.Page {
		page := kind.Items("items", "unreachables")(reply)
		scopes := wire.As[wire.Object](reply, "items")
		for _, name := range slices.Sorted(maps.Keys(scopes)) {
			if list, _ := scopes[name].(wire.Object); strings.HasPrefix(name, "regions/") {
				page.Items = append(page.Items, wire.Objects(list, key)...)
				if wire.Get(list, "warning.code") == "UNREACHABLE" {
					page.Unreachable = append(page.Unreachable, name)
				}
			}
		}
		return page
	}
}
