package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

func Example_firstModel() {
	_, err := container.NewCluster("web", "us-central1",
		container.WithNodePool("general",
			container.WithMachineType("n4-standard-4"),
			container.WithBootDisk("pd-ssd", 100),
		),
	)
	fmt.Println(err)
	// Output:
	// node_pools[0].node_config.disk_type: is not available on machine type n4-standard-4; use hyperdisk-balanced in place of "pd-ssd" [disk-machine-family]
}

func TestShopCluster(t *testing.T) {
	cluster, err := shopCluster(environment{name: "production", maxNodes: 20})
	if err != nil {
		t.Fatal(err)
	}
	if !*cluster.DeletionProtection {
		t.Error("production can be deleted")
	}

	_, err = shopCluster(environment{name: "staging", maxNodes: 1})
	spectest.AssertField(t, err, "node_pools[0].autoscaling.min_node_count")
}

// must keeps the examples short. A program would return the error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// onFake returns a client of a new, empty fake, and the function that stops both.
func onFake(ctx context.Context) (*gcpspec.Client, func()) {
	fake := must(spectest.Start(spectest.WithReferenceChecks()))
	client := must(gcpspec.NewClient(ctx, fake.Config()))
	return client, func() { client.Close(); fake.Close() }
}

func Example_planAndApply() {
	ctx := context.Background()
	client, stop := onFake(ctx)
	defer stop()

	small := must(shopCluster(environment{name: "staging", maxNodes: 5}))
	fmt.Println(must(gcpspec.PlanFor(ctx, client, small)).Action)
	live := must(gcpspec.Apply(ctx, client, small))
	fmt.Println(live.Status)

	large := must(shopCluster(environment{name: "staging", maxNodes: 8}))
	plan := must(gcpspec.PlanFor(ctx, client, large))
	fmt.Println(plan.Action, plan.Changes)
	must(gcpspec.Apply(ctx, client, large))
	fmt.Println(must(gcpspec.PlanFor(ctx, client, large)).Action)
	// Output:
	// create
	// RUNNING
	// update [~ node_pools[0].autoscaling.max_node_count: 5 -> 8]
	// none
}

func Example_consent() {
	ctx := context.Background()
	client, stop := onFake(ctx)
	defer stop()
	staging := environment{name: "staging", maxNodes: 5}
	must(gcpspec.Apply(ctx, client, must(shopCluster(staging))))

	spot := must(shopCluster(staging, container.WithNodePool("general", container.WithSpot(true))))
	_, err := gcpspec.Apply(ctx, client, spot)
	fmt.Println("refused:", errors.Is(err, gcpspec.ErrReplaceRequired))

	plan := must(gcpspec.PlanFor(ctx, client, spot))
	fmt.Println(plan.Changes[0])
	live := must(gcpspec.Apply(ctx, client, spot, gcpspec.Expect(plan)))
	fmt.Println("spot:", *live.NodePools[0].NodeConfig.Spot)
	// Output:
	// refused: true
	// + node_pools[0].node_config.spot: true (deletes node_pools["general"])
	// spot: true
}

func Example_stack() {
	ctx := context.Background()
	client, stop := onFake(ctx)
	defer stop()

	site := must(shopStack(environment{name: "staging", maxNodes: 5}))
	for _, member := range must(site.Apply(ctx, client)).Members {
		fmt.Println(member.Action, member.Resource)
	}
	// Output:
	// create projects/demo-project/global/networks/shop-staging
	// create projects/demo-project/regions/us-central1/subnetworks/shop-staging
	// create projects/demo-project/locations/us-central1/clusters/shop-staging
}

func Example_mistakeBetweenMembers() {
	web := must(compute.NewSubnetwork("web", region, "shop", "10.0.0.0/20"))
	jobs := must(compute.NewSubnetwork("jobs", region, "shop", "10.0.8.0/24"))
	fmt.Println(stack.New(web, jobs).Validate())
	// Output:
	// compute.Subnetwork "jobs": ip_cidr_range: 10.0.8.0/24 overlaps 10.0.0.0/20, the range of compute.Subnetwork "web", in the same network [network-ranges-disjoint]
}

func TestPlanStagingWritesNothing(t *testing.T) {
	fake := spectest.NewServer(t)
	plan, err := planStaging(t.Context(), fake.Config())
	if err != nil {
		t.Fatal(err)
	}
	if len(plan.Members) != 3 || !plan.HasChanges() {
		t.Errorf("the plan does not create three resources:\n%s", plan)
	}
	for _, request := range fake.Requests() {
		if request.Method != http.MethodGet {
			t.Errorf("it sent %s %s", request.Method, request.URL)
		}
	}
}
