// Package spectest is a stateful fake of the REST APIs of GKE, Compute's networks
// and load balancers, Edge Container and Dataproc Metastore, for tests that need
// no project and no credentials.
//
//	srv := spectest.NewServer(t)
//	client, err := gcpspec.NewClient(ctx, srv.Config())
//
// The fake listens on loopback and speaks the wire protocol, so Google's own
// clients and the Terraform provider can use it too. It fills in server
// defaults, rewrites references and follows each service's rules for updates.
// It shares no code with the models, and leaves checking a config to them.
//
// # Time
//
// An operation advances one step for each request that polls it or touches its
// resource, and finishes on the third (see [WithPolls]), so a test never sleeps.
// [WithOperationTime] makes it take a fixed time instead.
// Until then the resource is in a transitional state and refuses other writes.
//
// # Errors
//
// Each service reports errors in its own shape. [Server.FailNext],
// [Server.DropNextReply], [Server.FailNextOperation], [Server.HoldOperations],
// [Server.FaultRandomly] and [Server.SetUnreachable] cause them on purpose.
package spectest
