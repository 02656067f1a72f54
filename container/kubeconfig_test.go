package container_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func clusterWithEndpoints() *container.Cluster {
	return &container.Cluster{
		Name: "shop", Project: "demo-project", Location: "us-central1", SelfLink: "read", Endpoint: "203.0.113.7",
		MasterAuth:           &container.MasterAuth{ClusterCACertificate: "Q0E=", ClientKey: config.NewSecret("key")},
		PrivateClusterConfig: &container.PrivateClusterConfig{PublicEndpoint: "203.0.113.7", PrivateEndpoint: "10.0.0.2"},
		ControlPlaneEndpointsConfig: &container.ControlPlaneEndpointsConfig{
			DNSEndpointConfig: &container.DNSEndpointConfig{AllowExternalTraffic: new(true), Endpoint: "gke-1.us-central1.gke.goog"},
		},
	}
}

// kubeconfigPart returns, as JSON, the one cluster or user of a kubeconfig.
func kubeconfigPart(t *testing.T, kubeconfig []byte, part string) string {
	t.Helper()
	var file wire.Object
	require.NoError(t, json.Unmarshal(kubeconfig, &file))
	entries := wire.Objects(file, part+"s")
	require.Len(t, entries, 1)
	data, err := json.Marshal(entries[0][part])
	require.NoError(t, err)
	return string(data)
}

func TestKubeconfig(t *testing.T) {
	kubeconfig, err := clusterWithEndpoints().Kubeconfig(container.EndpointDefault)
	require.NoError(t, err)
	const name = `"gke_demo-project_us-central1_shop"`
	assert.JSONEq(t, `{
		"apiVersion": "v1", "kind": "Config", "current-context": `+name+`,
		"clusters": [{"name": `+name+`, "cluster": {"server": "https://203.0.113.7", "certificate-authority-data": "Q0E="}}],
		"contexts": [{"name": `+name+`, "context": {"cluster": `+name+`, "user": `+name+`}}],
		"users": [{"name": `+name+`, "user": {"exec": {
			"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "gke-gcloud-auth-plugin", "provideClusterInfo": true,
			"installHint": "Run: gcloud components install gke-gcloud-auth-plugin"}}}]
	}`, string(kubeconfig))
}

func TestKubeconfigLogins(t *testing.T) {
	for want, opt := range map[string]container.KubeconfigOption{
		`{}`:             container.WithoutAuthPlugin(),
		`{"token":"ya"}`: container.WithBearerToken(config.NewSecret("ya")),
	} {
		kubeconfig, err := clusterWithEndpoints().Kubeconfig(container.EndpointDefault, opt)
		require.NoError(t, err)
		assert.JSONEq(t, want, kubeconfigPart(t, kubeconfig, "user"))
	}
}

func TestKubeconfigEndpoints(t *testing.T) {
	type cluster = container.Cluster
	const (
		public  = `{"server": "https://203.0.113.7", "certificate-authority-data": "Q0E="}`
		private = `{"server": "https://10.0.0.2", "certificate-authority-data": "Q0E="}`
		dns     = `{"server": "https://gke-1.us-central1.gke.goog"}`
	)
	asItIs := func(*cluster) {}
	publicOff := func(c *cluster) { c.PrivateClusterConfig.EnablePrivateEndpoint = new(true) }
	addressesOff := func(c *cluster) {
		c.ControlPlaneEndpointsConfig.IPEndpointsConfig = &container.IPEndpointsConfig{Enabled: new(false)}
	}
	older := func(c *cluster) { c.PrivateClusterConfig, c.ControlPlaneEndpointsConfig = nil, nil }
	for name, tc := range map[string]struct {
		change        func(*cluster)
		endpoint      container.Endpoint
		want, refusal string
	}{
		"public":                    {asItIs, container.EndpointPublic, public, ""},
		"private":                   {asItIs, container.EndpointPrivate, private, ""},
		"DNS":                       {asItIs, container.EndpointDNS, dns, ""},
		"default with public off":   {publicOff, container.EndpointDefault, private, ""},
		"default with IP off":       {addressesOff, container.EndpointDefault, dns, ""},
		"default of older cluster":  {older, container.EndpointDefault, public, ""},
		"public off":                {publicOff, container.EndpointPublic, "", "enable_private_endpoint"},
		"IP off":                    {addressesOff, container.EndpointPrivate, "", "ip_endpoints_config.enabled"},
		"DNS closed":                {older, container.EndpointDNS, "", "allow_external_traffic"},
		"private of older cluster":  {older, container.EndpointPrivate, "", "no address"},
		"unknown endpoint":          {asItIs, "dns", "", `must be PUBLIC, PRIVATE, DNS or empty, got "dns"`},
		"not read":                  {func(c *cluster) { c.SelfLink = "" }, container.EndpointDefault, "", "was read"},
		"no certificate yet":        {func(c *cluster) { c.MasterAuth, c.Status = nil, "PROVISIONING" }, container.EndpointDefault, "", "PROVISIONING"},
		"address that is no IP":     {func(c *cluster) { c.PrivateClusterConfig.PrivateEndpoint = "a@b" }, container.EndpointPrivate, "", "not an IP address"},
		"name that is no host name": {func(c *cluster) { c.ControlPlaneEndpointsConfig.DNSEndpointConfig.Endpoint = "a/b" }, container.EndpointDNS, "", "not a host name"},
		"IPv6": {
			func(c *cluster) { c.PrivateClusterConfig.PrivateEndpoint = "fd20::2" }, container.EndpointPrivate,
			`{"server": "https://[fd20::2]", "certificate-authority-data": "Q0E="}`, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := clusterWithEndpoints()
			tc.change(c)
			kubeconfig, err := c.Kubeconfig(tc.endpoint)
			if tc.refusal != "" {
				require.ErrorContains(t, err, tc.refusal)
				return
			}
			require.NoError(t, err)
			assert.JSONEq(t, tc.want, kubeconfigPart(t, kubeconfig, "cluster"))
		})
	}
}

func TestKubeconfigOfACreatedCluster(t *testing.T) {
	_, client := servicetest.Connect(t)
	live := servicetest.Create(t, client, &container.Cluster{Name: "shop", EnableAutopilot: new(true)})
	kubeconfig, err := live.Kubeconfig(container.EndpointDefault)
	require.NoError(t, err)
	assert.JSONEq(t, `{"server": "https://`+live.Endpoint+`", "certificate-authority-data": "`+live.MasterAuth.ClusterCACertificate+`"}`, kubeconfigPart(t, kubeconfig, "cluster"))

	_, err = live.Kubeconfig(container.EndpointDefault, nil)
	require.Error(t, err)
	_, err = (*container.Cluster)(nil).Kubeconfig(container.EndpointDefault)
	require.Error(t, err)
}
