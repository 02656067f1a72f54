package container

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
)

func poolOn(n NodeConfig) *NodePool {
	return &NodePool{Name: "workers", Location: "us-central1", Cluster: "shop", NodeConfig: &n}
}

func withSSDs(machineType string, count int) *NodePool {
	return poolOn(NodeConfig{MachineType: machineType, LocalNVMeSSDBlockConfig: &LocalNVMeSSDBlockConfig{LocalSSDCount: new(int32(count))}})
}

func withGPUs(machineType, gpu string, count int) *NodePool {
	return poolOn(NodeConfig{MachineType: machineType, GuestAccelerators: []GuestAccelerator{{Type: gpu, Count: new(int64(count))}}})
}

// typeOf returns a machine type of a shape and a size.
func typeOf(shape string, size int) string {
	return strings.Replace(strings.Replace(shape, "-*-*", "-standard-*", 1), "*", strconv.Itoa(size), 1)
}

// A mistyped key would leave its row unused, and so let every count pass.
func TestEveryRowOfTheMachineTableIsReached(t *testing.T) {
	const tooMany = 99
	for shape, sizes := range ssdChoices {
		for size, choices := range sizes {
			for _, count := range choices {
				assert.NoError(t, withSSDs(typeOf(shape, size), count).Validate())
			}
			assert.ErrorContains(t, withSSDs(typeOf(shape, size), tooMany).Validate(), "[local-ssd-count]", shape)
		}
	}
	for shape, sizes := range bundledSSDs {
		for size, count := range sizes {
			assert.NoError(t, withSSDs(typeOf(shape, size), count).Validate())
			assert.ErrorContains(t, withSSDs(typeOf(shape, size), count+1).Validate(), "[local-ssd-count]", shape)
		}
	}
	for name, gpu := range gpuModels {
		for shape, sizes := range gpu.builtIn {
			for size, count := range sizes {
				assert.NoError(t, gcpspec.Validate(withGPUs(typeOf(shape, size), name, count), gcpspec.Strict()))
				assert.ErrorContains(t, withGPUs(typeOf(shape, size), name, count+1).Validate(), "[gpu-count]", shape)
			}
		}
	}
	for shape, sizes := range laterPlatforms {
		for size, oldest := range sizes {
			pool := poolOn(NodeConfig{MachineType: typeOf(shape, size), MinCPUPlatform: (oldest - 1).String()})
			assert.ErrorContains(t, gcpspec.Validate(pool, gcpspec.Strict()), "takes "+oldest.String(), shape)
		}
	}
	for name, row := range seriesTable {
		for _, disk := range row.boots {
			assert.NoError(t, gcpspec.Validate(poolOn(NodeConfig{MachineType: name + "-standard-4", DiskType: disk}), gcpspec.Strict()))
		}
	}
}

func TestMachineMessagesSayWhatWouldBeRight(t *testing.T) {
	for want, pool := range map[string]*NodePool{
		"n2-standard-32 takes 4, 8, 16 or 24 local SSDs, got 2":                          withSSDs("n2-standard-32", 2),
		"c3-standard-4-lssd comes with 1 local SSD, got 2; 0 stands for all of them":     withSSDs("c3-standard-4-lssd", 2),
		"g2-standard-8 comes with 1 GPU, got 8":                                          withGPUs("g2-standard-8", "nvidia-l4", 8),
		"n1-standard-16 takes 2, 4 or 8 nvidia-tesla-v100 GPUs, got 1":                   withGPUs("n1-standard-16", "nvidia-tesla-v100", 1),
		"n2-highcpu-4 takes Intel Cascade Lake or a later Intel platform, got AMD Milan": poolOn(NodeConfig{MachineType: "n2-highcpu-4", MinCPUPlatform: "milan"}),
	} {
		var problems gcpspec.FieldErrors
		require.ErrorAs(t, pool.Validate(), &problems)
		assert.Equal(t, want, problems[0].Message)
	}
}

func TestOddMachineTypesAndTopologiesPass(t *testing.T) {
	for _, machineType := range []string{"ct5p-hightpu-0t", "ct5p-hightpu", "ct5p-hightpu-99999999999999999999t", "a4x-highgpu-4g"} {
		pool := poolOn(NodeConfig{MachineType: machineType})
		pool.NodeCount, pool.PlacementPolicy = new(int32(3)), &PlacementPolicy{TPUTopology: "1x72"}
		assert.NoError(t, pool.Validate(), machineType)
	}
	for _, topology := range []string{"0x2", "2xx2", "4294967296x4294967296"} {
		pool := poolOn(NodeConfig{MachineType: "ct5p-hightpu-4t"})
		pool.NodeCount, pool.PlacementPolicy = new(int32(3)), &PlacementPolicy{TPUTopology: topology}
		assert.NoError(t, pool.Validate(), topology)
	}
}
