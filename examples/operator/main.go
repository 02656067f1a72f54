// Operator is a Kubernetes operator for GKE clusters. It finds Kubernetes as kubectl does, and Google
// through [config.FromEnv]. Run one copy at a time.
package main

import (
	"context"
	"flag"
	"log/slog"
	"os"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
)

//go:generate go tool controller-gen object crd rbac:roleName=gcpspec-operator paths=./... output:crd:dir=deploy output:rbac:dir=deploy
//go:generate go run ./addschema deploy/gcpspec.example.com_gkeclusters.yaml

// +kubebuilder:rbac:groups=gcpspec.example.com,resources=gkeclusters,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=gcpspec.example.com,resources=gkeclusters/status,verbs=patch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

func main() {
	resync := flag.Duration("resync", 5*time.Minute, "how often to check a cluster for drift, or to try again after a failure")
	flag.Parse()
	if *resync <= 0 {
		slog.Error("-resync must be positive")
		os.Exit(2)
	}
	ctrl.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))
	cfg, err := config.FromEnv()
	if err == nil {
		err = run(ctrl.SetupSignalHandler(), ctrl.GetConfigOrDie(), cfg, *resync)
	}
	if err != nil {
		slog.Error("the operator has stopped", "error", err)
		os.Exit(1)
	}
}

// run reconciles until the context ends.
func run(ctx context.Context, kube *rest.Config, cfg *config.Config, resync time.Duration) error {
	// One client serves every step, since it remembers what it has sent for each cluster.
	google, err := gcpspec.NewClient(ctx, cfg)
	if err != nil {
		return err
	}
	defer google.Close()

	scheme := runtime.NewScheme()
	if err := v1alpha1.AddToScheme(scheme); err != nil {
		return err
	}
	manager, err := ctrl.NewManager(kube, ctrl.Options{
		Scheme:  scheme,
		Metrics: metricsserver.Options{BindAddress: "0"},
		// A step builds on the status that the last one wrote, which a cache may not have yet.
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&v1alpha1.GKECluster{}}}},
	})
	if err != nil {
		return err
	}
	err = ctrl.NewControllerManagedBy(manager).
		For(&v1alpha1.GKECluster{}).
		// Our own writes to the status must not cut a pause short.
		WithEventFilter(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})).
		WithOptions(controller.Options{MaxConcurrentReconciles: 4, SkipNameValidation: new(true)}).
		Complete(&reconciler{kube: manager.GetClient(), events: manager.GetEventRecorder("gcpspec-operator"), google: google, resync: resync})
	if err != nil {
		return err
	}
	return manager.Start(ctx)
}
