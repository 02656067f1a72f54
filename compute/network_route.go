package compute

import (
	"fmt"
	"net/http"
	"strings"

	api "cloud.google.com/go/compute/apiv1"
	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Google gives every new network a route to the internet, under a name that it makes up.

const (
	defaultRouteField  = "delete_default_routes_on_create"
	defaultRoutePrefix = "default-route-"
	routesLookup       = "the network's routes"
	everyIPv4Address   = "0.0.0.0/0"
)

func listRoutes() method {
	return paged[*api.RoutesClient, *computepb.ListRoutesRequest, *computepb.Route]((*api.RoutesClient).List)
}

func deleteRoute() method { return unary((*api.RoutesClient).Delete) }

func lookUpDefaultRoute(id ref.ID, live, want *Network) []kind.Lookup {
	if !model.Value(want.DeleteDefaultRoutesOnCreate) {
		return nil
	}
	filter := fmt.Sprintf("(network=%q) AND (destRange=%q)", live.SelfLink, everyIPv4Address)
	return []kind.Lookup{{Name: routesLookup, Request: listRoutes().address(id, wire.Object{"filter": filter})}}
}

// removeDefaultRoute goes by what is there, not by who made the network, so that a create that was
// cut short is finished by the next apply.
func removeDefaultRoute(w writer) []kind.Call {
	if !model.Value(w.Want.(*Network).DeleteDefaultRoutesOnCreate) {
		return nil
	}
	routes, lookedUp := w.Related[routesLookup]
	if !lookedUp && w.Made {
		// This only shows in the plan for a create. The call that is made comes from a read.
		return []kind.Call{w.routeDeletion(defaultRoutePrefix+"*", "")}
	}
	live := w.Live.Model.(*Network)
	unused := w.Made || (len(live.Subnetworks) == 0 && w.Live.Body["peerings"] == nil && live.GatewayIPv4 == "")
	for _, route := range wire.Objects(routes, "items") {
		if isDefaultRouteOf(live, route) {
			call := w.routeDeletion(wire.As[string](route, "name"), w.def.InstanceOf(route))
			w.Changes = append(w.Changes, model.Change{Field: defaultRouteField, From: model.JSON(false), To: model.JSON(true), Replace: !unused, Part: call.Part})
			return []kind.Call{call}
		}
	}
	if wire.As[string](routes, "nextPageToken") != "" {
		w.Refuse(defaultRouteField, "cannot be checked, since the network has more than a page of routes to %s", everyIPv4Address)
	}
	return nil
}

// isDefaultRouteOf does not rely on the list's filter, and passes over the routes that users made.
func isDefaultRouteOf(network *Network, route wire.Object) bool {
	name := wire.As[string](route, "name")
	return strings.HasPrefix(name, defaultRoutePrefix) && check.Only(strings.TrimPrefix(name, defaultRoutePrefix), check.Digits, "abcdef") &&
		ref.Relative(wire.As[string](route, "network")) == ref.Relative(network.SelfLink) &&
		route["destRange"] == everyIPv4Address && route["tags"] == nil &&
		ref.Base(wire.As[string](route, "nextHopGateway")) == "default-internet-gateway"
}

func (w writer) routeDeletion(name, instance string) kind.Call {
	return kind.Call{
		Method: http.MethodDelete, Path: "projects/" + w.ID.Project + "/global/routes/" + name,
		Address: w.method.address(ref.ID{Project: w.ID.Project, Name: name}, nil),
		Fields:  []string{defaultRouteField}, Part: fieldpath.Key("routes", name), Instance: instance,
	}
}
