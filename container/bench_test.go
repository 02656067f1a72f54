package container_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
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
	const turn = 200
	cluster := productionCluster(b)
	request, err := cluster.CreateRequest()
	require.NoError(b, err)
	var ours, theirs time.Duration
	for b.Loop() {
		start := time.Now()
		for range turn {
			_, err = cluster.CreateRequest()
		}
		middle := time.Now()
		require.NoError(b, err)
		for range turn {
			_, err = protojson.Marshal(request)
		}
		ours, theirs = ours+middle.Sub(start), theirs+time.Since(middle)
		require.NoError(b, err)
	}
	b.ReportMetric(float64(ours)/float64(b.N*turn), "ns/op")
	b.ReportMetric(float64(theirs)/float64(b.N*turn), "protojson-ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "times-protojson")
}

func BenchmarkManyPools(b *testing.B) {
	for _, pools := range []int{100, 1000} {
		cluster := productionCluster(b)
		pool := cluster.NodePools[0]
		cluster.NodePools = nil
		for i := range pools {
			pool.Name = fmt.Sprint("pool-", i)
			cluster.NodePools = append(cluster.NodePools, pool)
		}
		b.Run(fmt.Sprint("CreateRequest/", pools), func(b *testing.B) {
			for b.Loop() {
				if _, err := cluster.CreateRequest(); err != nil {
					b.Fatal(err)
				}
			}
		})
		single := cluster.Clone()
		single.NodePools = single.NodePools[:1]
		for name, live := range map[string]*container.Cluster{"Diff/": cluster, "DiffAdding/": single} {
			b.Run(fmt.Sprint(name, pools), func(b *testing.B) {
				for b.Loop() {
					if _, err := gcpspec.Diff(live, cluster); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
