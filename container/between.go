package container

import (
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// The between*.go files hold the rules between a cluster or a pool and the other members of a stack.
// This package does not import compute, and so reads a network's members by the paths of their fields.

func init() {
	graph.Register(func() []graph.Rule { return slices.Concat(subnetworkRules(), secondaryRangeRules()) }, orderMembers)
}

const (
	networkPlace       = "global/networks"
	subnetworkPlace    = "regions/*/subnetworks"
	globalAddressPlace = "global/addresses"
)

// isCompute reports whether a member, which may be nil, is in the given collection of Compute.
func isCompute(m *graph.Member, place string) bool {
	return m != nil && m.AnyOfKind() == ref.Resource{Service: "compute", Name: "projects/*/" + place + "/*"}
}

func isCluster(m *graph.Member) bool {
	_, is := m.Model.(*Cluster)
	return is
}

// subnetworkAt returns the subnetwork that a field points to, or nil if that is no member.
func subnetworkAt(m *graph.Member, field string) *graph.Member {
	if to := m.Target(field); isCompute(to, subnetworkPlace) {
		return to
	}
	return nil
}

func textAt(m *graph.Member, path string) string {
	if value, set := model.ValueAt(m.Model, path); set {
		return reflect.Indirect(value).String()
	}
	return ""
}

// networkOf returns the network that a cluster names, or gets by naming none.
func networkOf(g *graph.Graph, cluster *graph.Member) graph.Referent {
	if cluster.LeavesOut("network") {
		return g.Beside(cluster, "compute", networkPlace+"/default")
	}
	return cluster.Referent("network")
}

// placedPool is a pool that is a member, or an item of a member's node_pools.
type placedPool struct {
	*NodePool
	member *graph.Member
	path   string
	// cluster is nil if it is not known to be a member.
	cluster *graph.Member
}

func (p placedPool) field(name string) string { return fieldpath.Child(p.path, name) }

func (p placedPool) network() NodeNetworkConfig { return model.Value(p.NetworkConfig) }

func poolsIn(g *graph.Graph) []placedPool {
	var pools []placedPool
	for _, m := range g.Members {
		switch own := m.Model.(type) {
		case *Cluster:
			for i := range own.NodePools {
				pools = append(pools, placedPool{&own.NodePools[i], m, fieldpath.Index("node_pools", i), m})
			}
		case *NodePool:
			pools = append(pools, placedPool{own, m, "", m.Parent()})
		}
	}
	return pools
}

// placedPools returns those whose cluster is a member.
func placedPools(g *graph.Graph) []placedPool {
	return slices.DeleteFunc(poolsIn(g), func(p placedPool) bool { return p.cluster == nil })
}

// orderMembers puts the network called default before a cluster that names none, and a pool that
// creates a pod range before those that use it.
func orderMembers(g *graph.Graph) {
	for _, m := range g.Members {
		if isCluster(m) && m.LeavesOut("network") && networkOf(g, m).Member != nil {
			m.After = append(m.After, networkOf(g, m).Member)
		}
	}
	pools := placedPools(g)
	makers := podRangeMakers(pools)
	for _, p := range pools {
		// A cluster cannot wait for a pool of its own.
		maker := makers[p.podRange()]
		if maker != nil && maker != p.member && p.member != p.cluster && !model.Value(p.network().CreatePodRange) {
			p.member.After = append(p.member.After, maker)
		}
	}
}
