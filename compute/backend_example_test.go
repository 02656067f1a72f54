package compute_test

import (
	"fmt"

	"github.com/gcpspec/gcpspec/compute"
)

// A Cloud Run service behind a global load balancer.
func ExampleNewBackendService() {
	group, err := compute.NewRegionNetworkEndpointGroup("shop", "europe-west4", compute.WithCloudRun("shop"))
	if err != nil {
		panic(err)
	}
	service, err := compute.NewBackendService("shop",
		compute.WithProject("demo-project"),
		compute.WithBackendScheme(compute.LoadBalancingSchemeExternalManaged),
		compute.WithEndpointGroups(group),
	)
	if err != nil {
		panic(err)
	}
	req, err := service.CreateRequest()
	if err != nil {
		panic(err)
	}
	fmt.Println(req.GetBackendServiceResource().GetBackends()[0].GetGroup())
	// Output: https://www.googleapis.com/compute/v1/projects/demo-project/regions/europe-west4/networkEndpointGroups/shop
}

// A regional service is a passthrough one unless its scheme says otherwise.
func ExampleNewRegionBackendService() {
	_, err := compute.NewRegionBackendService("intranet", "europe-west4", compute.WithBackendProtocol(compute.BackendProtocolHTTP))
	fmt.Println(err)
	// Output: protocol: is HTTP, which needs a proxy such as INTERNAL_MANAGED, but load_balancing_scheme is INTERNAL, the default [backend-internal-protocol]
}

func ExampleNewBackendBucket() {
	bucket, err := compute.NewBackendBucket("assets", "shop-assets", compute.WithProject("demo-project"), compute.WithCDN(compute.CacheModeAllStatic))
	if err != nil {
		panic(err)
	}
	req, err := bucket.CreateRequest()
	if err != nil {
		panic(err)
	}
	pb := req.GetBackendBucketResource()
	fmt.Println(pb.GetBucketName(), pb.GetEnableCdn(), pb.GetCdnPolicy().GetCacheMode())
	// Output: shop-assets true CACHE_ALL_STATIC
}
