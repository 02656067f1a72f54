package container

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/model"
)

// WithNodeCount sets the size, in each zone, of a pool or of a new cluster's default pool.
// It does not stop a live pool's autoscaler; see [WithoutAutoscaling].
func WithNodeCount(count int32) Option {
	return eitherOption{func(c *Cluster) { c.InitialNodeCount = new(count) }, func(p *NodePool) { p.NodeCount = new(count) }}
}

// WithAutoscaling resizes a pool between two sizes for each zone.
func WithAutoscaling(minNodes, maxNodes int32) NodePoolOption {
	return autoscaling(NodePoolAutoscaling{MinNodeCount: &minNodes, MaxNodeCount: &maxNodes})
}

// WithTotalAutoscaling resizes a pool between two sizes for all its zones together.
func WithTotalAutoscaling(minNodes, maxNodes int32) NodePoolOption {
	return autoscaling(NodePoolAutoscaling{TotalMinNodeCount: &minNodes, TotalMaxNodeCount: &maxNodes})
}

func autoscaling(limits NodePoolAutoscaling) NodePoolOption {
	if !limits.on() {
		// Zeros alone would mean "off". With a policy they are reported as the missing limits that they are.
		limits.LocationPolicy = LocationPolicyBalanced
	}
	return poolOption(func(p *NodePool) { p.Autoscaling = model.Clone(&limits) })
}

// WithoutAutoscaling turns a pool's autoscaler off.
func WithoutAutoscaling() NodePoolOption {
	return poolOption(func(p *NodePool) { p.Autoscaling = &NodePoolAutoscaling{} })
}

// WithSurgeUpgrades sets how many extra nodes, and how many missing ones, an upgrade may have in each zone.
func WithSurgeUpgrades(maxSurge, maxUnavailable int32) NodePoolOption {
	return poolOption(func(p *NodePool) {
		p.UpgradeSettings = &UpgradeSettings{Strategy: UpgradeStrategySurge, MaxSurge: new(maxSurge), MaxUnavailable: new(maxUnavailable)}
	})
}

// WithVersion sets a cluster's lowest control plane version, or pins a pool's version.
func WithVersion(version string) Option {
	return eitherOption{func(c *Cluster) { c.MinMasterVersion = version }, func(p *NodePool) { p.Version = version }}
}

// WithZones sets the zones that nodes run in.
func WithZones(zones ...string) Option {
	return eitherOption{
		func(c *Cluster) { c.NodeLocations = slices.Clone(zones) },
		func(p *NodePool) { p.NodeLocations = slices.Clone(zones) },
	}
}

// WithSubnetwork sets a cluster's subnetwork, or picks one of the cluster's for a pool, by name or path.
func WithSubnetwork(subnetwork string) Option {
	return eitherOption{
		func(c *Cluster) { c.Subnetwork = subnetwork },
		func(p *NodePool) { model.Ensure(&p.NetworkConfig).Subnetwork = subnetwork },
	}
}

// WithPrivateNodes says whether nodes go without an external address.
func WithPrivateNodes(on bool) Option {
	return eitherOption{
		func(c *Cluster) { model.Ensure(&c.PrivateClusterConfig).EnablePrivateNodes = new(on) },
		func(p *NodePool) { model.Ensure(&p.NetworkConfig).EnablePrivateNodes = new(on) },
	}
}

// WithMaxPodsPerNode sets a pool's limit on pods, or a cluster's default for it.
func WithMaxPodsPerNode(pods int64) Option {
	return eitherOption{func(c *Cluster) { c.DefaultMaxPodsPerNode = new(pods) }, func(p *NodePool) { p.MaxPodsPerNode = new(pods) }}
}

// WithMachineType sets the nodes' machine type.
func WithMachineType(machineType string) Option {
	return nodeOption(func(n *NodeConfig) { n.MachineType = machineType })
}

// WithBootDisk sets the type and size of the nodes' boot disks.
func WithBootDisk(diskType string, sizeGB int32) Option {
	return nodeOption(func(n *NodeConfig) { n.DiskType, n.DiskSizeGB = diskType, new(sizeGB) })
}

// WithSpot says whether the nodes are Spot VMs.
func WithSpot(on bool) Option { return nodeOption(func(n *NodeConfig) { n.Spot = new(on) }) }

// WithGPUs attaches GPUs of one type to each node, and has GKE install their default driver.
func WithGPUs(gpuType string, count int64) Option {
	return nodeOption(func(n *NodeConfig) {
		n.GuestAccelerators = []GuestAccelerator{{
			Type: gpuType, Count: new(count),
			GPUDriverInstallationConfig: &GPUDriverInstallationConfig{GPUDriverVersion: GPUDriverVersionDefault},
		}}
	})
}

// WithWindows runs the nodes on a release of Windows Server.
func WithWindows(version OSVersion) Option {
	return nodeOption(func(n *NodeConfig) {
		n.ImageType, n.WindowsNodeConfig = "WINDOWS_LTSC_CONTAINERD", &WindowsNodeConfig{OSVersion: version}
	})
}

// WithServiceAccount runs the nodes as a service account, with the cloud-platform scope so that its
// roles alone decide what they can do.
func WithServiceAccount(email string) Option {
	return nodeOption(func(n *NodeConfig) { n.ServiceAccount, n.OAuthScopes = email, []string{scopePrefix + "cloud-platform"} })
}

// WithNodeLabels adds Kubernetes labels to the nodes.
func WithNodeLabels(labels map[string]string) Option {
	return nodeOption(func(n *NodeConfig) { model.MergeInto(&n.Labels, labels) })
}

// WithTaint adds a taint to the nodes, in place of any with the same key and effect.
func WithTaint(key, value string, effect TaintEffect) Option {
	return nodeOption(func(n *NodeConfig) {
		others := slices.DeleteFunc(n.Taints, func(t Taint) bool { return t.Key == key && t.Effect == effect })
		n.Taints = append(others, Taint{Key: key, Value: value, Effect: effect})
	})
}

// WithNetworkTags sets the nodes' network tags. With none, it removes those that they have.
func WithNetworkTags(tags ...string) Option {
	return nodeOption(func(n *NodeConfig) { n.Tags = append([]string{}, tags...) })
}
