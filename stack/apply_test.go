package stack_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

func TestApplyCreatesInOrderAndDeleteGoesInReverse(t *testing.T) {
	s, c := newSite(), newCloud(t)
	result := c.mustApply(s.stack())
	assert.Len(t, c.writes(), 8)
	for _, outcome := range result.Members {
		assert.Equal(t, stack.StatusDone, outcome.Status)
		assert.Equal(t, gcpspec.ActionCreate, outcome.Action)
	}
	assert.Equal(t, result.Of(s.address).Live.(*compute.GlobalAddress).Address, result.Of(s.rule).Live.(*compute.GlobalForwardingRule).IPAddress)
	assert.Empty(t, s.rule.Project, "the caller's model was changed")

	c.ResetRequests()
	require.NoError(t, s.stack().Delete(t.Context(), c.client))
	assert.Len(t, c.writes(), 8)
	assert.Len(t, actionsOf(c.plan(s.stack())), 8)
	assert.NoError(t, s.stack().Delete(t.Context(), c.client))
}

func TestAnUnchangedMemberTakesOneRead(t *testing.T) {
	s := newSite()
	c := deployed(t, s.stack())
	require.NoError(t, errOf(c.apply(s.stack(s.rule))))
	assert.Len(t, c.Requests(), 7)
}

func TestMembersThatNeedNothingOfEachOtherRunTogether(t *testing.T) {
	for limit, want := range map[int]int{1: 1, 2: 2, 32: 3} {
		s, c := newSite(), newCloud(t)
		release := c.HoldOperations()
		running, most := 0, 0
		c.mustApply(s.stack(), stack.Parallel(limit), stack.OnOutcome(func(o stack.Outcome) {
			if o.Status == stack.StatusRunning {
				running++
			} else {
				running--
			}
			most = max(most, running)
			if running == want {
				release()
			}
		}))
		assert.GreaterOrEqual(t, most, want)
		assert.LessOrEqual(t, most, limit)
	}
}

func TestAFailureHoldsBackOnlyWhatDependsOnIt(t *testing.T) {
	s, c := newSite(), newCloud(t)
	c.FailNextOperation("no quota", spectest.OnPath("sslCertificates"))
	result, err := c.apply(s.stack())
	require.ErrorContains(t, err, "no quota")
	for member, status := range map[gcpspec.Resource]stack.Status{
		s.certificate: stack.StatusFailed, s.proxy: stack.StatusSkipped, s.rule: stack.StatusSkipped, s.routes: stack.StatusDone, s.address: stack.StatusDone,
	} {
		assert.Equal(t, status, result.Of(member).Status, member.ResourceKind())
	}
	assert.ErrorContains(t, result.Of(s.rule).Err, "cert-1")

	c.ResetRequests()
	c.mustApply(s.stack())
	assert.Equal(t, []string{"POST sslCertificates", "POST targetHttpsProxies", "POST forwardingRules"}, c.writes())
}

func TestNothingIsWrittenIfOneMemberIsWrong(t *testing.T) {
	s, c := newSite(), newCloud(t)
	s.rule.PortRange = "https"
	_, err := c.apply(s.stack())
	var problems stack.Problems
	require.ErrorAs(t, err, &problems)
	assert.Same(t, s.rule, problems[0].Member)
	assert.Equal(t, "port_range", problems[0].Field)

	require.NoError(t, errOf(c.apply(newSite().stack(), stack.With(gcpspec.DryRun()))))
	assert.Empty(t, c.writes())
}

func TestDeleteChecksEveryProtectionFirst(t *testing.T) {
	cluster, pool := clusterWithPool()
	c := deployed(t, stack.New(pool, cluster))
	cluster.DeletionProtection = nil
	require.ErrorIs(t, stack.New(pool, cluster).Delete(t.Context(), c.client), gcpspec.ErrDeletionProtected)
	assert.Empty(t, c.writes())

	cluster.DeletionPolicy = gcpspec.DeletionPolicyAbandon
	require.NoError(t, stack.New(pool, cluster).Delete(t.Context(), c.client))
	assert.Equal(t, []string{"DELETE general"}, c.writes())
}

func TestAPoolIsJudgedByWhatItsClusterIsToBecome(t *testing.T) {
	cluster, pool := clusterWithPool()
	c := deployed(t, stack.New(pool, cluster))
	pool.NodeConfig = &container.NodeConfig{WorkloadMetadataConfig: &container.WorkloadMetadataConfig{Mode: "GKE_METADATA"}}
	assert.ErrorContains(t, errOf(c.apply(stack.New(pool, cluster))), "workload_metadata_config.mode")
	cluster.WorkloadIdentityConfig = &container.WorkloadIdentityConfig{WorkloadPool: "demo-project.svc.id.goog"}
	c.mustApply(stack.New(pool, cluster))
}

func TestAClustersListOfPoolsCannotDeleteAMember(t *testing.T) {
	cluster, pool := clusterWithPool()
	c := deployed(t, stack.New(pool, cluster))
	cluster.InitialNodeCount, cluster.RemoveDefaultNodePool, cluster.NodePools = nil, nil, []container.NodePool{{Name: "other"}}
	assert.ErrorContains(t, errOf(c.apply(stack.New(pool, cluster), allowReplace)), "pool-outside-node-pools")
	assert.Empty(t, c.writes())
}

func TestAfterAddsAnOrder(t *testing.T) {
	s, c := newSite(), newCloud(t)
	both := stack.New(s.address, s.check).Using(stack.After(s.address, s.check))
	c.mustApply(both)
	require.NoError(t, both.Delete(t.Context(), c.client))
	assert.Equal(t, []string{"POST healthChecks", "POST addresses", "DELETE front", "DELETE check"}, c.writes())
}

func TestAnEndedContextStartsNothingMore(t *testing.T) {
	s, c := newSite(), newCloud(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := s.stack().Apply(ctx, c.client, stack.Parallel(1), stack.OnOutcome(func(o stack.Outcome) {
		if o.Status == stack.StatusDone {
			cancel()
		}
	}))
	require.ErrorIs(t, err, context.Canceled)
	assert.Len(t, c.writes(), 1)
	assert.Equal(t, stack.StatusSkipped, result.Of(s.rule).Status)
}

func TestReconcileStepsToTheEndAndBack(t *testing.T) {
	old, s, c := newSite(), newSite(), newCloud(t, spectest.WithPolls(3))
	stepToEnd := func(take func(context.Context, *gcpspec.Client, ...stack.Option) (stack.Step, error), opts ...stack.Option) {
		c.ResetRequests()
		for range 200 {
			step, err := take(t.Context(), c.client, opts...)
			require.NoError(t, err)
			if step.Done {
				return
			}
			assert.Greater(t, step.RetryAfter, time.Duration(0))
		}
		require.FailNow(t, "it does not end")
	}
	first, err := old.stack().Reconcile(t.Context(), c.client)
	require.NoError(t, err)
	assert.Equal(t, stack.StatusRunning, first.Of(old.check).Status)
	assert.Equal(t, stack.StatusWaiting, first.Of(old.rule).Status)
	assert.Len(t, c.writes(), 3)
	stepToEnd(old.stack().Reconcile)
	assert.Len(t, c.writes(), 5)

	s.proxy.Description = "new"
	stepToEnd(s.stack().Reconcile, allowReplace)
	assert.Equal(t, []string{"DELETE rule", "DELETE proxy", "POST targetHttpsProxies", "POST forwardingRules"}, c.writes())

	stepToEnd(s.stack().ReconcileDelete)
	assert.Len(t, c.writes(), 8)
}

func TestReconcileReportsAnOperationThatFails(t *testing.T) {
	s, c := newSite(), newCloud(t, spectest.WithPolls(3))
	c.FailNextOperation("no quota", spectest.OnMethod(http.MethodPost), spectest.OnPath("healthChecks"))
	var err error
	for i := 0; err == nil && i < 20; i++ {
		_, err = s.stack().Reconcile(t.Context(), c.client)
	}
	assert.ErrorContains(t, err, "no quota")
}

func TestReconcileOwnsWhatGetsItsLabelAfterTheCreate(t *testing.T) {
	c, ours := newCloud(t), stack.With(gcpspec.OwnedBy("owner", "shop"))
	s := stack.New(must(compute.NewGlobalAddress("ours")))
	for range 10 {
		require.NoError(t, errOf(s.Reconcile(t.Context(), c.client, ours)))
	}
	assert.Equal(t, []string{"POST addresses", "POST setLabels"}, c.writes())

	theirs := stack.New(must(compute.NewGlobalAddress("theirs")))
	c.mustApply(theirs)
	assert.ErrorIs(t, errOf(theirs.Reconcile(t.Context(), c.client, ours)), gcpspec.ErrNotOwned)
}
