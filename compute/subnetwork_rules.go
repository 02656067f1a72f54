package compute

import (
	"fmt"
	"net/netip"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
)

func secondaryRangeFormat(value, _ string) string {
	switch block, err := netip.ParsePrefix(value); {
	case err != nil:
		return "must be a block in CIDR notation, such as 10.4.0.0/16"
	case block.Addr().Is6() && block.Bits() != 64:
		return "must be a /64 if it is IPv6"
	case block.Addr().Is4() && block.Bits() > 29:
		return "must be a /29 or larger"
	default:
		return check.Must(block == block.Masked(), fmt.Sprintf("must start at the block's first address, as %s does", block.Masked()))
	}
}

func (s *Subnetwork) isProxyOnly() bool {
	return s.Purpose == SubnetworkPurposeRegionalManagedProxy || s.Purpose == SubnetworkPurposeGlobalManagedProxy ||
		s.Purpose == SubnetworkPurposeInternalHTTPSLoadBalancer
}

func subnetworkRules() []check.Rule {
	return []check.Rule{
		check.On("subnetwork-needs-range", "API: Subnetwork.ipCidrRange", "A subnetwork with IPv4 has a primary range, or an internal range to take it from.", func(r check.Report, s *Subnetwork) {
			if s.IPCIDRRange == "" && s.ReservedInternalRange == "" && s.StackType != SubnetworkStackTypeIPv6Only {
				r.Missing("ip_cidr_range", "is required, unless reserved_internal_range is set or stack_type is IPV6_ONLY").Reads("reserved_internal_range", "stack_type")
			}
		}),
		check.On("subnetwork-secondary-needs-range", "API: SubnetworkSecondaryRange.ipCidrRange", "A secondary IPv4 range has a block, or an internal range to take it from.", func(r check.Report, s *SubnetworkSecondaryRange) {
			if s.IPCIDRRange == "" && s.ReservedInternalRange == "" && s.IPCollection == "" && s.IPVersion != IPVersionIPv6 {
				r.Missing("ip_cidr_range", "is required, unless reserved_internal_range is set or ip_version is IPV6").Reads("reserved_internal_range", "ip_collection", "ip_version")
			}
		}),
		check.On("subnetwork-ranges-disjoint", "API: SubnetworkSecondaryRange.ipCidrRange", "The primary and secondary ranges do not overlap.", func(r check.Report, s *Subnetwork) {
			ranges := []check.Range{{Field: "ip_cidr_range", What: "the primary range", CIDR: s.IPCIDRRange}}
			for i, secondary := range s.SecondaryIPRanges {
				field := fieldpath.Child(fieldpath.Index("secondary_ip_ranges", i), "ip_cidr_range")
				ranges = append(ranges, check.Range{Field: field, What: "the secondary range " + check.Quote(secondary.RangeName) + ",", CIDR: secondary.IPCIDRRange})
			}
			r.Disjoint(ranges...)
		}),
		check.On("subnetwork-custom-metadata", "API: SubnetworkLogConfig.metadataFields", "Flow logs list metadata fields only under CUSTOM_METADATA.", func(r check.Report, logs *SubnetworkLogConfig) {
			if len(logs.MetadataFields) > 0 {
				needValue(r, "metadata", logs.Metadata, NetworkLogMetadataCustom, "metadata_fields")
			}
		}),
		check.On("subnetwork-proxy-only-logs", "API: SubnetworkLogConfig.enable", "A REGIONAL_MANAGED_PROXY subnetwork has no flow logs.", func(r check.Report, s *Subnetwork) {
			if s.Purpose == SubnetworkPurposeRegionalManagedProxy {
				r.Forbid("purpose", "cannot be set on a proxy-only subnetwork, which has no flow logs", check.If("log_config", s.LogConfig != nil))
			}
		}),
		check.On("subnetwork-proxy-only-role", providerIssue+"13438", "A REGIONAL_MANAGED_PROXY subnetwork has a role.", func(r check.Report, s *Subnetwork) {
			if s.Purpose == SubnetworkPurposeRegionalManagedProxy && s.Role == "" {
				r.Missing("role", "must be ACTIVE, or BACKUP, on a proxy-only subnetwork").Reads("purpose")
			}
		}).AtCreation(),
		check.On("subnetwork-proxy-only-access", "https://github.com/bridgecrewio/checkov/pull/7002", "A proxy-only subnetwork has no Private Google Access.", func(r check.Report, s *Subnetwork) {
			if s.isProxyOnly() {
				r.Forbid("purpose", "is not for a proxy-only subnetwork, which holds no VMs", check.If("private_ip_google_access", model.Value(s.PrivateIPGoogleAccess)))
			}
		}).Warns(),
		check.On("subnetwork-role", "API: Subnetwork.role", "A proxy-only subnetwork has a role, and no other has.", func(r check.Report, s *Subnetwork) {
			if !s.isProxyOnly() {
				r.Forbid("purpose", "applies only if purpose is REGIONAL_MANAGED_PROXY or GLOBAL_MANAGED_PROXY", check.If("role", s.Role != ""))
			} else if s.Role == "" {
				r.Missing("role", "should be ACTIVE, or BACKUP, on a proxy-only subnetwork").Reads("purpose")
			}
		}).Warns(),
		check.On("subnetwork-proxy-only-size", "https://cloud.google.com/load-balancing/docs/proxy-only-subnets", "A proxy-only subnetwork is a /26 or larger.", func(r check.Report, s *Subnetwork) {
			if bits := parseBlock(s.IPCIDRRange).Bits(); s.isProxyOnly() && bits > 26 {
				r.OutOfRange("ip_cidr_range", "should be a /26 or larger on a proxy-only subnetwork, got a /%d", bits).Reads("purpose")
			}
		}).Warns(),
		check.On("subnetwork-ipv6-access", "API: Subnetwork.ipv6AccessType", "IPv6 and its access type go together.", func(r check.Report, s *Subnetwork) {
			if s.StackType != SubnetworkStackTypeDual && s.StackType != SubnetworkStackTypeIPv6Only {
				r.Forbid("stack_type", "applies only if stack_type is IPV4_IPV6 or IPV6_ONLY", check.If("ipv6_access_type", s.IPv6AccessType != ""))
			} else if s.IPv6AccessType == "" {
				r.Missing("ipv6_access_type", "should be INTERNAL or EXTERNAL on a subnetwork with IPv6").Reads("stack_type")
			}
		}).AtCreation().Warns(),
	}
}

// needValue reports a field that lacks the value that another, the user, needs. If the field is
// unset it counts as missing, since on an update the live resource may supply the value.
func needValue[S ~string](r check.Report, field string, got, want S, user string) {
	switch got {
	case want:
	case "":
		r.Missing(field, "must be %s, given %s", want, user).Reads(user)
	default:
		r.Conflict(field, "must be %s, given %s; got %s", want, user, check.Quote(got)).Reads(user)
	}
}
