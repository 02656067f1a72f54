package container

import (
	"strings"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Fleet registers a cluster with a fleet.
type Fleet struct {
	// Project is the id or number of the fleet's host.
	Project        string         `json:"project,omitzero" spec:"form=fleet"`
	MembershipType MembershipType `json:"membership_type,omitzero" validate:"oneof=MEMBERSHIP_TYPE_UNSPECIFIED LIGHTWEIGHT" spec:"implied=MEMBERSHIP_TYPE_UNSPECIFIED"`

	Membership         string `json:"membership,omitzero" spec:"out"`
	MembershipID       string `json:"membership_id,omitzero" spec:"out" wire:"-"`
	MembershipLocation string `json:"membership_location,omitzero" spec:"out" wire:"-"`
	// PreRegistered says that the cluster joined through the fleet's own API.
	PreRegistered *bool `json:"pre_registered,omitzero" spec:"out"`
}

// MembershipType is how much of a fleet's features a member gets.
type MembershipType string

// The membership types.
const (
	MembershipTypeUnspecified MembershipType = "MEMBERSHIP_TYPE_UNSPECIFIED" // all of them
	MembershipTypeLightweight MembershipType = "LIGHTWEIGHT"
)

// EnterpriseConfig is the cluster's edition. Google no longer ties features to it.
type EnterpriseConfig struct {
	DesiredTier ClusterTier `json:"desired_tier,omitzero" validate:"oneof=CLUSTER_TIER_UNSPECIFIED STANDARD ENTERPRISE" spec:"implied=STANDARD"`
	ClusterTier ClusterTier `json:"cluster_tier,omitzero" spec:"out"`
}

// ClusterTier is an edition of GKE.
type ClusterTier string

// The cluster tiers.
const (
	ClusterTierStandard   ClusterTier = "STANDARD"
	ClusterTierEnterprise ClusterTier = "ENTERPRISE"
)

func decodeFleet(f *Fleet, _ wire.Object) {
	membership := ref.Parse(f.Membership)
	f.MembershipID, f.MembershipLocation = membership.Name, membership.Location
}

func sameFleet(live, want string) bool {
	return ref.SameProject(strings.TrimPrefix(live, "projects/"), strings.TrimPrefix(want, "projects/"))
}
