package container

import (
	"cmp"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// A cluster's inline pools and its default pool are planned as node pools, by the pool's own table.

// pools is one planning of a cluster's pools.
type pools struct {
	*kind.Delta
	def                *kind.Def
	live, want, merged *Cluster
	last               *Cluster // empty if there is none
	byName             map[string]*NodePool
	raw                map[string]wire.Object
}

func poolsOf(d *kind.Delta) *pools {
	p := &pools{
		Delta: d, def: resource.Def(nodePoolKind), live: d.Live.Model.(*Cluster), want: d.Want.(*Cluster), merged: d.Next.Model.(*Cluster),
		byName: map[string]*NodePool{}, raw: map[string]wire.Object{},
	}
	last, _ := d.Last.(*Cluster)
	p.last = cmp.Or(last, &Cluster{})
	for i := range p.live.NodePools {
		p.byName[p.live.NodePools[i].Name] = &p.live.NodePools[i]
	}
	if p.live.describesDefaultPool() && p.live.SelfLink == "" && !model.Value(p.live.RemoveDefaultNodePool) {
		// A stored config stands in for the live cluster.
		p.byName[defaultPoolName] = &NodePool{Name: defaultPoolName, NodeConfig: p.live.NodeConfig, Version: p.live.NodeVersion, NodeCount: p.live.InitialNodeCount}
	}
	for _, object := range wire.Objects(d.Live.Body, "nodePools") {
		p.raw[wire.As[string](object, "name")] = object
	}
	return p
}

// defaultPoolRemoval is the table row for remove_default_node_pool.
func defaultPoolRemoval(d *kind.Delta) []kind.Call {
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
	fresh := d.Made || (p.want.SelfLink == "" && p.isFresh(pool, doomed))
	d.Changes = append(d.Changes, model.Change{Field: "remove_default_node_pool", From: model.JSON(false), To: model.JSON(true), Replace: !fresh, Part: poolPart(defaultPoolName)})
	return []kind.Call{removeDefaultPool(d.ID, p.raw[defaultPoolName])}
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
	p.def.Mapper.Overlay(fresh, want, p.ID)
	return len(p.delta(live, fresh, nil, nil).Changes) == 0
}

// poolUpdates is the table row for node_config, node_version and node_pools.
func poolUpdates(d *kind.Delta) []kind.Call {
	p := poolsOf(d)
	// Pools that the model does not speak of are not for it to be judged by.
	p.merged.NodePools = nil
	if p.live.autopilot() {
		if len(p.want.NodePools) > 0 && p.want.SelfLink == "" {
			d.Refuse("node_pools", "cannot be set on an Autopilot cluster, which manages its nodes itself")
		}
		return nil
	}
	var all []kind.Call
	if p.want.listsPools() || slices.Contains(d.Clear, "node_pools") {
		if d.Changed("node_locations") {
			// That call moves every pool, so one with zones of its own has to be moved back.
			for _, pool := range p.byName {
				pool.NodeLocations = allZones(p.merged.NodeLocations, d.ID.Location)
			}
		}
		all = append(p.planWanted(), p.planUnwanted()...)
	} else if p.last.listsPools() {
		d.Leave("node_pools", "a model with no list of pools leaves them to others; Clear deletes them")
	}
	all = append(p.planDefault(), all...)
	if p.Replace && !p.want.listsPools() {
		for _, pool := range p.unwanted() {
			p.Changes = append(p.Changes, model.Change{Field: poolPart(pool), From: model.JSON(&NodePool{Name: pool})})
		}
	}
	return all
}

// delta takes a nil last for a pool that the last model did not describe.
func (p *pools) delta(live, want, last *NodePool, clear []string) *kind.Delta {
	given := kind.Delta{ID: poolID(p.ID, live.Name), Want: want, Clear: clear, Live: kind.State{Model: live, Body: p.raw[live.Name]}}
	if last != nil {
		given.Last = last
	}
	return plan.Compare(p.def, given)
}

func (p *pools) lastPool(name string) *NodePool {
	at := slices.IndexFunc(p.last.NodePools, func(pool NodePool) bool { return pool.Name == name })
	if at < 0 {
		return nil
	}
	return &p.last.NodePools[at]
}

func (p *pools) adopt(pool *kind.Delta, rename func(string) string) {
	for _, change := range pool.Changes {
		change.Field = rename(change.Field)
		p.Changes = append(p.Changes, change)
	}
	for _, call := range pool.Calls {
		for i, field := range call.Fields {
			call.Fields[i] = rename(field)
		}
	}
	for _, problem := range pool.Problems {
		problem.Field = rename(problem.Field)
		p.Problems = append(p.Problems, problem)
	}
	for _, warning := range pool.Warnings {
		warning.Field = rename(warning.Field)
		p.Warnings = append(p.Warnings, warning)
	}
}

func (p *pools) planDefault() []kind.Call {
	clear := slices.DeleteFunc(slices.Clone(p.Clear), func(path string) bool { return !fieldpath.Covers("node_config", path) })
	want := &NodePool{NodeConfig: p.want.NodeConfig, Version: p.want.NodeVersion}
	withdraws := p.last.NodeConfig != nil && len(p.merged.NodePools) == 0 && p.byName[defaultPoolName] != nil
	if (want.NodeConfig == nil && want.Version == "" && len(clear) == 0 && !withdraws) || model.Value(p.want.RemoveDefaultNodePool) {
		return nil
	}
	if len(p.merged.NodePools) > 0 {
		if len(p.delta(&p.merged.NodePools[0], &NodePool{NodeConfig: want.NodeConfig}, nil, clear).Changes) > 0 {
			p.Refuse("node_config", "differs from the first of node_pools, which it stands for; set it there alone")
		}
		return nil
	}
	live := p.byName[defaultPoolName]
	if live == nil {
		p.Refuse("node_config", "is for the default pool, which this cluster no longer has; set remove_default_node_pool, or use node_pools")
		return nil
	}
	pool := p.delta(live, want, &NodePool{NodeConfig: p.last.NodeConfig}, clear)
	rename := func(field string) string {
		if field == "version" {
			return "node_version"
		}
		return field
	}
	p.adopt(pool, rename)
	// The default pool is made only with its cluster.
	p.Replace = p.Replace || pool.Replace
	p.live.NodeConfig, p.merged.NodeConfig = pool.Live.Model.(*NodePool).NodeConfig, pool.Next.Model.(*NodePool).NodeConfig
	return pool.Calls
}

func (p *pools) planWanted() []kind.Call {
	var all []kind.Call
	doomed := p.want.doomedPool()
	for i := range p.want.NodePools {
		want, path := &p.want.NodePools[i], fieldpath.Index("node_pools", i)
		id := poolID(p.ID, want.Name)
		if want == doomed {
			p.merged.NodePools = append(p.merged.NodePools, *want) // keeps the indexes of the others
			continue
		}
		if live := p.byName[want.Name]; live == nil {
			p.Changes = append(p.Changes, model.Change{Field: path, To: model.JSON(plan.ForCreate(p.def, want))})
		} else {
			pool := p.delta(live, want, p.lastPool(want.Name), fieldpath.Inside(path, p.Clear))
			if pool.Replace {
				pool.Changes = append(pool.Changes, plan.Losses(p.def, pool)...)
				for j, change := range pool.Changes {
					if change.Replace {
						pool.Changes[j].Part = poolPart(want.Name)
					}
				}
			}
			p.adopt(pool, func(field string) string { return fieldpath.Child(path, field) })
			if !pool.Replace {
				p.merged.NodePools = append(p.merged.NodePools, *pool.Next.Model.(*NodePool))
				all = append(all, pool.Calls...)
				continue
			}
			all = append(all, deletePool(p.ID, want.Name, p.raw[want.Name]))
		}
		want = plan.ForCreate(p.def, want).(*NodePool)
		p.merged.NodePools, p.New = append(p.merged.NodePools, *want), append(p.New, path)
		create := createNodePool(p.def, id, want)[0]
		create.Creates, create.Part, create.Fields = true, poolPart(want.Name), []string{path}
		all = append(all, create)
	}
	return all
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
func (p *pools) planUnwanted() []kind.Call {
	var all []kind.Call
	for _, name := range p.unwanted() {
		p.Changes = append(p.Changes, model.Change{Field: poolPart(name), From: model.JSON(&NodePool{Name: name}), Replace: true, Part: poolPart(name)})
		all = append(all, deletePool(p.ID, name, p.raw[name]))
	}
	return all
}
