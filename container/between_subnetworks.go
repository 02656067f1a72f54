package container

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Where a cluster and its pools are placed.

func subnetworkRules() []graph.Rule {
	return []graph.Rule{
		graph.On("pool-finds-cluster", providerRepo+"issues/103", "A pool that takes its cluster's bare name from an expression is in that cluster's project and location.", checkPoolFindsCluster),
		graph.Among("cluster-needs-subnetwork", "https://github.com/cilium/cilium.io/issues/764", "A cluster in a custom-mode network names its subnetwork.", eachCluster(checkNeedsSubnetwork)).AtCreation(),
		graph.Among("cluster-subnetwork-in-network", providerRepo+"issues/7895", "A cluster's subnetworks are in its network, which is the one called default if it names none.", eachCluster(checkSubnetworksInNetwork)),
		graph.On("cluster-subnetwork-purpose", "API: Subnetwork.purpose", "Nodes are not in a subnetwork that is kept for proxies, NAT or Private Service Connect.", checkSubnetworkPurpose),
		graph.On("cluster-subnetwork-stack", "API: Subnetwork.stackType", "A dual-stack cluster is in a dual-stack subnetwork, and no cluster is in one without IPv4.", checkSubnetworkStack).Warns(),
		graph.Among("pool-subnetwork-of-cluster", "API: NodeNetworkConfig.subnetwork", "A pool's subnetwork is its cluster's, or one of the additional ones.", checkPoolSubnetworks).AtCreation().Warns(),
	}
}

func eachCluster(check func(graph.Report, *graph.Member, *Cluster, graph.Referent)) func(graph.Report, *graph.Graph) {
	return func(r graph.Report, g *graph.Graph) {
		for _, m := range g.Members {
			if c, is := m.Model.(*Cluster); is {
				check(r, m, c, networkOf(g, m))
			}
		}
	}
}

// subnetworkFields are those that name a subnetwork for a cluster's nodes, its own first.
func (c *Cluster) subnetworkFields() []string {
	fields := []string{"subnetwork"}
	for i := range model.Value(c.IPAllocationPolicy).AdditionalIPRangesConfigs {
		fields = append(fields, fieldpath.Index(additionalSubnetworks, i)+".subnetwork")
	}
	return fields
}

const additionalSubnetworks = "ip_allocation_policy.additional_ip_ranges_configs"

func checkPoolFindsCluster(r graph.Report, m *graph.Member, p *NodePool) {
	cluster := m.Target("cluster")
	if cluster == nil || p.Cluster == "" || strings.Contains(p.Cluster, "/") {
		return
	}
	if own, other := p.Location, cluster.ID.Location; own != "" && other != "" && own != other {
		r.Conflict(m, "location", cluster, "must be %s, the location of %s; got %s. The zones of a pool go in node_locations", other, cluster.Label, own).Reads(cluster, "location")
	}
	if own, other := p.Project, cluster.ID.Project; own != "" && other != "" && !ref.SameProject(own, other) {
		r.Conflict(m, "project", cluster, "must be %s, the project of %s; got %s", other, cluster.Label, own).Reads(cluster, "project")
	}
}

func checkNeedsSubnetwork(r graph.Report, m *graph.Member, c *Cluster, network graph.Referent) {
	// GKE makes a subnetwork under automatic IP management, or if Extra asks for one.
	_, asked := wire.As[wire.Object](model.ExtraOf(c), "ipAllocationPolicy")["createSubnetwork"]
	if asked || model.Value(model.Value(c.IPAllocationPolicy).AutoIPAMConfig).Enabled || !isCompute(network.Member, networkPlace) || !m.LeavesOut("subnetwork") {
		return
	}
	if auto, set := model.ValueAt(network.Member.Model, "auto_create_subnetworks"); set && !auto.Elem().Bool() {
		r.Conflict(m, "subnetwork", network.Member, "is required, since %s is in custom mode", network.Label()).
			Reads(m, "extra", "ip_allocation_policy.auto_ipam_config.enabled").Reads(network.Member, "auto_create_subnetworks")
	}
}

func checkSubnetworksInNetwork(r graph.Report, m *graph.Member, c *Cluster, network graph.Referent) {
	for _, field := range append(c.subnetworkFields(), "private_cluster_config.private_endpoint_subnetwork") {
		if to := subnetworkAt(m, field); to != nil && to.Referent("network").Differs(network) {
			r.Conflict(m, field, to, "must be in the cluster's network, %s, but %s is in %s", network.Label(), to.Label, to.Referent("network").Label())
		}
	}
}

func checkSubnetworkPurpose(r graph.Report, m *graph.Member, c *Cluster) {
	for _, field := range c.subnetworkFields() {
		to := subnetworkAt(m, field)
		if to == nil {
			continue
		}
		switch purpose := textAt(to, "purpose"); purpose {
		case "REGIONAL_MANAGED_PROXY", "GLOBAL_MANAGED_PROXY", "INTERNAL_HTTPS_LOAD_BALANCER", "PRIVATE_NAT", "PRIVATE_SERVICE_CONNECT":
			r.Conflict(m, field, to, "must be an ordinary subnetwork, but %s is kept for %s", to.Label, purpose).Reads(to, "purpose")
		}
	}
}

func checkSubnetworkStack(r graph.Report, m *graph.Member, c *Cluster) {
	to := subnetworkAt(m, "subnetwork")
	if to == nil {
		return
	}
	switch stack := textAt(to, "stack_type"); {
	case stack == "IPV6_ONLY":
		r.Conflict(m, "subnetwork", to, "needs IPv4 for the nodes, but %s has only IPv6", to.Label).Reads(to, "stack_type")
	case stack != "IPV4_IPV6" && model.Value(c.IPAllocationPolicy).StackType == StackTypeIPv4IPv6:
		r.Conflict(m, "ip_allocation_policy.stack_type", to, "is IPV4_IPV6, but %s has only IPv4", to.Label).Reads(to, "stack_type")
	}
}

func checkPoolSubnetworks(r graph.Report, g *graph.Graph) {
	for _, p := range placedPools(g) {
		field := p.field("network_config.subnetwork")
		own := p.member.Referent(field)
		// Only the names are compared, since GKE looks for a bare one in the host project of a Shared VPC.
		mayBe := func(field string) bool {
			name := ref.Base(p.cluster.Referent(field).Name)
			return name == "" || name == ref.Base(own.Name)
		}
		if ref.Base(own.Name) != "" && !slices.ContainsFunc(p.cluster.Model.(*Cluster).subnetworkFields(), mayBe) {
			r.Conflict(p.member, field, p.cluster, "is %s, which is neither the subnetwork of %s nor one of its additional_ip_ranges_configs", own.Label(), p.cluster.Label).
				Reads(p.cluster, additionalSubnetworks)
		}
	}
}
