package container_test

import (
	"fmt"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
)

func ExampleNewCluster() {
	cluster, err := container.NewCluster("web", "us-central1",
		container.WithProject("demo-project"),
		container.WithReleaseChannel(container.ChannelRegular),
		container.WithPrivateNodes(true),
		container.WithNodePool("general",
			container.WithMachineType("e2-standard-4"),
			container.WithAutoscaling(1, 5),
		),
		container.WithNodePool("windows",
			container.WithMachineType("n2-standard-8"),
			container.WithWindows(container.OSVersionLTSC2022),
			container.WithNodeCount(2),
		),
	)
	if err != nil {
		panic(err)
	}
	req, err := cluster.CreateRequest()
	if err != nil {
		panic(err)
	}
	for _, pool := range req.GetCluster().GetNodePools() {
		fmt.Println(pool.GetName(), pool.GetConfig().GetMachineType())
	}
	// Output:
	// general e2-standard-4
	// windows n2-standard-8
}

// Options cover what is common. Fields cover everything.
func ExampleWithAutopilot() {
	cluster, err := container.NewCluster("web", "us-central1", container.WithAutopilot())
	if err != nil {
		panic(err)
	}
	cluster.VerticalPodAutoscaling = &container.VerticalPodAutoscaling{Enabled: false}
	fmt.Println(cluster.Validate())
	// Output: vertical_pod_autoscaling.enabled: cannot be switched off with Autopilot, which always has it [autopilot-fixed-features]
}

// GKE cannot create a cluster with no pool, so the create takes a second call.
func ExampleWithoutDefaultNodePool() {
	cluster, err := container.NewCluster("web", "us-central1",
		container.WithProject("demo-project"),
		container.WithoutDefaultNodePool(),
	)
	if err != nil {
		panic(err)
	}
	plan, err := gcpspec.Diff(nil, cluster)
	if err != nil {
		panic(err)
	}
	for _, call := range plan.Calls {
		fmt.Println(call.Method, call.URL)
	}
	// Output:
	// POST https://container.googleapis.com/v1/projects/demo-project/locations/us-central1/clusters
	// DELETE https://container.googleapis.com/v1/projects/demo-project/locations/us-central1/clusters/web/nodePools/default-pool
}

func ExampleNewNodePool() {
	_, err := container.NewNodePool("batch", "us-central1", "web",
		container.WithSpot(true),
		container.WithAutoscaling(10, 3),
	)
	fmt.Println(err)
	// Output: autoscaling.min_node_count: must be at most max_node_count 3, got 10 [autoscaling-limit-order]
}
