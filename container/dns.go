package container

import (
	"cmp"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// DNSConfig says what answers DNS queries inside the cluster.
type DNSConfig struct {
	ClusterDNS DNSProvider `json:"cluster_dns,omitzero" validate:"oneof=PROVIDER_UNSPECIFIED PLATFORM_DEFAULT CLOUD_DNS KUBE_DNS" spec:"implied=PLATFORM_DEFAULT"`
	// ClusterDNSScope applies to Cloud DNS, where unset means the cluster scope.
	ClusterDNSScope DNSScope `json:"cluster_dns_scope,omitzero" validate:"oneof=DNS_SCOPE_UNSPECIFIED CLUSTER_SCOPE VPC_SCOPE" spec:"implied=CLUSTER_SCOPE"`
	// ClusterDNSDomain replaces cluster.local. The VPC scope needs one that no other cluster has.
	ClusterDNSDomain string `json:"cluster_dns_domain,omitzero" validate:"domain" spec:"implied=cluster.local"`
	// AdditiveVPCScopeDNSDomain publishes headless Services to the whole VPC, on top of the cluster scope.
	AdditiveVPCScopeDNSDomain string `json:"additive_vpc_scope_dns_domain,omitzero" validate:"domain"`
}

// DNSProvider is a cluster's DNS service.
type DNSProvider string

// The DNS providers.
const (
	DNSProviderPlatformDefault DNSProvider = "PLATFORM_DEFAULT"
	DNSProviderCloudDNS        DNSProvider = "CLOUD_DNS"
	DNSProviderKubeDNS         DNSProvider = "KUBE_DNS"
)

// DNSScope says from where a cluster's records can be resolved.
type DNSScope string

// The DNS scopes.
const (
	DNSScopeCluster DNSScope = "CLUSTER_SCOPE"
	DNSScopeVPC     DNSScope = "VPC_SCOPE"
)

func domain(value, _ string) string {
	return check.Must(check.IsDomain(strings.ToLower(strings.TrimSuffix(value, "."))), "must be a DNS name such as shop.example.com")
}

func (d *DNSConfig) otherThanCloudDNS() bool {
	return d.ClusterDNS == DNSProviderPlatformDefault || d.ClusterDNS == DNSProviderKubeDNS
}

// settleDNS drops Cloud DNS's own settings when a cluster leaves it.
func settleDNS(live, want, merged *Cluster) {
	if dns := merged.DNSConfig; dns != nil && dns.otherThanCloudDNS() && model.Value(live.DNSConfig).ClusterDNS == DNSProviderCloudDNS {
		*dns = model.Value(want.DNSConfig)
		dns.ClusterDNS = cmp.Or(dns.ClusterDNS, DNSProviderPlatformDefault)
	}
}

func dnsRules() []check.Rule {
	return []check.Rule{
		check.On("dns-needs-cloud-dns", "Terraform provider: container_cluster dns_config", "The VPC scope and an additive domain need Cloud DNS.", func(r check.Report, c *Cluster) {
			dns := model.Value(c.DNSConfig)
			for _, use := range []check.Given{
				check.If("dns_config.additive_vpc_scope_dns_domain", dns.AdditiveVPCScopeDNSDomain != ""),
				check.If("dns_config.cluster_dns_scope", dns.ClusterDNSScope == DNSScopeVPC),
			} {
				switch {
				case !use.Is || dns.ClusterDNS == DNSProviderCloudDNS:
				case dns.otherThanCloudDNS():
					r.Conflict(use.Field, "needs cluster_dns CLOUD_DNS, got %s", dns.ClusterDNS).Reads("dns_config.cluster_dns")
				case !c.autopilot():
					r.Missing(use.Field, "needs cluster_dns set to CLOUD_DNS").Reads("dns_config.cluster_dns", "enable_autopilot")
				}
			}
		}),
		check.On("additive-dns-needs-cluster-scope", "gcloud: container clusters create --additive-vpc-scope-dns-domain", "An additive domain extends the cluster scope, not the VPC scope.", func(r check.Report, d *DNSConfig) {
			if d.AdditiveVPCScopeDNSDomain != "" && d.ClusterDNSScope == DNSScopeVPC {
				r.Conflict("additive_vpc_scope_dns_domain", "needs cluster_dns_scope CLUSTER_SCOPE, got VPC_SCOPE").Reads("cluster_dns_scope")
			}
		}),
	}
}
