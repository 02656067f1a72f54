package kind

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// The pieces of a Def that Google's resource-oriented APIs have in common.

// Page is one reply to a list request.
type Page struct {
	Items       []wire.Object
	Unreachable []string // locations
	// Valid is false for a reply that is no list, such as a gateway's message.
	Valid bool
}

// Items reads the pages of an API that lists under one key and names what it could not reach under another.
func Items(key, unreachableKey string) func(wire.Object) Page {
	return func(reply wire.Object) Page {
		page := Page{Items: wire.Objects(reply, key)}
		for _, location := range wire.As[[]any](reply, unreachableKey) {
			page.Unreachable = append(page.Unreachable, wire.Text(location))
		}
		has := func(key string) bool { return reply[key] != nil }
		// Google leaves out an empty list, so a reply can be empty.
		page.Valid = !has("error") && (len(reply) == 0 || slices.ContainsFunc([]string{key, unreachableKey, "nextPageToken", "kind"}, has))
		return page
	}
}

// LocationPath is "projects/p/locations/l".
func LocationPath(id ref.ID) string { return "projects/" + id.Project + "/locations/" + id.Location }

// InLocation is the Collection of a kind that lives directly in a location.
func InLocation(collection string) func(ref.ID) string {
	return func(id ref.ID) string { return LocationPath(id) + "/" + collection }
}

// InParent is the Collection of a kind that lives in a resource of the collection parents.
func InParent(parents, collection string) func(ref.ID) string {
	return func(id ref.ID) string { return ParentPath(parents, id) + "/" + collection }
}

// ParentPath is the full name of the resource that holds id.
func ParentPath(parents string, id ref.ID) string {
	return LocationPath(id) + "/" + parents + "/" + id.Parent
}

// ByName makes requests like empty that address a resource by its full name.
func ByName(empty proto.Message) func(ref.ID, string) proto.Message {
	return func(_ ref.ID, name string) proto.Message {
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
