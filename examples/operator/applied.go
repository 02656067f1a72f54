package main

import (
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
)

// A setting that leaves the spec is removed by giving Previous the spec that had it. One such spec is not
// enough: an edit can come while the last one is half applied, and both may then have left settings
// behind. So the status queues each spec that was acted on, and keeps it until a step that had it as
// Previous is done.

func oldestApplied(object *v1alpha1.GKECluster) *container.Cluster {
	if len(object.Status.Applied) == 0 {
		return nil
	}
	return object.Status.Applied[0].Spec
}

// noteApplied queues the spec, unless the step refused it. A refused spec has set nothing, so
// whatever matches it at Google is somebody else's.
func noteApplied(object *v1alpha1.GKECluster, step clusterStep) {
	applied := object.Status.Applied
	isQueued := len(applied) > 0 && applied[len(applied)-1].Generation == object.Generation
	if step.Plan != nil && len(step.Plan.Blockers) == 0 && !isQueued {
		object.Status.Applied = append(applied, v1alpha1.AppliedSpec{Generation: object.Generation, Spec: object.Spec.DeepCopy()})
	}
}

// retireOldestApplied follows a step that is done, and reports whether another earlier spec is left.
func retireOldestApplied(object *v1alpha1.GKECluster) (more bool) {
	if len(object.Status.Applied) > 1 {
		object.Status.Applied = object.Status.Applied[1:]
	}
	return len(object.Status.Applied) > 1
}
