package container

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

func (p *NodePool) flexStart() bool {
	return p.NodeConfig != nil && model.Value(p.NodeConfig.FlexStart)
}

func flexStartRules() []check.Rule {
	const (
		flexStart = "node_config.flex_start"
		report    = "https://github.com/yangwhale/gpu-tpu-pedia/blob/b7e657d9dd3da9ed1d155e8155caa9362f257950/tpu/Hunyuan3-295B-Pretraining/QUICKSTART-v7.en.md"
	)
	return []check.Rule{
		check.On("flex-start-scales-from-zero", report, "A flex-start pool is autoscaled, and starts with no nodes.", func(r check.Report, p *NodePool) {
			if !p.flexStart() {
				return
			}
			if !p.Autoscaling.on() {
				r.Missing("autoscaling", "is required with flex-start, which gets nodes only as pods need them").
					Reads(flexStart, "autoscaling.max_node_count", "autoscaling.total_max_node_count")
			}
			r.Forbid(flexStart, "must be 0 with flex-start, which gets nodes only as pods need them",
				check.If("node_count", model.Value(p.NodeCount) > 0), check.If("initial_node_count", model.Value(p.InitialNodeCount) > 0))
		}).AtCreation(),
		check.On("flex-start-no-reservation", googleRepos+"cluster-toolkit/pull/4027", "A flex-start pool does not draw on whichever reservation fits.", func(r check.Report, p *NodePool) {
			if !p.flexStart() {
				return
			}
			if use := model.Value(p.NodeConfig.ReservationAffinity).ConsumeReservationType; use == ReservationTypeAny || use == ReservationTypeAnyThenFail {
				r.Conflict("node_config.reservation_affinity.consume_reservation_type", "must be NO_RESERVATION with flex-start, got %s", use).Reads(flexStart)
			}
		}).AtCreation(),
	}
}
