package container

import (
	"cmp"
	"math/bits"
	"path"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
)

// IPAllocationPolicy gives a VPC-native cluster its ranges. Each is either an existing secondary
// range of the subnetwork, by name, or a block for GKE to create: "10.4.0.0/14", or just "/14".
type IPAllocationPolicy struct {
	ClusterSecondaryRangeName  string `json:"cluster_secondary_range_name,omitzero" validate:"name,max=63" spec:"filled,immutable"`
	ServicesSecondaryRangeName string `json:"services_secondary_range_name,omitzero" validate:"name,max=63" spec:"filled,immutable"`
	ClusterIPv4CIDRBlock       string `json:"cluster_ipv4_cidr_block,omitzero" validate:"range=size" spec:"filled,immutable,form=range"`
	ServicesIPv4CIDRBlock      string `json:"services_ipv4_cidr_block,omitzero" validate:"range=size 16-28" spec:"filled,immutable,form=range"`

	StackType                  StackType                   `json:"stack_type,omitzero" validate:"oneof=STACK_TYPE_UNSPECIFIED IPV4 IPV4_IPV6" spec:"implied=IPV4"`
	PodCIDROverprovisionConfig *PodCIDROverprovisionConfig `json:"pod_cidr_overprovision_config,omitzero" spec:"immutable"`
	AutoIPAMConfig             *AutoIPAMConfig             `json:"auto_ipam_config,omitzero"`
	NetworkTierConfig          *NetworkTierConfig          `json:"network_tier_config,omitzero"`

	// CreateSubnetwork has GKE make a subnetwork for the cluster, which the three fields after it describe.
	CreateSubnetwork  *bool          `json:"create_subnetwork,omitzero" spec:"immutable,writeonly"`
	SubnetworkName    string         `json:"subnetwork_name,omitzero" validate:"name,max=63" spec:"immutable,writeonly"`
	NodeIPv4CIDRBlock string         `json:"node_ipv4_cidr_block,omitzero" validate:"range=size" spec:"immutable,writeonly,form=range"`
	IPv6AccessType    IPv6AccessType `json:"ipv6_access_type,omitzero" validate:"oneof=IPV6_ACCESS_TYPE_UNSPECIFIED INTERNAL EXTERNAL" spec:"immutable,writeonly"`

	// The additional ranges take further calls after the create.
	AdditionalPodRangesConfig *AdditionalPodRangesConfig `json:"additional_pod_ranges_config,omitzero"`
	AdditionalIPRangesConfigs []AdditionalIPRangesConfig `json:"additional_ip_ranges_configs,omitzero" spec:"unordered"`
}

// StackType is the IP families of pods and services.
type StackType string

// The stack types.
const (
	StackTypeIPv4     StackType = "IPV4"
	StackTypeIPv4IPv6 StackType = "IPV4_IPV6"
)

// IPv6AccessType says from where a subnetwork's IPv6 addresses can be reached.
type IPv6AccessType string

// The IPv6 access types.
const (
	IPv6AccessTypeInternal IPv6AccessType = "INTERNAL"
	IPv6AccessTypeExternal IPv6AccessType = "EXTERNAL"
)

// PodCIDROverprovisionConfig can stop each node from taking twice the addresses that its pods need.
type PodCIDROverprovisionConfig struct {
	Disabled bool `json:"disabled" wire:"disable"`
}

// AutoIPAMConfig lets GKE add ranges as the cluster grows.
type AutoIPAMConfig struct {
	Enabled bool `json:"enabled"`
}

// NetworkTierConfig sets the service tier of external addresses.
type NetworkTierConfig struct {
	NetworkTier NetworkTier `json:"network_tier,omitzero" validate:"required,oneof=NETWORK_TIER_UNSPECIFIED NETWORK_TIER_DEFAULT NETWORK_TIER_PREMIUM NETWORK_TIER_STANDARD" spec:"implied=NETWORK_TIER_DEFAULT"`
}

// NetworkTier is a network service tier.
type NetworkTier string

// The network tiers.
const (
	NetworkTierDefault  NetworkTier = "NETWORK_TIER_DEFAULT" // the project's
	NetworkTierPremium  NetworkTier = "NETWORK_TIER_PREMIUM"
	NetworkTierStandard NetworkTier = "NETWORK_TIER_STANDARD"
)

// AdditionalPodRangesConfig gives pods more secondary ranges of the cluster's own subnetwork.
type AdditionalPodRangesConfig struct {
	PodRangeNames []string `json:"pod_range_names,omitzero" validate:"dive,name,max=63" spec:"unordered"`
}

// AdditionalIPRangesConfig gives node pools another subnetwork.
type AdditionalIPRangesConfig struct {
	// Subnetwork is a name or a path.
	Subnetwork        string       `json:"subnetwork,omitzero" validate:"required" ref:"compute:regions/*/subnetworks"`
	PodIPv4RangeNames []string     `json:"pod_ipv4_range_names,omitzero" validate:"dive,name,max=63" spec:"unordered"`
	Status            SubnetStatus `json:"status,omitzero" validate:"oneof=STATUS_UNSPECIFIED ACTIVE DRAINING" spec:"implied=ACTIVE"`
}

// SubnetStatus says whether new pools may use an additional subnetwork.
type SubnetStatus string

// The statuses of an additional subnetwork.
const (
	SubnetStatusActive   SubnetStatus = "ACTIVE"
	SubnetStatusDraining SubnetStatus = "DRAINING"
)

// managedServicesRange is what Google gives a cluster that names no services range.
const managedServicesRange = "34.118.224.0/20"

// sameRange lets a size alone match any block of that size.
func sameRange(live, want string) bool {
	return strings.HasPrefix(want, "/") && strings.HasSuffix(live, want)
}

// madeByGKE tells a secondary range that GKE created, and named, from one that the user did.
func madeByGKE(rangeName string) bool {
	return strings.HasPrefix(rangeName, "gke-") && (strings.Contains(rangeName, "-pods-") || strings.Contains(rangeName, "-services-")) &&
		check.Only(rangeName[len(rangeName)-8:], check.Digits, "abcdef")
}

// dropReportedRanges keeps one of the two or three ways in which Google reports each range.
func dropReportedRanges(c *Cluster) {
	if c.NetworkingMode == NetworkingModeRoutes {
		c.IPAllocationPolicy, c.DefaultMaxPodsPerNode = nil, nil
	}
	policy := c.IPAllocationPolicy
	if policy == nil {
		return
	}
	c.ClusterIPv4CIDR = ""
	if model.Value(policy.CreateSubnetwork) {
		c.Subnetwork = "" // It goes with its cluster.
	} else {
		policy.SubnetworkName, policy.NodeIPv4CIDRBlock, policy.IPv6AccessType = "", "", ""
	}
	keepOne := func(name, block *string) {
		if madeByGKE(*name) {
			*name = ""
		} else if *name != "" || *block == managedServicesRange {
			*block = ""
		}
	}
	keepOne(&policy.ClusterSecondaryRangeName, &policy.ClusterIPv4CIDRBlock)
	keepOne(&policy.ServicesSecondaryRangeName, &policy.ServicesIPv4CIDRBlock)
}

// podRange returns the cluster's pod block, and the field that gives it.
func (c *Cluster) podRange() check.Range {
	if block := model.Value(c.IPAllocationPolicy).ClusterIPv4CIDRBlock; block != "" {
		return check.Range{Field: "ip_allocation_policy.cluster_ipv4_cidr_block", What: "the pod range", CIDR: block}
	}
	return check.Range{Field: "cluster_ipv4_cidr", What: "the pod range", CIDR: c.ClusterIPv4CIDR}
}

// podAddresses is the least that the first nodes take from the cluster's pod range, and their number.
func (c *Cluster) podAddresses() (addresses, nodes int64) {
	zones := len(allZones(c.NodeLocations, c.Location))
	if zones == 0 && c.Location != "" {
		zones = 3 // GKE picks three zones of a region.
	}
	overprovision := model.Value(c.IPAllocationPolicy).PodCIDROverprovisionConfig
	add := func(count int32, zones int, maxPods int64, overprovision *PodCIDROverprovisionConfig) {
		perNode := cmp.Or(maxPods, model.Value(c.DefaultMaxPodsPerNode), 110)
		if !model.Value(overprovision).Disabled {
			perNode *= 2
		}
		n := int64(count) * int64(max(zones, 1))
		nodes += n
		addresses += n << bits.Len64(uint64(perNode-1)) //nolint:gosec // A count below 1 is refused by its tag.
	}
	if len(c.NodePools) == 0 {
		add(model.Value(c.InitialNodeCount), zones, 0, overprovision)
	}
	for i := range c.NodePools {
		pool := &c.NodePools[i]
		if network := model.Value(pool.NetworkConfig); network.PodRange == "" && !model.Value(network.CreatePodRange) {
			add(pool.size(), cmp.Or(len(pool.NodeLocations), zones), model.Value(pool.MaxPodsPerNode), cmp.Or(network.PodCIDROverprovisionConfig, overprovision))
		}
	}
	return addresses, nodes
}

func rangeRules() []check.Rule {
	return []check.Rule{
		check.On("one-pod-range", "API: IPAllocationPolicy.clusterIpv4CidrBlock", "The pod range is given in cluster_ipv4_cidr or in the allocation policy, not both.", func(r check.Report, c *Cluster) {
			policy := model.Value(c.IPAllocationPolicy)
			r.Exclusive(check.If("ip_allocation_policy.cluster_ipv4_cidr_block", policy.ClusterIPv4CIDRBlock != ""), check.If("cluster_ipv4_cidr", c.ClusterIPv4CIDR != ""))
		}).AtCreation(),
		check.On("range-name-or-block", "Terraform provider: ip_allocation_policy conflicts", "A range is given by name or as a block, not both.", func(r check.Report, p *IPAllocationPolicy) {
			r.Exclusive(check.If("cluster_secondary_range_name", p.ClusterSecondaryRangeName != ""), check.If("cluster_ipv4_cidr_block", p.ClusterIPv4CIDRBlock != ""))
			r.Exclusive(check.If("services_secondary_range_name", p.ServicesSecondaryRangeName != ""), check.If("services_ipv4_cidr_block", p.ServicesIPv4CIDRBlock != ""))
		}).AtCreation().Warns(),
		check.On("range-name-or-block", "Terraform provider: ip_allocation_policy conflicts", "A range is given by name or as a block, not both.", func(r check.Report, c *Cluster) {
			policy := model.Value(c.IPAllocationPolicy)
			r.Exclusive(check.If("ip_allocation_policy.cluster_secondary_range_name", policy.ClusterSecondaryRangeName != ""), check.If("cluster_ipv4_cidr", c.ClusterIPv4CIDR != ""))
		}).AtCreation().Warns(),
		check.On("range-names-differ", "https://github.com/gruntwork-io/terraform-google-gke/issues/118", "Pods and services use different secondary ranges.", func(r check.Report, p *IPAllocationPolicy) {
			if p.ClusterSecondaryRangeName != "" && p.ClusterSecondaryRangeName == p.ServicesSecondaryRangeName {
				r.Conflict("services_secondary_range_name", "must differ from the pods' range, but both are %s", check.Quote(p.ClusterSecondaryRangeName)).Reads("cluster_secondary_range_name")
			}
		}),
		check.On("additional-subnetworks-differ", "API: IPAllocationPolicy.additionalIpRangesConfigs", "Each pod range of an additional subnetwork is listed once.", func(r check.Report, p *IPAllocationPolicy) {
			seen := map[[2]string]int{}
			for i, extra := range p.AdditionalIPRangesConfigs {
				for _, name := range extra.PodIPv4RangeNames {
					key := [2]string{path.Base(extra.Subnetwork), name}
					if earlier, ok := seen[key]; ok && earlier != i {
						const list = "additional_ip_ranges_configs"
						r.Add(check.Duplicate, fieldpath.Index(list, i)+".subnetwork", "must be listed once, got %s twice with the range %s", check.Quote(key[0]), check.Quote(name)).
							Reads(fieldpath.Index(list, i)+".pod_ipv4_range_names[*]", fieldpath.Index(list, earlier)+".subnetwork")
					}
					seen[key] = i
				}
			}
		}).Warns(),
		check.On("ranges-disjoint", "API: PrivateClusterConfig.masterIpv4CidrBlock", "The pod, service, control plane and new pool ranges do not overlap.", func(r check.Report, c *Cluster) {
			ranges := []check.Range{
				c.podRange(),
				{Field: "ip_allocation_policy.services_ipv4_cidr_block", What: "the services range", CIDR: model.Value(c.IPAllocationPolicy).ServicesIPv4CIDRBlock},
				{Field: "private_cluster_config.master_ipv4_cidr_block", What: "the control plane range", CIDR: model.Value(c.PrivateClusterConfig).MasterIPv4CIDRBlock},
			}
			for i := range c.NodePools {
				if network := c.NodePools[i].NetworkConfig; network != nil && model.Value(network.CreatePodRange) {
					ranges = append(ranges, check.Range{Field: fieldpath.Index("node_pools", i) + ".network_config.pod_ipv4_cidr_block", What: "another pool's range", CIDR: network.PodIPv4CIDRBlock})
				}
			}
			r.Disjoint(ranges...)
		}),
		check.On("pod-range-holds-nodes", "https://github.com/gruntwork-io/terraform-google-gke/issues/62", "The pod range has a block for each of the first nodes.", func(r check.Report, c *Cluster) {
			pods := c.podRange()
			_, size := check.ParseRange(pods.CIDR)
			if size < 0 || size > 32 || c.autopilot() || model.Value(model.Value(c.IPAllocationPolicy).AutoIPAMConfig).Enabled {
				return
			}
			if addresses, nodes := c.podAddresses(); addresses > 1<<(32-size) {
				r.OutOfRange(pods.Field, "must be a /%d or larger to give each of %d nodes its block of pod addresses, got %s; or lower the pods per node",
					max(0, 32-bits.Len64(uint64(addresses-1))), nodes, pods.CIDR). //nolint:gosec // It is positive here.
					Reads("location", "node_locations", "initial_node_count", "default_max_pods_per_node", "enable_autopilot",
						"ip_allocation_policy.pod_cidr_overprovision_config.disabled", "node_pools[*].node_count", "node_pools[*].initial_node_count",
						"node_pools[*].max_pods_per_node", "node_pools[*].node_locations", "node_pools[*].network_config", "node_pools[*].network_config.pod_range")
			}
		}).AtCreation(),
		check.On("pod-range-size", "https://github.com/rancher/rancher/issues/36254", "A pod range that GKE creates is a /21 or larger.", func(r check.Report, c *Cluster) {
			pods := c.podRange()
			if _, size := check.ParseRange(pods.CIDR); size > 21 {
				r.OutOfRange(pods.Field, "must be a /21 or larger, got %s; for a smaller one, name a secondary range", pods.CIDR)
			}
		}).AtCreation(),
	}
}
