package compute

import (
	"cmp"

	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// A load balancer that runs on Envoy takes its proxies' addresses from the active proxy-only
// subnetwork of its network and region. No field names that subnetwork.

func proxyOnlyRules() []graph.Rule {
	return []graph.Rule{
		graph.Among("proxy-only-one-active", "https://github.com/kubernetes/ingress-gce/pull/2186", "A network has one ACTIVE proxy-only subnetwork in a region for regional load balancers, and one for cross-region ones.", checkOneActive),
		graph.Among("forwarding-needs-proxy-only", "https://github.com/GoogleCloudPlatform/gke-networking-recipes/issues/62", "A rule that runs on Envoy, in a network that is a member, has an active proxy-only subnetwork in its region.", checkHasProxyOnly).Warns(),
	}
}

// proxySite is where one proxy-only subnetwork is active. Its network or region may be unknown.
type proxySite struct {
	network     graph.Referent
	region      string
	crossRegion bool
}

func siteOfSubnetwork(m *graph.Member) (site proxySite, isProxyOnly bool) {
	subnetwork := modelAs[Subnetwork](m)
	if subnetwork == nil || !subnetwork.isProxyOnly() {
		return proxySite{}, false
	}
	return proxySite{m.Referent("network"), subnetwork.Region, subnetwork.Purpose == SubnetworkPurposeGlobalManagedProxy}, true
}

func (f *frontend) site() (site proxySite, needsOne bool) {
	m, scheme := f.member, f.rule.LoadBalancingScheme
	if isRegional(m) {
		return proxySite{f.network, m.ID.Location, false}, scheme == LoadBalancingSchemeInternalManaged || scheme == LoadBalancingSchemeExternalManaged
	}
	region := cmp.Or(ref.Parse(m.Referent("subnetwork").Name).Location, ref.Parse(m.Referent("ip_address").Name).Location)
	return proxySite{f.network, region, true}, scheme == LoadBalancingSchemeInternalManaged
}

// activeProxyOnly holds the first proxy-only subnetwork of each site that is not a backup.
type activeProxyOnly struct{ exact, loose map[proxySite]*graph.Member }

func activeProxyOnlyIn(g *graph.Graph) activeProxyOnly {
	active := activeProxyOnly{map[proxySite]*graph.Member{}, map[proxySite]*graph.Member{}}
	for _, m := range g.Members {
		if site, is := siteOfSubnetwork(m); is && modelAs[Subnetwork](m).Role != SubnetworkRoleBackup {
			active.exact[site] = cmp.Or(active.exact[site], m)
			for _, vaguer := range site.orVaguer() {
				active.loose[vaguer] = cmp.Or(active.loose[vaguer], m)
			}
		}
	}
	return active
}

// orVaguer returns the site, and what it would be with its region, its network or both unknown.
func (s proxySite) orVaguer() [4]proxySite {
	return [...]proxySite{s, {s.network, "", s.crossRegion}, {graph.Referent{}, s.region, s.crossRegion}, {crossRegion: s.crossRegion}}
}

// at returns the subnetwork that may serve a site, or nil. What is unknown on either side matches anything.
func (a activeProxyOnly) at(site proxySite) *graph.Member {
	found := cmp.Or(a.exact[site], a.loose[site])
	for _, vaguer := range site.orVaguer() {
		found = cmp.Or(found, a.exact[vaguer])
	}
	return found
}

func checkOneActive(r graph.Report, g *graph.Graph) {
	first := map[proxySite]*graph.Member{}
	for _, m := range g.Members {
		site, is := siteOfSubnetwork(m)
		if !is || !site.network.Known() || modelAs[Subnetwork](m).Role != SubnetworkRoleActive {
			continue
		}
		if earlier := first[site]; earlier != nil {
			r.Conflict(m, "role", earlier, "must be BACKUP, since %s is the active proxy-only subnetwork of this network and region", earlier.Label).
				Reads(m, "region", "purpose").Reads(earlier, "region", "purpose", "role")
		} else {
			first[site] = m
		}
	}
}

func checkHasProxyOnly(r graph.Report, g *graph.Graph) {
	active, mayHaveOne := activeProxyOnlyIn(g), map[graph.Referent]bool{}
	for _, m := range g.Members {
		if modelAs[Subnetwork](m) != nil && (m.Doubts("purpose") || m.Doubts("role") || m.Doubts("region")) {
			mayHaveOne[m.Referent("network")] = true
		}
	}
	for _, f := range frontendsOf(g) {
		site, needsOne := f.site()
		network := site.network.Member
		if !needsOne || network == nil || active.at(site) != nil || mayHaveOne[site.network] || mayHaveOne[graph.Referent{}] {
			continue
		}
		purpose := SubnetworkPurposeRegionalManagedProxy
		if site.crossRegion {
			purpose = SubnetworkPurposeGlobalManagedProxy
		}
		r.Conflict(f.member, schemeField, network, "is %s, which needs an ACTIVE subnetwork with the purpose %s in %s, and the stack gives %s none",
			f.rule.LoadBalancingScheme, purpose, cmp.Or(site.region, "its region"), network.Label).Reads(f.member, "region")
	}
}

// orderProxySubnetworks puts the active proxy-only subnetwork before the rules that use it. It also
// comes before its backup: a swap is made by promoting one, which demotes the other.
func orderProxySubnetworks(g *graph.Graph) {
	active := activeProxyOnlyIn(g)
	if len(active.exact) == 0 {
		return
	}
	follow := func(m *graph.Member, site proxySite) {
		if earlier := active.at(site); earlier != nil {
			m.After = append(m.After, earlier)
		}
	}
	for _, m := range g.Members {
		if site, is := siteOfSubnetwork(m); is && modelAs[Subnetwork](m).Role == SubnetworkRoleBackup {
			follow(m, site)
		}
	}
	for _, f := range frontendsOf(g) {
		if site, needsOne := f.site(); needsOne {
			follow(f.member, site)
		}
	}
}
