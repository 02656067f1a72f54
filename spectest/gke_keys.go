package spectest

import (
	"cmp"

	"cloud.google.com/go/container/apiv1/containerpb"
)

// The fields of GKE's update messages that the REST API, v1 or beta, has and Google's protos lack.
var (
	restOnlyClusterUpdate = []string{
		"desiredAddonsConfig.istioConfig", "desiredAddonsConfig.kalmConfig", "desiredAddonsConfig.wizSensorConfig",
		"desiredAmbientNetworkingConfig", "desiredBinaryAuthorization.policyBindings",
		"desiredClusterAutoscaling.autoprovisioningRestrictionConfig", "desiredClusterAutoscaling.defaultComputeClassConfig.computeClass",
		"desiredClusterAutoscaling.managedAutoscalingDisabled", "desiredClusterAutoscaling.scaleToZeroConfig", "desiredClusterTelemetry",
		"desiredGranularNatConfig", "desiredHostMaintenancePolicy", "desiredMaster", "desiredNetworkSuite",
		"desiredNodeKubeletConfig.containerLogMaxWorkers", "desiredNodeKubeletConfig.containerLogMonitorInterval",
		"desiredNodeKubeletConfig.reservedResourcesConfig", "desiredNodeKubeletConfig.reservedSystemCpus",
		"desiredNodePoolAutoConfigKubeletConfig.containerLogMaxWorkers",
		"desiredNodePoolAutoConfigKubeletConfig.containerLogMonitorInterval",
		"desiredNodePoolAutoConfigKubeletConfig.reservedResourcesConfig", "desiredNodePoolAutoConfigKubeletConfig.reservedSystemCpus",
		"desiredNodePoolAutoConfigLinuxNodeConfig.additionalEtcHosts", "desiredNodePoolAutoConfigLinuxNodeConfig.additionalEtcResolvConf",
		"desiredNodePoolAutoConfigLinuxNodeConfig.additionalEtcSystemdResolvedConf",
		"desiredNodePoolAutoConfigLinuxNodeConfig.kernelOverrides", "desiredNodePoolAutoConfigLinuxNodeConfig.timeZone",
		"desiredNodePoolUpgradeConcurrencyConfig", "desiredParentProductConfig", "desiredPodSecurityPolicyConfig", "desiredProtectConfig",
		"desiredScheduleUpgradeConfig", "desiredTpuConfig", "desiredWorkloadAltsConfig", "desiredWorkloadCertificates",
		"desiredWorkloadIdentityConfig.identityNamespace", "desiredWorkloadIdentityConfig.identityProvider", "privateClusterConfig",
	}
	restOnlyPoolUpdate = []string{
		"accelerators.gpuDriverInstallationConfig.specificVersion", "accelerators.maxTimeSharedClientsPerGpu",
		"kubeletConfig.containerLogMaxWorkers", "kubeletConfig.containerLogMonitorInterval", "kubeletConfig.reservedResourcesConfig",
		"kubeletConfig.reservedSystemCpus", "linuxNodeConfig.additionalEtcHosts", "linuxNodeConfig.additionalEtcResolvConf",
		"linuxNodeConfig.additionalEtcSystemdResolvedConf", "linuxNodeConfig.kernelOverrides", "linuxNodeConfig.timeZone",
		"nodeConfigUpdateMode", "nodeNetworkConfig.additionalNodeNetworkConfigs.stackType",
		"nodeNetworkConfig.additionalPodNetworkConfigs.networkAttachment", "nodeNetworkConfig.datapathProvider",
		"nodeNetworkConfig.network", "nodeNetworkConfig.networkPerformanceConfig.externalIpEgressBandwidthTier", "nodes",
		"workloadMetadataConfig.nodeMetadata",
	}

	clusterUpdateKeys = protoKeys(schemaOf(&containerpb.ClusterUpdate{}), restOnlyClusterUpdate)
	poolUpdateKeys    = protoKeys(schemaOf(&containerpb.UpdateNodePoolRequest{}), restOnlyPoolUpdate)
)

// wrapperHomes has the updates whose message stands for the parent of what they replace.
var wrapperHomes = map[string]string{
	"desiredAdditionalIpRangesConfig": "ipAllocationPolicy",
	"nodeNetworkConfig":               "networkConfig",
	"taints":                          "config",
}

func checkClusterKeys(update, cluster object) error {
	return checkKeys(clusterUpdateKeys, update, heldAs(update, cluster, clusterHome))
}

func checkPoolKeys(request, pool object) error {
	return checkKeys(poolUpdateKeys, request, heldAs(request, pool, poolHome))
}

// heldAs returns what a resource holds, under the names by which an update changes it.
func heldAs(update, resource object, home func(string) string) object {
	held := object{}
	for field := range update {
		held[field] = get(resource, cmp.Or(wrapperHomes[field], home(field)))
	}
	return held
}
