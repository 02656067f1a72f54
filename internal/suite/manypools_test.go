package suite

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func manyPools(count int, size int32) *container.Cluster {
	cluster := gkeCluster("c")
	cluster.InitialNodeCount = nil
	for i := range count {
		cluster.NodePools = append(cluster.NodePools, container.NodePool{Name: fmt.Sprint("pool-", i), NodeCount: &size})
	}
	return cluster
}

func TestUpdatingManyPoolsReadsTheirClusterTwice(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, manyPools(10, 1))
	srv.ResetRequests()
	mustApply(t, client, manyPools(10, 2))
	reads := 0
	for _, request := range srv.Requests() {
		if strings.HasSuffix(request.URL.Path, "/clusters/c") {
			reads++
		}
	}
	assert.Equal(t, 2, reads)
	assert.Len(t, writes(srv), 10)
}

func TestAPoolThatChangesBeforeItsTurnIsPlannedAgain(t *testing.T) {
	srv, other := servicetest.Connect(t)
	mustApply(t, other, manyPools(2, 1))
	want := manyPools(2, 1)
	for i := range want.NodePools {
		want.NodePools[i].NodeConfig = &container.NodeConfig{Labels: map[string]string{"ours": "x"}}
	}
	client := behind(t, srv, firstOnly(http.MethodPut, func(*http.Request) *http.Response {
		mustApply(t, other, with(t, gkePool("pool-1"), `{"cluster": "c", "node_config": {"labels": {"theirs": "x"}}}`))
		return nil
	}))
	assert.Equal(t, map[string]string{"ours": "x", "theirs": "x"}, mustApply(t, client, want).NodePools[1].NodeConfig.Labels)
}

func BenchmarkResizing100InlinePools(b *testing.B) {
	_, client := servicetest.Connect(b, spectest.WithoutRequestLog())
	size := int32(1)
	mustApply(b, client, manyPools(100, size))
	for b.Loop() {
		size++
		if _, err := gcpspec.Apply(b.Context(), client, manyPools(100, size)); err != nil {
			b.Fatal(err)
		}
	}
}
