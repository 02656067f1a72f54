package check

import (
	"cmp"
	"fmt"
	"iter"
	"net/netip"
	"slices"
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
	prefixes := make([]netip.Prefix, len(ranges))
	for i := range ranges {
		prefixes[i], _ = ParseRange(ranges[i].CIDR)
	}
	for i, j := range Overlaps(prefixes) {
		r.Conflict(ranges[i].Field, "%s overlaps %s %s", prefixes[i], ranges[j].What, prefixes[j]).Reads(ranges[j].Field)
	}
}

// Overlaps yields, in order, the place of each valid prefix that overlaps an earlier one, with the
// place of the first such. It takes the time of one sort.
func Overlaps(prefixes []netip.Prefix) iter.Seq2[int, int] {
	var order []int
	first := make([]int, len(prefixes)) // the first of those that overlap each, itself included
	for i, prefix := range prefixes {
		first[i] = i
		if prefix.IsValid() {
			order = append(order, i)
		}
	}
	// Two blocks overlap only if one holds the other, and in this order a block follows those that hold it.
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(prefixes[a].Masked().Addr().Compare(prefixes[b].Masked().Addr()), prefixes[a].Bits()-prefixes[b].Bits())
	})
	var holders []int
	for _, i := range order {
		for len(holders) > 0 && !prefixes[holders[len(holders)-1]].Overlaps(prefixes[i]) {
			holders = holders[:len(holders)-1]
		}
		for _, holder := range holders {
			first[i], first[holder] = min(first[i], holder), min(first[holder], i)
		}
		// A repeat of a block adds nothing to it, which keeps the list no longer than an address has bits.
		if len(holders) == 0 || prefixes[holders[len(holders)-1]].Bits() < prefixes[i].Bits() {
			holders = append(holders, i)
		}
	}
	return func(yield func(int, int) bool) {
		for i, j := range first {
			if j < i && !yield(i, j) {
				return
			}
		}
	}
}
