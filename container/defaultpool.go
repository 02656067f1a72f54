package container

import (
	"cmp"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
)

// The default pool is a pool like any other, which the cluster's own fields describe.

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

// resizesDefault reports whether initial_node_count asks for something new. The count that the cluster
// began with does not, since the pool may have been resized since, as a resource of its own.
func (p *pools) resizesDefault() bool {
	count := model.Value(p.want.InitialNodeCount)
	return count > 0 && count != model.Value(p.live.InitialNodeCount) && !model.Value(p.want.IgnoreNodeCountChanges)
}

// planDefault returns the calls for node_config, node_version and initial_node_count.
func (p *pools) planDefault() []kind.Call {
	clear := slices.DeleteFunc(slices.Clone(p.Clear), func(path string) bool { return !fieldpath.Covers("node_config", path) })
	want := &NodePool{Name: defaultPoolName, NodeConfig: p.want.NodeConfig, Version: p.want.NodeVersion}
	// A pool that is configured is created if it is absent, as it is halfway through its replacement.
	withdraws := p.last.NodeConfig != nil && len(p.merged.NodePools) == 0
	configured := want.NodeConfig != nil || want.Version != "" || len(clear) > 0 || (withdraws && p.want.describesDefaultPool())
	if (!configured && !withdraws && !p.resizesDefault()) || model.Value(p.want.RemoveDefaultNodePool) {
		return nil
	}
	if len(p.merged.NodePools) > 0 {
		p.refuseSecondDescription(clear)
		return nil
	}
	if p.want.listsPools() && !p.want.describesDefaultPool() {
		return nil // The list is empty, so the pool goes with all its settings.
	}
	live := p.byName[defaultPoolName]
	if live == nil && !configured && (len(p.live.NodePools) > 0 || !p.resizesDefault()) {
		return nil // A size alone asks for the pool only in a cluster that has no other.
	}
	want.NodeCount = new(cmp.Or(model.Value(p.want.InitialNodeCount), model.Value(p.live.InitialNodeCount), 1))
	if live == nil {
		p.Changes = append(p.Changes, model.Change{Field: poolPart(defaultPoolName), To: model.JSON(want)})
		return []kind.Call{p.createDefault(want)}
	}

	compared, last := new(*want), &NodePool{NodeConfig: p.last.NodeConfig}
	if !p.resizesDefault() {
		compared.NodeCount = nil
	}
	pool := p.delta(live, compared, last, clear)
	if pool.Replace && !configured {
		p.Refuse("node_config", "can be removed only by replacing the default pool; set initial_node_count, to say that the pool is to stay")
		return nil
	}
	if pool.Replace {
		pool = p.delta(live, want, last, clear) // The new pool has the model's size.
	}
	p.showReplacement(pool)
	p.adopt(pool, defaultPoolField)
	if pool.Replace {
		return []kind.Call{deletePool(p.ID, defaultPoolName, p.raw[defaultPoolName]), p.createDefault(want)}
	}
	p.live.NodeConfig, p.merged.NodeConfig = pool.Live.Model.(*NodePool).NodeConfig, pool.Next.Model.(*NodePool).NodeConfig
	return pool.Calls
}

func (p *pools) createDefault(want *NodePool) kind.Call {
	p.merged.NodeConfig, p.New = want.NodeConfig, append(p.New, "node_config")
	return p.createPool(want, poolPart(defaultPoolName))
}

// refuseSecondDescription is for a model that lists its pools, and says something else of the default pool.
func (p *pools) refuseSecondDescription(clear []string) {
	if len(p.delta(&p.merged.NodePools[0], &NodePool{NodeConfig: p.want.NodeConfig}, nil, clear).Changes) > 0 {
		p.Refuse("node_config", "differs from the first of node_pools, which it stands for; set it there alone")
	}
	if p.resizesDefault() && p.live.InitialNodeCount != nil {
		p.Refuse("initial_node_count", "cannot resize a pool that node_pools lists; set node_count there")
	}
}

// defaultPoolField returns the cluster's path for a path in its default pool.
func defaultPoolField(field string) string {
	switch {
	case field == "version":
		return "node_version"
	case field == "node_count":
		return "initial_node_count"
	case fieldpath.Covers("node_config", field):
		return field
	default:
		return fieldpath.Child(poolPart(defaultPoolName), field)
	}
}
