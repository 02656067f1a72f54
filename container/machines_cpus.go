package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

func (p platform) vendor() vendor {
	if p >= rome {
		return amd
	}
	return intel
}

func (p platform) String() string { return string(p.vendor()) + " " + platformNames[p] }

var withoutSeparators = strings.NewReplacer(" ", "", "-", "", "_", "")

// parsePlatform reads "Intel Ice Lake", "intel-icelake" and the like. It returns 0 for a name that it does not know.
func parsePlatform(name string) platform {
	if name == "" {
		return 0
	}
	name = withoutSeparators.Replace(strings.ToLower(name))
	name = strings.TrimPrefix(strings.TrimPrefix(name, "intel"), "amd")
	return platform(max(0, slices.IndexFunc(platformNames[:], func(known string) bool {
		return strings.EqualFold(withoutSeparators.Replace(known), name)
	})))
}

// checkPlatform reports a minimum platform that is from another vendor than the machine's, or from before its time.
func checkPlatform(r check.Report, m machine, wanted platform) {
	oldest := m.oldest
	if later, ok := lookUp(laterPlatforms, m); ok {
		oldest = later
	}
	switch {
	case oldest != 0 && (wanted.vendor() != m.vendor || wanted < oldest):
		r.Conflict("min_cpu_platform", "%s takes %s or a later %s platform, got %s", m.name, oldest, m.vendor, wanted).Reads("machine_type")
	case m.vendor != "" && wanted.vendor() != m.vendor:
		r.Conflict("min_cpu_platform", "%s is an %s machine, got %s", m.name, m.vendor, wanted).Reads("machine_type")
	}
}

// confidentialUse is how a pool's nodes are confidential, by their own settings or their cluster's.
type confidentialUse struct {
	enabled    bool
	technology ConfidentialInstanceType // "" if none is named, which GKE takes for SEV
	reads      []string
}

func (n *NodeConfig) confidentialUse(r check.Report) confidentialUse {
	own, inherited := model.Value(n.ConfidentialNodes), ConfidentialNodes{}
	if c := check.Parent[Cluster](r); c != nil && !c.autopilot() {
		inherited = model.Value(c.ConfidentialNodes)
	}
	if !own.Enabled && !inherited.Enabled {
		return confidentialUse{}
	}
	use := confidentialUse{enabled: true, technology: own.technology(), reads: []string{"confidential_nodes.enabled", "confidential_nodes.confidential_instance_type"}}
	if !own.Enabled {
		use.reads = append(use.reads, "/confidential_nodes.enabled")
	}
	if use.technology == "" {
		use.technology, use.reads = inherited.technology(), append(use.reads, "/confidential_nodes.confidential_instance_type")
	}
	return use
}

func (c ConfidentialNodes) technology() ConfidentialInstanceType {
	if c.ConfidentialInstanceType == "CONFIDENTIAL_INSTANCE_TYPE_UNSPECIFIED" {
		return ""
	}
	return c.ConfidentialInstanceType
}

var technologyVendors = map[ConfidentialInstanceType]vendor{
	ConfidentialInstanceTypeSEV: amd, ConfidentialInstanceTypeSEVSNP: amd, ConfidentialInstanceTypeTDX: intel,
}

func checkConfidential(r check.Report, n *NodeConfig) {
	use := n.confidentialUse(r)
	if !use.enabled {
		return
	}
	m := n.machine()
	maker, known := technologyVendors[use.technology]
	switch {
	case m.unset:
		r.Missing("machine_type", "must be set to a confidential one, such as n2d-standard-4, since the default is %s", m.name).Reads(use.reads...)
	case m.refusesFeature(confidentiality) || (m.vendor == arm && (known || use.technology == "")):
		r.Conflict("machine_type", "must be a confidential one, such as n2d-standard-4; got %s", m.name).Reads(use.reads...)
	case use.technology == "" && m.vendor == intel:
		r.Missing("confidential_nodes.confidential_instance_type", "must be set to TDX on %s, since the default, SEV, is for AMD machines", m.name).
			Reads(append(use.reads, "machine_type")...)
	case known && m.vendor != "" && m.vendor != maker:
		r.Conflict("machine_type", "has no %s, got %s; SEV is for AMD machines and TDX for Intel ones", use.technology, m.name).Reads(use.reads...)
	}
}

func checkConfidentialListed(r check.Report, n *NodeConfig) {
	use := n.confidentialUse(r)
	if !use.enabled {
		return
	}
	m, technology := n.machine(), cmp.Or(use.technology, ConfidentialInstanceTypeSEV)
	// The rest is for checkConfidential to judge.
	couldHave := m.vendor != "" && m.vendor == technologyVendors[technology] && !m.refusesFeature(confidentiality)
	if couldHave && !slices.Contains(m.confidential, technology) {
		r.Conflict("machine_type", "is not known to have %s, got %s", technology, m.name).Reads(use.reads...)
	}
}

func cpuRules() []check.Rule {
	return []check.Rule{
		// An unset machine type passes: the Terraform provider's tests name a platform with none.
		check.On("cpu-platform", "https://github.com/state-of-the-art/BlendNet/issues/140", "On N1, N2, N2D, C2 and C2D the minimum CPU platform is of the machine's vendor and not before its time. E2 takes none.", func(r check.Report, n *NodeConfig) {
			wanted := parsePlatform(n.MinCPUPlatform)
			if wanted == 0 || n.MachineType == "" {
				return
			}
			switch m := n.machine(); {
			case m.refusesFeature(platformChoice):
				m.refuse(r, "min_cpu_platform", "leave it out, or use a family such as n2")
			case m.refusesFeature(olderPlatforms):
				checkPlatform(r, m, wanted)
			}
		}),
		check.On("cpu-platform-listed", machineData, "On other series too, the minimum CPU platform is of the machine's vendor and not before its time.", func(r check.Report, n *NodeConfig) {
			if m, wanted := n.machine(), parsePlatform(n.MinCPUPlatform); wanted != 0 && !m.refusesFeature(olderPlatforms) {
				checkPlatform(r, m, wanted)
			}
		}).Warns(),
		check.On("confidential-machine-family", moduleRepo+"issues/2418", "Confidential nodes go with a machine family that can have the technology: SEV, the default, on AMD and TDX on Intel.", checkConfidential),
		check.On("confidential-listed-for-machine", machineData, "The machine series is known to have the confidential technology.", checkConfidentialListed).Warns(),
	}
}
