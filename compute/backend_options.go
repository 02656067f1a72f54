package compute

import (
	"slices"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/model"
)

// BackendServiceOption configures [NewBackendService].
type BackendServiceOption interface{ applyBackendService(*BackendService) }

// RegionBackendServiceOption configures [NewRegionBackendService].
type RegionBackendServiceOption interface {
	applyRegionBackendService(*RegionBackendService)
}

// BackendBucketOption configures [NewBackendBucket].
type BackendBucketOption interface{ applyBackendBucket(*BackendBucket) }

// RegionNetworkEndpointGroupOption configures [NewRegionNetworkEndpointGroup].
type RegionNetworkEndpointGroupOption interface {
	applyEndpointGroup(*RegionNetworkEndpointGroup)
}

// BackendOption suits both kinds of backend service.
type BackendOption interface {
	BackendServiceOption
	RegionBackendServiceOption
}

// EdgeOption suits what Google's edge serves: a global backend service or a backend bucket.
type EdgeOption interface {
	BackendServiceOption
	BackendBucketOption
}

func (o option) applyBackendService(s *BackendService)             { o(s) }
func (o option) applyRegionBackendService(s *RegionBackendService) { o(s) }
func (o option) applyBackendBucket(b *BackendBucket)               { o(b) }
func (o option) applyEndpointGroup(g *RegionNetworkEndpointGroup)  { o(g) }

// WithBackendScheme says which family of load balancers the service is for.
func WithBackendScheme(scheme LoadBalancingScheme) BackendOption {
	return option(func(r any) { set(r, "load_balancing_scheme", scheme) })
}

// WithBackendProtocol sets what the load balancer speaks to the backends.
func WithBackendProtocol(protocol BackendProtocol) BackendOption {
	return option(func(r any) { set(r, "protocol", protocol) })
}

// WithBackendPortName sends traffic to a named port of the instance groups.
func WithBackendPortName(name string) BackendOption {
	return option(func(r any) { set(r, "port_name", name) })
}

// WithBackends adds backends. Each replaces an earlier one whose group is spelled the same.
func WithBackends(backends ...Backend) BackendOption {
	return option(func(r any) {
		all := model.At[[]Backend](r, "backends")
		for _, backend := range backends {
			*all = slices.DeleteFunc(*all, func(other Backend) bool { return other.Group == backend.Group })
			*all = append(*all, *model.Clone(&backend))
		}
	})
}

// WithEndpointGroups adds a backend for each group, which has to name its region.
// Serverless, internet and Private Service Connect groups need nothing more.
func WithEndpointGroups(groups ...*RegionNetworkEndpointGroup) BackendOption {
	backends := make([]Backend, len(groups))
	for i, group := range groups {
		if group == nil {
			continue // Validation reports the backend that has no group.
		}
		backends[i].Group = "regions/" + group.Region + "/networkEndpointGroups/" + group.Name
		if group.Project != "" {
			backends[i].Group = "projects/" + group.Project + "/" + backends[i].Group
		}
	}
	return WithBackends(backends...)
}

// WithHealthCheck sets the health check, given by name, path or URL.
func WithHealthCheck(healthCheck string) BackendOption {
	return option(func(r any) { set(r, "health_checks", []string{healthCheck}) })
}

// WithBackendTimeout sets the seconds that a backend has to respond.
func WithBackendTimeout(seconds int32) BackendOption {
	return option(func(r any) { set(r, "timeout_sec", new(seconds)) })
}

// WithConnectionDraining sets the seconds that requests to a removed backend may go on.
func WithConnectionDraining(seconds int32) BackendOption {
	return option(func(r any) { set(r, "connection_draining_timeout_sec", new(seconds)) })
}

// WithSessionAffinity keeps each client on one endpoint.
func WithSessionAffinity(affinity SessionAffinity) BackendOption {
	return option(func(r any) { set(r, "session_affinity", affinity) })
}

// WithBackendLogging logs a share of the requests, up to 1 for all. With 0 it turns logging off.
func WithBackendLogging(sampleRate float64) BackendOption {
	return option(func(r any) {
		logging := model.Value(*model.At[*BackendLogConfig](r, "log_config"))
		logging.Enable, logging.SampleRate = new(true), new(sampleRate)
		if sampleRate == 0 {
			logging = BackendLogConfig{Enable: new(false)}
		}
		set(r, "log_config", &logging)
	})
}

// WithSecurityPolicy attaches a Cloud Armor policy.
func WithSecurityPolicy(policy string) BackendOption {
	return option(func(r any) { set(r, "security_policy", policy) })
}

// WithIAP turns Identity-Aware Proxy on. A new service uses Google's own OAuth client, and a live one keeps its client.
func WithIAP() BackendOption {
	return option(func(r any) { set(r, "iap", &IAP{Enabled: new(true)}) })
}

// WithIAPClient turns Identity-Aware Proxy on, with your OAuth client.
func WithIAPClient(id string, secret config.Secret) BackendOption {
	return option(func(r any) { set(r, "iap", &IAP{Enabled: new(true), OAuth2ClientID: id, OAuth2ClientSecret: secret}) })
}

// WithCDN turns Cloud CDN on.
func WithCDN(mode CacheMode) EdgeOption {
	return option(func(r any) {
		set(r, "enable_cdn", new(true))
		if _, isBucket := r.(*BackendBucket); isBucket {
			setCacheMode[BucketCDNPolicy](r, mode)
		} else {
			setCacheMode[CDNPolicy](r, mode)
		}
	})
}

func setCacheMode[P cdnPolicy](resource any, mode CacheMode) {
	policy := new(model.Value(*model.At[*P](resource, "cdn_policy")))
	set(policy, "cache_mode", mode)
	dropRefusedTTLs(policy)
	set(resource, "cdn_policy", policy)
}

// WithEdgeSecurityPolicy attaches a Cloud Armor policy that applies before the cache.
func WithEdgeSecurityPolicy(policy string) EdgeOption {
	return option(func(r any) { set(r, "edge_security_policy", policy) })
}

// WithCustomResponseHeaders adds headers, each "Name:value", to every response.
func WithCustomResponseHeaders(headers ...string) EdgeOption {
	return option(func(r any) { set(r, "custom_response_headers", append([]string{}, headers...)) })
}

// WithCustomRequestHeaders adds headers, each "Name:value", to every request.
func WithCustomRequestHeaders(headers ...string) BackendServiceOption {
	return option(func(r any) { set(r, "custom_request_headers", append([]string{}, headers...)) })
}

// withEndpoints replaces whatever a group pointed to.
func withEndpoints(endpointType NetworkEndpointType, point func(*RegionNetworkEndpointGroup)) RegionNetworkEndpointGroupOption {
	return option(func(r any) {
		g := r.(*RegionNetworkEndpointGroup)
		g.NetworkEndpointType, g.CloudRun, g.CloudFunction, g.AppEngine = endpointType, nil, nil, nil
		g.PSCTargetService, g.PSCData, g.Network, g.Subnetwork = "", nil, "", ""
		point(g)
	})
}

// WithCloudRun points the group to a Cloud Run service. Like each such option, it replaces any earlier target.
func WithCloudRun(service string) RegionNetworkEndpointGroupOption {
	return withEndpoints(NetworkEndpointTypeServerless, func(g *RegionNetworkEndpointGroup) { g.CloudRun = &CloudRunEndpoint{Service: service} })
}

// WithCloudFunction points the group to a function.
func WithCloudFunction(function string) RegionNetworkEndpointGroupOption {
	return withEndpoints(NetworkEndpointTypeServerless, func(g *RegionNetworkEndpointGroup) { g.CloudFunction = &CloudFunctionEndpoint{Function: function} })
}

// WithAppEngine points the group to an App Engine service, or to the whole application if service is "".
func WithAppEngine(service string) RegionNetworkEndpointGroupOption {
	return withEndpoints(NetworkEndpointTypeServerless, func(g *RegionNetworkEndpointGroup) { g.AppEngine = &AppEngineEndpoint{Service: service} })
}

// WithPSCTargetService points the group to a service attachment, reached from a subnetwork, or to the
// regional host name of a Google API, for which subnetwork is "".
func WithPSCTargetService(target, subnetwork string) RegionNetworkEndpointGroupOption {
	return withEndpoints(NetworkEndpointTypePrivateServiceConnect, func(g *RegionNetworkEndpointGroup) { g.PSCTargetService, g.Subnetwork = target, subnetwork })
}
