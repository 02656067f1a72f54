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

// BenchmarkCreateRequest includes the validation that CreateRequest does.
func BenchmarkCreateRequest(b *testing.B) {
	cluster := productionCluster(b)
	for b.Loop() {
		if _, err := cluster.CreateRequest(); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkProtoJSON is the yardstick: what Google's client spends on writing that request out.
func BenchmarkProtoJSON(b *testing.B) {
	request, err := productionCluster(b).CreateRequest()
	require.NoError(b, err)
	for b.Loop() {
		if _, err := protojson.Marshal(request); err != nil {
			b.Fatal(err)
		}
	}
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
		b.Run(fmt.Sprint("Diff/", pools), func(b *testing.B) {
			for b.Loop() {
				if _, err := gcpspec.Diff(cluster, cluster); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
