package container

import (
	"maps"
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
	policyOn := isOn("networkPolicy.enabled")
	workloadIdentity := c.message("workload_identity_config", "desiredWorkloadIdentityConfig")
	identityOn := func(d *kind.Delta) bool { return d.Next.Model.(*Cluster).hasWorkloadIdentity() }
	podSecurity, podSecurityOn := c.message("pod_security_policy_config", "desiredPodSecurityPolicyConfig"), isOn("podSecurityPolicyConfig.enabled")
	channel := c.message("release_channel", "desiredReleaseChannel")
	patchMode := c.message("gke_auto_upgrade_config", "gkeAutoUpgradeConfig")
	maintenance := c.own("maintenance_policy", "setMaintenancePolicy", &containerpb.SetMaintenancePolicyRequest{}, "maintenancePolicy.resourceVersion", desiredMaintenance)

	return []kind.Update{
		{Calls: clusterReplacements},
		{Calls: defaultPoolRemoval},
		c.own("resource_labels", "setResourceLabels", &containerpb.SetLabelsRequest{}, "labelFingerprint", func(d *kind.Delta) wire.Object {
			return wire.Object{"resourceLabels": d.Message("resourceLabels"), "labelFingerprint": d.Live.Model.(*Cluster).LabelFingerprint}
		}),

		// The channel decides which versions there are, and the version which features.
		maintenance.When(leavesScopedExclusions),
		patchMode.When(leavesChannel),
		channel.Unless(channelWaitsForPools),
		podSecurity.Unless(podSecurityOn),
		c.row(desiredMasterVersion, "min_master_version"),
		{Calls: c.completeUpgrade},
		c.row(addedBetaAPIs, "enable_k8s_beta_apis"),

		// What others depend on goes on before them, and off after them.
		workloadIdentity.When(identityOn),
		networkPolicy.Unless(policyOn),
		c.row(changedAddons, "addons_config"),
		networkPolicy.When(policyOn),
		c.message("mesh_certificates", "desiredMeshCertificates"),
		c.message("workload_alts_config", "desiredWorkloadAltsConfig"),

		c.row(desiredEndpoints, "control_plane_endpoints_config", "master_authorized_networks_config",
			"private_cluster_config.enable_private_endpoint", "private_cluster_config.master_global_access_config"),
		c.flag("private_cluster_config.enable_private_nodes", "desiredDefaultEnablePrivateNodes"),
		c.message("control_plane_egress", "desiredControlPlaneEgress"),
		c.value("network_suite", "desiredNetworkSuite"),
		c.value("ip_allocation_policy.stack_type", "desiredStackType"),
		{Fields: []string{subnetworksField}, Calls: c.subnetworksBeforePools},
		{Fields: []string{podRangesField}, Calls: c.podRangesBeforePools},
		c.value("datapath_provider", "desiredDatapathProvider"),
		c.message("ip_allocation_policy.auto_ipam_config", "desiredAutoIpamConfig"),
		c.message("ip_allocation_policy.network_tier_config", "desiredNetworkTierConfig"),
		c.message("dns_config", "desiredDnsConfig"),
		c.message("default_snat_status", "desiredDefaultSnatStatus"),
		c.message("gateway_api_config", "desiredGatewayApiConfig"),
		c.message("service_external_ips_config", "desiredServiceExternalIpsConfig"),
		c.message("network_performance_config", "desiredNetworkPerformanceConfig"),
		c.message("ambient_networking_config", "desiredAmbientNetworkingConfig"),
		c.message("granular_nat_config", "desiredGranularNatConfig"),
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
		c.message("protect_config", "desiredProtectConfig"),
		podSecurity.When(podSecurityOn),
		c.message("secret_manager_config", "desiredSecretManagerConfig"),
		c.message("secret_sync_config", "desiredSecretSyncConfig"),
		c.row(desiredEncryption, "database_encryption"),
		c.message("user_managed_keys_config", "desiredUserManagedKeysConfig"),

		c.wrapper("desiredAutopilotWorkloadPolicyConfig", "allow_net_admin", "autopilot_compatibility_auditing_enabled"),
		c.list("autopilot_privileged_admission", "desiredPrivilegedAdmissionConfig.allowlistPaths"),
		c.message("autopilot_cluster_policy_config", "desiredAutopilotClusterPolicyConfig"),
		c.message("pod_autoscaling", "desiredPodAutoscaling"),
		c.message("vertical_pod_autoscaling", "desiredVerticalPodAutoscaling"),
		c.message("tpu_config", "desiredTpuConfig"),
		c.value("enterprise_config.desired_tier", "desiredEnterpriseConfig.desiredTier"),
		{Fields: []string{"fleet"}, Calls: c.fleetCalls},

		// Each pair rewrites the other, so the finer configs go last.
		c.message("cluster_telemetry", "desiredClusterTelemetry"),
		c.row(desiredServices, "logging_service", "monitoring_service"),
		c.row(func(d *kind.Delta) wire.Object {
			refuseDisagreement(d)
			return wire.Object{"desiredLoggingConfig": d.Message("loggingConfig")}
		}, "logging_config"),
		c.row(desiredMonitoring, "monitoring_config"),
		c.message("notification_config", "desiredNotificationConfig"),
		c.message("cost_management_config", "desiredCostManagementConfig"),
		c.message("resource_usage_export_config", "desiredResourceUsageExportConfig"),
		c.message("managed_opentelemetry_config", "desiredManagedOpentelemetryConfig"),
		c.message("managed_machine_learning_diagnostics_config", "desiredManagedMachineLearningDiagnosticsConfig"),

		// Defaults come before the pools that may be made with them.
		c.message("node_creation_config", "desiredNodeCreationConfig"),
		c.message(defaults+"containerd_config", "desiredContainerdConfig"),
		c.message(defaults+"gcfs_config", "desiredGcfsConfig"),
		c.value(defaults+"logging_variant", "desiredNodePoolLoggingConfig.variantConfig.variant"),
		c.wrapper("desiredNodeKubeletConfig", defaults+"insecure_kubelet_readonly_port_enabled"),
		{Fields: []string{"node_locations"}, Calls: c.zoneCalls},
		c.message("cluster_autoscaling", "desiredClusterAutoscaling"),
		c.message("node_pool_auto_config.network_tags", "desiredNodePoolAutoConfigNetworkTags"),
		c.message("node_pool_auto_config.resource_manager_tags", "desiredNodePoolAutoConfigResourceManagerTags.tags"),
		c.message("node_pool_auto_config.node_kubelet_config", "desiredNodePoolAutoConfigKubeletConfig"),
		c.message("node_pool_auto_config.linux_node_config", "desiredNodePoolAutoConfigLinuxNodeConfig"),

		{Calls: poolUpdates},

		// These wait for the pools. A maintenance policy is last, since it may hold upgrades back.
		c.row(removedPodRanges, podRangesField).When(poolsHoldPodRanges),
		c.list(subnetworksField, subnetworksKey).When(poolsHoldSubnetworks),
		workloadIdentity.Unless(identityOn),
		channel.When(channelWaitsForPools),
		patchMode.Unless(leavesChannel),
		c.message("schedule_upgrade_config", "desiredScheduleUpgradeConfig"),
		maintenance.Unless(leavesScopedExclusions),
	}
}

// clusterReplacements marks the changes that can be made in place with some values and not with others.
func clusterReplacements(d *kind.Delta) []kind.Call {
	next := d.Next.Model.(*Cluster)
	if next.DatapathProvider == next.DatapathProvider.destination() {
		d.ForceReplace("datapath_provider")
	}
	if next.autopilot() && model.Value(next.DNSConfig).AdditiveVPCScopeDNSDomain != "" {
		d.ForceReplace("dns_config.additive_vpc_scope_dns_domain")
	}
	return nil
}

// desiredEncryption does not ask for the state that Google reports for ENCRYPTED, unless the user wrote it.
func desiredEncryption(d *kind.Delta) wire.Object {
	want, encryption := d.Want.(*Cluster), maps.Clone(d.Message("databaseEncryption"))
	chosen := want.SelfLink == "" && model.Value(want.DatabaseEncryption).State == DatabaseEncryptionStateAllObjects
	reported := model.Value(d.Next.Model.(*Cluster).DatabaseEncryption).State == DatabaseEncryptionStateAllObjects && !d.Changed("database_encryption.state")
	if reported && !chosen {
		encryption["state"] = string(DatabaseEncryptionStateEncrypted)
	}
	return wire.Object{"desiredDatabaseEncryption": encryption}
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

func without(items, others []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(others, item) })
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
