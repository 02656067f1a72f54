package suite

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func TestWhatIsInUseIsNotDeleted(t *testing.T) {
	srv, client := servicetest.Connect(t)
	group := &compute.RegionNetworkEndpointGroup{Name: "run", Project: project, Region: region, CloudRun: &compute.CloudRunEndpoint{Service: "shop"}}
	service, err := backendService("shop").With(compute.WithEndpointGroups(group))
	require.NoError(t, err)
	mustApply(t, client, group)
	mustApply(t, client, service)

	for name, verb := range map[string]func(context.Context) error{
		"delete": func(ctx context.Context) error { return gcpspec.Delete(ctx, client, group) },
		"replace": func(ctx context.Context) error {
			_, err := gcpspec.Apply(ctx, client, with(t, group, `{"description": "new"}`), gcpspec.AllowReplace())
			return err
		},
		"reconcile": func(ctx context.Context) error {
			_, err := gcpspec.ReconcileDelete(ctx, client, group)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			srv.ResetRequests()
			err := verb(t.Context())
			require.ErrorIs(t, err, gcpspec.ErrConflict)
			require.ErrorContains(t, err, "projects/"+project+"/global/backendServices/shop")
			assert.NotContains(t, err.Error(), "is deleted")
			assert.Len(t, writes(srv), 1, "waiting does not help")
			requireSettled(t, client, group)
		})
	}
	require.NoError(t, gcpspec.Delete(t.Context(), client, service))
	require.NoError(t, gcpspec.Delete(t.Context(), client, group))
}

func forEachComputeKind(t *testing.T, test func(*testing.T, gcpspec.Resource)) {
	t.Helper()
	for _, r := range smallest("subject") {
		if name := r.ResourceKind().String(); strings.HasPrefix(name, "compute.") {
			t.Run(name, func(t *testing.T) { test(t, r) })
		}
	}
}

func TestUseFoundByTheOperationIsAConflict(t *testing.T) {
	const user = "projects/other/global/urlMaps/routes"
	srv, client := servicetest.Connect(t)
	forEachComputeKind(t, func(t *testing.T, r gcpspec.Resource) {
		mustApply(t, client, r)
		srv.FailNextOperation("it is already being used by '" + user + "'")
		err := gcpspec.Delete(t.Context(), client, r)
		require.ErrorIs(t, err, gcpspec.ErrConflict)
		require.ErrorContains(t, err, user)
		require.NoError(t, gcpspec.Delete(t.Context(), client, r))
	})
}

func failAsNotReady(srv *spectest.Server, times int, method, path string) {
	srv.FailNext(http.StatusBadRequest, spectest.Reason("resourceNotReady"), spectest.Times(times), spectest.OnMethod(method), spectest.OnPath(path))
}

func TestNotReadyIsWaitedOut(t *testing.T) {
	srv, client := servicetest.Connect(t)
	forEachComputeKind(t, func(t *testing.T, r gcpspec.Resource) {
		srv.ResetRequests()
		failAsNotReady(srv, 2, http.MethodPost, "")
		_, err := gcpspec.Create(t.Context(), client, r)
		require.NoError(t, err)
		failAsNotReady(srv, 2, http.MethodDelete, "")
		require.NoError(t, gcpspec.Delete(t.Context(), client, r))
		assert.Len(t, writes(srv), 6)
	})
}

func TestNotReadyAfterAnInsert(t *testing.T) {
	const times = 12 // more than are allowed for server errors
	srv, client := servicetest.Connect(t)
	failAsNotReady(srv, times, http.MethodPost, "/setSecurityPolicy")
	live := mustApply(t, client, with(t, backendService("web"), `{"security_policy": "waf"}`))
	assert.NotEmpty(t, live.SecurityPolicy)
	assert.Len(t, writes(srv), 1+times+1)

	next := with(t, backendService("web"), `{"timeout_sec": 45}`)
	failAsNotReady(srv, 2, http.MethodPut, "")
	step, err := gcpspec.Reconcile(t.Context(), client, next)
	require.NoError(t, err)
	require.ErrorIs(t, step.Obstacle, gcpspec.ErrBusy)
	assert.Positive(t, step.RetryAfter)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = gcpspec.Apply(ctx, client, next, gcpspec.WithProgress(func(gcpspec.Progress) { cancel() }))
	require.ErrorIs(t, err, gcpspec.ErrBusy)
}
