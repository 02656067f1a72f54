package container_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/benchtest"
)

func productionCluster(b *testing.B) *container.Cluster {
	data, err := os.ReadFile("../testdata/production-cluster.json")
	require.NoError(b, err)
	cluster := &container.Cluster{}
	require.NoError(b, json.Unmarshal(data, cluster))
	return cluster
}

func BenchmarkValidate(b *testing.B) {
	cluster := productionCluster(b)
	for b.Loop() {
		if err := cluster.Validate(); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkCreateRequest, validation included, is set beside what Google's client spends on writing
// that request out. The two take turns, so that a busy machine slows both alike.
func BenchmarkCreateRequest(b *testing.B) {
	const turn = 1000
	cluster := productionCluster(b)
	request, err := cluster.CreateRequest()
	require.NoError(b, err)
	var ours, theirs benchtest.Cost
	for b.Loop() {
		ours.Add(turn, func() { _, err = cluster.CreateRequest() })
		require.NoError(b, err)
		theirs.Add(turn, func() { _, err = protojson.Marshal(request) })
		require.NoError(b, err)
	}
	b.ReportMetric(float64(ours.CPU)/float64(b.N*turn), "ns/op")
	b.ReportMetric(float64(ours.Bytes)/float64(b.N*turn), "bytes/request")
	b.ReportMetric(float64(theirs.CPU)/float64(b.N*turn), "protojson-ns/op")
	b.ReportMetric(float64(ours.CPU)/float64(theirs.CPU), "times-protojson")
}

func withPools(b *testing.B, count int) *container.Cluster {
	cluster := productionCluster(b)
	pool := cluster.NodePools[0]
	cluster.NodePools = nil
	for i := range count {
		pool.Name = fmt.Sprint("pool-", i)
		cluster.NodePools = append(cluster.NodePools, pool)
	}
	return cluster
}

func BenchmarkManyPools(b *testing.B) {
	single := withPools(b, 1)
	for _, tc := range []struct {
		name string
		work func(*container.Cluster) (any, error)
	}{
		{"CreateRequest", func(c *container.Cluster) (any, error) { return c.CreateRequest() }},
		{"Diff", func(c *container.Cluster) (any, error) { return gcpspec.Diff(c, c) }},
		{"DiffAdding", func(c *container.Cluster) (any, error) { return gcpspec.Diff(single, c) }},
	} {
		b.Run(tc.name, func(b *testing.B) {
			benchtest.Scaling(b, 1000, func(pools int) func() {
				cluster := withPools(b, pools)
				return func() {
					_, err := tc.work(cluster)
					require.NoError(b, err)
				}
			})
		})
	}
}
