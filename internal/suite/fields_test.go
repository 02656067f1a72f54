package suite

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/spectest"
)

// unseen are the fields whose change no plan can show, each with the reason.
var unseen = map[string]string{
	"container.NodePool initial_node_count":                               "a resize rewrites it",
	"container.Cluster node_pools[0].initial_node_count":                  "a resize rewrites it",
	"container.NodePool network_config.create_pod_range":                  "Google does not report it",
	"container.Cluster node_pools[0].network_config.create_pod_range":     "Google does not report it",
	"container.Cluster desired_emulated_version":                          "it acts only during a rollback-safe upgrade",
	"container.Cluster rollback_safe_upgrade.control_plane_soak_duration": "it only goes along with an upgrade",
	"edgecontainer.Cluster networking.cluster_ipv6_cidr_blocks":           "Google may not report it",
	"edgecontainer.Cluster networking.services_ipv6_cidr_blocks":          "Google may not report it",
	"dataproc.MetastoreService resource_manager_tags":                     "Google does not report it",
}

// neededByRule are the fields that Google insists on, and whose removal only a rule refuses.
var neededByRule = []string{
	"compute.Firewall allows", "compute.Firewall denies", "compute.ForwardingRule target", "compute.ForwardingRule backend_service",
}

// TestNoChangeIsLost takes each settable field of each kind from unset to one value, to another, and
// back to unset. Each change has to be planned, applied in place or by replacement, and read back.
func TestNoChangeIsLost(t *testing.T) {
	forEachKind(t, func(t *testing.T, base gcpspec.Resource) {
		t.Parallel()
		_, client := connectWithParents(t, spectest.WithPolls(1), spectest.WithoutRequestLog())
		mustApply(t, client, edgeCluster("item1"))
		mustApply(t, client, edgeCluster("item2"))
		all := leaves(defOf(base).Schema, nil)
		if _, isCluster := base.(*container.Cluster); isCluster {
			all = slices.CompactFunc(all, inOneNodeBlock)
		}
		for _, l := range all {
			if unseen[base.ResourceKind().String()+" "+l.String()] == "" {
				t.Run(l.String(), func(t *testing.T) { walkField(t, client, clone(base), l) })
			}
		}
	})
}

// inOneNodeBlock reports whether two leaves are in the same block of one node_config. A cluster plans its
// pools by the pool's own table, whose every leaf is walked, so one leaf of each block will do for it.
func inOneNodeBlock(a, b leaf) bool {
	depth := slices.IndexFunc(a, func(f *schema.Field) bool { return f.Name == "node_config" }) + 2
	return depth > 1 && len(a) > depth && len(b) > depth && slices.Equal(a[:depth], b[:depth])
}

func walkField(t *testing.T, client *gcpspec.Client, want gcpspec.Resource, l leaf) {
	opts := []gcpspec.Option{noRules(want), gcpspec.AllowReplace()}
	prepareFor(want, l.String())
	mustApply(t, client, want, opts...)
	defer func() { require.NoError(t, gcpspec.Delete(t.Context(), client, withoutProtection(t, client, want))) }()

	var choices []string
	l.set(want, func(all []string) string { choices = all; return all[0] })
	mustApply(t, client, want, opts...)
	requireSettled(t, client, want, opts...)
	if len(choices) > 1 {
		l.set(want, func(all []string) string { return all[1] })
		plan := mustPlan(t, client, want, opts...)
		require.True(t, slices.ContainsFunc(plan.Changes, func(c gcpspec.Change) bool { return concerns(c.Field, l.String()) }), "the change is lost:\n%s", plan)
		require.NotEmpty(t, plan.Calls)
		mustApply(t, client, want, append(opts, gcpspec.Expect(plan))...)
		requireSettled(t, client, want, opts...)
		l.set(want, first)
		if l[len(l)-1].Form != "floor" && !strings.HasSuffix(l.String(), "version") {
			mustApply(t, client, want, opts...)
		}
	}
	walkClear(t, client, want, l, opts)
}

// walkClear clears the leaf, or the list that it is in.
func walkClear(t *testing.T, client *gcpspec.Client, want gcpspec.Resource, l leaf, opts []gcpspec.Option) {
	if i := slices.IndexFunc(l, func(f *schema.Field) bool { return f.Shape == schema.Blocks && !f.Is(schema.Custom) }); i >= 0 {
		l = l[:i+1]
	}
	path := strings.TrimSuffix(l.String(), "[0]")
	last := clone(want)
	value, _ := model.ValueAt(want, path)
	value.SetZero()
	if slices.Contains(neededByRule, want.ResourceKind().String()+" "+path) {
		_, err := gcpspec.PlanFor(t.Context(), client, want, gcpspec.Clear(path))
		require.Equal(t, gcpspec.CodeRequired, problemsOf(t, err)[0].Code)
		return
	}
	clearing := append(slices.Clip(opts), gcpspec.Clear(path))
	plan, err := gcpspec.PlanFor(t.Context(), client, want, clearing...)
	if isRefusalMeant(want, l, path) {
		require.NotEmpty(t, problemsOf(t, err))
		return
	}
	require.NoError(t, err, "if Google has no way to clear it, add it to %s", clearRefusalsFile)
	// A plain bool that is zeroed still says something.
	if plan.Action != gcpspec.ActionNone && value.Kind() != reflect.Bool {
		requireWithdrawn(t, mustPlan(t, client, want, append(opts, gcpspec.Previous(last))...), path)
	}
	mustApply(t, client, want, append(clearing, gcpspec.Expect(plan))...)
	requireSettled(t, client, want, clearing...)
}

// requireWithdrawn checks that Previous clears a setting or says why not, and deletes nothing for it.
func requireWithdrawn(t *testing.T, plan *gcpspec.Plan, path string) {
	require.False(t, slices.ContainsFunc(plan.Changes, func(c gcpspec.Change) bool { return c.Replace }), "%s", plan)
	require.True(t, len(plan.Calls) > 0 || len(plan.Warnings) > 0, "Previous passes over %s", path)
}

const clearRefusalsFile = "testdata/clear-refusals.txt"

// clearRefusals holds "kind path" for the fields that have no way to be cleared, beyond those whose tags say so.
var clearRefusals = sync.OnceValue(func() []string {
	text, err := os.ReadFile(clearRefusalsFile)
	if err != nil {
		panic(err)
	}
	return strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n")
})

func isRefusalMeant(r gcpspec.Resource, l leaf, path string) bool {
	writeOnly := slices.ContainsFunc(l, func(f *schema.Field) bool { return f.Is(schema.WriteOnly) })
	return writeOnly || l[len(l)-1].Is(schema.Filled|schema.Required) || slices.Contains(clearRefusals(), r.ResourceKind().String()+" "+path)
}

func concerns(changed, field string) bool {
	field = strings.NewReplacer("boot_disk.disk_type", "disk_type", "boot_disk.size_gb", "disk_size_gb").Replace(field)
	return fieldpath.Covers(changed, field) || fieldpath.Covers(field, changed)
}

// prepareFor gives a model what the fake, like Google, insists on before the field can change.
func prepareFor(r gcpspec.Resource, path string) {
	prepareBackend(r, path)
	if path == "check_interval_sec" {
		*model.At[*int32](r, "timeout_sec") = new(int32(1))
	}
	if c, ok := r.(*container.Cluster); ok {
		if strings.HasPrefix(path, "node_pools") {
			c.InitialNodeCount, c.NodePools = nil, []container.NodePool{{Name: "pool", NodeCount: new(int32(1))}}
		}
		// These are compared only if Google reports them.
		if field, inPolicy := strings.CutPrefix(path, "ip_allocation_policy."); inPolicy {
			if f := schema.For[container.IPAllocationPolicy]().Field(field); f != nil && f.Is(schema.WriteOnly) {
				leaf{defOf(r).Schema.Field("ip_allocation_policy"), f}.set(r, first)
			}
		}
		if path == "min_master_version" {
			c.MinMasterVersion = "1.30"
		}
	}
}

func withoutProtection(t *testing.T, client *gcpspec.Client, r gcpspec.Resource) gcpspec.Resource {
	if _, protectable := r.(*dataproc.MetastoreService); !protectable {
		return r
	}
	plain := metastore(model.IDOf(r).Name)
	plain.DeletionProtection = new(false)
	return mustApply(t, client, plain, noRules(r))
}
