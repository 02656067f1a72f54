package container

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// ControlPlaneEndpointsConfig says by which routes the control plane can be reached.
type ControlPlaneEndpointsConfig struct {
	DNSEndpointConfig *DNSEndpointConfig `json:"dns_endpoint_config,omitzero"`
	IPEndpointsConfig *IPEndpointsConfig `json:"ip_endpoints_config,omitzero"`
}

// DNSEndpointConfig is the endpoint that IAM guards, reachable from wherever Google's APIs are.
type DNSEndpointConfig struct {
	// AllowExternalTraffic opens it to users. Google's own services use it regardless.
	AllowExternalTraffic  *bool `json:"allow_external_traffic,omitzero"`
	EnableK8sTokensViaDNS *bool `json:"enable_k8s_tokens_via_dns,omitzero"`
	EnableK8sCertsViaDNS  *bool `json:"enable_k8s_certs_via_dns,omitzero"`

	Endpoint string `json:"endpoint,omitzero" spec:"out"`
}

// IPEndpointsConfig covers both IP endpoints, public and private.
type IPEndpointsConfig struct {
	// Enabled defaults to true.
	Enabled *bool `json:"enabled,omitzero" spec:"default=true,implied=true"`
}

// ControlPlaneEgress says whether the control plane can call out to the internet, as to a webhook.
type ControlPlaneEgress struct {
	Mode EgressMode `json:"mode,omitzero" validate:"required,oneof=MODE_UNSPECIFIED VIA_CONTROL_PLANE NONE" spec:"implied=VIA_CONTROL_PLANE"`
}

// EgressMode is a way out of the control plane.
type EgressMode string

// The egress modes.
const (
	EgressModeViaControlPlane EgressMode = "VIA_CONTROL_PLANE" // from a public address of its own
	EgressModeNone            EgressMode = "NONE"
)

// PrivateClusterConfig keeps nodes, and optionally the control plane, off the internet.
type PrivateClusterConfig struct {
	// EnablePrivateNodes gives nodes no external address, unless their pool says otherwise.
	EnablePrivateNodes *bool `json:"enable_private_nodes,omitzero" wire:"networkConfig.defaultEnablePrivateNodes"`
	// EnablePrivateEndpoint turns the public endpoint off. The private one is there either way.
	EnablePrivateEndpoint *bool `json:"enable_private_endpoint,omitzero" spec:"invert" wire:"controlPlaneEndpointsConfig.ipEndpointsConfig.enablePublicEndpoint"`
	// The private endpoint takes its address from MasterIPv4CIDRBlock, a /28, or from PrivateEndpointSubnetwork.
	MasterIPv4CIDRBlock       string                    `json:"master_ipv4_cidr_block,omitzero" validate:"range=28-28" spec:"immutable" wire:"privateClusterConfig.masterIpv4CidrBlock"`
	PrivateEndpointSubnetwork string                    `json:"private_endpoint_subnetwork,omitzero" ref:"compute:regions/*/subnetworks,verbatim" spec:"immutable" wire:"controlPlaneEndpointsConfig.ipEndpointsConfig.privateEndpointSubnetwork"`
	MasterGlobalAccessConfig  *MasterGlobalAccessConfig `json:"master_global_access_config,omitzero" spec:"inline"`

	PrivateEndpoint string `json:"private_endpoint,omitzero" spec:"out" wire:"controlPlaneEndpointsConfig.ipEndpointsConfig.privateEndpoint"`
	PublicEndpoint  string `json:"public_endpoint,omitzero" spec:"out" wire:"controlPlaneEndpointsConfig.ipEndpointsConfig.publicEndpoint"`
	PeeringName     string `json:"peering_name,omitzero" spec:"out" wire:"privateClusterConfig.peeringName"`
}

// MasterGlobalAccessConfig opens the private endpoint to every region of the network.
type MasterGlobalAccessConfig struct {
	Enabled bool `json:"enabled" wire:"controlPlaneEndpointsConfig.ipEndpointsConfig.globalAccess"`
}

// MasterAuthorizedNetworksConfig is the list of networks that may reach the IP endpoints.
type MasterAuthorizedNetworksConfig struct {
	CIDRBlocks []CIDRBlock `json:"cidr_blocks,omitzero" validate:"max=100" spec:"unordered,whole"`
	// GCPPublicCIDRsAccessEnabled admits every Google Cloud external address, other customers' too.
	GCPPublicCIDRsAccessEnabled *bool `json:"gcp_public_cidrs_access_enabled,omitzero"`
	// PrivateEndpointEnforcementEnabled applies the list to the private endpoint as well.
	PrivateEndpointEnforcementEnabled *bool `json:"private_endpoint_enforcement_enabled,omitzero"`
}

// CIDRBlock is one authorized network.
type CIDRBlock struct {
	CIDRBlock   string `json:"cidr_block,omitzero" validate:"required,range=any"`
	DisplayName string `json:"display_name,omitzero"`
}

const ipEndpointsPath = "controlPlaneEndpointsConfig.ipEndpointsConfig"

func (c *Cluster) ipEndpointsOff() bool {
	return isFalse(model.Value(model.Value(c.ControlPlaneEndpointsConfig).IPEndpointsConfig).Enabled)
}

func (c *Cluster) privateEndpointOnly() bool {
	return model.Value(model.Value(c.PrivateClusterConfig).EnablePrivateEndpoint) && !c.ipEndpointsOff()
}

// reservedRanges are the blocks that are not on the internet.
var reservedRanges = []string{
	"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24",
	"192.88.99.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4",
}

func encodeEndpoints(c *Cluster, object wire.Object) {
	private := model.Value(c.PrivateClusterConfig)
	if private.MasterIPv4CIDRBlock != "" && model.Value(private.EnablePrivateNodes) {
		// The Terraform provider repeats the flag beside a control plane range, and that is known to work.
		wire.Set(object, "privateClusterConfig.enablePrivateNodes", true)
	}
	if c.ipEndpointsOff() && isFalse(private.EnablePrivateEndpoint) {
		// False is this field's resting value, not a request for the endpoint that was just turned off.
		delete(wire.As[wire.Object](object, ipEndpointsPath), "enablePublicEndpoint")
	}
}

// liftEndpoints copies the settings of a cluster that has them only in their deprecated places.
func liftEndpoints(cluster wire.Object) {
	lift := func(older, newer string) {
		if value := wire.Get(cluster, older); value != nil && wire.Get(cluster, newer) == nil {
			wire.Set(cluster, newer, value)
		}
	}
	lift("privateClusterConfig.enablePrivateNodes", "networkConfig.defaultEnablePrivateNodes")
	if wire.Get(cluster, ipEndpointsPath) != nil {
		return
	}
	lift("masterAuthorizedNetworksConfig", ipEndpointsPath+".authorizedNetworksConfig")
	lift("privateClusterConfig.masterGlobalAccessConfig.enabled", ipEndpointsPath+".globalAccess")
	for _, key := range []string{"privateEndpoint", "publicEndpoint", "privateEndpointSubnetwork"} {
		lift("privateClusterConfig."+key, ipEndpointsPath+"."+key)
	}
	if wire.As[bool](cluster, "privateClusterConfig.enablePrivateEndpoint") {
		wire.Set(cluster, ipEndpointsPath+".enablePublicEndpoint", false)
	}
}

// prepareEndpoints leaves the choice of endpoint out of the comparison while there is none.
func prepareEndpoints(want *Cluster) {
	if want.ipEndpointsOff() && want.PrivateClusterConfig != nil {
		want.PrivateClusterConfig.EnablePrivateEndpoint = nil
	}
}

// settleEndpoints shuts out Google Cloud's addresses along with the public endpoint, since GKE refuses
// to have them without it.
func settleEndpoints(live, want, merged *Cluster) {
	networks := merged.MasterAuthorizedNetworksConfig
	chosen := model.Value(want.MasterAuthorizedNetworksConfig).GCPPublicCIDRsAccessEnabled != nil
	if networks != nil && !chosen && merged.privateEndpointOnly() && !live.privateEndpointOnly() {
		networks.GCPPublicCIDRsAccessEnabled = new(false)
	}
}

// dropReportedEndpoint removes the subnetwork that Google makes out of a control plane range.
func dropReportedEndpoint(c *Cluster) {
	if private := c.PrivateClusterConfig; private != nil && private.MasterIPv4CIDRBlock != "" {
		private.PrivateEndpointSubnetwork = ""
	}
}

func endpointRules() []check.Rule {
	return []check.Rule{
		check.On("one-private-endpoint-address", moduleRepo+"issues/2119", "The private endpoint's address comes from a block or a subnetwork, not both.", func(r check.Report, p *PrivateClusterConfig) {
			r.Exclusive(check.If("private_endpoint_subnetwork", p.PrivateEndpointSubnetwork != ""), check.If("master_ipv4_cidr_block", p.MasterIPv4CIDRBlock != ""))
		}).AtCreation(),
		check.On("private-endpoint-needs-networks", googleRepos+"magic-modules/pull/8338", "A control plane with only a private endpoint has authorized networks.", func(r check.Report, c *Cluster) {
			if c.privateEndpointOnly() && c.MasterAuthorizedNetworksConfig == nil {
				r.Missing("master_authorized_networks_config", "is required, if only as an empty block, with private_cluster_config.enable_private_endpoint").
					Reads("private_cluster_config.enable_private_endpoint", "control_plane_endpoints_config.ip_endpoints_config.enabled")
			}
		}).AtCreation(),
		check.On("private-endpoint-private-networks", googleRepos+"cluster-toolkit/pull/3364", "A control plane with only a private endpoint authorizes no public network.", func(r check.Report, c *Cluster) {
			if !c.privateEndpointOnly() {
				return
			}
			for i, block := range model.Value(c.MasterAuthorizedNetworksConfig).CIDRBlocks {
				if prefix, _ := check.ParseRange(block.CIDRBlock); prefix.Addr().Is4() && !check.Within(prefix, reservedRanges...) {
					r.Conflict(fieldpath.Index("master_authorized_networks_config.cidr_blocks", i)+".cidr_block",
						"must be a private range, such as 10.0.0.0/8, since the public endpoint is off; got %s", prefix).Reads("private_cluster_config.enable_private_endpoint")
				}
			}
		}),
		check.On("private-endpoint-no-google-addresses", moduleRepo+"pull/2078", "A control plane with only a private endpoint does not admit Google Cloud's external addresses.", func(r check.Report, c *Cluster) {
			if c.privateEndpointOnly() && model.Value(model.Value(c.MasterAuthorizedNetworksConfig).GCPPublicCIDRsAccessEnabled) {
				r.Conflict("master_authorized_networks_config.gcp_public_cidrs_access_enabled", "cannot be true, since the public endpoint is off").
					Reads("private_cluster_config.enable_private_endpoint", "control_plane_endpoints_config.ip_endpoints_config.enabled")
			}
		}).AtCreation(),
	}
}
