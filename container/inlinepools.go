package container

import (
	"cmp"
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/service"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// A cluster's inline pools and its default pool are planned as node pools, by the pool's own table.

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

func poolID(cluster model.ID, name string) model.ID {
	return model.ID{Project: cluster.Project, Location: cluster.Location, Parent: cluster.Name, Name: name}
}

func removeDefaultPool(cluster model.ID) kind.Step {
	step := service.Def(nodePoolKind).DeleteStep(poolID(cluster, defaultPoolName))
	step.Fields = []string{"remove_default_node_pool"}
	return step
}

// pools is one planning of a cluster's pools.
type pools struct {
	*kind.Delta
	def                *kind.Def
	live, want, merged *Cluster
	byName             map[string]*NodePool
	raw                map[string]wire.Object
}

func poolsOf(d *kind.Delta) *pools {
	p := &pools{
		Delta: d, def: service.Def(nodePoolKind), live: d.Live.(*Cluster), want: d.Want.(*Cluster), merged: d.Merged.(*Cluster),
		byName: map[string]*NodePool{}, raw: map[string]wire.Object{},
	}
	for i := range p.live.NodePools {
		p.byName[p.live.NodePools[i].Name] = &p.live.NodePools[i]
	}
	if p.live.describesDefaultPool() && p.live.SelfLink == "" && !model.Value(p.live.RemoveDefaultNodePool) {
		// A stored config stands in for the live cluster.
		p.byName[defaultPoolName] = &NodePool{Name: defaultPoolName, NodeConfig: p.live.NodeConfig, Version: p.live.NodeVersion, NodeCount: p.live.InitialNodeCount}
	}
	for _, object := range wire.Objects(d.Raw, "nodePools") {
		p.raw[wire.As[string](object, "name")] = object
	}
	return p
}

// defaultPoolRemoval is the table row for remove_default_node_pool.
func defaultPoolRemoval(d *kind.Delta) []kind.Step {
	p := poolsOf(d)
	pool, doomed := p.byName[defaultPoolName], p.want.doomedPool()
	if pool == nil || doomed == nil {
		return nil
	}
	// A pool of that name that is not as the create leaves it may be someone's own, so it takes consent.
	d.Changes = append(d.Changes, model.Change{Field: "remove_default_node_pool", From: model.JSON(false), To: model.JSON(true), Replace: !p.isFresh(pool, doomed)})
	return []kind.Step{removeDefaultPool(d.ID)}
}

// isFresh reports whether a live pool has the wanted settings, and GKE's defaults for those that
// tell one workload's pool from another's.
func (p *pools) isFresh(live, want *NodePool) bool {
	fresh := &NodePool{
		NodeCount: cmp.Or(want.NodeCount, want.InitialNodeCount, p.live.InitialNodeCount), Autoscaling: &NodePoolAutoscaling{},
		NodeConfig: &NodeConfig{
			MachineType: defaultMachineType, DiskSizeGB: new(int32(100)), ServiceAccount: "default", Spot: new(false), Preemptible: new(false),
			Labels: map[string]string{}, Taints: []Taint{}, Tags: []string{}, GuestAccelerators: []GuestAccelerator{},
		},
	}
	p.def.Service.Mapper.Overlay(fresh, want, p.ID)
	return len(p.delta(live, fresh, nil).Changes) == 0
}

// poolUpdates is the table row for node_config, node_version and node_pools.
func poolUpdates(d *kind.Delta) []kind.Step {
	p := poolsOf(d)
	// Pools that the model does not speak of are not for it to be judged by.
	p.merged.NodePools = nil
	if p.live.autopilot() {
		if len(p.want.NodePools) > 0 && p.want.SelfLink == "" {
			d.Refuse("node_pools", "cannot be set on an Autopilot cluster, which manages its nodes itself")
		}
		return nil
	}
	var steps []kind.Step
	if p.want.listsPools() || slices.Contains(d.Clear, "node_pools") {
		if d.Changed("node_locations") {
			// That call moves every pool, so one with zones of its own has to be moved back.
			for _, pool := range p.byName {
				pool.NodeLocations = allZones(p.merged.NodeLocations, d.ID.Location)
			}
		}
		steps = append(p.planWanted(), p.planUnwanted()...)
	}
	return append(p.planDefault(), steps...)
}

func (p *pools) delta(live, want *NodePool, clear []string) *kind.Delta {
	return p.def.Delta(poolID(p.ID, live.Name), live, want, p.raw[live.Name], clear)
}

func (p *pools) adopt(pool *kind.Delta, rename func(string) string) {
	for _, change := range pool.Changes {
		change.Field = rename(change.Field)
		p.Changes = append(p.Changes, change)
	}
	for _, step := range pool.Steps {
		for i, field := range step.Fields {
			step.Fields[i] = rename(field)
		}
	}
	for _, problem := range pool.Problems {
		problem.Field = rename(problem.Field)
		p.Problems = append(p.Problems, problem)
	}
}

func (p *pools) planDefault() []kind.Step {
	clear := slices.DeleteFunc(slices.Clone(p.Clear), func(path string) bool { return !fieldpath.Covers("node_config", path) })
	want := &NodePool{NodeConfig: p.want.NodeConfig, Version: p.want.NodeVersion}
	if (want.NodeConfig == nil && want.Version == "" && len(clear) == 0) || model.Value(p.want.RemoveDefaultNodePool) {
		return nil
	}
	if len(p.merged.NodePools) > 0 {
		if len(p.delta(&p.merged.NodePools[0], &NodePool{NodeConfig: want.NodeConfig}, clear).Changes) > 0 {
			p.Refuse("node_config", "differs from the first of node_pools, which it stands for; set it there alone")
		}
		return nil
	}
	live := p.byName[defaultPoolName]
	if live == nil {
		p.Refuse("node_config", "is for the default pool, which this cluster no longer has; set remove_default_node_pool, or use node_pools")
		return nil
	}
	pool := p.delta(live, want, clear)
	rename := func(field string) string {
		if field == "version" {
			return "node_version"
		}
		return field
	}
	p.adopt(pool, rename)
	// The default pool is made only with its cluster.
	p.Replace = p.Replace || pool.Replace
	p.live.NodeConfig, p.merged.NodeConfig = pool.Live.(*NodePool).NodeConfig, pool.Merged.(*NodePool).NodeConfig
	return pool.Steps
}

func (p *pools) planWanted() []kind.Step {
	var steps []kind.Step
	for i := range p.want.NodePools {
		want, path := &p.want.NodePools[i], fieldpath.Index("node_pools", i)
		id := poolID(p.ID, want.Name)
		if want.Name == defaultPoolName && model.Value(p.want.RemoveDefaultNodePool) {
			p.merged.NodePools = append(p.merged.NodePools, *want) // keeps the indexes of the others
			continue
		}
		if live := p.byName[want.Name]; live == nil {
			p.Changes = append(p.Changes, model.Change{Field: path, To: model.JSON(p.def.ForCreate(want))})
		} else {
			pool := p.delta(live, want, fieldpath.Inside(path, p.Clear))
			if pool.Replace {
				pool.Changes = append(pool.Changes, p.def.Losses(pool)...)
			}
			p.adopt(pool, func(field string) string { return fieldpath.Child(path, field) })
			if !pool.Replace {
				p.merged.NodePools = append(p.merged.NodePools, *pool.Merged.(*NodePool))
				steps = append(steps, pool.Steps...)
				continue
			}
			steps = append(steps, p.def.DeleteStep(id))
		}
		want = p.def.ForCreate(want).(*NodePool)
		p.merged.NodePools, p.New = append(p.merged.NodePools, *want), append(p.New, path)
		steps = append(steps, createNodePool(p.def, id, want)...)
	}
	return steps
}

// planUnwanted comes after planWanted, so that new pools are there before old ones go.
func (p *pools) planUnwanted() []kind.Step {
	wanted := map[string]bool{defaultPoolName: p.want.describesDefaultPool()}
	for i := range p.want.NodePools {
		wanted[p.want.NodePools[i].Name] = true
	}
	var steps []kind.Step
	for i := range p.live.NodePools {
		if pool := &p.live.NodePools[i]; !wanted[pool.Name] && !pool.autoprovisioned() {
			p.Changes = append(p.Changes, model.Change{Field: "node_pools", From: model.JSON(&NodePool{Name: pool.Name}), Replace: true})
			steps = append(steps, p.def.DeleteStep(poolID(p.ID, pool.Name)))
		}
	}
	return steps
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
		if makePoolPortable(pool); pool.SelfLink == "" {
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
		check.On("inline-pool-belongs", "gcpspec", "An inline pool leaves its place, deletion policy and timeouts to the cluster.", func(r check.Report, p *NodePool) {
			c := check.Parent[Cluster](r)
			if !r.Nested() {
				return
			}
			id := model.ID{}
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
