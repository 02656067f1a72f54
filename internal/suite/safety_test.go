package suite

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func TestAThrottledDeleteIsNotSentAgainWithoutARead(t *testing.T) {
	srv, other := servicetest.Connect(t)
	mustApply(t, other, gkeCluster("c"))
	want := with(t, gkeCluster("c"), `{"description": "new"}`)
	client := behind(t, srv, firstOnly(http.MethodDelete, func(*http.Request) *http.Response {
		mustApply(t, other, want, gcpspec.AllowReplace())
		srv.ResetRequests()
		return answer(http.StatusTooManyRequests, throttled)
	}))
	assert.Equal(t, "new", mustApply(t, client, want, gcpspec.AllowReplace()).Description)
	assert.Empty(t, writes(srv))
}

func TestAResourceThatAStrangerMadeAnewIsNotDeleted(t *testing.T) {
	srv, other := servicetest.Connect(t)
	mustApply(t, other, gkeCluster("c"))
	client := behind(t, srv, firstOnly(http.MethodDelete, func(*http.Request) *http.Response {
		mustApply(t, other, with(t, gkeCluster("c"), `{"description": "theirs"}`), gcpspec.AllowReplace())
		srv.ResetRequests()
		return answer(http.StatusTooManyRequests, throttled)
	}))
	_, err := gcpspec.Apply(t.Context(), client, with(t, gkeCluster("c"), `{"description": "ours"}`), gcpspec.AllowReplace())
	require.ErrorIs(t, err, gcpspec.ErrConflict)
	assert.Empty(t, writes(srv))
}

var strayBodies = []string{`{}`, `{"message": "login required"}`, `{"error": {"code": 500}}`, `{"name": "subject"}`, `<html>Sign in</html>`}

func TestAStrayReplyIsNeverTheResource(t *testing.T) {
	srv, direct := connectWithParents(t)
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		mustApply(t, direct, r)
		srv.ResetRequests()
		for _, body := range strayBodies {
			once := firstOnly(http.MethodGet, func(*http.Request) *http.Response { return answer(http.StatusOK, body) })
			mustApply(t, behind(t, srv, once), r, gcpspec.AllowReplace())
		}
		assert.Empty(t, writes(srv))
	})
}

func TestAStrayReplyIsNeverAnEmptyList(t *testing.T) {
	srv := spectest.NewServer(t)
	for _, body := range strayBodies[1:] {
		client := behind(t, srv, func(*http.Request) *http.Response { return answer(http.StatusOK, body) })
		var last error
		for _, err := range gcpspec.List[*container.Cluster](t.Context(), client, gcpspec.Scope{Project: project}) {
			last = err
		}
		assert.ErrorContains(t, last, "something other than", body)
	}
}

func TestOnlyGooglesOwn404MeansAbsent(t *testing.T) {
	srv := spectest.NewServer(t)
	client := behind(t, srv, func(*http.Request) *http.Response { return answer(http.StatusNotFound, "<html>No route</html>") })
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		err := gcpspec.Delete(t.Context(), client, r)
		require.Error(t, err)
		assert.NotErrorIs(t, err, gcpspec.ErrNotFound)
		_, err = gcpspec.PlanFor(t.Context(), client, r)
		assert.Error(t, err)
	})
}

func TestADeleteThatMissesSomethingElseIsNotAlreadyGone(t *testing.T) {
	srv, direct := servicetest.Connect(t)
	mustApply(t, direct, metastore("lake"))
	const failed = `{"name": "projects/demo-project/locations/us-central1/operations/1", "done": true, "error": {"code": 5, "message": "no such network"}}`
	client := behind(t, srv, func(request *http.Request) *http.Response {
		if request.Method == http.MethodDelete {
			return answer(http.StatusOK, failed)
		}
		return nil
	})
	err := gcpspec.Delete(t.Context(), client, metastore("lake"))
	require.ErrorContains(t, err, "no such network")
	assert.NotErrorIs(t, err, gcpspec.ErrNotFound)
}

func TestConsentToOnePoolCostsNoOther(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, inline(t, `{"name": "web"}, {"name": "old"}`))
	want, consent := inline(t, `{"name": "web"}`), gcpspec.AllowReplaceFor(`node_pools["old"]`)
	assert.Empty(t, mustPlan(t, client, want, consent).Blockers)

	mustApply(t, client, with(t, gkePool("payments"), `{"cluster": "c"}`))
	_, err := gcpspec.Apply(t.Context(), client, want, consent)
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	assert.ErrorContains(t, err, `node_pools["payments"]`)
	assert.Empty(t, deletesSent(srv))

	assert.Len(t, mustApply(t, client, want, gcpspec.AllowReplaceFor("node_pools")).NodePools, 1)
}

func TestPreventCoversInlinePools(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, inline(t, `{"name": "web"}, {"name": "old"}`))
	for _, pools := range []string{`{"name": "web"}`, `{"name": "web"}, {"name": "old", "node_config": {"spot": true}}`} {
		_, err := gcpspec.Apply(t.Context(), client, with(t, inline(t, pools), `{"deletion_policy": "PREVENT"}`), gcpspec.AllowReplace())
		assert.ErrorIs(t, err, gcpspec.ErrDeletionProtected)
	}
	assert.Empty(t, deletesSent(srv))
}

// rewriting returns a client whose every read of a resource finds a patch applied, as if Google rewrote a setting.
func rewriting(t *testing.T, srv *spectest.Server, service config.Service, r gcpspec.Resource, patch string) *gcpspec.Client {
	name, err := gcpspec.FullName(r)
	require.NoError(t, err)
	return behind(t, srv, func(request *http.Request) *http.Response {
		if request.Method == http.MethodGet && strings.HasSuffix(request.URL.Path, name) {
			_ = srv.Patch(service, name, patch) // It fails while there is no resource.
		}
		return nil
	})
}

func TestWhatWasJustMadeIsNeverReplaced(t *testing.T) {
	want := with(t, gkeCluster("c"), `{"description": "ours"}`)
	verbs := map[string]func(*gcpspec.Client) error{
		"Apply": func(c *gcpspec.Client) error {
			return errOf(gcpspec.Apply(t.Context(), c, want, gcpspec.AllowReplace()))
		},
		"Create": func(c *gcpspec.Client) error {
			return errOf(gcpspec.Create(t.Context(), c, want, gcpspec.AllowReplace()))
		},
		"Reconcile": func(c *gcpspec.Client) error {
			_ = reconcileToEnd(t, c, want, gcpspec.AllowReplace())
			return reconcileToEnd(t, c, want, gcpspec.AllowReplace())
		},
	}
	for name, verb := range verbs {
		srv := spectest.NewServer(t)
		err := verb(rewriting(t, srv, config.Container, want, `{"description": "Google's"}`))
		require.ErrorIs(t, err, gcpspec.ErrNotConverged, name)
		assert.ErrorContains(t, err, "description")
		assert.Len(t, writes(srv), 1, name)
	}
}

func TestAnUpdateThatHasNoEffectIsAnError(t *testing.T) {
	srv, direct := servicetest.Connect(t)
	mustApply(t, direct, healthCheck("hc"))
	srv.ResetRequests()
	want := with(t, healthCheck("hc"), `{"healthy_threshold": 7}`)
	_, err := gcpspec.Apply(t.Context(), rewriting(t, srv, config.Compute, want, `{"healthyThreshold": 2}`), want)
	require.ErrorIs(t, err, gcpspec.ErrNotConverged)
	assert.ErrorContains(t, err, "healthy_threshold")
	assert.Len(t, writes(srv), 1)
}

func errOf[T any](_ T, err error) error { return err }

func reconcileToEnd(t *testing.T, client *gcpspec.Client, r gcpspec.Resource, opts ...gcpspec.Option) error {
	t.Helper()
	for range 100 {
		step, err := gcpspec.Reconcile(t.Context(), client, r, opts...)
		if err != nil || step.Done {
			return err
		}
	}
	require.FailNow(t, "Reconcile does not end")
	return nil
}

func TestConcurrentWritersOfOneModelBothSucceed(t *testing.T) {
	_, client := connectWithParents(t)
	for _, r := range smallest("subject") {
		var writers sync.WaitGroup
		for range 2 {
			writers.Go(func() { assert.NoError(t, errOf(gcpspec.Apply(t.Context(), client, r)), r.ResourceKind()) })
		}
		writers.Wait()
	}
}

func TestAWriterThatIsOvertakenSucceeds(t *testing.T) {
	want := with(t, gkeCluster("c"), `{"description": "new"}`)
	for _, method := range []string{http.MethodDelete, http.MethodPost} {
		srv, other := servicetest.Connect(t)
		mustApply(t, other, gkeCluster("c"))
		client := behind(t, srv, firstOnly(method, func(*http.Request) *http.Response {
			if method == http.MethodDelete {
				require.NoError(t, gcpspec.Delete(t.Context(), other, want))
			} else {
				mustApply(t, other, want)
			}
			return nil
		}))
		assert.Equal(t, "new", mustApply(t, client, want, gcpspec.AllowReplace()).Description)
	}
}

func TestAFailedReplacementSaysThatTheOldResourceIsGone(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, proxy("p"))
	srv.FailNext(http.StatusForbidden, spectest.OnMethod(http.MethodPost))
	_, err := gcpspec.Apply(t.Context(), client, with(t, proxy("p"), `{"description": "new"}`), gcpspec.AllowReplace())
	assert.ErrorContains(t, err, "the old resource is deleted")
}

func TestAWaitThatRunsOutGivesTheLastFailure(t *testing.T) {
	srv := spectest.NewServer(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	polls := 0
	client := behind(t, srv, func(request *http.Request) *http.Response {
		if !strings.Contains(request.URL.Path, "/operations/") {
			return nil
		}
		polls++
		if polls == 3 {
			cancel()
		}
		return answer(http.StatusServiceUnavailable, `{"error": {"code": 503, "message": "backend is down"}}`)
	})
	_, err := gcpspec.Apply(ctx, client, gkeCluster("c"))
	require.ErrorIs(t, err, context.Canceled)
	assert.ErrorContains(t, err, "backend is down")
}

func TestARateLimitSentAs403IsRetried(t *testing.T) {
	srv := spectest.NewServer(t)
	for reason, retried := range map[string]bool{"rateLimitExceeded": true, "userRateLimitExceeded": true, "forbidden": false} {
		body := fmt.Sprintf(`{"error": {"code": 403, "message": "no", "errors": [{"reason": %q}]}}`, reason)
		client := behind(t, srv, firstOnly(http.MethodPost, func(*http.Request) *http.Response { return answer(http.StatusForbidden, body) }))
		_, err := gcpspec.Apply(t.Context(), client, healthCheck(strings.ToLower(reason)))
		assert.Equal(t, retried, err == nil, "%s: %v", reason, err)
	}
}

func TestAnErrorPageIsCutShortAndDefused(t *testing.T) {
	page := "\x1b[2J\n::error::" + strings.Repeat("x", 1<<20)
	client := behind(t, spectest.NewServer(t), func(*http.Request) *http.Response { return answer(http.StatusForbidden, page) })
	_, err := gcpspec.Get(t.Context(), client, gkeCluster("c"))
	require.Error(t, err)
	assert.Less(t, len(err.Error()), 4096)
	assert.NotContains(t, err.Error(), "\x1b")
	assert.NotContains(t, err.Error(), "\n::error::")
}

func TestASelfLinkByHandLiftsNoRule(t *testing.T) {
	srv, client := servicetest.Connect(t)
	_, err := gcpspec.Apply(t.Context(), client, with(t, gkeCluster("c"), `{"initial_node_count": null, "self_link": "https://example.com/c"}`))
	assert.Equal(t, "cluster-needs-nodes", problemsOf(t, err)[0].Rule)
	assert.Empty(t, writes(srv))
}

func TestAPoolIsJudgedByItsLiveCluster(t *testing.T) {
	srv, client := connectWithParents(t)
	pool := with(t, gkePool("p"), `{"node_config": {"workload_metadata_config": {"mode": "GKE_METADATA"}}}`)
	_, err := gcpspec.PlanFor(t.Context(), client, pool)
	assert.Equal(t, []string{"node_config.workload_metadata_config.mode"}, fieldsOf(problemsOf(t, err)))

	mayNotRead := behind(t, srv, func(request *http.Request) *http.Response {
		if strings.HasSuffix(request.URL.Path, "/clusters/"+parent) {
			return answer(http.StatusForbidden, `{"error": {"code": 403, "message": "denied"}}`)
		}
		return nil
	})
	assert.Equal(t, gcpspec.ActionCreate, mustPlan(t, mayNotRead, pool).Action)
	assert.ErrorContains(t, gcpspec.Validate(pool, gcpspec.Within(edgeCluster(parent))), "cannot hold")
}

func TestResolveChangesNoPlan(t *testing.T) {
	srv := spectest.NewServer(t)
	cfg := srv.Config(config.WithDefaultLabels(map[string]string{"env": "prod"}))
	client := servicetest.NewClient(t, cfg)
	mustApply(t, client, with(t, metastore("lake"), `{"labels": {"team": "data"}}`))
	want := with(t, metastore("lake"), `{"labels": {}}`)
	plan := mustPlan(t, client, want)
	require.Len(t, plan.Changes, 1)
	assert.Equal(t, plan.Changes, mustPlan(t, client, gcpspec.Resolve(want, cfg)).Changes)
}

func TestAnOperationThatALaterCallPollsQuotesNoSecret(t *testing.T) {
	const secret = "made-up-secret"
	srv, client := servicetest.Connect(t)
	want := with(t, backendService("web"), `{"iap": {"enabled": true, "oauth2_client_id": "shop", "oauth2_client_secret": "`+secret+`"}}`)
	srv.FailNextOperation("cannot use " + secret)
	step, err := gcpspec.Reconcile(t.Context(), client, want)
	require.NoError(t, err)
	assert.ErrorContains(t, reconcileToEnd(t, client, want), "cannot use (secret)")
	assert.ErrorContains(t, errOf(gcpspec.Apply(t.Context(), client, want, gcpspec.AfterOperation(step.Operation))), "cannot use (secret)")
}
