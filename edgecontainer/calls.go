package edgecontainer

import (
	"context"
	"net/http"
	"sync"
	"time"

	api "cloud.google.com/go/edgecontainer/apiv1"
	"cloud.google.com/go/edgecontainer/apiv1/edgecontainerpb"
	"google.golang.org/api/option"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/lro"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/service"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var edgeService = sync.OnceValue(func() *kind.Service {
	return &kind.Service{
		Name: config.EdgeContainer, Version: "/v1/", Open: open, Operation: lro.Operation, Poll: lro.Poll,
		Mapper: model.NewMapper(map[string]model.Form{"cidr": {Same: sameCIDR}}),
		Checker: check.New(map[string]check.Format{"addresspool": addressPool},
			controlPlaneRules(), networkingRules(), maintenanceRules(), check.ParentRules[NodePool]()),
	}
})

func open(ctx context.Context, opts ...option.ClientOption) (kind.Conn, error) {
	c, err := api.NewRESTClient(ctx, opts...)
	if err != nil {
		return nil, err
	}
	return kind.Connect(
		kind.Unary(c.GetOperation),
		kind.Unary(c.GetCluster), kind.Unary(c.CreateCluster), kind.Unary(c.UpdateCluster), kind.Unary(c.UpgradeCluster),
		kind.Unary(c.DeleteCluster), kind.Paged(c.ListClusters),
		kind.Unary(c.GetNodePool), kind.Unary(c.CreateNodePool), kind.Unary(c.UpdateNodePool),
		kind.Unary(c.DeleteNodePool), kind.Paged(c.ListNodePools),
		kind.Unary(c.GetVpnConnection), kind.Unary(c.CreateVpnConnection),
		kind.Unary(c.DeleteVpnConnection), kind.Paged(c.ListVpnConnections),
	), nil
}

var clusterKind = service.Kind(func() *kind.Def {
	def := kind.Define[Cluster, *edgecontainerpb.Cluster](edgeService(), 8*time.Hour, kind.InLocation("clusters"))
	def.Get, def.Delete = kind.ByName(&edgecontainerpb.GetClusterRequest{}), kind.ByName(&edgecontainerpb.DeleteClusterRequest{})
	def.List = func(id model.ID, token string) proto.Message {
		return &edgecontainerpb.ListClustersRequest{Parent: kind.LocationPath(id), PageToken: token}
	}
	def.Page = kind.Items("clusters", "unreachable")
	def.Hooks = kind.Hooks[Cluster]{
		Create: kind.Post[Cluster](def, "clusterId", "cluster", func(id model.ID) proto.Message {
			return &edgecontainerpb.CreateClusterRequest{Parent: kind.LocationPath(id), ClusterId: id.Name}
		}),
		Phase: func(live, _ *Cluster) (kind.Phase, string) {
			return kind.PhaseOf(string(live.Status)), string(live.Status)
		},
	}
	update := func(name string, mask *fieldmaskpb.FieldMask) proto.Message {
		return &edgecontainerpb.UpdateClusterRequest{Cluster: &edgecontainerpb.Cluster{Name: name}, UpdateMask: mask}
	}
	def.Updates = []kind.Update{
		lro.Patch(def, "cluster", update,
			"labels", "default_max_pods_per_node", "maintenance_policy", "control_plane", "system_addons_config",
			"external_load_balancer_ipv4_address_pools", "release_channel"),
		{Fields: []string{"target_version"}, Steps: func(d *kind.Delta) []kind.Step {
			name := def.FullName(d.ID)
			return []kind.Step{{
				Method: http.MethodPost, Path: name + ":upgrade", Address: &edgecontainerpb.UpgradeClusterRequest{Name: name},
				Body: wire.Object{"targetVersion": d.Value("target_version", "targetVersion"), "schedule": "IMMEDIATELY"},
			}}
		}},
	}
	return def
})

var nodePoolKind = service.Kind(func() *kind.Def {
	def := kind.Define[NodePool, *edgecontainerpb.NodePool](edgeService(), 8*time.Hour, kind.InCluster("nodePools"))
	def.Get, def.Delete = kind.ByName(&edgecontainerpb.GetNodePoolRequest{}), kind.ByName(&edgecontainerpb.DeleteNodePoolRequest{})
	def.List = func(id model.ID, token string) proto.Message {
		return &edgecontainerpb.ListNodePoolsRequest{Parent: kind.ClusterPath(id), PageToken: token}
	}
	def.Page = kind.Items("nodePools", "unreachable")
	def.Hooks = kind.Hooks[NodePool]{
		Create: kind.Post[NodePool](def, "nodePoolId", "node_pool", func(id model.ID) proto.Message {
			return &edgecontainerpb.CreateNodePoolRequest{Parent: kind.ClusterPath(id), NodePoolId: id.Name}
		}),
	}
	update := func(name string, mask *fieldmaskpb.FieldMask) proto.Message {
		return &edgecontainerpb.UpdateNodePoolRequest{NodePool: &edgecontainerpb.NodePool{Name: name}, UpdateMask: mask}
	}
	def.Updates = []kind.Update{lro.Patch(def, "node_pool", update, "labels", "node_count", "machine_filter", "node_config")}
	return def
})

var vpnKind = service.Kind(func() *kind.Def {
	def := kind.Define[VPNConnection, *edgecontainerpb.VpnConnection](edgeService(), 30*time.Minute, kind.InLocation("vpnConnections"))
	def.Get, def.Delete = kind.ByName(&edgecontainerpb.GetVpnConnectionRequest{}), kind.ByName(&edgecontainerpb.DeleteVpnConnectionRequest{})
	def.List = func(id model.ID, token string) proto.Message {
		return &edgecontainerpb.ListVpnConnectionsRequest{Parent: kind.LocationPath(id), PageToken: token}
	}
	def.Page = kind.Items("vpnConnections", "unreachable")
	def.Hooks = kind.Hooks[VPNConnection]{
		Create: kind.Post[VPNConnection](def, "vpnConnectionId", "vpn_connection", func(id model.ID) proto.Message {
			return &edgecontainerpb.CreateVpnConnectionRequest{Parent: kind.LocationPath(id), VpnConnectionId: id.Name}
		}),
		// A tunnel is connecting for as long as its far end is down, so that is not waited for.
		Phase: func(live, _ *VPNConnection) (kind.Phase, string) {
			if details := model.Value(live.Details); details.State == VPNStateError {
				return kind.Broken, string(details.State) + ": " + details.Error
			}
			return kind.Resting, ""
		},
	}
	return def
})
