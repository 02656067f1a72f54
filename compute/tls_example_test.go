package compute_test

import (
	"fmt"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
)

func ExampleNewTargetHTTPProxy() {
	proxy, err := compute.NewTargetHTTPProxy("web-http", "to-https", compute.WithProject("demo-project"))
	if err != nil {
		panic(err)
	}
	req, err := proxy.CreateRequest()
	if err != nil {
		panic(err)
	}
	fmt.Println(req.GetTargetHttpProxyResource().GetUrlMap())
	// Output: projects/demo-project/global/urlMaps/to-https
}

// The constructor takes the content of the files. Its errors quote neither.
func ExampleNewSSLCertificate() {
	_, err := compute.NewSSLCertificate("web-2027", "fullchain.pem", config.Secret{})
	fmt.Println(err)
	// Output:
	// certificate: must be PEM text with a -----BEGIN line; give the file's content, not its name or its base64 [certificate-chain]
	// private_key: is required to create the certificate; Google never returns it, and no stored or exported model holds it [certificate-needs-key]
}

func ExampleNewManagedSSLCertificate() {
	_, err := compute.NewManagedSSLCertificate("web", []string{"example.com", "*.example.com"})
	fmt.Println(err)
	// Output: managed.domains[1]: cannot be a wildcard, got "*.example.com"; list each host, or use Certificate Manager [managed-certificate-domains]
}

func ExampleNewSSLPolicy() {
	policy, err := compute.NewSSLPolicy("modern",
		compute.WithSSLProfile(compute.SSLProfileModern),
		compute.WithMinTLSVersion(compute.TLSVersion12),
	)
	if err != nil {
		panic(err)
	}
	_, err = policy.With(compute.WithMinTLSVersion(compute.TLSVersion13))
	fmt.Println(err)
	// Output: min_tls_version: TLS_1_3 needs the profile RESTRICTED, got MODERN [ssl-policy-tls13-restricted]
}
