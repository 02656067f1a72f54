package spectest

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/config"
)

const (
	globalPath   = "projects/{project}/global"
	regionalPath = "projects/{project}/regions/{region}"
	// projectPath is where the proxies' older global setters are, without "/global".
	projectPath = "projects/{project}"
)

var (
	globalOnly   = []string{globalPath}
	regionalOnly = []string{regionalPath}
	bothScopes   = []string{globalPath, regionalPath}
	proxyScopes  = []string{projectPath, regionalPath}
)

// fingerprinting says whether a PUT or PATCH must quote the resource's fingerprint.
type fingerprinting int

const (
	noFingerprint fingerprinting = iota
	optionalFingerprint
	requiredFingerprint
)

// A collection describes one Compute collection, in all its scopes.
type collection struct {
	name     string // as in the path
	resource string // as in the "kind" field
	// scopes has insert, get, list and delete; put and patch have those calls.
	scopes, put, patch []string
	setters            []setter
	fingerprint        fingerprinting
	labelled           bool // by setLabels alone
	linkedByID         bool // it has selfLinkWithId

	required []string
	defaults object
	// references are the names, at any depth, of the fields that point to other resources.
	references []string
	// outputs are the paths that an insert, PUT or PATCH cannot set, besides computeOutputs.
	outputs []string
	// A PUT or PATCH must not change the paths in fixed, nor those in setOnce that have a value.
	fixed, setOnce []string

	// prepare sees the document of an insert, PUT or PATCH before the defaults, with
	// its secrets. It may look at other resources.
	prepare func(s *Server, name string, doc object) error
	// fill adds the defaults that depend on other fields, after every write.
	fill func(name string, doc object) error
	// allow refuses a PUT or PATCH for reasons that fixed and setOnce cannot express.
	allow func(old, doc object) error
	// created runs when an insert has finished.
	created func(s *Server, r *record)
	// showUsers adds to a reply the names of the resources that use this one.
	showUsers func(doc object, users []string)
}

// message is the type of the collection's resources.
func (col *collection) message() fieldType {
	return fieldType(strings.ToUpper(col.resource[:1]) + col.resource[1:])
}

var computeCollections = []*collection{
	{
		name: "networks", resource: "network", scopes: globalOnly, patch: globalOnly, linkedByID: true,
		setters:    []setter{{verb: "switchToCustomMode", scopes: globalOnly, change: switchToCustomMode}},
		defaults:   networkDefaults,
		references: []string{"networkProfile"},
		outputs:    []string{"gatewayIPv4", "firewallPolicy", "peerings", "subnetworks"},
		fixed:      []string{"description", "autoCreateSubnetworks", "IPv4Range", "networkProfile"},
		setOnce:    []string{"internalIpv6Range"},
		fill:       fillVPC, created: (*Server).addDefaultRoute, showUsers: showSubnetworks,
	},
	{
		name: "subnetworks", resource: "subnetwork", scopes: regionalOnly, patch: regionalOnly, fingerprint: requiredFingerprint,
		setters: []setter{
			{verb: "expandIpCidrRange", scopes: regionalOnly, change: expandRange},
			{verb: "setPrivateIpGoogleAccess", scopes: regionalOnly, change: copyField("privateIpGoogleAccess")},
		},
		required:   []string{"network"},
		defaults:   subnetworkDefaults,
		references: []string{"network"},
		outputs:    []string{"gatewayAddress", "state", "ipv6CidrRange", "ipv6GceEndpoint"},
		fixed:      []string{"description", "network", "privateIpGoogleAccess"},
		setOnce:    []string{"ipCidrRange", "ipv6AccessType"},
		fill:       fillSubnetwork, allow: allowSecondaryRanges,
	},
	{
		name: "firewalls", resource: "firewall", scopes: globalOnly, put: globalOnly, patch: globalOnly,
		defaults:   firewallDefaults,
		references: []string{"network"},
		fill:       fillFirewall,
	},
	{
		name: "routes", resource: "route", scopes: globalOnly,
		required:   []string{"network", "destRange"},
		defaults:   literal(`{"description": "", "priority": 1000}`),
		references: []string{"network", "nextHopGateway"},
	},
	{
		name: "addresses", resource: "address", scopes: bothScopes, labelled: true,
		defaults:   literal(`{"addressType": "EXTERNAL", "description": "", "networkTier": "PREMIUM", "status": "RESERVED"}`),
		references: []string{"network", "subnetwork"},
		outputs:    []string{"status", "users"},
		prepare:    (*Server).reserveAddress, showUsers: showAddressUsers,
	},
	{
		name: "forwardingRules", resource: "forwardingRule", scopes: bothScopes, patch: bothScopes,
		fingerprint: optionalFingerprint, labelled: true, linkedByID: true,
		setters:    []setter{{verb: "setTarget", scopes: bothScopes, change: setTarget}},
		defaults:   literal(`{"IPProtocol": "TCP", "description": "", "networkTier": "PREMIUM"}`),
		references: []string{"target", "backendService", "network", "subnetwork"},
		outputs:    []string{"baseForwardingRule", "pscConnectionId", "pscConnectionStatus", "serviceName"},
		fixed: []string{
			"IPAddress", "IPAddresses", "IPProtocol", "ipVersion", "portRange", "ports", "allPorts", "target", "backendService",
			"network", "subnetwork", "description", "serviceLabel", "isMirroringCollector", "noAutomateDnsZone",
		},
		prepare: (*Server).prepareRule, fill: fillRule, allow: allowGlobalAccess,
	},
	{
		name: "targetHttpProxies", resource: "targetHttpProxy", scopes: bothScopes, patch: globalOnly, fingerprint: requiredFingerprint,
		setters:    []setter{{verb: "setUrlMap", scopes: proxyScopes, change: copyRequired("urlMap")}},
		required:   []string{"urlMap"},
		references: []string{"urlMap"},
	},
	{
		name: "targetHttpsProxies", resource: "targetHttpsProxy", scopes: bothScopes, patch: bothScopes, fingerprint: requiredFingerprint,
		setters: []setter{
			{verb: "setUrlMap", scopes: proxyScopes, change: copyRequired("urlMap")},
			{verb: "setSslCertificates", scopes: proxyScopes, change: copyRequired("sslCertificates")},
			{verb: "setQuicOverride", scopes: globalOnly, change: copyField("quicOverride")},
			{verb: "setSslPolicy", scopes: globalOnly, change: copyField("sslPolicy")},
			{verb: "setCertificateMap", scopes: globalOnly, change: copyField("certificateMap")},
		},
		required:   []string{"urlMap"},
		defaults:   literal(`{"tlsEarlyData": "DISABLED"}`),
		references: []string{"urlMap", "sslCertificates", "sslPolicy", "certificateMap"},
		fill:       fillHTTPSProxy,
	},
	{
		name: "urlMaps", resource: "urlMap", scopes: bothScopes, put: bothScopes, patch: bothScopes, fingerprint: requiredFingerprint,
		references: []string{"defaultService", "service", "backendService", "errorService"},
		outputs:    []string{"status"},
		fill:       fillURLMap,
	},
	{
		name: "backendServices", resource: "backendService", scopes: bothScopes, put: bothScopes, patch: bothScopes,
		fingerprint: requiredFingerprint,
		setters: []setter{
			{verb: "setSecurityPolicy", scopes: bothScopes, change: copyField("securityPolicy")},
			{verb: "setEdgeSecurityPolicy", scopes: globalOnly, change: setEdgeSecurityPolicy},
		},
		defaults:   backendServiceDefaults,
		references: []string{"healthChecks", "group", "network", "securityPolicy", "edgeSecurityPolicy"},
		outputs:    []string{"securityPolicy", "edgeSecurityPolicy", "usedBy", iapSecretHash, signedURLKeys},
		fixed:      []string{"haPolicy.fastIPMove"}, // its default makes this fix haPolicy's presence too
		prepare:    needsAccessKey, fill: fillBackendService, allow: allowMigration, showUsers: showUsedBy,
	},
	{
		name: "backendBuckets", resource: "backendBucket", scopes: globalOnly, put: globalOnly, patch: globalOnly,
		setters:    []setter{{verb: "setEdgeSecurityPolicy", scopes: globalOnly, change: setEdgeSecurityPolicy}},
		required:   []string{"bucketName"},
		defaults:   literal(`{"enableCdn": false}`),
		references: []string{"edgeSecurityPolicy"},
		outputs:    []string{"edgeSecurityPolicy", "usedBy", signedURLKeys},
		fill:       fillBackendBucket, showUsers: showUsedBy,
	},
	{
		name: "networkEndpointGroups", resource: "networkEndpointGroup", scopes: regionalOnly,
		required:   []string{"networkEndpointType"},
		defaults:   literal(`{"size": 0}`),
		references: []string{"network", "subnetwork"},
		outputs:    []string{"size", "zone"},
	},
	{
		name: "healthChecks", resource: "healthCheck", scopes: bothScopes, put: bothScopes, patch: bothScopes,
		required: []string{"type"},
		defaults: healthDefaults,
		fill:     fillHealthCheck,
	},
	{
		name: "sslCertificates", resource: "sslCertificate", scopes: bothScopes,
		outputs: []string{"expireTime", "subjectAlternativeNames", "managed.status", "managed.domainStatus"},
		prepare: prepareCertificate,
	},
	{
		name: "sslPolicies", resource: "sslPolicy", scopes: bothScopes, patch: bothScopes, fingerprint: requiredFingerprint,
		defaults: literal(`{"profile": "COMPATIBLE", "minTlsVersion": "TLS_1_0"}`),
		outputs:  []string{"enabledFeatures", "warnings"},
		fill:     fillSSLPolicy,
	},
}

var computeOutputs = []string{
	"id", "creationTimestamp", "kind", "selfLink", "selfLinkWithId", "region", "fingerprint", "labelFingerprint",
}

// computeKinds returns the store's view of each collection, by its name.
func computeKinds() map[string]*kind {
	kinds := map[string]*kind{}
	for _, col := range computeCollections {
		k := &kind{
			service:    config.Compute,
			collection: col.name,
			compute:    col,
			outputs:    slices.Concat(col.outputs, computeOutputs),
			fill:       col.fillAll,
			seal:       col.seal,
		}
		if col.labelled {
			k.outputs = append(k.outputs, "labels")
		}
		kinds[col.name] = k
	}
	return kinds
}
