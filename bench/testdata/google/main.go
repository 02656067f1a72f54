// A program that creates a GKE cluster with Google's client alone. bench/run builds it and never runs it.
package main

import (
	"context"
	"log"

	container "cloud.google.com/go/container/apiv1"
	"cloud.google.com/go/container/apiv1/containerpb"
)

func main() {
	ctx := context.Background()
	client, err := container.NewClusterManagerRESTClient(ctx)
	if err != nil {
		log.Fatal(err)
	}
	log.Println(client.CreateCluster(ctx, &containerpb.CreateClusterRequest{
		Parent:  "projects/demo-project/locations/us-central1",
		Cluster: &containerpb.Cluster{Name: "web", Autopilot: &containerpb.Autopilot{Enabled: true}},
	}))
}
