package compute

import (
	"net/netip"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// How the network kinds write addresses, ports and protocols, and when two spellings mean the same.

func addressingFormats() map[string]check.Format {
	return map[string]check.Format{
		"ipaddress": func(value, _ string) string {
			return check.Must(parseBlock(value).IsValid() && !strings.Contains(value, "/"), "must be one IP address with no prefix length, such as 10.0.0.9")
		},
		"iporrange": func(value, _ string) string {
			return check.Must(parseBlock(value).IsValid(), "must be an IP address, or a block in CIDR notation such as 10.4.0.0/16")
		},
		"ularange": func(value, _ string) string {
			block := parseBlock(value)
			return check.Must(block.Bits() == 48 && check.Within(block, "fd20::/20"), "must be a /48 within fd20::/20")
		},
		"portspan": func(value, _ string) string {
			_, ok := parsePortSpan(value)
			return check.Must(ok, "must be a port up to 65535, or a rising span of them such as 8000-8099")
		},
		"ipprotocol": func(value, _ string) string {
			_, ok := ipProtocolNumber(value)
			return check.Must(ok, "must be tcp, udp, icmp, esp, ah, sctp, ipip, all, or a protocol's number from 0 to 255")
		},
		"serviceaccount": func(value, _ string) string {
			return check.Must(check.IsEmail(value), "must be a service account's email address alone")
		},
		"secondaryrange": secondaryRangeFormat,
	}
}

func addressingForms() map[string]model.Form {
	return map[string]model.Form{
		"cidr": {Same: sameParsed(func(text string) (netip.Prefix, bool) {
			block := parseBlock(text).Masked()
			return block, block.IsValid()
		})},
		"portspan":   {Same: sameParsed(parsePortSpan)},
		"ipprotocol": {Same: sameParsed(ipProtocolNumber)},
		"purpose": {Same: func(live, want string) bool {
			return strings.TrimSuffix(live, "_RFC_1918") == strings.TrimSuffix(want, "_RFC_1918")
		}},
	}
}

func sameParsed[T comparable](parse func(string) (T, bool)) func(live, want string) bool {
	return func(live, want string) bool {
		a, liveOK := parse(live)
		b, wantOK := parse(want)
		return liveOK && wantOK && a == b
	}
}

// parseBlock reads a CIDR block, or an address as the block of itself alone. Anything else is an invalid prefix.
func parseBlock(text string) netip.Prefix {
	if ip, err := netip.ParseAddr(text); err == nil && ip.Zone() == "" {
		return netip.PrefixFrom(ip, ip.BitLen())
	}
	block, _ := netip.ParsePrefix(text)
	return block
}

// versionOf returns the IP version of an address or block, or "" if the text is neither.
func versionOf(text string) IPVersion {
	switch ip := parseBlock(text).Addr(); {
	case ip.Is4():
		return IPVersionIPv4
	case ip.Is6():
		return IPVersionIPv6
	default:
		return ""
	}
}

type portSpan struct{ first, last uint64 }

func parsePortSpan(text string) (portSpan, bool) {
	low, high, isSpan := strings.Cut(text, "-")
	if !isSpan {
		high = low
	}
	first, lowErr := strconv.ParseUint(low, 10, 16)
	last, highErr := strconv.ParseUint(high, 10, 16)
	return portSpan{first, last}, lowErr == nil && highErr == nil && first <= last
}

// The numbers of the IP protocols that have ports, and one that no protocol has.
const (
	ipProtocolTCP  = 6
	ipProtocolUDP  = 17
	ipProtocolSCTP = 132
	ipProtocolAll  = 256
)

// firewallProtocols are the only protocols that a firewall knows by name.
var firewallProtocols = map[string]uint64{
	"icmp": 1, "tcp": ipProtocolTCP, "udp": ipProtocolUDP, "esp": 50, "ah": 51, "ipip": 94, "sctp": ipProtocolSCTP, "all": ipProtocolAll,
}

func ipProtocolNumber(text string) (uint64, bool) {
	if number, named := firewallProtocols[strings.ToLower(text)]; named {
		return number, true
	}
	number, err := strconv.ParseUint(text, 10, 8)
	return number, err == nil
}

// hasPorts reports whether an IP protocol, given by name or number, has ports.
func hasPorts(protocol string) bool {
	number, _ := ipProtocolNumber(protocol)
	return number == ipProtocolTCP || number == ipProtocolUDP || number == ipProtocolSCTP
}
