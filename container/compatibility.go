package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Rules on settings that are each valid, but of which GKE cannot make a working cluster.

// checkCgroup refuses cgroup v1 on nodes that are sure to run a version without it.
func checkCgroup(r check.Report, n *NodeConfig, version string, reads ...string) {
	if n == nil || model.Value(n.LinuxNodeConfig).CgroupMode != CgroupModeV1 {
		return
	}
	if slices.Compare(parseVersion(strings.TrimSuffix(version, ".")), []int{1, 35}) >= 0 {
		r.Conflict("node_config.linux_node_config.cgroup_mode", "must be CGROUP_MODE_V2 from GKE 1.35, got CGROUP_MODE_V1 with %s", version).Reads(reads...)
	}
}

const needsLinux = "a cluster needs a Linux pool to run its system pods"

func checkLinuxPool(r check.Report, c *Cluster) {
	isLinux := func(p NodePool) bool { return p.NodeConfig == nil || !p.NodeConfig.windows() }
	if len(c.NodePools) > 0 && !slices.ContainsFunc(c.NodePools, isLinux) && !c.autopilot() {
		r.Missing("node_pools", "has only Windows pools; "+needsLinux).Reads("enable_autopilot", "node_pools[*].node_config.image_type")
	}
}

func checkLinuxDefaultPool(r check.Report, c *Cluster) {
	if len(c.NodePools) == 0 && c.NodeConfig != nil && c.NodeConfig.windows() {
		r.Conflict("node_config.image_type", "makes the only pool a Windows one; "+needsLinux).Reads("node_pools")
	}
}

// madeUpResources are words that people try as a resource type. The real ones are no closed list.
var madeUpResources = []string{"accelerator", "accelerators", "gpu", "gpus", "nvidia", "cpus", "vcpu", "vcpus", "cores", "mem", "ram"}

func compatibilityRules() []check.Rule {
	const cgroupSource, cgroupSummary = moduleRepo + "pull/2565", "From GKE 1.35 nodes do not use cgroup v1."
	return []check.Rule{
		check.On("cgroup-fits-version", cgroupSource, cgroupSummary, func(r check.Report, p *NodePool) {
			checkCgroup(r, p.NodeConfig, p.Version, "version")
		}),
		check.On("cgroup-fits-version", cgroupSource, cgroupSummary, func(r check.Report, p *NodePool) {
			// Only a pool that is created with its cluster is sure to start at the cluster's version.
			if c := check.Parent[Cluster](r); c != nil && r.Nested() && p.Version == "" {
				checkCgroup(r, p.NodeConfig, c.MinMasterVersion, "version", "/min_master_version")
			}
		}).AtCreation(),
		check.On("cgroup-fits-version", cgroupSource, cgroupSummary, func(r check.Report, c *Cluster) {
			checkCgroup(r, c.NodeConfig, cmp.Or(c.NodeVersion, c.MinMasterVersion), "node_version", "min_master_version")
		}).AtCreation(),
		check.On("windows-needs-linux-pool", "https://github.com/rancher/rancher/pull/32171", "A new cluster with Windows nodes has a Linux pool too.", checkLinuxPool).AtCreation(),
		check.On("windows-default-pool", "https://github.com/rancher/rancher/pull/32171", "A new cluster's default pool runs Linux.", checkLinuxDefaultPool).AtCreation().Warns(),
		check.On("resource-limit-type", providerRepo+"issues/11589", "A limit is on cpu, memory or a model of accelerator.", func(r check.Report, l *ResourceLimit) {
			if strings.Contains(l.ResourceType, "/") || slices.Contains(madeUpResources, strings.ToLower(l.ResourceType)) {
				r.Add(check.Invalid, "resource_type", "must be cpu, memory or a model of accelerator such as nvidia-l4, got %s", check.Quote(l.ResourceType))
			}
		}),
		check.On("dual-stack-has-subsetting", moduleRepo+"issues/1674", "A dual-stack cluster does not ask for L4 subsetting off, since GKE turns it on regardless.", func(r check.Report, c *Cluster) {
			if isFalse(c.EnableL4ILBSubsetting) && model.Value(c.IPAllocationPolicy).StackType == StackTypeIPv4IPv6 {
				r.Conflict("enable_l4_ilb_subsetting", "cannot be false with the stack type IPV4_IPV6, which turns it on; set it to true or leave it out").
					Reads("ip_allocation_policy.stack_type")
			}
		}).AtCreation(),
		check.On("surge-makes-progress", "Terraform provider: container_node_pool upgrade_settings", "A surge upgrade may add a node or take one away.", func(r check.Report, u *UpgradeSettings) {
			isZero := func(nodes *int32) bool { return nodes != nil && *nodes == 0 }
			if u.Strategy == UpgradeStrategySurge && isZero(u.MaxSurge) && isZero(u.MaxUnavailable) {
				r.OutOfRange("max_surge", "should be at least 1 while max_unavailable is 0, or an upgrade can replace no node").Reads("strategy", "max_unavailable")
			}
		}).AtCreation().Warns(),
	}
}
