package container

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

func (m machine) refusesDisk(diskType string) bool {
	return slices.ContainsFunc(m.refuses, func(prefix string) bool { return strings.HasPrefix(diskType, prefix) })
}

// ssdUse is a field that asks for local SSDs.
type ssdUse struct {
	field string
	count int
}

// ssdUses returns the fields that attach local SSDs for pods to use.
func (n *NodeConfig) ssdUses() []ssdUse {
	var uses []ssdUse
	for _, use := range [...]ssdUse{
		{"local_ssd_count", int(model.Value(n.LocalSSDCount))},
		{"ephemeral_storage_local_ssd_config.local_ssd_count", int(model.Value(model.Value(n.EphemeralStorageLocalSSDConfig).LocalSSDCount))},
		{"local_nvme_ssd_block_config.local_ssd_count", int(model.Value(model.Value(n.LocalNVMeSSDBlockConfig).LocalSSDCount))},
	} {
		if use.count > 0 {
			uses = append(uses, use)
		}
	}
	return uses
}

// setsSSDsAside reports whether a data cache or swap takes local SSDs too. How those add to the count is not known.
func (n *NodeConfig) setsSSDsAside() bool {
	swap := model.Value(model.Value(n.LinuxNodeConfig).SwapConfig)
	return model.Value(model.Value(n.EphemeralStorageLocalSSDConfig).DataCacheCount) > 0 || swap.DedicatedLocalSSDProfile != nil
}

func checkSSDCount(r check.Report, n *NodeConfig) {
	uses := n.ssdUses()
	if len(uses) != 1 || n.setsSSDsAside() {
		return
	}
	m, use := n.machine(), uses[0]
	reads := []string{"machine_type", "ephemeral_storage_local_ssd_config.data_cache_count", "linux_node_config.swap_config"}
	if choices, ok := lookUp(ssdChoices, m); ok && !slices.Contains(choices, use.count) {
		r.OutOfRange(use.field, "%s takes %s, got %d", m.name, countOf(choices, "local SSD"), use.count).Reads(reads...)
	}
	if bundled, ok := lookUp(bundledSSDs, m); ok && bundled != use.count {
		r.OutOfRange(use.field, "%s comes with %s, got %d; 0 stands for all of them", m.name, countOf([]int{bundled}, "local SSD"), use.count).Reads(reads...)
	}
}

func machineDiskRules() []check.Rule {
	return []check.Rule{
		check.On("disk-machine-family", providerRepo+"issues/20247", "The boot disk is not of a type that the machine series is known to refuse.", func(r check.Report, n *NodeConfig) {
			diskType, field := n.diskType()
			if diskType == "" {
				return
			}
			if m := n.machine(); m.refusesDisk(diskType) {
				m.refuse(r, field, "use "+anyOf(m.boots)+" in place of "+check.Quote(diskType))
			}
		}),
		check.On("disk-listed-for-machine", machineData, "The boot disk is of a type that the machine series is known to take.", func(r check.Report, n *NodeConfig) {
			diskType, field := n.diskType()
			m := n.machine()
			// Confidential storage brings Hyperdisk to series that otherwise lack it.
			if !m.listed || !slices.Contains(everyDisk, diskType) || m.refusesDisk(diskType) || model.Value(n.EnableConfidentialStorage) {
				return
			}
			if !slices.Contains(m.boots, diskType) {
				r.Conflict(field, "%s is known to boot only from %s, got %s", m.name, anyOf(m.boots), diskType).Reads("machine_type", "enable_confidential_storage")
			}
		}).Warns(),
		check.On("local-ssd-machine-family", providerRepo+"issues/16020", "Local SSDs go with a machine type that has them.", func(r check.Report, n *NodeConfig) {
			for _, use := range n.ssdUses() {
				switch m := n.machine(); {
				case m.refusesFeature(localSSDs):
					m.refuse(r, use.field, "use a family with local SSDs, such as n2")
				case m.refusesFeature(optionalSSDs) && m.suffix == "":
					m.refuse(r, use.field, "in the "+m.family+" family only the types that end in -lssd have local SSDs")
				}
			}
		}),
		check.On("local-ssd-count", machineData, "The number of local SSDs is one that the machine type takes.", checkSSDCount),
	}
}
