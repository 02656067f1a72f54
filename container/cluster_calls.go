package container

import (
	"net/http"
	"slices"
	"time"

	"cloud.google.com/go/container/apiv1/containerpb"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var clusterKind = resource.Kind("google_container_cluster", "container:Cluster", func() *kind.Def {
	def := define[Cluster, *containerpb.Cluster](90*time.Minute, kind.InLocation("clusters"))
	def.Get, def.Delete = kind.ByName(&containerpb.GetClusterRequest{}), kind.ByName(&containerpb.DeleteClusterRequest{})
	def.List = func(id ref.ID, _ string) proto.Message {
		return &containerpb.ListClustersRequest{Parent: kind.LocationPath(id)}
	}
	def.Page = kind.Items("clusters", "missingZones")
	def.Hooks = kind.Hooks[Cluster]{
		Create:    func(id ref.ID, c *Cluster) []kind.Call { return createCluster(def, id, c) },
		Prepare:   prepareCluster,
		Settle:    settleCluster,
		Portable:  makeClusterPortable,
		Export:    exportCluster,
		Defaults:  clusterDefaults,
		Phase:     clusterPhase,
		Protected: func(c *Cluster) bool { return !isFalse(c.DeletionProtection) },
	}
	updates := calls{def, &containerpb.UpdateClusterRequest{}, "update."}
	def.Updates, def.Extra, def.NotSettings = clusterUpdates(updates), updates.clusterExtra, clusterNotSettings()
	return def
})

func createCluster(def *kind.Def, id ref.ID, c *Cluster) []kind.Call {
	first, later := splitCreate(c)
	body := def.Mapper.Encode(first, id)
	if c.NodeConfig == nil && len(c.NodePools) == 0 && !c.autopilot() {
		body["nodeConfig"] = defaultNodeConfig()
	}
	all := []kind.Call{{
		Method: http.MethodPost, Path: def.Collection(id), Body: wire.Object{"cluster": body},
		Address: &containerpb.CreateClusterRequest{Parent: kind.LocationPath(id)},
	}}
	if c.doomedPool() != nil {
		all = append(all, removeDefaultPool(id, nil))
	}
	if later == nil {
		return all
	}
	fresh := &Cluster{
		InitialNodeCount: new(int32(1)),
		AddonsConfig:     &AddonsConfig{GCEPersistentDiskCSIDriverConfig: &GCEPersistentDiskCSIDriverConfig{Enabled: true}},
	}
	return append(all, plan.Compare(def, kind.Delta{ID: id, Want: later, Live: kind.State{Model: fresh}}).Calls...)
}

// splitCreate takes out of a cluster what the create call ignores. Later is nil if that is nothing.
func splitCreate(c *Cluster) (first, later *Cluster) {
	first = new(*c)
	first.DatapathProvider = c.DatapathProvider.destination() // There are no nodes to migrate yet.
	if addons := c.AddonsConfig; addons != nil && addons.GCEPersistentDiskCSIDriverConfig != nil && !addons.GCEPersistentDiskCSIDriverConfig.Enabled {
		model.Ensure(&later).AddonsConfig = &AddonsConfig{GCEPersistentDiskCSIDriverConfig: addons.GCEPersistentDiskCSIDriverConfig}
		first.AddonsConfig = new(*addons)
		first.AddonsConfig.GCEPersistentDiskCSIDriverConfig = nil
	}
	if policy := c.IPAllocationPolicy; policy != nil && (policy.AdditionalIPRangesConfigs != nil || policy.AdditionalPodRangesConfig != nil) {
		model.Ensure(&later).IPAllocationPolicy = &IPAllocationPolicy{
			AdditionalIPRangesConfigs: policy.AdditionalIPRangesConfigs, AdditionalPodRangesConfig: policy.AdditionalPodRangesConfig,
		}
		first.IPAllocationPolicy = new(*policy)
		first.IPAllocationPolicy.AdditionalIPRangesConfigs, first.IPAllocationPolicy.AdditionalPodRangesConfig = nil, nil
	}
	if auto := c.NodePoolAutoConfig; auto != nil && auto.LinuxNodeConfig != nil {
		model.Ensure(&later).NodePoolAutoConfig = &NodePoolAutoConfig{LinuxNodeConfig: auto.LinuxNodeConfig}
		first.NodePoolAutoConfig = new(*auto)
		first.NodePoolAutoConfig.LinuxNodeConfig = nil
	}
	if c.NodeVersion != "" && c.MinMasterVersion == "" && len(c.NodePools) == 0 && !c.autopilot() {
		model.Ensure(&later).NodeVersion = c.NodeVersion
	}
	return first, later
}

// clusterPhase counts the pools that the model speaks of as part of the cluster.
func clusterPhase(live, want *Cluster) (kind.Phase, string) {
	phase, state := phaseOf(live.Status, live.Conditions)
	for i := range live.NodePools {
		pool := &live.NodePools[i]
		ours := slices.ContainsFunc(want.NodePools, func(p NodePool) bool { return p.Name == pool.Name }) ||
			(pool.Name == defaultPoolName && want.describesDefaultPool() && !live.autopilot())
		if poolPhase, poolState := phaseOf(pool.Status, pool.Conditions); ours && phase != kind.Changing && poolPhase != kind.Resting {
			phase, state = poolPhase, poolState+" (node pool "+pool.Name+")"
		}
	}
	return phase, state
}
