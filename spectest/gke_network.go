package spectest

import (
	"cmp"
	"errors"
	"strings"
)

const (
	dnsEndpoint  = "controlPlaneEndpointsConfig.dnsEndpointConfig"
	ipEndpoints  = "controlPlaneEndpointsConfig.ipEndpointsConfig"
	privateNodes = "networkConfig.defaultEnablePrivateNodes"
)

// legacyEndpointFields maps deprecated fields to the ones that replaced them.
// GKE takes either at creation and returns both.
var legacyEndpointFields = map[string]string{
	"masterAuthorizedNetworksConfig":                        ipEndpoints + ".authorizedNetworksConfig",
	"privateClusterConfig.enablePrivateNodes":               privateNodes,
	"privateClusterConfig.masterGlobalAccessConfig.enabled": ipEndpoints + ".globalAccess",
	"privateClusterConfig.privateEndpointSubnetwork":        ipEndpoints + ".privateEndpointSubnetwork",
	"privateClusterConfig.privateEndpoint":                  ipEndpoints + ".privateEndpoint",
}

// startNetwork resolves a new cluster's network and allocates its ranges.
func startNetwork(name string, cluster object) {
	for legacy, current := range legacyEndpointFields {
		fillIn(cluster, object{current: get(cluster, legacy)})
	}
	if isTrue(cluster, "privateClusterConfig.enablePrivateEndpoint") {
		fillIn(cluster, object{ipEndpoints + ".enablePublicEndpoint": false})
	}

	network := networkPath(name, cmp.Or(text(cluster, "network"), "default"))
	// In an auto mode network each region's subnetwork has the network's name.
	subnetwork := subnetworkPath(name, cmp.Or(text(cluster, "subnetwork"), lastSegment(network)))
	cluster["network"], cluster["subnetwork"] = lastSegment(network), lastSegment(subnetwork)
	set(cluster, "networkConfig.network", network)
	set(cluster, "networkConfig.subnetwork", subnetwork)

	fillIn(cluster, object{"ipAllocationPolicy": object{}})
	policy := child(cluster, "ipAllocationPolicy")
	pods := allocate(cmp.Or(text(policy, "clusterIpv4CidrBlock"), text(cluster, "clusterIpv4Cidr"), "/14"), "10.128.0.0")
	services := allocate(cmp.Or(text(policy, "servicesIpv4CidrBlock"), "34.118.224.0/20"), "10.64.0.0")
	cluster["clusterIpv4Cidr"], policy["clusterIpv4Cidr"], policy["clusterIpv4CidrBlock"] = pods, pods, pods
	cluster["servicesIpv4Cidr"], policy["servicesIpv4Cidr"], policy["servicesIpv4CidrBlock"] = services, services, services
	if !isTrue(policy, "useRoutes") {
		policy["useIpAliases"] = true
		fillIn(policy, object{"clusterSecondaryRangeName": podRangeName(name)})
	}
}

// podRangeName is the name of the secondary range that GKE creates for a cluster or a pool.
func podRangeName(owner string) string {
	return "gke-" + lastSegment(owner) + "-pods-" + digest(object{"owner": owner})[:8]
}

// allocate gives a range that has only a size, such as "/20", an address.
func allocate(block, base string) string {
	if strings.HasPrefix(block, "/") {
		return base + block
	}
	return block
}

func fillNetwork(name string, cluster object) error {
	if text(cluster, "ipAllocationPolicy.stackType") == "IPV4_IPV6" {
		set(cluster, "networkConfig.enableL4ilbSubsetting", true)
	}
	fillIn(cluster, object{
		dnsEndpoint + ".allowExternalTraffic": false,
		dnsEndpoint + ".enableK8sCertsViaDns": false,
		dnsEndpoint + ".endpoint":             "gke-" + text(cluster, "id") + "-" + projectNumber + "." + locationOf(name) + ".gke.goog",
		ipEndpoints + ".enabled":              true,
	})
	for _, extra := range items[object](cluster, "ipAllocationPolicy.additionalIpRangesConfigs") {
		extra["subnetwork"] = subnetworkPath(name, text(extra, "subnetwork"))
	}
	ip := child(cluster, ipEndpoints)
	ip["privateEndpointSubnetwork"] = subnetworkPath(name, text(ip, "privateEndpointSubnetwork"))
	if !isTrue(ip, "globalAccess") {
		delete(ip, "globalAccess") // has presence, yet false is not returned
	}
	delete(ip, "publicEndpoint")
	if !isTrue(ip, "enabled") {
		delete(ip, "privateEndpoint")
		cluster["endpoint"] = get(cluster, dnsEndpoint+".endpoint")
		return nil
	}
	const public = "203.0.113.10"
	set(cluster, "privateClusterConfig.publicEndpoint", public) // stays when the endpoint is off
	fillIn(ip, object{"enablePublicEndpoint": true, "privateEndpoint": "10.0.0.2"})
	cluster["endpoint"] = ip["privateEndpoint"]
	if isTrue(ip, "enablePublicEndpoint") {
		cluster["endpoint"], ip["publicEndpoint"] = public, public
	}
	const googleAccess = "authorizedNetworksConfig.gcpPublicCidrsAccessEnabled"
	switch isPublic := isTrue(ip, "enablePublicEndpoint"); {
	case !isPublic && isTrue(ip, googleAccess):
		return errors.New("gcpPublicCidrsAccessEnabled cannot be true without the public endpoint")
	case has(cluster, "privateClusterConfig.masterIpv4CidrBlock") || text(ip, "privateEndpointSubnetwork") != "":
		fillIn(ip, object{"authorizedNetworksConfig.privateEndpointEnforcementEnabled": true})
	case isPublic && !isTrue(ip, "authorizedNetworksConfig.enabled"):
		fillIn(ip, object{googleAccess: true})
	}
	return nil
}

func mirrorEndpoints(cluster object) {
	for legacy, current := range legacyEndpointFields {
		set(cluster, legacy, clone(get(cluster, current)))
	}
	set(cluster, "privateClusterConfig.enablePrivateEndpoint", get(cluster, ipEndpoints+".enablePublicEndpoint") == false)
}
