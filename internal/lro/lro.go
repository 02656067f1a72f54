// Package lro holds what the APIs with standard long-running operations and update masks share:
// Edge Container and Dataproc Metastore.
package lro

import (
	"cmp"
	"net/http"
	"strings"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Poll is the request that reads an operation.
func Poll(name string) proto.Message { return &longrunningpb.GetOperationRequest{Name: name} }

// Operation reads a google.longrunning.Operation.
func Operation(_ ref.ID, reply wire.Object) rest.Operation {
	op := rest.Operation{Name: wire.As[string](reply, "name"), Done: wire.As[bool](reply, "done")}
	details := []string{cmp.Or(wire.As[string](reply, "metadata.statusMessage"), wire.As[string](reply, "metadata.verb"))}
	if reason := wire.As[string](reply, "metadata.statusReason"); reason != "" && !strings.HasSuffix(reason, "UNSPECIFIED") {
		details = append(details, reason)
	}
	for _, warning := range wire.As[[]any](reply, "metadata.warnings") {
		details = append(details, "warning: "+wire.Text(warning))
	}
	op.Detail = strings.Join(details, "; ")
	op.ReadStatus(wire.As[wire.Object](reply, "error"))
	return op
}

// Patch is the table row that updates fields with one masked PATCH. Each field is a model path whose
// names are also the API's. Address returns the request for a resource's full name and a mask.
func Patch(def *kind.Def, bodyField protoreflect.Name, address func(name string, mask *fieldmaskpb.FieldMask) proto.Message, fields ...string) kind.Update {
	return kind.Update{Fields: fields, Calls: func(d *kind.Delta) []kind.Call {
		name := def.FullName(d.ID)
		body, mask := wire.Object{"name": name}, &fieldmaskpb.FieldMask{}
		var paths []string
		for _, field := range fields {
			if !d.Changed(field) {
				continue
			}
			path := def.Schema.WirePath(field)
			mask.Paths, paths = append(mask.Paths, field), append(paths, path)
			// A masked path with no value in the body is cleared.
			if value := wire.Get(d.Next.Body, path); value != nil {
				wire.Set(body, path, value)
			}
		}
		return []kind.Call{{
			Method: http.MethodPatch, Path: name + "?updateMask=" + strings.Join(paths, ","),
			Body: body, Address: address(name, mask), BodyField: bodyField,
		}}
	}}
}
