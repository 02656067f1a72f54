package compute

import (
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

func forwardingRules[T any]() []check.Rule {
	return []check.Rule{
		check.On("forwarding-psc-scheme", "Terraform provider: load_balancing_scheme", "A Private Service Connect endpoint has no scheme.", func(r check.Report, f *T) {
			if isPSCEndpoint(targetOf(f)) {
				r.Forbid("target", `should be empty for a Private Service Connect endpoint; in Terraform, write ""`,
					check.If("load_balancing_scheme", *model.At[LoadBalancingScheme](f, "load_balancing_scheme") != ""))
			}
		}).Warns(),
		check.On("forwarding-ports-protocol", "API: ForwardingRule.portRange, ports", "Ports go with TCP, UDP and SCTP.", func(r check.Report, f *T) {
			if protocol := *model.At[ForwardingProtocol](f, "ip_protocol"); protocol != "" && !hasPorts(string(protocol)) {
				ports, _ := model.ValueAt(f, "port_range")
				given := []check.Given{check.If("port_range", ports.Len() > 0)}
				if regional, ok := any(f).(*ForwardingRule); ok {
					given = append(given, check.If("ports", len(regional.Ports) > 0), check.If("all_ports", model.Value(regional.AllPorts) && protocol != ForwardingProtocolL3Default))
				}
				r.Forbid("ip_protocol", "cannot be set if ip_protocol is "+string(protocol), given...)
			}
		}).AtCreation(),
		check.On("forwarding-proxy-one-port", "https://cloud.google.com/load-balancing/docs/forwarding-rule-concepts", "A rule for an HTTP or HTTPS proxy has exactly one port.", func(r check.Report, f *T) {
			if proxy := targetType(targetOf(f)); proxy != "targetHttpProxies" && proxy != "targetHttpsProxies" {
				return
			}
			text := *model.At[string](f, "port_range")
			if span, _ := parsePortSpan(text); text == "" || span.first != span.last {
				r.Conflict("port_range", "should be one port for an HTTP or HTTPS proxy, got %s", check.Quote(text)).Reads("target")
			}
		}).AtCreation().Warns(),
	}
}

func regionForwardingRules() []check.Rule {
	return []check.Rule{
		check.On("forwarding-one-destination", "API: ForwardingRule.target, backendService", "A rule has a target or a backend service.", func(r check.Report, f *ForwardingRule) {
			r.Exclusive(check.If("target", f.Target != ""), check.If("backend_service", f.BackendService != ""))
			if f.Target == "" && f.BackendService == "" {
				r.Missing("target", "is required, unless backend_service is set").Reads("backend_service")
			}
		}),
		check.On("forwarding-passthrough-only", "API: ForwardingRule.backendService, ports, allPorts", "A rule with a managed scheme has no backend service, list of ports or all_ports.", func(r check.Report, f *ForwardingRule) {
			if strings.HasSuffix(string(f.LoadBalancingScheme), "_MANAGED") {
				r.Forbid("load_balancing_scheme", "is for passthrough load balancers; an "+string(f.LoadBalancingScheme)+" rule takes target and port_range",
					check.If("backend_service", f.BackendService != ""), check.If("ports", len(f.Ports) > 0), check.If("all_ports", model.Value(f.AllPorts)))
			}
		}),
		check.On("forwarding-one-port-form", "API: ForwardingRule.allPorts", "A rule has at most one of port_range, ports and all_ports.", func(r check.Report, f *ForwardingRule) {
			r.Exclusive(check.If("port_range", f.PortRange != ""), check.If("ports", len(f.Ports) > 0), check.If("all_ports", model.Value(f.AllPorts)))
		}),
		check.On("forwarding-l3-all-ports", "API: ForwardingRule.allPorts", "L3_DEFAULT goes with all_ports.", func(r check.Report, f *ForwardingRule) {
			if f.IPProtocol == ForwardingProtocolL3Default && !model.Value(f.AllPorts) && f.PortRange == "" && len(f.Ports) == 0 {
				r.Missing("all_ports", "must be true if ip_protocol is L3_DEFAULT").Reads("ip_protocol")
			}
		}),
		check.On("forwarding-internal-ports", "https://github.com/terraform-google-modules/terraform-google-lb-internal/pull/30", "An internal passthrough rule has ports or all_ports.", checkInternalPorts),
		check.On("forwarding-internal-tier", moduleRepos+"lb-internal/issues/125", "An internal passthrough rule is in the Premium tier.", func(r check.Report, f *ForwardingRule) {
			if f.LoadBalancingScheme == LoadBalancingSchemeInternal {
				r.Forbid("load_balancing_scheme", "must be PREMIUM on an INTERNAL rule", check.If("network_tier", f.NetworkTier == NetworkTierStandard))
			}
		}),
		check.On("forwarding-pool-ports", "API: ForwardingRule.ports", "A rule for a target pool gives its ports as port_range.", func(r check.Report, f *ForwardingRule) {
			if targetType(f.Target) == "targetPools" {
				r.Forbid("target", "does not apply to a target pool; use port_range", check.If("ports", len(f.Ports) > 0))
			}
		}).Warns(),
		check.On("forwarding-scheme-settings", "API: ForwardingRule.isMirroringCollector, sourceIpRanges", "A mirroring collector is INTERNAL, and a rule with source ranges EXTERNAL.", func(r check.Report, f *ForwardingRule) {
			if model.Value(f.IsMirroringCollector) {
				needValue(r, "load_balancing_scheme", f.LoadBalancingScheme, LoadBalancingSchemeInternal, "is_mirroring_collector")
			}
			if len(f.SourceIPRanges) > 0 && f.LoadBalancingScheme != "" {
				needValue(r, "load_balancing_scheme", f.LoadBalancingScheme, LoadBalancingSchemeExternal, "source_ip_ranges")
			}
		}),
		check.On("forwarding-same-region", "API: ForwardingRule.target, subnetwork", "What a regional rule refers to is in its own region.", func(r check.Report, f *ForwardingRule) {
			needSameRegion(r, f.Region, "target", f.Target)
			needSameRegion(r, f.Region, "backend_service", f.BackendService)
			needSameRegion(r, f.Region, "subnetwork", f.Subnetwork)
			needSameRegion(r, f.Region, "ip_address", f.IPAddress)
		}),
		check.On("forwarding-internal-settings", "API: ForwardingRule.allowGlobalAccess, serviceLabel", "Global access and a service label are for internal rules.", func(r check.Report, f *ForwardingRule) {
			if !isInternalRule(f) {
				r.Forbid("load_balancing_scheme", "applies only if load_balancing_scheme is INTERNAL or INTERNAL_MANAGED",
					check.If("allow_global_access", model.Value(f.AllowGlobalAccess)), check.If("service_label", f.ServiceLabel != ""))
			}
		}).Warns(),
	}
}

func checkInternalPorts(r check.Report, f *ForwardingRule) {
	takesPorts := f.IPProtocol == "" || hasPorts(string(f.IPProtocol))
	if f.LoadBalancingScheme != LoadBalancingSchemeInternal || f.BackendService == "" || !takesPorts || len(f.Ports) > 0 || model.Value(f.AllPorts) {
		return
	}
	if f.PortRange != "" {
		r.Conflict("port_range", "cannot be set on an INTERNAL rule; use ports or all_ports").Reads("load_balancing_scheme", "backend_service")
	} else {
		r.Missing("ports", "needs at least one port on an INTERNAL rule, unless all_ports is true").Reads("load_balancing_scheme", "all_ports", "port_range", "ip_protocol")
	}
}

func globalForwardingRules() []check.Rule {
	return []check.Rule{
		check.On("global-forwarding-address-or-version", "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/pull/2883", "A global rule gives an address or an IP version, not both.", func(r check.Report, f *GlobalForwardingRule) {
			// A read has both.
			if !model.WasRead(f) {
				r.Exclusive(check.If("ip_address", f.IPAddress != ""), check.If("ip_version", f.IPVersion != ""))
			}
		}).AtCreation(),
		check.On("global-forwarding-api-bundle", "API: ForwardingRule.name, IPAddress, network", "An endpoint for Google's APIs has an address, a network, and a name of at most 20 letters and digits.", checkAPIBundle),
		check.On("global-forwarding-tier", "API: ForwardingRule.networkTier", "A global rule is in the Premium tier.", func(r check.Report, f *GlobalForwardingRule) {
			if f.NetworkTier == NetworkTierStandard {
				r.Add(check.Unsupported, "network_tier", "must be PREMIUM on a global rule; the Standard tier takes a regional one")
			}
		}),
		check.On("global-forwarding-migration-percentage", "API: ForwardingRule.externalManagedBackendBucketMigrationTestingPercentage", "A migration's percentage goes with TEST_BY_PERCENTAGE.", func(r check.Report, f *GlobalForwardingRule) {
			if model.Value(f.ExternalManagedBackendBucketMigrationTestingPercentage) > 0 {
				needValue(r, bucketMigrationState, f.ExternalManagedBackendBucketMigrationState, MigrationStateTestByPercentage, bucketMigrationPercentage)
			}
		}),
		check.On("global-forwarding-idle-settings", "API: ForwardingRule.metadataFilters, sourceIpRanges", "Metadata filters are for a service mesh, and source ranges for regional rules.", func(r check.Report, f *GlobalForwardingRule) {
			if f.LoadBalancingScheme != LoadBalancingSchemeInternalSelfManaged {
				r.Forbid("load_balancing_scheme", "applies only if load_balancing_scheme is INTERNAL_SELF_MANAGED", check.If("metadata_filters", len(f.MetadataFilters) > 0))
			}
			if len(f.SourceIPRanges) > 0 {
				r.Add(check.Unsupported, "source_ip_ranges", "applies only to a regional EXTERNAL rule")
			}
		}).Warns(),
	}
}

func checkAPIBundle(r check.Report, f *GlobalForwardingRule) {
	if !isAPIBundle(f.Target) {
		return
	}
	if len(f.Name) > 20 || strings.Contains(f.Name, "-") {
		r.Add(check.Invalid, "name", "must have at most 20 lowercase letters and digits if target is %s, got %s", f.Target, check.Quote(f.Name)).Reads("target")
	}
	if f.IPAddress == "" {
		r.Missing("ip_address", "is required if target is %s", f.Target).Reads("target")
	}
	if f.Network == "" {
		r.Missing("network", "is required if target is %s", f.Target).Reads("target")
	}
}
