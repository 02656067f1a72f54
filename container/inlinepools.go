package container

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/wire"
)

const defaultPoolName = "default-pool"

func (c *Cluster) describesDefaultPool() bool {
	return len(c.NodePools) == 0 && (c.NodeConfig != nil || c.NodeVersion != "" || model.Value(c.InitialNodeCount) > 0)
}

// mayStartEmpty reports whether the version may be one that GKE creates with no pool. Google does
// not say which those are, so the newest get the benefit of the doubt.
func (c *Cluster) mayStartEmpty() bool {
	return c.MinMasterVersion == "latest" || atLeastVersion(c.MinMasterVersion, "1.36")
}

// doomedPool returns the pool that remove_default_node_pool deletes, as a create makes it, or nil.
// Terraform's modules describe that pool inline.
func (c *Cluster) doomedPool() *NodePool {
	if !model.Value(c.RemoveDefaultNodePool) {
		return nil
	}
	if len(c.NodePools) == 0 {
		return &NodePool{Name: defaultPoolName, NodeConfig: c.NodeConfig, InitialNodeCount: c.InitialNodeCount}
	}
	if i := slices.IndexFunc(c.NodePools, func(p NodePool) bool { return p.Name == defaultPoolName }); i >= 0 {
		return &c.NodePools[i]
	}
	return nil
}

// listsPools reports whether the model has the whole list of the cluster's pools.
func (c *Cluster) listsPools() bool {
	return c.NodePools != nil && (len(c.NodePools) != 1 || c.doomedPool() == nil)
}

func (p *NodePool) autoprovisioned() bool {
	return model.Value(model.Value(p.Autoscaling).Autoprovisioned)
}

func poolID(cluster ref.ID, name string) ref.ID {
	return ref.ID{Project: cluster.Project, Location: cluster.Location, Parent: cluster.Name, Name: name}
}

// poolPart is how changes, calls and consents name one of a cluster's pools.
func poolPart(name string) string { return fieldpath.Key("node_pools", name) }

func deletePool(cluster ref.ID, name string, read wire.Object) kind.Call {
	call := resource.Def(nodePoolKind).DeleteCall(poolID(cluster, name), read)
	call.Part = poolPart(name)
	return call
}

func removeDefaultPool(cluster ref.ID, read wire.Object) kind.Call {
	call := deletePool(cluster, defaultPoolName, read)
	call.Fields = []string{"remove_default_node_pool"}
	return call
}

// makePoolsPortable leaves out GKE's own pools, and what the others inherit from the cluster.
func makePoolsPortable(c *Cluster) {
	c.NodePools = slices.DeleteFunc(c.NodePools, func(p NodePool) bool { return p.autoprovisioned() })
	if len(c.NodePools) == 0 {
		c.NodePools, c.InitialNodeCount, c.RemoveDefaultNodePool = nil, new(max(model.Value(c.InitialNodeCount), 1)), new(true)
		return
	}
	c.InitialNodeCount, c.RemoveDefaultNodePool = nil, nil
	zones := slices.Sorted(slices.Values(allZones(c.NodeLocations, c.Location)))
	for i := range c.NodePools {
		pool := &c.NodePools[i]
		makePoolPortable(pool)
		if pool.SelfLink == "" {
			continue
		}
		if slices.Equal(slices.Sorted(slices.Values(pool.NodeLocations)), zones) {
			pool.NodeLocations = nil
		}
		if c.NetworkingMode == NetworkingModeRoutes {
			pool.MaxPodsPerNode = nil
		}
		if network := pool.NetworkConfig; network != nil && network.PodRange == model.Value(c.IPAllocationPolicy).ClusterSecondaryRangeName {
			network.PodRange = ""
		}
		if network := pool.NetworkConfig; network != nil && network.Subnetwork == c.Subnetwork {
			network.Subnetwork = ""
		}
		if network := pool.NetworkConfig; network != nil && network.Network == c.Network {
			network.Network = ""
		}
	}
}

func inlinePoolRules() []check.Rule {
	return []check.Rule{
		check.On("default-pool-or-pools", "API: Cluster.initialNodeCount", "A new cluster has a default pool or node_pools, not both.", func(r check.Report, c *Cluster) {
			if len(c.NodePools) > 0 {
				r.Forbid("node_pools", "describes the default pool and cannot be set together with node_pools; set it on a pool",
					check.If("initial_node_count", model.Value(c.InitialNodeCount) > 0), check.If("node_config", c.NodeConfig != nil),
					check.If("node_version", c.NodeVersion != "" && c.MinMasterVersion == ""))
			}
		}).AtCreation(),
		check.On("cluster-needs-nodes", "API: Cluster.initialNodeCount", "A new Standard cluster has node_pools or an initial node count. Only recent versions can start with no pool, which a count of 0 asks for.", func(r check.Report, c *Cluster) {
			switch {
			case c.autopilot() || len(c.NodePools) > 0 || model.Value(c.InitialNodeCount) > 0:
			case c.describesDefaultPool() || model.Value(c.RemoveDefaultNodePool):
				r.Missing("initial_node_count", "must be at least 1, or there is no default pool to configure or remove").Reads("node_pools", "enable_autopilot")
			case c.InitialNodeCount == nil && !c.mayStartEmpty():
				r.Missing("initial_node_count", "is required, unless node_pools or enable_autopilot is set; 0 asks for no pool, which older versions refuse").
					Reads("node_pools", "enable_autopilot", "min_master_version")
			}
		}).AtCreation(),
		check.On("pool-outside-node-pools", "gcpspec", "A pool of its own is not applied beside a cluster whose node_pools lack it, since that list would delete it.", func(r check.Report, p *NodePool) {
			c := check.Parent[Cluster](r)
			if r.Nested() || !r.Applied() || c == nil || model.WasRead(c) || !c.listsPools() {
				return
			}
			if !slices.ContainsFunc(c.NodePools, func(listed NodePool) bool { return listed.Name == p.Name }) {
				r.Conflict("cluster", "has node_pools, which is its whole list and would delete this pool; move the pool there, or make each a resource of its own").
					Reads("name", "/node_pools[*].name")
			}
		}),
		check.On("inline-pool-belongs", "gcpspec", "An inline pool leaves its place, deletion policy and timeouts to the cluster.", func(r check.Report, p *NodePool) {
			c := check.Parent[Cluster](r)
			if !r.Nested() {
				return
			}
			id := ref.ID{}
			if p.Project != "" || p.Location != "" || p.Cluster != "" {
				id = model.IDOf(p)
			}
			differs := func(pool, cluster string) bool { return pool != "" && pool != cluster }
			r.Forbid("/name", "is the cluster's to set on an inline pool; leave it out",
				check.If("project", differs(id.Project, c.Project)), check.If("location", differs(id.Location, c.Location)), check.If("cluster", differs(id.Parent, c.Name)),
				check.If("deletion_policy", p.DeletionPolicy != ""), check.If("timeouts", p.Timeouts != nil))
		}),
	}
}
