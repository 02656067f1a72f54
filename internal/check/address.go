package check

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"
)

// ParseRange reads a CIDR block, or a size alone such as "/20". For a size, the prefix is invalid.
// It returns -1 for anything else.
func ParseRange(text string) (prefix netip.Prefix, bits int) {
	if size, ok := strings.CutPrefix(text, "/"); ok {
		if bits, err := strconv.Atoi(size); err == nil && Only(size, Digits, "") && bits <= 32 {
			return netip.Prefix{}, bits
		}
	} else if text != "" {
		prefix, _ = netip.ParsePrefix(text)
	}
	return prefix, prefix.Bits()
}

// addressRange takes an IPv4 CIDR block. The words of param change that: "size" admits a size
// alone, "ipv6" wants IPv6 and "any" either, "private" wants RFC 1918, and "9-21" bounds the length.
func addressRange(value, param string) string {
	prefix, bits := ParseRange(value)
	switch has := func(word string) bool { return strings.Contains(param, word) }; {
	case has("ipv6"):
		if !prefix.Addr().Is6() {
			return "must be an IPv6 block in CIDR notation, such as fd00:10::/104"
		}
	case has("size") && (bits < 0 || prefix.Addr().Is6()):
		return "must be an IPv4 block in CIDR notation, such as 10.4.0.0/16, or a size such as /16"
	case !has("size") && !prefix.Addr().Is4() && (!has("any") || !prefix.IsValid()):
		return "must be an IPv4 block in CIDR notation, such as 10.4.0.0/16"
	case has("private") && !Within(prefix, "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"):
		return "must lie within 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16 (RFC 1918)"
	case !has("any") && Within(prefix, "0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4"):
		return "must not be a loopback, link-local, multicast or \"this network\" block"
	}
	if problem := checkLength(bits, param); problem != "" {
		return problem
	}
	if prefix.IsValid() && prefix != prefix.Masked() && !strings.Contains(param, "any") {
		return fmt.Sprintf("must start at the block's first address, as %s does", prefix.Masked())
	}
	return ""
}

func checkLength(bits int, param string) string {
	low, high, bounded := strings.Cut(param[strings.LastIndexByte(param, ' ')+1:], "-")
	if !bounded {
		return ""
	}
	shortest, _ := strconv.Atoi(low)
	longest, _ := strconv.Atoi(high)
	switch {
	case shortest <= bits && bits <= longest:
		return ""
	case shortest == longest:
		return "must be a /" + low
	default:
		return "must be between a /" + low + " and a /" + high + " in size"
	}
}

// Within reports whether prefix lies wholly inside one of the blocks.
func Within(prefix netip.Prefix, blocks ...string) bool {
	for _, block := range blocks {
		if outer := netip.MustParsePrefix(block); outer.Contains(prefix.Addr()) && prefix.Bits() >= outer.Bits() {
			return true
		}
	}
	return false
}

// Range is an address block of a model, with the words that a message calls it by.
type Range struct{ Field, What, CIDR string }

// Disjoint reports each range that overlaps an earlier one. Sizes and malformed blocks overlap nothing.
func (r Report) Disjoint(ranges ...Range) {
	type block struct {
		Range
		prefix netip.Prefix
	}
	var earlier []block
	for _, candidate := range ranges {
		prefix, _ := ParseRange(candidate.CIDR)
		if !prefix.IsValid() {
			continue
		}
		for _, other := range earlier {
			if other.prefix.Overlaps(prefix) {
				r.Conflict(candidate.Field, "%s overlaps %s %s", prefix, other.What, other.prefix).Reads(other.Field)
				break
			}
		}
		earlier = append(earlier, block{candidate, prefix})
	}
}
