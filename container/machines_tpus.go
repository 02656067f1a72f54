package container

import (
	"math"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

const (
	topologyField    = "placement_policy.tpu_topology"
	poolMachineField = "node_config.machine_type"
)

// tpuSlice is the TPUs of a pool that has a topology. The machine's size is the chips on each host.
type tpuSlice struct {
	machine
	topology    string
	axes, chips int
}

// tpuSlice reports false unless the pool has a topology and a TPU machine type that the table knows.
func (p *NodePool) tpuSlice() (tpuSlice, bool) {
	topology := model.Value(p.PlacementPolicy).TPUTopology
	if topology == "" || p.NodeConfig == nil {
		return tpuSlice{}, false
	}
	s := tpuSlice{machine: p.NodeConfig.machine(), topology: topology, chips: 1}
	for axis := range strings.SplitSeq(topology, "x") {
		length, err := strconv.Atoi(axis)
		if err != nil || length < 1 || length > math.MaxInt32/s.chips {
			return tpuSlice{}, false
		}
		s.axes++
		s.chips *= length
	}
	return s, s.tpuAxes > 0 && s.suffix == "t" && s.size > 0
}

func checkSliceSize(r check.Report, p *NodePool) {
	s, ok := p.tpuSlice()
	if !ok || s.chips == s.size {
		return
	}
	if s.chips%s.size != 0 {
		r.Conflict(topologyField, "must fill whole hosts, and %s has %d chips on each; got %s", s.name, s.size, s.topology).Reads(poolMachineField)
		return
	}
	hosts := s.chips / s.size
	zeroOrAll := func(field string, count *int32) {
		if nodes := int(model.Value(count)); nodes != 0 && nodes != hosts {
			r.OutOfRange(field, "a %s slice of %s has %d nodes, got %d", s.topology, s.name, hosts, nodes).Reads(topologyField, poolMachineField)
		}
	}
	limits := model.Value(p.Autoscaling)
	zeroOrAll("node_count", p.NodeCount)
	zeroOrAll("initial_node_count", p.InitialNodeCount)
	zeroOrAll("autoscaling.max_node_count", limits.MaxNodeCount)
	if model.Value(limits.TotalMaxNodeCount) > 0 {
		r.Conflict("autoscaling.total_max_node_count", "is not available on a slice of several hosts; set max_node_count to %d", hosts).Reads(topologyField, poolMachineField)
	}
}

func tpuRules() []check.Rule {
	return []check.Rule{
		check.On("tpu-slice-size", "https://github.com/vllm-project/ci-infra/pull/545", "A TPU slice of several hosts has no nodes or one for each host, and that number as its max_node_count.", checkSliceSize),
		check.On("tpu-workload-policy", "https://github.com/vllm-project/ci-infra/pull/547", "A TPU7x slice is placed by a named workload policy.", func(r check.Report, p *NodePool) {
			placement := model.Value(p.PlacementPolicy)
			if placement.Type != PlacementTypeCompact || placement.PolicyName != "" || p.NodeConfig == nil {
				return
			}
			if m := p.NodeConfig.machine(); m.refusesFeature(ownPlacement) {
				r.Missing("placement_policy.policy_name", "must name a workload policy, since GKE cannot place %s compactly by itself", m.name).
					Reads("placement_policy.type", poolMachineField)
			}
		}).AtCreation(),
		check.On("tpu-single-host", "https://github.com/AI-Hypercomputer/xpk/pull/825", "A TPU7x pool with a workload policy has no topology that fits one host.", func(r check.Report, p *NodePool) {
			s, ok := p.tpuSlice()
			if ok && s.chips == s.size && s.refusesFeature(ownPlacement) && p.PlacementPolicy.PolicyName != "" {
				r.Conflict(topologyField, "%s is one host of %s, which takes no topology; leave placement_policy out", s.topology, s.name).
					Reads("placement_policy.policy_name", poolMachineField)
			}
		}).AtCreation(),
		check.On("tpu-topology-axes", machineData, "A topology has as many dimensions as the TPU's.", func(r check.Report, p *NodePool) {
			if s, ok := p.tpuSlice(); ok && s.axes != s.tpuAxes {
				r.Conflict(topologyField, "a slice of %s has %d dimensions, got %s", s.name, s.tpuAxes, s.topology).Reads(poolMachineField)
			}
		}).Warns(),
	}
}
