package container

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
)

// The ranges of clusters and pools, against those of their subnetworks and networks.

const (
	podRangeName    = "ip_allocation_policy.cluster_secondary_range_name"
	servicesBlock   = "ip_allocation_policy.services_ipv4_cidr_block"
	secondaryRanges = "secondary_ip_ranges"
)

func secondaryRangeRules() []graph.Rule {
	return []graph.Rule{
		graph.Among("cluster-blocks-free", "API: PrivateClusterConfig.masterIpv4CidrBlock; SubnetworkSecondaryRange.ipCidrRange", "A block that GKE is to create overlaps no subnetwork, block for peering, or pod or control plane block in its network.", checkBlocksFree).AtCreation(),
		graph.Among("cluster-range-exists", "API: IPAllocationPolicy.clusterSecondaryRangeName", "A range that a cluster names is in its subnetwork, if that lists any.", checkClusterRanges).Warns(),
		graph.Among("pool-range-exists", "API: NodeNetworkConfig.podRange", "A range that a pool names is in a subnetwork of its cluster, if they list any, or another pool creates it.", checkPoolRanges).Warns(),
		graph.Among("subnetwork-holds-nodes", "https://github.com/hashicorp/terraform-cdk/issues/1964", "The subnetwork has an address for each of the first nodes, and the named pod range a block.", checkRoomForNodes).AtCreation().Warns(),
	}
}

// secondaryRange is one that a subnetwork lists. Its prefix is invalid if Google is to pick it.
type secondaryRange struct {
	name, field string
	prefix      netip.Prefix
}

func secondaryRangesOf(subnetwork *graph.Member) []secondaryRange {
	list, _ := model.ValueAt(subnetwork.Model, secondaryRanges)
	ranges := make([]secondaryRange, list.Len())
	for i := range ranges {
		at := fieldpath.Index(secondaryRanges, i)
		ranges[i] = secondaryRange{textAt(subnetwork, at+".range_name"), at + ".ip_cidr_range", prefixAt(subnetwork, at+".ip_cidr_range")}
	}
	return ranges
}

func prefixAt(m *graph.Member, path string) netip.Prefix {
	if m.Doubts(path) {
		return netip.Prefix{}
	}
	prefix, _ := check.ParseRange(textAt(m, path))
	return prefix
}

// rangeBook has the secondary ranges of each subnetwork that was asked for, by name. Many pools may share one.
type rangeBook map[*graph.Member]map[string]secondaryRange

func (book rangeBook) of(subnetwork *graph.Member) map[string]secondaryRange {
	if book[subnetwork] == nil {
		book[subnetwork] = map[string]secondaryRange{}
		for _, secondary := range secondaryRangesOf(subnetwork) {
			book[subnetwork][secondary.name] = secondary
		}
	}
	return book[subnetwork]
}

// lacks reports whether a subnetwork, which is nil if it is no member, is not going to have a range.
// One that lists none leaves them all to others, and a range with no name yet may be any.
func (book rangeBook) lacks(subnetwork *graph.Member, name string) bool {
	if subnetwork == nil || name == "" || madeByGKE(name) {
		return false
	}
	ranges := book.of(subnetwork)
	_, has := ranges[name]
	_, hasUnnamed := ranges[""]
	return len(ranges) > 0 && !has && !hasUnnamed
}

func (book rangeBook) need(r graph.Report, m *graph.Member, field, name string, subnetwork *graph.Member) {
	if book.lacks(subnetwork, name) {
		r.Conflict(m, field, subnetwork, "is %s, but %s lists no secondary range of that name", check.Quote(name), subnetwork.Label)
	}
}

// clusterRange is a pod range as the pools of one cluster know it.
type clusterRange struct {
	cluster *graph.Member
	name    string
}

func (p placedPool) podRange() clusterRange { return clusterRange{p.cluster, p.network().PodRange} }

func podRangeMakers(pools []placedPool) map[clusterRange]*graph.Member {
	makers := map[clusterRange]*graph.Member{}
	for _, p := range pools {
		if network := p.network(); network.PodRange != "" && model.Value(network.CreatePodRange) {
			makers[p.podRange()] = cmp.Or(makers[p.podRange()], p.member)
		}
	}
	return makers
}

func checkClusterRanges(r graph.Report, g *graph.Graph) {
	book := rangeBook{}
	for _, m := range g.Members {
		c, is := m.Model.(*Cluster)
		if !is || c.IPAllocationPolicy == nil {
			continue
		}
		policy, own := c.IPAllocationPolicy, subnetworkAt(m, "subnetwork")
		book.need(r, m, podRangeName, policy.ClusterSecondaryRangeName, own)
		book.need(r, m, "ip_allocation_policy.services_secondary_range_name", policy.ServicesSecondaryRangeName, own)
		for i, name := range model.Value(policy.AdditionalPodRangesConfig).PodRangeNames {
			book.need(r, m, fieldpath.Index("ip_allocation_policy.additional_pod_ranges_config.pod_range_names", i), name, own)
		}
		for i, additional := range policy.AdditionalIPRangesConfigs {
			at := fieldpath.Index(additionalSubnetworks, i)
			for j, name := range additional.PodIPv4RangeNames {
				book.need(r, m, fieldpath.Index(at+".pod_ipv4_range_names", j), name, subnetworkAt(m, at+".subnetwork"))
			}
		}
	}
}

// rangesThatMayBeCreated leaves the cluster or the name of a range empty where it is unknown.
func rangesThatMayBeCreated(g *graph.Graph) map[clusterRange]bool {
	created := map[clusterRange]bool{}
	for _, p := range poolsIn(g) {
		mayCreate := model.Value(p.network().CreatePodRange) || p.member.Doubts(p.field("network_config.create_pod_range"))
		if mayCreate && (p.network().PodRange != "" || p.member.Doubts(p.field("network_config.pod_range"))) {
			created[p.podRange()] = true
		}
	}
	return created
}

func checkPoolRanges(r graph.Report, g *graph.Graph) {
	book, pools := rangeBook{}, placedPools(g)
	created := rangesThatMayBeCreated(g)
	for _, p := range pools {
		for i, additional := range p.network().AdditionalPodNetworkConfigs {
			at := fieldpath.Index(p.field("network_config.additional_pod_network_configs"), i)
			book.need(r, p.member, at+".secondary_pod_range", additional.SecondaryPodRange, subnetworkAt(p.member, at+".subnetwork"))
		}
		name := p.network().PodRange
		mayHave := func(field string) bool { return !book.lacks(subnetworkAt(p.cluster, field), name) }
		mayBeCreated := created[p.podRange()] || created[clusterRange{p.cluster, ""}] || created[clusterRange{nil, name}] || created[clusterRange{}]
		if mayBeCreated || slices.ContainsFunc(p.cluster.Model.(*Cluster).subnetworkFields(), mayHave) {
			continue
		}
		subnetwork := subnetworkAt(p.cluster, "subnetwork")
		r.Conflict(p.member, p.field("network_config.pod_range"), subnetwork, "is %s, but %s lists no secondary range of that name; add it there, or set create_pod_range", check.Quote(name), subnetwork.Label).
			Reads(p.cluster, additionalSubnetworks)
	}
}

func checkRoomForNodes(r graph.Report, g *graph.Graph) {
	book := rangeBook{}
	for _, m := range g.Members {
		c, is := m.Model.(*Cluster)
		if !is || c.autopilot() || model.Value(model.Value(c.IPAllocationPolicy).AutoIPAMConfig).Enabled || subnetworkAt(m, "subnetwork") == nil {
			continue
		}
		subnetwork := subnetworkAt(m, "subnetwork")
		addresses, nodes := c.podAddresses()
		// Google keeps four addresses of a primary range.
		if primary := prefixAt(subnetwork, "ip_cidr_range"); primary.Addr().Is4() && nodes > sizeOf(primary)-4 {
			r.Conflict(m, "subnetwork", subnetwork, "needs an address for each of %d nodes, but %s has only %s", nodes, subnetwork.Label, primary).Reads(m, c.sizeFields()...)
		}
		name := model.Value(c.IPAllocationPolicy).ClusterSecondaryRangeName
		if pods := book.of(subnetwork)[name].prefix; name != "" && pods.Addr().Is4() && addresses > sizeOf(pods) {
			r.Conflict(m, podRangeName, subnetwork, "needs %d addresses to give each of %d nodes its block, but in %s that range is %s; widen it, or lower the pods per node", addresses, nodes, subnetwork.Label, pods).
				Reads(m, c.sizeFields()...)
		}
	}
}

func sizeOf(ipv4 netip.Prefix) int64 { return 1 << (32 - ipv4.Bits()) }

// sizeFields are those that podAddresses reads.
func (c *Cluster) sizeFields() []string {
	fields := []string{"location", "node_locations", "initial_node_count", "default_max_pods_per_node", "enable_autopilot", "ip_allocation_policy.pod_cidr_overprovision_config"}
	for i := range c.NodePools {
		for _, name := range []string{"node_count", "initial_node_count", "max_pods_per_node", "node_locations", "network_config"} {
			fields = append(fields, fieldpath.Child(fieldpath.Index("node_pools", i), name))
		}
	}
	return fields
}

func checkBlocksFree(r graph.Report, g *graph.Graph) {
	if !slices.ContainsFunc(g.Members, isCluster) {
		return
	}
	var ranges graph.Blocks
	add := func(network graph.Referent, m *graph.Member, field, what string) {
		if prefix := prefixAt(m, field); prefix.IsValid() {
			ranges.Add(network, graph.Block{Member: m, Field: field, What: what, Prefix: prefix})
		}
	}
	// A block is held against those that were added before it, so the network's own come first.
	for _, m := range g.Members {
		ranges.Add(m.Referent("network"), networkBlocksOf(m)...)
	}
	for _, m := range g.Members {
		if c, is := m.Model.(*Cluster); is {
			add(networkOf(g, m), m, c.podRange().Field, "the pod range")
			add(networkOf(g, m), m, "private_cluster_config.master_ipv4_cidr_block", "the control plane range")
		}
	}
	for _, p := range placedPools(g) {
		if model.Value(p.network().CreatePodRange) {
			add(networkOf(g, p.cluster), p.member, p.field("network_config.pod_ipv4_cidr_block"), "the pod range")
		}
	}
	for _, m := range g.Members {
		if isCluster(m) && textAt(m, servicesBlock) != managedServicesRange {
			add(networkOf(g, m), m, servicesBlock, "the services range")
		}
	}
	for later, earlier := range ranges.Overlaps() {
		// Services are reached only from within their cluster, so clusters may share a range for them.
		if later.Member.Def.Service.Host != "compute" && earlier.Field != servicesBlock {
			r.Overlap(later, earlier)
		}
	}
}

// networkBlocksOf returns the ranges of a subnetwork, or of a block for peering. It leaves out those that GKE made.
func networkBlocksOf(m *graph.Member) []graph.Block {
	var blocks []graph.Block
	switch {
	case isCompute(m, subnetworkPlace):
		blocks = append(blocks, graph.Block{Member: m, Field: "ip_cidr_range", What: "the range", Prefix: prefixAt(m, "ip_cidr_range")})
		for _, secondary := range secondaryRangesOf(m) {
			if !madeByGKE(secondary.name) {
				blocks = append(blocks, graph.Block{Member: m, Field: secondary.field, What: "the secondary range " + check.Quote(secondary.name), Prefix: secondary.prefix})
			}
		}
	case isCompute(m, globalAddressPlace) && textAt(m, "purpose") == "VPC_PEERING" && !m.Doubts("prefix_length"):
		first, _ := netip.ParseAddr(textAt(m, "address"))
		if bits, set := model.ValueAt(m.Model, "prefix_length"); set && bits.Elem().Int() > 0 {
			blocks = append(blocks, graph.Block{Member: m, Field: "address", What: "the block", Prefix: netip.PrefixFrom(first, int(bits.Elem().Int()))})
		}
	}
	return blocks
}
