package main

import (
	"log"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
)

// patience bounds each wait, and allows for a busy machine.
const patience = 90 * time.Second

// controlPlane is a real kube-apiserver and etcd on loopback, which the tests share.
type controlPlane struct {
	environment *envtest.Environment
	admin       client.Client
	// operator has only the rights in deploy/role.yaml.
	operator *rest.Config
}

var (
	startOnce sync.Once
	shared    controlPlane
)

func TestMain(m *testing.M) {
	ctrl.SetLogger(logr.Discard())
	m.Run()
	if shared.environment != nil {
		if err := shared.environment.Stop(); err != nil {
			log.Print(err)
		}
	}
}

// kubernetes skips the test unless both programs are on the PATH.
func kubernetes(t *testing.T) *controlPlane {
	apiServer, err := exec.LookPath("kube-apiserver")
	if err != nil {
		t.Skip(err)
	}
	etcd, err := exec.LookPath("etcd")
	if err != nil {
		t.Skip(err)
	}
	startOnce.Do(func() { shared.start(t, apiServer, etcd) })
	require.NotNil(t, shared.operator, "the control plane did not start")
	return &shared
}

func (c *controlPlane) start(t *testing.T, apiServer, etcd string) {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme)
	require.NoError(t, builder.AddToScheme(scheme))
	c.environment = &envtest.Environment{
		Scheme:                   scheme,
		UseExistingCluster:       new(false),
		ControlPlane:             envtest.ControlPlane{APIServer: &envtest.APIServer{Path: apiServer}, Etcd: &envtest.Etcd{Path: etcd}},
		ControlPlaneStartTimeout: patience,
		CRDInstallOptions:        envtest.CRDInstallOptions{Paths: []string{"deploy"}, ErrorIfPathMissing: true, MaxTime: patience},
	}
	admin, err := c.environment.Start()
	require.NoError(t, err)
	c.admin, err = client.New(admin, client.Options{Scheme: scheme})
	require.NoError(t, err)

	role := readYAML[rbacv1.ClusterRole](t, "deploy/role.yaml")
	require.NoError(t, c.admin.Create(t.Context(), role))
	require.NoError(t, c.admin.Create(t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: role.Name},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: "operator"}},
	}))
	user, err := c.environment.AddUser(envtest.User{Name: "operator"}, admin)
	require.NoError(t, err)
	c.operator = user.Config()
}

func readYAML[T any](t *testing.T, path string) *T {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	value := new(T)
	require.NoError(t, yaml.UnmarshalStrict(text, value))
	return value
}
