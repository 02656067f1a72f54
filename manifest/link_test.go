package manifest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/manifest"
)

// poolAndCluster has the pool's given lines from line 6 on.
func poolAndCluster(pool string) string {
	return `resources:
  work:
    type: google_container_node_pool
    properties:
      {name: work, node_count: 1,
` + pool + `}
  main:
    type: google_container_cluster
    properties: {name: prod, project: demo-project, location: us-central1, initial_node_count: 1,
      min_master_version: 1.34, release_channel: {channel: REGULAR}}
`
}

func TestRulesSpanAClusterAndItsPools(t *testing.T) {
	const held = "       management: {auto_upgrade: false}, "
	for cluster, linked := range map[string]bool{
		"cluster: prod":                        true,
		"cluster: prod, location: us-central1": true,
		"cluster: projects/demo-project/locations/us-central1/clusters/prod": true,
		"cluster: '${main.name}'":               true,
		"Cluster: '${main.id}'":                 true,
		"cluster: '${elsewhere.name}'":          false,
		"cluster: main":                         false,
		"cluster: prod, location: us-east1":     false,
		"cluster: prod, project: other-project": false,
	} {
		t.Run(cluster, func(t *testing.T) {
			file, problems := read(t, poolAndCluster(held+cluster), manifest.CheckOnly())
			if linked {
				assert.Equal(t, []string{"6:21 work management.auto_upgrade conflict"}, brief(problems))
				assert.Equal(t, []string{"main"}, file.Entries[0].DependsOn)
			} else {
				assert.Empty(t, problems)
				assert.Empty(t, file.Entries[0].DependsOn)
			}
		})
	}
}

func TestPoolNewerThanItsControlPlane(t *testing.T) {
	readValid(t, poolAndCluster("       version: 1.34, cluster: prod"))
	newer := poolAndCluster("       version: 1.35, cluster: prod")
	_, problems := read(t, newer)
	assert.Equal(t, []string{"6:8 work version out_of_range"}, brief(problems))
	// A cluster that exists may have been upgraded past its floor.
	readValid(t, newer, manifest.Existing("main"))
}

func TestTwoPoolsOfOneNameInAReferredCluster(t *testing.T) {
	twin := func(name string) string {
		return poolAndCluster("       cluster: '${main.id}'") + "  twin: {type: google_container_node_pool, properties: {name: " + name + ", cluster: '${main.name}'}}"
	}
	readValid(t, twin("other"), manifest.CheckOnly())
	_, problems := read(t, twin("work"), manifest.CheckOnly())
	assert.Equal(t, []string{"11:57 twin name duplicate"}, brief(problems))
}
