package config_test

import (
	"fmt"
	"os"

	"github.com/gcpspec/gcpspec/config"
)

func Example() {
	cfg, err := config.New(
		config.WithProject("demo-project"),
		config.WithZone("europe-west4-b"),
		config.WithDefaultLabels(map[string]string{"team": "platform"}),
	)
	if err != nil {
		panic(err)
	}
	fmt.Println(cfg.Project(), cfg.Region(), cfg.DefaultLabels())
	// Output: demo-project europe-west4 map[team:platform]
}

// The environment fills in what the options leave out.
func ExampleFromEnv() {
	os.Setenv("GOOGLE_PROJECT", "demo-project")
	defer os.Unsetenv("GOOGLE_PROJECT")

	cfg, err := config.FromEnv(config.WithRegion("us-central1"))
	if err != nil {
		panic(err)
	}
	fmt.Println(cfg.Project(), cfg.Region())
	// Output: demo-project us-central1
}

// Keys may be spelt as for Terraform or as for Pulumi.
func ExampleFromMap() {
	cfg, err := config.FromMap(map[string]string{
		"request_timeout":          "30s",
		"gcp:lustreCustomEndpoint": "https://gateway.example.com/lustre/v1/",
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(cfg.RequestTimeout())
	fmt.Println(cfg.Endpoint(config.Lustre))
	fmt.Println(cfg.Endpoint(config.Container))
	// Output:
	// 30s
	// https://gateway.example.com/lustre/v1/
	// https://container.googleapis.com/v1/
}

func ExampleSecret() {
	key := config.NewSecret("open sesame")
	fmt.Printf("%v %#v %q\n", key, key, key.Reveal())
	// Output: [redacted] [redacted] "open sesame"
}
