// A program that creates a cluster of 100 inline pools on the fake and resizes them all, twice.
// It uses only the first release's API, so that bench/run can build it there too.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/spectest"
)

func main() {
	ctx := context.Background()
	srv, err := spectest.Start(spectest.WithoutRequestLog())
	if err != nil {
		log.Fatal(err)
	}
	client, err := gcpspec.NewClient(ctx, srv.Config())
	if err != nil {
		log.Fatal(err)
	}
	for size := int32(1); size <= 3; size++ {
		cluster := &container.Cluster{Name: "c", Location: "us-central1"}
		for i := range 100 {
			cluster.NodePools = append(cluster.NodePools, container.NodePool{Name: fmt.Sprint("pool-", i), NodeCount: &size})
		}
		if _, err := gcpspec.Apply(ctx, client, cluster); err != nil {
			log.Fatal(err)
		}
	}
}
