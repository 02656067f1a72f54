package container

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// ReleaseChannel enrols a cluster in automatic upgrades. Without the block, Google picks the regular channel.
type ReleaseChannel struct {
	Channel Channel `json:"channel,omitzero" validate:"required,oneof=UNSPECIFIED RAPID REGULAR STABLE EXTENDED" spec:"implied=UNSPECIFIED"`
}

// Channel says how soon a cluster gets new versions.
type Channel string

// The release channels.
const (
	ChannelUnspecified Channel = "UNSPECIFIED" // in no channel
	ChannelRapid       Channel = "RAPID"
	ChannelRegular     Channel = "REGULAR"
	ChannelStable      Channel = "STABLE"
	ChannelExtended    Channel = "EXTENDED"
)

// GKEAutoUpgradeConfig tunes automatic upgrades.
type GKEAutoUpgradeConfig struct {
	PatchMode PatchMode `json:"patch_mode,omitzero" validate:"required,oneof=PATCH_MODE_UNSPECIFIED ACCELERATED" spec:"implied=PATCH_MODE_UNSPECIFIED"`
}

// PatchMode says how soon a cluster gets its channel's patches.
type PatchMode string

// The patch modes.
const (
	PatchModeUnspecified PatchMode = "PATCH_MODE_UNSPECIFIED" // once they become the upgrade target
	PatchModeAccelerated PatchMode = "ACCELERATED"            // once they are available
)

// RollbackSafeUpgrade upgrades the control plane in two steps. During the first it runs the new binaries and
// emulates the old minor version, so that it can go back.
type RollbackSafeUpgrade struct {
	// ControlPlaneSoakDuration is how long the first step lasts, in seconds: "86400s".
	ControlPlaneSoakDuration string `json:"control_plane_soak_duration,omitzero" validate:"seconds" spec:"form=duration"`
}

// ScheduleUpgradeConfig switches scheduled upgrades. Only the beta API can change it.
type ScheduleUpgradeConfig struct {
	Enabled bool `json:"enabled"`
}

// K8sBetaAPIs turns on Kubernetes beta APIs. Turning one off again replaces the cluster.
type K8sBetaAPIs struct {
	// EnabledAPIs are written group/version/resource.
	EnabledAPIs []string `json:"enabled_apis,omitzero" validate:"dive,path=*/*/*" spec:"unordered,oneway"`
}

// parseVersion returns the numbers of "1.35", "1.35.2" or "1.35.2-gke.100", and nil for anything else.
func parseVersion(version string) []int {
	version, build, hasBuild := strings.Cut(version, "-gke.")
	parts := strings.Split(version, ".")
	if len(parts) > 3 || (hasBuild && len(parts) < 3) {
		return nil
	}
	if hasBuild {
		// A build may carry a suffix, as in -gke.100+preview.
		parts = append(parts, build[:len(build)-len(strings.TrimLeft(build, "0123456789"))])
	}
	numbers := make([]int, len(parts))
	for i, part := range parts {
		number, err := strconv.Atoi(part)
		if err != nil || !check.Only(part, check.Digits, "") {
			return nil
		}
		numbers[i] = number
	}
	return numbers
}

func isVersionAlias(version string) bool { return version == "latest" || version == "-" }

func version(value, _ string) string {
	// A trailing dot is how Terraform users keep 1.3 from matching 1.30.
	return check.Must(isVersionAlias(value) || parseVersion(strings.TrimSuffix(value, ".")) != nil, "must be a version such as 1.35, 1.35.2 or 1.35.2-gke.100, or latest")
}

func minorVersion(value, _ string) string {
	return check.Must(len(parseVersion(value)) == 2, "must be a minor version such as 1.36")
}

func featureGate(value, _ string) string {
	name, state, _ := strings.Cut(value, "=")
	_, err := strconv.ParseBool(state)
	return check.Must(name != "" && err == nil, "must be written as SomeFeature=true or SomeFeature=false")
}

// compareVersions compares as many parts as both have, up to depth. It reports false if either has none.
func compareVersions(a, b string, depth int) (order int, ok bool) {
	x, y := parseVersion(strings.TrimSuffix(a, ".")), parseVersion(strings.TrimSuffix(b, "."))
	depth = min(depth, len(x), len(y))
	return slices.Compare(x[:depth], y[:depth]), depth > 0
}

func sameVersion(live, want string) bool {
	order, ok := compareVersions(live, want, 4)
	return isVersionAlias(want) || (ok && order == 0)
}

func atLeastVersion(live, want string) bool {
	order, ok := compareVersions(live, want, 4)
	return isVersionAlias(want) || (ok && order >= 0)
}

// raiseVersionFloor moves the floor to the running version, where Google reports the first one.
func raiseVersionFloor(c *Cluster) {
	if order, ok := compareVersions(c.MasterVersion, c.MinMasterVersion, 4); c.MasterVersion != "" && (!ok || order >= 0) {
		c.MinMasterVersion = c.MasterVersion
	}
}

func (c *Cluster) channel() Channel {
	if channel := model.Value(c.ReleaseChannel).Channel; channel != ChannelUnspecified {
		return channel
	}
	return ""
}

// holdsUpgrades reports whether any nodes have auto-upgrade off, which no release channel allows.
func (c *Cluster) holdsUpgrades() bool {
	scaling := model.Value(c.ClusterAutoscaling)
	provisioned := model.Value(scaling.AutoProvisioningDefaults).Management
	if model.Value(scaling.Enabled) && provisioned != nil && !model.Value(provisioned.AutoUpgrade) {
		return true
	}
	return slices.ContainsFunc(c.NodePools, func(p NodePool) bool { return isFalse(model.Value(p.Management).AutoUpgrade) })
}

func versionRules() []check.Rule {
	return []check.Rule{
		check.On("node-version-equals-master", "https://github.com/hashicorp/terraform-provider-kubernetes/pull/840", "A new cluster starts at one version.", func(r check.Report, c *Cluster) {
			nodes, _, _ := strings.Cut(c.NodeVersion, "-gke")
			if master, _, _ := strings.Cut(c.MinMasterVersion, "-gke"); nodes != "" && master != "" && nodes != master {
				r.Conflict("node_version", "must equal min_master_version at creation; got %s and %s", check.Quote(c.NodeVersion), check.Quote(c.MinMasterVersion)).Reads("min_master_version")
			}
		}).AtCreation(),
		check.On("pool-not-newer-than-master", "https://github.com/rancher/rancher/issues/32143", "A new cluster's pools are not a minor version ahead of its control plane.", func(r check.Report, p *NodePool) {
			c := check.Parent[Cluster](r)
			if c == nil || p.Version == "" {
				return
			}
			// On a live cluster the floor says nothing about the running version.
			master := c.MinMasterVersion
			if order, _ := compareVersions(c.MasterVersion, master, 2); order > 0 {
				master = c.MasterVersion
			}
			if order, _ := compareVersions(p.Version, master, 2); order > 0 {
				r.OutOfRange("version", "must not be newer than the control plane's %s, got %s", master, p.Version).Reads("/min_master_version")
			}
		}).AtCreation(),
		check.On("pool-version-skew", providerRepo+"issues/20960", "A pool added to a cluster is at most one minor version behind it, unless auto-upgrade is off.", func(r check.Report, p *NodePool) {
			c := check.Parent[Cluster](r)
			if c == nil || r.Nested() || p.Version == "" || isFalse(model.Value(p.Management).AutoUpgrade) || model.Value(c.EnableKubernetesAlpha) {
				return
			}
			if r.Writing() && model.WasRead(c) {
				return // GKE is about to judge, and knows the skew that it allows today.
			}
			master := cmp.Or(c.MasterVersion, c.MinMasterVersion)
			if pool, plane := parseVersion(p.Version), parseVersion(master); len(pool) > 1 && len(plane) > 1 && pool[0] == plane[0] && pool[1] < plane[1]-1 {
				r.OutOfRange("version", "must be within one minor version of the control plane's %s while auto_upgrade is on, got %s", master, p.Version).
					Reads("management.auto_upgrade", "/min_master_version", "/enable_kubernetes_alpha")
			}
		}).AtCreation(),
		check.On("channel-needs-auto-upgrade", moduleRepo+"pull/682", "Pools of a cluster in a release channel upgrade automatically.", func(r check.Report, m *NodeManagement) {
			if c := check.Parent[Cluster](r); c != nil && c.channel() != "" && isFalse(m.AutoUpgrade) && !model.Value(c.EnableKubernetesAlpha) {
				r.Conflict("auto_upgrade", "cannot be false in the release channel %s; use a maintenance exclusion to hold upgrades back", c.channel()).
					Reads("/release_channel.channel", "/enable_kubernetes_alpha")
			}
		}),
		check.On("channel-needs-provisioned-upgrade", providerRepo+"issues/21170", "Auto-provisioned pools of a cluster in a release channel upgrade automatically.", func(r check.Report, c *Cluster) {
			scaling := model.Value(c.ClusterAutoscaling)
			management := model.Value(model.Value(scaling.AutoProvisioningDefaults).Management)
			if c.channel() != "" && model.Value(scaling.Enabled) && isFalse(management.AutoUpgrade) && !model.Value(c.EnableKubernetesAlpha) {
				r.Conflict("cluster_autoscaling.auto_provisioning_defaults.management.auto_upgrade", "cannot be false in the release channel %s; use a maintenance exclusion to hold upgrades back", c.channel()).
					Reads("release_channel.channel", "cluster_autoscaling.enabled", "enable_kubernetes_alpha")
			}
		}).AtCreation(),
		check.On("alpha-not-managed", moduleRepo+"issues/790", "Pools of an alpha cluster are neither upgraded nor repaired automatically.", func(r check.Report, m *NodeManagement) {
			if c := check.Parent[Cluster](r); c != nil && model.Value(c.EnableKubernetesAlpha) {
				r.Forbid("/enable_kubernetes_alpha", "must be set to false in an alpha cluster",
					check.If("auto_upgrade", !isFalse(m.AutoUpgrade)), check.If("auto_repair", !isFalse(m.AutoRepair)))
			}
		}),
		check.On("node-version-needs-default-pool", "Terraform provider: container_cluster node_version", "node_version is that of a default pool that stays.", func(r check.Report, c *Cluster) {
			if c.NodeVersion != "" && model.Value(c.RemoveDefaultNodePool) {
				r.Conflict("node_version", "is for the default pool, which remove_default_node_pool deletes; set version on a pool").Reads("remove_default_node_pool")
			}
		}).AtCreation().Warns(),
		check.On("extended-channel-limits", gkeDocs+"concepts/release-channels", "The extended channel has no alpha features, beta APIs or Config Connector.", func(r check.Report, c *Cluster) {
			if c.channel() == ChannelExtended {
				r.Forbid("release_channel.channel", "is not available in the EXTENDED release channel",
					check.If("enable_kubernetes_alpha", model.Value(c.EnableKubernetesAlpha)),
					check.If("enable_k8s_beta_apis.enabled_apis", len(model.Value(c.EnableK8sBetaAPIs).EnabledAPIs) > 0),
					check.If("addons_config.config_connector_config.enabled", model.Value(model.Value(c.AddonsConfig).ConfigConnectorConfig).Enabled))
			}
		}),
		check.On("extended-channel-autopilot", gkeDocs+"concepts/release-channels", "An Autopilot cluster is not in the extended channel, though gcloud offers it.", func(r check.Report, c *Cluster) {
			if c.autopilot() && c.channel() == ChannelExtended {
				r.Conflict("enable_autopilot", "is documented as unavailable in the EXTENDED release channel").Reads("release_channel.channel")
			}
		}).Warns(),
		check.On("windows-cluster-limits", gkeDocs+"concepts/release-channels", "Neither the extended channel nor an alpha cluster has Windows nodes.", func(r check.Report, n *NodeConfig) {
			if c := check.Parent[Cluster](r); c != nil && n.windows() {
				r.Forbid("/release_channel.channel", "cannot be Windows in the EXTENDED release channel", check.If("image_type", c.channel() == ChannelExtended))
				r.Forbid("/enable_kubernetes_alpha", "cannot be Windows in an alpha cluster", check.If("image_type", model.Value(c.EnableKubernetesAlpha)))
			}
		}),
	}
}
