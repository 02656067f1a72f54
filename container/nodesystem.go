package container

import (
	"net/netip"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// How a Linux node starts and stops, and the files and devices of its operating system.

// CustomNodeInit prepares each node as it starts.
type CustomNodeInit struct {
	InitScript *InitScript `json:"init_script,omitzero"`
}

// InitScript is a shell script in Cloud Storage or in Secret Manager, which the nodes' service account can read.
type InitScript struct {
	GCSURI string `json:"gcs_uri,omitzero" validate:"gcsobject" spec:"oneof=source/storage"`
	// GCSGeneration picks the version of that object.
	GCSGeneration *int64 `json:"gcs_generation,omitzero" validate:"omitzero,min=1" spec:"oneof=source/storage"`
	// GCPSecretManagerSecretURI names a version by number, not by an alias.
	GCPSecretManagerSecretURI string   `json:"gcp_secret_manager_secret_uri,omitzero" ref:"secretmanager:secrets/*/versions secretmanager:locations/*/secrets/*/versions" spec:"oneof=source/secret"`
	Args                      []string `json:"args,omitzero"`
}

// KernelOverrides changes kernel settings that are no sysctls.
type KernelOverrides struct {
	KernelCommandlineOverrides *KernelCommandlineOverrides `json:"kernel_commandline_overrides,omitzero"`
	LRUGen                     *LRUGen                     `json:"lru_gen,omitzero"`
}

// KernelCommandlineOverrides turns off protections that cost speed.
type KernelCommandlineOverrides struct {
	InitOnAlloc        InitOnAlloc        `json:"init_on_alloc,omitzero" validate:"oneof=INIT_ON_ALLOC_UNSPECIFIED INIT_ON_ALLOC_OFF" spec:"implied=INIT_ON_ALLOC_UNSPECIFIED"`
	SpecRstackOverflow SpecRstackOverflow `json:"spec_rstack_overflow,omitzero" validate:"oneof=SPEC_RSTACK_OVERFLOW_UNSPECIFIED SPEC_RSTACK_OVERFLOW_OFF" spec:"implied=SPEC_RSTACK_OVERFLOW_UNSPECIFIED"`
}

// InitOnAlloc says whether the kernel zeroes the memory that it allocates.
type InitOnAlloc string

// The values of init_on_alloc.
const (
	InitOnAllocUnspecified InitOnAlloc = "INIT_ON_ALLOC_UNSPECIFIED" // the image's own
	InitOnAllocOff         InitOnAlloc = "INIT_ON_ALLOC_OFF"
)

// SpecRstackOverflow says whether the kernel guards against the speculative return stack overflow of AMD CPUs.
type SpecRstackOverflow string

// The values of spec_rstack_overflow.
const (
	SpecRstackOverflowUnspecified SpecRstackOverflow = "SPEC_RSTACK_OVERFLOW_UNSPECIFIED" // the image's own
	SpecRstackOverflowOff         SpecRstackOverflow = "SPEC_RSTACK_OVERFLOW_OFF"
)

// LRUGen is the kernel's multi-generation way of reclaiming memory.
type LRUGen struct {
	Enabled *bool `json:"enabled,omitzero"`
	// MinTTLMs protects the pages that were used within that many milliseconds.
	MinTTLMs *int32 `json:"min_ttl_ms,omitzero" validate:"min=0"`
}

// DiskIOScheduler picks the I/O scheduler of the disk that the system runs on, and of attached disks.
type DiskIOScheduler struct {
	NodeSystemIOScheduler       IOScheduler `json:"node_system_io_scheduler,omitzero" validate:"oneof=mq-deadline bfq kyber none"`
	NodeAttachedDiskIOScheduler IOScheduler `json:"node_attached_disk_io_scheduler,omitzero" validate:"oneof=mq-deadline bfq kyber none"`
}

// IOScheduler is one of the kernel's I/O schedulers.
type IOScheduler string

// The I/O schedulers.
const (
	IOSchedulerMQDeadline IOScheduler = "mq-deadline"
	IOSchedulerBFQ        IOScheduler = "bfq"
	IOSchedulerKyber      IOScheduler = "kyber"
	IOSchedulerNone       IOScheduler = "none"
)

// NodeVFIOConfig tunes direct access to devices such as TPUs.
type NodeVFIOConfig struct {
	// DMAEntryLimit is how many pages a container can pin. The kernel's default is the lowest value.
	DMAEntryLimit *int32 `json:"dma_entry_limit,omitzero" validate:"omitzero,min=65535,max=4194304"`
}

// EtcHostsEntry gives a host name an IPv4 or IPv6 address.
type EtcHostsEntry struct {
	Host string `json:"host,omitzero" validate:"required"`
	IP   string `json:"ip,omitzero" validate:"required,hostaddress"`
}

// ResolverEntry is one line of a resolver's configuration.
type ResolverEntry struct {
	Key    string   `json:"key,omitzero" validate:"required"`
	Values []string `json:"values,omitzero" wire:"value"`
}

func gcsObject(value, _ string) string {
	path, inStorage := strings.CutPrefix(value, "gs://")
	bucket, object, _ := strings.Cut(path, "/")
	return check.Must(inStorage && bucket != "" && object != "", "must be an object such as gs://bucket/init.sh")
}

func hostAddress(value, _ string) string {
	_, err := netip.ParseAddr(value)
	return check.Must(err == nil, "must be an IPv4 or IPv6 address, such as 10.0.0.5")
}

func cpuSet(value, _ string) string {
	return check.Must(check.Word(value, check.Digits, check.Digits, ",-"), "must be a list of CPU numbers such as 0-3 or 0,8")
}

func nodeSystemRules() []check.Rule {
	return []check.Rule{
		check.On("one-init-script", "API: InitScript.gcsUri", "An init script is in Cloud Storage or in Secret Manager, not both.", func(r check.Report, s *InitScript) {
			r.Exclusive(check.If("gcs_uri", s.GCSURI != ""), check.If("gcp_secret_manager_secret_uri", s.GCPSecretManagerSecretURI != ""))
		}),
		check.On("shutdown-grace-order", "API: NodeKubeletConfig.shutdownGracePeriodCriticalPodsSeconds", "Critical pods get at most the whole time of a shutdown.", func(r check.Report, k *KubeletConfig) {
			if total, critical := k.ShutdownGracePeriodSeconds, model.Value(k.ShutdownGracePeriodCriticalPodsSeconds); total != nil && critical > *total {
				r.OutOfRange("shutdown_grace_period_critical_pods_seconds", "must be at most shutdown_grace_period_seconds %d, got %d", *total, critical).
					Reads("shutdown_grace_period_seconds")
			}
		}),
	}
}
