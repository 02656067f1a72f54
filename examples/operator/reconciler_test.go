package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
	"github.com/gcpspec/gcpspec/spectest"
)

func TestTheLifeOfACluster(t *testing.T) {
	w := newWorld(t)
	w.resync = 5 * tick
	w.start()
	w.create()
	w.await("UpToDate")
	w.awaitEvent("Creating", fullName)
	assert.Equal(t, []string{"POST clusters"}, w.writes())
	assert.Equal(t, map[string]string{"team": "shop", ownerLabel: string(w.object.UID)}, w.live().ResourceLabels)
	assert.NotEmpty(t, w.object.Status.Endpoint)
	assert.Empty(t, w.object.Status.Operation)

	// At rest, nothing is written on either side.
	version := w.object.ResourceVersion
	w.awaitSeveralSteps()
	w.await("UpToDate")
	assert.Equal(t, version, w.object.ResourceVersion)
	assert.Len(t, w.writes(), 1)

	w.edit(`{"release_channel": {"channel": "RAPID"}}`)
	w.await("UpToDate")
	w.awaitEvent("Updating", `release_channel.channel: "REGULAR" -> "RAPID"`)
	assert.EqualValues(t, "RAPID", w.live().ReleaseChannel.Channel)

	require.NoError(t, w.fake.Patch(config.Container, fullName, `{"resourceLabels": {"team": "drifted", "theirs": "x"}}`))
	w.awaitEvent("Updating", `"drifted" -> "shop"`)
	w.edit(`{"resource_labels": null}`)
	w.await("UpToDate")
	assert.Equal(t, map[string]string{"theirs": "x", ownerLabel: string(w.object.UID)}, w.live().ResourceLabels)

	w.fake.ResetRequests()
	w.delete()
	assert.Contains(t, w.await("DeletionProtected"), "deletion_protection")
	assert.Empty(t, w.writes())
	w.edit(`{"deletion_protection": false}`)
	w.awaitGone()
	_, err := gcpspec.Get(t.Context(), w.google, &w.object.Spec)
	assert.ErrorIs(t, err, gcpspec.ErrNotFound)
}

func TestOneDeleteForOneDeletion(t *testing.T) {
	w := readyWorld(t)
	w.edit(`{"deletion_protection": false}`)
	release := w.fake.HoldOperations()
	w.delete()
	w.await("InProgress")
	w.awaitSeveralSteps()
	w.stop()
	w.start()
	w.awaitSeveralSteps()
	w.await("InProgress")
	release()
	w.awaitGone()
	assert.Equal(t, []string{"DELETE clusters/web"}, w.writes())
}

func TestAStrangersClusterIsNeitherAdoptedNorDeleted(t *testing.T) {
	for name, opts := range map[string][]gcpspec.Option{"no owner": nil, "another owner": {gcpspec.OwnedBy(ownerLabel, "other")}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.object.Spec.DeletionProtection = new(false)
			_, err := gcpspec.Apply(t.Context(), w.google, &w.object.Spec, opts...)
			require.NoError(t, err)
			w.fake.ResetRequests()
			w.start()
			w.create()
			assert.Contains(t, w.await("NotOwned"), ownerLabel)
			assert.Empty(t, w.object.Status.Endpoint)
			assert.Empty(t, w.object.Status.Applied)
			w.delete()
			w.awaitGone()
			assert.Empty(t, w.writes())
		})
	}
}

func TestAnAbandonedClusterStays(t *testing.T) {
	w := readyWorld(t)
	w.edit(`{"deletion_policy": "ABANDON"}`)
	w.delete()
	w.awaitGone()
	assert.Empty(t, w.writes())
}

func TestAnInvalidSpecIsReportedAndCanBeDeleted(t *testing.T) {
	w := newWorld(t)
	w.object.Spec.Name = "Web_1"
	w.object.Spec.NodeLocations = make([]string, 600) // for more problems than a condition or an event can hold
	for i := range w.object.Spec.NodeLocations {
		w.object.Spec.NodeLocations[i] = fmt.Sprint(strings.Repeat("é", 20), i)
	}
	w.start()
	w.create()
	assert.Contains(t, w.await("Invalid"), "Web_1")
	w.awaitEvent("Invalid", "…")
	w.delete()
	w.awaitGone()
	assert.Empty(t, w.fake.Requests())
}

func TestAFailedOperationIsReportedAfterARestart(t *testing.T) {
	w := readyWorld(t)
	w.fake.FailNextOperation("out of quota")
	release := w.fake.HoldOperations()
	w.edit(`{"release_channel": {"channel": "RAPID"}}`)
	w.await("InProgress")
	w.stop()
	release()
	w.start()
	assert.Contains(t, w.await("OperationFailed"), "out of quota")
	assert.Len(t, w.writes(), 1)
}

func TestFaultsAtGooglePass(t *testing.T) {
	w := newWorld(t)
	w.fake.FailNext(http.StatusForbidden)
	w.fake.DropNextReply(spectest.OnMethod(http.MethodPost))
	w.start()
	w.create()
	w.await("UpToDate")
	w.awaitEvent("Error", "403")
	assert.Equal(t, []string{"POST clusters"}, w.writes())
}

func TestASpecThatWasHalfAppliedLeavesNothingBehind(t *testing.T) {
	w := readyWorld(t)
	release := w.fake.HoldOperations()
	w.edit(`{"resource_labels": {"brief": "x"}}`)
	w.await("InProgress")
	w.edit(`{"resource_labels": null}`)
	w.await("InProgress")
	release()
	w.await("UpToDate")
	assert.Equal(t, map[string]string{ownerLabel: string(w.object.UID)}, w.live().ResourceLabels)
	assert.Len(t, w.object.Status.Applied, 1)
}

func TestARefusedSpecRemovesNothing(t *testing.T) {
	w := readyWorld(t)
	require.NoError(t, w.fake.Patch(config.Container, fullName, `{"resourceLabels": {"theirs": "x"}}`))
	w.edit(`{"description": "takes a replacement", "resource_labels": {"theirs": "x"}}`)
	w.await("NeedsApproval")
	w.edit(`{"description": null, "resource_labels": {"theirs": null}}`)
	w.await("UpToDate")
	assert.Nil(t, w.object.Status.Proposal)
	assert.Empty(t, w.writes())
}

func TestASettingThatCannotBeRemovedIsAnnounced(t *testing.T) {
	w := readyWorld(t)
	w.edit(`{"node_pools": [{"name": "general", "autoscaling": {"min_node_count": 1, "max_node_count": 5}}]}`)
	w.await("UpToDate")
	w.awaitEvent("SettingsKept", "machine_type")
}

func TestAnApprovalCoversOnePlan(t *testing.T) {
	w := readyWorld(t)
	w.edit(`{"node_pools": [{"name": "second", "node_count": 1}]}`)
	assert.Contains(t, w.await("NeedsApproval"), `deletes node_pools["general"]`)
	assert.Empty(t, w.writes())
	w.approve(w.object.Status.Proposal.ID)
	w.await("UpToDate")
	assert.Equal(t, []string{"POST clusters/web/nodePools", "DELETE clusters/web/nodePools/general"}, w.writes())
	assert.Nil(t, w.object.Status.Proposal)

	// The annotation is still there. A restart has the operator look at it and the new proposal together.
	w.fake.ResetRequests()
	w.edit(`{"description": "new", "deletion_protection": false}`)
	assert.Contains(t, w.await("NeedsApproval"), "forces replacement")
	w.stop()
	w.resync = tick
	w.start()
	w.awaitSeveralSteps()
	assert.Empty(t, w.writes())

	// An approved replacement outlasts a restart.
	release := w.fake.HoldOperations()
	w.approve(w.object.Status.Proposal.ID)
	w.await("InProgress")
	w.stop()
	release()
	w.start()
	w.await("UpToDate")
	assert.Equal(t, []string{"DELETE clusters/web", "POST clusters"}, w.writes())
	assert.Equal(t, "new", w.live().Description)
}

func TestAnApprovalLapsesWhenMoreWouldBeDeleted(t *testing.T) {
	w := readyWorld(t)
	w.edit(`{"node_pools": [{"name": "second", "node_count": 1}]}`)
	w.await("NeedsApproval")
	shown := w.object.Status.Proposal.ID
	w.stop()
	w.approve(shown)
	w.edit(`{"description": "new", "deletion_protection": false}`)
	w.start()
	w.awaitEvent("ApprovalLapsed", "stale")
	w.until(func(c *assert.CollectT, object *v1alpha1.GKECluster) {
		require.NotNil(c, object.Status.Proposal)
		assert.NotEqual(c, shown, object.Status.Proposal.ID)
	})
	assert.Empty(t, w.writes())
}

func TestAnObjectCannotComeToNameAnotherCluster(t *testing.T) {
	w := newWorld(t)
	w.create()
	for _, field := range []string{"name", "project", "location"} {
		assert.ErrorContains(t, w.patch(`{"spec": {"`+field+`": "other"}}`), "cannot be changed")
		assert.ErrorContains(t, w.patch(`{"spec": {"`+field+`": null}}`), "spec."+field+": Required")
	}
}
