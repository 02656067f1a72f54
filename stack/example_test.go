package stack_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

// fakeClient returns a client of an in-process fake that refuses a reference to a missing resource.
func fakeClient() (client *gcpspec.Client, stop func()) {
	srv, err := spectest.Start(spectest.WithReferenceChecks())
	if err != nil {
		panic(err)
	}
	client, err = gcpspec.NewClient(context.Background(), srv.Config())
	if err != nil {
		panic(err)
	}
	return client, func() { _ = errors.Join(client.Close(), srv.Close()) }
}

// This example runs on a fake. For Google Cloud, give NewClient the result of config.FromEnv.
func Example() {
	ctx := context.Background()
	client, stop := fakeClient()
	defer stop()

	site := stack.New(
		&compute.Subnetwork{Name: "nodes", Region: "us-central1", Network: "shop", IPCIDRRange: "10.0.0.0/24"},
		&compute.Network{Name: "shop", AutoCreateSubnetworks: new(false)},
	)
	plan, err := site.PlanFor(ctx, client)
	if err != nil {
		panic(err)
	}
	result, err := site.Apply(ctx, client, stack.Expect(plan))
	if err != nil {
		panic(err)
	}
	for _, outcome := range result.Members {
		fmt.Println(outcome.Action, outcome.Resource, outcome.Status)
	}
	// Output:
	// create projects/demo-project/global/networks/shop done
	// create projects/demo-project/regions/us-central1/subnetworks/nodes done
}

// Each of these subnetworks is valid alone.
func ExampleStack_Validate() {
	site := stack.New(
		&compute.Subnetwork{Name: "nodes", Region: "us-central1", Network: "shop", IPCIDRRange: "10.0.0.0/16"},
		&compute.Subnetwork{Name: "data", Region: "europe-west1", Network: "shop", IPCIDRRange: "10.0.8.0/24"},
	)
	fmt.Println(site.Validate())
	// Output:
	// compute.Subnetwork "data": ip_cidr_range: 10.0.8.0/24 overlaps 10.0.0.0/16, the range of compute.Subnetwork "nodes", in the same network [network-ranges-disjoint]
}

func ExamplePrevious() {
	ctx := context.Background()
	client, stop := fakeClient()
	defer stop()

	web, trial := &compute.GlobalAddress{Name: "web"}, &compute.GlobalAddress{Name: "trial"}
	old := stack.New(web, trial)
	if _, err := old.Apply(ctx, client); err != nil {
		panic(err)
	}

	site := stack.New(web)
	_, err := site.Apply(ctx, client, stack.Previous(old))
	fmt.Println("needs consent:", errors.Is(err, gcpspec.ErrReplaceRequired))

	result, err := site.Apply(ctx, client, stack.Previous(old), stack.For(trial, gcpspec.AllowReplace()))
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Of(web).Action, result.Of(trial).Action)
	// Output:
	// needs consent: true
	// none delete
}
