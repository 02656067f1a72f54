package container

import (
	"maps"
	"net/http"
	"strings"
	"time"

	"cloud.google.com/go/container/apiv1/containerpb"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var nodePoolKind = resource.Kind("google_container_node_pool", "container:NodePool", func() *kind.Def {
	def := define[NodePool, *containerpb.NodePool](2*time.Hour, kind.InParent("clusters", "nodePools"))
	def.Parent, def.Follows, def.Instance = clusterHandle, []string{"node_locations"}, []string{"instanceGroupUrls"}
	def.Get, def.Delete = kind.ByName(&containerpb.GetNodePoolRequest{}), kind.ByName(&containerpb.DeleteNodePoolRequest{})
	def.List = func(id ref.ID, _ string) proto.Message {
		return &containerpb.ListNodePoolsRequest{Parent: kind.ParentPath("clusters", id)}
	}
	def.Page = kind.Items("nodePools", "missingZones")
	def.Hooks = kind.Hooks[NodePool]{
		Create:   func(id ref.ID, p *NodePool) []kind.Call { return createNodePool(def, id, p) },
		Prepare:  prepareNodePool,
		Settle:   settleNodePool,
		Portable: makePoolPortable,
		Export:   unpinVersion,
		Defaults: poolDefaults,
		Phase:    func(live, _ *NodePool) (kind.Phase, string) { return phaseOf(live.Status, live.Conditions) },
	}
	updates := calls{def, &containerpb.UpdateNodePoolRequest{}, ""}
	def.Updates, def.Extra, def.NotSettings = nodePoolUpdates(updates), updates.poolExtra, poolNotSettings
	return def
})

// clusterHandle is set apart from the declarations, since each of the two kinds needs the other.
var clusterHandle *kind.Handle

func init() { clusterHandle = resource.Handle(clusterKind) }

func createNodePool(def *kind.Def, id ref.ID, p *NodePool) []kind.Call {
	return []kind.Call{{
		Method: http.MethodPost, Path: def.Collection(id), Body: wire.Object{"nodePool": def.Mapper.Encode(p, id)},
		Address: &containerpb.CreateNodePoolRequest{Parent: kind.ParentPath("clusters", id)},
	}}
}

// nodePoolUpdates is every in-place change of a pool, in order.
func nodePoolUpdates(c calls) []kind.Update {
	scaling := c.own("autoscaling", "setAutoscaling", &containerpb.SetNodePoolAutoscalingRequest{}, "", func(d *kind.Delta) wire.Object {
		return wire.Object{"autoscaling": d.Message("autoscaling")}
	})
	size := c.own("node_count", "setSize", &containerpb.SetNodePoolSizeRequest{}, "", func(d *kind.Delta) wire.Object {
		return wire.Object{"nodeCount": d.Value("node_count", "initialNodeCount")}
	})
	confidential, confidentialOn := c.message("node_config.confidential_nodes", "confidentialNodes"), isOn("config.confidentialNodes.enabled")
	gvnic, gvnicOn := c.message("node_config.gvnic", "gvnic"), isOn("config.gvnic.enabled")
	return withUpdateMode([]kind.Update{
		{Calls: poolReplacements},
		// The autoscaler would undo a resize, and the upgrade settings govern all that follows them.
		scaling,
		size,
		{Fields: scaling.Fields, Calls: func(d *kind.Delta) []kind.Call {
			// A pool reports the size last asked for, not the one at which the autoscaler leaves it.
			want := d.Want.(*NodePool)
			if d.Next.Model.(*NodePool).Autoscaling.on() || want.NodeCount == nil || model.Value(want.IgnoreNodeCountChanges) || d.Changed("node_count") {
				return nil
			}
			call := c.post(d, "setSize", &containerpb.SetNodePoolSizeRequest{}, wire.Object{"nodeCount": *want.NodeCount})
			call.Unseen = true
			return []kind.Call{call}
		}},
		c.own("management", "setManagement", &containerpb.SetNodePoolManagementRequest{}, "", func(d *kind.Delta) wire.Object {
			return wire.Object{"management": wire.Without(d.Message("management"), "upgradeOptions")}
		}),
		c.message("upgrade_settings", "upgradeSettings"),
		c.message("node_drain_config", "nodeDrainConfig"),
		c.row(desiredVersion, "version"),

		c.row(desiredNodeLabels, "node_config.labels"),
		c.message("node_config.resource_labels", "resourceLabels.labels"),
		c.message("node_config.resource_manager_tags", "resourceManagerTags.tags"),
		c.list("node_config.tags", "tags.tags"),
		c.row(func(d *kind.Delta) wire.Object {
			return wire.Object{"taints.taints": append([]any{}, wire.As[[]any](d.Next.Body, "config.taints")...)}
		}, "node_config.taints"),
		c.message("node_config.taint_config", "taintConfig"),
		c.value("node_config.consolidation_delay", "consolidationDelay"),

		// What needs a certain machine or network card goes off before that changes, and on after.
		confidential.Unless(confidentialOn),
		c.row(desiredImage, "node_config.image_type", "node_config.node_image_config"),
		c.row(c.desiredMachine, "node_config.machine_type", "node_config.disk_type", "node_config.disk_size_gb", "node_config.boot_disk", "node_config.storage_pools"),
		c.message("node_config.windows_node_config", "windowsNodeConfig"),
		c.message("node_config.linux_node_config", "linuxNodeConfig"),
		c.message("node_config.kubelet_config", "kubeletConfig"),
		c.message("node_config.containerd_config", "containerdConfig"),
		c.message("node_config.gcfs_config", "gcfsConfig"),
		c.value("node_config.logging_variant", "loggingConfig.variantConfig.variant"),
		c.message("node_config.workload_metadata_config", "workloadMetadataConfig"),
		confidential.When(confidentialOn),
		gvnic.When(gvnicOn),
		c.message("node_config.fast_socket", "fastSocket"),
		c.message("network_config.network_performance_config", "nodeNetworkConfig.networkPerformanceConfig"),
		gvnic.Unless(gvnicOn),
		c.flag("network_config.enable_private_nodes", "nodeNetworkConfig.enablePrivateNodes"),
		c.value("network_config.datapath_provider", "nodeNetworkConfig.datapathProvider"),

		c.list("node_config.guest_accelerators", "accelerators"),
		c.value("node_config.max_run_duration", "maxRunDuration"),
		c.flag("node_config.flex_start", "flexStart"),
		c.message("queued_provisioning", "queuedProvisioning"),
		c.message("maintenance_policy", "maintenancePolicy"),

		// Last, so that nodes in new zones start with all of the above.
		c.value("node_locations", "locations"),
	})
}

// withUpdateMode has the rows for node_config send the pool's node_config_update_mode along.
func withUpdateMode(rows []kind.Update) []kind.Update {
	for i, row := range rows {
		if len(row.Fields) == 0 || !fieldpath.Covers("node_config", row.Fields[0]) {
			continue
		}
		rows[i].Calls = func(d *kind.Delta) []kind.Call {
			all := row.Calls(d)
			if mode := d.Want.(*NodePool).NodeConfigUpdateMode; mode != "" {
				for _, call := range all {
					call.Body["nodeConfigUpdateMode"] = string(mode)
				}
			}
			return all
		}
	}
	return rows
}

// desiredImage is one call, since a custom image goes with its type.
func desiredImage(d *kind.Delta) wire.Object {
	update := wire.Object{"imageType": d.Value("node_config.image_type", "config.imageType")}
	// The body would also have the image that GKE chose, which the model leaves out.
	image := model.Value(model.Value(d.Next.Model.(*NodePool).NodeConfig).NodeImageConfig)
	if image.Image != "" {
		update["image"] = image.Image
	}
	if image.ImageProject != "" {
		update["imageProject"] = image.ImageProject
	}
	return update
}

// poolReplacements marks the changes that can be made in place with some values and not with others.
func poolReplacements(d *kind.Delta) []kind.Call {
	if model.Value(d.Next.Model.(*NodePool).NodeConfig).MaxRunDuration == "" {
		d.ForceReplace("node_config.max_run_duration") // An update takes no duration for "leave it".
	}
	return nil
}

func desiredVersion(d *kind.Delta) wire.Object {
	live, want := d.Live.Model.(*NodePool), d.Want.(*NodePool)
	if order, _ := compareVersions(want.Version, live.Version, 4); order < 0 && want.SelfLink != "" {
		d.Refuse("version", "is older than the live %s, as if the model was read before an upgrade; read it again, or Export it and set the version to downgrade", live.Version)
	}
	return wire.Object{"nodeVersion": d.Value("version", "version")}
}

func desiredNodeLabels(d *kind.Delta) wire.Object {
	labels := maps.Clone(d.Message("config.labels"))
	maps.DeleteFunc(labels, func(key string, _ any) bool { return strings.HasPrefix(key, sandboxPrefix) })
	return wire.Object{"labels.labels": labels}
}

// desiredMachine is one call because the parts depend on each other: a C4 cannot boot from the old disk type.
func (c calls) desiredMachine(d *kind.Delta) wire.Object {
	update := wire.Object{}
	for _, field := range []string{"node_config.machine_type", "node_config.disk_type", "node_config.disk_size_gb", "node_config.storage_pools"} {
		if path := c.wirePath(field); d.Changed(field) {
			update[strings.TrimPrefix(path, "config.")] = d.Value(field, path)
		}
	}
	if d.Changed("node_config.boot_disk") {
		disk := maps.Clone(wire.As[wire.Object](d.Next.Body, "config.bootDisk"))
		if disk == nil && !d.Next.Model.(*NodePool).NodeConfig.onPersistentDisk() {
			d.Refuse("node_config.boot_disk", "cannot be removed from a live pool; give it the values that you want")
			return update
		}
		if disk == nil {
			disk = wire.Object{}
		}
		for key, source := range map[string]string{"diskType": "config.diskType", "sizeGb": "config.diskSizeGb"} {
			if value := wire.Get(d.Next.Body, source); value != nil {
				disk[key] = value
			}
		}
		update["bootDisk"] = disk
	}
	return update
}
