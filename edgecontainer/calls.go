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
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var service = &kind.Service{Name: config.EdgeContainer, Host: "edgecontainer", Version: "/v1/", Operation: lro.Operation, Poll: lro.Poll}

var checker = sync.OnceValue(func() *check.Checker {
	return check.New(map[string]check.Format{"addresspool": addressPool, "ipv6pool": ipv6Pool}, controlPlaneRules(), networkingRules(), maintenanceRules(),
		[]check.Rule{check.SamePlaceAsParent[NodePool]("pool-in-cluster-location", "A node pool's project and location agree with its cluster's full name.")})
})

func define[T any, M proto.Message](timeout time.Duration, collection func(ref.ID) string) *kind.Def {
	def := kind.Define[T, M](service, timeout, collection)
	def.Open, def.Mapper, def.Checker = open, model.NewMapper(map[string]model.Form{"cidr": {Same: sameCIDR}}), checker()
	return def
}

func open(ctx context.Context, opts ...option.ClientOption) (rest.Conn, error) {
	c, err := api.NewRESTClient(ctx, opts...)
	if err != nil {
		return nil, err
	}
	return rest.Connect(
		rest.Unary(c.GetOperation),
		rest.Unary(c.GetCluster), rest.Unary(c.CreateCluster), rest.Unary(c.UpdateCluster), rest.Unary(c.UpgradeCluster),
		rest.Unary(c.DeleteCluster), rest.Paged(c.ListClusters),
		rest.Unary(c.GetNodePool), rest.Unary(c.CreateNodePool), rest.Unary(c.UpdateNodePool),
		rest.Unary(c.DeleteNodePool), rest.Paged(c.ListNodePools),
		rest.Unary(c.GetVpnConnection), rest.Unary(c.CreateVpnConnection),
		rest.Unary(c.DeleteVpnConnection), rest.Paged(c.ListVpnConnections),
	), nil
}

var clusterKind = resource.Kind("google_edgecontainer_cluster", "edgecontainer:Cluster", func() *kind.Def {
	def := define[Cluster, *edgecontainerpb.Cluster](8*time.Hour, kind.InLocation("clusters"))
	def.Get, def.Delete = kind.ByName(&edgecontainerpb.GetClusterRequest{}), kind.ByName(&edgecontainerpb.DeleteClusterRequest{})
	def.List = func(id ref.ID, token string) proto.Message {
		return &edgecontainerpb.ListClustersRequest{Parent: kind.LocationPath(id), PageToken: token}
	}
	def.Page = kind.Items("clusters", "unreachable")
	def.Hooks = kind.Hooks[Cluster]{
		Create: kind.Post[Cluster](def, "clusterId", "cluster", func(id ref.ID) proto.Message {
			return &edgecontainerpb.CreateClusterRequest{Parent: kind.LocationPath(id), ClusterId: id.Name}
		}),
		Phase: func(live, _ *Cluster) (kind.Phase, string) {
			return kind.PhaseOf(string(live.Status)), string(live.Status)
		},
	}
	update := func(name string, mask *fieldmaskpb.FieldMask) proto.Message {
		return &edgecontainerpb.UpdateClusterRequest{Cluster: &edgecontainerpb.Cluster{Name: name}, UpdateMask: mask}
	}
	def.Extra = lro.Extra(def, "cluster", update)
	def.Updates = []kind.Update{
		lro.Patch(def, "cluster", update,
			"labels", "default_max_pods_per_node", "maintenance_policy", "control_plane", "system_addons_config",
			"external_load_balancer_ipv4_address_pools", "release_channel", "control_plane_encryption",
			"survivability_config", "container_runtime_config", "zone_storage_encryption", "enable_cluster_isolation",
			// Nothing says whether these can change. A PATCH that Google refuses costs less than a new cluster.
			"external_load_balancer_ipv6_address_pools", "external_load_balancer_address_pools",
			"google_group_authentication", "enable_remote_backup"),
		{Fields: []string{"target_version"}, Calls: func(d *kind.Delta) []kind.Call {
			name := def.FullName(d.ID)
			return []kind.Call{{
				Method: http.MethodPost, Path: name + ":upgrade", Address: &edgecontainerpb.UpgradeClusterRequest{Name: name},
				Body: wire.Object{"targetVersion": d.Value("target_version", "targetVersion"), "schedule": "IMMEDIATELY"},
			}}
		}},
	}
	return def
})

var nodePoolKind = resource.Kind("google_edgecontainer_node_pool", "edgecontainer:NodePool", func() *kind.Def {
	def := define[NodePool, *edgecontainerpb.NodePool](8*time.Hour, kind.InParent("clusters", "nodePools"))
	def.Get, def.Delete = kind.ByName(&edgecontainerpb.GetNodePoolRequest{}), kind.ByName(&edgecontainerpb.DeleteNodePoolRequest{})
	def.List = func(id ref.ID, token string) proto.Message {
		return &edgecontainerpb.ListNodePoolsRequest{Parent: kind.ParentPath("clusters", id), PageToken: token}
	}
	def.Page = kind.Items("nodePools", "unreachable")
	def.Hooks = kind.Hooks[NodePool]{
		Create: kind.Post[NodePool](def, "nodePoolId", "node_pool", func(id ref.ID) proto.Message {
			return &edgecontainerpb.CreateNodePoolRequest{Parent: kind.ParentPath("clusters", id), NodePoolId: id.Name}
		}),
	}
	update := func(name string, mask *fieldmaskpb.FieldMask) proto.Message {
		return &edgecontainerpb.UpdateNodePoolRequest{NodePool: &edgecontainerpb.NodePool{Name: name}, UpdateMask: mask}
	}
	def.Extra = lro.Extra(def, "node_pool", update)
	def.Updates = []kind.Update{lro.Patch(def, "node_pool", update, "labels", "node_count", "machine_filter", "node_config", "local_disk_encryption")}
	return def
})

var vpnKind = resource.Kind("google_edgecontainer_vpn_connection", "edgecontainer:VpnConnection", func() *kind.Def {
	def := define[VPNConnection, *edgecontainerpb.VpnConnection](30*time.Minute, kind.InLocation("vpnConnections"))
	def.Get, def.Delete = kind.ByName(&edgecontainerpb.GetVpnConnectionRequest{}), kind.ByName(&edgecontainerpb.DeleteVpnConnectionRequest{})
	def.List = func(id ref.ID, token string) proto.Message {
		return &edgecontainerpb.ListVpnConnectionsRequest{Parent: kind.LocationPath(id), PageToken: token}
	}
	def.Page = kind.Items("vpnConnections", "unreachable")
	def.Hooks = kind.Hooks[VPNConnection]{
		Create: kind.Post[VPNConnection](def, "vpnConnectionId", "vpn_connection", func(id ref.ID) proto.Message {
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
