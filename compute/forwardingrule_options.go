package compute

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/model"
)

// AddressOption configures [NewAddress].
type AddressOption interface{ applyAddress(*Address) }

// GlobalAddressOption configures [NewGlobalAddress].
type GlobalAddressOption interface{ applyGlobalAddress(*GlobalAddress) }

// ForwardingRuleOption configures [NewForwardingRule].
type ForwardingRuleOption interface{ applyForwardingRule(*ForwardingRule) }

// GlobalForwardingRuleOption configures [NewGlobalForwardingRule].
type GlobalForwardingRuleOption interface {
	applyGlobalForwardingRule(*GlobalForwardingRule)
}

// ForwardingOption suits both kinds of forwarding rule.
type ForwardingOption interface {
	ForwardingRuleOption
	GlobalForwardingRuleOption
}

// FrontendOption suits both kinds of address, and both kinds of forwarding rule.
type FrontendOption interface {
	AddressOption
	GlobalAddressOption
	ForwardingOption
}

// RegionFrontendOption suits a regional address and a regional forwarding rule.
type RegionFrontendOption interface {
	AddressOption
	ForwardingRuleOption
}

func (o option) applyAddress(a *Address)                           { o(a) }
func (o option) applyGlobalAddress(a *GlobalAddress)               { o(a) }
func (o option) applyForwardingRule(f *ForwardingRule)             { o(f) }
func (o option) applyGlobalForwardingRule(f *GlobalForwardingRule) { o(f) }

// WithLabels adds labels.
func WithLabels(labels map[string]string) FrontendOption {
	return option(func(r any) { model.MergeInto(model.At[map[string]string](r, "labels"), labels) })
}

// WithIPAddress sets the number that an address reserves. A forwarding rule also takes the name, path or URL of an address.
func WithIPAddress(address string) FrontendOption {
	return option(func(r any) {
		switch r.(type) {
		case *Address, *GlobalAddress:
			set(r, "address", address)
		default:
			set(r, "ip_address", address)
		}
	})
}

// WithIPVersion sets the version of the address that Google picks.
func WithIPVersion(version IPVersion) FrontendOption {
	return option(func(r any) { set(r, "ip_version", version) })
}

// WithNetworkTier sets the tier, which a rule and its address have to share.
func WithNetworkTier(tier NetworkTier) RegionFrontendOption {
	return option(func(r any) { set(r, "network_tier", tier) })
}

// WithInternalAddress takes the address from a subnetwork.
func WithInternalAddress(subnetwork string) AddressOption {
	return optionFor(func(a *Address) { a.AddressType, a.Subnetwork = AddressTypeInternal, subnetwork })
}

// WithSharedInternalAddress is [WithInternalAddress] for an address that several forwarding rules use.
func WithSharedInternalAddress(subnetwork string) AddressOption {
	return optionFor(func(a *Address) {
		a.AddressType, a.Subnetwork, a.Purpose = AddressTypeInternal, subnetwork, AddressPurposeSharedLoadBalancerVIP
	})
}

// WithPeeringRange reserves a block of a network for private services access, as Cloud SQL needs.
func WithPeeringRange(network string, prefixLength int32) GlobalAddressOption {
	return optionFor(func(a *GlobalAddress) {
		a.AddressType, a.Purpose, a.Network, a.PrefixLength = AddressTypeInternal, AddressPurposeVPCPeering, network, new(prefixLength)
	})
}

// WithForwardingScheme sets the family of load balancers that the rule belongs to.
func WithForwardingScheme(scheme LoadBalancingScheme) ForwardingOption {
	return option(func(r any) { set(r, "load_balancing_scheme", scheme) })
}

// WithForwardingNetwork places the rule in a network and a subnetwork. Either may be "".
func WithForwardingNetwork(network, subnetwork string) ForwardingOption {
	return option(func(r any) {
		set(r, "network", network)
		set(r, "subnetwork", subnetwork)
	})
}

// WithPortRange takes the traffic for one port ("443") or a span ("8000-8099"). Like [WithPorts]
// and [WithAllPorts], it replaces any earlier choice of ports.
func WithPortRange(ports string) ForwardingOption {
	return option(func(r any) {
		if regional, ok := r.(*ForwardingRule); ok {
			regional.Ports, regional.AllPorts = nil, nil
		}
		set(r, "port_range", ports)
	})
}

// WithPorts takes the traffic for up to five ports of a passthrough load balancer.
func WithPorts(ports ...string) ForwardingRuleOption {
	return optionFor(func(f *ForwardingRule) { f.PortRange, f.Ports, f.AllPorts = "", slices.Clone(ports), nil })
}

// WithAllPorts takes the traffic for every port of a passthrough load balancer.
func WithAllPorts() ForwardingRuleOption {
	return optionFor(func(f *ForwardingRule) { f.PortRange, f.Ports, f.AllPorts = "", nil, new(true) })
}

// WithForwardingTarget hands the traffic to a proxy or another target, given by a path such as
// regions/us-central1/targetHttpProxies/web.
func WithForwardingTarget(target string) ForwardingOption {
	return option(func(r any) {
		if regional, ok := r.(*ForwardingRule); ok {
			regional.BackendService = ""
		}
		set(r, "target", target)
	})
}

// WithPassthrough hands the packets of a protocol straight to a regional backend service.
func WithPassthrough(backendService string, protocol ForwardingProtocol) ForwardingRuleOption {
	return optionFor(func(f *ForwardingRule) { f.Target, f.BackendService, f.IPProtocol = "", backendService, protocol })
}

// WithGlobalAccess says whether clients in other regions can reach an internal rule.
func WithGlobalAccess(on bool) ForwardingRuleOption {
	return optionFor(func(f *ForwardingRule) { f.AllowGlobalAccess = new(on) })
}
