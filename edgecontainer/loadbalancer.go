package edgecontainer

import (
	"net/netip"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
)

// LoadBalancerPool is a named set of addresses for Services of type LoadBalancer.
type LoadBalancerPool struct {
	Name string `json:"name,omitzero" wire:"addressPool"`
	// The ranges are addresses, CIDR blocks or spans such as "10.0.0.16-10.0.0.31".
	IPv4Ranges []string `json:"ipv4_ranges,omitzero" validate:"required,dive,addresspool" spec:"unordered" wire:"ipv4Range"`
	IPv6Ranges []string `json:"ipv6_ranges,omitzero" validate:"dive,ipv6pool" spec:"unordered" wire:"ipv6Range"`
	// AvoidBuggyIPs skips the addresses that end in .0 and .255.
	AvoidBuggyIPs *bool `json:"avoid_buggy_ips,omitzero"`
	// ManualAssign keeps the addresses for Services that ask for one by value.
	ManualAssign *bool `json:"manual_assign,omitzero"`
}

// isPool reports whether a value is an address, a CIDR block or a rising range, all of one IP family.
func isPool(value string, inFamily func(netip.Addr) bool) bool {
	first, last, isRange := strings.Cut(value, "-")
	if !isRange {
		last = first
	}
	from, _ := netip.ParseAddr(strings.TrimSpace(first))
	to, _ := netip.ParseAddr(strings.TrimSpace(last))
	block, _ := netip.ParsePrefix(value)
	return inFamily(block.Addr()) || (inFamily(from) && inFamily(to) && !to.Less(from))
}

func addressPool(value, _ string) string {
	return check.Must(isPool(value, netip.Addr.Is4), "must be an IPv4 address, a CIDR block or a rising range such as 10.0.0.16-10.0.0.31")
}

func ipv6Pool(value, _ string) string {
	return check.Must(isPool(value, netip.Addr.Is6), "must be an IPv6 address, a CIDR block or a rising range such as 2001:db8::10-2001:db8::1f")
}
