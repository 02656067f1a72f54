package manifest_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/manifest"
)

func ExampleRead() {
	const program = `resources:
  web:
    type: gcp:compute:HealthCheck
    properties:
      project: ${project}
      unhealthyTreshold: 3
      httpHealthCheck:
        port: 80000
  assets:
    type: gcp:storage:Bucket
`
	file, err := manifest.Read(strings.NewReader(program), manifest.WithFilename("Pulumi.yaml"), manifest.CheckOnly())
	problems, ok := errors.AsType[manifest.Problems](err)
	if err != nil && !ok {
		log.Fatal(err)
	}
	for _, p := range problems {
		fmt.Println(p.Line, p.Field, p.Code)
	}
	fmt.Println("unknown:", file.Entries[0].Unknown, "skipped:", file.Skipped)
	// Output:
	// 6 unhealthyTreshold unknown_field
	// 8 http_health_check.port out_of_range
	// unknown: [project name] skipped: [assets]
}

func ExampleDecode() {
	entry, err := manifest.Decode("google_compute_health_check", []byte(`{"name": "web", "tcp_health_check": [{"port": "443"}]}`))
	if err != nil {
		log.Fatal(err)
	}
	check := entry.Resource.(*compute.HealthCheck)
	fmt.Println(check.Name, *check.TCPHealthCheck.Port)
	// Output: web 443
}

func ExampleWrite() {
	proxy := &compute.TargetHTTPSProxy{Name: "web", URLMap: "web", SSLCertificates: []string{"shop"}}
	if err := manifest.Write(os.Stdout, []manifest.Entry{{Name: "front", Resource: proxy}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// resources:
	//   front:
	//     type: google_compute_target_https_proxy
	//     properties:
	//       name: web
	//       url_map: web
	//       ssl_certificates:
	//         - shop
}
