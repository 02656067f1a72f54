package spectest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cloud.google.com/go/container/apiv1/containerpb"
	"google.golang.org/protobuf/proto"
)

const (
	nodeDefaults = "nodePoolDefaults.nodeConfigDefaults"
	podRanges    = "ipAllocationPolicy.additionalPodRangesConfig.podRangeNames"
)

// clusterHomes says which field of Cluster a field of ClusterUpdate replaces,
// where that is not simply its name without "desired".
var clusterHomes = map[string]string{
	"desiredAmbientNetworkingConfig":               "networkConfig.ambientNetworkingConfig",
	"desiredAutoIpamConfig":                        "ipAllocationPolicy.autoIpamConfig",
	"desiredAutopilotClusterPolicyConfig":          "autopilot.clusterPolicyConfig",
	"desiredAutopilotWorkloadPolicyConfig":         "autopilot.workloadPolicyConfig",
	"desiredClusterAutoscaling":                    "autoscaling",
	"desiredContainerdConfig":                      nodeDefaults + ".containerdConfig",
	"desiredDatapathProvider":                      "networkConfig.datapathProvider",
	"desiredDefaultEnablePrivateNodes":             privateNodes,
	"desiredDefaultSnatStatus":                     "networkConfig.defaultSnatStatus",
	"desiredDisableL4LbFirewallReconciliation":     "networkConfig.disableL4LbFirewallReconciliation",
	"desiredDnsConfig":                             "networkConfig.dnsConfig",
	"desiredEmulatedVersion":                       "currentEmulatedVersion",
	"desiredEnableCiliumClusterwideNetworkPolicy":  "networkConfig.enableCiliumClusterwideNetworkPolicy",
	"desiredEnableFqdnNetworkPolicy":               "networkConfig.enableFqdnNetworkPolicy",
	"desiredEnableMultiNetworking":                 "networkConfig.enableMultiNetworking",
	"desiredGatewayApiConfig":                      "networkConfig.gatewayApiConfig",
	"desiredGcfsConfig":                            nodeDefaults + ".gcfsConfig",
	"desiredGranularNatConfig":                     "networkConfig.granularNatConfig",
	"desiredHostMaintenancePolicy":                 nodeDefaults + ".hostMaintenancePolicy",
	"desiredInTransitEncryptionConfig":             "networkConfig.inTransitEncryptionConfig",
	"desiredMasterAuthorizedNetworksConfig":        ipEndpoints + ".authorizedNetworksConfig",
	"desiredNetworkPerformanceConfig":              "networkConfig.networkPerformanceConfig",
	"desiredNetworkSuite":                          "networkConfig.networkSuite",
	"desiredNetworkTierConfig":                     "ipAllocationPolicy.networkTierConfig",
	"desiredNodeKubeletConfig":                     nodeDefaults + ".nodeKubeletConfig",
	"desiredNodePoolAutoConfigKubeletConfig":       "nodePoolAutoConfig.nodeKubeletConfig",
	"desiredNodePoolAutoConfigLinuxNodeConfig":     "nodePoolAutoConfig.linuxNodeConfig",
	"desiredNodePoolAutoConfigNetworkTags":         "nodePoolAutoConfig.networkTags",
	"desiredNodePoolAutoConfigResourceManagerTags": "nodePoolAutoConfig.resourceManagerTags",
	"desiredNodePoolLoggingConfig":                 nodeDefaults + ".loggingConfig",
	"desiredPrivateIpv6GoogleAccess":               "networkConfig.privateIpv6GoogleAccess",
	"desiredPrivilegedAdmissionConfig":             "autopilot.privilegedAdmissionConfig",
	"desiredServiceExternalIpsConfig":              "networkConfig.serviceExternalIpsConfig",
	"desiredStackType":                             "ipAllocationPolicy.stackType",
}

func clusterHome(field string) string {
	if rest, ok := strings.CutPrefix(field, "desired"); ok && rest != "" {
		return cmp.Or(clusterHomes[field], strings.ToLower(rest[:1])+rest[1:])
	}
	return field
}

// An edit applies the value of one field of a request to a document.
type edit func(doc object, value any) error

// clusterEdits has the fields of ClusterUpdate that do more than replace one field.
var clusterEdits = map[string]edit{
	"desiredAddonsConfig":                updateAddons,
	"desiredControlPlaneEndpointsConfig": merged("controlPlaneEndpointsConfig", 2),
	"desiredLocations":                   updateLocations,
	"desiredLoggingConfig":               logging.updateConfig,
	"desiredLoggingService":              logging.updateService,
	"desiredMonitoringConfig":            monitoring.updateConfig,
	"desiredMonitoringService":           monitoring.updateService,

	"desiredAdditionalIpRangesConfig":  unwrapped("additionalIpRangesConfigs", "ipAllocationPolicy.additionalIpRangesConfigs"),
	"desiredEnterpriseConfig":          unwrapped("desiredTier", "enterpriseConfig.desiredTier"),
	"desiredIntraNodeVisibilityConfig": unwrapped("enabled", "networkConfig.enableIntraNodeVisibility"),
	"desiredL4ilbSubsettingConfig":     unwrapped("enabled", "networkConfig.enableL4ilbSubsetting"),
	"desiredPrivateClusterConfig":      unwrapped("masterGlobalAccessConfig.enabled", ipEndpoints+".globalAccess"),

	"additionalPodRangesConfig":        onSet(include, "podRangeNames", podRanges),
	"removedAdditionalPodRangesConfig": onSet(exclude, "podRangeNames", podRanges),
	"desiredK8sBetaApis":               onSet(include, "enabledApis", "enableK8sBetaApis.enabledApis"),
	"enableK8sBetaApis":                onSet(include, "enabledApis", "enableK8sBetaApis.enabledApis"),

	"desiredEnablePrivateEndpoint": func(cluster object, private any) error {
		set(cluster, ipEndpoints+".enablePublicEndpoint", private != true)
		return nil
	},
	"desiredMasterVersion": func(cluster object, version any) (err error) {
		cluster["currentMasterVersion"], err = resolveVersion(textOf(version), defaultVersion)
		return err
	},
}

// poolFields are the fields of ClusterUpdate that change the pool named by
// desiredNodePoolId, each with its name in UpdateNodePoolRequest.
var poolFields = map[string]string{
	"desiredImage":               "image",
	"desiredImageProject":        "imageProject",
	"desiredImageType":           "imageType",
	"desiredNodePoolAutoscaling": "autoscaling",
	"desiredNodeVersion":         "nodeVersion",
}

// companions are the only fields that may share one UpdateCluster call.
var companions = [][]string{
	{"desiredLoggingService", "desiredMonitoringService"},
	{"desiredLoggingConfig", "desiredMonitoringConfig"},
	{"additionalPodRangesConfig", "removedAdditionalPodRangesConfig"},
	{"desiredMasterVersion", "desiredRollbackSafeUpgrade"},
	{"desiredNodeVersion", "desiredImageType", "desiredImage", "desiredImageProject"},
}

// merged overlays a message on path, to the given depth.
func merged(path string, depth int) edit {
	return func(doc object, value any) error {
		message, _ := value.(object)
		fillIn(doc, object{path: object{}})
		overlay(child(doc, path), message, depth)
		return nil
	}
}

// unwrapped replaces path with one field of a wrapper. An empty wrapper clears.
func unwrapped(field, path string) edit {
	return func(doc object, value any) error {
		wrapper, _ := value.(object)
		set(doc, path, get(wrapper, field))
		return nil
	}
}

// onSet adds or removes the strings in one field of a wrapper.
func onSet(change func(object, string, ...string), field, path string) edit {
	return func(doc object, value any) error {
		wrapper, _ := value.(object)
		change(doc, path, items[string](wrapper, field)...)
		return nil
	}
}

func updateAddons(cluster object, value any) error {
	addons, _ := value.(object)
	if isTrue(addons, "networkPolicyConfig.disabled") && isTrue(cluster, "networkPolicy.enabled") {
		return errors.New("the network policy add-on cannot be disabled while network policy is enforced")
	}
	return merged("addonsConfig", 1)(cluster, value)
}

func updateLocations(cluster object, value any) error {
	old, zones := items[string](cluster, "locations"), items[string](object{"zones": value}, "zones")
	if own := text(cluster, "location"); isZone(own) && !slices.Contains(zones, own) {
		return fmt.Errorf("desiredLocations must include the cluster's own zone, %s", own)
	}
	if !subset(old, zones) && !subset(zones, old) {
		return errors.New("zones cannot be added and removed in one update")
	}
	cluster["locations"] = value
	for _, pool := range pools(cluster) {
		pool["locations"] = value
	}
	return nil
}

func subset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

func (s *Server) updateCluster(c *call) (*operation, error) {
	r, err := s.writable(c)
	if err != nil {
		return nil, err
	}
	request, err := canonical(schemaOf(&containerpb.UpdateClusterRequest{}), c.body)
	if err != nil {
		return nil, err
	}
	update := child(request, "update")
	if err := checkClusterKeys(update, r.doc); err != nil {
		return nil, err
	}
	if err := checkEtag(update, r.doc); err != nil {
		return nil, err
	}
	fields := slices.DeleteFunc(sortedKeys(update), func(f string) bool { return f == "etag" || f == "desiredNodePoolId" })
	if len(fields) == 0 {
		return nil, errors.New("the update changes nothing")
	}
	if len(fields) > 1 && !slices.ContainsFunc(companions, func(group []string) bool { return subset(fields, group) }) {
		return nil, fmt.Errorf("an update makes one change, got %s", strings.Join(fields, " and "))
	}
	if poolFields[fields[0]] != "" {
		return s.updatePoolOfCluster(c, r, update)
	}
	verb := "UPDATE_CLUSTER"
	if has(update, "desiredMasterVersion") {
		verb = "UPGRADE_MASTER"
	}
	return s.update(c, r, verb, func(cluster object) error {
		if has(update, "desiredMasterVersion") && has(update, "desiredRollbackSafeUpgrade") {
			fillIn(cluster, object{"currentEmulatedVersion": fmt.Sprintf("1.%d", minorOf(text(cluster, "currentMasterVersion")))})
		}
		for _, field := range fields {
			if apply := clusterEdits[field]; apply == nil {
				set(cluster, clusterHome(field), update[field])
			} else if err := apply(cluster, update[field]); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Server) updatePoolOfCluster(c *call, r *record, update object) (*operation, error) {
	id := text(update, "desiredNodePoolId")
	if all := pools(r.doc); id == "" && len(all) == 1 {
		id = text(all[0], "name")
	}
	if id == "" {
		return nil, errors.New("desiredNodePoolId is required unless the cluster has exactly one pool")
	}
	if err := poolWritable(r, id); err != nil {
		return nil, err
	}
	request, verb := object{}, "UPGRADE_NODES"
	for field, poolField := range poolFields {
		set(request, poolField, update[field])
	}
	if has(request, "autoscaling") {
		verb = "UPDATE_CLUSTER"
	}
	return s.writePool(c, r, id, verb, "RECONCILING", poolChange(request))
}

// clusterSetters are the calls that each replace one field of a cluster.
var clusterSetters = map[string]struct {
	request  proto.Message
	from, to string
	check    func(request, cluster object) error
}{
	"setLegacyAbac":        {&containerpb.SetLegacyAbacRequest{}, "enabled", "legacyAbac.enabled", nil},
	"setMaintenancePolicy": {&containerpb.SetMaintenancePolicyRequest{}, "maintenancePolicy", "maintenancePolicy", checkPolicyVersion},
	"setNetworkPolicy":     {&containerpb.SetNetworkPolicyRequest{}, "networkPolicy", "networkPolicy", checkPolicyAddon},
	"setResourceLabels":    {&containerpb.SetLabelsRequest{}, "resourceLabels", "resourceLabels", checkLabelFingerprint},
}

func (s *Server) setOnCluster(c *call) (*operation, error) {
	setter, ok := clusterSetters[c.verb]
	if !ok {
		return nil, lacksRoute(c)
	}
	r, err := s.writable(c)
	if err != nil {
		return nil, err
	}
	request, err := canonical(schemaOf(setter.request), c.body)
	if err == nil {
		err = checkKeys(protoKeys(schemaOf(setter.request), nil), request, r.doc)
	}
	if err == nil && setter.check != nil {
		err = setter.check(request, r.doc)
	}
	if err != nil {
		return nil, err
	}
	return s.update(c, r, "UPDATE_CLUSTER", func(cluster object) error {
		set(cluster, setter.to, request[setter.from])
		return nil
	})
}

// Clients tell this refusal from a busy cluster by the words "fingerprint mismatch".
func checkLabelFingerprint(request, cluster object) error {
	if text(request, "labelFingerprint") != text(cluster, "labelFingerprint") {
		return failedPrecondition("label fingerprint mismatch: read the cluster again")
	}
	return nil
}

// An empty policy clears the current one and needs no version.
func checkPolicyVersion(request, cluster object) error {
	const path = "maintenancePolicy.resourceVersion"
	if len(child(request, "maintenancePolicy")) > 0 && text(request, path) != text(cluster, path) {
		return failedPrecondition("maintenance policy resourceVersion mismatch: read the cluster again")
	}
	return nil
}

func checkPolicyAddon(request, cluster object) error {
	if isTrue(request, "networkPolicy.enabled") && isTrue(cluster, "addonsConfig.networkPolicyConfig.disabled") {
		return errors.New("the network policy add-on must be enabled before network policy is enforced")
	}
	return needs(request, "networkPolicy")
}
