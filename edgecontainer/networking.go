package edgecontainer

import (
	"net/netip"

	"github.com/gcpspec/gcpspec/internal/check"
)

// Networking gives pods and services their addresses. Each list holds a single block.
type Networking struct {
	ClusterIPv4CIDRBlocks  []string `json:"cluster_ipv4_cidr_blocks,omitzero" validate:"required,max=1,dive,range=private"`
	ServicesIPv4CIDRBlocks []string `json:"services_ipv4_cidr_blocks,omitzero" validate:"required,max=1,dive,range=private"`
	// The IPv6 blocks make the cluster dual-stack. Google's protos lack them, so only a Client can send them.
	ClusterIPv6CIDRBlocks  []string `json:"cluster_ipv6_cidr_blocks,omitzero" validate:"max=1,dive,range=ipv6" spec:"writeonly,form=cidr"`
	ServicesIPv6CIDRBlocks []string `json:"services_ipv6_cidr_blocks,omitzero" validate:"max=1,dive,range=ipv6" spec:"writeonly,form=cidr"`

	NetworkType NetworkType `json:"network_type,omitzero" spec:"out"`
}

// NetworkType is the IP families of a cluster.
type NetworkType string

// The network types.
const (
	NetworkTypeSingleStack NetworkType = "SINGLESTACK_V4"
	NetworkTypeDualStack   NetworkType = "DUALSTACK_V4_V6"
)

// sameCIDR allows for the many spellings of an IPv6 address.
func sameCIDR(live, want string) bool {
	a, _ := netip.ParsePrefix(live)
	b, _ := netip.ParsePrefix(want)
	return a.IsValid() && a == b
}

func first(blocks []string) string {
	if len(blocks) == 0 {
		return ""
	}
	return blocks[0]
}

func networkingRules() []check.Rule {
	return []check.Rule{
		check.On("edge-ranges-disjoint", "Kubernetes: pod and service ranges", "Pod and service blocks do not overlap.", func(r check.Report, n *Networking) {
			r.Disjoint(
				check.Range{Field: "cluster_ipv4_cidr_blocks[0]", What: "the pod range", CIDR: first(n.ClusterIPv4CIDRBlocks)},
				check.Range{Field: "services_ipv4_cidr_blocks[0]", CIDR: first(n.ServicesIPv4CIDRBlocks)},
				check.Range{Field: "cluster_ipv6_cidr_blocks[0]", What: "the pod range", CIDR: first(n.ClusterIPv6CIDRBlocks)},
				check.Range{Field: "services_ipv6_cidr_blocks[0]", CIDR: first(n.ServicesIPv6CIDRBlocks)},
			)
		}),
		check.On("edge-dual-stack", "Terraform provider: edgecontainer_cluster networking", "Dual stack takes IPv6 blocks for both pods and services.", func(r check.Report, n *Networking) {
			const pods, services = "cluster_ipv6_cidr_blocks", "services_ipv6_cidr_blocks"
			hasPods, hasServices := len(n.ClusterIPv6CIDRBlocks) > 0, len(n.ServicesIPv6CIDRBlocks) > 0
			if hasPods && !hasServices {
				r.Missing(services, "is required for dual stack, since %s is set", pods).Reads(pods)
			} else if hasServices && !hasPods {
				r.Missing(pods, "is required for dual stack, since %s is set", services).Reads(services)
			}
		}).Warns(),
	}
}
