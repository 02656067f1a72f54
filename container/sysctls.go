package container

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// sysctlBounds returns the range that GKE takes for a sysctl. For any other it reports false, and
// leaves the name to Google, which keeps allowing more.
func sysctlBounds(name string) (low, high int64, known bool) {
	const most = math.MaxInt32
	for _, sysctl := range [...]struct {
		name      string
		low, high int64
	}{
		{"fs.aio-max-nr", 65536, 4194304},
		{"fs.file-max", 104857, 67108864},
		{"fs.inotify.max_user_instances", 8192, 1048576},
		{"fs.inotify.max_user_watches", 8192, 1048576},
		{"fs.nr_open", 1048576, 2147483584},
		{"kernel.shmmni", 4096, 32768},
		{"net.core.busy_poll", 0, most},
		{"net.core.busy_read", 0, most},
		{"net.core.netdev_max_backlog", 1, most},
		{"net.core.optmem_max", 1, most},
		{"net.core.somaxconn", 128, most},
		{"net.ipv4.tcp_max_orphans", 16384, 262144},
		{"net.ipv4.tcp_tw_reuse", 0, 2},
		{"net.netfilter.nf_conntrack_buckets", 65536, 524288},
		{"net.netfilter.nf_conntrack_max", 65536, 4194304},
		{"vm.dirty_background_ratio", 1, 100},
		{"vm.dirty_ratio", 1, 100},
		{"vm.max_map_count", 65536, most},
		{"vm.min_free_kbytes", 67584, 1048576},
		{"vm.overcommit_memory", 0, 2},
		{"vm.overcommit_ratio", 0, 100},
		{"vm.swappiness", 0, 200},
		{"vm.watermark_scale_factor", 10, 3000},
	} {
		if sysctl.name == name {
			return sysctl.low, sysctl.high, true
		}
	}
	return 0, 0, false
}

func sysctlRules() []check.Rule {
	return []check.Rule{
		check.On("sysctl-values", nodeConfigCRD, "A sysctl whose range is known has a value within it.", func(r check.Report, l *LinuxNodeConfig) {
			for _, name := range slices.Sorted(maps.Keys(l.Sysctls)) {
				value, field := l.Sysctls[name], fieldpath.Key("sysctls", name)
				n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
				if low, high, known := sysctlBounds(name); known && (err != nil || n < low || n > high) {
					r.OutOfRange(field, "must be a whole number from %d to %d, got %s", low, high, check.Quote(value))
				}
				if (name == "net.ipv4.tcp_rmem" || name == "net.ipv4.tcp_wmem") && len(strings.Fields(value)) != 3 {
					r.Add(check.Invalid, field, "must be three numbers (least, default, most), got %s", check.Quote(value))
				}
			}
		}),
	}
}
