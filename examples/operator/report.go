package main

import (
	"cmp"
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
)

// The API server refuses longer texts, in bytes.
const (
	longestEventNote        = 1024
	longestConditionMessage = 32768
)

var actionReasons = map[gcpspec.Action]string{
	gcpspec.ActionCreate:  "Creating",
	gcpspec.ActionUpdate:  "Updating",
	gcpspec.ActionReplace: "Replacing",
	gcpspec.ActionDelete:  "Deleting",
}

// noteOperation remembers the operation under way, and announces one that this step began.
func (r *reconciler) noteOperation(object *v1alpha1.GKECluster, step clusterStep) {
	if step.Plan != nil && step.Operation != "" {
		r.emit(object, corev1.EventTypeNormal, cmp.Or(actionReasons[step.Plan.Action], "Updating"), step.Plan.String())
	}
	object.Status.Operation = step.Operation
}

func (r *reconciler) reportProgress(object *v1alpha1.GKECluster, step clusterStep) ctrl.Result {
	if step.Obstacle != nil {
		setReady(object, metav1.ConditionUnknown, "Waiting", step.Obstacle.Error())
	} else {
		setReady(object, metav1.ConditionFalse, "InProgress", "Google is changing the cluster; the events say how.")
	}
	return ctrl.Result{RequeueAfter: step.RetryAfter}
}

// reportFailure waits for an edit or the next resync if it knows the failure. It returns any other, for
// controller-runtime to log and retry with backoff.
func (r *reconciler) reportFailure(object *v1alpha1.GKECluster, err error) (ctrl.Result, error) {
	reason, known := reasonFor(err)
	r.reportStop(object, reason, err.Error())
	if !known {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: r.resync}, nil
}

func (r *reconciler) reportStop(object *v1alpha1.GKECluster, reason, message string) {
	if setReady(object, metav1.ConditionFalse, reason, message) {
		r.emit(object, corev1.EventTypeWarning, reason, message)
	}
}

func reasonFor(err error) (reason string, known bool) {
	_, operationFailed := errors.AsType[*gcpspec.OperationError](err)
	switch {
	case isInvalid(err):
		return "Invalid", true
	case errors.Is(err, gcpspec.ErrNotOwned):
		return "NotOwned", true
	case errors.Is(err, gcpspec.ErrDeletionProtected):
		return "DeletionProtected", true
	case errors.Is(err, gcpspec.ErrNotConverged):
		return "NotConverged", true
	case errors.Is(err, gcpspec.ErrUnhealthy):
		return "Unhealthy", true
	case operationFailed:
		// Backoff would not slow this down: each try begins with a step that succeeds, which resets it.
		return "OperationFailed", true
	}
	return "Error", false
}

func isInvalid(err error) bool {
	_, invalid := errors.AsType[gcpspec.FieldErrors](err)
	return invalid
}

func setReady(object *v1alpha1.GKECluster, status metav1.ConditionStatus, reason, message string) (changed bool) {
	return meta.SetStatusCondition(&object.Status.Conditions, metav1.Condition{
		Type: v1alpha1.Ready, Status: status, Reason: reason, Message: shorten(message, longestConditionMessage), ObservedGeneration: object.Generation,
	})
}

func (r *reconciler) emit(object *v1alpha1.GKECluster, eventType, reason, note string) {
	r.events.Eventf(object, nil, eventType, reason, "Reconcile", "%s", shorten(note, longestEventNote))
}

func shorten(text string, limit int) string {
	const ellipsis = "…"
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(ellipsis)], "") + ellipsis
}
