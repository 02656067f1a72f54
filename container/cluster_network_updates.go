package container

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// The rows of a cluster's table that concern its endpoints, ranges and zones.

const (
	networksField     = "master_authorized_networks_config"
	googleAccessField = networksField + ".gcp_public_cidrs_access_enabled"
	networksKey       = "ipEndpointsConfig.authorizedNetworksConfig"
	googleAccessKey   = "gcpPublicCidrsAccessEnabled"

	podRangesField   = "ip_allocation_policy.additional_pod_ranges_config"
	subnetworksField = "ip_allocation_policy.additional_ip_ranges_configs"
	subnetworksKey   = "desiredAdditionalIpRangesConfig.additionalIpRangesConfigs"
)

func desiredEndpoints(d *kind.Delta) wire.Object {
	endpoints := wire.Without(d.Message("controlPlaneEndpointsConfig"), networksKey)
	if d.Next.Model.(*Cluster).ipEndpointsOff() && !d.Changed(networksField, "private_cluster_config.master_global_access_config") {
		endpoints["ipEndpointsConfig"] = wire.Object{"enabled": false}
	} else if networks := desiredNetworks(d); len(networks) > 0 {
		wire.Set(endpoints, networksKey, networks)
	}
	return wire.Object{"desiredControlPlaneEndpointsConfig": endpoints}
}

// desiredNetworks takes care over the flag that admits all of Google Cloud. GKE reports it as true
// while the list is off, where the model has no block to show it in.
func desiredNetworks(d *kind.Delta) wire.Object {
	live, next := d.Live.Model.(*Cluster), d.Next.Model.(*Cluster)
	networks := wire.Without(d.Message("controlPlaneEndpointsConfig."+networksKey), googleAccessKey)
	if list := next.MasterAuthorizedNetworksConfig; list != nil {
		if list.GCPPublicCIDRsAccessEnabled != nil {
			networks[googleAccessKey] = *list.GCPPublicCIDRsAccessEnabled
		}
		if model.Value(list.GCPPublicCIDRsAccessEnabled) && next.privateEndpointOnly() && (!live.privateEndpointOnly() || d.Changed(googleAccessField)) {
			d.Refuse(googleAccessField, "cannot be true without the public endpoint; set it to false")
		}
		return networks
	}
	if live.MasterAuthorizedNetworksConfig != nil {
		return wire.Object{"enabled": false}
	}
	if wire.As[bool](d.Live.Body, "controlPlaneEndpointsConfig."+networksKey+"."+googleAccessKey) {
		networks[googleAccessKey] = !next.privateEndpointOnly()
		if next.privateEndpointOnly() {
			d.Changes = append(d.Changes, model.Change{Field: googleAccessField, From: model.JSON(true), To: model.JSON(false)})
		}
	}
	return networks
}

// A range or a subnetwork is added before the pools change, and cannot go while a pool uses it.

func (c *Cluster) additionalPodRanges() []string {
	return model.Value(model.Value(c.IPAllocationPolicy).AdditionalPodRangesConfig).PodRangeNames
}

func podRangeChanges(d *kind.Delta) (added, removed []string) {
	from, to := d.Live.Model.(*Cluster).additionalPodRanges(), d.Next.Model.(*Cluster).additionalPodRanges()
	return without(to, from), without(from, to)
}

func poolsHoldPodRanges(d *kind.Delta) bool {
	_, removed := podRangeChanges(d)
	return slices.ContainsFunc(d.Live.Model.(*Cluster).NodePools, func(p NodePool) bool {
		return slices.Contains(removed, model.Value(p.NetworkConfig).PodRange)
	})
}

func removedPodRanges(d *kind.Delta) wire.Object {
	_, removed := podRangeChanges(d)
	return wire.Object{"removedAdditionalPodRangesConfig.podRangeNames": wire.Strings(removed)}
}

func (c calls) podRangesBeforePools(d *kind.Delta) []kind.Call {
	added, removed := podRangeChanges(d)
	update := wire.Object{}
	if len(removed) > 0 && !poolsHoldPodRanges(d) {
		update = removedPodRanges(d)
	}
	if len(added) > 0 {
		update["additionalPodRangesConfig.podRangeNames"] = wire.Strings(added)
	}
	if len(update) == 0 {
		return nil
	}
	return []kind.Call{c.put(d, update)}
}

// keepingUsed returns the subnetworks that the cluster is to have, with those live ones and ranges
// that its pools still use.
func keepingUsed(d *kind.Delta) *IPAllocationPolicy {
	live := d.Live.Model.(*Cluster)
	kept := model.Clone(&IPAllocationPolicy{AdditionalIPRangesConfigs: model.Value(d.Next.Model.(*Cluster).IPAllocationPolicy).AdditionalIPRangesConfigs})
	for _, old := range model.Value(live.IPAllocationPolicy).AdditionalIPRangesConfigs {
		for i := range live.NodePools {
			use := model.Value(live.NodePools[i].NetworkConfig)
			if ref.Base(use.Subnetwork) == ref.Base(old.Subnetwork) {
				kept.keep(old, use.PodRange)
			}
		}
	}
	return kept
}

// keep sees to it that the policy has a live subnetwork, and that one of its ranges.
func (p *IPAllocationPolicy) keep(old AdditionalIPRangesConfig, podRange string) {
	at := slices.IndexFunc(p.AdditionalIPRangesConfigs, func(extra AdditionalIPRangesConfig) bool {
		return ref.Base(extra.Subnetwork) == ref.Base(old.Subnetwork)
	})
	if at < 0 {
		p.AdditionalIPRangesConfigs = append(p.AdditionalIPRangesConfigs, old)
		return
	}
	names := &p.AdditionalIPRangesConfigs[at].PodIPv4RangeNames
	if slices.Contains(old.PodIPv4RangeNames, podRange) && !slices.Contains(*names, podRange) {
		*names = append(*names, podRange)
	}
}

func sameSubnetworks(a *IPAllocationPolicy, b any) bool {
	other := &IPAllocationPolicy{AdditionalIPRangesConfigs: model.Value(b.(*Cluster).IPAllocationPolicy).AdditionalIPRangesConfigs}
	return len(model.Compare(a, other)) == 0
}

func poolsHoldSubnetworks(d *kind.Delta) bool { return !sameSubnetworks(keepingUsed(d), d.Next.Model) }

func (c calls) subnetworksBeforePools(d *kind.Delta) []kind.Call {
	kept := keepingUsed(d)
	switch {
	case sameSubnetworks(kept, d.Next.Model):
		return c.list(subnetworksField, subnetworksKey).Calls(d)
	case sameSubnetworks(kept, d.Live.Model):
		return nil
	}
	return []kind.Call{c.put(d, wire.Object{subnetworksKey: c.def.Mapper.Encode(kept, d.ID)["additionalIpRangesConfigs"]})}
}

// zoneCalls goes by way of the union, since one call cannot both add and remove zones.
func (c calls) zoneCalls(d *kind.Delta) []kind.Call {
	from, to := allZones(d.Live.Model.(*Cluster).NodeLocations, d.ID.Location), allZones(d.Next.Model.(*Cluster).NodeLocations, d.ID.Location)
	if len(to) == 0 {
		d.Refuse("node_locations", "cannot be emptied on a regional cluster; name at least one zone")
	}
	var all []kind.Call
	if added, removed := without(to, from), without(from, to); len(added) > 0 && len(removed) > 0 {
		all = append(all, c.put(d, wire.Object{"desiredLocations": wire.Strings(slices.Concat(to, removed))}))
	}
	return append(all, c.put(d, wire.Object{"desiredLocations": wire.Strings(to)}))
}
