package compute

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/model"
)

// NetworkOption configures [NewNetwork].
type NetworkOption interface{ applyNetwork(*Network) }

// SubnetworkOption configures [NewSubnetwork].
type SubnetworkOption interface{ applySubnetwork(*Subnetwork) }

// FirewallOption configures [NewFirewall].
type FirewallOption interface{ applyFirewall(*Firewall) }

func (o option) applyNetwork(n *Network)       { o(n) }
func (o option) applySubnetwork(s *Subnetwork) { o(s) }
func (o option) applyFirewall(f *Firewall)     { o(f) }

// optionFor is an option that suits only the model T.
func optionFor[T any](apply func(*T)) option { return func(r any) { apply(r.(*T)) } }

// WithCustomSubnetworks makes a network that has only the subnetworks that you give it.
func WithCustomSubnetworks() NetworkOption {
	return optionFor(func(n *Network) { n.AutoCreateSubnetworks = new(false) })
}

// WithRoutingMode says whether the network's Cloud Routers serve their own region or all.
func WithRoutingMode(mode NetworkRoutingMode) NetworkOption {
	return optionFor(func(n *Network) { n.RoutingMode = mode })
}

// WithMTU sets the network's largest packet, in bytes.
func WithMTU(bytes int32) NetworkOption { return optionFor(func(n *Network) { n.MTU = new(bytes) }) }

// WithInternalIPv6 lets the network's subnetworks have internal IPv6 ranges.
func WithInternalIPv6() NetworkOption {
	return optionFor(func(n *Network) { n.EnableULAInternalIPv6 = new(true) })
}

// WithoutDefaultRoute removes the route to the internet that Google gives a new network.
func WithoutDefaultRoute() NetworkOption {
	return optionFor(func(n *Network) { n.DeleteDefaultRoutesOnCreate = new(true) })
}

// WithSecondaryRange adds a named range, such as one for a cluster's pods. It replaces any earlier one of that name.
func WithSecondaryRange(name, cidr string) SubnetworkOption {
	return optionFor(func(s *Subnetwork) {
		others := slices.DeleteFunc(s.SecondaryIPRanges, func(r SubnetworkSecondaryRange) bool { return r.RangeName == name })
		s.SecondaryIPRanges = append(others, SubnetworkSecondaryRange{RangeName: name, IPCIDRRange: cidr})
	})
}

// WithPrivateGoogleAccess says whether machines with no external address can reach Google's APIs.
func WithPrivateGoogleAccess(on bool) SubnetworkOption {
	return optionFor(func(s *Subnetwork) { s.PrivateIPGoogleAccess = new(on) })
}

// WithFlowLogs logs the subnetwork's flows, and keeps a share of the entries from 0 to 1.
func WithFlowLogs(interval FlowLogInterval, sampling float64) SubnetworkOption {
	return optionFor(func(s *Subnetwork) {
		logs := model.Ensure(&s.LogConfig)
		logs.AggregationInterval, logs.FlowSampling = interval, new(sampling)
	})
}

// WithDualStack gives the subnetwork an IPv6 range beside its IPv4 one.
func WithDualStack(access SubnetworkIPv6Access) SubnetworkOption {
	return optionFor(func(s *Subnetwork) { s.StackType, s.IPv6AccessType = SubnetworkStackTypeDual, access })
}

// WithProxyOnly makes it the subnetwork from which its region's managed load balancers take their proxies' addresses.
func WithProxyOnly() SubnetworkOption {
	return optionFor(func(s *Subnetwork) { s.Purpose, s.Role = SubnetworkPurposeRegionalManagedProxy, SubnetworkRoleActive })
}

// WithCrossRegionProxyOnly is [WithProxyOnly] for cross-region internal load balancers.
func WithCrossRegionProxyOnly() SubnetworkOption {
	return optionFor(func(s *Subnetwork) { s.Purpose, s.Role = SubnetworkPurposeGlobalManagedProxy, SubnetworkRoleActive })
}

// WithAllow adds a protocol that the rule allows, on the given ports or spans of them. With none, on all.
func WithAllow(protocol string, ports ...string) FirewallOption {
	return optionFor(func(f *Firewall) { f.Allows = append(f.Allows, FirewallTraffic{protocol, slices.Clone(ports)}) })
}

// WithDeny is [WithAllow] for a rule that denies.
func WithDeny(protocol string, ports ...string) FirewallOption {
	return optionFor(func(f *Firewall) { f.Denies = append(f.Denies, FirewallTraffic{protocol, slices.Clone(ports)}) })
}

// WithSourceRanges adds addresses or CIDR blocks to the rule's sources.
func WithSourceRanges(ranges ...string) FirewallOption {
	return optionFor(func(f *Firewall) { f.SourceRanges = append(f.SourceRanges, ranges...) })
}

// WithHealthCheckSources adds the two IPv4 blocks from which Google probes the backends of its
// proxy load balancers and its internal passthrough ones.
func WithHealthCheckSources() FirewallOption {
	return WithSourceRanges("35.191.0.0/16", "130.211.0.0/22")
}

// WithSourceTags adds the machines that have one of the network tags to the rule's sources.
func WithSourceTags(tags ...string) FirewallOption {
	return optionFor(func(f *Firewall) { f.SourceTags = append(f.SourceTags, tags...) })
}

// WithSourceServiceAccounts adds the machines that run as one of the accounts to the rule's sources.
func WithSourceServiceAccounts(emails ...string) FirewallOption {
	return optionFor(func(f *Firewall) { f.SourceServiceAccounts = append(f.SourceServiceAccounts, emails...) })
}

// WithTargetTags adds the machines that have one of the network tags to those that the rule is for.
func WithTargetTags(tags ...string) FirewallOption {
	return optionFor(func(f *Firewall) { f.TargetTags = append(f.TargetTags, tags...) })
}

// WithTargetServiceAccounts adds the machines that run as one of the accounts to those that the rule is for.
func WithTargetServiceAccounts(emails ...string) FirewallOption {
	return optionFor(func(f *Firewall) { f.TargetServiceAccounts = append(f.TargetServiceAccounts, emails...) })
}

// WithEgress makes it a rule for connections from its machines, and adds to their destinations.
func WithEgress(ranges ...string) FirewallOption {
	return optionFor(func(f *Firewall) {
		f.Direction, f.DestinationRanges = FirewallDirectionEgress, append(f.DestinationRanges, ranges...)
	})
}

// WithFirewallPriority sets the rule's priority, from 0, which beats all others, to 65535.
func WithFirewallPriority(priority int32) FirewallOption {
	return optionFor(func(f *Firewall) { f.Priority = new(priority) })
}

// WithFirewallLogging logs the connections that the rule matches.
func WithFirewallLogging(metadata NetworkLogMetadata) FirewallOption {
	return optionFor(func(f *Firewall) { f.LogConfig, f.EnableLogging = &FirewallLogConfig{Metadata: metadata}, nil })
}
