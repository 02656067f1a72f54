package container

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// NodePoolDefaults is what new pools get unless they say otherwise. Existing pools keep their settings.
type NodePoolDefaults struct {
	NodeConfigDefaults *NodeConfigDefaults `json:"node_config_defaults,omitzero"`
}

// NodeConfigDefaults is the part of a [NodeConfig] that a cluster can give defaults for.
type NodeConfigDefaults struct {
	ContainerdConfig                   *ContainerdConfig `json:"containerd_config,omitzero"`
	GCFSConfig                         *GCFSConfig       `json:"gcfs_config,omitzero"`
	LoggingVariant                     LoggingVariant    `json:"logging_variant,omitzero" validate:"oneof=VARIANT_UNSPECIFIED DEFAULT MAX_THROUGHPUT" spec:"implied=DEFAULT" wire:"loggingConfig.variantConfig.variant"`
	InsecureKubeletReadOnlyPortEnabled *bool             `json:"insecure_kubelet_readonly_port_enabled,omitzero" wire:"nodeKubeletConfig.insecureKubeletReadonlyPortEnabled"`
}

// NodePoolAutoConfig applies to all the pools that Autopilot or auto-provisioning creates.
type NodePoolAutoConfig struct {
	NetworkTags         *NetworkTags       `json:"network_tags,omitzero"`
	ResourceManagerTags map[string]string  `json:"resource_manager_tags,omitzero" validate:"dive,keys,tagkey,endkeys,required" wire:"resourceManagerTags.tags"`
	NodeKubeletConfig   *AutoKubeletConfig `json:"node_kubelet_config,omitzero"`
	// LinuxNodeConfig takes a further call after the create.
	LinuxNodeConfig *AutoLinuxNodeConfig `json:"linux_node_config,omitzero"`
}

// NetworkTags are for firewall rules.
type NetworkTags struct {
	Tags []string `json:"tags,omitzero" validate:"max=64,dive,name,max=63" spec:"unordered"`
}

// AutoKubeletConfig is the part of a [KubeletConfig] that GKE's own pools can have.
type AutoKubeletConfig struct {
	InsecureKubeletReadOnlyPortEnabled *bool `json:"insecure_kubelet_readonly_port_enabled,omitzero"`
}

// AutoLinuxNodeConfig is the part of a [LinuxNodeConfig] that GKE's own pools can have.
type AutoLinuxNodeConfig struct {
	CgroupMode              CgroupMode               `json:"cgroup_mode,omitzero" validate:"oneof=CGROUP_MODE_UNSPECIFIED CGROUP_MODE_V1 CGROUP_MODE_V2"`
	NodeKernelModuleLoading *NodeKernelModuleLoading `json:"node_kernel_module_loading,omitzero"`
}

// NodeCreationConfig says who registers a new node with Kubernetes.
type NodeCreationConfig struct {
	NodeCreationMode NodeCreationMode `json:"node_creation_mode,omitzero" validate:"required,oneof=MODE_UNSPECIFIED VIA_KUBELET VIA_CONTROL_PLANE" spec:"implied=VIA_KUBELET"`
}

// NodeCreationMode is the component that creates Node objects.
type NodeCreationMode string

// The node creation modes.
const (
	NodeCreationModeViaKubelet      NodeCreationMode = "VIA_KUBELET"
	NodeCreationModeViaControlPlane NodeCreationMode = "VIA_CONTROL_PLANE"
)

func nodeDefaultRules() []check.Rule {
	return []check.Rule{
		check.On("auto-tags-need-provisioning", "Terraform provider: container_cluster node_pool_auto_config", "Network tags for GKE's own pools need Autopilot or auto-provisioning.", func(r check.Report, c *Cluster) {
			scaling := model.Value(c.ClusterAutoscaling)
			provisions := c.autopilot() || model.Value(scaling.Enabled) || model.Value(scaling.DefaultComputeClassEnabled)
			if len(model.Value(model.Value(c.NodePoolAutoConfig).NetworkTags).Tags) > 0 && !provisions {
				r.Missing("node_pool_auto_config.network_tags.tags", "needs enable_autopilot or cluster_autoscaling.enabled").
					Reads("enable_autopilot", "cluster_autoscaling.enabled", "cluster_autoscaling.default_compute_class_enabled")
			}
		}).AtCreation().Warns(),
	}
}
