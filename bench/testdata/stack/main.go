// A program that creates a GKE cluster with this library, in a stack. bench/run builds it and never runs it.
package main

import (
	"context"
	"log"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/stack"
)

func main() {
	ctx := context.Background()
	cfg, err := config.FromEnv()
	if err != nil {
		log.Fatal(err)
	}
	client, err := gcpspec.NewClient(ctx, cfg)
	if err != nil {
		log.Fatal(err)
	}
	log.Println(stack.New(&container.Cluster{Name: "web", EnableAutopilot: new(true)}).Apply(ctx, client))
}
