package suite

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/googleapis/gax-go/v2/apierror"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

var onPost = spectest.OnMethod(http.MethodPost)

func isGKE(r gcpspec.Resource) bool {
	return strings.HasPrefix(r.ResourceKind().String(), "container.")
}

func TestTransientFailuresAreRetriedWithOneRequestID(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		for _, status := range []int{429, 500, 502, 503, 504} {
			srv.FailNext(status, onPost)
		}
		_, err := gcpspec.Create(t.Context(), client, r)
		require.NoError(t, err)

		ids := map[string]bool{}
		for _, request := range writes(srv) {
			ids[request.URL.Query().Get("requestId")] = true
		}
		assert.Len(t, writes(srv), 6)
		assert.Len(t, ids, 1)
		assert.Equal(t, isGKE(r), ids[""], "only GKE has no request ids")
	})
}

func TestLostRepliesAreResolved(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		srv.DropNextReply(onPost)
		_, err := gcpspec.Create(t.Context(), client, r)
		require.NoError(t, err)
		if isGKE(r) {
			assert.Len(t, writes(srv), 1, "a read should have shown that the create had worked")
		}

		// The same fault must not make an older resource pass for a new one.
		srv.FailNext(503, onPost)
		_, err = gcpspec.Create(t.Context(), client, r)
		require.ErrorIs(t, err, gcpspec.ErrAlreadyExists)

		srv.DropNextReply(spectest.OnMethod(http.MethodDelete))
		require.NoError(t, gcpspec.Delete(t.Context(), client, r))
		_, err = gcpspec.Get(t.Context(), client, r)
		require.ErrorIs(t, err, gcpspec.ErrNotFound)
	})
}

func TestAnUpdateIsRetriedWithOneRequestID(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, healthCheck("h"))
	srv.ResetRequests()
	srv.FailNext(503, spectest.OnMethod(http.MethodPut), spectest.Times(2))
	mustApply(t, client, with(t, healthCheck("h"), `{"timeout_sec": 2}`))
	sent := writes(srv)
	require.Len(t, sent, 3)
	assert.Equal(t, sent[0].URL.Query().Get("requestId"), sent[2].URL.Query().Get("requestId"))
}

func TestTheResizeAfterAutoscalingSurvivesALostReply(t *testing.T) {
	srv, client := connectWithParents(t)
	mustApply(t, client, with(t, gkePool("p"), `{"autoscaling": {"max_node_count": 9}}`))
	srv.ResetRequests()
	fixed := with(t, gkePool("p"), `{"autoscaling": {}}`)
	plan := mustPlan(t, client, fixed)
	require.Len(t, plan.Calls, 2)
	srv.DropNextReply(onPost)
	mustApply(t, client, fixed)
	requireSent(t, srv, plan)
}

func TestACallAfterTheCreateIsNotRepeated(t *testing.T) {
	srv, client := servicetest.Connect(t)
	want := with(t, gkeCluster("c"), `{"ip_allocation_policy": {"additional_pod_ranges_config": {"pod_range_names": ["more"]}}}`)
	srv.DropNextReply(spectest.OnMethod(http.MethodPut))
	mustApply(t, client, want)
	assert.Len(t, writes(srv), 2)

	srv.FailNext(503, spectest.OnMethod(http.MethodPut))
	want.Name = "other"
	mustApply(t, client, want)
	requireSettled(t, client, want)
}

func TestAPrivateEndpointThatTheCreateIgnoredIsSet(t *testing.T) {
	srv, client := servicetest.Connect(t)
	want := with(t, gkeCluster("c"), `{"private_cluster_config": {"enable_private_endpoint": true}, "master_authorized_networks_config": {}}`)
	ignore := sync.OnceFunc(func() {
		drift(t, srv, want, `{"controlPlaneEndpointsConfig": {"ipEndpointsConfig": {"enablePublicEndpoint": true}}}`)
	})
	live, err := gcpspec.Create(t.Context(), client, want, gcpspec.WithProgress(func(gcpspec.Progress) { ignore() }))
	require.NoError(t, err)
	assert.Len(t, writes(srv), 2)
	assert.True(t, *live.PrivateClusterConfig.EnablePrivateEndpoint)
}

func TestApplyReportsTheEndOfAnEarlierOperation(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		srv.FailNextOperation("no machines")
		ctx, progress := cancelAtOperation(t, 1)
		_, err := gcpspec.Apply(ctx, client, r, progress)
		var stopped *gcpspec.OperationError
		require.ErrorAs(t, err, &stopped)
		require.True(t, stopped.Running)

		_, err = gcpspec.Apply(t.Context(), client, r, gcpspec.AfterOperation(stopped.Operation))
		require.ErrorContains(t, err, "no machines")
		if !isGKE(r) {
			mustApply(t, client, r, gcpspec.AfterOperation(stopped.Operation+"-forgotten"))
		}
	})
}

func TestAVPNConnectionInErrorIsNoSuccess(t *testing.T) {
	srv, client := connectWithParents(t)
	vpn := &edgecontainer.VPNConnection{Name: "v", Project: project, Location: region, Cluster: "projects/demo-project/locations/us-central1/clusters/" + parent}
	mustApply(t, client, vpn)
	drift(t, srv, vpn, `{"details": {"state": "STATE_ERROR", "error": "no route"}}`)
	_, err := gcpspec.Apply(t.Context(), client, vpn)
	require.ErrorIs(t, err, gcpspec.ErrUnhealthy)
	require.ErrorContains(t, err, "no route")
}

func TestRetriesEnd(t *testing.T) {
	srv, client := servicetest.Connect(t)
	srv.FailNext(400, onPost)
	_, err := gcpspec.Create(t.Context(), client, healthCheck("web"))
	require.Error(t, err)
	assert.Len(t, srv.Requests(), 1, "a refusal is not retried")

	srv.ResetRequests()
	srv.FailNext(503, spectest.Times(10))
	_, err = gcpspec.Apply(t.Context(), client, healthCheck("web"))
	require.ErrorContains(t, err, "503")
	assert.Len(t, srv.Requests(), 10)

	srv.ResetRequests()
	srv.FailNext(429, spectest.RetryAfter(time.Hour))
	_, err = gcpspec.Get(t.Context(), client, healthCheck("web"))
	require.ErrorIs(t, err, context.DeadlineExceeded)
	require.ErrorContains(t, err, "Retry-After of 1h")
	assert.Len(t, srv.Requests(), 1, "Google asked for a pause beyond the deadline")

	srv.FailNext(429, spectest.RetryAfter(time.Hour))
	step, err := gcpspec.Reconcile(t.Context(), client, healthCheck("web"))
	require.NoError(t, err)
	assert.Equal(t, time.Hour, step.RetryAfter)
	assert.Error(t, step.Obstacle)
}

func TestFailedOperationGivesItsReasons(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		srv.FailNextOperation("the zone is out of machines")
		_, err := gcpspec.Apply(t.Context(), client, r)
		var failure *gcpspec.OperationError
		require.ErrorAs(t, err, &failure)
		assert.False(t, failure.Running)
		assert.Contains(t, failure.Operation, "/operations/")
		assert.Contains(t, strings.Join(failure.Reasons, "\n"), "the zone is out of machines")
		var google *apierror.APIError
		require.ErrorAs(t, err, &google)

		if isGKE(r) {
			_, err = gcpspec.Apply(t.Context(), client, r)
			require.ErrorIs(t, err, gcpspec.ErrUnhealthy, "what a failed create leaves behind is not a success")
		}
	})
}

func TestReconcileReportsAFailedOperation(t *testing.T) {
	srv, client := servicetest.Connect(t, spectest.WithPolls(1))
	srv.FailNextOperation("no quota")
	step, err := gcpspec.Reconcile(t.Context(), client, metastore("lake"))
	require.NoError(t, err)
	_, err = gcpspec.Reconcile(t.Context(), client, metastore("lake"), gcpspec.AfterOperation(step.Operation))
	require.ErrorContains(t, err, "no quota")

	_, err = gcpspec.Reconcile(t.Context(), client, metastore("lake"), gcpspec.AfterOperation("projects/p/locations/l/services/other"))
	require.ErrorContains(t, err, "not the full name of an operation")
}

func TestFailedPollsDoNotFailTheOperation(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		polls := spectest.OnPath("/operations/")
		srv.FailNext(404, polls)
		srv.FailNext(500, polls, spectest.Times(15))
		srv.DropNextReply(polls)
		mustApply(t, client, r)
		assert.Len(t, writes(srv), 1)
	})
}

// cancelAtOperation cancels a context once its nth operation has started.
func cancelAtOperation(t *testing.T, n int) (context.Context, gcpspec.Option) {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	seen := map[string]bool{"": true}
	return ctx, gcpspec.WithProgress(func(p gcpspec.Progress) {
		seen[p.Operation] = true
		if len(seen) > n {
			cancel()
		}
	})
}

func TestApplyPicksUpWhereverTheLastOneStopped(t *testing.T) {
	cluster := gkeCluster("resumed")
	cluster.RemoveDefaultNodePool = new(true)
	cluster.AddonsConfig = &container.AddonsConfig{GCEPersistentDiskCSIDriverConfig: &container.GCEPersistentDiskCSIDriverConfig{}}
	cluster.IPAllocationPolicy = &container.IPAllocationPolicy{AdditionalIPRangesConfigs: []container.AdditionalIPRangesConfig{{Subnetwork: "more"}}}
	for stop := 1; stop <= 4; stop++ {
		srv, client := servicetest.Connect(t)
		plan := mustPlan(t, client, cluster)
		require.Len(t, plan.Calls, 4)

		ctx, progress := cancelAtOperation(t, stop)
		_, err := gcpspec.Apply(ctx, client, cluster, progress)
		require.ErrorIs(t, err, context.Canceled)
		var stopped *gcpspec.OperationError
		require.ErrorAs(t, err, &stopped)
		assert.True(t, stopped.Running)
		assert.ErrorContains(t, err, stopped.Operation)

		assert.Empty(t, mustApply(t, client, cluster).NodePools)
		requireSent(t, srv, plan)
	}
}

func TestTimeoutsLimitAVerb(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		defer srv.HoldOperations()()
		*model.At[*gcpspec.Timeouts](r, "timeouts") = &gcpspec.Timeouts{Create: "20ms"}
		_, err := gcpspec.Apply(t.Context(), client, r)
		require.ErrorIs(t, err, context.DeadlineExceeded)
	})
}

func TestBusyClusterIsWaitedFor(t *testing.T) {
	srv, client := connectWithParents(t)
	release := srv.HoldOperations()
	labelled := gkeCluster(parent)
	labelled.ResourceLabels = map[string]string{"team": "web"}
	_, err := gcpspec.Reconcile(t.Context(), client, labelled)
	require.NoError(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	_, err = gcpspec.Create(ctx, client, gkePool("late"), gcpspec.WithProgress(func(gcpspec.Progress) { cancel() }))
	require.ErrorIs(t, err, gcpspec.ErrBusy)

	waits := 0
	mustApply(t, client, gkePool("late"), gcpspec.WithProgress(func(gcpspec.Progress) {
		waits++
		if waits == 25 {
			release()
		}
	}))
	assert.Greater(t, waits, 25)
}
