package main

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
	"github.com/gcpspec/gcpspec/spectest"
)

const (
	tick     = 10 * time.Millisecond
	fullName = "projects/demo-project/locations/us-central1/clusters/web"
)

// world is the operator between a real API server and a fake Google, with sample.yaml as its object.
type world struct {
	*testing.T
	kube   *controlPlane
	fake   *spectest.Server
	google *gcpspec.Client // somebody else's
	object *v1alpha1.GKECluster
	resync time.Duration
	stop   func()
}

// newWorld neither starts the operator nor creates the object. Unless a test shortens resync, only
// an event or a step's own requeue moves the operator.
func newWorld(t *testing.T) *world {
	w := &world{T: t, kube: kubernetes(t), fake: spectest.NewServer(t), object: readYAML[v1alpha1.GKECluster](t, "sample.yaml"), resync: time.Hour}
	var err error
	w.google, err = gcpspec.NewClient(t.Context(), w.fake.Config())
	require.NoError(t, err)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	require.NoError(t, w.kube.admin.Create(t.Context(), namespace))
	w.object.Namespace = namespace.Name
	t.Cleanup(func() {
		// The next test's operator must not find this object.
		ctx := context.WithoutCancel(t.Context())
		release := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))
		assert.NoError(t, client.IgnoreNotFound(w.kube.admin.Patch(ctx, w.object, release)))
		assert.NoError(t, client.IgnoreNotFound(w.kube.admin.Delete(ctx, w.object)))
		assert.NoError(t, w.google.Close())
	})
	return w
}

// readyWorld has the operator running and the cluster made.
func readyWorld(t *testing.T) *world {
	w := newWorld(t)
	w.start()
	w.create()
	w.await("UpToDate")
	w.fake.ResetRequests()
	return w
}

func (w *world) start() {
	ctx, cancel := context.WithCancel(w.Context())
	ended := make(chan error)
	go func() { ended <- run(ctx, w.kube.operator, w.fake.Config(config.WithPollInterval(tick)), w.resync) }()
	w.stop = sync.OnceFunc(func() {
		cancel()
		assert.NoError(w, <-ended)
	})
	w.Cleanup(w.stop)
}

func (w *world) create() { require.NoError(w, w.kube.admin.Create(w.Context(), w.object)) }
func (w *world) delete() { require.NoError(w, w.kube.admin.Delete(w.Context(), w.object)) }

func (w *world) patch(text string) error {
	return w.kube.admin.Patch(w.Context(), w.object.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(text)))
}

func (w *world) edit(spec string) { require.NoError(w, w.patch(`{"spec": `+spec+`}`)) }

func (w *world) approve(id string) {
	require.NoError(w, w.patch(`{"metadata": {"annotations": {"`+v1alpha1.ApproveAnnotation+`": "`+id+`"}}}`))
}

// until reads the object again and again, until it passes the check.
func (w *world) until(check func(*assert.CollectT, *v1alpha1.GKECluster)) {
	w.Helper()
	var object *v1alpha1.GKECluster
	require.EventuallyWithT(w, func(c *assert.CollectT) {
		object = &v1alpha1.GKECluster{}
		require.NoError(c, w.kube.admin.Get(w.Context(), client.ObjectKeyFromObject(w.object), object))
		check(c, object)
	}, patience, tick)
	w.object = object
}

// await waits until the operator gives that reason for the current spec, and returns its message.
func (w *world) await(reason string) string {
	w.Helper()
	w.until(func(c *assert.CollectT, object *v1alpha1.GKECluster) {
		ready := meta.FindStatusCondition(object.Status.Conditions, v1alpha1.Ready)
		require.NotNil(c, ready)
		assert.Equal(c, reason, ready.Reason, ready.Message)
		assert.Equal(c, object.Generation, ready.ObservedGeneration)
		assert.Equal(c, reason == "UpToDate", ready.Status == metav1.ConditionTrue)
	})
	return meta.FindStatusCondition(w.object.Status.Conditions, v1alpha1.Ready).Message
}

func (w *world) awaitGone() {
	w.Helper()
	require.EventuallyWithT(w, func(c *assert.CollectT) {
		object := &v1alpha1.GKECluster{}
		err := w.kube.admin.Get(w.Context(), client.ObjectKeyFromObject(w.object), object)
		assert.True(c, apierrors.IsNotFound(err), "%v %v", err, object.Status.Conditions)
	}, patience, tick)
}

func (w *world) awaitEvent(reason, text string) {
	w.Helper()
	require.EventuallyWithT(w, func(c *assert.CollectT) {
		var list eventsv1.EventList
		require.NoError(c, w.kube.admin.List(w.Context(), &list, client.InNamespace(w.object.Namespace)))
		var notes []string
		for _, event := range list.Items {
			if event.Reason == reason {
				notes = append(notes, event.Note)
			}
		}
		assert.Contains(c, strings.Join(notes, "\n"), text)
	}, patience, tick)
}

// awaitSeveralSteps gives the operator its chance to do what a test then shows that it did not.
func (w *world) awaitSeveralSteps() {
	w.Helper()
	goal := len(w.fake.Requests()) + 10
	require.Eventually(w, func() bool { return len(w.fake.Requests()) >= goal }, patience, tick)
}

func (w *world) live() *container.Cluster {
	w.Helper()
	live, err := gcpspec.Get(w.Context(), w.google, &w.object.Spec)
	require.NoError(w, err)
	return live
}

// writes lists Google's writes as "METHOD path", with the path from the location on.
func (w *world) writes() []string {
	var writes []string
	for _, request := range slices.DeleteFunc(w.fake.Requests(), func(r spectest.Request) bool { return r.Method == http.MethodGet }) {
		_, path, _ := strings.Cut(request.URL.Path, "/locations/us-central1/")
		writes = append(writes, request.Method+" "+path)
	}
	return writes
}
