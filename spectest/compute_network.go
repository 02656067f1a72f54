package spectest

import (
	"errors"
	"fmt"
	"net/netip"
	"path"
	"slices"
	"strings"
)

var networkDefaults = literal(`{
	"networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL",
	"routingConfig.bgpBestPathSelectionMode": "LEGACY",
	"routingConfig.routingMode": "REGIONAL"
}`)

func fillVPC(_ string, doc object) error {
	if !has(doc, "autoCreateSubnetworks") {
		return errors.New("autoCreateSubnetworks is required: without it the request is for a legacy network")
	}
	set(doc, "routingConfig.deleteBgpAlwaysCompareMed", nil) // Terraform sends it, and the API has no such field
	if isTrue(doc, "enableUlaInternalIpv6") && text(doc, "internalIpv6Range") == "" {
		doc["internalIpv6Range"] = ipv6Range("fd20", doc, 48)
	}
	return nil
}

// ipv6Range makes up a range that starts with head and is always the same for one resource.
func ipv6Range(head string, doc object, bits int) string {
	hash := digest(object{"id": doc["id"]})
	return netip.MustParsePrefix(fmt.Sprintf("%s:%s:%s::/%d", head, hash[:4], hash[4:8], bits)).String()
}

func switchToCustomMode(doc, _ object) error {
	if !isTrue(doc, "autoCreateSubnetworks") {
		return errors.New("the network is not in auto mode")
	}
	doc["autoCreateSubnetworks"] = false
	return nil
}

func showSubnetworks(doc object, users []string) {
	for _, name := range users {
		if collectionOf(name) == "subnetworks" {
			appendTo(doc, "subnetworks", computeURL+name)
		}
	}
}

// addDefaultRoute gives a new network its route to the internet.
func (s *Server) addDefaultRoute(network *record) {
	s.serial++
	scope, id := scopeOf(network.name), "default-route-"+digest(network.doc)
	route := &record{kind: s.computeKinds["routes"], name: path.Join(scope, "routes", id), owner: network, doc: object{
		"id":                computeID(s.serial),
		"creationTimestamp": now(),
		"name":              id,
		"description":       "The network's route to the internet.",
		"destRange":         "0.0.0.0/0",
		"network":           computeURL + network.name,
		"nextHopGateway":    computeURL + scope + "/gateways/default-internet-gateway",
		"priority":          number(1000),
	}}
	fillCompute(route.name, route.doc, "route")
	s.add(route, route.doc)
}

var (
	subnetworkDefaults = literal(`{
		"allowSubnetCidrRoutesOverlap": false,
		"privateIpGoogleAccess": false,
		"privateIpv6GoogleAccess": "DISABLE_GOOGLE_ACCESS",
		"purpose": "PRIVATE"
	}`)
	flowLogDefaults   = literal(`{"aggregationInterval": "INTERVAL_5_SEC", "flowSampling": 0.5, "metadata": "EXCLUDE_ALL_METADATA"}`)
	proxyOnlyPurposes = []string{"REGIONAL_MANAGED_PROXY", "GLOBAL_MANAGED_PROXY", "INTERNAL_HTTPS_LOAD_BALANCER"}
)

func fillSubnetwork(_ string, doc object) error {
	if slices.Contains(proxyOnlyPurposes, text(doc, "purpose")) {
		fillIn(doc, object{"state": "READY"})
	} else {
		fillIn(doc, object{"stackType": "IPV4_ONLY"})
	}
	if has(doc, "logConfig.enable") {
		doc["enableFlowLogs"] = get(doc, "logConfig.enable")
	}
	if isTrue(doc, "logConfig.enable") {
		fillIn(child(doc, "logConfig"), flowLogDefaults)
	}
	if strings.Contains(text(doc, "stackType"), "IPV6") {
		switch text(doc, "ipv6AccessType") {
		case "INTERNAL":
			fillIn(doc, object{"internalIpv6Prefix": ipv6Range("fd20", doc, 64)})
		case "EXTERNAL":
			fillIn(doc, object{"externalIpv6Prefix": ipv6Range("2001:db8", doc, 64)})
		}
	}
	// The fake holds no internal ranges to take the addresses from.
	if !has(doc, "ipCidrRange") && (text(doc, "stackType") == "IPV6_ONLY" || has(doc, "reservedInternalRange")) {
		return nil
	}
	block, err := primaryRange(doc)
	if err != nil {
		return err
	}
	doc["gatewayAddress"] = block.Addr().Next().String()
	return nil
}

func primaryRange(doc object) (netip.Prefix, error) {
	block, err := netip.ParsePrefix(text(doc, "ipCidrRange"))
	if err != nil || !block.Addr().Is4() {
		return netip.Prefix{}, fmt.Errorf("ipCidrRange must be an IPv4 range, got %q", text(doc, "ipCidrRange"))
	}
	return block.Masked(), nil
}

func expandRange(doc, request object) error {
	wanted, err := primaryRange(request)
	if err != nil {
		return err
	}
	current, err := primaryRange(doc)
	if err != nil {
		return err
	}
	if wanted.Bits() > current.Bits() || !wanted.Contains(current.Addr()) {
		return fmt.Errorf("ipCidrRange can only grow: %s does not contain %s", wanted, current)
	}
	doc["ipCidrRange"] = request["ipCidrRange"]
	return nil
}

// allowSecondaryRanges lets one PATCH add ranges or remove ranges, and nothing
// else (hashicorp/terraform-provider-google#2570).
func allowSecondaryRanges(old, doc object) error {
	removed := map[string]string{}
	for _, secondary := range items[object](old, "secondaryIpRanges") {
		removed[text(secondary, "rangeName")] = text(secondary, "ipCidrRange")
	}
	added := false
	for _, secondary := range items[object](doc, "secondaryIpRanges") {
		name := text(secondary, "rangeName")
		was, existed := removed[name]
		if existed && was != text(secondary, "ipCidrRange") {
			return fmt.Errorf("secondaryIpRanges: the existing range %q cannot be modified", name)
		}
		added = added || !existed
		delete(removed, name)
	}
	if added && len(removed) > 0 {
		return errors.New("secondaryIpRanges: one request cannot both add and remove ranges")
	}
	return nil
}

var firewallDefaults = literal(`{"description": "", "direction": "INGRESS", "disabled": false, "logConfig.enable": false, "priority": 1000}`)

func fillFirewall(name string, doc object) error {
	if has(doc, "allowed") == has(doc, "denied") {
		return errors.New("a firewall needs exactly one of allowed and denied")
	}
	fillIn(doc, object{"network": computeURL + networkPath(name, "default")})
	for _, rule := range append(items[object](doc, "allowed"), items[object](doc, "denied")...) {
		rule["IPProtocol"] = strings.ToLower(text(rule, "IPProtocol"))
	}
	if text(doc, "direction") == "EGRESS" {
		fillIn(doc, object{"destinationRanges": []any{"0.0.0.0/0"}})
	} else if !has(doc, "sourceTags") && !has(doc, "sourceServiceAccounts") {
		fillIn(doc, object{"sourceRanges": []any{"0.0.0.0/0"}})
	}
	return nil
}
