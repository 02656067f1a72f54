package edgecontainer

import "github.com/gcpspec/gcpspec/internal/check"

// ControlPlane says where the control plane runs. Switching between the two replaces the cluster.
type ControlPlane struct {
	Local  *LocalControlPlane  `json:"local,omitzero" spec:"oneof=place,oneway"`
	Remote *RemoteControlPlane `json:"remote,omitzero" spec:"oneof=place,oneway"`
}

// LocalControlPlane runs on the edge machines, so the cluster outlives a lost connection to Google.
type LocalControlPlane struct {
	// NodeLocation is an edge zone, such as "us-central1-edge-customer-a".
	NodeLocation string `json:"node_location,omitzero" spec:"filled,immutable"`
	// NodeCount is the number of control plane replicas: 1, or 3 for high availability.
	NodeCount *int32 `json:"node_count,omitzero" validate:"oneof=1 3" spec:"filled"`
	// MachineFilter picks the machines, in AIP-160 syntax: "name=rack-1".
	MachineFilter          string                 `json:"machine_filter,omitzero"`
	SharedDeploymentPolicy SharedDeploymentPolicy `json:"shared_deployment_policy,omitzero" validate:"oneof=SHARED_DEPLOYMENT_POLICY_UNSPECIFIED ALLOWED DISALLOWED" spec:"filled"`
	// ControlPlaneNodeStorageSchema names a layout of the machines' disks.
	ControlPlaneNodeStorageSchema string `json:"control_plane_node_storage_schema,omitzero"`
	// ControlPlaneNodeSystemPartitionSize is not in Google's protos, so only a Client can send it.
	ControlPlaneNodeSystemPartitionSize SystemPartitionSize `json:"control_plane_node_system_partition_size,omitzero" validate:"oneof=SYSTEM_PARTITION_GIB_SIZE_UNSPECIFIED SYSTEM_PARTITION_GIB_SIZE100 SYSTEM_PARTITION_GIB_SIZE300"`
}

// RemoteControlPlane runs in Google Cloud.
type RemoteControlPlane struct {
	// NodeLocation is an edge zone. Google's protos lack it, so only a Client can send it.
	NodeLocation string `json:"node_location,omitzero" spec:"filled,immutable,writeonly"`
}

// SharedDeploymentPolicy says whether workloads may run on control plane machines.
type SharedDeploymentPolicy string

// The shared deployment policies.
const (
	SharedDeploymentPolicyAllowed    SharedDeploymentPolicy = "ALLOWED"
	SharedDeploymentPolicyDisallowed SharedDeploymentPolicy = "DISALLOWED"
)

func controlPlaneRules() []check.Rule {
	return []check.Rule{
		check.On("edge-one-control-plane", "API: Cluster.ControlPlane.config", "A control plane is local or remote, not both.", func(r check.Report, c *ControlPlane) {
			r.Exclusive(check.If("local", c.Local != nil), check.If("remote", c.Remote != nil))
		}),
	}
}
