package container

import (
	"slices"

	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// clusterUpdates is every in-place change of a cluster, in the order that GKE needs.
func clusterUpdates(c calls) []kind.Update {
	const defaults = "node_pool_defaults.node_config_defaults."
	networkPolicy := c.own("network_policy", "setNetworkPolicy", &containerpb.SetNetworkPolicyRequest{}, "", func(d *kind.Delta) wire.Object {
		return wire.Object{"networkPolicy": d.Message("networkPolicy")}
	})
	policyOn := func(d *kind.Delta) bool { return wire.As[bool](d.Next.Body, "networkPolicy.enabled") }
	workloadIdentity := c.message("workload_identity_config", "desiredWorkloadIdentityConfig")
	identityOn := func(d *kind.Delta) bool { return d.Next.Model.(*Cluster).hasWorkloadIdentity() }

	return []kind.Update{
		{Calls: defaultPoolRemoval},
		c.own("resource_labels", "setResourceLabels", &containerpb.SetLabelsRequest{}, "labelFingerprint", func(d *kind.Delta) wire.Object {
			return wire.Object{"resourceLabels": d.Message("resourceLabels"), "labelFingerprint": d.Live.Model.(*Cluster).LabelFingerprint}
		}),

		// What others depend on goes on before them, and off after them.
		workloadIdentity.When(identityOn),
		networkPolicy.Unless(policyOn),
		c.row(changedAddons, "addons_config"),
		networkPolicy.When(policyOn),
		c.message("mesh_certificates", "desiredMeshCertificates"),

		c.row(desiredEndpoints, "control_plane_endpoints_config", "master_authorized_networks_config",
			"private_cluster_config.enable_private_endpoint", "private_cluster_config.master_global_access_config"),
		c.flag("private_cluster_config.enable_private_nodes", "desiredDefaultEnablePrivateNodes"),
		c.value("ip_allocation_policy.stack_type", "desiredStackType"),
		c.list("ip_allocation_policy.additional_ip_ranges_configs", "desiredAdditionalIpRangesConfig.additionalIpRangesConfigs"),
		c.row(changedPodRanges, "ip_allocation_policy.additional_pod_ranges_config"),
		c.message("ip_allocation_policy.auto_ipam_config", "desiredAutoIpamConfig"),
		c.message("ip_allocation_policy.network_tier_config", "desiredNetworkTierConfig"),
		c.message("dns_config", "desiredDnsConfig"),
		c.message("default_snat_status", "desiredDefaultSnatStatus"),
		c.message("gateway_api_config", "desiredGatewayApiConfig"),
		c.message("service_external_ips_config", "desiredServiceExternalIpsConfig"),
		c.message("network_performance_config", "desiredNetworkPerformanceConfig"),
		c.value("private_ipv6_google_access", "desiredPrivateIpv6GoogleAccess"),
		c.value("in_transit_encryption_config", "desiredInTransitEncryptionConfig"),
		c.flag("enable_intranode_visibility", "desiredIntraNodeVisibilityConfig.enabled"),
		c.flag("enable_l4_ilb_subsetting", "desiredL4ilbSubsettingConfig.enabled"),
		c.flag("enable_multi_networking", "desiredEnableMultiNetworking"),
		c.flag("enable_fqdn_network_policy", "desiredEnableFqdnNetworkPolicy"),
		c.flag("enable_cilium_clusterwide_network_policy", "desiredEnableCiliumClusterwideNetworkPolicy"),
		c.flag("disable_l4_lb_firewall_reconciliation", "desiredDisableL4LbFirewallReconciliation"),

		c.own("enable_legacy_abac", "setLegacyAbac", &containerpb.SetLegacyAbacRequest{}, "", func(d *kind.Delta) wire.Object {
			return wire.Object{"enabled": wire.As[bool](d.Next.Body, "legacyAbac.enabled")}
		}),
		c.flag("enable_shielded_nodes", "desiredShieldedNodes.enabled"),
		c.message("anonymous_authentication_config", "desiredAnonymousAuthenticationConfig"),
		c.message("authenticator_groups_config", "desiredAuthenticatorGroupsConfig"),
		c.message("rbac_binding_config", "desiredRbacBindingConfig"),
		c.message("identity_service_config", "desiredIdentityServiceConfig"),
		c.message("binary_authorization", "desiredBinaryAuthorization"),
		c.message("security_posture_config", "desiredSecurityPostureConfig"),
		c.message("secret_manager_config", "desiredSecretManagerConfig"),
		c.message("secret_sync_config", "desiredSecretSyncConfig"),
		c.message("database_encryption", "desiredDatabaseEncryption"),
		c.message("user_managed_keys_config", "desiredUserManagedKeysConfig"),

		c.flag("allow_net_admin", "desiredAutopilotWorkloadPolicyConfig.allowNetAdmin"),
		c.list("autopilot_privileged_admission", "desiredPrivilegedAdmissionConfig.allowlistPaths"),
		c.message("autopilot_cluster_policy_config", "desiredAutopilotClusterPolicyConfig"),
		c.message("pod_autoscaling", "desiredPodAutoscaling"),
		c.message("vertical_pod_autoscaling", "desiredVerticalPodAutoscaling"),
		c.value("enterprise_config.desired_tier", "desiredEnterpriseConfig.desiredTier"),
		{Fields: []string{"fleet"}, Calls: c.fleetCalls},

		// Each pair rewrites the other, so the finer configs go last.
		c.row(desiredServices, "logging_service", "monitoring_service"),
		c.row(func(d *kind.Delta) wire.Object {
			refuseDisagreement(d)
			return wire.Object{"desiredLoggingConfig": d.Message("loggingConfig")}
		}, "logging_config"),
		c.row(desiredMonitoring, "monitoring_config"),
		c.message("notification_config", "desiredNotificationConfig"),
		c.message("cost_management_config", "desiredCostManagementConfig"),
		c.message("resource_usage_export_config", "desiredResourceUsageExportConfig"),

		// Defaults come before the pools that may be made with them.
		c.message(defaults+"containerd_config", "desiredContainerdConfig"),
		c.message(defaults+"gcfs_config", "desiredGcfsConfig"),
		c.value(defaults+"logging_variant", "desiredNodePoolLoggingConfig.variantConfig.variant"),
		c.flag(defaults+"insecure_kubelet_readonly_port_enabled", "desiredNodeKubeletConfig.insecureKubeletReadonlyPortEnabled"),
		{Fields: []string{"node_locations"}, Calls: c.zoneCalls},
		c.message("cluster_autoscaling", "desiredClusterAutoscaling"),
		c.message("node_pool_auto_config.network_tags", "desiredNodePoolAutoConfigNetworkTags"),
		c.message("node_pool_auto_config.resource_manager_tags", "desiredNodePoolAutoConfigResourceManagerTags.tags"),
		c.message("node_pool_auto_config.node_kubelet_config", "desiredNodePoolAutoConfigKubeletConfig"),
		c.message("node_pool_auto_config.linux_node_config", "desiredNodePoolAutoConfigLinuxNodeConfig"),

		// The channel decides which versions there are. The control plane goes before its nodes, and
		// a maintenance policy after both, since it may hold upgrades back.
		c.message("release_channel", "desiredReleaseChannel"),
		c.message("gke_auto_upgrade_config", "gkeAutoUpgradeConfig"),
		c.value("min_master_version", "desiredMasterVersion"),
		c.row(addedBetaAPIs, "enable_k8s_beta_apis"),
		{Calls: poolUpdates},
		workloadIdentity.Unless(identityOn),
		c.own("maintenance_policy", "setMaintenancePolicy", &containerpb.SetMaintenancePolicyRequest{}, "maintenancePolicy.resourceVersion", desiredMaintenance),
	}
}

// changedAddons leaves the others out, which GKE takes to mean that they stay as they are.
func changedAddons(d *kind.Delta) wire.Object {
	addons := wire.Object{}
	for _, f := range schema.For[AddonsConfig]().Fields {
		if d.Changed("addons_config." + f.Name) {
			addons[f.Wire] = d.Message("addonsConfig." + f.Wire)
		}
	}
	return wire.Object{"desiredAddonsConfig": addons}
}

func desiredEndpoints(d *kind.Delta) wire.Object {
	endpoints := wire.Without(d.Message("controlPlaneEndpointsConfig"), "ipEndpointsConfig.authorizedNetworksConfig")
	merged := d.Next.Model.(*Cluster)
	if merged.ipEndpointsOff() && !d.Changed("master_authorized_networks_config", "private_cluster_config.master_global_access_config") {
		endpoints["ipEndpointsConfig"] = wire.Object{"enabled": false}
	} else if networks := wire.Get(d.Next.Body, ipEndpointsPath+".authorizedNetworksConfig"); networks != nil {
		wire.Set(endpoints, "ipEndpointsConfig.authorizedNetworksConfig", networks)
	} else if d.Changed("master_authorized_networks_config") {
		wire.Set(endpoints, "ipEndpointsConfig.authorizedNetworksConfig.enabled", false)
	}
	return wire.Object{"desiredControlPlaneEndpointsConfig": endpoints}
}

func without(items, others []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(others, item) })
}

func changedPodRanges(d *kind.Delta) wire.Object {
	names := func(c any) []string {
		return model.Value(model.Value(c.(*Cluster).IPAllocationPolicy).AdditionalPodRangesConfig).PodRangeNames
	}
	update := wire.Object{}
	if added := without(names(d.Next.Model), names(d.Live.Model)); len(added) > 0 {
		update["additionalPodRangesConfig.podRangeNames"] = wire.Strings(added)
	}
	if removed := without(names(d.Live.Model), names(d.Next.Model)); len(removed) > 0 {
		update["removedAdditionalPodRangesConfig.podRangeNames"] = wire.Strings(removed)
	}
	return update
}

func addedBetaAPIs(d *kind.Delta) wire.Object {
	apis := func(c any) []string { return model.Value(c.(*Cluster).EnableK8sBetaAPIs).EnabledAPIs }
	return wire.Object{"desiredK8sBetaApis.enabledApis": wire.Strings(without(apis(d.Next.Model), apis(d.Live.Model)))}
}

// zoneCalls goes by way of the union, since one call cannot both add and remove zones.
func (c calls) zoneCalls(d *kind.Delta) []kind.Call {
	from, to := allZones(d.Live.Model.(*Cluster).NodeLocations, d.ID.Location), allZones(d.Next.Model.(*Cluster).NodeLocations, d.ID.Location)
	if len(to) == 0 {
		d.Refuse("node_locations", "cannot be emptied on a regional cluster; name at least one zone")
	}
	var all []kind.Call
	if added, removed := without(to, from), without(from, to); len(added) > 0 && len(removed) > 0 {
		all = append(all, c.put(d, wire.Object{"desiredLocations": wire.Strings(slices.Concat(to, removed))}))
	}
	return append(all, c.put(d, wire.Object{"desiredLocations": wire.Strings(to)}))
}

// fleetCalls leaves one fleet before it joins another.
func (c calls) fleetCalls(d *kind.Delta) []kind.Call {
	var all []kind.Call
	from, to := model.Value(d.Live.Model.(*Cluster).Fleet).Project, model.Value(d.Next.Model.(*Cluster).Fleet).Project
	if from != "" && from != to {
		all = append(all, c.put(d, wire.Object{"desiredFleet": wire.Object{}}))
	}
	if to != "" || all == nil {
		all = append(all, c.put(d, wire.Object{"desiredFleet": d.Message("fleet")}))
	}
	return all
}

// refuseDisagreement stops a model whose services and configs would undo each other for ever.
func refuseDisagreement(d *kind.Delta) {
	want := d.Want.(*Cluster)
	if logs := model.Value(want.LoggingConfig).EnableComponents; logs != nil && want.LoggingService != "" && (len(logs) == 0) != (want.LoggingService == LoggingServiceNone) {
		d.Refuse("logging_service", "disagrees with logging_config; unset one of them")
	}
	if metrics := model.Value(want.MonitoringConfig).EnableComponents; metrics != nil && want.MonitoringService != "" && (len(metrics) == 0) != (want.MonitoringService == MonitoringServiceNone) {
		d.Refuse("monitoring_service", "disagrees with monitoring_config; unset one of them")
	}
}

func desiredServices(d *kind.Delta) wire.Object {
	refuseDisagreement(d)
	update := wire.Object{}
	for _, pair := range [][3]string{{"logging_service", "loggingService", "desiredLoggingService"}, {"monitoring_service", "monitoringService", "desiredMonitoringService"}} {
		if d.Changed(pair[0]) || d.Next.Body[pair[1]] != nil {
			update[pair[2]] = d.Value(pair[0], pair[1])
		}
	}
	return update
}

func desiredMonitoring(d *kind.Delta) wire.Object {
	refuseDisagreement(d)
	// The older relay mode would contradict enable_relay.
	return wire.Object{"desiredMonitoringConfig": wire.Without(d.Message("monitoringConfig"), "advancedDatapathObservabilityConfig.relayMode")}
}

func desiredMaintenance(d *kind.Delta) wire.Object {
	policy := wire.Without(d.Message("maintenancePolicy"), "resourceVersion")
	if version := wire.Get(d.Live.Body, "maintenancePolicy.resourceVersion"); version != nil {
		policy["resourceVersion"] = version
	}
	return wire.Object{"maintenancePolicy": policy}
}
