package suite

import (
	"encoding/json"
	"errors"
	"flag"
	"net/http"
	"os"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/internal/wire"
	"github.com/gcpspec/gcpspec/spectest"
)

var update = flag.Bool("update", false, "rewrite the files that tests compare against")

const (
	project = "demo-project"
	region  = "us-central1"
	parent  = "parent"
)

func gkeCluster(name string) *container.Cluster {
	return &container.Cluster{Name: name, Project: project, Location: region, InitialNodeCount: new(int32(1)), DeletionProtection: new(false)}
}

func gkePool(name string) *container.NodePool {
	return &container.NodePool{Name: name, Project: project, Location: region, Cluster: parent, NodeCount: new(int32(1))}
}

func edgeCluster(name string) *edgecontainer.Cluster {
	return &edgecontainer.Cluster{
		Name: name, Project: project, Location: region,
		Fleet:         &edgecontainer.Fleet{Project: "projects/123456789012"},
		Authorization: &edgecontainer.Authorization{AdminUsers: &edgecontainer.AdminUser{Username: "ops@example.com"}},
		Networking:    &edgecontainer.Networking{ClusterIPv4CIDRBlocks: []string{"10.0.0.0/16"}, ServicesIPv4CIDRBlocks: []string{"10.1.0.0/16"}},
	}
}

func healthCheck(name string) *compute.HealthCheck {
	return &compute.HealthCheck{Name: name, Project: project, HTTPHealthCheck: &compute.HTTPProbe{}}
}

func proxy(name string) *compute.TargetHTTPSProxy {
	return &compute.TargetHTTPSProxy{Name: name, Project: project, URLMap: "web", SSLCertificates: []string{"web"}}
}

func metastore(name string) *dataproc.MetastoreService {
	return &dataproc.MetastoreService{ServiceID: name, Project: project, Location: region}
}

// moreKinds are the parts of smallest that the files for groups of kinds add.
var moreKinds []func(name string) []gcpspec.Resource

// smallest returns the least that each kind needs to be valid.
func smallest(name string) []gcpspec.Resource {
	all := []gcpspec.Resource{
		gkeCluster(name), gkePool(name), healthCheck(name), proxy(name), edgeCluster(name), metastore(name),
		&compute.RegionHealthCheck{Name: name, Project: project, Region: region, HTTPHealthCheck: &compute.HTTPProbe{}},
		&compute.RegionTargetHTTPSProxy{Name: name, Project: project, Region: region, URLMap: "web", SSLCertificates: []string{"web"}},
		&edgecontainer.NodePool{Name: name, Project: project, Location: region, Cluster: parent, NodeLocation: region + "-edge-a", NodeCount: new(int32(1))},
		&edgecontainer.VPNConnection{Name: name, Project: project, Location: region, Cluster: "projects/" + project + "/locations/" + region + "/clusters/" + parent},
	}
	for _, more := range moreKinds {
		all = append(all, more(name)...)
	}
	return all
}

func forEachKind(t *testing.T, test func(*testing.T, gcpspec.Resource)) {
	t.Helper()
	for _, r := range smallest("subject") {
		t.Run(r.ResourceKind().String(), func(t *testing.T) { test(t, r) })
	}
}

func defOf(r gcpspec.Resource) *kind.Def { return resource.Def(r.ResourceKind()) }

func clone(r gcpspec.Resource) gcpspec.Resource { return model.CloneAny(r).(gcpspec.Resource) }

func emptyLike(r gcpspec.Resource) gcpspec.Resource {
	return reflect.New(reflect.TypeOf(r).Elem()).Interface().(gcpspec.Resource)
}

// noRules lets a test set one field at a time, without all that the field would need beside it.
func noRules(r gcpspec.Resource) gcpspec.Option {
	var names []string
	for _, rule := range defOf(r).Checker.Rules() {
		names = append(names, rule.Name)
	}
	return gcpspec.SkipRules(names...)
}

// connectWithParents also creates the clusters that pools and connections belong to.
func connectWithParents(t testing.TB, opts ...spectest.Option) (*spectest.Server, *gcpspec.Client) {
	t.Helper()
	srv, client := servicetest.Connect(t, opts...)
	mustApply(t, client, gkeCluster(parent))
	mustApply(t, client, edgeCluster(parent))
	srv.ResetRequests()
	return srv, client
}

func mustApply[T gcpspec.Resource](t testing.TB, client *gcpspec.Client, r T, opts ...gcpspec.Option) T {
	t.Helper()
	live, err := gcpspec.Apply(t.Context(), client, r, opts...)
	require.NoError(t, err)
	return live
}

func mustPlan(t testing.TB, client *gcpspec.Client, r gcpspec.Resource, opts ...gcpspec.Option) *gcpspec.Plan {
	t.Helper()
	plan, err := gcpspec.PlanFor(t.Context(), client, r, opts...)
	require.NoError(t, err)
	return plan
}

func requireSettled(t testing.TB, client *gcpspec.Client, r gcpspec.Resource, opts ...gcpspec.Option) {
	t.Helper()
	plan := mustPlan(t, client, r, opts...)
	require.Equal(t, gcpspec.ActionNone, plan.Action, "%s", plan)
}

func writes(srv *spectest.Server) []spectest.Request {
	var writes []spectest.Request
	for _, request := range srv.Requests() {
		if request.Method != http.MethodGet {
			writes = append(writes, request)
		}
	}
	return writes
}

func problemsOf(t testing.TB, err error) gcpspec.FieldErrors {
	t.Helper()
	var problems gcpspec.FieldErrors
	require.ErrorAs(t, err, &problems)
	return problems
}

func fieldsOf(problems gcpspec.FieldErrors) []string {
	fields := make([]string, len(problems))
	for i, problem := range problems {
		fields[i] = problem.Field
	}
	return fields
}

func jsonOf(t testing.TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

func requireGolden(t *testing.T, path, content string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	stored, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, string(stored), content, "run go test ./internal/suite -update")
}

func nilOf(r gcpspec.Resource) gcpspec.Resource {
	return reflect.Zero(reflect.TypeOf(r)).Interface().(gcpspec.Resource)
}

// withoutTokens drops from a body what Apply fills in afresh for each call.
func withoutTokens(t *testing.T, body []byte) wire.Object {
	if len(body) == 0 {
		return nil
	}
	object, err := wire.Parse(body)
	require.NoError(t, err)
	for _, token := range []string{"requestId", "fingerprint", "labelFingerprint", "etag", "update.etag", "maintenancePolicy.resourceVersion"} {
		object = wire.Without(object, token)
	}
	return object
}

func problemsIn(err error) gcpspec.FieldErrors {
	problems, _ := errors.AsType[gcpspec.FieldErrors](err)
	return problems
}
