package compute

import (
	"net/http"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var networkKind = define("network", "Network", func() row[Network] {
	type networks = *api.NetworksClient
	return row[Network]{
		collection: global("networks", api.NewNetworksRESTClient),
		updates: []update{
			inspect(inspectNetwork),
			switchToCustomMode(unary(networks.SwitchToCustomMode)),
			patchRouting(unary(networks.Patch)),
			patch(unary(networks.Patch), "network_firewall_policy_enforcement_order"),
			patch(unary(networks.Patch), "enable_ula_internal_ipv6", "internal_ipv6_range"),
			patch(unary(networks.Patch), "mtu"),
			{method: deleteRoute(), calls: removeDefaultRoute},
		},
		afterInsert: []string{defaultRouteField},
		rules:       networkRules(),
		formats:     addressingFormats(),
		forms:       addressingForms(),
		hooks: kind.Hooks[Network]{
			Lookups: lookUpDefaultRoute,
			Settle:  settleBGP,
			// No two networks can have one range.
			Export: func(n *Network) { n.InternalIPv6Range = "" },
		},
		notSettings: []string{"firewallPolicy", "additionalTags", "routingConfig.effectiveBgpAlwaysCompareMed", "routingConfig.effectiveBgpInterRegionCost"},
		clients:     []client{clientOf(api.NewRoutesRESTClient)},
		methods:     []method{listRoutes()},
	}
})

// inspect is an update that makes no call. It goes first in a table, to find what depends on the
// values: which changes take a replacement, and which cannot be made at all.
func inspect[T any](look func(d *kind.Delta, live, next *T)) update {
	return update{calls: func(w writer) []kind.Call {
		look(w.Delta, w.Live.Model.(*T), w.Next.Model.(*T))
		return nil
	}}
}

func inspectNetwork(d *kind.Delta, live, next *Network) {
	if model.Value(next.AutoCreateSubnetworks) {
		d.ForceReplace("auto_create_subnetworks")
	}
	// A comparison takes false for unset, but here they differ.
	if live.BGPAlwaysCompareMED != nil && next.BGPAlwaysCompareMED == nil && !d.Changed("bgp_always_compare_med") {
		d.Changes = append(d.Changes, model.Change{Field: "bgp_always_compare_med", From: model.JSON(false)})
	}
}

func switchToCustomMode(m method) update {
	return update{method: m, fields: []string{"auto_create_subnetworks"}, calls: func(w writer) []kind.Call {
		return []kind.Call{w.call(http.MethodPost, "switchToCustomMode", nil)}
	}}
}

// patchRouting sends the whole block, as Terraform does, in case Google does not merge into it.
func patchRouting(m method) update {
	fields := []string{"routing_mode", "bgp_best_path_selection_mode", "bgp_always_compare_med", "bgp_inter_region_cost"}
	return update{method: m, fields: fields, calls: func(w writer) []kind.Call {
		body := wire.Object{"routingConfig": wire.Replacing(w.Live.Body["routingConfig"], w.Message("routingConfig"))}
		body = wire.Without(body, "routingConfig.effectiveBgpAlwaysCompareMed")
		body = wire.Without(body, "routingConfig.effectiveBgpInterRegionCost")
		return []kind.Call{w.call(http.MethodPatch, "", body)}
	}}
}

// settleBGP removes the settings of the standard selection mode when the network leaves that mode.
func settleBGP(live, want, next *Network) {
	if live.BGPBestPathSelectionMode == BGPPathSelectionStandard && next.BGPBestPathSelectionMode != BGPPathSelectionStandard {
		next.BGPAlwaysCompareMED, next.BGPInterRegionCost = want.BGPAlwaysCompareMED, want.BGPInterRegionCost
	}
	if model.Value(want.DeleteBGPAlwaysCompareMED) {
		next.BGPAlwaysCompareMED = nil
	}
}

func networkRules() []check.Rule {
	return []check.Rule{
		check.On("network-med-set-and-deleted", "Terraform provider: delete_bgp_always_compare_med", "MED comparison is not both turned on and removed.", func(r check.Report, n *Network) {
			r.Exclusive(check.If("bgp_always_compare_med", model.Value(n.BGPAlwaysCompareMED)), check.If("delete_bgp_always_compare_med", model.Value(n.DeleteBGPAlwaysCompareMED)))
		}),
		check.On("network-bgp-standard-mode", "API: NetworkRoutingConfig", "MED comparison and the cost between regions go with the STANDARD selection mode.", func(r check.Report, n *Network) {
			if n.BGPBestPathSelectionMode != BGPPathSelectionStandard {
				r.Forbid("bgp_best_path_selection_mode", "applies only if bgp_best_path_selection_mode is STANDARD",
					check.If("bgp_always_compare_med", model.Value(n.BGPAlwaysCompareMED)), check.If("bgp_inter_region_cost", n.BGPInterRegionCost == BGPInterRegionCostAddToMED))
			}
		}).Warns(),
		check.On("network-ipv6-range-needs-ula", "API: Network.internalIpv6Range", "An internal IPv6 range goes with internal IPv6.", func(r check.Report, n *Network) {
			if !model.Value(n.EnableULAInternalIPv6) {
				r.Forbid("enable_ula_internal_ipv6", "applies only if enable_ula_internal_ipv6 is true", check.If("internal_ipv6_range", n.InternalIPv6Range != ""))
			}
		}).Warns(),
	}
}
