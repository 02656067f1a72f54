package container

import (
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
)

// ContainerdConfig tunes the container runtime. Certificates and keys are full names of Secret
// Manager versions.
type ContainerdConfig struct {
	PrivateRegistryAccessConfig *PrivateRegistryAccessConfig `json:"private_registry_access_config,omitzero"`
	RegistryHosts               []RegistryHost               `json:"registry_hosts,omitzero" validate:"max=25" spec:"key=server"`
	WritableCgroups             *WritableCgroups             `json:"writable_cgroups,omitzero"`
}

// PrivateRegistryAccessConfig trusts private certificate authorities for some registries.
type PrivateRegistryAccessConfig struct {
	Enabled                           bool                               `json:"enabled"`
	CertificateAuthorityDomainConfigs []CertificateAuthorityDomainConfig `json:"certificate_authority_domain_configs,omitzero" wire:"certificateAuthorityDomainConfig"`
}

// CertificateAuthorityDomainConfig is one authority, and the registries that it vouches for.
type CertificateAuthorityDomainConfig struct {
	// FQDNs are host names or addresses, each with an optional port.
	FQDNs                             []string                           `json:"fqdns,omitzero" validate:"required,dive,registry"`
	GCPSecretManagerCertificateConfig *GCPSecretManagerCertificateConfig `json:"gcp_secret_manager_certificate_config,omitzero" validate:"required"`
}

// GCPSecretManagerCertificateConfig points at an authority's certificate.
type GCPSecretManagerCertificateConfig struct {
	SecretURI string `json:"secret_uri,omitzero" validate:"required" ref:"secretmanager:secrets/*/versions secretmanager:locations/*/secrets/*/versions"`
}

// RegistryHost is containerd's hosts.toml for one registry.
type RegistryHost struct {
	// Server is a host name or address, with an optional port.
	Server string `json:"server,omitzero" validate:"required,registry"`
	// Hosts are tried in order.
	Hosts []RegistryMirror `json:"hosts,omitzero" validate:"max=10"`
}

// RegistryMirror is one host that serves a registry's images.
type RegistryMirror struct {
	// Host may have a scheme, a port and a path.
	Host string `json:"host,omitzero" validate:"required,registry=url"`
	// Capabilities default to all of them.
	Capabilities []HostCapability `json:"capabilities,omitzero" validate:"dive,oneof=HOST_CAPABILITY_PULL HOST_CAPABILITY_RESOLVE HOST_CAPABILITY_PUSH" spec:"unordered"`
	// OverridePath takes Host's path as the API root, for a registry without /v2.
	OverridePath *bool `json:"override_path,omitzero"`
	// DialTimeout is in seconds. The default is "30s".
	DialTimeout string              `json:"dial_timeout,omitzero" validate:"seconds=0s-180s" spec:"form=duration"`
	Headers     []RegistryHeader    `json:"headers,omitzero" wire:"header"`
	CAs         []RegistrySecret    `json:"cas,omitzero" wire:"ca"`
	Clients     []RegistryClientKey `json:"clients,omitzero" wire:"client"`
}

// HostCapability is what a mirror is trusted to do.
type HostCapability string

// The capabilities of a mirror.
const (
	HostCapabilityPull    HostCapability = "HOST_CAPABILITY_PULL"
	HostCapabilityResolve HostCapability = "HOST_CAPABILITY_RESOLVE"
	HostCapabilityPush    HostCapability = "HOST_CAPABILITY_PUSH"
)

// RegistryHeader is sent with each request to a mirror. Plans show it, so keep credentials out of it.
type RegistryHeader struct {
	Key    string   `json:"key,omitzero" validate:"required"`
	Values []string `json:"values,omitzero" validate:"required" wire:"value"`
}

// RegistrySecret points at a certificate or a key.
type RegistrySecret struct {
	GCPSecretManagerSecretURI string `json:"gcp_secret_manager_secret_uri,omitzero" ref:"secretmanager:secrets/*/versions secretmanager:locations/*/secrets/*/versions"`
}

// RegistryClientKey authenticates the node to a mirror. Key is left out if Cert holds it too.
type RegistryClientKey struct {
	Cert *RegistrySecret `json:"cert,omitzero" validate:"required"`
	Key  *RegistrySecret `json:"key,omitzero"`
}

// WritableCgroups lets containers manage control groups of their own.
type WritableCgroups struct {
	Enabled bool `json:"enabled"`
}

// registry takes a host with an optional port and, with the param "url", an optional scheme and path.
func registry(value, param string) string {
	const marks = "-._:[]"
	if param != "url" {
		return check.Must(check.Only(value, check.Alphanumeric, marks), "must be a host name or address with an optional port, and no scheme, path or wildcard")
	}
	host, path, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(value, "https://"), "http://"), "/")
	return check.Must(check.Only(host, check.Alphanumeric, marks) && !strings.HasSuffix(host, ":") && !strings.Contains(path, "*"), "must be a host, or an http or https URL, with no wildcard")
}
