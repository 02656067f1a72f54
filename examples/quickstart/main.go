// Command quickstart is a tour of the library. It needs no credentials and no network: it catches
// a mistake, prints a protobuf request, and creates and updates resources on the embedded fake.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"google.golang.org/protobuf/encoding/prototext"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/spectest"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func storeCluster(controlPlaneNodes int32) (*edgecontainer.Cluster, error) {
	return edgecontainer.NewCluster("store-12", "us-central1",
		edgecontainer.WithProject("demo-project"),
		edgecontainer.WithFleet("projects/123456789012"),
		edgecontainer.WithAdmin("ops@example.com"),
		edgecontainer.WithNetworking("10.0.0.0/16", "10.1.0.0/16"),
		edgecontainer.WithLocalControlPlane("us-central1-edge-a", controlPlaneNodes),
	)
}

func run(ctx context.Context, out io.Writer) error {
	fmt.Fprintln(out, "1. A control plane of two nodes is caught offline:")
	_, err := storeCluster(2)
	problems, ok := errors.AsType[gcpspec.FieldErrors](err)
	if !ok {
		return fmt.Errorf("two nodes were not refused: %w", err)
	}
	for _, problem := range problems {
		fmt.Fprintf(out, "%s (%s): %s\n", problem.Field, problem.Code, problem.Message)
	}

	fmt.Fprintln(out, "\n2. With three, the config becomes Google's protobuf request:")
	store, err := storeCluster(3)
	if err != nil {
		return err
	}
	request, err := store.CreateRequest()
	if err != nil {
		return err
	}
	fmt.Fprint(out, prototext.Format(request))

	web, err := container.NewCluster("web", "us-central1",
		container.WithReleaseChannel(container.ChannelRegular),
		container.WithNodePool("general", container.WithMachineType("e2-standard-4"), container.WithAutoscaling(1, 5)),
	)
	if err != nil {
		return err
	}
	return deploy(ctx, out, store, web)
}

func deploy(ctx context.Context, out io.Writer, store *edgecontainer.Cluster, web *container.Cluster) error {
	// To reach Google instead, take the config from config.FromEnv.
	fake, err := spectest.Start()
	if err != nil {
		return err
	}
	defer fake.Close()
	client, err := gcpspec.NewClient(ctx, fake.Config())
	if err != nil {
		return err
	}
	defer client.Close()

	fmt.Fprintln(out, "\n3. One client creates both clusters on the fake:")
	liveStore, err := gcpspec.Create(ctx, client, store)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Edge cluster %s is %s\n", liveStore.Name, liveStore.Status)
	liveWeb, err := gcpspec.Create(ctx, client, web)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "GKE cluster %s is %s\n", liveWeb.Name, liveWeb.Status)

	fmt.Fprintln(out, "\n4. A change is planned, then applied:")
	web.NodePools[0].Autoscaling.MaxNodeCount = new(int32(8))
	plan, err := gcpspec.PlanFor(ctx, client, web)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, plan)
	if _, err := gcpspec.Apply(ctx, client, web); err != nil {
		return err
	}
	plan, err = gcpspec.PlanFor(ctx, client, web)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, plan)
	return nil
}
