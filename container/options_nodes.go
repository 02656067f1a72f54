package container

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/model"
)

// WithNodeCount sets the size, in each zone, of a pool or of a new cluster's default pool.
func WithNodeCount(count int32) Option {
	return eitherOption{func(c *Cluster) { c.InitialNodeCount = new(count) }, func(p *NodePool) { p.NodeCount = new(count) }}
}

// WithAutoscaling resizes a pool between two sizes for each zone.
func WithAutoscaling(minNodes, maxNodes int32) NodePoolOption {
	return poolOption(func(p *NodePool) {
		p.Autoscaling = &NodePoolAutoscaling{MinNodeCount: new(minNodes), MaxNodeCount: new(maxNodes)}
	})
}

// WithTotalAutoscaling resizes a pool between two sizes for all its zones together.
func WithTotalAutoscaling(minNodes, maxNodes int32) NodePoolOption {
	return poolOption(func(p *NodePool) {
		p.Autoscaling = &NodePoolAutoscaling{TotalMinNodeCount: new(minNodes), TotalMaxNodeCount: new(maxNodes)}
	})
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

// WithPrivateNodes gives nodes no external address.
func WithPrivateNodes() Option {
	return eitherOption{
		func(c *Cluster) { model.Ensure(&c.PrivateClusterConfig).EnablePrivateNodes = new(true) },
		func(p *NodePool) { model.Ensure(&p.NetworkConfig).EnablePrivateNodes = new(true) },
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

// WithSpot runs the nodes on Spot VMs.
func WithSpot() Option { return nodeOption(func(n *NodeConfig) { n.Spot = new(true) }) }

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

// WithNetworkTags sets the nodes' network tags.
func WithNetworkTags(tags ...string) Option {
	return nodeOption(func(n *NodeConfig) { n.Tags = slices.Clone(tags) })
}
