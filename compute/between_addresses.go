package compute

import (
	"cmp"
	"slices"

	"github.com/gcpspec/gcpspec/internal/graph"
)

// Forwarding rules against their addresses, and against the others that have the same one.

func addressUseRules() []graph.Rule {
	return []graph.Rule{
		graph.Among("forwarding-address-type", "API: ForwardingRule.IPAddress; Address.purpose", "A rule's address is internal or external as the rule is, and of its scope. A global INTERNAL_MANAGED rule takes a regional one.", eachFrontend(checkAddressType)),
		graph.Among("forwarding-address-agrees", "API: ForwardingRule.networkTier, subnetwork; Address.ipv6EndpointType", "Where both state a tier, an IP version or a subnetwork, a rule and its address agree. The address is not one kept for a VM.", eachFrontend(checkAddressAgrees)),
		graph.Among("forwarding-ports-disjoint", "API: ForwardingRule.portRange, ports", "Rules with one address and protocol have no port in common, but for steering rules and meshes.", checkPortsDisjoint),
		graph.Among("forwarding-shared-address", "API: Address.purpose", "An internal address that several rules use has the purpose SHARED_LOADBALANCER_VIP.", checkSharedAddresses),
		graph.Among("address-number-once", "API: Address.address", "No two addresses reserve one number, unless in different networks.", checkNumbersDiffer),
	}
}

func checkAddressType(r graph.Report, f *frontend) {
	if f.address == nil || !f.sideKnown || f.isMesh() {
		return
	}
	m, to, address := f.member, f.address, asRegionalAddress(f.address)
	report := func(need, got string, reads ...string) {
		r.Conflict(m, "ip_address", to, "must be %s, but %s %s", need, to.Label, got).Reads(to, reads...)
	}
	typeText := "is " + withDefault(address.AddressType, AddressTypeExternal)
	wantsRegional := isRegional(m) || f.rule.LoadBalancingScheme == LoadBalancingSchemeInternalManaged
	switch {
	case wantsRegional && !isRegional(to):
		report("a regional address", "is global")
	case !wantsRegional && isRegional(to):
		report("a global address, unless the scheme is INTERNAL_MANAGED", "is regional")
	case f.internal && address.AddressType != AddressTypeInternal:
		report("an INTERNAL address on an internal rule", typeText, "address_type")
	case !f.internal && address.AddressType == AddressTypeInternal:
		report("an EXTERNAL address, since the scheme is "+schemeText(m), typeText, "address_type")
	case isAPIBundle(f.rule.Target) && address.Purpose != AddressPurposePrivateServiceConnect:
		report("reserved for PRIVATE_SERVICE_CONNECT, since target is "+f.rule.Target, "is not", "purpose")
	}
}

func checkAddressAgrees(r graph.Report, f *frontend) {
	if f.address == nil {
		return
	}
	m, to, address := f.member, f.address, asRegionalAddress(f.address)
	// An unset tier is the project's default, which may be either.
	if tier := address.NetworkTier; tier != "" && f.rule.NetworkTier != "" && tier != f.rule.NetworkTier {
		r.Conflict(m, "network_tier", to, "must be %s, the tier of %s; got %s", tier, to.Label, f.rule.NetworkTier).Reads(to, "network_tier")
	}
	if version := cmp.Or(address.IPVersion, versionOf(address.Address)); version != "" && f.rule.IPVersion != "" && version != f.rule.IPVersion {
		r.Conflict(m, "ip_version", to, "must be %s, the version of %s; got %s", version, to.Label, f.rule.IPVersion).Reads(to, "ip_version")
	}
	if subnetwork := to.Referent("subnetwork"); f.isInternalBalancer() && subnetwork.Differs(m.Referent("subnetwork")) {
		r.Conflict(m, "subnetwork", to, "must be %s, in which %s is reserved", subnetwork.Label(), to.Label)
	}
	if address.IPv6EndpointType == AddressEndpointTypeVM {
		r.Conflict(m, "ip_address", to, "cannot be %s, whose ipv6_endpoint_type is VM; a load balancer takes NETLB", to.Label).Reads(to, "ipv6_endpoint_type")
	}
}

// portClaim is one span of the ports of a rule.
type portClaim struct {
	portSpan
	member *graph.Member
	field  string
}

func checkPortsDisjoint(r graph.Report, g *graph.Graph) {
	var sockets []socket
	claims := map[socket][]portClaim{}
	for _, f := range frontendsOf(g) {
		if f.socket == (socket{}) || len(f.rule.SourceIPRanges) > 0 || f.member.Doubts("source_ip_ranges") {
			continue
		}
		field, spans := f.ports()
		for _, span := range spans {
			if claims[f.socket] == nil {
				sockets = append(sockets, f.socket)
			}
			claims[f.socket] = append(claims[f.socket], portClaim{span, f.member, field})
		}
	}
	for _, at := range sockets {
		reportSharedPorts(r, at.protocol, claims[at])
	}
}

// reportSharedPorts goes up the ports, and holds each claim against the earlier one that reaches furthest.
func reportSharedPorts(r graph.Report, protocol ForwardingProtocol, claims []portClaim) {
	slices.SortStableFunc(claims, func(a, b portClaim) int { return cmp.Compare(a.first, b.first) })
	furthest := claims[0]
	for _, claim := range claims[1:] {
		if claim.first <= furthest.last && claim.member != furthest.member {
			earlier, later := furthest, claim
			if later.member.Index < earlier.member.Index {
				earlier, later = later, earlier
			}
			r.Conflict(later.member, later.field, earlier.member, "takes %s port %d, which %s has on the same address", protocol, max(claim.first, 1), earlier.member.Label)
		}
		if claim.last > furthest.last {
			furthest = claim
		}
	}
}

func checkSharedAddresses(r graph.Report, g *graph.Graph) {
	firstUser := map[*graph.Member]*graph.Member{}
	for _, f := range frontendsOf(g) {
		address := modelAs[Address](f.address)
		if address == nil || !f.isInternalBalancer() || address.AddressType != AddressTypeInternal || address.Purpose == AddressPurposeSharedLoadBalancerVIP {
			continue
		}
		// An internal IPv6 block has no such purpose to be given.
		if cmp.Or(address.IPVersion, versionOf(address.Address)) == IPVersionIPv6 {
			continue
		}
		if first := firstUser[f.address]; first == nil {
			firstUser[f.address] = f.member
		} else if first.Name != f.member.Name || first.ID.Name == "" {
			r.Conflict(f.address, "purpose", f.member, "must be SHARED_LOADBALANCER_VIP, since both %s and %s use the address", first.Label, f.member.Label).Reads(first)
		}
	}
}

func checkNumbersDiffer(r graph.Report, g *graph.Graph) {
	first := map[networkAddress]*graph.Member{}
	for _, m := range g.Members {
		number, known := numberOf(m)
		if !known {
			continue
		}
		if earlier := first[number]; earlier != nil {
			r.Conflict(m, "address", earlier, "%s is already reserved by %s", number.ip, earlier.Label)
		} else {
			first[number] = m
		}
	}
}
