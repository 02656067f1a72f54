package container

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Taint keeps pods off a node unless they tolerate it.
type Taint struct {
	Key    string      `json:"key,omitzero" validate:"required,k8skey"`
	Value  string      `json:"value,omitzero" validate:"k8svalue"`
	Effect TaintEffect `json:"effect,omitzero" validate:"required,oneof=NO_SCHEDULE PREFER_NO_SCHEDULE NO_EXECUTE"`
}

// TaintEffect is what happens to a pod that does not tolerate a taint.
type TaintEffect string

// The taint effects.
const (
	TaintEffectNoSchedule       TaintEffect = "NO_SCHEDULE"
	TaintEffectPreferNoSchedule TaintEffect = "PREFER_NO_SCHEDULE"
	TaintEffectNoExecute        TaintEffect = "NO_EXECUTE"
)

// TaintConfig governs the taints that GKE adds.
type TaintConfig struct {
	ArchitectureTaintBehavior ArchitectureTaintBehavior `json:"architecture_taint_behavior,omitzero" validate:"required,oneof=ARCHITECTURE_TAINT_BEHAVIOR_UNSPECIFIED NONE ARM" spec:"implied=ARM"`
}

// ArchitectureTaintBehavior says whether Arm nodes are tainted, to keep x86 pods off them.
type ArchitectureTaintBehavior string

// The behaviours.
const (
	ArchitectureTaintBehaviorNone ArchitectureTaintBehavior = "NONE"
	ArchitectureTaintBehaviorARM  ArchitectureTaintBehavior = "ARM"
)

// sandboxPrefix starts the label and the taint that GKE puts on a sandboxed pool, and takes from nobody.
const sandboxPrefix = "sandbox.gke.io/"

// addedByGKE reports whether GKE puts the taint on such a pool by itself.
func (p *NodePool) addedByGKE(t Taint) bool {
	switch n := model.Value(p.NodeConfig); t.Key {
	case "nvidia.com/gpu":
		return len(n.GuestAccelerators) > 0
	case "node.kubernetes.io/os":
		return n.windows()
	case "kubernetes.io/arch", "google.com/tpu", "cloud.google.com/gke-queued", "cloud.google.com/gke-flex-start":
		return true
	default:
		return strings.HasPrefix(t.Key, sandboxPrefix)
	}
}

func keepAddedTaints(live *NodePool, merged *NodeConfig) {
	for _, taint := range live.NodeConfig.Taints {
		if live.addedByGKE(taint) && !slices.ContainsFunc(merged.Taints, func(t Taint) bool { return t.Key == taint.Key }) {
			merged.Taints = append(merged.Taints, taint)
		}
	}
}

func metadataKey(value, _ string) string {
	return check.Must(check.Only(value, check.Alphanumeric, "-_") && len(value) < 128, "the key must have fewer than 128 letters, digits, - and _")
}

func isReservedMetadata(key string) bool {
	switch key {
	case "cluster-location", "cluster-name", "cluster-uid", "common-psm1", "configure-sh", "containerd-configure-sh",
		"disable-address-manager", "enable-os-login", "gci-ensure-gke-docker", "gci-metrics-enabled", "gci-update-strategy",
		"install-ssh-psm1", "instance-template", "k8s-node-setup-psm1", "kube-env", "startup-script", "user-data",
		"user-profile-psm1", "windows-startup-script-ps1":
		return true
	}
	return false
}

func isReservedLabel(key string) bool {
	namespace, _, qualified := strings.Cut(key, "/")
	return qualified && (namespace == "node-role.kubernetes.io" || namespace == "kubernetes.io" || namespace == "k8s.io")
}

// keysWhere returns the matching keys in order, so that problems come in a stable one.
func keysWhere(m map[string]string, match func(string) bool) []string {
	var keys []string
	for key := range m {
		if match(key) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func totalSize(m map[string]string) int {
	size := 0
	for key, value := range m {
		size += len(key) + len(value)
	}
	return size
}

func labelRules() []check.Rule {
	return []check.Rule{
		check.On("reserved-node-label", "https://github.com/bitpoke/stack/issues/86", "Node labels stay out of Kubernetes' own namespaces.", func(r check.Report, n *NodeConfig) {
			for _, key := range keysWhere(n.Labels, isReservedLabel) {
				r.Add(check.Invalid, fieldpath.Key("labels", key), "is in a namespace that Kubernetes keeps for itself; use a domain of your own, or node-restriction.kubernetes.io/")
			}
		}),
		check.On("sandbox-keys-are-gkes", "https://github.com/crossplane-contrib/provider-gcp/issues/491", "The sandbox label and taint are left to GKE.", func(r check.Report, n *NodeConfig) {
			const key, advice = sandboxPrefix + "runtime", "is set by GKE itself; leave it out, and set sandbox_config"
			if _, ok := n.Labels[key]; ok {
				r.Add(check.Invalid, fieldpath.Key("labels", key), advice)
			}
			if i := slices.IndexFunc(n.Taints, func(t Taint) bool { return t.Key == key }); i >= 0 {
				r.Add(check.Invalid, fieldpath.Index("taints", i)+".key", advice)
			}
		}).AtCreation(),
		check.On("node-labels-size", "API: NodeConfig.labels", "Node labels have at most 1,024 characters in all.", func(r check.Report, n *NodeConfig) {
			if size := totalSize(n.Labels); size > 1024 {
				r.OutOfRange("labels", "must have at most 1024 characters in all, got %d", size)
			}
		}),
		check.On("reserved-metadata", "API: NodeConfig.metadata", "Metadata avoids the keys that GKE uses, and stays below 512 KB.", func(r check.Report, n *NodeConfig) {
			for _, key := range keysWhere(n.Metadata, isReservedMetadata) {
				r.Add(check.Invalid, fieldpath.Key("metadata", key), "is a key that GKE keeps for itself; to prepare nodes, use a DaemonSet")
			}
			if size := totalSize(n.Metadata); size >= 512<<10 {
				r.OutOfRange("metadata", "must be below 512 KB in all, got %d bytes", size)
			}
		}),
		check.On("taints-differ", "Kubernetes: node taints", "No two taints have the same key and effect.", func(r check.Report, n *NodeConfig) {
			if len(n.Taints) < 2 {
				return
			}
			seen := map[Taint]bool{}
			for i, taint := range n.Taints {
				taint.Value = ""
				if seen[taint] {
					at := fieldpath.Index("taints", i)
					r.Add(check.Duplicate, at+".key", "must be unique for its effect, got %s twice", check.Quote(taint.Key)).Reads(at + ".effect")
				}
				seen[taint] = true
			}
		}),
	}
}
