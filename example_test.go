package gcpspec_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/spectest"
)

// fakeClient returns a client of an in-process fake that already holds the given resources.
func fakeClient(existing ...gcpspec.Resource) (client *gcpspec.Client, stop func()) {
	ctx := context.Background()
	srv, err := spectest.Start()
	if err != nil {
		panic(err)
	}
	client, err = gcpspec.NewClient(ctx, srv.Config())
	if err != nil {
		panic(err)
	}
	for _, r := range existing {
		if _, err := gcpspec.Create(ctx, client, r); err != nil {
			panic(err)
		}
	}
	return client, func() { _ = errors.Join(client.Close(), srv.Close()) }
}

// This example runs on a fake. For Google Cloud, give NewClient the result of config.FromEnv.
func Example() {
	ctx := context.Background()
	srv, err := spectest.Start()
	if err != nil {
		panic(err)
	}
	defer srv.Close()
	client, err := gcpspec.NewClient(ctx, srv.Config())
	if err != nil {
		panic(err)
	}
	defer client.Close()

	cluster, err := edgecontainer.NewCluster("store-12", "us-central1",
		edgecontainer.WithFleet("projects/123456789012"),
		edgecontainer.WithAdmin("ops@example.com"),
		edgecontainer.WithNetworking("10.0.0.0/16", "10.1.0.0/16"),
		edgecontainer.WithLocalControlPlane("us-central1-edge-a", 3),
	)
	if err != nil {
		panic(err)
	}
	live, err := gcpspec.Create(ctx, client, cluster)
	if err != nil {
		panic(err)
	}
	fmt.Println(live.Name, live.Status)

	_, err = gcpspec.Create(ctx, client, cluster)
	fmt.Println(errors.Is(err, gcpspec.ErrAlreadyExists))
	// Output:
	// store-12 RUNNING
	// true
}

func ExampleValidate() {
	proxy := &compute.TargetHTTPSProxy{Name: "Web", TLSEarlyData: "strict"}

	var problems gcpspec.FieldErrors
	if errors.As(gcpspec.Validate(proxy), &problems) {
		for _, problem := range problems {
			fmt.Println(problem.Field, problem.Code)
		}
	}
	// Output:
	// name invalid
	// url_map required
	// tls_early_data unknown_enum
}

// A tool can check a config before the resources that it refers to exist.
func ExampleUnknown() {
	proxy := &compute.TargetHTTPSProxy{Name: "web"}
	fmt.Println(gcpspec.Validate(proxy))
	fmt.Println(gcpspec.Validate(proxy, gcpspec.Unknown("url_map")))
	// Output:
	// url_map: is required
	// <nil>
}

func ExampleResolve() {
	cfg, err := config.New(config.WithProject("demo-project"), config.WithRegion("europe-west4"))
	if err != nil {
		panic(err)
	}
	fmt.Println(gcpspec.FullName(gcpspec.Resolve(&compute.RegionHealthCheck{Name: "db"}, cfg)))
	// Output: projects/demo-project/regions/europe-west4/healthChecks/db <nil>
}

// Diff needs no client, so it suits a tool that keeps its own state.
func ExampleDiff() {
	stored := &edgecontainer.NodePool{
		Name: "tills", Project: "demo-project", Location: "us-central1", Cluster: "store-12",
		NodeLocation: "us-central1-edge-a", NodeCount: new(int32(3)),
	}
	desired := stored.Clone()
	desired.NodeCount = new(int32(5))
	desired.NodeLocation = "us-central1-edge-b"

	plan, err := gcpspec.Diff(stored, desired)
	if err != nil {
		panic(err)
	}
	fmt.Println(plan.Action)
	for _, change := range plan.Changes {
		fmt.Println(change)
	}
	// Output:
	// replace
	// ~ node_location: "us-central1-edge-a" -> "us-central1-edge-b" (forces replacement)
	// ~ node_count: 3 -> 5
}

// A field that the model leaves unset keeps its live value.
func ExampleApply() {
	ctx := context.Background()
	client, stop := fakeClient()
	defer stop()

	for _, check := range []*compute.HealthCheck{
		{Name: "db", TCPHealthCheck: &compute.TCPProbe{Port: new(int32(5432))}}, // creates
		{Name: "db", CheckIntervalSec: new(int32(30))},                          // updates
	} {
		live, err := gcpspec.Apply(ctx, client, check)
		if err != nil {
			panic(err)
		}
		fmt.Printf("port %d every %ds\n", *live.TCPHealthCheck.Port, *live.CheckIntervalSec)
	}
	// Output:
	// port 5432 every 5s
	// port 5432 every 30s
}

func ExamplePlanFor() {
	ctx := context.Background()
	proxy := &compute.TargetHTTPSProxy{Name: "web", URLMap: "web", SSLCertificates: []string{"shop"}}
	client, stop := fakeClient(proxy)
	defer stop()

	proxy.QUICOverride = compute.QUICOverrideEnable
	plan, err := gcpspec.PlanFor(ctx, client, proxy)
	if err != nil {
		panic(err)
	}
	fmt.Println(plan.Action, plan.Changes)
	for _, call := range plan.Calls {
		fmt.Println(call.Method, string(call.Body))
	}
	// Output:
	// update [+ quic_override: "ENABLE"]
	// POST {"quicOverride":"ENABLE"}
}

func ExampleList() {
	ctx := context.Background()
	client, stop := fakeClient(
		&compute.RegionHealthCheck{Name: "db", Region: "us-central1", TCPHealthCheck: &compute.TCPProbe{}},
		&compute.RegionHealthCheck{Name: "web", Region: "us-central1", HTTPHealthCheck: &compute.HTTPProbe{}},
	)
	defer stop()

	for check, err := range gcpspec.List[*compute.RegionHealthCheck](ctx, client, gcpspec.Scope{Location: "us-central1"}) {
		if err != nil {
			panic(err)
		}
		fmt.Println(check.Name, check.Type)
	}
	// Output:
	// db TCP
	// web HTTP
}

// Unsetting a field leaves the live value alone. Clear removes it.
func ExampleClear() {
	ctx := context.Background()
	proxy := &compute.TargetHTTPSProxy{Name: "web", URLMap: "web", SSLCertificates: []string{"shop"}, SSLPolicy: "modern"}
	client, stop := fakeClient(proxy)
	defer stop()

	proxy.SSLPolicy = ""
	live, err := gcpspec.Apply(ctx, client, proxy, gcpspec.Clear("ssl_policy"))
	if err != nil {
		panic(err)
	}
	fmt.Printf("%q\n", live.SSLPolicy)
	// Output: ""
}

// A Kubernetes operator keeps the operation in its object's status, and requeues instead of waiting.
func ExampleReconcile() {
	client, stop := fakeClient()
	defer stop()

	spec := &compute.HealthCheck{Name: "db", TCPHealthCheck: &compute.TCPProbe{Port: new(int32(5432))}}
	var status struct {
		Operation string
		Ready     bool
	}
	reconcile := func(ctx context.Context) (requeueAfter time.Duration, err error) {
		step, err := gcpspec.Reconcile(ctx, client, spec, gcpspec.AfterOperation(status.Operation))
		status.Operation, status.Ready = step.Operation, step.Done
		return step.RetryAfter, err
	}

	// This loop stands in for the controller's work queue, which would wait for requeueAfter.
	for !status.Ready {
		if _, err := reconcile(context.Background()); err != nil {
			panic(err)
		}
	}
	fmt.Printf("%+v\n", status)
	// Output: {Operation: Ready:true}
}

func ExampleExpect() {
	ctx := context.Background()
	check := &compute.HealthCheck{Name: "db", TCPHealthCheck: &compute.TCPProbe{Port: new(int32(5432))}}
	client, stop := fakeClient(check)
	defer stop()

	check.CheckIntervalSec = new(int32(30))
	reviewed, err := gcpspec.PlanFor(ctx, client, check) // It can be stored as JSON meanwhile.
	if err != nil {
		panic(err)
	}

	edited := check.Clone()
	edited.TCPHealthCheck.Port = new(int32(3306))
	_, err = gcpspec.Apply(ctx, client, edited, gcpspec.Expect(reviewed))
	fmt.Println("edited since:", errors.Is(err, gcpspec.ErrPlanStale))

	live, err := gcpspec.Apply(ctx, client, check, gcpspec.Expect(reviewed))
	if err != nil {
		panic(err)
	}
	fmt.Printf("port %d every %ds\n", *live.TCPHealthCheck.Port, *live.CheckIntervalSec)
	// Output:
	// edited since: true
	// port 5432 every 30s
}

func ExamplePrevious() {
	ctx := context.Background()
	last := &compute.GlobalAddress{Name: "web", Labels: map[string]string{"team": "shop", "trial": "yes"}}
	client, stop := fakeClient(last)
	defer stop()

	address := last.Clone()
	delete(address.Labels, "trial")
	alone, err := gcpspec.PlanFor(ctx, client, address)
	if err != nil {
		panic(err)
	}
	fmt.Println(alone.Action) // The label might be another tool's.

	withLast, err := gcpspec.PlanFor(ctx, client, address, gcpspec.Previous(last))
	if err != nil {
		panic(err)
	}
	fmt.Println(withLast.Action, withLast.Changes)
	// Output:
	// none
	// update [- labels["trial"]: "yes"]
}

func ExampleMerge() {
	base := &compute.Subnetwork{
		Name: "nodes", Network: "shop", IPCIDRRange: "10.0.0.0/24",
		SecondaryIPRanges: []compute.SubnetworkSecondaryRange{
			{RangeName: "pods", IPCIDRRange: "10.4.0.0/20"},
			{RangeName: "services", IPCIDRRange: "10.8.0.0/20"},
		},
	}
	production := &compute.Subnetwork{
		Region:            "europe-west1",
		SecondaryIPRanges: []compute.SubnetworkSecondaryRange{{RangeName: "pods", IPCIDRRange: "10.4.0.0/14"}},
	}
	merged, err := gcpspec.Merge(base, production)
	if err != nil {
		panic(err)
	}
	fmt.Println(merged.Name, merged.Region)
	for _, r := range merged.SecondaryIPRanges {
		fmt.Println(r.RangeName, r.IPCIDRRange)
	}
	// Output:
	// nodes europe-west1
	// pods 10.4.0.0/14
	// services 10.8.0.0/20
}

func ExampleNewRule() {
	team := gcpspec.NewRule("team-label", func(a *compute.GlobalAddress, report *gcpspec.Report) {
		if a.Labels["team"] == "" {
			report.Add(`labels["team"]`, "is required here")
		}
	}, "labels")

	address := &compute.GlobalAddress{Name: "web"}
	fmt.Println(gcpspec.Validate(address, gcpspec.WithRules(team)))
	// The rule waits until what it reads is known.
	fmt.Println(gcpspec.Validate(address, gcpspec.WithRules(team), gcpspec.Unknown("labels")))
	// Output:
	// labels["team"]: is required here [team-label]
	// <nil>
}
