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

// poolUpdates is the table row for node_pools, and for the fields that describe the default pool.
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
	for i := range all {
		// A pool is known by its instance groups, which are those of its zones.
		all[i].Shifting = d.Changed("node_locations")
	}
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

// showReplacement adds to a pool's changes what its replacement would lose, and names it as their part.
func (p *pools) showReplacement(pool *kind.Delta) {
	if !pool.Replace {
		return
	}
	pool.Changes = append(pool.Changes, plan.Losses(p.def, pool)...)
	for i, change := range pool.Changes {
		if change.Replace {
			pool.Changes[i].Part = poolPart(pool.ID.Name)
		}
	}
}

func (p *pools) createPool(want *NodePool, field string) kind.Call {
	create := createNodePool(p.def, poolID(p.ID, want.Name), want)[0]
	create.Creates, create.Part, create.Fields = true, poolPart(want.Name), []string{field}
	return create
}

func (p *pools) planWanted() []kind.Call {
	var all []kind.Call
	doomed := p.want.doomedPool()
	for i := range p.want.NodePools {
		want, path := &p.want.NodePools[i], fieldpath.Index("node_pools", i)
		if want == doomed {
			p.merged.NodePools = append(p.merged.NodePools, *want) // keeps the indexes of the others
			continue
		}
		if live := p.byName[want.Name]; live == nil {
			p.Changes = append(p.Changes, model.Change{Field: path, To: model.JSON(plan.ForCreate(p.def, want))})
		} else {
			pool := p.delta(live, want, p.lastPool(want.Name), fieldpath.Inside(path, p.Clear))
			p.showReplacement(pool)
			p.adopt(pool, func(field string) string { return fieldpath.Child(path, field) })
			if !pool.Replace {
				p.merged.NodePools = append(p.merged.NodePools, *pool.Next.Model.(*NodePool))
				for _, call := range pool.Calls {
					call.Basis = &kind.Basis{Def: p.def, ID: pool.ID, Body: pool.Live.Body}
					all = append(all, call)
				}
				continue
			}
			all = append(all, deletePool(p.ID, want.Name, p.raw[want.Name]))
		}
		want = plan.ForCreate(p.def, want).(*NodePool)
		p.merged.NodePools, p.New = append(p.merged.NodePools, *want), append(p.New, path)
		all = append(all, p.createPool(want, path))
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
