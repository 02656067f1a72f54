package compute

import (
	"cmp"
	"slices"

	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
)

// What is placed in a subnetwork, against that subnetwork and its network.

func placementRules() []graph.Rule {
	return []graph.Rule{
		graph.Among("forwarding-needs-subnetwork", "API: ForwardingRule.subnetwork", "An internal rule with no address names its subnetwork, if its network is in custom mode.", eachFrontend(checkNeedsSubnetwork)).AtCreation(),
		graph.Among("subnetwork-takes-addresses", "https://github.com/kubernetes/ingress-gce/issues/1852", "No address or internal rule is in a proxy-only subnetwork, and no such rule in one for NAT or Private Service Connect.", checkSubnetworkPurposes),
		graph.Among("address-in-subnetwork", "API: Address.subnetwork; ForwardingRule.subnetwork", "The IPv4 number of an internal address or rule lies in a range of its subnetwork.", checkNumbersInRange),
		graph.Among("address-usable", "https://cloud.google.com/vpc/docs/subnets#unusable-ip-addresses-in-every-subnet", "An internal address or rule has neither the first two numbers of a primary range nor the last two.", checkNumbersUsable),
		graph.Among("subnetwork-has-ipv6", "API: Subnetwork.stackType, ipv6AccessType", "An IPv6 address or rule is in a subnetwork with IPv6, internal or external as it is itself.", checkSubnetworkVersions).Warns(),
		graph.Among("networks-agree", "API: ForwardingRule.network; NetworkEndpointGroup.subnetwork", "A rule or an endpoint group is in the network of its subnetwork, and a rule in that of its backend service.", checkNetworksAgree).Warns(),
		graph.On("subnetwork-needs-ula", "API: Network.enableUlaInternalIpv6", "A subnetwork with internal IPv6 is in a network that has it, or brings its own prefix.", checkNetworkHasULA).Warns(),
	}
}

// tenant is an address or a rule that takes its number from a subnetwork that is a member.
type tenant struct {
	member, host *graph.Member
	subnetwork   *Subnetwork
	// field holds number, which may be empty or a reference.
	field, number string
	version       IPVersion
	internal      bool
}

func tenantsOf(g *graph.Graph) []tenant {
	var all []tenant
	add := func(m *graph.Member, field, number string, version IPVersion, internal bool) {
		host := m.Target("subnetwork")
		if subnetwork := modelAs[Subnetwork](host); subnetwork != nil {
			all = append(all, tenant{m, host, subnetwork, field, number, cmp.Or(version, versionOf(number)), internal})
		}
	}
	for _, m := range g.Members {
		if address := modelAs[Address](m); address != nil && !m.Doubts("address_type") {
			add(m, "address", address.Address, address.IPVersion, address.AddressType == AddressTypeInternal)
		}
	}
	for _, f := range frontendsOf(g) {
		if f.isInternalBalancer() || (f.sideKnown && !f.internal) {
			add(f.member, "ip_address", f.rule.IPAddress, f.rule.IPVersion, f.internal)
		}
	}
	return all
}

func checkNeedsSubnetwork(r graph.Report, f *frontend) {
	m, to := f.member, f.member.Target("network")
	network := modelAs[Network](to)
	isCustom := network != nil && network.AutoCreateSubnetworks != nil && !*network.AutoCreateSubnetworks
	if isCustom && f.isInternalBalancer() && m.LeavesOut("subnetwork") && m.LeavesOut("ip_address") {
		r.Conflict(m, "subnetwork", to, "is required, since %s is in custom mode", to.Label).Reads(to, "auto_create_subnetworks")
	}
}

func checkSubnetworkPurposes(r graph.Report, g *graph.Graph) {
	for _, t := range tenantsOf(g) {
		purpose := t.subnetwork.Purpose
		translates := purpose == SubnetworkPurposePrivateNAT || purpose == SubnetworkPurposePrivateServiceConnect
		if t.internal && (t.subnetwork.isProxyOnly() || (translates && modelAs[Address](t.member) == nil)) {
			r.Conflict(t.member, "subnetwork", t.host, "must be an ordinary subnetwork, but %s is kept for %s", t.host.Label, purpose).Reads(t.host, "purpose")
		}
	}
}

func checkNumbersInRange(r graph.Report, g *graph.Graph) {
	for _, t := range tenantsOf(g) {
		ip, primary := parseBlock(t.number).Addr(), parseBlock(t.subnetwork.IPCIDRRange)
		if !t.internal || !ip.Is4() || !primary.IsValid() || primary.Contains(ip) {
			continue
		}
		mayHold := func(secondary SubnetworkSecondaryRange) bool {
			return secondary.IPCIDRRange == "" || parseBlock(secondary.IPCIDRRange).Contains(ip)
		}
		if !slices.ContainsFunc(t.subnetwork.SecondaryIPRanges, mayHold) {
			r.Conflict(t.member, t.field, t.host, "%s lies outside %s, the range of %s", ip, primary, t.host.Label).Reads(t.host, "ip_cidr_range", "secondary_ip_ranges")
		}
	}
}

func checkNumbersUsable(r graph.Report, g *graph.Graph) {
	for _, t := range tenantsOf(g) {
		ip, primary := parseBlock(t.number).Addr(), parseBlock(t.subnetwork.IPCIDRRange)
		if !t.internal || !ip.Is4() || !primary.Contains(ip) {
			continue
		}
		if !primary.Contains(ip.Prev().Prev()) || !primary.Contains(ip.Next().Next()) {
			r.Conflict(t.member, t.field, t.host, "cannot be %s: Google keeps the first two and the last two addresses of %s, the range of %s", ip, primary, t.host.Label).Reads(t.host, "ip_cidr_range")
		}
	}
}

func checkSubnetworkVersions(r graph.Report, g *graph.Graph) {
	for _, t := range tenantsOf(g) {
		switch access := t.subnetwork.IPv6AccessType; {
		case t.version != IPVersionIPv6:
		case t.subnetwork.StackType != SubnetworkStackTypeDual && t.subnetwork.StackType != SubnetworkStackTypeIPv6Only:
			r.Conflict(t.member, "subnetwork", t.host, "needs IPv6, but %s has only IPv4", t.host.Label).Reads(t.member, "ip_version").Reads(t.host, "stack_type")
		case access != "" && (access == SubnetworkIPv6AccessInternal) != t.internal:
			r.Conflict(t.member, "subnetwork", t.host, "cannot be %s, whose IPv6 addresses are %s", t.host.Label, access).Reads(t.member, "ip_version").Reads(t.host, "ipv6_access_type")
		}
	}
}

func checkNetworksAgree(r graph.Report, g *graph.Graph) {
	for _, m := range g.Members {
		if !isEither[ForwardingRule, GlobalForwardingRule](m) && modelAs[RegionNetworkEndpointGroup](m) == nil {
			continue
		}
		network := networkOf(m)
		if named := m.Referent("network"); named.Differs(network) {
			subnetwork := m.Target("subnetwork")
			r.Conflict(m, "subnetwork", subnetwork, "should be in %s, but %s is in %s", named.Label(), subnetwork.Label, network.Label())
		}
		if backend := m.Target("backend_service"); backend != nil && backend.Referent("network").Differs(network) {
			r.Conflict(m, "backend_service", backend, "should be in %s, but %s is in %s", network.Label(), backend.Label, backend.Referent("network").Label())
		}
	}
}

func checkNetworkHasULA(r graph.Report, m *graph.Member, subnetwork *Subnetwork) {
	to := m.Target("network")
	network := modelAs[Network](to)
	if network != nil && subnetwork.IPv6AccessType == SubnetworkIPv6AccessInternal && subnetwork.IPCollection == "" && !model.Value(network.EnableULAInternalIPv6) {
		r.Conflict(m, "ipv6_access_type", to, "is INTERNAL, which needs enable_ula_internal_ipv6 on %s", to.Label).Reads(m, "ip_collection").Reads(to, "enable_ula_internal_ipv6")
	}
}
