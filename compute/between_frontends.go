package compute

import (
	"cmp"
	"net/netip"

	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
)

// frontend is a forwarding rule of either scope, with what its fields come to in a stack.
type frontend struct {
	member *graph.Member
	// A global rule has the fields that it shares with a regional one.
	rule *ForwardingRule

	// internal says that its address is one of a network's own. It counts only if sideKnown.
	internal, sideKnown bool
	network             graph.Referent
	// address is the member that reserves its address, whether it names that or gives its number.
	address *graph.Member
	// socket is the same for rules that have one address and protocol. It is zero if that is not known.
	socket socket
}

type socket struct {
	reserved graph.Referent
	number   networkAddress
	protocol ForwardingProtocol
}

// networkAddress is an IP address. An internal one means something only within its network.
type networkAddress struct {
	network graph.Referent
	ip      netip.Addr
}

func frontendsOf(g *graph.Graph) []frontend {
	var all []frontend
	byNumber := map[networkAddress]*graph.Member{}
	for _, m := range g.Members {
		if number, known := numberOf(m); known {
			byNumber[number] = cmp.Or(byNumber[number], m)
		}
	}
	for _, m := range g.Members {
		if isEither[ForwardingRule, GlobalForwardingRule](m) {
			f := frontend{member: m, rule: asRegionalRule(m), internal: isInternalRule(m.Model)}
			// With no scheme, only the target tells a Private Service Connect endpoint from an external rule.
			f.sideKnown = !m.Doubts(schemeField) && (f.rule.LoadBalancingScheme != "" || !m.Doubts("target"))
			f.network = f.findNetwork(g)
			f.findAddress(byNumber)
			all = append(all, f)
		}
	}
	return all
}

func eachFrontend(check func(graph.Report, *frontend)) func(graph.Report, *graph.Graph) {
	return func(r graph.Report, g *graph.Graph) {
		all := frontendsOf(g)
		for i := range all {
			check(r, &all[i])
		}
	}
}

func asRegionalRule(m *graph.Member) *ForwardingRule {
	g := modelAs[GlobalForwardingRule](m)
	if g == nil {
		return modelAs[ForwardingRule](m)
	}
	return &ForwardingRule{
		LoadBalancingScheme: g.LoadBalancingScheme, Target: g.Target, Network: g.Network, Subnetwork: g.Subnetwork,
		IPAddress: g.IPAddress, IPVersion: g.IPVersion, IPProtocol: g.IPProtocol, NetworkTier: g.NetworkTier, PortRange: g.PortRange, SourceIPRanges: g.SourceIPRanges,
	}
}

func (f *frontend) isMesh() bool {
	return f.rule.LoadBalancingScheme == LoadBalancingSchemeInternalSelfManaged
}

// isInternalBalancer leaves out meshes and Private Service Connect endpoints.
func (f *frontend) isInternalBalancer() bool {
	scheme := f.rule.LoadBalancingScheme
	return f.sideKnown && (scheme == LoadBalancingSchemeInternal || scheme == LoadBalancingSchemeInternalManaged) && !isPSCEndpoint(f.rule.Target)
}

func (f *frontend) findNetwork(g *graph.Graph) graph.Referent {
	m := f.member
	if network := networkOf(m); network.Known() {
		return network
	}
	if address := m.Target("ip_address"); isEither[Address, GlobalAddress](address) && f.internal {
		return networkOf(address)
	}
	// An INTERNAL rule falls back on the network of its backends.
	if m.LeavesOut("network") && m.LeavesOut("subnetwork") && f.rule.LoadBalancingScheme != LoadBalancingSchemeInternal && (!f.internal || m.LeavesOut("ip_address")) {
		return g.Beside(m, service.Host, "global/networks/default")
	}
	return graph.Referent{}
}

// networkOf returns the network that a member names, or else that of the subnetwork that it names.
func networkOf(m *graph.Member) graph.Referent {
	if subnetwork := m.Target("subnetwork"); modelAs[Subnetwork](subnetwork) != nil {
		return cmp.Or(subnetwork.Referent("network"), m.Referent("network"))
	}
	return m.Referent("network")
}

func (f *frontend) findAddress(byNumber map[networkAddress]*graph.Member) {
	m := f.member
	at := socket{reserved: m.Referent("ip_address")}
	if ip := parseBlock(f.rule.IPAddress).Addr(); ip.IsValid() && f.sideKnown && !m.Doubts("ip_address") && (!f.internal || f.network.Known()) {
		number := networkAddress{ip: ip}
		if f.internal {
			number.network = f.network
		}
		if reserver := byNumber[number]; reserver != nil {
			at.reserved = cmp.Or(at.reserved, graph.Referent{Member: reserver, Name: reserver.Name})
		} else if !at.reserved.Known() {
			at.number = number
		}
	}
	if isEither[Address, GlobalAddress](at.reserved.Member) {
		f.address = at.reserved.Member
	}
	// The clients of a mesh each have the address to themselves.
	if at != (socket{}) && !f.isMesh() && !m.Doubts(schemeField) && !m.Doubts("ip_protocol") {
		at.protocol = cmp.Or(f.rule.IPProtocol, ForwardingProtocolTCP)
		f.socket = at
	}
}

// asRegionalAddress returns nil for a member that is no address.
func asRegionalAddress(m *graph.Member) *Address {
	g := modelAs[GlobalAddress](m)
	if g == nil {
		return modelAs[Address](m)
	}
	return &Address{Address: g.Address, PrefixLength: g.PrefixLength, AddressType: g.AddressType, Purpose: g.Purpose, IPVersion: g.IPVersion}
}

// numberOf returns the number that a member reserves, if it is an address and that is known.
func numberOf(m *graph.Member) (networkAddress, bool) {
	address := asRegionalAddress(m)
	if address == nil || address.Address == "" || m.Doubts("address") || m.Doubts("address_type") {
		return networkAddress{}, false
	}
	number := networkAddress{ip: parseBlock(address.Address).Addr()}
	if address.AddressType == AddressTypeInternal {
		number.network = networkOf(m)
		return number, number.ip.IsValid() && number.network.Known()
	}
	return number, number.ip.IsValid()
}

// ports returns what a rule certainly listens on, and the field that says so.
func (f *frontend) ports() (field string, spans []portSpan) {
	field, texts := "ports", f.rule.Ports
	if model.Value(f.rule.AllPorts) {
		field, texts = "all_ports", []string{"0-65535"}
	} else if len(texts) == 0 {
		field, texts = "port_range", []string{f.rule.PortRange}
	}
	for _, text := range texts {
		if span, ok := parsePortSpan(text); ok && !f.member.Doubts(field) {
			spans = append(spans, span)
		}
	}
	return field, spans
}

// orderFrontends puts an address before the rules that give its number, and a rule before those that steer traffic away from it.
func orderFrontends(g *graph.Graph) {
	type listener struct {
		socket
		lowest uint64
	}
	listenerOf := func(f *frontend) listener {
		l := listener{f.socket, 1 << 16}
		_, spans := f.ports()
		for _, span := range spans {
			l.lowest = min(l.lowest, span.first)
		}
		return l
	}
	all, bases := frontendsOf(g), map[listener]*graph.Member{}
	for _, f := range all {
		if f.address != nil {
			f.member.After = append(f.member.After, f.address)
		}
		if f.socket != (socket{}) && len(f.rule.SourceIPRanges) == 0 {
			bases[listenerOf(&f)] = f.member
		}
	}
	for _, f := range all {
		if base := bases[listenerOf(&f)]; base != nil && len(f.rule.SourceIPRanges) > 0 {
			f.member.After = append(f.member.After, base)
		}
	}
}
