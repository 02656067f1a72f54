package suite

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
)

func TestAnExportWithoutDefaultsCreatesTheSame(t *testing.T) {
	_, client := connectWithParents(t)
	unusual := []gcpspec.Resource{
		with(t, gkeCluster("auto"), `{"enable_autopilot": true, "initial_node_count": null}`),
		with(t, gkeCluster("off"), `{"enable_shielded_nodes": false, "logging_config": {"enable_components": []}, "default_max_pods_per_node": 32,
			"addons_config": {"dns_cache_config": {"enabled": false}}, "release_channel": {"channel": "STABLE"}}`),
		with(t, gkePool("half"), `{"management": {"auto_repair": false, "auto_upgrade": true}, "node_config": {"shielded_instance_config": {"enable_secure_boot": true}}}`),
	}
	for _, r := range slices.Concat(smallest("subject"), unusual) {
		t.Run(r.ResourceKind().String(), func(t *testing.T) {
			live := mustApply(t, client, r)
			full, short := gcpspec.Export(live), gcpspec.Export(live, gcpspec.WithoutDefaults())
			requireSettled(t, client, short)
			if full.Validate() != nil {
				return // It lacks a secret, so it can create nothing.
			}
			recreated := func(from gcpspec.Resource) gcpspec.Resource {
				require.NoError(t, gcpspec.Delete(t.Context(), client, r))
				return gcpspec.Export(mustApply(t, client, from))
			}
			drift, err := gcpspec.Drift(recreated(full), recreated(short))
			require.NoError(t, err)
			assert.Empty(t, linesOf(drift))
		})
	}
}

func TestASmallClusterExportsAsAFewSettings(t *testing.T) {
	_, client := connectWithParents(t)
	live := mustApply(t, client, gkeCluster(parent))
	var fields []string
	for _, setting := range model.Settings(gcpspec.Export(live, gcpspec.WithoutDefaults())) {
		fields = append(fields, setting.Field)
	}
	assert.Less(t, 3*len(fields), len(model.Settings(gcpspec.Export(live))), "%q", fields)
	assert.Subset(t, fields, []string{"min_master_version", "ip_allocation_policy.cluster_ipv4_cidr_block", "node_pools[0].node_config.oauth_scopes"})
}
