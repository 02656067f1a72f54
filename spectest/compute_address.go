package spectest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/config"
)

// privatePool supplies internal addresses where the fake holds no subnetwork for them.
var privatePool = netip.MustParsePrefix("10.0.0.0/8")

// reserveAddress picks the number of an address that has none.
func (s *Server) reserveAddress(name string, doc object) (err error) {
	internal, regional := text(doc, "addressType") == "INTERNAL", locationOf(name) != "global"
	if internal && regional && !has(doc, "network") {
		fillIn(doc, object{"purpose": "GCE_ENDPOINT", "subnetwork": computeURL + subnetworkPath(name, "default")})
	}
	if regional && text(doc, "ipVersion") == "IPV6" {
		fillIn(doc, object{"prefixLength": number(96)})
	}
	if text(doc, "address") == "" {
		doc["address"], err = s.allocateIP(name, doc, internal)
		return err
	}
	if _, err := netip.ParseAddr(text(doc, "address")); err != nil {
		return fmt.Errorf("address must be an IP address, got %q", text(doc, "address"))
	}
	return nil
}

// allocateIP picks a number for an address or a forwarding rule. An external one
// is never given twice, and comes from a range that the internet does not route.
func (s *Server) allocateIP(name string, doc object, internal bool) (string, error) {
	n := s.serial + 1
	switch {
	case text(doc, "ipVersion") == "IPV6" && internal:
		return netip.MustParseAddr(fmt.Sprintf("fd20:0:0:0:%x:%x::", n>>16&0xffff, n&0xffff)).String(), nil
	case text(doc, "ipVersion") == "IPV6":
		return netip.MustParseAddr(fmt.Sprintf("2001:db8:0:0:%x:%x::", n>>16&0xffff, n&0xffff)).String(), nil
	case !internal:
		return fmt.Sprintf("198.%d.%d.%d", 18+n>>16&1, n>>8&0xff, n&0xff), nil
	}
	bits := cmp.Or(integer(doc, "prefixLength"), 32)
	pool, taken := privatePool, s.rangesOf(name, "addresses", "address")
	taken = append(taken, s.rangesOf(name, "forwardingRules", "IPAddress")...)
	if block, err := primaryRange(s.referent(doc, "subnetwork")); err == nil {
		pool = block
	} else {
		taken = append(taken, s.rangesOf(name, "subnetworks", "ipCidrRange")...)
		taken = append(taken, s.rangesOf(name, "subnetworks", "secondaryIpRanges.ipCidrRange")...)
	}
	// Google keeps the first two and the last two addresses of a range.
	taken = append(taken, netip.PrefixFrom(pool.Addr(), 31), netip.PrefixFrom(lastAddress(pool), 31).Masked())
	block := firstFree(netip.PrefixFrom(pool.Addr(), bits), taken)
	if bits < pool.Bits() || !block.IsValid() || !pool.Contains(block.Addr()) {
		return "", fmt.Errorf("%s has no free range of size /%d", pool, bits)
	}
	return block.Addr().String(), nil
}

// rangesOf returns the IPv4 addresses and ranges at a path, in one collection of owner's project.
func (s *Server) rangesOf(owner, collection, path string) []netip.Prefix {
	var ranges []netip.Prefix
	for _, r := range s.find(s.computeKinds[collection], firstSegments(owner, 2)) {
		for _, value := range valuesAt[string](r.doc, path) {
			if !strings.Contains(value, "/") {
				value += "/" + cmp.Or(text(r.doc, "prefixLength"), "32")
			}
			if block, err := netip.ParsePrefix(value); err == nil && block.Addr().Is4() {
				ranges = append(ranges, block.Masked())
			}
		}
	}
	return ranges
}

// firstFree moves block up until it overlaps nothing that is taken.
func firstFree(block netip.Prefix, taken []netip.Prefix) netip.Prefix {
	slices.SortFunc(taken, func(a, b netip.Prefix) int { return a.Addr().Compare(b.Addr()) })
	for _, other := range taken {
		if block.Overlaps(other) {
			both := netip.PrefixFrom(block.Addr(), min(block.Bits(), other.Bits()))
			block = netip.PrefixFrom(lastAddress(both).Next(), block.Bits())
		}
	}
	return block
}

func lastAddress(block netip.Prefix) netip.Addr {
	octets := block.Addr().As4()
	for bit := block.Bits(); bit < 32; bit++ {
		octets[bit/8] |= 0x80 >> (bit % 8)
	}
	return netip.AddrFrom4(octets)
}

// parseIP reads a forwarding rule's number, which for IPv6 may end in "/96".
func parseIP(value string) (netip.Addr, bool) {
	digits, _, _ := strings.Cut(value, "/")
	ip, err := netip.ParseAddr(digits)
	return ip, err == nil
}

// resolveAddress returns the number of the address that a rule gives by name, path or URL.
func (s *Server) resolveAddress(rule string, doc object) (string, error) {
	ref := text(doc, "IPAddress")
	if !strings.Contains(ref, "/") {
		ref = scopeOf(rule) + "/addresses/" + ref
	}
	link, err := computeLink(rule, ref)
	if err != nil || collectionOf(link) != "addresses" {
		return "", fmt.Errorf("IPAddress: %q is neither a number nor an address", text(doc, "IPAddress"))
	}
	name := strings.TrimPrefix(link, computeURL)
	if err := s.checkTarget(config.Compute, name); err != nil {
		return "", err
	}
	address := s.records[key{config.Compute, name}]
	if address == nil {
		address = s.assumeAddress(name, doc)
	}
	if text(address.doc, "ipVersion") == "IPV6" && has(address.doc, "prefixLength") {
		return text(address.doc, "address") + "/" + text(address.doc, "prefixLength"), nil
	}
	return text(address.doc, "address"), nil
}

// assumeAddress reserves an address that a rule names and no one has made. A read of the rule has
// only the number, so a client has to be able to read the address to match the two.
func (s *Server) assumeAddress(name string, rule object) *record {
	s.serial++
	k := s.computeKinds["addresses"]
	address := &record{kind: k, name: name, doc: object{
		"id":                computeID(s.serial),
		"creationTimestamp": now(),
		"name":              lastSegment(name),
		"address":           imaginedIP(name),
		"labelFingerprint":  noLabels,
	}}
	if strings.HasPrefix(text(rule, "loadBalancingScheme"), "INTERNAL") || isServiceConnect(rule) {
		address.doc["addressType"] = "INTERNAL"
	}
	fillIn(address.doc, k.compute.defaults)
	fillCompute(name, address.doc, "address")
	s.add(address, address.doc)
	return address
}

// imaginedIP is the number of such an address: always the same for one name.
func imaginedIP(name string) string {
	hash := sha256.Sum256([]byte(name))
	return netip.AddrFrom4([4]byte{100, 64 | hash[0]>>2, hash[1], hash[2]}).String()
}

// numberUses files an address or a forwarding rule under its number, as if that were a resource,
// since a stored rule has nothing else to link it to its address.
func numberUses(r *record) []use {
	if r.kind.collection != "addresses" && r.kind.collection != "forwardingRules" {
		return nil
	}
	return []use{{r.name, numberOf(r)}}
}

func numberOf(r *record) string {
	ip, _ := parseIP(cmp.Or(text(r.doc, "IPAddress"), text(r.doc, "address")))
	return scopeOf(r.name) + " " + ip.String()
}

// rulesOn returns the forwarding rules that use a reserved address.
func (s *Server) rulesOn(address *record) []user {
	var addresses []*record
	var rules []user
	for _, u := range s.users.of(numberOf(address)) {
		if u.record.kind == address.kind {
			addresses = append(addresses, u.record)
		} else {
			rules = append(rules, u)
		}
	}
	return slices.DeleteFunc(rules, func(rule user) bool { return s.addressOf(rule.record, addresses) != address.name })
}

// addressOf returns the name of the address that a rule uses, of those that have its number, or "".
func (s *Server) addressOf(rule *record, addresses []*record) string {
	for _, address := range addresses {
		// Two networks can have the same internal number.
		network := cmp.Or(text(address.doc, "network"), text(s.referent(address.doc, "subnetwork"), "network"))
		if network == "" || !has(rule.doc, "network") || network == text(rule.doc, "network") {
			return address.name
		}
	}
	return ""
}

func showAddressUsers(doc object, users []string) {
	for _, name := range users {
		doc["status"] = "IN_USE"
		appendTo(doc, "users", computeURL+name)
	}
}
