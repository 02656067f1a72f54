package manifest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/manifest"
)

var typeNames = map[string][]string{
	"container.Cluster":              {clusterType, "gcp:container:Cluster", "gcp:container/cluster:Cluster", "GOOGLE-CONTAINER-CLUSTER", "GCP:Container:cluster"},
	"container.NodePool":             {poolType, "gcp:container:NodePool", "gcp:container/nodePool:NodePool", "google_container_nodepool"},
	"compute.HealthCheck":            {probeType, "gcp:compute:HealthCheck", "gcp:compute/healthCheck:HealthCheck"},
	"compute.RegionHealthCheck":      {"google_compute_region_health_check", "gcp:compute:RegionHealthCheck", "gcp:compute/regionHealthCheck:RegionHealthCheck"},
	"compute.TargetHTTPSProxy":       {"google_compute_target_https_proxy", "gcp:compute:TargetHttpsProxy", "gcp:compute/targetHttpsProxy:TargetHttpsProxy", "gcp:compute:TargetHTTPSProxy"},
	"compute.RegionTargetHTTPSProxy": {"google_compute_region_target_https_proxy", "gcp:compute:RegionTargetHttpsProxy", "gcp:compute/regionTargetHttpsProxy:RegionTargetHttpsProxy"},
	"edgecontainer.Cluster":          {"google_edgecontainer_cluster", "gcp:edgecontainer:Cluster", "gcp:edgecontainer/cluster:Cluster"},
	"edgecontainer.NodePool":         {"google_edgecontainer_node_pool", "gcp:edgecontainer:NodePool", "gcp:edgecontainer/nodePool:NodePool"},
	"edgecontainer.VPNConnection":    {"google_edgecontainer_vpn_connection", "gcp:edgecontainer:VpnConnection", "gcp:edgecontainer/vpnConnection:VpnConnection"},
	"dataproc.MetastoreService":      {"google_dataproc_metastore_service", "gcp:dataproc:MetastoreService", "gcp:dataproc/metastoreService:MetastoreService"},
}

func TestEveryNameOfEveryType(t *testing.T) {
	for want, names := range typeNames {
		for _, name := range names {
			kind, err := manifest.KindOf(name)
			require.NoError(t, err)
			assert.Equal(t, want, kind.String())
			file, _ := read(t, "resources: {x: {type: '"+name+"'}}")
			assert.Same(t, kind, file.Entries[0].Resource.ResourceKind())
		}
	}
}

func TestOtherTypesAreSkipped(t *testing.T) {
	for _, name := range []string{
		"gcp:storage:Bucket", "aws:eks:Cluster", "pulumi:providers:gcp", "google-native:container/v1:Cluster",
		"gcp:compute:RegionTargetTcpProxy", "gcp:compute/targetTCPProxy:TargetTCPProxy", "gcp:compute:MangedSslCertificate",
		"google_compute_target_tcp_proxy", "google_compute_http_health_check", "google_container_aws_cluster", "gcp:dataproc:Cluster",
	} {
		file := readValid(t, probe+"  other: {type: '"+name+"', properties: {anything: 1}}")
		assert.Equal(t, []string{"other"}, file.Skipped)
		assert.Len(t, file.Entries, 1)
	}
	assert.Equal(t, []string{"x"}, readValid(t, "resources: {x: {type: "+clusterType+", get: {id: main}}}").Skipped)
}

func TestNoRealTypeIsCalledATypo(t *testing.T) {
	for _, name := range strings.Fields(contents(t, "testdata/terraform-types.txt")) {
		_, problems := read(t, "resources: {x: {type: "+name+"}}")
		assert.NotContains(t, problems.Error(), "there is no type")
	}
}

func TestNearMissOfAType(t *testing.T) {
	for given, meant := range map[string]string{
		"google_container_clustr":      clusterType,
		"google_container_clusters":    clusterType,
		"gogle_container_cluster":      clusterType,
		"container_cluster":            clusterType,
		"google container cluster":     clusterType,
		"gcp:container:NodePools":      "gcp:container:NodePool",
		"gcp.container.Cluster":        clusterType,
		"gcp:container/cluster:Clustr": "gcp:container/cluster:Cluster",
	} {
		_, problems := read(t, "resources:\n  x:\n    type: '"+given+"'")
		problemCase{want: []string{"3:5 x type invalid"}, says: "did you mean " + meant + "?"}.assert(t, problems)
		_, err := manifest.KindOf(given)
		assert.ErrorContains(t, err, "did you mean "+meant+"?")
	}
}
