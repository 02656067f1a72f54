package compute

import (
	"net/netip"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
)

// The address ranges of one network.

func networkRangeRules() []graph.Rule {
	return []graph.Rule{
		graph.Among("network-ranges-disjoint", "API: SubnetworkSecondaryRange.ipCidrRange", "In one network, no ranges overlap: of subnetworks in any region, of blocks for peering, and of endpoints for Google's APIs.", checkRangesDisjoint),
		graph.On("subnetwork-outside-auto-range", "https://github.com/cloudfoundry/bosh-google-cpi-release/issues/262", "A subnetwork added to a network in auto mode lies outside 10.128.0.0/9.", checkAutoRange).AtCreation(),
	}
}

// blocksOf returns the known ranges that a member takes from its network.
func blocksOf(m *graph.Member) []graph.Block {
	var blocks []graph.Block
	add := func(field, what string, prefix netip.Prefix) {
		if prefix.IsValid() && !m.Doubts(field) {
			blocks = append(blocks, graph.Block{Member: m, Field: field, What: what, Prefix: prefix})
		}
	}
	switch own := m.Model.(type) {
	case *Subnetwork:
		add("ip_cidr_range", "the range", parseBlock(own.IPCIDRRange))
		for i, secondary := range own.SecondaryIPRanges {
			add(fieldpath.Index("secondary_ip_ranges", i)+".ip_cidr_range", "the secondary range "+check.Quote(secondary.RangeName), parseBlock(secondary.IPCIDRRange))
		}
	case *GlobalAddress:
		first, bits := parseBlock(own.Address), int(model.Value(own.PrefixLength))
		if own.Purpose == AddressPurposePrivateServiceConnect {
			add("address", "the address", first)
		} else if own.Purpose == AddressPurposeVPCPeering && bits > 0 && !m.Doubts("prefix_length") {
			add("address", "the block", netip.PrefixFrom(first.Addr(), bits))
		}
	}
	return blocks
}

func checkRangesDisjoint(r graph.Report, g *graph.Graph) {
	var ranges graph.Blocks
	for _, m := range g.Members {
		if isEither[Subnetwork, GlobalAddress](m) {
			ranges.Add(m.Referent("network"), blocksOf(m)...)
		}
	}
	for later, earlier := range ranges.Overlaps() {
		r.Overlap(later, earlier)
	}
}

func checkAutoRange(r graph.Report, m *graph.Member, subnetwork *Subnetwork) {
	to := m.Target("network")
	network := modelAs[Network](to)
	// The subnetworks that Google makes have the network's name.
	if network == nil || subnetwork.Name == network.Name {
		return
	}
	// A network called default was there before the stack, and may have been made custom.
	if isAuto := model.Value(network.AutoCreateSubnetworks) || (network.AutoCreateSubnetworks == nil && network.Name != "default"); !isAuto {
		return
	}
	kept := netip.MustParsePrefix("10.128.0.0/9")
	for _, block := range blocksOf(m) {
		if block.Prefix.Overlaps(kept) {
			r.Conflict(m, block.Field, to, "%s overlaps %s, which %s keeps for itself unless its auto_create_subnetworks is false", block.Prefix, kept, to.Label).
				Reads(m, "name").Reads(to, "name", "auto_create_subnetworks")
		}
	}
}
