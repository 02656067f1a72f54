package edgecontainer_test

import (
	"fmt"

	"cloud.google.com/go/edgecontainer/apiv1/edgecontainerpb"

	"github.com/gcpspec/gcpspec/edgecontainer"
)

func ExampleNewCluster() {
	cluster, err := edgecontainer.NewCluster("store-12", "us-central1",
		edgecontainer.WithProject("demo-project"),
		edgecontainer.WithFleet("projects/123456789012"),
		edgecontainer.WithAdmin("ops@example.com"),
		edgecontainer.WithNetworking("10.0.0.0/16", "10.1.0.0/16"),
		edgecontainer.WithLocalControlPlane("us-central1-edge-a", 3),
	)
	if err != nil {
		panic(err)
	}
	req, err := cluster.CreateRequest()
	if err != nil {
		panic(err)
	}
	fmt.Println(req.GetParent(), req.GetClusterId())
	// Output: projects/demo-project/locations/us-central1 store-12
}

// The error lists every problem.
func ExampleNewCluster_mistakes() {
	_, err := edgecontainer.NewCluster("store-12", "us-central1",
		edgecontainer.WithFleet("projects/123456789012"),
		edgecontainer.WithNetworking("10.0.0.0/16", "10.1.0.0/16"),
		edgecontainer.WithLocalControlPlane("us-central1-edge-a", 2),
	)
	fmt.Println(err)
	// Output:
	// authorization: is required
	// control_plane.local.node_count: must be 1 or 3, got 2
}

func ExampleNodePoolFromProto() {
	pool, err := edgecontainer.NodePoolFromProto(&edgecontainerpb.NodePool{
		Name:        "projects/demo-project/locations/us-central1/clusters/store-12/nodePools/tills",
		NodeCount:   3,
		NodeVersion: "1.11.0",
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(pool.Cluster, pool.Name, *pool.NodeCount, pool.NodeVersion)
	// Output: store-12 tills 3 1.11.0
}
