package container

import (
	"cmp"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// NodeNetworkConfig is a pool's own networking.
type NodeNetworkConfig struct {
	// Network defaults to the cluster's.
	Network string `json:"network,omitzero" ref:"compute:global/networks,verbatim" spec:"filled,immutable"`
	// Subnetwork picks one of the cluster's subnetworks, by name or path. Unset, GKE picks by free addresses.
	Subnetwork string `json:"subnetwork,omitzero" ref:"compute:regions/*/subnetworks,verbatim" spec:"filled,immutable"`
	// PodRange names a secondary range for the pool's pods: an existing one, unless CreatePodRange is set.
	PodRange       string `json:"pod_range,omitzero" validate:"name,max=63" spec:"filled,immutable"`
	CreatePodRange *bool  `json:"create_pod_range,omitzero" spec:"immutable,writeonly"`
	// PodIPv4CIDRBlock is the block, or just the size, of the range to create.
	PodIPv4CIDRBlock           string                      `json:"pod_ipv4_cidr_block,omitzero" validate:"range=size" spec:"filled,immutable,form=range"`
	PodCIDROverprovisionConfig *PodCIDROverprovisionConfig `json:"pod_cidr_overprovision_config,omitzero" spec:"immutable"`
	// EnablePrivateNodes defaults to the cluster's setting.
	EnablePrivateNodes       *bool                     `json:"enable_private_nodes,omitzero"`
	NetworkPerformanceConfig *NetworkPerformanceConfig `json:"network_performance_config,omitzero"`
	// DatapathProvider moves one pool while its cluster migrates.
	DatapathProvider DatapathProvider `json:"datapath_provider,omitzero" validate:"oneof=DATAPATH_PROVIDER_UNSPECIFIED LEGACY_DATAPATH ADVANCED_DATAPATH MIGRATE_TO_LEGACY_DATAPATH MIGRATE_TO_ADVANCED_DATAPATH" spec:"filled,form=datapath"`

	// AcceleratorNetworkProfile, as "auto", has GKE set up the extra networks that accelerators use.
	AcceleratorNetworkProfile    string                        `json:"accelerator_network_profile,omitzero" spec:"immutable"`
	AdditionalNodeNetworkConfigs []AdditionalNodeNetworkConfig `json:"additional_node_network_configs,omitzero" spec:"immutable"`
	AdditionalPodNetworkConfigs  []AdditionalPodNetworkConfig  `json:"additional_pod_network_configs,omitzero" spec:"immutable"`
}

// AdditionalNodeNetworkConfig gives each node an interface in another network.
type AdditionalNodeNetworkConfig struct {
	Network    string `json:"network,omitzero" ref:"compute:global/networks,verbatim"`
	Subnetwork string `json:"subnetwork,omitzero" ref:"compute:regions/*/subnetworks,verbatim"`
}

// AdditionalPodNetworkConfig gives pods addresses in another subnetwork.
type AdditionalPodNetworkConfig struct {
	Subnetwork        string `json:"subnetwork,omitzero" ref:"compute:regions/*/subnetworks,verbatim"`
	SecondaryPodRange string `json:"secondary_pod_range,omitzero" validate:"name,max=63"`
	MaxPodsPerNode    *int64 `json:"max_pods_per_node,omitzero" validate:"omitzero,min=1" wire:"maxPodsPerNode.maxPodsPerNode"`
	// NetworkAttachment takes the place of Subnetwork and SecondaryPodRange.
	NetworkAttachment string `json:"network_attachment,omitzero" ref:"compute:regions/*/networkAttachments,verbatim"`
}

// GVNIC is Google's virtual network card, which the higher bandwidths need.
type GVNIC struct {
	Enabled bool `json:"enabled"`
}

// FastSocket speeds up NCCL between GPU nodes. It needs GVNIC.
type FastSocket struct {
	Enabled bool `json:"enabled"`
}

// dropReportedPodRange keeps the name of a range that the user named, and the block of one that GKE
// made for this pool. Google reports both of any range.
func dropReportedPodRange(p *NodePool) {
	n := p.NetworkConfig
	switch {
	case n == nil || model.Value(n.CreatePodRange):
	case !madeByGKE(n.PodRange):
		n.PodIPv4CIDRBlock = ""
	case strings.HasPrefix(n.PodRange, "gke-"+p.Name+"-pods-") && p.Name != cmp.Or(model.IDOf(p).Parent, ref.Parse(p.SelfLink).Parent):
		n.PodRange, n.CreatePodRange = "", new(true)
	default:
		n.PodRange, n.PodIPv4CIDRBlock = "", ""
	}
}

func poolNetworkRules() []check.Rule {
	return []check.Rule{
		check.On("attachment-or-subnetwork", "API: AdditionalPodNetworkConfig.networkAttachment", "A further pod network is an attachment or a subnetwork's range, not both.", func(r check.Report, n *AdditionalPodNetworkConfig) {
			if n.NetworkAttachment != "" {
				r.Forbid("network_attachment", "cannot be set together with network_attachment",
					check.If("subnetwork", n.Subnetwork != ""), check.If("secondary_pod_range", n.SecondaryPodRange != ""))
			}
		}),
		check.On("pod-block-needs-create", "API: NodeNetworkConfig.podIpv4CidrBlock", "A pool's pod block is that of a range to create.", func(r check.Report, n *NodeNetworkConfig) {
			if n.PodIPv4CIDRBlock != "" && n.PodRange == "" && !model.Value(n.CreatePodRange) {
				r.Missing("pod_ipv4_cidr_block", "has no effect unless create_pod_range is true").Reads("create_pod_range", "pod_range")
			}
		}).AtCreation().Warns(),
		check.On("pool-needs-vpc-native", moduleRepo+"issues/593", "A pool's own pod limit needs a VPC-native cluster.", func(r check.Report, p *NodePool) {
			if c := check.Parent[Cluster](r); c != nil && c.NetworkingMode == NetworkingModeRoutes {
				r.Forbid("/networking_mode", "needs a VPC-native cluster, but networking_mode is ROUTES", check.If("max_pods_per_node", model.Value(p.MaxPodsPerNode) > 0))
			}
		}).AtCreation(),
		check.On("pod-range-needs-vpc-native", "API: NodeNetworkConfig.podRange", "A pool's own pod range needs a VPC-native cluster.", func(r check.Report, n *NodeNetworkConfig) {
			if c := check.Parent[Cluster](r); c != nil && c.NetworkingMode == NetworkingModeRoutes {
				r.Forbid("/networking_mode", "has no effect, since networking_mode is ROUTES",
					check.If("pod_range", n.PodRange != ""), check.If("create_pod_range", model.Value(n.CreatePodRange) && n.PodRange == ""))
			}
		}).AtCreation().Warns(),
	}
}
