package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
)

// A plan that deletes the cluster or a pool is saved in the status under an id, and waits for an annotation
// with that id. It then goes to Expect, which allows the deletes that it shows and no others. So an
// annotation that is left behind approves nothing else.

func isApproved(object *v1alpha1.GKECluster) bool {
	proposal := object.Status.Proposal
	return proposal != nil && object.Annotations[v1alpha1.ApproveAnnotation] == proposal.ID
}

func consentOf(object *v1alpha1.GKECluster) ([]gcpspec.Option, error) {
	if !isApproved(object) {
		return nil, nil
	}
	var plan gcpspec.Plan
	if err := json.Unmarshal([]byte(object.Status.Proposal.Plan), &plan); err != nil {
		return nil, fmt.Errorf("status.proposal.plan: %w", err)
	}
	return []gcpspec.Option{gcpspec.Expect(&plan)}, nil
}

// noteProposal saves a plan that needs approval, and drops one that is carried out or overtaken.
func noteProposal(object *v1alpha1.GKECluster, step clusterStep, failure error) error {
	switch {
	case errors.Is(failure, gcpspec.ErrReplaceRequired):
		plan, err := json.Marshal(step.Plan)
		if err != nil {
			return err
		}
		sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", object.UID, object.Generation, plan))
		object.Status.Proposal = &v1alpha1.Proposal{ID: hex.EncodeToString(sum[:8]), Plan: string(plan)}
	case step.Done, errors.Is(failure, gcpspec.ErrPlanStale), step.Plan != nil && !isApproved(object):
		object.Status.Proposal = nil
	}
	return nil
}
