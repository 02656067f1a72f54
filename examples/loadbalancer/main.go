// Command loadbalancer builds a global HTTPS load balancer as a stack. It needs no credentials and no
// network: it catches a mistake between two resources, and then applies, changes and deletes the
// stack on the embedded fake.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	fmt.Fprintln(out, "1. Each resource is valid, but two of them do not go together:")
	settings := site{certificate: "web-1", domains: []string{"example.com"}, scheme: compute.LoadBalancingSchemeInternalManaged}
	wrong, err := settings.stack()
	if err != nil {
		return err
	}
	problems, caught := errors.AsType[stack.Problems](wrong.Validate())
	if !caught {
		return errors.New("an internal backend was accepted behind an external rule")
	}
	fmt.Fprintln(out, problems)

	settings.scheme = compute.LoadBalancingSchemeExternalManaged
	first, err := settings.stack()
	if err != nil {
		return err
	}
	settings.certificate, settings.domains = "web-2", []string{"example.com", "www.example.com"}
	second, err := settings.stack()
	if err != nil {
		return err
	}

	// To reach Google instead, take the config from config.FromEnv.
	fake, err := spectest.Start(spectest.WithReferenceChecks())
	if err != nil {
		return err
	}
	defer fake.Close()
	client, err := gcpspec.NewClient(ctx, fake.Config())
	if err != nil {
		return err
	}
	defer client.Close()
	return deploy(ctx, out, client, first, second)
}

func deploy(ctx context.Context, out io.Writer, client *gcpspec.Client, first, second *stack.Stack) error {
	progress := stack.OnOutcome(func(o stack.Outcome) {
		if o.Status == stack.StatusDone && o.Action != gcpspec.ActionNone {
			fmt.Fprintln(out, o.Action, o.Resource)
		}
	})

	fmt.Fprintln(out, "\n2. Mended, it is applied in the order of its references:")
	if _, err := first.Apply(ctx, client, progress); err != nil {
		return err
	}

	fmt.Fprintln(out, "\n3. The certificate is rotated under a new name, so the proxy is never without one:")
	plan, err := second.PlanFor(ctx, client, stack.Previous(first))
	if err != nil {
		return err
	}
	// Expecting the plan is consent to its one delete.
	if _, err := second.Apply(ctx, client, stack.Previous(first), stack.Expect(plan), progress); err != nil {
		return err
	}

	fmt.Fprintln(out, "\n4. It is deleted in reverse:")
	return second.Delete(ctx, client, progress)
}
