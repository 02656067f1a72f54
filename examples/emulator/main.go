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
	addr := flag.String("addr", "127.0.0.1:0", "`address` to listen on; port 0 picks a free one")
	polls := flag.Int("polls", 2, "number of polls that finish an operation")
	checkReferences := flag.Bool("check-references", false, "refuse a reference to a Compute resource that does not exist")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}

	opts := []spectest.Option{spectest.WithAddr(*addr), spectest.WithPolls(*polls), spectest.WithoutRequestLog()}
	if *checkReferences {
		opts = append(opts, spectest.WithReferenceChecks())
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := serve(ctx, os.Stdout, opts...)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "emulator:", err)
		os.Exit(1)
	}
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
