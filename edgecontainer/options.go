package edgecontainer

import (
	"slices"
	"time"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
)

// ClusterOption configures [NewCluster].
type ClusterOption interface{ applyCluster(*Cluster) }

// NodePoolOption configures [NewNodePool].
type NodePoolOption interface{ applyNodePool(*NodePool) }

// VPNConnectionOption configures [NewVPNConnection].
type VPNConnectionOption interface{ applyVPNConnection(*VPNConnection) }

// MachineOption suits both resources that run on machines: a cluster's control plane, and a node pool.
type MachineOption interface {
	ClusterOption
	NodePoolOption
}

// Option suits every resource of this package.
type Option interface {
	MachineOption
	VPNConnectionOption
}

type (
	clusterOption func(*Cluster)
	poolOption    func(*NodePool)
	vpnOption     func(*VPNConnection)
	// anyOption sets a field that all three models have under one name.
	anyOption     func(resource any)
	machineOption struct {
		clusterOption
		poolOption
	}
)

func (o clusterOption) applyCluster(c *Cluster)         { o(c) }
func (o poolOption) applyNodePool(p *NodePool)          { o(p) }
func (o vpnOption) applyVPNConnection(v *VPNConnection) { o(v) }
func (o anyOption) applyCluster(c *Cluster)             { o(c) }
func (o anyOption) applyNodePool(p *NodePool)           { o(p) }
func (o anyOption) applyVPNConnection(v *VPNConnection) { o(v) }

// WithProject sets the project. Without it, the config's is used.
func WithProject(project string) Option {
	return anyOption(func(r any) { *model.At[string](r, "project") = project })
}

// WithLabels adds resource labels.
func WithLabels(labels map[string]string) Option {
	return anyOption(func(r any) { model.MergeInto(model.At[map[string]string](r, "labels"), labels) })
}

// WithDeletionPolicy says what a delete may do.
func WithDeletionPolicy(policy gcpspec.DeletionPolicy) Option {
	return anyOption(func(r any) { *model.At[gcpspec.DeletionPolicy](r, "deletion_policy") = policy })
}

// WithTimeouts limits how long the verbs work on the resource.
func WithTimeouts(timeouts gcpspec.Timeouts) Option {
	return anyOption(func(r any) { *model.At[*gcpspec.Timeouts](r, "timeouts") = new(timeouts) })
}

// WithKMSKey encrypts the disks of a control plane or a pool with a Cloud KMS key, given by full name.
func WithKMSKey(key string) MachineOption {
	return machineOption{
		func(c *Cluster) { c.ControlPlaneEncryption = &Encryption{KMSKey: key} },
		func(p *NodePool) { p.LocalDiskEncryption = &Encryption{KMSKey: key} },
	}
}

// WithMachineFilter picks the machines of a local control plane or a pool, as in "name=rack-1".
func WithMachineFilter(filter string) MachineOption {
	return machineOption{
		func(c *Cluster) { model.Ensure(&model.Ensure(&c.ControlPlane).Local).MachineFilter = filter },
		func(p *NodePool) { p.MachineFilter = filter },
	}
}

// WithFleet registers the cluster with the fleet of a host project, given as "projects/123456789012".
func WithFleet(project string) ClusterOption {
	return clusterOption(func(c *Cluster) { c.Fleet = &Fleet{Project: project} })
}

// WithAdmin makes a Google account the cluster's administrator.
func WithAdmin(username string) ClusterOption {
	return clusterOption(func(c *Cluster) { c.Authorization = &Authorization{AdminUsers: &AdminUser{Username: username}} })
}

// WithNetworking sets the IPv4 blocks for pods and for services.
func WithNetworking(pods, services string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		n := model.Ensure(&c.Networking)
		n.ClusterIPv4CIDRBlocks, n.ServicesIPv4CIDRBlocks = []string{pods}, []string{services}
	})
}

// WithDualStack adds IPv6 blocks for pods and for services.
func WithDualStack(pods, services string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		n := model.Ensure(&c.Networking)
		n.ClusterIPv6CIDRBlocks, n.ServicesIPv6CIDRBlocks = []string{pods}, []string{services}
	})
}

// WithLocalControlPlane runs the control plane on 1 or 3 machines of an edge zone.
func WithLocalControlPlane(nodeLocation string, nodeCount int32) ClusterOption {
	return clusterOption(func(c *Cluster) {
		local := model.Ensure(&model.Ensure(&c.ControlPlane).Local)
		local.NodeLocation, local.NodeCount, c.ControlPlane.Remote = nodeLocation, new(nodeCount), nil
	})
}

// WithRemoteControlPlane runs the control plane in Google Cloud. The edge zone may be "".
func WithRemoteControlPlane(nodeLocation string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		c.ControlPlane = &ControlPlane{Remote: &RemoteControlPlane{NodeLocation: nodeLocation}}
	})
}

// WithLoadBalancerPools sets the addresses for external load balancers.
func WithLoadBalancerPools(pools ...string) ClusterOption {
	return clusterOption(func(c *Cluster) { c.ExternalLoadBalancerIPv4AddressPools = slices.Clone(pools) })
}

// WithReleaseChannel says whether Google upgrades the cluster by itself.
func WithReleaseChannel(channel ReleaseChannel) ClusterOption {
	return clusterOption(func(c *Cluster) { c.ReleaseChannel = channel })
}

// WithVersion sets the cluster's target version.
func WithVersion(version string) ClusterOption {
	return clusterOption(func(c *Cluster) { c.TargetVersion = version })
}

func timeWindow(start, end time.Time) *TimeWindow {
	return &TimeWindow{StartTime: start.Format(time.RFC3339), EndTime: end.Format(time.RFC3339)}
}

// WithMaintenanceWindow allows maintenance from start to end, and again by an RFC 5545 recurrence.
func WithMaintenanceWindow(start, end time.Time, recurrence string) ClusterOption {
	return clusterOption(func(c *Cluster) {
		model.Ensure(&c.MaintenancePolicy).Window = &MaintenanceWindow{
			RecurringWindow: &RecurringWindow{Window: timeWindow(start, end), Recurrence: recurrence},
		}
	})
}

// WithMaintenanceExclusion adds a stretch without maintenance, in place of any with the same id.
func WithMaintenanceExclusion(id string, start, end time.Time) ClusterOption {
	return clusterOption(func(c *Cluster) {
		policy := model.Ensure(&c.MaintenancePolicy)
		others := slices.DeleteFunc(policy.MaintenanceExclusions, func(e MaintenanceExclusion) bool { return e.ID == id })
		policy.MaintenanceExclusions = append(others, MaintenanceExclusion{ID: id, Window: timeWindow(start, end)})
	})
}

// WithNodes gives a pool its edge zone and its number of machines.
func WithNodes(nodeLocation string, nodeCount int32) NodePoolOption {
	return poolOption(func(p *NodePool) { p.NodeLocation, p.NodeCount = nodeLocation, new(nodeCount) })
}

// WithNodeLabels adds Kubernetes labels to a pool's nodes.
func WithNodeLabels(labels map[string]string) NodePoolOption {
	return poolOption(func(p *NodePool) { model.MergeInto(&model.Ensure(&p.NodeConfig).Labels, labels) })
}

// WithVPC connects to the named VPC network.
func WithVPC(network string) VPNConnectionOption {
	return vpnOption(func(v *VPNConnection) { v.VPC = network })
}

// WithVPCProject says that the VPC network is in another project than the cluster.
func WithVPCProject(project string) VPNConnectionOption {
	return vpnOption(func(v *VPNConnection) { v.VPCProject = &VPCProject{ProjectID: project} })
}

// WithNATGatewayIP gives the public address of a cluster that is behind NAT.
func WithNATGatewayIP(address string) VPNConnectionOption {
	return vpnOption(func(v *VPNConnection) { v.NATGatewayIP = address })
}

// WithHighAvailability says whether the connection is redundant on the cluster's side.
func WithHighAvailability(on bool) VPNConnectionOption {
	return vpnOption(func(v *VPNConnection) { v.EnableHighAvailability = new(on) })
}
