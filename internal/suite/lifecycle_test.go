package suite

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/api/googleapi"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func TestLifecycle(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		ctx, before := t.Context(), jsonOf(t, r)

		_, err := gcpspec.Get(ctx, client, r)
		require.ErrorIs(t, err, gcpspec.ErrNotFound)
		var google *googleapi.Error
		require.ErrorAs(t, err, &google)

		plan := mustPlan(t, client, r)
		require.Equal(t, gcpspec.ActionCreate, plan.Action)
		live, err := gcpspec.Create(ctx, client, r)
		require.NoError(t, err)
		requireSent(t, srv, plan)
		assert.Equal(t, model.IDOf(r), model.IDOf(live))
		assert.NoError(t, live.Validate())

		_, err = gcpspec.Create(ctx, client, r)
		require.ErrorIs(t, err, gcpspec.ErrAlreadyExists)
		require.NotErrorIs(t, err, gcpspec.ErrConflict)

		exported := gcpspec.Export(live)
		assert.False(t, model.WasRead(exported))
		assert.NoError(t, withSecretsOf(r, exported).Validate())
		for _, same := range []gcpspec.Resource{r, live, exported} {
			requireSettled(t, client, same)
		}

		name, err := gcpspec.FullName(r)
		require.NoError(t, err)
		reference, err := r.ResourceKind().Parse(name)
		require.NoError(t, err)
		found, err := gcpspec.Get(ctx, client, reference)
		require.NoError(t, err)
		assert.Equal(t, model.IDOf(r), model.IDOf(found))

		require.NoError(t, gcpspec.Delete(ctx, client, live))
		require.ErrorIs(t, gcpspec.Delete(ctx, client, r), gcpspec.ErrNotFound)

		// What was read from Google can be created again.
		mustApply(t, client, withSecretsOf(r, live))
		requireSettled(t, client, exported)
		assert.Equal(t, before, jsonOf(t, r), "a verb changed its argument")
	})
}

// requireSent checks that the writes since the last reset are the plan's calls, and resets the log.
func requireSent(t *testing.T, srv *spectest.Server, plan *gcpspec.Plan) {
	t.Helper()
	sent := writes(srv)
	require.Len(t, sent, len(plan.Calls), "%s", plan)
	for i, call := range plan.Calls {
		planned, err := url.Parse(call.URL)
		require.NoError(t, err)
		query := sent[i].URL.Query()
		query.Del("requestId")
		assert.Equal(t, call.Method+" "+planned.Path, sent[i].Method+" "+sent[i].URL.Path)
		assert.Equal(t, planned.Query(), query)
		body := withoutTokens(t, call.Body)
		assert.Equal(t, body, redactLike(body, withoutTokens(t, sent[i].Body)))
		assert.NotNil(t, call.Request)
	}
	srv.ResetRequests()
}

func TestReconcileMakesOneWriteAtATime(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		if c, ok := r.(*container.Cluster); ok {
			c.RemoveDefaultNodePool = new(true)
			c.IPAllocationPolicy = &container.IPAllocationPolicy{AdditionalPodRangesConfig: &container.AdditionalPodRangesConfig{PodRangeNames: []string{"more"}}}
		}
		var step gcpspec.Step[gcpspec.Resource]
		for calls := 0; !step.Done; calls++ {
			require.Less(t, calls, 30)
			srv.ResetRequests()
			var err error
			step, err = gcpspec.Reconcile(t.Context(), client, r, gcpspec.AfterOperation(step.Operation))
			require.NoError(t, err)
			require.LessOrEqual(t, len(writes(srv)), 1)
			require.LessOrEqual(t, len(srv.Requests()), 3)
			require.Equal(t, step.Done, step.RetryAfter == 0)
		}
		require.NotNil(t, step.Live)
		requireSettled(t, client, r)
	})
}

func TestDeletionPolicy(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv, client := connectWithParents(t)
		mustApply(t, client, r)
		srv.ResetRequests()
		policy := model.At[gcpspec.DeletionPolicy](r, "deletion_policy")

		*policy = gcpspec.DeletionPolicyPrevent
		require.ErrorIs(t, gcpspec.Delete(t.Context(), client, r), gcpspec.ErrDeletionProtected)
		*policy = gcpspec.DeletionPolicyAbandon
		require.NoError(t, gcpspec.Delete(t.Context(), client, r))
		*policy = "PREVNT"
		err := gcpspec.Delete(t.Context(), client, r, gcpspec.AllowUnknownEnums())
		assert.Equal(t, []string{"deletion_policy"}, fieldsOf(problemsOf(t, err)))
		assert.Empty(t, srv.Requests())
	})
}

func TestDeletionProtection(t *testing.T) {
	srv, client := servicetest.Connect(t)
	cluster := gkeCluster("guarded")
	cluster.DeletionProtection = nil
	service := metastore("guarded")
	service.DeletionProtection = new(true)
	mustApply(t, client, cluster)
	mustApply(t, client, service)
	srv.ResetRequests()

	require.ErrorIs(t, gcpspec.Delete(t.Context(), client, cluster), gcpspec.ErrDeletionProtected)
	require.ErrorIs(t, gcpspec.Delete(t.Context(), client, metastore("guarded")), gcpspec.ErrDeletionProtected)
	cluster.Description = "needs a new cluster"
	_, err := gcpspec.Apply(t.Context(), client, cluster, gcpspec.AllowReplace())
	require.ErrorIs(t, err, gcpspec.ErrDeletionProtected)
	assert.Empty(t, writes(srv))

	service.DeletionProtection = new(false)
	require.NoError(t, gcpspec.Delete(t.Context(), client, mustApply(t, client, service)))
}

func TestBadInputNeverReachesTheServer(t *testing.T) {
	forEachKind(t, func(t *testing.T, valid gcpspec.Resource) {
		srv, client := servicetest.Connect(t)
		plan, _ := schema.Open(valid)
		var bad []gcpspec.Resource
		for _, f := range plan.Fields {
			for _, text := range []string{"a/b", "..", "a?b=c", "a#b", "a%2Fb", "a b", "\xff", "projects/p/locations/l/clusters/a?b"} {
				if f.ID != "" {
					bad = append(bad, clone(valid))
					*model.At[string](bad[len(bad)-1], f.Name) = text
				}
			}
		}
		for _, r := range append(bad, nil, nilOf(valid), emptyLike(valid), struct{ gcpspec.Resource }{valid}) {
			for _, err := range everyVerb(t, client, r) {
				require.Error(t, err, "%+v", r)
			}
		}
		for _, err := range append(everyVerb(t, client, valid, nil), everyVerb(t, nil, valid)...) {
			require.Error(t, err)
		}
		_, err := callMethod(nilOf(valid), "CreateRequest")
		require.Error(t, err)
		require.Error(t, nilOf(valid).Validate())
		assert.Empty(t, srv.Requests())
	})
}

func everyVerb(t *testing.T, client *gcpspec.Client, r gcpspec.Resource, opts ...gcpspec.Option) []error {
	ctx := t.Context()
	_, get := gcpspec.Get(ctx, client, r, opts...)
	_, create := gcpspec.Create(ctx, client, r, opts...)
	_, apply := gcpspec.Apply(ctx, client, r, opts...)
	_, plan := gcpspec.PlanFor(ctx, client, r, opts...)
	_, reconcile := gcpspec.Reconcile(ctx, client, r, opts...)
	return []error{get, create, apply, plan, reconcile, gcpspec.Delete(ctx, client, r, opts...)}
}
