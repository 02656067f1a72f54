package compute_test

import (
	"fmt"

	"github.com/gcpspec/gcpspec/compute"
)

func ExampleNewHealthCheck() {
	check, err := compute.NewHealthCheck("cart",
		compute.WithProject("demo-project"),
		compute.WithGRPCTLS(443, "shop.Cart"),
		compute.WithInterval(10, 5),
	)
	if err != nil {
		panic(err)
	}
	req, err := check.CreateRequest()
	if err != nil {
		panic(err)
	}
	pb := req.GetHealthCheckResource()
	fmt.Println(req.GetProject(), pb.GetType(), pb.GetGrpcTlsHealthCheck().GetPort())
	// Output: demo-project GRPC_WITH_TLS 443
}

func ExampleNewRegionTargetHTTPSProxy() {
	proxy, err := compute.NewRegionTargetHTTPSProxy("intranet", "europe-west4", "routes",
		compute.WithProject("demo-project"),
		compute.WithSSLCertificates("intranet"),
	)
	if err != nil {
		panic(err)
	}
	req, err := proxy.CreateRequest()
	if err != nil {
		panic(err)
	}
	fmt.Println(req.GetTargetHttpsProxyResource().GetUrlMap())
	// Output: projects/demo-project/regions/europe-west4/urlMaps/routes
}

// A literal reaches every field. An unset project is no problem, since the config may supply it.
func ExampleTargetHTTPSProxy_Validate() {
	proxy := &compute.TargetHTTPSProxy{Name: "web", URLMap: "web", TLSEarlyData: compute.TLSEarlyDataStrict}
	fmt.Println(proxy.Validate())

	proxy.TLSEarlyData = "strict"
	fmt.Println(proxy.Validate())
	// Output:
	// <nil>
	// tls_early_data: must be one of STRICT, PERMISSIVE, UNRESTRICTED, DISABLED; got "strict" (did you mean STRICT?)
}
