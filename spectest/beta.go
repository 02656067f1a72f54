package spectest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/config"
)

// A betaAPI is a second set of routes to a service's store.
type betaAPI struct {
	prefix string
	// only has the paths, in any request or reply, of the fields that v1 lacks.
	only []string
}

var betaAPIs = map[config.Service]betaAPI{
	config.Container:         {"/container/v1beta1/", gkeBetaPaths()},
	config.DataprocMetastore: {"/metastore/v1beta/", nested(betaMetastore, "", "services.", "response.")},
}

// The beta-only fields of each message. A path may run through lists.
var (
	betaCluster = []string{
		"addonsConfig.istioConfig", "addonsConfig.kalmConfig", "autoscaling.managedAutoscalingDisabled",
		"binaryAuthorization.policyBindings", "clusterTelemetry", "ipAllocationPolicy.allowRouteOverlap",
		"nodePoolDefaults.nodeConfigDefaults.hostMaintenancePolicy", "nodePoolUpgradeConcurrencyConfig",
		"podSecurityPolicyConfig", "protectConfig", "targetNodeVersion", "tpuConfig", "workloadAltsConfig",
		"workloadCertificates", "workloadIdentityConfig.identityNamespace", "workloadIdentityConfig.identityProvider",
		"autopilot.conversionStatus", "master", "masterIpv4CidrBlock", "privateCluster",
	}
	betaClusterUpdate = []string{
		"desiredAddonsConfig.istioConfig", "desiredAddonsConfig.kalmConfig", "desiredBinaryAuthorization.policyBindings",
		"desiredClusterAutoscaling.managedAutoscalingDisabled", "desiredClusterTelemetry", "desiredHostMaintenancePolicy",
		"desiredNodePoolUpgradeConcurrencyConfig", "desiredPodSecurityPolicyConfig", "desiredProtectConfig",
		"desiredScheduleUpgradeConfig", "desiredTpuConfig", "desiredWorkloadAltsConfig", "desiredWorkloadCertificates",
		"desiredWorkloadIdentityConfig.identityNamespace", "desiredWorkloadIdentityConfig.identityProvider",
		"desiredMaster", "privateClusterConfig",
	}
	betaNodeConfig = []string{
		"accelerators.maxTimeSharedClientsPerGpu", "ephemeralStorageConfig", "hostMaintenancePolicy", "sandboxConfig.sandboxType",
		"workloadMetadataConfig.nodeMetadata",
	}
	betaPoolUpdate  = []string{"accelerators.maxTimeSharedClientsPerGpu", "nodes", "workloadMetadataConfig.nodeMetadata"}
	betaNodeNetwork = []string{"additionalNodeNetworkConfigs.stackType", "networkPerformanceConfig.externalIpEgressBandwidthTier"}
	betaMetastore   = []string{
		"encryptionConfig.kmsKeys", "metadataIntegration.dataplexConfig", "multiRegionConfig", "networkConfig.customRoutesEnabled",
	}
)

func gkeBetaPaths() []string {
	pool := slices.Concat(nested(betaNodeConfig, "config."), nested(betaNodeNetwork, "networkConfig."))
	cluster := slices.Concat(betaCluster, nested(betaNodeConfig, "nodeConfig."), nested(pool, "nodePools."))
	return slices.Concat(
		nested(cluster, "", "cluster.", "clusters."),
		nested(pool, "", "nodePool."),
		nested(betaClusterUpdate, "update."),
		nested(betaNodeNetwork, "nodeNetworkConfig."),
		betaPoolUpdate,
	)
}

// nested returns each path under each of the parents.
func nested(paths []string, parents ...string) []string {
	var out []string
	for _, parent := range parents {
		for _, path := range paths {
			out = append(out, parent+path)
		}
	}
	return out
}

// byVersion makes h a route of the version in prefix. On v1 it refuses beta-only
// fields and leaves them out of the reply.
func byVersion(prefix string, h handler) handler {
	beta := strings.Contains(prefix, "beta")
	return func(c *call) (object, error) {
		c.beta = beta
		if beta {
			return h(c)
		}
		only := betaAPIs[c.service].only
		if c.service == anyService {
			only = betaAPIs[config.DataprocMetastore].only // for the response in a polled operation
		}
		for _, path := range only {
			if len(valuesAt[any](c.body, path)) > 0 {
				return nil, fmt.Errorf("unknown field %s: only the beta API has it", path)
			}
		}
		doc, err := h(c)
		for _, path := range only {
			deleteAt(doc, path)
		}
		return doc, err
	}
}

// deleteAt deletes the field at a path that may run through lists.
func deleteAt(doc object, path string) {
	dot := strings.LastIndex(path, ".")
	for _, parent := range valuesAt[object](doc, path[:max(dot, 0)]) {
		delete(parent, path[dot+1:])
	}
}
