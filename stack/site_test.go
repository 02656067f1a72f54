package stack_test

import (
	"net/http"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

const region = "us-central1"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

// site is a load balancer whose members leave their project to the config, and name each other without it.
type site struct {
	address     *compute.GlobalAddress
	check       *compute.HealthCheck
	web, api    *compute.BackendService
	routes      *compute.URLMap
	certificate *compute.ManagedSSLCertificate
	proxy       *compute.TargetHTTPSProxy
	rule        *compute.GlobalForwardingRule
}

func newSite() *site {
	return &site{
		address:     must(compute.NewGlobalAddress("front")),
		check:       must(compute.NewHealthCheck("check", compute.WithHTTP(80, "/"))),
		web:         must(compute.NewBackendService("web", compute.WithHealthCheck("check"))),
		api:         must(compute.NewBackendService("api", compute.WithHealthCheck("check"))),
		routes:      must(compute.NewURLMap("routes", compute.WithDefaultService("web"), compute.WithHostRoute("api.example.com", "api"))),
		certificate: must(compute.NewManagedSSLCertificate("cert-1", []string{"example.com"})),
		proxy:       must(compute.NewTargetHTTPSProxy("proxy", "routes", compute.WithSSLCertificates("cert-1"))),
		rule:        must(compute.NewGlobalForwardingRule("rule", "global/targetHttpsProxies/proxy", compute.WithPortRange("443"), compute.WithIPAddress("front"))),
	}
}

// stack lists the members against their order, less those that are left out.
func (s *site) stack(leftOut ...gcpspec.Resource) *stack.Stack {
	all := []gcpspec.Resource{s.rule, s.proxy, s.certificate, s.routes, s.api, s.web, s.check, s.address}
	return stack.New(slices.DeleteFunc(all, func(r gcpspec.Resource) bool { return slices.Contains(leftOut, r) })...)
}

func clusterWithPool() (*container.Cluster, *container.NodePool) {
	return &container.Cluster{Name: "apps", Location: region, InitialNodeCount: new(int32(1)), RemoveDefaultNodePool: new(true), DeletionProtection: new(false)},
		&container.NodePool{Name: "general", Location: region, Cluster: "apps", NodeCount: new(int32(1))}
}

// cloud is a fake that refuses references to what is missing, with a client.
type cloud struct {
	*spectest.Server
	t      *testing.T
	client *gcpspec.Client
}

func newCloud(t *testing.T, opts ...spectest.Option) *cloud {
	srv := spectest.NewServer(t, append(opts, spectest.WithReferenceChecks())...)
	return &cloud{srv, t, servicetest.NewClient(t, srv.Config(config.WithProject("demo-project")))}
}

// deployed returns a cloud that has the stack, and no requests on record.
func deployed(t *testing.T, s *stack.Stack) *cloud {
	t.Helper()
	c := newCloud(t)
	c.mustApply(s)
	c.ResetRequests()
	return c
}

func (c *cloud) apply(s *stack.Stack, opts ...stack.Option) (*stack.Result, error) {
	return s.Apply(c.t.Context(), c.client, opts...)
}

func (c *cloud) mustApply(s *stack.Stack, opts ...stack.Option) *stack.Result {
	c.t.Helper()
	result, err := c.apply(s, opts...)
	require.NoError(c.t, err)
	after := c.plan(s, opts...)
	require.False(c.t, after.HasChanges(), "%s", after)
	return result
}

func (c *cloud) plan(s *stack.Stack, opts ...stack.Option) *stack.Plan {
	c.t.Helper()
	plan, err := s.PlanFor(c.t.Context(), c.client, opts...)
	require.NoError(c.t, err)
	return plan
}

// writes returns each as "METHOD collection" or "METHOD name", or "METHOD verb" for a setter.
func (c *cloud) writes() []string {
	var all []string
	for _, request := range c.Requests() {
		if request.Method != http.MethodGet {
			all = append(all, request.Method+" "+path.Base(request.URL.Path))
		}
	}
	return all
}

func actionsOf(plan *stack.Plan) map[string]gcpspec.Action {
	actions := map[string]gcpspec.Action{}
	for _, m := range plan.Members {
		if m.Plan.Action != gcpspec.ActionNone {
			actions[path.Base(m.Plan.Resource)] = m.Plan.Action
		}
	}
	return actions
}

var allowReplace = stack.With(gcpspec.AllowReplace())
