package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
)

const (
	finalizer = v1alpha1.Group + "/cluster"
	// ownerLabel is on the GKE cluster, and holds the UID of the object that manages it.
	ownerLabel = "gcpspec-owner"
	// atOnce is the shortest RequeueAfter, since zero means never.
	atOnce = time.Nanosecond
)

type clusterStep = gcpspec.Step[*container.Cluster]

type reconciler struct {
	kube   client.Client
	events events.EventRecorder
	google *gcpspec.Client
	resync time.Duration
}

// Reconcile makes at most one write to Google, and records the outcome in the object's status.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	object := &v1alpha1.GKECluster{}
	if err := r.kube.Get(ctx, request.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !object.DeletionTimestamp.IsZero() {
		return r.finalize(ctx, object)
	}
	if err := r.editFinalizers(ctx, object, controllerutil.AddFinalizer); err != nil {
		return ctrl.Result{}, err
	}
	before := object.DeepCopy()
	result, err := r.apply(ctx, object)
	return r.save(ctx, before, object, result, err)
}

func (r *reconciler) apply(ctx context.Context, object *v1alpha1.GKECluster) (ctrl.Result, error) {
	consent, err := consentOf(object)
	if err != nil {
		return r.reportFailure(object, err)
	}
	opts := append(optionsFor(object), gcpspec.Previous(oldestApplied(object)))
	step, err := gcpspec.Reconcile(ctx, r.google, &object.Spec, append(opts, consent...)...)
	r.noteOperation(object, step)
	noteApplied(object, step)
	if err := noteProposal(object, step, err); err != nil {
		return r.reportFailure(object, err)
	}
	switch {
	case errors.Is(err, gcpspec.ErrReplaceRequired):
		r.reportStop(object, "NeedsApproval", fmt.Sprintf("To approve this plan, set the annotation %s=%s\n%s",
			v1alpha1.ApproveAnnotation, object.Status.Proposal.ID, step.Plan))
		return ctrl.Result{RequeueAfter: r.resync}, nil
	case errors.Is(err, gcpspec.ErrPlanStale):
		r.emit(object, corev1.EventTypeWarning, "ApprovalLapsed", err.Error())
		return ctrl.Result{RequeueAfter: step.RetryAfter}, nil
	case err != nil:
		return r.reportFailure(object, err)
	case !step.Done:
		return r.reportProgress(object, step), nil
	}
	if kept := step.Plan.Warnings; len(kept) > 0 {
		r.emit(object, corev1.EventTypeWarning, "SettingsKept", kept.Error())
	}
	if more := retireOldestApplied(object); more {
		return ctrl.Result{RequeueAfter: atOnce}, nil
	}
	object.Status.Endpoint = step.Live.Endpoint
	if setReady(object, metav1.ConditionTrue, "UpToDate", "The cluster matches the spec.") {
		r.emit(object, corev1.EventTypeNormal, "UpToDate", "The cluster matches the spec.")
	}
	return ctrl.Result{RequeueAfter: r.resync}, nil
}

func (r *reconciler) finalize(ctx context.Context, object *v1alpha1.GKECluster) (ctrl.Result, error) {
	if !controllerutil.ContainsFinalizer(object, finalizer) {
		return ctrl.Result{}, nil
	}
	step, err := gcpspec.ReconcileDelete(ctx, r.google, &object.Spec, optionsFor(object)...)
	// A stranger's cluster is not ours to delete, and a spec with a malformed name never had one.
	neverMade := isInvalid(err) && len(object.Status.Applied) == 0
	if step.Done || errors.Is(err, gcpspec.ErrNotOwned) || neverMade {
		return ctrl.Result{}, client.IgnoreNotFound(r.editFinalizers(ctx, object, controllerutil.RemoveFinalizer))
	}
	before := object.DeepCopy()
	r.noteOperation(object, step)
	if err != nil {
		result, err := r.reportFailure(object, err)
		return r.save(ctx, before, object, result, err)
	}
	return r.save(ctx, before, object, r.reportProgress(object, step), nil)
}

func optionsFor(object *v1alpha1.GKECluster) []gcpspec.Option {
	return []gcpspec.Option{gcpspec.OwnedBy(ownerLabel, string(object.UID)), gcpspec.AfterOperation(object.Status.Operation)}
}

func (r *reconciler) editFinalizers(ctx context.Context, object *v1alpha1.GKECluster, edit func(client.Object, string) bool) error {
	before := object.DeepCopy()
	if changed := edit(object, finalizer); !changed {
		return nil
	}
	return r.kube.Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

// save writes the status, and passes on the outcome of the step. It takes no lock: what was sent to
// Google has to be recorded even if the spec has been edited meanwhile.
func (r *reconciler) save(ctx context.Context, before, object *v1alpha1.GKECluster, result ctrl.Result, failure error) (ctrl.Result, error) {
	if equality.Semantic.DeepEqual(before.Status, object.Status) {
		return result, failure
	}
	if err := r.kube.Status().Patch(ctx, object, client.MergeFrom(before)); err != nil {
		return ctrl.Result{}, errors.Join(failure, client.IgnoreNotFound(err))
	}
	return result, failure
}
