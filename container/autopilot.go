package container

import (
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// AutopilotClusterPolicyConfig holds a cluster to Autopilot's restrictions.
type AutopilotClusterPolicyConfig struct {
	NoStandardNodePools   *bool `json:"no_standard_node_pools,omitzero"`
	NoSystemImpersonation *bool `json:"no_system_impersonation,omitzero"`
	NoSystemMutation      *bool `json:"no_system_mutation,omitzero"`
	NoUnsafeWebhooks      *bool `json:"no_unsafe_webhooks,omitzero"`
}

func (c *Cluster) autopilot() bool { return model.Value(c.EnableAutopilot) }

func isFalse(flag *bool) bool { return flag != nil && !*flag }

func allowlistPath(value, _ string) string {
	return check.Must(value == "" || strings.HasPrefix(value, "gke://") || strings.HasPrefix(value, "gs://"), "must start with gke:// or gs://")
}

// GKE reads an empty list of allowlists as its default. It takes one empty path for none.
const (
	allowlistsPath   = "autopilot.privilegedAdmissionConfig.allowlistPaths"
	defaultAllowlist = "gke://*"
	noAllowlist      = ""
)

func (c *Cluster) wantsNoAllowlist() bool {
	return c.AutopilotPrivilegedAdmission != nil && len(c.AutopilotPrivilegedAdmission) == 0
}

func encodeAllowlists(c *Cluster, object wire.Object) {
	if c.wantsNoAllowlist() {
		wire.Set(object, allowlistsPath, []any{noAllowlist})
	}
}

func prepareAllowlists(live, want *Cluster) {
	if want.wantsNoAllowlist() {
		want.AutopilotPrivilegedAdmission = []string{noAllowlist}
	}
	switch {
	case live.wantsNoAllowlist():
		live.AutopilotPrivilegedAdmission = []string{noAllowlist}
	case live.AutopilotPrivilegedAdmission == nil && want.AutopilotPrivilegedAdmission != nil:
		live.AutopilotPrivilegedAdmission = []string{defaultAllowlist}
	}
}

// settleAllowlists turns a list that was cleared into the default.
func settleAllowlists(live, merged *Cluster) {
	if merged.AutopilotPrivilegedAdmission == nil && live.AutopilotPrivilegedAdmission != nil {
		merged.AutopilotPrivilegedAdmission = []string{defaultAllowlist}
	}
}

// dropAutopilotSettings removes what Google reports of an Autopilot cluster but lets nobody set.
func dropAutopilotSettings(c *Cluster) {
	c.NodePools, c.NodeConfig, c.InitialNodeCount, c.DefaultMaxPodsPerNode, c.NetworkPolicy = nil, nil, nil, nil, nil
	if scaling := c.ClusterAutoscaling; scaling != nil {
		scaling.Enabled, scaling.ResourceLimits = nil, nil
	}
	if defaults := model.Value(c.NodePoolDefaults).NodeConfigDefaults; defaults != nil {
		defaults.InsecureKubeletReadOnlyPortEnabled = nil
	}
}

func autopilotRules() []check.Rule {
	return []check.Rule{
		check.On("autopilot-regional", googleRepos+"ai-on-gke/issues/628", "An Autopilot cluster is regional.", func(r check.Report, c *Cluster) {
			if c.autopilot() && ref.IsZone(c.Location) {
				r.Conflict("location", "must be a region for Autopilot, such as %s; got the zone %s", ref.RegionOf(c.Location), c.Location).Reads("enable_autopilot")
			}
		}),
		check.On("autopilot-manages-nodes", "https://github.com/turbot/steampipe-plugin-gcp/pull/591", "Autopilot takes no node pools, pod limit or auto-provisioning limits.", func(r check.Report, c *Cluster) {
			if !c.autopilot() {
				return
			}
			scaling := model.Value(c.ClusterAutoscaling)
			r.Forbid("enable_autopilot", "cannot be set with Autopilot, which manages the nodes itself",
				check.If("node_pools", len(c.NodePools) > 0),
				check.If("remove_default_node_pool", model.Value(c.RemoveDefaultNodePool)),
				check.If("default_max_pods_per_node", model.Value(c.DefaultMaxPodsPerNode) > 0),
				check.If("cluster_autoscaling.resource_limits", len(scaling.ResourceLimits) > 0))
		}).AtCreation(),
		check.On("autopilot-fixed-features", googleRepos+"cloud-foundation-fabric/pull/1746", "Autopilot keeps HTTP load balancing and both pod autoscalers on.", func(r check.Report, c *Cluster) {
			if !c.autopilot() {
				return
			}
			addons := model.Value(c.AddonsConfig)
			r.Forbid("enable_autopilot", "cannot be switched off with Autopilot, which always has it",
				// Google's refusal of this one is in issue 1271 of the Terraform module.
				check.If("vertical_pod_autoscaling.enabled", c.VerticalPodAutoscaling != nil && !c.VerticalPodAutoscaling.Enabled),
				check.If("addons_config.http_load_balancing.disabled", model.Value(addons.HTTPLoadBalancing).Disabled),
				check.If("addons_config.horizontal_pod_autoscaling.disabled", model.Value(addons.HorizontalPodAutoscaling).Disabled))
		}),
		check.On("autopilot-presets", gkeDocs+"resources/autopilot-standard-feature-comparison", "What else Autopilot presets is not switched off, nor what it lacks switched on.", func(r check.Report, c *Cluster) {
			if !c.autopilot() {
				return
			}
			addons, monitoring := model.Value(c.AddonsConfig), model.Value(c.MonitoringConfig)
			logs := model.Value(c.LoggingConfig).EnableComponents
			r.Forbid("enable_autopilot", "cannot be switched off with Autopilot, which always has it",
				check.If("release_channel.channel", model.Value(c.ReleaseChannel).Channel == ChannelUnspecified),
				check.If("logging_service", c.LoggingService == LoggingServiceNone),
				check.If("logging_config.enable_components", logs != nil && len(logs) == 0),
				check.If("monitoring_service", c.MonitoringService == MonitoringServiceNone),
				check.If("monitoring_config.enable_components", monitoring.EnableComponents != nil && len(monitoring.EnableComponents) == 0),
				check.If("monitoring_config.managed_prometheus.enabled", monitoring.prometheusOff()),
				check.If("enable_shielded_nodes", isFalse(c.EnableShieldedNodes)),
				check.If("enable_intranode_visibility", isFalse(c.EnableIntranodeVisibility)))
			r.Forbid("enable_autopilot", "is not available with Autopilot; leave it out",
				check.If("networking_mode", c.NetworkingMode == NetworkingModeRoutes),
				check.If("datapath_provider", c.DatapathProvider == DatapathProviderLegacy),
				check.If("network_policy.enabled", model.Value(c.NetworkPolicy).Enabled),
				check.If("addons_config.network_policy_config.disabled", addons.NetworkPolicyConfig != nil && !addons.NetworkPolicyConfig.Disabled),
				check.If("dns_config.cluster_dns_scope", model.Value(c.DNSConfig).ClusterDNSScope == DNSScopeVPC),
				check.If("enable_kubernetes_alpha", model.Value(c.EnableKubernetesAlpha)),
				check.If("enable_legacy_abac", model.Value(c.EnableLegacyABAC)))
		}).Warns(),
		check.On("autopilot-kubelet-defaults", googleRepos+"ai-on-gke/issues/820", "Autopilot takes kubelet settings in node_pool_auto_config only.", func(r check.Report, c *Cluster) {
			if c.autopilot() && model.Value(model.Value(c.NodePoolDefaults).NodeConfigDefaults).InsecureKubeletReadOnlyPortEnabled != nil {
				r.Conflict("node_pool_defaults.node_config_defaults.insecure_kubelet_readonly_port_enabled",
					"cannot be set with Autopilot; set it in node_pool_auto_config.node_kubelet_config").Reads("enable_autopilot")
			}
		}).AtCreation(),
	}
}
