package container

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// How a pool comes by its machines: reservations, placement and the queue.

// ReservationAffinity says which Compute Engine reservations the nodes draw on.
type ReservationAffinity struct {
	ConsumeReservationType ReservationType `json:"consume_reservation_type,omitzero" validate:"required,oneof=UNSPECIFIED NO_RESERVATION ANY_RESERVATION SPECIFIC_RESERVATION ANY_RESERVATION_THEN_FAIL" spec:"implied=ANY_RESERVATION"`
	// For a specific reservation, Key is "compute.googleapis.com/reservation-name" and Values has its name.
	Key    string   `json:"key,omitzero"`
	Values []string `json:"values,omitzero" spec:"unordered"`
}

// ReservationType is a way of choosing reservations.
type ReservationType string

// The reservation types.
const (
	ReservationTypeNone        ReservationType = "NO_RESERVATION"
	ReservationTypeAny         ReservationType = "ANY_RESERVATION"
	ReservationTypeSpecific    ReservationType = "SPECIFIC_RESERVATION"
	ReservationTypeAnyThenFail ReservationType = "ANY_RESERVATION_THEN_FAIL"
)

// PlacementPolicy puts a pool's nodes physically close together.
type PlacementPolicy struct {
	Type PlacementType `json:"type,omitzero" validate:"oneof=TYPE_UNSPECIFIED COMPACT"`
	// PolicyName is a resource policy in the pool's project and region.
	PolicyName string `json:"policy_name,omitzero"`
	// TPUTopology is a shape such as "2x2x2".
	TPUTopology string `json:"tpu_topology,omitzero" validate:"topology"`
}

// PlacementType is a way of placing nodes.
type PlacementType string

// PlacementTypeCompact keeps latency between the nodes low.
const PlacementTypeCompact PlacementType = "COMPACT"

// QueuedProvisioning gets nodes all at once, through ProvisioningRequests, when capacity allows.
type QueuedProvisioning struct {
	Enabled bool `json:"enabled"`
}

// BestEffortProvisioning lets a create succeed with fewer nodes when a zone runs out. The rest come later.
type BestEffortProvisioning struct {
	Enabled           bool   `json:"enabled"`
	MinProvisionNodes *int32 `json:"min_provision_nodes,omitzero" validate:"min=0"`
}

// assumePlacementType gives a live TPU pool the type that GKE does not report beside a workload policy.
func assumePlacementType(live, want *NodePool) {
	policy, machine := live.PlacementPolicy, model.Value(live.NodeConfig).MachineType
	if policy == nil || policy.Type != "" || policy.PolicyName == "" || model.Value(want.PlacementPolicy).Type != PlacementTypeCompact {
		return
	}
	if series, _, _ := strings.Cut(machine, "-"); slices.Contains([]string{"ct6e", "tpu7", "tpu7x"}, series) {
		policy.Type = PlacementTypeCompact
	}
}

func provisioningRules() []check.Rule {
	const consume = "node_config.reservation_affinity.consume_reservation_type"
	return []check.Rule{
		check.On("spot-or-preemptible", "API: NodeConfig.spot", "Nodes are Spot or preemptible, not both.", func(r check.Report, n *NodeConfig) {
			r.Exclusive(check.If("spot", model.Value(n.Spot)), check.If("preemptible", model.Value(n.Preemptible)))
		}).Warns(),
		check.On("specific-reservation-named", "API: ReservationAffinity.consumeReservationType", "A specific reservation has a key and a name.", func(r check.Report, a *ReservationAffinity) {
			switch {
			case a.ConsumeReservationType != ReservationTypeSpecific:
			case len(a.Values) == 0:
				r.Missing("values", "needs the reservation's name with SPECIFIC_RESERVATION").Reads("consume_reservation_type")
			case a.Key == "":
				r.Missing("key", "must be compute.googleapis.com/reservation-name with SPECIFIC_RESERVATION").Reads("consume_reservation_type")
			}
		}),
		check.On("spot-stands-alone", googleRepos+"cluster-toolkit/pull/5062", "Spot VMs come neither from flex-start nor from a specific reservation.", func(r check.Report, n *NodeConfig) {
			if model.Value(n.Spot) {
				r.Forbid("spot", "cannot be used with Spot VMs", check.If("flex_start", model.Value(n.FlexStart)),
					check.If("reservation_affinity.consume_reservation_type", model.Value(n.ReservationAffinity).ConsumeReservationType == ReservationTypeSpecific))
			}
		}),
		check.On("queued-provisioning", providerRepo+"issues/18341", "Queued provisioning opts out of reservations, and uses no Spot VMs.", func(r check.Report, p *NodePool) {
			if !model.Value(p.QueuedProvisioning).Enabled {
				return
			}
			n := model.Value(p.NodeConfig)
			// Pull request 5062 of Google's cluster-toolkit reports that GKE refuses this pair.
			r.Forbid("queued_provisioning.enabled", "cannot be used with queued provisioning", check.If("node_config.spot", model.Value(n.Spot)))
			switch use := model.Value(n.ReservationAffinity).ConsumeReservationType; use {
			case ReservationTypeAny, ReservationTypeAnyThenFail:
				r.Conflict(consume, "must be NO_RESERVATION with queued provisioning, got %s", use).Reads("queued_provisioning.enabled")
			case "":
				r.Missing(consume, "must be set to NO_RESERVATION with queued provisioning").Reads("queued_provisioning.enabled")
			default:
			}
		}).AtCreation(),
		check.On("queued-not-preemptible", googleRepos+"cluster-toolkit/pull/5062", "Queued provisioning uses no preemptible VMs, as it uses no Spot VMs.", func(r check.Report, p *NodePool) {
			if model.Value(p.QueuedProvisioning).Enabled && model.Value(model.Value(p.NodeConfig).Preemptible) {
				r.Conflict("node_config.preemptible", "is unlikely to work with queued provisioning, which refuses Spot VMs").Reads("queued_provisioning.enabled")
			}
		}).AtCreation().Warns(),
		check.On("compact-placement", gkeDocs+"how-to/compact-placement", "Compact placement is in one zone, on a machine family that has it.", func(r check.Report, p *NodePool) {
			placement := model.Value(p.PlacementPolicy)
			if placement.Type != PlacementTypeCompact || placement.TPUTopology != "" {
				return
			}
			if len(p.NodeLocations) > 1 {
				r.Conflict("node_locations", "must be one zone with compact placement, got %d", len(p.NodeLocations)).Reads("placement_policy.type")
			}
			if n := model.Value(p.NodeConfig); n.MachineType != "" && n.machine().refusesFeature(compactPlacement) {
				r.Conflict("placement_policy.type", "is not available on machine type %s; use a family such as c2 or n2", n.MachineType).Reads("node_config.machine_type")
			}
		}),
	}
}
