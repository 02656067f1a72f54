package container_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

// The suite sets, changes and clears every field. These are the newer ones that do more than that.

func TestNewerClusterFields(t *testing.T) {
	const soak = `"min_master_version": "1.36", "rollback_safe_upgrade": {"control_plane_soak_duration": "86400s"}`
	const upgrade = "PUT web {desiredMasterVersion:1.36,desiredRollbackSafeUpgrade:{controlPlaneSoakDuration:86400s}}"
	window := func(start, length string) string {
		return `"maintenance_policy": {"recurring_maintenance_window": {"recurrence": "FREQ=DAILY", "window_start_time": {` + start + `}, "window_duration": "` + length + `"}}`
	}
	testClusterChanges(t, map[string]change{
		"a soak alone":          {from: `"min_master_version": "1.36"`, to: soak + `, "desired_emulated_version": "1.36"`},
		"an upgrade that soaks": {to: soak + `, "desired_emulated_version": "1.35"`, calls: []string{upgrade}},
		"both steps at once":    {to: soak + `, "desired_emulated_version": "1.36"`, calls: []string{upgrade, "PUT web {desiredEmulatedVersion:1.36}"}},
		"the second step": {
			from: soak, reported: `"currentEmulatedVersion": "1.35"`, to: soak + `, "desired_emulated_version": "1.36"`,
			shows: `desired_emulated_version: "1.35" -> "1.36"`, calls: []string{"PUT web {desiredEmulatedVersion:1.36}"},
		},
		"a window in other units": {from: window(`"hours": 0`, "6h"), to: window("", "360m")},
		"a window on the hour": {
			from: window(`"hours": 3, "minutes": 30`, "6h"), to: window(`"hours": 2`, "6h"), shows: "minutes: 30", calls: []string{"POST web:setMaintenancePolicy"},
		},
		"another kind of window": {
			from: window("", "6h"), to: `"maintenance_policy": {"daily_maintenance_window": {"start_time": "03:00"}}`, calls: []string{"POST web:setMaintenancePolicy"},
		},
		"no delay without scale to zero": {
			from: `"cluster_autoscaling": {"scale_to_zero_config": {"enabled": true, "delay": "60s"}}`, to: `"cluster_autoscaling": {"scale_to_zero_config": {"enabled": false}}`,
			shows: `delay: "60s"`, calls: []string{"PUT web {desiredClusterAutoscaling:"},
		},
		"the default pool's size is ignored": {to: `"initial_node_count": 3, "ignore_node_count_changes": true`},
		"an inline pool's size is ignored":   {from: pools(`{"name": "a", "node_count": 1}`), to: `"ignore_node_count_changes": true, ` + pools(`{"name": "a", "node_count": 3}`)},
		"but not that of a new one": {
			from: pools(`{"name": "a"}`), to: `"ignore_node_count_changes": true, ` + pools(`{"name": "a"}, {"name": "b", "node_count": 3}`), shows: `"node_count":3`, calls: []string{"POST nodePools"},
		},
	})
}

func TestNewerPoolFields(t *testing.T) {
	custom := nodes(`"image_type": "CUSTOM_CONTAINERD", "node_image_config": {"image": "own", "image_project": "images"}`)
	rollout := func(policy string) string {
		return `"autoscaling": {"max_node_count": 2}, "upgrade_settings": {"strategy": "BLUE_GREEN", "blue_green_settings": {` + policy + `}}`
	}
	testPoolChanges(t, map[string]change{
		"a custom image":          {to: custom, calls: []string{"PUT work {image:own,imageProject:images,imageType:CUSTOM_CONTAINERD}"}},
		"back to GKE's image":     {from: custom, to: nodes(`"image_type": "COS_CONTAINERD"`), calls: []string{"PUT work {imageType:COS_CONTAINERD}"}},
		"GKE's image is not sent": {to: nodes(`"image_type": "UBUNTU_CONTAINERD"`), calls: []string{"PUT work {imageType:UBUNTU_CONTAINERD}"}},
		"the size is ignored":     {from: `"node_count": 1`, to: `"node_count": 3, "ignore_node_count_changes": true`},
		"the older sandbox field": {from: nodes(`"sandbox_config": {"type": "GVISOR"}`), to: nodes(`"sandbox_config": {"sandbox_type": "gvisor"}`)},
		"a sandbox by that field": {to: nodes(`"sandbox_config": {"sandbox_type": "gvisor"}`), replaces: true},
		"another rollout policy": {
			from: rollout(`"autoscaled_rollout_policy": {}`), to: rollout(`"standard_rollout_policy": {"batch_node_count": 1}`),
			calls: []string{"PUT work {upgradeSettings:{blueGreenSettings:{standardRolloutPolicy:{batchNodeCount:1}},strategy:BLUE_GREEN}}"},
		},
		"an update mode": {
			to:    `"node_config_update_mode": "LIVE_UPDATE_WITHOUT_DRAIN", "node_drain_config": {"pdb_timeout_duration": "60s"}, ` + nodes(`"tags": ["db"]`),
			calls: []string{"PUT work {nodeDrainConfig:{pdbTimeoutDuration:60s}}", "PUT work {nodeConfigUpdateMode:LIVE_UPDATE_WITHOUT_DRAIN,tags:"},
		},
	})
}

func TestOnlyABetaBlockTakesTheBetaAPI(t *testing.T) {
	for fields, version := range map[string]string{
		`"addons_config": {"istio_config": {"disabled": false}}`:                                                                              "/v1beta1/",
		pools(`{"name": "a", "node_config": {"ephemeral_storage_config": {}, "machine_type": "c3-standard-4-lssd"}}`):                         "/v1beta1/",
		`"managed_opentelemetry_config": {"scope": "NONE"}`:                                                                                   "/v1/",
		pools(`{"name": "a"}, {"name": "b", "node_config": {"machine_type": "n2-standard-2", "sandbox_config": {"sandbox_type": "gvisor"}}}`): "/v1/",
	} {
		srv, client := servicetest.Connect(t)
		cluster := servicetest.With(t, mustCluster(t, container.WithProject("demo-project")), "{"+fields+"}")
		servicetest.Create(t, client, cluster)
		for _, request := range srv.Requests() {
			assert.Contains(t, request.URL.Path, version)
		}
		if _, err := cluster.CreateRequest(); version == "/v1/" {
			require.NoError(t, err)
		} else {
			require.ErrorIs(t, err, gcpspec.ErrPartialRequest)
		}
	}
}

func TestExportLeavesOutWhatGoogleRepeats(t *testing.T) {
	client, live := readBack(t, "", `"clusterTelemetry": {"type": "ENABLED"}, "protectConfig": {"workloadConfig": {"auditMode": "BASIC"}}`)
	live, err := gcpspec.Get(t.Context(), client, live, gcpspec.Beta())
	require.NoError(t, err)
	require.NotNil(t, live.ClusterTelemetry)
	exported := gcpspec.Export(live)
	assert.Nil(t, exported.ClusterTelemetry)
	assert.Nil(t, exported.ProtectConfig)
	assert.Nil(t, exported.NodePools[0].NodeConfig.NodeImageConfig)
}
