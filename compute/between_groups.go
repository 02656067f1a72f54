package compute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
)

// A backend service against its health check and its groups.

func groupRules() []graph.Rule {
	const serverlessDocs = balancingDocs + "negs/serverless-neg-concepts"
	each := eachOf[BackendService, RegionBackendService]
	return []graph.Rule{
		graph.Among("serverless-scheme", providerIssue+"9372", "A serverless group is not behind a passthrough service.", each(checkServerlessScheme)),
		graph.Among("serverless-no-health-check", "API: BackendService.healthChecks", "A service with a serverless group has no health check.", each(checkServerlessHealth)),
		graph.Among("serverless-timeout", serverlessDocs, "A service with a serverless group keeps the default timeout.", each(checkServerlessTimeout)),
		graph.Among("serverless-port-name", fabricRepo+"pull/2881", "A service with a serverless group keeps the default port name.", each(checkServerlessPortName)),
		graph.Among("serverless-no-balancing", fabricRepo+"pull/1801", "A serverless group has no balancing mode but the default, and no limits.", each(checkServerlessBalancing)),
		graph.Among("serverless-alone", serverlessDocs, "A service with a serverless group has only such groups, of one platform, and one in a region.", each(checkServerlessAlone)),
		graph.Among("endpoint-group-fits-service", "API: Backend.group, capacityScaler", "App Engine is behind a global external service, a regional internet group behind a regional proxy, and a Private Service Connect group behind a managed one with no health check.", each(checkGroupFits)).Warns(),
		graph.Among("backend-check-source-regions", "API: HealthCheck.sourceRegions", "A service's health check has no source regions.", each(checkSourceRegions)),
		graph.Among("backend-check-serving-port", "API: TCPHealthCheck.portSpecification", "A passthrough service's health check does not use the serving port.", each(checkServingPort)).Warns(),
		graph.Among("instance-group-one-mode", "https://github.com/GoogleCloudPlatform/k8s-multicluster-ingress/issues/216", "An instance group that one service balances by UTILIZATION is not balanced by RATE or CONNECTION in another.", checkSharedGroups),
	}
}

// attached is an endpoint group that is a member, and the field of a service that names it.
type attached struct {
	field  string
	member *graph.Member
	*RegionNetworkEndpointGroup
}

func (a attached) is(t NetworkEndpointType) bool {
	return cmp.Or(a.NetworkEndpointType, NetworkEndpointTypeServerless) == t
}

// platform is "" for a group that is not serverless, or not known to be.
func (a attached) platform() string {
	switch {
	case a.CloudRun != nil:
		return "Cloud Run"
	case a.CloudFunction != nil:
		return "Cloud Functions"
	case a.AppEngine != nil:
		return "App Engine"
	default:
		return ""
	}
}

// groupsOf returns those of a service's groups whose type is known.
func groupsOf(m *graph.Member) []attached {
	var groups []attached
	for field, to := range m.Targets() {
		if group := modelAs[RegionNetworkEndpointGroup](to); group != nil && fieldpath.Covers("backends", field) && !to.Doubts("network_endpoint_type") {
			groups = append(groups, attached{field, to, group})
		}
	}
	return groups
}

// serverlessGroupOf returns a service's first serverless group, or nil.
func serverlessGroupOf(m *graph.Member) *graph.Member {
	for _, group := range groupsOf(m) {
		if group.is(NetworkEndpointTypeServerless) {
			return group.member
		}
	}
	return nil
}

// healthCheckOf returns the field that names a service's health check, or "", and that check if it is a member.
func healthCheckOf(m *graph.Member) (string, *graph.Member) {
	for field, to := range m.Targets() {
		if fieldpath.Covers("health_checks", field) && isEither[HealthCheck, RegionHealthCheck](to) {
			return field, to
		}
	}
	if len(viewOf(m.Model).healthChecks) > 0 {
		return "health_checks[0]", nil
	}
	return "", nil
}

func checkServerlessScheme(r graph.Report, m *graph.Member) {
	if group := serverlessGroupOf(m); group != nil && viewOf(m.Model).isPassthrough() {
		r.Conflict(m, schemeField, group, "must be EXTERNAL_MANAGED or INTERNAL_MANAGED, since %s is serverless, but is %s", group.Label, schemeText(m))
	}
}

func checkServerlessHealth(r graph.Report, m *graph.Member) {
	field, _ := healthCheckOf(m)
	if group := serverlessGroupOf(m); group != nil && field != "" {
		r.Conflict(m, field, group, "cannot be set, since %s is serverless", group.Label)
	}
}

func checkServerlessTimeout(r graph.Report, m *graph.Member) {
	group, timeout := serverlessGroupOf(m), model.Value(*model.At[*int32](m.Model, "timeout_sec"))
	if group != nil && timeout != 0 && timeout != 30 {
		r.Conflict(m, "timeout_sec", group, "cannot be changed from 30, since %s is serverless; set the timeout on the app", group.Label)
	}
}

func checkServerlessPortName(r graph.Report, m *graph.Member) {
	group, name := serverlessGroupOf(m), *model.At[string](m.Model, "port_name")
	if group != nil && name != "" && name != "http" {
		r.Conflict(m, "port_name", group, "cannot be set, since %s is serverless", group.Label)
	}
}

func checkServerlessBalancing(r graph.Report, m *graph.Member) {
	view := viewOf(m.Model)
	if view.isPassthrough() {
		return
	}
	serverless := map[string]*graph.Member{}
	for _, group := range groupsOf(m) {
		if group.is(NetworkEndpointTypeServerless) {
			serverless[group.field] = group.member
		}
	}
	for i := range view.backends {
		b, at := &view.backends[i], fieldpath.Index("backends", i)
		group := serverless[at+".group"]
		if group == nil {
			continue
		}
		mode := check.If("balancing_mode", b.BalancingMode == BalancingModeRate || b.BalancingMode == BalancingModeConnection)
		settings := slices.Concat([]check.Given{mode}, b.rateLimits(), b.connectionLimits())
		if first := slices.IndexFunc(settings, func(given check.Given) bool { return given.Is }); first >= 0 {
			r.Conflict(m, at+"."+settings[first].Field, group, "cannot be set, since %s is serverless and has neither a mode nor limits", group.Label)
		}
	}
}

func checkServerlessAlone(r graph.Report, m *graph.Member) {
	first := serverlessGroupOf(m)
	if first == nil {
		return
	}
	platform := attached{RegionNetworkEndpointGroup: modelAs[RegionNetworkEndpointGroup](first)}.platform()
	inRegion := map[string]*graph.Member{}
	for _, group := range groupsOf(m) {
		switch earlier := inRegion[group.Region]; {
		case !group.is(NetworkEndpointTypeServerless):
			r.Conflict(m, group.field, first, "is %s, of the type %s, which cannot share a service with the serverless %s", group.member.Label, group.NetworkEndpointType, first.Label).Reads(group.member)
		case earlier != nil && earlier != group.member:
			r.Conflict(m, group.field, earlier, "is %s, in the same region as %s; a service takes one serverless group in a region", group.member.Label, earlier.Label).
				Reads(group.member, "region").Reads(earlier, "region")
		case platform != "" && group.platform() != "" && group.platform() != platform:
			r.Conflict(m, group.field, first, "is %s, on %s, but %s is on %s", group.member.Label, group.platform(), first.Label, platform).Reads(group.member)
		default:
			inRegion[group.Region] = group.member
		}
	}
	for i, b := range viewOf(m.Model).backends {
		if b.hasMachines() || b.groupIs("global/networkEndpointGroups/*") {
			r.Conflict(m, fieldpath.Index("backends", i)+".group", first, "is not serverless, and so cannot share a service with %s", first.Label)
		}
	}
}

func checkGroupFits(r graph.Report, m *graph.Member) {
	view := viewOf(m.Model)
	healthCheck, _ := healthCheckOf(m)
	for _, group := range groupsOf(m) {
		report := func(field, reason string) {
			r.Conflict(m, field, group.member, "%s %s", group.member.Label, reason).Reads(m, schemeField)
		}
		switch isPSC := group.is(NetworkEndpointTypePrivateServiceConnect); {
		case group.AppEngine != nil && view.isManaged() && (view.regional || view.scheme != LoadBalancingSchemeExternalManaged):
			report(group.field, "is on App Engine, which only a global external load balancer serves")
		case strings.HasPrefix(string(group.NetworkEndpointType), "INTERNET_") && (!view.regional || view.isPassthrough()):
			report(group.field, "is a regional internet group, which needs a regional service with a managed scheme")
		case isPSC && !view.isManaged():
			report(group.field, "is for Private Service Connect, which needs a managed scheme")
		case isPSC && healthCheck != "":
			report(healthCheck, "is for Private Service Connect, which takes no health check")
		}
	}
}

func checkSourceRegions(r graph.Report, m *graph.Member) {
	field, to := healthCheckOf(m)
	if healthCheck := modelAs[HealthCheck](to); healthCheck != nil && len(healthCheck.SourceRegions) > 0 {
		r.Conflict(m, field, to, "cannot be %s, whose source_regions keep it for DNS routing policies", to.Label).Reads(to, "source_regions")
	}
}

func checkServingPort(r graph.Report, m *graph.Member) {
	field, to := healthCheckOf(m)
	if to == nil || !viewOf(m.Model).isPassthrough() {
		return
	}
	for _, p := range probesOf(to.Model) {
		if *p.source == PortSpecificationServing {
			r.Conflict(m, field, to, "is %s, which probes the serving port, but a passthrough service has none; give the check a port", to.Label).
				Reads(m, schemeField).Reads(to, p.field+".port_specification")
		}
	}
}

func checkSharedGroups(r graph.Report, g *graph.Graph) {
	type use struct {
		group         graph.Referent
		byUtilization bool
	}
	type user struct {
		member *graph.Member
		mode   string
	}
	first := map[use]user{}
	for _, m := range g.Members {
		if !isBackendService(m) {
			continue
		}
		view := viewOf(m.Model)
		for i, b := range view.backends {
			at, fallback := fieldpath.Index("backends", i), BalancingModeUtilization
			if view.isPassthrough() {
				fallback = BalancingModeConnection
			}
			mode, group := cmp.Or(b.BalancingMode, fallback), m.Referent(at+".group")
			known := group.Known() && !m.Doubts(at+".balancing_mode") && (b.BalancingMode != "" || !m.Doubts(schemeField))
			if !known || !b.isInstanceGroup() || (mode != BalancingModeUtilization && mode != BalancingModeRate && mode != BalancingModeConnection) {
				continue
			}
			own, rival := use{group, mode == BalancingModeUtilization}, use{group, mode != BalancingModeUtilization}
			text := withDefault(b.BalancingMode, fallback)
			if other, clashes := first[rival]; clashes {
				r.Conflict(m, at+".balancing_mode", other.member, "is %s, but %s balances the same instance group by %s; UTILIZATION goes with no other mode", text, other.member.Label, other.mode)
			}
			first[own] = cmp.Or(first[own], user{m, text})
		}
	}
}
