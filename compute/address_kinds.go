package compute

import (
	"cmp"
	"net/http"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var addressKind = define("address", "Address", func() row[Address] {
	r := addressRow[Address](regional("addresses", api.NewAddressesRESTClient, api.NewAddressesRESTClient), unary((*api.AddressesClient).SetLabels))
	r.rules = append(r.rules, regionAddressRules()...)
	r.mapping = []model.Hook{model.HookOn(omitInternalTier, nil)}
	return r
})

var globalAddressKind = define("global_address", "GlobalAddress", func() row[GlobalAddress] {
	r := addressRow[GlobalAddress](global("addresses", api.NewGlobalAddressesRESTClient), unary((*api.GlobalAddressesClient).SetLabels))
	r.rules = append(r.rules, globalAddressRules()...)
	r.notSettings = []string{"networkTier"} // It is always PREMIUM.
	return r
})

func addressRow[T any](c collection, labelSetter method) row[T] {
	return row[T]{
		collection:  c,
		updates:     []update{setLabels(labelSetter)},
		afterInsert: []string{"labels"},
		rules:       addressRules[T](),
		formats:     addressingFormats(),
		forms:       addressingForms(),
		hooks: kind.Hooks[T]{
			Prepare: func(live, _ *T) { inferIPVersion(live, "address") },
			Phase: func(live, _ *T) (kind.Phase, string) {
				status := *model.At[string](live, "status")
				if status == "RESERVING" {
					return kind.Changing, status
				}
				return kind.Resting, status
			},
		},
	}
}

// setLabels sends the whole map. Labels have a fingerprint of their own.
func setLabels(m method) update {
	return update{method: m, fields: []string{"labels"}, calls: func(w writer) []kind.Call {
		return w.guarded(w.call(http.MethodPost, "setLabels", wire.Object{"labels": w.Message("labels")}), "labelFingerprint")
	}}
}

// inferIPVersion fills in the version from the number, since Google reports it only if the create gave it.
func inferIPVersion(live any, numberField string) {
	version := model.At[IPVersion](live, "ip_version")
	if versionOf(*model.At[string](live, numberField)) == IPVersionIPv6 {
		*version = cmp.Or(*version, IPVersionIPv6)
	}
}

// omitInternalTier leaves out the tier that Google reports for an internal address, and yet refuses to be sent.
func omitInternalTier(a *Address, object wire.Object, _ ref.ID) {
	if a.AddressType == AddressTypeInternal && a.NetworkTier == NetworkTierPremium {
		delete(object, "networkTier")
	}
}

func addressRules[T any]() []check.Rule {
	return []check.Rule{
		check.On("address-internal-only", "API: Address.purpose, network", "A network, and a purpose that is internal by nature, go with an INTERNAL address.", func(r check.Report, a *T) {
			addressType := *model.At[AddressType](a, "address_type")
			switch *model.At[AddressPurpose](a, "purpose") {
			case AddressPurposeVPCPeering, AddressPurposePrivateServiceConnect, AddressPurposeSharedLoadBalancerVIP, AddressPurposeIPsecInterconnect, AddressPurposeDNSResolver:
				needValue(r, "address_type", addressType, AddressTypeInternal, "purpose")
			default:
			}
			if *model.At[string](a, "network") != "" {
				needValue(r, "address_type", addressType, AddressTypeInternal, "network")
			}
		}),
		check.On("address-private-number", "API: Address.addressType", "A private number goes with an INTERNAL address.", func(r check.Report, a *T) {
			number := parseBlock(*model.At[string](a, "address")).Addr()
			if number.IsPrivate() && *model.At[AddressType](a, "address_type") != AddressTypeInternal {
				r.Missing("address_type", "should be INTERNAL, since %s is a private address", number).Reads("address")
			}
		}).AtCreation().Warns(),
		check.On("address-version", "API: Address.ipVersion, prefixLength", "The number and the prefix length suit the IP version.", func(r check.Report, a *T) {
			stated, actual := *model.At[IPVersion](a, "ip_version"), versionOf(*model.At[string](a, "address"))
			if stated != "" && actual != "" && stated != actual {
				r.Conflict("address", "is an %s address, but ip_version is %s", actual, stated).Reads("ip_version")
			}
			if length := model.Value(*model.At[*int32](a, "prefix_length")); length > 32 && cmp.Or(stated, actual) == IPVersionIPv4 {
				r.OutOfRange("prefix_length", "must be at most 32 for IPv4, got %d", length).Reads("ip_version", "address")
			}
		}),
	}
}

func regionAddressRules() []check.Rule {
	return []check.Rule{
		check.On("address-internal-tier", "API: Address.networkTier", "An internal address is in the Premium tier.", func(r check.Report, a *Address) {
			if a.AddressType == AddressTypeInternal {
				r.Forbid("address_type", "cannot be STANDARD for an INTERNAL address", check.If("network_tier", a.NetworkTier == NetworkTierStandard))
			}
		}),
		check.On("address-network-purpose", "API: Address.network", "A single address names its subnetwork, not a network.", func(r check.Report, a *Address) {
			if a.Purpose == "" || a.Purpose == AddressPurposeGCEEndpoint || a.Purpose == AddressPurposeSharedLoadBalancerVIP {
				r.Forbid("purpose", "is only for a block, as with the purpose IPSEC_INTERCONNECT; give subnetwork alone", check.If("network", a.Network != "" && a.AddressType == AddressTypeInternal))
			}
		}).AtCreation().Warns(),
		check.On("address-subnetwork", "API: Address.subnetwork", "A subnetwork is in the address's region, and an IPv4 address in it is INTERNAL.", func(r check.Report, a *Address) {
			needSameRegion(r, a.Region, "subnetwork", a.Subnetwork)
			mayBeIPv6 := a.IPVersion == IPVersionIPv6 || a.IPv6EndpointType != "" || versionOf(a.Address) == IPVersionIPv6
			if a.Subnetwork != "" && !mayBeIPv6 && a.AddressType != AddressTypeInternal {
				add := r.Conflict
				if a.AddressType == "" {
					add = r.Missing
				}
				add("address_type", "must be INTERNAL for an IPv4 address in a subnetwork").Reads("subnetwork", "ip_version", "ipv6_endpoint_type", "address")
			}
		}),
	}
}

func globalAddressRules() []check.Rule {
	return []check.Rule{
		check.On("global-address-needs-network", "https://github.com/terraform-google-modules/terraform-google-address/issues/34", "An internal global address names its network.", func(r check.Report, a *GlobalAddress) {
			if a.AddressType == AddressTypeInternal && a.Network == "" && a.IPCollection == "" {
				r.Missing("network", "is required for an INTERNAL global address").Reads("address_type", "ip_collection")
			}
		}),
		check.On("global-address-peering-size", "API: Address.prefixLength", "A block for peering states its size.", func(r check.Report, a *GlobalAddress) {
			if a.Purpose == AddressPurposeVPCPeering && model.Value(a.PrefixLength) == 0 && a.IPCollection == "" {
				r.Missing("prefix_length", "should give the size of a VPC_PEERING block, such as 16").Reads("purpose", "ip_collection")
			}
		}).AtCreation().Warns(),
	}
}

// needSameRegion reports a reference to a resource in a region, or a zone of a region, other than the model's own.
func needSameRegion(r check.Report, region, field, reference string) {
	if other := ref.Parse(reference).Region(); region != "" && other != "" && other != region {
		r.Conflict(field, "must be in the region %s, got %s", region, check.Quote(other)).Reads("region")
	}
}
