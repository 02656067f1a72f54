package container_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestCreateRequestNamesWhatItCannotHold(t *testing.T) {
	for field, opt := range map[string]container.ClusterOption{
		"remove_default_node_pool":                          container.WithoutDefaultNodePool(),
		"ip_allocation_policy.additional_ip_ranges_configs": container.WithAdditionalIPRanges("extra", "pods-a"),
		"node_config.windows_node_config.osversion":         container.WithWindows(container.OSVersionLTSC2025),
	} {
		cluster := mustCluster(t, container.WithProject("demo-project"), opt)
		_, err := cluster.CreateRequest()
		require.ErrorIs(t, err, gcpspec.ErrPartialRequest)
		assert.Equal(t, []string{field + " unsupported"}, servicetest.Problems(t, err))

		req, err := cluster.CreateRequest(gcpspec.AllowPartial())
		require.NoError(t, err)
		assert.Equal(t, "web", req.GetCluster().GetName())
	}
}

func TestPartialRequestNamesTheInlinePool(t *testing.T) {
	cluster, err := container.NewCluster("web", "us-central1", container.WithProject("demo-project"),
		container.WithNodePool("linux"), container.WithNodePool("windows", container.WithWindows(container.OSVersionLTSC2025)))
	require.NoError(t, err)
	_, err = cluster.CreateRequest()
	assert.Equal(t, []string{"node_pools[1].node_config.windows_node_config.osversion unsupported"}, servicetest.Problems(t, err))
}

func TestAClusterIsProtectedByDefault(t *testing.T) {
	srv, client := servicetest.Connect(t)
	cluster := mustCluster(t)
	live := servicetest.Create(t, client, cluster)
	require.ErrorIs(t, gcpspec.Delete(t.Context(), client, cluster), gcpspec.ErrDeletionProtected)
	require.ErrorIs(t, gcpspec.Delete(t.Context(), client, live), gcpspec.ErrDeletionProtected)
	_, err := gcpspec.Apply(t.Context(), client, mustCluster(t, container.WithAutopilot()), gcpspec.AllowReplace())
	require.ErrorIs(t, err, gcpspec.ErrDeletionProtected)

	unprotected := mustCluster(t, container.WithDeletionProtection(false))
	require.NoError(t, gcpspec.Delete(t.Context(), client, unprotected))
	servicetest.Create(t, client, unprotected)
	assert.NotContains(t, servicetest.Sent(srv, "cluster"), "deletionProtection")
}

func TestOnlyTheDocumentedDefaultsAreSent(t *testing.T) {
	srv, client := servicetest.Connect(t)
	servicetest.Create(t, client, mustCluster(t, container.WithMachineType("e2-standard-4")))
	assert.JSONEq(t, `{"name": "web", "initialNodeCount": 1, "nodeConfig": {"machineType": "e2-standard-4"}}`, servicetest.Sent(srv, "cluster"))

	servicetest.Create(t, client, mustPool(t))
	assert.Contains(t, servicetest.Sent(srv, "nodePool.config.oauthScopes"), "devstorage.read_only")

	servicetest.Create(t, client, servicetest.With(t, mustPool(t), `{"name": "blocks", "management": {}, "node_config": {"shielded_instance_config": {}}}`))
	assert.JSONEq(t, `{
		"name": "blocks", "management": {"autoRepair": true, "autoUpgrade": true},
		"config": {"shieldedInstanceConfig": {"enableIntegrityMonitoring": true}}}`, servicetest.Sent(srv, "nodePool"))
}

func TestAnEmptySecurityGroupTurnsGroupsOff(t *testing.T) {
	srv, client := servicetest.Connect(t)
	off := servicetest.With(t, mustCluster(t), `{"authenticator_groups_config": {"security_group": ""}}`)
	servicetest.Create(t, client, off)
	assert.NotContains(t, servicetest.Sent(srv, "cluster"), "authenticatorGroupsConfig")

	live := applyAndSettle(t, client, servicetest.With(t, off, `{"authenticator_groups_config": {"security_group": "gke-security-groups@example.com"}}`))
	assert.NotNil(t, live.AuthenticatorGroupsConfig)
	assert.Nil(t, applyAndSettle(t, client, off).AuthenticatorGroupsConfig)
	assert.JSONEq(t, `{}`, servicetest.Sent(srv, "update.desiredAuthenticatorGroupsConfig"))
}

func TestAnEvaluationModeOverridesTheOlderFlag(t *testing.T) {
	srv, client := servicetest.Connect(t)
	both := servicetest.With(t, mustCluster(t), `{"binary_authorization": {"enabled": true, "evaluation_mode": "PROJECT_SINGLETON_POLICY_ENFORCE"}}`)
	applyAndSettle(t, client, both)
	applyAndSettle(t, client, servicetest.With(t, both, `{"binary_authorization": {"evaluation_mode": "DISABLED"}}`))
	assert.JSONEq(t, `{"evaluationMode": "DISABLED"}`, servicetest.Sent(srv, "update.desiredBinaryAuthorization"))
}

func applyAndSettle(t *testing.T, client *gcpspec.Client, want *container.Cluster) *container.Cluster {
	t.Helper()
	live, err := gcpspec.Apply(t.Context(), client, want)
	require.NoError(t, err)
	plan, err := gcpspec.Diff(live, want)
	require.NoError(t, err)
	require.Empty(t, plan.Changes)
	return live
}

func TestAClusterCanStartWithNoPool(t *testing.T) {
	_, client := servicetest.Connect(t)
	assert.Empty(t, servicetest.Create(t, client, mustCluster(t, container.WithNodeCount(0))).NodePools)
}
