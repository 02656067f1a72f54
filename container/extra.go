package container

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// How GKE updates a setting that no field holds. Its update messages nearly always name a setting in
// one way, which these follow. Where one does not, GKE refuses the key by name.

// clusterExtra sends x, or networkConfig.x, as desiredX, and an add-on by itself.
func (c calls) clusterExtra(d *kind.Delta, leaf wire.Leaf) []kind.Call {
	path := leaf.Keys[:1]
	if len(leaf.Keys) > 1 && slices.Contains([]string{"networkConfig", "ipAllocationPolicy", "addonsConfig"}, path[0]) {
		path = leaf.Keys[:2]
	}
	key := path[len(path)-1]
	if path[0] == "addonsConfig" {
		key = strings.Join(path, ".")
	}
	return c.extra(d, path, "desired"+strings.ToUpper(key[:1])+key[1:])
}

// poolExtra sends x, or config.x, as x.
func (c calls) poolExtra(d *kind.Delta, leaf wire.Leaf) []kind.Call {
	switch keys := leaf.Keys; {
	case len(keys) > 1 && keys[0] == "config":
		return c.extra(d, keys[:2], keys[1])
	case len(keys) > 1 && keys[0] == "networkConfig":
		return c.extra(d, keys[:2], "nodeNetworkConfig."+keys[1])
	default:
		return c.extra(d, keys[:1], keys[0])
	}
}

func (c calls) extra(d *kind.Delta, path []string, key string) []kind.Call {
	at := wire.Leaf{Keys: path}
	value := at.In(d.Next.Body)
	if _, wasBlock := at.In(d.Live.Body).(wire.Object); value == nil && wasBlock {
		value = wire.Object{}
	}
	if value == nil || !wire.IsName(path[len(path)-1]) {
		return nil
	}
	return []kind.Call{c.put(d, wire.Object{key: value})}
}

// poolNotSettings and clusterNotSettings are outputs that the protos do not mark, and what a named function reads.
var poolNotSettings = []string{"networkConfig.networkTierConfig", "config.effectiveCgroupMode"}

func clusterNotSettings() []string {
	paths := []string{
		"ipAllocationPolicy.useIpAliases", "ipAllocationPolicy.useRoutes", "maintenancePolicy.resourceVersion",
		"privateClusterConfig.enablePrivateNodes", "monitoringConfig.advancedDatapathObservabilityConfig.relayMode",
	}
	for _, path := range poolNotSettings {
		paths = append(paths, "nodePools."+path)
	}
	return paths
}
