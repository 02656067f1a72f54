package suite

import (
	"maps"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
)

func init() {
	moreKinds = append(moreKinds, func(name string) []gcpspec.Resource {
		return []gcpspec.Resource{
			&compute.Network{Name: name, Project: project},
			&compute.Subnetwork{Name: name, Project: project, Region: region, Network: "core", IPCIDRRange: "10.0.0.0/20"},
			&compute.Firewall{Name: name, Project: project, Allows: []compute.FirewallTraffic{{Protocol: "tcp"}}, SourceRanges: []string{"10.0.0.0/8"}},
			&compute.Address{Name: name, Project: project, Region: region},
			&compute.GlobalAddress{Name: name, Project: project},
			&compute.ForwardingRule{Name: name, Project: project, Region: region, Target: "regions/" + region + "/targetPools/web"},
			&compute.GlobalForwardingRule{Name: name, Project: project, Target: "global/targetTcpProxies/web"},
		}
	})
	fromProto["compute.Network"] = adapt(compute.NetworkFromProto)
	fromProto["compute.Subnetwork"] = adapt(compute.SubnetworkFromProto)
	fromProto["compute.Firewall"] = adapt(compute.FirewallFromProto)
	fromProto["compute.Address"] = adapt(compute.AddressFromProto)
	fromProto["compute.GlobalAddress"] = adapt(compute.GlobalAddressFromProto)
	fromProto["compute.ForwardingRule"] = adapt(compute.ForwardingRuleFromProto)
	fromProto["compute.GlobalForwardingRule"] = adapt(compute.GlobalForwardingRuleFromProto)
	listers["compute.Network"] = listUntilError[*compute.Network]
	listers["compute.Subnetwork"] = listUntilError[*compute.Subnetwork]
	listers["compute.Firewall"] = listUntilError[*compute.Firewall]
	listers["compute.Address"] = listUntilError[*compute.Address]
	listers["compute.GlobalAddress"] = listUntilError[*compute.GlobalAddress]
	listers["compute.ForwardingRule"] = listUntilError[*compute.ForwardingRule]
	listers["compute.GlobalForwardingRule"] = listUntilError[*compute.GlobalForwardingRule]
	maps.Copy(formatSamples, map[string]string{
		"ipaddress": "10.9.0.#", "iporrange": "10.#0.0.0/16", "ipprotocol": "10#", "portspan": "808#",
		"secondaryrange": "10.#1.0.0/16", "ularange": "fd20:#::/48",
	})
	for _, kind := range []string{"Network", "Subnetwork", "Firewall"} {
		unseen["compute."+kind+" params.resource_manager_tags"] = "Google does not report it"
	}
}
