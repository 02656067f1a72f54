package suite

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/internal/wire"
	"github.com/gcpspec/gcpspec/spectest"
)

// with returns a copy of r with a JSON object laid over it.
func with[T gcpspec.Resource](t testing.TB, r T, fields string) T {
	t.Helper()
	r = clone(r).(T)
	decoder := json.NewDecoder(strings.NewReader(fields))
	decoder.DisallowUnknownFields()
	require.NoError(t, decoder.Decode(r))
	return r
}

var etag = regexp.MustCompile(`,"etag":"[^"]*"|"etag":"[^"]*",`)

func callsOf(plan *gcpspec.Plan) []string {
	calls := make([]string, len(plan.Calls))
	for i, call := range plan.Calls {
		calls[i] = strings.TrimSpace(call.Method + " " + path.Base(call.URL) + " " + etag.ReplaceAllString(string(call.Body), ""))
	}
	return calls
}

func stored(t *testing.T, srv *spectest.Server, r gcpspec.Resource) wire.Object {
	t.Helper()
	name, err := gcpspec.FullName(r)
	require.NoError(t, err)
	data, err := srv.Resource(defOf(r).Service.Name, name)
	require.NoError(t, err)
	object, err := wire.Parse(data)
	require.NoError(t, err)
	return object
}

func drift(t *testing.T, srv *spectest.Server, r gcpspec.Resource, patch string) {
	t.Helper()
	name, err := gcpspec.FullName(r)
	require.NoError(t, err)
	require.NoError(t, srv.Patch(defOf(r).Service.Name, name, patch))
}

func TestUpdateCalls(t *testing.T) {
	const netpolOn = `{"network_policy": {"enabled": true}, "addons_config": {"network_policy_config": {"disabled": false}}}`
	for name, c := range map[string]struct {
		base     gcpspec.Resource
		from, to string
		clear    []string
		calls    []string // each the start of a call
	}{
		"network policy goes on after its add-on": {base: gkeCluster("c"), from: `{}`, to: `{"network_policy": {"enabled": true}}`, calls: []string{
			`PUT c {"update":{"desiredAddonsConfig":{"networkPolicyConfig":{"disabled":false}}}}`, `POST c:setNetworkPolicy {"networkPolicy":{"enabled":true`,
		}},
		"network policy goes off before its add-on": {base: gkeCluster("c"), from: netpolOn,
			to:    `{"network_policy": {"enabled": false}, "addons_config": {"network_policy_config": {"disabled": true}}}`,
			calls: []string{`POST c:setNetworkPolicy {"networkPolicy":{"enabled":false`, `PUT c {"update":{"desiredAddonsConfig":{"networkPolicyConfig":{"disabled":true}}}}`},
		},
		"control plane, then nodes, then maintenance": {base: gkeCluster("c"), from: `{"min_master_version": "1.34"}`,
			to:    `{"min_master_version": "1.35", "node_version": "1.35", "maintenance_policy": {"daily_maintenance_window": {"start_time": "03:00"}}}`,
			calls: []string{`PUT c {"update":{"desiredMasterVersion":"1.35"}}`, `PUT default-pool {"nodeVersion":"1.35"}`, `POST c:setMaintenancePolicy`},
		},
		"zones change by way of their union": {base: gkeCluster("c"), from: `{"location": "us-central1-a", "node_locations": ["us-central1-b"]}`,
			to: `{"location": "us-central1-a", "node_locations": ["us-central1-c"]}`,
			calls: []string{
				`PUT c {"update":{"desiredLocations":["us-central1-c","us-central1-a","us-central1-b"]}}`,
				`PUT c {"update":{"desiredLocations":["us-central1-c","us-central1-a"]}}`,
			},
		},
		"only new beta APIs are sent": {base: gkeCluster("c"), from: `{"enable_k8s_beta_apis": {"enabled_apis": ["a/v1beta1/b"]}}`,
			to:    `{"enable_k8s_beta_apis": {"enabled_apis": ["c/v1beta1/d", "a/v1beta1/b"]}}`,
			calls: []string{`PUT c {"update":{"desiredK8sBetaApis":{"enabledApis":["c/v1beta1/d"]}}}`},
		},
		"a feature goes off by an empty message": {base: gkeCluster("c"), from: `{"workload_identity_config": {"workload_pool": "demo-project.svc.id.goog"}}`, to: `{}`,
			clear: []string{"workload_identity_config"}, calls: []string{`PUT c {"update":{"desiredWorkloadIdentityConfig":{}}}`},
		},
		"a cluster leaves one fleet before it joins another": {base: gkeCluster("c"), from: `{"fleet": {"project": "one"}}`, to: `{"fleet": {"project": "two"}}`,
			calls: []string{`PUT c {"update":{"desiredFleet":{}}}`, `PUT c {"update":{"desiredFleet":{"project":"two"}}}`},
		},
		"labels merge, and Clear takes one away": {base: gkeCluster("c"), from: `{"resource_labels": {"a": "1", "b": "1"}}`, to: `{"resource_labels": {"c": "1"}}`,
			clear: []string{`resource_labels["a"]`}, calls: []string{`POST c:setResourceLabels`},
		},
		"a resize is no replacement": {base: gkePool("p"), from: `{"node_count": null, "initial_node_count": 1}`, to: `{"node_count": 0}`,
			calls: []string{`POST p:setSize {"nodeCount":0}`},
		},
		"autoscaling goes off before a resize": {base: gkePool("p"), from: `{"autoscaling": {"max_node_count": 3}}`, to: `{"autoscaling": {}, "node_count": 2}`,
			calls: []string{`POST p:setAutoscaling {"autoscaling":{}}`, `POST p:setSize {"nodeCount":2}`},
		},
		"the size is sent when autoscaling ends, even if it is the last one asked for": {base: gkePool("p"), from: `{"autoscaling": {"max_node_count": 3}}`, to: `{"autoscaling": {}}`,
			calls: []string{`POST p:setAutoscaling {"autoscaling":{}}`, `POST p:setSize {"nodeCount":1}`},
		},
		"a pool with its own zones is moved back": {base: inline(t, `{"name": "a", "node_locations": ["us-central1-a"]}`),
			from: `{"node_locations": ["us-central1-a"]}`, to: `{"node_locations": ["us-central1-a", "us-central1-b"]}`,
			calls: []string{`PUT c {"update":{"desiredLocations"`, `PUT a {"locations":["us-central1-a"]}`},
		},
		"a fixed size ends autoscaling": {base: metastore("ms"), from: `{"scaling_config": {"autoscaling_config": {"autoscaling_enabled": true}}}`, to: `{"scaling_config": {"scaling_factor": 2}}`,
			calls: []string{`PATCH ms?updateMask=scalingConfig.scalingFactor,scalingConfig.autoscalingConfig`},
		},
		"total limits take the place of zonal ones": {base: gkePool("p"), from: `{"autoscaling": {"min_node_count": 1, "max_node_count": 3}}`,
			to: `{"autoscaling": {"total_max_node_count": 9}}`, calls: []string{`POST p:setAutoscaling {"autoscaling":{"enabled":true,"locationPolicy":"BALANCED","totalMaxNodeCount":9}}`},
		},
		"surge and unavailable travel together": {base: gkePool("p"), from: `{"upgrade_settings": {"max_surge": 2, "max_unavailable": 1}}`, to: `{"upgrade_settings": {"max_surge": 3}}`,
			calls: []string{`PUT p {"upgradeSettings":{"maxSurge":3,"maxUnavailable":1`},
		},
		"an empty list removes": {base: gkePool("p"), from: `{"node_config": {"tags": ["a"], "taints": [{"key": "k", "effect": "NO_SCHEDULE"}]}}`,
			to: `{"node_config": {"tags": [], "taints": []}}`, calls: []string{`PUT p {"tags":{"tags":[]}}`, `PUT p {"taints":{"taints":[]}}`},
		},
		"a policy is removed by a null": {base: proxy("p"), from: `{"server_tls_policy": "projects/demo-project/locations/global/serverTlsPolicies/m"}`, to: `{}`,
			clear: []string{"server_tls_policy"}, calls: []string{`PATCH p {"fingerprint":`},
		},
		"a protocol is swapped": {base: healthCheck("h"), from: `{}`, to: `{"http_health_check": null, "tcp_health_check": {"port_specification": "USE_SERVING_PORT"}}`,
			calls: []string{`PUT h `},
		},
		"a fixed port gives way to the serving port": {base: healthCheck("h"), from: `{"http_health_check": {"port": 81}}`,
			to: `{"http_health_check": {"port_specification": "USE_SERVING_PORT"}}`, calls: []string{`PUT h `},
		},
		"masks go down to the changed part": {base: metastore("ms"), from: `{"scaling_config": {"instance_size": "SMALL"}}`, to: `{"scaling_config": {"scaling_factor": 0.3}}`,
			calls: []string{`PATCH ms?updateMask=scalingConfig.instanceSize,scalingConfig.scalingFactor`},
		},
		"an upgrade follows the patch": {base: edgeCluster("e"), from: `{"target_version": "1.10.0"}`, to: `{"target_version": "1.11.0", "labels": {"a": "1"}}`,
			calls: []string{`PATCH e?updateMask=labels`, `POST e:upgrade {"schedule":"IMMEDIATELY","targetVersion":"1.11.0"}`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			srv, client := connectWithParents(t)
			live := mustApply(t, client, with(t, c.base, c.from))
			srv.ResetRequests()
			want, clear := with(t, c.base, c.to), gcpspec.Clear(c.clear...)

			plan := mustPlan(t, client, want, clear)
			require.Equal(t, gcpspec.ActionUpdate, plan.Action)
			require.Len(t, plan.Calls, len(c.calls), "%s", callsOf(plan))
			for i, call := range callsOf(plan) {
				assert.True(t, strings.HasPrefix(call, c.calls[i]), "call %d is %s", i+1, call)
			}
			offline, err := gcpspec.Diff(live, want, clear)
			require.NoError(t, err)
			assert.Equal(t, plan.Changes, offline.Changes)

			mustApply(t, client, want, clear)
			requireSent(t, srv, plan)
			requireSettled(t, client, want, clear)
		})
	}
}

func TestNoFalseDiffs(t *testing.T) {
	for name, c := range map[string]struct {
		base       gcpspec.Resource
		live, want string
	}{
		"a self-link and a name":        {proxy("p"), `{"url_map": "https://www.googleapis.com/compute/beta/projects/demo-project/global/urlMaps/web"}`, `{}`},
		"a project's number and its id": {metastore("ms"), `{"network": "projects/123456789012/global/networks/vpc"}`, `{"network": "vpc"}`},
		"a managed certificate in the classic list": {proxy("p"),
			`{"ssl_certificates": null, "certificate_manager_certificates": ["//certificatemanager.googleapis.com/projects/a/locations/global/certificates/c"]}`,
			`{"ssl_certificates": ["https://certificatemanager.googleapis.com/v1/projects/a/locations/global/certificates/c"]}`},
		"a default spelled out":     {proxy("p"), `{}`, `{"quic_override": "NONE", "tls_early_data": "DISABLED", "proxy_bind": false}`},
		"a version's prefix":        {gkePool("p"), `{"version": "1.34.8-gke.1278000"}`, `{"version": "1.34"}`},
		"a floor below the version": {gkeCluster("c"), `{"master_version": "1.36.1-gke.1"}`, `{"min_master_version": "1.35"}`},
		"order in a set":            {gkePool("p"), `{"node_locations": ["us-central1-b", "us-central1-a"]}`, `{"node_locations": ["us-central1-a", "us-central1-b"]}`},
		"an autoscaled size":        {gkePool("p"), `{"node_count": 7, "autoscaling": {"max_node_count": 9}}`, `{"node_count": 1}`},
		"a size alone":              {gkeCluster("c"), `{"cluster_ipv4_cidr": "10.4.0.0/14"}`, `{"cluster_ipv4_cidr": "/14"}`},
		"what GKE adds to nodes": {gkePool("p"),
			`{"node_config": {"image_type": "COS_CONTAINERD", "metadata": {"disable-legacy-endpoints": "true"}, "resource_labels": {"goog-gke-x": "y"},
				"oauth_scopes": ["https://www.googleapis.com/auth/devstorage.read_only", "https://www.googleapis.com/auth/monitoring"],
				"taints": [{"key": "kubernetes.io/arch", "value": "arm64", "effect": "NO_SCHEDULE"}]}}`,
			`{"node_config": {"image_type": "cos_containerd", "metadata": {}, "resource_labels": {}, "oauth_scopes": ["storage-ro"], "taints": [], "gvnic": {"enabled": false}}}`},
		"a daily window in other words": {gkeCluster("c"),
			`{"maintenance_policy": {"recurring_window": {"start_time": "2027-01-02T05:00:00Z", "end_time": "2027-01-02T11:00:00Z", "recurrence": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU"}}}`,
			`{"maintenance_policy": {"recurring_window": {"start_time": "2027-01-02T00:00:00-05:00", "end_time": "2027-01-02T06:00:00-05:00", "recurrence": "FREQ=DAILY"}}}`},
		"the warehouse override": {metastore("ms"),
			`{"hive_metastore_config": {"version": "3.1.2", "config_overrides": {"hive.metastore.warehouse.dir": "gs://b/w", "a": "1"}}}`,
			`{"hive_metastore_config": {"version": "3.1.2", "config_overrides": {"a": "1"}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			plan, err := gcpspec.Diff(with(t, c.base, c.live), with(t, c.base, c.want))
			require.NoError(t, err)
			assert.Equal(t, gcpspec.ActionNone, plan.Action, "%s", plan)
		})
	}

	plan, err := gcpspec.Diff(with(t, gkePool("p"), `{"version": "1.34.8-gke.1"}`), with(t, gkePool("p"), `{"version": "1.3"}`))
	require.NoError(t, err)
	assert.Equal(t, gcpspec.ActionUpdate, plan.Action, "1.3 is not a prefix of 1.34")
}

func TestAModelFromGoogleCanBeEditedAndApplied(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, gkeCluster("c"))
	drift(t, srv, gkeCluster("c"), `{"loggingService": "logging.googleapis.com", "releaseChannel": {"channel": "GLACIAL"}}`)
	live, err := gcpspec.Get(t.Context(), client, gkeCluster("c"))
	require.NoError(t, err)
	assert.EqualValues(t, "GLACIAL", live.ReleaseChannel.Channel)

	live.NodePools[0].NodeConfig.DiskSizeGB = new(int32(200))
	live.NodePools[0].NodeCount = new(int32(3))
	after := mustApply(t, client, live)
	assert.EqualValues(t, 200, *after.NodePools[0].NodeConfig.DiskSizeGB)
	assert.EqualValues(t, 3, *after.NodePools[0].NodeCount)

	after.NodePools[0].NodeConfig.DiskSizeGB = new(int32(1))
	_, err = gcpspec.Apply(t.Context(), client, after)
	assert.Equal(t, []string{"node_pools[0].node_config.disk_size_gb"}, fieldsOf(problemsOf(t, err)))
}

func TestAnUpdateIsJudgedWithTheLiveSettings(t *testing.T) {
	_, client := servicetest.Connect(t)
	mustApply(t, client, with(t, healthCheck("h"), `{"check_interval_sec": 30}`))
	partial := &compute.HealthCheck{Name: "h", TimeoutSec: new(int32(20))}
	require.Error(t, partial.Validate())
	mustApply(t, client, partial)

	_, err := gcpspec.Apply(t.Context(), client, &compute.HealthCheck{Name: "h", CheckIntervalSec: new(int32(10))})
	assert.Equal(t, []string{"timeout_sec"}, fieldsOf(problemsOf(t, err)))
}

func TestAnUpdateKeepsWhatTheModelDoesNotKnow(t *testing.T) {
	for _, c := range []struct {
		base               gcpspec.Resource
		patch, change, key string
	}{
		{healthCheck("h"), `{"httpHealthCheck": {"future": "NEW"}}`, `{"timeout_sec": 2}`, "httpHealthCheck.future"},
		{healthCheck("h"), `{"httpHealthCheck": {"proxyHeader": "NEW"}}`, `{"timeout_sec": 2}`, "httpHealthCheck.proxyHeader"},
		{gkePool("p"), `{"config": {"linuxNodeConfig": {"future": "NEW"}}}`, `{"node_config": {"linux_node_config": {"sysctls": {"a": "1"}}}}`, "config.linuxNodeConfig.future"},
		{gkePool("p"), `{"config": {"linuxNodeConfig": {"cgroupMode": "NEW"}}}`, `{"node_config": {"linux_node_config": {"sysctls": {"a": "1"}}}}`, "config.linuxNodeConfig.cgroupMode"},
		{edgeCluster("e"), `{"systemAddonsConfig": {"future": "NEW"}}`, `{"system_addons_config": {"ingress": {"disabled": true}}}`, "systemAddonsConfig.future"},
		{metastore("ms"), `{"telemetryConfig": {"future": "NEW"}}`, `{"telemetry_config": {"log_format": "LEGACY"}}`, "telemetryConfig.future"},
	} {
		srv, client := connectWithParents(t)
		mustApply(t, client, c.base)
		drift(t, srv, c.base, c.patch)
		srv.ResetRequests()
		mustApply(t, client, with(t, c.base, c.change))
		assert.NotEmpty(t, writes(srv))
		assert.Equal(t, "NEW", wire.Get(stored(t, srv, c.base), c.key), c.key)
	}
}

func TestDefaultLabels(t *testing.T) {
	srv := spectest.NewServer(t)
	client, err := gcpspec.NewClient(t.Context(), srv.Config(config.WithDefaultLabels(map[string]string{"env": "prod", "team": "core"})))
	require.NoError(t, err)
	service := &dataproc.MetastoreService{ServiceID: "lake", Labels: map[string]string{"team": "data", "tier": "gold"}}
	assert.Equal(t, map[string]string{"env": "prod", "team": "data", "tier": "gold"}, mustApply(t, client, service).Labels)

	service.Labels = map[string]string{}
	assert.Equal(t, map[string]string{"env": "prod", "team": "core"}, mustApply(t, client, service).Labels)
	requireSettled(t, client, service)
}

func TestClearRefusesWhatItCannotDo(t *testing.T) {
	live := with(t, gkePool("p"), `{"node_config": {"machine_type": "n2-standard-4"}}`)
	for _, path := range []string{"nod_config", "name", "status", "node_count", "node_config.machine_type", "node_config.taints[0].value", "node_config.labels.team", "["} {
		_, err := gcpspec.Diff(live, gkePool("p"), gcpspec.Clear(path))
		assert.Equal(t, []string{path}, fieldsOf(problemsOf(t, err)))
	}
	for path, pair := range map[string][2]gcpspec.Resource{
		"hive_metastore_config":     {metastore("ms"), metastore("ms")},
		"node_pools[0].autoscaling": {gkeCluster("c"), gkeCluster("c")},
	} {
		_, err := gcpspec.Diff(pair[0], pair[1], gcpspec.Clear(path))
		assert.Equal(t, []string{path}, fieldsOf(problemsOf(t, err)))
	}
}

func TestAModelReadBeforeAnUpgradeDoesNotUndoIt(t *testing.T) {
	_, client := connectWithParents(t)
	stale := mustApply(t, client, with(t, gkePool("p"), `{"version": "1.34"}`))
	mustApply(t, client, with(t, gkePool("p"), `{"version": "1.35"}`))
	_, err := gcpspec.Apply(t.Context(), client, stale)
	assert.Equal(t, []string{"version"}, fieldsOf(problemsOf(t, err)))
	assert.Contains(t, mustApply(t, client, with(t, gcpspec.Export(stale), `{"version": "1.34"}`)).Version, "1.34.")
}

func TestANewPoolFromAModelThatWasReadHasItsVersion(t *testing.T) {
	_, client := connectWithParents(t)
	live := mustApply(t, client, gkePool("p"))
	assert.Empty(t, gcpspec.Export(live).Version)
	assert.Contains(t, mustApply(t, client, with(t, live, `{"name": "twin", "version": "1.34"}`)).Version, "1.34.")
	assert.Equal(t, []string{"version"}, fieldsOf(problemsOf(t, with(t, live, `{"version": "newest"}`).Validate())))
}

func TestExportKeepsOnlyAWarehouseOfYourOwn(t *testing.T) {
	_, client := servicetest.Connect(t)
	own := with(t, metastore("own"), `{"hive_metastore_config": {"version": "3.1.2", "config_overrides": {"hive.metastore.warehouse.dir": "gs://lake/w"}}}`)
	assert.Equal(t, own.HiveMetastoreConfig.ConfigOverrides, gcpspec.Export(mustApply(t, client, own)).HiveMetastoreConfig.ConfigOverrides)
	assert.Nil(t, gcpspec.Export(mustApply(t, client, metastore("plain"))).HiveMetastoreConfig.ConfigOverrides)
}

func TestSecretsNeverShow(t *testing.T) {
	const key = "c2VjcmV0LWtleQ"
	srv, client := servicetest.Connect(t)
	mustApply(t, client, gkeCluster("c"))
	drift(t, srv, gkeCluster("c"), `{"masterAuth": {"clientKey": "`+key+`"}}`)
	var log strings.Builder
	logger := slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	live := mustApply(t, client, with(t, gkeCluster("c"), `{"resource_labels": {"a": "1"}}`), gcpspec.WithLogger(logger))
	require.Equal(t, key, live.MasterAuth.ClientKey.Reveal())
	require.Contains(t, log.String(), "setResourceLabels")

	logger.Info("cluster", "cluster", live, "auth", *live.MasterAuth)
	replace := mustPlan(t, client, with(t, live, `{"description": "new"}`))
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v %s", *live.MasterAuth, *live.MasterAuth, *live.MasterAuth, replace)+log.String()+jsonOf(t, live)+jsonOf(t, replace), key)
}

func TestComponentsLeftOverFromMonitoringAreIdle(t *testing.T) {
	srv, client := servicetest.Connect(t)
	cluster := gkeCluster("quiet")
	mustApply(t, client, cluster)
	drift(t, srv, cluster, `{"monitoringService": "none", "monitoringConfig": {"componentConfig": {"enableComponents": ["APISERVER"]}}}`)
	live, err := gcpspec.Get(t.Context(), client, cluster)
	require.NoError(t, err)
	exported := gcpspec.Export(live)
	assert.Equal(t, []container.MonitoringComponent{}, exported.MonitoringConfig.EnableComponents)
	require.NoError(t, exported.Validate())
	for _, want := range []*container.Cluster{live, exported} {
		plan, err := gcpspec.Diff(live, want)
		require.NoError(t, err)
		assert.Empty(t, plan.Changes)
	}
}
