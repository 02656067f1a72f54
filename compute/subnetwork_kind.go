package compute

import (
	"net/http"
	"regexp"
	"slices"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var subnetworkKind = define("subnetwork", "Subnetwork", func() row[Subnetwork] {
	type subnetworks = *api.SubnetworksClient
	patchMethod := unary(subnetworks.Patch)
	return row[Subnetwork]{
		collection: regional("subnetworks", api.NewSubnetworksRESTClient, api.NewSubnetworksRESTClient),
		// Each feature has a PATCH of its own, as in gcloud. A range may need leave to overlap a route,
		// or IPv6, and the primary range may grow into the place of a secondary one: hence the order.
		updates: []update{
			inspect(inspectSubnetwork),
			patch(patchMethod, "allow_subnet_cidr_routes_overlap"),
			patch(patchMethod, "stack_type", "ipv6_access_type", "ip_collection", "external_ipv6_prefix", "internal_ipv6_prefix"),
			patchSecondaryRanges(patchMethod),
			expandRange(unary(subnetworks.ExpandIpCidrRange)),
			setter(unary(subnetworks.SetPrivateIpGoogleAccess), "privateIpGoogleAccess", "private_ip_google_access"),
			patch(patchMethod, "private_ipv6_google_access"),
			patch(patchMethod, "purpose"),
			patch(patchMethod, "role"),
			patchFlowLogs(patchMethod),
		},
		rules:   subnetworkRules(),
		formats: addressingFormats(),
		forms:   addressingForms(),
		mapping: []model.Hook{model.HookOn(encodeFlowLogs, decodeFlowLogs)},
		hooks: kind.Hooks[Subnetwork]{
			Prepare: prepareSubnetwork, Settle: settleSubnetwork, Portable: dropChosenPrefixes, Phase: subnetworkPhase,
			Export: func(s *Subnetwork) {
				s.SecondaryIPRanges = slices.DeleteFunc(s.SecondaryIPRanges, addedByGKE)
				if len(s.SecondaryIPRanges) == 0 {
					s.SecondaryIPRanges = nil
				}
			},
		},
		notSettings: []string{"enableFlowLogs", "logConfig.enable", "systemReservedExternalIpv6Ranges", "systemReservedInternalIpv6Ranges", "utilizationDetails"},
	}
})

func inspectSubnetwork(d *kind.Delta, live, next *Subnetwork) {
	before, after := parseBlock(live.IPCIDRRange), parseBlock(next.IPCIDRRange)
	if grows := after.Contains(before.Addr()) && after.Bits() <= before.Bits(); !grows {
		d.ForceReplace("ip_cidr_range")
	}
}

func expandRange(m method) update {
	return update{method: m, fields: []string{"ip_cidr_range"}, calls: func(w writer) []kind.Call {
		return []kind.Call{w.call(http.MethodPost, "expandIpCidrRange", wire.Object{"ipCidrRange": w.Next.Body["ipCidrRange"]})}
	}}
}

// patchSecondaryRanges removes first and adds after, since Google refuses a request that does
// both, or that changes a range.
func patchSecondaryRanges(m method) update {
	return update{method: m, fields: []string{"secondary_ip_ranges"}, calls: func(w writer) []kind.Call {
		send := func(ranges []any) []kind.Call {
			return w.guarded(w.call(http.MethodPatch, "", wire.Object{"secondaryIpRanges": ranges}), "fingerprint")
		}
		live, next := rangesByName(w.Live.Model.(*Subnetwork)), rangesByName(w.Next.Model.(*Subnetwork))
		kept := []any{}
		for _, raw := range wire.Objects(w.Live.Body, "secondaryIpRanges") {
			if name := wire.As[string](raw, "rangeName"); next[name] != nil && len(model.Compare(live[name], next[name])) == 0 {
				kept = append(kept, raw)
			}
		}
		var calls []kind.Call
		if len(kept) < len(live) {
			calls = send(kept)
		}
		if len(kept) < len(next) {
			calls = append(calls, send(wire.As[[]any](w.Next.Body, "secondaryIpRanges"))...)
		}
		return calls
	}}
}

func rangesByName(s *Subnetwork) map[string]*SubnetworkSecondaryRange {
	byName := make(map[string]*SubnetworkSecondaryRange, len(s.SecondaryIPRanges))
	for i := range s.SecondaryIPRanges {
		byName[s.SecondaryIPRanges[i].RangeName] = &s.SecondaryIPRanges[i]
	}
	return byName
}

var gkeRangeName = regexp.MustCompile(`^gke-.+-(pods|services)-[0-9a-f]{8}$`)

// addedByGKE reports whether a range is one that a cluster made for itself, and will remove itself.
func addedByGKE(r SubnetworkSecondaryRange) bool { return gkeRangeName.MatchString(r.RangeName) }

func prepareSubnetwork(_, want *Subnetwork) {
	if want.SecondaryIPRanges == nil && model.Value(want.SendSecondaryIPRangeIfEmpty) {
		want.SecondaryIPRanges = []SubnetworkSecondaryRange{}
	}
}

func settleSubnetwork(live, want, next *Subnetwork) {
	wanted, planned := rangesByName(want), rangesByName(next)
	var gkeRanges []SubnetworkSecondaryRange
	for _, before := range live.SecondaryIPRanges {
		given, after := wanted[before.RangeName], planned[before.RangeName]
		switch {
		case given == nil && want.SecondaryIPRanges != nil && addedByGKE(before):
			gkeRanges = append(gkeRanges, before)
		case given != nil && len(model.Compare(&before, after)) > 0:
			// It is made anew, so nothing of the old range carries over.
			*after = *given
		}
	}
	next.SecondaryIPRanges = append(next.SecondaryIPRanges, gkeRanges...)

	if logs := model.Value(want.LogConfig); logs.Metadata != "" && logs.Metadata != NetworkLogMetadataCustom {
		next.LogConfig.MetadataFields = logs.MetadataFields
	}
}

// dropChosenPrefixes removes the IPv6 ranges that Google picked from its own pools.
func dropChosenPrefixes(s *Subnetwork) {
	if s.IPCollection == "" {
		s.ExternalIPv6Prefix, s.InternalIPv6Prefix = "", ""
	}
	for i, r := range s.SecondaryIPRanges {
		if r.IPCollection == "" && versionOf(r.IPCIDRRange) == IPVersionIPv6 {
			s.SecondaryIPRanges[i].IPCIDRRange, s.SecondaryIPRanges[i].IPVersion = "", IPVersionIPv6
		}
	}
}

func subnetworkPhase(live, _ *Subnetwork) (kind.Phase, string) {
	if live.State == "DRAINING" {
		return kind.Changing, live.State
	}
	return kind.Resting, live.State
}

// Flow logs are on where the model has the block. Google has a switch inside it, and an older one beside it.

func encodeFlowLogs(s *Subnetwork, object wire.Object, _ ref.ID) {
	if s.LogConfig != nil {
		wire.Set(object, "logConfig.enable", true)
	}
}

func decodeFlowLogs(s *Subnetwork, object wire.Object) {
	on, stated := wire.Get(object, "logConfig.enable").(bool)
	if !stated {
		on = wire.As[bool](object, "enableFlowLogs")
	}
	if on {
		model.Ensure(&s.LogConfig)
	} else {
		s.LogConfig = nil
	}
}

func patchFlowLogs(m method) update {
	return update{method: m, fields: []string{"log_config"}, calls: func(w writer) []kind.Call {
		logs := any(wire.Object{"enable": false})
		if next := w.Next.Model.(*Subnetwork); next.LogConfig != nil {
			logs = wire.Replacing(w.Live.Body["logConfig"], w.Next.Body["logConfig"])
		}
		return w.guarded(w.call(http.MethodPatch, "", wire.Object{"logConfig": logs}), "fingerprint")
	}}
}
