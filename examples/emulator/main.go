// Command emulator serves the spectest fake as a process, for Terraform or any
// other client that takes a custom endpoint.
//
//	go run ./examples/emulator -addr 127.0.0.1:8080
//
// Once it listens, it prints the four environment variables that send the
// Terraform provider and config.FromEnv to it. It keeps its resources in memory
// and runs until it is interrupted.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/spectest"
)

var variables = []struct {
	name    string
	service config.Service
}{
	{"GOOGLE_CONTAINER_CUSTOM_ENDPOINT", config.Container},
	{"GOOGLE_COMPUTE_CUSTOM_ENDPOINT", config.Compute},
	{"GOOGLE_EDGECONTAINER_CUSTOM_ENDPOINT", config.EdgeContainer},
	{"GOOGLE_DATAPROC_METASTORE_CUSTOM_ENDPOINT", config.DataprocMetastore},
}

func main() {
	opts, err := parseFlags(os.Args[1:], os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err != nil {
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = serve(ctx, os.Stdout, opts...)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "emulator:", err)
		os.Exit(1)
	}
}

// parseFlags returns the fake's options. It has written any error to stderr, with the usage.
func parseFlags(args []string, stderr io.Writer) ([]spectest.Option, error) {
	flags := flag.NewFlagSet("emulator", flag.ContinueOnError)
	flags.SetOutput(stderr)
	addr := flags.String("addr", "127.0.0.1:0", "`address` to listen on; port 0 picks a free one")
	polls := flags.Int("polls", 2, "number of polls that finish an operation")
	operationTime := flags.Duration("operation-time", 0, "time that each operation takes, in place of -polls")
	checkReferences := flags.Bool("check-references", false, "refuse a reference to a Compute resource that does not exist")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		err := fmt.Errorf("unexpected argument %q", flags.Arg(0))
		fmt.Fprintln(stderr, err)
		flags.Usage()
		return nil, err
	}
	opts := []spectest.Option{
		spectest.WithAddr(*addr), spectest.WithPolls(*polls), spectest.WithOperationTime(*operationTime), spectest.WithoutRequestLog(),
	}
	if *checkReferences {
		opts = append(opts, spectest.WithReferenceChecks())
	}
	return opts, nil
}

// serve prints the endpoints and runs the fake until ctx ends.
func serve(ctx context.Context, out io.Writer, opts ...spectest.Option) error {
	srv, err := spectest.Start(opts...)
	if err != nil {
		return err
	}
	for _, v := range variables {
		if _, err := fmt.Fprintf(out, "%s=%s\n", v.name, srv.Endpoint(v.service)); err != nil {
			return errors.Join(err, srv.Close())
		}
	}
	<-ctx.Done()
	return srv.Close()
}
