package container

import (
	"cmp"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// ConfidentialNodes encrypts the nodes' memory.
type ConfidentialNodes struct {
	Enabled                  bool                     `json:"enabled"`
	ConfidentialInstanceType ConfidentialInstanceType `json:"confidential_instance_type,omitzero" validate:"oneof=CONFIDENTIAL_INSTANCE_TYPE_UNSPECIFIED SEV SEV_SNP TDX" spec:"filled"`
}

// ConfidentialInstanceType is a technology for confidential computing.
type ConfidentialInstanceType string

// The confidential instance types.
const (
	ConfidentialInstanceTypeSEV    ConfidentialInstanceType = "SEV"
	ConfidentialInstanceTypeSEVSNP ConfidentialInstanceType = "SEV_SNP"
	ConfidentialInstanceTypeTDX    ConfidentialInstanceType = "TDX"
)

// ShieldedInstanceConfig verifies what a node boots.
type ShieldedInstanceConfig struct {
	EnableSecureBoot *bool `json:"enable_secure_boot,omitzero"`
	// EnableIntegrityMonitoring defaults to true.
	EnableIntegrityMonitoring *bool `json:"enable_integrity_monitoring,omitzero" spec:"default=true"`
}

// SandboxConfig isolates a pool's pods from the node's kernel.
type SandboxConfig struct {
	Type SandboxType `json:"type,omitzero" validate:"oneof=UNSPECIFIED GVISOR MICROVM"`
	// SandboxType, as "gvisor", is an older way to write Type, and is sent as that.
	SandboxType string `json:"sandbox_type,omitzero" validate:"oneof=gvisor" spec:"custom,writeonly" wire:"-"`
}

// SandboxType is a container sandbox.
type SandboxType string

// The sandbox types.
const (
	SandboxTypeGVisor  SandboxType = "GVISOR"
	SandboxTypeMicroVM SandboxType = "MICROVM" // not in Google's protos, so only a Client can send it
)

// BinaryAuthorization admits only the images that the project's policy allows.
type BinaryAuthorization struct {
	EvaluationMode EvaluationMode `json:"evaluation_mode,omitzero" validate:"oneof=EVALUATION_MODE_UNSPECIFIED DISABLED PROJECT_SINGLETON_POLICY_ENFORCE" spec:"implied=DISABLED"`
	// Enabled is the older way to say EvaluationModeProjectSingletonPolicyEnforce. A mode overrides it.
	Enabled *bool `json:"enabled,omitzero"`
}

// EvaluationMode says whether Binary Authorization is enforced.
type EvaluationMode string

// The evaluation modes.
const (
	EvaluationModeDisabled                      EvaluationMode = "DISABLED"
	EvaluationModeProjectSingletonPolicyEnforce EvaluationMode = "PROJECT_SINGLETON_POLICY_ENFORCE"
)

// SecurityPostureConfig scans workloads for risky settings and known vulnerabilities.
type SecurityPostureConfig struct {
	Mode              SecurityPostureMode `json:"mode,omitzero" validate:"oneof=MODE_UNSPECIFIED DISABLED BASIC ENTERPRISE" spec:"implied=DISABLED"`
	VulnerabilityMode VulnerabilityMode   `json:"vulnerability_mode,omitzero" validate:"oneof=VULNERABILITY_MODE_UNSPECIFIED VULNERABILITY_DISABLED VULNERABILITY_BASIC VULNERABILITY_ENTERPRISE" spec:"implied=VULNERABILITY_DISABLED"`
}

// SecurityPostureMode is a level of scanning for risky settings.
type SecurityPostureMode string

// The security posture modes.
const (
	SecurityPostureModeDisabled   SecurityPostureMode = "DISABLED"
	SecurityPostureModeBasic      SecurityPostureMode = "BASIC"
	SecurityPostureModeEnterprise SecurityPostureMode = "ENTERPRISE"
)

// VulnerabilityMode is a level of scanning for vulnerabilities.
type VulnerabilityMode string

// The vulnerability modes.
const (
	VulnerabilityModeDisabled   VulnerabilityMode = "VULNERABILITY_DISABLED"
	VulnerabilityModeBasic      VulnerabilityMode = "VULNERABILITY_BASIC"
	VulnerabilityModeEnterprise VulnerabilityMode = "VULNERABILITY_ENTERPRISE"
)

// dropOverriddenSwitch leaves the older flag out of the comparison where Google ignores it.
func dropOverriddenSwitch(c *Cluster) {
	if b := c.BinaryAuthorization; b != nil && b.EvaluationMode != "" && b.EvaluationMode != "EVALUATION_MODE_UNSPECIFIED" {
		b.Enabled = nil
	}
}

// settleBinaryAuthorization keeps whichever of the two switches is the wanted one, since the mode
// would override the flag, and the flag would outlast a mode of DISABLED.
func settleBinaryAuthorization(want, merged *Cluster) {
	wanted, result := want.BinaryAuthorization, merged.BinaryAuthorization
	switch {
	case wanted == nil || result == nil:
	case wanted.EvaluationMode != "" && wanted.Enabled == nil:
		result.Enabled = nil
	case wanted.EvaluationMode == "" && wanted.Enabled != nil:
		result.EvaluationMode = ""
	}
}

func (s SandboxConfig) sandboxType() SandboxType {
	if s.Type == "" || s.Type == "UNSPECIFIED" {
		return cmp.Or(SandboxType(strings.ToUpper(s.SandboxType)), s.Type)
	}
	return s.Type
}

func encodeSandbox(s *SandboxConfig, object wire.Object, _ ref.ID) {
	if s.SandboxType != "" {
		object["type"] = string(s.sandboxType())
	}
}

func (n *NodeConfig) gvisor() bool {
	return model.Value(n.SandboxConfig).sandboxType() == SandboxTypeGVisor
}

func securityRules() []check.Rule {
	return []check.Rule{
		check.On("one-sandbox-type", "API: SandboxConfig.type", "A sandbox has one type, in either of its two fields.", func(r check.Report, s *SandboxConfig) {
			if s.sandboxType() == "" {
				r.Missing("type", "is required").Reads("sandbox_type")
			} else if s.SandboxType != "" && s.sandboxType() != SandboxTypeGVisor {
				r.Conflict("sandbox_type", "must agree with type %s, got %s", s.Type, check.Quote(s.SandboxType)).Reads("type")
			}
		}),
		check.On("sandbox-image", gkeDocs+"concepts/sandbox-pods", "gVisor runs on Container-Optimized OS.", func(r check.Report, n *NodeConfig) {
			if n.gvisor() && (n.windows() || strings.HasPrefix(strings.ToUpper(n.ImageType), "UBUNTU")) {
				r.Conflict("image_type", "must be COS_CONTAINERD with a gVisor sandbox, got %s", check.Quote(n.ImageType)).Reads("sandbox_config.type")
			}
		}),
		check.On("confidential-default-pool", providerRepo+"issues/8885", "A confidential cluster's default pool has a machine type.", func(r check.Report, c *Cluster) {
			if model.Value(c.ConfidentialNodes).Enabled && c.NodeConfig == nil && len(c.NodePools) == 0 && !c.autopilot() {
				r.Missing("node_config.machine_type", "must be set to a confidential one, such as n2d-standard-4, even if the default pool is removed").
					Reads("confidential_nodes.enabled", "node_pools", "enable_autopilot")
			}
		}).AtCreation(),
	}
}
