package container

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Endpoint is one of the addresses of a control plane.
type Endpoint string

// The endpoints of a control plane.
const (
	// EndpointDefault is the first that is on of the public, the private and the DNS endpoint.
	EndpointDefault Endpoint = ""
	EndpointPublic  Endpoint = "PUBLIC"
	EndpointPrivate Endpoint = "PRIVATE" // reachable from the cluster's network
	EndpointDNS     Endpoint = "DNS"     // reachable from wherever Google's APIs are, and guarded by IAM
)

// KubeconfigOption changes how the user of a kubeconfig logs in.
type KubeconfigOption interface{ applyKubeconfig(*kubeUser) }

// kubeLogin is a login with a token, or with nothing.
type kubeLogin struct{ token config.Secret }

func (l kubeLogin) applyKubeconfig(user *kubeUser) { *user = kubeUser{Token: l.token.Reveal()} }

// WithoutAuthPlugin leaves the kubeconfig without credentials, for a program that adds its own with
// [config.Config.WrapTransport].
func WithoutAuthPlugin() KubeconfigOption { return kubeLogin{} }

// WithBearerToken puts a token in the kubeconfig, which is then a secret and expires with the token.
func WithBearerToken(token config.Secret) KubeconfigOption { return kubeLogin{token} }

// Kubeconfig returns a kubeconfig, as JSON, for a cluster that was read from Google. It has one
// context, named as gcloud names it. Unless an option says otherwise it holds no secret, and has
// gke-gcloud-auth-plugin log the user in.
//
// It fails if the endpoint is off, or if the cluster is too new to have an address.
func (c *Cluster) Kubeconfig(endpoint Endpoint, opts ...KubeconfigOption) ([]byte, error) {
	if c == nil || !model.WasRead(c) {
		return nil, errors.New("container: a kubeconfig needs a cluster that was read from Google, as Get and Apply return it")
	}
	server, err := c.kubeServer(endpoint)
	if err != nil {
		return nil, fmt.Errorf("container: kubeconfig of cluster %s: %w", check.Quote(c.Name), err)
	}
	user := kubeUser{Exec: &kubeExec{
		APIVersion: "client.authentication.k8s.io/v1beta1", Command: "gke-gcloud-auth-plugin", ProvideClusterInfo: true,
		InstallHint: "Run: gcloud components install gke-gcloud-auth-plugin",
	}}
	for _, opt := range opts {
		if opt == nil {
			return nil, errors.New("container: an option is nil")
		}
		opt.applyKubeconfig(&user)
	}
	name := "gke_" + c.Project + "_" + c.Location + "_" + c.Name
	return json.MarshalIndent(kubeconfig{
		APIVersion: "v1", Kind: "Config", CurrentContext: name,
		Clusters: []kubeEntry{{Name: name, Cluster: server}},
		Users:    []kubeEntry{{Name: name, User: &user}},
		Contexts: []kubeEntry{{Name: name, Context: &kubeContext{Cluster: name, User: name}}},
	}, "", "  ")
}

func (c *Cluster) kubeServer(endpoint Endpoint) (*kubeServer, error) {
	private := model.Value(c.PrivateClusterConfig)
	switch endpoint {
	case EndpointDefault:
		if c.ipEndpointsOff() {
			return c.dnsServer()
		}
		if c.privateEndpointOnly() {
			return c.ipServer(private.PrivateEndpoint)
		}
		return c.kubeServer(EndpointPublic)
	case EndpointPublic:
		// Google goes on reporting the address of a public endpoint that is off.
		if c.privateEndpointOnly() {
			return nil, errors.New("the public endpoint is off, since private_cluster_config.enable_private_endpoint is true")
		}
		// An older cluster with no private endpoint reports its address in one place only.
		if private.PublicEndpoint == "" && private.PrivateEndpoint == "" {
			return c.ipServer(c.Endpoint)
		}
		return c.ipServer(private.PublicEndpoint)
	case EndpointPrivate:
		return c.ipServer(private.PrivateEndpoint)
	case EndpointDNS:
		return c.dnsServer()
	}
	return nil, fmt.Errorf("the endpoint must be PUBLIC, PRIVATE, DNS or empty, got %s", check.Quote(endpoint))
}

func (c *Cluster) ipServer(address string) (*kubeServer, error) {
	ip, err := netip.ParseAddr(address)
	authority := model.Value(c.MasterAuth).ClusterCACertificate
	switch {
	case c.ipEndpointsOff():
		return nil, errors.New("the IP endpoints are off, since control_plane_endpoints_config.ip_endpoints_config.enabled is false")
	case address == "" || authority == "":
		return nil, fmt.Errorf("no address and certificate are reported for that endpoint; the status is %s", check.Quote(c.Status))
	case err != nil || ip.Zone() != "":
		return nil, fmt.Errorf("the endpoint %s is not an IP address", check.Quote(address))
	case ip.Is6():
		address = "[" + address + "]"
	}
	return &kubeServer{Server: "https://" + address, CertificateAuthorityData: authority}, nil
}

// dnsServer names no authority, since the DNS endpoint's certificate comes from a public one.
func (c *Cluster) dnsServer() (*kubeServer, error) {
	dns := model.Value(model.Value(c.ControlPlaneEndpointsConfig).DNSEndpointConfig)
	switch {
	case !model.Value(dns.AllowExternalTraffic):
		return nil, errors.New("the DNS endpoint is closed to users; set control_plane_endpoints_config.dns_endpoint_config.allow_external_traffic")
	case dns.Endpoint == "":
		return nil, fmt.Errorf("no name is reported for the DNS endpoint; the status is %s", check.Quote(c.Status))
	case !check.IsDomain(dns.Endpoint):
		return nil, fmt.Errorf("the DNS endpoint %s is not a host name", check.Quote(dns.Endpoint))
	}
	return &kubeServer{Server: "https://" + dns.Endpoint}, nil
}

// The parts of Kubernetes' file format that are needed here.

type kubeconfig struct {
	APIVersion     string      `json:"apiVersion"`
	Kind           string      `json:"kind"`
	CurrentContext string      `json:"current-context"`
	Clusters       []kubeEntry `json:"clusters"`
	Users          []kubeEntry `json:"users"`
	Contexts       []kubeEntry `json:"contexts"`
}

type kubeEntry struct {
	Name    string       `json:"name"`
	Cluster *kubeServer  `json:"cluster,omitzero"`
	User    *kubeUser    `json:"user,omitzero"`
	Context *kubeContext `json:"context,omitzero"`
}

type kubeServer struct {
	Server                   string `json:"server"`
	CertificateAuthorityData string `json:"certificate-authority-data,omitzero"`
}

type kubeContext struct {
	Cluster string `json:"cluster"`
	User    string `json:"user"`
}

type kubeUser struct {
	Token string    `json:"token,omitzero"`
	Exec  *kubeExec `json:"exec,omitzero"`
}

type kubeExec struct {
	APIVersion         string `json:"apiVersion"`
	Command            string `json:"command"`
	InstallHint        string `json:"installHint"`
	ProvideClusterInfo bool   `json:"provideClusterInfo"`
}
