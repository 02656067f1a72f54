package main

import (
	"errors"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/stack"
)

// site is what varies between the versions of the load balancer.
type site struct {
	certificate string // its name, which has to change whenever its domains do
	domains     []string
	scheme      compute.LoadBalancingScheme // of the backend service
}

// builder collects members, and the problems of those that their constructors refuse.
type builder struct {
	members []gcpspec.Resource
	errs    []error
}

func (b *builder) add(member gcpspec.Resource, err error) {
	b.members, b.errs = append(b.members, member), append(b.errs, err)
}

// stack returns a global HTTPS load balancer that sends /api/* to Cloud Run and the rest to a bucket,
// and redirects HTTP. The members leave their project to the client's config.
func (s site) stack() (*stack.Stack, error) {
	cloudRun, err := compute.NewRegionNetworkEndpointGroup("api", "us-central1", compute.WithCloudRun("api"))
	if err != nil {
		return nil, err
	}
	b := builder{members: []gcpspec.Resource{cloudRun}}
	b.add(compute.NewBackendService("api", compute.WithBackendScheme(s.scheme), compute.WithEndpointGroups(cloudRun)))
	b.add(compute.NewBackendBucket("pages", "example-pages", compute.WithCDN(compute.CacheModeAllStatic)))
	b.add(compute.NewURLMap("web", compute.WithDefaultBucket("pages"), compute.WithPathRoute("example.com", "/api/*", "api")))
	b.add(compute.NewManagedSSLCertificate(s.certificate, s.domains))
	b.add(compute.NewTargetHTTPSProxy("web", "web", compute.WithSSLCertificates(s.certificate)))

	b.add(compute.NewURLMap("redirect", compute.WithHTTPSRedirect()))
	b.add(compute.NewTargetHTTPProxy("redirect", "redirect"))

	b.add(compute.NewGlobalAddress("web"))
	b.add(frontend("https", "global/targetHttpsProxies/web", "443"))
	b.add(frontend("http", "global/targetHttpProxies/redirect", "80"))
	return stack.New(b.members...), errors.Join(b.errs...)
}

func frontend(name, proxy, port string) (*compute.GlobalForwardingRule, error) {
	return compute.NewGlobalForwardingRule(name, proxy,
		compute.WithForwardingScheme(compute.LoadBalancingSchemeExternalManaged), compute.WithIPAddress("web"), compute.WithPortRange(port))
}
