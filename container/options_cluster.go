package container

import (
	"slices"
	"time"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// WithAutopilot has Google manage the nodes. [WithServiceAccount], [WithNetworkTags] and
// [WithPrivateNodes] still apply to them.
func WithAutopilot() ClusterOption {
	return clusterOption(func(c *Cluster) {
		c.EnableAutopilot = new(true)
		moveToAutopilot(c)
	})
}

// WithNodePool adds an inline pool, or configures further the one that already has the name.
func WithNodePool(name string, opts ...NodePoolOption) ClusterOption {
	if resource.HasNil(opts) {
		return nil // NewCluster reports it.
	}
	return clusterOption(func(c *Cluster) {
		if model.Value(c.RemoveDefaultNodePool) {
			// A cluster with inline pools never gets a default one.
			c.RemoveDefaultNodePool, c.InitialNodeCount = nil, nil
		}
		i := slices.IndexFunc(c.NodePools, func(p NodePool) bool { return p.Name == name })
		if i < 0 {
			i, c.NodePools = len(c.NodePools), append(c.NodePools, NodePool{Name: name})
		}
		for _, opt := range opts {
			opt.applyNodePool(&c.NodePools[i])
		}
	})
}

// WithoutDefaultNodePool leaves the cluster with no pool, for [NodePool] resources to fill.
// Beside [WithNodePool] it changes nothing.
func WithoutDefaultNodePool() ClusterOption {
	return clusterOption(func(c *Cluster) {
		if len(c.NodePools) == 0 {
			c.RemoveDefaultNodePool, c.InitialNodeCount = new(true), new(int32(1))
		}
	})
}

// WithAutoProvisioning lets GKE create pools, up to a total of cores and of GB of memory.
func WithAutoProvisioning(maxCPU, maxMemoryGB int64) ClusterOption {
	return clusterOption(func(c *Cluster) {
		scaling := model.Ensure(&c.ClusterAutoscaling)
		scaling.Enabled = new(true)
		scaling.ResourceLimits = []ResourceLimit{{ResourceType: "cpu", Maximum: new(maxCPU)}, {ResourceType: "memory", Maximum: new(maxMemoryGB)}}
	})
}

// WithDeletionProtection turns the protection, which is on by default, on or off.
func WithDeletionProtection(on bool) ClusterOption {
	return clusterOption(func(c *Cluster) { c.DeletionProtection = new(on) })
}

// WithReleaseChannel enrols the cluster in a release channel.
func WithReleaseChannel(channel Channel) ClusterOption {
	return clusterOption(func(c *Cluster) { c.ReleaseChannel = &ReleaseChannel{Channel: channel} })
}

// WithMaintenanceWindow allows upgrades from start to end, and again by an RFC 5545 recurrence.
func WithMaintenanceWindow(start, end time.Time, recurrence string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		model.Ensure(&c.MaintenancePolicy).RecurringWindow = &RecurringWindow{
			StartTime: start.Format(time.RFC3339), EndTime: end.Format(time.RFC3339), Recurrence: recurrence,
		}
	})
}

// WithMaintenanceExclusion holds some upgrades back for a time, in place of any exclusion with the same name.
// An empty scope holds all of them back.
func WithMaintenanceExclusion(name string, start, end time.Time, scope ExclusionScope) ClusterOption {
	return clusterOption(func(c *Cluster) {
		policy := model.Ensure(&c.MaintenancePolicy)
		others := slices.DeleteFunc(policy.MaintenanceExclusions, func(e MaintenanceExclusion) bool { return e.ExclusionName == name })
		exclusion := MaintenanceExclusion{ExclusionName: name, StartTime: start.Format(time.RFC3339), EndTime: end.Format(time.RFC3339)}
		if scope != "" {
			exclusion.ExclusionOptions = &ExclusionOptions{Scope: scope}
		}
		policy.MaintenanceExclusions = append(others, exclusion)
	})
}

// WithNetwork puts the cluster in a VPC network, given by name or path. See also [WithSubnetwork].
func WithNetwork(network string) ClusterOption {
	return clusterOption(func(c *Cluster) { c.Network = network })
}

// WithSecondaryRanges takes pod and service addresses from named ranges of the subnetwork.
// Services may be "" for Google's own range.
func WithSecondaryRanges(pods, services string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		policy := model.Ensure(&c.IPAllocationPolicy)
		policy.ClusterSecondaryRangeName, policy.ServicesSecondaryRangeName = pods, services
	})
}

// WithAdditionalIPRanges gives node pools another subnetwork, by name or path, with its ranges for pods.
func WithAdditionalIPRanges(subnetwork string, podRanges ...string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		policy := model.Ensure(&c.IPAllocationPolicy)
		others := slices.DeleteFunc(policy.AdditionalIPRangesConfigs, func(r AdditionalIPRangesConfig) bool { return r.Subnetwork == subnetwork })
		policy.AdditionalIPRangesConfigs = append(others, AdditionalIPRangesConfig{Subnetwork: subnetwork, PodIPv4RangeNames: slices.Clone(podRanges)})
	})
}

// WithDataplaneV2 uses the eBPF datapath, which enforces network policies by itself.
func WithDataplaneV2() ClusterOption {
	return clusterOption(func(c *Cluster) { c.DatapathProvider = DatapathProviderAdvanced })
}

// WithCloudDNS answers the cluster's queries with Cloud DNS. The VPC scope needs a domain; with the
// cluster scope, a domain that is not "" is published to the VPC in addition.
func WithCloudDNS(scope DNSScope, domain string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		c.DNSConfig = &DNSConfig{ClusterDNS: DNSProviderCloudDNS, ClusterDNSScope: scope}
		if scope == DNSScopeVPC {
			c.DNSConfig.ClusterDNSDomain = domain
		} else {
			c.DNSConfig.AdditiveVPCScopeDNSDomain = domain
		}
	})
}

// WithAuthorizedNetworks lets only the given CIDR blocks reach the control plane by IP.
// With no blocks it authorizes no network.
func WithAuthorizedNetworks(blocks ...string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		networks := model.Ensure(&c.MasterAuthorizedNetworksConfig)
		networks.CIDRBlocks = make([]CIDRBlock, len(blocks))
		for i, block := range blocks {
			networks.CIDRBlocks[i].CIDRBlock = block
		}
	})
}

// WithPrivateEndpointEnforcement says whether the authorized networks apply to the private endpoint too.
func WithPrivateEndpointEnforcement(on bool) ClusterOption {
	return clusterOption(func(c *Cluster) {
		model.Ensure(&c.MasterAuthorizedNetworksConfig).PrivateEndpointEnforcementEnabled = new(on)
	})
}

// WithDNSEndpoint says whether users can reach the control plane at its DNS endpoint.
func WithDNSEndpoint(on bool) ClusterOption {
	return clusterOption(func(c *Cluster) {
		model.Ensure(&model.Ensure(&c.ControlPlaneEndpointsConfig).DNSEndpointConfig).AllowExternalTraffic = new(on)
	})
}

// WithIPEndpoints says whether the control plane can be reached by IP at all. By default it can.
func WithIPEndpoints(on bool) ClusterOption {
	return clusterOption(func(c *Cluster) {
		model.Ensure(&c.ControlPlaneEndpointsConfig).IPEndpointsConfig = &IPEndpointsConfig{Enabled: new(on)}
	})
}

// WithWorkloadIdentity turns Workload Identity on, given the id of the cluster's project.
func WithWorkloadIdentity(projectID string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		c.WorkloadIdentityConfig = &WorkloadIdentityConfig{WorkloadPool: projectID + workloadPoolSuffix}
	})
}

// WithInsecureRBACBindings says whether roles may be bound to system:authenticated, and whether to
// system:unauthenticated and system:anonymous.
func WithInsecureRBACBindings(authenticated, unauthenticated bool) ClusterOption {
	return clusterOption(func(c *Cluster) {
		c.RBACBindingConfig = &RBACBindingConfig{
			EnableInsecureBindingSystemAuthenticated: new(authenticated), EnableInsecureBindingSystemUnauthenticated: new(unauthenticated),
		}
	})
}

// WithDatabaseEncryption encrypts Kubernetes Secrets with a Cloud KMS key, given by full name.
func WithDatabaseEncryption(key string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		c.DatabaseEncryption = &DatabaseEncryption{State: DatabaseEncryptionStateEncrypted, KeyName: key}
	})
}

// WithUserManagedKeys runs the control plane on your own authorities and keys.
func WithUserManagedKeys(keys UserManagedKeysConfig) ClusterOption {
	return clusterOption(func(c *Cluster) { c.UserManagedKeysConfig = model.Clone(&keys) })
}

// WithHPAProfile picks a preset of the horizontal pod autoscaler.
func WithHPAProfile(profile HPAProfile) ClusterOption {
	return clusterOption(func(c *Cluster) { c.PodAutoscaling = &PodAutoscaling{HPAProfile: profile} })
}

// WithParallelstoreCSIDriver says whether the driver for Parallelstore volumes is installed.
func WithParallelstoreCSIDriver(on bool) ClusterOption {
	return clusterOption(func(c *Cluster) {
		model.Ensure(&c.AddonsConfig).ParallelstoreCSIDriverConfig = &ParallelstoreCSIDriverConfig{Enabled: on}
	})
}

// WithLustreCSIDriver says whether the driver for Managed Lustre volumes is installed.
func WithLustreCSIDriver(on bool) ClusterOption {
	return clusterOption(func(c *Cluster) { model.Ensure(&model.Ensure(&c.AddonsConfig).LustreCSIDriverConfig).Enabled = on })
}

// WithLegacyLustrePort installs the Lustre driver, and says whether it uses port 6988.
func WithLegacyLustrePort(on bool) ClusterOption {
	return clusterOption(func(c *Cluster) {
		WithLustreCSIDriver(true).applyCluster(c)
		c.AddonsConfig.LustreCSIDriverConfig.EnableLegacyLustrePort = new(on)
	})
}

// WithFleet registers the cluster with the fleet of a host project, given by id or number.
func WithFleet(project string) ClusterOption {
	return clusterOption(func(c *Cluster) { model.Ensure(&c.Fleet).Project = project })
}
