package kind

import (
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// The pieces of a Def that Google's resource-oriented APIs have in common.

// Items is the Page of an API that lists under one key and names what it could not reach under another.
func Items(key, unreachableKey string) func(wire.Object) ([]wire.Object, []string) {
	return func(reply wire.Object) (items []wire.Object, unreachable []string) {
		for _, location := range wire.As[[]any](reply, unreachableKey) {
			unreachable = append(unreachable, wire.Text(location))
		}
		return wire.Objects(reply, key), unreachable
	}
}

// LocationPath is "projects/p/locations/l".
func LocationPath(id model.ID) string { return "projects/" + id.Project + "/locations/" + id.Location }

// ClusterPath is the full name of a node pool's cluster.
func ClusterPath(id model.ID) string { return LocationPath(id) + "/clusters/" + id.Parent }

// InLocation is the Collection of a kind that lives directly in a location.
func InLocation(collection string) func(model.ID) string {
	return func(id model.ID) string { return LocationPath(id) + "/" + collection }
}

// InCluster is the Collection of a kind that lives in a cluster.
func InCluster(collection string) func(model.ID) string {
	return func(id model.ID) string { return ClusterPath(id) + "/" + collection }
}

// ByName makes requests like empty that address a resource by its full name.
func ByName(empty proto.Message) func(model.ID, string) proto.Message {
	return func(_ model.ID, name string) proto.Message {
		request := empty.ProtoReflect().New()
		wire.Fill(request, wire.Object{"name": name})
		return request.Interface()
	}
}

// PhaseOf sorts the states that these APIs report. One that it does not know counts as resting,
// so that a new state cannot make a verb wait for ever.
func PhaseOf(state string) Phase {
	switch state {
	case "PROVISIONING", "CREATING", "RECONCILING", "UPDATING", "SUSPENDING", "STOPPING", "DELETING":
		return Changing
	case "ERROR", "DEGRADED", "RUNNING_WITH_ERROR":
		return Broken
	default:
		return Resting
	}
}
