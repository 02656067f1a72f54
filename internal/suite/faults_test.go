package suite

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/googleapis/gax-go/v2/apierror"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/model"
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

func TestRetriesEnd(t *testing.T) {
	srv, client := connect(t)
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
			require.ErrorContains(t, err, "ERROR", "what a failed create leaves behind is not a success")
		}
	})
}

func TestReconcileReportsAFailedOperation(t *testing.T) {
	srv, client := connect(t, spectest.WithPolls(1))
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
		if seen[p.Operation] = true; len(seen) > n {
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
		srv, client := connect(t)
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
		if waits++; waits == 25 {
			release()
		}
	}))
	assert.Greater(t, waits, 25)
}

// interloper runs a function just before the first write that passes through it.
type interloper struct {
	once sync.Once
	run  func()
}

func (i *interloper) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		i.once.Do(i.run)
	}
	return http.DefaultTransport.RoundTrip(request)
}

func TestStaleFingerprintIsReadAgain(t *testing.T) {
	labelled := func(key string) gcpspec.Resource {
		c := gkeCluster("shared")
		c.ResourceLabels = map[string]string{key: "yes"}
		return c
	}
	mutualTLS, quic := proxy("shared"), proxy("shared")
	mutualTLS.ServerTLSPolicy, quic.QUICOverride = "projects/"+project+"/locations/global/serverTlsPolicies/mesh", "ENABLE"
	for _, pair := range [][3]gcpspec.Resource{{gkeCluster("shared"), labelled("ours"), labelled("theirs")}, {proxy("shared"), mutualTLS, quic}} {
		srv, other := connect(t)
		mustApply(t, other, pair[0])
		client, err := gcpspec.NewClient(t.Context(), srv.Config(), gcpspec.WithTransport(&interloper{run: func() { mustApply(t, other, pair[2]) }}))
		require.NoError(t, err)
		srv.ResetRequests()

		mustApply(t, client, pair[1])
		assert.Len(t, writes(srv), 3, "theirs, ours refused, and ours again")
		requireSettled(t, other, pair[1])
		requireSettled(t, other, pair[2])
	}
}

func TestOverlappingLabelChangesAreBothKept(t *testing.T) {
	for _, base := range []gcpspec.Resource{metastore("shared"), edgeCluster("shared")} {
		labelled := func(key string) gcpspec.Resource {
			r := clone(base)
			*model.At[map[string]string](r, "labels") = map[string]string{key: "yes"}
			return r
		}
		srv, other := connect(t)
		mustApply(t, other, base)
		client, err := gcpspec.NewClient(t.Context(), srv.Config(), gcpspec.WithTransport(&interloper{run: func() {
			_, err := gcpspec.Reconcile(t.Context(), other, labelled("theirs"))
			assert.NoError(t, err)
		}}))
		require.NoError(t, err)
		live := mustApply(t, client, labelled("ours"))
		assert.Equal(t, map[string]string{"ours": "yes", "theirs": "yes"}, *model.At[map[string]string](live, "labels"))
	}
}

func TestManyResourcesConvergeUnderFaults(t *testing.T) {
	running := goleak.IgnoreCurrent()
	t.Cleanup(func() { goleak.VerifyNone(t, running) })
	srv, client := connectWithParents(t)
	var all []gcpspec.Resource
	for i := range 20 {
		all = append(all, smallest(fmt.Sprintf("item-%d", i))...)
	}
	stop := srv.FaultRandomly(0.2, 1)
	var group sync.WaitGroup
	for _, r := range all {
		group.Go(func() {
			_, err := gcpspec.Apply(t.Context(), client, r)
			assert.NoError(t, err)
			if plan, _ := model.Open(r); plan.Field("labels") != nil && !plan.Field("labels").Is(model.Immutable) {
				*model.At[map[string]string](r, "labels") = map[string]string{"round": "two"}
				_, err = gcpspec.Apply(t.Context(), client, r)
				assert.NoError(t, err)
			}
		})
	}
	group.Wait()
	stop()

	faulted := 0
	for _, request := range srv.Requests() {
		if request.Status == 0 || request.Status == 429 || request.Status >= 500 {
			faulted++
		}
		assert.False(t, request.Method == http.MethodDelete, "nothing should have been replaced")
	}
	assert.InDelta(t, 0.2, float64(faulted)/float64(len(srv.Requests())), 0.05)
	for _, r := range all {
		requireSettled(t, client, r)
	}
	assert.Len(t, listAll[*container.Cluster](t, client, gcpspec.Scope{}), 21)
	assert.Len(t, listAll[*container.NodePool](t, client, gcpspec.Scope{Cluster: parent}), 21)
}
