package main

import (
	"errors"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/stack"
)

const region = "us-central1"

// environment is all that differs between staging and production.
type environment struct {
	name     string
	maxNodes int32
}

func shopCluster(env environment, more ...container.ClusterOption) (*container.Cluster, error) {
	options := []container.ClusterOption{
		container.WithReleaseChannel(container.ChannelRegular),
		container.WithDeletionProtection(env.name == "production"),
		container.WithNodePool("general",
			container.WithMachineType("e2-standard-4"),
			container.WithAutoscaling(2, env.maxNodes),
		),
	}
	return container.NewCluster("shop-"+env.name, region, append(options, more...)...)
}

func shopStack(env environment) (*stack.Stack, error) {
	name := "shop-" + env.name
	network, networkErr := compute.NewNetwork(name, compute.WithCustomSubnetworks())
	subnetwork, subnetworkErr := compute.NewSubnetwork(name, region, name, "10.0.0.0/20",
		compute.WithSecondaryRange("pods", "10.4.0.0/14"),
		compute.WithSecondaryRange("services", "10.8.0.0/20"),
	)
	cluster, clusterErr := shopCluster(env,
		container.WithNetwork(name),
		container.WithSubnetwork(name),
		container.WithSecondaryRanges("pods", "services"),
	)
	if err := errors.Join(networkErr, subnetworkErr, clusterErr); err != nil {
		return nil, err
	}
	site := stack.New(cluster, subnetwork, network)
	return site, site.Validate()
}
