// Command tutorial is the code of docs/tutorial.md. Its tests are the steps, and run on the fake.
// The command itself prints the plan for a real project, and writes nothing.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/stack"
)

func main() {
	cfg, err := config.FromEnv()
	if err != nil {
		log.Fatal(err)
	}
	plan, err := planStaging(context.Background(), cfg)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan)
}

func planStaging(ctx context.Context, cfg *config.Config) (*stack.Plan, error) {
	site, err := shopStack(environment{name: "staging", maxNodes: 5})
	if err != nil {
		return nil, err
	}
	client, err := gcpspec.NewClient(ctx, cfg)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	return site.PlanFor(ctx, client)
}
