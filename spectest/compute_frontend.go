package spectest

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// isAPIBundle reports whether a rule's target is Google's own APIs, which is given as a bare word.
func isAPIBundle(target string) bool { return target == "all-apis" || target == "vpc-sc" }

// isServiceConnect reports whether a rule is a Private Service Connect endpoint.
func isServiceConnect(rule object) bool {
	target := text(rule, "target")
	return isAPIBundle(target) || collectionOf(target) == "serviceAttachments"
}

// prepareRule gives a forwarding rule its network and its number.
func (s *Server) prepareRule(name string, doc object) (err error) {
	internal := strings.HasPrefix(text(doc, "loadBalancingScheme"), "INTERNAL")
	if internal {
		network := cmp.Or(text(s.referent(doc, "subnetwork"), "network"), computeURL+networkPath(name, "default"))
		fillIn(doc, object{"network": network})
	}
	given := text(doc, "IPAddress")
	_, isNumber := parseIP(given)
	switch {
	case isNumber || has(doc, "IPAddresses"):
	case given == "":
		doc["IPAddress"], err = s.allocateIP(name, doc, internal)
	default:
		doc["IPAddress"], err = s.resolveAddress(name, doc)
	}
	return err
}

func fillRule(name string, doc object) error {
	if has(doc, "target") == has(doc, "backendService") {
		return errors.New("a forwarding rule needs exactly one of target and backendService")
	}
	if ports := text(doc, "portRange"); ports != "" && !strings.Contains(ports, "-") {
		doc["portRange"] = ports + "-" + ports
	}
	if isServiceConnect(doc) {
		fillIn(doc, object{"pscConnectionId": doc["id"], "pscConnectionStatus": "ACCEPTED"})
	} else {
		fillIn(doc, object{"loadBalancingScheme": "EXTERNAL"})
	}
	if label := text(doc, "serviceLabel"); label != "" {
		doc["serviceName"] = fmt.Sprintf("%s.%s.il4.%s.lb.%s.internal", label, lastSegment(name), locationOf(name), projectOf(name))
	}
	return nil
}

func allowGlobalAccess(old, doc object) error {
	if text(old, "loadBalancingScheme") == "INTERNAL_MANAGED" && changed(old, doc, "allowGlobalAccess") {
		return errors.New("allowGlobalAccess cannot be updated on an INTERNAL_MANAGED rule")
	}
	return nil
}

func setTarget(doc, request object) error {
	was, wanted := text(doc, "target"), text(request, "target")
	switch {
	case collectionOf(was) == "serviceAttachments":
		return errors.New("target cannot be updated once it is a service attachment")
	case was == "" || collectionOf(wanted) != collectionOf(was):
		return fmt.Errorf("target must be of the same type as the present one, %q; got %q", was, wanted)
	}
	doc["target"] = wanted
	return nil
}

// fillHTTPSProxy leaves the form of serverTlsPolicy alone: how it reads back is not known.
func fillHTTPSProxy(_ string, doc object) error {
	if text(doc, "serverTlsPolicy") == "" {
		delete(doc, "serverTlsPolicy")
	}
	return nil
}

func fillURLMap(name string, doc object) error {
	delete(doc, "status")
	messages := fieldType("UrlMap").messagesIn(doc)
	for _, message := range messages {
		if has(message, "seconds") {
			fillIn(message, object{"nanos": number(0)})
		}
	}
	for _, test := range items[object](doc, "tests") {
		fillIn(test, object{"description": ""})
	}
	if locationOf(name) == "global" {
		// Not Google's formula, but it grows with the map as Google's does.
		set(doc, "status.quotaUsage", object{"forwardingRules": number(0), "units": number(len(messages)).String()})
	}
	return nil
}
