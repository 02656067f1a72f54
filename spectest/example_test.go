package spectest_test

import (
	"fmt"
	"log"
	"net/http"
	"strings"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/spectest"
)

// Any HTTP client can use the fake. In a test, use NewServer instead of Start.
func Example() {
	srv, err := spectest.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = srv.Close() }()

	srv.FailNext(http.StatusServiceUnavailable)
	url := srv.Endpoint(config.Compute) + "projects/demo-project/global/healthChecks"
	for range 3 {
		body := strings.NewReader(`{"name": "db", "type": "TCP", "tcpHealthCheck": {"port": 5432}}`)
		if resp, err := http.Post(url, "application/json", body); err == nil {
			_ = resp.Body.Close()
		}
	}
	for _, r := range srv.Requests() {
		fmt.Println(r.Method, r.URL.Path, r.Status)
	}
	// Output:
	// POST /compute/v1/projects/demo-project/global/healthChecks 503
	// POST /compute/v1/projects/demo-project/global/healthChecks 200
	// POST /compute/v1/projects/demo-project/global/healthChecks 409
}
