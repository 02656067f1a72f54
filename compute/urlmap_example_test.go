package compute_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/gcpspec/gcpspec/compute"
)

func ExampleURLMap_Route() {
	site, err := compute.NewURLMap("site",
		compute.WithDefaultBucket("assets"),
		compute.WithPathRoute("shop.example.com", "/api/*", "api"),
	)
	if err != nil {
		log.Fatal(err)
	}
	for _, url := range []string{"https://shop.example.com/api/cart", "https://shop.example.com/logo.svg"} {
		result, err := site.Route(httptest.NewRequest(http.MethodGet, url, nil))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Service)
	}
	// Output:
	// api
	// global/backendBuckets/assets
}

func ExampleWithHTTPSRedirect() {
	redirect, err := compute.NewURLMap("to-https", compute.WithHTTPSRedirect())
	if err != nil {
		log.Fatal(err)
	}
	result, err := redirect.Route(httptest.NewRequest(http.MethodGet, "http://shop.example.com/cart?id=7", nil))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.RedirectCode, result.URL)
	// Output: 301 https://shop.example.com/cart?id=7
}

func ExampleWithRouteTest() {
	_, err := compute.NewURLMap("site",
		compute.WithDefaultService("web"),
		compute.WithPathRoute("shop.example.com", "/api/*", "api"),
		compute.WithRouteTest("shop.example.com", "/api", "api"),
	)
	fmt.Println(err)
	// Output: tests[0].service: fails: "shop.example.com/api" goes to "web", by the default of path_matchers[0] [url-map-tests-pass]
}
