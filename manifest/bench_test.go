package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
)

func productionClusters(b *testing.B, count int) string {
	cluster := contents(b, "../testdata/production-cluster.json")
	resources := make([]string, count)
	for i := range resources {
		name := fmt.Sprint("prod-", i)
		resources[i] = fmt.Sprintf(`%q: {"type": %q, "properties": %s}`, name, clusterType, strings.Replace(cluster, "prod-0", name, 1))
	}
	return `{"resources": {` + strings.Join(resources, ",\n") + "}}"
}

func benchmarkRead(b *testing.B, text string, opts ...manifest.Option) {
	b.ReportAllocs()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		readValid(b, text, opts...)
	}
}

func BenchmarkReadClusters(b *testing.B) {
	for _, count := range []int{1, 1000, 10000} {
		b.Run(fmt.Sprint("json/", count), func(b *testing.B) { benchmarkRead(b, productionClusters(b, count)) })
		b.Run(fmt.Sprint("yaml/", count), func(b *testing.B) {
			benchmarkRead(b, written(b, readValid(b, productionClusters(b, count)).Entries))
		})
	}
}

func BenchmarkReadPools(b *testing.B) {
	cfg, err := config.New(config.WithProject("demo-project"), config.WithRegion("us-central1"))
	require.NoError(b, err)
	for _, count := range []int{100, 1000} {
		var text strings.Builder
		text.WriteString(strings.TrimSuffix(productionClusters(b, 1), "}}"))
		for i := range count {
			fmt.Fprintf(&text, `, "pool-%[1]d": {"type": %[2]q, "properties": {"name": "pool-%[1]d", "cluster": "prod-0", "node_count": 1,
"management": {"auto_upgrade": true}, "node_config": {"machine_type": "n2-standard-8", "labels": {"pool": "p%[1]d"}}}}`, i, poolType)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmarkRead(b, text.String()+"}}", manifest.WithConfig(cfg)) })
	}
}

func BenchmarkReadReferences(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		resources := []string{vpc}
		for i := range count / 2 {
			resources = append(resources,
				fmt.Sprintf("s%[1]d compute_subnetwork name: s%[1]d, network: '${vpc.id}', ip_cidr_range: 10.%d.%d.0/24", i, i>>8, i&255),
				fmt.Sprintf("c%[1]d container_cluster name: c%[1]d, initial_node_count: 1, network: '${vpc.id}', subnetwork: '${s%[1]d.id}'", i))
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmarkRead(b, programOf(resources...), withDefaults(b)) })
	}
}
