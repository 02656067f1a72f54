package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// NetworkingMode says how pods get their addresses.
type NetworkingMode string

// The networking modes.
const (
	NetworkingModeVPCNative NetworkingMode = "VPC_NATIVE" // from alias ranges of the subnetwork
	NetworkingModeRoutes    NetworkingMode = "ROUTES"     // by a route for each node
)

// DatapathProvider is what moves packets on the nodes.
type DatapathProvider string

// The datapath providers.
const (
	DatapathProviderLegacy   DatapathProvider = "LEGACY_DATAPATH"   // kube-proxy
	DatapathProviderAdvanced DatapathProvider = "ADVANCED_DATAPATH" // Dataplane V2

	// During a migration new nodes get the named datapath, and existing ones keep theirs.
	DatapathProviderMigrateToLegacy   DatapathProvider = "MIGRATE_TO_LEGACY_DATAPATH"
	DatapathProviderMigrateToAdvanced DatapathProvider = "MIGRATE_TO_ADVANCED_DATAPATH"
)

// destination is the datapath that a migration ends with, and any other as it is.
func (p DatapathProvider) destination() DatapathProvider {
	return DatapathProvider(strings.TrimPrefix(string(p), "MIGRATE_TO_"))
}

// sameDatapath takes a migration, begun or ended, for its destination.
func sameDatapath(live, want string) bool {
	return DatapathProvider(live).destination() == DatapathProvider(want).destination()
}

// DataplaneOptimizationMode tunes Dataplane V2.
type DataplaneOptimizationMode string

// The optimization modes.
const (
	DataplaneOptimizationModeDisabled       DataplaneOptimizationMode = "DISABLED"
	DataplaneOptimizationModeScaleOptimized DataplaneOptimizationMode = "SCALE_OPTIMIZED" // for very large clusters
)

// NetworkSuite is a tier of networking features.
type NetworkSuite string

// The network suites. Only the first is free.
const (
	NetworkSuiteEssentials NetworkSuite = "NETWORK_SUITE_ESSENTIALS"
	NetworkSuiteStandard   NetworkSuite = "NETWORK_SUITE_STANDARD"
	NetworkSuiteEnterprise NetworkSuite = "NETWORK_SUITE_ENTERPRISE"
)

// AmbientNetworkingConfig switches ambient networking, a mesh without sidecars.
type AmbientNetworkingConfig struct {
	Enabled bool `json:"enabled"`
}

// GranularNATConfig switches GKE's Granular NAT feature.
type GranularNATConfig struct {
	Enabled bool `json:"enabled"`
}

// InTransitEncryption says whether traffic between nodes is encrypted with WireGuard.
type InTransitEncryption string

// The settings for encryption in transit.
const (
	InTransitEncryptionDisabled             InTransitEncryption = "IN_TRANSIT_ENCRYPTION_DISABLED"
	InTransitEncryptionInterNodeTransparent InTransitEncryption = "IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT"
)

// PrivateIPv6GoogleAccess says in which directions pods and Google's services talk over IPv6.
type PrivateIPv6GoogleAccess string

// The settings for private IPv6 access.
const (
	PrivateIPv6GoogleAccessDisabled      PrivateIPv6GoogleAccess = "PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED"
	PrivateIPv6GoogleAccessToGoogle      PrivateIPv6GoogleAccess = "PRIVATE_IPV6_GOOGLE_ACCESS_TO_GOOGLE"
	PrivateIPv6GoogleAccessBidirectional PrivateIPv6GoogleAccess = "PRIVATE_IPV6_GOOGLE_ACCESS_BIDIRECTIONAL"
)

// NetworkPolicy enforces Kubernetes network policies on the nodes. Changing it recreates them.
type NetworkPolicy struct {
	Enabled  bool                  `json:"enabled"`
	Provider NetworkPolicyProvider `json:"provider,omitzero" validate:"oneof=PROVIDER_UNSPECIFIED CALICO" spec:"implied=CALICO"`
}

// NetworkPolicyProvider is what enforces network policies.
type NetworkPolicyProvider string

// NetworkPolicyProviderCalico is the only provider.
const NetworkPolicyProviderCalico NetworkPolicyProvider = "CALICO"

// DefaultSNATStatus stops nodes from masquerading pod traffic, as privately used public ranges need.
type DefaultSNATStatus struct {
	Disabled bool `json:"disabled"`
}

// GatewayAPIConfig installs the Gateway API and its controller.
type GatewayAPIConfig struct {
	Channel GatewayAPIChannel `json:"channel,omitzero" validate:"required,oneof=CHANNEL_UNSPECIFIED CHANNEL_DISABLED CHANNEL_EXPERIMENTAL CHANNEL_STANDARD" spec:"implied=CHANNEL_DISABLED"`
}

// GatewayAPIChannel is a set of Gateway API definitions.
type GatewayAPIChannel string

// The Gateway API channels.
const (
	GatewayAPIChannelDisabled     GatewayAPIChannel = "CHANNEL_DISABLED"
	GatewayAPIChannelExperimental GatewayAPIChannel = "CHANNEL_EXPERIMENTAL"
	GatewayAPIChannelStandard     GatewayAPIChannel = "CHANNEL_STANDARD"
)

// ServiceExternalIPsConfig admits Services that set externalIPs.
type ServiceExternalIPsConfig struct {
	Enabled bool `json:"enabled"`
}

// NetworkPerformanceConfig raises the nodes' egress bandwidth.
type NetworkPerformanceConfig struct {
	TotalEgressBandwidthTier BandwidthTier `json:"total_egress_bandwidth_tier,omitzero" validate:"required,oneof=TIER_UNSPECIFIED TIER_1" spec:"implied=TIER_UNSPECIFIED"`
}

// BandwidthTier is a level of egress bandwidth.
type BandwidthTier string

// The bandwidth tiers.
const (
	BandwidthTierUnspecified BandwidthTier = "TIER_UNSPECIFIED" // the machine type's normal bandwidth
	BandwidthTier1           BandwidthTier = "TIER_1"
)

func zone(value, _ string) string {
	return check.Must(check.IsName(value) && ref.IsZone(value), "must be a zone name, such as us-central1-a")
}

// encodeNetworking maps the networking mode, and adds a zonal cluster's own zone to its others.
func encodeNetworking(c *Cluster, object wire.Object, id ref.ID) {
	// As in Terraform, a pod range given in the way of routes-based clusters asks for one.
	impliesRoutes := c.NetworkingMode == "" && c.ClusterIPv4CIDR != "" && c.IPAllocationPolicy == nil && !c.autopilot()
	if c.NetworkingMode == NetworkingModeRoutes || impliesRoutes {
		wire.Set(object, "ipAllocationPolicy.useRoutes", true)
	} else if c.IPAllocationPolicy != nil {
		wire.Set(object, "ipAllocationPolicy.useIpAliases", true)
	}
	if len(c.NodeLocations) > 0 {
		object["locations"] = wire.Strings(allZones(c.NodeLocations, id.Location))
	}
}

func decodeNetworking(c *Cluster, object wire.Object) {
	// The top-level names are bare, and so lose the host project of a Shared VPC.
	c.Network = cmp.Or(wire.As[string](object, "networkConfig.network"), c.Network)
	c.Subnetwork = cmp.Or(wire.As[string](object, "networkConfig.subnetwork"), c.Subnetwork)
	if wire.As[bool](object, "ipAllocationPolicy.useIpAliases") {
		c.NetworkingMode = NetworkingModeVPCNative
	} else if wire.As[bool](object, "ipAllocationPolicy.useRoutes") || (c.SelfLink != "" && c.ClusterIPv4CIDR != "") {
		c.NetworkingMode = NetworkingModeRoutes
	}
}

// keepSubsetting leaves L4 subsetting on in a dual-stack cluster, where GKE turns it on by itself.
func keepSubsetting(live, merged *Cluster) {
	if model.Value(live.EnableL4ILBSubsetting) && model.Value(merged.IPAllocationPolicy).StackType == StackTypeIPv4IPv6 {
		merged.EnableL4ILBSubsetting = live.EnableL4ILBSubsetting
	}
}

func allZones(nodeLocations []string, location string) []string {
	if ref.IsZone(location) && !slices.Contains(nodeLocations, location) {
		return append(slices.Clip(nodeLocations), location)
	}
	return nodeLocations
}

func checkZones(r check.Report, field string, zones []string, location, locationField string) {
	for i, zone := range zones {
		if region := ref.RegionOf(location); region != "" && ref.RegionOf(zone) != region {
			r.Conflict(fieldpath.Index(field, i), "must be a zone of the cluster's region %s, got %s", region, check.Quote(zone)).Reads(locationField)
		}
	}
}

func networkingRules() []check.Rule {
	return []check.Rule{
		check.On("zones-in-region", "gcloud: container clusters create --node-locations", "Nodes are in zones of the cluster's region.", func(r check.Report, c *Cluster) {
			checkZones(r, "node_locations", c.NodeLocations, c.Location, "location")
			checkZones(r, "cluster_autoscaling.auto_provisioning_locations", model.Value(c.ClusterAutoscaling).AutoProvisioningLocations, c.Location, "location")
		}),
		check.On("subnetwork-in-region", moduleRepo+"issues/467", "The subnetwork is in the cluster's region.", func(r check.Report, c *Cluster) {
			if in, region := ref.Parse(c.Subnetwork).Location, ref.RegionOf(c.Location); in != "" && region != "" && in != region {
				r.Conflict("subnetwork", "must be in the cluster's region %s, got %s", region, check.Quote(in)).Reads("location")
			}
		}),
		check.On("needs-vpc-native", moduleRepo+"issues/593", "Pod limits, private nodes, secondary ranges and Dataplane V2 need a VPC-native cluster.", func(r check.Report, c *Cluster) {
			if c.NetworkingMode != NetworkingModeRoutes {
				return
			}
			policy := model.Value(c.IPAllocationPolicy)
			r.Forbid("networking_mode", "needs a VPC-native cluster, but networking_mode is ROUTES",
				check.If("default_max_pods_per_node", model.Value(c.DefaultMaxPodsPerNode) > 0),
				check.If("private_cluster_config.enable_private_nodes", model.Value(model.Value(c.PrivateClusterConfig).EnablePrivateNodes)),
				check.If("datapath_provider", c.DatapathProvider == DatapathProviderAdvanced),
				check.If("ip_allocation_policy.cluster_secondary_range_name", policy.ClusterSecondaryRangeName != ""),
				check.If("ip_allocation_policy.services_secondary_range_name", policy.ServicesSecondaryRangeName != ""),
				check.If("ip_allocation_policy.stack_type", policy.StackType == StackTypeIPv4IPv6))
		}),
		check.On("needs-dataplane-v2", "https://github.com/ansible-collections/google.cloud/pull/567", "Dual stack, FQDN and Cilium policies, multi-networking and encryption in transit need Dataplane V2.", func(r check.Report, c *Cluster) {
			if c.DatapathProvider != DatapathProviderLegacy {
				return
			}
			r.Forbid("datapath_provider", "needs datapath_provider ADVANCED_DATAPATH, but it is LEGACY_DATAPATH",
				check.If("ip_allocation_policy.stack_type", model.Value(c.IPAllocationPolicy).StackType == StackTypeIPv4IPv6),
				check.If("enable_fqdn_network_policy", model.Value(c.EnableFQDNNetworkPolicy)),
				check.If("enable_cilium_clusterwide_network_policy", model.Value(c.EnableCiliumClusterwideNetworkPolicy)),
				check.If("enable_multi_networking", model.Value(c.EnableMultiNetworking)),
				check.If("in_transit_encryption_config", c.InTransitEncryptionConfig == InTransitEncryptionInterNodeTransparent))
		}),
		check.On("calico-not-with-dataplane-v2", "https://github.com/mondoohq/cnspec/pull/3903", "Dataplane V2 enforces policies itself and refuses Calico.", func(r check.Report, c *Cluster) {
			if c.DatapathProvider == DatapathProviderAdvanced && model.Value(c.NetworkPolicy).Enabled {
				r.Conflict("network_policy.enabled", "cannot be true with ADVANCED_DATAPATH, which enforces network policies without it").Reads("datapath_provider")
			}
		}),
		check.On("network-policy-needs-addon", providerRepo+"issues/860", "Network policy needs its add-on.", func(r check.Report, c *Cluster) {
			if model.Value(c.NetworkPolicy).Enabled && model.Value(model.Value(c.AddonsConfig).NetworkPolicyConfig).Disabled {
				r.Conflict("network_policy.enabled", "needs addons_config.network_policy_config, which is disabled").Reads("addons_config.network_policy_config.disabled")
			}
		}),
	}
}
