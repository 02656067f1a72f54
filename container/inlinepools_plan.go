package container

import (
	"cmp"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/service"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// A cluster's inline pools and its default pool are planned as node pools, by the pool's own table.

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
	doomed := d.Want.(*Cluster).doomedPool()
	if doomed == nil {
		return nil
	}
	p := poolsOf(d)
	pool := p.byName[defaultPoolName]
	if pool == nil {
		return nil
	}
	// A pool of that name that is not as the create leaves it may be someone's own, so it takes consent.
	// A model that was read describes the pool as it is now, and so shows nothing.
	fresh := p.want.SelfLink == "" && p.isFresh(pool, doomed)
	d.Changes = append(d.Changes, model.Change{Field: "remove_default_node_pool", From: model.JSON(false), To: model.JSON(true), Replace: !fresh})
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
	steps = append(p.planDefault(), steps...)
	if p.Replace && !p.want.listsPools() {
		for _, pool := range p.unwanted() {
			p.Changes = append(p.Changes, model.Change{Field: "node_pools", From: model.JSON(&NodePool{Name: pool})})
		}
	}
	return steps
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
	doomed := p.want.doomedPool()
	for i := range p.want.NodePools {
		want, path := &p.want.NodePools[i], fieldpath.Index("node_pools", i)
		id := poolID(p.ID, want.Name)
		if want == doomed {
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

// unwanted names the live pools that the model lacks, other than GKE's own.
func (p *pools) unwanted() []string {
	wanted := map[string]bool{defaultPoolName: p.want.describesDefaultPool()}
	for i := range p.want.NodePools {
		wanted[p.want.NodePools[i].Name] = true
	}
	var names []string
	for i := range p.live.NodePools {
		if pool := &p.live.NodePools[i]; !wanted[pool.Name] && !pool.autoprovisioned() {
			names = append(names, pool.Name)
		}
	}
	return names
}

// planUnwanted comes after planWanted, so that new pools are there before old ones go.
func (p *pools) planUnwanted() []kind.Step {
	var steps []kind.Step
	for _, name := range p.unwanted() {
		p.Changes = append(p.Changes, model.Change{Field: "node_pools", From: model.JSON(&NodePool{Name: name}), Replace: true})
		steps = append(steps, p.def.DeleteStep(poolID(p.ID, name)))
	}
	return steps
}
