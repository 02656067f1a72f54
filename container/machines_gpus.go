package container

import (
	"maps"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
)

// modelName is the accelerator's key in gpuModels: no path, and no suffix for a virtual workstation.
func (a GuestAccelerator) modelName() string {
	return strings.TrimSuffix(a.Type[strings.LastIndexByte(a.Type, '/')+1:], "-vws")
}

// builtInGPU returns the model that a machine comes with, or "" if it is not known to have one.
func (m machine) builtInGPU() string {
	for name, gpu := range gpuModels {
		if gpu.series != m.family {
			continue
		}
		if _, ok := lookUp(gpu.builtIn, m); ok {
			return name
		}
	}
	return ""
}

// eachGPU makes a rule's check out of one for a single accelerator that is at a path.
func eachGPU(judge func(r check.Report, m machine, at string, gpu GuestAccelerator)) func(check.Report, *NodeConfig) {
	return func(r check.Report, n *NodeConfig) {
		for i, gpu := range n.GuestAccelerators {
			if !gpu.absent() {
				judge(r, n.machine(), fieldpath.Index("guest_accelerators", i), gpu)
			}
		}
	}
}

func checkGPUModel(r check.Report, m machine, at string, gpu GuestAccelerator) {
	offered, known := gpuModels[gpu.modelName()]
	builtIn := m.builtInGPU()
	switch {
	case known && builtIn != "" && builtIn != gpu.modelName():
		r.Conflict(at+".type", "%s comes with %s, got %s", m.name, builtIn, check.Quote(gpu.Type)).Reads("machine_type", at+".count")
	case known && m.listed && offered.series != m.family:
		m.refuse(r, at+".type", gpu.modelName()+" needs the "+offered.series+" family").Reads(at + ".count")
	case m.refusesFeature(gpus):
		m.refuse(r, at+".type", "use a family that takes GPUs, such as n1 or g2").Reads(at + ".count")
	}
}

func checkGPUCount(r check.Report, m machine, at string, gpu GuestAccelerator) {
	name, count := gpu.modelName(), int(model.Value(gpu.Count))
	offered := gpuModels[name]
	if builtIn, ok := lookUp(offered.builtIn, m); ok && builtIn != count {
		r.OutOfRange(at+".count", "%s comes with %s, got %d", m.name, countOf([]int{builtIn}, "GPU"), count).Reads("machine_type", at+".type")
	}
	if offered.attached == nil || offered.series != m.family {
		return
	}
	choices := slices.DeleteFunc(slices.Sorted(maps.Keys(offered.attached)), func(count int) bool { return offered.attached[count] < m.size })
	switch {
	case len(choices) == 0:
		mostCPUs := slices.Max(slices.Collect(maps.Values(offered.attached)))
		m.refuse(r, at+".type", name+" goes with at most "+countOf([]int{mostCPUs}, "vCPU")).Reads(at + ".count")
	case !slices.Contains(choices, count):
		r.OutOfRange(at+".count", "%s takes %s, got %d", m.name, countOf(choices, name+" GPU"), count).Reads("machine_type", at+".type")
	}
}

func checkGPUListed(r check.Report, m machine, at string, gpu GuestAccelerator) {
	offered, known := gpuModels[gpu.modelName()]
	if builtIn := m.builtInGPU(); !known && builtIn != "" {
		r.Conflict(at+".type", "%s comes with %s, got %s", m.name, builtIn, check.Quote(gpu.Type)).Reads("machine_type", at+".count")
	}
	// A size may have a suffix, as in 1g.24gb+gfx.
	isListed := slices.ContainsFunc(offered.partitions, func(size string) bool { return strings.HasPrefix(gpu.GPUPartitionSize, size) })
	if gpu.GPUPartitionSize != "" && offered.partitions != nil && !isListed {
		r.Conflict(at+".gpu_partition_size", "%s is known to split only into %s, got %s", gpu.modelName(), anyOf(offered.partitions), gpu.GPUPartitionSize).
			Reads(at+".type", at+".count")
	}
}

func gpuRules() []check.Rule {
	return []check.Rule{
		check.On("gpu-machine-family", providerRepo+"issues/8387", "A GPU goes with the machine types that offer it.", eachGPU(checkGPUModel)),
		check.On("gpu-count", machineData, "The number of GPUs is one that the machine type takes.", eachGPU(checkGPUCount)),
		check.On("gpu-listed-for-machine", machineData, "A GPU has the name of the one that is built in, and a partition size that it is known to have.", eachGPU(checkGPUListed)).Warns(),
	}
}
