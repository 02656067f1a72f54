package container

import "github.com/gcpspec/gcpspec/internal/model"

// What GKE chooses by itself, from its API descriptions and from recorded creates. Zones, ranges,
// versions and OAuth scopes are not here, since a second create need not get the same.

func clusterDefaults(c *Cluster) model.Defaults {
	blocks := []any{
		model.DefaultsOf[Cluster](`{
			"network": "default", "subnetwork": "default", "networking_mode": "VPC_NATIVE", "default_max_pods_per_node": 110,
			"release_channel": {"channel": "REGULAR"}, "enable_shielded_nodes": true, "security_posture_config": {"mode": "BASIC"},
			"default_snat_status": {}, "service_external_ips_config": {}, "master_auth": {}, "notification_config": {}, "private_cluster_config": {},
			"database_encryption": {"state": "DECRYPTED"},
			"control_plane_endpoints_config": {"dns_endpoint_config": {}, "ip_endpoints_config": {"enabled": true}},
			"logging_config": {"enable_components": ["SYSTEM_COMPONENTS", "WORKLOADS"]},
			"rbac_binding_config": {"enable_insecure_binding_system_authenticated": true, "enable_insecure_binding_system_unauthenticated": true}}`),
		model.DefaultsOf[IPAllocationPolicy](`{
			"stack_type": "IPV4", "pod_cidr_overprovision_config": {}, "network_tier_config": {"network_tier": "NETWORK_TIER_DEFAULT"}}`),
		model.DefaultsOf[AddonsConfig](`{"network_policy_config": {"disabled": true}, "gce_persistent_disk_csi_driver_config": {"enabled": true}}`),
	}
	if c.autopilot() {
		blocks = append(blocks, autopilotDefaults()...)
	} else if scaling := model.Value(c.ClusterAutoscaling); !model.Value(scaling.Enabled) {
		blocks = append(blocks, model.DefaultsOf[ClusterAutoscaling](`{"autoscaling_profile": "BALANCED", "auto_provisioning_defaults": {
			"service_account": "default", "image_type": "COS_CONTAINERD", "management": {"auto_repair": true, "auto_upgrade": true},
			"oauth_scopes": `+string(model.JSON(defaultNodeConfig()["oauthScopes"]))+`}}`))
	}
	if atLeastVersion(c.MinMasterVersion, recordedVersion) {
		blocks = append(blocks, recentDefaults()...)
	}
	return model.Defaults{Blocks: append(blocks, poolDefaults(nil).Blocks...)}
}

func autopilotDefaults() []any {
	return []any{
		model.DefaultsOf[Cluster](`{
			"datapath_provider": "ADVANCED_DATAPATH", "enable_intranode_visibility": true, "vertical_pod_autoscaling": {"enabled": true},
			"gateway_api_config": {"channel": "CHANNEL_STANDARD"},
			"dns_config": {"cluster_dns": "CLOUD_DNS", "cluster_dns_scope": "CLUSTER_SCOPE", "cluster_dns_domain": "cluster.local"}}`),
		model.DefaultsOf[AddonsConfig](`{
			"dns_cache_config": {"enabled": true}, "gcp_filestore_csi_driver_config": {"enabled": true}, "gcs_fuse_csi_driver_config": {"enabled": true}}`),
	}
}

// recordedVersion is the oldest that is known to have the recentDefaults. Older ones chose otherwise, some less safely.
const recordedVersion = "1.35"

func recentDefaults() []any {
	return []any{
		model.DefaultsOf[Cluster](`{
			"anonymous_authentication_config": {"mode": "LIMITED"}, "pod_autoscaling": {"hpa_profile": "PERFORMANCE"},
			"node_pool_defaults": {"node_config_defaults": {"logging_variant": "DEFAULT"}}, "node_pool_auto_config": {},
			"monitoring_config": {"managed_prometheus": {"enabled": true}, "enable_components": [
				"SYSTEM_COMPONENTS", "STORAGE", "HPA", "POD", "DAEMONSET", "DEPLOYMENT", "STATEFULSET", "JOBSET", "CADVISOR", "KUBELET", "DCGM"]}}`),
		model.DefaultsOf[AddonsConfig](`{"dns_cache_config": {"enabled": true}}`),
	}
}

// poolDefaults has nothing that a pool inherits from its cluster, such as its limit on pods.
func poolDefaults(*NodePool) model.Defaults {
	return model.Defaults{Blocks: []any{
		model.DefaultsOf[NodePool](`{"management": {"auto_repair": true, "auto_upgrade": true}, "upgrade_settings": {"strategy": "SURGE", "max_surge": 1}}`),
		model.DefaultsOf[NodeConfig](`{
			"machine_type": "e2-medium", "disk_size_gb": 100, "image_type": "COS_CONTAINERD", "service_account": "default",
			"shielded_instance_config": {"enable_integrity_monitoring": true}}`),
	}}
}
