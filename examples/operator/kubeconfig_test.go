package main

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authenticationclient "k8s.io/client-go/kubernetes/typed/authentication/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/spectest"
)

func TestClientGoLoadsTheKubeconfig(t *testing.T) {
	google, err := gcpspec.NewClient(t.Context(), spectest.NewServer(t).Config())
	require.NoError(t, err)
	defer google.Close()
	live, err := gcpspec.Apply(t.Context(), google, &container.Cluster{
		Name: "web", Location: "us-central1", EnableAutopilot: new(true),
		ControlPlaneEndpointsConfig: &container.ControlPlaneEndpointsConfig{DNSEndpointConfig: &container.DNSEndpointConfig{AllowExternalTraffic: new(true)}},
	})
	require.NoError(t, err)

	for endpoint, host := range map[container.Endpoint]string{
		container.EndpointDefault: live.Endpoint,
		container.EndpointPrivate: live.PrivateClusterConfig.PrivateEndpoint,
		container.EndpointDNS:     live.ControlPlaneEndpointsConfig.DNSEndpointConfig.Endpoint,
	} {
		text, err := live.Kubeconfig(endpoint)
		require.NoError(t, err)
		loaded, err := clientcmd.RESTConfigFromKubeConfig(text)
		require.NoError(t, err)
		assert.Equal(t, "https://"+host, loaded.Host)
		assert.Equal(t, "gke-gcloud-auth-plugin", loaded.ExecProvider.Command)
		assert.Equal(t, endpoint == container.EndpointDNS, loaded.CAData == nil)
		// This parses the certificate and checks the plugin's settings, and sends nothing.
		_, err = authenticationclient.NewForConfig(loaded)
		assert.NoError(t, err)
	}
}

// The fake reports the test's own API server as the cluster's control plane.
func TestTheKubeconfigLogsIn(t *testing.T) {
	w := newWorld(t)
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.object.Namespace, Name: "caller"}}
	require.NoError(t, w.kube.admin.Create(t.Context(), account))
	issued := &authenticationv1.TokenRequest{}
	require.NoError(t, w.kube.admin.SubResource("token").Create(t.Context(), account, issued))
	cfg, err := config.New(config.WithAccessToken(issued.Status.Token))
	require.NoError(t, err)

	server, err := url.Parse(w.kube.operator.Host)
	require.NoError(t, err)
	_, err = gcpspec.Apply(t.Context(), w.google, &w.object.Spec)
	require.NoError(t, err)
	require.NoError(t, w.fake.Patch(config.Container, fullName, fmt.Sprintf(
		`{"controlPlaneEndpointsConfig": {"ipEndpointsConfig": {"publicEndpoint": %q}}, "masterAuth": {"clusterCaCertificate": %q}}`,
		server.Hostname(), base64.StdEncoding.EncodeToString(w.kube.operator.CAData))))

	for name, c := range map[string]struct {
		login container.KubeconfigOption
		wrap  bool
	}{
		"WrapTransport":   {container.WithoutAuthPlugin(), true},
		"WithBearerToken": {container.WithBearerToken(config.NewSecret(issued.Status.Token)), false},
	} {
		text, err := w.live().Kubeconfig(container.EndpointPublic, c.login)
		require.NoError(t, err, name)
		loaded, err := clientcmd.RESTConfigFromKubeConfig(text)
		require.NoError(t, err, name)
		require.Equal(t, "https://"+server.Hostname(), loaded.Host)
		loaded.Host += ":" + server.Port() // GKE listens on 443, which a test cannot.
		if c.wrap {
			loaded.Wrap(cfg.WrapTransport)
		}
		caller, err := authenticationclient.NewForConfig(loaded)
		require.NoError(t, err, name)
		review, err := caller.SelfSubjectReviews().Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
		require.NoError(t, err, name)
		assert.Equal(t, "system:serviceaccount:"+account.Namespace+":caller", review.Status.UserInfo.Username, name)
	}
}
